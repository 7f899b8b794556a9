#include "text/transcode.hpp"

#include <iconv.h>

#include <cstdint>

#include "carom/types.hpp"

namespace carom::io {

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  // Two bytes of UTF-16 become at most three.
  std::string text(bytes.size() / 2 * 3 + 1, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw Error(std::string("this system cannot read ") + encoding);
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace carom::io
