// A game may edit its world in any way between steps.
#include <gtest/gtest.h>

#include "objects/invariants.hpp"
#include "state/engine.hpp"

namespace carom::testing {
namespace {

constexpr int seeds = 12;

RandomEditor editor_for(int seed) {
  RandomEditor editor(seed, 30, seed % 2 == 1);
  if (seed % seeds >= 10) editor.start_breaking();
  return editor;
}

WorldDef units_for(int seed) {
  WorldDef definition = seed % 3 == 2 ? pixels : meters;
  if (seed % 4 == 3) definition.wrap_x = Limits{-4 * definition.units_per_meter, 4 * definition.units_per_meter};
  return definition;
}

/// Says when to edit and when to step: frames with a few edits each, and lulls in which things fall asleep.
class Rhythm {
 public:
  explicit Rhythm(std::uint64_t seed) : random_(seed) {}

  bool is_step() {
    if (lull_ == 0 && random_.one_in(1200)) lull_ = 120;
    if (lull_ == 0) return random_.one_in(7);
    --lull_;
    return !random_.one_in(25);
  }

 private:
  Random random_;
  int lull_ = 0;
};

/// Makes the same edits and steps in both worlds, and calls `before_step` for the second.
void expect_same_hashes(World& first, World& second, int seed, int calls, const std::function<void()>& before_step) {
  RandomEditor editor = editor_for(seed);
  Rhythm rhythm(~seed);
  for (int call = 0; call < calls; ++call) {
    if (rhythm.is_step()) {
      const float dt = editor.time_step();
      before_step();
      first.step(dt);
      second.step(dt);
      ASSERT_EQ(first.hash(), second.hash()) << "after step " << first.step_count();
      ASSERT_EQ(first.events().size(), second.events().size());
    } else {
      RandomEditor(editor).edit(first);
      editor.edit(second);
    }
  }
}

class RandomEdits : public ::testing::TestWithParam<int> {};

TEST_P(RandomEdits, TenThousandEditsAndStepsKeepEveryInvariant) {
  World world(units_for(GetParam()));
  RandomEditor editor = editor_for(GetParam());
  Rhythm rhythm(~GetParam());
  Random random(GetParam() + seeds);
  Invariants invariants(world);
  std::string edits;
  int refusals = 0;
  std::size_t most_touching = 0;
  const auto step = [&] {
    const bool thorough = random.one_in(4);
    if (thorough) invariants.note_overlaps();
    world.step(editor.time_step());
    invariants.check_events();
    if (thorough) invariants.check_overlaps();
    if (thorough) invariants.check_objects();
    most_touching = std::max(most_touching, invariants.touching());
    edits.clear();
  };
  try {
    // Static bodies report each other only when added after the first step.
    step();
    // Rubble piles up, and makes the later steps of a world that is cut very dear.
    const int calls = GetParam() >= 10 ? 4000 : 10'000;
    for (int call = 0; call < calls; ++call) {
      if (random.one_in(30)) invariants.check_queries(random);
      if (rhythm.is_step()) {
        step();
        continue;
      }
      const std::uint64_t hash = world.hash();
      const RandomEditor::Outcome outcome = editor.edit(world);
      edits += outcome.edit + std::string(", ");
      refusals += outcome.refused ? 1 : 0;
      ASSERT_TRUE(!outcome.refused || world.hash() == hash) << "a refused edit changed the world: " << outcome.edit;
    }
    for (const Body& body : world.bodies()) {
      if (body.exists()) body.remove();
    }
    step();
  } catch (const std::logic_error& error) {
    FAIL() << error.what() << " at step " << world.step_count() << ", after " << edits;
  }
  EXPECT_EQ(invariants.touching(), 0U);
  EXPECT_GT(most_touching, 10U);
  EXPECT_GT(refusals, 100);
}

TEST_P(RandomEdits, ResultsDependNeitherOnTheShapeOfTheTreesNorOnTheirSpareRoom) {
  World untouched(units_for(GetParam()));
  World shaken(units_for(GetParam()));
  Random random(GetParam());
  expect_same_hashes(untouched, shaken, GetParam() + seeds, 3000, [&] {
    core::Objects& objects = core::Access::engine(shaken).state.objects;
    for (std::uint32_t index = 0; index < objects.proxies.size(); ++index) {
      core::Proxy& proxy = objects.proxies[index];
      proxy.padding = objects.tolerances.margin * (random.one_in(2) ? 1 : random.real(1, 60));
      proxy.fat_box = core::grown(proxy.tight, proxy.padding);
      proxy.flags.set(core::ProxyFlag::Moved);
      objects.moving.move(index, proxy.fat_box);
    }
    core::BoxTree::Scratch scratch{objects.heap};
    objects.moving.rebuild(scratch);
    objects.resting.rebuild(scratch);
  });
}

TEST_P(RandomEdits, LanesChangeNoBit) {
  World widest(units_for(GetParam()));
  World narrower(units_for(GetParam()), {.simd = GetParam() % 2 == 0 ? Simd::Scalar : Simd::FourLanes});
  expect_same_hashes(widest, narrower, GetParam() + 2 * seeds, 2000, [] {});
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, ::testing::Range(0, seeds));

TEST(RandomEditsInACrowd, ThreadsChangeNoBit) {
  World alone;
  World threaded(meters, {.threads = 3});
  for (World* world : {&alone, &threaded}) {
    RandomEditor editor(1);
    for (int edit = 0; edit < 200; ++edit) editor.edit(*world);
    // A step shares out only work of this size.
    for (int row = 0; row < 40; ++row) {
      for (int column = 0; column < 45; ++column) {
        const Vec2 place{0.2f * static_cast<float>(column) - 4.5f, 0.2f * static_cast<float>(row) - 4.9f};
        world->add({.position = place}, {.shape = row % 2 == 0 ? Shape{Circle{0.1f}} : Box{0.2f, 0.2f}});
      }
    }
  }
  expect_same_hashes(alone, threaded, 2, 60, [] {});
}

}  // namespace
}  // namespace carom::testing
