// Stores a contact with the lane solver's code, compiled for a single lane.
#define CAROM_LANE_WIDTH 1
#include "dynamics/contacts/contact_kernel.hpp"
#include "dynamics/contacts/contact_rows.hpp"

namespace carom::core {

void store_contact_rows(const BatchJob& job, const Link& constraint, std::span<const Row> rows, double total,
                        float closing_speed) {
  const Contact& contact = job.pairs.contacts[constraint.record];
  lanes::ContactRow lane{};
  lanes::set_ends(lane.ends, &constraint);
  lane.normal = {contact.normal.x, contact.normal.y};
  lane.special = true;
  std::array<lanes::Float, 2> gaps{no_point, no_point};
  for (u32 i = 0; i < 2; ++i) {
    lane.arm_a[i] = contact.points[i].arm_a;
    lane.arm_b[i] = contact.points[i].arm_b;
  }
  for (u32 i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const double impulse = std::clamp(row.impulse, row.low, row.high);
    if (row.kind == RowKind::Contact) {
      gaps[i] = narrow(row.error);
      lane.impulse[i] = narrow(impulse);
    } else if (row.turns) {
      lane.rolling_impulse = narrow(impulse * row.arm_b);
    } else {
      lane.tangent_impulse = narrow(impulse);
    }
  }
  const lanes::BodyRows bodies(job.schedule);
  Contact spare;
  store_contacts(job, lane, &constraint, bodies.get(lane.ends.a), bodies.get(lane.ends.b), gaps, narrow(total),
                 closing_speed, spare);
}

}  // namespace carom::core
