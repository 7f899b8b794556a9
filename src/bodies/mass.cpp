#include "bodies/mass.hpp"

#include "geometry/precise.hpp"

namespace carom::core {

namespace {

/// In square metres. A body without a shape turns like a small one, or it could not swing on a hinge.
constexpr double bare_gyration_squared = 0.01;

struct Weight {
  double mass = 0;
  double x = 0;
  double y = 0;
  /// About the body's origin.
  double inertia = 0;

  void add(const Area& area, double amount) {
    const double cx = wide(area.centroid.x);
    const double cy = wide(area.centroid.y);
    mass += amount;
    x += amount * cx;
    y += amount * cy;
    inertia += amount * (wide(area.gyration_squared) + cx * cx + cy * cy);
  }
  [[nodiscard]] Vec2 center() const {
    return mass > 0 ? Vec2{static_cast<float>(x / mass), static_cast<float>(y / mass)} : Vec2{};
  }
  [[nodiscard]] double gyration_squared() const {
    return mass > 0 ? std::max(inertia / mass - (x * x + y * y) / (mass * mass), 0.0) : 0;
  }
};

void measure_extent(const Objects& objects, u32 owner, Placement& placement) {
  placement.reach = 0;
  placement.depth = objects.tolerances.range;
  for_each_collider(objects, owner, [&](u32 index) {
    if (objects.colliders[index].is_trigger()) return;
    for (const Piece& piece : objects.colliders[index].outline.pieces()) {
      placement.reach = max(placement.reach, swing_of(piece, placement.local_center) + piece.radius);
      placement.depth = min(placement.depth, piece.depth);
    }
  });
  // The spin of a body without shapes must keep it awake too.
  if (placement.reach == 0) placement.reach = objects.tolerances.meter;
}

}  // namespace

bool update_mass(Objects& objects, u32 owner) {
  BodyRecord& body = objects.bodies.edit(owner);
  Vec2 center{};
  body.mass = body.inertia = 0;
  if (body.is_free()) {
    Weight weight;
    Weight shape;
    const double square_meter = wide(objects.tolerances.meter) * wide(objects.tolerances.meter);
    for_each_collider(objects, owner, [&](u32 index) {
      const ColliderRecord& collider = objects.colliders[index];
      if (collider.is_trigger()) return;
      Area area = collider.outline.area;
      weight.add(area, wide(collider.density) * wide(area.area) / square_meter);
      const Vec2 half = collider.outline.piece.half;
      if (area.area == 0) area.gyration_squared = dot(half, half) / 3;
      shape.add(area, std::max(wide(area.area), wide(objects.tolerances.smallest) * wide(length(half))));
    });
    // Colliders that weigh nothing still say how a given mass is spread.
    const Weight& spread = weight.mass > 0 ? weight : shape;
    const double mass = body.given_mass > 0 ? wide(body.given_mass) : weight.mass > 0 ? weight.mass : 1;
    body.mass = static_cast<float>(std::clamp(mass, wide(least_mass), wide(most_mass)));
    const double gyration_squared = spread.mass > 0 ? spread.gyration_squared() : bare_gyration_squared * square_meter;
    const auto inertia = static_cast<float>(std::min(wide(body.mass) * gyration_squared, 1e30));
    body.inertia = body.given_inertia > 0 ? body.given_inertia : inertia > 1e-25f ? inertia : 0;
    if (body.is_dynamic()) {
      center = body.flags.has(BodyFlag::GivenCenter) ? body.stretch * body.given_center : spread.center();
    }
  }

  Placement& placement = body.awake_body == none ? body.placement : objects.awake_bodies[body.awake_body].placement;
  const bool moved = center != placement.local_center;
  if (moved) {
    placement.pose.position = apply(placement.origin(), center);
    if (body.awake_body != none) {
      Transform& previous = objects.awake_bodies[body.awake_body].previous;
      previous.position = apply(previous, center - placement.local_center);
    }
    placement.local_center = center;
  }
  placement.reach = placement.depth = 0;
  if (body.is_dynamic()) measure_extent(objects, owner, placement);
  return moved;
}

}  // namespace carom::core
