#define CAROM_LANE_WIDTH 1
#include "dynamics/lanes/kernels.hpp"
