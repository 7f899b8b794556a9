// Rebuilds a direct contact's manifold once its bodies have turned far within the step, as a flipper does under a ball.
#include "dynamics/contacts/renewal.hpp"
#include "dynamics/direct/direct_island.hpp"

namespace carom::core {

void DirectIsland::renew_manifold(const BatchJob& job, const RowContact& contact) {
  const Objects& objects = job.objects;
  const Link& constraint = job.schedule.direct_contacts[contact.link];
  const Pair& pair = job.pairs.awake[constraint.detail];
  Touch& touch = touches_[contact.link];
  const std::array<Twist, 2> shifts{job.schedule.shifts[constraint.a].twist, job.schedule.shifts[constraint.b].twist};
  // Turning does nothing to the outline of a wheel.
  const auto has_turned = [&](u32 side, u32 proxy) {
    return proxy != none && objects.proxies[proxy].swing > objects.tolerances.overlap &&
           abs(shifts[side].angular - touch.made_at[side].angular) > longest_turn;
  };
  if (!has_turned(0, pair.proxy_a) && !has_turned(1, pair.proxy_b)) return;

  const std::optional<RenewedManifold> renewed = manifold_after(objects, pair, shifts);
  if (!renewed || renewed->manifold.count == 0) return;
  const Manifold& manifold = renewed->manifold;
  touch.made_at = shifts;
  job.pairs.contacts[constraint.record].slide_limit = not_to_be_kept;
  const auto aim = [&](Row& row, Vec2 direction, Vec2 point) {
    row.direction = wide(direction);
    row.arm_a = wide(cross(point - renewed->center_a, direction));
    row.arm_b = wide(cross(point - renewed->center_b, direction));
  };
  const u32 nearer = manifold.count == 2 && manifold.separations[1] < manifold.separations[0] ? 1 : 0;
  for (u32 k = 0; Row & row : system_.rows_of(contact)) {
    if (row.kind == RowKind::Contact) {
      const u32 point = contact.points == 2 && manifold.count == 2 ? k : nearer;
      aim(row, manifold.normal, manifold.points[point]);
      touch.separations[k++] = manifold.separations[point];
    } else if (!row.turns) {
      aim(row, perpendicular(manifold.normal), manifold.points[nearer]);
    }
  }
}

// A row is straight, and a turning body's outline is not. A free body follows the row, and is off by this much at most.
// One that joints hold to the true curve would jam against the row, as a plank does that is hinged where it touches the
// floor. So its contacts let it sink that far.
double DirectIsland::doubt_of(const BatchJob& job, const RowContact& contact) const {
  const Link& constraint = job.schedule.direct_contacts[contact.link];
  const Pair& pair = job.pairs.awake[constraint.detail];
  const Contact& kept = job.pairs.contacts[constraint.record];
  const Touch& touch = touches_[contact.link];
  const auto doubt = [&](u32 side, u32 solver_body, u32 proxy, float earlier) {
    if (proxy == none || joints_.places[solver_body] >= jointed_ || job.schedule.before[solver_body].inverse == 0)
      return 0.0f;
    const float made_at = touch.made_at[side].is_zero() ? -earlier : touch.made_at[side].angular;
    const float turn = abs(job.schedule.shifts[solver_body].twist.angular - made_at) +
                       job.substeps.h * abs(job.schedule.before[solver_body].twist.angular);
    return job.objects.proxies[proxy].swing * min(turn * turn, 4 * longest_turn * longest_turn);
  };
  return wide(doubt(0, constraint.a, pair.proxy_a, kept.turn_a) + doubt(1, constraint.b, pair.proxy_b, kept.turn_b));
}

}  // namespace carom::core
