// Groups, mixing, bumpers, thick and one-sided lines, hulls, and cover from explosions.
#include <algorithm>
#include <unordered_set>

#include "carom/formulas.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

TEST(Groups, OnlyTheSameNegativeGroupPassesThrough) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Arcade}) {
    for (const auto& [first, second] : {std::pair(-1, -1), {-1, -2}, {1, 1}, {0, 0}}) {
      World world(space);
      const Body shot = world.add({.type = type, .velocity = {50, 0}}, {.shape = Circle{0.1f}, .group = first});
      world.add({.type = BodyType::Static, .position = {5, 0}}, {.shape = Box{1, 1}, .group = second});
      const bool passes = first == -1 && second == -1;
      EXPECT_EQ(run(world, 30).empty(), passes);
      EXPECT_EQ(shot.position().x > 20, passes);
    }
  }
}

TEST(Groups, JoiningAGroupDropsARestingBodyThrough) {
  World world(earth);
  add_ground(world).colliders()[0].set_group(-3);
  const Body crate = world.add({.position = {0, 0.5f}}, unit_box);
  run(world, 60);
  crate.colliders()[0].set_group(-3);
  EXPECT_EQ(count(run(world, 60), EventType::Exit), 1);
  EXPECT_LT(crate.position().y, -4);
}

TEST(Overlaps, ShotThatStartsInsideItsArcadeShooterDoesNotShoveHim) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Arcade}) {
    World world(space);
    const Body shooter = world.add({.type = BodyType::Arcade}, {.shape = Box{1, 2}});
    run(world, 5);
    const Body shot = world.add({.type = type, .position = {0.2f, 0}, .velocity = {2, 0}}, {.shape = Circle{0.1f}});
    run(world, 30);
    EXPECT_EQ(shooter.position(), Vec2{});
    EXPECT_TRUE(near(shot.velocity(), {2, 0}, 0.01f));
  }
}

TEST(Mixing, EachRuleGivesItsFrictionAndItsRestitution) {
  for (const auto& [mix, value] : {std::pair(Mix::Average, 0.5f),
                                   {Mix::Geometric, 0.4f},
                                   {Mix::Min, 0.2f},
                                   {Mix::Max, 0.8f},
                                   {Mix::Product, 0.16f}}) {
    World world(earth);
    world.add({.type = BodyType::Static, .position = {0, -0.5f}},
              {.shape = Box{200, 1}, .friction = 0.8f, .restitution = 0.8f});
    const Body crate =
        world.add({.position = {0, 0.25f}, .velocity = {3, 0}}, {.shape = Box{2, 0.5f}, .friction = 0.2f});
    const Body ball = world.add({.position = {-9, 1}, .velocity = {0, -5}, .gravity_scale = 0},
                                {.shape = Circle{0.5f}, .restitution = 0.2f});
    world.set_friction_mix(mix);
    world.set_restitution_mix(mix);
    run(world, 150);
    EXPECT_NEAR(crate.position().x, 9 / (2 * value * g), 0.03f);
    EXPECT_NEAR(ball.velocity().y, 5 * value, 0.01f);
  }
}

TEST(Mixing, BumperAddsSpeed) {
  World world(space);
  world.add({.type = BodyType::Static}, {.shape = Circle{1}, .restitution = 1.5f});
  const Body ball = world.add({.position = {3, 0}, .velocity = {-4, 0}}, {.shape = Circle{0.2f}});
  run(world, 60);
  EXPECT_NEAR(ball.velocity().x, 6, 0.01f);
}

