// Rays against pieces and outlines.
//
// Shapes are closed: a ray that grazes a corner, to within rounding, hits it, so none slips through a seam. A ray that
// starts inside a shape misses it, and one that starts on the surface hits at once if it heads inward. A line has two
// surfaces, so a ray that starts on one always hits it.
#pragma once

#include <optional>

#include "geometry/parts.hpp"

namespace carom::core {

struct Ray {
  Point from;
  Point motion;
};

struct RayHit {
  double fraction;
  /// Out of the shape.
  Point normal;
  u32 part = 0;
};

/// The first hit, unless it is beyond the fraction `limit`, on a shape whose body's origin is at `body`.
std::optional<RayHit> cast_ray(const Ray& ray, const Piece& piece, const Transform& body, double limit = 1);
/// A ray that starts inside a tilemap goes on to the next surface that faces it.
std::optional<RayHit> cast_ray(const Ray& ray, const Outline& outline, const Transform& body, double limit = 1,
                               Tiles tiles = Tiles::Solid);

}  // namespace carom::core
