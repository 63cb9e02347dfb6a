// The 3D lattice as shapes: each face that can be seen, from far to near, cut into tiles.
#include <set>

#include "app/layout/cells.hpp"
#include "app/layout/solid_faces.hpp"

namespace gridscope {
namespace {

// One level for the whole figure, or neighboring faces would disagree about their colors.
Grain detailOf(const SolidView& view, double finest) {
  Grain grain = Grain::Threads;
  for (int axis = 0; axis < 3; ++axis) {
    const double cell = view.scale()[axis];
    grain = std::max(grain, grainFor(0.75 * cell, cell * view.pitch()[axis], finest));
  }
  return grain;
}

class FacePainter {
 public:
  FacePainter(Drawing& drawing, const Picture& picture, const SolidView& view, Dim3 origin,
              const SolidFace& face, double finest)
      : drawing_(drawing),
        picture_(picture),
        view_(view),
        theme_(themeOf(picture.scene.theme)),
        origin_(origin),
        face_(face),
        grain_(detailOf(view, finest)),
        axes_{(face.normal + 1) % 3, (face.normal + 2) % 3},
        cuts_{cutsAlong(axes_[0], finest), cutsAlong(axes_[1], finest)} {}

  [[nodiscard]] size_t tileCount() const { return count(0) * count(1); }

  void addTiles() {
    const std::vector<Patch> patches = mergeTiles(count(0), count(1), [&](size_t column, size_t row) {
      const Dim3 global = origin_ + cellAt(column, row);
      const Paint paint = paintOf(picture_, global, grain_);
      return Paint{lit(paint.fill, global), lit(paint.hatch, global), paint.stripes};
    });
    // The stroke hides the hairline that antialiasing would leave between two patches.
    for (const Patch& patch : patches) {
      const Color fill = patch.paint.fill;
      drawing_.add(Path{quad(patch.first, patch.end), patches.size() > 1 ? fill : Color{}, 0.4, true, fill});
    }
    for (const Patch& patch : patches)
      addHatch(drawing_, quad(patch.first, patch.end), patch.paint.hatch, patch.paint.stripes, view_.plot());
  }

  void addLines() {
    const Dim3 first = origin_ + face_.box.first;
    const Dim3 block = view_.lattice().block;
    const bool launched = picture_.scene.launch.hasThread(first);
    const bool one_block = first / block == (origin_ + face_.box.last) / block;
    const Color border = lit(!launched   ? styleOf(Mark::Uncovered, theme_).hatch
                             : one_block ? picture_.palette.border(hueOfBlock(first / block))
                                         : theme_.muted,
                             first);
    double narrowest = kLargestCell;
    for (size_t side = 0; side < 2; ++side) {
      const int axis = axes_[side];
      const double spacing = view_.lineSpacing(face_.normal, axis);
      narrowest = std::min(narrowest, glm::length(view_.edge(axis)) * double(face_.box.size()[axis]));
      const u64 step = grain_ == Grain::Threads ? 1 : block[axis];
      const double strength = glm::smoothstep(2.0, 9.0, spacing * double(step));
      if (strength < 0.1 || grain_ == Grain::Regions) continue;
      for (size_t cut = 1; cut < count(side); ++cut) {
        if (cuts_[side][cut] % step == 0)
          addLine(side, cut, 0, count(1 - side), border.withAlpha(0.6), 0.3 + 0.6 * strength);
      }
    }
    if (picture_.scene.outline_warps && launched && grain_ == Grain::Threads) addWarpEdges();
    drawing_.add(
        Path{quad({0, 0}, {count(0), count(1)}), border, std::clamp(narrowest / 24, 0.3, 1.4), true});
  }

  void addSelection() {
    const auto& selection = picture_.scene.selection;
    if (!selection || grain_ != Grain::Threads || !face_.cells.contains(*selection - origin_)) return;
    const Dim3 at = *selection - origin_ - face_.cells.first;
    std::vector<Vec2> corners = quad({size_t(at[axes_[0]]), size_t(at[axes_[1]])},
                                     {size_t(at[axes_[0]] + 1), size_t(at[axes_[1]] + 1)});
    // Drawn inside the cell, where nearer faces do not cover half of it.
    const double width = std::min(3.0, 0.12 * view_.zoom());
    const Vec2 center = (corners[0] + corners[2]) / 2.0;
    for (Vec2& corner : corners) corner = glm::mix(corner, center, width / view_.zoom());
    drawing_.add(Path{corners, theme_.ink, width, true});
  }

