// The kernels of fluids and soft bodies, of one width.
#pragma once

#include "matter/kernels/elastic_kernel.hpp"
#include "matter/kernels/fluid_kernel.hpp"
#include "matter/kernels/neighbour_kernel.hpp"

namespace carom::core::CAROM_LANE_SPACE {
// NOLINTNEXTLINE(misc-definitions-in-headers): one source file includes this for each width
const MatterKernels matter_kernels{
    find_neighbours,
    {measure_particles<FluidSort::Plain>, measure_particles<FluidSort::Sheared>, measure_particles<FluidSort::Mixed>},
    {push_particles<FluidSort::Plain>, push_particles<FluidSort::Sheared>, push_particles<FluidSort::Mixed>},
    find_elastic_forces,
    drift_motes};
}  // namespace carom::core::CAROM_LANE_SPACE
