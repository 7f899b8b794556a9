// How much a world holds, and that long chains and long lives cost no more than their size.
#include "carom/save.hpp"
#include "state/engine.hpp"
#include "support/churn.hpp"
#include "support/simulation.hpp"
#include "things/kinds.hpp"

namespace carom::testing {
namespace {

// bench_scale fills a world in earnest.
TEST(Counts, TheTwoMillionthOfAKindIsTheLast) {
  World world;
  const Body first = world.add({});
  const Body second = world.add({});
  const Rope rope = world.add_rope({});
  core::State& state = core::Access::engine(world).state;
  const auto expect_last = [&](std::uint32_t& count, const char* words, const std::function<void()>& add) {
    const std::uint32_t real = std::exchange(count, 1'999'999);
    add();
    EXPECT_TRUE(refuses(world, words, add));
    count = real + 1;
  };
  core::Objects& objects = state.objects;
  expect_last(objects.bodies.count, "a world holds at most 2000000 bodies", [&] { world.add({}); });
  expect_last(objects.colliders.count, "at most 2000000 colliders", [&] { first.add(unit_box); });
  expect_last(objects.colliders.count, "at most 2000000 colliders", [&] { world.add({}, unit_box); });
  expect_last(objects.joints.count, "at most 2000000 joints", [&] { world.add_joint({.b = first}); });
  expect_last(objects.joints.count, "at most 2000000 joints",
              [&] { world.add_rope({.tail = {first}, .max_length = 1}); });
  Body other = second;
  expect_last(objects.joints.count, "ignored pairs", [&] {
    world.ignore(first, other);
    other = world.bodies().back();
  });
  EXPECT_EQ(world.statistics().joints, 2U);
  expect_last(state.things.edit<core::Ropes>().pool.count, "at most 2000000 ropes", [&] { world.add_rope({}); });
  int node = 9;
  expect_last(state.things.edit<core::Ropes>().pool.count, "at most 2000000 ropes", [&] { rope.cut(node--); });
  expect_last(state.things.edit<core::Animations>().pool.count, "at most 2000000 animations",
              [&] { world.add_tween({}); });
  expect_last(state.things.edit<core::Emitters>().pool.count, "at most 2000000 emitters",
              [&] { world.add_emitter({}); });
  expect_last(state.things.edit<core::Timers>().pool.count, "at most 2000000 timers", [&] { world.add_timer({}); });
}

TEST(Counts, PointsAndCellsAreSummedOverTheWorld) {
  World world;
  const ColliderDef triangle{.shape = Polygon{{{0, 0}, {1, 0}, {0, 1}}}};
  const ColliderDef map{.shape = Tilemap{.columns = 2, .cells = {1, 1}, .tiles = {{}}}};
  // The kind of tile counts for four points.
  core::Access::engine(world).state.objects.shape_load = {8'000'000 - 3 - 4, (1 << 28) - 2};
  const Body body = world.add({.type = BodyType::Static}, {triangle, map, unit_box});
  const std::vector<Collider> colliders = body.colliders();
  EXPECT_TRUE(refuses(world, "at most 8000000 points", [&] { body.add(triangle); }));
  EXPECT_TRUE(refuses(world, "at most 268435456 cells", [&] { world.add({}, map); }));
  EXPECT_TRUE(refuses(world, "points", [&] { colliders[2].set_shape(triangle.shape); }));
  colliders[0].set_shape(triangle.shape);
  colliders[1].set_shape(Circle{1});
  colliders[2].set_shape(map.shape);
  body.remove();
  world.add({}, {triangle, map});
}

TEST(Counts, OneShapeHasAtMostAHundredThousandPoints) {
  World world;
  EXPECT_TRUE(refuses(world, "100000", [&] { world.add({}, {.shape = Chain{std::vector<Vec2>(100'001)}}); }));
}

TEST(Counts, RopesAreLimitedAloneAndTogether) {
  World world;
  EXPECT_TRUE(refuses(world, "segments: must be at most", [&] { world.add_rope({.segments = 1'000'001}); }));
  EXPECT_TRUE(refuses(world, "iterations: must be at most", [&] { world.add_rope({.iterations = 1001}); }));
  const Rope rope = world.add_rope({.segments = 100'000, .iterations = 1000});
  const Rope rest = rope.cut(99'990);
  world.restore(load(save(world)));
  EXPECT_TRUE(refuses(world, "at most 100000000 segments of ropes, counting", [&] { world.add_rope({}); }));
  EXPECT_TRUE(refuses(world, "iterations", [&] { rest.set_definition({.segments = 11, .iterations = 1000}); }));
  rope.remove();
  core::Access::engine(world).state.things.edit<core::Ropes>().load.segments += 10'000'000 - 20;
  world.add_rope({.segments = 10});
  EXPECT_TRUE(refuses(world, "at most 10000000 segments", [&] { world.add_rope({.segments = 1}); }));
}

TEST(Counts, ParticlesAreLimitedByTheCapacitiesOfAllEmitters) {
  World world;
  EXPECT_TRUE(refuses(world, "capacity: must be at most", [&] { world.add_emitter({.capacity = 10'000'001}); }));
  const Body body = world.add({});
  world.add_emitter({.body = body, .lifetime = 0.01f, .capacity = 10'000'000});
  world.add_emitter({.capacity = 9'999'999});
  const Emitter small = world.add_emitter({.capacity = 1});
  world.restore(load(save(world)));
  EXPECT_TRUE(refuses(world, "at most 20000000 particles", [&] { world.add_emitter({.capacity = 1}); }));
  EXPECT_TRUE(refuses(world, "at most 20000000 particles", [&] { small.set_definition({.capacity = 2}); }));
  body.remove();
  run(world, 1);
  small.remove();
  world.add_emitter({.capacity = 10'000'000});
  world.add_emitter({.capacity = 1});
}

TEST(Counts, CoordinatesAndSpeedsAreLimitedInMetres) {
  World world(pixels);
  const Body body = world.add({.position = {1e8f, -1e8f}, .velocity = {-1e7f, 1e7f}, .angular_velocity = 1e4f});
  EXPECT_TRUE(refuses(world, "position: must be at most 1e+08", [&] { body.set_position({1.01e8f, 0}); }));
  EXPECT_TRUE(refuses(world, "velocity: must be at most 1e+07", [&] { body.set_velocity({0, 1.01e7f}); }));
  EXPECT_TRUE(refuses(world, "angular_velocity", [&] { body.set_angular_velocity(1.01e4f); }));
  run(world, 1);
  EXPECT_EQ(body.velocity().y, 1e7f) << "gravity takes it no faster";
}

TEST(LongChain, TenThousandParentsMoveScaleAndGoWithTheirRoot) {
  World world(space);
  const Body root = world.add({.velocity = {0, 6}}, unit_box);
  Body last = root;
  for (int i = 1; i <= 10'000; ++i) {
    const Body child = world.add({.type = BodyType::Kinematic, .position = {0.25f * static_cast<float>(i), 0}});
    child.set_parent(std::exchange(last, child));
  }
  EXPECT_TRUE(refuses(world, "cycle", [&] { root.set_parent(last); }));
  EXPECT_TRUE(refuses(world, "cycle", [&] { last.set_parent(last); }));
  run(world, 10);
  EXPECT_TRUE(near(last.position(), {2500, 1}, 0.01f));
  root.set_position({10, 0});
  root.set_scale({0.5f, 0.5f});
  world.restore(load(save(world)));
  EXPECT_TRUE(near(last.position(), {1260, 0}, 0.01f));
  root.remove();
  EXPECT_EQ(world.statistics().bodies, 0U);
}

TEST(LongChain, TenThousandJointsHoldTogether) {
  World world(earth);
  Body last;
  for (int i = 0; i < 10'000; ++i) {
    const Vec2 top{0, -0.125f * static_cast<float>(i)};
    const Body link = world.add({.position = top - Vec2{0, 0.0625f}}, {.shape = Box{0.02f, 0.1f}});
    world.add_joint({.a = std::exchange(last, link), .b = link, .anchor = top});
  }
  run(world, 15);
  const std::vector<Body> links = world.bodies();
  // The top joint carries 10,000 links, and gives by about a centimetre.
  for (std::size_t i = 1; i < links.size(); ++i)
    ASSERT_TRUE(near(links[i - 1].position() - links[i].position(), {0, 0.125f}, 0.02f)) << i;
  EXPECT_TRUE(near(links[0].position(), {0, -0.0625f}, 0.02f));
}

// bench_scale goes on for a million steps.
TEST(Soak, MemoryStaysFlatWhileEverythingIsAddedAndRemoved) {
  Churn churn;
  const auto bytes_after = [&](int steps) {
    for (int i = 0; i < steps; ++i) churn.advance();
    return churn.world.statistics().bytes;
  };
  const std::size_t warm = bytes_after(10'000);
  // A leak of 16 bytes a step would show.
  EXPECT_LT(bytes_after(10'000), warm + 160'000);
}

}  // namespace
}  // namespace carom::testing
