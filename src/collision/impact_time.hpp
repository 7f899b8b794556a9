// When two moving pieces first come to a given gap.
#pragma once

#include <optional>

#include "bodies/period.hpp"
#include "geometry/manifold.hpp"

namespace carom::core {

/// A body's motion over a step: its centre of mass goes straight, and it turns evenly.
struct Path {
  Transform start{};
  Twist travel{};
  Vec2 local_center{};

  /// The pose of the centre of mass after a fraction of the step.
  [[nodiscard]] Transform pose_at(float time) const {
    return {start.position + time * travel.linear,
            travel.angular == 0 ? start.rotation : rotation_of(time * travel.angular) * start.rotation};
  }
};

/// Where a bounce bent an awake body's path.
struct PathTurn {
  u32 awake_body = none;
  /// As a fraction of the step.
  float time = 0;
  /// The displacement since the step began.
  Twist shift{};
};

/// The path that an owner took in the step that is ending.
Path path_of(const Objects& objects, u32 body, int image = 0);

/// The manifold after a fraction of the step, with its points measured from where `a`'s centre of mass started.
Manifold collide_at(const Piece& a, const Path& path_a, const Piece& b, const Path& path_b, float time,
                    const Tolerances& tolerances);

struct ImpactTime {
  float time = 0;
  /// False where the search ran out of steps: the gap is then only known to hold up to `time`.
  bool certain = true;
};

/// The first time at which `Manifold::gap` is down to `gap`, give or take `precision` above it. It advances by the gap
/// over a bound on the closing speed (Mirtich's conservative advancement), so it never steps over a collision. `start`
/// is the manifold at time 0.
std::optional<ImpactTime> impact_time(const Piece& a, const Path& path_a, const Piece& b, const Path& path_b,
                                      const Manifold& start, float gap, float precision, const Tolerances& tolerances);

}  // namespace carom::core
