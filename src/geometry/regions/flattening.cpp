#include "geometry/regions/flattening.hpp"

#include "geometry/convex.hpp"

namespace carom::core {

namespace {

constexpr double fewest_sides_a_turn = 16;
constexpr double most_sides_a_turn = 512;

// A chord over the angle a lies r a^2 / 8 inside its arc. Four divides the count, so a circle stays symmetric.
double sides_a_turn(double radius, double tolerance) {
  const double sides =
      std::clamp(wide(pi) * std::sqrt(radius / (2 * tolerance)), fewest_sides_a_turn, most_sides_a_turn);
  return 4 * std::ceil(sides / 4);
}

Rotation share_of_turn(double angle, u32 part, u32 parts) { return rotation_of(narrow(angle * part / parts)); }

void add_circle(Point center, double radius, double tolerance, PointLoop& loop) {
  const auto quarter = static_cast<u32>(sides_a_turn(radius, tolerance) / 4);
  const double step = wide(pi) / 2 / quarter;
  const double outer = radius * std::sqrt(step / wide(rotation_of(narrow(step)).s));
  // With a side and not a corner toward each axis, it lies flat on a floor.
  for (const Point axis : {Point{outer, 0}, Point{0, outer}, Point{-outer, 0}, Point{0, -outer}}) {
    for (u32 i = 0; i < quarter; ++i)
      loop.push_back(center + rotate(share_of_turn(wide(pi) / 2, 2 * i + 1, 2 * quarter), axis));
  }
}

// The n - 1 inner corners lie at k times the radius, where sin(a / n) (2 k + (n - 2) k^2) = a.
void add_arc(Point center, Point from, Point to, double radius, double tolerance, PointLoop& loop) {
  loop.push_back(center + radius * from);
  const double angle = std::fabs(wide(angle_of({narrow(dot(from, to)), narrow(cross(from, to))})));
  const auto sides = static_cast<u32>(std::ceil(angle * sides_a_turn(radius, tolerance) / (2 * wide(pi)) - 1e-3));
  if (sides > 1) {
    const double wanted = angle / wide(share_of_turn(angle, 1, sides).s);
    const double outer = radius * wanted / (1 + std::sqrt(1 + (sides - 2) * wanted));
    for (u32 i = 1; i < sides; ++i) loop.push_back(center + outer * rotate(share_of_turn(angle, i, sides), from));
  }
  loop.push_back(center + radius * to);
}

PointLoop loop_around(const Convex& core, double radius, double tolerance) {
  PointLoop loop;
  if (core.count == 1) add_circle(core.origin, radius, tolerance, loop);
  for (u32 i = 0; i < core.count && core.count > 1; ++i) {
    const Point corner = core.corners[core.after(i)];
    if (radius == 0) {
      loop.push_back(core.origin + corner);
    } else {
      add_arc(core.origin + corner, side_normal(core.corners[i], corner),
              side_normal(corner, core.corners[core.after(core.after(i))]), radius, tolerance, loop);
    }
  }
  return loop;
}

}  // namespace

Solid solid_of(const Region& region) {
  const PointLoops loops = point_loops_of(region.outlines);
  const Lattice lattice = Lattice::over(extent_of(loops));
  return {lattice, combine(lattice.rounded(loops), {}, Boolean::Odd).patches};
}

PointLoops flattened(const Outline& outline, double tolerance, double least_radius) {
  PointLoops loops;
  for (const Piece& piece : outline.pieces()) {
    const Convex core(piece, {});
    const double radius = core.count < 3 ? std::max(core.radius, least_radius) : core.radius;
    if (core.count > 2 || radius > 0) loops.push_back(loop_around(core, radius, tolerance));
  }
  return loops;
}

PointLoops flattened(const Shape& shape, double tolerance, float line_radius) {
  if (const auto* region = std::get_if<Region>(&shape)) {
    const auto [lattice, patches] = solid_of(*region);
    PointLoops loops;
    for (const Patch& patch : patches) append_mapped(patch, lattice.to_plane(), loops);
    return loops;
  }
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr) return flattened(build_outline(shape, {}, {}, Heap(), line_radius), tolerance);
  // Its own corners, since those of its pieces are rounded apart.
  PointLoops loops{ring_of(polygon->points).corners};
  if (polygon->radius == 0) return loops;
  for (PointLoop& loop : flattened(build_outline(shape, {}, {}, Heap()), tolerance)) loops.push_back(std::move(loop));
  return loops;
}

}  // namespace carom::core
