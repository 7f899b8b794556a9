// Reads the fields of an editor's file. XML has only text, so a number or a flag may be written as text.
#pragma once

#include "json/value.hpp"
#include "levels/description.hpp"

namespace carom::levels {

using io::Kind;
using io::Value;

std::string_view trimmed(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// Nothing where the key is missing or null, or `object` is nothing.
Value field(Value object, std::string_view key);

// Without a fallback, the field is required. A wrong one throws an `Error` whose argument is its key.
double number_of(Value value, std::string_view key);
float length_field(Value object, std::string_view key, std::optional<float> fallback = {});
std::int64_t whole_field(Value object, std::string_view key, std::int64_t low, std::int64_t high,
                         std::optional<std::int64_t> fallback = {});
/// A whole number within `farthest` of 0.
int index_field(Value object, std::string_view key, std::optional<int> fallback = {});
int count_field(Value object, std::string_view key, std::optional<int> fallback = {});
/// Both are 0 where missing.
Vec2 vector_field(Value object, std::string_view x, std::string_view y);
bool flag_field(Value object, std::string_view key, bool fallback = false);
std::string text_field(Value object, std::string_view key);
/// The elements of a list, or the members of an object. Empty where missing.
std::vector<Value> list_field(Value object, std::string_view key);

/// Sets a property, or one for each member of a list or an object. Null sets none.
void set_property(Properties& properties, const std::string& name, Value value);

/// Such as `layer "Ground"`.
std::string named(std::string_view noun, std::string_view name);

[[noreturn]] void rethrow_within(const std::string& place, const Error& error);

/// Puts `place` before the place of any mistake that `call` finds.
template <class Call>
auto within(const std::string& place, Call&& call) {
  try {
    return call();
  } catch (const Error& error) {
    rethrow_within(place, error);
  }
}

}  // namespace carom::levels
