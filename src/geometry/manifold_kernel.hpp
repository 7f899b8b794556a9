// Manifolds of convex pieces, one pair to a lane and without branches.
//
// Circles have closed forms. For two polygons, the normal is the face normal along which they are farthest apart; the
// two sides that face each other are then cut to their common stretch across it, whose ends are the points. Where
// rounded shapes meet corner to corner, the normal joins the corners instead.
#pragma once

#include "base/lanes/lane_math.hpp"
#include "geometry/manifold.hpp"

CAROM_LANES_BEGIN

struct LanePiece {
  Vec half;
  Float radius;
  /// Only for kinds that have a hull.
  std::array<const Hull*, width> hulls;
};

/// As `Manifold`, in the first piece's frame.
struct LaneManifold {
  Vec normal;
  std::array<Vec, 2> points;
  std::array<Float, 2> separations;
  Float gap;
  Mask exists;
};

/// From the point of the first core that is nearest to the second, and the distance between the cores.
CAROM_INLINE LaneManifold single_point(const Vec& on_core, const Vec& normal, Float distance, Float radius_a,
                                       Float radius_b) {
  const Float gap = distance - radius_a - radius_b;
  const Vec point = on_core + (radius_a + 0.5f * gap) * normal;
  return {normal, {point, point}, {gap, no_point}, gap, gap <= gap};
}

CAROM_INLINE LaneManifold collide_circles(const LanePiece& a, const LanePiece& b, const Vec& center) {
  const Direction apart = direction_of(center, {0.0f, 1.0f});
  return single_point({0.0f, 0.0f}, apart.unit, apart.length, a.radius, b.radius);
}

CAROM_INLINE LaneManifold collide_box_circle(const LanePiece& a, const LanePiece& b, const Vec& center) {
  const Vec beyond{abs(center.x) - a.half.x, abs(center.y) - a.half.y};
  const Vec face = select(beyond.x > beyond.y, Vec{sign_of(center.x), 0.0f}, Vec{0.0f, sign_of(center.y)});
  const Vec nearest{clamp(center.x, -a.half.x, a.half.x), clamp(center.y, -a.half.y, a.half.y)};
  const Direction apart = direction_of(center - nearest, face);
  const Float inside = min(max(beyond.x, beyond.y), 0.0f);
  return single_point(nearest - inside * face, apart.unit, apart.length + inside, a.radius, b.radius);
}

struct Edge {
  Vec from, to;
};

struct LaneHull {
  std::array<Vec, most_corners> corners;
  std::array<Vec, most_corners> normals;
  /// The most corners that any lane has.
  u32 count;
  Float counts;
};

CAROM_INLINE void load_hull(const LanePiece& piece, LaneHull& hull) {
  hull.count = 0;
  for (const Hull* source : piece.hulls) hull.count = source->count > hull.count ? source->count : hull.count;
  hull.counts = collect([&](u32 lane) { return static_cast<float>(piece.hulls[lane]->count); });
  for (u32 i = 0; i < 2 || i < hull.count; i += 2) {
    const Quad corners = gather([&](u32 lane) { return &piece.hulls[lane]->corners[i]; });
    const Quad normals = gather([&](u32 lane) { return &piece.hulls[lane]->normals[i]; });
    hull.corners[i] = front(corners);
    hull.corners[i + 1] = back(corners);
    hull.normals[i] = front(normals);
    hull.normals[i + 1] = back(normals);
  }
}

CAROM_INLINE void place_hull(LaneHull& hull, const Vec& position, const Vec& rotation) {
  for (u32 i = 0; i < hull.count; ++i) {
    hull.corners[i] = position + rotate(rotation, hull.corners[i]);
    hull.normals[i] = rotate(rotation, hull.normals[i]);
  }
}

struct Face {
  Edge edge;
  Vec normal;
  Float score;
};

