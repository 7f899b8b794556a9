// Characters among dynamic bodies and each other.
#include "arcade/playroom.hpp"
#include "carom/save.hpp"

namespace carom::testing {
namespace {

using Momentum = Playroom;
INSTANTIATE_TEST_SUITE_P(Hertz, Momentum, step_rates);

const ArcadeDef bare{.character = Character{}};
const ArcadeDef steadfast{.character = Character{.immovable = true}, .platformer = Platformer{}};

TEST_P(Momentum, ACarCarriesOffACharacterUnlessThatIsImmovable) {
  add_level(0);
  const std::array heroes{add_hero({0, 0}), add_hero({2000, 0}, bare), add_hero({4000, 0}, steadfast)};
  std::vector<Body> cars;
  for (const Body hero : heroes) {
    cars.push_back(add_crate({hero.position().x - 132, -20}, 1000, {80, 40}, 0));
    cars.back().set_velocity({800, 0});
  }
  play(0.5f);
  // They meet after 0.1 s, and the feet then brake with twice the hero's weight.
  const float together = (800 * 1000 - 2 * gravity * 70 * 0.4f) / 1070;
  for (const std::size_t i : {0U, 1U}) {
    EXPECT_NEAR(cars[i].velocity().x, together, 12) << i;
    EXPECT_NEAR(heroes[i].position().x - cars[i].position().x, 52, 0.5f) << i;
  }
  EXPECT_NEAR(cars[2].velocity().x, 0, 1);
  EXPECT_EQ(heroes[2].position().x, 4000);
}

TEST_P(Momentum, ACarPinsACharacterToAWallAndStops) {
  add_level(0);
  add_block(world, {112, -100}, {20, 200});
  const Body hero = add_hero({0, 0});
  const Body car = add_crate({-132, -20}, 1000, {80, 40}, 0);
  car.set_velocity({1500, 0});
  play(1, [&] { ASSERT_GT(hero.position().x - car.position().x, 50); });
  EXPECT_NEAR(hero.position().x, 90, 0.1f);
  EXPECT_NEAR(car.velocity().x, 0, 15);
}

TEST_P(Momentum, AStruckCharacterWithoutAControllerBrakesAndStands) {
  add_level();
  const Body hero = add_hero({0, 0}, bare);
  world.add({.position = {-60, -24}, .velocity = {1000, 0}, .mass = 30, .gravity_scale = 0},
            {.shape = Circle{10}, .restitution = 1});
  play(1.5f);
  // An elastic blow gives it 2 m v / (m + M), and its feet brake at 2 g.
  EXPECT_NEAR(hero.position().x, 600 * 600 / (4 * gravity), 12);
  EXPECT_EQ(hero.velocity(), Vec2{});
  EXPECT_FALSE(hero.awake());
}

TEST_P(Momentum, AWalkerAndItsRaftKeepTheirCentreOfMassThroughRunsJumpsAndBumps) {
  add_level(0);
  for (const ColliderDef& shape : {person, round_person}) {
    const Body raft = add_crate({0, -10}, 100, {600, 20}, 0);
    raft.add({.shape = Box{10, 200}, .offset = {200, -110}, .density = 0});
    const Body hero = add_hero({0, -20}, {.platformer = Platformer{}}, shape);
    const auto center = [&] { return (70 * hero.position().x + 100 * raft.position().x) / 170; };
    play(0.2f);
    for (const PlatformerInput input : {PlatformerInput{.move = 1}, {}, {.move = -0.5f}, {}, {.jump = true}}) {
      hero.control(input);
      play(1.2f, [&] { ASSERT_NEAR(center(), 0, 2); });
    }
    EXPECT_NEAR(hero.position().x - raft.position().x, 183 - 180, 12);
    hero.remove();
    raft.remove();
  }
}

TEST_P(Momentum, ItLandsOnAMovingRaftAsALumpOfClayWould) {
  add_level(0);
  const Body raft = add_crate({0, -10}, 140, {2000, 20}, 0);
  raft.set_velocity({300, 0});
  const Body hero = add_hero({0, -60}, bare);
  play(1.5f);
  EXPECT_NEAR(raft.velocity().x, 200, 2);
  EXPECT_TRUE(near(hero.velocity(), {}, 0.5f));
}

TEST_P(Momentum, ItWeighsOnASpringAndSoDoesOneThatStandsOnIt) {
  const Body pad = add_crate({0, 10}, 10, {200, 20});
  world.add_joint({.type = JointType::Prismatic, .b = pad, .axis = {0, 1}, .spring = Spring{4, 2}});
  const float sag_per_kilogram = gravity / (10 * 64 * pi * pi);
  const Body hero = add_hero({0, 0}, steadfast);
  play(5);
  EXPECT_NEAR(pad.position().y - 10, 80 * sag_per_kilogram, 0.2f);
  const Body friend_on_top = add_hero(hero.position() - Vec2{0, 25});
  play(6);
  EXPECT_NEAR(pad.position().y - 10, 150 * sag_per_kilogram, 0.4f);
  EXPECT_NEAR(friend_on_top.position().y - pad.position().y, -82, 0.1f);
  EXPECT_EQ(world.statistics().awake, 0U);
}

TEST_P(Momentum, AJumpPushesItsSupportBack) {
  const Body slab = world.add({.position = {0, 10}, .mass = 700, .gravity_scale = -0.1f, .fixed_rotation = true},
                              {.shape = Box{400, 20}});
  const Body hero = add_hero({0, 0});
  play(0.5f);
  hero.control({.jump = true});
  play(0.1f);
  EXPECT_NEAR(70 * hero.velocity().y + 700 * slab.velocity().y, 0, 70 * 5);
  EXPECT_GT(slab.velocity().y, 30);
}

TEST_P(Momentum, ItRunsAndJumpsOnLooseCratesAsOnTheGround) {
  add_level();
  for (const ColliderDef& shape : {person, round_person}) {
    std::vector<Body> crates;
    for (int i = 0; i < 12; ++i) crates.push_back(add_crate({40.f * static_cast<float>(i), -20}, 5));
    const Body hero = add_hero({0, -40}, {.platformer = Platformer{}}, shape);
    play(0.5f);
    hero.control({.move = 1});
    play(0.2f);
    play(1, [&] {
      ASSERT_NEAR(hero.velocity().x, 300, 3);
      ASSERT_TRUE(hero.arcade_status().grounded);
    });
    hero.control({.jump = true});
    EXPECT_NEAR(rise_of(hero, 1.5f), 100, 1);
    for (int i = 0; i < 12; ++i)
      EXPECT_TRUE(near(crates[i].position(), {40.f * static_cast<float>(i), -20}, 1.5f)) << i;
    for (const Body body : crates) body.remove();
    hero.remove();
  }
}

TEST_P(Momentum, ItCrossesARopeBridgeWithoutLosingItsFooting) {
  add_block(world, {-100, 50}, {200, 100});
  add_block(world, {700, 50}, {200, 100});
  Body last;
  for (int i = 0; i < 15; ++i) {
    const float x = 40 * static_cast<float>(i);
    const Body plank = add_crate({x + 20, 4}, 3, {40, 8});
    world.add_joint({.a = last, .b = plank, .anchor = {x, 4}});
    last = plank;
  }
  world.add_joint({.b = last, .anchor = {600, 4}});
  const Body hero = add_hero({-50, 0}, {.character = walker, .platformer = Platformer{}});
  play(0.5f);
  hero.control({.move = 1});
  play(2.4f, [&] { ASSERT_TRUE(hero.arcade_status().grounded) << hero.position(); });
  EXPECT_NEAR(hero.position().x, -50 + 300 * 2.35f, 10);
}

TEST_P(Momentum, ItPushesWithItsPushForceAndNoMore) {
  add_level();
  for (const float mass : {90.f, 110.f}) {
    const Body crate = add_crate({40, -20}, mass);
    const Body hero =
        add_hero({7.5f, 0}, {.character = Character{.push_force = 0.5f * 100 * gravity}, .platformer = Platformer{}});
    hero.control({.move = 1});
    play(1);
    const float speed = crate.velocity().x;
    play(1);
    EXPECT_NEAR(crate.velocity().x - speed, mass < 100 ? 0.5f * 10 * gravity / 160 : 0, 2) << mass;
    hero.remove();
    crate.remove();
  }
}

TEST_P(Momentum, ItPushesACrateUpARampAtItsOwnPace) {
  const float slope = 15 * degree;
  const auto on_ramp = [&](float along, float above) {
    return Vec2{along * std::cos(slope) - above * std::sin(slope), -along * std::sin(slope) - above * std::cos(slope)};
  };
  world.add({.type = BodyType::Static, .position = on_ramp(0, -50), .angle = -slope}, {.shape = Box{4000, 100}});
  const Body crate = world.add({.position = on_ramp(60, 30), .angle = -slope, .mass = 20}, {.shape = Box{100, 60}});
  const Body hero = add_hero(on_ramp(-30, 4));
  hero.control({.move = 0.5f});
  play(1);
  const float start = crate.position().x;
  play(2, [&] { ASSERT_TRUE(hero.arcade_status().grounded); });
  EXPECT_NEAR(crate.position().x - start, 300, 6);
}

TEST_P(Momentum, WithoutGravityItPushesABlockInAnyDirection) {
  world.set_gravity({});
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    const Body block = world.add({.position = 50 * way, .mass = 20, .linear_damping = 5}, {.shape = Box{40, 40}});
    const Body hero = add_hero({0, 24}, bare, {.shape = Box{24, 24}});
    play(2, [&] { hero.set_velocity(100 * way); });
    // It trails its wish by what the block's damping takes in a step.
    EXPECT_TRUE(near(block.position(), 232 * way, 450 * step)) << way;
    block.remove();
    hero.remove();
  }
}

TEST_P(Momentum, AnExplosionThrowsItAndTheStickCanStillTurnItRound) {
  add_level();
  const Body thrown = add_hero({0, 0});
  const Body steered = add_hero({5000, 0});
  play(1);
  for (const Body hero : {thrown, steered}) hero.apply_impulse(70 * Vec2{500, -600});
  steered.control({.move = -1});
  play(1);
  EXPECT_NEAR(thrown.position().x, 500, 1);
  EXPECT_NEAR(steered.velocity().x, -300, 1);
  play(1);
  EXPECT_EQ(thrown.velocity(), Vec2{});
}

TEST_P(Momentum, AThrownCharacterKnocksAnotherButAWalkerDoesNot) {
  add_level();
  const Body hero = add_hero({0, 0});
  const Body other = add_hero({60, 0});
  hero.control({.move = 1});
  play(1);
  EXPECT_EQ(other.position().x, 60);
  hero.control({});
  play(0.2f);
  hero.apply_impulse({70 * 2000, 0});
  play(1);
  // They go on at half its speed, and stop from the run speed in 0.06 s.
  EXPECT_NEAR(other.position().x - 60, 1000.f * 1000 / (2 * 5000), 1000 * step + 10);
}

TEST_P(Momentum, ACatapultLaunchesIt) {
  const Body pad = add_crate({0, 10}, 10, {200, 20});
  const Joint ram = world.add_joint({.type = JointType::Prismatic, .b = pad, .axis = {0, -1}, .limits = Limits{0, 50}});
  const Body hero = add_hero({0, 0});
  play(1);
  ram.set_motor(Motor{600, 1e7f});
  EXPECT_NEAR(rise_of(hero, 1), 50 + 600 * 600 / (2 * gravity), 600 * step + 3);
}

TEST_P(Momentum, ItDropsThroughALoosePlatformAsThroughAFixedOne) {
  add_level();
  const Body shelf = world.add({.position = {0, -190}, .mass = 50}, {.shape = Box{300, 20}, .solid_sides = side::top});
  world.add_joint({.type = JointType::Weld, .b = shelf});
  const Body hero = add_hero({0, -200});
  play(0.3f);
  ASSERT_TRUE(hero.drop_through());
  play(1.5f);
  EXPECT_NEAR(hero.position().y, -24, 0.1f);
}

TEST_P(Momentum, APistonCrushesItAgainstACrateOnlyWhenThatIsStuck) {
  add_level();
  add_block(world, {1000, -100}, {20, 200});
  add_block(world, {-100, -30}, {100, 50}, BodyType::Kinematic).set_velocity({200, 0});
  const Body hero = add_hero({0, 0});
  add_crate({100, -40}, 200, {80, 80});
  // The crate reaches the wall after 4.68 s.
  play(4.6f, [&] { ASSERT_FALSE(hero.arcade_status().crushed); });
  play(0.15f);
  EXPECT_TRUE(hero.arcade_status().crushed);
}

TEST_P(Momentum, ARowOfCharactersTakesAllOfABlowWheneverInAStepItFalls) {
  world.set_gravity({});
  for (int i = 0; i < 20; ++i) {
    const float y = 200 * static_cast<float>(i);
    const Vec2 pitch{30 + 1.3f * static_cast<float>(i), 0};
    world.add({.position = {-100, y - 24}, .velocity = {600, 0}, .mass = 140}, {.shape = Circle{20}});
    for (const float place : {0.f, 1.f, 2.f}) add_hero(Vec2{0, y} + place * pitch, bare);
  }
  play(1.5f);
  for (const Body body : world.bodies()) EXPECT_NEAR(body.velocity().x, 600 * 140 / 350.f, 5) << body.position();
}

TEST_P(Momentum, AnImpulseThrowsItIntoAnotherInAnyDirection) {
  world.set_gravity({});
  for (const ArcadeDef& settings : {bare, ArcadeDef{.platformer = Platformer{}}}) {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, -1}, Vec2{-0.6f, 0.8f}}) {
      const std::array pair{add_hero({}, settings, {.shape = Circle{20}}),
                            add_hero(153 * way, settings, {.shape = Circle{20}})};
      pair[0].apply_impulse(70 * 400 * way);
      play(0.6f);
      for (const Body body : pair) {
        EXPECT_LT(norm(body.velocity() - 200 * way), 1) << way;
        body.remove();
      }
    }
  }
}

