#include "base/platform.hpp"

#if CAROM_HAS_FOUR_LANES
#define CAROM_LANE_WIDTH 4
#include "dynamics/direct/joints_kernel.hpp"
#include "dynamics/rows/linear_kernel.hpp"
#endif
