// Words from files: how to show them, and what a mistyped one was meant to be.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace carom::io {

inline constexpr std::string_view decimal_comma_hint = "; a decimal takes a point, not a comma";

/// Whether a byte of UTF-8 is not the first of its character.
inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// One after the other. The reader of scenes builds its messages so, since {fmt} would add much to the npm package.
std::string text_of(std::initializer_list<std::string_view> parts);

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The word that the fewest edits make of `typed`, or nothing where none is close.
std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> words);

/// `; did you mean "word"?`, or nothing where none is close.
std::string suggestion(std::string_view typed, std::span<const std::string_view> words);

/// In quotes and escaped, as JSON writes it.
std::string json_string(std::string_view word);

/// A word from a file as a message shows it: `json_string`, cut short if it is long.
std::string in_quotes(std::string_view word);

/// `"a", "b" or "c"`
std::string alternatives(std::span<const std::string_view> words);

}  // namespace carom::io
