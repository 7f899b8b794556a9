#include "geometry/point_sweep.hpp"

namespace carom::core {

namespace {

Approach from_corner(Vec2 corner, Vec2 point, Vec2 fallback) {
  const float distance = length(point - corner);
  return {distance > 0 ? (point - corner) / distance : fallback, distance};
}

// The side by which the way enters a polygon, or crosses a line.
u32 entry_side(const Hull& core, Vec2 from, Vec2 to) {
  float enter = -1;
  float leave = 1;
  u32 side = none;
  for (u32 i = 0; i < core.count; ++i) {
    const float start = dot(core.normals[i], from - core.corners[i]);
    const float end = dot(core.normals[i], to - core.corners[i]);
    if (start > 0 && end > 0) return none;
    if (start > 0 && start / (start - end) > enter) {
      enter = start / (start - end);
      side = i;
    }
    if (start < 0 && end > 0 && core.count > 2) leave = min(leave, start / (start - end));
  }
  if (side == none || enter > leave) return none;
  if (core.count > 2) return side;
  // A little beyond its ends, so that nothing slips between two lines that meet.
  constexpr float overlap = 1e-4f;
  const Vec2 line = core.corners[1] - core.corners[0];
  const float along = dot(from + enter * (to - from) - core.corners[0], line) / dot(line, line);
  return along >= -overlap && along <= 1 + overlap ? side : none;
}

Approach nearest_outside(const Hull& core, u32 side, float height, Vec2 point) {
  const Vec2 a = core.corners[side];
  const Vec2 b = core.corners[side + 1 == core.count ? 0 : side + 1];
  if (dot(point - a, b - a) >= 0 && dot(point - b, b - a) <= 0) return {core.normals[side], height};
  Vec2 nearest = a;
  for (u32 i = 0; i < core.count; ++i) {
    const Vec2 next = core.corners[i + 1 == core.count ? 0 : i + 1];
    const Vec2 foot = core.corners[i] + nearest_share(core.corners[i], next, point) * (next - core.corners[i]);
    if (dot(point - foot, point - foot) < dot(point - nearest, point - nearest)) nearest = foot;
  }
  return from_corner(nearest, point, core.normals[side]);
}

}  // namespace

Approach approach_of(const Hull& core, float radius, u32 inner_sides, Vec2 from, Vec2 to) {
  if (core.count == 1) {
    // A point that has gone past the middle of a circle belongs on the side that it came from.
    const Approach start = from_corner(core.corners[0], from, {0, 1});
    const float ahead = dot(start.normal, to - core.corners[0]);
    const Vec2 passing = from + nearest_share(from, to, core.corners[0]) * (to - from) - core.corners[0];
    if (ahead < 0 && dot(passing, passing) < radius * radius) return {start.normal, ahead};
    Approach end = from_corner(core.corners[0], to, start.normal);
    end.was_buried = start.distance < 0.5f * radius;
    return end;
  }
  const auto is_inner = [inner_sides](u32 side) { return (inner_sides >> side & 1) != 0; };
  if (const u32 side = entry_side(core, from, to); side != none && !is_inner(side))
    return {core.normals[side], dot(core.normals[side], to - core.corners[side])};
  float highest = -huge;
  u32 side = 0;
  Approach exit{.distance = -huge, .was_buried = true};
  for (u32 i = 0; i < core.count; ++i) {
    const float height = dot(core.normals[i], to - core.corners[i]);
    if (height > highest) {
      highest = height;
      side = i;
    }
    if (height > exit.distance && !is_inner(i)) exit = {core.normals[i], height, true};
  }
  if (highest > 0 || core.count == 2) {
    const Approach nearest = nearest_outside(core, side, highest, to);
    // What faces an inner side is buried in the neighbour, and that knows the way out.
    return is_inner(side) && nearest.normal == core.normals[side] ? Approach{nearest.normal, huge, true} : nearest;
  }
  return exit.distance == -huge ? Approach{.was_buried = true} : exit;
}

}  // namespace carom::core
