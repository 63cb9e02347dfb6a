#pragma once

namespace gridscope {

bool errorsGoToATerminal();

}  // namespace gridscope
