// Finds the sides of soft bodies that each point may meet in a round.
#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "matter/contacts/skin_contacts.hpp"

namespace carom::core {

namespace {

/// In spacings: how far along its own outline a node ignores it.
constexpr float own_neighbourhood = 3;
constexpr u32 edges_per_stretch = 6;

float squared_distance_to(Vec2 a, Vec2 b, Vec2 point) {
  const Vec2 gap = point - a - nearest_share(a, b, point) * (b - a);
  return dot(gap, gap);
}

// A node is behind the sides beside it and across from it even at rest, and so cannot be said to have gone through
// them.
bool can_meet_itself(const Fabric& fabric, u32 node, SkinEdge edge) {
  if (node == edge.from || node == edge.to) return false;
  const Vec2 side = fabric.places[edge.to] - fabric.places[edge.from];
  const Vec2 apart = fabric.places[node] - 0.5f * (fabric.places[edge.from] + fabric.places[edge.to]);
  const float size = length(side);
  const float depth = cross(side, apart) / size;
  const float aside = abs(dot(side, apart)) / size;
  const float rounding = 1e-3f * fabric.spacing;
  const bool is_across_a_cut = abs(depth) <= rounding && aside <= 0.5f * size + rounding;
  return is_across_a_cut || depth < -0.1f * fabric.spacing ||
         aside > max(depth, 0) + own_neighbourhood * fabric.spacing;
}

// An outline cannot be about to cross itself while every side faces well away from one point.
bool may_fold(const Fabric& fabric, const Mote* nodes) {
  if (fabric.loops.size() > 1) return true;
  Vec2 middle{};
  for (const SkinEdge& edge : fabric.edges) middle += nodes[edge.from].position;
  middle = middle / static_cast<float>(fabric.edges.size());
  return std::ranges::any_of(fabric.edges, [&](const SkinEdge& edge) {
    const Vec2 side = nodes[edge.to].position - nodes[edge.from].position;
    const float height = cross(side, middle - nodes[edge.from].position);
    return !(height > 0 && height * height > fabric.spacing * fabric.spacing * dot(side, side));
  });
}

}  // namespace

void SkinContacts::add_stretches(const Swarm& swarm) {
  stretches_.clear();
  scratch_.entries.clear();
  for (u32 index = swarm.fluid_count; index < swarm.substances.size(); ++index) {
    const Substance& body = swarm.substances[index];
    const Mote* nodes = &swarm.motes[body.first];
    const bool folds = may_fold(*body.fabric, nodes);
    for (std::span<const SkinEdge> rest = body.fabric->edges; !rest.empty();) {
      const std::span<const SkinEdge> edges = rest.first(std::min<std::size_t>(edges_per_stretch, rest.size()));
      rest = rest.subspan(edges.size());
      Bounds box = empty_bounds;
      for (const SkinEdge& edge : edges) {
        for (const u32 node : {edge.from, edge.to}) box = merged({nodes[node].position, nodes[node].position}, box);
      }
      const Bounds reach = grown(box, 2 * swarm.leash + deepest_bite * body.spacing);
      scratch_.entries.push_back({reach, stretches_.size(), 0});
      stretches_.push_back({index, edges, box, reach, folds});
    }
  }
  tree_.build(scratch_);
}

// `near` is stretches of one body. A mote that is in front of all their sides is outside, and matters only if it can
// reach one in this round.
void SkinContacts::add_mote(const Swarm& swarm, u32 mote, std::span<const u64> near) {
  const Substance& body = swarm.substances[stretches_[item_of(near[0])].substance];
  const Substance& other = swarm.substances[swarm.substance_of[mote]];
  const bool is_own = &other == &body;
  const Vec2 point = swarm.motes[mote].position;
  const float travel = 2 * swarm.leash + other.radius;
  const float reach = travel + (is_own ? deepest_own_bite : deepest_bite) * body.spacing;
  const u32 first = candidates_.size();
  float least = huge;
  bool is_behind = false;
  for (const u64 entry : near) {
    const Stretch& stretch = stretches_[item_of(entry)];
    if (!contains(grown(stretch.reach, other.radius), {point, point})) continue;
    for (const SkinEdge& edge : stretch.edges) {
      const Vec2 a = swarm.motes[body.first + edge.from].position;
      const Vec2 b = swarm.motes[body.first + edge.to].position;
      const float squared = squared_distance_to(a, b, point);
      if (!(squared < reach * reach) || (is_own && !can_meet_itself(*body.fabric, mote - body.first, edge))) continue;
      least = min(least, squared);
      is_behind |= cross(point - a, b - a) <= 0;
      candidates_.push_back({mote, body.first + edge.from, body.first + edge.to, is_own || other.fabric == nullptr});
    }
  }
  if (!is_behind && least >= travel * travel) candidates_.resize(first);
  if (candidates_.size() > first) runs_.push_back({first, candidates_.size() - first});
}

void SkinContacts::add_nodes(const Swarm& swarm, const Stretch& stretch) {
  const Substance& body = swarm.substances[stretch.substance];
  found_.clear();
  tree_.search(grown(stretch.box, body.radius), [&](u32 index) {
    const u32 other = stretches_[index].substance;
    if (other == stretch.substance ? stretch.folds : layers_meet(body, swarm.substances[other]))
      found_.push_back(u64{other} << 32 | index);
  });
  for_each_group([&](u32 other, std::span<const u64> near) {
    const auto [low, high] = std::minmax(other, stretch.substance);
    if (std::ranges::binary_search(merged_, u64{low} << 32 | high)) return;
    for (const SkinEdge& edge : stretch.edges) add_mote(swarm, body.first + edge.from, near);
  });
}

void SkinContacts::add_particles(const Swarm& swarm, std::span<const Stretch> stretches) {
  const Substance& body = swarm.substances[stretches[0].substance];
  float radius = 0;
  for (u32 fluid = 0; fluid < swarm.fluid_count; ++fluid) radius = max(radius, swarm.substances[fluid].radius);
  found_.clear();
  for (const Stretch& stretch : stretches) {
    swarm.particle_cells.search(swarm.halfway(grown(stretch.reach, radius)), [&](u32 mote) {
      if (layers_meet(body, swarm.substances[swarm.substance_of[mote]]))
        found_.push_back(u64{mote} << 32 | static_cast<u32>(&stretch - stretches_.data()));
    });
  }
  for_each_group([&](u32 mote, std::span<const u64> near) { add_mote(swarm, mote, near); });
}

void SkinContacts::add_corners(const Swarm& swarm, const Substance& body, std::span<const SolidPiece> solids) {
  Bounds box = empty_bounds;
  for (const SkinEdge& edge : body.fabric->edges)
    box = merged(box, {swarm.motes[body.first + edge.from].position, swarm.motes[body.first + edge.from].position});
  for (u32 index = 0; index < solids.size(); ++index) {
    const SolidPiece& solid = solids[index];
    const Mover& mover = swarm.rigid.movers[solid.mover];
    const float reach = solid.radius + swarm.leash + mover.leash + deepest_bite * body.spacing;
    for (u32 corner = 0; corner < solid.core.count; ++corner) {
      const Vec2 point = apply(mover.anchor_pose, solid.core.corners[corner]);
      if (!overlaps(grown({point, point}, reach), box)) continue;
      const ColliderRecord& collider = swarm.objects->colliders[solid.collider];
      if (!layers_meet(body, collider) || swarm.is_held_by(body, collider.owner)) break;
      const u32 first = candidates_.size();
      for (const SkinEdge& edge : body.fabric->edges) {
        const Vec2 a = swarm.motes[body.first + edge.from].position;
        const Vec2 b = swarm.motes[body.first + edge.to].position;
        if (!(squared_distance_to(a, b, point) < reach * reach)) continue;
        const Vec2 inward = normalized(perpendicular(b - a));
        if (solid.is_one_way &&
            (dot(point - a, inward) > body.radius - solid.radius || !SolidContacts::blocks(swarm, solid, inward)))
          continue;
        candidates_.push_back(
            {corner_mark + most_corners * index + corner, body.first + edge.from, body.first + edge.to});
      }
      if (candidates_.size() > first) runs_.push_back({first, candidates_.size() - first});
    }
  }
}

void SkinContacts::begin_round(const Swarm& swarm, std::span<const SolidPiece> solids) {
  candidates_.clear();
  runs_.clear();
  if (swarm.skin_nodes.empty()) return;
  add_stretches(swarm);
  for (const Stretch& stretch : stretches_) add_nodes(swarm, stretch);
  for (const Stretch* first = stretches_.begin(); first != stretches_.end();) {
    const Substance& body = swarm.substances[first->substance];
    const std::span<const Stretch> own(first, (body.fabric->edges.size() + edges_per_stretch - 1) / edges_per_stretch);
    first += own.size();
    if (swarm.particle_count > 0) add_particles(swarm, own);
    add_corners(swarm, body, solids);
  }
}

}  // namespace carom::core
