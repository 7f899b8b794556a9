#include "text/encoding.hpp"

#include "text/file_error.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

/// Half a pair of UTF-16 is none.
bool is_character(char32_t code) { return code >> 11 != 0x1B && code <= 0x10FFFF; }

void append_character(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>((0xFF80U >> following) | (code >> (6 * following))));
  while (following-- > 0) text.push_back(static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3F)));
}

std::string from_wide(std::string_view bytes, std::size_t width, bool big_endian) {
  const auto refuse = [&] {
    throw FileError(width == 2 ? "is damaged UTF-16, or not text" : "is damaged UTF-32, or not text");
  };
  const auto unit = [&](std::size_t at) {
    if (at + width > bytes.size()) refuse();
    char32_t value = 0;
    for (std::size_t i = 0; i < width; ++i) {
      value = value << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
    }
    return value;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    char32_t code = unit(at);
    if (width == 2 && code >> 10 == 0x36 && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    if (!is_character(code)) refuse();
    append_character(text, code);
  }
  return text;
}

}  // namespace

DecodedText::DecodedText(std::string_view bytes) : bytes_(bytes) {
  // Every format starts with an ASCII character, so where there is no mark the zeros tell the width and the order.
  const auto is_zero = [&](std::size_t at) { return at < bytes.size() && bytes[at] == '\0'; };
  if (is_zero(0) && is_zero(1)) {
    converted_ = from_wide(bytes, 4, true);
  } else if (is_zero(2) && is_zero(3)) {
    converted_ = from_wide(bytes, 4, false);
  } else if (is_zero(0) || bytes.starts_with("\xFE\xFF")) {
    converted_ = from_wide(bytes, 2, true);
  } else if (is_zero(1) || bytes.starts_with("\xFF\xFE")) {
    converted_ = from_wide(bytes, 2, false);
  }
}

std::string_view DecodedText::text() const {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::string_view text = converted_ ? *converted_ : bytes_;
  while (text.starts_with(mark)) text.remove_prefix(mark.size());  // each careless conversion adds one
  return text;
}

bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto first = static_cast<unsigned char>(text[at++]);
    if (first < 0x80) continue;
    if (first < 0xC2 || first > 0xF4) return false;
    const int following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    char32_t code = first & (0x3FU >> following);
    for (int i = 0; i < following; ++i) {
      if (at == text.size() || !continues_character(text[at])) return false;
      code = code << 6 | (static_cast<unsigned char>(text[at++]) & 0x3FU);
    }
    const bool overlong = following > 1 && code < (following == 2 ? 0x800U : 0x10000U);
    if (overlong || !is_character(code)) return false;
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  // From 0x80 on, where Latin-1 has control characters.
  constexpr std::u16string_view signs = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(signs.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_character(text, code >> 5 == 4 ? char32_t{signs[code - 0x80]} : code);
  }
  return text;
}

}  // namespace carom::io
