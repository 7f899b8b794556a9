// Makes lines that cross into lines that meet only at their ends, on the lattice.
#pragma once

#include "geometry/regions/lattice.hpp"

namespace carom::core {

/// A side of one or both of two areas.
struct Stitch {
  /// `from < to`.
  Node from;
  Node to;
  /// By how much each area's winding number is larger on its left than on its right.
  std::array<int, 2> winding;
};

void add_stitches(const Loops& loops, u32 area, std::vector<Stitch>& stitches);

/// Afterwards the stitches are sorted by their starts and then from right to left, and no two share more than an end.
/// Nothing moves by more than half a unit along either axis, and nothing at all unless two of them cross.
void snap_together(std::vector<Stitch>& stitches);

}  // namespace carom::core
