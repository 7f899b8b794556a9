// Moving the origin changes nothing but coordinates.
#include "carom/save.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

World busy_world() {
  World world(earth);
  add_ground(world);
  world.add({.position = {-5, 0.5f}}, unit_box);
  const Body ball = world.add({.position = {0, 0.5f}, .velocity = {2, 0}}, {.shape = Circle{0.5f}});
  world.add({.type = BodyType::None, .parent = ball, .position = {0, 0.1f}});
  world.add_joint({.b = world.add({.position = {22, 5}}, unit_box), .anchor = {20, 5}});
  const Body a = world.add({.position = {30, 9}}, unit_box);
  const Body b = world.add({.position = {33, 9}, .mass = 1.1f, .lock_x = true}, unit_box);
  world.add_joint({.type = JointType::Pulley, .a = a, .b = b, .ground_a = Vec2{30, 20}, .ground_b = Vec2{33, 20}});
  const Body lift = world.add({.type = BodyType::Kinematic, .position = {-20, 5}}, {.shape = Box{4, 1}});
  world.add_path({.body = lift, .points = {{-20, 5}, {-10, 5}}, .end = PathEnd::Yoyo});
  world.add({.type = BodyType::Arcade, .position = {-20, 6}, .arcade = {.character = Character{}}}, unit_box);
  world.add_tween({.body = world.add({.type = BodyType::Kinematic, .position = {0, 30}}), .x = 10, .duration = 4});
  world.add(
      {.position = {0, 40}, .velocity = {6, 0}, .gravity_scale = 0, .wrap = {WrapMode::Screen, {{-6, 0}, {6, 0}}}},
      unit_box);
  world.add_rope({.head = {.point = {-40, 10}}});
  world.add_emitter({.position = {-50, 5}, .rate = 10, .lifetime = 5});
  return world;
}

TEST(ShiftOrigin, EverythingGoesOnAsBefore) {
  const Vec2 origin{64, -16};
  World plain = busy_world();
  run(plain, 90);
  World shifted = plain.fork();
  shifted.shift_origin(origin);
  World loaded;
  loaded.restore(load(save(shifted)));
  const auto compare = [&](float fraction, float tolerance) {
    for (const Body body : plain.bodies()) {
      const Body twin = shifted.body(body);
      EXPECT_TRUE(near(twin.interpolated_pose(fraction).position + origin, body.interpolated_pose(fraction).position,
                       tolerance))
          << body.id().index;
      EXPECT_EQ(twin.awake(), body.awake());
    }
    EXPECT_TRUE(
        near(shifted.ropes()[0].nodes().back().position + origin, plain.ropes()[0].nodes().back().position, tolerance));
    for (const std::size_t index : {std::size_t{0}, plain.emitters()[0].particles().size() - 1})
      EXPECT_TRUE(near(shifted.emitters()[0].particles()[index].position + origin,
                       plain.emitters()[0].particles()[index].position, tolerance));
  };
  compare(0.5f, 1e-4f);
  EXPECT_NEAR(shifted.cast_ray(Vec2{-5, 3} - origin, Vec2{-5, 0} - origin).value().distance, 2, 0.002f);
  EXPECT_EQ(run(shifted, 90).size(), run(plain, 90).size());
  compare(1, 0.005f);
  run(loaded, 90);
  EXPECT_EQ(loaded.hash(), shifted.hash());
}

TEST(ShiftOrigin, ShiftThatWouldLoseSomethingIsRefused) {
  World world = busy_world();
  world.add({.type = BodyType::Static, .position = {-9e5f, 0}});
  EXPECT_TRUE(refuses(world, "origin", [&] { world.shift_origin({9e5f, 0}); }));
  EXPECT_TRUE(refuses(world, "origin", [&] { world.shift_origin({std::nanf(""), 0}); }));
}

}  // namespace
}  // namespace carom::testing
