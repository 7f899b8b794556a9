// Verlet ropes and tethers.
#include "support/reference.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

Vec2 tail_of(Rope rope) { return rope.nodes().back().position; }

TEST(Rope, SwingsAsRecorded) {
  World world(pixels);
  const Body hook = world.add({.type = BodyType::Kinematic, .position = {405, 100}});
  const Rope rope =
      world.add_rope({.head = {hook}, .segments = 14, .segment_length = 40, .gravity = 1600, .damping = 0.985f});
  for (const ReferenceRow& row : reference("rope", "swing")) {
    for (auto step = world.step_count() + 1; step <= row.whole("step"); ++step) {
      if (step <= 30) hook.set_position({400 + 5 * static_cast<float>(step), 100});
      world.step(dt);
    }
    EXPECT_TRUE(near(rope.nodes()[row.whole("node")].position, row.vector(), 0.01f)) << row.text("step");
  }
}

TEST(Rope, GoesAlongWhenItsBodiesAreTeleported) {
  for (const bool pinned : {false, true}) {
    World world(earth);
    const Body ship = world.add({.type = BodyType::Kinematic, .velocity = {2, 0}});
    const Rope rope = world.add_rope({.head = {ship}, .tail = {ship, {1, 0}, !pinned}});
    run(world, 20);
    World unmoved = world.fork();
    const Vec2 jump{30, -8};
    ship.set_position(ship.position() + jump);
    run(world, 20);
    run(unmoved, 20);
    for (std::size_t i = 0; i < rope.nodes().size(); ++i)
      EXPECT_TRUE(near(rope.nodes()[i].position - jump, unmoved.rope(rope).nodes()[i].position, 1e-3f)) << i;
  }
}

TEST(Rope, TrailsBehindABodyThatIsFastAndNotTeleported) {
  World world(earth);
  const Body rocket = world.add({.type = BodyType::Kinematic, .velocity = {60, 0}});
  const Rope rope = world.add_rope({.head = {rocket}, .segments = 2});
  run(world, 120);
  EXPECT_LT(tail_of(rope).x, rocket.position().x - 0.5f);
}

TEST(Rope, BridgesTwoPointsAsRecorded) {
  World world(pixels);
  const Rope rope = world.add_rope({.head = {.point = {400, 100}}, .tail = {.point = {620, 100}}});
  for (const ReferenceRow& row : reference("rope", "bridge")) {
    while (world.step_count() < row.whole("step")) world.step(dt);
    EXPECT_TRUE(near(rope.nodes()[row.whole("node")].position, row.vector(), 0.01f)) << row.text("step");
  }
}

TEST(Rope, FreezesWhileNoTimePasses) {
  World world;
  const Body hook = world.add({.type = BodyType::Kinematic, .velocity = {3, 0}});
  const Rope rope = world.add_rope({.head = {hook}});
  run(world, 10);
  const RopeNode head = rope.nodes().front(), tail = rope.nodes().back();
  hook.set_position({9, 9});
  world.step(0);
  EXPECT_EQ(rope.nodes().front().position, head.position);
  EXPECT_EQ(rope.nodes().back().position, tail.position);
  EXPECT_EQ(rope.nodes().back().previous, tail.previous);
}

TEST(Rope, TimedDampingKeepsTheSameShareInASecondAtAnyRate) {
  for (const int hertz : {30, 60, 120}) {
    World world;
    RopeDef settings{.head = {.loose = true}, .segments = 1, .damping = 0.985f, .timed_damping = true};
    const Rope rope = world.add_rope(settings);
    const auto speed = [&] { return norm(rope.nodes()[0].position - rope.nodes()[0].previous); };
    const float step = 1 / static_cast<float>(hertz);
    for (int i = 0; i < hertz / 5; ++i) world.step(step);
    settings.gravity = 0;
    rope.set_definition(settings);
    const float before = speed();
    for (int i = 0; i < hertz; ++i) world.step(step);
    EXPECT_NEAR(speed() / before, std::pow(0.985f, 60.f), 2e-3) << hertz;
  }
}

TEST(Rope, FallsOntoAThinFloorAndLiesOnIt) {
  for (const float radius : {0.02f, 0.3f}) {
    World world;
    world.add({.type = BodyType::Static}, {.shape = Segment{{-50, 0}, {50, 0}}});
    const Rope rope = world.add_rope({.head = {.point = {0, 20}}, .tail = {.point = {3, 20}}, .straight = true});
    rope.set_definition({.head = {.loose = true}, .damping = 1, .mask = all_layers, .radius = radius});
    run(world, 300);
    for (const RopeNode& node : rope.nodes()) EXPECT_NEAR(node.position.y, radius, 2e-3);
  }
}

