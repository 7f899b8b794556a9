// Shapes, filters, surfaces, explosions and zones in a running world.
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

TEST(Shapes, AConcavePolygonOfEitherWindingHoldsABallInItsHollow) {
  std::vector<Vec2> cup{{-2, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {-1, 1}, {-1, 3}, {-2, 3}};
  for (int winding = 0; winding < 2; ++winding) {
    World world{earth};
    add_ground(world);
    const Body body = world.add({}, {.shape = Polygon{cup}});
    const Body ball = world.add({.position = {0, 4}}, {.shape = Circle{0.5f}});
    EXPECT_FLOAT_EQ(body.mass(), 8);
    EXPECT_TRUE(near(body.center_of_mass(), {0, 1.25f}));
    EXPECT_EQ(count(run(world, 120), EventType::Enter), 2) << "pieces do not report on their own";
    EXPECT_TRUE(near(ball.position(), {0, 1.5f}, 0.01f));
    std::reverse(cup.begin(), cup.end());
  }
}

TEST(Shapes, APolygonMayHaveThousandsOfVertices) {
  std::vector<Vec2> comb{{100, -1}, {-100, -1}};
  for (int i = 0; i <= 2000; ++i) comb.push_back({0.1f * static_cast<float>(i) - 100, i % 2 == 0 ? 0 : -0.1f});
  World world{earth};
  world.add({.type = BodyType::Static}, {.shape = Polygon{comb}});
  const Body box = world.add({.position = {33, 1}}, unit_box);
  run(world, 90);
  EXPECT_TRUE(near(box.position(), {33, 0.5f}, 0.01f));
}

TEST(Shapes, AChainIsSolidFromBothSidesAndALoopIsHollow) {
  World world{earth};
  world.add({.type = BodyType::Static}, {.shape = Chain{{{-3, 3}, {-3, 0}, {3, 0}, {3, 3}}, true}});
  const Body inside = world.add({.position = {0, 1.5f}}, unit_box);
  const Body rising = world.add({.position = {2, 1.5f}, .gravity_scale = -1}, unit_box);
  const Body on_top = world.add({.position = {0, 5}}, unit_box);
  run(world, 90);
  EXPECT_NEAR(inside.position().y, 0.5f, 0.005f);
  EXPECT_NEAR(rising.position().y, 2.5f, 0.005f);
  EXPECT_NEAR(on_top.position().y, 3.5f, 0.005f);
}

TEST(Shapes, ABoxIsRoundedWithinItsSizeAndAPolygonOutsideItsPoints) {
  World world{earth};
  add_ground(world);
  const Body box =
      world.add({.position = {0, 1}, .angle = pi / 4, .fixed_rotation = true}, {.shape = Box{1, 1, 0.25f}});
  const Body wedge = world.add({.position = {5, 1}}, {.shape = Polygon{{{-1, 0}, {1, 0}, {0, 1}}, 0.2f}});
  run(world, 90);
  EXPECT_NEAR(box.position().y, 0.25f * std::sqrt(2.f) + 0.25f, 0.003f);
  EXPECT_NEAR(wedge.position().y, 0.2f, 0.003f);
}

TEST(Layers, TwoCollidersMeetOnlyWhenEachMaskHoldsTheOthersLayer) {
  World world{earth};
  const Layers ghosts = world.layer("ghosts");
  EXPECT_EQ(world.layer("ghosts"), ghosts);
  EXPECT_EQ(world.layer("default"), default_layer);
  add_ground(world).colliders()[0].set_layers(default_layer, ~ghosts);
  const Body unwanted = world.add({.position = {0, 1}}, {.shape = Circle{0.5f}, .layer = ghosts});
  const Body unwilling = world.add({.position = {2, 1}}, {.shape = Circle{0.5f}, .mask = ghosts});
  const Body usual = world.add({.position = {4, 1}}, {.shape = Circle{0.5f}, .layer = world.layer("balls")});
  EXPECT_EQ(count(run(world, 60), EventType::Enter), 1);
  EXPECT_LT(std::max(unwanted.position().y, unwilling.position().y), -3);
  EXPECT_NEAR(usual.position().y, 0.5f, 0.005f);
}

TEST(Layers, AWorldHasSixtyFour) {
  World world;
  Layers named = default_layer;
  for (int i = 1; i < 64; ++i) named |= world.layer(std::to_string(i));
  EXPECT_EQ(named, all_layers);
  EXPECT_TRUE(refuses(world, "at most 64", [&] { world.layer("one more"); }));
}

TEST(Ignoring, KeepsOnePairApartUntilItIsUndone) {
  World world{earth};
  const Body ground = add_ground(world);
  const Body ghost = world.add({.position = {0, 0.6f}}, unit_box);
  const Body other = world.add({.position = {3, 0.6f}}, unit_box);
  world.ignore(ground, ghost);
  world.ignore(ghost, ground);
  EXPECT_TRUE(world.joints().empty() && ghost.joints().empty());
  run(world, 15);
  EXPECT_FALSE(world.is_touching(ghost, ground));
  EXPECT_TRUE(world.is_touching(other, ground));
  world.ignore(ground, ghost, false);
  run(world, 60);
  EXPECT_NEAR(ghost.position().y, 0.5f, 0.005f);
}

TEST(Conveyor, CarriesTowardPositiveXOnTopWhicheverWayIsUp) {
  for (const WorldDef& units : {meters, pixels}) {
    const float meter = units.units_per_meter;
    const float up = units.up == Up::PositiveY ? meter : -meter;
    World world{units};
    const Body before = world.add({.position = {0, up}}, {.shape = Box{meter, meter}});
    const Collider belt = world.add({.type = BodyType::Static}, {.shape = Box{50 * meter, meter}}).colliders()[0];
    const Body after = world.add({.position = {3 * meter, up}}, {.shape = Box{meter, meter}});
    run(world, 60);
    belt.set_material({.surface_speed = 2 * meter});
    run(world, 12);
    EXPECT_NEAR(after.velocity().x / meter, 0.5f * 9.8f * 12 * dt, 0.03f);
    run(world, 60);
    EXPECT_NEAR(before.velocity().x / meter, 2, 0.01f);
    EXPECT_NEAR(after.velocity().x / meter, 2, 0.01f);
  }
}

TEST(RollingResistance, SlowsADiscByTwoThirdsOfItTimesGravity) {
  World world{earth};
  add_ground(world);
  const Body disc = world.add({.position = {0, 0.5f}, .velocity = {3, 0}, .angular_velocity = -6},
                              {.shape = Circle{0.5f}, .rolling_resistance = 0.15f});
  run(world, 60);
  EXPECT_NEAR(disc.velocity().x, 3 - 2 * 0.15f * g / 3, 0.03f);
  run(world, 180);
  EXPECT_FALSE(disc.awake());
}

TEST(Explosion, PushesByWidthFadingToNothingAtItsRadius) {
  World world{space};
  const Layers shielded = world.layer("shielded");
  const Body wide = world.add({.position = {2.5f, 0}, .mass = 1}, {.shape = Box{1, 2}});
  const Body ball = world.add({.position = {0, -3.5f}, .mass = 1}, {.shape = Circle{0.5f}});
  const Body distant = world.add({.position = {-4.6f, 0}}, unit_box);
  const Body masked = world.add({.position = {0, 2}}, {.shape = Box{1, 1}, .layer = shielded});
  run(world, 60);
  world.explode({.radius = 4, .impulse_per_length = 8, .mask = ~shielded});
  EXPECT_TRUE(near(wide.velocity(), {8 * 2 * 0.5f, 0}));
  EXPECT_TRUE(near(ball.velocity(), {0, -8 * 1 * 0.25f}));
  EXPECT_FALSE(distant.awake() || masked.awake());
}

Collider add_zone(World& world, const Zone& zone) {
  return world.add({.type = BodyType::Static, .position = {0, -50}}, {.shape = Box{100, 100}, .zone = zone})
      .colliders()[0];
}

TEST(Zones, GravityReplacesTheWorldsAndOverlappingOnesGiveTheirMean) {
  World world{earth};
  add_zone(world, {.gravity = Vec2{6, 0}});
  const Body inside = world.add({.position = {0, -9}}, unit_box);
  const Body outside = world.add({.position = {0, 9}}, unit_box);
  run(world, 10);
  EXPECT_TRUE(near(inside.velocity(), {1, 0}));
  EXPECT_TRUE(near(outside.velocity(), {0, -10 * g * dt}));
  add_zone(world, {.gravity = Vec2{6, 12}});
  run(world, 10);
  EXPECT_TRUE(near(inside.velocity(), {2, 1}));
}

TEST(Zones, WindBringsABodyToItsSpeedAtTheRateOfTheDrag) {
  World world{space};
  add_zone(world, {.wind = {5, 0}, .drag = 2});
  const Body leaf = world.add({.position = {0, -9}}, unit_box);
  run(world, 30);
  EXPECT_NEAR(leaf.velocity().x, 5 * (1 - std::pow(1 + 2 * dt, -30)), 1e-3);
}

TEST(Zones, ABodyFloatsAsDeepAsArchimedesSaysAndADenserOneSinks) {
  World world{earth};
  add_zone(world, {.drag = 3, .density = 4});
  const Body raft = world.add({.position = {0, 1}, .angle = 0.3f}, {.shape = Box{4, 1}});
  const Body stone = world.add({.position = {9, -2}}, {.shape = Box{1, 1}, .density = 8});
  run(world, 900);
  EXPECT_NEAR(raft.position().y, 0.25f, 0.005f);
  EXPECT_NEAR(raft.angle(), 0, 0.005f);
  EXPECT_NEAR(stone.velocity().y, -0.5f * g / 3, 0.1f);
}

TEST(Zones, WakeASleeperWhenTheyArriveAndWhenTheyGo) {
  World world{earth};
  const Body ceiling = add_ground(world);
  const Body floor = add_ground(world);
  ceiling.set_position({0, -5.5f});
  floor.set_position({0, -9.5f});
  const Body box = world.add({.position = {0, -8.5f}}, unit_box);
  run(world, 60);
  ASSERT_FALSE(box.awake());
  const Collider zone = add_zone(world, {.gravity = Vec2{0, g}});
  run(world, 120);
  EXPECT_NEAR(box.position().y, -6.5f, 0.005f);
  ASSERT_FALSE(box.awake());
  zone.set_zone({});
  zone.set_trigger(true);
  run(world, 120);
  EXPECT_NEAR(box.position().y, -8.5f, 0.005f);
}

}  // namespace
}  // namespace carom::testing
