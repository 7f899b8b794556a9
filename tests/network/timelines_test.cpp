// What a rewind must not confuse: handles, names, events and inputs. And the tools around a rollback.
#include "base/math.hpp"
#include "carom/scene.hpp"
#include "match.hpp"

namespace carom::testing {
namespace {

constexpr float tick = 1 / 60.f;

void run(World& world, int steps) {
  for (; steps > 0; --steps) world.step(tick);
}

TEST(Handles, OfACancelledFutureAreStaleAndComeBackWithIt) {
  World world;
  const Body old = world.add({});
  const Snapshot before = world.snapshot();
  const auto make = [&] {
    const Body body = world.add({}, {.shape = Circle{1}});
    return std::tuple(body, body.colliders()[0], world.add_joint({.b = body}), world.add_timer({}));
  };
  const auto count_existing = [](const auto& handles) {
    return std::apply([](const auto&... each) { return (int{each.exists()} + ...); }, handles);
  };
  const auto first = make();
  const Snapshot future = world.snapshot();
  world.restore(before);
  const auto second = make();
  ASSERT_EQ(std::get<0>(first).id(), std::get<0>(second).id());
  EXPECT_EQ(count_existing(first), 0);
  EXPECT_THROW(std::get<0>(first).remove(), Error);
  EXPECT_EQ(count_existing(second), 4);

  world.restore(load(save(world)));
  EXPECT_EQ(count_existing(second), 4);
  world.restore(future);
  EXPECT_EQ(count_existing(first), 4);
  EXPECT_EQ(count_existing(second), 0);
  EXPECT_TRUE(old.exists());
}

constexpr const char* bombing = R"({"puppet": {}, "script": [
  {"step": 10, "add": {"name": "bomb"}}, {"step": 14, "body": "bomb", "set": {"velocity": [3, 0]}}]})";

TEST(SceneNames, RewindWithTheWorld) {
  Scene scene = Scene::from_text(bombing);
  Scene straight = Scene::from_text(bombing);
  run(scene.world(), 8);
  const Snapshot before = scene.world().snapshot();
  run(scene.world(), 4);
  const Snapshot after = scene.world().snapshot();
  const BodyId first = scene.body("bomb");
  scene.world().restore(before);
  run(straight.world(), 8);
  for (Scene* each : {&scene, &straight}) {
    EXPECT_EQ(each->world().add({}).id(), first);
    EXPECT_EQ(each->name(first), "");
    run(each->world(), 10);
  }
  EXPECT_EQ(scene.body("bomb").velocity().x, 3);
  EXPECT_EQ(scene.save(), straight.save());
  scene.world().restore(after);
  EXPECT_EQ(scene.body("bomb").id(), first);
}

TEST(SceneForks, GoOnWithTheScriptAndThePuppetAfterTheSceneHasGone) {
  std::optional<Scene> scene = Scene::from_text(bombing);
  run(scene->world(), 11);
  World fork = scene->world().fork();
  Predictor predictor;
  const Pose foreseen = predictor.predict(scene->world(), scene->body("bomb"), 9, tick).path.back();
  run(scene->world(), 9);
  EXPECT_EQ(foreseen.position, scene->body("bomb").position());
  const Bytes wanted = scene->save();
  scene.reset();
  run(fork, 9);
  EXPECT_EQ(save(fork), wanted);
}

TEST(SceneRecordings, HoldThePuppetAndTheNamesAtEachStep) {
  Scene scene = Scene::from_text(bombing);
  const Recorder recorder(scene.world(), 6);
  std::vector<std::pair<std::uint64_t, Bytes>> states{{scene.hash(), scene.save()}};
  for (int step = 0; step < 20; ++step) {
    scene.step(tick);
    states.emplace_back(scene.hash(), scene.save());
  }
  Replay replay(recorder.bytes());
  for (const std::size_t position : {20U, 3U, 13U, 0U, 10U, 12U}) {
    replay.seek(position);
    EXPECT_EQ(std::pair(replay.world().hash(), save(replay.world())), states[position]) << position;
    EXPECT_EQ(save(replay.world().fork()), states[position].second) << position;
  }
}

