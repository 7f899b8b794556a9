// How much of a character's traction the dynamic body under it can bear.
#pragma once

#include "dynamics/contacts/front.hpp"

namespace carom::core {

/// A stack that friction holds together. A character starts and stops faster than friction allows, which would kick a
/// crate from under it. So the recoil bypasses the stack, and goes to the body under it.
struct Footing {
  /// The awake body under the stack, or `none` for the level.
  u32 bottom;
  /// The greatest force along the ground that the top of the stack takes without slipping.
  float strength;
};

/// Empty for a body that floats, rolls, hangs or lies on ice.
std::optional<Footing> footing_of(const Objects& objects, const PairCache& pairs, const Front& front, u32 awake_body,
                                  Vec2 up);

/// Gives an awake body the recoil of a change in a character's velocity, but no more speed than that change.
void recoil(AwakeBody& awake_body, Vec2 point, Vec2 change, float mass);

}  // namespace carom::core
