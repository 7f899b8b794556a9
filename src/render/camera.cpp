#include "render/camera.hpp"

#include <algorithm>

namespace carom::render {
namespace {

/// In pixels: more than any stroke's width.
constexpr float kept_margin = 40;
/// Anything smaller would vanish.
constexpr float smallest_radius = 0.6f;

/// The edges of a box, each as how far inside it a point is.
float depth_within(const Bounds& box, int edge, Vec2 p) {
  return edge == 0 ? p.x - box.min.x : edge == 1 ? box.max.x - p.x : edge == 2 ? p.y - box.min.y : box.max.y - p.y;
}

/// Where the line from `a` to `b` crosses an edge. In doubles, as both ends may be very far from it.
Vec2 crossing(const Bounds& box, int edge, Vec2 a, Vec2 b) {
  const double from = depth_within(box, edge, a), share = from / (from - depth_within(box, edge, b));
  const auto between = [&](double x, double y) { return static_cast<float>(x + share * (y - x)); };
  if (edge < 2) return {edge == 0 ? box.min.x : box.max.x, between(a.y, b.y)};
  return {between(a.x, b.x), edge == 2 ? box.min.y : box.max.y};
}

void clip(std::vector<Vec2>& area, const Bounds& box) {
  for (int edge = 0; edge < 4; ++edge) {
    const auto is_inside = [&](Vec2 point) { return depth_within(box, edge, point) >= 0; };
    if (std::ranges::all_of(area, is_inside)) continue;
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < area.size(); ++i) {
      const Vec2 a = area[i], b = area[(i + 1) % area.size()];
      if (is_inside(a)) kept.push_back(a);
      if (is_inside(a) != is_inside(b)) kept.push_back(crossing(box, edge, a, b));
    }
    area = std::move(kept);
  }
}

/// The outline at `radius` around corners that wind by positive angles.
std::vector<Vec2> rounded_outline(const std::vector<Vec2>& corners, float radius) {
  // A chord of this angle strays about a tenth of a pixel from its arc.
  const float step = std::clamp(0.9f / std::sqrt(radius), 0.002f, 0.5f);
  const std::size_t count = corners.size();
  const auto normal_after = [&](std::size_t i) {
    const Vec2 side = corners[(i + 1) % count] - corners[i % count];
    return std::atan2(-side.x, side.y);
  };
  std::vector<Vec2> outline;
  for (std::size_t i = 0; i < count; ++i) {
    const float start = normal_after(i + count - 1);
    const float turn = count <= 2 ? 2 * core::pi / static_cast<float>(count)
                                  : std::abs(std::remainder(normal_after(i) - start, 2 * core::pi));
    const int steps = static_cast<int>(turn / step) + 1;
    for (int k = 0; k <= steps; ++k) {
      const float angle = start + turn * static_cast<float>(k) / static_cast<float>(steps);
      outline.push_back(corners[i] + radius * Vec2{std::cos(angle), std::sin(angle)});
    }
  }
  return outline;
}

}  // namespace

Camera::Camera(const Bounds& view, const Bounds& panel, Up up)
    : panel_(panel),
      kept_(core::grown(panel, kept_margin)),
      center_(core::center_of(view)),
      down_(up == Up::NegativeY ? 1 : -1) {
  constexpr float least_view = 1e-6f;
  const Vec2 size = core::max(view.max - view.min, {least_view, least_view}), panel_size = panel.max - panel.min;
  scale_ = std::min(panel_size.x / size.x, panel_size.y / size.y);
}

Vec2 Camera::to_pixels(Vec2 point) const {
  return core::center_of(panel_) + scale_ * Vec2{point.x - center_.x, down_ * (point.y - center_.y)};
}

Bounds Camera::visible() const {
  const Vec2 half = (0.5f / scale_) * (panel_.max - panel_.min);
  return {center_ - half, center_ + half};
}

void Camera::add_area(Figure& figure, std::span<const Vec2> corners, float radius) const {
  std::vector<Vec2> area;
  for (const Vec2 corner : corners) area.push_back(to_pixels(corner));
  radius *= scale_;
  if (area.size() == 2 && area[0] == area[1]) area.pop_back();
  if (area.size() < 3) radius = std::max(radius, smallest_radius);
  if (area.size() == 1 && radius < core::length(kept_.max - kept_.min)) {
    if (core::overlaps(core::grown({area[0], area[0]}, radius), kept_)) figure.discs.push_back({area[0], radius});
    return;
  }
  float twice_area = 0;
  for (std::size_t i = 2; i < area.size(); ++i) twice_area += core::cross(area[i - 1] - area[0], area[i] - area[0]);
  if (twice_area < 0) std::ranges::reverse(area);
  if (radius > 0) area = rounded_outline(area, radius);
  clip(area, kept_);
  if (!area.empty()) figure.areas.push_back(std::move(area));
}

void Camera::add_line(Figure& figure, std::span<const Vec2> points) const {
  for (std::size_t i = 1; i < points.size(); ++i) {
    Vec2 a = to_pixels(points[i - 1]), b = to_pixels(points[i]);
    bool seen = true;
    for (int edge = 0; edge < 4 && seen; ++edge) {
      const bool a_inside = depth_within(kept_, edge, a) >= 0, b_inside = depth_within(kept_, edge, b) >= 0;
      seen = a_inside || b_inside;
      if (a_inside != b_inside) (a_inside ? b : a) = crossing(kept_, edge, a, b);
    }
    if (!seen) continue;
    if (figure.lines.empty() || figure.lines.back().back() != a) figure.lines.push_back({a});
    figure.lines.back().push_back(b);
  }
}

}  // namespace carom::render
