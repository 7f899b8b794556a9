// Describes a type's fields as data, so that writing, reading, hashing and comparing are each compiled once.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/math.hpp"
#include "base/one_of.hpp"

namespace carom::core {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

/// `layout(Of<T>, field)` makes `T` a record, by calling `field(name, member)` in the order of the format. `member`
/// is a pointer to one, or a function that finds one in a `T`.
template <class T>
struct Of {};

template <class T>
concept Record = requires { layout(Of<T>{}, 0); };

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

/// Calls `visit(members...)` for a small aggregate without a layout, so that a new command needs no code here.
template <class T, class Visit>
void with_members(T& value, Visit visit) {
  if constexpr (requires { T{{}, {}, {}, {}}; }) {
    auto& [first, second, third, fourth] = value;
    visit(first, second, third, fourth);
  } else if constexpr (requires { T{{}, {}, {}}; }) {
    auto& [first, second, third] = value;
    visit(first, second, third);
  } else if constexpr (requires { T{{}, {}}; }) {
    auto& [first, second] = value;
    visit(first, second);
  } else {
    auto& [first] = value;
    visit(first);
  }
}

struct Codec {
  enum class Kind : u8 {
    Flag,
    Unsigned,
    Signed,
    Float,
    Double,
    /// A vector or an id: its fields, and nothing else.
    Pair,
    Rotation,
    Text,
    Raw,
    List,
    Optional,
    Choice,
    Record,
    /// Those of a command.
    Arguments,
  };

  struct Field {
    const char* name;
    std::size_t offset;
    const Codec* codec;
  };

  Kind kind = Kind::Flag;
  std::size_t size = 0;
  /// A choice has its alternatives here, with no codec for a code that is unused. A list or an optional has its item.
  std::vector<Field> fields{};
  /// A record as it is by default.
  const void* usual = nullptr;
  /// How many items it holds, or which alternative.
  std::size_t (*count)(const void* value) = nullptr;
  const void* (*items)(const void* value) = nullptr;
  /// Adds one of `n` items, takes alternative `n`, takes `n` bytes, or resets a record. Answers where that is.
  void* (*make)(void* value, std::size_t n) = nullptr;

  void add_field(const char* name, std::size_t offset, const Codec& codec);
};

inline const void* field_of(const void* value, const Codec::Field& field) {
  return static_cast<const std::byte*>(value) + field.offset;
}

/// The bits of a flag, a number or an enumeration. A signed number's sign is extended.
u64 scalar_bits(const Codec& codec, const void* value);

/// Whether a field can be left out. Floats are compared by their bits, which tell the two zeros apart.
bool is_usual(const Codec& codec, const void* value, const void* usual);

template <class T>
const Codec& codec_of();

template <class T, std::size_t... Indices>
void describe_choice(Codec& codec, std::index_sequence<Indices...> /*all*/) {
  (codec.add_field("", 0, codec_of<std::variant_alternative_t<Indices, T>>()), ...);
  codec.count = [](const void* value) { return static_cast<const T*>(value)->index(); };
  codec.items = [](const void* value) {
    const void* chosen = nullptr;
    (void)(((chosen = std::get_if<Indices>(static_cast<const T*>(value))) != nullptr) || ...);
    return chosen;
  };
  codec.make = [](void* value, std::size_t index) {
    void* made = nullptr;
    static_cast<T*>(value)->~T();
    ((made = index == Indices ? std::get_if<Indices>(new (value) T(std::in_place_index<Indices>)) : made), ...);
    return made;
  };
}

template <class... Types>
void describe_choice(Codec& codec, Of<OneOf<Types...>> /*type*/) {
  using T = OneOf<Types...>;
  codec.fields.resize(T::end_code);
  ((codec.fields[Types::code] = {"", 0, &codec_of<Types>()}), ...);
  codec.count = [](const void* value) { return static_cast<const T*>(value)->code(); };
  codec.items = [](const void* value) { return static_cast<const T*>(value)->address(); };
  codec.make = [](void* value, std::size_t index) { return static_cast<T*>(value)->emplace(index); };
}

template <class T>
void describe_sequence(Codec& codec) {
  codec.count = [](const void* value) { return static_cast<const T*>(value)->size(); };
  codec.items = [](const void* value) -> const void* { return static_cast<const T*>(value)->data(); };
  if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, Bytes>) {
    codec.kind = std::is_same_v<T, Bytes> ? Codec::Kind::Raw : Codec::Kind::Text;
    codec.make = [](void* value, std::size_t size) -> void* {
      static_cast<T*>(value)->resize(size);
      return static_cast<T*>(value)->data();
    };
  } else {
    codec.kind = Codec::Kind::List;
    codec.add_field("", 0, codec_of<typename T::value_type>());
    codec.make = [](void* value, std::size_t expected) -> void* {
      static_cast<T*>(value)->reserve(expected);
      return &static_cast<T*>(value)->emplace_back();
    };
  }
}

