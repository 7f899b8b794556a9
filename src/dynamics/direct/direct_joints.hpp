// The joints of a `DirectIsland`, whose rows are written in lanes.
#pragma once

#include "dynamics/lanes/jobs.hpp"
#include "dynamics/rows/row_system.hpp"

namespace carom::core {

/// The smaller of a speed and its running mean, or 0 if their signs differ.
inline float steady_part(float speed, float mean) {
  return speed * mean <= 0 ? 0 : abs(speed) < abs(mean) ? speed : mean;
}

/// In radians: an error of an angle up to this is rounding.
inline constexpr float angle_rounding = static_cast<float>(8 * float_spacing);

/// How an island's rows resist. A gain is for a row of leverage 1, and grows with the square of that.
struct Firmness {
  /// The island's size. An angular row may have to hold all of it, on a lever that long.
  float size = 0;
  /// Of a rigid row, and the least of a row with bounds.
  float gain = 0;
  float least_gain = 0;
  /// The speed that doubles the impulse of a row with bounds.
  float slip = 0;
  /// The largest impulse of a motor in a sub-step.
  float strongest_motor = 0;
  /// An error up to `rounding` is that of positions. The rest is corrected at this rate, up to this speed.
  float rounding = 0;
  float correction_rate = 0;
  float top_correction = 0;
};

/// At the last write: how far from each centre of mass a joint's force acts, how long a rod is, and the size of the
/// joint's impulse before.
struct alignas(16) JointLoad {
  float lever_a, lever_b, span, tension;
};

struct DirectJoints {
  Heap heap;
  /// Where each group of joints ends in `Schedule::direct_joints`. A group is of one kind, and fills the lanes once.
  Array<u32> group_ends{heap};
  Array<CacheLine> groups{heap};
  /// By joint.
  Array<JointLoad> loads{heap};
  /// By solver body: the running mean of its spin, and its index in the system.
  Array<float> mean_spins{heap};
  Array<u32> places{heap};
  /// The limits that take a blow in this sub-step.
  Array<Row*> struck_limits{heap};
  /// Takes the rows that a lane's joint lacks.
  Row sink{};

  void reserve_like(const DirectJoints& other) {
    const auto match = [&](auto... arrays) { ((this->*arrays).reserve_like(other.*arrays), ...); };
    match(&DirectJoints::group_ends, &DirectJoints::groups, &DirectJoints::loads, &DirectJoints::mean_spins,
          &DirectJoints::places, &DirectJoints::struck_limits);
  }
};

struct JointKernels {
  /// Adds `Schedule::direct_joints` to an empty system, whose rows must not move afterwards.
  void (*add)(const BatchJob&, DirectJoints&, RowSystem&);
  /// Sets the rows' targets and gains for a sub-step. With `moved` it first writes them for the bodies' present poses.
  void (*aim)(const BatchJob&, DirectJoints&, const RowSystem&, const Firmness&, bool moved);
  /// Writes the rows for the bodies' present poses, to measure their errors.
  void (*measure)(const BatchJob&, DirectJoints&, const RowSystem&);
  /// Keeps the rows' impulses as the joints' forces.
  void (*store)(const BatchJob&, DirectJoints&, const RowSystem&);
};

CAROM_DECLARE_KERNELS(JointKernels, joint_kernels)

}  // namespace carom::core
