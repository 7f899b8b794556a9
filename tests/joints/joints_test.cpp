// Each joint against the mechanics that it stands for.
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

class Joints : public ::testing::Test {
 protected:
  /// Of 2 kg, with an inertia of 0.5.
  Body weight(Vec2 position) { return world.add({.position = position, .mass = 2, .inertia = 0.5f}); }

  /// The mean time of three swings of a coordinate about `middle`.
  float period(const Joint& joint, float middle) {
    std::vector<float> rises;
    for (int step = 0; step < 900 && rises.size() < 4; ++step) {
      const float before = joint.coordinate() - middle;
      world.step(dt);
      const float after = joint.coordinate() - middle;
      if (before < 0 && after >= 0) rises.push_back(dt * (static_cast<float>(step) + before / (before - after)));
    }
    return (rises.at(3) - rises.at(0)) / 3;
  }

  World world{earth};
};

TEST_F(Joints, AHingedBodySwingsWithThePeriodOfAPhysicalPendulum) {
  const Body bob = weight({0, -1});
  const Joint hinge = world.add_joint({.b = bob, .anchor = {}});
  bob.apply_impulse({0.6f, 0});
  EXPECT_NEAR(period(hinge, 0), 2 * pi * std::sqrt((0.5f + 2) / (2 * g)), 0.01f);
  EXPECT_TRUE(near(bob.to_world({0, 1}), {}, 1e-3f));
}

TEST_F(Joints, AHingeHoldsALeverAtItsLimitAndTellsTheLoad) {
  const Joint hinge = world.add_joint({.b = weight({1, 0}), .anchor = {}, .limits = Limits{-0.5f, 0.2f}});
  run(world, 120);
  EXPECT_NEAR(hinge.coordinate(), -0.5f, 0.005f);
  EXPECT_TRUE(near(hinge.reaction_force(), {0, 2 * g}, 0.1f));
  EXPECT_NEAR(hinge.reaction_torque(), 2 * g * std::cos(0.5f), 0.1f);
  world.set_gravity({0, g});
  run(world, 120);
  EXPECT_NEAR(hinge.coordinate(), 0.2f, 0.005f);
}

TEST_F(Joints, AMotorAcceleratesByItsTorqueUpToItsSpeedAndCountsWholeTurns) {
  const Body wheel = weight({});
  const Joint hinge = world.add_joint({.b = wheel, .motor = Motor{10, 5}});
  run(world, 30);
  EXPECT_NEAR(wheel.angular_velocity(), 5, 0.01f);
  EXPECT_NEAR(hinge.reaction_torque(), 5, 0.01f);
  run(world, 150);
  EXPECT_NEAR(wheel.angular_velocity(), 10, 1e-3);
  EXPECT_NEAR(hinge.coordinate(), 5 + 20, 0.05f);
  hinge.set_motor(Motor{-10, 50});
  hinge.set_limits(Limits{15, 30});
  run(world, 120);
  EXPECT_NEAR(hinge.coordinate(), 15, 0.01f);
}

TEST_F(Joints, AMotorBetweenTwoFreeBodiesKeepsTheirAngularMomentum) {
  world.set_gravity({});
  const Body heavy = world.add({.inertia = 1.5f});
  const Body light = weight({});
  world.add_joint({.a = heavy, .b = light, .motor = Motor{4, 100}});
  run(world, 30);
  EXPECT_NEAR(heavy.angular_velocity(), -1, 1e-3);
  EXPECT_NEAR(light.angular_velocity(), 3, 1e-3);
}

TEST_F(Joints, EverySpringRingsAtItsFrequency) {
  world.set_gravity({});
  for (const JointType type :
       {JointType::Revolute, JointType::Weld, JointType::Prismatic, JointType::Wheel, JointType::Distance}) {
    const Body body = weight({1, 0});
    const bool is_rod = type == JointType::Distance;
    const bool turns = type == JointType::Revolute || type == JointType::Weld;
    const Joint joint = world.add_joint({.type = type,
                                         .b = body,
                                         .anchor = {},
                                         .anchor_b = is_rod ? std::optional(Vec2{1, 0}) : std::nullopt,
                                         .spring = Spring{2}});
    body.apply_impulse(turns ? Vec2{0, 2} : Vec2{2, 0});
    EXPECT_NEAR(period(joint, is_rod ? 1 : 0), 0.5f, 0.005f) << static_cast<int>(type);
  }
}

TEST_F(Joints, ACriticallyDampedSpringSagsByGravityOverOmegaSquaredWithoutOvershoot) {
  const Joint slider =
      world.add_joint({.type = JointType::Prismatic, .b = weight({}), .axis = {0, -3}, .spring = Spring{1, 1}});
  const float sag = g / (4 * pi * pi);
  for (int step = 0; step < 120; ++step) {
    world.step(dt);
    ASSERT_LT(slider.coordinate(), 1.001f * sag);
  }
  EXPECT_NEAR(slider.coordinate(), sag, 0.002f);
}

