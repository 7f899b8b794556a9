// Rebuilds a direct contact's manifold once its bodies have turned far within the step, as a flipper does under a ball.
#include "collision/seams.hpp"
#include "dynamics/direct/direct_island.hpp"

namespace carom::core {

void DirectIsland::renew_manifold(const BatchJob& job, const RowContact& contact) {
  const Objects& objects = job.objects;
  const Link& constraint = job.schedule.direct_contacts[contact.link];
  const Pair& pair = job.pairs.awake[constraint.detail];
  // Only the narrow phase knows which sides block.
  if (pair.sided) return;
  Touch& touch = touches_[contact.link];
  const std::array<Twist, 2> shifts{job.schedule.shifts[constraint.a].twist, job.schedule.shifts[constraint.b].twist};
  // Turning does nothing to the outline of a wheel.
  const auto has_turned = [&](u32 side, u32 proxy) {
    return proxy != none && objects.proxies[proxy].swing > objects.tolerances.overlap &&
           abs(shifts[side].angular - touch.made_at[side].angular) > longest_turn;
  };
  if (!has_turned(0, pair.proxy_a) && !has_turned(1, pair.proxy_b)) return;

  // Measured from where `a` started, for precision.
  const Placement& a = placement_of(objects, objects.colliders[pair.a].owner);
  const Placement& b = placement_of(objects, objects.colliders[pair.b].owner);
  const Vec2 apart = image_of(objects, b.pose, pair.image).position - a.pose.position;
  const Placement now_a{Path{{{}, a.pose.rotation}, shifts[0]}.pose_at(1), a.local_center};
  const Placement now_b{Path{{apart, b.pose.rotation}, shifts[1]}.pose_at(1), b.local_center};
  const PairPieces pieces(objects, pair);
  const SeamSide first{pair.a, pair.part_a, pieces.a, now_a.origin()};
  const SeamSide second{pair.b, pair.part_b, pieces.b, now_b.origin()};
  Manifold manifold = collide(first.piece, first.origin, second.piece, second.origin, objects.tolerances.overlap);
  if (manifold.count == 0 || pieces.a.depth + pieces.b.depth == 0) return;
  if (!(pair.flags.has(PairFlag::SeamA) && mend_seam(objects, first, second, manifold)) &&
      pair.flags.has(PairFlag::SeamB)) {
    manifold.normal = -manifold.normal;
    mend_seam(objects, second, first, manifold);
    manifold.normal = -manifold.normal;
  }
  if (manifold.count == 0) return;

  touch.made_at = shifts;
  job.pairs.contacts[constraint.record].slide_limit = not_to_be_kept;
  const auto aim = [&](Row& row, Vec2 direction, Vec2 point) {
    row.direction = wide(direction);
    row.arm_a = wide(cross(point - now_a.pose.position, direction));
    row.arm_b = wide(cross(point - now_b.pose.position, direction));
  };
  const u32 nearer = manifold.count == 2 && manifold.separations[1] < manifold.separations[0] ? 1 : 0;
  for (u32 k = 0; Row & row : system_.rows_of(contact)) {
    if (row.kind == RowKind::Contact) {
      const u32 point = contact.points == 2 && manifold.count == 2 ? k : nearer;
      aim(row, manifold.normal, manifold.points[point]);
      touch.separations[k++] = manifold.separations[point];
    } else if (!row.turns()) {
      aim(row, perpendicular(manifold.normal), manifold.points[nearer]);
    }
  }
}

}  // namespace carom::core
