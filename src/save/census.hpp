// Counts what a save holds against the limits of a world, before any of it is made.
#pragma once

#include "codec/envelope.hpp"
#include "codec/skimmer.hpp"

namespace carom::core {

struct SavedState;

/// One serves a whole save, or all the parts of one state in a recording.
class Census {
 public:
  Census();

  /// Throws an `Error` that names the limit.
  void count(const Envelope& save);
  /// Call after each section is decoded, so that a made-up save ends at its first long list.
  void check_ids(const SavedState& saved, std::string_view section);

 private:
  Skimmer skimmer_;
  std::vector<ListLimit> of_colliders_;
  std::vector<ListLimit> of_others_;
  std::array<std::vector<bool>, 3> taken_;
};

}  // namespace carom::core