/// The side with the highest `score_of(side)`. In a tie the first wins, so a lane's repeated last side never does.
template <class ScoreOf>
CAROM_INLINE Face best_face(const LaneHull& hull, ScoreOf score_of) {
  Face best{{hull.corners[0], hull.corners[1]}, hull.normals[0], score_of(0U)};
  for (u32 i = 1; i < hull.count; ++i) {
    const Float score = score_of(i);
    const Mask better = score > best.score;
    const Vec next = i + 1 == hull.count
                         ? hull.corners[0]
                         : select(hull.counts > static_cast<float>(i + 1), hull.corners[i + 1], hull.corners[0]);
    best = {{select(better, hull.corners[i], best.edge.from), select(better, next, best.edge.to)},
            select(better, hull.normals[i], best.normal),
            max(score, best.score)};
  }
  return best;
}

CAROM_INLINE Edge edge_facing(const LaneHull& hull, const Vec& direction) {
  return best_face(hull, [&](u32 i) { return dot(hull.normals[i], direction); }).edge;
}

CAROM_INLINE Edge edge_facing(const Vec& half, const Vec& direction) {
  const Mask sideways = abs(direction.x) > abs(direction.y);
  const Float x = sign_of(direction.x);
  const Float y = sign_of(direction.y);
  const Vec middle = select(sideways, Vec{x * half.x, 0.0f}, Vec{0.0f, y * half.y});
  const Vec along = select(sideways, Vec{0.0f, x * half.y}, Vec{-y * half.x, 0.0f});
  return {middle - along, middle + along};
}

CAROM_INLINE Edge placed(const Edge& edge, const Vec& position, const Vec& rotation) {
  return {position + rotate(rotation, edge.from), position + rotate(rotation, edge.to)};
}

CAROM_INLINE LaneManifold collide_hull_circle(const LanePiece& a, const LanePiece& b, const Vec& center) {
  LaneHull hull;
  load_hull(a, hull);
  const Face face = best_face(hull, [&](u32 i) { return dot(hull.normals[i], center - hull.corners[i]); });
  const Vec tangent = perpendicular(face.normal);
  const Mask before = dot(center - face.edge.from, tangent) < 0.0f;
  const Mask at_corner = (face.score > 0.0f) & (before | (dot(center - face.edge.to, tangent) > 0.0f));
  const Direction apart = direction_of(center - select(before, face.edge.from, face.edge.to), face.normal);
  const Vec normal = select(at_corner, apart.unit, face.normal);
  const Float distance = select(at_corner, apart.length, face.score);
  return single_point(center - distance * normal, normal, distance, a.radius, b.radius);
}

/// A direction from the first core toward the second, and how far apart they are along it.
struct SeparatingAxis {
  Vec normal;
  Float distance;
};

CAROM_INLINE SeparatingAxis better_axis(const SeparatingAxis& first, const SeparatingAxis& second, Float preference) {
  const Mask take = second.distance > first.distance + preference;
  return {select(take, second.normal, first.normal), select(take, second.distance, first.distance)};
}

CAROM_INLINE Float fraction(Float part, Float whole) { return clamp(part / max(whole, 1e-20f), 0.0f, 1.0f); }

/// The nearest points of two edges that do not cross.
CAROM_INLINE Edge nearest_points(const Edge& a, const Edge& b) {
  const Vec along_a = a.to - a.from;
  const Vec along_b = b.to - b.from;
  const Vec offset = b.from - a.from;
  const Float skew = cross(along_a, along_b);
  const Float meeting = fraction(cross(offset, along_b) * skew, skew * skew);
  const Vec on_b = b.from + fraction(dot(meeting * along_a - offset, along_b), dot(along_b, along_b)) * along_b;
  return {a.from + fraction(dot(on_b - a.from, along_a), dot(along_a, along_a)) * along_a, on_b};
}

