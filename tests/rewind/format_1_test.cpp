// Files of format 1, which every release must open. They are checked for all that does not depend on the solver.
#include "carom/files.hpp"
#include "rewind/helpers.hpp"

namespace carom::testing {
namespace {

using ::testing::ElementsAreArray;

const char* const save_path = CAROM_SOURCE_DIR "/tests/rewind/format_1/workshop.save";
const char* const recording_path = CAROM_SOURCE_DIR "/tests/rewind/format_1/workshop.recording";

void add_shapes(World& world) {
  const Body shelf = world.add(
      {.type = BodyType::Static, .position = {30, 2}, .angle = 0.5f, .scale = {2, -1}, .tag = 3},
      {{.shape = Capsule{{-1, 0}, {1, 0.5f}, 0.25f}, .offset = {1, 2}, .angle = 0.25f, .surface_speed = 2},
       {.shape = Polygon{{{0, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}}, 0.125f}, .friction = 0.75f, .restitution = 0.25f},
       {.shape = Segment{{0, 3}, {1, 4}}, .density = 2, .rolling_resistance = 0.125f, .enabled = false},
       {.shape = Chain{{{0, 5}, {1, 6}, {2, 5}}, true}, .layer = world.layer("ice"), .mask = 5, .tag = ~Tag{0}},
       {.shape = Box{1, 2, 0.25f}, .trigger = true, .zone = Zone{Vec2{1, 2}, {3, 4}, 5, 6}}});
  const Body peg = world.add({.type = BodyType::None, .position = {3, 3}}, {.shape = Circle{1}});
  peg.set_parent(shelf);
  peg.set_local_position({4, 5});
  peg.set_local_angle(0.75f);
  peg.set_scale({3, 3});
  const Collider edited = peg.add({.shape = Circle{2}});
  edited.set_shape(Box{3, 4}, {5, 6}, 0.5f);
  edited.set_material({0.125f, 0.25f, 0.375f, 0.5f});
  edited.set_density(7);
  edited.set_trigger(true);
  edited.set_zone(Zone{.drag = 8});
  edited.set_layers(4, 6);
  edited.set_enabled(false);
  edited.set_tag(9);
  peg.colliders()[0].remove();
}

void add_machine(World& world) {
  const Body arm = world.add({.position = {-30, 5},
                              .velocity = {1, 2},
                              .angular_velocity = 3,
                              .mass = 4,
                              .center_of_mass = Vec2{0.25f, 0},
                              .inertia = 5,
                              .gravity_scale = 0.5f,
                              .linear_damping = 6,
                              .angular_damping = 7,
                              .ccd = true,
                              .can_sleep = false});
  const Body hand = world.add({.type = BodyType::Static, .position = {-28, 5}});
  hand.set_type(BodyType::Dynamic);
  hand.set_mass(2);
  hand.set_inertia(3);
  hand.set_center_of_mass(Vec2{0, 0.5f});
  hand.set_gravity_scale(2);
  hand.set_linear_damping(4);
  hand.set_angular_damping(5);
  hand.set_fixed_rotation(true);
  hand.set_ccd(true);
  hand.set_can_sleep(false);
  hand.set_tag(11);
  world.add_joint({.type = JointType::Wheel,
                   .a = arm,
                   .b = hand,
                   .anchor = {-29, 5},
                   .axis = {0, 1},
                   .limits = Limits{-1, 2},
                   .motor = Motor{3, 4},
                   .spring = Spring{5, 0.5f},
                   .collide = true,
                   .break_force = 1e9f,
                   .break_torque = 2e9f,
                   .tag = 12});
  const Joint rod = world.add_joint(
      {.type = JointType::Distance, .b = arm, .anchor = {-30, 8}, .anchor_b = Vec2{-30, 5}, .length = 2});
  rod.set_limits(Limits{1, 4});
  rod.set_motor(Motor{1, 2});
  rod.set_spring(Spring{3, 1});
  rod.set_length(2.5f);
  rod.set_breaking(3e9f, 4e9f);
  rod.set_tag(13);
  world.add_joint({.type = JointType::Target, .b = hand, .anchor = {-28, 5}}).set_target({-28, 6});
  world.ignore(arm, hand);
  world.add_joint({.b = hand, .anchor = {}}).remove();
}

// Makes every command of format 1. Changing it means that the files no longer match it.
void build_workshop(World& world) {
  add_floor(world);
  const Body crate = add_crate(world, {0, 0.5f});
  const Body doomed = add_crate(world, {5, 0.5f});
  add_shapes(world);
  add_machine(world);
  world.set_gravity({0, -8});
  world.set_can_sleep(false);
  world.set_pre_solve([](PreSolve& contact) { contact.material.friction = 1; });
  run(world, 20);
  const Snapshot snapshot = world.snapshot();
  run(world, 5);
  world.restore(snapshot);

  const Body lift = world.add({.type = BodyType::Kinematic});
  lift.set_position({0, 50});
  lift.set_angle(1);
  lift.move_to({1, 50}, 0.5f);
  const Body stone = world.add({.position = {0, 90}, .inertia = 1}, {.shape = Circle{1}});
  stone.set_velocity({1, 2});
  stone.set_angular_velocity(3);
  stone.apply_impulse({4, 5}, Vec2{0, 91});
  world.explode({{0, 88}, 3, 2, default_layer});
  stone.set_enabled(false);
  crate.wake();
  world.step(tick);

  crate.apply_force({7, 8});
  doomed.remove();
  world.set_mode(Mode::Detect);
  world.step(0);
}

void expect_workshop(const World& opened) {
  World fresh;
  build_workshop(fresh);
  for (const SaveDifference& each : diff(save(fresh), save(opened))) {
    EXPECT_TRUE(is_a_result(each.field)) << each.field << ": " << each.first << " | " << each.second;
  }
  ASSERT_EQ(opened.bodies().size(), fresh.bodies().size());
  for (const Body body : fresh.bodies()) {
    EXPECT_NEAR(opened.body(body).position().x, body.position().x, 0.25);
    EXPECT_NEAR(opened.body(body).position().y, body.position().y, 0.25);
    EXPECT_NEAR(opened.body(body).angle(), body.angle(), 0.25);
  }
  World world = opened.fork();
  EXPECT_EQ(world.step_count(), 21U);
  EXPECT_EQ(world.layer("ice"), 2U);
  world.set_mode(Mode::Simulate);
  world.step(tick);
  ASSERT_EQ(world.events().size(), 1U) << "the exit of the crate that was removed";
  EXPECT_EQ(world.events()[0].b.body, (BodyId{2, 1}));
}

TEST(Format1, TheSaveOpensAndHoldsTheWorkshop) {
  const Snapshot snapshot = load(read_bytes(save_path));
  EXPECT_THAT(bytes_of("saved"), ElementsAreArray(snapshot.game_data()));
  World world;
  world.restore(snapshot);
  expect_workshop(world);
}

TEST(Format1, TheRecordingOpensAndBuildsTheWorkshop) {
  Replay replay(read_bytes(recording_path));
  EXPECT_THAT(bytes_of("recorded"), ElementsAreArray(replay.game_data()));
  EXPECT_EQ(replay.revision(), 1U);
  ASSERT_EQ(replay.length(), 27U);
  replay.seek(16);
  replay.seek(27);
  expect_workshop(replay.world());

  // The key frame at 16 and the restore in step 26 replace what the commands before them built.
  World fresh;
  const Recorder recorder(fresh);
  build_workshop(fresh);
  Replay again(recorder.bytes());
  for (const std::uint64_t position : {15U, 25U}) {
    again.seek(position);
    replay.seek(position);
    for (const SaveDifference& each : diff(save(again.world()), save(replay.world()))) {
      EXPECT_TRUE(is_a_result(each.field)) << each.field;
    }
  }
}

TEST(Format1, PlayingTheRecordingPutsItsDriftRightAtAKeyFrame) {
  Replay played(read_bytes(recording_path)), sought(read_bytes(recording_path));
  while (played.position() < 16) played.step();
  sought.seek(16);
  EXPECT_EQ(differences_between(save(played.world()), save(sought.world())), "");
}

}  // namespace
}  // namespace carom::testing
