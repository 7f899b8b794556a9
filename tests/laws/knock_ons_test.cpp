// A blow sends bodies off their predicted paths. They must still meet what lies along their new ones.
#include "laws/families.hpp"

namespace laws {
namespace {

/// Runs eight light boxes, 15 cm apart, into a wall, or a heavy block into them. They must end in a closed row.
void expect_closed_row(BodyType striker, float speed, float gap, float gravity) {
  World world({.gravity = {0, -gravity}});
  world.add({.type = BodyType::Static, .position = {0, -0.5f}}, {.shape = Box{400, 1}, .friction = 0});
  const bool is_wall = striker == BodyType::Static;
  const Body block =
      world.add({.type = striker, .position = {-0.6f - gap, 0.5f}, .velocity = {is_wall ? 0 : speed, 0}, .mass = 200},
                {.shape = Box{1, 1}, .friction = 0});
  std::vector<Body> boxes;
  for (int i = 0; i < 8; ++i) {
    boxes.push_back(
        world.add({.position = {0.35f * real(i), 0.1f}, .velocity = {is_wall ? -speed : 0, 0}, .mass = 0.1f},
                  {.shape = Box{0.2f, 0.2f}, .friction = 0}));
  }
  for (int step = 0; step < 15; ++step) world.step(1 / 60.0f);
  for (int i = 0; const Body box : boxes) {
    ASSERT_NEAR(box.velocity().x, is_wall ? 0 : speed * 200 / 200.8f, 0.005f * speed);
    ASSERT_NEAR(box.position().x - block.position().x, 0.6f + 0.2f * real(i++), 0.05f);
  }
}

TEST(KnockOns, ARowOfBoxesClosesUpInOrderAndWithoutRebound) {
  for (const BodyType striker : {BodyType::Static, BodyType::Dynamic}) {
    for (const float speed : {15.0f, 30.0f, 60.0f}) {
      for (const float gap : {0.7f, 0.87f, 1.05f}) {
        for (const float gravity : {0.0f, 10.0f}) {
          SCOPED_TRACE(testing::Message() << speed << " m/s over " << gap << " m, with gravity " << gravity);
          expect_closed_row(striker, speed, gap, gravity);
        }
      }
    }
  }
}

TEST(KnockOns, ARagdollThatHitsAWallKeepsItsLimbs) {
  for (const float speed : {15.0f, 30.0f, 60.0f}) {
    for (int i = 0; i < 12; ++i) {
      Scene scene;
      scene.add_static({3, 0}, {.shape = Box{1, 60}});
      add_ragdoll(scene,
                  {.pose = {{0.03f * real(i), 0}, 0.5f * real(i)}, .velocity = {speed, 0}, .limit = 120 * degree});
      Trial trial(scene, {});
      EXPECT_LT(trial.greatest(0.4f, [&] { return trial.widest_gap(); }), centimeter) << speed << " m/s, pose " << i;
    }
  }
}

}  // namespace
}  // namespace laws
