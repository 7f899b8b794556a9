#include "base/platform.hpp"

#if CAROM_X86
#define CAROM_LANE_WIDTH 8
#include "matter/kernels/kernels.hpp"
#endif
