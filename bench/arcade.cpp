// Arcade bodies beside rigid ones on a tilemap, how their cost grows, and what a large map holds.
//
// Each body walks to and fro and hops in a room of its own part of the map, and meets nothing but the map.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <carom/carom.hpp>
#include <cmath>
#include <ctime>
#include <limits>

namespace {

using namespace carom;

// Floors every eight rows, with walls, slopes and one-way ledges on them.
Tilemap level(std::uint32_t side) {
  Tilemap map{
      .cell_size = {16, 16},
      .columns = side,
      .cells = std::vector<TileIndex>(std::size_t{side} * side),
      .tiles = {{}, {.solid_sides = side::top}, {.form = TileForm::RisingSlope}, {.form = TileForm::FallingSlope}}};
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      TileIndex& cell = map.cells[std::size_t{row} * side + column];
      if (row % 8 == 7 || column % 50 == 0) cell = 1;
      if (row % 8 == 6 && column % 25 >= 20 && column % 25 <= 22)
        cell = column % 25 == 20 ? 3 : column % 25 == 21 ? 1 : 4;
      if (row % 8 == 4 && column % 25 >= 5 && column % 25 <= 9) cell = 2;
    }
  }
  return map;
}

class Crowd {
 public:
  /// All but the first `walkers` stand still, and may sleep.
  Crowd(BodyType type, const Shape& shape, int count, int walkers = std::numeric_limits<int>::max()) {
    world_.add({.type = BodyType::Static}, {.shape = level(1000), .friction = 0});
    for (int i = 0; i < count; ++i) {
      const int along = i / 125 * 7919 % 15'200;
      const int x = along / 760 * 800 + along % 760 + 28;
      const Vec2 place{static_cast<float>(x), static_cast<float>(i % 125 * 128 + 85)};
      bodies_.push_back(world_.add({.type = type, .position = place, .fixed_rotation = true, .can_sleep = i >= walkers},
                                   {.shape = shape, .friction = 0, .layer = 2, .mask = default_layer}));
    }
    bodies_.resize(static_cast<std::size_t>(std::min(count, walkers)));
    while (step_ < (walkers < count ? 180U : 30U)) advance();
  }

  /// Milliseconds of processor time a step, over the next few.
  double time_steps() {
    constexpr int steps = 10;
    std::clock_t spent = 0;
    for (int i = 0; i < steps; ++i) spent += advance();
    return 1000.0 * static_cast<double>(spent) / CLOCKS_PER_SEC / steps;
  }

 private:
  std::clock_t advance() {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      const std::size_t phase = (step_ + i) % 90;
      if (phase % 15 != 0 && step_ > 0) continue;
      bodies_[i].set_velocity({phase < 45 ? 120.f : -120.f, phase == 0 ? -300 : bodies_[i].velocity().y});
    }
    ++step_;
    const std::clock_t start = std::clock();
    world_.step(1 / 60.f);
    return std::clock() - start;
  }

  World world_{pixels};
  std::vector<Body> bodies_;
  std::size_t step_ = 0;
};

/// Circles without gravity that all walk toward one point.
class Throng {
 public:
  Throng(BodyType type, Response response) {
    for (int i = 0; i < 2000; ++i) {
      // On a sunflower's spiral.
      const float radius = 16 * std::sqrt(static_cast<float>(i) + 0.5f);
      const float angle = 2.39996f * static_cast<float>(i);
      bodies_.push_back(world_.add(
          {.type = type, .position = {radius * std::cos(angle), radius * std::sin(angle)}, .fixed_rotation = true},
          {.shape = Circle{10}, .friction = 0, .response = response}));
    }
    for (int i = 0; i < 15; ++i) time_steps();
  }

  double time_steps() {
    constexpr int steps = 10;
    std::clock_t spent = 0;
    for (int i = 0; i < steps; ++i) {
      for (const Body body : bodies_) verbs::move_toward(body, {}, 120);
      const std::clock_t start = std::clock();
      world_.step(1 / 60.f);
      spent += std::clock() - start;
    }
    return 1000.0 * static_cast<double>(spent) / CLOCKS_PER_SEC / steps;
  }

  /// The deepest, as a share of a diameter.
  [[nodiscard]] float overlap() const {
    std::vector<Vec2> places;
    for (const Body body : bodies_) places.push_back(body.position());
    float nearest = 20;
    for (std::size_t i = 0; i < places.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        nearest = std::min(nearest, std::hypot(places[i].x - places[j].x, places[i].y - places[j].y));
    }
    return 1 - nearest / 20;
  }

 private:
  World world_{{.units_per_meter = 100, .gravity = {}}};
  std::vector<Body> bodies_;
};

/// The median time of each. They take turns, so that a change in the machine's speed meets both.
template <class Scene>
std::pair<double, double> race(Scene&& first, Scene&& second) {
  std::array<std::array<double, 19>, 2> times{};
  for (std::size_t round = 0; round < times[0].size(); ++round) {
    times[0][round] = first.time_steps();
    times[1][round] = second.time_steps();
  }
  for (auto& each : times) std::ranges::sort(each);
  return {times[0][times[0].size() / 2], times[1][times[1].size() / 2]};
}

}  // namespace

int main(int count, char** /*arguments*/) try {
  fmt::print("10,000 bodies on 1000 x 1000 cells   arcade ms   rigid ms   ratio\n");
  for (const auto& [name, shape] : {std::pair("boxes", Shape{Box{12, 20}}), std::pair("circles", Shape{Circle{7}})}) {
    const auto [arcade, rigid] = race(Crowd{BodyType::Arcade, shape, 10'000}, Crowd{BodyType::Dynamic, shape, 10'000});
    fmt::print("{:36} {:9.2f} {:10.2f} {:6.1f}x\n", name, arcade, rigid, rigid / arcade);
  }
  const auto [idle, busy] =
      race(Crowd{BodyType::Arcade, Box{12, 20}, 10'000, 1}, Crowd{BodyType::Arcade, Box{12, 20}, 10'000});
  fmt::print("all but one of the boxes idle: {:.3f} ms, {:.3f} of the time\n", idle, idle / busy);
  fmt::print("2,000 circles that crowd to a point    arcade ms   rigid ms   ratio   overlaps\n");
  for (const auto& [name, response] : {std::pair("blocking", Response::Block), std::pair("pushing", Response::Push)}) {
    Throng designed(BodyType::Arcade, response);
    Throng dynamic(BodyType::Dynamic, Response::Block);
    const auto [arcade, rigid] = race(designed, dynamic);
    fmt::print("{:36} {:9.2f} {:10.2f} {:6.1f}x   {:.3f}, {:.3f}\n", name, arcade, rigid, rigid / arcade,
               designed.overlap(), dynamic.overlap());
  }
  if (count > 1) return 0;
  const auto [few, many] =
      race(Crowd{BodyType::Arcade, Box{12, 20}, 10'000}, Crowd{BodyType::Arcade, Box{12, 20}, 100'000});
  fmt::print("100,000 arcade boxes: {:.1f} ms, {:.1f} times that of 10,000\n", many, many / few);
  World world(pixels);
  world.add({.type = BodyType::Static}, {.shape = level(4096)});
  fmt::print("4096 x 4096 cells: {:.2f} bytes a cell\n",
             static_cast<double>(world.statistics().bytes) / (4096.0 * 4096.0));
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
