// Joints break while they are being solved, so that one never gives more in a step than its strength.
#pragma once

#include "dynamics/rows/row_system.hpp"

namespace carom::core {

/// Breaks the joint that the solution, times `scale`, overloads most. Returns the share of that solution which it
/// could bear, or 1 if none is overloaded. Its `total` is then the load that broke it, times the step.
double break_weakest(RowSystem& system, double scale);

/// Calls `solve()` until no joint is overloaded, and breaks one joint each time. The others are then tested without it,
/// or a jerk would break every joint of a chain. The result is blended back toward the first solution by as much as
/// that joint could bear, so a body that breaks a joint is slowed by it.
template <class Solve>
void solve_and_break(RowSystem& system, double scale, Solve solve) {
  solve();
  const auto can_break = [](const RowJoint& joint) { return joint.strength > 0 || joint.turning_strength > 0; };
  if (std::none_of(system.joints.begin(), system.joints.end(), can_break)) return;
  for (Row& row : system.rows) row.intact = row.impulse;
  for (RowBody& body : system.bodies) body.intact = body.velocity - body.start;
  const double share = break_weakest(system, scale);
  if (share == 1) return;
  do solve();
  while (break_weakest(system, scale) < 1);
  for (Row& row : system.rows) row.impulse += share * (row.intact - row.impulse);
  for (RowBody& body : system.bodies)
    body.velocity = body.velocity + share * (body.start + body.intact - body.velocity);
}

/// Takes a joint's rows out of the system.
inline void drop_rows(RowSystem& system, const RowRange& range) {
  for (Row& row : system.rows_of(range)) {
    system.push(row, -row.impulse);
    row.switch_off();
    row.kind = RowKind::Spring;
  }
}

}  // namespace carom::core
