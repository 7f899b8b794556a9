// Events, touching and the pre-solve callback.
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

const ColliderDef trigger{.shape = Box{1, 1}, .trigger = true};

Event only_event(World& world, int steps = 1) {
  const std::vector<Event> events = run(world, steps);
  EXPECT_EQ(events.size(), 1U);
  return events.at(0);
}

TEST(Events, AnEnterTellsWhoMetWhereHowFastAndHowHard) {
  for (const float restitution : {0.f, 0.5f}) {
    World world{space};
    const Body ball = world.add({.position = {2, 0.72f}, .velocity = {0, -3}, .mass = 2, .tag = 1},
                                {.shape = Circle{0.5f}, .restitution = restitution, .tag = 2});
    const Body ground =
        world.add({.type = BodyType::Static, .position = {0, -0.5f}, .tag = 3}, {.shape = Box{9, 1}, .tag = 4});
    const std::vector<Event> events = run(world, 5);
    ASSERT_EQ(events.size(), 2U);
    const Event& event = events[0];
    EXPECT_EQ(event.type, EventType::Enter);
    EXPECT_EQ(events[1].type, EventType::Hit);
    EXPECT_EQ(std::tie(events[1].a, events[1].b, events[1].point, events[1].normal, events[1].speed, events[1].impulse),
              std::tie(event.a, event.b, event.point, event.normal, event.speed, event.impulse));
    EXPECT_EQ(event.step, 5U);
    EXPECT_EQ(event.a, (Party{ball, ball.colliders()[0], 1, 2}));
    EXPECT_EQ(event.b, (Party{ground, ground.colliders()[0], 3, 4}));
    EXPECT_TRUE(near(event.point, {2, 0}, 0.005f));
    EXPECT_TRUE(near(event.normal, {0, 1}));
    EXPECT_NEAR(event.speed, 3, 1e-3);
    EXPECT_NEAR(event.impulse, 2 * 3 * (1 + restitution), 0.05f);
  }
}

TEST(Events, CanBeSeenFromEitherBody) {
  World world{earth};
  const Body ground = add_ground(world), crate = world.add({.position = {0, 1}}, unit_box), other = world.add({});
  const Event landing = run(world, 60).at(0);
  EXPECT_EQ(landing.seen_from(crate).value().b.body, ground.id());
  EXPECT_TRUE(near(landing.seen_from(crate).value().normal, {0, 1}));
  EXPECT_EQ(landing.seen_from(ground).value().b.body, crate.id());
  EXPECT_TRUE(near(landing.seen_from(ground).value().normal, {0, -1}));
  EXPECT_FALSE(landing.seen_from(other));
  EXPECT_FALSE(Event{.type = EventType::Timer}.seen_from({}));
}

TEST(Events, ARestingBodyStaysWithItsWeightAsImpulseEvenAsleep) {
  World world{earth};
  const Body ground = add_ground(world);
  const Body box = world.add({.position = {3, 0.5f}, .mass = 6}, unit_box);
  EXPECT_EQ(only_event(world).type, EventType::Enter);
  EXPECT_TRUE(world.events(EventType::Stay).empty());
  EXPECT_TRUE(run(world, 90).empty());
  ASSERT_FALSE(box.awake());
  ASSERT_EQ(world.events(EventType::Stay).size(), 1U);
  EXPECT_NEAR(world.events(EventType::Stay)[0].impulse, 6 * g * dt, 0.01f);
  const Event contact = box.contacts().at(0);
  EXPECT_EQ(contact.a.body, box.id());
  EXPECT_TRUE(near(contact.normal, {0, 1}));
  EXPECT_TRUE(near(contact.point, {3, 0}, 0.01f));
  EXPECT_TRUE(near(ground.contacts().at(0).normal, {0, -1}));
  box.wake();
  EXPECT_TRUE(world.is_touching(box.colliders()[0], ground.colliders()[0]));
  EXPECT_TRUE(run(world, 90).empty());
}

TEST(Events, AreReportedBetweenAnyTwoTypesOfBody) {
  const std::vector types{BodyType::Dynamic, BodyType::Static, BodyType::Kinematic, BodyType::None};
  for (std::size_t i = 0; i < 16; ++i) {
    SCOPED_TRACE(i);
    World world{space};
    const Body first = world.add({.type = types[i / 4]}, unit_box);
    const Body second = world.add({.type = types[i % 4], .position = {5, 0}}, unit_box);
    EXPECT_TRUE(run(world, 60).empty());
    second.set_position({0.7f, 0});
    EXPECT_TRUE(near(only_event(world).normal, {-1, 0}));
    EXPECT_TRUE(world.is_touching(first, second));
    second.set_position({5, 0});
    EXPECT_EQ(only_event(world).type, EventType::Exit);
    EXPECT_FALSE(world.is_touching(first, second));
  }
}

