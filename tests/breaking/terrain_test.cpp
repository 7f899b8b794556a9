// Carving and filling what does not move.
#include "breaking/rubble.hpp"

namespace carom::testing {
namespace {

/// 40 by 8 m, with its top left corner at the origin.
class Ground : public ::testing::TestWithParam<int> {
 protected:
  Collider add_ground(Breakable settings = {}) {
    const std::array<Shape, 3> shapes{Polygon{{{0, 0}, {40, 0}, {40, -8}, {0, -8}}}, slab_of_tiles(40, 8),
                                      region_from_heights({0, 0, 0}, 20, -8)};
    ColliderDef collider = breakable(shapes[GetParam()], std::move(settings));
    collider.friction = 0;
    return world.add({.type = BodyType::Static, .tag = 7}, collider).colliders()[0];
  }

  World world{earth};
};

TEST_P(Ground, CraterHasTheAreaOfItsCircleAndABallRestsAtItsBottom) {
  const Collider ground = add_ground();
  const Body ball = world.add({.position = {10.3f, 0.25f}}, {.shape = Circle{0.25f}});
  run(world, 60);
  ASSERT_FALSE(ball.awake());
  EXPECT_NEAR(world.carve(Circle{1.5f}, {{10.3f, 0}}).area, pi * 1.5f * 1.5f / 2, 1e-3f);
  EXPECT_NEAR(area_of(ground.outlines()), 320 - 3.5343, 2e-3);
  run(world, 120);
  EXPECT_NEAR(ball.position().y, -1.25f, 0.005f);
}

TEST_P(Ground, OnlyWhatIsNearACutWakesAndItsTouchGoesOn) {
  add_ground();
  world.carve(Circle{0.5f}, {{1, 0}});
  const Body near_crate = world.add({.position = {10, 0.5f}}, unit_box);
  const Body far_crate = world.add({.position = {30, 0.5f}}, unit_box);
  run(world, 60);
  world.carve(Circle{0.2f}, {{10, 0}});
  EXPECT_TRUE(near_crate.awake());
  const std::vector<Event> events = run(world, 5);
  EXPECT_FALSE(far_crate.awake());
  EXPECT_TRUE(events.empty());
  world.carve(Box{3, 4}, {{10, 0}});
  const std::vector<Event> fall = run(world, 60);
  EXPECT_EQ(count(fall, EventType::Exit), 1);
  EXPECT_EQ(count(fall, EventType::Enter), 1);
}

TEST_P(Ground, SlopingTunnelOfManyCutsIsSeamlessToBallsAndBoxes) {
  add_ground();
  const Vec2 along{std::cos(-0.1f), std::sin(-0.1f)};
  const Vec2 up{-along.y, along.x};
  const Vec2 start{2, -2};
  for (int i = 0; i < 90; ++i) world.carve(Box{1.3f, 1}, {start + 0.37f * static_cast<float>(i) * along, -0.1f});
  for (const Shape& shape : {Shape{Circle{0.2f}}, Shape{Box{0.4f, 0.4f}}}) {
    const Body slider = world.add({.position = start - 0.3f * up, .angle = -0.1f, .velocity = 5 * along},
                                  {.shape = shape, .friction = 0});
    for (int step = 0; step < 200; ++step) {
      world.step(dt);
      const Vec2 place = slider.position() - start;
      ASSERT_NEAR(place.x * up.x + place.y * up.y, -0.3f, 0.003f) << step;
    }
    EXPECT_NEAR(norm(slider.velocity()), 5 + g * std::sin(0.1f) * 200 * dt, 0.03f);
    slider.remove();
  }
}

TEST_P(Ground, CharacterWalksThroughATunnelOfCapsules) {
  add_ground();
  for (int i = 0; i < 60; ++i)
    world.carve(Capsule{{-0.5f, 0}, {0.5f, 0}, 1}, {{3 + 0.53f * static_cast<float>(i), -3.3f}});
  const Body hero =
      world.add({.type = BodyType::Arcade, .position = {3, -3.7f}, .arcade = {.platformer = Platformer{}}},
                {.shape = Box{0.5f, 1}});
  run(world, 30);
  float speed = 0;
  for (int step = 0; step < 200; ++step) {
    hero.control({.move = 1});
    world.step(dt);
    ASSERT_TRUE(hero.arcade_status().grounded) << step;
    ASSERT_GE(hero.velocity().x, speed - 1e-3f) << step;
    speed = hero.velocity().x;
  }
  EXPECT_GT(speed, 1);
  EXPECT_NEAR(hero.position().y, -3.8f, 0.005f);
}

TEST_P(Ground, FillMendsACraterAndBuildsBeyondTheOldEdge) {
  const Collider ground = add_ground();
  world.carve(Circle{1}, {{10, -3}});
  EXPECT_FALSE(is_solid(world, {10, -3}));
  EXPECT_NEAR(world.fill(Box{4, 4}, {{10, -3}}).area, pi, 1e-3f);
  EXPECT_EQ(ground.outlines().size(), 1U);
  EXPECT_EQ(ground.outlines()[0].points.size(), 4U);
  EXPECT_NEAR(world.fill(Box{2, 6}, {{20, 2}}).area, 10, 1e-3f);
  EXPECT_NEAR(world.cast_ray({20, 9}, {20, 0})->point.y, 5, 1e-4f);
  EXPECT_EQ(world.fill(Circle{1}, {{30, 5}}).area, 0);
}

TEST_P(Ground, WhatHangsOnNoAnchorFallsWithItsTagAndItsJoints) {
  const Collider ground = add_ground({.anchors = {{{0, -8}, {1, 0}}}});
  const Body lamp = world.add({.position = {38, -10}}, unit_box);
  const Joint cord = world.add_joint(
      {.type = JointType::Distance, .a = ground.body(), .b = lamp, .anchor = {38, -7.5f}, .anchor_b = Vec2{38, -10}});
  EXPECT_TRUE(world.carve(Box{1, 6}, {{35, -2}}).pieces.empty());
  const Cut cut = world.carve(Box{1, 6}, {{35, -6}});
  ASSERT_EQ(cut.pieces.size(), 1U);
  const Body lump = world.body(cut.pieces[0]);
  EXPECT_NEAR(lump.mass(), 4.5f * 8, 1e-2f);
  EXPECT_TRUE(near(lump.position(), {37.75f, -4}, 1e-3f));
  EXPECT_EQ(lump.tag(), 7U);
  EXPECT_EQ(cord.definition().a, lump.id());
  EXPECT_NEAR(area_of(ground.outlines()), 34.5 * 8, 1e-2);
  EXPECT_EQ(count(run(world, 30), EventType::Split), 1);
  EXPECT_NEAR(lump.velocity().y, -g / 2, 0.01f);
}

TEST_P(Ground, SliceDropsTheEndThatHasNoAnchor) {
  add_ground({.anchors = {{{0, -8}, {1, 0}}}});
  EXPECT_TRUE(world.slice({30, 1}, {30, -7}).pieces.empty());
  const Cut cut = world.slice({30.2f, 1}, {30.2f, -9});
  ASSERT_EQ(cut.pieces.size(), 1U);
  EXPECT_NEAR(world.body(cut.pieces[0]).mass(), 9.8f * 8, 0.01f);
}

TEST_P(Ground, WithoutAnchorsAnIslandFloatsAndASpeckIsDust) {
  add_ground();
  const auto ring_around = [](float half) {
    return Region{
        {{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}, {{{-half, -half}, {half, -half}, {half, half}, {-half, half}}}}};
  };
  EXPECT_TRUE(world.carve(ring_around(0.2f), {{5, -4}}).pieces.empty());
  world.carve(ring_around(0.004f), {{10, -4}});
  world.step(dt);
  EXPECT_TRUE(is_solid(world, {5, -4}));
  EXPECT_FALSE(is_solid(world, {10, -4}));
  ASSERT_EQ(world.events(EventType::Dust).size(), 1U);
  EXPECT_TRUE(near(world.events(EventType::Dust)[0].point, {10, -4}));
  EXPECT_NEAR(world.events(EventType::Dust)[0].area, 6.4e-5f, 1e-6f);
}

TEST_P(Ground, WatcherAndNavigationFollowCutsAndRestores) {
  add_ground();
  world.carve(Circle{0.5f}, {{1, 0}});
  ShapeWatcher watcher;
  NavigationGrid grid(world, {{0, -8}, {40, 2}}, 0.5f);
  ASSERT_EQ(watcher.update(world).size(), 1U);
  const Snapshot before = world.snapshot();
  const auto missing = [&] {
    double sum = 0;
    for (const ShapeChange& change : watcher.update(world)) {
      EXPECT_FALSE(change.whole);
      EXPECT_LT(norm(change.bounds.min - Vec2{20, -4}), 3);
      const Vec2 size = change.area.max - change.area.min;
      sum += static_cast<double>(size.x * size.y) - area_of(change.outlines);
    }
    return sum;
  };
  world.carve(Box{2.2f, 2.2f}, {{20, -4}});
  EXPECT_NEAR(missing(), 2.2 * 2.2, 1e-3);
  grid.follow(world);
  EXPECT_FALSE(grid.blocked(grid.cell_at({20.1f, -4.1f})));
  world.step(dt);
  EXPECT_TRUE(watcher.update(world).empty());
  world.restore(before);
  EXPECT_FALSE(ShapeWatcher(watcher).update(world).empty());
  EXPECT_NEAR(missing(), 0, 1e-3);
  grid.follow(world);
  EXPECT_TRUE(grid.blocked(grid.cell_at({20.1f, -4.1f})));
}

INSTANTIATE_TEST_SUITE_P(PolygonTilesAndHeights, Ground, ::testing::Range(0, 3));

TEST(Terrain, IsARegionToUsersAndHasWeightOnceItIsDynamic) {
  World world(earth);
  const Body wall = world.add({.type = BodyType::Static}, breakable(Box{20, 2}));
  world.carve(Box{1, 1}, {});
  EXPECT_EQ(std::get<Region>(wall.colliders()[0].shape()).outlines.size(), 2U);
  EXPECT_FALSE(world.overlap_point({5, 0})[0].cell);
  EXPECT_FALSE(world.cast_ray({-5, 0}, {5, 0}));
  wall.set_type(BodyType::Dynamic);
  EXPECT_NEAR(wall.mass(), 39, 1e-3f);
}

TEST(Tiles, KeepTheirSurfaceSpareTriggersAndAreWholeAgainWhenSet) {
  World world(earth);
  const Tilemap map{
      .columns = 3, .cells = {1, 2, 3}, .tiles = {{.form = TileForm::RisingSlope}, {.trigger = true}, {.tag = 9}}};
  const Collider tiles = world.add({.type = BodyType::Static}, {.shape = map}).colliders()[0];
  EXPECT_EQ(world.carve(Box{9, 1}, {}).area, 0);
  tiles.set_breakable(Breakable{});
  EXPECT_NEAR(world.carve(Box{9, 1}, {}).area, 0.125f + 0.5f, 1e-5f);
  EXPECT_EQ(tiles.tile({1, 0}), 2);
  EXPECT_EQ(world.cast_ray({2.5f, 1}, {2.5f, -1})->collider_tag, 9U);
  EXPECT_EQ(std::get<Tilemap>(tiles.shape()).cuts.size(), 2U);
  tiles.set_tile({2, 0}, 3);
  EXPECT_TRUE(is_solid(world, {2.5f, -0.1f}));
}

TEST(Lines, AreCarvedIntoShorterOnes) {
  World world(earth);
  const Body floor = world.add({.type = BodyType::Static}, breakable(Chain{{{-5, 0}, {0, 0}, {5, 0}}}));
  world.carve(Box{2, 2}, {{1.5f, 0}});
  ASSERT_EQ(floor.colliders().size(), 2U);
  EXPECT_NEAR(floor.colliders()[0].bounds().max.x, 0.5f, 1e-5f);
  EXPECT_NEAR(floor.colliders()[1].bounds().min.x, 2.5f, 1e-5f);
}

TEST(RepeatingWorld, CraterOnTheSeamIsOnBothSides) {
  World world({.wrap_x = Limits{0, 20}});
  world.add({.type = BodyType::Static, .wrap = {WrapMode::World}}, breakable(slab_of_tiles(20, 4)));
  EXPECT_NEAR(world.carve(Circle{1}, {{0.2f, -2}}).area, pi, 1e-3f);
}

TEST(Bitmap, DiscIsRoundAndARectangleWithAHoleIsSharp) {
  Bitmap bitmap{.width = 200, .pixels = std::vector<std::uint8_t>(std::size_t{200} * 100)};
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 200; ++x) {
      const bool in_disc = std::hypot(x + 0.5 - 50, y + 0.5 - 50) < 40;
      const bool in_frame = x >= 120 && y >= 10 && !(x >= 130 && x < 150 && y >= 20 && y < 30);
      bitmap.pixels[y * 200 + x] = in_disc || in_frame ? 255 : 0;
    }
  }
  const Region region = region_from_bitmap(bitmap);
  ASSERT_EQ(region.outlines.size(), 3U);
  EXPECT_LT(region.outlines[0].points.size(), 50U);
  for (const Vec2 point : region.outlines[0].points) EXPECT_NEAR(norm(point - Vec2{50, 50}), 40, 0.75f);
  EXPECT_EQ(area_of({region.outlines[1], region.outlines[2]}), 80 * 90 - 20 * 10);
}

