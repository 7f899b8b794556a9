#include "text/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace carom::io {
namespace {

/// In bytes. Longer words are cut short in messages, and are not compared.
constexpr std::size_t longest_word = 80;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Insertions, deletions, changes and swaps of neighbours, in any letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string text_of(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, {}, lower, lower); }

std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> words) {
  // A part of a word, such as "pos" or "damping", is as good a hint as a near miss.
  constexpr std::size_t shortest_part = 3;
  std::string_view nearest;
  std::size_t least = longest_word;
  for (const std::string_view word : words) {
    if (std::max(typed.size(), word.size()) > longest_word) continue;
    const std::size_t distance = edit_distance(typed, word);
    const bool near_miss = 3 * distance <= std::max(typed.size(), word.size());
    const bool part = std::min(typed.size(), word.size()) >= shortest_part &&
                      (word.find(typed) != std::string_view::npos || typed.find(word) != std::string_view::npos);
    if ((near_miss || part) && distance < least) {
      nearest = word;
      least = distance;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> words) {
  const std::string_view nearest = nearest_word(typed, words);
  return nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?";
}

std::string json_string(std::string_view word) {
  std::string text = "\"";
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7F) {
      constexpr std::string_view digits = "0123456789abcdef";
      text += {'\\', 'u', '0', '0', digits[byte >> 4], digits[byte & 15]};
    } else {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
  }
  return text + '"';
}

std::string in_quotes(std::string_view word) {
  if (word.size() <= longest_word) return json_string(word);
  std::size_t end = longest_word;
  while (end > 0 && continues_character(word[end])) --end;
  return json_string(word.substr(0, end)) + "...";
}

std::string alternatives(std::span<const std::string_view> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 < words.size() ? ", " : " or ";
    text += in_quotes(words[i]);
  }
  return text;
}

}  // namespace carom::io
