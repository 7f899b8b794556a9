// Cases of mechanics with a known answer: small piles, pinches, bends and whirls.
#include "laws/families.hpp"

namespace laws {
namespace {

TEST_P(Mechanics, TopHeavyStackSlidesToAStopAsOne) {
  Scene scene;
  scene.add_ground();
  for (int i = 0; i < 3; ++i) {
    scene.watched =
        scene.add({.position = {0, 0.1f + 0.2f * real(i)}, .velocity = {1, 0}, .mass = std::pow(10.0f, real(i))},
                  {.shape = Box{1, 0.2f}, .friction = 1});
  }
  Trial trial(scene, setting());
  trial.run(0.3f);
  // v² / (2 mu g), with the mean of the two frictions.
  EXPECT_NEAR(trial.position(scene.watched).x, 1 / (2 * 0.75f * g), 5 * millimeter);
  EXPECT_LT(trial.greatest(1, [&] { return norm(trial.velocity(scene.watched)); }), centimeter);
}

TEST_P(Mechanics, StackOfBooksOverhangsByTheHarmonicSeries) {
  constexpr int books = 10;
  Scene scene;
  scene.add_static({-1, -0.5f}, {.shape = Box{2, 1}});
  float x = -0.15f;
  for (int i = 0; i < books; ++i) {
    // The k-th from the top may stand out by 1 / 2k of its length.
    x += 0.9f * 0.3f / (2 * real(books - i));
    scene.add({.position = {x, 0.015f + 0.03f * real(i)}, .mass = 1}, {.shape = Box{0.3f, 0.03f}});
  }
  EXPECT_LT(Trial(scene, setting()).farthest_move(3), 1.5f * centimeter);
}

TEST_P(Mechanics, TowerOfPlanksStandsAtAnyHeight) {
  // From the direct method to extra sub-steps.
  for (const int storeys : {8, 16, 18, 22}) {
    Scene scene;
    scene.add_ground();
    for (int i = 0; i < storeys; ++i) {
      const float floor = 1.1f * real(i);
      for (const float x : {-0.9f, 0.9f})
        scene.add({.position = {x, floor + 0.5f}, .mass = 1}, {.shape = Box{0.1f, 1}});
      scene.add({.position = {0, floor + 1.05f}, .mass = 1}, {.shape = Box{2, 0.1f}});
    }
    scene.add({.position = {0.05f, 1.1f * real(storeys) + 0.25f}, .mass = 20}, {.shape = Box{0.5f, 0.5f}});
    // Each of its contacts may give by 1% of the thickness of a plank.
    EXPECT_LT(Trial(scene, setting()).farthest_move(3), 2 * real(storeys) * millimeter) << storeys;
  }
}

TEST_P(Mechanics, BallOnARopeThatIsReeledInKeepsItsAngularMomentum) {
  for (const JointType type : {JointType::Rope, JointType::Distance}) {
    World world({.gravity = {}});
    const Body ball = world.add({.position = {4, 0}, .velocity = {0, 2}}, {.shape = Circle{0.1f}});
    const Joint rope = world.add_joint({.type = type, .b = ball, .anchor_b = ball.position()});
    for (int step = 1; step <= setting().hertz; ++step) {
      rope.set_length(4 - 2 * real(step) / real(setting().hertz));
      world.step(1 / real(setting().hertz));
    }
    EXPECT_NEAR(cross(ball.position(), ball.velocity()), 4 * 2, 0.1f);
  }
}

TEST_P(Mechanics, KinematicJawDoesNotShootOutWhatItPinches) {
  for (const float mass : {1.0f, 100.0f}) {
    Scene scene;
    scene.add_ground(0);
    const Index ball = scene.add({.position = {0, 0.5f}, .mass = 1}, {.shape = Circle{0.5f}, .friction = 0});
    scene.add({.position = {0, 1.5f}, .mass = mass}, {.shape = Box{4, 1}, .friction = 0});
    scene.add({.type = BodyType::Kinematic, .position = {0, 2.6f}, .angle = 0.002f, .velocity = {0, -1}},
              {.shape = Box{8, 1}, .friction = 0});
    Trial trial(scene, setting());
    // Rigid jaws at this angle would send it off at 500 m/s, and jaws that give are far from that.
    EXPECT_LT(trial.greatest(0.25f, [&] { return norm(trial.velocity(ball)); }), 100) << mass;
  }
}

TEST_P(Mechanics, RopeFromAKinematicBodyDoesNotDragACrateIntoTheGround) {
  Scene scene;
  scene.add_ground();
  const Index crate = scene.add({.position = {0, 0.5f}}, {.shape = Box{1, 1}});
  const Index tug = scene.add({.type = BodyType::Kinematic, .position = {0, -5}, .velocity = {0, -0.2f}},
                              {.shape = Circle{0.1f}, .mask = 0});
  scene.join(crate, tug, {.type = JointType::Rope, .anchor = {0, 0.5f}, .anchor_b = Vec2{0, -5}});
  Trial trial(scene, setting());
  trial.run(2);
  EXPECT_NEAR(trial.position(crate).y, 0.5f, centimeter);
}

TEST_P(Mechanics, WhirlingBolasKeepTheirAngularMomentum) {
  constexpr float spin = 30;
  Scene scene{.gravity = {}};
  Index last = scene.add({.position = {-0.5f, 0}, .mass = 2}, {.shape = Circle{0.05f}, .mask = 0});
  for (int i = 0; i < 4; ++i) {
    const Vec2 start{0.25f * real(i) - 0.5f, 0};
    const Index link = scene.add_bar(start, start + Vec2{0.25f, 0}, 0.02f, 0.02f);
    scene.join(std::exchange(last, link), link, {.anchor = start});
  }
  scene.join(last, scene.add({.position = {0.5f, 0}, .mass = 2}, {.shape = Circle{0.05f}, .mask = 0}),
             {.anchor = {0.5f, 0}});
  scene.watched = 2;
  Trial trial(thrown(scene, {}, spin), setting());
  const float start = trial.totals().angular_momentum;
  trial.run(3);
  EXPECT_NEAR(trial.totals().angular_momentum, start, 0.03f * start);
}

TEST_P(Mechanics, WheelRollsOffTheOuterCornerOfAChainWithoutSnagging) {
  for (int phase = 0; phase < 8; ++phase) {
    World world;
    world.add({.type = BodyType::Static}, {.shape = Chain{{{-9, 0}, {0, 0}, {0, -6}}}, .friction = 0});
    const Body wheel = world.add({.position = {-1 - real(phase) / 40, 0.45f}, .velocity = {6, 0}},
                                 {.shape = Circle{0.45f}, .friction = 0});
    for (int step = 0; step < setting().hertz / 2; ++step) world.step(1 / real(setting().hertz));
    EXPECT_NEAR(wheel.velocity().x, 6, centimeter) << phase;
  }
}

TEST_P(Mechanics, BreakableRopeGivesNoMoreThanItsStrength) {
  for (const int hertz : {setting().hertz, 240}) {
    Scene scene{.gravity = {}};
    const Index tug = scene.add({.position = {1, 0}, .velocity = {10, 0}, .mass = 1000}, {.shape = Circle{0.2f}});
    const Index load = scene.add({.mass = 10}, {.shape = Circle{0.2f}});
    scene.join(load, tug, {.type = JointType::Rope, .anchor_b = Vec2{1, 0}, .length = 3, .break_force = 500});
    Trial trial(scene, {.hertz = hertz});
    trial.run(0.5f);
    EXPECT_LT(trial.velocity(load).x, 1.01f * 500 * trial.dt() / 10) << hertz;
  }
}

TEST_P(Mechanics, RingThatIsTooTightForItsWheelsLiesStill) {
  constexpr int links = 16;
  for (const float excess : {millimeter, 5 * millimeter}) {
    Scene scene;
    scene.add_ground(1);
    const Vec2 center{0, 1.05f};
    const auto corner = [&](int i) { return center + turned(2 * pi * (real(i) + 0.5f) / links, {0, -1}); };
    const Index wheel = scene.add({.position = center, .mass = 500},
                                  {.shape = Circle{std::cos(pi / links) - 0.04f + excess}, .friction = 1});
    for (int i = 0; i < links; ++i) {
      const Index link = scene.add_bar(corner(i), corner(i + 1), 2);
      scene.parts[link].collider.mask = all_layers;
      if (i > 0) scene.join(link - 1, link, {.anchor = corner(i)});
    }
    scene.join(wheel + links, wheel + 1, {.anchor = corner(0)});
    // It only drops the 3 cm to the ground.
    EXPECT_LT(Trial(scene, setting()).farthest_move(1.5f), 5 * centimeter) << excess;
  }
}

TEST(MechanicsAt60Hz, HeapOfHundredsOfCratesSoonFallsAsleep) {
  Scene scene;
  scene.add_ground();
  for (const float x : {-12.5f, 12.5f}) scene.add_static({x, 20}, {.shape = Box{1, 40}});
  for (int i = 0; i < 600; ++i) {
    const int row = i / 20;
    scene.add({.position = {real(i % 20) - 9.5f, 1 + 1.1f * real(row)}, .angle = real(i)}, {.shape = Box{0.7f, 0.7f}});
  }
  Trial trial(scene, {});
  // The last lands after 2.5 s.
  trial.run(12);
  EXPECT_EQ(trial.world().statistics().awake, 0U);
}

TEST(MechanicsAt60Hz, MarbleInALoopLosesOnlyWhatEachCornerTakes) {
  constexpr int sides = 128;
  constexpr float bend = 2 * pi / sides;
  Chain loop{.loop = true};
  for (int i = 0; i < sides; ++i) loop.points.push_back(turned(bend * (real(i) + 0.5f), {0, -2}));
  World world;
  world.add({.type = BodyType::Static}, {.shape = loop, .friction = 0});
  const Body marble = world.add({.position = {0, 0.1f - 2 * std::cos(bend / 2)}, .velocity = {11, 0}},
                                {.shape = Circle{0.1f}, .friction = 0});
  float square = 11 * 11;
  for (int i = 0; i < sides / 2; ++i) {
    const float rise = 1.9f * (std::cos(bend * real(i)) - std::cos(bend * real(i + 1)));
    square = square * squared(std::cos(bend)) - 2 * g * rise;
  }
  for (int step = 0; step < 120 && marble.position().x >= 0; ++step) world.step(1 / 60.f);
  EXPECT_NEAR(norm(marble.velocity()), std::sqrt(square), 0.05f * std::sqrt(square));
}

}  // namespace
}  // namespace laws
