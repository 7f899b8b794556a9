// Predictions and batches: both step copies.
#include "rewind/helpers.hpp"

namespace carom::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

BodyId shoot(World& world) {
  return world.add({.position = {-5, 2}, .velocity = {12, 0}}, {.shape = Circle{0.2f}, .restitution = 0.5f});
}

World range() {
  World world;
  add_floor(world);
  for (const float y : {0.5f, 1.5f, 2.5f}) add_crate(world, {0, y});
  run(world, 10);
  return world;
}

TEST(Predictor, GivesTheExactPathAndHitsOfAShotAndLeavesTheWorldAlone) {
  World world = range();
  const Bytes before = save(world);
  Predictor predictor;
  const Prediction prediction = predictor.predict(world, shoot, 90, tick);
  EXPECT_TRUE(save(world) == before);

  const Body ball = world.body(shoot(world));
  std::vector<std::pair<std::uint64_t, BodyId>> hits;
  ASSERT_EQ(prediction.path.size(), 91U);
  for (const Pose& pose : prediction.path.subspan(1)) {
    world.step(tick);
    EXPECT_EQ(pose.position, ball.position());
    EXPECT_EQ(pose.angle, ball.angle());
    for (const Event& event : world.events(EventType::Enter)) {
      if (event.b.body == ball.id()) hits.emplace_back(event.step, event.a.body);
    }
  }
  ASSERT_GE(hits.size(), 2U);
  ASSERT_EQ(prediction.hits.size(), hits.size());
  for (std::size_t i = 0; i < hits.size(); ++i) {
    EXPECT_EQ(prediction.hits[i].a.body, ball.id());
    EXPECT_EQ(std::pair(prediction.hits[i].step, prediction.hits[i].b.body), hits[i]);
  }
  EXPECT_LT(prediction.hits[0].normal.x, -0.9f) << "out of the crate, toward the ball";
}

TEST(Predictor, AsksThePreSolveCallback) {
  World world = range();
  const BodyId ball = shoot(world);
  world.set_pre_solve([](PreSolve& contact) { contact.enabled = false; });
  Predictor predictor;
  const Prediction prediction = predictor.predict(world, ball, 60, tick);
  EXPECT_THAT(prediction.hits, IsEmpty());
  run(world, 60);
  EXPECT_EQ(prediction.path.back().position, world.body(ball).position());
}

TEST(Predictor, RefusesAnEditToTheRealWorld) {
  World world = range();
  Predictor predictor;
  EXPECT_THAT(refusal_of([&] { predictor.predict(world, [&](World&) { return shoot(world); }, 1, tick); }),
              HasSubstr("cannot be changed"));
  EXPECT_THAT(refusal_of([&] { predictor.predict(world, BodyId{9, 1}, 1, tick); }), HasSubstr("stale id"));
  EXPECT_EQ(world.bodies().size(), 4U);
}

TEST(Predictor, AllocatesNothingOnceWarm) {
  World world = range();
  const BodyId ball = shoot(world);
  Predictor predictor;
  for (int i = 0; i < 3; ++i) predictor.predict(world, ball, 90, tick);
  const std::size_t before = allocations_so_far();
  for (int i = 0; i < 3; ++i) predictor.predict(world, ball, 90, tick);
  EXPECT_EQ(allocations_so_far(), before);
}

TEST(Batch, GivesEachWorldTheBitsThatItWouldGetAlone) {
  const World original = range();
  std::vector<World> together;
  std::vector<World> alone;
  for (int i = 0; i < 13; ++i) {
    for (std::vector<World>* worlds : {&together, &alone}) {
      World& world = worlds->emplace_back(original.fork());
      world.body(shoot(world)).set_velocity({static_cast<float>(8 + i), 0});
    }
  }
  WorldBatch batch(3);
  for (int i = 0; i < 60; ++i) batch.step(together, tick);
  for (std::size_t i = 0; i < alone.size(); ++i) {
    run(alone[i], 60);
    EXPECT_EQ(together[i].hash(), alone[i].hash());
  }
}

TEST(Batch, StepsTheOthersAndThrowsTheFirstFailureOnTheHostsTasks) {
  struct InFinish : TaskSystem {
    std::function<void()> work;
    int finished = 0;
    void start(void (*task)(void*), void* context, int count) override {
      work = [=] {
        for (int i = 0; i < count; ++i) task(context);
      };
    }
    void finish() override {
      work();
      ++finished;
    }
  } tasks;
  std::vector<World> worlds;
  for (int i = 0; i < 6; ++i) {
    worlds.push_back(range());
    if (i % 2 == 1) worlds.back().set_pre_solve([i](PreSolve&) { throw Error(std::to_string(i)); });
  }
  WorldBatch batch(2, &tasks);
  EXPECT_EQ(refusal_of([&] { batch.step(worlds, tick); }), "1");
  for (const World& world : worlds) EXPECT_EQ(world.step_count(), 11U);
  EXPECT_EQ(tasks.finished, 1);

  worlds.emplace_back(meters, Runtime{.threads = 2});
  EXPECT_THAT(refusal_of([&] { batch.step(worlds, tick); }), HasSubstr("one thread"));
  const std::vector<World*> twice{&worlds[0], &worlds[0]};
  EXPECT_THAT(refusal_of([&] { batch.step(twice, tick); }), HasSubstr("listed twice"));
  EXPECT_EQ(worlds[0].step_count(), 11U);
}

TEST(Batch, RunsTheGamesOwnWorkOnceForEachWorldAndIsNotEnteredFromThat) {
  World first = range();
  World second = range();
  const std::vector<World*> worlds{&first, &second};
  std::vector<int> visits(2);
  WorldBatch batch(2);
  batch.for_each(worlds, [&](std::size_t index) { ++visits[index]; });
  EXPECT_EQ(visits, (std::vector{1, 1}));
  EXPECT_THAT(refusal_of([&] { batch.for_each(worlds, [&](std::size_t) { batch.step(worlds, tick); }); }),
              HasSubstr("in use"));
  batch.step(worlds, tick);
  EXPECT_EQ(second.step_count(), 11U);
}

}  // namespace
}  // namespace carom::testing
