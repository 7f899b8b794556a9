// Characters on ropes, joints and moving ladders.
#include "arcade/playroom.hpp"

namespace carom::testing {
namespace {

class Hanging : public Playroom {
 protected:
  Body add_climber(Vec2 feet) { return add_hero(feet, {.platformer = Platformer{.ladders = 2}}); }
  Joint tie(Body hero, Vec2 pivot, std::optional<float> length = {}) {
    return world.add_joint(
        {.type = JointType::Rope, .b = hero, .anchor = pivot, .anchor_b = hero.position(), .length = length});
  }
};
INSTANTIATE_TEST_SUITE_P(Hertz, Hanging, step_rates);

TEST_P(Hanging, ItSwingsAsAPendulumAndKeepsItsSpeedWhenItLetsGo) {
  const float angle = 30 * degree;
  const Body hero = add_hero(200 * Vec2{std::sin(angle), std::cos(angle)} + Vec2{0, 24});
  const Rope rope = world.add_rope({.head = {}, .tail = {.body = hero}, .max_length = 200, .straight = true});
  // With the first two terms for a wide swing.
  const float period = 2 * pi * std::sqrt(200 / gravity) * (1 + angle * angle / 16);
  play(3 * period);
  EXPECT_NEAR(hero.position().x, 100, 3);
  EXPECT_TRUE(hero.arcade_status().swinging);
  play(period / 4);
  rope.remove();
  play(0.5f);
  EXPECT_NEAR(hero.velocity().x, -std::sqrt(2 * gravity * 200 * (1 - std::cos(angle))), 6);
  EXPECT_FALSE(hero.arcade_status().swinging);
}

TEST_P(Hanging, PumpingRaisesASwingAndHoldingTheStickOnlyLeansIt) {
  const Body hero = add_hero({0, 224});
  world.add_joint({.type = JointType::Rope, .b = hero, .anchor_b = hero.position(), .length = 200});
  play(0.2f);
  hero.control({.move = 1});
  // It swings about the angle at which the stick's fifth of its weight holds it.
  EXPECT_NEAR(rise_of(hero, 2 * pi * std::sqrt(200 / gravity)), 200 * (1 - std::cos(2 * std::atan(0.2f))), 1.5f);
  play(4, [&] { hero.control({.move = hero.velocity().x < 0 ? -1.f : 1.f}); });
  hero.control({});
  float highest = 200;
  play(3, [&] { highest = std::min(highest, hero.position().y); });
  EXPECT_LT(highest, 120);
}

TEST_P(Hanging, ItsWeightBreaksAWeakRopeAndAHeldEndIsNotPulled) {
  const Body faller = add_hero({0, 124});
  const Joint weak = world.add_joint(
      {.type = JointType::Rope, .b = faller, .anchor_b = faller.position(), .break_force = 60 * gravity});
  add_block(world, {1000, 50}, {100, 100});
  const Body holder = add_hero({1040, 0});
  const Body weight = add_crate({1200, -24}, 500);
  world.add_rope({.head = {.body = holder, .held = true}, .tail = {.body = weight}, .max_length = 160});
  play(0.6f);
  EXPECT_FALSE(weak.exists());
  EXPECT_EQ(holder.position().x, 1040);
  EXPECT_NEAR(norm(weight.position() - holder.position()), 160, 0.5f);
}

TEST_P(Hanging, ABalloonLiftsItOnceThatPullsMoreThanItsWeight) {
  add_level();
  for (const float share : {0.9f, 1.05f, 1.3f}) {
    const Body hero = add_hero({1000 * share, 0}, {.character = Character{}});
    const Body balloon =
        world.add({.position = hero.position() - Vec2{0, 250}, .mass = 10, .gravity_scale = 0}, {.shape = Circle{20}});
    world.add_joint(
        {.type = JointType::Rope, .a = balloon, .b = hero, .anchor = balloon.position(), .anchor_b = hero.position()});
    play(0.2f);
    balloon.set_gravity_scale(-7 * share);
    play(2);
    EXPECT_NEAR(-hero.velocity().y, std::max(share - 1, 0.0f) * gravity * 70 / 80 * 2, 10) << share;
  }
}

TEST_P(Hanging, ARaftFloatsAsHighWhenItsSailorClimbsTheMast) {
  world.add({.type = BodyType::Static, .position = {0, 500}},
            {.shape = Box{6000, 1000}, .zone = Zone{.drag = 3, .density = 50}});
  // 130 kg displace 2.6 square metres, so it is 32.5 cm deep.
  const Body raft = world.add({.position = {0, -17.5f}, .mass = 60, .fixed_rotation = true}, {.shape = Box{800, 100}});
  raft.add({.shape = Box{60, 500}, .offset = {0, -300}, .trigger = true, .layer = 2});
  const Body hero = add_hero({0, -67.5f}, {.platformer = Platformer{.ladders = 2}});
  play(1);
  hero.control({.up = true});
  play(0.5f);
  hero.control({});
  // Its start and its stop have set the raft bobbing.
  play(12);
  EXPECT_TRUE(hero.arcade_status().climbing);
  EXPECT_NEAR(raft.position().y, -17.5f, 0.5f);
}

TEST_P(Hanging, ItStepsOntoTheTopOfAMovingLadderAndStaysThere) {
  for (const auto& [type, velocity] : {std::pair(BodyType::Kinematic, Vec2{300, 0}),
                                       {BodyType::Kinematic, {0, -200}},
                                       {BodyType::Kinematic, {-100, 200}},
                                       {BodyType::Dynamic, {300, 0}}}) {
    const Body ladder = world.add({.type = type, .velocity = velocity, .mass = 1000},
                                  {.shape = Box{60, 300}, .trigger = true, .layer = 2});
    if (type == BodyType::Dynamic) world.add_joint({.type = JointType::Prismatic, .b = ladder});
    const Body hero = add_hero({0, -40}, {.platformer = Platformer{.ladders = 2}});
    hero.control({.up = true});
    play(2);
    EXPECT_LT(norm(hero.position() - ladder.position() - Vec2{0, -174}), 0.5f) << velocity;
    EXPECT_TRUE(hero.arcade_status().grounded) << velocity;
    hero.remove();
    ladder.remove();
  }
}

TEST_P(Hanging, AClimberWithALoadDoesNotCreep) {
  world.add({.type = BodyType::Static}, {.shape = Box{80, 2000}, .trigger = true, .layer = 2});
  const Body hero = add_climber({0, 24});
  const Body bag = add_crate({0, 200}, 30);
  world.add_joint({.type = JointType::Rope, .a = hero, .b = bag, .anchor_b = bag.position()});
  hero.control({.up = true});
  play(0.1f);
  hero.control({});
  const float height = hero.position().y;
  play(5);
  EXPECT_NEAR(hero.position().y, height, 0.2f);
  EXPECT_TRUE(hero.arcade_status().climbing);
  EXPECT_FALSE(hero.arcade_status().swinging);
}

TEST_P(Hanging, ALooseLadderTakesTheMomentumOfOneWhoLeapsOntoIt) {
  const Body ladder = world.add({.mass = 140, .gravity_scale = 0, .fixed_rotation = true},
                                {.shape = Box{80, 800}, .trigger = true, .layer = 2});
  const Body hero = add_climber({-150, 0});
  hero.apply_impulse({70 * 400, 0});
  hero.control({.up = true});
  play(0.5f);
  EXPECT_NEAR(ladder.velocity().x, 400 * 70 / 210.f, 1);
}

TEST_P(Hanging, ADampedCharacterCanPumpFromRest) {
  const std::array heroes{add_hero({0, 24}), add_hero({1000, 24})};
  heroes[1].set_linear_damping(0.01f);
  for (const Body hero : heroes) {
    tie(hero, hero.position() - Vec2{0, 400});
    hero.control({.move = 1});
  }
  play(2);
  EXPECT_GT(heroes[0].position().x, 100);
  EXPECT_NEAR(heroes[1].position().x - 1000, heroes[0].position().x, 3);
}

TEST_P(Hanging, ARunnerWhoTakesARopeKeepsItsSpeed) {
  add_block(world, {-500, 50}, {1000, 100});
  const Body hero = add_hero({-200, 0});
  hero.control({.move = 1});
  while (hero.position().x < 15) world.step(step);
  tie(hero, hero.position() - Vec2{0, 400});
  hero.control({});
  EXPECT_NEAR(rise_of(hero, 1.5f), 300 * 300 / (2 * gravity), 2);
}

TEST_P(Hanging, ASlackRopeChangesNoJumpRoundACornerAndNoFallFromAPlatform) {
  std::vector<Body> heroes;
  for (const float x : {0.f, 4096.f}) {
    add_block(world, {x, 10}, {400, 20}, BodyType::Kinematic).set_velocity({500, 0});
    add_block(world, {x + 1000, 1010}, {400, 20});
    add_block(world, {x + 1107, 880}, {200, 40});
    heroes.push_back(add_hero({x, 0}));
    heroes.push_back(
        add_hero({x + 1000, 1000}, {.character = Character{.corner_correction = 8}, .platformer = Platformer{}}));
    heroes.end()[-2].control({.move = 1});
  }
  for (const Body hero : {heroes[2], heroes[3]}) tie(hero, {4096, -500}, 20000);
  play(0.1f);
  for (const Body hero : {heroes[1], heroes[3]}) hero.control({.jump = true});
  play(1.2f, [&] {
    for (const std::size_t i : {0U, 1U}) {
      ASSERT_LT(norm(heroes[i + 2].position() - heroes[i].position() - Vec2{4096, 0}), 0.1f) << i;
      ASSERT_FALSE(heroes[i + 2].arcade_status().swinging);
    }
  });
  EXPECT_NEAR(heroes[1].position().x, 995, 0.1f);
  EXPECT_GT(heroes[0].position().y, 50);
}

}  // namespace
}  // namespace carom::testing
