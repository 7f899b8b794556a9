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

TEST(KnockOns, ACrateThatIsDrivenIntoAWallStopsItsStriker) {
  for (const float speed : {4.0f, 8.0f, 10.0f, 40.0f}) {
    World world({.gravity = {}});
    const Body striker =
        world.add({.position = {-0.55f, 0}, .velocity = {speed, 0}, .mass = 100}, {.shape = Box{0.5f, 0.5f}});
    world.add({.mass = 5}, {.shape = Box{0.5f, 0.5f}});
    world.add({.type = BodyType::Static, .position = {0.35f, 0}}, {.shape = Box{0.1f, 4}});
    for (int step = 0; step < 10; ++step) world.step(1 / 60.0f);
    EXPECT_NEAR(striker.position().x, -0.45f, 0.02f) << speed;
    EXPECT_NEAR(striker.velocity().x, 0, 0.1f) << speed;
  }
}

Body add_elastic_ball(World& world, Vec2 position, Vec2 velocity, float radius = 0.05f) {
  return world.add({.position = position, .velocity = velocity, .mass = 1},
                   {.shape = Circle{radius}, .friction = 0, .restitution = 1});
}

TEST(KnockOns, ABlowCrossesSeveralGapsInOneStep) {
  World world({.gravity = {}});
  add_elastic_ball(world, {-0.13f, 0}, {12, 0});
  Body last;
  for (int i = 0; i < 4; ++i) last = add_elastic_ball(world, {0.13f * real(i), 0}, {});
  world.step(1 / 60.0f);
  EXPECT_NEAR(last.position().x, 3 * 0.13f + (12 / 60.0f - 4 * 0.03f), 0.005f);
}

TEST(KnockOns, ABankShotMeetsItsTargetAfterTheWall) {
  World world({.gravity = {}});
  add_elastic_ball(world, {-0.5f, 0}, {100, 0});
  world.add({.type = BodyType::Static, .position = {0.0707107f, 0}},
            {.shape = Segment{{-1, -1}, {1, 1}}, .friction = 0});
  const Body target = add_elastic_ball(world, {0, 0.8f}, {}, 0.1f);
  for (int step = 0; step < 2; ++step) world.step(1 / 60.0f);
  EXPECT_LT(norm(target.velocity() - Vec2{0, 100}), 3);
}

TEST(KnockOns, AShotMissesATargetThatWasKnockedAwayEarlierInTheStep) {
  World world({.gravity = {}});
  add_elastic_ball(world, {-0.35f, 0}, {120, 0}, 0.1f);
  add_elastic_ball(world, {0, 0}, {}, 0.1f);
  const Body shot = add_elastic_ball(world, {0.11f, -1.7f}, {0, 120}, 0.02f);
  world.step(1 / 60.0f);
  EXPECT_EQ(shot.velocity(), (Vec2{0, 120}));
}

TEST(NearMisses, StayMissesWhereverTheStepEnds) {
  for (int i = 0; i < 200; ++i) {
    World world({.gravity = {}});
    const Body ball = world.add({.velocity = {15, 0}}, {.shape = Circle{0.05f}});
    world.add({.type = BodyType::Static, .position = {0.2f + 0.00125f * real(i), 0.107f}}, {.shape = Circle{0.05f}});
    for (int step = 0; step < 4; ++step) world.step(1 / 60.0f);
    ASSERT_EQ(ball.velocity(), (Vec2{15, 0})) << i;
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
