// What the arcade stage uses during a step. Nothing here carries to the next.
#pragma once

#include "arcade/characters/coupling.hpp"
#include "arcade/medium.hpp"
#include "bodies/filters.hpp"
#include "bodies/period.hpp"
#include "collision/crowds.hpp"
#include "geometry/convex.hpp"
#include "geometry/tiles/tile_grid.hpp"

namespace carom::core {

/// An arcade body's way through this step.
struct Movement {
  enum class Progress : u8 { Waiting, Visited, Ordered, Moved };

  Progress progress = Progress::Waiting;
  /// It has a circle with `Response::Push`, and that began the step in another.
  bool pushes = false;
  bool pressed = false;
  /// It may meet another arcade body.
  bool meets_others = false;
  /// Another arcade body has stopped it.
  bool behind_peer = false;
  /// An animation moves it.
  bool glides = false;
  bool in_zone = false;
  /// It is a character that has met a dynamic body or climbs one; and one that has a joint.
  bool shares = false;
  bool jointed = false;
  /// The solver gave it its `ground`, so it takes that along if it finds no support.
  bool keeps_ground = false;
  /// The solver found it held up by steep faces on both sides.
  bool wedged = false;
  /// It met nothing that can move, so its step is over before the rigid bodies have theirs.
  bool finished = false;
  /// Whether it ended elsewhere than the solver was told.
  bool strayed = false;
  /// Whether it may not sleep yet.
  bool restless = false;
  /// How often it has given way to a pushed body.
  u8 pushes_taken = 0;
  u32 awake_body = none;
  /// Of its solid colliders.
  Layers mask = 0;
  Layers layers = 0;

  Point start{};
  Point position{};
  Rotation rotation{};
  Twist velocity{};
  Bearing bearing{};
  /// What its velocity gained before it moved; the acceleration that it is under; and how much of that is rounding.
  Vec2 gained{};
  Vec2 drive{};
  float drive_rounding = 0;
  /// What rounding has dropped from its position.
  Vec2 dropped{};
  /// The body that carries it, how far that took it, and the velocity that its own is relative to.
  u32 support = none;
  Point carried{};
  Vec2 ground{};
  /// How far it was moved after the rigid bodies were.
  Point late_shift{};
  /// The dynamic body that it rides, the ladder that the solver is to hold it to, and where.
  u32 mount = none;
  u32 ladder = none;
  Vec2 mount_point{};
  /// In `ArcadeWorkspace::crushes` and `couplings`.
  u32 crush = none;
  u32 coupling = none;
  /// Its velocity before it was driven.
  Vec2 initial{};
  /// How far it would move if nothing were in its way.
  Vec2 intended{};
  /// In `ArcadeWorkspace::leaders`: those that move before it.
  u32 first_leader = 0;
  u32 end_leader = 0;
  /// For a pushing circle: the sum of the normals of what has stopped it and cannot yield.
  Vec2 held{};

  [[nodiscard]] bool needs_solver() const { return shares || jointed; }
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
  /// It is dynamic and the body is a character, so the solver decides what they do to each other.
  bool shared;
  /// It is an arcade body that is blocked by this one in turn, and so does not push it.
  bool peer;
  /// It and the own piece are circles.
  bool round;
  /// For a pushing circle in a heap: how deep the body may go into it. Otherwise 0.
  float give;
};

/// A meeting with an obstacle.
struct SweepHit {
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
struct Bump {
  u32 body;
  u32 target;
  /// Toward the target.
  Vec2 direction;
};

/// An arcade body that was pushed into another.
struct Shove {
  u32 pusher;
  u32 target;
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

/// Where an animation takes an arcade body in this step.
struct Glide {
  u32 body;
  Vec2 goal;
};

struct ArcadeWorkspace {
  Heap heap;
  /// As `Objects::arcade`.
  Array<Movement> movements{heap};
  /// The awake bodies, with supports before their riders.
  Array<u32> order{heap};
  /// The same in no order, and how many awake bodies and proxies there were when they were last listed.
  Array<u32> awake{heap};
  u32 listed_awake_bodies = 0;
  u32 listed_proxies = 0;
  /// Bodies, with their places in `movements` below: those that have no turn yet, and those that go before others.
  Array<u64> waiting{heap};
  Array<u64> leaders{heap};
  Array<u32> zones{heap};
  Array<u32> pending{heap};
  Array<u64> keys{heap};
  Array<OwnPiece> own{heap};
  Array<Obstacle> obstacles{heap};
  Array<SweepHit> sweep_hits{heap};
  Array<SweepHit> spare_sweep_hits{heap};
  Array<Bump> bumps{heap};
  Array<Shove> shoves{heap};
  Array<Glide> glides{heap};
  Couplings couplings{heap};
  Array<Run> runs{heap};
  /// As `movements`, while circles push.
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
  /// Where these are false, a pass over all the movements is saved.
  bool any_pushing = false;
  bool any_unfinished = false;
  bool any_character = false;
  /// Whether a collider has left the world or been edited since the last step.
  bool any_forsaken = false;
  /// The tilemap that was searched last, and where its body is. They only guide prefetching.
  const TileGrid* last_grid = nullptr;
  Point last_grid_origin{};
};

struct ArcadeJob {
  Objects& objects;
  PairCache& pairs;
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

inline bool is_attached(const Objects& objects, const ArcadeBody& arcade) {
  return arcade.settings.attachment && objects.bodies[arcade.body].parent != none;
}

/// How deep two pushing circles in a heap lie in each other: a centimetre, or a tenth of the smaller radius.
inline float give_of(const Objects& objects, const ColliderRecord& a, const ColliderRecord& b) {
  return min(0.01f * objects.tolerances.meter, 0.1f * min(a.outline.piece.radius, b.outline.piece.radius));
}

inline bool is_idle(const BodyRecord& body) { return body.awake_body == none && body.is_arcade(); }

inline bool is_rising(const Movement& movement) { return movement.bearing.is_rising(movement.velocity.linear); }

/// As much of `value` as lies between 0 and `bound`.
inline float within(float value, float bound) { return clamp(value, min(bound, 0), max(bound, 0)); }

inline Vec2 within(Vec2 value, Vec2 bound) { return {within(value.x, bound.x), within(value.y, bound.y)}; }

inline float toward(float value, float target, float most) {
  return value < target ? min(value + most, target) : max(value - most, target);
}

/// In metres a second squared: how hard a character's feet push and brake, unless it says otherwise.
inline constexpr float usual_traction = 19.6f;

/// Calls `visit(proxy)`, in no order, for each awake collider near `box` that the crowds let the proxy `own` meet.
template <class Visit>
void search_awake(const ArcadeJob& job, u32 own, const Bounds& box, Visit visit) {
  const Crowds& crowds = job.workspace.crowds;
  (crowds.any() ? job.workspace.uncrowded : job.objects.moving).search(box, visit);
  if (!crowds.any()) return;
  for (const Crowds::Member& mate : crowds.squad_of(own)) visit(mate.proxy);
}

}  // namespace carom::core