TEST(RollbackEvents, OfAShotWhoseIdIsGivenToAnotherAreHeardOnceWithOrWithoutTags) {
  for (const Tag tagged : {0U, 1U}) {
    World world({.gravity = {}});
    world.add({.type = BodyType::Static, .position = {1, 0}}, {.shape = Box{0.2f, 50}});
    Rollback rollback(world, {}, [&](std::uint64_t, std::span<const Input> inputs) {
      for (const std::size_t player : {0U, 1U}) {
        const BodyDef shot{
            .position = {0, 5 * static_cast<float>(player)}, .velocity = {30, 0}, .tag = tagged * (player + 1)};
        if (inputs[player] != 0) world.add(shot, {.shape = Circle{0.1f}});
      }
      world.step(tick);
    });
    for (std::uint64_t frame = 0; frame < 8; ++frame) {
      rollback.set_input(1, frame, frame == 2 ? 1 : 0);
      rollback.advance();
    }
    for (std::uint64_t frame = 0; frame < 8; ++frame) rollback.set_input(0, frame, frame == 2 ? 1 : 0);
    rollback.correct();
    EXPECT_TRUE(rollback.cancelled_events().empty());
    ASSERT_FALSE(rollback.new_events().empty());
    for (const Event& event : rollback.new_events()) EXPECT_NEAR(event.point.y, 0, 0.1f);
  }
}

TEST(RollbackInputs, ThatContradictAFinalFrameAreRefusedAndOldHashesKept) {
  World world;
  Rollback rollback(world, {.players = 1, .window = 4}, [&](std::uint64_t, auto) { world.step(tick); });
  std::vector<std::uint64_t> hashes;
  for (std::uint64_t frame = 0; frame < 40; ++frame) {
    rollback.set_input(0, frame, frame);
    rollback.advance();
    hashes.push_back(world.hash());
  }
  for (std::uint64_t frame = 8; frame < 40; ++frame) {
    EXPECT_TRUE(rollback.set_input(0, frame, frame));
    EXPECT_THROW(rollback.set_input(0, frame, 99), Error);
    EXPECT_EQ(rollback.hash(frame), hashes[frame]);
  }
}

TEST(Smoothing, StartsWhereTheBodyWasSeenAndEndsWhereItIs) {
  World world({.gravity = {}});
  const Body puck = world.add({.can_sleep = false}, {.shape = Circle{1}});
  Rollback rollback(world, {.players = 1, .smoothing = 4}, [&](std::uint64_t frame, std::span<const Input> inputs) {
    puck.set_velocity({frame < 6 ? 10 * static_cast<float>(inputs[0]) : 0, 0});
    world.step(tick);
  });
  for (int frame = 0; frame < 6; ++frame) rollback.advance();
  rollback.set_input(0, 0, 1);
  rollback.correct();
  EXPECT_NEAR(puck.position().x, 1, 1e-5f);
  for (const float seen : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f, 1.0f}) {
    EXPECT_NEAR(rollback.smoothed_pose(puck).position.x, seen, 1e-5f);
    rollback.advance();
    EXPECT_NEAR(rollback.smoothed_pose(puck, 0).position.x, seen, 1e-5f);
  }
}

TEST(Smoothing, GoesTheShortWayAcrossASeamAndIgnoresAShiftOfTheOrigin) {
  for (const WrapMode mode : {WrapMode::World, WrapMode::Screen}) {
    World world({.gravity = {}, .wrap_x = Limits{-10, 10}});
    const Body still = world.add({.position = {0, 3}, .can_sleep = false});
    const Body ship = world.add({.position = {9.7f, 0}, .can_sleep = false, .wrap = {mode, {{-10, -9}, {10, 9}}}},
                                {.shape = Circle{0.1f}});
    Rollback rollback(world, {.players = 1, .smoothing = 4}, [&](std::uint64_t frame, std::span<const Input> inputs) {
      if (frame == 0 && inputs[0] != 0) world.shift_origin({0, 100});
      ship.set_velocity({7 * static_cast<float>(inputs[0]), 0});
      world.step(tick);
    });
    for (int frame = 0; frame < 6; ++frame) rollback.advance();
    rollback.set_input(0, 0, 1);
    rollback.correct();
    EXPECT_EQ(rollback.smoothed_pose(still).position, still.position());
    EXPECT_NEAR(rollback.smoothed_pose(ship).position.x, -10.3f, 0.01f);
  }
}

