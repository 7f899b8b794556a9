// Constraints as bounded rows, for the methods that take a few bodies at a time in double precision.
//
// Every row, of a joint or of a contact, asks for a speed and has bounds on its impulse. Solving a system finds
//   impulse = clamp(gain (target - J v), low, high),   v = start + M^-1 J^T impulse
// for all rows at once. A spring has a gain of its own, and that of any other row is as good as infinite.
#pragma once

#include "base/array.hpp"
#include "bodies/records.hpp"
#include "geometry/precise.hpp"

namespace carom::core {

/// A velocity or an impulse: x, y and angular.
struct Triple {
  double x = 0;
  double y = 0;
  double w = 0;

  friend Triple operator+(const Triple& a, const Triple& b) { return {a.x + b.x, a.y + b.y, a.w + b.w}; }
  friend Triple operator-(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.w - b.w}; }
  friend Triple operator*(double k, const Triple& a) { return {k * a.x, k * a.y, k * a.w}; }
  friend double dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.w * b.w; }
};

inline Triple wide(const Twist& t) { return {wide(t.linear.x), wide(t.linear.y), wide(t.angular)}; }
inline Twist narrow(const Triple& t) { return {{narrow(t.x), narrow(t.y)}, narrow(t.w)}; }

/// A number as it is kept from step to step: never subnormal, which is slow, nor a negative zero.
inline float tidied(double x) { return std::fabs(x) < 1e-20 ? 0 : narrow(x); }
inline Twist tidied(const Triple& t) { return {{tidied(t.x), tidied(t.y)}, tidied(t.w)}; }

struct RowBody {
  Triple start{};
  Triple velocity{};
  double inverse_mass = 0;
  double inverse_inertia = 0;
  /// For `GaussSeidel`: its velocity before the last pass, and how that has been changing.
  Triple earlier{};
  Triple momentum{};
  /// For `solve_and_break`: what the solution adds to its velocity while no joint is broken.
  Triple intact{};
};

enum class RowKind : u8 {
  /// Keeps its error at 0.
  Rigid,
  Spring,
  Motor,
  /// These two keep their error from going below 0.
  Limit,
  Contact,
  /// Bounded by the impulses of its contact. Rolling resistance is one too.
  Friction,
};

/// Whether a row's impulse is at a bound or between them.
enum class Bound : std::int8_t { Low = -1, Between, High };

/// Its speed is `direction . (vB - vA) + arm_b wB - arm_a wA`. A row on an angle has no direction, and its arms are a
/// length: so all rows have the same units. Lanes write its doubles four at a time, from `direction` to `intact`.
struct Row {
  u32 a = 0;
  u32 b = 0;
  Point direction{};
  double arm_a = 0;
  double arm_b = 0;

  double error = 0;
  double target = 0;
  /// For `DirectIsland`: the part of the target that only keeps a joint on its path.
  double correction = 0;
  double gain = 0;
  double low = 0;
  double high = 0;
  double impulse = 0;
  /// For `solve_and_break`, as `RowBody::intact`.
  double intact = 0;

  /// For friction: its bound for each unit of impulse on its contact's points, which are `loads` rows from
  /// `first_load`.
  float grip = 0;
  u32 first_load = 0;
  u8 loads = 0;
  RowKind kind = RowKind::Rigid;
  Bound bound = Bound::Between;
  /// For a joint's row, its `joint_slot`.
  u8 slot = 0;
  /// This row and the next are the two points of a contact, or the held axes of a joint.
  bool paired = false;
  /// A pulley pushes `a` along `direction + skew`.
  bool is_split = false;
  /// It is on an angle.
  bool turns = false;
  Point skew{};

  [[nodiscard]] Point direction_a() const { return is_split ? direction + skew : direction; }
  [[nodiscard]] double along(const Triple& on_a, const Triple& on_b) const {
    const double speed =
        direction.x * (on_b.x - on_a.x) + direction.y * (on_b.y - on_a.y) + (arm_b * on_b.w - arm_a * on_a.w);
    if (is_split) [[unlikely]]
      return speed - dot(skew, Point{on_a.x, on_a.y});
    return speed;
  }
  void switch_off() {
    low = high = impulse = 0;
    grip = 0;
    bound = Bound::Low;
  }
};

/// Without the branches of `std::clamp`, which cannot be predicted.
inline double within_bounds(double impulse, const Row& row) {
  const double raised = impulse > row.low ? impulse : row.low;
  return raised < row.high ? raised : row.high;
}

/// The rows of one joint or contact.
struct RowRange {
  /// Its place in the step's list of joints or contacts.
  u32 link = 0;
  u32 first = 0;
  u32 count = 0;
};

