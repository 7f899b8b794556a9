// Grids, ways and flow fields.
#include <random>

#include "levels/readers/grid_map.hpp"
#include "support/reference.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

NavigationGrid drawn(std::initializer_list<std::string> rows) {
  std::string text = "type octile\nheight " + std::to_string(rows.size()) + "\nwidth " +
                     std::to_string(rows.begin()->size()) + "\nmap\n";
  for (const std::string& row : rows) text += row + "\n";
  return io::read_grid_map(text);
}

std::string picture_of(const NavigationGrid& grid) {
  std::string text;
  for (int y = 0; y < grid.height(); ++y, text += '\n') {
    for (int x = 0; x < grid.width(); ++x) text += grid.blocked({x, y}) ? '@' : '.';
  }
  return text;
}

float length_of(const std::vector<Vec2>& points) {
  float length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += norm(points[i] - points[i - 1]);
  return length;
}

/// Bellman and Ford's costs from one cell, which share no code with the searches. Infinite where there is no way.
std::vector<double> all_costs(const NavigationGrid& grid, GridCell from, bool diagonals) {
  const auto number = [&](int x, int y) { return static_cast<std::size_t>(y) * grid.width() + x; };
  std::vector<double> costs(number(0, grid.height()), HUGE_VAL);
  std::vector<GridCell> changed{from};
  costs[number(from.x, from.y)] = 0;
  for (std::size_t next = 0; next < changed.size(); ++next) {
    const auto [x, y] = changed[next];
    for (int i = 0; i < 9; ++i) {
      const int u = x + i % 3 - 1, v = y + i / 3 - 1;
      if (grid.blocked({u, v}) || grid.blocked({u, y}) || grid.blocked({x, v}) || (!diagonals && i % 2 == 0)) continue;
      const double cost = costs[number(x, y)] + std::hypot(u - x, v - y) * (grid.cost({x, y}) + grid.cost({u, v})) / 2;
      if (cost >= costs[number(u, v)] - 1e-9) continue;
      costs[number(u, v)] = cost;
      changed.push_back({u, v});
    }
  }
  return costs;
}

void expect_walkable(const NavigationGrid& grid, const Way& way, bool diagonals) {
  double length = 0;
  for (std::size_t i = 1; i < way.cells.size(); ++i) {
    const GridCell a = way.cells[i - 1], b = way.cells[i];
    const double step = std::hypot(a.x - b.x, a.y - b.y);
    ASSERT_TRUE(step >= 1 && step < (diagonals ? 1.5 : 1.1));
    ASSERT_FALSE(grid.blocked(b) || grid.blocked({a.x, b.y}) || grid.blocked({b.x, a.y}));
    length += step;
  }
  EXPECT_NEAR(way.length, length, 1e-9);
  for (std::size_t i = 1; i < way.points.size(); ++i) {
    for (float t = 0; t <= 1; t += 1 / 64.f)
      ASSERT_FALSE(grid.blocked(grid.cell_at(way.points[i - 1] + t * (way.points[i] - way.points[i - 1]))));
  }
}

TEST(Pathfinder, FindsTheCheapestWayOnRandomGrids) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
  Pathfinder finder;
  int found = 0, missing = 0;
  for (int round = 0; round < 60; ++round) {
    // Long sides straddle the words in which the cells are kept.
    const int long_side = std::array{9, 62, 63, 64, 127, 150}[static_cast<std::size_t>(round / 10)],
              short_side = 3 + below(9);
    NavigationGrid grid =
        round % 2 == 0 ? NavigationGrid(long_side, short_side) : NavigationGrid(short_side, long_side);
    const auto any_cell = [&] { return GridCell{below(grid.width()), below(grid.height())}; };
    for (int i = long_side * short_side * below(30) / 100; i > 0; --i) grid.set_blocked(any_cell());
    for (int i = round % 5 == 3 ? 200 : 0; i > 0; --i) grid.set_cost(any_cell(), static_cast<float>(1 + below(9)));
    const WayOptions options{.diagonals = round % 5 != 4, .snap = 0};
    const GridCell start = any_cell();
    grid.set_blocked(start, false);
    const std::vector<double> costs = all_costs(grid, start, options.diagonals);
    const FlowField field(grid, std::array{grid.cell_center(start)}, options);
    for (int query = 0; query < 12; ++query) {
      const GridCell goal = any_cell();
      const double best = costs[static_cast<std::size_t>(goal.y) * grid.width() + goal.x];
      const Vec2 end = grid.cell_center(goal) + Vec2{0.3f, -0.4f};
      const std::optional<Way> way = finder.find(grid, grid.cell_center(start), end, options);
      ASSERT_EQ(way.has_value(), std::isfinite(best)) << round;
      ASSERT_EQ(field.cost(end).has_value(), way.has_value());
      ++(way ? found : missing);
      if (!way) continue;
      ASSERT_NEAR(way->cost, best, 1e-6) << round;
      ASSERT_NEAR(*field.cost(end), best, 1e-6);
      EXPECT_TRUE(way->cells.front() == start && way->cells.back() == goal && way->points.back() == end);
      expect_walkable(grid, *way, options.diagonals);
    }
  }
  EXPECT_GT(found, 300);
  EXPECT_GT(missing, 50);
}

