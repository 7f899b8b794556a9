// The caller's way to choose things in a level, such as "layer:Collisions+value:2".
#pragma once

#include "levels/rules/subject.hpp"

namespace carom::levels {

class Selector {
 public:
  /// Throws an `Error` without a place where `text` is no selector.
  explicit Selector(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool matches(const Subject& subject) const;
  [[nodiscard]] bool names_only_layers() const;
  [[nodiscard]] bool names_a_class() const;

 private:
  enum class Field : u8 { Layer, Property, Class, Name, Tileset, Tile, Value };

  struct Term {
    Field field = Field::Layer;
    std::string pattern{};
    /// Of a property.
    std::optional<std::string> value{};
    std::optional<std::pair<double, double>> range{};
  };

  static Term parse_term(std::string_view text);
  static bool matches(const Term& term, const Subject& subject);

  std::string text_;
  std::vector<Term> terms_;
};

/// One that chooses it, and any other of its name.
std::string selector_of(const Layer& layer);

/// In any letter case. A star stands for any characters.
bool fits_pattern(std::string_view pattern, std::string_view text);

}  // namespace carom::levels
