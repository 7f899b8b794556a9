// Files for saves and recordings. This is the library carom::io, not part of the core.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace carom {

/// Both throw an `Error` that names the file.
[[nodiscard]] std::vector<std::byte> read_bytes(const std::filesystem::path& path);
/// Whatever happens meanwhile, the file holds either what it held before or all of `bytes`. A symbolic link is
/// followed and kept, and a read-only file is refused.
void write_atomically(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace carom