TEST(Rope, DrapesOverAPostOfItsLayersAndNotOverOthers) {
  for (const bool meets : {true, false}) {
    World world;
    const Layers posts = world.layer("posts");
    world.add({.type = BodyType::Static, .position = {1.5f, -1}}, {.shape = Circle{0.5f}, .layer = posts});
    const Rope rope =
        world.add_rope({.tail = {.point = {4, 0}}, .segments = 40, .segment_length = 0.1f, .straight = true});
    rope.set_definition(
        {.segments = 40, .segment_length = 0.1f, .iterations = 20, .mask = meets ? posts : default_layer});
    run(world, 600);
    EXPECT_NEAR(tail_of(rope).x, meets ? 2.02 : 0, 0.1);
  }
}

TEST(Rope, IsCutWhereAStrokeCrossesIt) {
  World world(earth);
  const Body sweet = world.add({.position = {0, -3}}, {.shape = Circle{0.2f}});
  const Rope rope = world.add_rope({.tail = {sweet}, .max_length = 3});
  run(world, 60);
  EXPECT_NEAR(sweet.position().y, -3, 0.01);
  EXPECT_FALSE(rope.crossing({1, -1.2f}, {0.1f, -1.2f}));
  ASSERT_EQ(rope.crossing({1, -1.25f}, {-1, -1.25f}), 4);

  const Rope rest = rope.cut(4);
  EXPECT_EQ(rope.nodes().size(), 5U);
  EXPECT_EQ(rest.nodes().size(), 7U);
  EXPECT_EQ(rest.nodes().front().position, tail_of(rope));
  run(world, 60);
  EXPECT_NEAR(sweet.position().y, -3 - g / 2, 0.1);
  EXPECT_EQ(tail_of(rest), sweet.position());
  EXPECT_NEAR(tail_of(rope).y, -1.2, 0.03);
}

TEST(Rope, ComesLooseFromABodyThatIsRemoved) {
  World world;
  const Body hook = world.add({.type = BodyType::Static, .position = {0, 5}, .angle = pi / 2});
  const Rope rope = world.add_rope({.head = {hook, {1, 0}}, .tail = {.point = {1, 5}}, .max_length = 3});
  EXPECT_TRUE(near(rope.nodes()[0].position, {0, 6}));
  hook.remove();
  world.add({});
  EXPECT_TRUE(rope.definition().head.loose);
  EXPECT_EQ(rope.definition().max_length, 0);
  run(world, 900);
  EXPECT_TRUE(near(rope.nodes()[0].position, {1, 2}, 0.1f));
}

TEST(Rope, KeepsItsShapeWithAnotherNumberOfSegments) {
  World world;
  const Rope rope = world.add_rope({});
  rope.set_definition({.segments = 30, .segment_length = 0.1f});
  ASSERT_EQ(rope.nodes().size(), 31U);
  EXPECT_TRUE(near(rope.nodes()[7].position, {0, -0.7f}));
  EXPECT_TRUE(near(tail_of(rope), {0, -3}));
}

