// Runs the manual's C++ blocks, each amid the game that it supposes. extract_snippets.py writes the files that are
// included here.
#include <fstream>
#include <iostream>
#include <map>

#include "carom/carom.hpp"
#include "carom/files.hpp"
#include "carom/picture.hpp"
#include "carom/scene.hpp"
#include "includes.inc"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

namespace fs = std::filesystem;

/// A function of the game's, which counts its calls.
struct Calls {
  int count = 0;
  void operator()(const auto&... /*arguments*/) { ++count; }
};

/// In a folder of its own, with the bundled scenes and levels.
class Manual : public ::testing::Test {
 protected:
  Manual() {
    fs::remove_all(folder_);
    fs::create_directories(folder_);
    for (const char* name : {"scenes", "examples"})
      fs::copy(fs::path(CAROM_SOURCE_DIR) / name, folder_ / name, fs::copy_options::recursive);
    fs::current_path(folder_);
  }
  ~Manual() override {
    fs::current_path(home_);
    fs::remove_all(folder_);
  }

  World world;

 private:
  fs::path home_ = fs::current_path();
  fs::path folder_ = home_ / "manual" / ::testing::UnitTest::GetInstance()->current_test_info()->name();
};

#include "others.inc"

TEST_F(Manual, Animation) {
#include "animation_1.inc"
  run(world, 61);
  EXPECT_TRUE(near(lift.position(), {5, 1}, 0.02f));
  EXPECT_EQ(door.position(), (Vec2{9, 2}));
  EXPECT_FALSE(opening.exists());
}

TEST_F(Manual, Arcade) {
  const Vec2 stick{0, 0};
  const bool button = true;
#include "arcade_1.inc"
  const Layers rocks = world.layer("rocks");
  const Tag shot = 1;
  std::vector<Tag> damaged;
  const auto damage = [&](Tag tag) { damaged.push_back(tag); };
  for (const Tag tag : {9, 5}) {
    world.add({.type = BodyType::Static, .position = {0, static_cast<float>(tag)}, .tag = tag},
              {.shape = Box{9, 1}, .layer = rocks, .mask = rocks});
  }
  ship.colliders()[0].set_layers(default_layer, default_layer);
#include "arcade_2.inc"
  EXPECT_NEAR(ship.velocity().y, 900 * dt * (1 - 0.4f * dt), 1e-3f);
  EXPECT_EQ(damaged, std::vector<Tag>{5});
}

TEST_F(Manual, Bodies) {
#include "bodies_1.inc"
  EXPECT_NEAR(ball.velocity().x, 2 / ball.mass(), 1e-4f);
#include "bodies_2.inc"
  EXPECT_TRUE(near(turret.position(), {-1, 1}));
  const Vec2 before = ball.velocity();
#include "bodies_3.inc"
  EXPECT_GT(ball.velocity().y, before.y);
  const Body player = world.add({.position = {1030, 0}});
#include "bodies_4.inc"
  EXPECT_EQ(player.position().x, 6);
}

TEST_F(Manual, Characters) {
  World world(pixels);
  const Vec2 stick{1, 0};
  const struct {
    bool a, up, down;
  } pad{};
  Calls play;
  world.add({.type = BodyType::Static, .position = {0, 28}}, {.shape = Box{900, 20}});
#include "characters_1.inc"
  EXPECT_EQ(play.count, 1);
  EXPECT_GT(hero.velocity().x, 0);
#include "characters_2.inc"
}

struct Sprite {
  Pose pose;
  void place(Pose where) { pose = where; }
};

TEST_F(Manual, Clock) {
  const Body ship = world.add({.position = {0, 0.5f}, .tag = 7}, unit_box);
  add_ground(world);
  const Vec2 thrust{20, 0};
  const double seconds = 1 / 30.0;
  bool running = true;
  const auto seconds_since_last_frame = [&] { return running = world.step_count() < 58, seconds; };
  Calls react_to, draw_sprite;
  {
#include "clock_1.inc"
    EXPECT_EQ(world.step_count(), 60U);
    EXPECT_EQ(react_to.count, 1);
    Scene scene = Scene::from_file("scenes/cart.json");
#include "clock_2.inc"
    EXPECT_EQ(scene.world().step_count(), 2U);
  }
  std::map<Tag, Sprite> sprites;
#include "clock_3.inc"
  EXPECT_EQ(sprites.at(7).pose.position, clock.pose(ship).position);
}

TEST_F(Manual, DebugDrawing) {
  world.add({}, unit_box);
  world.add({.position = {50, 0}}, unit_box);
  const Bounds camera_bounds{{-5, -5}, {5, 5}};
  static Calls draw_circle, draw_polygon, draw_line, draw_dot;
#include "debug_drawing_1.inc"
  EXPECT_EQ(std::exchange(draw_polygon.count, 0), 1);
}

