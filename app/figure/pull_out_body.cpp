// The grid, with the selected block pulled out of it and enlarged.
#include <numbers>

#include "app/figure/bodies.hpp"
#include "app/figure/shapes.hpp"
#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/levels/overview.hpp"
#include "app/layout/solid_faces.hpp"
#include "app/layout/warps/warp_drawing.hpp"

namespace gridscope {
namespace {

constexpr double kGutter = 44;
constexpr double kHeading = 54;
constexpr double kPadding = 8;  // inside the frame around the enlarged block

Subject wholeLaunch(Subject subject) {
  const Scene fresh;
  subject.scene.viewpoint.flat = subject.scene.viewpoint.solid = std::nullopt;
  subject.scene.slice_first = fresh.slice_first;
  subject.scene.slice_last = fresh.slice_last;
  if (subject.scene.scope == Scope::Block) subject.scene.scope = Scope::Thread;
  return subject;
}

// The layout of a launch of just this block, painted as the real one.
Picture pictureOfBlock(const Subject& subject, Dim3 origin, const Rect& area) {
  Subject alone = subject;
  Launch& launch = alone.scene.launch;
  launch.grid = kOnes;
  launch.data = componentMin(launch.data - componentMin(launch.data, origin), launch.block);
  Picture picture = pictureIn(alone, area);
  picture.scene = subject.scene;
  picture.palette = Palette(subject.scene, subject.replay.schedule);
  return picture;
}

// These know only the layout, in which the block starts at 0, so they count in threadIdx.
void addGuides(Drawing& drawing, Scene scene, const FlatView& view) {
  // A callout for a tiny cell would name the wrong thread.
  if (view.zoom() < kSmallestLabeledCell) scene.selection.reset();
  addOutlines(drawing, scene, view, std::nullopt);
  Drawing rulers;
  addRulers(rulers, scene, view);
  if (scene.launch.block.z == 1 && view.zoom() >= kSmallestLabeledCell) {
    // The top ruler comes down into the room that was left for the block's title.
    const double top = view.toScreen(view.layout().bounds()).min.y;
    const double drop = view.toScreen(1, 0) - top - 0.08 * view.zoom();
    for (auto& shape : rulers.shapes) {
      if (Text* text = std::get_if<Text>(&shape); text != nullptr && text->at.y < top) text->at.y += drop;
    }
  }
  append(drawing, std::move(rulers));
  scene.launch.block.z = 1;  // or each title would say its number twice
  addSliceTitles(drawing, scene, view);
}

void addGuides(Drawing& drawing, const Scene& scene, const SolidView& view) { addAxes(drawing, scene, view); }

struct TagPlace {
  Rect rect;
  Vec2 end;  // of its line
  double cost = 0;
};

// Where a tag that points at `at` hides the fewest numbers, and is otherwise nearest.
TagPlace placeForTag(const Drawing& drawing, Vec2 at, Vec2 size, const Rect& within) {
  constexpr int kDirections = 48;
  std::vector<Rect> texts;
  for (const auto& shape : drawing.shapes) {
    if (std::holds_alternative<Text>(shape)) texts.push_back(boundsOf(Drawing{{shape}}).grown(1));
  }
  const auto costOf = [&](const Rect& tag, Vec2 end) {
    const double length = glm::distance(at, end);
    const auto hides = [&](const Rect& text) {
      for (double along = 8; along < length; along += 3) {
        if (text.contains(glm::mix(at, end, along / length))) return true;
      }
      return text.overlaps(tag);
    };
    if (tag.grown(14).contains(at)) return 1e9;
    // Right and down is better, as that is where the threads that do no work are.
    const double lean = glm::dot(tag.center() - at, Vec2(0.2));
    return length - lean + 1e3 * double(std::ranges::count_if(texts, hides));
  };
  const Rect centers{within.min + size / 2.0, within.max - size / 2.0};
  std::vector<TagPlace> places;
  for (double distance = 24; distance < 240; distance += 16) {
    for (int turn = 0; turn < kDirections; ++turn) {
      const double angle = 2 * std::numbers::pi * turn / kDirections;
      const Vec2 away{std::cos(angle), std::sin(angle)};
      const Vec2 aim = at + away * distance;
      const Vec2 to_center = away / std::max(std::abs(away.x), std::abs(away.y)) * size / 2.0;
      const Rect tag = Rect::around(centers.clamp(aim + to_center), size);
      const Vec2 end = tag.grown(-2).clamp(aim);  // inside the rounded corners
      places.push_back({tag, end, costOf(tag, end)});
    }
  }
  return std::ranges::min(places, {}, &TagPlace::cost);
}

// Not the window's callout, whose global coordinates would contradict the block's rulers.
void addTag(Drawing& drawing, const Scene& scene, Vec2 at, const Rect& within, bool hidden) {
  constexpr double kText = 14;
  constexpr double kLine = 17;
  const Theme& theme = themeOf(scene.theme);
  const ThreadRecord thread = threadAt(scene.launch, *scene.selection);
  std::vector<std::vector<TextRun>> lines{
      {{"this thread", theme.ink}}};  // a blank figure may ask for the rest
  if (scene.label != Label::None) {
    lines = {coloredCoordinates(scene, thread.thread_idx, "threadIdx ")};
    const std::string index = activityOf(scene).indexOf(scene, thread);
    if (inside(thread.global, scene.launch.data) && !index.empty())
      lines.push_back({{"index " + index, theme.ink}});
  }
  if (hidden) lines.push_back({{"out of sight", theme.muted}});
  size_t longest = 0;
  for (const auto& line : lines) longest = std::max(longest, lengthOf(line));
  const auto [tag, end, cost] =
      placeForTag(drawing, at, {monoWidth(longest, kText) + 14, kLine * double(lines.size()) + 8}, within);
  drawing.line(at, end, theme.ink, 1.5);
  drawing.add(Box{Rect::around(at, Vec2(9)), theme.ink, theme.paper, 1.5, 4.5});
  drawing.add(Box{tag, theme.paper, theme.ink, 1.5, 5});
  for (size_t i = 0; i < lines.size(); ++i)
    drawing.runs({tag.center().x, tag.min.y + 4 + kLine * (double(i) + 0.5)}, lines[i], kText, Align::Center);
}

// These return the thread's middle. One that is out of sight gets its edges drawn through the others.
Vec2 locate(Drawing& /*drawing*/, const FlatView& view, Dim3 thread, Color /*color*/) {
  return view.cellRect(thread).center();
}

Vec2 locate(Drawing& drawing, const SolidView& view, Dim3 thread, Color color) {
  const std::vector<Vec2> corners = cornersOnScreen(view, {thread, thread});
  for (unsigned from = 0; from < 8 && !view.shows(thread); ++from) {
    for (const unsigned to : {from | 1, from | 2, from | 4}) {
      if (to != from) drawing.line(corners[from], corners[to], color.withAlpha(0.5), 1);
    }
  }
  return boundsOf(corners).center();
}

// It has a caveat only if its cells are too small for their numbers.
Body drawBlock(const Picture& picture, Dim3 origin) {
  const Scene& scene = picture.scene;
  Scene local = scene;
  if (local.selection) local.selection = *local.selection - origin;
  return picture.withView([&](const auto& view) {
    Drawing drawing;
    addCells(drawing, picture, view, origin);
    const int lines = addLabels(drawing, picture, view, lookUpFrom(scene.launch, origin));
    addGuides(drawing, local, view);
    const bool cramped = lines == 0 && !labelOf(scene, threadAt(scene.launch, origin)).empty();
    if (local.selection && view.lattice().has(*local.selection)) {
      const bool hidden = !view.shows(*local.selection);
      if (hidden || cramped || view.zoom() < kSmallestLabeledCell) {
        const Vec2 at = locate(drawing, view, *local.selection, themeOf(scene.theme).ink);
        addTag(drawing, scene, at, view.plot(), hidden);
      }
    }
    Body body{std::move(drawing), notesOnLabels(scene, lines)};
    if (cramped) body.caveats.emplace_back("the block's cells are too small for numbers");
    return body;
  });
}

// Outlines the block, and returns the points from which lines lead to its enlargement.
std::array<Vec2, 2> pullOut(Drawing& drawing, const FlatView& view, Dim3 origin, Color color) {
  const u64 last = origin.z + view.lattice().block.z - 1;
  std::vector<Rect> layers;
  for (u64 z = origin.z; z <= last; ++z)
    layers.push_back(markBlock(drawing, view, {origin.x, origin.y, z}, color));
  return {cornersOf(layers.front())[1], layers.back().max};
}

std::array<Vec2, 2> pullOut(Drawing& drawing, const SolidView& view, Dim3 origin, Color color) {
  markBlock(drawing, view, origin, color);
  const auto [top, bottom] = std::ranges::minmax(cornersOnScreen(view, view.lattice().blockOf(origin)), {},
                                                 [](Vec2 at) { return at.y; });
  return {top, bottom};
}

void addName(Drawing& drawing, const Theme& theme, const Rect& below, double width,
             const std::vector<TextRun>& name, const std::string& detail) {
  const Vec2 at{below.center().x, below.min.y};
  drawing.runs(at - Vec2(0, 40), name, sizeToFit(lengthOf(name), width, 20), Align::Center, Face::MonoBold);
  drawing.add(Text{at - Vec2(0, 17), detail, sizeToFit(detail.size(), width, 15), theme.muted});
}

}  // namespace

Body drawPullOut(const Subject& subject, Vec2 room) {
  const Launch& launch = subject.scene.launch;
  const Theme& theme = themeOf(subject.scene.theme);
  const Dim3 block_idx = focusedThread(subject.scene).block_idx;
  const Dim3 origin = block_idx * launch.block;

  const Subject inside = wholeLaunch(subject);
  Subject outside = inside;
  outside.scene.label = Label::None;
  outside.scene.selection.reset();
  const auto blockIn = [&](double width) {
    const Rect area = Rect{{room.x - width, kHeading}, room}.grown(-kPadding);
    return drawBlock(pictureOfBlock(inside, origin, area), origin);
  };
  // The block takes width from the grid only if that wins it its numbers.
  double block_width = (room.x - kGutter) / 2;
  Body block = blockIn(block_width);
  for (const double share : {0.58, 0.66}) {
    if (block.caveats.empty()) break;
    if (Body wider = blockIn(share * (room.x - kGutter)); wider.caveats.empty()) {
      block = std::move(wider);
      block_width = share * (room.x - kGutter);
    }
  }
  const double grid_width = room.x - kGutter - block_width;
  const Picture grid = pictureIn(outside, {{0, kHeading}, {grid_width, room.y}});
  Body body = drawPicture(grid, false);
  Rect under_name = boundsOf(body.drawing);
  auto [top, bottom] =
      grid.withView([&](const auto& view) { return pullOut(body.drawing, view, origin, theme.ink); });

  const Rect frame = boundsOf(block.drawing).grown(kPadding);
  Drawing titles;
  const auto* flat = std::get_if<FlatView>(&grid.view);
  if (flat != nullptr) addTitles(titles, grid, *flat, false, true);
  // A slanted line would strike titles through, so it first runs between the blocks to the grid's edge.
  const auto lead = [&](Vec2 from, Vec2 to) {
    const Vec2 bend{titles.shapes.empty() ? from.x : std::max(from.x, flat->outline().max.x + 2), from.y};
    body.drawing.add(
        Path{bend == from ? std::vector{from, to} : std::vector{from, bend, to}, theme.muted, 1.2});
    return bend;
  };
  top = lead(top, frame.min + 1.5);
  lead(bottom, {frame.min.x + 1.5, frame.max.y - 1.5});
  append(body.drawing, std::move(titles));
  body.drawing.add(Box{frame, {}, theme.muted, 1.2, 5});
  append(body.drawing, std::move(block.drawing));
  // The grid's name stays above the upper line.
  const std::string grid_dim = "gridDim " + coordinates(subject.scene, launch.grid);
  const double name_end = under_name.center().x + monoWidth(grid_dim.size(), 15) / 2;
  if (name_end > top.x) {
    const double line = glm::mix(top.y, frame.min.y, (name_end - top.x) / (frame.min.x - top.x));
    under_name.min.y = std::min(under_name.min.y, line);
  }
  addName(body.drawing, theme, under_name, grid_width, {{"Grid", theme.ink}}, grid_dim);
  addName(body.drawing, theme, frame, block_width, coloredCoordinates(subject.scene, block_idx, "Block "),
          "blockDim " + coordinates(subject.scene, launch.block));
  body.notes.emplace_back("the block's rulers: threadIdx");
  body.notes.insert(body.notes.end(), block.notes.begin(), block.notes.end());
  body.caveats.insert(body.caveats.end(), block.caveats.begin(), block.caveats.end());
  return body;
}

}  // namespace gridscope