TEST_F(Joints, ASliderRunsDownItsAxisWithoutTurningAndStopsAtItsLimit) {
  const Body body = weight({0, 1});
  const Vec2 axis{0.8f, -0.6f};
  const Joint slider = world.add_joint({.type = JointType::Prismatic, .b = body, .axis = axis, .limits = Limits{0, 2}});
  run(world, 30);
  EXPECT_TRUE(near(body.velocity(), 0.6f * g * 0.5f * axis, 0.01f));
  EXPECT_TRUE(near(slider.reaction_force(), 2 * g * 0.8f * Vec2{0.6f, 0.8f}, 0.1f));
  run(world, 90);
  EXPECT_TRUE(near(body.position(), Vec2{0, 1} + 2 * axis, 0.005f));
  EXPECT_NEAR(body.angle(), 0, 0.002f);
}

TEST_F(Joints, ASlidersMotorLiftsOnlyWhatItsForceAllows) {
  const Body lift = weight({});
  const Joint slider =
      world.add_joint({.type = JointType::Prismatic, .b = lift, .axis = {0, 1}, .motor = Motor{1, 1.5f * g}});
  run(world, 60);
  EXPECT_NEAR(lift.velocity().y, -0.25f * g, 0.01f);
  slider.set_motor(Motor{1, 6 * g});
  run(world, 60);
  EXPECT_NEAR(lift.velocity().y, 1, 1e-3);
}

TEST_F(Joints, WheelsDriveACartAtTheirRimSpeed) {
  add_ground(world);
  const Body cart = world.add({.position = {0, 1}}, {.shape = Box{3, 0.5f}});
  std::vector<Joint> axles;
  for (const float x : {-1.f, 1.f}) {
    const Body wheel = world.add({.position = {x, 0.5f}}, {.shape = Circle{0.5f}, .friction = 1});
    axles.push_back(world.add_joint({.type = JointType::Wheel,
                                     .a = cart,
                                     .b = wheel,
                                     .anchor = wheel.position(),
                                     .axis = {0, 1},
                                     .limits = Limits{-0.1f, 0.1f},
                                     .motor = Motor{-6, 3},
                                     .spring = Spring{1, 0.7f}}));
  }
  run(world, 180);
  EXPECT_TRUE(near(cart.velocity(), {3, 0}, 0.01f));
  EXPECT_NEAR(axles[0].coordinate(), 0.1f, 0.005f) << "so soft a spring bottoms out";
  EXPECT_NEAR(axles[0].reaction_force().y, -1.5f * g / 2, 0.1f);
}

TEST_F(Joints, AWeldHoldsABeamLevelAndMakesTwoBodiesMoveAsOne) {
  const Body beam = weight({2, 0});
  const Joint weld = world.add_joint({.type = JointType::Weld, .b = beam, .anchor = {}});
  run(world, 60);
  EXPECT_TRUE(near(beam.position(), {2, 0}, 0.01f));
  EXPECT_NEAR(weld.reaction_torque(), 2 * g * 2, 0.2f);

  world.set_gravity({});
  const Body left = weight({9, 0});
  const Body right = weight({11, 0});
  world.add_joint({.type = JointType::Weld, .a = left, .b = right, .anchor = {10, 0}});
  right.apply_impulse({0, 5});
  run(world, 30);
  EXPECT_NEAR(left.angular_velocity(), 5 / (2 * (0.5f + 2)), 0.01f);
  EXPECT_TRUE(near(left.velocity() + right.velocity(), {0, 2.5f}, 1e-3f));
}

TEST_F(Joints, ARodPullsWithTheCentripetalForceAndAlsoPushes) {
  world.set_gravity({});
  const Body stone = weight({2, 0});
  stone.set_velocity({0, 4});
  const Joint rod = world.add_joint({.type = JointType::Distance, .b = stone, .anchor_b = stone.position()});
  run(world, 30);
  EXPECT_NEAR(rod.coordinate(), 2, 0.002f);
  EXPECT_NEAR(norm(rod.reaction_force()), 2 * 4 * 4 / 2.f, 0.3f);
  stone.set_velocity({});
  rod.set_length(3);
  run(world, 60);
  EXPECT_NEAR(norm(stone.position()), 3, 0.002f);
}

