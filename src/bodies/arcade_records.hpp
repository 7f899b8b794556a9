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
  /// What is left of each, in seconds.
  float coyote = 0;
  float buffer = 0;
  float overruled = 0;
  /// While it crouches, its first collider's `ShapeSource::a` and `b` and its offset from before.
  Vec2 standing_a{};
  Vec2 standing_b{};
  Vec2 standing_offset{};
  /// The speeds that it took from its last support, sideways and up. It steers and cuts a jump relative to those.
  float inherited = 0;
  float inherited_rise = 0;
  /// The part of its sideways speed that came from the stick, and so ends with it.
  float given = 0;
  /// For how long a jump still counts as one off the wall that was on that side.
  float wall_coyote = 0;
  std::int8_t last_wall = 0;
};

/// Of a body that is arcade, has been, or was given settings.
struct ArcadeBody {
  u32 body = none;
  ArcadeDef settings{};
  ArcadeStatus status{};
  bool support_given = false;
  /// The velocity of its support's surface: a conveyor.
  Vec2 belt{};
  PlatformerState platformer{};
  /// Its velocity as the world left it. What differs at the next step is the character's own effort.
  Vec2 last_velocity{};
  /// That of its support, which its own leaves out.
  Vec2 ground_velocity{};
  /// The normal of the face that a character slides down, or zero.
  Vec2 steep_face{};
  /// The sideways speed that blows have given a character without a controller. Its feet brake that.
  float slip = 0;
  /// The velocity that blows and impulses have given it since the game last set one. It shares that with its peers.
  Vec2 thrown{};

  [[nodiscard]] bool is_character() const { return settings.character || settings.platformer; }
  /// The world has changed its velocity by this much. A controller keeps its own account.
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

/// Two solid colliders that touch, one of them an arcade body's. It names them in full, since they may be gone by the
/// time that its exit is reported.
struct ArcadeTouch {
  /// `a` has the lower index.
  Party a{};
  Party b{};
  /// For a tile that reports on its own.
  TileIndex tile = 0;
  /// Of `b`, or 0 where the two pass through each other.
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
