#define CAROM_LANE_WIDTH 1
#include "dynamics/direct/joints_kernel.hpp"
#include "dynamics/rows/linear_kernel.hpp"
