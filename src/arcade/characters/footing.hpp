// What a dynamic body can bear of the efforts of a character that stands on it.
#pragma once

#include "dynamics/contacts/front.hpp"

namespace carom::core {

/// A stack that friction holds together. A character starts and stops faster than friction allows, which would kick a
/// crate from under it. So the recoil of that goes through the stack, to what is at its bottom.
struct Footing {
  /// The awake body there, or `none` for the level.
  u32 bottom;
  /// The greatest force along the ground that the top of the stack takes without slipping.
  float strength;
};

/// Nothing for a body that floats, rolls, hangs or lies on ice.
std::optional<Footing> footing_of(const Objects& objects, const PairCache& pairs, const Front& front, u32 awake_body,
                                  Vec2 up);

/// Gives an awake body the recoil of a change in a character's velocity, but never more than that speed.
void recoil(AwakeBody& awake_body, Vec2 point, Vec2 change, float mass);

}  // namespace carom::core
