// What arcade bodies, and bodies that wrap within an area, keep beside their records.
#pragma once

#include "base/math.hpp"
#include "carom/body.hpp"

namespace carom::core {

struct PlatformerState {
  PlatformerInput input{};
  bool jump_was_held = false;
  /// Whether letting go of the button would cut a jump short.
  bool jumping = false;
  /// The time that is left on each timer, in seconds.
  float coyote = 0;
  float buffer = 0;
  float overruled = 0;
  /// While the character crouches: its first collider's standing `ShapeSource::a`, `b` and offset.
  Vec2 standing_a{};
  Vec2 standing_b{};
  Vec2 standing_offset{};
  /// The speeds inherited from the last support, sideways and up. Steering and the jump cut are relative to these.
  float inherited = 0;
  float inherited_rise = 0;
  /// The part of the sideways speed that came from the input, and so ends with the input.
  float given = 0;
  /// How much longer a wall jump is still allowed, and the side that the wall was on.
  float wall_coyote = 0;
  std::int8_t last_wall = 0;
};

/// The record of a body that is arcade, has been arcade, or was given arcade settings.
struct ArcadeBody {
  u32 body = none;
  ArcadeDef settings{};
  ArcadeStatus status{};
  bool support_given = false;
  /// The velocity of its support's surface: a conveyor.
  Vec2 belt{};
  PlatformerState platformer{};
  /// The velocity at the end of the last step. Any difference at the next step is the character's own effort.
  Vec2 last_velocity{};
  /// The velocity of the support, which the body's own velocity leaves out.
  Vec2 ground_velocity{};
  /// The normal of the face that a character slides down, or zero.
  Vec2 steep_face{};
  /// The sideways speed that impacts have given a character without a controller. Its feet brake this speed.
  float slip = 0;
  /// The share of its height that was in a fluid of particles in the last step.
  float soaked = 0;
  /// How far matter moved it in the last step. Its next walk makes that up, since only a walk is swept.
  Vec2 shove{};
  /// The velocity from impacts and impulses since the game last set the velocity. It is shared with peers on a hit.
  Vec2 thrown{};

  [[nodiscard]] bool is_character() const { return settings.character || settings.platformer; }
  /// Records a change of velocity that the world caused. A controller tracks such changes itself.
  void note_impact(Vec2 change, Vec2 right) {
    if (settings.platformer) return;
    slip += dot(change, right);
    thrown = thrown + change;
  }
  /// Whether dynamic bodies and joints move it.
  [[nodiscard]] bool is_movable() const {
    return is_character() && !settings.attachment && !(settings.character && settings.character->immovable);
  }
};

/// Two solid colliders that touch, one of them on an arcade body. Their ids and tags are stored, since they may be gone
/// by the time that the `Exit` is reported.
struct ArcadeTouch {
  /// `a` has the lower index.
  Party a{};
  Party b{};
  /// For a tile that reports on its own.
  TileIndex tile = 0;
  /// The side of `b` that is touched, or 0 where the two pass through each other.
  Sides side = 0;
  Vec2 point{};
  Vec2 normal{};
  float speed = 0;
  float impulse = 0;

  [[nodiscard]] u64 colliders() const { return u64{a.collider.index} << 32 | b.collider.index; }
};

struct AreaWrap {
  u32 body = none;
  Wrap wrap{};

  [[nodiscard]] bool is_used() const { return wrap.mode != WrapMode::None; }
};

}  // namespace carom::core
