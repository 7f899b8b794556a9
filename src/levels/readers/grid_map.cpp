#include "levels/readers/grid_map.hpp"

#include <fmt/core.h>

#include <charconv>

#include "text/encoding.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

class MapLines {
 public:
  explicit MapLines(std::string_view text) : rest_(text) {}

  /// Passes over blank ones, and is empty at the end.
  std::string_view next() {
    while (!rest_.empty()) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
      ++number_;
      if (!trimmed(line).empty()) return trimmed(line);
    }
    return {};
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(fmt::format("line {}", std::max<std::size_t>(number_, 1)), cause);
  }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

int side_of(const MapLines& lines, std::string_view text) {
  int side = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), side);
  if (error != std::errc{} || end != text.data() + text.size() || side < 1)
    lines.fail("expected a whole number above 0, not " + in_quotes(text));
  return side;
}

NavigationGrid read_header(MapLines& lines) {
  int width = 0, height = 0;
  for (std::string_view line = lines.next(); !equal_ignoring_case(line, "map"); line = lines.next()) {
    const std::string_view key = line.substr(0, line.find_first_of(" \t")), value = trimmed(line.substr(key.size()));
    if (equal_ignoring_case(key, "width")) {
      width = side_of(lines, value);
    } else if (equal_ignoring_case(key, "height")) {
      height = side_of(lines, value);
    } else if (!equal_ignoring_case(key, "type")) {
      lines.fail(R"(expected "type", "height", "width" or "map", as in a Moving AI map)");
    }
  }
  if (width == 0 || height == 0) lines.fail(R"("height" and "width" must come before "map")");
  return {width, height};
}

}  // namespace

NavigationGrid read_grid_map(std::string_view text) {
  const DecodedText decoded(text);
  if (MapLines(decoded.text()).next().empty()) throw Error("is empty");
  MapLines lines(decoded.text());
  NavigationGrid grid = read_header(lines);
  for (int y = 0; y < grid.height(); ++y) {
    const std::string_view row = lines.next();
    if (row.empty()) lines.fail(fmt::format("the map ends after {} of its {} rows", y, grid.height()));
    if (std::ssize(row) != grid.width())
      lines.fail(fmt::format("the row has {} cells, and the width is {}", row.size(), grid.width()));
    for (int x = 0; x < grid.width(); ++x) {
      if (std::string_view("@OTW").find(row[x]) != std::string_view::npos) {
        grid.set_blocked({x, y});
      } else if (std::string_view(".GS").find(row[x]) == std::string_view::npos) {
        lines.fail(fmt::format("column {} is none of . @ and the capitals G S O T W", x + 1));
      }
    }
  }
  if (!lines.next().empty()) lines.fail(fmt::format("there are more rows than the height of {}", grid.height()));
  return grid;
}

}  // namespace carom::io
