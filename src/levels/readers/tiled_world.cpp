// `maps_of_world`, which sources.hpp declares.
#include <regex>

#include "levels/readers/sources.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// The standard matcher recurses, so a pattern's length must be bounded, and so must the product of its counts in
/// braces.
constexpr std::size_t longest_pattern = 256, most_repeats = 1024;
/// It also backtracks. An ordinary pattern takes some hundreds of steps for a name.
constexpr int most_match_steps = 1'000'000;

/// A place in a name, which ends a match that would not end by itself.
struct CountedPlace {
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* place = nullptr;
  int* steps = nullptr;

  reference operator*() const { return *place; }
  CountedPlace& operator++() { return *this = {place + 1, steps}; }
  CountedPlace& operator--() { return *this = {place - 1, steps}; }
  CountedPlace operator++(int) { return {place++, steps}; }
  CountedPlace operator--(int) { return {place--, steps}; }
  bool operator==(const CountedPlace& other) const {
    if (steps && ++*steps > most_match_steps) throw Error("takes too long to match; do not repeat what itself repeats");
    return place == other.place;
  }
};

void check_repeats(std::string_view pattern) {
  double product = 1;
  for (std::size_t end = pattern.find('}'); end != std::string_view::npos; end = pattern.find('}', end + 1)) {
    std::string_view count = pattern.substr(0, end);
    if (count.ends_with(',')) count.remove_suffix(1);
    product *= std::max(1., parse_number(count.substr(count.find_last_not_of("0123456789") + 1)).value_or(1));
  }
  if (product > most_repeats) throw Error("has counts whose product is past the limit of 1024");
}

/// Tiled's expressions are Perl's, whose groups may have names: (?<x>...), (?P<x>...) or (?'x'...).
std::string without_group_names(const std::string& pattern) {
  return std::regex_replace(pattern, std::regex(R"((\\.)|(\()\?(?:P?<\w+>|'\w+'))"), "$1$2");
}

using WorldMaps = std::vector<std::pair<std::string, Vec2>>;

void add_matches(const Sources& sources, const std::string& path, Value pattern, WorldMaps& maps) {
  const std::string text = text_field(pattern, "regexp");
  if (text.size() > longest_pattern) throw Error("is longer than the limit of 256 characters");
  check_repeats(text);
  const std::regex expression(without_group_names(text));
  if (expression.mark_count() != 2) throw Error("must capture two numbers, the column and the row");
  for (const std::string& name : sources.neighbours(path)) {
    int steps = 0;
    const CountedPlace first{name.data(), &steps}, end{name.data() + name.size(), &steps};
    std::match_results<CountedPlace> match;
    if (!std::regex_search(first, end, match, expression)) continue;
    const auto coordinate = [&](std::size_t capture, const char* multiplier, const char* offset) {
      const std::optional<double> number = parse_number(match.str(capture));
      if (!number || std::abs(*number) > farthest) throw Error("captures no column and row in " + io::in_quotes(name));
      return static_cast<float>(*number) * length_field(pattern, multiplier, 1.f) + length_field(pattern, offset, 0.f);
    };
    maps.emplace_back(resolve(path, name),
                      Vec2{coordinate(1, "multiplierX", "offsetX"), coordinate(2, "multiplierY", "offsetY")});
  }
}

}  // namespace

WorldMaps maps_of_world(const Sources& sources, const std::string& path, Value root) {
  WorldMaps maps;
  for (const Value map : list_field(root, "maps")) {
    const std::string name = text_field(map, "fileName");
    if (name.empty()) throw Error(map.path(), "has no fileName");
    maps.emplace_back(resolve(path, name), vector_field(map, "x", "y"));
  }
  for (const Value pattern : list_field(root, "patterns")) {
    within(named("pattern", text_field(pattern, "regexp")), [&] {
      try {
        add_matches(sources, path, pattern, maps);
      } catch (const std::regex_error& error) {
        throw Error(std::string("is not a regular expression: ") + error.what());
      }
    });
  }
  if (maps.empty()) throw Error("the world has no maps");
  return maps;
}

}  // namespace carom::levels
