// A world that repeats along x. Image `k` of a body is `k` periods to its right.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// No search looks at more images than this on either side of where it starts.
inline constexpr int most_images = 64;

inline float period_of(const Objects& objects) {
  return objects.settings.wrap_x ? objects.settings.wrap_x->high - objects.settings.wrap_x->low : 0;
}

inline bool repeats(const Objects& objects, u32 owner) {
  return objects.settings.wrap_x && objects.bodies[owner].flags.has(BodyFlag::Repeats);
}

inline Vec2 shift_of(const Objects& objects, int image) { return {static_cast<float>(image) * period_of(objects), 0}; }

inline Bounds image_of(const Objects& objects, const Bounds& box, int image) {
  return image == 0 ? box : Bounds{box.min + shift_of(objects, image), box.max + shift_of(objects, image)};
}

inline Transform image_of(const Objects& objects, const Transform& frame, int image) {
  return image == 0 ? frame : Transform{frame.position + shift_of(objects, image), frame.rotation};
}

/// The shortest displacement along x that leads to an image of the same place.
inline double short_way(const Objects& objects, double along_x) {
  const auto period = static_cast<double>(period_of(objects));
  return along_x - period * std::floor(along_x / period + 0.5);
}

/// Both ends included.
struct Images {
  int first = 0;
  int last = 0;
};

/// The images of `source` that may touch `box`.
inline Images images_near(const Objects& objects, const Bounds& box, const Bounds& source, float start) {
  constexpr float farthest = 1e6f;
  const auto count = [&](float distance) { return clamp(distance / period_of(objects), -farthest, farthest); };
  const auto middle = static_cast<int>(count(start));
  return {std::max(static_cast<int>(std::floor(count(box.min.x - source.max.x))), middle - most_images),
          std::min(static_cast<int>(std::ceil(count(box.max.x - source.min.x))), middle + most_images)};
}

/// The same, for any source that overhangs the period by less than one period. Images are counted from x = `start`.
inline Images images_near(const Objects& objects, const Bounds& box, float start) {
  const Limits span = *objects.settings.wrap_x;
  return images_near(objects, box, {{span.low, 0}, {span.high, 0}}, start - span.low);
}

/// Calls `visit(image, box)` with the search box for each image: only once, unless `owner` repeats. Images other than 0
/// apply only to bodies that repeat too.
template <class Visit>
void for_each_image(const Objects& objects, u32 owner, const Bounds& box, Visit visit) {
  visit(0, box);
  if (!repeats(objects, owner)) return;
  const Images images = images_near(objects, box, center_of(box).x);
  for (int image = images.first; image <= images.last; ++image) {
    if (image != 0) visit(image, image_of(objects, box, -image));
  }
}

}  // namespace carom::core
