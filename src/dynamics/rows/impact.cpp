#include "dynamics/rows/impact.hpp"

namespace carom::core {

void ready_contact(RowSystem& system, const RowContact& contact, const Impact& impact) {
  for (Row& row : system.rows_of(contact)) {
    row.impulse = 0;
    if (row.kind == RowKind::Friction) {
      // In a bounce, friction waits until the normal impulses are known.
      if (impact.restitution > 0) row.loads = 0;
      row.low = row.high = 0;
      continue;
    }
    row.target = 0;
    row.high = boundless;
    row.bound = Bound::Between;
    if (row.error > impact.slack) row.switch_off();
  }
}

void ready_joint(RowSystem& system, const RowJoint& joint, const Impact& impact, double h, bool steady) {
  /// In metres a second.
  constexpr double least_slip = 0.05;
  for (Row& row : system.rows_of(joint)) {
    const double speed = system.start_speed_of(row);
    row.impulse = 0;
    if (row.kind == RowKind::Rigid) {
      row.target = steady ? speed : 0;
    } else if (row.kind == RowKind::Limit && row.error <= impact.slop) {
      row.target = steady ? std::min(speed, 0.0) : 0;
    } else if (row.kind == RowKind::Motor && std::fabs(speed - row.target) <= least_slip * impact.meter) {
      // Only a motor at its target speed resists the impact. Any other is already slipping or jammed.
      row.target = speed;
      row.low = -(row.high *= impact.dt / (h * (1 + impact.restitution)));
      row.bound = Bound::Between;
    } else {
      row.switch_off();
    }
  }
}

// A motor holds against an impact that it can bear within one step. Against a harder impact it is released, and applies
// only its usual force afterwards.
bool release_overloaded_motors(RowSystem& system) {
  bool any = false;
  for (Row& row : system.rows) {
    if (row.kind != RowKind::Motor || row.high == 0 || std::fabs(row.impulse) < 0.999 * row.high) continue;
    system.push(row, -row.impulse);
    row.switch_off();
    any = true;
  }
  return any;
}

bool rebound(RowSystem& system, double restitution) {
  for (RowBody& body : system.bodies)
    body.start = body.velocity = body.velocity + restitution * (body.velocity - body.start);
  bool any_friction = false;
  for (const RowContact& contact : system.contacts) {
    const double load = (1 + restitution) * system.impulse_of(contact);
    for (Row& row : system.rows_of(contact).subspan(contact.points)) {
      row.low = -(row.high = wide(row.grip) * load);
      row.bound = Bound::Between;
      any_friction |= row.high > 0;
    }
  }
  // Friction must not rotate a body into its support.
  for (Row& row : system.rows) {
    const double speed = system.speed_of(row);
    if (row.kind == RowKind::Rigid || row.kind == RowKind::Motor) row.target = speed;
    if (row.kind == RowKind::Limit || row.kind == RowKind::Contact) {
      row.target = std::min(speed, 0.0);
      row.bound = Bound::Low;
    }
    if (row.kind == RowKind::Motor) row.low = -(row.high *= 1 + restitution);
    row.impulse = 0;
  }
  return any_friction;
}

}  // namespace carom::core