TEST_F(Manual, Events) {
  add_ground(world);
  const Body ground_body = world.bodies()[0];
  const Body player = world.add({.position = {0, 0.6f}, .velocity = {0, -10}}, unit_box);
  const Collider feet_collider = player.colliders()[0];
  const Tag coin = 1, ice = 2;
  const Body prize =
      world.add({.type = BodyType::Static, .position = {0, 1}, .tag = coin}, {.shape = Circle{0.2f}, .trigger = true});
  Calls play_thud;
#include "events_1.inc"
  EXPECT_EQ(play_thud.count, 1);
  EXPECT_FALSE(prize.exists());
  bool grounded = false;
#include "events_2.inc"
  EXPECT_TRUE(on_ground && grounded);
#include "events_3.inc"
  ground_body.set_tag(ice);
  player.set_velocity({3, 0});
  run(world, 60);
  EXPECT_NEAR(player.velocity().x, 3, 1e-3f);
}

TEST_F(Manual, FromBox2D) {
#include "from_box2d_1.inc"
  EXPECT_TRUE(near(crate.position(), {0, 1}, 0.01f));
}

TEST_F(Manual, Joints) {
  World world(space);
  const Body frame = world.add({.type = BodyType::Static}), door = world.add({.position = {0.5f, 1}}, unit_box);
#include "joints_1.inc"
  const Body car = world.add({.position = {9, 1}}, unit_box);
  const Body wheel = world.add({.position = {9, 0}}, {.shape = Circle{0.3f}});
#include "joints_3.inc"
  run(world, 120);
  EXPECT_NEAR(hinge.coordinate(), 1.5f, 0.01f);
  EXPECT_NEAR(wheel.angular_velocity() - car.angular_velocity(), -20, 0.1f);
  const Body crate = world.add({}, unit_box);
  const Vec2 mouse{};
#include "joints_4.inc"
  EXPECT_FALSE(hand.exists());
}

TEST_F(Manual, SpringsAndDrives) {
  World world(space);
  const Body frame = world.add({.type = BodyType::Static}), door = world.add({}, unit_box);
#include "joints_2.inc"
  const Body crate = world.add({.position = {0, 5}, .velocity = {5, 0}}, unit_box);
  const Body car = world.add({.position = {0, 9}}, unit_box);
#include "joints_5.inc"
  run(world, 120);
  EXPECT_NEAR(elbow.coordinate(), 0.8f, 0.01f);
  EXPECT_NEAR(crate.position().x, 2.5f, 0.02f);
  EXPECT_TRUE(near(car.velocity(), {3, 0}, 0.01f));
}

TEST_F(Manual, Gears) {
  World world(space);
  const Body wheel = world.add({.position = {0, 0.5f}, .angular_velocity = 1}, {.shape = Circle{0.4f}});
  const Body door = world.add({.position = {4, 0}}, unit_box);
  const Body crate = world.add({}, {.shape = Box{3, 0.1f}});
  for (const Body each : {wheel, door}) world.add_joint({.b = each});
  world.add_joint({.type = JointType::Prismatic, .b = crate});
#include "joints_6.inc"
  run(world, 30);
  EXPECT_GT(wheel.angular_velocity(), 0.1f);
  EXPECT_NEAR(door.angular_velocity(), -0.25f * wheel.angular_velocity(), 1e-3f);
  EXPECT_NEAR(crate.velocity().x, 0.5f * wheel.angular_velocity(), 1e-3f);
}

TEST_F(Manual, Pulley) {
  const Body crate = world.add({}, unit_box), door = world.add({.position = {4, 0}, .mass = 2}, unit_box);
#include "joints_7.inc"
  run(world, 60);
  EXPECT_TRUE(near(door.position(), {4, 0}, 0.005f));
}

TEST_F(Manual, Levels) {
#include "levels_1.inc"
  EXPECT_EQ(start, (Vec2{64, 270}));
  const Tag coin = 1;
  Calls spawn_slime;
  {
#include "levels_2.inc"
    EXPECT_EQ(spawn_slime.count, 1);
    EXPECT_EQ(level.find("coin")->colliders.at(0).tag(), coin);
    EXPECT_TRUE(level.warnings.empty());
  }
}

TEST_F(Manual, Navigation) {
  world.add({.type = BodyType::Static, .position = {5, 3}}, {.shape = Box{1, 6}});
  const Body guard = world.add({.type = BodyType::Kinematic, .position = {1, 1}}, {.shape = Circle{0.3f}});
  const Vec2 prize{9, 1};
#include "navigation_1.inc"
#include "navigation_2.inc"
  run(world, 300);
  EXPECT_EQ(guard.position(), prize);
  EXPECT_GT(heading.y, 0);
}

TEST_F(Manual, Pictures) {
#include "pictures_1.inc"
  EXPECT_EQ(read_bytes("stuck.png").at(1), std::byte{'P'});
}

