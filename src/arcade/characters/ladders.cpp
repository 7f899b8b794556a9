#include "arcade/characters/ladders.hpp"

#include "collision/queries/queries.hpp"

namespace carom::core {

namespace {

std::optional<Grip> ladder_at(const Objects& objects, const ArcadeBody& arcade, Vec2 place) {
  std::optional<Grip> grip;
  for_each_image(objects, arcade.body, {place, place}, [&](int image, const Bounds& box) {
    search_colliders(objects, box, [&](u32 collider) {
      const ColliderRecord& record = objects.colliders[collider];
      if ((record.layer & arcade.settings.platformer->ladders) == 0 || record.owner == arcade.body) return;
      if (image != 0 && !repeats(objects, record.owner)) return;
      const Transform frame = frame_of(objects, record);
      search_parts(record.outline, seen_from(frame, box), Tiles::All, [&](u32 part) {
        if (grip && std::tuple(grip->owner, grip->collider, grip->part) < std::tuple(record.owner, collider, part))
          return;
        if (surface_of(record, part).trigger &&
            gap_between(box.min, piece_at(record.outline, part), frame).distance <= 0)
          grip = {record.owner, collider, part, box.min};
      });
    });
  });
  return grip;
}

bool walks_on_ladders(const Neighbourhood& around) {
  const std::optional<Platformer>& platformer = around.arcade.settings.platformer;
  return platformer && platformer->ladders != 0 && !around.arcade.status.climbing &&
         !around.movement.bearing.weightless && !is_rising(around.movement) && !around.pieces().empty();
}

// The point under the character's middle. Until the ladders have moved, this leaves out how far a ladder carries it.
Point feet_of(const Neighbourhood& around) {
  Point low{infinity, infinity};
  Point high = -low;
  for (const OwnPiece& own : around.pieces()) {
    low = {std::min(low.x, own.low.x), std::min(low.y, own.low.y)};
    high = {std::max(high.x, own.high.x), std::max(high.y, own.high.y)};
  }
  const Point middle = between(low, high, 0.5);
  const Point up = wide(around.movement.bearing.up);
  const Point place = around.movement.position - (around.job.late ? Point{0, 0} : around.movement.carried);
  return place + middle + (around.sole() - dot(middle, up)) * up;
}

Point sole_depth(const Neighbourhood& around) {
  return std::max(wide(around.job.objects.tolerances.slop), 2 * around.graze) * wide(around.movement.bearing.up);
}

// Just under a ladder's top, if that lies between these two points.
std::optional<Point> top_between(Neighbourhood& around, Point inside, Point above) {
  const auto is_ladder = [&](Point point) { return ladder_at(around.job.objects, around.arcade, narrow(point)); };
  const std::optional<Grip> grip = is_ladder(inside);
  if (!grip || is_ladder(above)) return {};
  around.met_loose |= around.job.objects.bodies[grip->owner].awake_body != none;
  while (dot(above - inside, wide(around.movement.bearing.up)) > 0.25 * around.graze) {
    const Point middle = between(inside, above, 0.5);
    (is_ladder(middle) ? inside : above) = middle;
  }
  return inside;
}

void stand_at_height(Neighbourhood& around, double rise) {
  Movement& movement = around.movement;
  const Point shift = rise * wide(movement.bearing.up);
  const std::optional<SweepHit> sweep_hit = around.sweep(movement.position, shift);
  movement.position = movement.position + (sweep_hit ? sweep_hit->fraction : 1) * shift;
  movement.velocity.linear = dot(movement.velocity.linear, movement.bearing.right) * movement.bearing.right;
}

}  // namespace

std::optional<Grip> find_grip(const Objects& objects, const ArcadeBody& arcade, Vec2 up, bool underfoot) {
  Bounds own = empty_bounds;
  for_each_collider(objects, arcade.body, [&](u32 collider) {
    const ColliderRecord& record = objects.colliders[collider];
    if (!record.is_trigger()) own = merged(own, objects.proxies[record.proxy].tight);
  });
  if (own.min.x > own.max.x) return {};
  const Vec2 size = own.max - own.min;
  const float depth = 0.5f * (abs(up.x) * size.x + abs(up.y) * size.y) + objects.tolerances.release;
  return ladder_at(objects, arcade, center_of(own) - (underfoot ? depth : 0) * up);
}

void land_on_ladder(Neighbourhood& around, Point start) {
  if (!walks_on_ladders(around)) return;
  const Point up = wide(around.movement.bearing.up);
  const Point feet = feet_of(around);
  const Point fallen = std::max(dot(start - around.movement.position, up), 0.0) * up;
  if (const auto top = top_between(around, feet - sole_depth(around), feet + sole_depth(around) + fallen))
    stand_at_height(around, std::max(dot(*top - feet, up), 0.0));
}

void step_off_ladder(Neighbourhood& around) {
  const Movement& movement = around.movement;
  if (!is_rising(movement) || movement.bearing.weightless || around.pieces().empty()) return;
  const Point up = wide(movement.bearing.up);
  const Point feet = feet_of(around);
  const Point climbed = wide(around.job.dt * dot(movement.velocity.linear, movement.bearing.up)) * up;
  const std::optional<Point> top = top_between(around, feet - sole_depth(around) - climbed, feet + sole_depth(around));
  // The character keeps climbing if it has reached another ladder.
  if (!top || find_grip(around.job.objects, around.arcade, movement.bearing.up, false)) return;
  stand_at_height(around, dot(*top - feet, up));
  around.arcade.status.climbing = false;
}

std::optional<Grip> ladder_top(const Neighbourhood& around) {
  if (!walks_on_ladders(around)) return {};
  const Point feet = feet_of(around);
  const std::optional<Grip> grip = ladder_at(around.job.objects, around.arcade, narrow(feet - sole_depth(around)));
  return grip && !ladder_at(around.job.objects, around.arcade, narrow(feet + sole_depth(around))) ? grip : std::nullopt;
}

}  // namespace carom::core
