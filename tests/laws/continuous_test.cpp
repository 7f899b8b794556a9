// Continuous: a small change of mass, size, count or step rate makes a small change. Each test sweeps one of them and
// looks for a jump between neighbours.
#include "laws/families.hpp"

namespace laws {
namespace {

/// From `low` up to `high`, each `factor` times the one before.
std::vector<float> ladder(float low, float high, float factor) {
  std::vector<float> values{low};
  while (values.back() * factor <= high) values.push_back(values.back() * factor);
  return values;
}

/// For a length that physics says is the same, or nearly, for all the values.
void expect_no_jump(const std::vector<float>& values, float tolerance, const std::function<float(float)>& measure) {
  float before = measure(values[0]);
  for (Index i = 1; i < values.size(); ++i) {
    const float now = measure(values[i]);
    ASSERT_NEAR(now, before, tolerance) << "between " << values[i - 1] << " and " << values[i];
    before = now;
  }
}

/// For a path that may change with the value. A smooth change leaves each path near the mean of its neighbours, and a
/// jump leaves it off by half the jump.
void expect_smooth(const std::vector<float>& values, const std::function<Trace(float)>& play) {
  std::vector<Trace> paths;
  for (const float value : values) paths.push_back(play(value));
  for (Index i = 1; i + 1 < paths.size(); ++i) {
    Trace mean = paths[i - 1];
    for (Index k = 0; k < mean.size(); ++k) mean[k] = (mean[k] + paths[i + 1][k]) / 2;
    ASSERT_LT(2 * difference(paths[i], mean), centimeter + 0.02f * travel(paths[i])) << "at " << values[i];
  }
}

class Continuous : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Continuous, testing::ValuesIn(calm_families()), testing::PrintToStringParamName());

TEST_P(Continuous, MotionHasNoJumpAsAMassGrows) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    // Up to the mass that was drawn, for which the motors are made.
    expect_smooth(ladder(0.125f, 1, 1.2f), [&](float share) {
      Scene lighter = scene;
      lighter.parts[scene.watched].body.mass *= share;
      return trace(lighter, setting);
    });
  });
}

TEST_P(Continuous, MotionHasNoJumpAsTheSceneGrows) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    expect_smooth(ladder(0.5f, 2, 1.18f), [&](float magnification) {
      setting.magnification = magnification;
      return trace(scene, setting);
    });
  });
}

TEST_P(Continuous, MotionHasNoJumpAsTheStepRateGrows) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    expect_smooth(ladder(30, 250, 1.2f), [&](float hertz) {
      setting.hertz = 2 * static_cast<int>(std::lround(hertz / 2));
      return trace(scene, setting);
    });
  });
}

TEST(ContinuousLaw, LandingIsAlikeAtNeighbouringMassRatios) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const float size = dice.spread(0.3f, 2);
    const float fall = dice.between(0.5f, 2);
    // Without restitution the rebound is 0 at every ratio.
    expect_no_jump(ladder(1, 1000, 1.2f), 5 * millimeter, [&](float ratio) {
      Scene scene;
      scene.add_ground();
      scene.add({.position = {0, size / 2}, .mass = 1}, {.shape = Box{size, size}});
      const Index top = scene.add({.position = {0, 1.5f * size + fall}, .mass = ratio}, {.shape = Box{size, size}});
      return Trial(scene, setting).rebound(top, 1.5f);
    });
  });
}

TEST(ContinuousLaw, LandingIsAlikeOnOneCrateMore) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const float mass = dice.spread(10, 200);
    // The crates lie side by side under one slab, and none of them can yield.
    expect_no_jump({1, 2, 3, 4, 6, 8, 11, 14, 18, 22, 27, 33, 40, 50}, 5 * millimeter, [&](float count) {
      Scene scene;
      scene.add_ground();
      for (int i = 0; real(i) < count; ++i) {
        scene.add({.position = {real(i) - (count - 1) / 2, 0.4f}, .mass = 1}, {.shape = Box{0.8f, 0.8f}});
      }
      const Index slab = scene.add({.position = {0, 2}, .mass = mass}, {.shape = Box{count, 0.4f}});
      return Trial(scene, setting).rebound(slab, 1);
    });
  });
}

TEST(ContinuousLaw, BeamIsAsStiffInAFewMorePieces) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const float length = dice.between(3, 8);
    // However it is cut, a welded beam is the same rigid body.
    expect_no_jump(ladder(4, 70, 1.25f), 5 * millimeter, [&](float pieces) {
      return Trial(cantilever(static_cast<int>(pieces), length, 50), setting).farthest_move(0.5f);
    });
  });
}

TEST(ContinuousLaw, ChainIsAsLongWithAFewMoreLinks) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const float load = dice.spread(10, 100);
    // Links do not stretch, so a chain that hangs straight stays where it is.
    expect_no_jump(ladder(8, 330, 1.3f), 5 * millimeter, [&](float links) {
      Scene scene;
      Index last = the_world;
      Vec2 end{};
      for (int i = 0; real(i) < links; ++i) {
        const Index link = scene.add_bar(end, end + Vec2{0, -0.2f}, 1, 0.05f);
        scene.join(last, link, {.anchor = end});
        last = link;
        end.y -= 0.2f;
      }
      scene.join(last, scene.add({.position = end, .mass = load}, {.shape = Circle{0.3f}}), {.anchor = end});
      return Trial(scene, setting).farthest_move(0.5f);
    });
  });
}

}  // namespace
}  // namespace laws
