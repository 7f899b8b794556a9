// The puppet stage and its marionette.
#include "puppet/point_masses.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

using core::operator-;  // NOLINT(misc-unused-using-decls)

constexpr StageDef weightless{.gravity = {}, .damping = 0, .ground = false};

void play(PuppetStage& stage, double seconds, int hertz = 60) {
  for (int i = 0; i < seconds * hertz - 0.5; ++i) stage.step(1.0 / hertz);
}

const PointMass& point_of(const PuppetStage& stage, std::uint32_t index) { return stage.state().points[index]; }

TEST(PuppetStage, EveryMassFallsAlikeTowardItsTerminalSpeed) {
  PuppetStage stage({.ground = false});
  for (const double mass : {0.1, 50.0}) stage.add({.mass = mass});
  play(stage, 1);
  EXPECT_NEAR(point_of(stage, 0).velocity.y, -9.82 / 1.2 * (1 - std::exp(-1.2)), 0.01);
  EXPECT_EQ(point_of(stage, 0).position, point_of(stage, 1).position);
}

TEST(PuppetStage, APendulumSwingsWithItsPeriod) {
  PuppetStage stage({.damping = 0, .ground = false});
  stage.link({stage.add({.mass = 0}), stage.add({.position = {0, -2, 0.1}})});
  const double period = 2 * std::numbers::pi * std::sqrt(2 / 9.82);
  play(stage, period / 2, 240);
  EXPECT_NEAR(point_of(stage, 1).position.z, -0.1, 0.002);
}

TEST(PuppetStage, ALinkMovesTheLighterPointMoreAndAStringOnlyPulls) {
  for (const bool string : {false, true}) {
    PuppetStage stage(weightless);
    stage.add({.mass = 3});
    stage.add({.position = {2, 0, 0}, .velocity = {-1, 0, 0}});
    stage.link({.a = 0, .b = 1, .string = string});
    play(stage, 1);
    EXPECT_NEAR(point_of(stage, 0).velocity.x, string ? 0 : -0.25, 1e-9);
    EXPECT_NEAR(point_of(stage, 1).velocity.x, string ? -1 : -0.25, 1e-9);
  }
}

TEST(PuppetStage, ASoftLinkSagsAlikeAtAnyRate) {
  for (const int hertz : {30, 60, 144, 1000}) {
    PuppetStage stage({.damping = 8, .ground = false});
    stage.add({.mass = 0});
    stage.add({.position = {0, -1, 0}});
    stage.link({.a = 0, .b = 1, .stiffness = 0.1});
    play(stage, 4, hertz);
    EXPECT_NEAR(point_of(stage, 1).position.y, -1 - 9.82 / 3600 * 0.9 / 0.1, 1e-3) << hertz;
  }
}

TEST(PuppetStage, AnchorsWithOffsetsAreJoined) {
  PuppetStage stage;
  stage.add({.position = {0, 9, 0}, .mass = 0});
  stage.add({.position = {5, 8, 0}});
  stage.link({.a = 0, .b = 1, .length = 0, .offset_a = {5, 0, 0}, .offset_b = {0, 1, 0}});
  play(stage, 2);
  EXPECT_LT(core::length(point_of(stage, 1).position - Vec3{5, 8, 0}), 1e-9);
}

TEST(PuppetStage, ABallReboundsToESquaredOfItsHeightAndComesToRest) {
  PuppetStage stage({.damping = 0});
  stage.add({.position = {0, 12, 0}, .radius = 1, .restitution = 0.4});
  play(stage, 1.6);
  double apex = 0;
  for (int step = 0; step < 400; ++step) {
    stage.step(1.0 / 60);
    ASSERT_GE(point_of(stage, 0).position.y, 1);
    apex = std::max(apex, point_of(stage, 0).position.y);
  }
  EXPECT_NEAR(apex, 1 + 11 * 0.16, 0.02);
  EXPECT_EQ(point_of(stage, 0).velocity, Vec3{});
}

TEST(PuppetStage, ObeysAUsersConstraintAndUndoesAStepThatItSpoils) {
  PuppetStage stage;
  stage.add({.position = {0, 5, 0}, .velocity = {9, 0, 0}});
  double wall = 2;
  stage.constrain(
      [&](std::span<PointMass> points, double) { points[0].position.x = std::min(wall, points[0].position.x); });
  play(stage, 1);
  EXPECT_NEAR(point_of(stage, 0).position.x, 2, 1e-9);
  EXPECT_NEAR(point_of(stage, 0).velocity.x, 0, 1e-9);
  const std::uint64_t hash = stage.hash();
  wall = std::nan("");
  EXPECT_THROW(stage.step(0.1), Error);
  EXPECT_EQ(stage.hash(), hash);
}

