// What happens around each frame of an open window, on the desktop and in a browser.
#pragma once

#include "app/ui/app.hpp"
#include "app/ui/run_window.hpp"

namespace gridscope {

// Fills a new session with what was asked for.
void applyRequest(Session& session, const WindowRequest& request);

class WindowLoop {
 public:
  explicit WindowLoop(Session& session) : session_(session) {}

  // Opens dropped files, draws, and keeps a copy of any edit. Returns what App::frame does.
  double frame(App& app);
  void finish();
  // Keeps the work, and passes on what its owner has to say.
  void keep();

 private:
  Session& session_;
};

}  // namespace gridscope
