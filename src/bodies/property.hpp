// What a row of properties.hpp holds, and what follows from it.
#pragma once

#include <tuple>
#include "base/checks.hpp"
#include "base/tolerances.hpp"
#include "base/type_list.hpp"
#include "bodies/records.hpp"

namespace carom::core {

inline constexpr u32 first_added_property = 100;

/// What a change does besides storing the value.
enum class Effect : u8 {
  None,
  /// The body wakes, and its `AwakeBody` takes the settings from its record again.
  Wakes,
  /// Its mass, centre of mass and inertia are worked out again.
  Weighs,
  /// As `Wakes`, and the hidden joints that hold its locked axes are made or removed.
  Locks,
};

/// The values that a number may have. Above 0 it must also be at least `least_positive`.
struct Range {
  float low = 0;
  float high = 0;
  float least_positive = 0;
};

// The places in which a record can keep a value: a member, a flag, an inverted flag, or a point with a flag that says
// whether it is there.
struct Unless {
  BodyFlag flag;
};
struct OptionalPoint {
  Vec2 BodyRecord::* point;
  BodyFlag flag;
};

template <class T>
T read_place(const BodyRecord& body, T BodyRecord::* place) {
  return body.*place;
}
inline bool read_place(const BodyRecord& body, BodyFlag place) { return body.flags.has(place); }
inline bool read_place(const BodyRecord& body, Unless place) { return !body.flags.has(place.flag); }
inline std::optional<Vec2> read_place(const BodyRecord& body, OptionalPoint place) {
  return body.flags.has(place.flag) ? std::optional(body.*place.point) : std::nullopt;
}

template <class T>
void write_place(BodyRecord& body, T BodyRecord::* place, T value) {
  body.*place = value;
}
inline void write_place(BodyRecord& body, BodyFlag place, bool value) { body.flags.set(place, value); }
inline void write_place(BodyRecord& body, Unless place, bool value) { body.flags.set(place.flag, !value); }
inline void write_place(BodyRecord& body, OptionalPoint place, std::optional<Vec2> value) {
  body.*place.point = value.value_or(Vec2{});
  body.flags.set(place.flag, value.has_value());
}

template <class T, class Place>
struct PropertyRow {
  using Value = T;

  u32 code;
  /// In errors, files and scenes.
  const char* name;
  T BodyDef::* given;
  Place place;
  Effect effect;
  /// For the schema of scenes.
  const char* help;
  Range range;
};

/// `T` is `float`, `int`, `bool`, `Vec2` or `std::optional<Vec2>`. Only a number has a range. A vector must be within
/// the range of coordinates.
template <class T, class Place>
constexpr PropertyRow<T, Place> property(u32 code, const char* name, T BodyDef::* given, Place place, Effect effect,
                                         const char* help, Range range = {}) {
  return {code, name, given, place, effect, help, range};
}

template <const auto& Rows, std::size_t Index>
struct Property {
  static constexpr std::size_t index = Index;
  static constexpr auto row = std::get<Index>(Rows);
  static constexpr bool is_added = row.code >= first_added_property;
  using Value = typename decltype(row)::Value;

  static Value usual() { return BodyDef{}.*row.given; }
  static Value get(const BodyRecord& body) { return read_place(body, row.place); }
  static void set(BodyRecord& body, Value value) { write_place(body, row.place, value); }

  static void check([[maybe_unused]] Value value, [[maybe_unused]] const Tolerances& tolerances) {
    if constexpr (std::is_same_v<Value, float> || std::is_same_v<Value, int>) {
      constexpr Range range = row.range;
      static_assert(range.low < range.high, "a number needs a range");
      check_between(row.name, static_cast<float>(value),
                    value > 0 && range.least_positive > 0 ? range.least_positive : range.low, range.high);
    } else if constexpr (!std::is_same_v<Value, bool>) {
      check_within(row.name, std::optional<Vec2>(value).value_or(Vec2{}), tolerances.range);
    }
  }
};

template <const auto& Rows,
          class Indices = std::make_index_sequence<std::tuple_size_v<std::remove_cvref_t<decltype(Rows)>>>>
struct PropertyTable;

template <const auto& Rows, std::size_t... Indices>
struct PropertyTable<Rows, std::index_sequence<Indices...>> {
  using List = TypeList<Property<Rows, Indices>...>;

  /// A value for each property.
  struct Values {
    std::tuple<typename Property<Rows, Indices>::Value...> all{Property<Rows, Indices>::usual()...};
  };

  template <class T>
  static constexpr std::size_t index_of(T BodyDef::* given) {
    const auto is_given = [&]<class Other>(Other BodyDef::* other) {
      if constexpr (std::is_same_v<T, Other>) return other == given;
      return false;
    };
    return ((is_given(std::get<Indices>(Rows).given) ? Indices + 1 : 0) + ...) - 1;
  }

  template <auto Given>
  using Of = Property<Rows, index_of(Given)>;
};

}  // namespace carom::core
