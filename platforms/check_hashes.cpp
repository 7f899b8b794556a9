// Runs scenes that use every feature and compares their last hashes with the one table that every platform must match.
// Usage: check_hashes TABLE [--write | --record FOLDER]
// The recordings let a binding, which cannot compile these scenes, play them.
#include <carom/carom.hpp>
#include <cfenv>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>

#include "support/flood.hpp"
#include "support/random_edits.hpp"

namespace {

using namespace carom;

// Workers inherit the mode of the thread that starts them, so they are started under a wrong one too.
template <class Action>
auto rounding_upward(Action action) {
  struct Restore {
    ~Restore() { std::fesetround(FE_TONEAREST); }
  } const restore;
  std::fesetround(FE_UPWARD);
  return action();
}

/// One row's world, and its recording if that is wanted.
struct Trial {
  Runtime runtime{};
  bool records = false;
  std::optional<World> world{};
  std::optional<Recorder> recorder{};

  World& begin(const WorldDef& definition) {
    world = rounding_upward([&] { return World(definition, runtime); });
    if (records) recorder.emplace(*world, 0);
    return *world;
  }
};

void run(World& world, int steps, float dt = 1 / 60.f) {
  rounding_upward([&] {
    for (int step = 0; step < steps; ++step) world.step(dt);
  });
}

float times(float length, int count) { return length * static_cast<float>(count); }

// Large enough to be shared among threads.
std::uint64_t heap(Trial& trial) {
  World& world = trial.begin(meters);
  world.add({.type = BodyType::Static}, {.shape = Chain{{{-16, 60}, {-16, 0}, {0, -1}, {16, 0}, {16, 60}}}});
  world.add({.type = BodyType::Kinematic, .position = {0, 2}, .angular_velocity = 2}, {.shape = Box{4, 0.5f}});
  const std::vector<Shape> shapes{Circle{0.3f}, Box{0.6f, 0.6f}, Capsule{{-0.1f, 0}, {0.1f, 0}, 0.2f},
                                  Polygon{{{-0.3f, -0.3f}, {0.3f, -0.3f}, {0.3f, 0.1f}, {0, 0.3f}, {-0.3f, 0.1f}}}};
  for (int i = 0; i < 1200; ++i) {
    world.add({.position = {times(0.62f, i % 50) - 15.2f, 0.4f + times(0.62f, i / 50)}},
              {.shape = shapes[static_cast<std::size_t>(i % 7 % 4)], .restitution = i % 11 == 0 ? 0.6f : 0});
  }
  run(world, 40);
  return world.hash();
}

std::uint64_t flood(Trial& trial) {
  World& world = trial.begin(meters);
  testing::build_flood(world);
  for (int step = 0; step < 25; ++step) {
    testing::edit_flood(world);
    run(world, 1);
  }
  return world.hash();
}

std::uint64_t loaded_bridge(Trial& trial) {
  World& world = trial.begin(meters);
  BodyId last;
  for (int i = 0; i < 16; ++i) {
    const Body plank = world.add({.position = {times(0.5f, i) + 0.25f, 0}}, {.shape = Box{0.5f, 0.1f}});
    world.add_joint({.a = last, .b = plank, .anchor = {times(0.5f, i), 0}});
    last = plank;
  }
  world.add_joint({.b = last, .anchor = {8, 0}});
  world.add({.position = {3, 2}, .mass = 40}, {.shape = Box{1, 1}});
  world.add({.position = {5, 9}, .velocity = {0, -90}, .ccd = true}, {.shape = Circle{0.1f}, .restitution = 0.5f});
  run(world, 120);
  return world.hash();
}

std::uint64_t random_edits(const WorldDef& definition, std::uint64_t seed, Trial& trial, bool breaks = false) {
  World& world = trial.begin(definition);
  testing::RandomEditor editor(seed, 30, definition.wrap_x.has_value());
  if (breaks) editor.start_breaking();
  for (int round = 0; round < 500; ++round) {
    for (int edit = 0; edit < 4; ++edit) editor.edit(world);
    run(world, 1, editor.time_step());
  }
  return world.hash();
}

std::uint64_t props(Trial& trial) {
  World& world = trial.begin(pixels);
  world.add({.type = BodyType::Static, .position = {300, 300}}, {.shape = Circle{90}});
  const Body drone = world.add({.type = BodyType::Kinematic, .position = {20, 250}}, {.shape = Box{30, 20}});
  const Body load = world.add({.position = {20, 350}}, {.shape = Circle{12}});
  const Body star = world.add({.type = BodyType::None, .position = {500, 50}}, {.shape = Box{20, 20}});
  NavigationGrid grid(world, {{0, 0}, {640, 480}}, 16, {.clearance = 20});
  for (const float cost : {1.f, 7.f}) {
    grid.set_cost({18, 10}, cost);
    const Way way = rounding_upward([&] { return *Pathfinder().find(grid, {20, 250}, {600, 330}); });
    world.add_path(
        {.body = cost == 1 ? drone : star, .points = way.points, .speed = 300, .smoothing = 40, .rotate = true});
  }
  world.add_tween({.body = star, .angle = 9, .scale = Vec2{2, 3}, .duration = 3, .easing = Easing::Elastic});
  world.add_wobble({.body = drone});
  world.add_rope({.head = {drone}, .tail = {load}, .max_length = 100});
  world.add_rope({.head = {star}, .segments = 20, .timed_damping = true, .mask = all_layers});
  world.add_emitter({.body = drone, .rate = 200, .spread = 1, .gravity = 300});
  world.add_timer({.seconds = 0.07f, .repeat = true});
  rounding_upward([&] {
    for (int step = 0; step < 100; ++step) {
      verbs::align_up_to_normal(load, verbs::forward(drone), 4);
      verbs::accelerate_along(load, {0.6f, 0.8f}, 70, 1 / 64.f);
      world.step(1 / 64.f);
    }
  });
  return world.hash();
}

std::uint64_t puppet(Trial& /*trial*/) {
  PuppetStage stage;
  const Marionette marionette(stage);
  stage.add({.position = {0, 3, 1}, .velocity = {1, 0, 2}, .radius = 1, .restitution = 0.4});
  rounding_upward([&] {
    for (int step = 0; step < 100; ++step) {
      marionette.drive(stage, 1 / 64.0);
      stage.step(1 / 64.0);
    }
  });
  return stage.hash();
}

const std::map<std::string, std::uint64_t (*)(Trial&)>& rows() {
  static const std::map<std::string, std::uint64_t (*)(Trial&)> all{
      {"breaking", [](Trial& trial) { return random_edits({.wrap_x = Limits{-5, 5}}, 4, trial, true); }},
      {"designed_motion", [](Trial& trial) { return random_edits({.wrap_x = Limits{-4, 4}}, 3, trial); }},
      {"flood", flood},
      {"heap", heap},
      {"loaded_bridge", loaded_bridge},
      {"props", props},
      {"puppet", puppet},
      {"random_edits_in_meters", [](Trial& trial) { return random_edits(meters, 1, trial); }},
      {"random_edits_in_pixels", [](Trial& trial) { return random_edits(pixels, 2, trial); }}};
  return all;
}

std::map<std::string, std::string> hashes(const Runtime& runtime) {
  std::map<std::string, std::string> found;
  for (const auto& [name, play] : rows()) {
    Trial trial{.runtime = runtime};
    std::string digits(17, '\0');
    digits.resize(static_cast<std::size_t>(std::snprintf(digits.data(), digits.size(), "%016" PRIx64, play(trial))));
    found[name] = digits;
  }
  return found;
}

int record(const std::string& folder) {
  for (const auto& [name, play] : rows()) {
    Trial trial{.records = true};
    play(trial);
    if (!trial.recorder) continue;
    const std::vector<std::byte> bytes = trial.recorder->bytes();
    std::ofstream file(std::string(folder).append("/").append(name).append(".recording"), std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush()) {
      throw Error(folder, "cannot be written to");
    }
  }
  return 0;
}

int check(const char* table) {
  std::map<std::string, std::string> expected;
  std::ifstream file(table);
  for (std::string scene, hash; file >> scene >> hash;) expected[scene] = hash;
  int differences = 0;
  for (const Runtime runtime :
       {Runtime{.threads = 3}, Runtime{.simd = Simd::FourLanes}, Runtime{.simd = Simd::Scalar}}) {
    const int lanes = World(meters, runtime).statistics().lanes;
    for (const auto& [scene, hash] : hashes(runtime)) {
      if (hash == expected[scene]) continue;
      std::printf("%s with %d lanes: %s, but the table has \"%s\"\n", scene.c_str(), lanes, hash.c_str(),
                  expected[scene].c_str());
      ++differences;
    }
  }
  std::printf("%d hashes differ; the widest lanes are %d\n", differences, World().statistics().lanes);
  return differences == 0 ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count == 2) return check(arguments[1]);
  if (count == 4 && std::string(arguments[2]) == "--record") return record(arguments[3]);
  if (count != 3 || std::string(arguments[2]) != "--write") {
    std::puts("usage: check_hashes TABLE [--write | --record FOLDER]");
    return 2;
  }
  std::ofstream file(arguments[1]);
  for (const auto& [scene, hash] : hashes({})) file << scene << ' ' << hash << '\n';
  return file.flush() ? 0 : 2;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