TEST(Pathfinder, IsAsShortAsTheRecordedRoutesAroundAWorldsSolids) {
  World world(pixels);
  world.add({.type = BodyType::Static, .position = {176, 128}}, {.shape = Box{32, 256}});
  world.add({.type = BodyType::Static, .position = {368, 288}}, {.shape = Box{32, 192}});
  world.add({.type = BodyType::Static, .position = {480, 128}}, {.shape = Circle{40}});
  for (const char* name : {"0", "1", "2", "4", "5", "6", "7"}) {
    const std::vector<ReferenceRow> rows = reference("astar", name);
    const ReferenceRow& row = rows[0];
    const NavigationGrid grid(world, {{0, 0}, {640, 384}}, 32, {.clearance = row.number("clearance")});
    const std::optional<Way> way = Pathfinder().find(grid, row.vector("s"), row.vector("g"),
                                                     {row.whole("diagonals") == 1, row.whole("simplify") == 1});
    ASSERT_EQ(way.has_value(), row.text("index") != "-1") << name;
    if (!way) continue;
    std::vector<Vec2> recorded;
    for (const ReferenceRow& each : rows) recorded.push_back(each.vector());
    // Equally short ways leave their ends in different directions.
    EXPECT_LT(length_of(way->points), 1.02f * length_of(recorded)) << name;
    EXPECT_GT(length_of(way->points), 0.85f * length_of(recorded)) << name;
    EXPECT_TRUE(row.whole("simplify") == 1 || way->points.size() == recorded.size()) << name;
  }
}

TEST(Pathfinder, SimplifiesAroundWallsButNotThroughMud) {
  NavigationGrid grid(9, 5);
  EXPECT_EQ(Pathfinder().find(grid, {0.2f, 0.7f}, {8.5f, 3.5f})->points.size(), 2U);
  EXPECT_EQ(Pathfinder().find(grid, {0.5f, 0.5f}, {8.5f, 0.5f}, {.diagonals = false})->points.size(), 2U);
  for (int y = 0; y < 4; ++y) grid.set_cost({4, y}, 50);
  const Way way = *Pathfinder().find(grid, {0.5f, 0.5f}, {8.5f, 0.5f});
  EXPECT_GT(length_of(way.points), 11);
  EXPECT_LE(way.points.size(), 4U);
}

TEST(Pathfinder, MovesEndsOffObstaclesAndIntoTheGrid) {
  const NavigationGrid grid = drawn({"..@@@@@.", "..@@@@@."});
  const Way way = *Pathfinder().find(grid, {-7, 0.5f}, {3.9f, 1.2f});
  EXPECT_EQ(way.points, (std::vector<Vec2>{{0.5f, 0.5f}, {1.5f, 1.5f}}));
  EXPECT_FALSE(Pathfinder().find(grid, {0, 0}, {3.9f, 1.2f}, {.snap = 1}));
  EXPECT_FALSE(Pathfinder().find(grid, {0, 0}, {5.5f, 1.2f}));
}

TEST(Pathfinder, KeepsAnEndOnItsSideOfAThinWallWhenItMayAsk) {
  World world;
  world.add({.type = BodyType::Static, .position = {4.9f, 2}}, {.shape = Box{0.02f, 4}});
  const NavigationGrid grid(world, {{0, 0}, {10, 6}}, 1);
  const Vec2 from{4.7f, 0.5f}, to{8.5f, 0.5f};
  EXPECT_EQ(Pathfinder().find(grid, from, to).value().points.front(), (Vec2{5.5f, 0.5f}));
  const WayOptions careful{.can_snap = [&](Vec2 a, Vec2 b) { return !world.cast_ray_any(a, b); }};
  EXPECT_EQ(Pathfinder().find(grid, from, to, careful).value().points.front(), (Vec2{3.5f, 0.5f}));
  EXPECT_EQ(FlowField(grid, std::array{to}, careful).direction(from), (Vec2{-1, 0}));
}

TEST(NavigationGrid, SeesNoLineBetweenCornersThatTouch) {
  const NavigationGrid grid = drawn({".@..", "@...", "...."});
  EXPECT_FALSE(grid.line_of_sight({0.5f, 0.5f}, {1.5f, 1.5f}));
  EXPECT_TRUE(grid.line_of_sight({0.5f, 2.5f}, {3.5f, 1.1f}));
  EXPECT_FALSE(grid.line_of_sight({0.5f, 2.5f}, {4.5f, 2.5f}));
}

TEST(NavigationGrid, HasTheSameClearanceFromCellsAsFromSolids) {
  World world;
  NavigationGrid given(24, 20, 0.5f);
  for (const GridCell cell : {GridCell{0, 0}, {12, 9}, {13, 9}, {20, 17}}) {
    given.set_blocked(cell);
    world.add({.type = BodyType::Static, .position = given.cell_center(cell)}, {.shape = Box{0.5f, 0.5f}});
  }
  for (const float clearance : {0.f, 0.1f, 0.5f, 0.6f, 0.75f, 1.2f, 2.5f}) {
    const NavigationGrid surveyed(world, {{0, 0}, {12, 10}}, 0.5f, {.clearance = clearance});
    EXPECT_EQ(picture_of(given.with_clearance(clearance)), picture_of(surveyed)) << clearance;
  }
}

