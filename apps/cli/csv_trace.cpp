#include "cli/csv_trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "json/angles.hpp"
#include "scenes/trace.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Such as "May-5", "Mon, 4 Jan", "SEPT2" or "USD 5".
bool starts_date_or_price(std::string_view name) {
  constexpr std::array<std::string_view, 19> calendar{"january",  "february", "march",    "april",     "may",
                                                      "june",     "july",     "august",   "september", "october",
                                                      "november", "december", "monday",   "tuesday",   "wednesday",
                                                      "thursday", "friday",   "saturday", "sunday"};
  constexpr std::array<std::string_view, 8> currencies{"usd", "eur", "gbp", "chf", "jpy", "kr", "rs", "rp"};
  const std::string_view word(name.begin(), std::ranges::find_if_not(name, is_letter)), rest = name.substr(word.size());
  if (std::ranges::none_of(rest, is_digit)) return false;
  const auto is_word = [&](std::string_view each) { return io::equal_ignoring_case(word, each); };
  const auto is_shortened = [&](std::string_view each) {
    return word.size() >= 3 && is_word(each.substr(0, word.size()));
  };
  return rest.starts_with('$') || std::ranges::any_of(calendar, is_shortened) ||
         std::ranges::any_of(currencies, is_word);
}

/// By its first two bytes in UTF-8: a letter of another script, and not a sign, a full-width "=" or an Arabic digit.
bool starts_with_foreign_letter(std::string_view name) {
  if (name.size() < 2) return false;
  const auto first = static_cast<unsigned char>(name[0]), second = static_cast<unsigned char>(name[1]);
  const bool is_arabic_digit = (first == 0xD9 && second >= 0xA0 && second <= 0xA9) || (first == 0xDB && second >= 0xB0);
  return first >= 0xC3 && first != 0xE2 && first != 0xEF && !is_arabic_digit;
}

/// A spreadsheet runs "=cmd()" and rewrites "007", "May-5", "€5" or "true", quoted or not. An apostrophe keeps them
/// text.
std::string text_cell(std::string_view name) {
  const bool safe = (is_letter(name[0]) || name[0] == '_' || starts_with_foreign_letter(name)) &&
                    !starts_date_or_price(name) && !io::equal_ignoring_case(name, "true") &&
                    !io::equal_ignoring_case(name, "false");
  std::string cell = safe ? "\"" : "\"'";
  for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string_view csv_header() { return "step,time,body,x,y,angle,velocity_x,velocity_y,angular_velocity,mass,awake\n"; }

std::string csv_rows(const Scene& scene) {
  std::string text;
  for (const Body body : scene.named_bodies()) {
    text +=
        fmt::format("{},{:.7g},{}", scene.world().step_count(), scene.world().time(), text_cell(scene.name(body.id())));
    const float degrees = io::to_degrees(body.angle());
    for (const float number :
         {body.position().x, body.position().y, std::abs(degrees) < 180 ? degrees : 180, body.velocity().x,
          body.velocity().y, io::to_degrees(body.angular_velocity()), body.mass()}) {
      io::append_number(text += ',', number);
    }
    text += body.awake() ? ",1\n" : ",0\n";
  }
  return text;
}

}  // namespace carom::cli
