// Very many colliders on one spot meet only a few of each other, and nothing else notices.
#include <set>
#include <tuple>

#include "carom/save.hpp"
#include "state/engine.hpp"
#include "support/random_edits.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

/// Its couples are over its budget. Each member of a squad of 8 meets the other 7.
constexpr int crowd = 400;
constexpr int couples_in_squads = crowd * 7 / 2;

std::vector<Body> spawn(World& world, int count, const BodyDef& body, const ColliderDef& collider = unit_box) {
  std::vector<Body> bodies(static_cast<std::size_t>(count));
  for (Body& each : bodies) each = world.add(body, collider);
  return bodies;
}

TEST(Crowd, AFewHundredOnOneSpotAllMeet) {
  World world(space);
  spawn(world, 300, {});
  world.step(dt);
  EXPECT_EQ(world.statistics().contacts, 300U * 299 / 2);
}

/// The most on one spot with n (n - 1) / 2 <= 50,000 + 8 n, and with n (n - 1) in its place.
constexpr int most_that_all_meet = 324;
constexpr int most_arcade_that_all_meet = 228;

/// A trigger that stays awake.
constexpr BodyDef drifting(float x = 0) {
  return {.type = BodyType::Kinematic, .position = {x, 0}, .velocity = {0, 1}};
}
ColliderDef trigger(Layers layer, Layers mask) {
  return {.shape = Circle{0.5f}, .trigger = true, .layer = layer, .mask = mask};
}

/// Far away: nothing, a crowd on each side of the budget, many that are in no crowd, and an arcade crowd.
constexpr int surroundings = 5;
void add_far_away(World& world, int which) {
  if (which == 1) spawn(world, most_that_all_meet, drifting(-1000), trigger(2, 2));
  if (which == 2) spawn(world, crowd + 3, drifting(-1000), trigger(2, 2));
  for (int i = 0; which == 3 && i < 5000; ++i) world.add(drifting(1000 + 2 * static_cast<float>(i)), unit_box);
  if (which == 4) spawn(world, crowd + 3, {.type = BodyType::Arcade, .position = {-1000, 0}});
}
constexpr std::size_t crowded_far_away(int which) { return which == 2 || which == 4 ? crowd + 3 : 0; }

TEST(Crowd, ItsBudgetIsItsOwn) {
  for (int which = 0; which < surroundings; ++which) {
    for (const std::size_t size : {most_that_all_meet, most_that_all_meet + 1}) {
      World world(space);
      spawn(world, static_cast<int>(size), {});
      add_far_away(world, which);
      world.step(dt);
      const bool thinned = size > most_that_all_meet;
      // 40 squads of 8, and one of 5.
      EXPECT_EQ(world.statistics().contacts, thinned ? 40 * 28 + 10 : size * (size - 1) / 2) << which;
      EXPECT_EQ(world.statistics().crowded, (thinned ? size : 0) + crowded_far_away(which)) << which;
    }
  }
}

TEST(Crowd, ALargerHeapOfDynamicSolidsHasASmallerBudget) {
  for (const bool is_trigger : {false, true}) {
    World world(space);
    // Each of the 500 overlaps the 40 on either side, which makes 19,180 couples.
    for (int i = 0; i < 500; ++i)
      world.add({.position = {0.0247f * static_cast<float>(i), 0}}, {.shape = Circle{0.5f}, .trigger = is_trigger});
    world.step(dt);
    EXPECT_EQ(world.statistics().crowded, is_trigger ? 0U : 500U);
  }
}

TEST(Crowd, SoIsThatOfAnArcadeCrowd) {
  for (int which = 0; which < surroundings; ++which) {
    for (const std::size_t size : {most_arcade_that_all_meet, most_arcade_that_all_meet + 1}) {
      World world(space);
      spawn(world, static_cast<int>(size), {.type = BodyType::Arcade});
      add_far_away(world, which);
      world.step(dt);
      EXPECT_EQ(world.statistics().crowded, (size > most_arcade_that_all_meet ? size : 0) + crowded_far_away(which));
    }
  }
}

/// A few heaps of any kinds, some at rest, with about as many couples as a budget allows.
std::vector<Body> add_random_heaps(World& world, Random& random) {
  const std::vector<BodyType> types{BodyType::Dynamic, BodyType::Kinematic, BodyType::Arcade, BodyType::Static};
  const std::vector<Shape> shapes{Box{1, 1}, Circle{0.5f}};
  const std::vector<Layers> layers{1, 2};
  const std::vector<Layers> masks{1, 2, 3, 3};
  std::vector<Body> bodies;
  for (int heap = 0; heap < 3; ++heap) {
    const BodyType type = random.among(types);
    const Vec2 middle = random.point(0.6f);
    const ColliderDef collider{.shape = random.among(shapes),
                               .trigger = random.one_in(3),
                               .layer = random.among(layers),
                               .mask = random.among(masks)};
    for (auto left = static_cast<int>(random.real(20, crowd)); left > 0; --left) {
      const Vec2 position = middle + random.point(0.1f);
      bodies.push_back(world.add(
          {.type = type, .position = position, .velocity = type == BodyType::Static ? Vec2{} : random.point(3)},
          collider));
    }
  }
  return bodies;
}

