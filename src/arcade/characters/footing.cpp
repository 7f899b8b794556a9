#include "arcade/characters/footing.hpp"

namespace carom::core {

namespace {

/// A body with less friction than this under it counts as free to slide.
constexpr float least_base_friction = 0.1f;
/// A base leans by up to 60 degrees.
constexpr float least_base_rise = 0.5f;
constexpr u32 tallest_stack = 32;

// The support of one body: `bottom` is the far end of the link with the greatest load.
std::optional<Footing> base_of(const Objects& objects, const PairCache& pairs, const Front& front, u32 awake_body,
                               Vec2 up) {
  Footing base{none, 0};
  float greatest = 0;
  u32 points = 0;
  front.for_each_link(awake_body, [&](u32 index) {
    if (!front.is_contact(index)) return;
    const Link& link = front.link_at(index);
    const Contact& contact = pairs.contacts[link.record];
    const auto& [low, high] = contact.points;
    const float force = low.force + high.force;
    const u32 other = link.a ^ link.b ^ awake_body;
    if (force <= 0 || dot(contact.normal, link.b == awake_body ? up : -up) < least_base_rise ||
        contact.material.friction < least_base_friction ||
        awake_body_at(objects, other).flags.has(AwakeBodyFlag::Character))
      return;
    points += max(low.separation, high.separation) < objects.tolerances.margin ? 2 : 1;
    base.strength += contact.material.friction * force;
    if (force > greatest) std::tie(greatest, base.bottom) = std::pair(force, other);
  });
  return points > 1 || (points == 1 && objects.awake_bodies[awake_body].inverse_inertia == 0) ? std::optional(base)
                                                                                              : std::nullopt;
}

}  // namespace

std::optional<Footing> footing_of(const Objects& objects, const PairCache& pairs, const Front& front, u32 awake_body,
                                  Vec2 up) {
  std::optional<Footing> footing = base_of(objects, pairs, front, awake_body, up);
  for (u32 level = 0; footing && (footing->bottom & immovable) == 0 && level < tallest_stack; ++level) {
    const std::optional<Footing> below = base_of(objects, pairs, front, footing->bottom, up);
    if (!below) return footing;
    footing->bottom = below->bottom;
  }
  if (footing) footing->bottom = none;
  return footing;
}

void recoil(AwakeBody& awake_body, Vec2 point, Vec2 change, float mass) {
  const float arm = cross(point - awake_body.placement.pose.position, normalized(change));
  const float inverse_mass = awake_body.inverse_mass + awake_body.inverse_inertia * arm * arm;
  const Vec2 impulse = -(1 / max(1 / mass, inverse_mass)) * change;
  awake_body.velocity.linear = awake_body.velocity.linear + awake_body.inverse_mass * impulse;
  awake_body.velocity.angular +=
      awake_body.inverse_inertia * cross(point - awake_body.placement.pose.position, impulse);
}

}  // namespace carom::core
