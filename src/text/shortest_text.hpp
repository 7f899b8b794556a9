// Numbers from files, in messages.
#pragma once

#include <string>

namespace carom::io {

/// With the fewest digits that still mean this number.
std::string shortest_text(double number);

}  // namespace carom::io
