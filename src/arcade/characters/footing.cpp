#include "arcade/characters/footing.hpp"

namespace carom::core {

namespace {

/// With less friction than this a crate is a sledge.
constexpr float least_seat_friction = 0.1f;
/// A seat leans by up to 60 degrees.
constexpr float least_seat_rise = 0.5f;
constexpr u32 tallest_stack = 32;

// What one body lies on: `bottom` is the end of the link that bears most.
std::optional<Footing> seat_of(const Objects& objects, const PairCache& pairs, const Front& front, u32 mover, Vec2 up) {
  Footing seat{none, 0};
  float greatest = 0;
  u32 points = 0;
  front.for_each_link(mover, [&](u32 index) {
    if (!front.is_contact(index)) return;
    const Link& link = front.link_at(index);
    const Contact& contact = pairs.contacts[link.record];
    const auto& [low, high] = contact.points;
    const float force = low.force + high.force;
    const u32 other = link.a ^ link.b ^ mover;
    if (force <= 0 || dot(contact.normal, link.b == mover ? up : -up) < least_seat_rise ||
        contact.material.friction < least_seat_friction || mover_at(objects, other).flags.has(MoverFlag::Character))
      return;
    points += max(low.separation, high.separation) < objects.tolerances.margin ? 2 : 1;
    seat.strength += contact.material.friction * force;
    if (force > greatest) std::tie(greatest, seat.bottom) = std::pair(force, other);
  });
  return points > 1 || (points == 1 && objects.movers[mover].inverse_inertia == 0) ? std::optional(seat) : std::nullopt;
}

}  // namespace

std::optional<Footing> footing_of(const Objects& objects, const PairCache& pairs, const Front& front, u32 mover,
                                  Vec2 up) {
  std::optional<Footing> footing = seat_of(objects, pairs, front, mover, up);
  for (u32 level = 0; footing && (footing->bottom & immovable) == 0 && level < tallest_stack; ++level) {
    const std::optional<Footing> below = seat_of(objects, pairs, front, footing->bottom, up);
    if (!below) return footing;
    footing->bottom = below->bottom;
  }
  if (footing) footing->bottom = none;
  return footing;
}

void recoil(Mover& mover, Vec2 point, Vec2 change, float mass) {
  const float arm = cross(point - mover.placement.pose.position, normalized(change));
  const float inverse_mass = mover.inverse_mass + mover.inverse_inertia * arm * arm;
  const Vec2 impulse = -(1 / max(1 / mass, inverse_mass)) * change;
  mover.velocity.linear = mover.velocity.linear + mover.inverse_mass * impulse;
  mover.velocity.angular += mover.inverse_inertia * cross(point - mover.placement.pose.position, impulse);
}

}  // namespace carom::core
