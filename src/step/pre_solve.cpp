#include "step/pre_solve.hpp"

#include "bodies/filters.hpp"
#include "collision/touching.hpp"
#include "edit/perform.hpp"
#include "edit/structure.hpp"

namespace carom::core {

namespace {

bool is_same(const Material& x, const Material& y) {
  return x.friction == y.friction && x.restitution == y.restitution && x.surface_speed == y.surface_speed &&
         x.rolling_resistance == y.rolling_resistance;
}

float closing_speed(const Objects& objects, const Link& link, const Contact& contact, const ContactPoint& point) {
  const auto velocity_of = [&](u32 end) {
    return end == none ? Twist{} : objects.awake_bodies[end & ~immovable].velocity;
  };
  const Twist a = velocity_of(link.a);
  const Twist b = velocity_of(link.b);
  return dot(contact.normal, a.linear - b.linear) + (point.arm_a * a.angular - point.arm_b * b.angular);
}

}  // namespace

void ask_pre_solve(Engine& engine, Links& links) {
  links.any_disabled = false;
  if (!engine.pre_solve) return;
  const Objects& objects = engine.state.objects;
  PairCache& pairs = engine.state.pairs;
  const float belt_sign = objects.settings.up == Up::PositiveY ? -1.0f : 1.0f;
  const CallbackGuard guard(engine);
  for (u32 call = 0; call < links.contacts.size(); ++call) {
    const Link& link = links.contacts[call];
    Pair& pair = pairs.awake[link.detail];
    Contact& contact = pairs.contacts[link.record];
    const ColliderRecord& a = objects.colliders[pair.a];
    const ColliderRecord& b = objects.colliders[pair.b];
    const ContactPoint& nearest = contact.points[contact.points[1].separation < contact.points[0].separation ? 1 : 0];
    const Material& on_a = *surface_of(a, pair.part_a).material;
    const Material& on_b = *surface_of(b, pair.part_b).material;
    const Material usual{contact.material.friction, contact.material.restitution,
                         on_a.surface_speed + on_b.surface_speed,
                         max(on_a.rolling_resistance, on_b.rolling_resistance)};
    PreSolve answer{.a = party_of(objects, pair.a, pair.part_a),
                    .b = party_of(objects, pair.b, pair.part_b),
                    .point = point_of(contact, placement_of(objects, a.owner).pose.position),
                    .normal = Vec2{} - contact.normal,
                    .separation = nearest.separation,
                    .speed = closing_speed(objects, link, contact, nearest),
                    .material = usual};
    try {
      engine.pre_solve(answer);
      check_material(answer.material, objects.tolerances);
    } catch (...) {
      engine.callback_failure = std::current_exception();
      break;
    }
    if (answer.enabled && is_same(answer.material, usual)) continue;
    if (engine.journal != nullptr) engine.journal->note_answer(call, answer);
    contact.slide_limit = not_to_be_kept;
    if (answer.enabled) {
      const float radius = max(piece_at(a.outline, pair.part_a).radius, piece_at(b.outline, pair.part_b).radius);
      contact.material = {answer.material.friction, answer.material.restitution,
                          belt_sign * answer.material.surface_speed, radius * answer.material.rolling_resistance};
      if (answer.material.restitution == 0) continue;
      pair.flags.set(PairFlag::Bouncy);
      links.any_bouncy = true;
    } else {
      pair.flags.set(PairFlag::Disabled);
      pair.flags.clear(PairFlag::Kept, PairFlag::Touching);
      contact.points[0].force = contact.points[1].force = contact.friction_force = contact.impulse = 0;
      links.any_disabled = true;
    }
  }
  if (links.any_disabled) {
    links.contacts.erase_if([&](const Link& link) { return pairs.awake[link.detail].flags.has(PairFlag::Disabled); });
  }
}

}  // namespace carom::core
