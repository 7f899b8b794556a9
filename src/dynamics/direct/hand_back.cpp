#include "dynamics/direct/hand_back.hpp"

#include "dynamics/lanes/softness.hpp"

namespace carom::core {

namespace {

bool was_direct(const AwakeBody& awake_body) { return awake_body.flags.has(AwakeBodyFlag::Direct); }

void hand_back_contact(Contact& contact, float softness, const Tolerances& tolerances) {
  const float depth = max(-min(contact.points[0].separation, contact.points[1].separation), 0);
  const float give = (contact.points[0].force + contact.points[1].force) * softness;
  if (give <= 2 * depth + tolerances.slop) return;
  for (float* force :
       {&contact.points[0].force, &contact.points[1].force, &contact.friction_force, &contact.rolling_torque})
    *force *= depth / give;
}

}  // namespace

void hand_back_to_lanes(Objects& objects, PairCache& pairs, const Links& links, const Survey& survey,
                        const Batches& batches, float dt) {
  if (!survey.flags.has(AwakeBodyFlag::Direct)) return;
  for (const Batch& batch : batches.list) {
    const Substeps substeps(dt, batch.substeps, objects.tolerances);
    for (const Link& link : batch.contacts.in(links.contacts)) {
      const AwakeBody& a = awake_body_at(objects, link.a);
      const AwakeBody& b = awake_body_at(objects, link.b);
      if (!was_direct(a) && !was_direct(b)) continue;
      const float softness = (a.inverse_mass + b.inverse_mass) * substeps.h * substeps.contact[0].give();
      hand_back_contact(pairs.contacts[link.record], softness, objects.tolerances);
    }
    // A joint that is still eligible has returned because its forces are small, so it keeps them.
    for (const Link& link : batch.joints.in(links.joints)) {
      if ((link.detail & joint_role::eligible) != 0 || objects.joints[link.record].direct == 0) continue;
      for (u32 slot = 0; slot < joint_slot::count; ++slot) force_in(objects.joints.edit(link.record), slot) = 0;
    }
  }
  for (AwakeBody& awake_body : objects.awake_bodies) awake_body.flags.clear(AwakeBodyFlag::Direct);
}

}  // namespace carom::core
