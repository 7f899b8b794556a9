// A value of one of many types, on the heap. `std::variant` takes time to compile by the square of their number.
#pragma once

#include <algorithm>
#include <array>
#include <memory>

namespace carom::core {

/// Each type has a `code` of its own, which files store. The codes may have gaps.
template <class... Types>
class OneOf {
 public:
  static constexpr std::size_t end_code = std::max({std::size_t{Types::code}...}) + 1;

  /// Holds nothing until `emplace`.
  OneOf() = default;
  /// Copies a value of the type with this code.
  OneOf(std::size_t code, const void* value) { emplace(code, value); }

  [[nodiscard]] std::size_t code() const { return code_; }
  [[nodiscard]] const void* address() const { return value_.get(); }

  /// Takes a copy of `value`, or else the default value of the type with this code, and answers where that is.
  void* emplace(std::size_t code, const void* value = nullptr) {
    static_assert(has_distinct_codes(), "two types have the same code");
    static constexpr std::array makers{std::pair(std::size_t{Types::code}, &make<Types>)...};
    value_ = std::ranges::find(makers, code, &decltype(makers)::value_type::first)->second(value);
    code_ = code;
    return value_.get();
  }

  template <class Visit>
  void visit(Visit visit) const {
    ((Types::code == code_ ? visit(*static_cast<const Types*>(address())) : void()), ...);
  }

 private:
  using Owner = std::unique_ptr<void, void (*)(void*)>;

  static constexpr bool has_distinct_codes() {
    std::array<int, end_code> uses{};
    return ((++uses[Types::code] == 1) && ...);
  }
  template <class T>
  static void destroy(void* value) {
    delete static_cast<T*>(value);
  }
  template <class T>
  static Owner make(const void* value) {
    return {value == nullptr ? new T{} : new T(*static_cast<const T*>(value)), destroy<T>};
  }

  std::size_t code_ = end_code;
  Owner value_{nullptr, nullptr};
};

}  // namespace carom::core
