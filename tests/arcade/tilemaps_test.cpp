// Tilemaps, and the periodic world.
#include "arcade/playroom.hpp"
#include "carom/save.hpp"

namespace carom::testing {
namespace {

class Tilemaps : public ::testing::Test {
 protected:
  World world{pixels};
};

TEST_F(Tilemaps, NothingCatchesOnSeamsOfFullOneWayOrLowTiles) {
  for (const Shape& shape : {Shape{Box{30, 30}}, Shape{Circle{15}}, Shape{Capsule{{-9, 0}, {9, 0}, 15}}}) {
    for (const BodyType type : {BodyType::Arcade, BodyType::Dynamic}) {
      for (const std::string_view row : {"####---#-#--########", "____________________"}) {
        World level(pixels);
        add_map(level, {row});
        const float y = row[0] == '#' ? -15 : -3;
        const Body body =
            level.add({.type = type, .position = {30, y}, .velocity = {270, 0}}, {.shape = shape, .friction = 0});
        const std::vector<Event> events = run(level, 120);
        EXPECT_TRUE(near(body.position(), {570, y}, 0.1f)) << shape.index() << row;
        EXPECT_EQ(count(events, EventType::Enter), 1);
        EXPECT_EQ(count(events, EventType::Exit), 0);
      }
    }
  }
}

TEST_F(Tilemaps, CoinsAndSpikesReportCellByCellToABodyThatStandsOnTheMap) {
  for (const BodyType type : {BodyType::Arcade, BodyType::Dynamic}) {
    World level(pixels);
    const Collider map = add_map(level, {"...oo.......", "#######^^###"});
    level.add({.type = type, .position = {20, 17}, .velocity = {160, 0}}, {.shape = Box{30, 30}, .friction = 0});
    std::vector<std::pair<int, Tag>> entered;
    int exits = 0;
    for (int step = 0; step < 120; ++step) {
      for (const Event& event : run(level, 1)) {
        exits += event.type == EventType::Exit ? 1 : 0;
        if (event.type != EventType::Enter) continue;
        entered.emplace_back(event.a.cell->column, event.a.collider_tag);
        if (event.a.cell->column == 3) map.set_tile(*event.a.cell, 0);
      }
    }
    // Between the two spikes it touches no plain tile.
    EXPECT_EQ(entered, (decltype(entered){{0, 0}, {3, 0}, {4, 0}, {7, spike}, {8, spike}, {9, 0}}));
    EXPECT_EQ(exits, 5);
  }
}

TEST_F(Tilemaps, RemovingTheMapGivesEachCellItsExit) {
  const Collider map = add_map(world, {"oo.", "#^#"});
  world.add({.position = {32, 17}}, {.shape = Box{40, 30}});
  EXPECT_EQ(count(run(world, 90), EventType::Enter), 4);
  EXPECT_EQ(world.events(EventType::Stay).size(), 4U);
  map.remove();
  const std::vector<Event> exits = run(world, 1);
  ASSERT_EQ(exits.size(), 4U);
  EXPECT_EQ(exits[3].a.cell, (Cell{1, 1}));
  EXPECT_EQ(exits[3].a.collider_tag, spike);
}

TEST_F(Tilemaps, AnEditWakesOnlyWhatIsNearAndRewinds) {
  const Collider map = add_map(world, {"########", "########"});
  const Body near_crate = world.add({.position = {48, -10}}, {.shape = Box{20, 20}});
  const Body far_crate = world.add({.position = {200, -10}}, {.shape = Box{20, 20}});
  run(world, 90);
  const Snapshot before = world.snapshot();
  const std::uint64_t hash = world.hash();
  map.set_tile({1, 0}, 0);
  run(world, 20);
  EXPECT_NEAR(near_crate.position().y, 22, 0.5f);
  EXPECT_FALSE(far_crate.awake());
  world.restore(before);
  EXPECT_EQ(map.tile({1, 0}), 1);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_TRUE(refuses(world, "outside the map", [&] { map.set_tile({8, 0}, 1); }));
  EXPECT_TRUE(refuses(world, "no tile 9", [&] { map.set_tile({0, 0}, 9); }));
}

TEST_F(Tilemaps, RaysNameTheCellAndPassNoSeamAlsoAtNegativeCoordinates) {
  Tilemap tiles = map_of({"o..#", "####", "####"});
  tiles.first = {-3, -1};
  const Collider map = world.add({.type = BodyType::Static}, {.shape = tiles}).colliders()[0];
  EXPECT_EQ(map.cell_at({-70, -1}), (Cell{-3, -1}));
  EXPECT_EQ(map.cell_center({-3, -1}), (Vec2{-80, -16}));
  const std::optional<Hit> down = world.cast_ray({-32, -100}, {-32, 100});
  ASSERT_TRUE(down);
  EXPECT_EQ(down->point, (Vec2{-32, 0}));
  EXPECT_EQ(down->normal, (Vec2{0, -1}));
  EXPECT_EQ(world.cast_ray({-200, -16}, {200, -16})->cell, (Cell{0, -1}));
  EXPECT_EQ(world.cast_ray({-200, -16}, {200, -16}, {.triggers = true})->point, (Vec2{-88, -16}));
  EXPECT_FALSE(world.cast_ray({-80, 20}, {20, 50})) << "it stays inside";
  EXPECT_EQ(world.overlap_point({-32, 32}).size(), 1U) << "on a seam";
  EXPECT_EQ(world.nearest({-40, -500}, 1000)->cell, (Cell{0, -1}));
  EXPECT_NEAR(world.cast_shape(Box{20, 20}, {{-70, -10}}, {200, 0})->distance, 60, 0.001f);

  World loaded;
  loaded.restore(load(save(world)));
  EXPECT_EQ(loaded.hash(), world.hash());
  EXPECT_EQ(loaded.collider(map).tile({-3, -1}), 5);
}

TEST_F(Tilemaps, TilesHaveTheirOwnMaterialAndMayBeLargerThanTheirCell) {
  Tilemap tiles{{32, 32},
                {},
                8,
                {1, 0, 0, 0, 0, 2, 0, 0},
                {{.material = Material{.restitution = 1}}, {.collision_scale = {3, 3}}}};
  world.add({.type = BodyType::Static}, {.shape = tiles});
  const Body ball = world.add({.position = {16, -30}, .velocity = {0, 300}, .gravity_scale = 0}, {.shape = Circle{5}});
  const Body crate = world.add({.position = {140, -60}}, {.shape = Box{10, 10}});
  const Body hero = add_arcade(world, {215, -80}, person);
  run(world, 60);
  EXPECT_NEAR(ball.velocity().y, -300, 0.5f);
  EXPECT_NEAR(crate.position().y, -37, 0.1f);
  EXPECT_EQ(hero.position().y, -56);
}

TEST_F(Tilemaps, AMapOnAMovingBodyCarriesBoth) {
  const Collider map = add_map(world, {"#......#", "########"}, {.type = BodyType::Kinematic});
  map.set_material({.friction = 1});
  const Body hero = add_arcade(world, {100, 8}, person);
  const Body crate = world.add({.position = {160, 22}, .velocity = {50, -30}}, {.shape = Box{20, 20}});
  map.body().set_velocity({50, -30});
  run(world, 120);
  EXPECT_TRUE(near(hero.position(), {200, -52}, 0.9f));
  EXPECT_TRUE(near(crate.position(), {260, -38}, 0.1f));
}

TEST_F(Tilemaps, BadMapsAreRefused) {
  const auto add = [&](const Tilemap& map) { return [this, map] { world.add({}, {.shape = map}); }; };
  EXPECT_TRUE(refuses(world, "whole rows of 2", add({.columns = 2, .cells = {0, 0, 0}})));
  EXPECT_TRUE(refuses(world, "cells[1]: there is no tile 3", add({.columns = 2, .cells = {0, 3}})));
  EXPECT_TRUE(refuses(world, "tiles[0].shape: a circle",
                      add({.columns = 1, .cells = {1}, .tiles = {{.shapes = {{Circle{0}}}}}})));
  EXPECT_TRUE(refuses(world, "cannot take a tilemap", [&] { (void)world.overlap_shape(map_of({"#"}), {}); }));
}

class Periodic : public ::testing::Test {
 protected:
  static constexpr Wrap repeating{WrapMode::World};
  World world{{.units_per_meter = 100, .up = Up::NegativeY, .gravity = {0, 980}, .wrap_x = Limits{0, 320}}};
};

TEST_F(Periodic, TheFloorHasNoSeamForAnyBody) {
  add_map(world, {"##########"}, {.type = BodyType::Static, .wrap = repeating});
  const ColliderDef smooth{.shape = Box{30, 30}, .friction = 0};
  const Body hero =
      world.add({.type = BodyType::Arcade, .position = {100, -15}, .velocity = {-200, 0}, .wrap = repeating}, smooth);
  const Body crate = world.add({.position = {200, -15}, .velocity = {-200, 0}, .wrap = repeating}, smooth);
  const std::vector<Event> events = run(world, 240);
  EXPECT_TRUE(near(hero.position(), {260, -15}, 0.01f));
  EXPECT_TRUE(near(crate.position(), {40, -15}, 0.1f));
  EXPECT_EQ(count(events, EventType::Enter), 2);
  EXPECT_EQ(count(events, EventType::Exit), 0);
}

TEST_F(Periodic, BodiesMeetSweepAndAreSeenAcrossTheSeam) {
  world.set_gravity({});
  const ColliderDef ball{.shape = Circle{10}, .friction = 0, .restitution = 1};
  const Body cue = world.add({.position = {280, 0}, .velocity = {120, 0}, .wrap = repeating}, ball);
  const Body struck = world.add({.position = {5, 0}, .wrap = repeating}, ball);
  const Body wall =
      world.add({.type = BodyType::Static, .position = {50, 150}, .wrap = repeating}, {.shape = Box{2, 200}});
  const Body shot =
      world.add({.type = BodyType::Arcade, .position = {200, 100}, .velocity = {15000, 0}, .wrap = repeating},
                {.shape = Circle{4}});
  const Body bullet =
      world.add({.position = {200, 200}, .velocity = {15000, 0}, .wrap = repeating}, {.shape = Circle{4}});
  const Body outsider = world.add({.position = {200, 150}, .velocity = {15000, 0}}, {.shape = Circle{4}});
  run(world, 30);
  EXPECT_NEAR(cue.velocity().x, 0, 0.01f);
  EXPECT_NEAR(struck.velocity().x, 120, 0.01f);
  EXPECT_NEAR(shot.position().x, 45, 0.01f);
  EXPECT_NEAR(bullet.position().x, 45, 0.2f);
  EXPECT_GT(outsider.position().x, 7000);
  const std::optional<Hit> hit = world.cast_ray({300, 60}, {500, 60});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->body, wall.id());
  EXPECT_EQ(hit->point, (Vec2{369, 60}));
  EXPECT_FLOAT_EQ(world.nearest({310, 240}, 1000, {.ignore = bullet})->distance, 59);
}

TEST_F(Periodic, AJointedFigureCrossesAsOne) {
  world.set_gravity({});
  const auto add = [&](float x) {
    return world.add({.position = {x, 0}, .velocity = {100, 0}, .wrap = repeating}, {.shape = Circle{5}});
  };
  const Body front = add(300);
  const Body back = add(270);
  world.add_joint({.type = JointType::Distance, .a = front, .b = back, .anchor = {300, 0}, .anchor_b = Vec2{270, 0}});
  run(world, 60);
  EXPECT_NEAR(front.position().x, 80, 0.01f);
  EXPECT_NEAR(back.position().x, 50, 0.01f);
}

TEST_F(Tilemaps, ABodyInsideAOneWayTileDoesNotSlideThroughTheSolidOnes) {
  add_map(world, {"###", "...", ".-#"});
  const Body body = add_arcade(world, {48, 80}, {.shape = Box{10, 10}});
  EXPECT_NEAR(body.move_and_slide({0, -100}).moved.y, -43, 0.05f);
}

}  // namespace
}  // namespace carom::testing
