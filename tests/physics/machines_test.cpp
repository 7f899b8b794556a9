// Joints that hold an angle, under long levers and heavy loads.
#include "physics/bench_top.hpp"

namespace physics {
namespace {

class Machines : public BenchTop {
 protected:
  /// Three level links of 1 m and 1 kg from the origin, each hinged like `hinge`, and a load welded to the tip.
  Body add_arm(JointDef hinge, float load) {
    for (const float start : {0.0f, 1.0f, 2.0f}) {
      hinge.a = hinge.b;
      hinge.b = add({.position = {start + 0.5f, 0}, .mass = 1}, {.shape = box(1, 0.2f), .mask = 0});
      hinge.anchor = {u * start, 0};
      world.add_joint(hinge);
    }
    const Body weight = add({.position = {3, 0}, .mass = load}, {.shape = circle(0.3f), .mask = 0});
    world.add_joint({.type = JointType::Weld, .a = hinge.b, .b = weight, .anchor = weight.position()});
    return weight;
  }
};
INSTANTIATE_TEST_SUITE_P(In, Machines, all_settings, name_of);

TEST_P(Machines, SmallBodyOnALongArmStopsAtAWeldOrALimit) {
  for (const float radius : {0.002f, 0.02f, 0.09f, 0.1f, 0.4f, 1.0f}) {
    for (const float limit : {0.0f, 0.3f}) {
      reset();
      const Body bob = add({.position = {3, 0}}, {.shape = circle(radius)});
      world.add_joint(limit == 0 ? JointDef{.type = JointType::Weld, .b = bob, .anchor = {}}
                                 : JointDef{.b = bob, .anchor = {}, .limits = Limits{-limit, limit}});
      const float fall_speed = std::sqrt(2 * g * 3 * std::sin(limit));
      run(5, [&] { ASSERT_LT(speed(bob), 1.05f * fall_speed + 0.1f) << radius << ", " << limit; });
      EXPECT_NEAR(at(bob).y, -3 * std::sin(limit), 0.01) << radius << ", " << limit;
      EXPECT_LT(speed(bob), 0.01) << radius << ", " << limit;
    }
  }
}

TEST_P(Machines, MotorOfAnyStrengthStallsAtItsLimit) {
  for (const Motor motor : {Motor{2, 100 * u * u}, Motor{2, 1e6f * u * u}, Motor{2}}) {
    reset(0);
    const Body flipper = add({.position = {0.5f, 0}}, {.shape = box(1, 0.2f)});
    const Joint hinge = world.add_joint({.b = flipper, .anchor = {}, .limits = Limits{-0.5f, 0.5f}, .motor = motor});
    run(2, [&] { ASSERT_LT(hinge.coordinate(), 0.505) << motor.max_force; });
    EXPECT_NEAR(hinge.coordinate(), 0.5, 0.005) << motor.max_force;
  }
}

TEST_P(Machines, BrakesAndLimitsHoldALightArmUnderAHeavyLoad) {
  for (const float load : {1.0f, 30.0f, 1000.0f}) {
    const float torque = g * (3 * load + 4.5f) * u * u;
    for (const JointDef& hinge :
         {JointDef{.anchor = {}, .motor = Motor{0, 1.5f * torque}}, JointDef{.anchor = {}, .limits = Limits{0, 1}}}) {
      reset();
      const Body weight = add_arm(hinge, load);
      run(4);
      EXPECT_NEAR(at(weight).y, 0, 0.03) << load << (hinge.motor ? " kg, braked" : " kg, limited");
      EXPECT_NEAR(world.joints()[0].reaction_torque(), torque, 0.02f * torque) << load;
    }
    reset();
    const Body weight = add_arm({.motor = Motor{0, 0.5f * torque}}, load);
    run(1);
    EXPECT_LT(at(weight).y, -1) << load << " kg on brakes that are too weak";
  }
}

TEST_P(Machines, ArmThatStartsBeyondItsLimitIsNotFlung) {
  reset(0);
  add_arm({.limits = Limits{0.05f, 3}}, 1);
  run(2);
  for (const Body body : world.bodies()) EXPECT_LT(speed(body), 0.02);
  EXPECT_NEAR(world.joints()[0].coordinate(), 0.05, 0.03);
}

TEST_P(Machines, LongChainWithTightLimitsGainsNoEnergy) {
  for (const float limit : {0.0f, 0.02f, 0.1f}) {
    reset();
    JointDef hinge{.anchor = {}, .limits = Limits{-limit, limit}};
    for (int i = 0; i < 30; ++i) {
      hinge.a = hinge.b;
      hinge.anchor = {0.25f * u * static_cast<float>(i), 0};
      hinge.b = add({.position = {hinge.anchor.x / u + 0.125f, 0}, .mass = i == 29 ? 10 : 0.1f},
                    {.shape = box(0.25f, 0.05f), .mask = 0});
      world.add_joint(hinge);
    }
    const Body tip = world.body(hinge.b);
    run(3, [&] { ASSERT_LT(at(tip).y + speed(tip) * speed(tip) / (2 * g), 1.5) << limit; });
  }
}

TEST_P(Machines, WinchLiftsAHeavyLoadOnALightHook) {
  const Body hook = add({.position = {0, -2}, .mass = 1}, {.shape = circle(0.1f)});
  const Body load = add({.position = {0, -4}, .mass = 1000}, {.shape = box(1, 1)});
  const Joint winch = world.add_joint({.type = JointType::Distance,
                                       .b = hook,
                                       .anchor_b = hook.position(),
                                       .limits = Limits{u, 2 * u},
                                       .motor = Motor{-0.5f * u, 1e6f * u}});
  world.add_joint(
      {.type = JointType::Rope, .a = hook, .b = load, .anchor = hook.position(), .anchor_b = load.position()});
  run(1);
  EXPECT_NEAR(at(load).y, -3.5, 0.01);
  run(3);
  EXPECT_NEAR(at(load).y, -3, 0.01);
  EXPECT_NEAR(winch.reaction_force().y / u, 1001 * g, 10);
}

/// Each type with each set of the options that it takes, in `u` units a metre.
std::vector<JointDef> every_kind_of_joint(float u) {
  using enum JointType;
  std::vector<JointDef> kinds;
  for (const JointType type : {Revolute, Prismatic, Wheel, Weld, Distance, Rope, Target}) {
    const float stroke = type == Revolute ? 1 : u;
    const bool turns = type == Revolute || type == Wheel;
    for (int options = 0; options < 8; ++options) {
      JointDef joint{.type = type, .anchor = {}, .axis = {0.6f, 0.8f}};
      if (type == Distance || type == Rope) joint.anchor_b = Vec2{u, 0};
      if ((options & 1) != 0) joint.spring = Spring{1, 0.5f};
      if ((options & 2) != 0)
        joint.motor = type == Target ? Motor{0, 15 * u} : Motor{turns ? 0.3f : 0.3f * u, 5 * u * (turns ? u : 1)};
      if ((options & 4) != 0)
        joint.limits = type == Distance ? Limits{0.8f * u, 1.2f * u} : Limits{-0.2f * stroke, 0.2f * stroke};
      const int allowed = type == Weld || type == Rope ? 1 : type == Target ? 3 : 7;
      if ((options & ~allowed) == 0) kinds.push_back(joint);
    }
  }
  return kinds;
}

TEST_P(Machines, EveryJointActsInAFigureAsItDoesAlone) {
  for (int kind = 0; JointDef joint : every_kind_of_joint(u)) {
    const auto end_with = [&](int trinkets) {
      reset();
      const Body body = add({.position = {1, 0}, .mass = 1}, {.shape = box(1, 1), .mask = 0});
      joint.b = body;
      const Joint held = world.add_joint(joint);
      if (joint.type == JointType::Target) held.set_target({0, u});
      for (int i = 0; i < trinkets; ++i) {
        const Body trinket = add({.position = {1, 0}, .mass = 0.001f}, {.shape = circle(0.1f), .mask = 0});
        world.add_joint({.a = body, .b = trinket, .anchor = body.position()});
      }
      run(0.7f);
      return at(body);
    };
    const Vec2 apart = end_with(2) - end_with(0);
    EXPECT_LT(std::hypot(apart.x, apart.y), 0.03) << "type " << static_cast<int>(joint.type) << ", kind " << kind;
    ++kind;
  }
}

TEST_P(Machines, TargetOfLimitedForceLiftsAFigure) {
  const Body head = add({.position = {0, 0}, .mass = 1}, {.shape = circle(0.1f)});
  Body last = head;
  for (const float y : {-0.5f, -1.0f, -1.5f}) {
    const Body next = add({.position = {0, y}, .mass = 1}, {.shape = circle(0.1f)});
    world.add_joint({.a = last, .b = next, .anchor = last.position()});
    last = next;
  }
  const Joint hand = world.add_joint({.type = JointType::Target, .b = head, .motor = Motor{.max_force = 6 * g * u}});
  hand.set_target({0, 100 * u});
  run(1);
  // Six weights of one body pull on four, which rise at half of gravity.
  EXPECT_NEAR(at(head).y, g / 4, 0.1);
}

TEST_P(Machines, BrakedPistonDoesNotCreep) {
  const Body boom = add({.position = {2, 0}, .mass = 50}, {.shape = box(4, 0.2f), .mask = 0});
  const Body load = add({.position = {4, -1}, .velocity = {0.5f, 0}, .mass = 100}, {.shape = circle(0.2f), .mask = 0});
  world.add_joint({.b = boom, .anchor = {}});
  world.add_joint({.type = JointType::Rope, .a = boom, .b = load, .anchor = {4 * u, 0}, .anchor_b = load.position()});
  world.add_joint(
      {.type = JointType::Distance, .b = boom, .anchor = {0, -u}, .anchor_b = Vec2{u, 0}, .motor = Motor{0}});
  run(20);
  EXPECT_NEAR(at(boom).y, 0, 0.005);
}

TEST_P(Machines, HeavyFigureLandsOnStiffLegsWithoutBouncing) {
  for (JointDef knee : {JointDef{.limits = Limits{0, 0}}, JointDef{.motor = Motor{0}}}) {
    reset();
    add_ground(0.9f);
    const Body torso = add({.position = {0, 2.2f}, .mass = 200}, {.shape = box(0.6f, 0.4f)});
    const auto limb = [&](Body parent, Vec2 anchor, Vec2 center, Box shape, float mass) {
      const Body body = add({.position = center, .mass = mass}, {.shape = shape});
      knee.a = parent;
      knee.b = body;
      knee.anchor = u * anchor;
      world.add_joint(knee);
      return body;
    };
    for (const float side : {-1.0f, 1.0f}) {
      const Body thigh = limb(torso, {0.25f * side, 2}, {0.5f * side, 2}, box(0.5f, 0.12f), 5);
      const Body shin = limb(thigh, {0.75f * side, 2}, {0.75f * side, 1.6f}, box(0.12f, 0.8f), 3);
      limb(shin, {0.75f * side, 1.05f}, {0.75f * side, 1.05f}, box(0.3f, 0.1f), 1);
    }
    run(0.55f);
    run(1, [&] { ASSERT_NEAR(at(torso).y, 1.2, 0.03) << knee.motor.has_value(); });
  }
}

TEST_P(Machines, HeavyCartStandsOnLightWheels) {
  for (const float load : {10.0f, 1000.0f}) {
    reset();
    add_ground();
    const Body chassis = add({.position = {0, 0.6f}, .mass = load}, {.shape = box(3, 0.4f)});
    std::vector<Body> wheels;
    for (const float x : {-1.0f, 1.0f}) {
      wheels.push_back(add({.position = {x, 0.3f}, .mass = 1}, {.shape = circle(0.3f)}));
      world.add_joint({.a = chassis, .b = wheels.back(), .anchor = wheels.back().position()});
    }
    run(4);
    for (const Body wheel : wheels) EXPECT_NEAR(at(wheel).y, 0.3, 0.01) << load;
    EXPECT_NEAR(at(chassis).y, 0.6, 0.015) << load;
    EXPECT_LT(std::abs(velocity(chassis).y), 0.01) << load;
  }
}

TEST_P(Machines, BodyWithoutAShapeSwingsOnAHinge) {
  const Body bob = world.add({.position = {2 * u, 0}, .mass = 1});
  world.add_joint({.b = bob, .anchor = {}});
  float fastest = 0;
  run(2, [&] { fastest = std::max(fastest, speed(bob)); });
  EXPECT_NEAR(fastest, std::sqrt(2 * g * 2), 0.1);
}

}  // namespace
}  // namespace physics
