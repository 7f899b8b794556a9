#include "text/encoding.hpp"

#include <array>

#include "text/file_error.hpp"
#include "text/transcode.hpp"

namespace carom::io {

DecodedText::DecodedText(std::string_view bytes) : bytes_(bytes) {
  using namespace std::string_view_literals;
  // The first mark begins with the third.
  constexpr std::array marks{std::pair("\xFF\xFE\0\0"sv, "UTF-32LE"), std::pair("\0\0\xFE\xFF"sv, "UTF-32BE"),
                             std::pair("\xFF\xFE"sv, "UTF-16LE"), std::pair("\xFE\xFF"sv, "UTF-16BE")};
  for (const auto& [mark, encoding] : marks) {
    if (!bytes.starts_with(mark)) continue;
    converted_ = to_utf8(bytes, encoding);
    if (!converted_) throw FileError(std::string("is damaged ") + encoding + ", or not text");
    return;
  }
  if (bytes.find('\0') != std::string_view::npos)
    throw FileError(
        "has a zero byte, so it is not text, or is UTF-16 or UTF-32 without a byte-order mark; save the file as UTF-8");
}

std::string_view DecodedText::text() const {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string_view text = converted_ ? *converted_ : bytes_;
  while (text.starts_with(mark)) text.remove_prefix(mark.size());  // each careless conversion adds one
  return text;
}

void check_utf8(std::string_view text) {
  if (!to_utf8(text, "UTF-8")) throw FileError("is not UTF-8, and has no byte-order mark; save the file as UTF-8");
}

}  // namespace carom::io
