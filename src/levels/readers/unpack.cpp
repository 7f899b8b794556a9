#include "levels/readers/unpack.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "carom/types.hpp"

namespace carom::levels {

std::size_t inflate_into(std::span<std::uint8_t> out, std::vector<std::uint8_t>& packed, std::string_view compression) {
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  const char* const cause = stream.msg ? stream.msg : "it ends too soon";
  inflateEnd(&stream);
  if (status != Z_STREAM_END && stream.avail_out > 0) throw Error(fmt::format("is damaged {}: {}", compression, cause));
  return out.size() - stream.avail_out;
}

std::size_t unzstd_into(std::span<std::uint8_t> out, const std::vector<std::uint8_t>& packed) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
  if (ZSTD_isError(size) != 0) throw Error(fmt::format("is damaged zstd: {}", ZSTD_getErrorName(size)));
  return size;
}

}  // namespace carom::levels
