// Keeps a recycled manifold accurate while its two bodies rotate together.
#pragma once

#include "dynamics/islands/batches.hpp"

namespace carom::core {

/// After the solver. Without it, a load on a seesaw would not shift its weight until the manifold is made again.
void turn_kept_manifolds(const Objects& objects, PairCache& pairs, const Links& links, Batches& batches);

}  // namespace carom::core
