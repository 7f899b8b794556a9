// Files whose checksums are right and whose contents are not. Each must be refused, or give a world that works.
#include <cmath>

#include "rewind/helpers.hpp"
#include "save/recorded.hpp"
#include "save/saved_layouts.hpp"

namespace carom::testing {
namespace {

using core::SavedState;
using ::testing::HasSubstr;

Bytes busy_save(std::uint64_t seed) {
  World world;
  RandomEditor editor(seed, 12);
  play_at_random(world, editor, 80);
  run(world, seed % 2 == 0 ? 100 : 0);
  if (seed % 2 == 1) add_props(world);
  for (int i = 0; i < 6; ++i) editor.edit(world);
  return save(world);
}

/// Returns whether it opened.
bool try_out(const Bytes& bytes, std::uint64_t seed) {
  World world;
  try {
    world.restore(load(bytes));
  } catch (const Error&) {
    return false;
  }
  (void)world.events(EventType::Stay);
  std::vector<MovedBody> moved;
  world.moved_bodies(moved, 0.5f);
  run(world, 2);
  RandomEditor editor(seed, 12);
  play_at_random(world, editor, 3);
  for (const Body body : world.bodies()) {
    const BodyDef now = body.definition();
    EXPECT_TRUE(std::isfinite(now.position.x + now.position.y + now.angle + now.velocity.x + now.velocity.y))
        << "body " << body.id().index;
    (void)body.contacts();
  }
  while (!world.bodies().empty()) world.bodies().back().remove();
  world.step(tick);
  const Statistics left = world.statistics();
  EXPECT_EQ(left.awake + left.colliders + left.joints, 0U);
  return true;
}

/// Lists a way to spoil each field of a value.
template <class T>
void list_spoilers(T& value, Random& random, std::vector<std::function<void()>>& out) {
  if constexpr (core::Record<T>) {
    layout(core::Of<T>{}, [&](const char*, auto member) { list_spoilers(std::invoke(member, value), random, out); });
  } else if constexpr (core::is_a<T, std::vector>) {
    if (value.empty()) return;
    out.emplace_back([&] { value.erase(value.begin() + random.below(value.size())); });
    out.emplace_back([&] { value.push_back(random.among(value)); });
    list_spoilers(value[random.below(value.size())], random, out);
  } else if constexpr (core::is_a<T, std::optional>) {
    out.emplace_back([&] { value = value ? T{} : T{std::in_place}; });
    if (value) list_spoilers(*value, random, out);
  } else if constexpr (core::is_a<T, std::variant>) {
    std::visit([&](auto& chosen) { list_spoilers(chosen, random, out); }, value);
  } else if constexpr (std::is_same_v<T, float>) {
    out.emplace_back(
        [&] { value = random.among<float>({0, -1, 1, 1e-40f, 1e-12f, 300, -9e5f, 1e11f, 1e17f, -3e38f}); });
  } else if constexpr (std::is_same_v<T, bool>) {
    out.emplace_back([&] { value = !value; });
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    out.emplace_back([&] { value = static_cast<T>(random.among<unsigned>({0, 1, 2, 3, random.below(30), ~0U})); });
  } else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, core::Rotation> || core::is_a<T, Id>) {
    core::with_members(value, [&](auto&... members) { (list_spoilers(members, random, out), ...); });
  }
}

void spoil_a_field(SavedState& saved, Random& random) {
  std::vector<std::function<void()>> spoilers;
  const auto list = [&](auto&... parts) { (list_spoilers(parts, random, spoilers), ...); };
  list(saved.world, saved.bodies, saved.colliders, saved.joints, saved.touches, saved.things, saved.last_step,
       saved.cache);
  for (int i = 0; i < 3; ++i) list(saved.bodies, saved.touches.pairs, saved.cache);
  random.among(spoilers)();
}

void spoil_some_bytes(Bytes& bytes, Random& random) {
  for (unsigned count = 1 + random.below(2); count > 0; --count) {
    std::byte& byte = bytes[20 + random.below(bytes.size() - 24)];
    byte = random.one_in(2) ? byte ^ std::byte{1} << random.below(8) : static_cast<std::byte>(random.below(256));
  }
  repair_checksum(bytes);
}

class HostileFile : public ::testing::TestWithParam<std::uint64_t> {
 protected:
  /// Both outcomes must be common, or the test would show little.
  template <class Spoil>
  static void try_spoiled_saves(Spoil spoil) {
    constexpr int tries = 300;
    const Bytes good = busy_save(GetParam());
    Random random(GetParam());
    int opened = 0;
    for (int i = 0; i < tries; ++i) {
      const Bytes bad = spoil(good, random);
      opened += try_out(bad, i) ? 1 : 0;
      ASSERT_FALSE(HasFailure()) << differences_between(good, bad);
    }
    EXPECT_GT(opened, tries / 10);
    EXPECT_LT(opened, tries * 9 / 10);
  }

