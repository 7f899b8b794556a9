// How the cost of a fluid grows, and what its snapshots cost. From the project's root:
//   build/release/bench/bench_matter
#include <carom/world.hpp>
#include <cstdio>

#include "stopwatch.hpp"

namespace {

using namespace carom;

struct Cost {
  std::size_t particles;
  double step;
  double rewind;
};

// A wave tank. It grows in width, since depth has a cost of its own.
Cost cost_of(float width, int threads) {
  World world({}, {.threads = threads});
  world.add({.type = BodyType::Static}, {.shape = Chain{{{0, 30}, {0, 0}, {width, 0}, {width, 30}}}});
  const Fluid water = world.add_fluid({.spacing = 0.05f, .capacity = 250'000});
  water.fill(Box{width, 2}, {{width / 2, 1}}, {1, 0});
  Snapshot snapshot = world.snapshot();
  std::vector<double> steps;
  std::vector<double> rewinds;
  for (int frame = 0; frame < 21; ++frame) {
    const double saving = milliseconds_of([&] { world.snapshot(snapshot); });
    world.step(1 / 60.f);
    rewinds.push_back(saving + milliseconds_of([&] { world.restore(snapshot); }));
    steps.push_back(milliseconds_of([&] { world.step(1 / 60.f); }));
  }
  return {water.particles().size(), median_of(steps), median_of(rewinds)};
}

}  // namespace

int main() {
  std::printf("particles  step, ms  ns a particle  on two threads  snapshot and restore, in steps\n");
  for (const float width : {2.5f, 25.f, 250.f}) {
    const Cost one = cost_of(width, 1);
    std::printf("%9zu  %8.2f  %13.0f  %14.2f  %.3f\n", one.particles, one.step,
                1e6 * one.step / static_cast<double>(one.particles), cost_of(width, 2).step / one.step,
                one.rewind / one.step);
  }
}
