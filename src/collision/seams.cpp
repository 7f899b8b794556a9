#include "collision/seams.hpp"

#include "bodies/filters.hpp"
#include "geometry/face_contact.hpp"

namespace carom::core {

namespace {

/// Works in the frame of the ground's body, so that it does not matter how far that body has moved in this step.
class Surroundings {
 public:
  Surroundings(const Objects& objects, const SeamSide& ground, const SeamSide& visitor)
      : objects_(objects),
        ground_(ground),
        guest_(visitor),
        collider_(objects.colliders[ground.collider]),
        visitor_(objects.colliders[visitor.collider]),
        frame_(frame_of(objects, collider_)) {}

  [[nodiscard]] bool is_inner(u32 side) const { return is_inner_side(collider_.outline, ground_.part, side); }

  /// How far apart two surfaces near `point` may be and still be flush.
  [[nodiscard]] float flush_at(Vec2 point) const {
    return max(objects_.tolerances.slop, objects_.tolerances.overlap_at(apply(frame_, point)));
  }

  /// Whether `test(core, radius)` holds for a neighbour that may be within `distance` of `point`.
  template <class Test>
  [[nodiscard]] bool any_near(Vec2 point, float distance, Test test) const {
    bool found = false;
    const auto try_outline = [&](const ColliderRecord& collider, const Transform& at, u32 own_part) {
      const Vec2 local = unapply(at, point);
      search_parts(collider.outline, grown({local, local}, distance), Tiles::Solid, [&](u32 part) {
        if (found || part == own_part) return;
        const Piece piece = piece_at(collider.outline, part);
        found = test(placed_core(piece, at), piece.radius) && blocks_visitor(collider, part, piece, at);
      });
    };
    if (collider_.outline.is_compound()) try_outline(collider_, {}, ground_.part);
    const BodyRecord& owner = objects_.bodies[collider_.owner];
    if (found || owner.is_free()) return found;

    const Vec2 in_world = apply(frame_, point);
    for_each_image(
        objects_, collider_.owner, grown({in_world, in_world}, 2 * distance), [&](int image, const Bounds& box) {
          const auto try_collider = [&](u32 index) {
            if (found || (index == ground_.collider && image == 0)) return;
            const ColliderRecord& other = objects_.colliders[index];
            const bool same_body = other.owner == collider_.owner;
            if (!same_body && (objects_.bodies[other.owner].is_free() || !move_alike(other.owner, collider_.owner)))
              return;
            if (!block_each_other(objects_, other, visitor_) || (image != 0 && !repeats(objects_, other.owner))) return;
            const Transform at = image_of(objects_, frame_of(objects_, other), image);
            try_outline(other, same_body && image == 0 ? Transform{} : relative(frame_, at), none);
          };
          objects_.resting.search(box, try_collider);
          if (objects_.awake_immovables == 0) return;
          objects_.moving.search(box, [&](u32 proxy) {
            if (!objects_.proxies[proxy].flags.has(ProxyFlag::Pushed)) try_collider(objects_.proxies[proxy].collider);
          });
        });
    return found;
  }

 private:
  // A one-way neighbour covers something only for a visitor that is on its solid side.
  [[nodiscard]] bool blocks_visitor(const ColliderRecord& collider, u32 part, const Piece& piece,
                                    const Transform& at) const {
    const Sides sides = blocking_sides(objects_, visitor_, guest_.part, collider, part);
    if (sides == side::all) return true;
    const Tolerances& tolerances = objects_.tolerances;
    const Manifold apart =
        collide(piece, at, guest_.piece, relative(ground_.origin, guest_.origin), tolerances.overlap);
    return apart.gap > -tolerances.margin &&
           blocks_along(objects_, sides, collider, part, frame_of(objects_, collider).rotation,
                        rotate(frame_.rotation, apart.normal));
  }

