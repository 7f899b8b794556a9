// Poses as users read them.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

inline Pose pose_of(const Transform& transform) { return {transform.position, angle_of(transform.rotation)}; }

/// An object's origin, a fraction of the way through the last step.
inline Transform interpolated_origin(const Objects& objects, u32 body, float fraction) {
  const BodyRecord& record = objects.bodies[body];
  const u32 index = objects.bodies[record.is_passenger() ? record.anchor : body].awake_body;
  if (index == none || fraction == 1) return origin_of(objects, body);
  const AwakeBody& awake_body = objects.awake_bodies[index];
  const Transform& now = awake_body.placement.pose;
  // `travel` includes whole turns, but is stale if the body has been teleported since.
  const float turn = now == awake_body.previous ? 0 : awake_body.travel.angular;
  const Transform pose{awake_body.previous.position + fraction * (now.position - awake_body.previous.position),
                       rotation_of(fraction * turn) * awake_body.previous.rotation};
  const Transform origin = Placement{pose, awake_body.placement.local_center}.origin();
  return record.is_passenger() ? origin * record.placement.pose : origin;
}

}  // namespace carom::core
