// What characters stand on, swim in and slide off.
#include "arcade/playroom.hpp"

namespace carom::testing {
namespace {

using Footing = Playroom;
INSTANTIATE_TEST_SUITE_P(Hertz, Footing, step_rates);

TEST_P(Footing, ItSlidesDownASteepFaceAsFastWhateverTheStickSays) {
  const float slope = 60 * degree;
  world.add({.type = BodyType::Static, .angle = slope}, {.shape = Segment{{-9000, 0}, {9000, 0}}});
  for (const ColliderDef& shape : {person, round_person}) {
    for (const float move : {0.f, -1.f}) {
      const Body hero = add_hero({0, -25}, {.platformer = Platformer{}}, shape);
      hero.control({.move = move});
      play(0.5f);
      const float speed = hero.velocity().y;
      play(1);
      EXPECT_NEAR(hero.velocity().y - speed, gravity * std::sin(slope) * std::sin(slope), 10) << move;
      hero.remove();
    }
  }
}

TEST_P(Footing, ItStandsInAnyNotchOrCrackAndJumpsOut) {
  for (const ColliderDef& shape : {person, round_person}) {
    for (const auto& [left, right] :
         {std::pair(-40.f, 40.f), std::pair(0.f, 40.f), std::pair(-18.f, 20.f), std::pair(10.f, 60.f)}) {
      const Body notch =
          world.add({.type = BodyType::Static}, {.shape = Chain{{{2 * left, -120}, {0, 0}, {2 * right, -120}}}});
      const Body hero = add_hero({left + right, -130}, {.platformer = Platformer{}}, shape);
      play(1.5f);
      EXPECT_TRUE(hero.arcade_status().grounded) << left;
      hero.control({.jump = true});
      EXPECT_GT(rise_of(hero, 0.6f), left > 0 ? 80 : 99) << left;
      hero.remove();
      notch.remove();
    }
  }
}

TEST_P(Footing, ItKeepsItsPaceAtTheFootOfASlopeWhereverItsStrideEnds) {
  add_map(world, {"....../##", "...../###", "..../####", "#########"});
  for (int i = 0; i < 200; ++i) {
    const Body hero = add_hero({30 + 0.05f * static_cast<float>(i), 96});
    hero.control({.move = 1});
    play(0.15f);
    play(0.35f, [&] { ASSERT_EQ(hero.velocity().x, 300) << i; });
    hero.remove();
  }
}

TEST_P(Footing, AJumpClearsALiftByItsHeightWhicheverWayThatGoes) {
  for (const float speed : {-500.f, 500.f}) {
    const Body lift = add_block(world, {0, 10}, {400, 20}, BodyType::Kinematic);
    const Body hero = add_hero({0, 0});
    play(0.1f);
    lift.set_velocity({0, speed});
    play(0.1f);
    hero.control({.jump = true});
    float clearance = 0;
    play(1.2f, [&] { clearance = std::max(clearance, lift.position().y - 34 - hero.position().y); });
    EXPECT_NEAR(clearance, 100, 0.5f) << speed;
    EXPECT_TRUE(hero.arcade_status().grounded);
    hero.remove();
    lift.remove();
  }
}

TEST_P(Footing, DownIsWhereItsGravityPoints) {
  for (const float angle : {90 * degree, -130 * degree, 20 * degree}) {
    const auto turned = [&](Vec2 v) {
      return Vec2{std::cos(angle) * v.x - std::sin(angle) * v.y, std::sin(angle) * v.x + std::cos(angle) * v.y};
    };
    world.set_gravity(turned({0, gravity}));
    const Body level =
        world.add({.type = BodyType::Static, .position = turned({0, 50}), .angle = angle}, {.shape = Box{4000, 100}});
    level.add({.shape = Box{1000, 16}, .offset = {600, -50}});
    const Body hero = add_hero(turned({0, -16}) + Vec2{0, 24}, {.character = walker, .platformer = Platformer{}},
                               {.shape = Circle{16}});
    play(0.2f);
    hero.control({.move = 1});
    play(1, [&] { ASSERT_TRUE(hero.arcade_status().grounded); });
    EXPECT_TRUE(near(hero.position(), turned({300 * (0.95f + 0.5f * step), -24}), 1)) << angle;
    hero.control({});
    play(0.2f);
    const Vec2 start = hero.position();
    hero.control({.jump = true});
    play(std::sqrt(200 / gravity));
    EXPECT_TRUE(near(hero.position(), start + turned({0, -100}), 0.5f)) << angle;
    hero.remove();
    level.remove();
  }
}

TEST_P(Footing, ItFloatsSwimsDivesAndJumpsOutOfWater) {
  add_block(world, {0, 550}, {4000, 100});
  add_block(world, {800, 270}, {400, 600});
  // Twice as dense as the hero, which is 0.1152 square metres.
  world.add({.type = BodyType::Static, .position = {0, 250}},
            {.shape = Box{4000, 500}, .zone = Zone{.drag = 3, .density = 140 / 0.1152f}});
  const Body hero = add_hero({0, 300});
  const Body diver = add_hero({-500, 300}, {.platformer = Platformer{}, .ignore_zones = true});
  play(8);
  EXPECT_NEAR(hero.position().y, 0, 0.5f);
  EXPECT_TRUE(hero.arcade_status().swimming);
  EXPECT_NEAR(diver.position().y, 476, 0.01f);
  hero.control({.down = true});
  play(2);
  EXPECT_GT(hero.position().y, 200);
  hero.control({.jump = true});
  play(step);
  EXPECT_NEAR(hero.velocity().y, -0.5f * std::sqrt(200 * gravity), 25);
  hero.control({.move = 1});
  play(1);
  EXPECT_NEAR(hero.velocity().x, 180, 20);
  play(4);
  hero.control({.move = 1, .jump = true});
  play(1);
  EXPECT_NEAR(hero.position().y, -54, 0.01f);
  EXPECT_FALSE(hero.arcade_status().swimming);
}

TEST_P(Footing, ZonesBlowArcadeBodiesAlongAndTurnTheirGravity) {
  add_level();
  add_block(world, {5000, -350}, {400, 100});
  world.add({.type = BodyType::Static, .position = {0, -200}},
            {.shape = Box{4000, 400}, .zone = Zone{.wind = {300, 0}, .drag = 3}});
  world.add({.type = BodyType::Static, .position = {5000, -200}},
            {.shape = Box{400, 400}, .zone = Zone{.gravity = Vec2{0, -gravity}}});
  const Body leaf = add_arcade(world, {-1000, -8}, {.shape = Circle{8}});
  const Body hero = add_hero({0, 0});
  const Body flipped = add_hero({5000, 0});
  play(3);
  EXPECT_NEAR(leaf.velocity().x, 300, 1);
  // It drifts by what the wind adds in half of its time to stop.
  EXPECT_NEAR(hero.velocity().x, 0.03f * 3 * (300 - hero.velocity().x), 2.5f);
  EXPECT_NEAR(flipped.position().y, -276, 0.01f);
  EXPECT_TRUE(flipped.arcade_status().grounded);
}

TEST_P(Footing, ItSlipsOnIceOnlyOnRequest) {
  add_level(0.05f);
  for (const float slip_friction : {0.f, 0.5f}) {
    const Body hero = add_hero({0, 0}, {.platformer = Platformer{.slip_friction = slip_friction}});
    hero.control({.move = 1});
    play(1.5f);
    hero.control({});
    const float start = hero.position().x;
    play(1);
    EXPECT_NEAR(hero.position().x - start, 300 * (slip_friction > 0 ? 0.6f : 0.06f) / 2 - 150 * step, 1.5f);
    hero.remove();
  }
}

TEST_P(Footing, ItStandsOnTopOfALadderWalksAcrossItAndClimbsDown) {
  add_map(world, {"##H##", "..H..", "..H..", "..H..", "#####"}).set_layers(3, all_layers);
  const Body hero = add_hero({80, 128}, {.platformer = Platformer{.ladders = 2}});
  hero.control({.up = true});
  play(1.2f);
  play(1, [&] { ASSERT_NEAR(hero.position().y, -24, 0.02f); });
  EXPECT_TRUE(hero.arcade_status().grounded && !hero.arcade_status().climbing);
  for (const float move : {0.3f, -0.3f, -0.3f, 0.3f}) {
    hero.control({.move = move});
    play(0.5f, [&] { ASSERT_TRUE(hero.arcade_status().grounded); });
  }
  hero.control({.down = true});
  play(1.2f);
  EXPECT_NEAR(hero.position().y, 104, 0.02f);
}

TEST_P(Footing, AWallJumpCountsJustAfterLeavingTheWall) {
  add_block(world, {62, 0}, {100, 40000});
  for (const float late : {0.06f, 0.2f}) {
    const Body hero = add_hero({0, 0}, {.platformer = Platformer{.wall_jump = {300, 400}}});
    hero.control({.move = 1});
    play(0.3f);
    hero.control({.move = -1});
    play(late);
    hero.control({.move = -1, .jump = true});
    play(step);
    EXPECT_EQ(hero.velocity().y < -300, late < 0.1f);
    hero.remove();
  }
}

TEST_P(Footing, WhateverAnimatesASupportCarriesItsRiders) {
  for (const int kind : {0, 1, 2, 3}) {
    const Body group = world.add({.type = BodyType::None});
    const std::array types{BodyType::Static, BodyType::Arcade, BodyType::Kinematic, BodyType::Static};
    const Body deck = world.add({.type = types[kind], .parent = group, .position = {0, 10}, .gravity_scale = 0},
                                {.shape = Box{200, 20}});
    const Body hero = add_hero({-40, 0});
    const Body crate = add_crate({40, -20}, 5);
    world.add_tween(
        {.body = kind < 2 ? deck : group, .x = 200, .y = -100, .duration = 4, .delay = 0.2f, .easing = Easing::InOut});
    play(4.5f);
    EXPECT_NEAR(deck.position().x, 200, 0.01f) << kind;
    EXPECT_TRUE(near(hero.position() - deck.position(), {-40, -34}, 0.05f)) << kind;
    EXPECT_TRUE(near(crate.position() - deck.position(), {40, -30}, 1)) << kind;
    for (const Body body : {group, hero, crate}) body.remove();
  }
}

TEST_P(Footing, ASinkingCeilingIsLeftAtOnceAndASinkingLedgeLiftsNobody) {
  add_level();
  add_block(world, {0, -40}, {200, 10}, BodyType::Kinematic, side::top).set_velocity({0, 30});
  const Body stander = add_hero({0, 0});
  const Body slab = add_block(world, {1000, -5200}, {400, 20}, BodyType::Kinematic);
  slab.set_velocity({0, 300});
  const Body jumper = add_hero({1000, -5130});
  jumper.set_velocity({0, -400});
  play(0.2f);
  EXPECT_GT(jumper.position().y - slab.position().y, 40);
  EXPECT_EQ(rise_of(stander, 2), 0);
}

TEST(Floating, ARaftCarriesSeveralTimesItsOwnWeight) {
  World world(earth);
  world.add({.type = BodyType::Static, .position = {0, -5}},
            {.shape = Box{40, 10}, .zone = Zone{.drag = 3, .density = 100}});
  const Body raft = world.add({.position = {0, 0.2f}, .mass = 10}, {.shape = Box{4, 0.4f}});
  world.add({.position = {0, 0.6f}, .mass = 70}, {.shape = Box{1, 0.4f}});
  run(world, 600);
  // 80 kg displace 0.8 square metres, which is half of it.
  EXPECT_NEAR(raft.position().y, 0, 0.005f);
}

TEST_P(Footing, ItStaysOnTheGroundWhereASlopeRunsDownIntoASteepFace) {
  world.add({.type = BodyType::Static}, {.shape = Polygon{{{0, 0}, {-600, -346}, {-600, 0}}}});
  world.add({.type = BodyType::Static}, {.shape = Polygon{{{0, 0}, {200, -550}, {200, 0}}}});
  const Body hero = add_hero({-200, -125});
  play(0.5f);
  hero.control({.move = 1});
  play(1.5f, [&] { ASSERT_TRUE(hero.arcade_status().grounded); });
  EXPECT_EQ(hero.arcade_status().wall, 1);
}

TEST_P(Footing, ASwimmerWhoHoldsUpTreadsWaterAtTheSurface) {
  world.add({.type = BodyType::Static, .position = {0, 1000}},
            {.shape = Box{2000, 2000}, .zone = Zone{.drag = 3, .density = 70 / 0.1152f}});
  const Body hero = add_hero({0, 150});
  hero.control({.up = true});
  play(5);
  // Three fifths of it are under water.
  play(2, [&] { ASSERT_NEAR(hero.position().y, 4.8f, 1); });
}

}  // namespace
}  // namespace carom::testing
