#include "geometry/ray.hpp"

#include "geometry/surface.hpp"

namespace carom::core {

namespace {

constexpr RayHit miss{infinity, {0, 0}};

/// The sine of the shallowest angle at which a ray that starts on a side surely leaves it. Less may be rounding, and
/// the two neighbours at a seam must not both treat the ray as leaving them.
constexpr double sure_departure = 1e-4;

Ray seen_from(const Transform& frame, const Ray& ray) {
  return {precise_unapply(frame, ray.from), unrotate(frame.rotation, ray.motion)};
}

/// How far rounding may have moved a body from where it was meant to be.
double rounding_of(const Transform& body) { return float_spacing * magnitude(wide(body.position)); }

// Below, rays are in the piece's own frame and `slack` is the whole of the rounding, as a length.

RayHit hit_circle(const Ray& ray, double radius, double slack) {
  const double closing = -dot(ray.from, ray.motion);
  const double square = dot(ray.motion, ray.motion);
  const double aside = cross(ray.motion, ray.from);
  const double chord = radius * radius * square - aside * aside;
  if (closing <= 0 || chord < 0) return miss;
  const double fraction = (closing - std::sqrt(chord)) / square;
  if (fraction <= 0 && length(ray.from) < radius - slack) return miss;
  const Point point = ray.from + std::max(fraction, 0.0) * ray.motion;
  return {std::max(fraction, 0.0), radius > 0 ? point / length(point) : -ray.motion / std::sqrt(square)};
}

RayHit hit_rounded(const Ray& ray, const Piece& piece, double slack) {
  const Convex start(ray.from);
  const Convex shape({.half = piece.half, .radius = piece.radius, .hull = piece.hull, .kind = piece.kind}, {});
  const Difference difference(start, shape);
  const double reach = length(ray.motion);
  const Entry entry = difference.entry(ray.motion / reach, shape.radius);
  if (entry.distance >= 0) return {entry.distance / reach, entry.normal};
  const Gap gap = gap_between(start, shape, difference, {0, 0});
  return std::fabs(gap.distance) <= slack && dot(gap.normal, ray.motion) < 0 ? RayHit{0, gap.normal} : miss;
}

// A side is hit when its ends lie on opposite sides of the ray. Neighbours share those ends, so they leave no crack,
// and unlike planes that are pushed out by the slack they do not lengthen a sharp tip.
RayHit hit_sides(const Ray& ray, const Hull& core, u32 inner_sides, double slack) {
  const double reach = length(ray.motion);
  const Point direction = ray.motion / reach;
  RayHit best = miss;
  double least_miss = slack;
  for (u32 i = 0; i < core.count; ++i) {
    if ((inner_sides >> i & 1) != 0) continue;
    const Point from = wide(core.corners[i]) - ray.from;
    const Point to = wide(core.corners[i + 1 == core.count ? 0 : i + 1]) - ray.from;
    const Point normal = wide(core.normals[i]);
    const double height = -dot(normal, from);
    if (height < -slack) continue;
    if (core.count > 2 && dot(normal, direction) > sure_departure) return miss;

    const double left = cross(direction, from);
    const double right = -cross(direction, to);
    const double missed_by = std::max({0.0, -left, -right});
    if (left + right <= 0 || missed_by > least_miss) continue;
    if (std::max(dot(direction, from), dot(direction, to)) < -slack) continue;
    // On a corner, the side that is met more squarely wins.
    if (missed_by == least_miss && dot(normal, direction) >= dot(best.normal, direction)) continue;
    least_miss = missed_by;
    const Point point = between(from, to, std::clamp(left / (left + right), 0.0, 1.0));
    best = {std::max(0.0, dot(direction, point)) / reach, normal};
  }
  return best;
}

// The slab test decides every ray that neither grazes the box nor starts near it.
RayHit hit_box(const Ray& ray, const Piece& piece, double slack) {
  const Point half = wide(piece.half);
  const Point speed{std::fabs(ray.motion.x), std::fabs(ray.motion.y)};
  const double clearance = std::fabs(cross(ray.motion, ray.from)) - (half.x * speed.y + half.y * speed.x);
  const double doubt = slack * (speed.x + speed.y);
  if (clearance > doubt) return miss;
  if (clearance < -doubt) {
    const Point facing{std::copysign(1.0, -ray.motion.x), std::copysign(1.0, -ray.motion.y)};
    const Point ahead{facing.x * ray.from.x - half.x, facing.y * ray.from.y - half.y};
    const double order = ahead.x * speed.y - ahead.y * speed.x;
    const bool is_x_last = order != 0 ? order > 0 : speed.x > speed.y;
    const double height = is_x_last ? ahead.x : ahead.y;
    if (height > slack)
      return is_x_last ? RayHit{height / speed.x, {facing.x, 0}} : RayHit{height / speed.y, {0, facing.y}};
    if (height < -slack) return miss;
  }
  return hit_sides(ray, core_of(piece), 0, slack);
}

/// The ray and the answer are in the body's frame.
RayHit hit_piece(const Ray& in_body, const Piece& piece, u32 inner_sides, double body_rounding) {
  const Ray ray = seen_from(piece.frame, in_body);
  const double slack = body_rounding + rounding_of(piece);
  RayHit hit = miss;
  if (piece.kind == PieceKind::Circle) {
    hit = hit_circle(ray, wide(piece.radius), slack);
  } else if (wide(piece.radius) > slack) {
    hit = hit_rounded(ray, piece, slack);
  } else if (piece.hull != nullptr) {
    hit = hit_sides(ray, *piece.hull, inner_sides, slack);
  } else {
    hit = inner_sides != 0 ? hit_sides(ray, core_of(piece), inner_sides, slack) : hit_box(ray, piece, slack);
  }
  return {hit.fraction, rotate(piece.frame.rotation, hit.normal)};
}

std::optional<RayHit> in_world(const RayHit& hit, const Transform& body, double limit) {
  if (!(hit.fraction <= limit)) return std::nullopt;
  return RayHit{hit.fraction, rotate(body.rotation, hit.normal), hit.part};
}

}  // namespace

std::optional<RayHit> cast_ray(const Ray& ray, const Piece& piece, const Transform& body, double limit) {
  if (ray.motion == Point{0, 0}) return std::nullopt;
  return in_world(hit_piece(seen_from(body, ray), piece, 0, rounding_of(body)), body, limit);
}

std::optional<RayHit> cast_ray(const Ray& ray, const Outline& outline, const Transform& body, double limit,
                               Tiles tiles) {
  if (!outline.is_compound()) return cast_ray(ray, outline.piece, body, limit);
  if (ray.motion == Point{0, 0}) return std::nullopt;
  const Ray local = seen_from(body, ray);
  const Parts& parts = *outline.parts;
  const double body_rounding = rounding_of(body);
  RayHit best = miss;
  best.part = none;
  const TileGrid* grid = tiles_of(outline);
  const auto gauge = [&] {
    return SweepGauge(grown({narrow(local.from), narrow(local.from)}, narrow(body_rounding)), narrow(local.motion));
  };
  walk_parts(outline, gauge, limit, tiles, [&](u32 part) {
    const RayHit hit = grid != nullptr
                           ? hit_piece(local, grid->piece_at(part), grid->inner_sides_at(part), body_rounding)
                           : hit_piece(local, parts.pieces[part], parts.inner_sides[part], body_rounding);
    if (hit.fraction > limit || (hit.fraction == best.fraction && part > best.part)) return;
    best = {hit.fraction, hit.normal, part};
    limit = hit.fraction;
  });
  if (best.part == none) return std::nullopt;
  const bool is_solid =
      !parts.hulls.empty() || (grid != nullptr ? grid->is_terrain() : parts.pieces[best.part].radius > 0);
  if (is_solid && is_inside(outline, local.from, body_rounding + rounding_of(outline.piece))) return std::nullopt;
  return in_world(best, body, limit);
}

}  // namespace carom::core
