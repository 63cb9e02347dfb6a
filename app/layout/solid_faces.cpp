#include "app/layout/solid_faces.hpp"

#include <map>

namespace gridscope {
namespace {

using Open = std::array<bool, 3>;

Bounds boxAround(const SolidView& view, Dim3 global, const Open& open) {
  const Lattice& lattice = view.lattice();
  Bounds box = view.kept();
  if (!inside(global, lattice.launched)) box.last = componentMin(box.last, lattice.data - kOnes);
  for (int axis = 0; axis < 3; ++axis) {
    if (open[size_t(axis)]) {
      const u64 start = global[axis] - global[axis] % lattice.block[axis];
      box.first[axis] = std::max(box.first[axis], start);
      box.last[axis] = std::min(box.last[axis], start + lattice.block[axis] - 1);
    } else if (global[axis] < lattice.launched[axis]) {
      box.last[axis] = std::min(box.last[axis], lattice.launched[axis] - 1);
    } else {
      box.first[axis] = std::max(box.first[axis], lattice.launched[axis]);
    }
  }
  return box;
}

// From the cells that rays hit to those worth drawing.
void widen(SolidFace& face, const SolidView& view) {
  constexpr double kFaceMargin = 60;  // points
  for (int axis = 0; axis < 3; ++axis) {
    u64& first = face.cells.first[axis];
    u64& last = face.cells.last[axis];
    if (axis == face.normal) {
      first = last = (view.forward()[axis] > 0 ? face.box.first : face.box.last)[axis];
      continue;
    }
    const u64 margin =
        1 + indexBelow(kFaceMargin / std::max(glm::length(view.edge(axis)), 1e-12), face.box.size()[axis]);
    first -= std::min(margin, first - face.box.first[axis]);
    last += std::min(margin, face.box.last[axis] - last);
  }
}

}  // namespace

std::vector<Hit> castAllOver(const SolidView& view) {
  constexpr double kAreaPerRay = 3;  // square points
  constexpr double kMostRays = 100'000;
  // This sequence spreads evenly but, unlike a grid of rays, cannot line up with the gaps and miss them all.
  const Vec2 stride{0.7548776662466927, 0.5698402909980532};
  const Rect area = view.plot().clamp(boundsOf(cornersOnScreen(view, view.kept())));
  const int rays = int(std::clamp(area.size().x * area.size().y / kAreaPerRay, 1000.0, kMostRays));
  std::vector<Hit> hits;
  for (int ray = 0; ray < rays; ++ray) {
    if (const auto hit = view.cast(area.min + area.size() * glm::fract(0.5 + double(ray) * stride)))
      hits.push_back(*hit);
  }
  return hits;
}

std::vector<SolidFace> facesHit(const SolidView& view, const std::vector<Hit>& hits, double least_pitch) {
  Open open{};
  for (int axis = 0; axis < 3; ++axis)
    open[size_t(axis)] = view.pitch()[axis] * view.scale()[axis] >= least_pitch;
  // Without perspective, boxes in a grid are painted right by going from far to near along each axis.
  std::map<std::array<std::int64_t, 4>, SolidFace> by_nearness;
  for (const Hit& hit : hits) {
    if (std::abs(view.forward()[hit.axis]) < 0.002) continue;  // edge on: no area, yet any number of cells

    const Bounds box = boxAround(view, hit.global, open);
    const auto nearness = [&](int axis) {
      return std::int64_t(box.first[axis]) * (view.forward()[axis] > 0 ? -1 : 1);
    };
    const SolidFace face{hit.axis, box, {hit.global, hit.global}};
    by_nearness.try_emplace({nearness(2), nearness(1), nearness(0), hit.axis}, face)
        .first->second.cells.include(hit.global);
  }
  std::vector<SolidFace> faces;
  for (auto& [nearness, face] : by_nearness) {
    widen(face, view);
    faces.push_back(face);
  }
  return faces;
}

}  // namespace gridscope
