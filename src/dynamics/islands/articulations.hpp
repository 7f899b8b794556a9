// Articulations: sets of dynamic bodies that joints connect. They are cached, since they change only when joints change
// or bodies sleep or wake.
#pragma once

#include "bodies/objects.hpp"
#include "dynamics/rows/block_pattern.hpp"

namespace carom::core {

/// Scratch for `find_articulations`.
struct Articulations {
  struct Tally {
    u32 bodies = 0;
    /// The number of joints between two dynamic bodies, and the last such joint.
    u32 joints = 0;
    u32 last = none;
  };

  Heap heap;
  /// By awake body: its first joint, and its number within its articulation.
  Array<u32> first_joints{heap};
  Array<u32> numbers{heap};
  /// By awake joint.
  Array<u32> roots{heap};
  Array<u32> earlier{heap};
  Array<Tally> tallies{heap};
  BlockPattern pattern{heap};
};

/// Sets `AwakeJoint::articulation` and `Objects::any_articulation`.
void find_articulations(Objects& objects, Articulations& articulations);

}  // namespace carom::core
