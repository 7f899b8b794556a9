// The obstacles around one arcade body, gathered once and then swept against many times.
#pragma once

#include <optional>

#include "arcade/movement.hpp"
#include "geometry/cast.hpp"

namespace carom::core {

/// A face whose normal rises by less is a plain wall.
inline constexpr double least_steep_rise = 0.01;
/// A round foot stands on no edge whose normal rises by less.
inline constexpr double least_edge_rise = 0.1;

/// It uses the workspace's lists, so there is one at a time.
class Neighbourhood {
 public:
  Neighbourhood(const ArcadeJob& job, u32 arcade_index);

  const ArcadeJob& job;
  u32 index;
  ArcadeBody& arcade;
  Movement& movement;
  /// Null unless it is one.
  const Character* character;
  /// The depth that is only touching.
  double graze;
  /// Leave out all that is not fixed, and one body.
  bool only_fixed = false;
  u32 ignored = none;
  /// Leave out dynamic bodies that the solver has in hand, and the pieces of these links.
  bool skips_shared = false;
  /// Leave out pushing circles, even in a heap.
  bool passes_circles = false;
  std::span<const Hold> partners{};
  /// Where it is pushed and has no room, it goes on into up to this many peers, which then give way.
  std::array<u32, 4> yielding{none, none, none, none};
  /// Once it has had its turn: the one body that still moves against it.
  u32 pusher = none;

  /// Whether anything that it has gathered can move.
  bool met_loose = false;

  /// Takes the body's pieces as `movement.rotation` turns them.
  void reshape();
  [[nodiscard]] std::span<const OwnPiece> pieces() const { return job.workspace.own; }

  /// Whether it has feet: it is a character, and has a weight.
  [[nodiscard]] bool walks() const { return character != nullptr && !movement.bearing.weightless; }
  /// The height of its lowest point above its origin.
  [[nodiscard]] double sole() const;
  /// The least upward part of a normal that it can stand on.
  [[nodiscard]] double least_rise() const { return least_rise_; }

  /// Gathers all that the body can touch on its way, in an order that depends on no tree.
  std::span<const Obstacle> cover(Point from, Point motion);

  /// Adds the first blow to the workspace's, while the obstacles go from `time` to the end of their motion. Null if
  /// there is none.
  const SweepHit* strike(Point from, Point motion, double time);
  /// The first blow with the obstacles at the end of their motion, which is not noted.
  std::optional<SweepHit> sweep(Point from, Point motion);
  /// Where it would meet a peer that has not moved yet, if both went as they intend.
  [[nodiscard]] std::optional<CastHit> foresee(const Obstacle& obstacle, Point motion) const;
  /// Notes as touched what does not block the body, and is entered within `fraction` of such a way.
  void note_crossings(Point from, Point motion, double time, double fraction);

  /// Beyond twice `graze` it has only a lower bound of the distance.
  [[nodiscard]] Gap gap_to(const Obstacle& obstacle, Point position, double time = 1) const;
  [[nodiscard]] SweepHit sweep_hit_at(const Obstacle& obstacle, Point position, const Gap& gap) const;
  [[nodiscard]] bool counts(const Obstacle& obstacle) const {
    return obstacle.fixed ? obstacle.owner != ignored : !only_fixed && counts_loose(obstacle);
  }
  /// Whether it does more than meet the obstacle corner to corner, or along a seam's hidden side.
  [[nodiscard]] bool is_firm(const Obstacle& obstacle, Point normal) const;
  /// Whether a face that it touches would stop this motion. The tip of a ramp faces it like a wall, but does not.
  [[nodiscard]] bool stands_in_the_way(const SweepHit& sweep_hit, Point motion) const;
  /// For a body that is `depth` inside it along `normal`.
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

  /// The places of the body's origin that the obstacles are gathered for.
  Point low_{infinity, infinity};
  Point high_{-infinity, -infinity};
  bool any_passable_ = false;
  double least_rise_;
};

/// Where a body's origin will be at the end of the step, or is if that has come. A dynamic one is taken as it is.
Transform end_frame(const ArcadeJob& job, u32 body);

/// How far that takes the point of a body that starts at `point`.
Point motion_at(const ArcadeJob& job, u32 body, Point point);

/// The velocity of an obstacle where it was met.
Vec2 velocity_of(const ArcadeJob& job, const SweepHit& sweep_hit);

}  // namespace carom::core
