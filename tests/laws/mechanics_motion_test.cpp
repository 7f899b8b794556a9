// Cases of mechanics with a known answer: blows, fast bodies, and motion that nothing should take away.
#include "laws/families.hpp"

namespace laws {
namespace {

ColliderDef elastic_ball(float radius) { return {.shape = Circle{radius}, .friction = 0, .restitution = 1}; }

TEST_P(Mechanics, BallBouncesOffAColumnOfCratesAsOffTheGround) {
  for (const int crates : {1, 4, 8}) {
    Scene scene;
    scene.add_ground();
    for (int i = 0; i < crates; ++i) scene.add({.position = {0, real(i) + 0.5f}}, {.shape = Box{1, 1}});
    const float touching = real(crates) + 0.25f;
    const Index ball =
        scene.add({.position = {0, touching + 3}, .mass = 1}, {.shape = Circle{0.25f}, .restitution = 0.8f});
    Trial trial(scene, setting());
    // It lands after 0.78 s. The column cannot yield, so it rises by e^2 h.
    trial.run(1);
    const float rise = squared(0.8f) * 3;
    EXPECT_NEAR(trial.greatest(0.8f, [&] { return trial.position(ball).y - touching; }), rise, 0.05f * rise)
        << crates << " crates";
  }
}

TEST_P(Mechanics, FlipperHitsABallJustAboveIt) {
  for (const float speed : {10.0f, 21.0f}) {
    for (const float reach : {0.5f, 0.8f}) {
      Scene scene;
      const Index flipper = scene.add({.mass = 5}, {.shape = Box{1, 0.1f}, .offset = {0.5f, 0}});
      const Index ball = scene.add({.position = {reach, 0.18f}, .mass = 0.2f, .ccd = true}, {.shape = Circle{0.1f}});
      scene.join(the_world, flipper, {.limits = Limits{0, 50 * degree}, .motor = Motor{speed, 1e5f}});
      Trial trial(scene, setting());
      trial.run(0.1f);
      // The flipper meets it at w r, and only adds to that as the ball rolls outward. Gravity takes g t at most.
      EXPECT_GT(norm(trial.velocity(ball)), 0.95f * speed * reach - 0.1f * g) << speed << " rad/s, " << reach << " m";
      EXPECT_GT(trial.velocity(ball).y, 0) << speed << " rad/s, " << reach << " m";
    }
  }
}

TEST_P(Mechanics, BilliardBallOffTheCushionMeetsTheCueBallAgain) {
  for (int phase = 0; phase < 8; ++phase) {
    Scene scene{.gravity = {}};
    const Index cue = scene.add({.position = {-1 - real(phase) / 24, 0}, .velocity = {10, 0}}, elastic_ball(0.03f));
    const Index red = scene.add({}, elastic_ball(0.03f));
    scene.add_static({0.15f, 0}, {.shape = Box{0.1f, 2}});
    Trial trial(scene, setting());
    trial.run(0.3f);
    // Equal elastic balls exchange their speeds, both times.
    EXPECT_NEAR(trial.velocity(cue).x, -10, 0.2f) << "phase " << phase;
    EXPECT_NEAR(trial.velocity(red).x, 0, 0.2f) << "phase " << phase;
  }
}

TEST_P(Mechanics, TriggerOnTheFloorSeesEveryBallThatBouncesThroughIt) {
  for (int phase = 0; phase < 10; ++phase) {
    Scene scene;
    scene.add_ground();
    const Index pad = scene.add_static({0, 0.025f}, {.shape = Box{2, 0.05f}, .trigger = true});
    scene.add({.position = {0, 1 + real(phase) / 30}, .velocity = {0, -10}},
              {.shape = Circle{0.1f}, .restitution = 0.9f});
    Trial trial(scene, setting());
    int entries = 0;
    trial.run(0.3f, [&] {
      for (const Event& event : trial.world().events(EventType::Enter))
        entries += event.seen_from(trial.body(pad)) ? 1 : 0;
    });
    // It cannot reach the floor but through the pad.
    EXPECT_EQ(entries, 1) << "phase " << phase;
  }
}

TEST_P(Mechanics, FastBallComesToRestOnTheWallsOfAFunnelAndNotInThem) {
  constexpr float half_angle = 10 * degree;
  constexpr float radius = 0.25f;
  for (const float speed : {50.0f, 200.0f}) {
    for (const float friction : {0.2f, 0.5f}) {
      Scene scene;
      for (const float side : {-1.0f, 1.0f}) {
        scene.add_static({}, {.shape = Segment{{}, {side * 6 * std::tan(half_angle), 6}}, .friction = friction});
      }
      const Index ball =
          scene.add({.position = {0.07f, 7}, .velocity = {0, -speed}}, {.shape = Circle{radius}, .friction = friction});
      Trial trial(scene, setting());
      trial.run(2);
      const Vec2 end = trial.position(ball);
      const float clearance = end.y * std::sin(half_angle) - std::abs(end.x) * std::cos(half_angle);
      EXPECT_NEAR(clearance, radius, 1.5f * centimeter) << speed << " m/s, friction " << friction;
    }
  }
}

TEST_P(Mechanics, RagdollOnATrampolineKeepsNearItsJointLimits) {
  for (int tilt = 15; tilt < 180; tilt += 20) {
    Scene scene;
    scene.add_ground(0.3f, 1);
    add_ragdoll(scene, {.pose = {{0, 3}, real(tilt) * degree}, .velocity = {0, -15}});
    Trial trial(scene, setting());
    // A limb of 30 cm that is struck at 30 m/s turns by 20 degrees in 3.5 ms.
    EXPECT_LT(trial.greatest(0.7f, [&] { return trial.worst_overbend(); }) / degree, 20) << "tilted by " << tilt;
  }
}

TEST_P(Mechanics, WeakWeldDoesNotStopAWreckingBall) {
  for (const float strength : {10.0f, 100.0f}) {
    for (const float mass : {20.0f, 100.0f}) {
      Scene scene{.gravity = {}};
      scene.join(the_world, scene.add({.mass = 1}, {.shape = Box{0.2f, 2}}),
                 {.type = JointType::Weld, .break_force = strength});
      const Index ball = scene.add({.position = {-2, 0}, .velocity = {10, 0}, .mass = mass}, {.shape = Circle{0.5f}});
      Trial trial(scene, setting());
      trial.run(1);
      // The two go on at m v / (m + 1), less the F dt that the weld can take before it breaks.
      EXPECT_NEAR(trial.velocity(ball).x, 10 * mass / (mass + 1), 0.2f + strength * trial.dt() / mass)
          << strength << " N, " << mass << " kg";
    }
  }
}

TEST_P(Mechanics, BrakedBufferGivesTheFullStoppingDistance) {
  for (const float force : {400.0f, 750.0f}) {
    for (const float gap : {0.4f, 0.43f, 0.47f}) {
      Scene scene{.gravity = {}};
      scene.add({.position = {-0.6f - gap, 0}, .velocity = {4, 0}, .mass = 30}, {.shape = Box{1, 1}});
      const Index buffer = scene.add({.mass = 1}, {.shape = Box{0.2f, 1}});
      scene.join(the_world, buffer, {.type = JointType::Prismatic, .motor = Motor{0, force}});
      Trial trial(scene, setting());
      trial.run(1);
      // The blow leaves an energy of p^2 / 2 (m + M), which the brake takes over its travel.
      const float way = squared(30 * 4) / (2 * 31 * force);
      EXPECT_NEAR(trial.position(buffer).x, way, centimeter + 0.03f * way) << force << " N, from " << gap << " m";
    }
  }
}

TEST_P(Mechanics, BatThatStartsInTheStepOfTheBounceAddsItsSpeed) {
  for (const float swing : {2.0f, 4.0f}) {
    for (const float restitution : {0.5f, 0.8f}) {
      Scene scene{.gravity = {}};
      scene.join(the_world, scene.add({.mass = 10}, {.shape = Box{1, 0.2f}}),
                 {.type = JointType::Prismatic, .axis = {0, 1}, .motor = Motor{swing, 1e6f}});
      const Index ball = scene.add({.position = {0, 0.27f}, .velocity = {0, -6}, .mass = 0.1f},
                                   {.shape = Circle{0.1f}, .restitution = restitution});
      Trial trial(scene, setting());
      trial.run(0.2f);
      // The motor is up to speed in 0.04 ms, and a bat at u returns a ball of v at u + e (u + v).
      const float speed = swing + restitution * (swing + 6);
      EXPECT_NEAR(trial.velocity(ball).y, speed, 0.03f * speed) << swing << " m/s, restitution " << restitution;
    }
  }
}

TEST_P(Mechanics, SlackTetherOfNoLengthLetsAStruckBallGo) {
  for (const float direction : {0.0f, 1.0f, pi / 2}) {
    Scene scene{.gravity = {}};
    const Vec2 along = turned(direction, {1, 0});
    const Index held = scene.add({.mass = 1}, elastic_ball(0.5f));
    scene.add({.position = 2.05f * along, .velocity = -4 * along, .mass = 1}, elastic_ball(0.5f));
    scene.join(the_world, held, {.type = JointType::Distance, .length = 0.0f, .limits = Limits{0, 2}});
    Trial trial(scene, setting());
    trial.run(0.5f);
    // Within its limits it is free, so it takes all the speed of an equal elastic ball.
    EXPECT_LT(norm(trial.velocity(held) + 4 * along), 0.1f) << "from " << direction << " rad";
  }
}

TEST_P(Mechanics, SeesawThatIsBarelyUnequalTipsAndDoesNotFallAsleep) {
  for (const float excess : {0.2f, 0.5f}) {
    Scene scene;
    const Index plank = scene.add({.mass = 20}, {.shape = Box{4, 0.1f}});
    scene.add({.position = {-1.5f, 0.3f}, .mass = 10}, {.shape = Box{0.5f, 0.5f}});
    scene.add({.position = {1.5f, 0.3f}, .mass = 10 + excess}, {.shape = Box{0.5f, 0.5f}});
    scene.join(the_world, plank, {.limits = Limits{-15 * degree, 15 * degree}});
    Trial trial(scene, setting());
    // 200 g at 1.5 m turn its 75 kg m^2 at 2.2 degrees/s^2, which reaches the stop in under 4 s.
    trial.run(5);
    EXPECT_NEAR(trial.angle(plank) / degree, -15, 0.5f) << excess << " kg more";
  }
}

TEST_P(Mechanics, PendulumThatSwingsByADegreeDoesNotFallAsleep) {
  for (const float length : {0.5f, 1.0f, 3.0f}) {
    Scene scene;
    scene.join(the_world, scene.add({.position = turned(degree, {0, -length})}, {.shape = Circle{0.02f}}), {});
    Trial trial(scene, setting());
    trial.run(10);
    // Nothing takes its energy. It is watched for a whole period, on the side where it did not start.
    const float period = 2 * pi * std::sqrt(length / g);
    EXPECT_NEAR(trial.greatest(period, [&] { return -trial.position(0).x; }) / length / degree, 1, 0.1f)
        << length << " m";
  }
}

TEST_P(Mechanics, BallRollsBackDownAGentleSlopeAndDoesNotFallAsleepAtTheTop) {
  constexpr float resistance = 0.01f;
  for (const float slope : {1 * degree, 2 * degree}) {
    Scene scene;
    const Vec2 uphill = turned(slope, {1, 0});
    scene.add_static(-left_of(uphill), {.shape = Box{100, 2}}, slope);
    const Index ball =
        scene.add({.position = 0.5f * left_of(uphill), .velocity = 0.3f * uphill, .angular_velocity = -0.6f},
                  {.shape = Circle{0.5f}, .rolling_resistance = resistance});
    Trial trial(scene, setting());
    trial.run(8);
    // A disc slows at 2/3 g (sin a + c cos a), and since tan a > c it comes back at 2/3 g (sin a - c cos a).
    const float slowing = 2 * g * (uphill.y + resistance * uphill.x) / 3;
    const float returning = 2 * g * (uphill.y - resistance * uphill.x) / 3;
    const float way_back = returning * squared(8 - 0.3f / slowing) / 2;
    EXPECT_NEAR(dot(trial.position(ball), uphill), squared(0.3f) / (2 * slowing) - way_back,
                centimeter + 0.05f * way_back)
        << slope / degree << " degrees";
  }
}

TEST_P(Mechanics, SmallWheelThatTurnsSlowlyOnItsPinDoesNotFallAsleep) {
  for (const float radius : {0.05f, 0.1f, 0.5f}) {
    Scene scene;
    scene.join(the_world, scene.add({.angular_velocity = 20 * degree}, {.shape = Circle{radius}}), {});
    Trial trial(scene, setting());
    trial.run(4);
    // No torque acts on it.
    EXPECT_NEAR(trial.angle(0) / degree, 80, 1) << radius << " m";
  }
}

TEST_P(Mechanics, WeldedBatonKeepsItsSpinInSpace) {
  for (const float turns : {1.0f, 4.0f}) {
    Scene scene = thrown(set_free(cantilever(2, 2, 2)), {}, 2 * pi * turns);
    scene.gravity = {};
    Trial trial(scene, setting());
    trial.run(5);
    // It keeps its angular momentum, to 1% a second.
    EXPECT_NEAR(trial.spin(0) / (2 * pi), turns, 0.05f * turns);
  }
}

TEST_P(Mechanics, MotorTurnsAnArmAsFarAsItsSpeedSays) {
  for (const float turns : {0.5f, 2.0f, 3.0f}) {
    Scene scene{.gravity = {}};
    const Index hinge =
        scene.join(the_world, scene.add_bar({}, {2, 0}, 0.4f, 0.2f), {.motor = Motor{2 * pi * turns, 1e9f}});
    Trial trial(scene, setting());
    trial.run(1);
    const float before = trial.coordinate(hinge);
    trial.run(1);
    // To half a degree in each turn.
    EXPECT_NEAR((trial.coordinate(hinge) - before) / degree, 360 * turns, turns / 2);
  }
}

TEST_P(Mechanics, UndampedSpringKeepsRinging) {
  for (const float hertz : {1.0f, 4.0f, 10.0f}) {
    Scene scene{.gravity = {}};
    scene.add({.position = {2.2f, 0}}, {.shape = Circle{0.1f}});
    scene.join(the_world, 0,
               {.type = JointType::Distance, .anchor_b = Vec2{2.2f, 0}, .length = 2.0f, .spring = Spring{hertz, 0}});
    Trial trial(scene, setting());
    trial.run(3);
    // The amplitude, sqrt(x^2 + (v / w)^2), stays 0.2 m. Speed and place may be half a sub-step h apart, which makes
    // that waver by w h / 4: 7% at 10 Hz where h is 1/240 s.
    const float amplitude = std::hypot(trial.position(0).x - 2, trial.velocity(0).x / (2 * pi * hertz));
    EXPECT_NEAR(amplitude, 0.2f, 0.02f) << hertz << " Hz";
  }
}

TEST_P(Mechanics, BallThatRattlesInASmoothShaftKeepsItsPaceAlongIt) {
  for (const float across : {10.0f, 60.0f}) {
    Scene scene{.gravity = {}};
    for (const float x : {-0.75f, 0.75f}) scene.add_static({x, 0}, {.shape = Box{1, 100}, .friction = 0});
    const Index ball = scene.add({.velocity = {across, 3}}, elastic_ball(0.05f));
    Trial trial(scene, setting());
    trial.run(2);
    // Walls without friction push only across the shaft.
    EXPECT_NEAR(trial.position(ball).y, 6, 0.06f) << across << " m/s across";
  }
}

TEST_P(Mechanics, LightPlankComesToRestOnStillWater) {
  for (const float drag : {0.0f, 3.0f}) {
    World world;
    world.add({.type = BodyType::Static, .position = {0, -5}},
              {.shape = Box{40, 10}, .zone = Zone{.drag = drag, .density = 2}});
    const Body plank =
        world.add({.position = {0, 0.05f}, .angle = 2 * degree}, {.shape = Box{2, 0.2f}, .density = 0.5f});
    for (int step = 0; step < 10 * setting().hertz; ++step) {
      world.step(1 / real(setting().hertz));
      ASSERT_LT(std::abs(plank.angle()), 2.2f * degree) << "drag " << drag << ", step " << step;
    }
  }
}

TEST_P(Mechanics, CrateTipsASeesawAsFastAsOneThatIsWeldedOn) {
  const auto tilt = [&](bool welded) {
    const float start = 0.3f * degree;
    Scene scene;
    const Index plank = scene.add({.angle = start, .mass = 5, .can_sleep = false}, {.shape = Box{4, 0.1f}});
    const Index crate =
        scene.add({.position = turned(start, {0, 0.55f}), .angle = start, .mass = 50}, {.shape = Box{1, 1}});
    scene.join(the_world, plank, {});
    if (welded) scene.join(plank, crate, {.type = JointType::Weld});
    Trial trial(scene, setting());
    trial.run(1.2f);
    return trial.position(crate).x;
  };
  EXPECT_NEAR(tilt(false) / tilt(true), 1, 0.1f);
}

}  // namespace
}  // namespace laws
