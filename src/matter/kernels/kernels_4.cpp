#include "base/platform.hpp"

#if CAROM_HAS_FOUR_LANES
#define CAROM_LANE_WIDTH 4
#include "matter/kernels/kernels.hpp"
#endif
