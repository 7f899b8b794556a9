// The platformer controller: from buttons to a velocity.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

/// The edits that the controller asks of the world.
class PlatformerHost {
 public:
  virtual ~PlatformerHost() = default;
  /// These two return whether they succeeded.
  virtual bool drop_through() = 0;
  virtual bool set_crouching(bool crouching) = 0;
  /// Gives a dynamic body on that side the recoil of this change of velocity.
  virtual void push_off_wall(Vec2 side, Vec2 change) = 0;
};

/// Runs before the body is driven.
void control_platformer(const Objects& objects, ArcadeBody& arcade, const Medium& medium, PlatformerHost& host,
                        float dt, Vec2& velocity);

/// The share of its usual traction that the ground under a character allows.
float grip_of(const Objects& objects, const ArcadeBody& arcade);

}  // namespace carom::core
