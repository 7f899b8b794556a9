// A recording of format 2 and a save of the same release, which every later one must open. They hold all that format 1
// had no place for, and are checked for all that does not depend on the solver.
#include <cstdlib>

#include "carom/files.hpp"
#include "rewind/helpers.hpp"

namespace carom::testing {
namespace {

using ::testing::ElementsAreArray;

const char* const yard_save = CAROM_SOURCE_DIR "/tests/rewind/format_2/yard.save";
const char* const yard_recording = CAROM_SOURCE_DIR "/tests/rewind/format_2/yard.recording";

void add_ruins(World& world) {
  world.add({.type = BodyType::Static, .position = {30, 0}}, {.shape = region_from_heights({0, 1, 0.5f}, 3, -2),
                                                              .breakable = Breakable{.anchors = {{{0, -2}, {6, -1}}}}});
  world.carve(Box{1, 1}, {{33, 0.75f}, 0.5f});
  world.fill(Box{1, 0.5f}, {{31, 0.5f}});

  const Tilemap map{.cell_size = {1, 1}, .columns = 2, .cells = {1, 0, 1, 1}, .tiles = {{}}};
  const Collider tiles = world.add({.type = BodyType::Static, .position = {40, 0}}).add({.shape = map});
  tiles.set_breakable(Breakable{.strength = 50, .pieces = 3});
  world.carve(Box{0.5f, 0.5f}, {{40, 0}});
  tiles.fill(Box{0.5f, 0.5f}, {{42, -1.5f}}, 1);

  const ColliderDef pane{.shape = Box{1, 1}, .breakable = Breakable{}};
  world.add({.position = {50, 5}}, pane).shatter({.pieces = 3, .point = {50.25f, 5}, .seed = 7});
  world.add({.position = {53, 5}}).add(pane).shatter({.pieces = 2});
  world.add({.position = {56, 5}}, pane);
  world.slice({56.25f, 4}, {56.25f, 6});
}

void add_liquids(World& world) {
  const Fluid oil = world.add_fluid({.spacing = 0.125f, .tag = 20});
  oil.set_definition({.spacing = 0.125f,
                      .density = 0.75f,
                      .viscosity = 0.0625f,
                      .surface_tension = 0.03125f,
                      .compression = 0.05f,
                      .mask = 3,
                      .drains = 4,
                      .capacity = 99,
                      .tag = 21});
  oil.fill(Box{0.5f, 0.375f}, {{-10, 0.25f}}, {0.5f, 0}, 22);
  oil.add({{{-9, 1}, {0, 1}, 23}, {{-8, 1}}});
  oil.drain(Circle{0.25f}, {{-8, 1}});
  oil.push(Circle{0.25f}, {{-9, 1}}, {1, 0});
  oil.set_spouts({{.position = {-12, 2}, .velocity = {0, -2}, .width = 0.125f, .tag = 24}});
  world.add_fluid({.kind = FluidKind::Sand, .friction = 0.5f, .layer = 3}).fill(Box{0.2f, 0.2f}, {{-14, 0.1f}});
  world.add_fluid({}).remove();
}

void add_jellies(World& world) {
  const SoftBody tyre = world.add_soft_body({.shape = Circle{0.5f},
                                             .position = {10, 3},
                                             .angle = 0.25f,
                                             .velocity = {1, 0},
                                             .angular_velocity = 1,
                                             .spacing = 0.4f,
                                             .material = {2, 400, 0.25f, 0.5f, 0.75f, 3, 0.125f, 4},
                                             .tag = 30});
  tyre.attach(world.add({.position = {10, 3}}, {.shape = Circle{0.1f}}), {10, 3}, 0.125f);
  tyre.attach({}, {10, 3.5f});
  tyre.detach({});

  const SoftBody slab = world.add_soft_body({.shape = Box{1, 0.5f}, .position = {13, 3}, .spacing = 0.25f});
  slab.set_material({.stiffness = 100});
  slab.set_layers(2, 3);
  slab.set_position({14, 3});
  slab.set_velocity({0, 1});
  slab.set_angular_velocity(0.5f);
  slab.apply_impulse({0.125f, 0}, Vec2{14, 3.25f});
  slab.cut({14, 2}, {14, 4});
  world.add_soft_body({.shape = Box{1, 1}, .position = {17, 3}}).remove();
}

void add_clockwork(World& world) {
  const Body wheel = world.add({.position = {-30, 5}, .lock_x = true, .dominance = 2}, {.shape = Circle{0.5f}});
  const Body bar = world.add({.position = {-28, 5}, .sleep_speed = 0.25f}, {.shape = Box{1, 0.25f}, .group = -3});
  const auto another = [&](float x) { return world.add({.position = {x, 5}}, {.shape = Circle{0.25f}}); };
  world.add_joint({.type = JointType::Rack, .a = bar, .b = wheel, .ratio = -0.5f});
  world.add_joint({.type = JointType::Gear, .a = wheel, .b = another(-32), .ratio = 2}).set_ratio(-3);
  world.add_joint({.type = JointType::Gear, .b = another(-34), .ratchet = true, .tooth = 0.25f});
  world.add_joint({.type = JointType::Friction, .b = another(-36), .max_force = 1, .max_torque = 2});
  world.add_joint({.type = JointType::Pulley,
                   .a = another(-38),
                   .b = another(-40),
                   .ratio = 2,
                   .ground_a = Vec2{-38, 8},
                   .ground_b = Vec2{-40, 8}});
  const Joint drive = world.add_joint({.type = JointType::Drive, .b = another(-42), .velocity = {1, 0}});
  drive.set_max_force(3);
  drive.set_max_torque(4);
  drive.set_angular_velocity(0.5f);
  const Joint slot =
      world.add_joint({.type = JointType::Slot, .b = another(-44), .spring = Spring{0, 1}, .stiffness = 5});
  slot.set_spring_target(0.25f);
  const Joint weld = world.add_joint({.type = JointType::Weld, .b = another(-46), .linear_spring = Spring{6, 0.5f}});
  weld.set_frames({{-46, 5.5f}}, {{0, 0.5f}});
  weld.set_reference_angle(0.125f);
  world.add_cable(
      {.head = {.point = {-48, 6}}, .tail = {another(-48)}, .link_length = 0.5f, .break_force = 900, .tag = 40});
}

// Makes every command that format 2 added. Changing it means that the files no longer match it.
void build_yard(World& world) {
  add_floor(world);
  add_ruins(world);
  add_liquids(world);
  add_jellies(world);
  add_clockwork(world);
  const Body hero = world.add(
      {.type = BodyType::Arcade,
       .position = {0, 0.5f},
       .mass = 3,
       .arcade = {.character = Character{.push_force = 20},
                  .platformer =
                      Platformer{.swim_speed = 0.25f, .stroke = 0.75f, .pump = 0.125f, .slip_friction = 0.375f},
                  .ignore_zones = true}},
      {.shape = Box{0.5f, 1}});
  hero.control({.move = 1});
  world.add({.type = BodyType::Arcade, .position = {-3, 0.5f}, .arcade = {.character = Character{.immovable = true}}},
            {.shape = Box{0.5f, 1}});
  const Collider rail =
      world.add({.type = BodyType::Static, .position = {0, 9}}).add({.shape = Segment{{0, 0}, {1, 0}}});
  rail.set_one_sided(true);
  rail.set_radius(0.125f);
  rail.set_group(-2);
  world.set_hit_speed(2);
  world.set_friction_mix(Mix::Geometric);
  world.set_restitution_mix(Mix::Product);
  const Body sleeper = add_crate(world, {4, 0.5f});
  run(world, 3);
  sleeper.sleep();
  world.shift_origin({0, -4});
  run(world, 3);
}

/// Beside those of any body: what touches what, and the motion of characters, particles and nodes.
bool is_a_result_in_the_yard(const std::string& field) {
  const auto has = [&](const char* part) { return field.find(part) != std::string::npos; };
  if (field.starts_with("arcade")) return !has("settings");
  if (has("fluid_particles[")) return !has("tag");
  constexpr std::array results{"pair[",    "disturbed_areas", "stirred",  "phases", "awake.force",
                               "grains[",  "squeeze",         ".nodes[",  ".dent",  "sound_speed",
                               "firmness", "quiet_time",      ".touches["};
  return is_a_result(field) || std::ranges::any_of(results, has);
}

class Format2 : public ::testing::Test {
 protected:
  // Only until the format is released. After that the files stay as they are.
  static void SetUpTestSuite() {
    if (std::getenv("CAROM_WRITE_FORMAT_2") == nullptr) return;  // NOLINT(concurrency-mt-unsafe)
    World world;
    Recorder recorder(world, 9);
    Bytes file;
    const auto append = [&](std::span<const std::byte> piece) { file.insert(file.end(), piece.begin(), piece.end()); };
    build_yard(world);
    recorder.flush(append);
    const Snapshot snapshot = world.snapshot();
    run(world, 1);
    world.restore(snapshot);
    run(world, 2);
    write_atomically(yard_save, save(world, bytes_of("saved")));
    run(world, 8);  // in which the key frame is written
    recorder.flush(append, bytes_of("recorded"));
    write_atomically(yard_recording, file);
  }
};

TEST_F(Format2, TheSaveOpensAndHoldsTheYard) {
  const Bytes file = read_bytes(yard_save);
  EXPECT_THAT(bytes_of("saved"), ElementsAreArray(load(file).game_data()));
  World opened = loaded(file);
  for (const SaveDifference& each : diff(file, save(opened, bytes_of("saved")))) {
    EXPECT_TRUE(each.field == "revision" || each.field.ends_with("solver")) << "opening changed " << each.field;
  }

  World fresh;
  build_yard(fresh);
  run(fresh, 2);
  for (const SaveDifference& each : diff(save(fresh), save(opened))) {
    EXPECT_TRUE(is_a_result_in_the_yard(each.field)) << each.field << ": " << each.first << " | " << each.second;
  }

  run(opened, 5);
  run(fresh, 5);
  constexpr float drift = 0.1f;
  for (const Body body : fresh.bodies())
    EXPECT_LT(verbs::length(opened.body(body).position() - body.position()), drift);
  for (const SoftBody body : fresh.soft_bodies()) {
    EXPECT_LT(verbs::length(opened.soft_body(body).position() - body.position()), drift);
  }
  for (const Fluid fluid : fresh.fluids()) {
    const std::vector<Vec2> expected = fluid.positions(), found = opened.fluid(fluid).positions();
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) EXPECT_LT(verbs::length(found[i] - expected[i]), drift);
  }
}

// Before the first stored state, the present solver steps both worlds.
TEST_F(Format2, TheRecordingsCommandsBuildTheYard) {
  Replay replay(read_bytes(yard_recording));
  EXPECT_THAT(bytes_of("recorded"), ElementsAreArray(replay.game_data()));
  EXPECT_EQ(replay.revision(), 2U);
  ASSERT_EQ(replay.length(), 17U);
  replay.seek(6);
  World fresh;
  build_yard(fresh);
  EXPECT_EQ(differences_between(save(replay.world()), save(fresh)), "");
}

TEST_F(Format2, TheRecordingsKeyFrameIsTheSave) {
  Replay replay(read_bytes(yard_recording));
  replay.seek(9);
  EXPECT_EQ(differences_between(save(replay.world()), save(loaded(read_bytes(yard_save)))), "");
}

TEST_F(Format2, TheRecordingsRestoreGoesBackAStep) {
  Replay replay(read_bytes(yard_recording));
  replay.seek(8);
  EXPECT_EQ(replay.world().step_count(), 7U);
}

}  // namespace
}  // namespace carom::testing
