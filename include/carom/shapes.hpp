// The shapes that colliders and queries take.
#pragma once

#include "carom/tilemap.hpp"

namespace carom {

/// Any area, with holes and islands: all that is inside an odd number of its outlines. They may wind either way, touch
/// and cross.
struct Region {
  std::vector<Contour> outlines{};
};

/// A query takes any but a `Tilemap`.
using Shape = std::variant<Circle, Box, Capsule, Polygon, Segment, Chain, Tilemap, Region>;

/// A picture with one byte a pixel, such as an image's alpha channel.
struct Bitmap {
  std::uint32_t width = 0;
  /// Row after row: a multiple of `width`, and at most 2^28.
  std::vector<std::uint8_t> pixels{};
  /// A pixel is solid from this value on. At 128 the values in between place an anti-aliased edge within its pixel.
  std::uint8_t threshold = 128;
  /// In world units. The first pixel has its corner at the origin, so where y is up, give a negative height.
  Vec2 pixel_size{1, 1};
  /// In pixels: how far an outline may stray, in order to have fewer points.
  float tolerance = 0.75f;
};

/// Traces the solid pixels. Staircases become slopes, and the corners of upright rectangles stay sharp.
[[nodiscard]] Region region_from_bitmap(const Bitmap& bitmap);
/// The ground between y = `base` and a line through heights that are `spacing` apart, from x = 0.
[[nodiscard]] Region region_from_heights(const std::vector<float>& heights, float spacing, float base);

}  // namespace carom
