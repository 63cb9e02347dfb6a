// What happens around each frame of an open window, on the desktop and in a browser.
#pragma once

#include "app/ui/app.hpp"
#include "app/ui/run_window.hpp"

namespace gridscope {

// Fills a new session with what was asked for.
void applyRequest(Session& session, const WindowRequest& request);

class WindowLoop {
 public:
  // `stored` is what the settings file holds now.
  WindowLoop(Session& session, Settings stored) : session_(session), stored_(std::move(stored)) {}

  // Opens dropped files, draws, and keeps a copy of any edit. Returns what App::frame does.
  double frame(App& app);
  void finish();

 private:
  void remember(bool edited);

  Session& session_;
  Settings stored_;
  Deck last_copied_ = session_.workspace.deck;
};

}  // namespace gridscope
