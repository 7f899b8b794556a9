// Solves a system of rows all at once.
//
// With each row either between its bounds or at one, the change of velocity d follows from one linear system:
//   (M + sum over those between of gain J^T J) d = sum over those between of J^T gain (target - J start)
//                                                + sum over the others of J^T bound
// It is in the space of the bodies, so redundant rows need no care. Which rows are at a bound is found by Newton's
// method on the convex energy that the solution minimises, starting from `Row::bound`.
#pragma once

#include "dynamics/rows/block_matrix.hpp"

namespace carom::core {

class DirectSolver {
 public:
  explicit DirectSolver(const Heap& heap) : heap_(heap) {}

  /// Must be called again when a row is added.
  void arrange(const RowSystem& system);
  /// Sets the bodies' velocities, and the rows' impulses and bounds. `tolerance` is a speed. Returns whether it
  /// converged. If not, the velocities are safe to use, but the impulses may be far off.
  bool solve(RowSystem& system, double tolerance);

  void reserve_like(const DirectSolver& other);

 private:
  struct Trial {
    u32 block;
    Bound reached;
    /// By how much the row misses its target at the start, and now.
    double lack, miss;
    /// What a whole Newton step would add to `miss` and to the impulse.
    double miss_step, impulse_step;
  };

  void newton_step(RowSystem& system, bool search);
  double line_search(const RowSystem& system);
  bool review(RowSystem& system, double tolerance, bool early);
  void settle_safely(RowSystem& system, double tolerance);

  Heap heap_;
  BlockMatrix matrix_{heap_};
  bool factored_ = false;
  Array<Trial> trials_{heap_};
  Array<Triple> masses_{heap_};
  Array<Triple> changes_{heap_};
  Array<double> kinks_{heap_};
};

}  // namespace carom::core