 private:
  // The first cell of each tile, and the one after the last.
  [[nodiscard]] std::vector<u64> cutsAlong(int axis, double finest) const {
    const u64 first = face_.cells.first[axis];
    const u64 end = face_.cells.last[axis] + 1;
    const u64 blocks =
        grain_ == Grain::Blocks ? 1 : u64(finest / (view_.pitch()[axis] * view_.scale()[axis])) + 1;
    const u64 step = grain_ == Grain::Threads ? 1 : view_.lattice().block[axis] * blocks;
    const u64 data = view_.lattice().data[axis];
    std::set<u64> cuts{first, end, std::clamp(data, first, end)};
    // Without the guard, the last row's strays are the first to write past the end.
    if (!picture_.scene.guard) cuts.insert(std::clamp(data - 1, first, end));
    for (u64 cut = first / step * step + step; cut < end; cut += step) cuts.insert(cut);
    return {cuts.begin(), cuts.end()};
  }

  [[nodiscard]] size_t count(size_t side) const { return cuts_[side].size() - 1; }

  [[nodiscard]] Dim3 cellAt(size_t column, size_t row) const {
    Dim3 cell = face_.cells.first;
    cell[axes_[0]] = cuts_[0][column];
    cell[axes_[1]] = cuts_[1][row];
    return cell;
  }

  [[nodiscard]] Vec2 pointAt(std::array<size_t, 2> cut) const {
    Vec3 at = view_.cornerOf(cellAt(cut[0], cut[1]));
    const Vec3 far = view_.farCornerOf(face_.cells.last);
    if (view_.forward()[face_.normal] < 0) at[face_.normal] = far[face_.normal];
    for (size_t side = 0; side < 2; ++side) {
      if (cut[side] == count(side)) at[axes_[side]] = far[axes_[side]];
    }
    return view_.toScreen(at);
  }

  [[nodiscard]] std::vector<Vec2> quad(std::array<size_t, 2> first, std::array<size_t, 2> end) const {
    return {pointAt(first), pointAt({end[0], first[1]}), pointAt(end), pointAt({first[0], end[1]})};
  }

  void addLine(size_t side, size_t cut, size_t from, size_t to, Color color, double width) {
    const auto at = [&](size_t along) {
      return pointAt(side == 0 ? std::array{cut, along} : std::array{along, cut});
    };
    drawing_.line(at(from), at(to), color, width);
  }

  [[nodiscard]] u32 warpOf(Dim3 global) const {
    return placeInBlock(picture_.scene.launch, global % view_.lattice().block) / kWarpSize;
  }

  void addWarpEdges() {
    for (size_t row = 0; row < count(1); ++row) {
      for (size_t column = 0; column < count(0); ++column) {
        const u32 warp = warpOf(cellAt(column, row));
        const Color ink = lit(theme_.ink, origin_ + cellAt(column, row));
        if (column > 0 && warpOf(cellAt(column - 1, row)) != warp) addLine(0, column, row, row + 1, ink, 1.5);
        if (row > 0 && warpOf(cellAt(column, row - 1)) != warp) addLine(1, row, column, column + 1, ink, 1.5);
      }
    }
  }

  [[nodiscard]] bool faded(Dim3 global) const {
    const Scene& scene = picture_.scene;
    if (!scene.selection || scene.scope == Scope::Thread || !Lattice(scene.launch).has(*scene.selection))
      return false;
    if (global / scene.launch.block != *scene.selection / scene.launch.block) return true;
    return scene.scope == Scope::Warp && warpOf(global) != warpOf(*scene.selection);
  }

  [[nodiscard]] Color lit(Color color, Dim3 global) const {
    if (color.a == 0) return color;
    const auto channel = [&](double value) {
      return std::uint8_t(std::lround(std::min(255.0, value * view_.brightness(face_.normal))));
    };
    color = {channel(color.r), channel(color.g), channel(color.b), color.a};
    return faded(global) ? mix(color, theme_.paper, 0.6) : color;
  }

  Drawing& drawing_;
  const Picture& picture_;
  const SolidView& view_;
  const Theme& theme_;
  Dim3 origin_;
  const SolidFace& face_;
  Grain grain_;
  std::array<int, 2> axes_;
  std::array<std::vector<u64>, 2> cuts_;
};

}  // namespace

Grain addCells(Drawing& drawing, const Picture& picture, const SolidView& view, Dim3 origin) {
  const std::vector<Hit> hits = castAllOver(view);
  const size_t before = drawing.shapes.size();

  for (double finest = kFinestTile;; finest *= 1.3) {
    // Tiles that merge add nothing to the file, but still take time.
    size_t tiles = 0;
    const auto overBudget = [&] {
      return finest < kLargestCell &&
             (drawing.shapes.size() - before > kMostTiles || tiles > 30 * kMostTiles);
    };
    for (const SolidFace& face : facesHit(view, hits, 3 * finest)) {
      FacePainter painter(drawing, picture, view, origin, face, finest);
      tiles += painter.tileCount();
      if (overBudget()) break;
      painter.addTiles();
      painter.addLines();
      painter.addSelection();
    }
    if (!overBudget()) return detailOf(view, finest);
    drawing.shapes.resize(before);
  }
}

}  // namespace gridscope