TEST(SyncTest, PassesAGameThatKeepsAllAndNamesWhatAnotherForgets) {
  for (const bool forgets : {false, true}) {
    Shooting game(2);
    float stamina = 5;
    SyncTest test(game.world, {.window = 4, .game_data = game.block()}, [&](std::uint64_t frame, auto inputs) {
      if (forgets && frame == 30) game.ball(1).set_linear_damping(stamina -= 1);
      game.play(frame, inputs);
    });
    game.be_kept_by(test);
    while (test.frame() < 60 && test.advance(std::array<Input, 2>{3, 1})) {
    }
    EXPECT_EQ(test.report().substr(0, 127),
              !forgets ? ""
                       : "Frame 30 came out differently when it was simulated again.\n"
                         "body 2 (tag 11): linear_damping is 4 the first time, and 3 the secon");
  }
}

TEST(KeyFrames, HoldExactlyTheStateAfterAnyEditsAndRestores) {
  for (int seed = 0; seed < 6; ++seed) {
    World world;
    for (int i = 0; i < 150; ++i)
      world.add({.type = BodyType::Static, .position = {500, 2 * static_cast<float>(i)}}, {.shape = Box{1, 1}});
    RandomEditor editor(seed, 200, seed % 2 == 1);
    const Recorder recorder(world, 3);
    std::vector<Bytes> saves{save(world)};
    Snapshot earlier = world.snapshot();
    for (int step = 1; step <= 150; ++step) {
      for (int i = 0; i < 2; ++i) {
        try {
          editor.edit(world);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): some of its edits are meant to be refused
        }
      }
      if (step % 17 == 0) world.snapshot(earlier);
      if (step % 23 == 0) world.restore(earlier);
      world.step(tick);
      saves.push_back(save(world));
    }
    Replay replay(recorder.bytes());
    for (std::size_t position = 150; position > 0; position -= position % 3 == 0 ? 1 : 2) {
      replay.seek(position);
      ASSERT_TRUE(save(replay.world()) == saves[position]) << seed << ' ' << position;
    }
  }
}

TEST(KeyFrames, CostByWhatChanged) {
  World world;
  for (int i = 0; i < 5000; ++i)
    world.add({.type = BodyType::Static, .position = {static_cast<float>(i), 0}}, {.shape = Box{1, 1}});
  world.add({.position = {5, 1}, .can_sleep = false}, {.shape = Box{1, 1}});
  run(world, 5);
  const Recorder recorder(world, 10);
  const std::size_t start = recorder.bytes().size();
  run(world, 100);
  EXPECT_LT(recorder.bytes().size() - start, start / 5);
}

TEST(Streams, OpenUpToTheLastWholePieceWhereverACrashCutsThem) {
  Shooting game(2);
  Recorder recorder(game.world, 4);
  Bytes file;
  std::vector<std::size_t> ends;
  for (std::uint64_t frame = 0; frame < 12; ++frame) {
    game.play(frame, std::array<Input, 2>{3, 1});
    EXPECT_THROW(recorder.flush([](auto) { throw Error("the disk is full"); }), Error);
    recorder.flush([&](std::span<const std::byte> piece) { file.insert(file.end(), piece.begin(), piece.end()); });
    ends.push_back(file.size());
  }
  for (std::size_t size = ends[0]; size <= file.size(); size += size + 7 <= file.size() ? 7 : 1) {
    Bytes left(file.begin(), file.begin() + static_cast<std::ptrdiff_t>(size));
    if (!std::ranges::binary_search(ends, size) && size % 2 == 0) left.resize(size + 100, std::byte{0xee});
    Replay replay(left);
    ASSERT_EQ(replay.length(), std::ranges::upper_bound(ends, size) - ends.begin());
    ASSERT_EQ(replay.verify(), std::nullopt);
  }
  file[ends[3] + 30] ^= std::byte{1};
  EXPECT_THROW(Replay{file}, Error);
  EXPECT_THROW((void)recorder.bytes(), Error);
}

