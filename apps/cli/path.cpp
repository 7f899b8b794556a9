// `carom path`: finds the shortest way between two cells of a map.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "carom/files.hpp"
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/level_flags.hpp"
#include "cli/output.hpp"
#include "levels/readers/grid_map.hpp"
#include "levels/walking.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

struct PathRequest {
  std::string map;
  std::string from;
  std::string to;
  LevelFlags flags;
  bool four_ways = false;
  bool json = false;
};

GridCell cell_named(const char* option, const std::string& text) {
  constexpr float farthest = 1e7f;
  const std::vector<Vec2> pairs = points(option, text);
  const auto is_index = [](float value) { return value == std::floor(value) && std::abs(value) <= farthest; };
  if (pairs.size() != 1 || !is_index(pairs[0].x) || !is_index(pairs[0].y)) {
    throw Error(option, "takes a cell as X,Y, not " + io::in_quotes(text));
  }
  return {static_cast<int>(pairs[0].x), static_cast<int>(pairs[0].y)};
}

NavigationGrid read_level_grid(const PathRequest& request, std::span<const GridCell> ends) {
  const auto description = levels::read_level(request.map, {});
  try {
    levels::WalkingGrid walking = levels::walking_grid(*description, request.flags.options, ends);
    print_warnings(walking.warnings);
    return std::move(walking.grid);
  } catch (const Error& error) {
    rethrow_for_flags(error);
  }
}

/// Its cells have the size 1, and its origin is the column and row of its first.
NavigationGrid read_grid(const PathRequest& request, std::span<const GridCell> ends) {
  if (levels::is_level(request.map)) return read_level_grid(request, ends);
  const std::vector<std::byte> bytes = read_bytes(request.map);
  refuse_level_flags(request.flags, request.map);
  try {
    return io::read_grid_map({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  } catch (const Error& error) {
    throw Error(request.map, error.what());
  }
}

GridCell first_cell(const NavigationGrid& grid) {
  return {static_cast<int>(grid.origin().x), static_cast<int>(grid.origin().y)};
}

Vec2 center_within(const char* option, GridCell cell, const NavigationGrid& grid) {
  const GridCell first = first_cell(grid), last{first.x + grid.width() - 1, first.y + grid.height() - 1};
  if (cell.x < first.x || cell.x > last.x || cell.y < first.y || cell.y > last.y) {
    throw Error(option, fmt::format("{},{} is outside the map, whose cells run from {},{} to {},{}", cell.x, cell.y,
                                    first.x, first.y, last.x, last.y));
  }
  return grid.cell_center({cell.x - first.x, cell.y - first.y});
}

std::string way_as_json(const std::optional<Way>& way) {
  if (!way) return "{\"length\":null,\"cells\":[]}\n";
  std::string cells;
  for (const GridCell cell : way->cells) cells += fmt::format("{}[{},{}]", cells.empty() ? "" : ",", cell.x, cell.y);
  return fmt::format("{{\"length\":{},\"cells\":[{}]}}\n", way->length, cells);
}

std::string way_as_text(const std::optional<Way>& way) {
  if (!way) return "there is no path\n";
  std::string cells;
  for (const GridCell cell : way->cells) cells += fmt::format(" {},{}", cell.x, cell.y);
  return fmt::format("length {:.6f}\ncells {}\n", way->length, cells);
}

void find_path(const PathRequest& request) {
  const std::array ends{cell_named("--from", request.from), cell_named("--to", request.to)};
  const NavigationGrid grid = read_grid(request, ends);
  const Vec2 from = center_within("--from", ends[0], grid), to = center_within("--to", ends[1], grid);
  std::optional<Way> way =
      Pathfinder().find(grid, from, to, {.diagonals = !request.four_ways, .simplify = false, .snap = 0});
  if (way) {
    for (GridCell& cell : way->cells) cell = {cell.x + first_cell(grid).x, cell.y + first_cell(grid).y};
  }
  print(request.json ? way_as_json(way) : way_as_text(way));
}

}  // namespace

void add_path_command(CLI::App& app) {
  const auto request = std::make_shared<PathRequest>();
  CLI::App* command = app.add_subcommand("path", "Find the shortest path between two cells of a map");
  command->add_option("GRID", request->map, "A Moving AI .map file, or a Tiled or LDtk level")
      ->required()
      ->type_name("");
  command->add_option("--from", request->from, "The first cell, from 0,0 at the top left")
      ->required()
      ->type_name("X,Y");
  command->add_option("--to", request->to, "The last cell")->required()->type_name("X,Y");
  command->add_flag("--four-ways", request->four_ways, "Take no diagonal steps");
  command->add_flag("--json", request->json, "Print JSON");
  add_level_flags(*command, request->flags);
  command->callback([request] { find_path(*request); });
}

}  // namespace carom::cli
