// The solver's kernels, and what they are given.
#pragma once

#include "dynamics/lanes/schedule.hpp"
#include "dynamics/lanes/softness.hpp"

namespace carom::core {

/// What kernels need to solve one batch.
struct BatchJob {
  Objects& objects;
  PairCache& pairs;
  Schedule& schedule;
  const Substeps& substeps;
  float dt;
  /// Whether an impact has displaced any body's starting pose.
  bool head_starts;
};

enum class Pass : u8 {
  /// Reads the records into rows, and applies the last step's forces.
  Prepare,
  Solve,
  /// Takes out the speed that was only there to correct positions, and writes the rows back.
  Relax,
};

struct MotionJob {
  std::span<AwakeBody> awake_bodies;
  const Tolerances& tolerances;
  Vec2 gravity;
  float dt;
  /// How far a free body falls in the step, for each unit of acceleration.
  float fall;
};

struct SolverKernels {
  u32 width;
  /// These two are for each `LinkKind`.
  std::array<u32, link_kinds> row_bytes;
  /// Runs a pass over some of a group's rows.
  std::array<void (*)(const BatchJob&, const Group&, Pass, u32 begin, u32 end), link_kinds> solve_rows;
  /// Turns forces into accelerations, and predicts each awake body's travel.
  void (*begin_motion)(const MotionJob&, u32 begin, u32 end);
  /// Moves each awake body by its travel, and lists those that went far enough to pass through something.
  /// Returns whether any is now beyond the range, or has `Diverged`.
  bool (*finish_motion)(const MotionJob&, u32 begin, u32 end, Array<u32>& fast);
  /// Moves the solver bodies by one sub-step and, unless it was the last, starts the next.
  void (*advance_bodies)(Schedule&, float h, float top_speed, bool last, u32 begin, u32 end);
};

CAROM_DECLARE_KERNELS(SolverKernels, solver_kernels)
namespace lanes16 {
extern const SolverKernels solver_kernels;
}

}  // namespace carom::core
