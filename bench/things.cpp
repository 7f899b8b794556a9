// Whether particles and ropes cost in proportion to their number. From the project's root:
//   build/release/bench/bench_things
#include <algorithm>
#include <carom/world.hpp>
#include <cstdio>
#include <ctime>

namespace {

using namespace carom;

constexpr float tick = 1 / 60.f;
/// Enough work in one sample for the clock's resolution not to matter.
constexpr int items_a_sample = 500'000;

/// The median of seven samples of processor time, for each item.
double nanoseconds_each(World& world, int items) {
  const int steps = 1 + items_a_sample / items;
  std::vector<double> samples;
  for (int sample = 0; sample < 7; ++sample) {
    const std::clock_t start = std::clock();
    for (int step = 0; step < steps; ++step) world.step(tick);
    samples.push_back(1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / steps / items);
  }
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

// In the steady state, where a sixtieth of them are born and die in each step.
double particles(int count) {
  World world;
  const Emitter emitter =
      world.add_emitter({.rate = static_cast<float>(count), .lifetime = 1.01f, .gravity = 9.8f, .capacity = 2 * count});
  for (int step = 0; step < 70; ++step) world.step(tick);
  return nanoseconds_each(world, static_cast<int>(emitter.particles().size()));
}

double ropes(int links, int links_a_rope, Layers mask) {
  World world;
  const Body crane = world.add({.type = BodyType::Kinematic, .angular_velocity = 2});
  world.add({.type = BodyType::Static, .position = {0, -16}}, {.shape = Box{400, 2}});
  for (int made = 0; made < links; made += links_a_rope)
    world.add_rope({.head = {crane, {1, 0}}, .segments = links_a_rope, .mask = mask});
  return nanoseconds_each(world, links);
}

template <class Measure>
void report(const char* name, int most, Measure measure) {
  double first = 0;
  for (int count = 1000; count <= most; count *= 10) {
    const double each = measure(count);
    if (count == 1000) first = each;
    std::printf("%-28s %8d %8.2f ns each a step %6.2f of the first\n", name, count, each, each / first);
  }
}

}  // namespace

int main() {
  report("particles", 1'000'000, particles);
  report("links in ropes of 50", 100'000, [](int links) { return ropes(links, 50, 0); });
  report("links in one rope", 100'000, [](int links) { return ropes(links, links, 0); });
  report("links in ropes that collide", 100'000, [](int links) { return ropes(links, 50, all_layers); });
}
