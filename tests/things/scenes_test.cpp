// The things in scene files, and through every way of rewinding.
#include <gmock/gmock.h>

#include "carom/carom.hpp"
#include "carom/scene.hpp"
#include "scenes/trace.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

using ::testing::HasSubstr;

Scene fairground() { return Scene::from_file(CAROM_SOURCE_DIR "/scenes/fairground.json"); }

std::vector<std::uint64_t> hashes_up_to(Scene& scene, std::uint64_t last) {
  std::vector<std::uint64_t> hashes{scene.hash()};
  while (scene.world().step_count() < last) {
    scene.step(dt);
    hashes.push_back(scene.hash());
  }
  return hashes;
}

TEST(Fairground, ResumesBitForBitFromASaveOfAnyStep) {
  constexpr std::uint64_t last = 210;
  Scene whole = fairground(), saved = fairground(), resumed = fairground();
  const std::vector<std::uint64_t> hashes = hashes_up_to(whole, last + 8);
  for (std::uint64_t step = 0; step <= last; ++step, saved.step(dt)) {
    resumed.resume(saved.save());
    ASSERT_EQ(save(resumed.world()), save(saved.world())) << step;
    const std::vector<std::uint64_t> after = hashes_up_to(resumed, step + 8);
    ASSERT_TRUE(std::equal(after.begin(), after.end(), hashes.begin() + static_cast<int>(step))) << step;
  }
}

TEST(Fairground, RewindsFromASnapshotOfAnyStepAndReplays) {
  Scene straight = fairground(), scene = fairground();
  const Recorder recorder(straight.world(), 50);
  const std::vector<std::uint64_t> hashes = hashes_up_to(straight, 210);
  Snapshot snapshot;
  for (const std::uint64_t hash : hashes) {
    ASSERT_EQ(scene.hash(), hash) << scene.world().step_count();
    scene.world().snapshot(snapshot);
    for (int i = 0; i < 4; ++i) scene.step(dt);
    scene.world().restore(snapshot);
    scene.step(dt);
  }
  EXPECT_EQ(Replay(recorder.bytes()).verify(), std::nullopt);
}

TEST(Fairground, DoesWhatItsScriptSays) {
  Scene scene = fairground();
  io::Trace trace;
  for (int step = 0; step < 199; ++step) {
    scene.step(dt);
    trace.collect_events(scene);
    const Vec2 drone = scene.body("drone").position();
    ASSERT_GT(norm(drone - scene.body("barrel").position()), 1.2f);
    if (step == 148) {
      EXPECT_EQ(drone, (Vec2{7.5f, 1}));
    }
    if (step == 101) {
      EXPECT_NEAR(scene.body("crate").position().y, 2.4, 0.05);
    }
  }
  EXPECT_TRUE(near(scene.body("drone").velocity(), {0, 2}));
  EXPECT_NEAR(scene.body("drone").angle(), 0, 1e-6);
  EXPECT_LT(scene.body("prize").position().y, 2);
  EXPECT_EQ(scene.body("star").scale(), (Vec2{2, 2}));
  EXPECT_EQ(scene.rope("stub").nodes().size(), 7U);
  const std::string line(trace.line(scene));
  for (const char* part : {R"("line":[[9,8],[)", R"("fountain":{"particles":)", R"("timer":"fuse")",
                           R"("type":"animation_end","step":192,"a":"lift")", R"("foot_r":[)"})
    EXPECT_THAT(line, HasSubstr(part));
}

TEST(Things, ADifferenceShowsInTheHashAndIsNamed) {
  World world;
  const Emitter emitter = world.add_emitter({});
  World other = world.fork();
  emitter.burst(3);
  EXPECT_NE(world.hash(), other.hash());
  const std::vector<SaveDifference> differences = diff(save(world), save(other));
  ASSERT_EQ(differences.size(), 1U);
  EXPECT_EQ(differences[0].field, "emitters[0].burst");
}

TEST(Things, AreDrawn) {
  struct Counter : DebugDraw {
    std::map<Ink, int> marks;
    void circle(Vec2, float, float, Ink) override {}
    void polygon(std::span<const Vec2>, float, Ink) override {}
    void line(Vec2, Vec2, float, Ink ink) override { ++marks[ink]; }
    void point(Vec2, Ink ink) override { ++marks[ink]; }
  } counter;
  World world;
  world.add_rope({});
  world.add_emitter({}).burst(5);
  world.add_path(
      {.body = world.add({.type = BodyType::None}), .points = {{0, 0}, {1, 0}, {1, 1}}, .end = PathEnd::Loop});
  world.step(dt);
  debug_draw(world, counter);
  EXPECT_EQ(counter.marks, (std::map<Ink, int>{{Ink::Rope, 10}, {Ink::Path, 3}, {Ink::Particle, 5}}));
}

TEST(Things, MistakesInAFileAreReportedAtTheirKey) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {R"("ropes": [{"head": 3}])", "ropes[0].head: must be a body's name, [x, y] or null, not 3"},
      {R"("ropes": [{"tail": "bdy"}])", R"(ropes[0].tail: there is no body named "bdy"; did you mean "body"?)"},
      {R"("ropes": [{"segments": 1e9}])", "ropes[0].segments: must be at most"},
      {R"("ropes": [{"segment_length": 0}])", "ropes[0].segment_length: must be"},
      {R"("paths": [{"body": "body", "points": [[1, 1], [1, 1]]}])", "paths[0].points: a path needs at least two"},
      {R"("paths": [{"body": "body"}])", R"(paths[0]: needs either "points" or "navigate")"},
      {R"("paths": [{"body": "body", "navigate": {"to": [1, 1], "area": [[0, 0], [1, 1]], "cell_size": 0}}])",
       "paths[0].navigate.cell_size: must be"},
      {R"("script": [{"step": 1, "body": "body", "verbs": [{"move_toward": [1, 1]}]}])", "must be [x, y, speed]"},
      {R"("tweens": [{"duration": -1}])", "tweens[0].duration: must be at least 0"},
      {R"("timers": [{"name": "t", "seconds": 0}])", "timers[0].seconds: must be"},
      {R"("puppet": {"damping": -1})", "puppet.damping: must be at least 0"},
      {R"("ropes": [{"name": "r"}], "script": [{"step": 5, "rope": "r", "cut": 10}])", "script[0].cut, at step 5"},
      {R"("script": [{"step": 5, "remove_timer": "t"}])", R"(there is no timer named "t")"},
  };
  for (const auto& [keys, message] : mistakes) {
    const std::string text = R"({"bodies": [{"name": "body", "type": "kinematic"}], )" + keys + "}";
    EXPECT_THAT([&] { (void)Scene::from_text(text); }, ::testing::ThrowsMessage<Error>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace carom::testing