TEST_P(Momentum, ItPushesAsHardUphillAndDownhillAsOnTheLevel) {
  for (const float slope : {-35 * degree, -15 * degree, 10 * degree, 35 * degree}) {
    const Vec2 origin{10000 * slope, 0};
    const auto at = [&](Vec2 place) { return origin + verbs::rotated(place, slope); };
    world.add({.type = BodyType::Static, .position = at({0, 50}), .angle = slope}, {.shape = Box{1000, 100}});
    const Body gauge = world.add({.position = at({130, -55}), .angle = slope, .mass = 100, .gravity_scale = 0},
                                 {.shape = Box{200, 100}});
    world.add_joint(
        {.type = JointType::Prismatic, .b = gauge, .axis = verbs::rotated({1, 0}, slope), .spring = Spring{1, 1}});
    add_hero(origin - Vec2{0, 6}, {.platformer = Platformer{}}, round_person).control({.move = 1});
    play(5);
    EXPECT_NEAR(100 * 4 * pi * pi * norm(gauge.position() - at({130, -55})), 2 * 70 * gravity, 0.05f * 70 * gravity)
        << slope;
  }
}

TEST_P(Momentum, AWallJumpKicksALooseWallAway) {
  const Body wall = add_crate({62, 0}, 140, {100, 1200});
  world.add_joint({.type = JointType::Prismatic, .b = wall});
  const Body hero = add_hero({0, 0}, {.platformer = Platformer{.wall_jump = {400, 500}}});
  play(0.1f);
  hero.control({.jump = true});
  play(0.1f);
  EXPECT_NEAR(hero.velocity().x, -400, 1);
  EXPECT_NEAR(wall.velocity().x, 200, 1);
}

