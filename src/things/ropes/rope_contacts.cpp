#include "things/ropes/rope_contacts.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "collision/impact_time.hpp"
#include "collision/queries/queries.hpp"
#include "geometry/face_contact.hpp"
#include "geometry/point_sweep.hpp"

namespace carom::core {

namespace {

/// A push from one solid may send a node into another, and a third round shows that it is clear of both.
constexpr int contact_rounds = 3;

/// One convex piece in the step that is ending. A rope's last and present places are seen from where it then was.
class RopeObstacle {
 public:
  RopeObstacle(const Objects& objects, const ColliderRecord& collider, u32 part, float rope_radius, float dt)
      : objects_(objects), collider_(collider), part_(part) {
    const Piece piece = piece_at(collider.outline, part);
    const Path path = path_of(objects, collider.owner);
    core_ = core_of(piece);
    radius_ = piece.radius;
    reach_ = piece.radius + rope_radius;
    before_ = Placement{path.start, path.local_center}.origin() * piece.frame;
    now_ = frame_of(objects, collider) * piece.frame;
    const Surface surface = surface_of(collider, part);
    friction_ = surface.material->friction;
    belt_ = up_of(objects) * surface.material->surface_speed * dt;
    sides_ = blocking_sides({}, true, surface.sides, objects.bodies[collider.owner].is_free());
    for (u32 side = 0; side < core_.count; ++side)
      inner_sides_ |= is_inner_side(collider.outline, part, side) ? 1U << side : 0;
  }

  // Out along the normal, and back along the surface by as much as Coulomb's law allows for that push.
  bool push_node(RopeNode& node) const {
    const Vec2 from = unapply(before_, node.previous);
    const Vec2 to = unapply(now_, node.position);
    const Approach approach = approach_of(core_, radius_, inner_sides_, from, to);
    const float depth = reach_ - approach.distance;
    if (depth <= objects_.tolerances.overlap) return false;
    if (is_one_way() && !blocks(approach.normal, approach_of(core_, radius_, 0, from, from).distance)) return false;
    const Vec2 tangent = perpendicular(approach.normal);
    const float slide = clamp(dot(to - from, tangent) + belt_, -friction_ * depth, friction_ * depth);
    node.position += rotate(now_.rotation, depth * approach.normal - slide * tangent);
    return true;
  }

  // A corner stays on the side of the link on which it began the step. `frees` says which of the two nodes can move.
  bool push_link(RopeNode& a, RopeNode& b, std::array<float, 2> frees) const {
    bool any = false;
    for (u32 i = 0; i < core_.count; ++i) {
      const Vec2 old_corner = apply(before_, core_.corners[i]);
      const Vec2 corner = apply(now_, core_.corners[i]);
      const Vec2 old_link = b.previous - a.previous;
      const Vec2 link = b.position - a.position;
      const float share = nearest_share(a.position, b.position, corner);
      if (share == 0 || share == 1 || dot(link, old_link) <= 0) continue;
      const float old_side = cross(normalized(old_link), a.previous - old_corner);
      const Vec2 normal = (old_side < 0 ? -1.0f : 1.0f) * normalized(perpendicular(link));
      const float depth = reach_ - dot(a.position - corner, normal);
      if (depth <= objects_.tolerances.overlap || !faces(i, unrotate(now_.rotation, normal))) continue;
      // A corner that came round the end of the link has not gone through it.
      const float crossed = abs(old_side) / max(abs(old_side) + depth - reach_, abs(old_side));
      const Vec2 start = a.previous + crossed * (a.position - a.previous);
      const float met = nearest_share(start, b.previous + crossed * (b.position - b.previous),
                                      old_corner + crossed * (corner - old_corner));
      if (depth > reach_ && (met == 0 || met == 1) && abs(old_side) > 2 * reach_) continue;
      if (is_one_way() && !blocks(unrotate(now_.rotation, normal), abs(old_side))) continue;
      const std::array weights{frees[0] * (1 - share), frees[1] * share};
      // Next to a pin, a link cannot give way without swinging its other end far out.
      const float mobility = max(weights[0] * (1 - share) + weights[1] * share, 0.25f);
      a.position += weights[0] * depth / mobility * normal;
      b.position += weights[1] * depth / mobility * normal;
      any = true;
    }
    return any;
  }

