#include "dynamics/contacts/renewal.hpp"

#include "collision/impact_time.hpp"
#include "collision/seams.hpp"

namespace carom::core {

std::optional<RenewedManifold> manifold_after(const Objects& objects, const Pair& pair,
                                              const std::array<Twist, 2>& shifts) {
  // Measured from where `a` started, for precision.
  const Placement& a = placement_of(objects, objects.colliders[pair.a].owner);
  const Placement& b = placement_of(objects, objects.colliders[pair.b].owner);
  const Vec2 apart = image_of(objects, b.pose, pair.image).position - a.pose.position;
  const Placement now_a{Path{{{}, a.pose.rotation}, shifts[0]}.pose_at(1), a.local_center};
  const Placement now_b{Path{{apart, b.pose.rotation}, shifts[1]}.pose_at(1), b.local_center};
  const PairPieces pieces(objects, pair);
  // Only the narrow phase knows which sides block, and keeps a skin between two segments.
  if (pair.sided || pieces.a.depth + pieces.b.depth == 0) return {};
  const SeamSide first{pair.a, pair.part_a, pieces.a, now_a.origin()};
  const SeamSide second{pair.b, pair.part_b, pieces.b, now_b.origin()};
  Manifold manifold = collide(first.piece, first.origin, second.piece, second.origin, objects.tolerances.overlap);
  if (manifold.count == 0) return RenewedManifold{manifold, now_a.pose.position, now_b.pose.position};
  if (!(pair.flags.has(PairFlag::SeamA) && mend_seam(objects, first, second, manifold)) &&
      pair.flags.has(PairFlag::SeamB)) {
    manifold.normal = -manifold.normal;
    mend_seam(objects, second, first, manifold);
    manifold.normal = -manifold.normal;
  }
  if (manifold.count == 0) return {};
  if (manifold.count == 2 && cross(manifold.points[1] - manifold.points[0], manifold.normal) < 0) {
    std::swap(manifold.points[0], manifold.points[1]);
    std::swap(manifold.separations[0], manifold.separations[1]);
  }
  return RenewedManifold{manifold, now_a.pose.position, now_b.pose.position};
}

}  // namespace carom::core
