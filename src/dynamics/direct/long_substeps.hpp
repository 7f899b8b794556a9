// Fewer sub-steps for an island that is solved directly as a whole, while it moves smoothly.
//
// The lane solver needs short sub-steps to be stiff, but the direct method only to follow turns and blows. So such an
// island takes as many as keep both small. If they prove too few, its step starts again with the usual number.
//
// A sub-step changes the velocities and then moves the bodies, which leaves the velocities half a sub-step behind. For
// that lag to be the same whatever their length, long sub-steps run ahead of the step by half of what they add to it:
// the bodies first drift forward by that time, and at the end drift back. A change of length then costs no energy.
#pragma once

#include "dynamics/lanes/jobs.hpp"

namespace carom::core {

/// How many sub-steps a batch seems to need from the velocities that it starts with, up to `Batch::substeps`. `starts`
/// is `SolverWorkspace::start_velocities`.
u32 substeps_needed(const Objects& objects, const PairCache& pairs, const Links& links, const Batch& batch,
                    std::span<const Twist> starts, float dt);

}  // namespace carom::core