TEST(Crowd, WhatIsFarAwayChangesNoBitOfIt) {
  const auto history = [](int seed, int which) {
    World world(space);
    Random random(seed);
    const std::vector<Body> bodies = add_random_heaps(world, random);
    add_far_away(world, which);
    World only_far(space);
    add_far_away(only_far, which);
    std::vector<std::tuple<EventType, BodyId, BodyId>> events;
    std::vector<std::size_t> crowded;
    for (int step = 0; step < 3; ++step) {
      for (const Event& event : run(world, 1)) {
        if (event.a.body.index <= bodies.back().id().index) events.emplace_back(event.type, event.a.body, event.b.body);
      }
      only_far.step(dt);
      crowded.push_back(world.statistics().crowded - only_far.statistics().crowded);
    }
    std::vector<Vec2> positions;
    positions.reserve(bodies.size());
    for (const Body& body : bodies) positions.push_back(body.position());
    return std::tuple(events, crowded, positions);
  };
  std::set<bool> sides;
  for (int seed = 0; seed < 12; ++seed) {
    const auto alone = history(seed, 0);
    sides.insert(std::get<1>(alone).back() > 0);
    EXPECT_TRUE(history(seed, 1 + seed % (surroundings - 1)) == alone) << seed;
  }
  EXPECT_EQ(sides.size(), 2U);
}

TEST(Crowd, AVolleyKeepsItsHitsBesideAHeapAndInsideOneThatItDoesNotMeet) {
  for (const float x : {1000.0f, 0.0f}) {
    World world(space);
    spawn(world, 20, drifting(), trigger(2, 4));
    spawn(world, 20, drifting(), trigger(4, 2));
    spawn(world, crowd, drifting(x), trigger(default_layer, all_layers));
    EXPECT_EQ(count(run(world, 3), EventType::Enter), 20 * 20 + couples_in_squads);
    EXPECT_EQ(world.statistics().crowded, crowd);
  }
}

TEST(Crowd, TwoHeapsThatMeetOnlyEachOtherAreOne) {
  // 231 x 231 <= 50,000 + 8 x 462, and 232 x 232 is over.
  for (const int size : {231, 232}) {
    World world(space);
    for (int i = 0; i < size; ++i) {
      world.add(drifting(), trigger(2, 4));
      world.add(drifting(), trigger(4, 2));
    }
    EXPECT_EQ(count(run(world, 1), EventType::Enter), size == 231 ? size * size : 2 * size / 8 * 4 * 4);
    EXPECT_EQ(world.statistics().crowded, size == 231 ? 0 : 2 * size);
  }
}

TEST(Crowd, AHeapAtRestCountsAgainstTheOneThatHitsIt) {
  for (const bool rests_first : {false, true}) {
    for (const int size : {231, 232}) {
      World world(space);
      std::vector<Body> pellets;
      if (!rests_first) pellets = spawn(world, size, drifting(50), trigger(4, 2));
      spawn(world, size, {.type = BodyType::None}, trigger(2, 4));
      if (rests_first) pellets = spawn(world, size, drifting(50), trigger(4, 2));
      run(world, 2);
      for (const Body& pellet : pellets) pellet.set_position({});
      EXPECT_EQ(count(run(world, 1), EventType::Enter), size == 231 ? size * size : 0);
      EXPECT_EQ(world.statistics().crowded, size == 231 ? 0 : size);
    }
  }
}

TEST(Crowd, DebrisThatDoesNotMeetItsKindIsNotThinned) {
  World world(space);
  spawn(world, 2 * crowd, drifting(), trigger(2, 4));
  spawn(world, crowd, drifting(1000), trigger(2, 2));
  world.step(dt);
  EXPECT_EQ(world.statistics().crowded, crowd);
}

TEST(Crowd, NorAreShotsOfOneGroupAndEachStillHitsWhatIsAmongThem) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Arcade}) {
    World world(space);
    spawn(world, crowd, {.type = type, .velocity = {6, 0}}, {.shape = Circle{0.5f}, .group = -1});
    const Body target = world.add(drifting(1.05f), unit_box);
    spawn(world, crowd, {.type = type, .velocity = {6, 0}}, {.shape = Circle{0.5f}, .group = -1});
    spawn(world, crowd, drifting(1000), trigger(2, 2));
    world.step(dt);
    EXPECT_EQ(world.statistics().crowded, crowd);
    EXPECT_EQ(target.contacts().size(), 2 * crowd);
  }
}

