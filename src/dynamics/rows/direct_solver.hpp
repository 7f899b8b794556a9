// Solves a system of rows all at once.
//
// With each row either between its bounds or at one, the change of velocity d follows from one linear system:
//   (M + sum over those between of gain J^T J) d = sum over those between of J^T gain (target - J start)
//                                                + sum over the others of J^T bound
// It is in the space of the bodies, so redundant rows need no care. Which rows are at a bound is found by Newton's
// method on the convex energy that the solution minimises, starting from `Row::bound`.
#pragma once

#include "dynamics/rows/linear_system.hpp"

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
  /// A row before a step that is searched.
  struct Trial {
    double miss, impulse;
    Bound reached;
  };

  void start(RowSystem& system);
  void newton_step(RowSystem& system);
  bool review_all(RowSystem& system, double tolerance, bool early);
  void take_searched_step(RowSystem& system);
  double line_search(const RowSystem& system);
  bool review(const RowSystem& system, Row& row, RowTerm& term, double tolerance, bool early);
  void move_bodies(RowSystem& system, double share);
  void settle_safely(RowSystem& system, double tolerance);

  Heap heap_;
  const LinearKernels* kernels_;
  LinearSystem linear_{heap_};
  bool factored_ = false;
  /// How many rows are motors, and the sum of the errors in their speeds.
  u32 motors_ = 0;
  double motors_error_ = 0;
  /// The rows that are not rigid.
  Array<u32> bounded_{heap_};
  Array<Trial> trials_{heap_};
  Array<double> kinks_{heap_};
};

}  // namespace carom::core