TEST(Rope, RefusesAbsurdSettings) {
  World world;
  const Rope rope = world.add_rope({});
  EXPECT_TRUE(refuses(world, "segments", [&] { world.add_rope({.segments = 0}); }));
  EXPECT_TRUE(refuses(world, "segments", [&] { rope.set_definition({.segments = 2'000'000'000}); }));
  EXPECT_TRUE(refuses(world, "segment_length", [&] { world.add_rope({.segment_length = 0}); }));
  EXPECT_TRUE(refuses(world, "damping", [&] { rope.set_definition({.damping = 1.1f}); }));
  EXPECT_TRUE(refuses(world, "tail: stale", [&] { rope.set_definition({.tail = {BodyId{4, 1}}}); }));
  EXPECT_TRUE(refuses(world, "node", [&] { rope.cut(10); }));
  rope.remove();
  EXPECT_TRUE(refuses(world, "stale", [&] { (void)rope.nodes(); }));
}

TEST(Tether, ReelsInADynamicBodyAndCarriesItsWeight) {
  World world(earth);
  const Body hero = world.add({.position = {0, -6}, .mass = 70}, unit_box);
  const Rope rope = world.add_rope({.tail = {hero}, .max_length = 6, .straight = true});
  for (int i = 1; i <= 120; ++i) {
    rope.set_length(6 - 2 * dt * static_cast<float>(i));
    world.step(dt);
  }
  run(world, 120);
  EXPECT_NEAR(hero.position().y, -2, 0.01);
  EXPECT_NEAR(*rope.definition().segment_length, 0.2, 1e-5);
  EXPECT_NEAR(rope.tether().reaction_force().y, 70 * g, 7);

  rope.tether().set_breaking(100, 0);
  EXPECT_EQ(count(run(world, 2), EventType::JointBreak), 1);
  EXPECT_EQ(rope.definition().max_length, 0);
}

TEST(Tether, SharesItsCorrectionBetweenArcadeBodiesAsRecorded) {
  for (const std::string name : {"pendulum", "free_pair", "tail_dragged"}) {
    const bool pendulum = name == "pendulum", pair = name == "free_pair", dragged = name == "tail_dragged";
    World world(pixels);
    world.set_gravity({0, pendulum ? 1600.f : 0.f});
    const Body head =
        world.add({.type = pendulum ? BodyType::Static : BodyType::Arcade, .velocity = pair ? Vec2{-50, 0} : Vec2{}});
    const Body tail =
        world.add({.type = BodyType::Arcade, .position = {300, 0}, .velocity = pair ? Vec2{200, 100} : Vec2{}});
    world.add_rope({.head = {head}, .tail = {.body = tail, .held = dragged}, .max_length = 300});
    for (const ReferenceRow& row : reference("tether", name)) {
      while (world.step_count() < row.whole("step")) {
        const auto step = static_cast<float>(world.step_count() + 1);
        if (dragged) tail.set_position({300 + 2 * step, step});
        world.step(dt);
      }
      EXPECT_TRUE(near(head.position(), row.vector("head_"), 0.01f)) << name << row.text("step");
      EXPECT_TRUE(near(tail.position(), row.vector("tail_"), 0.01f)) << name << row.text("step");
      EXPECT_TRUE(near(tail.velocity(), row.vector("tail_v"), 0.05f)) << name << row.text("step");
    }
  }
}

TEST(Tether, DoesNotPullAnArcadeBodyThroughAWall) {
  World world(space);
  world.add({.type = BodyType::Static, .position = {3, 0}}, {.shape = Box{0.1f, 20}});
  const Body dog = world.add({.type = BodyType::Arcade, .position = {5, 0}}, unit_box);
  world.add_rope({.tail = {dog}, .max_length = 1});
  run(world, 5);
  EXPECT_TRUE(near(dog.position(), {3.55f, 0}, 1e-3f));
}

TEST(Tether, HoldsAnArcadeBodyToADynamicOneThatIsHeavyOrStuck) {
  for (const float mass : {0.5f, 1000.0f}) {
    World world;
    world.add({.type = BodyType::Static, .position = {0, -0.5f}}, {.shape = Box{4, 1}});
    const Body crate = world.add({.position = {0, 0.5f}, .mass = mass}, unit_box);
    const Body hero = world.add({.type = BodyType::Arcade, .position = {0, -3}}, unit_box);
    world.add_rope({.head = {crate}, .tail = {hero}, .max_length = 3.5f});
    run(world, 120);
    EXPECT_NEAR(hero.position().y, -3, 0.04) << mass;
    EXPECT_NEAR(crate.position().y, 0.5, 0.02) << mass;
  }
}

TEST(Tether, KeepsMomentumBetweenAnArcadeBodyAndADynamicOne) {
  World world(space);
  const Body load = world.add({.mass = 3}, unit_box);
  const Body tug = world.add({.type = BodyType::Arcade, .position = {2, 0}, .velocity = {2, 0}, .mass = 1}, unit_box);
  world.add_rope({.head = {load}, .tail = {tug}, .max_length = 2});
  run(world, 30);
  EXPECT_NEAR(tug.velocity().x, 0.5, 0.02);
  EXPECT_NEAR(load.velocity().x, 0.5, 0.02);
}

TEST(Rope, StartsHeapedOnAFloorThatItWouldHangThrough) {
  World world;
  world.add({.type = BodyType::Static, .position = {0, -1}}, {.shape = Box{20, 2}});
  const Rope rope = world.add_rope({.head = {.point = {0, 1}}, .mask = all_layers});
  run(world, 60);
  for (const RopeNode& node : rope.nodes()) EXPECT_GT(node.position.y, 0);
}

TEST(Rope, LiesOnTiles) {
  World world;
  world.add({.type = BodyType::Static, .position = {-2, 0}},
            {.shape = Tilemap{.columns = 6, .cells = {1, 1, 1, 1, 1, 1}, .tiles = {{}}}});
  const Rope rope =
      world.add_rope({.head = {.point = {0, 2}, .loose = true}, .tail = {.point = {3, 2}}, .straight = true});
  rope.set_definition({.head = {.loose = true}, .mask = all_layers});
  run(world, 120);
  for (const RopeNode& node : rope.nodes()) EXPECT_NEAR(node.position.y, 0.02, 2e-3);
}

}  // namespace
}  // namespace carom::testing
