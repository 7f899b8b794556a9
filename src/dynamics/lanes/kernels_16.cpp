#include "base/platform.hpp"

#if CAROM_X86
#define CAROM_LANE_WIDTH 16
#include "dynamics/lanes/kernels.hpp"
#endif