TEST(Crowd, TheStatisticIsOfTheLastStepAndIsKeptInSnapshotsAndSaves) {
  World world(space);
  const std::vector<Body> bodies = spawn(world, crowd, {});
  EXPECT_EQ(world.statistics().crowded, 0U);
  world.step(dt);
  const Snapshot snapshot = world.snapshot();
  const Snapshot loaded = load(save(world));
  for (const Body& body : bodies) body.remove();
  EXPECT_EQ(world.statistics().crowded, crowd);
  for (const Snapshot* each : {&snapshot, &loaded}) {
    World other(space);
    other.restore(*each);
    EXPECT_EQ(other.statistics().crowded, crowd);
  }
  world.step(dt);
  EXPECT_EQ(world.statistics().crowded, 0U);
}

TEST(Crowd, EachOfMoreMeetsSevenOthersAndTheFloor) {
  World world(earth);
  add_ground(world);
  const std::vector<Body> bodies = spawn(world, crowd, {.position = {0, 0.5f}});
  world.step(dt);
  EXPECT_EQ(world.statistics().contacts, couples_in_squads + crowd);
  for (const Body& body : bodies) ASSERT_LE(body.contacts().size(), 8U);
  run(world, 30);
  for (const Body& body : bodies) ASSERT_GT(body.position().y, 0);
}

TEST(Crowd, ItComesApartUntilAllMeet) {
  World world(space);
  Random random(1);
  for (int i = 0; i < crowd; ++i) world.add({.position = random.point(0.01f)}, {.shape = Circle{0.1f}});
  run(world, 300);
  for (const Body& body : world.bodies()) ASSERT_EQ(world.overlap_point(body.position()).size(), 1U);
}

TEST(Crowd, ItSpreadsAlikeOnEitherSideOfItsBudget) {
  const auto mean_distance = [](int size) {
    World world(space);
    Random random(1);
    for (int i = 0; i < size; ++i) world.add({.position = random.point(0.01f)}, {.shape = Circle{0.1f}});
    run(world, 300);
    float sum = 0;
    for (const Body& body : world.bodies()) {
      EXPECT_EQ(world.overlap_point(body.position()).size(), 1U);
      sum += core::length(body.position());
    }
    return sum / static_cast<float>(size);
  };
  EXPECT_NEAR(mean_distance(most_that_all_meet + 1) / mean_distance(most_that_all_meet), 1, 0.1);
}

TEST(Crowd, APlankCarriesHundredsOfBoxesJustAsWithoutOne) {
  const auto positions = [](int spawned) {
    World world(earth);
    add_ground(world);
    std::vector<Body> bodies;
    for (const float y : {0.25f, 0.85f}) {
      bodies.push_back(world.add({.position = {0, y}}, {.shape = Box{60, 0.5f}, .density = 0.01f}));
      for (int i = 0; i < 250; ++i)
        bodies.push_back(
            world.add({.position = {0.2f * static_cast<float>(i) - 25, y + 0.3f}}, {.shape = Box{0.1f, 0.1f}}));
    }
    spawn(world, spawned, {.type = BodyType::Kinematic, .position = {0, 50}, .velocity = {1, 0}});
    run(world, 10);
    EXPECT_EQ(bodies[0].contacts().size(), 251U);
    std::vector<Vec2> result;
    result.reserve(bodies.size());
    for (const Body& body : bodies) result.push_back(body.position());
    return result;
  };
  EXPECT_EQ(positions(2 * crowd), positions(0));
}

TEST(Crowd, ThinThingsThatLieOnEachOtherAreNone) {
  World world({.gravity = {}, .mode = Mode::Detect});
  const Vec2 across{-0.0099f * std::sqrt(0.5f), 0.0099f * std::sqrt(0.5f)};
  for (int i = 0; i < 500; ++i)
    world.add({.position = static_cast<float>(i) * across, .angle = pi / 4}, {.shape = Box{4, 0.0104f}});
  EXPECT_EQ(count(run(world, 1), EventType::Enter), 499);
}

TEST(Crowd, WhatIsUnlikeItsMembersMeetsThemAll) {
  World world(space);
  const ColliderDef coin{.shape = Circle{0.5f}, .trigger = true, .layer = 2};
  spawn(world, crowd, {.type = BodyType::None}, coin);
  const Body player = world.add({}, unit_box);
  const Body magnet = world.add({.type = BodyType::None}, {.shape = Circle{0.5f}, .trigger = true, .mask = 2});
  EXPECT_EQ(count(run(world, 5), EventType::Enter), couples_in_squads + 2 * crowd);
  EXPECT_EQ(player.contacts().size(), crowd);
  EXPECT_EQ(magnet.contacts().size(), crowd);

  // Nor does a second heap meet the first, which is now at rest.
  spawn(world, crowd, {.type = BodyType::None}, coin);
  EXPECT_EQ(count(run(world, 5), EventType::Enter), couples_in_squads + 2 * crowd);
}

