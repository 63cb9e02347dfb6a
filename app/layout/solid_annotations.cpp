// What is drawn over the 3D lattice: numbers on faces, blockIdx on blocks, and marks for hidden or hovered
// cells.
#include <glm/matrix.hpp>
#include <set>
#include <tuple>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"

namespace gridscope {
namespace {

// How text lies on the faces normal to one axis.
struct FacePlane {
  Vec2 right;  // one cell, on screen
  Vec2 down;
  double room = 0;  // points, the narrower way
};

FacePlane planeOf(const SolidView& view, int normal) {
  const int a = (normal + 1) % 3;
  const int b = (normal + 2) % 3;
  Vec2 right = view.edge(a);
  Vec2 down = view.edge(b);
  if (std::abs(down.x) * glm::length(right) > std::abs(right.x) * glm::length(down)) std::swap(right, down);
  if (right.x < 0) right = -right;
  if (right.x * down.y - right.y * down.x < 0) down = -down;  // never mirrored
  return {right, down, std::min(view.lineSpacing(normal, a), view.lineSpacing(normal, b))};
}

bool isFace(const std::optional<Hit>& hit, const Hit& face) {
  return hit && hit->global == face.global && hit->axis == face.axis;
}

// Faces are found by casting rays closer together than a labeled face is wide.
std::vector<Hit> visibleFaces(const SolidView& view, const std::array<bool, 3>& labeled, double spacing) {
  std::set<std::tuple<u64, u64, u64, int>> seen;
  std::vector<Hit> faces;
  const Vec2 steps = view.plot().size() / spacing;
  for (int row = 0; row <= int(steps.y); ++row) {
    for (int column = 0; column <= int(steps.x); ++column) {
      const auto hit = view.cast(view.plot().min + spacing * Vec2(column, row));
      if (!hit || !labeled[size_t(hit->axis)]) continue;
      if (seen.emplace(hit->global.x, hit->global.y, hit->global.z, hit->axis).second) faces.push_back(*hit);
    }
  }
  return faces;
}

struct Tag {
  std::vector<TextRun> runs;
  double size = 0;
  Vec2 center;
  Vec2 half;  // of its width and height
  Vec2 right{1, 0};
  Vec2 down{0, 1};

