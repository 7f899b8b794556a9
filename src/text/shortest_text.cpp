#include "text/shortest_text.hpp"

#include <fmt/core.h>

namespace carom::io {

std::string shortest_text(double number) { return fmt::format("{}", number); }

}  // namespace carom::io
