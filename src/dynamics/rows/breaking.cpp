#include "dynamics/rows/breaking.hpp"

namespace carom::core {

namespace {

// The share of `step` that takes `total` to the length `strength`, or 1 if all of it stays within that.
double bearable_share(Point total, Point step, double strength) {
  // The margin covers rounding, so that the stored reaction also exceeds the strength.
  if (strength == 0 || !(length(total + step) > (1 + 1e-5) * strength)) return 1;
  const double along = dot(total, step);
  const double square = dot(step, step);
  const double spare = strength * strength - dot(total, total);
  return spare > 0 ? std::min((std::sqrt(along * along + square * spare) - along) / square, 1 - 1e-9) : 0;
}

}  // namespace

double break_weakest(RowSystem& system, double scale) {
  RowJoint* weakest = nullptr;
  double least = 1;
  for (RowJoint& joint : system.joints) {
    if (joint.broken) continue;
    const Triple step = scale * system.impulse_of(joint);
    const double share = std::min(bearable_share({joint.total.x, joint.total.y}, {step.x, step.y}, joint.strength),
                                  bearable_share({joint.total.w, 0}, {step.w, 0}, joint.turning_strength));
    if (share >= least) continue;
    least = share;
    weakest = &joint;
  }
  if (weakest == nullptr) return 1;
  // Events tell of the load itself, and not of the share of the step that it took to break the joint.
  const Triple last = scale * system.impulse_of(*weakest);
  const Triple sum = weakest->total + last;
  const Triple kept_up = weakest->substeps * last;
  weakest->total = length(Point{kept_up.x, kept_up.y}) > length(Point{sum.x, sum.y}) ? kept_up : sum;
  weakest->total.w = std::fabs(kept_up.w) > std::fabs(sum.w) ? kept_up.w : sum.w;
  weakest->broken = true;
  drop_rows(system, *weakest);
  return least;
}

}  // namespace carom::core
