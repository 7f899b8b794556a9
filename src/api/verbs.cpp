// The verbs that ask a world.
#include "carom/verbs.hpp"
#include "motion/body_change.hpp"
#include "state/engine.hpp"

namespace carom::verbs {

const core::Tolerances& tolerances_of(const Body& body) { return core::Access::engine(body).state.objects.tolerances; }

BodyState capture_state(const Body& body) {
  const Pose pose = body.pose();
  return {.position = pose.position,
          .angle = pose.angle,
          .velocity = body.velocity(),
          .angular_velocity = body.angular_velocity(),
          .center_of_mass = body.center_of_mass(),
          .mass = body.mass(),
          .awake = body.awake(),
          .enabled = body.enabled(),
          .up = core::Access::engine(body).state.objects.settings.up};
}

ContactNormals contact_normals(const Body& body, float min_up) {
  const Vec2 top = forward(body);
  ContactNormals normals;
  for (const Event& contact : body.contacts()) {
    if (contact.normal != Vec2{}) normals.add(contact.normal, top, min_up);
  }
  return normals;
}

void ClosestRayHit::cast(const World& world, Vec2 from, Vec2 to) {
  const std::optional<Hit> hit = world.cast_ray(from, to, filter_);
  if (hit && (!hit_ || hit->distance < hit_->distance)) hit_ = hit;
}

bool ClosestRayHit::offer(const Hit& hit) {
  if ((hit_ && hit.distance >= hit_->distance) || (filter_.accept && !filter_.accept(hit))) return false;
  hit_ = hit;
  return true;
}

}  // namespace carom::verbs
