// A body that leaves the range or overflows is set aside, and the rest carries on.
#include "carom/save.hpp"
#include "state/engine.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

constexpr float range = 1e6f;

std::vector<Event> runaways_in(World& world, int steps) {
  std::vector<Event> events = run(world, steps);
  std::erase_if(events, [](const Event& event) { return event.type != EventType::OutOfRange; });
  return events;
}

void expect_a_faithful_save(const World& world) {
  World copy;
  copy.restore(load(save(world)));
  EXPECT_EQ(copy.hash(), world.hash());
  EXPECT_EQ(copy.events().size(), world.events().size());
}

class Runaways : public ::testing::TestWithParam<BodyType> {};

TEST_P(Runaways, OneThatLeavesTheRangeIsReportedOnceAndCanBeBroughtBack) {
  World world(space);
  const Body body =
      world.add({.type = GetParam(), .position = {0, range - 25}, .velocity = {0, 600}, .tag = 7}, unit_box);
  EXPECT_TRUE(runaways_in(world, 2).empty());
  const std::vector<Event> events = runaways_in(world, 1);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].a.body, body.id());
  EXPECT_EQ(events[0].a.body_tag, 7U);
  EXPECT_EQ(events[0].step, 3U);
  EXPECT_TRUE(near(events[0].point, {0, range + 5}, 0.5f));
  EXPECT_FALSE(body.enabled());
  expect_a_faithful_save(world);
  EXPECT_TRUE(runaways_in(world, 10).empty());

  body.set_position({1, 2});
  body.set_enabled(true);
  EXPECT_EQ(body.velocity(), Vec2{});
  body.set_velocity({6, 0});
  EXPECT_TRUE(runaways_in(world, 10).empty());
  EXPECT_TRUE(near(body.position(), {2, 2}));
  EXPECT_EQ(world.overlap_point({2, 2}).size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(Types, Runaways, ::testing::Values(BodyType::Dynamic, BodyType::Kinematic, BodyType::Arcade));

TEST(Runaway, WhatWasJointedToItOrTouchedItCarriesOn) {
  World world(space);
  const Body leaver = world.add({.position = {range - 5, 0}, .velocity = {600, 0}}, unit_box);
  const Body tied = world.add({.position = {range - 1000, 0}, .velocity = {0, 6}}, unit_box);
  const Joint rope = world.add_joint({.type = JointType::Rope,
                                      .a = leaver,
                                      .b = tied,
                                      .anchor = leaver.position(),
                                      .anchor_b = tied.position(),
                                      .length = 1010});
  world.add({.type = BodyType::Static, .position = {range - 5, 0}}, {.shape = Box{100, 100}, .trigger = true});
  const std::vector<Event> events = run(world, 60);
  EXPECT_EQ(count(events, EventType::OutOfRange), 1);
  EXPECT_EQ(count(events, EventType::Enter), 1);
  EXPECT_EQ(count(events, EventType::Exit), 1);
  EXPECT_TRUE(near(tied.position(), {range - 1000, 6}, 0.1f));

  leaver.set_position(tied.position() + Vec2{-1005, 0});
  leaver.set_enabled(true);
  leaver.set_velocity({-60, 0});
  run(world, 30);
  EXPECT_TRUE(rope.exists());
  EXPECT_NEAR(tied.velocity().x, -30, 1) << "the joint holds again, and they share the momentum";
}

TEST(Runaway, AChildDoesNotBecomePartOfItsParent) {
  World world(space);
  const Body ship = world.add({.scale = {2, 2}}, unit_box);
  const Body shot = world.add({.parent = ship, .position = {range / 2 - 1, 0}, .velocity = {600, 0}}, unit_box);
  const std::vector<Event> events = runaways_in(world, 2);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].b.body, ship.id());
  EXPECT_FALSE(shot.parent().exists());
  EXPECT_EQ(shot.scale(), (Vec2{2, 2}));
  EXPECT_FLOAT_EQ(ship.mass(), 4);
}

TEST(Runaway, WhatABodyCarriesStaysWithItAndComesBackWithIt) {
  World world(space);
  const Body ship = world.add({.position = {range - 35, 0}, .velocity = {600, 0}}, unit_box);
  const Body prow = world.add({.type = BodyType::Kinematic, .parent = ship, .position = {20, 0}}, unit_box);
  ASSERT_EQ(runaways_in(world, 10).size(), 1U);
  ship.set_position({});
  ship.set_enabled(true);
  run(world, 1);
  EXPECT_TRUE(prow.enabled());
  EXPECT_TRUE(near(prow.position(), {20, 0}, 0.1f));
}

/// Four boxes on each other, the top one to be joined to a speck. The bystander has a ledge where no flung box gets.
struct Overflow : ::testing::Test {
  World world{earth};
  std::vector<Body> pile;
  Body bystander = world.add({.position = {-900, 205}}, unit_box);
  Body speck = world.add({.position = {0, 4.05f}, .inertia = 1e-12f}, {.shape = Box{0.1f, 0.1f}});

  Overflow() {
    add_ground(world);
    world.add({.type = BodyType::Static, .position = {-900, 200}}, unit_box);
    for (int i = 0; i < 4; ++i) pile.push_back(world.add({.position = {0, 0.5f + static_cast<float>(i)}}, unit_box));
  }

  void expect_only_the_speck_to_go() {
    const std::vector<Event> events = runaways_in(world, 120);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].a.body, speck.id());
    EXPECT_LT(norm(speck.position()), range);
    EXPECT_TRUE(near(bystander.position(), {-900, 201}, 0.01f));
    expect_a_faithful_save(world);
  }
};

TEST_F(Overflow, JointsThatContradictEachOtherByFarHarmNothingElse) {
  world.add_joint(
      {.type = JointType::Prismatic, .a = pile[3], .b = speck, .anchor = {9e5f, 0}, .anchor_b = Vec2{0, 9e5f}});
  world.add_joint({.a = pile[3], .b = speck, .anchor = {-9e5f, 5}, .anchor_b = Vec2{3, 3}});
  EXPECT_TRUE(runaways_in(world, 120).empty());
  // They draw their bodies along at no more than 13 m/s.
  for (const Body body : world.bodies()) EXPECT_LT(norm(body.velocity()), 13);
  EXPECT_TRUE(near(bystander.position(), {-900, 201}, 0.01f));
  expect_a_faithful_save(world);
}

TEST_F(Overflow, APileStillStandsAfterNaNHasGoneThroughIt) {
  const Joint joint = world.add_joint({.a = pile[3], .b = speck, .anchor = speck.position()});
  run(world, 5);
  core::Access::engine(world).state.objects.joints.edit(joint.id().index).held_force.x = NAN;
  expect_only_the_speck_to_go();
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(near(pile[i].position(), {0, 0.5f + static_cast<float>(i)}, 0.02f));
}

}  // namespace
}  // namespace carom::testing
