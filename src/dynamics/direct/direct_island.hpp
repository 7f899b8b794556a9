// The direct method: in each sub-step, an island's articulations and the contacts near them are solved all at once.
//
// If the island has other constraints, the lane solver's pass over them runs between two direct solves. The first
// predicts for the lane solver how the articulations will move, and the second gives the final result.
#pragma once

#include "collision/impact_time.hpp"
#include "dynamics/direct/direct_joints.hpp"
#include "dynamics/rows/direct_solver.hpp"

namespace carom::core {

class DirectIsland {
 public:
  DirectIsland(const Heap& heap, u32 lane_width)
      : heap_(heap), lane_width_(lane_width), solver_(heap, CAROM_KERNELS(linear_kernels, lane_width)) {}

  /// Call once the schedule's solver bodies are loaded. With fewer sub-steps than the batch's, this and `solve` return
  /// false if they are too few. The step must then start again.
  bool prepare(const BatchJob& job, const Batch& batch);
  /// Called in each sub-step: `foresee` before the lane solver's pass, and `solve` after it.
  void foresee(const BatchJob& job);
  bool solve(const BatchJob& job);
  /// Closes what is left of the errors, and writes the joints and contacts back.
  void finish(const BatchJob& job);

  /// Moves the bends that bounces made in the bodies' paths into `turns`.
  void hand_over(Array<PathTurn>& turns) {
    turns.append(turns_);
    turns_.clear();
  }
  void reserve_like(const DirectIsland& other);

 private:
  struct Body {
    u32 solver_body;
    /// Whether none of its joints has a motor or a brake.
    bool swings_freely;
    /// Its velocity without the rows, and what `foresee` added to that.
    Triple start{};
    Triple applied{};
    /// The extra inertia that keeps the body stable under its tension.
    double stiffening = 0;
    /// From this sub-step's bounces: the change of its velocity, and its displacement at the start.
    Triple kick{};
    Triple lead{};
    /// Its velocity just before the bounce that is being solved.
    Triple met{};
  };
  struct Touch {
    /// Its gaps, and its bodies' shifts when they were measured.
    std::array<float, 2> separations;
    std::array<Twist, 2> made_at{};
    /// For events: the fastest that a point was closing when it began to push, or else the nearer point's speed.
    float closing_speed = 0;
    /// How fast each point is closing as this sub-step starts, unless it bears a load already.
    std::array<float, 2> approaches{};
    u8 impacts = 0;
    /// The contact may bounce, so it is left out until the sub-step's velocities are known.
    bool waiting = false;
  };
  struct Arrival {
    u32 contact = none;
    double time = 0;
    double speed = 0;
  };

  /// A contact may be this many times as stiff as a joint, so that no joint can drag a body into what it touches.
  static constexpr double contact_firmness = 100;

  [[nodiscard]] double leverage_of(const Row& row) const {
    return row.turns ? std::max(wide(firmness_.size) / std::fabs(row.arm_b), 1.0) : 1;
  }
  [[nodiscard]] double gain_of(const Row& row) const { return gain_ * leverage_of(row) * leverage_of(row); }
  [[nodiscard]] double beyond_rounding(const Row& row) const {
    const double rounding = row.turns ? wide(angle_rounding) * std::fabs(row.arm_b) : wide(firmness_.rounding);
    return row.error - std::clamp(row.error, -rounding, rounding);
  }

  u32 include(const BatchJob& job, u32 solver_body);
  void include_bodies(const BatchJob& job);
  void add_joints(const BatchJob& job);
  void add_contacts(const BatchJob& job);
  void choose_gain(const BatchJob& job, const Batch& batch);
  void soften(Row& row, double bound, double speed) const;
  void aim_joints(const BatchJob& job);
  void measure_contacts(const BatchJob& job);
  void aim_contacts(const BatchJob& job);
  void load_bodies(const Schedule& schedule);
  void solve_rows(RowSystem& system);
  void store(const BatchJob& job);

  // In long_substeps.cpp.
  void drift(Schedule& schedule, std::span<const BodyRow> velocities, float time) const;
  [[nodiscard]] bool takes_blow(const BatchJob& job, bool with_rigid_rows) const;
  [[nodiscard]] bool was_smooth(const BatchJob& job) const;

  // In passivity.cpp. `taken` is the kinetic energy of the change that the solution made.
  bool rein_in_spins(const Schedule& schedule, double taken);
  bool rein_in_corrections(double given, double taken);
  void solve_passively(const Schedule& schedule);

  // In manifolds.cpp.
  void renew_manifold(const BatchJob& job, const RowContact& contact);
  [[nodiscard]] double doubt_of(const BatchJob& job, const RowContact& contact) const;

  // In bounces.cpp.
  [[nodiscard]] double gap_at(const Row& row, double time) const;
  [[nodiscard]] Arrival next_bounce(const BatchJob& job, double from) const;
  void bounce(const BatchJob& job, const Arrival& arrival);
  void resolve_bounces(const BatchJob& job);
  void finish_arrivals(const BatchJob& job);

  // In positions.cpp.
  [[nodiscard]] double excess_of(const Row& row, const Tolerances& tolerances) const;
  [[nodiscard]] bool has_large_error(const Tolerances& tolerances, bool first_round) const;
  [[nodiscard]] bool measure_errors(const BatchJob& job, bool first_round);
  void aim_at_errors(const BatchJob& job, bool first_round);
  [[nodiscard]] bool displace_bodies(const BatchJob& job);
  void keep_swings(Schedule& schedule, double share) const;
  void correct_positions(const BatchJob& job);

  Heap heap_;
  u32 lane_width_;
  const JointKernels* kernels_ = nullptr;
  RowSystem system_{heap_};
  /// A copy, for a bounce or for positions.
  RowSystem scratch_{heap_};
  DirectSolver solver_;
  DirectJoints joints_{heap_};
  /// These two are parallel to the system's bodies and contacts.
  Array<Body> bodies_{heap_};
  Array<Touch> touches_{heap_};
  Array<PathTurn> turns_{heap_};

  /// Whether the whole island is solved directly.
  bool is_whole_ = false;
  bool is_stiffened_ = false;
  bool settled_ = true;
  u32 substep_ = 0;
  /// In seconds: how far long sub-steps run ahead of the step.
  float ahead_ = 0;
  /// How many of the first bodies have joints.
  u32 jointed_ = 0;
  double mass_ = 0;
  Firmness firmness_{};
  /// The square root of twice the energy that the island gains from its weight in a sub-step.
  double pull_ = 0;
  /// Of a rigid row, in bounces and for positions.
  double gain_ = 0;
  /// The largest impulse of a kinematic body in a sub-step, and the mass that it moves.
  double strongest_push_ = 0;
  double moved_mass_ = 0;
  /// A speed, for the solver.
  double tolerance_ = 0;
};

}  // namespace carom::core
