// What the queries share: filtering, searching both trees, and keeping the best answer.
#pragma once

#include "bodies/period.hpp"
#include "geometry/surface.hpp"

namespace carom::core {

/// Applies all of a filter except `accept`, which is called last.
inline bool is_seen(const Filter& filter, const ColliderRecord& collider) {
  if ((collider.layer & filter.mask) == 0 || (collider.is_trigger() && !filter.triggers)) return false;
  return !filter.ignore || (collider.owner != filter.ignore.index && collider.holder != filter.ignore.index);
}

inline Tiles tiles_seen(const Filter& filter) { return filter.triggers ? Tiles::All : Tiles::Solid; }

inline bool is_accepted(const Objects& objects, const Filter& filter, u32 collider, u32 part) {
  return !filter.accept || filter.accept(party_of(objects, collider, part));
}

/// `walk_nearest_first` over the colliders in both trees that a filter sees, and over the images of those that repeat.
/// Calls `visit(index, record, frame)`.
template <class Gauge, class Visit>
void walk_colliders(const Objects& objects, const Filter& filter, Gauge gauge, const double& limit, Visit visit) {
  const Gauge unshifted = gauge;
  Images images;
  if (objects.settings.wrap_x) {
    images = images_near(objects, swept(gauge.start(), gauge.motion()), gauge.start().min.x);
    // The nearest image may lie just outside this range.
    images = {images.first - 1, images.last + 1};
  }
  for (int image = 0, next = images.first;; image = next++) {
    if (image != 0) gauge = unshifted.shifted(-shift_of(objects, image));
    for (const bool is_moving : {false, true}) {
      walk_nearest_first(is_moving ? objects.moving : objects.resting, gauge, limit, [&](u32 item) {
        const u32 collider = is_moving ? objects.proxies[item].collider : item;
        const ColliderRecord& record = objects.colliders[collider];
        if (!is_seen(filter, record) || (image != 0 && !repeats(objects, record.owner))) return;
        visit(collider, record, image_of(objects, frame_of(objects, record), image));
      });
    }
    if (next == 0) ++next;
    if (next > images.last) return;
  }
}

/// The shape's bounds as seen from `frame`.
inline Bounds bounds_in(const Transform& frame, const Convex& shape) {
  Convex local = shape;
  local.origin = precise_unapply(frame, shape.origin);
  for (u32 i = 0; i < shape.count; ++i) local.corners[i] = unrotate(frame.rotation, shape.corners[i]);
  return local.bounds();
}

/// The lowest key so far, and its index, which breaks ties.
struct Leader {
  double key = infinity;
  u32 index = none;

  [[nodiscard]] bool is_beaten_by(double other_key, u32 other_index) const {
    return other_key != key ? other_key < key : other_index < index;
  }
};

/// The gap to the piece of a collider that is nearest to a shape, or deepest in it.
struct PartGap {
  Gap gap;
  u32 part = none;
};

/// Its part is `none` where no piece is within `limit`.
PartGap gap_to_outline(const Convex& shape, const Outline& outline, const Transform& frame, double limit, Tiles tiles);

}  // namespace carom::core
