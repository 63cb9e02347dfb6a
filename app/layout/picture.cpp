#include "app/layout/picture.hpp"

#include "app/launch/problems.hpp"
#include "app/layout/labels.hpp"
#include "app/layout/levels/overview.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

std::variant<FlatView, SolidView> viewOf(const Scene& scene, const Rect& area) {
  if (scene.view == View::Flat) return FlatView(scene, area);
  return SolidView(scene, area);
}

// Whether the whole lattice fails to show what one block holds.
bool needsLevels(const Scene& scene, const FlatView& view) {
  constexpr double kReadable = 12;
  const FlatAxis& down = view.layout().axis(1);
  if (scene.launch.rank() == 1 && down.blocks * down.cells > 1) return true;
  // Where the warps' shapes are the point, it is enough to see those.
  if (scene.outline_warps || scene.tab == Tab::Warps) return view.zoom() < 4;
  const Label label = chosenLabel(scene);
  if (label == Label::None) return false;
  const size_t parentheses =
      scene.launch.rank() > 1 && (label == Label::Thread || label == Label::Global) ? 2 : 0;
  return labelSize(longestLabel(scene) - parentheses, view.zoom()) < kReadable;
}

bool needsLevels(const Scene& scene, const SolidView& view) {
  if (chosenLabel(scene) == Label::None) return false;
  return scene.launch.extent().z > 1 || labelSize(longestLabel(scene), 0.8 * view.zoom()) < 12;
}

bool blocksAreTiny(const FlatView& view) {
  return std::ranges::max({view.blockSize().x, view.blockSize().y}) < 24 || smaller(view.blockSize()) < 8;
}
bool blocksAreTiny(const SolidView& view) {
  const Vec3 pitch = view.pitch() * view.scale();
  return std::max(pitch.x, pitch.y) < 20;
}

SchedulePlayback ifItDescribes(SchedulePlayback replay, const Launch& launch) {
  return replay.schedule != nullptr && replay.schedule->describes(launch) ? replay : SchedulePlayback{};
}

}  // namespace

Picture::Picture(const Scene& shown, const Rect& area, const MeasureText& measure,
                 SchedulePlayback shown_replay)
    : scene(shown),
      canvas(area),
      replay(ifItDescribes(shown_replay, shown.launch)),
      palette(shown, replay.schedule),
      legend(shown, palette, area.size().x, measure),
      view(viewOf(shown, body())) {}

Picture Picture::inLevels(const Scene& shown, const Rect& area, const MeasureText& measure,
                          SchedulePlayback shown_replay) {
  Picture picture(shown, area, measure, shown_replay);
  // What the hardware did is told by all the blocks together.
  if (!shown.levels || shown.camera() || needsHardware(picture.palette.colorBy()) ||
      !picture.withView([&](const auto& view) { return needsLevels(shown, view); }))
    return picture;
  if (shown.isFlat() && shown.launch.rank() == 1) {
    picture.strip.emplace(shown, picture.body());
    return picture;
  }
  if (picture.body().size().y < 100) return picture;
  Rect grid = picture.opened.emplace(shown, picture.body()).leftForGrid();
  picture.edge_note = wrapText(edgeNote(shown), grid.size().x, Face::Sans, kEdgeNoteText, measure);
  if (kEdgeNoteLine * double(picture.edge_note.size()) > 0.3 * grid.size().y) picture.edge_note.clear();
  grid.max.y -= kEdgeNoteLine * double(picture.edge_note.size());
  picture.view = viewOf(shown, grid);
  if (picture.withView([](const auto& view) { return blocksAreTiny(view); })) picture.palette.calm();
  return picture;
}

Rect Picture::body() const {
  return {canvas.min + Vec2(0, kHeadingHeight), canvas.max - Vec2(0, legend.height() + 6)};
}

std::optional<Spot> Picture::pick(Vec2 point) const {
  if (strip) return strip->pick(point);
  if (const auto spot = opened ? opened->pick(point) : std::nullopt) return spot;
  return withView([&](const auto& either) -> std::optional<Spot> {
    const auto cell = either.pick(point);
    if (!cell) return std::nullopt;
    if (!opened || either.zoom() >= 6 || !scene.launch.hasThread(*cell)) return Spot{*cell};
    // No one can aim at a thread that small, so the place in the block stays.
    return Spot{either.lattice().blockOf(*cell).first + focusOf(scene) % scene.launch.block, Scope::Block};
  });
}

std::vector<Rect> Picture::rectsOf(Dim3 global) const {
  if (strip) return strip->rectsOf(global.x);
  std::vector<Rect> rects = opened ? opened->rectsOf(global) : std::vector<Rect>();
  withView([&](const auto& either) {
    if (either.shows(global))
      rects.push_back(
          Rect::around(either.centerOf(global), Vec2(either.zoom() * (scene.isFlat() ? 1 : 0.6))));
  });
  return rects;
}

RecordWindow planRecording(const Picture& picture, u64 budget) {
  const Launch& launch = picture.scene.launch;
  if (volume(launch.extent()) <= budget) return windowOf(launch, {}, launch.grid);
  if (picture.hasLevels()) return windowOf(launch, focusOf(picture.scene) / launch.block, kOnes);
  return picture.withView([&](const auto& view) {
    constexpr double kVisibleCell = 2;
    if (view.zoom() < kVisibleCell) return windowOf(launch, {}, {});
    const auto blockOf = [&](Dim3 global) {
      return componentMin(global / launch.block, launch.grid - kOnes);
    };
    const Bounds cells = view.cellsInView();
    const Bounds in_view{blockOf(cells.first), blockOf(cells.last)};
    // A view that straddles slices or wrapped rows spans a long box. Keep its middle.
    Dim3 size = in_view.size();
    while (volume(size * launch.block) > budget) {
      u64& longest = size[size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2];
      longest = (longest + 1) / 2;
    }
    const Dim3 middle = blockOf(view.middleCell());
    const Dim3 centered = middle - componentMin(middle, size / Dim3{2, 2, 2});
    return windowOf(launch, componentMin(componentMax(centered, in_view.first), in_view.last + kOnes - size),
                    size);
  });
}

std::optional<Camera> cameraToRead(const Picture& picture, Dim3 global) {
  const size_t characters = labelOf(picture.scene, threadAt(picture.scene.launch, global)).size();
  const double slant = picture.scene.view == View::Solid ? 1.25 : 1;
  return picture.withView([&](const auto& view) -> std::optional<Camera> {
    const bool legible = labelSize(characters, view.zoom() / slant) > 0;
    if (legible && (view.shows(global) || view.showsAll())) return std::nullopt;
    return view.focusedOn(global, legible ? view.zoom() : slant * roomyCell(characters));
  });
}

Camera cameraOn(const Picture& picture, Dim3 global) {
  return cameraToRead(picture, global).value_or(picture.withView([&](const auto& view) {
    return view.focusedOn(global, std::max(1.5 * view.zoom(), roomyCell(1)));
  }));
}

void selectOutlined(Scene& scene, const Rect& area, const MeasureText& measure) {
  if (!scene.selection && hasLegalShape(scene.launch) && Picture::inLevels(scene, area, measure).hasLevels())
    scene.selection = focusOf(scene);
}

}  // namespace gridscope