  [[nodiscard]] Vec2 travel_of(u32 body) const {
    const u32 awake_body = objects_.bodies[body].awake_body;
    return awake_body == none ? Vec2{} : objects_.awake_bodies[awake_body].travel.linear;
  }

  [[nodiscard]] bool move_alike(u32 a, u32 b) const {
    return length(travel_of(a) - travel_of(b)) <= objects_.tolerances.margin;
  }

  const Objects& objects_;
  const SeamSide& ground_;
  const SeamSide& guest_;
  const ColliderRecord& collider_;
  const ColliderRecord& visitor_;
  Transform frame_;
};

struct Rounded {
  Hull core;
  float radius;
};

// Whether a neighbour lies on the whole stretch of a side that the visitor faces.
bool is_side_covered(const Surroundings& around, const Rounded& ground, u32 side, const Rounded& visitor) {
  if (around.is_inner(side)) return true;
  constexpr float taper = 16;
  const Vec2 normal = ground.core.normals[side];
  const Vec2 along = perpendicular(normal);
  const Vec2 start = ground.core.corners[side];
  const float span = dot(along, ground.core.corners[(side + 1) % ground.core.count] - start);
  const float low = clamp(-support(visitor.core, -along) - visitor.radius - dot(along, start), 0, span);
  const float high = clamp(support(visitor.core, along) + visitor.radius - dot(along, start), 0, span);
  for (const float distance : {0.5f * (low + high), low, high}) {
    const Vec2 on_surface = start + distance * along + ground.radius * normal;
    const float flush = around.flush_at(on_surface);
    const Vec2 probe = on_surface + 2 * flush * normal;
    // A neighbour that tapers to a point at the end of the side is too thin there to hold the probe.
    const Vec2 inner_probe = probe + clamp(0.5f * span - distance, -taper * flush, taper * flush) * along;
    const auto holds_probe = [&](const Hull& core, float radius) {
      return is_within(core, probe, radius + flush) ||
             (is_within(core, inner_probe, radius + flush) && is_within(core, on_surface, radius + flush));
    };
    if (!around.any_near(probe, 3 * flush, holds_probe)) return false;
  }
  return true;
}

bool is_corner_covered(const Surroundings& around, Vec2 point, Vec2 normal) {
  const float flush = around.flush_at(point);
  return around.any_near(point, 3 * flush, [&](const Hull& core, float radius) {
    return is_within(core, point, radius + 3 * flush) &&
           support(core, normal) + radius > dot(normal, point) + 0.1f * flush;
  });
}

// A ball that reaches a concave corner will hit the side beyond it next. Without that contact the ball would change
// direction only once a step, and lose speed in every bend.
Manifold side_ahead(const Surroundings& around, const Rounded& ground, Vec2 corner, const Rounded& ball, u32 side) {
  const Vec2 normal = ground.core.normals[side];
  const float flush = around.flush_at(corner);
  const float level = dot(normal, ground.core.corners[side]) + ground.radius;
  const float gap = dot(normal, ball.core.corners[0]) - ball.radius - level;
  const Vec2 start = ground.core.corners[side];
  const Vec2 end = ground.core.corners[(side + 1) % ground.core.count];
  const Vec2 onward = length(start - corner) < length(end - corner) ? end - start : start - end;
  // The neighbour has a side through the corner, and both the ball and this side are in front of that side.
  const auto makes_a_hollow = [&](const Hull& core, float radius) {
    for (u32 i = 0; i < core.count && core.count > 1; ++i) {
      const Vec2 outward = core.normals[i];
      const float alike = dot(outward, normal);
      // In a concave bend of angle a, the ball touches each side r tan(a / 2) from the corner. The side must reach it.
      const bool fits = ball.radius * ball.radius * (1 - alike) < dot(onward, onward) * (1 + alike);
      if (fits && abs(dot(outward, corner - core.corners[i]) - radius) < flush && dot(outward, onward) > 0.1f * flush &&
          dot(outward, ball.core.corners[0] - corner) > 0.5f * ball.radius) {
        return is_within(core, corner, radius + 3 * flush);
      }
    }
    return false;
  };
  const bool is_its_corner = abs(dot(normal, corner) - level) < flush;
  if (!is_its_corner || !around.any_near(corner, 3 * flush, makes_a_hollow)) return {};
  const Vec2 point = ball.core.corners[0] - (ball.radius + 0.5f * gap) * normal;
  return {normal, {point, point}, {gap, no_point}, gap, 1};
}

bool is_near_corner(const Piece& piece, Vec2 point, float distance) {
  const Vec2 local = unapply(piece.frame, point);
  const float reach = piece.radius + distance;
  if (piece.hull == nullptr) return abs(local.x) > piece.half.x - distance && abs(local.y) > piece.half.y - distance;
  for (u32 i = 0; i < piece.hull->count; ++i) {
    const Vec2 apart = local - piece.hull->corners[i];
    if (dot(apart, apart) < reach * reach) return true;
  }
  return false;
}

}  // namespace

bool mend_seam(const Objects& objects, const SeamSide& ground, const SeamSide& visitor, Manifold& manifold) {
  const Tolerances& tolerances = objects.tolerances;
  const Vec2 normal = unrotate(ground.origin.rotation, manifold.normal);
  const u32 deepest = manifold.separations[1] < manifold.separations[0] ? 1 : 0;
  const float separation = manifold.separations[deepest];
  const Vec2 point = unapply(ground.origin, manifold.points[deepest]) - 0.5f * separation * normal;
  const bool embedded = separation < -0.5f * tolerances.margin;
  if (!embedded && !is_near_corner(ground.piece, point, 2 * tolerances.margin)) return false;

  const Surroundings around(objects, ground, visitor);
  const Transform visitor_origin = relative(ground.origin, visitor.origin);
  const Rounded solid{placed_core(ground.piece, {}), ground.piece.radius};
  const Rounded other{placed_core(visitor.piece, visitor_origin), visitor.piece.radius};
  u32 face = none;
  for (u32 side = 0; side < solid.core.count; ++side) {
    constexpr float same_direction = 2e-4f;
    const Vec2 outward = solid.core.normals[side];
    if (dot(outward, normal) > 0 && abs(cross(outward, normal)) < same_direction) face = side;
  }
  if (face == none && !is_corner_covered(around, point, normal)) return false;
  if (face != none && !is_side_covered(around, solid, face, other)) {
    // The normal may be the visitor's, whose slight tilt would brake it at every seam.
    manifold.normal = rotate(ground.origin.rotation, solid.core.normals[face]);
    manifold.count = manifold.separations[1] < no_point ? 2 : 1;
    return true;
  }

  const Vec2 toward_visitor = apply(visitor_origin, visitor.piece.frame.position) - ground.piece.frame.position;
  Manifold best{.normal = normal, .gap = embedded ? -huge : min(separation, 0) - tolerances.margin};
  bool any_exposed = false;
  for (u32 side = 0; side < solid.core.count; ++side) {
    if (side == face || dot(solid.core.normals[side], toward_visitor) <= 0) continue;
    const Manifold candidate = collide_with_side(solid.core, solid.radius, side, other.core, other.radius);
    if (candidate.count == 0 && visitor.piece.kind == PieceKind::Circle &&
        !is_side_covered(around, solid, side, other)) {
      if (const Manifold ahead = side_ahead(around, solid, point, other, side); ahead.count > 0) {
        best = ahead;
        any_exposed = true;
        break;
      }
    }
    if (candidate.gap <= best.gap || is_side_covered(around, solid, side, other)) continue;
    best = candidate;
    any_exposed = true;
  }
  // A buried body keeps its manifold, since something must push it out.
  if (embedded && !any_exposed) return false;
  manifold = best;
  manifold.normal = rotate(ground.origin.rotation, best.normal);
  for (Vec2& each : manifold.points) each = apply(ground.origin, each);
  return true;
}

}  // namespace carom::core
