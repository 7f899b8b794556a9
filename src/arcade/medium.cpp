#include "arcade/medium.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "bodies/period.hpp"
#include "dynamics/motion/immersion.hpp"
#include "geometry/submerged.hpp"

namespace carom::core {

namespace {

// An acceleration in addition to gravity acts as a wind: it can reverse a body's up direction, but does not tilt it.
Bearing bearing_of(const Objects& objects, Vec2 gravity, Vec2 acceleration) {
  const Vec2 usual{0, up_of(objects)};
  const Vec2 total = gravity + acceleration;
  const float along = dot(gravity, total);
  const Vec2 down = along > 0 ? gravity : along < 0 ? -gravity : total;
  if (down.x == 0) return {down.y == 0 ? usual : Vec2{0, down.y > 0 ? -1.0f : 1.0f}, {1, 0}, down.y == 0};
  const Vec2 up = normalized(-down, usual);
  return {up, -usual.y * perpendicular(up), false, objects.tolerances.overlap};
}

Area part_in_zone(const Objects& objects, const ColliderRecord& own, const ColliderRecord& zone, int image) {
  const Transform frame = frame_of(objects, own);
  const Transform zone_frame = image_of(objects, frame_of(objects, zone), image);
  Area sum{};
  for (const Piece& piece : own.outline.pieces()) {
    search_parts(zone.outline, seen_from(zone_frame, bounds_of(piece, frame)), Tiles::All, [&](u32 part) {
      sum.area += shared_area(piece, frame, piece_at(zone.outline, part), zone_frame).area;
    });
  }
  sum.area *= own.outline.own_share();
  return sum;
}

Medium medium_under(const Objects& objects, const ArcadeBody& arcade, Vec2 gravity) {
  const Vec2 own = objects.bodies[arcade.body].gravity_scale * gravity;
  const Vec2 acceleration = arcade.settings.acceleration;
  // A plain arcade body ignores its acceleration along x here, since its walls are always to the left and right.
  return {bearing_of(objects, own, {arcade.is_character() ? acceleration.x : 0, acceleration.y}), own + acceleration};
}

[[gnu::noinline]] Medium medium_in_zones(const Objects& objects, const ArcadeBody& arcade, float dt,
                                         Array<u32>& zones) {
  Immersion immersion;
  float wet_area = 0;
  for_each_collider(objects, arcade.body, [&](u32 collider) {
    const ColliderRecord& own = objects.colliders[collider];
    if (own.is_trigger() || tiles_of(own.outline) != nullptr) return;
    const Bounds reach = bounds_of(own.outline.piece, frame_of(objects, own));
    for_each_image(objects, arcade.body, reach, [&](int image, const Bounds& box) {
      zones.clear();
      search_colliders(objects, box, [&](u32 index) {
        const ColliderRecord& zone = objects.colliders[index];
        if (zone.flags.has(ColliderFlag::Zone) && colliders_meet(own, zone) &&
            (image == 0 || repeats(objects, zone.owner)) && bodies_meet(objects, zone.owner, arcade.body))
          zones.push_back(index);
      });
      sort_items(zones);
      for (const u32 index : zones) {
        const ColliderRecord& zone = objects.colliders[index];
        const Area part = part_in_zone(objects, own, zone, image);
        immersion.add(zone, part, {}, objects.tolerances.meter);
        if (zone.zone_density > 0) wet_area += part.area;
      }
    });
  });
  const Vec2 gravity = immersion.gravity_or(objects.settings.gravity);
  Medium medium = medium_under(objects, arcade, gravity);
  if (wet_area == 0 && immersion.drag == 0) return medium;
  const float inverse_mass = 1 / objects.bodies[arcade.body].mass;
  const float area = solid_area(objects, arcade.body);
  medium.buoyancy =
      -(immersion.share_of_lift(objects.bodies[arcade.body].mass) * immersion.displaced_mass * inverse_mass) * gravity;
  medium.drag = immersion.drag_rate(area, dt);
  medium.wind = immersion.mean_wind();
  medium.wet = min(wet_area / area, 1);
  return medium;
}

}  // namespace

Medium medium_of(const Objects& objects, const ArcadeBody& arcade, float dt, Array<u32>& scratch) {
  Medium medium = objects.any_zone && !arcade.settings.ignore_zones
                      ? medium_in_zones(objects, arcade, dt, scratch)
                      : medium_under(objects, arcade, objects.settings.gravity);
  medium.wet = max(medium.wet, arcade.soaked);
  return medium;
}

float head_of(const Objects& objects, const ArcadeBody& arcade, Array<u32>& scratch) {
  const float up = medium_of(objects, arcade, 0, scratch).bearing.up.y;
  return up == 0 ? up_of(objects) : std::copysign(1.0f, up);
}

}  // namespace carom::core
