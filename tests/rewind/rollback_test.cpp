#include "rewind/helpers.hpp"

namespace carom::testing {
namespace {

using Input = Rollback::Input;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Two balls in a pen with some crates. An input of 1 pushes left and 2 right.
struct Match {
  World world;
  std::array<Body, 2> balls;
  std::array<std::uint64_t, 1> pushes{};
  int simulated = 0;
  Rollback rollback{world,
                    {.window = 8, .game_data = std::as_writable_bytes(std::span(pushes))},
                    [this](std::uint64_t, std::span<const Input> inputs) { simulate(inputs); }};

  Match() {
    world.add({.type = BodyType::Static}, {.shape = Chain{{{-4, 9}, {-4, 0}, {4, 0}, {4, 9}}}});
    for (const float y : {0.5f, 1.5f, 2.5f}) add_crate(world, {0, y});
    balls = {world.add({.position = {-1.1f, 0.5f}}, {.shape = Circle{0.5f}}),
             world.add({.position = {3, 0.5f}}, {.shape = Circle{0.5f}})};
  }

  void simulate(std::span<const Input> inputs) {
    ++simulated;
    for (std::size_t i = 0; i < 2; ++i) {
      if (inputs[i] > 2) throw Error("no such button");
      if (inputs[i] != 0) balls[i].apply_force({inputs[i] == 1 ? -80.f : 80.f, 0});
      pushes[0] += inputs[i];
    }
    world.step(tick);
  }
};

Input input_at(std::uint64_t frame, int player) { return Random(2 * (frame / 5) + player).below(3); }

using Tally = std::map<std::tuple<EventType, ColliderId, ColliderId>, int>;

void count(Tally& tally, std::span<const Event> events, int sign) {
  for (const Event& event : events) {
    const std::tuple key(event.type, event.a.collider, event.b.collider);
    if ((tally[key] += sign) == 0) tally.erase(key);
  }
}

TEST(Rollback, LateAndShuffledInputsEndInTheHashesStateAndEventsOfPromptOnes) {
  constexpr std::uint64_t frames = 400;
  Match prompt;
  std::vector<std::uint64_t> hashes;
  Tally happened;
  for (std::uint64_t frame = 0; frame < frames; ++frame) {
    prompt.simulate(std::array{input_at(frame, 0), input_at(frame, 1)});
    hashes.push_back(prompt.world.hash());
    count(happened, prompt.world.events(), 1);
  }

  Match late;
  Rollback& rollback = late.rollback;
  Tally told;
  std::size_t cancelled = 0;
  Random random(1);
  while (rollback.confirmed() < frames) {
    for (int i = 0; i < 2; ++i) {
      const std::uint64_t frame = rollback.confirmed() + random.below(10);
      ASSERT_TRUE(rollback.set_input(i % 2, frame, input_at(frame, i % 2)));
    }
    std::uint64_t checked = rollback.confirmed();
    if (rollback.frame() < frames) {
      rollback.advance();
    } else {
      rollback.correct();
    }
    for (; checked < rollback.confirmed(); ++checked) ASSERT_EQ(rollback.hash(checked), hashes[checked]) << checked;
    count(told, rollback.new_events(), 1);
    count(told, rollback.cancelled_events(), -1);
    cancelled += rollback.cancelled_events().size();
  }
  EXPECT_EQ(late.world.hash(), prompt.world.hash());
  EXPECT_EQ(late.pushes, prompt.pushes);
  EXPECT_TRUE(told == happened);
  EXPECT_GT(cancelled, 0U);
}

TEST(Rollback, TellsOneTriggerTileFromAnother) {
  World world({.gravity = {}});
  world.add({.type = BodyType::Static},
            {.shape = Tilemap{.columns = 3, .cells = {1, 0, 1}, .tiles = {{.trigger = true}}}});
  const Body hero = world.add({.type = BodyType::Arcade, .position = {1.5f, -0.5f}}, {.shape = Circle{0.1f}});
  Rollback rollback(world, {.players = 1}, [&](std::uint64_t, std::span<const Input> inputs) {
    hero.set_velocity({inputs[0] == 0 ? -60.f : 60.f, 0});
    world.step(tick);
  });
  rollback.advance();
  rollback.set_input(0, 0, 1);
  rollback.correct();
  ASSERT_EQ(rollback.cancelled_events().size(), 1U);
  ASSERT_EQ(rollback.new_events().size(), 1U);
  EXPECT_EQ(rollback.cancelled_events()[0].seen_from(hero).value().b.cell, (Cell{0, 0}));
  EXPECT_EQ(rollback.new_events()[0].seen_from(hero).value().b.cell, (Cell{2, 0}));
}

TEST(Rollback, ARightGuessCostsNothingAndAnEventThatRecursIsNotToldTwice) {
  Match match;
  match.rollback.advance();
  EXPECT_FALSE(match.rollback.new_events().empty());
  match.rollback.set_input(0, 0, 0);
  match.rollback.correct();
  EXPECT_EQ(match.simulated, 1);
  match.rollback.set_input(1, 0, 1);
  match.rollback.correct();
  EXPECT_EQ(match.simulated, 2);
  EXPECT_THAT(match.rollback.new_events(), IsEmpty());
  EXPECT_THAT(match.rollback.cancelled_events(), IsEmpty());
}

TEST(Rollback, WaitsWhileTheWindowIsFull) {
  Match match;
  Rollback& rollback = match.rollback;
  for (int i = 0; i < 8; ++i) EXPECT_TRUE(rollback.advance());
  EXPECT_FALSE(rollback.advance());
  EXPECT_FALSE(rollback.set_input(0, 32, 1));
  rollback.set_input(0, 0, 1);
  rollback.set_input(1, 0, 0);
  EXPECT_TRUE(rollback.advance());
  EXPECT_EQ(rollback.frame(), 9U);
  EXPECT_EQ(match.pushes[0], 9U) << "the last input is repeated";
}

TEST(Rollback, RefusesMistakesAndUndoesAFrameThatThrows) {
  Match match;
  Rollback& rollback = match.rollback;
  rollback.set_input(0, 0, 1);
  EXPECT_THAT(refusal_of([&] { rollback.set_input(0, 0, 2); }), HasSubstr("already gave"));
  EXPECT_THAT(refusal_of([&] { rollback.set_input(2, 0, 2); }), HasSubstr("player"));
  EXPECT_THAT(refusal_of([&] { (void)rollback.hash(0); }), HasSubstr("not been simulated"));
  rollback.set_input(1, 0, 7);
  const std::uint64_t before = match.world.hash();
  EXPECT_EQ(refusal_of([&] { rollback.advance(); }), "no such button");
  EXPECT_EQ(match.world.hash(), before);
  EXPECT_EQ(match.pushes[0] + rollback.frame(), 0U);
}

TEST(Rollback, AllocatesNothingOnceWarm) {
  Match match;
  const auto play = [&](int frames) {
    for (int i = 0; i < frames; ++i) {
      const std::uint64_t frame = match.rollback.frame();
      match.rollback.set_input(0, frame, input_at(frame, 0));
      if (frame >= 5) match.rollback.set_input(1, frame - 5, input_at(frame - 5, 1));
      match.rollback.advance();
    }
  };
  play(3000);
  const std::size_t before = allocations_so_far();
  play(300);
  EXPECT_EQ(allocations_so_far(), before);
  EXPECT_GT(match.simulated, 4000);
}

TEST(Snapshot, ALoopAllocatesNothingOnceWarm) {
  World world;
  RandomEditor editor(3);
  play_at_random(world, editor, 100);
  add_props(world);
  Snapshot snapshot;
  const Bytes game_data = bytes_of("lives 3");
  const auto loop = [&] {
    for (int i = 0; i < 4; ++i) {
      world.snapshot(snapshot, game_data);
      run(world, 8);
      world.restore(snapshot);
    }
  };
  const std::size_t cold = allocations_so_far();
  loop();
  const std::size_t warm = allocations_so_far();
  loop();
  EXPECT_GT(warm, cold);
  EXPECT_EQ(allocations_so_far(), warm);
}

}  // namespace
}  // namespace carom::testing