TEST(Bitmap, SinglePixelsAndThinLinesKeepTheirArea) {
  const Region region = region_from_bitmap({.width = 6, .pixels = {255, 0, 255, 255, 255, 255}});
  EXPECT_EQ(area_of(region.outlines), 5);
}

TEST(Cutters, ThatAreDegenerateAreRefusedAndChangeNothing) {
  World world;
  const Body slab = world.add({}, breakable(Box{4, 4}));
  const Body plain = world.add({.position = {9, 0}}, unit_box);
  EXPECT_TRUE(refuses(world, "radius", [&] { world.carve(Circle{0}, {}); }));
  EXPECT_TRUE(refuses(world, "no area", [&] { world.carve(Segment{{0, 0}, {1, 1}}, {}); }));
  EXPECT_TRUE(refuses(world, "no area", [&] { world.fill(Region{{{{{0, 0}, {1, 1}, {2, 2}}}}}, {}); }));
  EXPECT_TRUE(refuses(world, "crosses", [&] { world.carve(Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}, {}); }));
  EXPECT_TRUE(refuses(world, "pose", [&] { world.carve(Circle{1}, {{NAN, 0}}); }));
  EXPECT_TRUE(refuses(world, "stroke", [&] { world.slice({1, 1}, {1, 1}); }));
  EXPECT_TRUE(refuses(world, "pieces", [&] { slab.shatter({1}); }));
  EXPECT_TRUE(refuses(world, "1000", [&] { slab.shatter({1001}); }));
  EXPECT_TRUE(refuses(world, "breakable", [&] { plain.shatter(); }));
  EXPECT_TRUE(refuses(world, "anchors", [&] { slab.colliders()[0].set_breakable(Breakable{.anchors = {{}}}); }));
}

TEST(Terrain, LiftsACharacterThatAFillBuries) {
  for (const float x : {0.f, 0.25f, 0.5f}) {
    World world;
    world.add({.type = BodyType::Static, .position = {0, -5}}, {.shape = Box{60, 10}, .breakable = Breakable{}});
    const Body hero = world.add({.type = BodyType::Arcade, .position = {x, 0.5f}, .arcade = {.character = Character{}}},
                                {.shape = Box{0.5f, 1}});
    run(world, 10);
    world.fill(Box{10, 0.8f}, {});
    run(world, 10);
    EXPECT_NEAR(hero.position().y, 0.9f, 0.01f);
  }
}

}  // namespace
}  // namespace carom::testing