TEST_P(Momentum, ItSwimsAtItsSwimSpeedWhateverTheDrag) {
  for (const float drag : {1.f, 6.f}) {
    const Body pool = world.add({.type = BodyType::Static},
                                {.shape = Box{4000, 4000}, .zone = Zone{.drag = drag, .density = 75 / 0.1152f}});
    const Body hero = add_hero({0, 0});
    hero.control({.move = 1, .down = true});
    play(2);
    EXPECT_LT(norm(hero.velocity() - Vec2{180, 180}), 0.5f) << drag;
    hero.remove();
    pool.remove();
  }
}

TEST_P(Momentum, ItKeepsItsFeetWhileItRollsABallAlongARisingOneWayLift) {
  add_block(world, {0, 10}, {4000, 20}, BodyType::Kinematic, side::top).set_velocity({0, -100});
  const Body hero = add_hero({0, 0}, {.platformer = Platformer{}}, {.shape = Capsule{{0, -20}, {0, 20}, 30}});
  hero.set_position({0, -50});
  world.add({.position = {120, -25}, .velocity = {0, -100}, .mass = 20}, {.shape = Circle{25}});
  play(0.5f);
  hero.control({.move = 1});
  play(1.5f, [&] { ASSERT_TRUE(hero.arcade_status().grounded); });
  EXPECT_NEAR(hero.position().y, -250, 0.5f);
}