TEST_F(Joints, ARodWithLimitsIsFreeBetweenThemAndAMotorWinchesIt) {
  const Joint rod = world.add_joint(
      {.type = JointType::Distance, .b = weight({0, -2}), .anchor_b = Vec2{0, -2}, .limits = Limits{1, 3}});
  run(world, 90);
  EXPECT_NEAR(rod.coordinate(), 3, 0.003f);
  rod.set_motor(Motor{-1, 1000});
  run(world, 60);
  EXPECT_NEAR(rod.coordinate(), 2, 0.02f);
  run(world, 90);
  EXPECT_NEAR(rod.coordinate(), 1, 0.01f);
}

TEST_F(Joints, ARopeIsSlackUntilItsLengthAndStretchesOnlyWithASpring) {
  const Body body = weight({0, -1});
  const Joint rope = world.add_joint({.type = JointType::Rope, .b = body, .anchor_b = body.position(), .length = 3});
  run(world, 30);
  EXPECT_NEAR(body.velocity().y, -g / 2, 1e-3);
  EXPECT_EQ(rope.reaction_force(), Vec2{});
  run(world, 90);
  EXPECT_NEAR(rope.coordinate(), 3, 0.003f);
  EXPECT_TRUE(near(rope.reaction_force(), {0, 2 * g}, 0.1f));
  rope.set_spring(Spring{1, 1});
  run(world, 120);
  EXPECT_NEAR(rope.coordinate(), 3 + g / (4 * pi * pi), 0.003f);
}

TEST_F(Joints, ATargetDragsASleepingBodyWithNoMoreThanItsForce) {
  world.set_gravity({});
  const Body body = weight({});
  const Joint hand = world.add_joint({.type = JointType::Target, .b = body});
  run(world, 60);
  ASSERT_FALSE(body.awake());
  hand.set_target({3, 4});
  run(world, 60);
  EXPECT_TRUE(near(body.position(), {3, 4}, 0.002f));
  hand.set_motor(Motor{.max_force = 6});
  hand.set_target({90, 4});
  run(world, 60);
  EXPECT_TRUE(near(body.velocity(), {3, 0}, 0.01f));
  EXPECT_TRUE(near(hand.reaction_force(), {6, 0}, 0.01f));
}

TEST_F(Joints, BreakAboveTheirForceWithOneEvent) {
  const Body hook = world.add({.type = BodyType::Static, .tag = 1});
  const Body load = weight({0, -1});
  const Joint joint = world.add_joint({.a = hook, .b = load, .anchor = {0, -0.5f}, .break_force = 3 * g, .tag = 9});
  EXPECT_TRUE(run(world, 60).empty());
  load.set_mass(4);
  const std::vector<Event> events = run(world, 30);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].type, EventType::JointBreak);
  EXPECT_EQ(events[0].joint, joint.id());
  EXPECT_EQ(events[0].tag, 9U);
  EXPECT_EQ(events[0].a.body_tag, 1U);
  EXPECT_EQ(events[0].b.body, load.id());
  EXPECT_TRUE(near(events[0].point, {0, -0.5f}, 0.01f));
  EXPECT_FALSE(joint.exists());
  EXPECT_LT(load.velocity().y, -4);
}

TEST_F(Joints, BreakAboveTheirTorqueAlsoWhenItIsLoweredInTheirSleep) {
  const Joint weld =
      world.add_joint({.type = JointType::Weld, .b = weight({1, 0}), .anchor = {}, .break_torque = 4 * g});
  EXPECT_TRUE(run(world, 90).empty());
  weld.set_breaking(0, 1.9f * g);
  EXPECT_EQ(count(run(world, 1), EventType::JointBreak), 1);
}

TEST_F(Joints, KeepTheirBodiesFromCollidingUnlessAskedOrRemoved) {
  const Body ground = add_ground(world);
  const auto hang = [&](float x, bool collide) {
    const Body box = world.add({.position = {x, 0.6f}}, unit_box);
    return world.add_joint(
        {.type = JointType::Rope, .a = ground, .b = box, .anchor = box.position(), .length = 0.3f, .collide = collide});
  };
  const Joint through = hang(0, false);
  const Joint onto = hang(3, true);
  run(world, 90);
  EXPECT_NEAR(through.coordinate(), 0.3f, 0.005f);
  EXPECT_NEAR(onto.coordinate(), 0.1f, 0.005f);
  const Body sunk = world.body(through.definition().b);
  through.remove();
  run(world, 60);
  EXPECT_NEAR(sunk.position().y, 0.5f, 0.005f);
}

TEST_F(Joints, FollowAKinematicBodyAndAStaticOneThatIsPutElsewhere) {
  const Body crane = world.add({.type = BodyType::Kinematic});
  const Body load = weight({0, -1});
  world.add_joint({.type = JointType::Weld, .a = crane, .b = load, .anchor = load.position()});
  run(world, 60);
  ASSERT_FALSE(load.awake());
  crane.set_velocity({0.01f, 0});
  run(world, 120);
  EXPECT_TRUE(near(load.position(), {0.02f, -1}, 0.002f));
  crane.set_type(BodyType::Static);
  run(world, 60);
  crane.set_position({1, 0});
  run(world, 60);
  EXPECT_TRUE(near(load.position(), {1, -1}, 0.002f));
}