TEST(NavigationGrid, IsBlockedByThinWallsAndFollowsChanges) {
  World world;
  const Body wall = world.add({.type = BodyType::Static}, {.shape = Segment{{2, 0.1f}, {2, 1.9f}}});
  world.add({.position = {4.5f, 0.5f}}, unit_box);
  world.add({.type = BodyType::Static, .position = {0.5f, 0.5f}}, {.shape = Box{1, 1}, .trigger = true});
  NavigationGrid grid(world, {{0, 0}, {4.5f, 2}}, 1);
  EXPECT_EQ(picture_of(grid), ".@@..\n.@@..\n");
  const Bounds was = wall.colliders()[0].bounds();
  wall.remove();
  grid.survey(world, was);
  grid.survey(world, {{4, 0}, {5, 1}}, {.moving = true});
  EXPECT_EQ(picture_of(grid), "....@\n.....\n");
}

TEST(NavigationGrid, IsMadeFromATilemapAndFollowsItsTiles) {
  const Tilemap map{.cell_size = {32, 32},
                    .columns = 5,
                    .cells = {0, 1, 0, 2, 0, 0, 1, 0, 3, 0, 0, 0, 0, 4, 0},
                    .tiles = {{}, {.solid_sides = side::top}, {.trigger = true}, {.form = TileForm::RisingSlope}}};
  for (const Up up : {Up::NegativeY, Up::PositiveY}) {
    World world({.units_per_meter = 100, .up = up});
    const Collider tiles = world.add({.type = BodyType::Static, .position = {1000.3f, -77}}).add({.shape = map});
    NavigationGrid grid(tiles);
    EXPECT_EQ(picture_of(grid), up == Up::NegativeY ? ".@...\n.@...\n...@.\n" : "...@.\n.@...\n.@...\n");
    const auto length = [&] {
      const auto way = Pathfinder().find(grid, tiles.cell_center({0, 0}), tiles.cell_center({2, 0}));
      return way ? way->length : -1;
    };
    EXPECT_EQ(length(), 6);
    for (const auto& [cell, tile, expected] : {std::tuple{Cell{1, 2}, 1, -1}, {{1, 0}, 0, 2}}) {
      tiles.set_tile(cell, static_cast<TileIndex>(tile));
      grid.survey(tiles, cell);
      EXPECT_EQ(length(), expected);
      EXPECT_EQ(picture_of(grid), picture_of(NavigationGrid(tiles)));
    }
  }
}

TEST(NavigationGrid, RefusesAbsurdSizesAndBrokenMaps) {
  const World world;
  EXPECT_TRUE(refuses(world, "at most", [] { NavigationGrid(60000, 60000); }));
  EXPECT_TRUE(refuses(world, "cell_size", [&] { NavigationGrid(world, {{0, 0}, {1, 1}}, 0); }));
  EXPECT_TRUE(refuses(world, "outside the grid", [] { NavigationGrid(2, 2).set_blocked({2, 0}); }));
  EXPECT_TRUE(refuses(world, "cost", [] { NavigationGrid(2, 2).set_cost({0, 0}, 0.5f); }));
  EXPECT_TRUE(refuses(world, "line 6: the row has 1 cells", [] { drawn({"..", "."}); }));
  EXPECT_TRUE(refuses(world, "line 5: column 2", [] { drawn({".x"}); }));
  EXPECT_TRUE(refuses(world, "line 1", [] { io::read_grid_map("{}"); }));
  EXPECT_EQ(picture_of(io::read_grid_map("type octile\r\nwidth 7\r\nheight 1\r\nmap\r\n.GS@OTW")), "...@@@@\n");
}

TEST(FlowField, LeadsACrowdToTheNearestGoalWithoutTouchingAWall) {
  const NavigationGrid grid = drawn({"....@.....", ".@@.@.@@@.", ".@..@...@.", ".@@@@@@.@.", "........@."});
  const std::array<Vec2, 2> goals{{{2.5f, 2.5f}, {9.5f, 4.5f}}};
  const FlowField field(grid, goals);
  for (const auto& [start, goal] : {std::pair{Vec2{0.1f, 4.9f}, goals[0]}, {{7.2f, 3.3f}, goals[1]}}) {
    Vec2 walker = start;
    for (int step = 0; step < 400; ++step) {
      walker = walker + 0.1f * field.direction(walker);
      ASSERT_FALSE(grid.blocked(grid.cell_at(walker))) << walker;
    }
    EXPECT_EQ(grid.cell_at(walker), grid.cell_at(goal));
  }
  EXPECT_TRUE(near(field.direction({4.9f, 1.5f}), {1, 0}));
}

}  // namespace
}  // namespace carom::testing
