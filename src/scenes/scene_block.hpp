// What a scene keeps in a snapshot or a save, beside its world.
#pragma once

#include "scenes/names.hpp"

namespace carom::io {

/// Tells one scene's text from another's, whatever its encoding and line ends.
std::uint64_t fingerprint_of(std::string_view bytes);

struct SceneBlock {
  std::uint64_t fingerprint = 0;
  /// Only in a save.
  std::optional<Names> names{};
  /// The save of its stage, if it has one.
  std::vector<std::byte> puppet{};

  [[nodiscard]] std::vector<std::byte> to_bytes() const;
  [[nodiscard]] static SceneBlock from_bytes(std::span<const std::byte> bytes);
  /// Nothing where the snapshot is not from a scene.
  [[nodiscard]] static std::optional<SceneBlock> of(const Snapshot& snapshot);
};

}  // namespace carom::io