CAROM_INLINE LaneManifold clip_edges(const Edge& a, const Edge& b, const SeparatingAxis& axis, Float radius_a,
                                     Float radius_b, Float tolerance) {
  // In the axis' frame x is height and y runs along the faces: up `a`, and down `b`.
  const Vec a_low = unrotate(axis.normal, a.from);
  const Vec a_high = unrotate(axis.normal, a.to);
  const Vec b_low = unrotate(axis.normal, b.to);
  const Vec b_high = unrotate(axis.normal, b.from);
  const Float slope_a = (a_high.x - a_low.x) / max(a_high.y - a_low.y, 1e-3f * tolerance);
  const Float slope_b = (b_high.x - b_low.x) / max(b_high.y - b_low.y, 1e-3f * tolerance);
  const std::array<Float, 2> ends{max(a_low.y, b_low.y), min(a_high.y, b_high.y)};

  LaneManifold result;
  result.normal = axis.normal;
  result.gap = axis.distance - radius_a - radius_b;
  // Two tips may overlap while their edges run away from each other. No preference for an axis explains this depth.
  result.exists =
      ((b_high.y > a_low.y + tolerance) & (a_high.y > b_low.y + tolerance)) | (axis.distance < -20.0f * tolerance);
  for (u32 i = 0; i < 2; ++i) {
    const Float surface_a = a_low.x + slope_a * (clamp(ends[i], a_low.y, a_high.y) - a_low.y) + radius_a;
    const Float surface_b = b_low.x + slope_b * (clamp(ends[i], b_low.y, b_high.y) - b_low.y) - radius_b;
    result.separations[i] = surface_b - surface_a;
    result.points[i] = rotate(axis.normal, {0.5f * (surface_a + surface_b), ends[i]});
  }
  const Mask wide = ends[1] > ends[0] + tolerance;
  result.separations[0] = select(wide, result.separations[0], min(result.separations[0], result.separations[1]));
  result.separations[1] = select(wide, result.separations[1], no_point);

  const Mask rounded = (radius_a + radius_b > 0.0f) & (axis.distance > -2.0f * tolerance);
  if (!any(rounded)) return result;
  const Edge bridge = nearest_points(a, b);
  const Direction apart = direction_of(bridge.to - bridge.from, axis.normal);
  // Cutting a steep edge just short of its tip loses far more depth than the tip's overhang suggests.
  const Float deepest = min(result.separations[0], result.separations[1]) + (radius_a + radius_b);
  const Mask lost_tip = (abs(slope_a - slope_b) > 0.25f) & (deepest > apart.length + 2.0f * tolerance);
  const Mask overhang = apart.length > axis.distance + 2.0f * tolerance;
  const Mask corners = rounded & ((!result.exists) | ((axis.distance > 0.0f) & (overhang | lost_tip)));
  const Vec normal = select(apart.length > tolerance, apart.unit, axis.normal);
  const LaneManifold corner = single_point(bridge.from, normal, apart.length, radius_a, radius_b);
  result.normal = select(corners, corner.normal, result.normal);
  result.gap = select(corners, corner.gap, result.gap);
  result.exists = result.exists | corners;
  for (u32 i = 0; i < 2; ++i) {
    result.points[i] = select(corners, corner.points[i], result.points[i]);
    result.separations[i] = select(corners, corner.separations[i], result.separations[i]);
  }
  return result;
}

/// The better of a box's two axes, in its own frame, toward a core that spans `center` plus or minus `extent` there.
CAROM_INLINE SeparatingAxis box_axis(const Vec& half, const Vec& center, const Vec& extent) {
  return better_axis({{0.0f, sign_of(center.y)}, abs(center.y) - half.y - extent.y},
                     {{sign_of(center.x), 0.0f}, abs(center.x) - half.x - extent.x}, 0.0f);
}

CAROM_INLINE LaneManifold collide_boxes(const LanePiece& a, const LanePiece& b, const Vec& position,
                                        const Vec& rotation, Float tolerance, Float preference) {
  const Float c = abs(rotation.x);
  const Float s = abs(rotation.y);
  const SeparatingAxis of_a = box_axis(a.half, position, {c * b.half.x + s * b.half.y, s * b.half.x + c * b.half.y});
  const SeparatingAxis of_b =
      box_axis(b.half, unrotate(rotation, position), {c * a.half.x + s * a.half.y, s * a.half.x + c * a.half.y});
  const SeparatingAxis axis = better_axis(of_a, {rotate(rotation, of_b.normal), of_b.distance}, preference);
  const Edge edge_b = placed(edge_facing(b.half, -unrotate(rotation, axis.normal)), position, rotation);
  return clip_edges(edge_facing(a.half, axis.normal), edge_b, axis, a.radius, b.radius, tolerance);
}