TEST(PuppetStage, RefusesBadPointsLinksAndSaves) {
  PuppetStage stage;
  stage.add({});
  EXPECT_THROW(stage.add({.mass = -1}), Error);
  EXPECT_THROW(stage.link({0, 1}), Error);
  EXPECT_THROW(stage.link({0, 0}), Error);
  EXPECT_THROW(stage.step(-1), Error);
  std::vector<std::byte> bytes = stage.save();
  bytes.pop_back();
  EXPECT_THROW(stage.load(bytes), Error);
  EXPECT_EQ(stage.state().points.size(), 1U);
}

TEST(PuppetStage, RefusesALinkThatIsLongerThanASaveCouldHold) {
  PuppetStage stage;
  const std::uint32_t left = stage.add({.position = {-1e15 / 1.5, 0, 0}});
  const std::uint32_t right = stage.add({.position = {1e15 / 1.5, 0, 0}});
  EXPECT_THROW(stage.link({.a = left, .b = right}), Error);
  EXPECT_TRUE(stage.state().links.empty());
}

TEST(Marionette, KeepsItsRoomItsEnergyAndItsLengthsForTenMinutes) {
  const PuppetRoom room;
  std::vector<Vec3> last_torsos;
  for (const int hertz : {30, 60, 120}) {
    PuppetStage stage;
    const Marionette puppet(stage);
    double stretch = 0, energy = 0, lag = 0, least_stride = 9;
    bool inside = true;
    for (int step = 0; step < 600 * hertz; ++step) {
      puppet.drive(stage, 1.0 / hertz);
      stage.step(1.0 / hertz);
      const StageState& state = stage.state();
      for (const PointLink& link : state.links)
        stretch = std::max(stretch, core::length(core::span_of(state.points, link)) / *link.length);
      double motion = 0;
      for (const auto& [at, velocity, mass, radius, restitution] : state.points) {
        motion += mass * std::pow(core::length(velocity), 2) / 2;
        inside = inside && std::abs(at.x) < room.max.x && at.y > room.min.y && at.y < room.max.y && at.z == 0;
      }
      const PuppetPose pose = puppet.pose(stage);
      energy = std::max(energy, motion);
      lag = std::max(lag, std::abs(pose.torso.x - pose.bar.x));
      least_stride = std::min(least_stride, pose.foot_r.x - pose.foot_l.x);
    }
    EXPECT_TRUE(inside);
    EXPECT_LT(stretch, 1.01);
    // Its 2.9 kg at one and a half times the bar's top speed.
    EXPECT_LT(energy, 2.9 * 2.2 * 2.2 / 2);
    EXPECT_GT(lag, 0.5);
    EXPECT_GT(least_stride, 1.15);
    EXPECT_NEAR(puppet.pose(stage).bar.x, 2 * std::sin(0.7 * 600), 1e-5);
    last_torsos.push_back(puppet.pose(stage).torso);
  }
  EXPECT_LT(core::length(last_torsos[0] - last_torsos[2]), 0.01);
}

TEST(Marionette, SettlesOnceItsBarStopsAndSharesTheStage) {
  PuppetStage stage;
  stage.add({.position = {0, 3, 5}});
  const Marionette puppet(stage, {6, 0, 0});
  for (int step = 0; step < 100; ++step) {
    puppet.drive(stage, 1.0 / 60);
    stage.step(1.0 / 60);
  }
  stage.set_point(puppet.first_point(), {.position = puppet.pose(stage).bar, .mass = 0});
  play(stage, 15);
  const PuppetPose pose = puppet.pose(stage);
  EXPECT_NEAR(pose.bar.x, 6 + 2 * std::sin(0.7 * 100 / 60), 1e-5);
  EXPECT_LT(core::length(pose.bar - pose.torso - Vec3{0, 7, 0}), 0.02);
}

TEST(Marionette, ThatJoinsLateIsNotJerkedToWhereItsBarIsByThen) {
  PuppetStage stage;
  for (int step = 0; step < 135; ++step) stage.step(1 / 60.0);
  const Marionette puppet(stage);
  puppet.drive(stage, 1 / 60.0);
  const Vec3 velocity = stage.state().points[puppet.first_point()].velocity;
  EXPECT_LE(std::hypot(velocity.x, velocity.y), std::hypot(2 * 0.7, 0.5 * 0.9));
}

TEST(Marionette, ResumesFromASnapshotAndFromASave) {
  PuppetStage stage, other;
  const Marionette puppet(stage);
  const auto hash_after_a_second = [&](PuppetStage& each) {
    for (int step = 0; step < 60; ++step) {
      puppet.drive(each, 1.0 / 60);
      each.step(1.0 / 60);
    }
    return each.hash();
  };
  const std::uint64_t first = hash_after_a_second(stage);
  const StageState snapshot = stage.state();
  other.load(stage.save());
  const std::uint64_t second = hash_after_a_second(stage);
  EXPECT_NE(first, second);
  EXPECT_EQ(hash_after_a_second(other), second);
  stage.restore(snapshot);
  EXPECT_EQ(hash_after_a_second(stage), second);
}

}  // namespace
}  // namespace carom::testing
