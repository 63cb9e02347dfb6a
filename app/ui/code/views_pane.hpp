// What a run did: the right side of the Code tab, or the stage of another.
#pragma once

#include "app/layout/code/buffers_drawing.hpp"
#include "app/ui/code/cached.hpp"
#include "app/ui/code/time_pane.hpp"
#include "app/ui/stage/motion.hpp"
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

// Outside the Code tab, in the place of a run that has nothing to draw. It goes in the open panel.
void whyNotRun(Painter& ui, Session& session, const Rect& area);

class ViewsPane {
 public:
  // On the timeline, `lower` is more room, to the left of the area. The timeline then runs under both,
  // in the panel that is open.
  void draw(Painter& ui, Session& session, const Rect& area, std::optional<Rect> lower = {});

 private:
  void threads(Painter& ui, Session& session, const Traced& traced, Rect area);
  void warps(Painter& ui, Session& session, const Traced& traced, const Rect& area);
  void wholeLaunch(Painter& ui, Session& session, const Traced& traced, const Rect& area, const Rect& inner);

  Cached<Drawing> cells_;
  Motion3D motion_;
  bool steered_ = false;
  BuffersPane buffers_;
  TimePane time_;
};

}  // namespace gridscope
