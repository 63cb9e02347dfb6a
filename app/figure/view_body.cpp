// The figure that shows what the window shows.
#include <fmt/format.h>

#include "app/figure/bodies.hpp"
#include "app/figure/shapes.hpp"
#include "app/figure/typeset.hpp"
#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/cells.hpp"

namespace gridscope {
namespace {

// The end of a number that the plot's edge cuts off would read as another number.
void dropCutLabels(Drawing& labels, const Rect& plot) {
  std::erase_if(labels.shapes,
                [&](const auto& shape) { return !plot.grown(2).contains(boundsOf(Drawing{{shape}})); });
}

std::vector<std::string> caveatsOf(const Picture& picture, Grain grain) {
  const Launch& launch = picture.scene.launch;
  const auto count = [&](Wide total, const char* noun) {
    return picture.scene.label == Label::None ? ""
                                              : counted(total, noun) + ", ";  // a blank figure may ask for it
  };
  std::vector<std::string> caveats;
  if (grain == Grain::Blocks)
    caveats.push_back(count(volume(launch.extent()), "thread") + "drawn block by block");
  if (grain == Grain::Regions) caveats.push_back(count(volume(launch.grid), "block") + "drawn as regions");
  if (blurs(picture.palette.colorBy(), grain) &&
      (!picture.opened || picture.palette.colorBy() != ColorBy::Block))
    caveats.emplace_back("colors too fine to show");
  if (picture.withView([](const auto& view) { return view.stretched(); }))
    caveats.emplace_back("short sides stretched");
  if (picture.palette.colorBy() != picture.scene.color_by)
    caveats.emplace_back("colored by block, as no GPU run is recorded");
  return caveats;
}

std::vector<std::string> notesOn(const Picture& picture, int label_lines) {
  const Scene& scene = picture.scene;
  std::vector<std::string> notes = notesOnLabels(scene, label_lines);
  if (const auto* flat = std::get_if<FlatView>(&picture.view); flat != nullptr && flat->layout().wrapped()) {
    const FlatAxis& down = flat->layout().axis(1);
    if (down.blocks * down.cells > 1) notes.insert(notes.begin(), "x wraps into rows");
  } else {
    notes.insert(notes.begin(),
                 fmt::format("{}, written {}", choiceOf(scene.x_role).title, coordinateNames(scene)));
  }
  return notes;
}

}  // namespace

Picture pictureIn(const Subject& subject, const Rect& area, bool in_levels) {
  const Rect plain = Picture(subject.scene, area, measureText, subject.replay).plot();
  const Rect canvas{area.min - Vec2(0, kHeadingHeight), area.max + Vec2(0, area.max.y - plain.max.y)};
  return in_levels ? Picture::inLevels(subject.scene, canvas, measureText, subject.replay)
                   : Picture(subject.scene, canvas, measureText, subject.replay);
}

Body drawPicture(const Picture& picture, bool titled) {
  const Scene& scene = picture.scene;
  const auto* flat = std::get_if<FlatView>(&picture.view);
  return picture.withView([&](const auto& view) {
    Drawing drawing;
    if (picture.strip) {
      addLevels(drawing, picture, lookUpFrom(scene.launch), measureText, std::nullopt);
      return Body{std::move(drawing), notesOnLabels(scene, scene.label == Label::None ? 0 : 2), true};
    }
    if (flat != nullptr) addRulers(drawing, scene, *flat);
    if (!view.showsAll()) drawing.add(Clip{view.plot()});
    const Grain grain = addCells(drawing, picture, view);
    Drawing labels;
    int label_lines = addLabels(labels, picture, view, lookUpFrom(scene.launch));
    if (!view.showsAll()) dropCutLabels(labels, view.plot());
    if (flat == nullptr && titled) addBlockTags(labels, picture, std::get<SolidView>(picture.view));
    append(drawing, std::move(labels));
    if (flat == nullptr) addAxes(drawing, scene, std::get<SolidView>(picture.view));
    if (flat != nullptr && titled) addTitles(drawing, picture, *flat, label_lines > 0);
    addOutlines(drawing, outlinedScene(picture), view, std::nullopt);
    if (picture.opened) {
      drawing.add(Clip{kEverywhere});
      addLevels(drawing, picture, lookUpFrom(scene.launch), measureText, std::nullopt);
      label_lines = scene.label == Label::None ? 0 : 1;
    }
    return Body{std::move(drawing), notesOn(picture, label_lines), true, caveatsOf(picture, grain)};
  });
}

Body drawView(const Subject& subject, Vec2 room) {
  return drawPicture(pictureIn(subject, {Vec2(0), room}, true));
}

}  // namespace gridscope
