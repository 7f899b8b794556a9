// The linear system of one step of `DirectSolver`, with 3 x 3 blocks.
#pragma once

#include "base/lanes/lane_choice.hpp"
#include "dynamics/rows/block_pattern.hpp"
#include "dynamics/rows/row_system.hpp"

namespace carom::core {

/// A `Triple` that fills a register.
struct alignas(32) PaddedTriple : Triple {
  double padding = 0;
};

/// Its three columns, which are for the body that is eliminated first.
using Block = std::array<PaddedTriple, 3>;

inline double bound_of(const Row& row) { return row.bound == Bound::Low ? row.low : row.high; }
inline Bound bound_for(const Row& row, double wanted) {
  return wanted <= row.low ? Bound::Low : wanted >= row.high ? Bound::High : Bound::Between;
}

/// Rows in a row that act on the same two bodies.
struct RowRun {
  /// Where a body is immovable these hold `LinearSystem::ground`, and `block` is `none`.
  u32 a, b;
  u32 block;
  /// It starts where the run before ends.
  u32 end;
  /// Whether `a` is eliminated before `b`.
  bool is_a_first;
  bool is_split;
};

/// A row's part in the system. Its impulse is `gain miss + push`.
struct RowTerm {
  /// By how much it misses its target before any impulse, and with the solution.
  double lack, miss;
  double gain, push;

  void follow_bound(const Row& row) {
    gain = row.bound == Bound::Between ? row.gain : 0;
    push = row.bound == Bound::Between ? 0 : bound_of(row);
  }
};

struct LinearSystem {
  Heap heap;
  BlockPattern pattern{heap};
  Array<RowRun> runs{heap};
  /// One more than the last body. It stands for all that are immovable.
  u32 ground = 0;

  /// By row.
  Array<RowTerm> terms{heap};
  /// By body: its mass twice and its inertia, its velocity before any impulse, and the change that solves the system.
  Array<Triple> masses{heap};
  Array<PaddedTriple> starts{heap};
  Array<PaddedTriple> changes{heap};
  /// The matrix, and then its factors.
  Array<Block> diagonals{heap};
  Array<Block> blocks{heap};

  void reserve_like(const LinearSystem& other) {
    pattern.reserve_like(other.pattern);
    const auto match = [&](auto... arrays) { ((this->*arrays).reserve_like(other.*arrays), ...); };
    match(&LinearSystem::runs, &LinearSystem::terms, &LinearSystem::masses, &LinearSystem::starts,
          &LinearSystem::changes, &LinearSystem::diagonals, &LinearSystem::blocks);
  }
};

struct LinearKernels {
  /// Sets the terms from `starts`, as if every bound were 0.
  void (*measure)(const Row* rows, LinearSystem&);
  /// Sets `changes`, the terms' misses and the rows' impulses. Without `refactor` it uses the factors
  /// of the last call.
  void (*solve)(Row* rows, LinearSystem&, bool refactor);
};

CAROM_DECLARE_KERNELS(LinearKernels, linear_kernels)

}  // namespace carom::core
