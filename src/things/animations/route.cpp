#include "things/animations/route.hpp"

#include <vector>

namespace carom::core {

namespace {

constexpr int chords_a_corner = 6;

std::vector<Vec2> without_repeats(std::span<const Vec2> points, bool loop) {
  const auto same = [](Vec2 a, Vec2 b) { return normalized(b - a) == Vec2{}; };
  std::vector<Vec2> kept;
  for (const Vec2 point : points) {
    if (kept.empty() || !same(kept.back(), point)) kept.push_back(point);
  }
  while (loop && kept.size() > 1 && same(kept.back(), kept.front())) kept.pop_back();
  return kept;
}

// Each corner becomes the control point of a quadratic Bézier curve, which takes at most half of either edge.
std::vector<Vec2> with_round_corners(std::span<const Vec2> points, bool loop, float smoothing) {
  std::vector<Vec2> rounded;
  const std::size_t count = points.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 corner = points[i];
    if (!loop && (i == 0 || i + 1 == count)) {
      rounded.push_back(corner);
      continue;
    }
    const Vec2 back = points[(i + count - 1) % count] - corner;
    const Vec2 ahead = points[(i + 1) % count] - corner;
    const float cut = min(smoothing, 0.5f * min(length(back), length(ahead)));
    // Two curves that meet in the middle of an edge share one point, or rounding could leave a step backward.
    const bool met = i > 0 && length(corner + cut * normalized(back) - rounded.back()) < 1e-3f * cut;
    for (int k = met ? 1 : 0; k <= chords_a_corner; ++k) {
      const float t = static_cast<float>(k) / chords_a_corner;
      rounded.push_back(corner + cut * ((1 - t) * (1 - t) * normalized(back) + t * t * normalized(ahead)));
    }
    if (i + 1 == count && length(rounded.back() - rounded.front()) < 1e-3f * cut) rounded.pop_back();
  }
  return rounded;
}

}  // namespace

std::shared_ptr<const Route> make_route(const Heap& heap, std::span<const Vec2> points, bool loop, float smoothing) {
  std::vector<Vec2> line = without_repeats(points, loop);
  if (smoothing > 0 && line.size() > 2) line = without_repeats(with_round_corners(line, loop, smoothing), loop);
  if (line.size() < 2) throw Error("points", "a path needs at least two that differ");
  if (loop) line.push_back(line.front());
  const auto route = make_shared_on<Route>(heap, Route{heap});
  route->points.assign(line);
  route->distances.push_back(0);
  for (std::size_t i = 1; i < line.size(); ++i)
    route->distances.push_back(route->length() + static_cast<double>(length(line[i] - line[i - 1])));
  return route;
}

RoutePlace place_on(const Route& route, double distance) {
  const Array<double>& distances = route.distances;
  const auto end =
      static_cast<u32>(std::lower_bound(distances.begin() + 1, distances.end() - 1, distance) - distances.begin());
  const Vec2 edge = route.points[end] - route.points[end - 1];
  if (distance >= distances[end]) return {route.points[end], normalized(edge)};
  const auto fraction = static_cast<float>((distance - distances[end - 1]) / (distances[end] - distances[end - 1]));
  return {route.points[end - 1] + fraction * edge, normalized(edge)};
}

}  // namespace carom::core
