#include "base/platform.hpp"

#if CAROM_X86
#define CAROM_LANE_WIDTH 8
#include "dynamics/direct/joints_kernel.hpp"
#include "dynamics/rows/linear_kernel.hpp"
#endif