TEST(Crowd, ArcadeBodiesMeetOnlyTheirSquadsAndStayOnALift) {
  World world(earth);
  const Body lift = add_ground(world, BodyType::Kinematic);
  lift.set_velocity({0, 1});
  const std::vector<Body> bodies = spawn(world, crowd, {.type = BodyType::Arcade, .position = {0, 0.5f}});
  EXPECT_LE(count(run(world, 1), EventType::Enter), couples_in_squads + crowd);
  run(world, 10);
  for (const Body& body : bodies) ASSERT_GT(body.position().y, lift.position().y + 0.99f);
}

class Crowds : public ::testing::TestWithParam<int> {
 protected:
  static WorldDef definition() {
    WorldDef result = earth;
    if (GetParam() == 2) result.wrap_x = Limits{0, 40};
    return result;
  }

  /// Two crowds, and some sleepers for them to wake.
  static void fill(World& world) {
    add_ground(world);
    for (const float x : {-1.2f, 1.2f}) world.add({.position = {x, 0.5f}}, unit_box);
    run(world, 40);
    Random random(GetParam());
    const Polygon notched{{{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {0, 0.3f}, {-0.5f, 0.5f}}};
    const std::vector<Shape> shapes{Box{1, 1}, Circle{0.5f}, Box{0.8f, 1}, Circle{0.6f}, notched};
    for (int i = 0; i < 2 * crowd; ++i) {
      const BodyType second = GetParam() == 1 ? BodyType::Arcade : BodyType::Kinematic;
      const BodyDef body{.type = i % 2 == 0 ? BodyType::Dynamic : second,
                         .position = Vec2{0, 0.7f} + random.point(0.1f),
                         .velocity = random.point(3),
                         .ccd = random.one_in(10),
                         .wrap = {GetParam() == 2 ? WrapMode::World : WrapMode::None}};
      world.add(body, {.shape = random.among(shapes), .trigger = body.type == BodyType::Kinematic});
    }
  }

  static void shake_trees(World& world, Random& random) {
    core::Objects& objects = core::Access::engine(world).state.objects;
    for (std::uint32_t index = 0; index < objects.proxies.size(); ++index) {
      core::Proxy& proxy = objects.proxies[index];
      proxy.padding = objects.tolerances.margin * random.real(1, 30);
      proxy.fat_box = core::grown(proxy.tight, proxy.padding);
      proxy.flags.set(core::ProxyFlag::Moved);
      objects.moving.move(index, proxy.fat_box);
    }
    core::BoxTree::Scratch scratch{objects.heap};
    objects.moving.rebuild(scratch);
  }
};

TEST_P(Crowds, ThreadsLanesTreesSnapshotsAndSavesChangeNoBit) {
  World plain(definition());
  World other(definition(), {.threads = 3, .simd = Simd::FourLanes});
  fill(plain);
  fill(other);
  Random random(9);
  for (int step = 0; step < 12; ++step) {
    if (step % 4 == 1) shake_trees(other, random);
    if (step % 4 == 2) other.restore(load(save(other)));
    if (step % 4 == 3) other.restore(plain.snapshot());
    plain.step(dt);
    other.step(dt);
    ASSERT_EQ(plain.hash(), other.hash()) << step;
    ASSERT_EQ(plain.events().size(), other.events().size()) << step;
    ASSERT_EQ(plain.statistics().crowded, other.statistics().crowded) << step;
  }
}

TEST_P(Crowds, EveryEnterHasOneExit) {
  World world(definition());
  fill(world);
  std::set<std::pair<ColliderId, ColliderId>> touching;
  for (const Event& stay : world.events(EventType::Stay)) touching.emplace(stay.a.collider, stay.b.collider);
  for (int step = 0; step < 8; ++step) {
    // Half go, so that the cap is lifted, and then the rest.
    for (const Body& body : world.bodies()) {
      if (step == 7 || (step == 4 && body.id().index > crowd / 2)) body.remove();
    }
    world.step(dt);
    for (const Event& event : world.events(EventType::Exit))
      ASSERT_TRUE(touching.erase({event.a.collider, event.b.collider}));
    for (const Event& event : world.events(EventType::Enter))
      ASSERT_TRUE(touching.emplace(event.a.collider, event.b.collider).second);
  }
  EXPECT_TRUE(touching.empty());
}

INSTANTIATE_TEST_SUITE_P(Kinds, Crowds, ::testing::Range(0, 3));

}  // namespace
}  // namespace carom::testing
