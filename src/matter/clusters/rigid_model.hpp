// The bodies that a cluster touches, as it sees them during its sub-steps.
//
// They give way to matter within each sub-step, held by their own contacts and joints. That is only a forecast: the
// solver then moves them, under the force that matter has given them.
#pragma once

#include "dynamics/joints/joint_rows.hpp"
#include "matter/clusters/clusters.hpp"

namespace carom::core {

struct Mover {
  /// `none` for the world, which is the first.
  u32 awake_body = none;
  float inverse_mass = 0;
  float inverse_inertia = 0;
  /// Of its centre of mass: where the step began, and where this sub-step will end.
  Transform start{};
  Transform pose{};
  Vec2 local_center{};
  Twist velocity{};
  Twist acceleration{};
  /// Up to the start of this sub-step.
  Twist shift{};

  /// From matter: the impulse so far, and its sum weighted by the time that was left.
  Twist impulse{};
  Twist lead{};
  /// To its farthest solid that matter is near.
  float reach = 0;
  /// Its `shift` and its pose when the round began, and how far it may stray from the cluster's motion in that round.
  Twist anchor{};
  Transform anchor_pose{};
  float leash = 0;
  /// For a character: the normal of the ground that it stands on, the highest point at which liquid has touched it,
  /// along its up, and whether something firmer has held it up.
  Vec2 floor{};
  float waterline = -huge;
  bool is_borne = false;
  bool is_character = false;

  [[nodiscard]] Vec2 velocity_at(Vec2 arm) const { return velocity.linear + velocity.angular * perpendicular(arm); }
  [[nodiscard]] float mobility(Vec2 arm, Vec2 direction) const {
    return inverse_mass + inverse_inertia * cross(arm, direction) * cross(arm, direction);
  }
};

class RigidModel {
 public:
  explicit RigidModel(const Heap& heap) : heap_(heap) {}

  /// Poses are measured from `origin`.
  void load(const Objects& objects, const PairCache& pairs, const Links& links, const Cluster& cluster, Vec2 origin,
            float dt);
  /// Call once the length of a sub-step is known.
  void add_rows(float h);
  /// The mover of any owner. One that is not in the cluster keeps to the path that was foreseen for it.
  u32 mover_of(u32 owner);

  /// Starts a sub-step, after which this much time is left: applies forces, and foresees the poses.
  void begin(float time_left);
  /// An impulse from matter.
  void push(Mover& mover, Vec2 impulse, float moment) const;
  /// Ends it: has the contacts and joints answer.
  void finish();

  [[nodiscard]] Transform pose_after(const Mover& mover, const Twist& shift) const {
    return {mover.start.position + shift.linear,
            shift.angular == 0 ? mover.start.rotation : turn_by(shift.angular) * mover.start.rotation};
  }

 private:
  u32 add(u32 awake_body, bool yields);
  u32 end_of(u32 link_end) { return link_end == none ? 0 : add(link_end & ~immovable, false); }
  [[nodiscard]] std::array<EndMotion, 2> ends_of(u32 a, u32 b) const;
  void aim_rows();
  void relax(Row& row);
  void to_system();
  void from_system();

  Heap heap_;
  const Objects* objects_ = nullptr;
  const PairCache* pairs_ = nullptr;
  const Links* links_ = nullptr;
  Cluster cluster_{};
  Vec2 origin_{};
  float dt_ = 0;
  float h_ = 0;
  float time_left_ = 0;
  /// By awake body.
  Array<u32> places_{heap_};
  RowSystem system_{heap_};

 public:
  Array<Mover> movers{heap_};
};

}  // namespace carom::core