TEST(OneSided, LoopKeepsInOrLetsInByItsWindingAtAnySpeedAndInAMirror) {
  const std::vector<Vec2> ring{{-5, -5}, {5, -5}, {7, 0}, {5, 5}, {-5, 5}};
  for (const BodyType type : {BodyType::Dynamic, BodyType::Arcade}) {
    for (const float mirror : {1.0f, -1.0f}) {
      for (int way = 0; way < 16; ++way) {
        const Vec2 out{std::cos(pi * static_cast<float>(way) / 8), std::sin(pi * static_cast<float>(way) / 8)};
        const float speed = way % 3 == 0 ? 200 : 15;
        World world(space);
        world.add({.type = BodyType::Static, .scale = {mirror, 1}}, {.shape = Chain{ring, true}, .one_sided = true});
        const Body ball =
            world.add({.type = type, .position = 12 * out, .velocity = -speed * out}, {.shape = Circle{0.3f}});
        run(world, 120);
        const Vec2 place{mirror * ball.position().x, ball.position().y};
        EXPECT_TRUE(place.x > -5 && std::abs(place.y) < 5 && place.x + 0.4f * std::abs(place.y) < 7) << way << place;
      }
    }
  }
}

TEST(OneSided, CharacterWalksUpAOneSidedHillAndCannotDropThroughIt) {
  World world(earth);
  world.add({.type = BodyType::Static}, {.shape = Chain{{{-5, 0}, {1, 0}, {5, 2}, {30, 2}}}, .one_sided = true});
  const Body hero = world.add({.type = BodyType::Arcade, .position = {0, 0.6f}, .arcade = {.platformer = Platformer{}}},
                              {.shape = Box{0.6f, 1}});
  for (int step = 0; step < 200; ++step) {
    hero.control({.move = 1});
    world.step(dt);
  }
  EXPECT_FALSE(hero.drop_through());
  EXPECT_GT(hero.position().x, 6);
  EXPECT_NEAR(hero.position().y, 2.5f, 0.01f);
}

TEST(Lines, ThickChainHoldsABallAtItsRadiusAndHasWeight) {
  World world(earth);
  const Chain line{{{-4, 0}, {0, 0}, {4, 0}}};
  world.add({.type = BodyType::Static}, {.shape = line, .radius = 0.25f});
  const Body ball =
      world.add({.position = {-2, 0.75f}, .velocity = {3, 0}, .angular_velocity = -6}, {.shape = Circle{0.5f}});
  run(world, 60);
  EXPECT_TRUE(near(ball.position(), {1, 0.75f}, 0.01f));
  const float capsule = 8 * 0.5f + pi * 0.25f * 0.25f;
  EXPECT_NEAR(world.add({}, {.shape = line, .radius = 0.25f}).mass(), capsule, 1e-4f);
  EXPECT_NEAR(world.add({}, {.shape = Segment{{-4, 0}, {4, 0}}, .radius = 0.25f}).mass(), capsule, 1e-4f);
  EXPECT_TRUE(refuses(world, "radius", [&] { ball.colliders()[0].set_radius(1); }));
  EXPECT_TRUE(refuses(world, "one_sided", [&] { ball.colliders()[0].set_one_sided(true); }));
}

TEST(Shapes, NewShapeKeepsTheOffsetAndTheAngleThatAreLeftOut) {
  World world;
  const Collider collider = world.add({}).add({.shape = Circle{1}, .offset = {2, 3}, .angle = 1});
  collider.set_shape(Box{1, 2});
  EXPECT_EQ(collider.offset(), (Vec2{2, 3}));
  collider.set_shape(Box{1, 2}, {});
  EXPECT_EQ(collider.offset(), Vec2{});
  EXPECT_EQ(collider.angle(), 1);
}

TEST(Shapes, HullKeepsOnlyTheCorners) {
  const Polygon hull = convex_hull({{1, 1}, {2, 2}, {0, 2}, {1, 0}, {0, 0}, {2, 2}, {2, 0}, {0.5f, 1.5f}});
  EXPECT_EQ(hull.points, (std::vector<Vec2>{{0, 0}, {2, 0}, {2, 2}, {0, 2}}));
  EXPECT_THROW((void)convex_hull({{0, 0}, {1, 1}, {2, 2}, {1, 1}}), Error);
  EXPECT_THROW((void)convex_hull({}), Error);
}

