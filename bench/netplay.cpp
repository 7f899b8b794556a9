// What a recorder and an aiming line cost, in plain steps of the same scene. From the project's root:
//   bench/compare.py --write build/scenes small_game large_level
//   build/release/bench/bench_netplay build/scenes/*.json
//
// The same steps are timed in several runs, and each counts with its least time. So a step that is always dear shows,
// and one that the machine interrupted does not.
#include <fmt/core.h>

#include <algorithm>
#include <carom/carom.hpp>
#include <carom/scene.hpp>
#include <chrono>
#include <iostream>

namespace {

using namespace carom;

constexpr float tick = 1 / 60.f;
constexpr int settling_steps = 240;
constexpr std::size_t steps = 1900;
constexpr int runs = 5;
constexpr int aimed_steps = 120;
constexpr double steps_an_hour = 216'000;

template <class Work>
void keep_least(double& microseconds, Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::micro> spent = std::chrono::steady_clock::now() - start;
  microseconds = microseconds == 0 ? spent.count() : std::min(microseconds, spent.count());
}

void measure(const std::filesystem::path& path) {
  Scene scene = Scene::from_file(path);
  World& world = scene.world();
  for (int i = 0; i < settling_steps; ++i) world.step(tick);
  const Snapshot start = world.snapshot();
  std::vector<double> plain(steps);
  std::vector<double> recorded(steps);
  std::size_t bytes = 0;
  double aim = 0;
  double predict = 0;
  Predictor predictor;
  const BodyDef shell{.position = {-3, 12}, .velocity = {3, 0}};
  const std::vector<ColliderDef> casing{{.shape = Circle{0.2f}, .restitution = 0.5f}};
  for (int run = 0; run < runs; ++run) {
    world.restore(start);
    keep_least(aim, [&] { predictor.aim(world, shell, casing, aimed_steps, tick); });
    keep_least(predict, [&] {
      predictor.predict(world, [&](World& copy) { return copy.add(shell, casing).id(); }, aimed_steps, tick);
    });
    for (double& time : plain) keep_least(time, [&] { world.step(tick); });
    world.restore(start);
    Recorder recorder(world);
    const auto count = [&](std::span<const std::byte> piece) { bytes += piece.size(); };
    recorder.flush(count);
    bytes = 0;
    for (double& time : recorded) {
      keep_least(time, [&] {
        world.step(tick);
        recorder.flush(count);
      });
    }
  }
  // Some steps are dear without a recorder too, so each is held against itself.
  double worst = 0;
  for (std::size_t i = 0; i < steps; ++i) worst = std::max(worst, recorded[i] / plain[i]);
  std::ranges::sort(plain);
  std::ranges::sort(recorded);
  const double step = plain[steps / 2];
  fmt::print("{:<14}{:>12.1f}{:>10.2f}{:>8.2f}{:>12.1f}{:>8.1f}{:>9.1f}\n", path.stem().string(), step,
             recorded[steps / 2] / step, worst, static_cast<double>(bytes) * steps_an_hour / steps / 1e6, aim / step,
             predict / step);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw Error("usage: bench_netplay SCENE...");
    fmt::print("{:<14}{:>12}{:>10}{:>8}{:>12}{:>8}{:>9}\n", "in steps", "step in us", "recorded", "worst", "MB an hour",
               "aim", "predict");
    for (int i = 1; i < argc; ++i) measure(argv[i]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
