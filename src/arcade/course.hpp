// What the arcade stage uses during a step. Nothing here carries to the next.
#pragma once

#include "bodies/filters.hpp"
#include "bodies/period.hpp"
#include "collision/crowds.hpp"
#include "geometry/convex.hpp"
#include "geometry/tile_grid.hpp"

namespace carom::core {

/// An arcade body's way through this step.
struct Course {
  enum class Progress : u8 { Absent, Waiting, Ordered };

  Progress progress = Progress::Absent;
  bool pushes = false;
  /// It met nothing that can move, so its step is over before the rigid bodies have theirs.
  bool finished = false;
  /// Whether it ended elsewhere than the solver was told.
  bool strayed = false;
  u32 mover = none;
  /// Of its solid colliders.
  Layers mask = 0;
  Layers layers = 0;

  Point start{};
  Point position{};
  Rotation rotation{};
  Twist velocity{};
  /// 1 or -1: the way along y that its head points.
  float up = 1;
  /// What its velocity gained before it moved; the acceleration that it is under; and how much of that is rounding.
  Vec2 gained{};
  Vec2 drive{};
  float drive_rounding = 0;
  /// How far its support took it, and how far it was moved after the rigid bodies were.
  Point carried{};
  Point late_shift{};
  /// The dynamic body that it rides, and where.
  u32 mount = none;
  Vec2 mount_point{};
  /// In `ArcadeWorkspace::crushes`.
  u32 crush = none;
};

struct Crush {
  Party crusher;
  Vec2 normal;
};

/// A solid piece of the body that moves, about the body's origin.
struct OwnPiece {
  Convex shape;
  Point low;
  Point high;
  u32 collider;
  /// A circle, or a box or capsule along the axes: `low` and `high` hold its core and its radius.
  bool upright;

  [[nodiscard]] bool is_box() const { return upright && shape.radius == 0; }
};

/// A piece that one of those may meet.
struct Obstacle {
  enum class Kind : u8 { Solid, Pushing, Container };

  Piece piece;
  /// At the end of its motion, as are its bounds.
  Transform frame;
  Point low;
  Point high;
  Point motion;
  u32 own;
  u32 collider;
  /// The first of a run of this many tiles.
  u32 part;
  u32 cells;
  u32 owner;
  int image;
  float restitution;
  /// The speed of its surface.
  float belt;
  /// Those of its sides that block.
  Sides sides;
  Kind kind;
  /// It is an upright box, and the own piece is upright.
  bool upright;
  bool dynamic;
  /// Neither moving nor movable.
  bool fixed;
  /// Whether passing through it is reported.
  bool reported;
};

/// A meeting with an obstacle.
struct Blow {
  Obstacle obstacle;
  /// Out of the obstacle.
  Point normal;
  Point point;
  double fraction;
  double depth;
  /// Whether the body can stand on it.
  bool ground;
};

/// An arcade body that ran into a dynamic one.
struct Shove {
  u32 body;
  u32 target;
  Vec2 point;
  /// Toward the target, and the speed and the most force that way.
  Vec2 direction;
  float speed;
  float force;
};

/// How a pushing circle moved before it knew of the others, so that this can be taken back.
struct Run {
  u32 index;
  Point motion;
  Vec2 velocity;
  /// The share of the step after which it met a solid, or 1.
  double clear;
  /// What it added to the workspace's touches.
  u32 first_touch;
  u32 end_touch;
};

/// The straight part of a pushing circle's way, between two shares of the step.
struct Leg {
  /// Over a whole step.
  Point motion{};
  Point end{};
  double since = 0;
  double until = 1;
  u32 hits = 0;
  /// In `ArcadeWorkspace::runs`, while it is on the first leg of one.
  u32 run = none;

  [[nodiscard]] Point at(double time) const { return end - (until - time) * motion; }
};

/// Two pushing circles that would go deep into each other, and the share of the step after which they touch. With the
/// same number twice, that arcade body reaches the end of its leg.
struct Meeting {
  double time;
  u64 colliders;
};

/// A body that came back in at the other side.
struct Leap {
  u32 body;
  Vec2 shift;
};

struct ArcadeWorkspace {
  Heap heap;
  /// As `Objects::arcade`.
  Array<Course> courses{heap};
  /// Supports come before their riders, and lower bodies before higher ones.
  Array<u32> order{heap};
  Array<u32> pending{heap};
  Array<u64> keys{heap};
  Array<OwnPiece> own{heap};
  Array<Obstacle> obstacles{heap};
  Array<Blow> blows{heap};
  Array<Blow> spare_blows{heap};
  Array<Shove> shoves{heap};
  Array<Run> runs{heap};
  /// As `courses`, while circles push.
  Array<Leg> legs{heap};
  Array<Meeting> meetings{heap};
  Array<Crush> crushes{heap};
  Array<ArcadeTouch> touches{heap};
  /// How many at the start of `touches` are known to be sorted, with one for each contact.
  u32 tidy_touches = 0;
  Array<ArcadeTouch> sorted_touches{heap};
  struct TouchKey {
    u64 colliders;
    u32 index;
  };
  Array<TouchKey> touch_keys{heap};
  Array<Event> events{heap};
  /// The dynamic bodies whose mass is raised by a rider's.
  Array<u32> loaded{heap};
  Array<Leap> leaps{heap};
  Array<u32> seen{heap};

  /// While there are any, the other proxies are in a tree of their own.
  Crowds crowds{heap, Crowds::Couples::Obstacles};
  BoxTree uncrowded{heap};
  BoxTree::Scratch tree{heap};

  /// Those of the solid colliders that are awake, and those that any arcade body is blocked by.
  Layers moving_layers = 0;
  Layers watched_layers = 0;
  /// Those of the arcade bodies' solid colliders.
  Layers arcade_layers = 0;
  /// Where these are false, a pass over all the courses is saved.
  bool any_pushing = false;
  bool any_unfinished = false;
  /// The tilemap that was searched last, and where its body is. They only guide prefetching.
  const TileGrid* last_grid = nullptr;
  Point last_grid_origin{};
};

struct ArcadeJob {
  Objects& objects;
  ArcadeWorkspace& workspace;
  float dt;
  /// Whether everything else has moved by now. Before that, kinematic bodies are met on their way.
  bool late;
};

/// Null for a body that is no character.
inline const Character* character_of(const ArcadeDef& settings) {
  static constexpr Character usual{};
  return settings.character ? &*settings.character : settings.platformer ? &usual : nullptr;
}

inline Vec2 gravity_on(const Objects& objects, const ArcadeBody& arcade) {
  return objects.bodies[arcade.body].gravity_scale * objects.settings.gravity + arcade.settings.acceleration;
}

/// 1 or -1: the way along y that its head points. That is the world's `up`, except for a character that falls upward.
inline float head_of(const Objects& objects, const ArcadeBody& arcade) {
  const bool flipped = character_of(arcade.settings) != nullptr && gravity_on(objects, arcade).y * up_of(objects) > 0;
  return flipped ? -up_of(objects) : up_of(objects);
}

}  // namespace carom::core
