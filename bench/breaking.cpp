// What a crater and a shatter cost. From the project's root:
//   build/release/bench/bench_breaking
#include <carom/world.hpp>
#include <cmath>
#include <cstdio>
#include <random>

#include "stopwatch.hpp"

namespace {

using namespace carom;

/// Hills, from a bitmap, in a world of pixels.
class Battlefield {
 public:
  Battlefield(unsigned width, unsigned height) : size_{static_cast<float>(width), static_cast<float>(height)} {
    Bitmap bitmap{.width = width};
    for (unsigned y = 0; y < height; ++y) {
      for (unsigned x = 0; x < width; ++x) bitmap.pixels.push_back(y > 20 + 15 * std::sin(x / 40.0) ? 255 : 0);
    }
    world_.add({.type = BodyType::Static}, {.shape = region_from_bitmap(bitmap), .breakable = Breakable{}});
  }

  void shell(int craters) {
    for (int i = 0; i < craters; ++i) world_.carve(Circle{radius}, {anywhere()});
    world_.step(1 / 60.f);
  }

  /// A crater that hits something, and the snapshot after it. Each starts from the same terrain.
  double crater() {
    const Snapshot before = world_.snapshot();
    Snapshot after = world_.snapshot();
    std::vector<double> samples;
    while (samples.size() < 301) {
      const Vec2 place = anywhere();
      float area = 0;
      const double time = milliseconds_of([&] {
        area = world_.carve(Circle{radius}, {place}).area;
        world_.snapshot(after);
      });
      if (area > 0) samples.push_back(time);
      world_.restore(before);
    }
    return median_of(samples);
  }

 private:
  static constexpr float radius = 20;

  Vec2 anywhere() {
    std::uniform_real_distribution<float> share;
    return {share(random_) * size_.x, share(random_) * size_.y};
  }

  World world_{pixels};
  Vec2 size_;
  std::mt19937 random_{1};  // NOLINT(cert-msc51-cpp)
};

double fifty_shards() {
  World world;
  const Body crate = world.add({}, {.shape = Box{2, 2}, .breakable = Breakable{}});
  const Snapshot whole = world.snapshot();
  std::vector<double> samples;
  for (unsigned seed = 0; seed < 301; ++seed) {
    samples.push_back(milliseconds_of([&] { crate.shatter({50, {0.3f, 0.2f}, seed}); }));
    world.restore(whole);
  }
  return median_of(samples);
}

}  // namespace

int main() {
  Battlefield small(410, 205);
  Battlefield large(4096, 2048);
  const double in_small = small.crater();
  const double in_large = large.crater();
  large.shell(100);
  const double after_few = large.crater();
  large.shell(9900);
  const double after_many = large.crater();
  std::printf("A crater of 20 pixels and a snapshot, in ms\n");
  std::printf("  in 410 x 205 pixels    %.3f\n  in 4096 x 2048         %.3f  (%.2f times)\n", in_small, in_large,
              in_large / in_small);
  std::printf("  after 100 craters      %.3f\n  after 10,000           %.3f  (%.2f times)\n", after_few, after_many,
              after_many / after_few);
  std::printf("50 shards, in ms         %.3f\n", fifty_shards());
}
