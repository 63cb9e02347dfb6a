#include "app/layout/annotations.hpp"

#include "app/layout/levels/overview.hpp"
#include "app/layout/minimap.hpp"

namespace gridscope {
namespace {

constexpr double kFitButtonRoom = 44;

std::string directions(const Scene& scene, const FlatView& view) {
  if (view.layout().wrapped()) {
    return view.layout().axis(1).blocks * view.layout().axis(1).cells > 1 ? "x wraps: add the two rulers"
                                                                          : "x runs right";
  }
  return std::string(choiceOf(scene.x_role).title);
}

std::string directions(const Scene& scene, const SolidView& /*view*/) {
  return std::string(choiceOf(scene.x_role).title);
}

int addDetail(Drawing& drawing, const Picture& picture, const FlatView& view, const LookUp& look_up) {
  addRulers(drawing, picture.scene, view);
  drawing.add(Clip{view.plot()});
  const int label_lines = addLabels(drawing, picture, view, look_up);
  addTitles(drawing, picture, view, label_lines > 0);
  return label_lines;
}

int addDetail(Drawing& drawing, const Picture& picture, const SolidView& view, const LookUp& look_up) {
  drawing.add(Clip{view.plot()});
  Drawing labels;
  const int label_lines = addLabels(labels, picture, view, look_up);
  addBlockTags(labels, picture, view);
  std::ranges::move(labels.shapes, std::back_inserter(drawing.shapes));
  addAxes(drawing, picture.scene, view);
  return label_lines;
}

// Inside a block that fills the view, its title is out of sight.
template <class View>
std::string blockInView(const Scene& scene, const View& view) {
  const Launch& launch = scene.launch;
  const bool fills_view =
      view.zoom() * double(std::max(launch.block.x, launch.block.y)) > smaller(view.plot().size()) / 2;
  if (view.showsAll() || !fills_view || !launch.hasThread(view.middleCell())) return "";
  return "in block " + coordinates(scene, view.middleCell() / launch.block);
}

}  // namespace

void addHeading(Drawing& drawing, const Theme& theme, const Rect& line, const std::string& title,
                const std::vector<std::string>& clauses) {
  constexpr double kText = 14.5;
  constexpr double kAverageAdvance = 0.47 * kText;
  constexpr std::string_view kSeparator = "  ·  ";
  const Vec2 start{line.min.x, line.center().y};
  const double indent = 0.6 * 17 * double(title.size()) + 14;
  const auto fits = [&](const std::string& text) {
    const auto digits = double(std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; }));
    return (double(text.size()) + 0.25 * digits) * kAverageAdvance <= line.size().x - indent;
  };
  std::string note;
  for (const std::string& clause : clauses) {
    if (clause.empty() || !fits(note + clause + "  ")) continue;
    note += (note.empty() ? "" : std::string(kSeparator)) + clause;
  }
  drawing.add(Text{start, title, 17, theme.ink, Face::SansBold, Align::Left});
  drawing.add(Text{start + Vec2(indent, 1), note, kText, theme.muted, Face::Sans, Align::Left});
}

Scene outlinedScene(const Picture& picture) {
  Scene scene = picture.scene;
  const bool plain_to_see = picture.withView([&](const auto& view) {
    return view.zoom() >= kSmallestLabeledCell && scene.selection && view.shows(*scene.selection);
  });
  if (picture.opened && selectsThread(scene) && !plain_to_see) scene.selection.reset();
  return scene;
}

void addLevels(Drawing& drawing, const Picture& picture, const LookUp& look_up, const MeasureText& measure,
               std::optional<Dim3> hovered) {
  const Scene& scene = picture.scene;
  const Palette palette(scene, picture.replay.schedule);
  const LevelInk ink{scene, palette, look_up, measure, hovered, picture.small_print};
  if (picture.strip) picture.strip->draw(drawing, ink, picture.level);
  if (!picture.opened) return;
  if (const auto* flat = std::get_if<FlatView>(&picture.view))
    addOverview(drawing, ink, *flat, picture.palette.isCalm());
  picture.withView([&](const auto& view) {
    const Rect block = markBlock(drawing, view, focusOf(scene),
                                 picture.level == Scope::Block ? ink.theme().axis[1] : ink.theme().ink);
    addFunnel(drawing, ink.theme(), block, picture.opened->frame());
    const bool faulty = !scene.guard || view.lattice().hasUncoveredData();
    Vec2 at{picture.opened->leftForGrid().center().x,
            scene.isFlat() ? view.outline().max.y + 6 : view.plot().max.y};
    for (const std::string& line : scene.hides_answers ? std::vector<std::string>{} : picture.edge_note) {
      drawing.add(Text{at + Vec2(0, kEdgeNoteLine / 2), line, kEdgeNoteText,
                       faulty ? ink.theme().bad : ink.theme().caution, Face::Sans});
      at.y += kEdgeNoteLine;
    }
  });
  picture.opened->draw(drawing, ink);
}

Drawing annotate(const Picture& picture, const LookUp& look_up, const MeasureText& measure,
                 std::optional<Dim3> hovered) {
  const Scene& scene = picture.scene;
  const Rect& canvas = picture.canvas;
  Drawing drawing;
  drawing.add(Clip{canvas});
  picture.withView([&](const auto& view) {
    std::vector<std::string> clauses{"x runs right"};
    int label_lines = 0;
    if (!picture.strip) {
      label_lines = addDetail(drawing, picture, view, look_up);
      addOutlines(drawing, outlinedScene(picture), view, hovered);
      addMinimap(drawing, scene, view);
      clauses = {directions(scene, view), scene.launch.rank() > 1 ? "written " + coordinateNames(scene) : "",
                 blockInView(scene, view)};
      if (!picture.opened && view.zoom() * double(std::max(scene.launch.block.x, scene.launch.block.y)) < 2)
        clauses.emplace_back("blocks too small to see");
      if (view.stretched()) clauses.emplace_back("short sides stretched");
    }
    if (picture.hasLevels()) {
      drawing.add(Clip{canvas});
      addLevels(drawing, picture, look_up, measure, hovered);
      label_lines = scene.label == Label::None ? 0 : 1;
    }
    std::vector<std::string> notes = notesOnLabels(scene, label_lines);
    if (label_lines == 0 && scene.label != Label::None) notes = {"zoom in for numbers"};
    std::ranges::move(activityOf(scene).remarks(scene), std::back_inserter(notes));
    // Only this says what the user's code has put in the cells, so there it goes first.
    clauses.insert(scene.activity != nullptr ? clauses.begin() : clauses.end(), notes.begin(), notes.end());
    drawing.add(Clip{canvas});
    addHeading(drawing, themeOf(scene.theme),
               {canvas.min, {canvas.max.x - kFitButtonRoom, canvas.min.y + kHeadingHeight}}, "Threads",
               clauses);
  });
  picture.legend.draw(drawing, {canvas.min.x, canvas.max.y - picture.legend.height()});
  return drawing;
}

}  // namespace gridscope
