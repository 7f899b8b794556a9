// Bounces and heavy blows that reach joints, their limits and their motors.
#include "physics/bench_top.hpp"

namespace physics {
namespace {

class Blows : public BenchTop {
 protected:
  Body add_ball(Vec2 position, Vec2 velocity, float mass, float restitution) {
    return add({.position = position, .velocity = velocity, .mass = mass},
               {.shape = circle(0.2f), .friction = 0, .restitution = restitution});
  }
  /// 2 m long, from the origin along x.
  Body add_door(float mass) { return add({.position = {1, 0}, .mass = mass}, {.shape = box(2, 0.1f), .friction = 0}); }

  [[nodiscard]] float energy(float gravity) {
    float sum = 0;
    for (const Body body : world.bodies()) {
      const float spin = body.angular_velocity() / u;
      sum += body.mass() * (gravity * at(body).y + speed(body) * speed(body) / 2) + body.inertia() * spin * spin / 2;
    }
    return sum;
  }
};
INSTANTIATE_TEST_SUITE_P(In, Blows, all_settings, name_of);

TEST_P(Blows, BallReboundsFromALimitOrAMotorAsFromAWall) {
  for (JointDef hinge : {JointDef{.anchor = {}, .limits = Limits{0, 1}}, JointDef{.anchor = {}, .motor = Motor{0}},
                         JointDef{.anchor = {}, .motor = Motor{2}}}) {
    reset(0);
    hinge.b = add_door(1);
    world.add_joint(hinge);
    const float spin = hinge.motor ? hinge.motor->speed : 0;
    world.body(hinge.b).set_velocity({0, spin * u});
    world.body(hinge.b).set_angular_velocity(spin);
    const Body ball = add_ball({1.5f, 0.3f}, {0, -10}, 1, 0.6f);
    run(0.07f);
    const float surface = 1.5f * spin;
    EXPECT_NEAR(velocity(ball).y, surface + 0.6f * (10 + surface), 0.15) << surface;
  }
}

TEST_P(Blows, BallReboundsFromAFlipperThatIsHeldUp) {
  reset(0);
  world.add_joint({.b = add_door(1), .anchor = {}, .limits = Limits{-1, 0}, .motor = Motor{20, 1e4f * u * u}});
  const Body ball = add_ball({1.5f, 1}, {0, -10}, 1, 0.6f);
  run(0.2f);
  EXPECT_NEAR(velocity(ball).y, 6, 0.1);
}

TEST_P(Blows, DoorThatLeavesItsLimitIsAsLightAsAFreeOne) {
  const auto speed_passed_on = [&](std::optional<Limits> limits) {
    reset(0);
    world.add_joint({.b = add_door(1), .anchor = {}, .limits = limits});
    add_ball({1.5f, -1.1f}, {0, 10}, 1, 0.6f);
    const Body behind = add_ball({1.5f, 0.26f}, {}, 20, 0.6f);
    run(0.2f);
    EXPECT_LT(energy(0), 50);
    return speed(behind);
  };
  EXPECT_NEAR(speed_passed_on(Limits{0, 1.5f}), speed_passed_on({}), 0.1);
}

TEST_P(Blows, SlippingBrakeAddsNothingToABounce) {
  reset(0);
  const Body slider = add({.velocity = {5, 0}, .mass = 1}, {.shape = box(0.2f, 0.5f)});
  world.add_joint({.type = JointType::Prismatic, .b = slider, .motor = Motor{0, 100 * u}});
  const Body ball = add_ball({0.31f, 0}, {}, 1, 1);
  run(0.2f);
  // The brake takes 100 m/s² over the centimetre before they meet.
  EXPECT_NEAR(speed(ball), std::sqrt(5 * 5 - 2 * 100 * 0.01), 0.05);
}

TEST_P(Blows, RoughBallReboundsFromABrakeOrALimitThatJustHolds) {
  const float force = 1.2f * (1 + 0.8f) * 10 / dt * u;
  for (JointDef joint : {JointDef{.anchor = {}, .motor = Motor{0, force}},
                         JointDef{.anchor = {}, .limits = Limits{-1, 0}, .break_force = force}}) {
    reset(0);
    joint.type = JointType::Prismatic;
    joint.b = add({.mass = 1}, {.shape = box(0.2f, 0.5f), .friction = 1});
    const Joint held = world.add_joint(joint);
    const Body ball = add_ball({-1.05f, 0}, {10, 0}, 1, 0.8f);
    run(0.2f);
    EXPECT_TRUE(held.exists());
    EXPECT_NEAR(velocity(ball).x, -8, 0.1);
    EXPECT_NEAR(at(world.body(joint.b)).x, 0, 0.002);
  }
}

TEST_P(Blows, BreakAJointOfAnyKind) {
  for (JointDef joint : {JointDef{.type = JointType::Weld, .anchor = {}},
                         JointDef{.anchor = {}, .limits = Limits{0, 1}}, JointDef{.anchor = {}, .motor = Motor{0}}}) {
    for (const auto& [mass, restitution] : {std::pair(2.0f, 0.5f), std::pair(200.0f, 0.0f)}) {
      reset(0);
      joint.b = add_door(5);
      joint.break_torque = 100 * u * u;
      const Joint held = world.add_joint(joint);
      add_ball({1.5f, 1}, {0, -10}, mass, restitution);
      run(0.3f);
      EXPECT_FALSE(held.exists()) << static_cast<int>(joint.type) << ", " << mass;
    }
  }
}

TEST_P(Blows, ReactionsSumToTheMomentumThatABallLoses) {
  reset(0);
  const Joint weld = world.add_joint({.type = JointType::Weld, .b = add_door(5), .anchor = {}});
  add_ball({1.5f, 1}, {0, -10}, 2, 0.5f);
  float impulse = 0;
  float moment = 0;
  run(0.3f, [&] {
    impulse += dt * weld.reaction_force().y / u;
    moment += dt * weld.reaction_torque() / (u * u);
  });
  EXPECT_NEAR(impulse, 2 * 15, 0.3);
  EXPECT_NEAR(moment, 1.5 * 2 * 15, 0.5);
}

TEST_P(Blows, BouncyFigureBouncesAndGainsNoEnergy) {
  add_ground();
  const auto part = [&](Vec2 center, Box shape, float mass) {
    return add({.position = center, .mass = mass}, {.shape = shape, .restitution = 0.9f, .layer = 2, .mask = 1});
  };
  const auto limb = [&](Body parent, Vec2 anchor, Limits limits, Body child) {
    world.add_joint({.a = parent, .b = child, .anchor = u * anchor, .limits = limits});
    return child;
  };
  const Body torso = part({0, 3.2f}, box(0.3f, 0.6f), 25);
  for (const float side : {-1.0f, 1.0f}) {
    const float x = 0.1f * side;
    const Body thigh = limb(torso, {x, 2.9f}, {-0.4f, 1.5f}, part({x, 2.68f}, box(0.14f, 0.45f), 8));
    limb(thigh, {x, 2.45f}, {-2, 0}, part({x, 2.23f}, box(0.12f, 0.45f), 4));
    const Body arm = limb(torso, {1.5f * x, 3.4f}, {-1.5f, 1.5f}, part({3 * x, 3.4f}, box(0.3f, 0.1f), 2));
    limb(arm, {4.5f * x, 3.4f}, {0, 2}, part({6 * x, 3.4f}, box(0.3f, 0.1f), 1.5f));
  }
  const float start = energy(g);
  run(1, [&] { ASSERT_LT(energy(g), 1.01f * start); });
  EXPECT_GT(at(torso).y, 1.8) << "it stands 1.2 m high";
  run(3, [&] { ASSERT_LT(energy(g), 1.01f * start); });
}

}  // namespace
}  // namespace physics