 private:
  [[nodiscard]] bool is_one_way() const { return sides_ != side::all || collider_.sides.one_sided; }
  // What began the step inside a one-way solid is on its way through.
  [[nodiscard]] bool blocks(Vec2 normal, float distance_before) const {
    return distance_before > 0.5f * (radius_ + reach_) &&
           blocks_along(objects_, sides_, collider_, part_, frame_of(objects_, collider_).rotation,
                        rotate(now_.rotation, normal));
  }
  // Whether a corner is about the foremost along a normal.
  [[nodiscard]] bool faces(u32 corner, Vec2 normal) const {
    return support(core_, normal) - dot(core_.corners[corner], normal) <= reach_ - radius_ || core_.count < 3;
  }

  const Objects& objects_;
  const ColliderRecord& collider_;
  u32 part_;
  Hull core_;
  float radius_;
  float reach_;
  float friction_;
  /// How far a conveyor runs in the step.
  float belt_;
  Sides sides_;
  u32 inner_sides_ = 0;
  Transform before_;
  Transform now_;
};

// The pieces that a box may have met in the step, as `collider << 32 | part`. Those that stand still come last.
void list_obstacles(const Objects& objects, const Bounds& box, const Filter& filter, Array<u64>& found) {
  found.clear();
  search_colliders(objects, box, [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    if (collider.is_trigger() || (collider.layer & filter.mask) == 0) return;
    const Transform now = frame_of(objects, collider);
    const Path path = path_of(objects, collider.owner);
    const Bounds seen = merged(seen_from(now, box), seen_from(Placement{path.start, path.local_center}.origin(), box));
    if (!overlaps(seen, bounds_of(collider.outline.piece, {})) || !filter.accept(party_of(objects, index))) return;
    const u64 stands = path.travel.is_zero() ? u64{1} << 63 : 0;
    search_parts(collider.outline, seen, Tiles::Solid,
                 [&](u32 part) { found.push_back(stands | u64{index} << 32 | part); });
  });
  sort_items(found);
}

Filter filter_of(const Objects& objects, const RopeDef& settings) {
  const auto owner_at = [&](const RopeEnd& end) {
    return end.body && !end.loose ? objects.bodies[end.body.index].owner : none;
  };
  return {.mask = settings.mask,
          .accept = [head = owner_at(settings.head), tail = owner_at(settings.tail)](const Party& party) {
            return party.body.index != head && party.body.index != tail;
          }};
}

}  // namespace

void collide_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes, float dt,
                  Array<u64>& scratch) {
  const Filter filter = filter_of(objects, settings);
  const Bounds range = grown({}, objects.tolerances.range);
  const auto frees = [&](std::size_t node) {
    return (node == 0 && !settings.head.loose) || (node + 1 == nodes.size() && !settings.tail.loose) ? 0.0f : 1.0f;
  };
  for (int round = 0; round < contact_rounds; ++round) {
    bool any = false;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      RopeNode& a = nodes[i - 1];
      RopeNode& b = nodes[i];
      const Bounds box{min(min(a.previous, a.position), min(b.previous, b.position)),
                       max(max(a.previous, a.position), max(b.previous, b.position))};
      if (!contains(range, box)) continue;
      list_obstacles(objects, grown(box, *settings.radius), filter, scratch);
      for (const u64 key : scratch) {
        const RopeObstacle obstacle(objects, objects.colliders[static_cast<u32>(key << 1 >> 33)], static_cast<u32>(key),
                                    *settings.radius, dt);
        // The nodes go first, so that a link which has only sunk into a flat floor is level again.
        if (frees(i - 1) > 0) any |= obstacle.push_node(a);
        if (frees(i) > 0) any |= obstacle.push_node(b);
        // The last round is for the nodes alone, which must never end inside.
        if (round + 1 < contact_rounds) any |= obstacle.push_link(a, b, {frees(i - 1), frees(i)});
      }
    }
    if (!any) return;
  }
}

void heap_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes) {
  const Vec2 head = nodes.front().position;
  const std::optional<Hit> hit = first_ray_hit(objects, head, nodes.back().position, filter_of(objects, settings));
  if (!hit) return;
  const Vec2 place = hit->point + *settings.radius * hit->normal;
  for (RopeNode& node : nodes.subspan(1)) {
    if (length(node.position - head) > hit->distance - *settings.radius) node = {place, place};
  }
}

}  // namespace carom::core
