// Prepares links that the last step solved directly for the lane solver.
#pragma once

#include "dynamics/islands/batches.hpp"

namespace carom::core {

/// The direct method can bear any force without giving, as in an impact. The lane solver warm starts from the stored
/// forces, and would turn such a force into a kick. So a link that changes solver keeps only the force that its give
/// explains.
void hand_back_to_lanes(Objects& objects, PairCache& pairs, const Links& links, const Survey& survey,
                        const Batches& batches, float dt);

}  // namespace carom::core
