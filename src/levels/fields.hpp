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

/// Adds a property, or one for each member of a list or an object. Null adds none.
void add_property(TypedProperties& properties, const std::string& name, Value value, PropertyType type = {});
/// Replaces the property `name`, and all its members, with `members`.
void replace_property(TypedProperties& properties, const std::string& name, TypedProperties members);
void set_property(TypedProperties& properties, const std::string& name, Value value, PropertyType type = {});
/// Adds those of `given` that `properties` lacks. A list or a nested class is taken whole or not at all.
void inherit(TypedProperties& properties, const TypedProperties& given, Origin origin);

/// Such as `layer "Ground"`.
std::string named(std::string_view noun, std::string_view name);

/// As a POSIX shell takes it, and without what could steer a terminal.
std::string shell_word(std::string_view text);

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
