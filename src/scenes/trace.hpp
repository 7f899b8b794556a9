// Writes a running scene as JSON Lines.
#pragma once

#include <string>

#include "carom/scene.hpp"

namespace carom::io {

/// Sixteen hexadecimal digits.
std::string hash_text(std::uint64_t hash);

/// The fewest digits that read back to the same bits.
void append_number(std::string& text, float number);

class Trace {
 public:
  /// Keeps the last step's events for the next line.
  void collect_events(const Scene& scene);
  /// The present state and the events kept since the line before, with a newline. Valid until the next call.
  std::string_view line(const Scene& scene);

 private:
  std::string events_;
  std::string line_;
};

}  // namespace carom::io
