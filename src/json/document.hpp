// Parses a JSON file one piece at a time, so that a large one is never held as a tree.
#pragma once

#include <filesystem>
#include <functional>

#include "json/value.hpp"

namespace carom::io {

inline constexpr std::size_t largest_file = std::size_t{512} << 20;
/// Lists and objects inside each other.
inline constexpr std::size_t deepest_nesting = 32;

/// Throws a `FileError` without a place.
std::string read_file(const std::filesystem::path& path);

/// Takes what `DecodedText` gives, with comments.
class Document {
 public:
  /// Parses only the outline of `text`, which must outlive it.
  explicit Document(std::string_view text);

  /// Throws at the first fault in the whole text.
  void check_syntax() const;

  /// The root and its sections. Those that are lists or objects look empty: the next two functions open them.
  [[nodiscard]] Value outline() const { return Value(outline_); }
  [[nodiscard]] Tree whole(Value section) const;
  /// Each value is valid only during its call.
  void for_each_element(Value section, const std::function<void(Value)>& visit) const;

 private:
  std::string_view text_;
  Tree outline_;
};

}  // namespace carom::io
