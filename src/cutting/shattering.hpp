// Shatters what has been hit harder than it can bear.
#pragma once

#include "edit/edit.hpp"

namespace carom::core {

/// `hits` are those of the step that is ending.
void shatter_by_hits(Edit& edit, std::span<const Event> hits);

}  // namespace carom::core
