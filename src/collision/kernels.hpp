// The collision kernels of one width.
#pragma once

#include "collision/bounds_kernel.hpp"
#include "collision/candidates_kernel.hpp"
#include "collision/contacts_kernel.hpp"

namespace carom::core::CAROM_LANE_SPACE {
// NOLINTNEXTLINE(misc-definitions-in-headers): one source file includes this for each width
const CollisionKernels collision_kernels{find_candidates, collide_pairs, foresee_proxies, follow_proxies};
}  // namespace carom::core::CAROM_LANE_SPACE