TEST_F(Manual, Puppet) {
#include "puppet_1.inc"
  EXPECT_LT(pose.torso.y, pose.head.y);
#include "puppet_2.inc"
  const std::uint32_t stray = stage.add({.position = {14, 1, 0}, .velocity = {9, 0, 0}});
  stage.step(1);
  EXPECT_LE(stage.state().points[stray].position.x, 15);
}

TEST_F(Manual, Queries) {
  const Layers walls = default_layer, enemies = world.layer("enemies");
  add_ground(world);
  const Body player = world.add({.type = BodyType::Kinematic, .position = {0, 1}}, unit_box);
  const Vec2 muzzle{0, 2}, target{0, -2}, blast{0, 4}, velocity{60, -60};
  Calls spark_at, damage;
#include "queries_1.inc"
  EXPECT_EQ(spark_at.count, 1);
  EXPECT_EQ(damage.count, 1);
  bool grounded = false;
#include "queries_2.inc"
  EXPECT_TRUE(grounded);
  EXPECT_TRUE(near(player.position(), {1, 0.5f}));
}

TEST_F(Manual, Rewind) {
  add_ground(world);
  const int score = 3;
#include "rewind_1.inc"
  EXPECT_EQ(world.step_count(), 0U);
  const Vec2 muzzle{0, 1}, aim{3, 3};
  const ColliderDef shell{.shape = Circle{0.1f}};
  Calls draw_dot, draw_cross;
#include "rewind_2.inc"
  EXPECT_EQ(draw_dot.count, 121);
  EXPECT_EQ(draw_cross.count, 1);
}

TEST_F(Manual, Rollback) {
  add_ground(world);
  world.add({.position = {0, 0.5f}}, unit_box);
  const int me = 0, them = 1;
  const std::map<std::uint64_t, Rollback::Input> received{{0, 1}};
  const auto read_pad = [] { return Rollback::Input{2}; };
  bool waiting = false;
  Calls apply, start_sound, stop_sound;
#include "rollback_1.inc"
  EXPECT_EQ(rollback.confirmed(), 1U);
  EXPECT_EQ(start_sound.count, 1);
}

TEST_F(Manual, Sessions) {
  const int me = 0;
  const std::map<int, std::vector<std::byte>> received{{1, {}}};
  const auto read_pad = [] { return Rollback::Input{2}; };
  Calls apply, send, show, start_sound;
#include "sessions_1.inc"
  EXPECT_EQ(session.statistics(1).damaged, 1U);
  EXPECT_EQ(session.state(), SessionState::Connecting);
}

TEST_F(Manual, SyncTest) {
#include "rollback_2.inc"
  EXPECT_TRUE(test.report().starts_with("Frame 0 came out differently"));
}

TEST_F(Manual, RopesAndParticles) {
#include "ropes_1.inc"
  EXPECT_TRUE(cord.tether().exists());
#include "effects_1.inc"
  world.step(dt);
  EXPECT_EQ(sparks.particles().size(), 50U);
  run(world, 59);
#include "ropes_2.inc"
  EXPECT_EQ(world.ropes().size(), 2U);
}

TEST_F(Manual, Saves) {
  world.add({}, unit_box);
  const std::vector<std::byte> game_bytes(5);
  const auto read_game = [](std::span<const std::byte> bytes) { EXPECT_EQ(bytes.size(), 5U); };
#include "saves_1.inc"
  const auto play = [&] { run(world, 1210); };
  Calls draw;
#include "saves_2.inc"
  EXPECT_EQ(draw.count, 10);
  EXPECT_EQ(replay.world().hash(), world.hash());
}

TEST_F(Manual, SceneFormat) {
  Calls draw, log;
#include "scene_format_1.inc"
  EXPECT_EQ(scene.world().step_count(), 1U);
}

TEST_F(Manual, Tilemaps) {
#include "tilemaps_1.inc"
  world.add({.position = {40, -8}}, {.shape = Circle{2}});
  world.step(dt);
#include "tilemaps_2.inc"
  EXPECT_EQ(level.tile({2, 0}), air);
}

TEST_F(Manual, Timers) {
  const Tag spawn_note = 1;
#include "timers_1.inc"
  EXPECT_EQ(count(run(world, 60), EventType::Timer), 2);
#include "timers_2.inc"
  EXPECT_EQ(hit.grade, Grade::Perfect);
}

TEST_F(Manual, Verbs) {
#include "verbs_2.inc"
  const Body hero = world.add({.type = BodyType::Kinematic});
  Ball ball;
#include "verbs_1.inc"
  EXPECT_TRUE(near(hero.velocity(), {40 * dt, 0}));
  EXPECT_TRUE(score);
}

TEST_F(Manual, Wrapping) {
#include "wrapping_1.inc"
  run(world, 30);
  EXPECT_LT(ball.position().x, 2);
  EXPECT_NEAR(ball.position().y, 1, 0.01f);
}

}  // namespace
}  // namespace carom::testing
