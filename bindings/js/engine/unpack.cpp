// Takes the place of src/levels/readers/unpack.cpp, and leaves decompression to JavaScript.
#include "levels/readers/unpack.hpp"

#include "carom/types.hpp"

/// Answers how many bytes it wrote, or -1 if the data is damaged.
extern "C" __attribute__((import_module("host"), import_name("unpack"))) int host_unpack(
    bool zstd, const std::uint8_t* packed, std::size_t size, std::uint8_t* out, std::size_t capacity);

namespace carom::levels {
namespace {

std::size_t unpack_by_host(std::span<std::uint8_t> out, const std::vector<std::uint8_t>& packed, std::string_view how) {
  const int size = host_unpack(how == "zstd", packed.data(), packed.size(), out.data(), out.size());
  if (size < 0) throw Error("is damaged " + std::string(how));
  return static_cast<std::size_t>(size);
}

}  // namespace

std::size_t inflate_into(std::span<std::uint8_t> out, std::vector<std::uint8_t>& packed, std::string_view compression) {
  return unpack_by_host(out, packed, compression);
}

std::size_t unzstd_into(std::span<std::uint8_t> out, const std::vector<std::uint8_t>& packed) {
  return unpack_by_host(out, packed, "zstd");
}

}  // namespace carom::levels
