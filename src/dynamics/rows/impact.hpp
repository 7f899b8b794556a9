// An impact: a collision that is over in an instant, together with all the constraints that act on the two bodies.
//
// It is solved as a collision without rebound, and the impulses are then scaled by 1 + e (Poisson's rule). Bouncy
// contacts that merely touch are left for later impacts, which is what sends a wave through Newton's cradle.
#pragma once

#include "base/tolerances.hpp"
#include "dynamics/rows/breaking.hpp"

namespace carom::core {

/// In metres a second. Slower rebounds are not worth making.
inline constexpr float least_rebound = 0.01f;
/// So that a ball pinched between two walls cannot keep a step from ending.
inline constexpr u8 most_impacts = 8;

/// A bounce is too slow if it would be over within two steps, or is no more than the jitter from the contact's load.
/// `pull` is the acceleration that brings the bodies back together.
inline bool is_bounce(float restitution, float speed, float pull, float dt, const Tolerances& tolerances) {
  return restitution * speed > least_rebound * tolerances.meter + 2 * dt * pull;
}

struct Impact {
  double speed;
  /// 0 if it does not bounce.
  double restitution;
  double dt;
  /// A limit counts as reached within `slop`. A contact counts as closed within `slack`, which adds the distance that
  /// the impact's speed covers in a thirtieth of the step.
  double slop;
  double slack;
  double meter;

  Impact(double closing, float bounciness, float step, const Tolerances& tolerances)
      : speed(closing),
        // No bumper sends a body beyond the top speed.
        restitution(std::min(wide(bounciness), std::max(wide(tolerances.top_speed) / closing, 1.0))),
        dt(wide(step)),
        slop(wide(tolerances.slop)),
        slack(slop + speed * dt / 30),
        meter(wide(tolerances.meter)) {}

  /// Whether a contact that is closed takes part. `load` is the acceleration that its force stands for, and
  /// `closing` its speed. Balls that hang side by side press on each other a little, and must still be left out.
  [[nodiscard]] bool takes(float its_restitution, bool anchored, double load, double closing) const {
    constexpr double least_load = 0.02;
    return restitution == 0 || its_restitution == 0 || closing > wide(least_rebound) * meter ||
           dt * load > (anchored ? 0 : least_load * speed);
  }
};

/// Readies the rows of a contact, whose errors must be its gaps at the time of the impact.
void ready_contact(RowSystem& system, const RowContact& contact, const Impact& impact);
/// Readies the rows of a joint, from those of a sub-step of length `h`. With `steady` they keep the speeds that they
/// have. Otherwise they stop, so that a joint which is being pulled apart does not act as a ram.
void ready_joint(RowSystem& system, const RowJoint& joint, const Impact& impact, double h, bool steady);

/// The two halves of `strike`. The first returns whether a motor was overloaded, and the second whether there is
/// friction left to solve.
bool release_overloaded_motors(RowSystem& system);
bool rebound(RowSystem& system, double restitution);

/// Sets the velocities to those after the impact, and adds its impulses to the totals. `solve(spread)` solves the
/// system, and with `spread` may add rows to it.
template <class Solve>
void strike(RowSystem& system, const Impact& impact, Solve solve) {
  solve_and_break(system, 1 + impact.restitution, [&] {
    solve(true);
    if (release_overloaded_motors(system)) solve(true);
  });
  system.add_to_totals(1 + impact.restitution);
  if (impact.restitution == 0 || !rebound(system, impact.restitution)) return;
  solve_and_break(system, 1, [&] { solve(false); });
  system.add_to_totals(1);
}

}  // namespace carom::core
