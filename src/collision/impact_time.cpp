#include "collision/impact_time.hpp"

namespace carom::core {

Path path_of(const Objects& objects, u32 body, int image) {
  const BodyRecord& record = objects.bodies[body];
  if (record.awake_body == none)
    return {image_of(objects, record.placement.pose, image), {}, record.placement.local_center};
  const AwakeBody& awake_body = objects.awake_bodies[record.awake_body];
  return {image_of(objects, awake_body.previous, image), awake_body.travel, awake_body.placement.local_center};
}

Manifold collide_at(const Piece& a, const Path& path_a, const Piece& b, const Path& path_b, float time,
                    const Tolerances& tolerances) {
  const auto origin_of = [&](Path path) {
    path.start.position = path.start.position - path_a.start.position;
    return Placement{path.pose_at(time), path.local_center}.origin();
  };
  return collide(a, origin_of(path_a), b, origin_of(path_b), tolerances.overlap);
}

std::optional<ImpactTime> impact_time(const Piece& a, const Path& path_a, const Piece& b, const Path& path_b,
                                      const Manifold& start, float gap, float precision, const Tolerances& tolerances) {
  constexpr int most_steps = 100;
  const auto swing = [](const Piece& piece, const Path& path) {
    return path.travel.angular == 0 ? 0 : abs(path.travel.angular) * swing_of(piece, path.local_center);
  };
  const float turning = swing(a, path_a) + swing(b, path_b);
  float time = 0;
  for (int step = 0; step < most_steps; ++step) {
    const Manifold manifold = step == 0 ? start : collide_at(a, path_a, b, path_b, time, tolerances);
    const float spare = manifold.gap - gap;
    if (spare <= precision) return ImpactTime{time};
    const float closing = dot(manifold.normal, path_a.travel.linear - path_b.travel.linear) + turning;
    if (closing * (1 - time) <= spare) return {};
    time += (spare - 0.5f * precision) / closing;
  }
  return ImpactTime{time, false};
}

}  // namespace carom::core
