#pragma once

#include "app/render/lattice_renderer.hpp"
#include "app/ui/stage/motion.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

// The lattice, with its controls. Cells are drawn off screen, and again only when they change.
class LatticePane {
 public:
  void draw(Painter& ui, Session& session, Rect area);
  // Copies the cells to the window, if this frame drew the pane.
  void blit(glm::ivec2 window_pixels);
  // Whether they differ from the last frame's. Asked once a frame.
  bool takeChange();

 private:
  // Half as many pixels each way; one ray a pixel; four.
  enum class Quality : std::uint8_t { Coarse, Sharp, Smooth };

  struct Cells {
    Scene scene;
    Rect canvas;
    Tile tile;
    u64 generation = 0;
    std::shared_ptr<const Schedule> schedule;
    u32 started_blocks = 0;

    bool operator==(const Cells&) const = default;
  };

  void renderCells(Session& session, const Picture& picture, double density);

  LatticeRenderer renderer_;
  Motion3D motion_;
  std::optional<Cells> rendered_;
  Quality quality_ = Quality::Sharp;  // of what was rendered
  Tile tile_;                         // likewise
  double changed_at_ = -1;
  bool fresh_ = false;
  bool shown_ = false;      // in this frame
  bool was_shown_ = false;  // and in the last
  bool in_software_ = Window::rendersInSoftware();
  std::optional<double> replay_start_;
};

// Pointer and keys over the lattice. They edit the scene, so `picture` is stale afterward.
// True if they turned or moved the view.
bool navigate(Painter& ui, Session& session, const Picture& picture);
void goToSelection(Painter& ui, Session& session, const Picture& picture);

void solidControls(Painter& ui, Scene& scene, Rect area);
// Gets the schedule that the colors need, and offers to replay or relaunch it.
SchedulePlayback hardwareControls(Painter& ui, Session& session, Rect row,
                                  std::optional<double>& replay_start);

}  // namespace gridscope