TEST(Events, PlacedCollidersMustOverlapNotJustTouchAndBelongToDifferentBodies) {
  World world;
  const Body first = world.add({.type = BodyType::None}, {unit_box, unit_box});
  const Body second = world.add({.type = BodyType::None, .position = {1, 0}}, unit_box);
  EXPECT_TRUE(run(world, 5).empty());
  second.set_position({0.999f, 0});
  EXPECT_EQ(run(world, 5).size(), 2U);
  EXPECT_EQ(first.contacts().size(), 2U);
}

TEST(Events, StaticBodiesOfTheLevelDoNotReportEachOtherButLaterOnesDo) {
  World world;
  world.add({.type = BodyType::Static}, unit_box);
  world.add({.type = BodyType::Static}, trigger);
  EXPECT_TRUE(run(world, 5).empty());
  world.add({.type = BodyType::Static}, unit_box);
  EXPECT_EQ(count(run(world, 5), EventType::Enter), 2);
}

TEST(Triggers, NeverPushAndReportNoNormalOrImpulse) {
  World world{space};
  world.add({.type = BodyType::Static}, trigger);
  const Body ball = world.add({.position = {-1.02f, 0}, .velocity = {3, 0}}, {.shape = Circle{0.5f}});
  const Event enter = only_event(world);
  EXPECT_EQ(enter.normal, Vec2{});
  EXPECT_EQ(enter.impulse, 0);
  EXPECT_NEAR(enter.speed, 3, 1e-3);
  EXPECT_TRUE(near(enter.point, {-0.5f, 0}, 0.01f));
  EXPECT_EQ(only_event(world, 60).type, EventType::Exit);
  EXPECT_EQ(ball.velocity(), (Vec2{3, 0}));
}

TEST(Triggers, CrossedWithinOneStepGiveAnEnterThenAndAnExitInTheNext) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
    World world{space};
    world.add({.type = BodyType::Static}, {.shape = Segment{{0, -1}, {0, 1}}, .trigger = true});
    world.add({.type = type, .position = {-5, 0}, .velocity = {600, 0}}, {.shape = Circle{0.05f}});
    world.add({.type = type, .position = {-5, 1.1f}, .velocity = {600, 0}}, {.shape = Circle{0.05f}});
    const Event enter = only_event(world);
    EXPECT_EQ(enter.type, EventType::Enter);
    EXPECT_TRUE(near(enter.point, {}, 0.01f));
    EXPECT_EQ(only_event(world).type, EventType::Exit);
  }
}

TEST(Triggers, OfSeveralPiecesAreLeftInTheStepThatCrossesTheLastOfThem) {
  World world{space};
  world.add({.type = BodyType::Static}, {.shape = Chain{{{0, -1}, {0, 1}, {1, 1}, {1, -1}}}, .trigger = true});
  const Body ball = world.add({}, {.shape = Circle{0.1f}});
  only_event(world);
  ball.set_velocity({120, 0});
  EXPECT_EQ(only_event(world).type, EventType::Exit);
}

TEST(Events, AnExitFollowsRemovalDisablingAndRescalingAndStillCarriesTheTags) {
  const std::vector<std::function<void(Body)>> edits{
      [](Body body) { body.remove(); }, [](Body body) { body.set_enabled(false); },
      [](Body body) { body.set_scale({0.2f, 0.2f}); }, [](Body body) { body.colliders()[0].remove(); },
      [](Body body) { body.colliders()[0].set_enabled(false); }};
  for (std::size_t i = 0; i < 2 * edits.size(); ++i) {
    SCOPED_TRACE(i);
    World world{earth};
    add_ground(world);
    const Body box = world.add({.position = {0, 0.5f}, .tag = 7}, {.shape = Box{1, 1}, .tag = 8});
    const Event enter = only_event(world, i % 2 == 0 ? 2 : 90);
    edits[i / 2](box);
    world.add({.position = {0, 9}}, unit_box);
    const Event exit = only_event(world);
    EXPECT_EQ(exit.type, EventType::Exit);
    EXPECT_EQ(exit.a, enter.a);
    EXPECT_EQ(exit.b, enter.b);
  }
}

TEST(Events, RescalingOrReshapingWhileInsideATriggerMakesNone) {
  World world{space};
  world.add({.type = BodyType::Static}, trigger);
  const Body body = world.add({}, unit_box);
  only_event(world);
  body.set_scale({2, 3});
  EXPECT_TRUE(run(world, 1).empty());
  body.colliders()[0].set_shape(Polygon{{{-1, -1}, {0, -0.1f}, {1, -1}, {0, 1}}});
  EXPECT_TRUE(run(world, 1).empty());
}

