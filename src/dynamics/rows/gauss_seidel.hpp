// Solves a system of rows one row at a time, pass after pass. Rows may be added between passes.
//
// Plain passes need thousands to stop a heavy body with a light one. So each pass's change of the impulses is added to
// a momentum, which is applied too, and dropped when a pass opposes it: the adaptive restart of O'Donoghue and Candès.
#pragma once

#include "dynamics/rows/row_system.hpp"

namespace carom::core {

class GaussSeidel {
 public:
  explicit GaussSeidel(const Heap& heap) : states_(heap) {}

  /// The system's velocities must be those that its impulses give.
  void restart() {
    states_.clear();
    moving_ = false;
  }
  /// Returns the square of the largest change of a row's speed.
  double pass(RowSystem& system);
  /// Between two passes.
  void accelerate(RowSystem& system);
  /// Scales an unfinished solution back to its minimum of energy, so that it adds no energy.
  static void rein_in(RowSystem& system);

 private:
  struct State {
    double inverse_mass, mass;
    double step, momentum;
    /// For the first of a pair: its coupling with the second, and the second's mass once the first is held.
    double coupling, second_mass;
  };

  void add_states(const RowSystem& system);

  Array<State> states_;
  bool moving_ = false;
};

}  // namespace carom::core
