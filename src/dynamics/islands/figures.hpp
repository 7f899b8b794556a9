// Figures: bodies that are jointed together. They change only when joints or sleepers do, so they are kept.
#pragma once

#include "bodies/objects.hpp"
#include "dynamics/rows/block_matrix.hpp"

namespace carom::core {

/// Scratch for `find_figures`.
struct Figures {
  struct Tally {
    u32 bodies = 0;
    /// Those between two dynamic bodies, and the last of them.
    u32 joints = 0;
    u32 last = none;
  };

  Heap heap;
  /// By mover: its first joint, and its number within its figure.
  Array<u32> first_joints{heap};
  Array<u32> numbers{heap};
  /// By awake joint.
  Array<u32> roots{heap};
  Array<u32> earlier{heap};
  Array<Tally> tallies{heap};
  BlockMatrix matrix{heap};
};

/// Sets `AwakeJoint::figure` and `Objects::any_figure`.
void find_figures(Objects& objects, Figures& figures);

}  // namespace carom::core
