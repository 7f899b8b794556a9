#include "render/drawing.hpp"

#include <algorithm>

#include "text/spelling.hpp"

namespace carom::render {
namespace {

/// In characters.
constexpr std::size_t longest_label = 80;

/// How many bytes the first character takes, or 0 where it cannot be shown.
std::size_t printable_length(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return first >= 0x20 && first != 0x7F ? 1 : 0;
  const std::size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  if (first < 0xC2 || first > 0xF4 || text.size() < length) return 0;
  std::uint32_t code = first & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!io::continues_character(byte)) return 0;
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool overlong = code < (length == 2 ? 0x80U : length == 3 ? 0x800U : 0x10000U);
  const bool no_character = code >> 11 == 0x1B || (code & 0xFFFE) == 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
  return overlong || no_character || code > 0x10FFFF ? 0 : length;
}

}  // namespace

Color mix(Color a, Color b, float share) {
  Color mixed{0, a.opacity};
  for (int i = 0; i < 3; ++i) {
    const long step = std::lround(share * static_cast<float>(b.channel(i) - a.channel(i)));
    mixed.rgb = mixed.rgb << 8 | static_cast<std::uint32_t>(a.channel(i) + step);
  }
  return mixed;
}

float estimated_width(std::string_view text, float size) {
  const auto characters = text.size() - static_cast<std::size_t>(std::ranges::count_if(text, io::continues_character));
  return 0.6f * size * static_cast<float>(std::min(characters, longest_label));
}

void Drawing::add(Figure figure) {
  if (!figure.areas.empty() || !figure.discs.empty() || !figure.lines.empty()) items_.emplace_back(std::move(figure));
}

void Drawing::add(Label label) {
  std::string shown;
  std::string_view rest = label.text;
  for (std::size_t count = 0; !rest.empty() && count < longest_label; ++count) {
    const std::size_t length = printable_length(rest);
    shown += length == 0 ? "\uFFFD" : rest.substr(0, length);
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  label.text = shown + (rest.empty() ? "" : "…");
  if (!label.text.empty()) items_.emplace_back(std::move(label));
}

std::vector<Vec2> corners_of(const Bounds& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

}  // namespace carom::render
