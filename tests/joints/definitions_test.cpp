// A joint's frames, its defaults, and the settings that each type refuses.
#include "carom/save.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

TEST(JointDefinitions, HingeWithoutAnAnchorIsAtItsSecondBody) {
  World world(earth);
  const Body wheel = world.add({.position = {7, 3}}, unit_box);
  world.add_joint({.b = wheel});
  run(world, 60);
  EXPECT_TRUE(near(wheel.position(), {7, 3}, 1e-3f));
}

TEST(JointDefinitions, RodWithoutAnchorsJoinsItsBodiesWhereTheyAre) {
  World world;
  const Body a = world.add({.position = {1, 1}}, unit_box);
  const Body b = world.add({.position = {4, 5}}, unit_box);
  EXPECT_FLOAT_EQ(world.add_joint({.type = JointType::Distance, .a = a, .b = b}).length(), 5);
}

TEST(JointDefinitions, BentHingeThatIsMadeAgainKeepsItsLimits) {
  for (const float limit : {0.7f, 9.0f}) {
    World world(space);
    const Body door = world.add({}, unit_box);
    Joint hinge = world.add_joint({.b = door, .limits = Limits{0, limit}, .motor = Motor{5, 10}});
    run(world, 150);
    const JointDef again = hinge.definition();
    hinge.remove();
    hinge = world.add_joint(again);
    EXPECT_NEAR(hinge.coordinate(), limit, 0.002f);
    run(world, 60);
    EXPECT_NEAR(std::remainder(door.angle() - limit, 2 * pi), 0, 0.002f);
  }
}

TEST(JointDefinitions, LocalFramesDrawBodiesIntoPlace) {
  World world(space);
  const Body base = world.add({.type = BodyType::Static, .position = {5, 0}, .angle = pi / 2});
  const Body part = world.add({.position = {5.2f, 2.1f}, .angle = 1.4f}, unit_box);
  const Joint weld = world.add_joint(
      {.type = JointType::Weld, .a = base, .b = part, .frame_a = Pose{{1, 0}}, .frame_b = Pose{{-1, 0}}});
  run(world, 60);
  EXPECT_TRUE(near(part.position(), {5, 2}, 0.002f));
  weld.set_reference_angle(-pi / 2);
  run(world, 90);
  EXPECT_TRUE(near(part.position(), {6, 1}, 0.002f));
  EXPECT_NEAR(weld.reference_angle(), -pi / 2, 1e-5f);
  weld.set_frames({{2, 0}, 0}, weld.frame_b());
  run(world, 90);
  EXPECT_TRUE(near(part.position(), {6, 2}, 0.002f));
}

TEST(JointDefinitions, BreakCarriesTheForceThatBrokeIt) {
  World world(earth);
  const Body load = world.add({.mass = 5}, unit_box);
  world.add_joint({.type = JointType::Weld, .b = load, .break_force = 20});
  const std::vector<Event> events = run(world, 5);
  ASSERT_EQ(count(events, EventType::JointBreak), 1);
  EXPECT_GE(events[0].force.y, 20);
  EXPECT_LE(events[0].force.y, 5 * g + 0.1f);
  EXPECT_EQ(events[0].swapped().force.y, -events[0].force.y);
}

TEST(JointDefinitions, SettingThatATypeLacksIsRefused) {
  World world;
  const Body body = world.add({}, unit_box);
  using enum JointType;
  const std::vector<std::pair<const char*, JointDef>> mistakes{
      {"ratio: a revolute joint has none", {.ratio = 2}},
      {"ratio: must be at least", {.type = Gear, .ratio = 0}},
      {"ratio: a rack needs one", {.type = Rack}},
      {"ratio", {.type = Pulley, .ratio = -1, .ground_a = Vec2{}, .ground_b = Vec2{}}},
      {"ground_b: a pulley needs one", {.type = Pulley, .ground_a = Vec2{}}},
      {"needs a bound on its force or on its torque", {.type = Friction}},
      {"max_force", {.type = Friction, .max_force = -1}},
      {"velocity: a friction joint has none", {.type = Friction, .max_force = 1, .velocity = {1, 0}}},
      {"velocity", {.type = Drive, .linear_spring = Spring{1, 1}, .velocity = {1, 0}}},
      {"tooth: needs a ratchet", {.type = Gear, .tooth = 1}},
      {"stiffness: takes the place of hertz", {.spring = Spring{1, 1}, .stiffness = 5}},
      {"spring_target: needs a spring", {.spring_target = 1}},
      {"frame_b: is needed", {.frame_a = Pose{}}},
      {"angle", {.angle = std::nanf("")}},
  };
  for (auto [words, joint] : mistakes) {
    joint.b = body;
    EXPECT_TRUE(refuses(world, words, [&, &joint = joint] { world.add_joint(joint); })) << words;
  }
  const Joint hinge = world.add_joint({.b = body});
  EXPECT_TRUE(refuses(world, "max_force", [&] { hinge.set_max_force(1); }));
  EXPECT_TRUE(refuses(world, "ratio", [&] { hinge.set_ratio(2); }));
}

TEST(JointDefinitions, SpringIsByHertzOrByStiffnessWhicheverCameLast) {
  World world;
  const Joint hinge = world.add_joint({.b = world.add({}, unit_box), .spring = Spring{2, 0.5f}});
  hinge.set_stiffness(30);
  EXPECT_EQ(hinge.spring()->hertz, 0);
  hinge.set_spring(Spring{0, 1});
  EXPECT_EQ(hinge.stiffness(), 30);
  hinge.set_spring(Spring{3, 1});
  EXPECT_EQ(hinge.stiffness(), 0);
}

}  // namespace
}  // namespace carom::testing
