// Solves a system of rows all at once.
//
// With each row either between its bounds or at one, the change of velocity d follows from one linear system:
//   (M + sum over those between of gain J^T J) d = sum over those between of J^T gain (target - J start)
//                                                + sum over the others of J^T bound
// It is in the space of the bodies, so redundant rows need no care. Which rows are at a bound is found by Newton's
// method on the convex energy that the solution minimises, starting from `Row::bound`. Where that does not
// settle, as in a heap of shards under a blow, `InteriorPoint` takes over.
#pragma once

#include "dynamics/rows/interior_point.hpp"

namespace carom::core {

class DirectSolver {
 public:
  DirectSolver(const Heap& heap, const LinearKernels& kernels) : heap_(heap), kernels_(&kernels) {}

  /// Must be called again when a row is added.
  void arrange(const RowSystem& system);
  /// Sets the bodies' velocities, and the rows' impulses and bounds. `tolerance` is a speed. Returns whether it
  /// converged. If not, the velocities are safe to use, but the impulses may be far off.
  bool solve(RowSystem& system, double tolerance);

  void reserve_like(const DirectSolver& other);

 private:
  void start(RowSystem& system);
  bool review(const RowSystem& system, Row& row, RowTerm& term, double tolerance);
  bool review_all(RowSystem& system, double tolerance);
  void settle_safely(RowSystem& system, double tolerance);
  void move_bodies(RowSystem& system) const;

  Heap heap_;
  const LinearKernels* kernels_;
  LinearSystem linear_{heap_};
  bool factored_ = false;
  /// How many rows are motors, and the sum of the errors in their speeds.
  u32 motors_ = 0;
  double motors_error_ = 0;
  /// The rows that are not rigid.
  Array<u32> bounded_{heap_};
  Array<InteriorPoint::State> interior_{heap_};
};

}  // namespace carom::core