TEST(Events, MayBeReadWhileTheWorldIsEditedAndComeInOrderOfType) {
  World world{space};
  world.add({.type = BodyType::Static}, trigger);
  const Body leaver = world.add({}, trigger);
  run(world, 1);
  leaver.remove();
  for (const float x : {-0.7f, 0.7f}) world.add({.position = {x, 0}}, unit_box);
  world.step(dt);
  for (const Event& event : world.events(EventType::Enter)) world.body(event.b.body).remove();
  ASSERT_EQ(world.events().size(), 3U);
  EXPECT_EQ(world.events()[0].type, EventType::Exit);
  EXPECT_EQ(count(run(world, 1), EventType::Exit), 2);
  world.step(0);
  EXPECT_TRUE(world.events().empty());
}

class PreSolving : public ::testing::Test {
 protected:
  World world{earth};
  Body ground = add_ground(world);
  Body box = world.add({.position = {0, 0.51f}, .velocity = {2, -3}, .tag = 5}, {.shape = Box{1, 1}, .friction = 0.1f});
};

TEST_F(PreSolving, SeesTheContactAndTheVelocitiesBeforeTheSolver) {
  std::vector<PreSolve> seen;
  world.set_pre_solve([&](PreSolve& contact) {
    seen.push_back(contact);
    EXPECT_EQ(box.velocity(), (Vec2{2, -3}));
  });
  run(world, 1);
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(seen[0].b.body_tag, 5U);
  EXPECT_TRUE(near(seen[0].normal, {0, -1}));
  EXPECT_NEAR(seen[0].speed, 3, 1e-4);
  EXPECT_NEAR(seen[0].separation, 0.01f, 1e-3);
  EXPECT_FLOAT_EQ(seen[0].material.friction, 0.3f);
}

TEST_F(PreSolving, MaySwitchAContactOffEvenForAFastBody) {
  world.set_pre_solve([](PreSolve& contact) { contact.enabled = false; });
  box.set_velocity({0, -40});
  EXPECT_TRUE(run(world, 6).empty());
  EXPECT_NEAR(box.position().y, 0.51f - 4 - 0.05f, 0.01f);
}

TEST_F(PreSolving, MayChangeTheMaterialForOneStepAtATime) {
  world.set_pre_solve([](PreSolve& contact) { contact.material.friction = 0; });
  run(world, 30);
  EXPECT_NEAR(box.velocity().x, 2, 1e-3);
  world.set_pre_solve({});
  run(world, 10);
  EXPECT_NEAR(box.velocity().x, 2 - 0.3f * g * 10 * dt, 0.01f);
}

TEST_F(PreSolving, MayMakeAContactBounce) {
  world.set_pre_solve([](PreSolve& contact) { contact.material = {.friction = 0, .restitution = 1}; });
  run(world, 1);
  EXPECT_NEAR(box.velocity().y, 3, g * dt);
}

TEST_F(PreSolving, MayAskWhatTouchesWithoutSpoilingTheAnswersAfterTheStep) {
  world.set_pre_solve([&](PreSolve&) {
    EXPECT_FALSE(world.is_touching(box, ground));
    EXPECT_TRUE(world.events(EventType::Stay).empty());
  });
  run(world, 1);
  EXPECT_TRUE(world.is_touching(box, ground));
  EXPECT_EQ(box.contacts().size(), 1U);
}

TEST_F(PreSolving, CannotEditTheWorld) {
  int calls = 0;
  world.set_pre_solve([&](PreSolve&) {
    ++calls;
    EXPECT_TRUE(refuses(world, "callback", [&] { box.remove(); }));
    EXPECT_TRUE(refuses(world, "callback", [&] { world.step(dt); }));
    EXPECT_TRUE(refuses(world, "callback", [&] { world.set_pre_solve({}); }));
  });
  run(world, 1);
  EXPECT_EQ(calls, 1);
}

TEST_F(PreSolving, ThatThrowsLeavesAFinishedStep) {
  World twin = world.fork();
  world.set_pre_solve([](PreSolve&) { throw std::range_error("the game's own"); });
  EXPECT_THROW(world.step(dt), std::range_error);
  twin.step(dt);
  EXPECT_EQ(world.hash(), twin.hash());
  world.set_pre_solve([](PreSolve& contact) { contact.material.friction = std::nanf(""); });
  EXPECT_THROW(world.step(dt), Error);
  twin.step(dt);
  EXPECT_EQ(world.hash(), twin.hash());
}

}  // namespace
}  // namespace carom::testing
