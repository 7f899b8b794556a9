// Moving AI grid maps.
#include <optional>

#include "levels/readers/grid_map.hpp"
#include "support/target.hpp"

namespace carom::fuzz {
namespace {

void run(std::string_view input) {
  std::optional<NavigationGrid> grid;
  if (!accepted([&] { grid = io::read_grid_map(input); })) return;
  const Vec2 first = grid->cell_center({0, 0}), last = grid->cell_center({grid->width() - 1, grid->height() - 1});
  const WayOptions options{.diagonals = input.size() % 2 == 0, .snap = 0};
  const std::optional<Way> way = Pathfinder().find(*grid, first, last, options);
  const std::optional<double> cost = FlowField(*grid, {&last, 1}, options).cost(first);
  expect(way.has_value() == cost.has_value(), "the search and the flow field agree on whether there is a way");
  if (way && cost) expect(std::abs(way->cost - *cost) <= 1e-4 * *cost, "they agree on its cost");
}

Texts seeds() {
  Texts seeds;
  Random random(0);
  for (const int width : {1, 5, 12, 70}) {
    const int height = 1 + 100 / (width + 9);
    std::string text = "type octile\nheight " + std::to_string(height) + "\nwidth " + std::to_string(width) + "\nmap\n";
    for (int cell = 1; cell <= width * height; ++cell) {
      text += random.one_in(5) ? "GS@OTW"[random.below(6)] : '.';
      if (cell % width == 0) text += '\n';
    }
    seeds.push_back(text);
  }
  return seeds;
}

Texts words() {
  return {"type", "height", "width", "map", "\r\n", "\xEF\xBB\xBF", "\xFF\xFE", "@", ".", "@@@@", "...."};
}

}  // namespace

const Target target{.run = run, .seeds = seeds, .words = words, .mutate = mutate_text};

}  // namespace carom::fuzz