TEST_F(Joints, KeepTheirAnchorsWhenTheCentreOfMassOrTheScaleChanges) {
  const Body body = world.add({.position = {0, -1}}, unit_box);
  const Joint hinge = world.add_joint({.b = body, .anchor = {}});
  body.add({.shape = Box{1, 1}, .offset = {0, -2}});
  run(world, 30);
  EXPECT_TRUE(near(body.position(), {0, -1}, 0.002f));
  body.set_scale({2, 2});
  run(world, 60);
  EXPECT_TRUE(near(body.position(), {0, -2}, 0.002f));
  EXPECT_TRUE(near(*hinge.definition().anchor_b, {}, 0.002f));
}

TEST_F(Joints, OnAPlainObjectHoldTheBodyAboveAndRestWhileItIsSwitchedOff) {
  const Body body = weight({0, -1});
  const Body eye = world.add({.type = BodyType::None, .parent = body, .position = {0, 1}});
  const Joint hinge = world.add_joint({.b = eye, .anchor = {}});
  run(world, 60);
  EXPECT_TRUE(near(body.position(), {0, -1}, 0.002f));
  eye.set_enabled(false);
  run(world, 6);
  EXPECT_NEAR(body.velocity().y, -1, 0.01f);
  EXPECT_EQ(hinge.reaction_force(), Vec2{});
  eye.set_enabled(true);
  run(world, 60);
  EXPECT_TRUE(near(body.position(), {0, -1}, 0.002f));
}

TEST_F(Joints, DoNotLetABodyPullItselfAlongByItsOwnFollower) {
  world.set_gravity({});
  const Body body = weight({});
  const Body mast = world.add({.type = BodyType::Static, .parent = body, .position = {2, 0}});
  world.add_joint({.type = JointType::Rope, .a = mast, .b = body, .anchor = {2, 0}, .anchor_b = Vec2{}, .length = 1});
  run(world, 30);
  EXPECT_EQ(body.position(), Vec2{});
  mast.set_parent({});
  run(world, 30);
  EXPECT_NEAR(body.position().x, 1, 0.01f);
}

TEST(TornJoints, CloseWithoutFlingingTheirBodies) {
  for (const JointType type : {JointType::Revolute, JointType::Weld}) {
    for (const int count : {2, 9, 31}) {
      World world;
      std::vector<Body> links;
      for (int i = 0; i < count; ++i) {
        const float top = -0.5f * static_cast<float>(i);
        const BodyId above = i == 0 ? BodyId{} : links.back().id();
        links.push_back(world.add({.position = {0, top - 0.25f}}, {.shape = Box{0.1f, 0.5f}, .mask = 0}));
        const auto limits = type == JointType::Revolute ? std::optional(Limits{-0.5f, 0.5f}) : std::nullopt;
        world.add_joint({.type = type, .a = above, .b = links.back(), .anchor = {0, top}, .limits = limits});
      }
      links[count / 2].set_position({50, 15});
      run(world, 600);
      for (int i = 1; i < count; ++i) {
        EXPECT_TRUE(near(links[i - 1].to_world({0, -0.25f}), links[i].to_world({0, 0.25f}), 0.005f)) << count;
        // No faster than a fall from where it was put.
        EXPECT_LT(norm(links[i].velocity()), std::sqrt(2 * 9.8f * 30)) << count;
      }
    }
  }
}

TEST_F(Joints, RefuseWhatTheirTypeDoesNotHave) {
  const Body body = weight({});
  const Joint weld = world.add_joint({.type = JointType::Weld, .b = body});
  EXPECT_TRUE(refuses(world, "limits", [&] { weld.set_limits(Limits{0, 1}); }));
  EXPECT_TRUE(refuses(world, "motor", [&] { weld.set_motor(Motor{1, 1}); }));
  EXPECT_TRUE(refuses(world, "length", [&] { weld.set_length(1); }));
  EXPECT_TRUE(refuses(world, "target", [&] { weld.set_target({}); }));
  EXPECT_TRUE(refuses(world, "different", [&] { world.add_joint({.a = body, .b = body}); }));
  EXPECT_TRUE(refuses(world, "axis", [&] { world.add_joint({.b = body, .axis = {}}); }));
  EXPECT_TRUE(refuses(world, "limits", [&] { world.add_joint({.b = body, .limits = Limits{1, 0}}); }));
}

}  // namespace
}  // namespace carom::testing
