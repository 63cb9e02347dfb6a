#include "app/platform/terminal.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gridscope {

bool errorsGoToATerminal() { return isatty(2) != 0; }

}  // namespace gridscope
