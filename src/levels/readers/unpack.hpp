// Decompression. It is a file of its own so that WebAssembly can leave it to the host.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace carom::levels {

// Both return how many bytes they wrote, and stop when `out` is full.

/// `compression` is "zlib" or "gzip", for the message.
std::size_t inflate_into(std::span<std::uint8_t> out, std::vector<std::uint8_t>& packed, std::string_view compression);
std::size_t unzstd_into(std::span<std::uint8_t> out, const std::vector<std::uint8_t>& packed);

}  // namespace carom::levels
