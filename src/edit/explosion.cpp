// The command that sets off an explosion.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "collision/queries/queries.hpp"
#include "edit/commands.hpp"
#include "geometry/distance.hpp"
#include "geometry/face_contact.hpp"
#include "state/engine.hpp"

namespace carom::core::command {

namespace {

/// How many rays measure a collider's cover, which is therefore right to one part in this many.
constexpr u32 cover_rays = 16;

// A wall without thickness gives no cover from a centre that lies on it, such as a mine on a chain.
bool is_hidden(const Objects& objects, Vec2 center, Vec2 point, const Filter& walls) {
  const auto is_under_center = [&](const Hit& hit) {
    return abs(dot(hit.point - center, hit.normal)) <= objects.tolerances.slop;
  };
  const std::optional<Hit> near_side = first_ray_hit(objects, center, point, walls);
  if (!near_side || near_side->distance >= length(point - center) - objects.tolerances.margin) return false;
  if (!is_under_center(*near_side)) return true;
  const Vec2 short_of_it = point - objects.tolerances.margin * normalized(point - center);
  const std::optional<Hit> far_side = first_ray_hit(objects, short_of_it, center, walls);
  return far_side && !is_under_center(*far_side);
}

// The share of a collider's width that the centre can see. `span` is that width along `across`, from the centre.
float exposure(const Objects& objects, const Explosion& explosion, u32 collider, Vec2 across, Limits span) {
  const ColliderRecord& record = objects.colliders[collider];
  const Transform frame = frame_of(objects, record);
  const Filter walls{.mask = explosion.cover,
                     .accept = [&](const Party& party) { return !objects.bodies[party.body.index].is_free(); }};
  const Vec2 ahead = -perpendicular(across);
  const float depth = dot(ahead, apply(frame, record.outline.area.centroid) - explosion.center);
  u32 seen = 0;
  for (u32 ray = 0; ray < cover_rays; ++ray) {
    const float aside = span.low + (static_cast<float>(ray) + 0.5f) / cover_rays * (span.high - span.low);
    // The ray ends on the collider, and not beside it in the ground that it rests on.
    const Vec2 aim = explosion.center + depth * ahead + aside * across;
    Gap nearest;
    for (const Piece& piece : record.outline.pieces()) {
      const Gap gap = gap_between(aim, piece, frame);
      if (gap.distance < nearest.distance) nearest = gap;
    }
    seen += is_hidden(objects, explosion.center, nearest.distance > 0 ? narrow(nearest.on_b) : aim, walls) ? 0U : 1U;
  }
  return static_cast<float>(seen) / cover_rays;
}

void blast(Edit& edit, const Explosion& explosion, u32 collider) {
  const ColliderRecord& record = edit.objects.colliders[collider];
  const Transform frame = frame_of(edit.objects, record);
  Gap nearest;
  for (const Piece& piece : record.outline.pieces()) {
    const Gap gap = gap_between(explosion.center, piece, frame);
    if (gap.distance < nearest.distance) nearest = gap;
  }
  const auto distance = static_cast<float>(nearest.distance);
  if (distance >= explosion.radius) return;
  const Vec2 point = distance > 0 ? narrow(nearest.on_b) : apply(frame, record.outline.area.centroid);
  const Vec2 direction = normalized(point - explosion.center);
  const Vec2 across = perpendicular(direction);
  Vec2 reach{-huge, -huge};
  for (const Piece& piece : record.outline.pieces()) {
    const Hull core = placed_core(piece, {{}, frame.rotation});
    reach = max(reach, {support(core, across) + piece.radius, support(core, -across) + piece.radius});
  }
  const float middle = dot(across, frame.position - explosion.center);
  const float exposed = explosion.cover == 0
                            ? 1
                            : exposure(edit.objects, explosion, collider, across, {middle - reach.y, middle + reach.x});
  if (exposed == 0) return;
  const float size =
      exposed * explosion.impulse_per_length * (reach.x + reach.y) * (1 - max(distance, 0) / explosion.radius);
  const float bound = edit.objects.tolerances.range;
  execute(edit, ApplyImpulse{edit.objects.bodies.id_of(record.owner),
                             clamp(size, -0.5f * largest_amount, 0.5f * largest_amount) * direction,
                             min(max(point, {-bound, -bound}), {bound, bound}), 0});
}

}  // namespace

void execute(Edit& edit, const Explode& command) {
  const Objects& objects = edit.objects;
  const Explosion& explosion = command.explosion;
  check_within("center", explosion.center, objects.tolerances.range);
  check_between("radius", explosion.radius, objects.tolerances.smallest, objects.tolerances.range);
  check_within("impulse_per_length", explosion.impulse_per_length, largest_amount);
  edit.list.clear();
  search_colliders(objects, grown({explosion.center, explosion.center}, explosion.radius), [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    if (!collider.is_trigger() && (collider.layer & explosion.mask) != 0 && objects.bodies[collider.owner].is_free()) {
      edit.list.push_back(index);
    }
  });
  sort_items(edit.list);
  for (const u32 collider : edit.list) blast(edit, explosion, collider);
}

}  // namespace carom::core::command
