// A single joint as rows of a `RowSystem`.
#pragma once

#include "dynamics/islands/links.hpp"
#include "dynamics/rows/row_system.hpp"

namespace carom::core {

/// One of a joint's bodies, at some moment of the step.
struct EndMotion {
  /// Since the step began.
  Twist shift{};
  Twist velocity{};
  float inverse_mass = 0;
  float inverse_inertia = 0;
};

/// The same approximate rotation that the lane solver uses.
Rotation turn_by(float angle);

/// Adds a joint to a system, with the impulses that its stored forces give in a sub-step of length `h`. `a` and `b` are
/// its bodies in that system, and `index` the number for its `RowRange`.
RowJoint& add_joint_rows(const Objects& objects, const Link& link, u32 index, u32 a, u32 b,
                         const std::array<EndMotion, 2>& ends, float h, float dt, RowSystem& system);

/// The same for the joint as it stands at the start of the step.
RowJoint& add_joint_as_it_stands(const Objects& objects, const Link& link, u32 index, u32 a, u32 b, float h, float dt,
                                 RowSystem& system);

/// Writes its rows again for a later moment. They keep their bodies, impulses and `Row::bound`.
void renew_joint_rows(const Objects& objects, const Link& link, const RowJoint& joint,
                      const std::array<EndMotion, 2>& ends, float h, RowSystem& system);

}  // namespace carom::core
