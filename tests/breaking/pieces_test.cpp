// Slicing and shattering what moves.
#include "breaking/rubble.hpp"
#include "carom/scene.hpp"

namespace carom::testing {
namespace {

struct Totals {
  float mass = 0;
  Vec2 momentum;
  float angular_momentum = 0;
};

Totals totals_of(const World& world) {
  Totals totals;
  for (const Body body : dynamic_bodies(world)) {
    const Vec2 at = body.center_of_mass();
    const Vec2 momentum = body.mass() * body.velocity();
    totals.mass += body.mass();
    totals.momentum += momentum;
    totals.angular_momentum += at.x * momentum.y - at.y * momentum.x + body.inertia() * body.angular_velocity();
  }
  return totals;
}

TEST(Pieces, KeepMassMomentumAndAngularMomentumWhateverTheShapeAndScale) {
  const std::vector<Shape> shapes{Box{3, 1}, Circle{1}, Capsule{{-1, 0}, {1, 0}, 0.4f}, Box{2, 2, 0.3f},
                                  Polygon{{{-1, -1}, {2, -1}, {2, 0.3f}, {0.3f, 0.3f}, {0.3f, 2}, {-1, 2}}}};
  for (const Shape& shape : shapes) {
    for (const float scale : {1.f, -2.f}) {
      World world(space);
      const Body body = world.add({.position = {1, 2},
                                   .angle = 0.3f,
                                   .scale = {scale, std::abs(scale)},
                                   .velocity = {3, -1},
                                   .angular_velocity = 2,
                                   .mass = scale > 0 ? 0.f : 5.f},
                                  breakable(shape));
      const Totals before = totals_of(world);
      EXPECT_EQ(world.slice({1.2f, -9}, {1, 9}).pieces.size(), 1U);
      EXPECT_EQ(body.shatter({.pieces = 12}).pieces.size(), 11U);
      const Totals after = totals_of(world);
      EXPECT_NEAR(after.mass / before.mass, 1, 5e-4f);
      EXPECT_TRUE(near(after.momentum / before.mass, before.momentum / before.mass, 3e-3f));
      EXPECT_NEAR(after.angular_momentum / before.mass, before.angular_momentum / before.mass, 0.01f);
    }
  }
}

TEST(Pieces, KeepTheirMaterialTagsAndPlaceInTheOriginal) {
  World world(space);
  const Body plank =
      world.add({.position = {5, 5}, .angle = pi / 2, .gravity_scale = 2, .tag = 3},
                {.shape = Box{4, 1}, .friction = 0.9f, .density = 2, .tag = 4, .breakable = Breakable{}});
  const Body end = world.body(world.slice({0, 6}, {9, 6}).pieces.at(0));
  const Collider piece = end.colliders()[0];
  EXPECT_NEAR(plank.mass(), 6, 1e-3f);
  EXPECT_TRUE(near(end.position(), {5, 6.5f}));
  EXPECT_EQ(std::tuple(end.tag(), end.gravity_scale(), piece.tag(), piece.material().friction),
            std::tuple(3U, 2.f, 4U, 0.9f));
  EXPECT_TRUE(near(piece.offset(), {-1.5f, 0}));
  const Shape shape = piece.shape();
  for (const Vec2 corner : std::get<Polygon>(shape).points) EXPECT_NEAR(std::abs(corner.x - 1.5f), 0.5f, 1e-3f);
}

TEST(Slice, CutsOnlyWhereItPassesRightThrough) {
  World world(space);
  const Body fork = world.add({}, breakable(Polygon{{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}}));
  const std::uint64_t whole = world.hash();
  world.slice({-1, 2}, {0.5f, 2});
  EXPECT_EQ(world.hash(), whole);
  EXPECT_EQ(world.slice({-1, 2}, {2.5f, 2}).pieces.size(), 1U);
  EXPECT_NEAR(fork.mass(), 6, 1e-3f);
}

TEST(Slice, OpensARingWithOneStrokeAndPartsItWithTheNext) {
  World world(space);
  world.add({}, breakable(Circle{2}));
  world.carve(Circle{1}, {});
  EXPECT_EQ(world.slice({}, {3, 0}).pieces.size(), 0U);
  EXPECT_EQ(world.slice({}, {0, 3}).pieces.size(), 1U);
}

TEST(Slice, LeavesJointsRopesAndChildrenWithThePieceThatHoldsThem) {
  World world(earth);
  const Body plank = world.add({}, breakable(Box{4, 0.5f}));
  const Joint left = world.add_joint({.b = plank, .anchor = {-1.8f, 0}});
  const Joint right = world.add_joint({.b = plank, .anchor = {1.8f, 0}});
  const Rope rope = world.add_rope({.head = {plank, {1.5f, 0}}});
  const Body sticker = world.add({.type = BodyType::None, .parent = plank, .position = {1.2f, 0}});
  const Body end = world.body(world.slice({0.5f, -1}, {0.5f, 1}).pieces.at(0));
  EXPECT_EQ(left.definition().b, plank.id());
  EXPECT_EQ(right.definition().b, end.id());
  EXPECT_EQ(rope.definition().head.body, end.id());
  EXPECT_EQ(sticker.parent(), end);
  const Vec2 hinge = end.to_local({1.8f, 0});
  run(world, 60);
  EXPECT_TRUE(near(end.to_world(hinge), {1.8f, 0}, 0.005f));
}

TEST(Carve, BreaksAJointWhoseHoldIsGoneAndRemovesABodyThatIs) {
  World world(earth);
  const Body sign = world.add({}, breakable(Box{2, 2}));
  const Joint nail = world.add_joint({.b = sign, .anchor = {0, 0.8f}});
  world.carve(Circle{0.3f}, {{0, 0.8f}});
  EXPECT_FALSE(nail.exists());
  EXPECT_EQ(count(run(world, 1), EventType::JointBreak), 1);
  world.carve(Circle{3}, {});
  EXPECT_FALSE(sign.exists());
}

TEST(Compound, PartsHangTogetherWhereTheyTouch) {
  World world(space);
  const Body hammer =
      world.add({}, {breakable(Box{4, 0.2f}), {.shape = Box{0.5f, 1}, .offset = {2.25f, 0}, .density = 0.1f}});
  const Collider head = hammer.colliders()[1];
  const Body end = world.body(world.slice({1.5f, -1}, {1.5f, 1}).pieces.at(0));
  EXPECT_EQ(head.body(), end);
  EXPECT_TRUE(near(head.bounds().min, {2, -0.5f}));
  EXPECT_NEAR(end.mass(), 0.1f + 0.05f, 1e-4f);

  const Body stack = world.add(
      {.position = {0, 5}}, {breakable(Box{2, 1}), {.shape = Box{2, 1}, .offset = {0, 1}, .breakable = Breakable{}}});
  EXPECT_EQ(world.slice({0.5f, 3}, {0.5f, 8}).pieces.size(), 1U);
  EXPECT_NEAR(stack.mass(), 3, 1e-3f);
  EXPECT_EQ(world.slice({-2, 5.5f}, {0.5f, 5.5f}).pieces.size(), 1U);
  EXPECT_NEAR(stack.mass(), 1.5f, 1e-3f);
}

TEST(Shatter, IsSeededGivesTheCountAskedForAndIsFinerNearThePoint) {
  const auto shattered = [](std::uint32_t seed) {
    World world(space);
    const Body ring = world.add({.type = BodyType::Static}, breakable(Circle{2}));
    world.carve(Circle{1.6f}, {});
    ring.shatter({40, {1.8f, 0}, seed});
    return world;
  };
  World world = shattered(1);
  EXPECT_EQ(world.hash(), shattered(1).hash());
  EXPECT_NE(world.hash(), shattered(2).hash());
  ASSERT_EQ(dynamic_bodies(world).size(), 40U);
  EXPECT_GT(std::ranges::count_if(world.bodies(), [](Body each) { return each.center_of_mass().x > 0; }), 26);
  run(world, 30);
  for (const Body shard : world.bodies()) EXPECT_LT(norm(shard.velocity()), 0.01f);
}

TEST(Strength, PaneTakesOnlyThatImpulseFromABallThatBreaksIt) {
  for (const float strength : {30.f, 5.f}) {
    World world(space);
    const Body pane = world.add({.type = BodyType::Static},
                                {.shape = Box{0.1f, 3}, .density = 0.01f, .breakable = Breakable{strength, 10}});
    const Body ball = world.add({.position = {-2, 0}, .velocity = {10, 0}, .mass = 2}, {.shape = Circle{0.2f}});
    const std::vector<Event> events = run(world, 30);
    const bool breaks = strength < 20;
    EXPECT_EQ(count(events, EventType::Split), breaks ? 9 : 0);
    EXPECT_EQ(pane.type(), breaks ? BodyType::Dynamic : BodyType::Static);
    EXPECT_NEAR(ball.velocity().x, breaks ? 10 - strength / 2 : 0, 0.05f);
  }
}

TEST(Strength, BreaksTheOneTileThatIsHitAndNothingThatOnlyCarries) {
  World world(earth);
  const Collider bricks =
      world.add({.type = BodyType::Static}, breakable(slab_of_tiles(5, 1), {.strength = 3, .pieces = 4}))
          .colliders()[0];
  world.add({.position = {0.6f, 0.5f}, .mass = 500}, unit_box);
  world.add({.position = {3.5f, 2}, .mass = 1}, {.shape = Circle{0.2f}});
  EXPECT_EQ(count(run(world, 60), EventType::Split), 4);
  EXPECT_EQ(std::get<Tilemap>(bricks.shape()).cells, (std::vector<TileIndex>{1, 1, 1, 0, 1}));
}

// Only the ground acts on them from outside, so what it takes sideways is bounded by what it gives upward.
TEST(Shards, UnderABlowTheyGetNoMoreFrictionThanTheirLoadGives) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    World world(earth);
    add_ground(world);
    world.add({.position = {0, 0.5f}}, {.shape = Box{1, 1}, .breakable = Breakable{}})
        .shatter({.pieces = 24, .seed = seed});
    world.add({.position = {-1.2f, 0.6f}, .velocity = {7, 0}, .mass = 8}, {.shape = Circle{0.35f}});
    for (int step = 0; step < 30; ++step) {
      const Totals before = totals_of(world);
      world.step(dt);
      const Vec2 impulse = totals_of(world).momentum - before.momentum + Vec2{0, before.mass * g * dt};
      ASSERT_LT(std::fabs(impulse.x), 1.2f * 0.5f * impulse.y + 0.1f) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(Script, NamesPiecesAndPassesOverThoseThatAreNotThere) {
  Scene scene = Scene::from_text(R"({"world": {"gravity": [0, 0]},
    "bodies": [{"name": "log", "colliders": [{"box": [6, 1], "breakable": true}]}],
    "script": [{"step": 1, "slice": {"from": [2, -1], "to": [2, 1]}},
               {"step": 2, "body": "log#1", "shatter": {"pieces": 3}},
               {"step": 3, "body": "log#9", "impulse": [1, 0]},
               {"step": 4, "carve": {"box": [9, 9]}},
               {"step": 5, "body": "log", "impulse": [1, 0]}]})");
  scene.step(dt);
  EXPECT_NEAR(scene.body("log#1").mass(), 1, 1e-3f);
  const Snapshot sliced = scene.world().snapshot();
  scene.step(dt);
  EXPECT_TRUE(scene.body("log#3").exists());
  for (int step = 0; step < 4; ++step) scene.step(dt);
  EXPECT_TRUE(scene.world().bodies().empty());
  scene.world().restore(sliced);
  EXPECT_EQ(scene.named_bodies().size(), 2U);
}

}  // namespace
}  // namespace carom::testing
