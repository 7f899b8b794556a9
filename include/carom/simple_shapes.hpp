// Every shape but the tilemap, in world units.
#pragma once

#include <variant>
#include <vector>

#include "carom/types.hpp"

namespace carom {

struct Circle {
  float radius = 0;
};

/// Centred on its origin. `radius` rounds the corners within the given size.
struct Box {
  float width = 0;
  float height = 0;
  float radius = 0;
};

/// Every point within `radius` of the line from `a` to `b`.
struct Capsule {
  Vec2 a{};
  Vec2 b{};
  float radius = 0;
};

/// A simple polygon, convex or concave, in either winding. `radius` adds a rounded skin outside the points.
struct Polygon {
  std::vector<Vec2> points{};
  float radius = 0;
};

/// A line. It has no thickness or mass, and is solid from both sides, unless its collider says otherwise.
struct Segment {
  Vec2 a{};
  Vec2 b{};
};

/// Segments joined end to end, without seams. `loop` joins the last point to the first.
struct Chain {
  std::vector<Vec2> points{};
  bool loop = false;
};

/// A closed line: the last point is joined to the first.
struct Contour {
  std::vector<Vec2> points{};
};

using SimpleShape = std::variant<Circle, Box, Capsule, Polygon, Segment, Chain>;

/// The smallest convex polygon around points that come in any order. It throws if they enclose no area.
[[nodiscard]] Polygon convex_hull(const std::vector<Vec2>& points);

}  // namespace carom
