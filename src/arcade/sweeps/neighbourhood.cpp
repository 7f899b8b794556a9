#include "arcade/sweeps/neighbourhood.hpp"

#include "arcade/sweeps/box_casts.hpp"
#include "arcade/sweeps/circle_casts.hpp"
#include "arcade/touches.hpp"
#include "arcade/turns.hpp"
#include "base/platform.hpp"
#include "base/sort.hpp"
#include "bodies/mixing.hpp"
#include "geometry/cast.hpp"

namespace carom::core {

namespace {

/// A plain arcade body can stand on slopes of up to 45 degrees.
constexpr double plain_rise = 0.7;

// Uses doubles, so that flush pieces stay flush. Returns whether the piece is a circle or an axis-aligned box.
CAROM_INLINE bool set_bounds(const Piece& piece, const Transform& frame, bool flat_is_upright, Point& low,
                             Point& high) {
  const bool unturned = frame.rotation == Rotation{};
  const Point center =
      unturned ? wide(frame.position) + wide(piece.frame.position) : precise_apply(frame, wide(piece.frame.position));
  const Rotation rotation = unturned ? piece.frame.rotation : frame.rotation * piece.frame.rotation;
  const bool upright =
      piece.kind == PieceKind::Circle || (piece.kind == PieceKind::Box && (rotation.c == 0 || rotation.s == 0));
  if (upright && (flat_is_upright || piece.depth > 0)) {
    const Vec2 core = rotation.s == 0 ? piece.half : Vec2{piece.half.y, piece.half.x};
    const Point half = wide(core) + Point{wide(piece.radius), wide(piece.radius)};
    low = center - half;
    high = center + half;
    return true;
  }
  Piece centered = piece;
  centered.frame.position = {};
  const Bounds box = bounds_of(centered, {{}, frame.rotation});
  low = center + wide(box.min);
  high = center + wide(box.max);
  return false;
}

// A rounded piece meets a box as its bounds would, while its core stays across from one of the box's faces. The two are
// given as in box_casts.hpp.
bool acts_as_box(const OwnPiece& own, const Obstacle& obstacle, Point low, Point high, Point motion) {
  if (!obstacle.upright || own.shape.radius == 0) return obstacle.upright;
  const double radius = own.shape.radius;
  return (low.x + radius <= std::min(motion.x, 0.0) && high.x - radius >= std::max(motion.x, 0.0)) ||
         (low.y + radius <= std::min(motion.y, 0.0) && high.y - radius >= std::max(motion.y, 0.0));
}

Point point_on_box(const OwnPiece& own, Point place, const Obstacle& obstacle, Point normal) {
  const Point skin{own.shape.radius, own.shape.radius};
  return point_between_boxes(place + own.low + skin, place + own.high - skin, obstacle.low, obstacle.high, normal);
}

// Of a run of tiles, the one under the point.
u32 part_at(const Objects& objects, const Obstacle& obstacle, Point point) {
  if (obstacle.cells == 1) return obstacle.part;
  const double width = 2 * wide(obstacle.piece.half.x);
  const double along = precise_unapply(obstacle.frame, point).x - wide(obstacle.piece.frame.position.x);
  const auto cell = static_cast<u32>(std::clamp((along / width + 0.5) * obstacle.cells, 0.0, obstacle.cells - 1.0));
  return obstacle.part + (cell << tiles_of(objects.colliders[obstacle.collider].outline)->set->piece_bits);
}

Vec2 travel_of(const Objects& objects, u32 body) {
  const u32 awake_body = objects.bodies[body].awake_body;
  return awake_body == none ? Vec2{} : objects.awake_bodies[awake_body].travel.linear;
}

// The box that a collider sweeps in this step. An arcade body that has not moved yet uses its intended motion.
Bounds path_of(const ArcadeJob& job, const Proxy& proxy) {
  const u32 body = job.objects.awake_bodies[proxy.awake_body].body;
  if (proxy.flags.has(ProxyFlag::Arcade)) {
    const Movement& movement = job.workspace.movements[job.objects.bodies[body].arcade];
    if (movement.progress != Movement::Progress::Moved) return swept(proxy.tight, movement.intended);
  }
  return merged(proxy.tight, bounds_of(job.objects.colliders[proxy.collider].outline.piece, end_frame(job, body)));
}

// Of two hits at nearly the same time, the one with the lower `firm_fraction` is the surface. The other may be a seam.
bool comes_before(const CastHit& x, const CastHit& y, Point motion, double graze) {
  const double lead = y.fraction - x.fraction;
  return lead * lead * dot(motion, motion) > 4 * graze * graze ? lead > 0 : x.firm_fraction < y.firm_fraction;
}

bool is_gathered_before(const Obstacle& x, const Obstacle& y) {
  return std::tuple(x.own, x.collider, x.image, x.part) < std::tuple(y.own, y.collider, y.image, y.part);
}

[[gnu::noinline]] void sort_obstacles(Array<Obstacle>& obstacles) { sort_items(obstacles, is_gathered_before); }

}  // namespace

Transform end_frame(const ArcadeJob& job, u32 body) {
  const BodyRecord& record = job.objects.bodies[body];
  if (record.awake_body == none) return record.placement.origin();
  if (record.is_arcade()) {
    const Movement& movement = job.workspace.movements[record.arcade];
    return {narrow(movement.position), movement.rotation};
  }
  const AwakeBody& awake_body = job.objects.awake_bodies[record.awake_body];
  if (job.late || awake_body.flags.has(AwakeBodyFlag::Dynamic, AwakeBodyFlag::Partial))
    return awake_body.placement.origin();
  if (awake_body.flags.has(AwakeBodyFlag::Follower, AwakeBodyFlag::Guided)) return record.target;
  const Transform& pose = awake_body.placement.pose;
  return {pose.position + (job.dt * awake_body.velocity.linear + awake_body.carry),
          awake_body.velocity.angular == 0 ? pose.rotation
                                           : rotation_of(job.dt * awake_body.velocity.angular) * pose.rotation};
}

Point motion_at(const ArcadeJob& job, u32 body, Point point) {
  const BodyRecord& record = job.objects.bodies[body];
  if (job.late || record.awake_body == none || record.is_dynamic()) return {0, 0};
  const Transform start = job.objects.awake_bodies[record.awake_body].placement.pose;
  const Transform end = end_frame(job, body);
  if (start.rotation == end.rotation) return wide(end.position) - wide(start.position);
  return precise_apply(end, precise_unapply(start, point)) - point;
}

Vec2 velocity_of(const ArcadeJob& job, const SweepHit& sweep_hit) {
  const Objects& objects = job.objects;
  const BodyRecord& owner = objects.bodies[sweep_hit.obstacle.owner];
  if (owner.awake_body == none) return {};
  if (sweep_hit.obstacle.peer)
    return job.workspace.movements[owner.arcade].velocity.linear + job.workspace.movements[owner.arcade].ground;
  if (!job.late && !owner.is_dynamic()) return narrow(sweep_hit.obstacle.motion / wide(job.dt));
  const AwakeBody& awake_body = objects.awake_bodies[owner.awake_body];
  if (owner.is_arcade()) return (1 / job.dt) * awake_body.travel.linear;
  const Vec2 arm =
      narrow(sweep_hit.point) - image_of(objects, awake_body.placement.pose, sweep_hit.obstacle.image).position;
  return awake_body.velocity.linear + awake_body.velocity.angular * perpendicular(arm);
}

Neighbourhood::Neighbourhood(const ArcadeJob& arcade_job, u32 arcade_index)
    : job(arcade_job),
      index(arcade_index),
      arcade(job.objects.arcade[index]),
      movement(job.workspace.movements[index]),
      character(character_of(arcade.settings)),
      graze(wide(job.objects.tolerances.overlap_at(narrow(movement.position)))),
      least_rise_(character != nullptr ? wide(rotation_of(character->max_slope).c) - 1e-4 : plain_rise) {
  reshape();
}

CAROM_FLATTEN void Neighbourhood::reshape() {
  Array<OwnPiece>& own = job.workspace.own;
  own.clear();
  low_ = {infinity, infinity};
  high_ = -low_;
  const Transform turned{{}, movement.rotation};
  for_each_collider(job.objects, arcade.body, [&](u32 collider) {
    const ColliderRecord& record = job.objects.colliders[collider];
    if (record.is_trigger() || tiles_of(record.outline) != nullptr) return;
    for (const Piece& piece : record.outline.pieces()) {
      own.resize(own.size() + 1);
      OwnPiece& added = own.back();
      added.shape.assign(piece, turned);
      added.collider = collider;
      added.upright = set_bounds(piece, turned, false, added.low, added.high);
    }
  });
}

double Neighbourhood::sole() const {
  const Point up = wide(movement.bearing.up);
  double height = infinity;
  for (const OwnPiece& own : pieces()) height = std::min(height, dot(own.shape.origin, up) - own.shape.extent(-up));
  return height;
}

std::span<const Obstacle> Neighbourhood::cover(Point from, Point motion) {
  const Point to = from + motion;
  const Point low{std::min(from.x, to.x), std::min(from.y, to.y)};
  const Point high{std::max(from.x, to.x), std::max(from.y, to.y)};
  Array<Obstacle>& obstacles = job.workspace.obstacles;
  if (low.x >= low_.x && low.y >= low_.y && high.x <= high_.x && high.y <= high_.y) return obstacles;
  // Gather a slightly larger area than asked for, since a slide drifts a little sideways.
  const double spare = 8 * graze;
  low_ = low - Point{spare, spare};
  high_ = high + Point{spare, spare};
  obstacles.clear();
  any_passable_ = false;
  for (u32 own = 0; own < pieces().size(); ++own) gather(own);
  if (!std::is_sorted(obstacles.begin(), obstacles.end(), is_gathered_before)) sort_obstacles(obstacles);
  return obstacles;
}

CAROM_FLATTEN void Neighbourhood::gather(u32 own) {
  const Objects& objects = job.objects;
  const OwnPiece& piece = pieces()[own];
  const Layers mask = objects.colliders[piece.collider].mask;
  const Bounds reach = grown({narrow(low_ + piece.low), narrow(high_ + piece.high)}, narrow(4 * graze));
  for_each_image(objects, arcade.body, reach, [&](int image, const Bounds& box) {
    objects.resting.search(box, [&](u32 collider) { add_collider(own, collider, image, reach); });
    if ((mask & job.workspace.moving_layers) == 0) return;
    search_awake(job, objects.colliders[piece.collider].proxy, box, [&](u32 found) {
      const Proxy& proxy = objects.proxies[found];
      if ((proxy.layer & mask) == 0 || proxy.flags.has(ProxyFlag::Trigger)) return;
      // Test the proxy's own box, since its fat box is not the same in every run.
      if (overlaps(proxy.tight, box) || (!job.late && overlaps(path_of(job, proxy), box)))
        add_collider(own, proxy.collider, image, reach);
    });
  });
}

// A rider moves with the body that it stands on, and so does not block that body.
bool Neighbourhood::is_rider(u32 body) const {
  for (int level = 0; level < most_riders && job.objects.bodies[body].is_arcade(); ++level) {
    const ArcadeBody& rider = job.objects.arcade[job.objects.bodies[body].arcade];
    const u32 parent = job.objects.bodies[body].parent;
    if (rider.settings.attachment && parent != none) {
      body = parent;
    } else if (job.objects.bodies.holds(rider.status.support.body)) {
      body = rider.status.support.body.index;
    } else {
      break;
    }
    if (body == arcade.body) return true;
  }
  return false;
}

bool Neighbourhood::counts_loose(const Obstacle& obstacle) const {
  if (obstacle.owner == ignored || (obstacle.give > 0 && passes_circles) ||
      (skips_shared && obstacle.shared && obstacle.reported))
    return false;
  if (obstacle.peer && yielding[0] != none && std::ranges::find(yielding, obstacle.owner) != yielding.end())
    return false;
  return std::none_of(partners.begin(), partners.end(), [&](const Hold& hold) {
    return hold.collider == obstacle.collider && (hold.part == none || hold.part == obstacle.part) && hold.is_passed;
  });
}

// For an obstacle that is an arcade body.
void Neighbourhood::relate(const ColliderRecord& mine, const ColliderRecord& other, Obstacle& obstacle) const {
  const Objects& objects = job.objects;
  const BodyRecord& owner = objects.bodies[other.owner];
  const Movement* theirs = owner.awake_body == none ? nullptr : &job.workspace.movements[owner.arcade];
  const bool leads =
      objects.bodies.id_of(other.owner) == arcade.status.support.body ||
      is_attached(objects, objects.arcade[owner.arcade]) || other.owner == pusher ||
      (theirs != nullptr && (theirs->glides || (theirs->bearing.weightless && !movement.bearing.weightless &&
                                                lands_on(job, mine.proxy, other.proxy))));
  const bool pushes = obstacle.kind == Obstacle::Kind::Pushing;
  obstacle.peer = obstacle.reported && (pushes || !leads);
  if (!obstacle.peer) return;
  // A slow peer is taken at its final position, so that it never pushes.
  const double size = wide(obstacle.piece.depth);
  if (dot(obstacle.motion, obstacle.motion) <= size * size) obstacle.motion = {0, 0};
  // A sleeping circle is still asleep only because this body is at rest on it.
  const bool is_heaped = theirs == nullptr ? objects.awake_bodies[movement.awake_body].quiet_time > 0
                                           : theirs->pressed || theirs->held != Vec2{};
  if (!pushes || !(movement.pressed || is_heaped)) return;
  obstacle.motion = {0, 0};
  obstacle.give = give_of(objects, mine, other);
}

CAROM_FLATTEN void Neighbourhood::add_collider(u32 own, u32 collider, int image, const Bounds& box) {
  const Objects& objects = job.objects;
  const OwnPiece& piece = pieces()[own];
  const ColliderRecord& mine = objects.colliders[piece.collider];
  const ColliderRecord& other = objects.colliders[collider];
  if ((other.layer & mine.mask) == 0 || other.is_trigger() || other.owner == arcade.body || !groups_meet(mine, other))
    return;
  const BodyRecord& owner = objects.bodies[other.owner];
  const bool is_stranger = objects.joints.count == 0 && owner.parent == none;
  if ((image != 0 && !repeats(objects, other.owner)) ||
      !(is_stranger || bodies_meet(objects, other.owner, arcade.body)))
    return;
  // An animated body is blocked only by the level.
  if (movement.glides && character == nullptr && owner.is_free() &&
      objects.bodies.id_of(other.owner) != arcade.status.support.body)
    return;
  const bool both_push = mine.response == Response::Push && other.response == Response::Push && owner.is_arcade() &&
                         (mine.layer & other.mask) != 0;
  if (owner.is_arcade() && !both_push) {
    if (is_rider(other.owner)) return;
    if (movement.bearing.weightless && owner.awake_body != none && lands_on(job, other.proxy, mine.proxy)) return;
  }

  const Transform frame = image_of(objects, end_frame(job, other.owner), image);
  const Point shift = wide(shift_of(objects, image));
  const bool is_still = owner.awake_body == none || (pusher != none && other.owner != pusher);
  const Point motion =
      is_still ? Point{0, 0} : motion_at(job, other.owner, movement.position + piece.shape.origin - shift);
  const bool is_coming = !job.late && owner.awake_body != none && owner.is_arcade() &&
                         job.workspace.movements[owner.arcade].progress != Movement::Progress::Moved;
  const Bounds reach = swept(box, is_coming ? -job.workspace.movements[owner.arcade].intended : narrow(motion));
  Array<Obstacle>& obstacles = job.workspace.obstacles;
  const auto add = [&](u32 part, const Piece& found, u32 cells, const TileKind* tile) {
    obstacles.reserve(obstacles.size() + 1);
    Obstacle& obstacle = *obstacles.end();
    const bool upright = set_bounds(found, frame, true, obstacle.low, obstacle.high);
    if (!overlaps({narrow(obstacle.low), narrow(obstacle.high)}, reach)) return;
    obstacles.resize(obstacles.size() + 1);
    const Surface surface = surface_of(other, tile);
    obstacle.motion = motion;
    obstacle.own = own;
    obstacle.collider = collider;
    obstacle.part = part;
    obstacle.cells = cells;
    obstacle.owner = other.owner;
    obstacle.image = image;
    obstacle.restitution = mixed(objects.settings.restitution_mix, mine.material.restitution,
                                 surface.material->restitution, most_restitution);
    obstacle.belt = surface.material->surface_speed;
    obstacle.sides = blocking_sides(mine.sides, true, surface.sides, owner.is_free());
    if (arcade.status.climbing && is_one_way(obstacle.sides)) obstacle.sides = 0;
    obstacle.kind = both_push ? Obstacle::Kind::Pushing : Obstacle::Kind::Solid;
    if (other.response == Response::Contain) {
      const Point start =
          movement.start + piece.shape.origin + (job.late ? wide(travel_of(objects, other.owner)) : motion);
      if (length(start - between(obstacle.low, obstacle.high, 0.5)) <= wide(found.radius))
        obstacle.kind = Obstacle::Kind::Container;
    }
    obstacle.upright = upright && found.radius == 0 && found.half.y > 0 && piece.upright;
    obstacle.dynamic = owner.is_dynamic();
    obstacle.fixed =
        !owner.is_free() && (owner.awake_body == none || objects.awake_bodies[owner.awake_body].velocity.is_zero());
    obstacle.reported = (mine.layer & other.mask) != 0;
    obstacle.shared =
        obstacle.dynamic && character != nullptr && !arcade.support_given && objects.settings.mode == Mode::Simulate;
    obstacle.round =
        found.kind == PieceKind::Circle && piece.shape.count == 1 && obstacle.kind != Obstacle::Kind::Container;
    obstacle.peer = false;
    obstacle.give = 0;
    obstacle.piece = found;
    obstacle.frame = frame;
    if (owner.is_arcade()) relate(mine, other, obstacle);
    any_passable_ |= obstacle.sides != side::all;
    met_loose |=
        !owner.is_fixed() || owner.awake_body != none || owner.parent != none || obstacle.kind != Obstacle::Kind::Solid;
  };
  const Bounds seen = frame.rotation == Rotation{} ? Bounds{reach.min - frame.position, reach.max - frame.position}
                                                   : seen_from(frame, reach);
  if (const TileGrid* grid = tiles_of(other.outline)) {
    job.workspace.last_grid = grid;
    job.workspace.last_grid_origin = wide(frame.position);
    grid->search_runs(grid->range_of(seen), add);
  } else {
    search_parts(other.outline, seen, Tiles::Solid,
                 [&](u32 part) { add(part, other.outline.pieces()[part], 1, nullptr); });
  }
}

bool Neighbourhood::is_blocked(const Obstacle& obstacle, Point normal, double depth) const {
  if (obstacle.sides == side::all) return true;
  // The solver's contacts use the two bodies' poses at the start of the step.
  if (skips_shared) depth -= dot(normal, obstacle.motion - movement.carried);
  // The support may tilt or rise a little into the body. A platform that sinks through it from above does not lift it.
  const u32 awake_body = job.objects.bodies[obstacle.owner].awake_body;
  const bool sinks = awake_body != none && obstacle.owner != movement.support &&
                     dot(job.objects.awake_bodies[awake_body].velocity.linear - movement.ground, narrow(normal)) < 0;
  const double allowed =
      arcade.status.grounded && !sinks ? std::max(wide(job.objects.tolerances.margin), 2 * graze) : 2 * graze;
  return depth <= allowed && blocks_along(job.objects, obstacle.sides, job.objects.colliders[obstacle.collider],
                                          obstacle.part, obstacle.frame.rotation, narrow(normal));
}

std::optional<CastHit> Neighbourhood::cast_at(const Obstacle& obstacle, Point from, Point motion, double time) const {
  const OwnPiece& own = pieces()[obstacle.own];
  const Point ahead = (1 - time) * obstacle.motion;
  const Point start = from + ahead;
  const auto without_rounding = [&](double part) { return std::fabs(part) < 1e-7 * graze ? 0 : part; };
  const Point relative{without_rounding(motion.x - ahead.x), without_rounding(motion.y - ahead.y)};
  const Point low = obstacle.low - (start + own.high);
  const Point high = obstacle.high - (start + own.low);
  if (std::min(relative.x, 0.0) > high.x + graze || std::max(relative.x, 0.0) < low.x - graze ||
      std::min(relative.y, 0.0) > high.y + graze || std::max(relative.y, 0.0) < low.y - graze) {
    return {};
  }
  if (obstacle.round) {
    const Point center = between(obstacle.low, obstacle.high, 0.5);
    const double radius = wide(obstacle.piece.radius);
    std::optional<CastHit> hit = cast_into_circle(start + own.shape.origin - center,
                                                  own.shape.radius + radius - wide(obstacle.give), relative, graze);
    if (hit) hit->point = center + radius * hit->normal;
    return hit;
  }
  if (acts_as_box(own, obstacle, low, high, relative)) {
    std::optional<CastHit> hit = cast_into_box(low, high, relative, graze);
    if (hit) hit->point = point_on_box(own, start + hit->fraction * relative, obstacle, hit->normal);
    return hit;
  }
  Convex shape = own.shape;
  shape.origin = shape.origin + start;
  return cast(shape, relative, Convex(obstacle.piece, obstacle.frame), graze);
}

std::optional<CastHit> Neighbourhood::foresee(const Obstacle& obstacle, Point motion) const {
  const BodyRecord& owner = job.objects.bodies[obstacle.owner];
  if (!obstacle.peer || obstacle.kind != Obstacle::Kind::Solid || obstacle.sides != side::all ||
      owner.awake_body == none)
    return {};
  const Movement& other = job.workspace.movements[owner.arcade];
  if (other.progress == Movement::Progress::Moved || other.intended == Vec2{}) return {};
  const std::optional<CastHit> hit = cast_at(obstacle, movement.position, motion - wide(other.intended), 1);
  const bool comes = hit && hit->fraction > 0 && dot(hit->normal, wide(other.intended) - movement.carried) > 0;
  return comes ? hit : std::nullopt;
}

SweepHit Neighbourhood::make_sweep_hit(const Obstacle& obstacle, Point position, const CastHit& hit) const {
  SweepHit sweep_hit{obstacle, hit.normal, hit.point, hit.fraction, hit.depth, false};
  sweep_hit.obstacle.part = part_at(job.objects, obstacle, hit.point);
  sweep_hit.obstacle.cells = 1;
  sweep_hit.ground = is_ground(sweep_hit, position);
  return sweep_hit;
}

std::optional<SweepHit> Neighbourhood::sweep(Point from, Point motion) {
  if (strike(from, motion, 1) == nullptr) return {};
  return job.workspace.sweep_hits.pop_back();
}

// The hot paths are flattened, since passing these large structs between calls stalls on their stores.
CAROM_FLATTEN const SweepHit* Neighbourhood::strike(Point from, Point motion, double time) {
  const Obstacle* met = nullptr;
  CastHit first;
  for (const Obstacle& obstacle : cover(from, motion)) {
    if (obstacle.sides == 0 || (obstacle.kind != Obstacle::Kind::Solid && obstacle.give == 0) || !counts(obstacle))
      continue;
    const std::optional<CastHit> hit = cast_at(obstacle, from, motion, time);
    if (!hit || (met != nullptr && !comes_before(*hit, first, motion, graze)) ||
        !is_blocked(obstacle, hit->normal, hit->depth))
      continue;
    met = &obstacle;
    first = *hit;
  }
  if (met == nullptr) return nullptr;
  const Point position = from + first.fraction * motion + ((1 - first.fraction) * (1 - time)) * met->motion;
  return &job.workspace.sweep_hits.push_made([&] { return make_sweep_hit(*met, position, first); });
}

void Neighbourhood::note_crossings(Point from, Point motion, double time, double fraction) {
  if (!any_passable_) return;
  for (const Obstacle& obstacle : job.workspace.obstacles) {
    if (obstacle.sides == side::all || !obstacle.reported || obstacle.kind != Obstacle::Kind::Solid) continue;
    const std::optional<CastHit> hit = cast_at(obstacle, from, motion, time);
    if (hit && hit->firm_fraction < fraction && hit->depth <= graze && !is_blocked(obstacle, hit->normal, hit->depth)) {
      note_touch(obstacle, hit->point, {0, 0}, 0);
    }
  }
}

bool Neighbourhood::is_firm(const Obstacle& obstacle, Point normal) const {
  if (obstacle.kind == Obstacle::Kind::Container) return true;
  const OwnPiece& own = pieces()[obstacle.own];
  const Point low = obstacle.low - (movement.position + own.high);
  const Point high = obstacle.high - (movement.position + own.low);
  if (acts_as_box(own, obstacle, low, high, {0, 0}))
    return (normal.x == 0 ? std::max(low.x, -high.x) : std::max(low.y, -high.y)) < -graze;
  if (own.shape.radius > graze) return true;
  Convex shape = own.shape;
  shape.origin = shape.origin + movement.position;
  const Convex other(obstacle.piece, obstacle.frame);
  const Point aside = perpendicular(normal);
  const double apart = dot(aside, other.origin - shape.origin);
  return std::min(other.extent(aside) + shape.extent(-aside) + apart,
                  other.extent(-aside) + shape.extent(aside) - apart) > graze;
}

bool Neighbourhood::stands_in_the_way(const SweepHit& sweep_hit, Point motion) const {
  if (sweep_hit.obstacle.kind != Obstacle::Kind::Solid || sweep_hit.obstacle.round || sweep_hit.depth > graze)
    return true;
  const std::optional<CastHit> hit = cast_at(sweep_hit.obstacle, movement.position, motion, 1);
  return hit && dot(hit->normal, sweep_hit.normal) > 0.99;
}

Gap Neighbourhood::gap_to(const Obstacle& obstacle, Point position, double time) const {
  const OwnPiece& own = pieces()[obstacle.own];
  const Point place = position + (1 - time) * obstacle.motion;
  if (obstacle.kind == Obstacle::Kind::Container) {
    double size = 0;
    for (u32 i = 0; i < own.shape.count; ++i) size = std::max(size, length(own.shape.corners[i]));
    const Point center = between(obstacle.low, obstacle.high, 0.5);
    const Point inward = center - (place + own.shape.origin);
    const double radius = wide(obstacle.piece.radius);
    const Point normal = length(inward) > 0 ? inward / length(inward) : wide(movement.bearing.up);
    return {std::max(radius - size - own.shape.radius, 0.0) - length(inward), normal, {}, center - radius * normal};
  }
  const Point low = obstacle.low - (place + own.high);
  const Point high = obstacle.high - (place + own.low);
  if (const double apart = std::max({low.x, -high.x, low.y, -high.y}); apart > 2 * graze) return {apart};
  if (obstacle.round) {
    const Point center = between(obstacle.low, obstacle.high, 0.5);
    const Point apart = place + own.shape.origin - center;
    const double distance = length(apart);
    const double radius = wide(obstacle.piece.radius);
    const Point normal = distance > 0 ? apart / distance : wide(movement.bearing.up);
    return {.distance = distance - own.shape.radius - radius, .normal = normal, .on_b = center + radius * normal};
  }
  const BoxGap gap = gap_to_box(low, high);
  if (gap.distance > 2 * graze) return {gap.distance};
  if (acts_as_box(own, obstacle, low, high, {0, 0})) {
    return {.distance = gap.distance, .normal = gap.normal, .on_b = point_on_box(own, place, obstacle, gap.normal)};
  }
  Convex shape = own.shape;
  shape.origin = shape.origin + place;
  return gap_between(shape, Convex(obstacle.piece, obstacle.frame));
}

SweepHit Neighbourhood::sweep_hit_at(const Obstacle& obstacle, Point position, const Gap& gap) const {
  return make_sweep_hit(obstacle, position, {.point = gap.on_b, .normal = gap.normal, .depth = -gap.distance});
}

// A round character also stands on the edge of a step, however steep the contact normal is.
bool Neighbourhood::is_ground(const SweepHit& sweep_hit, Point position) const {
  if (movement.bearing.weightless || sweep_hit.obstacle.kind == Obstacle::Kind::Pushing) return false;
  const Point up = wide(movement.bearing.up);
  const double rise = dot(sweep_hit.normal, up);
  if (rise >= least_rise_) return true;
  const OwnPiece& own = pieces()[sweep_hit.obstacle.own];
  if (character == nullptr || own.shape.radius == 0 || rise < least_edge_rise) return false;
  const double feet = dot(position + own.shape.origin, up) - own.shape.extent(-up);
  if (dot(sweep_hit.point, up) - feet > wide(character->step_height) + graze) return false;
  const Convex shape(sweep_hit.obstacle.piece, sweep_hit.obstacle.frame);
  const Point on_core = sweep_hit.point - shape.radius * sweep_hit.normal - shape.origin;
  for (u32 side = 0; side < shape.count && shape.count > 1; ++side) {
    const Point from = shape.corners[side];
    const Point to = shape.corners[shape.after(side)];
    if (std::min(length(on_core - from), length(on_core - to)) > 4 * graze) continue;
    const Outline& outline = job.objects.colliders[sweep_hit.obstacle.collider].outline;
    if (dot(side_normal(from, to), up) >= least_rise_ && !is_inner_side(outline, sweep_hit.obstacle.part, side))
      return true;
  }
  return false;
}

void Neighbourhood::note_crush(const SweepHit& sweep_hit) {
  movement.crush = job.workspace.crushes.size();
  job.workspace.crushes.push_back(
      {party_of(job.objects, sweep_hit.obstacle.collider, sweep_hit.obstacle.part), narrow(sweep_hit.normal)});
}

const ArcadeTouch& Neighbourhood::note_touch(const Obstacle& obstacle, Point point, Point normal, float speed) {
  return job.workspace.touches.push_made([&] {
    return make_touch(job.objects, pieces()[obstacle.own].collider, 0, obstacle.collider,
                      part_at(job.objects, obstacle, point), narrow(point), narrow(normal), speed);
  });
}

}  // namespace carom::core