template <class T>
void describe_fields(Codec& codec) {
  using Kind = Codec::Kind;
  static const T usual{};
  const auto add = [&]<class Member>(const char* name, const Member& member) {
    const auto offset = reinterpret_cast<const std::byte*>(&member) - reinterpret_cast<const std::byte*>(&usual);
    codec.add_field(name, static_cast<std::size_t>(offset), codec_of<Member>());
  };
  if constexpr (Record<T>) {
    codec.kind = Kind::Record;
    codec.usual = &usual;
    codec.make = [](void* value, std::size_t) -> void* {
      static_cast<T*>(value)->~T();
      return new (value) T{};
    };
    layout(Of<T>{}, [&](const char* name, auto member) { add(name, std::invoke(member, usual)); });
  } else {
    codec.kind = std::is_same_v<T, Rotation>              ? Kind::Rotation
                 : std::is_same_v<T, Vec2> || is_a<T, Id> ? Kind::Pair
                                                          : Kind::Arguments;
    with_members(usual, [&](const auto&... members) { (add("", members), ...); });
  }
}

template <class T>
[[gnu::cold]] Codec describe_type() {
  using Kind = Codec::Kind;
  Codec codec{.size = sizeof(T)};
  if constexpr (std::is_floating_point_v<T>) {
    codec.kind = sizeof(T) == sizeof(float) ? Kind::Float : Kind::Double;
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    codec.kind = std::is_same_v<T, bool> ? Kind::Flag : std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned;
  } else if constexpr (is_a<T, std::vector> || std::is_same_v<T, std::string>) {
    describe_sequence<T>(codec);
  } else if constexpr (is_a<T, std::optional>) {
    codec.kind = Kind::Optional;
    codec.add_field("", 0, codec_of<typename T::value_type>());
    codec.count = [](const void* value) { return std::size_t{static_cast<const T*>(value)->has_value()}; };
    codec.items = [](const void* value) -> const void* { return &**static_cast<const T*>(value); };
    codec.make = [](void* value, std::size_t) -> void* { return &static_cast<T*>(value)->emplace(); };
  } else if constexpr (is_a<T, std::variant>) {
    codec.kind = Kind::Choice;
    describe_choice<T>(codec, std::make_index_sequence<std::variant_size_v<T>>{});
  } else if constexpr (is_a<T, OneOf>) {
    codec.kind = Kind::Choice;
    describe_choice(codec, Of<T>{});
  } else {
    describe_fields<T>(codec);
  }
  return codec;
}

/// Made on first use, and never changed. The layouts of all that `T` holds must have been included.
template <class T>
[[gnu::noinline]] const Codec& codec_of() {
  static const Codec codec = describe_type<T>();
  return codec;
}

template <class T>
bool is_usual(const T& value, const T& usual) {
  return is_usual(codec_of<T>(), &value, &usual);
}

}  // namespace carom::core
