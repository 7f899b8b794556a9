// Each budget of the solver, from both sides: within it the result is exact, and beyond it softer, stable and reported.
#include "carom/save.hpp"
#include "laws/families.hpp"

namespace laws {
namespace {

/// Knots a metre apart, hung by the top row.
Scene net(int side) {
  Scene scene;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Vec2 at{real(i % side), -real(row)};
    const Index knot = scene.add({.position = at, .mass = 1}, {.shape = Circle{0.4f}, .mask = 0});
    if (i % side > 0) scene.join(knot - 1, knot, {.anchor = at - Vec2{0.5f, 0}});
    scene.join(row == 0 ? the_world : knot - static_cast<Index>(side), knot, {.anchor = at + Vec2{0, 0.5f}});
  }
  return scene;
}

TEST(Budgets, ANetOfTooManyKnotsIsIteratedAndStillHangs) {
  for (const int side : {14, 22}) {
    Trial trial(net(side), {.can_sleep = false});
    const float gap = trial.greatest(1, [&] { return trial.widest_gap(); });
    const bool within = side == 14;
    EXPECT_EQ(trial.world().statistics().iterated_joints, within ? 0 : trial.world().statistics().joints);
    EXPECT_LT(gap, within ? 0.1f * millimeter : 5 * millimeter) << side;
  }
}

TEST(Budgets, AHeapOfTooManyRagdollsIsIteratedAndStillComesToRest) {
  for (const int count : {6, 12}) {
    Scene scene;
    scene.add_ground();
    for (const float x : {-1.6f, 1.6f}) scene.add_static({x, 8}, {.shape = Box{1, 16}});
    for (int i = 0; i < count; ++i)
      add_ragdoll(scene, {.pose = {{0, 0.3f + 0.4f * real(i)}, i % 2 == 0 ? pi / 2 : -pi / 2}, .number = i});
    Trial trial(scene, {.can_sleep = false});
    const float start = trial.totals().energy;
    EXPECT_LT(trial.greatest(3, [&] { return trial.totals().energy; }), 1.001f * start) << count;
    EXPECT_EQ(trial.world().statistics().iterated_joints > 0, count > 6);
    EXPECT_LT(trial.widest_gap(), count > 6 ? centimeter : millimeter) << count;
    EXPECT_LT(trial.totals().kinetic_energy / (trial.totals().mass * g), millimeter) << count;
  }
}

/// Crates that fall into a pit.
Scene avalanche(int columns, int rows) {
  Scene scene;
  scene.add_ground();
  const float half = 0.6f * real(columns);
  for (const float side : {-1.0f, 1.0f}) scene.add_static({side * (half + 0.5f), 50}, {.shape = Box{1, 100}});
  for (int i = 0; i < columns * rows; ++i) {
    const int row = i / columns;
    scene.add(
        {.position = {1.2f * real(i % columns) + 0.6f - half, 1 + 1.5f * real(row)}, .angle = 0.05f * real(i % 3)},
        {.shape = Box{1, 1}});
  }
  return scene;
}

TEST(Budgets, AnAvalancheRunsOutOfBlowsAndStillGainsNoEnergy) {
  for (const int rows : {2, 20}) {
    Trial trial(avalanche(rows, rows), {});
    const float start = trial.totals().energy;
    std::size_t battered = 0;
    const float most = trial.greatest(4, [&] {
      battered = std::max(battered, trial.world().statistics().battered_bodies);
      return trial.totals().energy;
    });
    EXPECT_LT(most, start) << rows;
    EXPECT_EQ(battered > 0, rows == 20);

    World loaded;
    loaded.restore(load(save(trial.world())));
    EXPECT_EQ(loaded.statistics().battered_bodies, trial.world().statistics().battered_bodies);
    loaded.step(trial.dt());
    trial.run(trial.dt());
    EXPECT_EQ(loaded.hash(), trial.world().hash());
  }
}

TEST(Budgets, AnAnvilOnTooLargeAnIslandSinksFurtherButStands) {
  for (const int crates : {500, 2000}) {
    Scene scene;
    scene.add_static({0, -1}, {.shape = Box{8000, 2}});
    for (int i = 0; i < crates; ++i) scene.add({.position = {real(i), 0.5f}, .mass = 1}, {.shape = Box{1, 1}});
    const Index anvil = scene.add({.position = {0, 1.5f}, .mass = 1000}, {.shape = Box{0.9f, 1}});
    Trial trial(scene, {});
    trial.run(0.4f);
    EXPECT_EQ(trial.world().statistics().soft_islands, crates == 500 ? 0U : 1U);
    // Two contacts give by 5 mm each, or with three times the sub-steps by a ninth of 0.3 mm a weight.
    EXPECT_NEAR(trial.position(anvil).y, 1.5f, crates == 500 ? centimeter : 2 * 1000 * 0.3f * millimeter / 9);
  }
}

TEST(Budgets, TooManyOverlapsArePushedApart) {
  for (const int side : {20, 50}) {
    Scene scene{.gravity = {}};
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      scene.add({.position = {0.95f * real(i % side), 0.95f * real(row)}}, {.shape = Circle{0.5f}});
    }
    Trial trial(scene, {});
    trial.run(trial.dt());
    EXPECT_EQ(trial.world().statistics().soft_islands, side == 20 ? 0U : 1U);
    trial.run(1);
    // The corner has at least left its neighbours.
    EXPECT_GT(norm(trial.position(0) - trial.position(1)), 0.99f) << side;
    // Pushed, a ball leaves each one inward of it at no more than 3 m/s.
    EXPECT_LT(norm(trial.velocity(0)), side == 20 ? centimeter : 3 * real(side)) << side;
  }
}

}  // namespace
}  // namespace laws
