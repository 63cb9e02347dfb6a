// An exercise in the Code tab: its task and cases on the left, and a wrong answer over the views.
#pragma once

#include "app/ui/code/cached.hpp"
#include "app/ui/kit/painter.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

void exercisePanel(Painter& ui, Session& session);

class AnswerPane {
 public:
  // Takes what it needs from the top of the area, and nothing unless the chosen case has a wrong answer.
  void draw(Painter& ui, Session& session, Rect& area);

 private:
  Cached<Drawing> drawing_;
};

}  // namespace gridscope
