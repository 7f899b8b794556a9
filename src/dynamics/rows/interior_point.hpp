// Finds the impulses of rows with bounds by a primal-dual interior-point method. That takes some fifteen steps however
// many rows change, where a search for the active rows may cycle.
//
// Each bound of a row has a slack s, which is the impulse's distance from it, and an excess z, which is the speed by
// which the row misses its target because of it. Both stay positive, while their product is brought toward 0:
//   impulse / gain - miss = z_low - z_high,   s z = barrier
// Linearised, that gives each row a gain and a push, so a step solves the same linear system as Newton's method does.
#pragma once

#include "dynamics/rows/linear_system.hpp"

namespace carom::core {

class InteriorPoint {
 public:
  struct Side {
    double slack, excess;
    /// A step takes the excess to `intercept - stiffness * slack`.
    double stiffness = 0, intercept = 0;
  };
  struct State {
    Side low, high;
    double inverse_mass;
  };

  /// `linear` must have its lacks measured. `bounded` are the rows that are not rigid, and `tolerance` is a speed.
  InteriorPoint(RowSystem& system, LinearSystem& linear, std::span<const u32> bounded, Array<State>& scratch,
                double tolerance)
      : system_(system), linear_(linear), bounded_(bounded), states_(scratch), tolerance_(tolerance) {}

  /// Solves `linear`, and sets the rows' bounds. Returns whether it converged.
  bool solve(const LinearKernels& kernels);

 private:
  template <class Visit>
  void for_each_side(Visit visit);
  double start();
  void follow_loads(Row& row) const;
  void set_term(u32 index, double barrier);
  double take_step();
  [[nodiscard]] double wanted_by(u32 index) const;
  [[nodiscard]] bool is_settled(u32 index, bool follows_loads) const;

  RowSystem& system_;
  LinearSystem& linear_;
  std::span<const u32> bounded_;
  /// By row.
  Array<State>& states_;
  double tolerance_;
};

}  // namespace carom::core
