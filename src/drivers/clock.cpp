#include "carom/clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "base/sort.hpp"
#include "state/engine.hpp"

namespace carom {

namespace {

/// In steps, for each step: more than the error of a frame time that was rounded to a float.
constexpr double frame_rounding = 1e-6;
/// In seconds. The shortest is the world's own limit; past the longest, a hitch would shake stacks and joints apart.
constexpr float shortest_step = 1e-6f;
constexpr double longest_variable_step = 0.1;

void check_range(const char* argument, double value, float low, float high) {
  if (value >= static_cast<double>(low) && value <= static_cast<double>(high)) return;
  // Clamped so that it has a float, and nudged so that the float is still on the wrong side.
  float shown = static_cast<float>(std::isfinite(value) ? std::clamp(value, -1e38, 1e38) : value);
  if (shown == low || shown == high) shown = std::nextafter(shown, shown == low ? -core::huge : core::huge);
  core::refuse_number(argument, shown, low, high);
}

std::uint64_t version_of(const World& world) { return core::Access::engine(world).version; }

class RaisedFlag {
 public:
  explicit RaisedFlag(bool& flag) : flag_(flag) { flag_ = true; }
  ~RaisedFlag() { flag_ = false; }
  RaisedFlag(const RaisedFlag&) = delete;
  RaisedFlag& operator=(const RaisedFlag&) = delete;

 private:
  bool& flag_;
};

}  // namespace

Clock::Clock(const ClockDef& definition) : definition_(definition) {
  check_range("rate", definition.rate, 1, 1e5f);
  check_range("max_steps", definition.max_steps, 1, 1e6f);
}

int Clock::advance(World& world, double seconds, const StepCallback& before_step) {
  const auto step = [&](float dt) {
    if (before_step) before_step(dt);
    step_world(world, dt);
  };
  const int steps = pace(seconds, std::cref(step));  // by reference, so that nothing is allocated
  if (definition_.list_moved) list_moved(world);
  return steps;
}

int Clock::pace(double seconds, const StepCallback& step) {
  if (!step) throw Error("step", "is empty");
  if (advancing_) throw Error("a clock cannot advance from inside one of its own steps");
  check_range("seconds", seconds, 0, core::largest_amount);
  const RaisedFlag advancing(advancing_);
  int steps = 0;
  float dt = 0;
  if (!paused_) {
    const core::StandardFloats floats;
    dt = definition_.variable ? take_variable_step(seconds * time_scale_) : static_cast<float>(1 / definition_.rate);
    steps = definition_.variable ? int{dt > 0} : take_fixed_steps(seconds * time_scale_);
  }
  events_.clear();
  moved_.clear();
  for (int i = 0; i < steps; ++i) step(dt);
  return steps;
}

// Whole steps never pass through `unspent_`, so they cannot round it up or down.
int Clock::take_fixed_steps(double seconds) {
  const double due = seconds * definition_.rate;
  double steps = std::round(due);
  if (std::fabs(due - steps) > frame_rounding * steps) {
    steps = std::floor(unspent_ + due + frame_rounding);
    unspent_ = std::max(0.0, unspent_ + due - steps);
  }
  if (steps <= definition_.max_steps) return static_cast<int>(steps);
  unspent_ = 0;
  return definition_.max_steps;
}

float Clock::take_variable_step(double seconds) {
  unspent_ = std::min(unspent_ + seconds, longest_variable_step);
  const auto dt = static_cast<float>(unspent_);
  if (dt < shortest_step) return 0;
  unspent_ = 0;
  return dt;
}

void Clock::note_outside_change(const World& world) {
  if (std::exchange(version_, version_of(world)) == version_of(world)) return;
  for (const Body body : world.bodies()) moved_earlier_.push_back(body);
}

void Clock::step_world(World& world, float dt) {
  if (definition_.list_moved) {
    note_outside_change(world);
    world.moved_bodies(moved_);
    for (const MovedBody& moved : moved_) moved_earlier_.push_back(moved.body);
  }
  const std::uint64_t steps_before = world.step_count();
  const auto keep_events = [&] {
    version_ = version_of(world);
    if (world.step_count() != steps_before) events_.insert(events_.end(), world.events().begin(), world.events().end());
  };
  try {
    world.step(dt);
  } catch (...) {
    keep_events();  // A pre-solve callback's exception leaves a finished step.
    throw;
  }
  keep_events();
}

// A body that has stopped was last drawn short of where it rests, so it is listed once more.
void Clock::list_moved(const World& world) {
  const auto by_id = [](const MovedBody& a, const MovedBody& b) { return a.body < b.body; };
  note_outside_change(world);
  world.moved_bodies(moved_, fraction());
  const auto still_moving = static_cast<std::ptrdiff_t>(moved_.size());
  if (!std::is_sorted(moved_earlier_.begin(), moved_earlier_.end())) core::sort_items(moved_earlier_);
  moved_earlier_.erase(std::unique(moved_earlier_.begin(), moved_earlier_.end()), moved_earlier_.end());
  for (const BodyId id : moved_earlier_) {
    if (std::binary_search(moved_.begin(), moved_.begin() + still_moving, MovedBody{id}, by_id)) continue;
    if (const Body body = world.body(id); body.exists()) moved_.push_back({id, body.tag(), pose(body)});
  }
  std::inplace_merge(moved_.begin(), moved_.begin() + still_moving, moved_.end(), by_id);
  moved_earlier_.clear();
}

float Clock::fraction() const { return definition_.variable ? 1 : static_cast<float>(unspent_); }

std::span<const MovedBody> Clock::moved_bodies() const {
  if (!definition_.list_moved) throw Error("this clock lists no moved bodies: make it with list_moved = true");
  return moved_;
}

void Clock::set_time_scale(double scale) {
  check_range("scale", scale, 0, 1e6f);
  time_scale_ = scale;
}

}  // namespace carom
