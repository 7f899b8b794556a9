// What differs between two states, in the words that a game's author knows.
#pragma once

#include <string>

#include "state/engine.hpp"

namespace carom::core {

struct ReportSide {
  std::span<const std::byte> save;
  /// As in "3 here".
  const char* where;
};

/// One difference a line, the most telling first. `engine` gives the names of bodies. Throws for a damaged save.
std::string report_differences(const Engine& engine, const ReportSide& first, const ReportSide& second);

}  // namespace carom::core