/// The best of a hull's normals, where `lowest(normal)` is how far along one the other core begins.
template <class Lowest>
CAROM_INLINE SeparatingAxis hull_axis(const LaneHull& hull, Lowest lowest) {
  SeparatingAxis best{hull.normals[0], -huge};
  for (u32 i = 0; i < hull.count; ++i) {
    const Vec& normal = hull.normals[i];
    best = better_axis(best, {normal, lowest(normal) - dot(normal, hull.corners[i])}, 0.0f);
  }
  return best;
}

CAROM_INLINE Float lowest_corner(const LaneHull& hull, const Vec& direction) {
  Float lowest = dot(direction, hull.corners[0]);
  for (u32 i = 1; i < hull.count; ++i) lowest = min(dot(direction, hull.corners[i]), lowest);
  return lowest;
}

CAROM_INLINE LaneManifold collide_hull_box(const LanePiece& a, const LanePiece& b, const Vec& position,
                                           const Vec& rotation, Float tolerance, Float preference) {
  LaneHull hull;
  load_hull(a, hull);
  const SeparatingAxis of_a = hull_axis(hull, [&](const Vec& normal) {
    const Vec local = unrotate(rotation, normal);
    return dot(normal, position) - abs(local.x) * b.half.x - abs(local.y) * b.half.y;
  });
  Vec low{huge, huge};
  Vec high{-huge, -huge};
  for (u32 i = 0; i < hull.count; ++i) {
    const Vec corner = unrotate(rotation, hull.corners[i] - position);
    low = {min(corner.x, low.x), min(corner.y, low.y)};
    high = {max(corner.x, high.x), max(corner.y, high.y)};
  }
  const SeparatingAxis of_b = box_axis(b.half, 0.5f * (low + high), 0.5f * (high - low));
  const SeparatingAxis axis = better_axis(of_a, {-rotate(rotation, of_b.normal), of_b.distance}, preference);
  const Edge edge_b = placed(edge_facing(b.half, -unrotate(rotation, axis.normal)), position, rotation);
  return clip_edges(edge_facing(hull, axis.normal), edge_b, axis, a.radius, b.radius, tolerance);
}

CAROM_INLINE LaneManifold collide_hulls(const LanePiece& a, const LanePiece& b, const Vec& position,
                                        const Vec& rotation, Float tolerance, Float preference) {
  LaneHull hull_a;
  LaneHull hull_b;
  load_hull(a, hull_a);
  load_hull(b, hull_b);
  place_hull(hull_b, position, rotation);
  const SeparatingAxis of_a = hull_axis(hull_a, [&](const Vec& normal) { return lowest_corner(hull_b, normal); });
  const SeparatingAxis of_b = hull_axis(hull_b, [&](const Vec& normal) { return lowest_corner(hull_a, normal); });
  const SeparatingAxis axis = better_axis(of_a, {-of_b.normal, of_b.distance}, preference);
  return clip_edges(edge_facing(hull_a, axis.normal), edge_facing(hull_b, -axis.normal), axis, a.radius, b.radius,
                    tolerance);
}

/// For pieces whose axes are `rotation_a` and `rotation_b`, with `b` at `offset` from `a`. The result is in the same
/// axes as these, with its points measured from `a`. A face of `b` is chosen only if it is better by `preference`.
CAROM_INLINE LaneManifold collide(ManifoldKind kind, const LanePiece& a, const Vec& rotation_a, const LanePiece& b,
                                  const Vec& rotation_b, const Vec& offset, Float tolerance, Float preference) {
  if (kind == ManifoldKind::Circles) return collide_circles(a, b, offset);
  const Vec position = unrotate(rotation_a, offset);
  const Vec rotation = unrotate(rotation_a, rotation_b);
  LaneManifold result;
  switch (kind) {
    case ManifoldKind::BoxCircle:
      result = collide_box_circle(a, b, position);
      break;
    case ManifoldKind::HullCircle:
      result = collide_hull_circle(a, b, position);
      break;
    case ManifoldKind::Boxes:
      result = collide_boxes(a, b, position, rotation, tolerance, preference);
      break;
    case ManifoldKind::HullBox:
      result = collide_hull_box(a, b, position, rotation, tolerance, preference);
      break;
    default:
      result = collide_hulls(a, b, position, rotation, tolerance, preference);
  }
  result.normal = rotate(rotation_a, result.normal);
  for (Vec& point : result.points) point = rotate(rotation_a, point);
  return result;
}

CAROM_LANES_END
