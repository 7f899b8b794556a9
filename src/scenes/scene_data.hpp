// What a `Scene` holds, and how a file becomes one.
#pragma once

#include "scenes/script.hpp"
#include "state/director.hpp"

namespace carom::io {

struct SceneData {
  NamedWorld named;
  Script script{};
  std::optional<Puppet> puppet{};
  /// The file's name, for errors.
  std::string source{};
  /// The path that "$schema" gives, if any.
  std::string schema{};
  std::uint64_t fingerprint = 0;
  Allocator* allocator = nullptr;
  std::shared_ptr<core::Director> director{};
};

/// Mistakes in the text throw a `FileError`, which does not yet name the file.
SceneData read_scene(std::string_view text, const Runtime& runtime, const std::filesystem::path& folder,
                     const FileReader& reader);

}  // namespace carom::io
