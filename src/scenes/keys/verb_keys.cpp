// The verbs that a script can apply to a body.
#include <algorithm>
#include <cmath>
#include <deque>

#include "carom/verbs.hpp"
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

struct Subject {
  Body body;
  float dt = 0;
};

float number(Value list, std::size_t position) { return list.at(position).real(); }

/// The first two of a list, at any length.
Vec2 unit(Value list) {
  const double x = list.at(0).number(), y = list.at(1).number(), length = std::sqrt(x * x + y * y);
  if (length == 0) list.fail("its first two numbers give no direction");
  return {static_cast<float>(x / length), static_cast<float>(y / length)};
}

const Table<Subject>& verb_table() {
  static std::deque<Form> lists;
  const auto numbers = [](std::string_view title) {
    const auto count = static_cast<std::size_t>(std::ranges::count(title, ',')) + 1;
    lists.push_back({.kind = Kind::List, .title = title, .item = &forms().number, .fewest = count, .most = count});
    return &lists.back();
  };
  static const Table<Subject> table(
      "verb",
      {
          {{"set_velocity_in_frame", numbers("[nx, ny, along, across]"), "Along a normal and its left tangent."},
           [](Subject& s, Value v) {
             verbs::set_velocity_in_frame(s.body, verbs::NormalFrame::left(unit(v)), number(v, 2), number(v, 3));
           }},
          {{"add_velocity_along", numbers("[dx, dy, speed]"), "Adds speed in a direction."},
           [](Subject& s, Value v) { verbs::add_velocity_along(s.body, unit(v), number(v, 2)); }},
          {{"set_velocity_along", numbers("[dx, dy, speed]"), "Leaves the velocity across the direction."},
           [](Subject& s, Value v) { verbs::set_velocity_along(s.body, unit(v), number(v, 2)); }},
          {{"approach_velocity_along", numbers("[dx, dy, speed, acceleration]"),
            "Gradually sets the speed in a direction."},
           [](Subject& s, Value v) {
             verbs::approach_velocity_along(s.body, unit(v), number(v, 2), number(v, 3), s.dt);
           }},
          {{"redirect_velocity_along", numbers("[dx, dy]"), "Puts all of its speed along an axis."},
           [](Subject& s, Value v) { verbs::redirect_velocity_along(s.body, unit(v)); }},
          {{"accelerate_along", numbers("[dx, dy, acceleration]"), "For one step."},
           [](Subject& s, Value v) { verbs::accelerate_along(s.body, unit(v), number(v, 2), s.dt); }},
          {{"cancel_velocity_into", numbers("[nx, ny, amount]"), "Removes that share of its motion into a surface."},
           [](Subject& s, Value v) { verbs::cancel_velocity_into(s.body, unit(v), number(v, 2)); }},
          {{"bounce_velocity", numbers("[nx, ny, speed, tangent_keep]"), "A designed rebound."},
           [](Subject& s, Value v) { verbs::bounce_velocity(s.body, unit(v), number(v, 2), number(v, 3)); }},
          {{"reduce_speed", &forms().number, "By this much."},
           [](Subject& s, Value v) { verbs::reduce_speed(s.body, v.real()); }},
          {{"clamp_speed", &forms().number, "To this."},
           [](Subject& s, Value v) { verbs::clamp_speed(s.body, v.real()); }},
          {{"apply_linear_drag", &forms().number, "Multiplies the velocity by 1 - drag * dt."},
           [](Subject& s, Value v) { verbs::apply_linear_drag(s.body, v.real(), s.dt); }},
          {{"apply_gravity", &forms().number, "Toward down, for one step."},
           [](Subject& s, Value v) { verbs::apply_gravity(s.body, v.real(), s.dt); }},
          {{"keep_minimum_speed_x", numbers("[least, fallback_sign]"), "Never lets it stop sideways."},
           [](Subject& s, Value v) { verbs::keep_minimum_speed_x(s.body, number(v, 0), number(v, 1) < 0 ? -1 : 1); }},
          {{"align_up_to_normal", numbers("[nx, ny, rate]"), "Spins its top toward a normal."},
           [](Subject& s, Value v) { verbs::align_up_to_normal(s.body, unit(v), number(v, 2)); }},
          {{"arrive_at_angle", numbers("[degrees, time]"), "Spins it so as to be there after that time."},
           [](Subject& s, Value v) { verbs::arrive_at_angle(s.body, v.at(0).direction(), number(v, 1), s.dt); }},
          {{"rotate_toward_angle", numbers("[degrees, gain]"), "Spins it by its error times the gain."},
           [](Subject& s, Value v) { verbs::rotate_toward_angle(s.body, v.at(0).direction(), number(v, 1)); }},
          {{"approach_angular_velocity", numbers("[rate, acceleration]"), "In degrees."},
           [](Subject& s, Value v) {
             verbs::approach_angular_velocity(s.body, v.at(0).radians(), v.at(1).radians(), s.dt);
           }},
          {{"steer_angular_velocity", numbers("[degrees, gain, max_rate, acceleration]"),
            "Spins it toward an angle, within limits."},
           [](Subject& s, Value v) {
             verbs::steer_angular_velocity(s.body, v.at(0).direction(), number(v, 1), v.at(2).radians(),
                                           v.at(3).radians(), s.dt);
           }},
          {{"face_toward", numbers("[x, y]"), "Turns its top to a point at once."},
           [](Subject& s, Value v) { verbs::face_toward(s.body, v.vector()); }},
          {{"turn_toward", numbers("[x, y, max_rate]"), "Turns its top to a point, in degrees/s."},
           [](Subject& s, Value v) { verbs::turn_toward(s.body, v.vector(), v.at(2).radians(), s.dt); }},
          {{"move_toward", numbers("[x, y, speed]"), "Sets its velocity toward a point."},
           [](Subject& s, Value v) { verbs::move_toward(s.body, v.vector(), number(v, 2)); }},
          {{"move_toward_angle", numbers("[degrees, speed]"), "Sets its velocity. 0 degrees is up."},
           [](Subject& s, Value v) { verbs::move_toward_angle(s.body, v.at(0).direction(), number(v, 1)); }},
      });
  return table;
}

}  // namespace

const Form& verb_form() { return verb_table().form(); }

void apply_verbs(Body body, float dt, Value list) {
  Subject subject{body, dt};
  for (const Value verb : list) {
    if (verb.size() != 1) verb.fail("must hold exactly one verb");
    verb_table().read(verb, subject);
  }
}

}  // namespace carom::io
