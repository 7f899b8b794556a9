#include "things/animations/goals.hpp"

#include "base/checks.hpp"
#include "base/waiting.hpp"
#include "bodies/hierarchy.hpp"
#include "motion/functions.hpp"

namespace carom::core {

namespace {

/// Smoothing turns each point into seven, and a save holds the smoothed points.
constexpr std::size_t most_given_points = 100'000;
constexpr std::size_t most_route_points = 7 * most_given_points + 1;
constexpr float most_runs = 1e9f;
constexpr float highest_rate = 1e6f;
constexpr float largest_scale = 1e4f;
/// In radians. It shares no small multiple with a turn, so successive wobbles never fall in step.
constexpr double phase_apart = 1.7;

double precisely(float value) { return static_cast<double>(value); }

void settle(PathDef& path, const Objects& objects, AnimationRecord& record) {
  const Tolerances& tolerances = objects.tolerances;
  path.speed = path.speed.value_or(tolerances.meter);
  if (path.points.size() > (path.smoothing == 0 ? most_route_points : most_given_points))
    throw Error("points", "a path has at most " + std::to_string(most_given_points));
  for (const Vec2 point : path.points) check_within("points", point, tolerances.range);
  check_between("speed", *path.speed, 0, tolerances.top_speed);
  if (path.end > PathEnd::Yoyo) throw Error("end", "is not a way to end a path");
  check_between("smoothing", path.smoothing, 0, tolerances.range);
  check_between("start", path.start, 0, largest_amount);
  record.route = make_route(objects.heap, std::exchange(path.points, {}), path.end == PathEnd::Loop,
                            std::exchange(path.smoothing, 0.0f));
}

void settle(TweenDef& tween, const Objects& objects, AnimationRecord& /*record*/) {
  check_within("x", tween.x.value_or(0), objects.tolerances.range);
  check_within("y", tween.y.value_or(0), objects.tolerances.range);
  check_within("angle", tween.angle.value_or(0), largest_angle);
  check_within("scale", tween.scale.value_or(Vec2{}), largest_scale);
  check_between("duration", tween.duration, tween.runs == 1 ? 0 : shortest_wait, longest_wait);
  check_between("delay", tween.delay, 0, longest_wait);
  if (tween.easing > Easing::Elastic) throw Error("easing", "is not an easing");
  check_between("runs", static_cast<float>(tween.runs), 0, most_runs);
  if (!tween.body && (tween.x || tween.y || tween.angle || tween.scale)) throw Error("body", "no body was given");
}

void settle(WobbleDef& wobble, const Objects& objects, AnimationRecord& record) {
  wobble.distance = wobble.distance.value_or(0.04f * objects.tolerances.meter);
  wobble.phase = wobble.phase.value_or(static_cast<float>(phase_apart * static_cast<double>(record.order % 1000)));
  check_within("angle", wobble.angle, pi);
  check_within("distance", *wobble.distance, objects.tolerances.range);
  check_between("speed", wobble.speed, 0, highest_rate);
  check_within("phase", *wobble.phase, largest_angle);
}

double covered(const PathDef& path, double time) { return precisely(path.start) + precisely(*path.speed) * time; }

struct PathProgress {
  double distance = 0;
  bool backward = false;
};

PathProgress progress_along(const PathDef& path, const AnimationRecord& record) {
  const double whole = record.route->length();
  const double distance = covered(path, record.time);
  if (path.end == PathEnd::Stop) return {has_reached(distance, whole) ? whole : distance};
  if (path.end == PathEnd::Loop) return {std::fmod(distance, whole)};
  const double round_trip = std::fmod(distance, 2 * whole);
  return round_trip > whole ? PathProgress{2 * whole - round_trip, true} : PathProgress{round_trip};
}

bool is_over(const TweenDef& tween, double time) {
  return tween.runs > 0 && time > 0 &&
         has_reached(time, precisely(tween.delay) + precisely(tween.duration) * tween.runs);
}

float eased_fraction(const TweenDef& tween, double time) {
  if (is_over(tween, time)) return tween.yoyo && tween.runs % 2 == 0 ? 0 : 1;
  if (time <= precisely(tween.delay)) return 0;
  const double runs = std::fmod((time - precisely(tween.delay)) / precisely(tween.duration), tween.yoyo ? 2 : 1);
  return ease(tween.easing, static_cast<float>(runs > 1 ? 2 - runs : runs));
}

void shift(Goal& goal, Vec2 offset, float turn) {
  goal.pose.position = goal.pose.position + offset;
  if (turn != 0) goal.pose.rotation = renormalized(rotation_of(turn) * goal.pose.rotation);
}

void act(const PathDef& path, AnimationRecord& record, Up up, Goal& goal) {
  const PathProgress progress = progress_along(path, record);
  const auto [position, heading] = place_on(*record.route, progress.distance);
  goal.pose.position = position;
  if (!path.rotate) return;
  const bool top_is_ahead = (up == Up::PositiveY) != progress.backward;
  goal.pose.rotation = top_is_ahead ? Rotation{heading.y, 0 - heading.x} : Rotation{0 - heading.y, heading.x};
}

void act(const TweenDef& tween, AnimationRecord& record, Up /*up*/, Goal& goal) {
  if (!record.started) {
    record.from = {goal.pose.position, angle_of(goal.pose.rotation)};
    record.from_scale = goal.scale;
  }
  const float fraction = eased_fraction(tween, record.time);
  const auto value = [fraction](float from, float to) { return fraction == 1 ? to : from + (to - from) * fraction; };
  if (tween.x) goal.pose.position.x = value(record.from.linear.x, *tween.x);
  if (tween.y) goal.pose.position.y = value(record.from.linear.y, *tween.y);
  if (tween.angle) goal.pose.rotation = rotation_of(value(record.from.angular, *tween.angle));
  if (tween.scale)
    goal.scale = {value(record.from_scale.x, tween.scale->x), value(record.from_scale.y, tween.scale->y)};
}

// Three sines whose periods have no short common multiple, so that the motion does not look like a loop.
void act(const WobbleDef& wobble, AnimationRecord& record, Up /*up*/, Goal& goal) {
  const auto wave = [&](double pace, double phases) {
    return static_cast<float>(
        sine(pace * full_turn * precisely(wobble.speed) * record.time + phases * precisely(*wobble.phase)));
  };
  record.from = {*wobble.distance * Vec2{0.6f * wave(0.37, 1.3), wave(0.43, 2.1)}, wobble.angle * wave(0.5, 1)};
  shift(goal, record.from.linear, record.from.angular);
}

}  // namespace

BodyId AnimationRecord::body() const {
  return std::visit([](const auto& each) { return each.body; }, settings);
}

Tag AnimationRecord::tag() const {
  return std::visit([](const auto& each) { return each.tag; }, settings);
}

AnimationRecord make_animation(const Objects& objects, AnimationDef definition, u64 order) {
  AnimationRecord record{.settings = std::move(definition), .order = order};
  std::visit([&](auto& each) { settle(each, objects, record); }, record.settings);
  return record;
}

void check_rate(float rate) { check_between("scale", rate, 0, highest_rate); }

bool is_waiting(const AnimationRecord& animation) {
  const auto* tween = std::get_if<TweenDef>(&animation.settings);
  return tween != nullptr && animation.time <= precisely(tween->delay) && !is_over(*tween, animation.time);
}

bool has_ended(const AnimationRecord& animation) {
  if (const auto* tween = std::get_if<TweenDef>(&animation.settings)) return is_over(*tween, animation.time);
  const auto* path = std::get_if<PathDef>(&animation.settings);
  return path != nullptr && path->end == PathEnd::Stop &&
         has_reached(covered(*path, animation.time), animation.route->length());
}

float progress_of(const AnimationRecord& animation) {
  if (const auto* tween = std::get_if<TweenDef>(&animation.settings)) return eased_fraction(*tween, animation.time);
  const auto* path = std::get_if<PathDef>(&animation.settings);
  return path == nullptr ? 0
                         : static_cast<float>(progress_along(*path, animation).distance / animation.route->length());
}

std::array<bool, 2> axes_of(const AnimationRecord& animation) {
  if (const auto* tween = std::get_if<TweenDef>(&animation.settings))
    return {tween->x.has_value(), tween->y.has_value()};
  return {!animation.is_wobble(), !animation.is_wobble()};
}

bool start_over(const AnimationRecord& animation, float dt, Goal& goal) {
  const auto* tween = std::get_if<TweenDef>(&animation.settings);
  if (tween == nullptr || tween->yoyo || tween->runs == 1 || !animation.started || is_over(*tween, animation.time))
    return false;
  const auto run_at = [&](double time) {
    return std::floor(std::max(time - precisely(tween->delay), 0.0) / precisely(tween->duration));
  };
  if (run_at(animation.time) == run_at(animation.time - precisely(animation.rate) * precisely(dt))) return false;
  const Twist& from = animation.from;
  shift(goal, from.linear - Vec2{tween->x.value_or(from.linear.x), tween->y.value_or(from.linear.y)},
        from.angular - tween->angle.value_or(from.angular));
  return true;
}

void undo_wobble(const AnimationRecord& animation, Goal& goal) {
  if (animation.is_wobble()) shift(goal, -animation.from.linear, -animation.from.angular);
}

void apply_animation(AnimationRecord& animation, Up up, Goal& goal) {
  std::visit([&](const auto& each) { act(each, animation, up, goal); }, animation.settings);
}

}  // namespace carom::core