  Random dice{GetParam()};
};

TEST_P(HostileFile, ASaveWithChangedBytesIsRefusedOrWorks) {
  try_spoiled_saves([](Bytes bytes, Random& random) {
    spoil_some_bytes(bytes, random);
    return bytes;
  });
}

TEST_P(HostileFile, ASaveWithChangedFieldsIsRefusedOrWorks) {
  try_spoiled_saves([](const Bytes& bytes, Random& random) {
    SavedState saved = core::decode_save(bytes);
    for (unsigned count = 1 + random.below(2); count > 0; --count) spoil_a_field(saved, random);
    return core::encode_save(saved);
  });
}

TEST_P(HostileFile, ARecordingWithChangedBytesIsRefusedOrPlaysToItsEnd) {
  World world;
  RandomEditor editor(GetParam(), 12);
  const Recorder recorder(world);
  play_at_random(world, editor, 40);
  int played = 0;
  for (int i = 0; i < 60; ++i) {
    Bytes bytes = recorder.bytes();
    spoil_some_bytes(bytes, dice);
    try {
      Replay replay(bytes);
      replay.seek(replay.length());
      ++played;
    } catch (const Error& error) {
      EXPECT_EQ(error.argument(), "recording");
    }
  }
  EXPECT_GT(played, 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, HostileFile, ::testing::Range<std::uint64_t>(0, 8));

TEST(Runaway, AJointThatIsBrokenByFarLeavesEveryNumberFinite) {
  World world;
  const Body far = world.add({}, {.shape = Box{0.1f, 0.1f}});
  const Body near = world.add({.position = {1, 0}}, {.shape = Box{0.1f, 0.1f}});
  world.add_joint({.type = JointType::Prismatic, .a = far, .b = near, .anchor = {9e5f, 0}, .anchor_b = Vec2{0, 9e5f}});
  world.add_joint({.a = far, .b = near, .anchor = {-9e5f, 5}, .anchor_b = Vec2{3, 3}});
  run(world, 60);
  EXPECT_EQ(loaded(save(world)).hash(), world.hash());
}

TEST(HostileSave, ARefusalNamesThePlaceAndTheCause) {
  World world;
  add_floor(world);
  world.add_joint({.b = add_crate(world, {0, 0.5f})});
  run(world, 2);
  const Bytes good = save(world);
  const auto refusal_after = [&](void (*change)(SavedState&)) {
    SavedState saved = core::decode_save(good);
    change(saved);
    return refusal_of([&] { (void)load(core::encode_save(saved)); });
  };
  EXPECT_EQ(refusal_after([](SavedState& s) { s.bodies[1].parent = 1; }),
            "save: body 1: parent: does not come before it");
  EXPECT_EQ(refusal_after([](SavedState& s) { s.bodies[1].mass = NAN; }), "save: section BODY: a number is not finite");
  EXPECT_EQ(refusal_after([](SavedState& s) { s.bodies[1].joint_ends.clear(); }),
            "save: joint 0: needs two different bodies");
  EXPECT_THAT(refusal_after([](SavedState& s) { s.colliders[0].settings.friction = -1; }),
              HasSubstr("collider 0: friction: must be at least 0"));
  EXPECT_THAT(refusal_after([](SavedState& s) { s.touches.pairs.at(0).b = 9; }), HasSubstr("not in the world"));
}

/// A save of an empty world, but for one section: `start`, and then a list of records that have only their defaults.
Bytes save_with_defaults(std::string_view tag, const Bytes& start, std::size_t count) {
  core::Writer content{start};
  content.put_number(count);
  content.bytes.resize(content.bytes.size() + count);
  return resealed(core::save_file, save(World()), [&](std::vector<core::Section>& sections) {
    std::ranges::find(sections, tag, &core::Section::tag)->content = content.bytes;
  });
}

// Read in full, these 20 MB would take from 3 to 13 GB.
TEST(HostileSave, ListsFarBeyondTheLimitsAreRefusedBeforeTheyTakeMemory) {
  const auto refusal_with = [](std::string_view tag, const Bytes& start) {
    const Bytes bytes = save_with_defaults(tag, start, 20'000'000);
    return refusal_of([&] { (void)load(bytes); });
  };
  EXPECT_EQ(refusal_with("BODY", {}), "save: section BODY: a world holds at most 2000000 bodies");
  EXPECT_EQ(refusal_with("COLL", {}), "save: section COLL: a world holds at most 2000000 colliders");
  EXPECT_EQ(refusal_with("JOIN", {}), "save: section JOIN: a world holds at most 2000000 joints and ignored pairs");
  const Bytes only_events{std::byte{1}};
  EXPECT_EQ(refusal_with("LAST", only_events), "save: section LAST: it is too short for a list of 20000000 items");
  const Bytes only_ropes{std::byte{1}};
  const Bytes with_things = [] {
    World world;
    world.add_timer({});
    return save(world);
  }();
  core::Writer ropes{only_ropes};
  ropes.put_number(2'000'001);
  const Bytes bytes = resealed(core::save_file, with_things, [&](std::vector<core::Section>& sections) {
    std::ranges::find(sections, "PROP", &core::Section::tag)->content = ropes.bytes;
  });
  EXPECT_EQ(refusal_of([&] { (void)load(bytes); }), "save: section PROP: a world holds at most 2000000 ropes");
}

TEST(HostileSave, EmptyRecordsWithinTheLimitsAreRefusedBeforeTheyAreMade) {
  const Bytes bytes = save_with_defaults("BODY", {}, 2'000'000);
  EXPECT_EQ(refusal_of([&] { (void)load(bytes); }), "save: section BODY: one of its bodies has no id");
}

TEST(HostileRecording, MillionsOfEmptyStepsAreRefused) {
  World world;
  const Bytes steps(3'000'000);
  const Bytes bytes =
      resealed(core::recording_file, Recorder(world).bytes(), [&](std::vector<core::Section>& sections) {
        std::ranges::find(sections, "STEP", &core::Section::tag)->content = steps;
      });
  EXPECT_THAT(refusal_of([&] { Replay replay(bytes); }), HasSubstr("too short for so many steps"));
}

TEST(LongRecording, MillionsOfCallsBetweenTwoStepsArePlayed) {
  World world;
  const Body crate = add_crate(world, {});
  // Written here as the recorder would, which holds a step's calls in far more memory.
  core::Writer step;
  constexpr core::u64 calls = 3'000'000;
  step.put_number(1);
  step.put_number(calls);
  for (Tag tag = 1; tag <= calls; ++tag) {
    const core::command::TagBody call{crate, tag};
    step.put(core::RecordedCall(core::command::Command(call.code, &call)));
  }
  Replay replay(resealed(core::recording_file, Recorder(world).bytes(), [&](std::vector<core::Section>& sections) {
    std::ranges::find(sections, "STEP", &core::Section::tag)->content = step.bytes;
  }));
  EXPECT_TRUE(replay.step());
  EXPECT_EQ(replay.world().body(crate).tag(), calls);
}

TEST(HostileSave, AStaticBodyThatIsGivenASpeedStandsStill) {
  for (const int steps : {0, 1}) {
    World world;
    const Body floor = add_floor(world);
    floor.set_position({0, -2});
    run(world, steps);
    SavedState saved = core::decode_save(save(world));
    saved.bodies[0].own_velocity.linear = {3, 0};
    if (saved.bodies[0].awake) saved.bodies[0].awake->velocity.linear = {3, 0};
    world.restore(load(core::encode_save(saved)));
    floor.colliders()[0].set_shape(Box{4, 2});
    EXPECT_EQ(loaded(save(world)).hash(), world.hash());
    run(world, 2);
    EXPECT_EQ(floor.position().x, 0);
    EXPECT_EQ(floor.velocity().x, 0);
  }
}

}  // namespace
}  // namespace carom::testing
