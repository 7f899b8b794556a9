#include "bodies/mass.hpp"

#include "geometry/precise.hpp"

namespace carom::core {

namespace {

/// In square metres. A body without a shape turns like a small one, or it could not swing on a hinge.
constexpr double bare_gyration_squared = 0.01;

struct Weight {
  double mass;
  double x;
  double y;
  /// About the body's origin.
  double inertia;

  explicit Weight(const MassMoments& sums)
      : mass(sums.amount.value()), x(sums.x.value()), y(sums.y.value()), inertia(sums.second.value()) {}

  [[nodiscard]] Vec2 center() const {
    return mass > 0 ? Vec2{static_cast<float>(x / mass), static_cast<float>(y / mass)} : Vec2{};
  }
  [[nodiscard]] double gyration_squared() const {
    return mass > 0 ? std::max(inertia / mass - (x * x + y * y) / (mass * mass), 0.0) : 0;
  }
};

Placement& placement_to_edit(Objects& objects, u32 owner) {
  const u32 awake_body = objects.bodies[owner].awake_body;
  return awake_body == none ? objects.bodies.edit(owner).placement : objects.awake_bodies[awake_body].placement;
}

}  // namespace

void measure_extent(Objects& objects, u32 owner) {
  Placement& placement = placement_to_edit(objects, owner);
  placement.reach = placement.depth = 0;
  if (!objects.bodies[owner].is_dynamic()) return;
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

bool update_mass(Objects& objects, u32 owner, const MassTotals* totals) {
  BodyRecord& body = objects.bodies.edit(owner);
  Vec2 center{};
  body.mass = body.inertia = 0;
  if (body.is_free()) {
    const MassTotals sums = totals != nullptr ? *totals : mass_totals_of(objects, owner);
    const Weight weight(sums.weights);
    const Weight spread = weight.mass > 0 ? weight : Weight(sums.sizes);
    const double square_meter = wide(objects.tolerances.meter) * wide(objects.tolerances.meter);
    const double mass = body.given_mass > 0 ? wide(body.given_mass) : weight.mass > 0 ? weight.mass : 1;
    body.mass = static_cast<float>(std::clamp(mass, wide(least_mass), wide(most_mass)));
    const double gyration_squared = spread.mass > 0 ? spread.gyration_squared() : bare_gyration_squared * square_meter;
    const auto inertia = static_cast<float>(std::min(wide(body.mass) * gyration_squared, 1e30));
    body.inertia = body.given_inertia > 0 ? body.given_inertia : inertia > 1e-25f ? inertia : 0;
    if (body.is_dynamic()) {
      center = body.flags.has(BodyFlag::GivenCenter) ? body.stretch * body.given_center : spread.center();
    }
  }

  Placement& placement = placement_to_edit(objects, owner);
  const bool moved = center != placement.local_center;
  if (moved) {
    placement.pose.position = apply(placement.origin(), center);
    if (body.awake_body != none) {
      Transform& previous = objects.awake_bodies[body.awake_body].previous;
      previous.position = apply(previous, center - placement.local_center);
    }
    placement.local_center = center;
  }
  return moved;
}

}  // namespace carom::core
