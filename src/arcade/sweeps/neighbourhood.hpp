// The obstacles around one arcade body, gathered once and then swept against many times.
#pragma once

#include <optional>

#include "arcade/movement.hpp"
#include "geometry/cast.hpp"

namespace carom::core {

/// A face whose normal has a smaller upward part is a plain wall.
inline constexpr double least_steep_rise = 0.01;
/// A round foot cannot stand on an edge whose normal has a smaller upward part.
inline constexpr double least_edge_rise = 0.1;

/// Uses the workspace's lists, so only one may exist at a time.
class Neighbourhood {
 public:
  Neighbourhood(const ArcadeJob& job, u32 arcade_index);

  const ArcadeJob& job;
  u32 index;
  ArcadeBody& arcade;
  Movement& movement;
  /// Null unless the body is a character.
  const Character* character;
  /// The overlap depth that still counts as only touching.
  double graze;
  /// Skip all obstacles that are not fixed, and skip one given body.
  bool only_fixed = false;
  u32 ignored = none;
  /// Skip the dynamic bodies whose contacts the solver resolves, and the pieces in `partners`.
  bool skips_shared = false;
  /// Skip pushing circles, even in a heap.
  bool passes_circles = false;
  std::span<const Hold> partners{};
  /// When the body is pushed and has no space, it moves into up to this many peers, which then give way.
  std::array<u32, 4> yielding{none, none, none, none};
  /// After the body's own move: the one body that still moves against it.
  u32 pusher = none;

  /// Whether any gathered obstacle can move.
  bool met_loose = false;

  /// Takes the body's pieces as `movement.rotation` turns them.
  void reshape();
  [[nodiscard]] std::span<const OwnPiece> pieces() const { return job.workspace.own; }

  /// Whether the body walks: it is a character, and is not weightless.
  [[nodiscard]] bool walks() const { return character != nullptr && !movement.bearing.weightless; }
  /// The height of its lowest point above its origin.
  [[nodiscard]] double sole() const;
  /// The least upward part of a normal that the body can stand on.
  [[nodiscard]] double least_rise() const { return least_rise_; }

  /// Gathers every obstacle that the body can touch on its path, in an order that does not depend on the trees.
  std::span<const Obstacle> cover(Point from, Point motion);

  /// Finds the first sweep hit while the obstacles move from `time` to the end of their motion, and adds it to the
  /// workspace's. Null if there is none.
  const SweepHit* strike(Point from, Point motion, double time);
  /// The first sweep hit with the obstacles at the end of their motion. It is not added to the workspace's.
  std::optional<SweepHit> sweep(Point from, Point motion);
  /// Where the body would hit a peer that has not moved yet, if both moved as they intend.
  [[nodiscard]] std::optional<CastHit> foresee(const Obstacle& obstacle, Point motion) const;
  /// Notes a touch for each non-blocking obstacle that the body enters within `fraction` of this motion.
  void note_crossings(Point from, Point motion, double time, double fraction);

  /// Beyond twice `graze`, the distance is only a lower bound.
  [[nodiscard]] Gap gap_to(const Obstacle& obstacle, Point position, double time = 1) const;
  [[nodiscard]] SweepHit sweep_hit_at(const Obstacle& obstacle, Point position, const Gap& gap) const;
  [[nodiscard]] bool counts(const Obstacle& obstacle) const {
    return obstacle.fixed ? obstacle.owner != ignored : !only_fixed && counts_loose(obstacle);
  }
  /// Whether the body touches the obstacle other than corner to corner, or along a seam's hidden side.
  [[nodiscard]] bool is_firm(const Obstacle& obstacle, Point normal) const;
  /// Whether a touched face would stop this motion. The tip of a ramp has a wall's normal, but does not stop it.
  [[nodiscard]] bool stands_in_the_way(const SweepHit& sweep_hit, Point motion) const;
  /// Whether the obstacle blocks a body that is `depth` inside it along `normal`.
  [[nodiscard]] bool is_blocked(const Obstacle& obstacle, Point normal, double depth) const;

  void note_crush(const SweepHit& sweep_hit);

  /// `normal` is zero where the two pass through each other.
  const ArcadeTouch& note_touch(const Obstacle& obstacle, Point point, Point normal, float speed);

 private:
  void gather(u32 own);
  void add_collider(u32 own, u32 collider, int image, const Bounds& box);
  void relate(const ColliderRecord& mine, const ColliderRecord& other, Obstacle& obstacle) const;
  [[nodiscard]] bool counts_loose(const Obstacle& obstacle) const;
  [[nodiscard]] bool is_rider(u32 body) const;
  [[nodiscard]] std::optional<CastHit> cast_at(const Obstacle& obstacle, Point from, Point motion, double time) const;
  [[nodiscard]] SweepHit make_sweep_hit(const Obstacle& obstacle, Point position, const CastHit& hit) const;
  [[nodiscard]] bool is_ground(const SweepHit& sweep_hit, Point position) const;

  /// The range of the body's origin for which the obstacles are gathered.
  Point low_{infinity, infinity};
  Point high_{-infinity, -infinity};
  bool any_passable_ = false;
  double least_rise_;
};

/// A body's origin at the end of the step. Dynamic and arcade bodies, and all bodies once `job.late`, are taken where
/// they are now.
Transform end_frame(const ArcadeJob& job, u32 body);

/// How far a body's point that starts at `point` moves on the way to `end_frame`.
Point motion_at(const ArcadeJob& job, u32 body, Point point);

/// The velocity of an obstacle where it was met.
Vec2 velocity_of(const ArcadeJob& job, const SweepHit& sweep_hit);

}  // namespace carom::core
