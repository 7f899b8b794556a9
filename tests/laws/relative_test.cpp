// Relative: a steady deck is as good as the ground, and neither a direction nor a unit is special.
#include <algorithm>

#include "laws/families.hpp"

namespace laws {
namespace {

/// Only rounding tells the two runs apart, so they agree to 5 mm and a hundredth of the way.
void expect_same_motion(const Scene& scene, const Setting& plain, const Setting& changed) {
  const Trace expected = trace(scene, plain);
  EXPECT_LT(difference(trace(scene, changed), expected), 5 * millimeter + 0.01f * travel(expected));
}

class Relative : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Relative, testing::ValuesIn(calm_families()), testing::PrintToStringParamName());

TEST_P(Relative, SteadyDeckIsAsGoodAsTheGround) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    // A pulley's fixed points are the world's, and cannot ride a deck.
    if (std::ranges::any_of(scene.links, [](const Link& link) { return link.joint.ground_a.has_value(); })) return;
    // Otherwise only the scene on the ground could fall asleep.
    setting.can_sleep = false;
    Setting moving = setting;
    moving.deck_velocity = dice.vector(1, 20);
    expect_same_motion(scene, setting, moving);
  });
}

TEST_P(Relative, MirrorImageMovesAsTheMirrorShows) {
  for_each_seed([](Dice& dice, Setting setting) {
    Setting mirrored = setting;
    mirrored.mirrored = true;
    expect_same_motion(GetParam().draw(dice), setting, mirrored);
  });
}

TEST_P(Relative, SceneThatIsTurnedWithItsGravityMovesTheSame) {
  for_each_seed([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    Setting rotated = setting;
    rotated.quarter_turns = dice.whole(1, 3);
    expect_same_motion(scene, setting, rotated);
  });
}

TEST_P(Relative, PixelsAreAsGoodAsMeters) {
  for_each_seed([](Dice& dice, Setting setting) {
    Setting other = setting;
    other.in_pixels = !setting.in_pixels;
    expect_same_motion(GetParam().draw(dice), setting, other);
  });
}

TEST(RelativeLaw, CollisionInSpaceIsTheSameFromEverySideAndAtEverySpeed) {
  for_each_seed([](Dice& dice, Setting setting) {
    // One blow, off centre, of a ball on a crate.
    Scene scene{.gravity = {}};
    scene.add({.angle = dice.between(-0.3f, 0.3f), .mass = dice.spread(1, 10)}, {.shape = Box{1, 1}});
    scene.watched = scene.add({.position = {-1.5f, dice.between(-0.2f, 0.2f)},
                               .velocity = {dice.between(2, 5), 0},
                               .mass = dice.spread(0.2f, 1)},
                              {.shape = Circle{0.2f}, .restitution = dice.between(0.3f, 1)});
    setting.can_sleep = false;
    Setting changed = setting;
    changed.mirrored = dice.one_in(2);
    changed.quarter_turns = dice.whole(1, 3);
    changed.deck_velocity = dice.vector(1, 20);
    expect_same_motion(scene, setting, changed);
  });
}

}  // namespace
}  // namespace laws
