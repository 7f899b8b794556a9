// A joint as rows of a `RowSystem`.
#pragma once

#include "dynamics/islands/links.hpp"
#include "dynamics/rows/row_system.hpp"

namespace carom::core {

/// One of a joint's bodies, at some moment of the step.
struct EndMotion {
  /// Since the step began.
  Twist shift{};
  Twist velocity{};
  /// The lasting part of its spin. A body in a taut chain also oscillates rapidly, and that must not be amplified.
  float steady_spin = 0;
  float inverse_mass = 0;
  float inverse_inertia = 0;
  /// The angle of `shift`, as a rotation.
  Rotation turn{};
};

/// The same approximate rotation that the lane solver uses.
Rotation turn_by(float angle);

/// The smaller of a speed and its running mean, or 0 if their signs differ.
inline float steady_part(float speed, float mean) {
  return speed * mean <= 0 ? 0 : abs(speed) < abs(mean) ? speed : mean;
}

/// Makes the rows of one joint, for any moment of a step.
class JointRows {
 public:
  static constexpr u32 most_rows = 6;

  /// Angles are scaled to lengths by the size of the joint's bodies.
  JointRows(const Objects& objects, const Link& link);

  /// Adds the joint to a system, with the impulses that its stored forces give in a sub-step of length `h`. `a` and `b`
  /// are its bodies in that system.
  RowJoint& add_to(RowSystem& system, u32 link, u32 a, u32 b, const std::array<EndMotion, 2>& ends, float h, float dt);
  /// Writes the rows for a sub-step, and leaves their bodies, impulses and `Row::bound` alone. Returns how many there
  /// are, which is the same throughout a step. The target of a rigid row or a limit only makes up for the curve of its
  /// path. `borne` is the impulse that the joint gave `b` in the sub-step before.
  u32 write(const std::array<EndMotion, 2>& ends, float h, Vec2 borne, Row* rows);
  /// Keeps the rows' impulses as the joint's forces. The turnings are those of its bodies in the step.
  void store(std::span<const Row> rows, float h, float turning_a, float turning_b, JointRecord& joint) const;

  /// At the last `write`: how far from each centre of mass the joint's force acts, and how long a rod is.
  std::array<float, 2> levers{};
  float span = 0;

 private:
  friend struct JointWriter;

  const JointRecord* record_;
  LinkKind kind_;
  float lever_;
  float widest_tear_;
  /// As a `JointFrame`.
  Vec2 arm_a_{}, arm_b_{}, apart_{}, axis_{};
  float angle_ = 0;
  float mean_swing_;
  /// As a `Gearing`, and a gear's phases.
  Vec2 from_a_{}, from_b_{}, phases_{};
};

/// Adds a joint as it stands at the start of the step.
RowJoint& add_joint_as_it_stands(const Objects& objects, const Link& link, u32 index, u32 a, u32 b, float h, float dt,
                                 RowSystem& system);

}  // namespace carom::core
