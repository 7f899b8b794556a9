// Local: what neither touches a thing nor is joined to it changes no bit of its motion.
#include <array>
#include <bit>

#include "laws/families.hpp"

namespace laws {
namespace {

constexpr Vec2 a_kilometer_away{1000, 0};

/// The exact state of the parts from `first` on, as many as the scene has.
std::vector<std::uint32_t> bits_of(const Trial& trial, const Scene& scene, Index first = 0) {
  std::vector<std::uint32_t> bits;
  for (Index i = 0; i < scene.parts.size(); ++i) {
    const Body body = trial.body(first + i);
    for (const float value : {body.position().x, body.position().y, body.angle(), body.velocity().x, body.velocity().y,
                              body.angular_velocity()}) {
      bits.push_back(std::bit_cast<std::uint32_t>(value));
    }
    bits.push_back(body.awake() ? 1 : 0);
  }
  return bits;
}

std::vector<std::uint32_t> bits_after(float seconds, const Scene& scene, const Setting& setting) {
  Trial trial(scene, setting);
  trial.run(seconds);
  return bits_of(trial, scene);
}

/// Balls of very different masses, nearly on one spot.
Scene heap(Dice& dice, int count) {
  Scene scene;
  for (int i = 0; i < count; ++i) {
    scene.add({.position = dice.vector(0, 0.1f), .mass = dice.spread(1, 1000)}, {.shape = Circle{0.3f}});
  }
  return scene;
}

/// A member of any family, a heap, and at times hundreds of joints.
Scene strangers(Dice& dice) {
  const std::vector<Family> families = all_families();
  const auto chosen = static_cast<Index>(dice.whole(0, static_cast<int>(families.size()) - 1));
  Scene scene;
  scene.include(families[chosen].draw(dice), a_kilometer_away);
  scene.include(heap(dice, dice.whole(2, 12)), -a_kilometer_away);
  if (dice.one_in(2)) scene.include(pinwheels(300), 2 * a_kilometer_away);
  return scene;
}

class Local : public testing::TestWithParam<Family> {};
INSTANTIATE_TEST_SUITE_P(Of, Local, testing::ValuesIn(all_families()), testing::PrintToStringParamName());

TEST_P(Local, WhatIsAKilometerAwayChangesNoBit) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    Scene others = strangers(dice);
    others.gravity = scene.gravity;
    const auto alone = bits_after(1, scene, setting);

    Trial later(scene, setting);
    later.include(others);
    later.run(1);
    EXPECT_TRUE(bits_of(later, scene) == alone) << "with the others made after it";

    Trial earlier(others, setting);
    earlier.include(scene);
    earlier.run(1);
    EXPECT_TRUE(bits_of(earlier, scene, others.parts.size()) == alone) << "with the others made before it";
  });
}

TEST_P(Local, WhatComesAndGoesFarAwayChangesNoBit) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    const Scene scene = GetParam().draw(dice);
    const Scene others = strangers(dice);
    Trial trial(scene, setting);
    trial.run(0.5f);
    trial.include(others);
    trial.run(0.5f);
    for (Index i = 0; i < others.parts.size(); ++i) trial.body(scene.parts.size() + i).remove();
    trial.run(0.5f);
    EXPECT_TRUE(bits_of(trial, scene) == bits_after(1.5f, scene, setting));
  });
}

TEST(LocalLaw, NeighboursOnTheSameGroundChangeNoBit) {
  for_each_seed([](Dice& dice, Setting setting) {
    constexpr std::array grounded{stack, ragdoll_pile, driven_vehicle, walking_walker};
    const Scene scene = grounded[static_cast<Index>(dice.whole(0, 3))](dice);
    Scene street = scene;
    float x = 20;
    for (const auto draw : grounded) street.include(set_free(draw(dice)), {x += 15, 0});
    Trial trial(street, setting);
    trial.run(1);
    EXPECT_TRUE(bits_of(trial, scene) == bits_after(1, scene, setting));
  });
}

TEST(LocalLaw, HundredsOfBodiesOnOneFarSpotChangeNoBit) {
  for_fewer_seeds([](Dice& dice, Setting setting) {
    // Falling already, so that the few steps that such a crowd is worth hold the blows.
    const Scene scene = thrown(ragdoll_pile(dice), {0, -8}, 0);
    Scene crowded = scene;
    crowded.include(heap(dice, 400), a_kilometer_away);
    Trial trial(crowded, setting);
    trial.run(0.1f);
    EXPECT_TRUE(bits_of(trial, scene) == bits_after(0.1f, scene, setting));
  });
}

}  // namespace
}  // namespace laws