TEST_P(Momentum, WalkingMovesNoOtherCharacterOnALooseSlabEither) {
  add_level();
  add_crate({0, -20}, 5000, {1600, 40});
  const Body idler = add_hero({200, -40});
  add_hero({0, -40}).control({.move = 1});
  play(4);
  EXPECT_NEAR(idler.position().x, 200, 2);
}

TEST_P(Momentum, AJumperStopsWhenItsRidersMeetACeiling) {
  add_level();
  add_block(world, {0, -174 - 50}, {1000, 100});
  const std::array stack{add_hero({0, 0}), add_hero({0, -48}), add_hero({0, -96})};
  play(0.2f);
  stack[0].control({.jump = true});
  float highest = 0;
  play(1, [&] {
    highest = std::max(highest, -24 - stack[0].position().y);
    for (const Body each : stack) ASSERT_FALSE(each.arcade_status().crushed);
  });
  EXPECT_NEAR(highest, 30, 0.1f);
  for (const Body each : stack) EXPECT_EQ(each.position().x, 0);
}

TEST_P(Momentum, ARewindOrASaveInTheMiddleOfItAllChangesNoBit) {
  add_level(0);
  const Body cart = add_crate({0, -10}, 50, {300, 20}, 0.05f);
  add_crate({80, -40}, 10);
  const Body hero = add_hero({0, -20});
  world.add_rope({.head = {.point = {0, -150}}, .tail = {.body = hero}, .max_length = 160});
  hero.control({.move = 1});
  play(0.5f);
  World fork = world.fork();
  World loaded(pixels);
  loaded.restore(load(save(world)));
  play(1, [&] {
    fork.step(step);
    loaded.step(step);
    ASSERT_EQ(fork.hash(), world.hash());
    ASSERT_EQ(loaded.hash(), world.hash());
  });
  EXPECT_LT(cart.position().x, 0);
}

}  // namespace
}  // namespace carom::testing
