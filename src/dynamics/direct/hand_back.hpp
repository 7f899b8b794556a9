// Readies for the lanes what the last step solved directly.
#pragma once

#include "dynamics/islands/batches.hpp"

namespace carom::core {

/// The direct method can bear any force without giving, as in an impact. The lanes start from the stored forces, and
/// would turn such a one into a kick. So a link that changes sides keeps no more than its give accounts for.
void hand_back_to_lanes(Objects& objects, PairCache& pairs, const Links& links, const Survey& survey,
                        const Batches& batches, float dt);

}  // namespace carom::core
