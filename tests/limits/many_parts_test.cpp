// A body of many parts is edited through running totals, and must be just what it would be without them.
#include "carom/save.hpp"
#include "support/random_edits.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

TEST(ManyParts, ARowOfBoxesWeighsAsARodAfterEachOneThatComesOrGoes) {
  World world(space);
  const Body rod = world.add({});
  const auto expect_rod = [&](float length) {
    EXPECT_FLOAT_EQ(rod.mass(), length);
    EXPECT_NEAR(rod.inertia(), length * (length * length + 1) / 12, 1e-5f * rod.inertia());
    EXPECT_TRUE(near(rod.center_of_mass(), {(length - 1) / 2, 0}));
  };
  for (float x = 0; x < 60; ++x) {
    rod.add({.shape = Box{1, 1}, .offset = {x, 0}});
    expect_rod(x + 1);
  }
  // In rounded sums, this would wipe out the rest.
  const Collider planet = rod.add({.shape = Circle{1000}, .density = 1e9f});
  planet.remove();
  for (float length = 60; length > 1; --length) {
    expect_rod(length);
    rod.colliders().back().remove();
  }
}

void edit_a_part(World& world, Random& random) {
  const std::vector<Body> bodies = world.bodies();
  const Body ship = bodies[1 + random.below(2)];
  const Body other = bodies[3 + random.below(bodies.size() - 3)];
  const ColliderDef part{.shape = Circle{random.real(0.1f, 0.4f)}, .offset = random.point(2)};
  const Collider some = random.among(ship.colliders());
  switch (random.below(10)) {
    case 0:
      ship.add(part);
      return;
    case 1:
      world.add({.type = BodyType::None, .parent = ship}, part);
      return;
    case 2:
      return some.remove();
    case 3:
      return some.set_density(random.one_in(4) ? 0 : random.real(0.1f, 5));
    case 4:
      return some.set_shape(part.shape, part.offset);
    case 5:
      return some.set_trigger(!some.trigger());
    case 6:
      return some.set_enabled(!some.enabled());
    case 7:
      return other.set_parent(ship);
    case 8:
      return world.ignore(ship, other, random.one_in(2));
    default:
      return ship.set_type(random.one_in(6) ? BodyType::Static : BodyType::Dynamic);
  }
}

TEST(ManyParts, ALoadOrARestoreBetweenAnyTwoEditsChangesNoBit) {
  std::array<World, 3> worlds{World(earth), World(earth), World(earth)};
  for (World& world : worlds) {
    Random random(1);
    add_ground(world);
    for (const float x : {-2.f, 2.f}) {
      const Body ship = world.add({.position = {x, 3}});
      for (int i = 0; i < 30; ++i) ship.add({.shape = Box{0.5f, 0.5f}, .offset = random.point(2)});
    }
    world.add_joint({.a = world.bodies()[1], .b = world.add({.position = {-2, 6}}, unit_box)});
  }
  for (std::uint64_t edit = 0; edit < 300; ++edit) {
    for (World& world : worlds) {
      Random random(edit);
      edit_a_part(world, random);
    }
    worlds[1].restore(load(save(worlds[1])));
    worlds[2].restore(worlds[2].snapshot());
    for (World& world : worlds) run(world, edit % 6 == 0 ? 2 : 0);
    ASSERT_EQ(worlds[0].hash(), worlds[1].hash()) << edit;
    ASSERT_EQ(worlds[0].hash(), worlds[2].hash()) << edit;
  }
}

TEST(ManyParts, ABodyThatIsBuriedSleepsAtOnceAndFallsWhenItIsDugOut) {
  World world(earth);
  const Collider map =
      world.add({.type = BodyType::Static})
          .add({.shape = Tilemap{.columns = 10, .cells = std::vector<TileIndex>(100, 1), .tiles = {{}}}});
  const Body buried = world.add({.position = {5.1f, -5.1f}}, {.shape = Box{4, 4}});
  const Body resting = world.add({.position = {5, 0.5f}}, unit_box);
  run(world, 3);
  EXPECT_FALSE(buried.awake());
  EXPECT_TRUE(resting.awake());
  EXPECT_TRUE(near(buried.position(), {5.1f, -5.1f}, 1e-3f));
  for (int cell = 0; cell < 100; ++cell) map.set_tile({cell % 10, cell / 10}, 0);
  run(world, 6);
  EXPECT_NEAR(buried.velocity().y, -6 * g * dt, 1e-3f);
}

TEST(ManyParts, EachTaggedTileEntersAndExitsOnceWhicheverColliderCameFirst) {
  const ColliderDef map{.shape =
                            Tilemap{.columns = 20, .cells = std::vector<TileIndex>(400, 1), .tiles = {{.tag = 1}}}};
  // Each of its two pieces crosses the same 20 cells.
  const ColliderDef hairpin{.shape = Chain{{{-1, -0.4f}, {21, -0.5f}, {-1, -0.6f}}}, .trigger = true};
  for (const bool is_map_first : {true, false}) {
    World world(space);
    const Body level = world.add({.type = BodyType::Static});
    if (is_map_first) level.add(map);
    const Body sensor = world.add({.type = BodyType::Kinematic}, hairpin);
    if (!is_map_first) level.add(map);
    EXPECT_EQ(count(run(world, 2), EventType::Enter), 20);
    for (int column = 0; column < 5; ++column) level.colliders()[0].set_tile({column, 0}, 0);
    EXPECT_EQ(sensor.contacts().size(), 15U);
    EXPECT_EQ(count(run(world, 2), EventType::Exit), 5);
    sensor.remove();
    EXPECT_EQ(count(run(world, 2), EventType::Exit), 15);
  }
}

}  // namespace
}  // namespace carom::testing
