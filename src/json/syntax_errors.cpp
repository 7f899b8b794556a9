#include "json/syntax_errors.hpp"

#include <algorithm>

#include "json/value.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The cause of text that starts no value, where `rest` begins at or just after its start.
std::string cause_of_stray_text(std::string_view rest) {
  if (rest.starts_with('\'')) return "strings and keys take double quotes, not single ones";
  if (rest.starts_with("“") || rest.starts_with("”")) return "strings and keys take straight quotes, not curly ones";
  if (rest.starts_with("\xC2\xA0")) return "a no-break space stands outside a string; use a plain space";
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "numbers must be finite";
  if (rest.starts_with('#')) return "comments start with // or /*";
  if (rest.starts_with('.') || rest.starts_with('+')) return "a number starts with a digit or a minus sign";
  return "unexpected text; keys and strings take double quotes, and the only bare words are true, false and null";
}

/// Whether the digits at `offset` follow a digit and a comma.
bool follows_decimal_comma(std::string_view text, std::size_t offset) {
  const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
  const std::size_t before = text.find_last_not_of("0123456789", offset);
  return before < offset && before > 0 && text[before] == ',' && is_digit(before - 1);
}

}  // namespace

void check_is_text(std::string_view text) {
  const std::size_t zero = text.find('\0');
  // The parser would take it for the end of the text.
  if (zero != std::string_view::npos) refuse_at(text, zero, "a zero byte, so this is damaged or not text");
  if (text.find_first_not_of(blanks) == std::string_view::npos) throw FileError("is empty");
}

void refuse_at(std::string_view text, std::size_t offset, const std::string& cause) {
  std::size_t line = 1, column = 1;
  for (std::size_t i = 0; i < offset; ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
      ++line;
      column = 1;
    } else if (!continues_character(text[i])) {
      ++column;
    }
  }
  throw FileError(text_of({"line ", std::to_string(line), ", column ", std::to_string(column)}), cause);
}

void refuse_syntax(std::string_view text, std::size_t offset, std::string_view message, std::string_view token,
                   bool in_list) {
  if (holds(message, "number overflow")) refuse_at(text, offset, "the number " + in_quotes(token) + " is too large");
  // The message reads "... while parsing WHAT - DETAIL; last read: 'TEXT'; expected TOKEN".
  const bool after_the_end = message.ends_with("expected end of input");
  std::string_view detail = message.substr(message.find(" - ") + 3);
  detail = detail.substr(0, detail.find("; last read"));

  std::string cause(detail);
  if (after_the_end) {
    cause = "there is more text after the closing bracket";
  } else if (detail.starts_with("unexpected number") && follows_decimal_comma(text, offset - 1)) {
    cause = "unexpected digits" + std::string(decimal_comma_hint);
  } else if (in_list ? detail.starts_with("unexpected ']'") : detail == "unexpected '}'; expected string literal") {
    cause = text_of({"a trailing comma before '", text.substr(offset, 1), "' is not JSON; remove it"});
  } else if (holds(detail, "unexpected end of input") || holds(detail, "missing closing quote")) {
    cause = "the text ends too early; a closing bracket or quote is missing, or the file was cut short";
  } else if (holds(detail, "ill-formed UTF-8")) {
    cause = "this is not UTF-8; save the file as UTF-8";
  } else if (holds(detail, "U+000A") || holds(detail, "U+000D")) {
    cause = "a string runs past the end of its line; is a closing quote missing?";
  } else if (detail == "invalid literal") {
    cause = cause_of_stray_text(text.substr(offset));
  } else if (detail.ends_with("expected ']'") || detail.ends_with("expected '}'")) {
    cause = in_list ? "expected a comma or ']'" : "expected a comma or '}'";
  }
  refuse_at(text, offset, cause);
}

}  // namespace carom::io
