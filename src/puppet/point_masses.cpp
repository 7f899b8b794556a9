// Position-based dynamics in short sub-steps, each with one pass over the constraints.
#include "puppet/point_masses.hpp"

#include "motion/functions.hpp"

namespace carom::core {

namespace {

/// Steps of 1/30, 1/60 and 1/120 s all divide into these, and so give the same motion.
constexpr double substeps_a_second = 480;
/// The step for which a link's stiffness is stated.
constexpr double stiffness_step = 1.0 / 60;
constexpr double least_span = 1e-12;

double inverse_mass(const PointMass& point) { return point.mass > 0 ? 1 / point.mass : 0; }

void fly(StageState& stage, double h, double kept) {
  for (PointMass& point : stage.points) {
    if (point.mass > 0) point.velocity = kept * (point.velocity + h * stage.settings.gravity);
    point.position = point.position + h * point.velocity;
  }
}

// C = |b - a| - length. An implicit spring removes the share k = 1 / (1 + compliance / h²) of C in a step of h, so a
// stiffness stated for one step gives the compliance, and that gives the share for any other.
void solve_link(std::span<PointMass> points, const PointLink& link, double h) {
  PointMass& a = points[link.a];
  PointMass& b = points[link.b];
  const Vec3 span = span_of(points, link);
  const double distance = length(span);
  const double error = distance - *link.length;
  const double mobility = inverse_mass(a) + inverse_mass(b);
  if (distance < least_span || mobility == 0 || (link.string && error < 0)) return;
  const double stiff = link.stiffness * h * h;
  const double share = stiff / (stiff + (1 - link.stiffness) * stiffness_step * stiffness_step);
  const Vec3 correction = share * error / (distance * mobility) * span;
  a.position = a.position + inverse_mass(a) * correction;
  b.position = b.position - inverse_mass(b) * correction;
}

// Being lifted out of the ground gives no speed. A landing slower than two sub-steps of falling is rest.
void land(PointMass& point, double approach, double resting_speed) {
  if (point.mass == 0 || point.position.y >= point.radius) return;
  point.position.y = point.radius;
  const double rebound = approach > resting_speed ? point.restitution * approach : 0;
  if (point.velocity.y < rebound) point.velocity.y = rebound;
}

}  // namespace

Vec3 span_of(std::span<const PointMass> points, const PointLink& link) {
  return (points[link.b].position + link.offset_b) - (points[link.a].position + link.offset_a);
}

void advance_stage(StageState& stage, std::span<const StageConstraint> constraints, double dt,
                   std::vector<PointMass>& scratch) {
  // A step that was rounded to a float must not take one sub-step more.
  const int substeps = static_cast<int>(std::ceil(dt * substeps_a_second * (1 - 1e-6)));
  const double h = dt / substeps;
  const double kept = exponential(-stage.settings.damping * h);
  const double resting_speed = 2 * h * length(stage.settings.gravity);
  for (int substep = 0; substep < substeps; ++substep) {
    fly(stage, h, kept);
    scratch = stage.points;
    for (const PointLink& link : stage.links) solve_link(stage.points, link, h);
    for (const StageConstraint& constraint : constraints) constraint(stage.points, h);
    for (std::size_t i = 0; i < stage.points.size(); ++i) {
      PointMass& point = stage.points[i];
      if (point.mass > 0) point.velocity = point.velocity + 1 / h * (point.position - scratch[i].position);
      if (stage.settings.ground) land(point, -scratch[i].velocity.y, resting_speed);
    }
  }
  stage.time += dt;
}

}  // namespace carom::core