TEST(Explosions, WallGivesCoverByTheShareThatItHides) {
  const auto speed_behind = [](float top, Layers cover) {
    World world(space);
    add_ground(world);
    world.add({.type = BodyType::Static, .position = {4.4f, top - 2}}, {.shape = Box{0.1f, 4}});
    const Body crate = world.add({.position = {5, 0.5f}}, unit_box);
    world.explode({.center = {0, 0.5f}, .radius = 9, .impulse_per_length = 2, .cover = cover});
    return crate.velocity().x;
  };
  EXPECT_FLOAT_EQ(speed_behind(2, 0), 1);
  EXPECT_FLOAT_EQ(speed_behind(2, 2), 1);
  EXPECT_FLOAT_EQ(speed_behind(0, all_layers), 1);
  EXPECT_NEAR(speed_behind(0.5f, all_layers), 0.5f, 0.07f);
  EXPECT_EQ(speed_behind(2, all_layers), 0);
}

TEST(Explosions, MineOnTheGroundIsNotHiddenByItAndThickGroundStillCoversWhatIsBelow) {
  for (const bool thick : {false, true}) {
    for (const float height : {-1e-4f, 0.0f, 1e-4f}) {
      World world(space);
      world.add({.type = BodyType::Static, .position = {0, thick ? -0.5f : 0}},
                {.shape = thick ? Shape(Box{18, 1}) : Shape(Segment{{-9, 0}, {9, 0}})});
      const Body above = world.add({.position = {4, 0.5f}}, unit_box);
      const Body below = world.add({.position = {4, -2}}, unit_box);
      world.explode({.center = {0, height}, .radius = 9, .impulse_per_length = 2, .cover = all_layers});
      EXPECT_NEAR(above.velocity().x, 2 * (1 - 3.5f / 9), 0.1f) << thick << ' ' << height;
      EXPECT_TRUE(!thick || height < 0 || below.velocity().x == 0) << height;
    }
  }
}

TEST(ThickLines, StraightChainHasTheInertiaOfItsCapsule) {
  const auto inertia_of = [](const Shape& shape) {
    World world(space);
    return world.add({}, {.shape = shape, .radius = 0.25f}).inertia();
  };
  const float capsule = inertia_of(Segment{{-1, 0}, {1, 0}});
  EXPECT_NEAR(inertia_of(Chain{{{-1, 0}, {0.3f, 0}, {1, 0}}}), capsule, 0.02f * capsule);
}

TEST(ThickLines, PiecesThatOverlapDisplaceTheirWaterOnce) {
  const ColliderDef chain{.shape = Chain{{{-1, 0}, {-0.5f, 0}, {0, 0}, {0.5f, 0}, {1, 0}}}, .radius = 0.25f};
  const ColliderDef angle{.shape = Polygon{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 0.25f}};
  for (const ColliderDef& collider : {chain, angle}) {
    World world(earth);
    world.add({.type = BodyType::Static}, {.shape = Box{50, 50}, .zone = Zone{.density = 0.8f}});
    const Body body = world.add({}, collider);
    run(world, 60);
    EXPECT_NEAR(body.velocity().y, -0.2f * g, 0.02f);
  }
}

TEST(Bumpers, SendABallNoFasterThanTheTopSpeed) {
  World world(space);
  world.add({.type = BodyType::Static, .position = {10, 0}}, {.shape = Box{2, 50}, .restitution = 3});
  const Body ball = world.add({.velocity = {5e4f, 0}}, {.shape = Circle{0.5f}});
  run(world, 3);
  EXPECT_NEAR(ball.velocity().x, -1e5f, 1e3f);
}

TEST(Throws, ThrowUnderTheWorldsGravityArrivesWhereYIsDown) {
  World world(pixels);
  const Body ball = world.add({.velocity = verbs::throw_velocity({300, -50}, world.gravity(), 1)});
  run(world, 60);
  EXPECT_TRUE(near(ball.position(), {300, -50}, 2));
}

TEST(Ids, AreKeysOfUnorderedContainers) {
  World world;
  const Body first = world.add({});
  std::unordered_set<BodyId> seen{first};
  first.remove();
  EXPECT_TRUE(seen.insert(world.add({})).second);
  EXPECT_TRUE(seen.contains(first));
}

}  // namespace
}  // namespace carom::testing
