#include "app/layout/levels/opened_block.hpp"

#include "app/launch/numbers.hpp"
#include "app/layout/paint.hpp"

namespace gridscope {
namespace {

constexpr double kLevelTitle = 28;
constexpr double kLevelGap = 34;
constexpr double kLayerGap = 8;
constexpr double kLeastNumbers = 14;
constexpr double kMostNumbers = 22;
constexpr double kLeastLayerNumbers = 12;
constexpr double kCellPadding = 6;
constexpr double kLayerRuler = 16;

Vec2 cellForText(size_t characters, double size) {
  return {std::max(monoWidth(characters, size) + 0.8 * size, 1.9 * size), 1.7 * size};
}

// Centered on the line, in the first wording that can be read.
void addLevelTitle(Drawing& drawing, const Rect& line, const std::vector<std::vector<TextRun>>& wordings) {
  for (const std::vector<TextRun>& runs : wordings) {
    const double size = sizeToFit(lengthOf(runs), line.size().x, 18);
    if (size < 13 && &runs != &wordings.back()) continue;
    if (size > 0) drawing.runs(line.center(), runs, size, Align::Center, Face::MonoBold);
    return;
  }
}

bool isOneLongRow(Dim3 block) { return block.y == 1 && block.x > kWarpSize; }

}  // namespace

Vec2 OpenedBlock::Tiling::pitch(Place shape) const {
  return cell * Vec2(shape) + Vec2(kLayerGap, std::max(title, kLayerGap / 2));
}

OpenedBlock::OpenedBlock(const Scene& scene, const Rect& area)
    : block_(scene.launch.block),
      origin_(focusOf(scene) / block_ * block_),
      focus_(focusOf(scene) % block_),
      transposed_(scene.x_role == XRole::Row),
      folded_(isOneLongRow(block_)),
      shape_(folded_ ? Place(kWarpSize, ceilDiv<u64>(block_.x, kWarpSize)) : Place(block_.x, block_.y)),
      characters_(longestLabel(scene)) {
  if (transposed_ && !folded_) std::swap(shape_.x, shape_.y);
  const Rect room{area.min, glm::max(area.max, area.min + Vec2(160, 100))};
  const bool beside = room.size().x > (room.size().x >= 520 ? 1 : 1.3) * room.size().y;
  const bool solid = scene.view == View::Solid;
  if (!placeWithNumbers(room, beside, solid) && !(beside && placeWholeLayer(room, scene)))
    placeThreeLevels(room, beside, solid);
}

Vec2 OpenedBlock::sizeOf(const Tiling& tiling) const {
  const Vec2 layers(tiling.columns, ceilDiv<u64>(block_.z, u64(tiling.columns)));
  return layers * tiling.pitch(shape_) - Vec2(kLayerGap, tiling.title > 0 ? 0 : kLayerGap / 2);
}

// The largest cells of this shape, up to `most` times it.
OpenedBlock::Tiling OpenedBlock::tilingFor(Vec2 room, Vec2 cell_shape, double most) const {
  Tiling best{.cell = 0.01 * cell_shape};
  const auto layers = int(block_.z);
  for (int columns = 1; columns <= layers; ++columns) {
    Tiling tiling{columns, Vec2(0), block_.z > 1 && block_.z <= 16 ? 19.0 : 0};
    const Vec2 cells = Vec2(shape_) * Vec2(columns, ceilDiv<u64>(block_.z, u64(columns)));
    tiling.cell = cell_shape * std::min(most, smaller((room - sizeOf(tiling)) / cells / cell_shape));
    if (tiling.cell.x > 1.001 * best.cell.x) best = tiling;
  }
  return best;
}

void OpenedBlock::placeLayers(const Rect& room, const Tiling& tiling) {
  tiling_ = tiling;
  frame_ = Rect::around(room.center() + Vec2(0, kLevelTitle / 2), sizeOf(tiling));
  title_ = {{room.min.x, frame_.min.y - kLevelTitle}, {room.max.x, frame_.min.y}};
}

bool OpenedBlock::placeWithNumbers(const Rect& area, bool beside, bool solid) {
  const Vec2 shape = cellForText(characters_, 1);
  const auto tilingIn = [&](double share) {
    return tilingFor(area.size() * (beside ? Vec2(share, 1) : Vec2(1, share)) - Vec2(4, kLevelTitle + 4),
                     shape, kMostNumbers);
  };
  // It takes more from the grid only if that wins it its numbers.
  for (const double share : {solid ? 0.24 : 0.34, 0.42, 0.52}) {
    Tiling tiling = tilingIn(share);
    if (tiling.cell.x < (share < 0.4 ? kLeastNumbers + 1 : kLeastNumbers) * shape.x) continue;
    // With height to spare, there is room for threadIdx too.
    const double spare = (area.size().y - kLevelTitle - 4 - sizeOf(tiling).y) / double(shape_.y) /
                         double(ceilDiv<u64>(block_.z, u64(tiling.columns)));
    if (beside)
      tiling.cell.y += std::clamp(std::min(tiling.cell.x, 60.0) - tiling.cell.y, 0.0, std::max(spare, 0.0));
    const Vec2 size = sizeOf(tiling) + Vec2(4, kLevelTitle + 4);
    grid_ = area;
    Rect room = area;
    if (beside) {
      room.min.x = area.max.x - std::max(size.x, 164.0);
      grid_.max.x = room.min.x - (solid ? 10 : kLevelGap);
    } else {
      room.min.y = grid_.max.y = area.max.y - size.y;
    }
    placeLayers(room, tiling);
    return true;
  }
  return false;
}

// All the layers in small, above one with all its numbers.
bool OpenedBlock::placeWholeLayer(const Rect& area, const Scene& scene) {
  const auto widthFor = [&](size_t characters, double size) {
    return kLayerRuler + shape_.x * std::max(monoWidth(characters, size) + kCellPadding, 1.9 * size);
  };
  // The grid's share must not change with the selection, though the numbers' length does.
  const double width = std::clamp(widthFor(characters_, 15), 300.0, std::max(300.0, 0.56 * area.size().x));
  const double height = kLevelTitle + kLayerRuler + 26.0 * shape_.y;
  if (block_.z == 1 || folded_ || height > 0.72 * area.size().y ||
      widthFor(std::min<size_t>(characters_, 6), kLeastLayerNumbers) > width)
    return false;
  grid_ = {area.min, {area.max.x - width - 10, area.max.y}};
  const double split = area.max.y - std::max(height, std::min(0.62 * area.size().y, 1.5 * height));
  const Rect layers{{area.max.x - width, area.min.y}, {area.max.x, split - 10}};
  placeLayers(layers, tilingFor(layers.size() - Vec2(4, kLevelTitle + 4), Vec2(1), 30));

  if (scene.activity == nullptr) {
    const Dim3 last = origin_ + Dim3{block_.x - 1, block_.y - 1, focus_.z};
    const Scene unguarded{.launch = scene.launch, .guard = false, .label = chosenLabel(scene)};
    characters_ = std::clamp<size_t>(labelOf(unguarded, threadAt(scene.launch, last)).size(), 1, characters_);
  }
  around_ =
      Rect{{area.max.x - width + kLayerRuler, split + kLevelTitle + kLayerRuler}, area.max - Vec2(1, 2)};
  around_title_ = {{area.max.x - width, split}, {area.max.x, split + kLevelTitle}};
  const double cell = monoWidth(characters_, kLeastLayerNumbers) + kCellPadding;
  around_count_ = {std::clamp(int(around_->size().x / cell + 0.05), 1, shape_.x), shape_.y};
  around_first_ = glm::clamp(placeOf(focus_) - around_count_ / 2, Place(0), shape_ - around_count_);
  shows_layer_ = true;
  return true;
}

void OpenedBlock::placeThreeLevels(const Rect& area, bool beside, bool solid) {
  const auto part = [&](Vec2 from, Vec2 to) {
    return Rect{area.min + from * area.size(), area.min + to * area.size()};
  };
  const double for_numbers = std::clamp(3 * cellForText(characters_, 15).x / area.size().x, 0.22, 0.34);
  Rect layers;
  Rect around;
  if (!beside) {
    grid_ = part({0, 0}, {1, 0.56});
    layers = part({0, 0.56}, {0.38, 1});
    around = part({0.43, 0.56}, {1, 1});
  } else if (area.size().x > (solid ? 2.6 : 1.7) * area.size().y) {
    const double numbers = 1 - for_numbers;
    grid_ = part({0, 0}, {numbers - 0.28, 1});
    layers = part({numbers - 0.245, 0}, {numbers - 0.035, 1});
    around = part({numbers, 0}, {1, 1});
  } else {
    const double column = 1 - std::max(for_numbers, 0.3);
    grid_ = part({0, 0}, {column - 0.02, 1});
    layers = part({column, 0}, {1, 0.55});
    around = part({column, 0.58}, {1, 1});
  }
  // A long, thin block is stretched, or it would be a line.
  const double aspect = std::clamp(double(shape_.x) / shape_.y, 1.0 / 64, 64.0);
  const Vec2 shape{std::max(1.0, 0.25 / aspect), std::max(1.0, aspect / 8)};
  placeLayers(layers, tilingFor(layers.size() - Vec2(4, kLevelTitle + 4), shape, 30));
  placeAround(around);
}

void OpenedBlock::placeAround(const Rect& room) {
  const Vec2 space = room.size() - Vec2(2, kLevelTitle + 4);
  const Vec2 least = cellForText(characters_, kLeastNumbers + 0.5) * Vec2(1, 1.3);
  const Place most = space.y > 1.2 * space.x ? Place(4, 5) : Place(5, 3);
  around_count_ = glm::clamp(Place(space / least), Place(1), glm::min(shape_, most));
  around_first_ = glm::clamp(placeOf(focus_) - around_count_ / 2, Place(0), shape_ - around_count_);
  const Vec2 cell = glm::min(space / Vec2(around_count_),
                             Vec2(std::max(cellForText(characters_, kMostNumbers).x, 64.0), 64));
  around_ = Rect::around(room.center() + Vec2(0, kLevelTitle / 2), cell * Vec2(around_count_));
  around_title_ = {{room.min.x, around_->min.y - kLevelTitle}, {room.max.x, around_->min.y}};
}

OpenedBlock::Place OpenedBlock::placeOf(Dim3 thread_idx) const {
  if (folded_) return {thread_idx.x % kWarpSize, thread_idx.x / kWarpSize};
  return transposed_ ? Place(thread_idx.y, thread_idx.x) : Place(thread_idx.x, thread_idx.y);
}

std::optional<Dim3> OpenedBlock::globalAt(Place place, u64 layer) const {
  const auto column = u64(place.x);
  const auto row = u64(place.y);
  const Dim3 thread_idx = folded_       ? Dim3{row * kWarpSize + column, 0, layer}
                          : transposed_ ? Dim3{row, column, layer}
                                        : Dim3{column, row, layer};
  return inside(thread_idx, block_) ? std::optional(origin_ + thread_idx) : std::nullopt;
}

Rect OpenedBlock::layerRect(u64 layer) const {
  const auto columns = u64(tiling_.columns);
  const Vec2 corner =
      frame_.min + tiling_.pitch(shape_) * Vec2(layer % columns, layer / columns) + Vec2(0, tiling_.title);
  return {corner, corner + tiling_.cell * Vec2(shape_)};
}

Rect OpenedBlock::cellRect(Dim3 thread_idx) const {
  const Vec2 corner = layerRect(thread_idx.z).min + tiling_.cell * Vec2(placeOf(thread_idx));
  return {corner, corner + tiling_.cell};
}

std::vector<Rect> OpenedBlock::rectsOf(Dim3 global) const {
  const Dim3 thread_idx = global - origin_;
  if (!inside(thread_idx, block_)) return {};
  std::vector<Rect> rects{cellRect(thread_idx)};
  const Place place = placeOf(thread_idx) - around_first_;
  if (around_ && thread_idx.z == focus_.z && glm::clamp(place, Place(0), around_count_ - 1) == place) {
    const Vec2 cell = around_->size() / Vec2(around_count_);
    rects.push_back({around_->min + cell * Vec2(place), around_->min + cell * Vec2(place + 1)});
  }
  return rects;
}

std::optional<Spot> OpenedBlock::pick(Vec2 point) const {
  const auto pickIn = [&](const Rect& rect, Place first, Place count, u64 layer) {
    const Place place = glm::min(Place((point - rect.min) / rect.size() * Vec2(count)), count - 1);
    const auto global = globalAt(first + place, layer);
    return global ? std::optional(Spot{*global}) : std::nullopt;
  };
  if (around_ && around_->contains(point)) return pickIn(*around_, around_first_, around_count_, focus_.z);
  for (u64 layer = 0; layer < block_.z; ++layer) {
    if (layerRect(layer).contains(point)) return pickIn(layerRect(layer), Place(0), shape_, layer);
  }
  return std::nullopt;
}

void OpenedBlock::addNumbers(Drawing& drawing, const LevelInk& ink, u64 layer, const Rect& rect, Place first,
                             Place count) const {
  const Vec2 cell = rect.size() / Vec2(count);
  std::vector<Dim3> globals;
  std::vector<Rect> rects;
  for (int row = 0; row < count.y; ++row) {
    for (int column = 0; column < count.x; ++column) {
      const auto global = globalAt(first + Place(column, row), layer);
      if (!global) continue;
      globals.push_back(*global);
      rects.push_back(
          Rect{rect.min + cell * Vec2(column, row), rect.min + cell * Vec2(column + 1, row + 1)}.grown(-1.5));
    }
  }
  const double padding = shows_layer_ ? kCellPadding - 0.5 : std::max(8.0, 0.14 * cell.x);
  const double size = sizeToFit(characters_, cell.x - padding, std::min(kMostNumbers, 0.62 * cell.y));
  const double small = std::clamp(size - 4, ink.small_print ? 12.0 : 14.0, 15.0);
  const bool has_second_line = !shows_layer_ && cell.y >= 1.3 * (size + small) + 3;
  const std::vector<ThreadRecord> threads = ink.look_up(globals);
  for (size_t i = 0; i < threads.size(); ++i)
    addThread(drawing, ink, threads[i], rects[i], size, has_second_line ? small : 0);
  const auto chosen = std::ranges::find(globals, origin_ + focus_);
  if (chosen != globals.end() && outlinesFocus(ink.scene))
    addChosen(drawing, ink.theme(), rects[size_t(chosen - globals.begin())]);
}

void OpenedBlock::addTiles(Drawing& drawing, const LevelInk& ink, u64 layer) const {
  const Rect rect = layerRect(layer);
  const auto rectOf = [&](const Patch& patch) {
    return Rect{rect.min + tiling_.cell * Vec2(patch.first[0], patch.first[1]),
                rect.min + tiling_.cell * Vec2(patch.end[0], patch.end[1])};
  };
  const auto paintAt = [&](size_t column, size_t row) -> std::optional<Paint> {
    const auto global = globalAt(Place(column, row), layer);
    if (!global) return std::nullopt;
    return paintOf(ink.scene, ink.palette, threadAt(ink.scene.launch, *global), Grain::Threads);
  };
  for (const Patch& patch : mergeTiles(size_t(shape_.x), size_t(shape_.y), paintAt))
    addTile(drawing, rectOf(patch), patch.paint);
  for (int axis = 0; axis < 2; ++axis) {
    for (int line = 1; line < shape_[axis] && tiling_.cell[axis] >= 4; ++line) {
      Rect gap = rect;
      gap.min[axis] += line * tiling_.cell[axis] - 0.5;
      gap.max[axis] = gap.min[axis] + 1;
      drawing.add(Box{gap, ink.theme().paper});
    }
  }
  drawing.add(Box{rect, {}, ink.palette.border(hueOfBlock(origin_ / block_)), 1});
}

Rect OpenedBlock::aroundInLayer() const {
  const Vec2 corner = layerRect(focus_.z).min + tiling_.cell * Vec2(around_first_);
  return {corner, corner + tiling_.cell * Vec2(around_count_)};
}

void OpenedBlock::addLayerRulers(Drawing& drawing, const Theme& theme) const {
  const Vec2 cell = around_->size() / Vec2(around_count_);
  for (int side = 0; side < 2; ++side) {
    for (int n = 0; n < around_count_[side]; ++n) {
      Vec2 at = around_->min - kLayerRuler / 2;
      at[side] = around_->min[side] + (n + 0.5) * cell[side];
      const int value = around_first_[side] + n;
      drawing.add(Text{at, decimal(u64(value)), 13, theme.axis[size_t(transposed_ ? 1 - side : side)],
                       value == placeOf(focus_)[side] ? Face::MonoBold : Face::Mono});
    }
  }
}

void OpenedBlock::addAround(Drawing& drawing, const LevelInk& ink) const {
  const Scene& scene = ink.scene;
  if (ink.hovered && inside(*ink.hovered - origin_, block_))
    drawing.add(Box{cellRect(*ink.hovered - origin_), ink.theme().muted});
  if (outlinesFocus(scene))
    drawing.add(Box{cellRect(focus_).grown(-0.15 * smaller(tiling_.cell)), ink.theme().ink});
  drawing.add(Box{aroundInLayer(), {}, ink.theme().ink, 2, 2});
  addNumbers(drawing, ink, focus_.z, *around_, around_first_, around_count_);
  if (scene.hides_answers)
    return addLevelTitle(drawing, around_title_, {{{"some of its threads", ink.theme().ink}}});
  if (shows_layer_) {
    addLayerRulers(drawing, ink.theme());
    return addLevelTitle(drawing, around_title_,
                         {{{"threadIdx.z = ", ink.theme().ink}, {decimal(focus_.z), ink.theme().axis[2]}}});
  }
  addLevelTitle(drawing, around_title_,
                {coloredCoordinates(scene, focus_, "around threadIdx "),
                 coloredCoordinates(scene, focus_, "threadIdx "), coloredCoordinates(scene, focus_)});
}

void OpenedBlock::draw(Drawing& drawing, const LevelInk& ink) const {
  const Scene& scene = ink.scene;
  const Dim3 block_idx = origin_ / block_;
  addLevelTitle(drawing, title_,
                scene.hides_answers ? std::vector<std::vector<TextRun>>{{{"one block", ink.theme().ink}}}
                                    : std::vector{coloredCoordinates(scene, block_idx, "blockIdx "),
                                                  coloredCoordinates(scene, block_idx, "block "),
                                                  coloredCoordinates(scene, block_idx)});
  // The funnel passes over its own layer and under the others.
  if (around_) {
    addTiles(drawing, ink, focus_.z);
    addFunnel(drawing, ink.theme(), aroundInLayer(), *around_);
  }
  for (u64 layer = 0; layer < block_.z; ++layer) {
    const Rect rect = layerRect(layer);
    if (!around_) addNumbers(drawing, ink, layer, rect, Place(0), shape_);
    if (around_ && layer != focus_.z) addTiles(drawing, ink, layer);
    if (tiling_.title == 0 || scene.hides_answers) continue;
    const double room = rect.size().x + kLayerGap - 2;
    const std::string name = (room >= monoWidth(16, 13)  ? "threadIdx.z = "
                              : room >= monoWidth(6, 13) ? "z = "
                                                         : "z=") +
                             decimal(layer);
    if (const double size = sizeToFit(name.size(), room, 14); size > 0)
      drawing.add(Text{rect.min + Vec2(2, -8), name, size, ink.theme().axis[2],
                       layer == focus_.z ? Face::MonoBold : Face::Mono, Align::Left});
  }
  if (around_) addAround(drawing, ink);
}

}  // namespace gridscope
