// Fills an area with nearly equilateral triangles of one size.
#pragma once

#include "geometry/polygons/triangulation.hpp"
#include "geometry/regions/lattice.hpp"

namespace carom::core {

struct TriangleMesh {
  std::vector<Point> points;
  std::vector<Triangle> triangles;
};

/// Of where the loops have a winding number. Corners stay, and detail that is much finer than `spacing` goes. Nothing
/// unless what is left is one connected area.
std::optional<TriangleMesh> mesh_of(const PointLoops& loops, double spacing);

/// For each side of each triangle, numbered `3 * triangle + corner`, the same side of its neighbour, or `none`.
std::vector<u32> twins_of(std::span<const Triangle> triangles);

constexpr u32 next_side(u32 side) { return side % 3 == 2 ? side - 2 : side + 1; }
constexpr u32 previous_side(u32 side) { return side % 3 == 0 ? side + 2 : side - 1; }

}  // namespace carom::core
