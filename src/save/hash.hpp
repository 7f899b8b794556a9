// A fingerprint of the state.
#pragma once

#include "state/state.hpp"

namespace carom::core {

/// The sum of a hash for each record, so it depends on neither the order nor the place in which records are stored,
/// and pages that have not changed are not read again.
u64 hash_of(const State& state);

}  // namespace carom::core
