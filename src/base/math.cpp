#include "base/math.hpp"

namespace carom::core {

namespace {
constexpr double half_pi = 1.5707963267948966;
// A table, since a build for size would divide for each of them in every call.
constexpr double arc_tangent_terms[] = {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1};
}  // namespace

// Taylor series in double precision, which is exact to the last float bit on an eighth of a turn.
Rotation rotation_of(float angle) {
  const double quarters = std::floor(static_cast<double>(angle) / half_pi + 0.5);
  const double nearest = quarters * half_pi;
  // A box turned by "90 degrees" must be exactly upright, or bodies creep along it.
  const bool whole = abs(angle - static_cast<float>(nearest)) <= 1.2e-7f * abs(angle) && abs(angle) < 100;
  const double x = whole ? 0 : static_cast<double>(angle) - nearest;
  const double xx = x * x;
  const auto s = static_cast<float>(x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72 * (1 - xx / 110))))));
  const auto c = static_cast<float>(1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56 * (1 - xx / 90)))));
  // Not cast to a whole number, which an angle that is not finite would make undefined.
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 1) return {0 - s, c};
  if (quadrant == 2) return {-c, 0 - s};
  if (quadrant == 3) return {s, -c};
  return {c, s};
}

float angle_of(Rotation rotation) {
  const auto x = static_cast<double>(abs(rotation.c));
  const auto y = static_cast<double>(abs(rotation.s));
  if (x == 0 && y == 0) return 0;
  double t = y > x ? x / y : y / x;
  // atan(t) = pi/4 + atan((t - 1) / (t + 1)) keeps the series' argument under tan(pi/8).
  const bool shifted = t > 0.41421356237309503;
  if (shifted) t = (t - 1) / (t + 1);
  double sum = 0;
  for (const double term : arc_tangent_terms) sum = term - t * t * sum;
  double angle = t * sum + (shifted ? half_pi / 2 : 0);
  if (y > x) angle = half_pi - angle;
  if (rotation.c < 0) angle = 2 * half_pi - angle;
  return static_cast<float>(rotation.s < 0 ? -angle : angle);
}

}  // namespace carom::core
