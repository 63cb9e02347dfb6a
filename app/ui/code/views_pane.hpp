// The right side of the Code tab: threads, the picked access or branch, and memory.
#pragma once

#include "app/layout/code/buffers_drawing.hpp"
#include "app/ui/code/cached.hpp"
#include "app/ui/code/time_pane.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

class BuffersPane {
 public:
  void draw(Painter& ui, Session& session, const Traced& traced, const Rect& area);

 private:
  void follow(Session& session, const Traced& traced, const BuffersView& view);

  Cached<Drawing> drawing_;
  std::optional<Dim3> followed_;
};

class ViewsPane {
 public:
  void draw(Painter& ui, Session& session, const Rect& area);

 private:
  void threads(Painter& ui, Session& session, const Traced& traced, const Rect& area);
  void wholeLaunch(Painter& ui, Session& session, const Traced& traced, const Rect& area, const Rect& inner);

  Cached<Drawing> threads_;
  BuffersPane buffers_;
  TimePane time_;
};

}  // namespace gridscope
