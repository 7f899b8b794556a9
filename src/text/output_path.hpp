// Where the bytes go that are written to a path.
#pragma once

#include <filesystem>

namespace carom::io {

/// The absolute path at the end of any symbolic links, whether or not a file is there yet. Throws `std::system_error`.
std::filesystem::path link_target(std::filesystem::path path);

/// Throws an `Error` that names `path` if its folder is missing, or if it is a folder or a read-only file.
void check_writable(const std::filesystem::path& path);

}  // namespace carom::io
