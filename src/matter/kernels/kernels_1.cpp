#define CAROM_LANE_WIDTH 1
#include "matter/kernels/kernels.hpp"