  [[nodiscard]] std::array<Vec2, 4> corners() const {
    const Vec2 across = right * half.x;
    const Vec2 up = -down * half.y;
    return {center - across + up, center + across + up, center + across - up, center - across - up};
  }
  [[nodiscard]] bool covers(Vec2 point, double reach) const {
    return std::abs(glm::dot(point - center, right)) < half.x + reach &&
           std::abs(glm::dot(point - center, down)) < half.y + 0.5 * reach;
  }
};

bool covers(const Tag& tag, const auto& shape) {
  const auto* text = std::get_if<Text>(&shape);
  return text != nullptr && tag.covers(text->at, text->size);
}

// On the top or the side, or else between the numbers on the front, and wholly on a part that is in sight.
std::optional<Tag> tagFor(const Scene& scene, const SolidView& view, Dim3 block_idx,
                          std::array<bool, 3> faces, const Drawing& numbers) {
  const Bounds whole = view.lattice().blockOf(block_idx * scene.launch.block);
  const Bounds block{componentMax(whole.first, view.kept().first),
                     componentMin(whole.last, view.kept().last)};
  const Vec3 low = view.cornerOf(block.first);
  const Vec3 high = view.farCornerOf(block.last);
  const auto liesOn = [&](int normal, Vec2 point) {
    const auto hit = view.plot().contains(point) ? view.cast(point) : std::nullopt;
    return hit && block.contains(hit->global) && hit->axis == normal;
  };
  std::array normals{0, 1, 2};
  std::ranges::sort(normals, {}, [&](int axis) { return std::abs(view.forward()[axis]); });
  const bool head_on = std::abs(view.forward()[normals[1]]) < 0.2;
  // Rays cost the most, so they are cast last, and once for each place.
  std::array<std::array<std::optional<bool>, 7>, 3> in_sight{};
  Tag tag{coloredCoordinates(scene, block_idx)};
  for (const double size : {17.0, 15.0, 13.0, 11.0}) {
    tag.size = size;
    tag.half = {monoWidth(lengthOf(tag.runs), size) / 2 + 2, 0.58 * size};
    for (const int normal : normals) {
      if (!faces[size_t(normal)] || (normal == normals[2] && size > 13 && !head_on)) continue;
      const int a = (normal + 1) % 3;
      const int b = (normal + 2) % 3;
      Vec3 corner = low;
      if (view.forward()[normal] <= 0) corner[normal] = high[normal];
      const auto sideAlong = [&](int axis) {
        Vec3 end = corner;
        end[axis] = high[axis];
        return view.toScreen(end) - view.toScreen(corner);
      };
      const glm::dmat2 sides(sideAlong(a), sideAlong(b));
      if (std::abs(glm::determinant(sides)) < 2.8 * tag.half.x * tag.half.y) continue;
      const glm::dmat2 to_shares = glm::inverse(sides);
      const Vec2 longer = sides[glm::length(sides[0]) > glm::length(sides[1]) ? 0 : 1];
      const Vec2 first_line = 1.0 / Vec2(block.size()[a], block.size()[b]);
      const std::array places{
          Vec2(0.5),       Vec2(0.5, 0.72),         Vec2(0.5, 0.28),        Vec2(0.72, 0.5),
          Vec2(0.28, 0.5), Vec2(0.5, first_line.y), Vec2(first_line.x, 0.5)};
      for (size_t place = 0; place < places.size(); ++place) {
        std::optional<bool>& seen = in_sight[size_t(normal)][place];
        tag.center = view.toScreen(corner) + sides * places[place];
        for (const Vec2 right : {Vec2(1, 0), glm::normalize(longer.x < 0 ? -longer : longer)}) {
          tag.right = right;
          tag.down = {-right.y, right.x};
          const auto is_within = [&](Vec2 point) {
            return Rect{Vec2(0), Vec2(1)}.contains(places[place] + to_shares * (0.85 * (point - tag.center)));
          };
          const auto is_seen = [&](Vec2 point) { return liesOn(normal, glm::mix(tag.center, point, 0.85)); };
          const auto is_covered = [&](const auto& shape) { return covers(tag, shape); };
          if (right.x <= 0.5 || seen == false || !std::ranges::all_of(tag.corners(), is_within)) continue;
          if (!seen) seen = liesOn(normal, tag.center);
          if (*seen && std::ranges::all_of(tag.corners(), is_seen) &&
              (normal != normals[2] || std::ranges::none_of(numbers.shapes, is_covered)))
            return tag;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

int addLabels(Drawing& drawing, const Picture& picture, const SolidView& view, const LookUp& look_up) {
  const Scene& scene = picture.scene;
  const size_t typical = labelOf(scene, threadAt(scene.launch, view.middleCell())).size();
  std::array<FacePlane, 3> planes{};
  std::array<bool, 3> labeled{};
  double narrowest = kLargestCell;
  for (size_t normal = 0; normal < 3; ++normal) {
    planes[normal] = planeOf(view, int(normal));
    const double room = planes[normal].room;
    // Beside an opened block, which has them all, numbers are worth their clutter only where they read
    // easily.
    labeled[normal] = picture.opened ? room > 0.72 * view.zoom() && labelSize(typical, room) >= 11
                                     : room > 0.4 * view.zoom() && labelSize(typical, room) > 0;
    if (labeled[normal]) narrowest = std::min(narrowest, room);
  }
  const bool has_labels = scene.label != Label::None && labeled != std::array{false, false, false};
  const std::vector<Hit> faces =
      has_labels ? visibleFaces(view, labeled, 0.66 * narrowest) : std::vector<Hit>();
  std::vector<Dim3> globals(faces.size());
  std::ranges::transform(faces, globals.begin(), &Hit::global);
  const std::vector<ThreadRecord> records = look_up(globals);
  size_t longest = 0;
  for (const ThreadRecord& record : records) longest = std::max(longest, labelOf(scene, record).size());

  int lines = 0;
  for (size_t i = 0; i < faces.size(); ++i) {
    const FacePlane& plane = planes[size_t(faces[i].axis)];
    std::string label = labelOf(scene, records[i]);
    const double size = labelSize(longest, view.zoom());
    if (label.empty() || size * plane.room / view.zoom() < 0.8 * kSmallestText) continue;
    const Vec2 center = view.faceCenter(faces[i].global, faces[i].axis);
    const Vec2 right = plane.right / view.zoom();
    const Vec2 down = plane.down / view.zoom();
    const Vec2 half_width = right * monoWidth(label.size(), size) / 2.0;
    const Vec2 half_height = down * 0.35 * size;
    const std::array corners{half_width + half_height, half_width - half_height, half_height - half_width,
                             -half_width - half_height};
    if (!std::ranges::all_of(corners,
                             [&](Vec2 corner) { return isFace(view.cast(center + corner), faces[i]); }))
      continue;
    drawing.add(Text{center, std::move(label), size, labelInk(scene, picture.palette, records[i]),
                     Face::MonoBold, Align::Center, right, down});
    lines = 1;
  }
  return lines;
}

void addBlockTags(Drawing& drawing, const Picture& picture, const SolidView& view) {
  constexpr Wide kMostTagged = 400;
  constexpr Wide kFewBlocks = 32;
  const Scene& scene = picture.scene;
  const Launch& launch = scene.launch;
  if (scene.hides_answers || picture.palette.isCalm() ||
      view.zoom() * double(std::ranges::max({launch.block.x, launch.block.y, launch.block.z})) < 24)
    return;
  const Bounds cells = view.showsAll() ? view.kept() : view.cellsInView();
  const Bounds blocks{componentMin(cells.first / launch.block, launch.grid - kOnes),
                      componentMin(cells.last / launch.block, launch.grid - kOnes)};
  if (volume(blocks.size()) > kMostTagged) return;
  std::vector<Tag> tags;
  for (u32 place = 0; place < volume<u32>(blocks.size()); ++place) {
    const Dim3 block_idx = blocks.first + unflatten(place, blocks.size());
    // Of many blocks, only slivers of the inner ones show.
    std::array faces{true, true, true};
    for (int axis = 0; axis < 3 && volume(blocks.size()) > kFewBlocks && scene.spread < 0.5; ++axis) {
      const Dim3 nearest = view.forward()[axis] > 0 ? view.kept().first : view.kept().last;
      faces[size_t(axis)] =
          block_idx[axis] == std::min(nearest[axis] / launch.block[axis], launch.grid[axis] - 1);
    }
    if (faces == std::array{false, false, false}) continue;
    if (auto tag = tagFor(scene, view, block_idx, faces, drawing)) tags.push_back(std::move(*tag));
  }
  std::erase_if(drawing.shapes, [&](const auto& shape) {
    return std::ranges::any_of(tags, [&](const Tag& tag) { return covers(tag, shape); });
  });
  for (const Tag& tag : tags) {
    const auto corners = tag.corners();
    drawing.add(
        Path{{corners.begin(), corners.end()}, {}, 0, true, themeOf(scene.theme).paper.withAlpha(0.85)});
    Vec2 at = tag.center - tag.right * tag.half.x + tag.right * 2.0;
    for (const TextRun& run : tag.runs) {
      drawing.add(Text{at, run.text, tag.size, run.color, Face::MonoBold, Align::Left, tag.right, tag.down});
      at += tag.right * monoWidth(run.text.size(), tag.size);
    }
  }
}

void addOutlines(Drawing& drawing, const Scene& scene, const SolidView& view, std::optional<Dim3> hovered) {
  const Theme& theme = themeOf(scene.theme);
  if (hovered && view.lattice().has(*hovered)) {
    bool outlined = false;
    for (int normal = 0; normal < 3 && view.zoom() >= 6; ++normal) {
      const Vec2 center = view.faceCenter(*hovered, normal);
      if (!isFace(view.cast(center), {*hovered, normal})) continue;
      const Vec2 a = view.edge((normal + 1) % 3) / 2.0;
      const Vec2 b = view.edge((normal + 2) % 3) / 2.0;
      drawing.add(
          Path{{center - a - b, center + a - b, center + a + b, center - a + b}, theme.muted, 2, true});
      outlined = true;
    }
    if (!outlined) drawing.add(Box{Rect::around(view.centerOf(*hovered), Vec2(11)), {}, theme.ink, 2, 5.5});
  }
  if (scene.selection && view.lattice().has(*scene.selection) &&
      view.plot().contains(view.centerOf(*scene.selection))) {
    const bool tiny = view.zoom() < kSmallestLabeledCell;
    if (tiny || !view.shows(*scene.selection))
      addCallout(drawing, scene, *scene.selection, view.centerOf(*scene.selection), view.plot(), !tiny);
  }
}

}  // namespace gridscope