struct RowJoint : RowRange {
  /// The impulse and the moment that break the joint within one step. 0 means unbreakable.
  double strength = 0;
  double turning_strength = 0;
  /// The step, in sub-steps.
  double substeps = 1;
  /// So far in the step: the impulse on `b`, and its moment about the anchor.
  Triple total{};
  bool broken = false;
};

struct RowContact : RowRange {
  /// How many of its first rows are contact points. Friction follows.
  u32 points = 0;
  /// The normal impulse so far in the step.
  double total = 0;
};

struct RowSystem {
  Heap heap;
  Array<RowBody> bodies{heap};
  Array<Row> rows{heap};
  Array<RowJoint> joints{heap};
  Array<RowContact> contacts{heap};

  void clear() {
    bodies.clear();
    rows.clear();
    joints.clear();
    contacts.clear();
  }
  void reserve_like(const RowSystem& other) {
    bodies.reserve_like(other.bodies);
    rows.reserve_like(other.rows);
    joints.reserve_like(other.joints);
    contacts.reserve_like(other.contacts);
  }

  [[nodiscard]] std::span<Row> rows_of(const RowRange& range) { return {rows.data() + range.first, range.count}; }
  [[nodiscard]] std::span<Row> points_of(const RowContact& contact) { return rows_of(contact).first(contact.points); }

  [[nodiscard]] double speed_of(const Row& row) const {
    return row.along(bodies[row.a].velocity, bodies[row.b].velocity);
  }
  [[nodiscard]] double start_speed_of(const Row& row) const {
    return row.along(bodies[row.a].start, bodies[row.b].start);
  }
  /// The speed along one row that a unit impulse on another of the same bodies gives.
  [[nodiscard]] double coupling(const Row& x, const Row& y) const {
    const RowBody& a = bodies[x.a];
    const RowBody& b = bodies[x.b];
    const double turning = a.inverse_inertia * x.arm_a * y.arm_a + b.inverse_inertia * x.arm_b * y.arm_b;
    if (x.is_split || y.is_split) [[unlikely]]
      return dot(x.direction_a(), y.direction_a()) * a.inverse_mass + dot(x.direction, y.direction) * b.inverse_mass +
             turning;
    return dot(x.direction, y.direction) * (a.inverse_mass + b.inverse_mass) + turning;
  }
  /// The bound that a friction row has from its contact's impulses.
  [[nodiscard]] double grip_of(const Row& row) const {
    double load = 0;
    for (u32 i = 0; i < row.loads; ++i) load += std::max(rows[row.first_load + i].impulse, 0.0);
    return wide(row.grip) * load;
  }

  /// Changes the two bodies' velocities, but not the row's impulse.
  void push(const Row& row, double impulse) {
    RowBody& a = bodies[row.a];
    RowBody& b = bodies[row.b];
    const Point linear = impulse * row.direction;
    const Point linear_a = impulse * row.direction_a();
    a.velocity = a.velocity - Triple{a.inverse_mass * linear_a.x, a.inverse_mass * linear_a.y,
                                     a.inverse_inertia * row.arm_a * impulse};
    b.velocity = b.velocity +
                 Triple{b.inverse_mass * linear.x, b.inverse_mass * linear.y, b.inverse_inertia * row.arm_b * impulse};
  }

  /// What a joint's rows now give to `b`, with the moment about the anchor.
  [[nodiscard]] Triple impulse_of(const RowJoint& joint) const {
    Triple sum;
    for (const Row& row : std::span(rows.data() + joint.first, joint.count))
      sum = sum + row.impulse * Triple{row.direction.x, row.direction.y, row.turns ? row.arm_b : 0};
    return sum;
  }
  [[nodiscard]] double impulse_of(const RowContact& contact) const {
    return std::max(rows[contact.first].impulse, 0.0) +
           (contact.points == 2 ? std::max(rows[contact.first + 1].impulse, 0.0) : 0);
  }

  void scale_solution(double share) {
    for (Row& row : rows) row.impulse *= share;
    for (RowBody& body : bodies) body.velocity = body.start + share * (body.velocity - body.start);
  }

  /// Adds the solution, times `scale`, to what the joints and contacts have given in this step.
  void add_to_totals(double scale) {
    for (RowJoint& joint : joints) {
      if (!joint.broken) joint.total = joint.total + scale * impulse_of(joint);
    }
    for (RowContact& contact : contacts) contact.total += scale * impulse_of(contact);
  }
};

/// A bound of this size or more stands for none.
inline constexpr double boundless = 1e30;

}  // namespace carom::core
