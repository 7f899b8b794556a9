// A contact as rows of a `RowSystem`: one for each point, then friction and rolling resistance if it has them.
#pragma once

#include "dynamics/lanes/jobs.hpp"
#include "dynamics/rows/row_system.hpp"

namespace carom::core {

/// The rows' errors are the points' separations, and their impulses what the stored forces give in a time `h`. `a` and
/// `b` are its bodies in the system.
inline RowContact& add_contact_rows(RowSystem& system, const Contact& contact, u32 link, u32 a, u32 b, float h,
                                    bool with_friction = true) {
  const u32 first = system.rows.size();
  const u8 points = contact.points[1].separation < 0.5f * no_point ? 2 : 1;
  const auto add = [&](Vec2 direction, float arm_a, float arm_b, float force) -> Row& {
    return system.rows.push_made([&] {
      return Row{.a = a,
                 .b = b,
                 .direction = wide(direction),
                 .arm_a = wide(arm_a),
                 .arm_b = wide(arm_b),
                 .impulse = wide(h * force)};
    });
  };
  for (u32 i = 0; i < points; ++i) {
    const ContactPoint& point = contact.points[i];
    Row& row = add(contact.normal, point.arm_a, point.arm_b, point.force);
    row.kind = RowKind::Contact;
    row.error = wide(point.separation);
    row.high = boundless;
    row.bound = row.impulse > 0 ? Bound::Between : Bound::Low;
    row.paired = i + 1 < points;
  }
  const auto rub = [&](Row& row, float grip) {
    row.kind = RowKind::Friction;
    row.grip = grip;
    row.first_load = first;
    row.loads = points;
    const bool slips = std::fabs(row.impulse) >= 0.999 * system.grip_of(row);
    row.bound = !slips ? Bound::Between : row.impulse > 0 ? Bound::High : Bound::Low;
  };
  const Material& material = contact.material;
  if (with_friction && material.friction > 0) {
    Row& row = add(perpendicular(contact.normal), contact.tangent_arm_a, contact.tangent_arm_b, contact.friction_force);
    row.target = wide(material.surface_speed);
    rub(row, material.friction);
  }
  if (const float arm = material.rolling_resistance; with_friction && arm > 0) {
    const float lever = max(max(abs(contact.tangent_arm_a), abs(contact.tangent_arm_b)), arm);
    Row& row = add({}, lever, lever, contact.rolling_torque / lever);
    row.turns = true;
    rub(row, arm / lever);
  }
  return system.contacts.push_made([&] { return RowContact{{link, first, system.rows.size() - first}, points}; });
}

/// Writes a contact back after the last sub-step, as the lane solver does. `constraint` is its link in the schedule.
/// Its rows' errors must hold its final gaps.
void store_contact_rows(const BatchJob& job, const Link& constraint, std::span<const Row> rows, double total,
                        float closing_speed);

}  // namespace carom::core
