#include "levels/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cstdlib>

#include "text/spelling.hpp"

namespace carom::levels {
namespace {

[[noreturn]] void refuse_field(std::string_view key, std::string_view wanted, Value value) {
  if (!value) throw Error(std::string(key), "is missing");
  std::string with_point(value.text());
  std::ranges::replace(with_point, ',', '.');
  const bool has_decimal_comma = with_point != value.text() && parse_number(with_point);
  throw Error(std::string(key), fmt::format("must be {}, not {}{}", wanted, value.shown(),
                                            has_decimal_comma ? io::decimal_comma_hint : ""));
}

std::optional<double> as_number(Value value) {
  if (!value) return {};
  if (value.kind() == Kind::Number || value.kind() == Kind::Flag) return value.number();
  if (value.kind() != Kind::Text) return {};
  if (io::equal_ignoring_case(trimmed(value.text()), "true")) return 1;
  if (io::equal_ignoring_case(trimmed(value.text()), "false")) return 0;
  return parse_number(value.text());
}

/// Those whose names start with `name` and a dot, which the slash follows in ASCII.
auto members_of(TypedProperties& properties, const std::string& name) {
  return std::pair(properties.lower_bound(name + '.'), properties.lower_bound(name + '/'));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
#ifdef __cpp_lib_to_chars
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size()) return {};
#else  // libc++, whose strtod takes more forms than these, and the decimal point of the locale.
  if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return {};
  std::string digits(text);
  std::ranges::replace(digits, '.', *std::localeconv()->decimal_point);
  char* stop = nullptr;
  errno = 0;
  number = std::strtod(digits.c_str(), &stop);
  if (*stop != '\0' || (errno == ERANGE && number == 0)) return {};
#endif
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Value field(Value object, std::string_view key) {
  if (!object) return {};
  if (object.kind() != Kind::Object) throw Error(object.path(), "must be an object, not " + object.shown());
  const Value value = object.find(key);
  return value && !value.is_null() ? value : Value{};
}

double number_of(Value value, std::string_view key) {
  const std::optional<double> number = as_number(value);
  if (!number || std::abs(*number) > farthest) refuse_field(key, "a number within 100000000 of 0", value);
  return *number;
}

float length_field(Value object, std::string_view key, std::optional<float> fallback) {
  const Value value = field(object, key);
  // Null is what JavaScript writes for NaN.
  if (!value && object && object.has(key)) refuse_field(key, "a number", object.find(key));
  return !value && fallback ? *fallback : static_cast<float>(number_of(value, key));
}

std::int64_t whole_field(Value object, std::string_view key, std::int64_t low, std::int64_t high,
                         std::optional<std::int64_t> fallback) {
  const Value value = field(object, key);
  if (!value && fallback) return *fallback;
  const std::optional<double> number = as_number(value);
  if (!number || *number != std::floor(*number) || *number < static_cast<double>(low) ||
      *number > static_cast<double>(high)) {
    refuse_field(key, fmt::format("a whole number from {} to {}", low, high), value);
  }
  return static_cast<std::int64_t>(*number);
}

int index_field(Value object, std::string_view key, std::optional<int> fallback) {
  constexpr auto limit = static_cast<std::int64_t>(farthest);
  return static_cast<int>(whole_field(object, key, -limit, limit, fallback));
}

int count_field(Value object, std::string_view key, std::optional<int> fallback) {
  return static_cast<int>(whole_field(object, key, 0, static_cast<std::int64_t>(farthest), fallback));
}

Vec2 vector_field(Value object, std::string_view x, std::string_view y) {
  return {length_field(object, x, 0.f), length_field(object, y, 0.f)};
}

bool flag_field(Value object, std::string_view key, bool fallback) {
  const Value value = field(object, key);
  if (!value) return fallback;
  const std::optional<double> number = as_number(value);
  if (!number) refuse_field(key, "true or false", value);
  return *number != 0;
}

std::string text_field(Value object, std::string_view key) {
  const Value value = field(object, key);
  if (!value) return "";
  if (value.kind() == Kind::List || value.kind() == Kind::Object) refuse_field(key, "text", value);
  return value.kind() == Kind::Text ? std::string(value.text()) : value.shown();
}

std::vector<Value> list_field(Value object, std::string_view key) {
  const Value value = field(object, key);
  std::vector<Value> elements;
  if (!value) return elements;
  if (value.kind() != Kind::List && value.kind() != Kind::Object) refuse_field(key, "a list", value);
  for (const Value element : value) elements.push_back(element);
  return elements;
}

void add_property(TypedProperties& properties, const std::string& name, Value value, PropertyType type) {
  if (value && value.is_null()) return;
  if (!value || (value.size() == 0 && (value.kind() == Kind::List || value.kind() == Kind::Object))) {
    properties[name] = {{}, value && value.kind() == Kind::List ? PropertyType::Opaque : type};
  } else if (value.size() == 0) {
    properties[name] = {{value.kind() == Kind::Text ? std::string(value.text()) : value.shown(), as_number(value)},
                        type};
  } else {
    std::size_t position = 0;
    for (const Value member : value) {
      const std::string key = value.kind() == Kind::List ? std::to_string(position++) : std::string(member.key());
      add_property(properties, name + "." + key, member, type);
    }
  }
}

void replace_property(TypedProperties& properties, const std::string& name, TypedProperties members) {
  if (members.empty()) return;
  const auto [first, end] = members_of(properties, name);
  for (auto each = first; each != end;) each = each->second.root_size == name.size() ? properties.erase(each) : ++each;
  properties.erase(name);
  for (auto& [key, member] : members) {
    member.root_size = static_cast<u32>(name.size());
    properties[key] = std::move(member);
  }
}

void set_property(TypedProperties& properties, const std::string& name, Value value, PropertyType type) {
  TypedProperties members;
  add_property(members, name, value, type);
  replace_property(properties, name, std::move(members));
}

void inherit(TypedProperties& properties, const TypedProperties& given, Origin origin) {
  if (given.empty()) return;
  std::set<std::string_view> roots;
  for (const auto& [name, own] : properties) roots.insert(std::string_view(name).substr(0, own.root_size));
  for (const auto& [name, property] : given) {
    if (roots.contains(std::string_view(name).substr(0, property.root_size))) continue;
    const auto [entry, is_new] = properties.try_emplace(name, property);
    if (is_new) entry->second.origin = std::max(origin, property.origin);
  }
}

std::string named(std::string_view noun, std::string_view name) {
  return fmt::format("{} {}", noun, io::in_quotes(name));
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, static_cast<u8>(c) < ' ' ? '*' : c);
  return word + "'";
}

void rethrow_within(const std::string& place, const Error& error) {
  throw Error(error.argument().empty() ? place : place + ": " + error.argument(), error.cause());
}

}  // namespace carom::levels
