// What the interface must know about running in a browser. The functions exist only there, so call them
// under `if constexpr (kInBrowser)`.
#pragma once

#include <string>

namespace gridscope {

#ifdef __EMSCRIPTEN__
constexpr bool kInBrowser = true;
#else
constexpr bool kInBrowser = false;
#endif

// Shows the browser's own picker. The file then arrives as if it had been dropped on the window.
void askBrowserForFile();
void openInNewTab(const std::string& address);
// If the browser refuses, the page tells the user to save their work to a file.
void askForLastingStorage();

}  // namespace gridscope
