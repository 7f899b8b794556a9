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

/// What one arcade body does in this step.
struct Movement {
  enum class Progress : u8 { Waiting, Visited, Ordered, Moved };

  Progress progress = Progress::Waiting;
  /// Whether it has a circle with `Response::Push`, and whether that circle began the step overlapping another.
  bool pushes = false;
  bool pressed = false;
  /// It may meet another arcade body.
  bool meets_others = false;
  /// Another arcade body has stopped it.
  bool behind_peer = false;
  /// An animation moves it.
  bool glides = false;
  bool in_zone = false;
  /// Whether it is a character that has hit or is climbing a dynamic body, and whether it is a character with a joint.
  bool shares = false;
  bool jointed = false;
  /// `ground` came from the solver, so the body keeps that velocity if it finds no support.
  bool keeps_ground = false;
  /// The solver found it held up by steep faces on both sides.
  bool wedged = false;
  /// It met nothing that can move, so its movement is complete before the rigid bodies move.
  bool finished = false;
  /// Whether it ended somewhere other than where the solver expected.
  bool strayed = false;
  /// Whether it must stay awake.
  bool restless = false;
  /// How often it has given way to a pushed body.
  u8 pushes_taken = 0;
  u32 awake_body = none;
  /// The masks and layers of its solid colliders.
  Layers mask = 0;
  Layers layers = 0;

  Point start{};
  Point position{};
  Rotation rotation{};
  Twist velocity{};
  Bearing bearing{};
  /// The velocity that it gained before it moved, its acceleration, and the rounding error of that acceleration.
  Vec2 gained{};
  Vec2 drive{};
  float drive_rounding = 0;
  /// What rounding has dropped from its position.
  Vec2 dropped{};
  /// Its support, how far the support carried it, and the ground velocity that its own velocity is relative to.
  u32 support = none;
  Point carried{};
  Vec2 ground{};
  /// How far it was moved after the rigid bodies had moved.
  Point late_shift{};
  /// The dynamic body that it rides, the ladder that the solver is to hold it to, and the point of attachment.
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
  /// A range of `ArcadeWorkspace::leaders`: the bodies that move before it.
  u32 first_leader = 0;
  u32 end_leader = 0;
  /// For a pushing circle: the sum of the normals of the unyielding obstacles that have stopped it.
  Vec2 held{};

  [[nodiscard]] bool needs_solver() const { return shares || jointed; }
};

struct Crush {
  Party crusher;
  Vec2 normal;
};

/// A solid piece of the moving body, relative to the body's origin.
struct OwnPiece {
  Convex shape;
  Point low;
  Point high;
  u32 collider;
  /// A circle, or a box or capsule along the axes: `low` and `high` hold its core and its radius.
  bool upright;

  [[nodiscard]] bool is_box() const { return upright && shape.radius == 0; }
};

/// A piece that an `OwnPiece` may hit.
struct Obstacle {
  enum class Kind : u8 { Solid, Pushing, Container };

  Piece piece;
  /// The frame and the bounds are those at the end of the obstacle's motion.
  Transform frame;
  Point low;
  Point high;
  Point motion;
  u32 own;
  u32 collider;
  /// The first part of a run of `cells` tiles.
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
  /// Both the obstacle and the `OwnPiece` are upright, and the obstacle is a box.
  bool upright;
  bool dynamic;
  /// Neither moving nor movable.
  bool fixed;
  /// Whether passing through it is reported.
  bool reported;
  /// The obstacle is dynamic and the moving body is a character, so the solver resolves their contact.
  bool shared;
  /// The obstacle is an arcade body that the moving body blocks in turn, so it does not push the moving body.
  bool peer;
  /// Both the obstacle and the `OwnPiece` are circles.
  bool round;
  /// For a pushing circle in a heap: how deep the body may go into it. Otherwise 0.
  float give;
};

/// Where a sweep hit an obstacle.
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

/// How a pushing circle moved before it was tested against other circles, so that the move can be undone.
struct Run {
  u32 index;
  Point motion;
  Vec2 velocity;
  /// The share of the step after which it met a solid, or 1.
  double clear;
  /// The range of the workspace's touches that this move added.
  u32 first_touch;
  u32 end_touch;
};

/// A straight part of a pushing circle's path, between two fractions of the step.
struct Leg {
  /// Scaled to a whole step.
  Point motion{};
  Point end{};
  double since = 0;
  double until = 1;
  u32 hits = 0;
  /// An index into `ArcadeWorkspace::runs`, while the circle is on the first leg of a run.
  u32 run = none;

  [[nodiscard]] Point at(double time) const { return end - (until - time) * motion; }
};

/// Two pushing circles that would overlap deeply, and the fraction of the step at which they touch. If both numbers are
/// the same, this instead marks the end of that arcade body's leg.
struct Meeting {
  double time;
  u64 colliders;
};

/// A body that wrapped around to the other side.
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
  /// Parallel to `Objects::arcade`.
  Array<Movement> movements{heap};
  /// The awake arcade bodies, with supports before their riders.
  Array<u32> order{heap};
  /// The same bodies in no order, and the numbers of awake bodies and proxies when they were last listed.
  Array<u32> awake{heap};
  u32 listed_awake_bodies = 0;
  u32 listed_proxies = 0;
  /// Bodies, with their indices into `movements` in the low bits: those not yet in `order`, and those that must move
  /// before others.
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
  /// Parallel to `movements`, while circles push each other.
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

  /// While there are crowds, the proxies outside them are in the tree `uncrowded`.
  Crowds crowds{heap, Crowds::Couples::Obstacles};
  BoxTree uncrowded{heap};
  BoxTree::Scratch tree{heap};

  /// The layers of the awake solid colliders, and the layers that block any arcade body.
  Layers moving_layers = 0;
  Layers watched_layers = 0;
  /// The layers of the arcade bodies' solid colliders.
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
  /// Whether everything else has already moved. Before that, sweeps allow for the motion of kinematic bodies.
  bool late;
};

/// Null for a body that is not a character.
inline const Character* character_of(const ArcadeDef& settings) {
  static constexpr Character usual{};
  return settings.character ? &*settings.character : settings.platformer ? &usual : nullptr;
}

inline bool is_attached(const Objects& objects, const ArcadeBody& arcade) {
  return arcade.settings.attachment && objects.bodies[arcade.body].parent != none;
}

/// How far two pushing circles in a heap overlap at rest: at most a centimetre, or a tenth of the smaller radius.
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

/// In metres a second squared: how hard a character's feet push and brake by default.
inline constexpr float usual_traction = 19.6f;

/// Calls `visit(proxy)`, in no order, for each awake collider near `box` that the crowds let the proxy `own` meet. It
/// may leave out those that do not block it.
template <class Visit>
void search_awake(const ArcadeJob& job, u32 own, const Bounds& box, Visit visit) {
  const Crowds& crowds = job.workspace.crowds;
  if (!crowds.any()) return search_moving(job.objects, box, filter_of(job.objects, job.objects.proxies[own]), visit);
  job.workspace.uncrowded.search(box, visit);
  for (const Crowds::Member& mate : crowds.squad_of(own)) visit(mate.proxy);
}

}  // namespace carom::core