TEST(Aim, FollowsThePredictionThroughAStillLevelAndTakesMovingBodiesAsWalls) {
  World world;
  const Body floor = world.add({.type = BodyType::Static, .tag = 5}, {.shape = Chain{{{-20, 3}, {0, 0}, {30, 0}}}});
  const Body wall = world.add({.type = BodyType::Static, .position = {9, 3}, .angle = 0.2f}, {.shape = Box{1, 8}});
  world.add({.type = BodyType::Static, .position = {3, 3}},
            {.shape = Box{2, 8}, .zone = Zone{.wind = {0, 9}, .drag = 1}});
  run(world, 1);
  const BodyDef shell{.position = {0, 2}, .velocity = {12, 3}};
  const std::vector<ColliderDef> casing{{.shape = Circle{0.2f}, .restitution = 0.6f}};
  Predictor exact;
  Predictor cheap;
  const Prediction truth = exact.predict(world, [&](World& copy) { return copy.add(shell, casing).id(); }, 150, tick);
  const std::uint64_t hash = world.hash();
  const Prediction line = cheap.aim(world, shell, casing, 150, tick);
  EXPECT_EQ(world.hash(), hash);
  for (std::size_t i = 0; i <= 150; ++i)
    ASSERT_LT(core::length(line.path[i].position - truth.path[i].position), 1e-3f) << i;
  ASSERT_EQ(line.hits.size(), truth.hits.size());
  for (std::size_t i = 0; i < line.hits.size(); ++i) {
    EXPECT_EQ(line.hits[i].b, truth.hits[i].b);
    EXPECT_EQ(line.hits[i].step, truth.hits[i].step);
  }
  EXPECT_EQ(line.hits[1].b.body, wall.id());
  EXPECT_EQ(line.hits.back().b.body, floor.id());

  const Body crate = world.add({.position = {-5, 10}, .velocity = {9, 0}}, {.shape = Box{1, 1}});
  const Body stone = world.add({.position = {-5, 12}}, {.shape = Circle{0.5f}});
  const Prediction drop = cheap.aim(world, stone, 60, tick);
  EXPECT_NEAR(drop.path.back().position.y, 11, 0.01f);
  EXPECT_EQ(drop.hits[0].a.body, stone.id());
  EXPECT_EQ(drop.hits[0].b.body, crate.id());
}

TEST(Aim, TakesABodyAsItIsWithItsForcesControlsScaleAndTouches) {
  World world;
  world.add({.type = BodyType::Static, .position = {0, -1}}, {.shape = Box{200, 2}});
  const Body putt = world.add({.position = {0, 0.5f}}, {.shape = Circle{0.5f}});
  const Body hero = world.add({.type = BodyType::Arcade, .position = {20, 1}, .arcade = {.platformer = Platformer{}}},
                              {.shape = Box{1, 2}});
  const Body group = world.add({.type = BodyType::Static, .position = {40, 0}, .scale = {2, 2}});
  const Body child = world.add({.parent = group, .position = {0, 2}}, {.shape = Circle{0.5f}});
  const Body sleeper = world.add({.position = {60, 5}, .awake = false}, {.shape = Circle{0.5f}});
  run(world, 5);
  putt.apply_force({300, 0});
  hero.control({.move = 1, .jump = true});
  Predictor exact;
  Predictor cheap;
  for (const Body& body : {putt, hero, child, sleeper}) {
    const Prediction truth = exact.predict(world, body, 90, tick);
    const Prediction line = cheap.aim(world, body, 90, tick);
    EXPECT_LT(core::length(line.path[20].position - truth.path[20].position), 0.01f) << body.id().index;
    EXPECT_LT(core::length(line.path[90].position - truth.path[90].position), 0.01f) << body.id().index;
    EXPECT_EQ(line.hits.size(), truth.hits.size()) << body.id().index;
  }
}

}  // namespace
}  // namespace carom::testing
