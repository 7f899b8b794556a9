// Parts soft bodies that are so deep in each other that the nearest side no longer shows the way out.
#include "bodies/filters.hpp"
#include "matter/contacts/skin_contacts.hpp"

namespace carom::core {

namespace {

std::span<Mote> nodes_of(Swarm& swarm, const Substance& body) {
  return {&swarm.motes[body.first], body.fabric->places.size()};
}

bool is_deep_in(const Fabric& fabric, std::span<const Mote> nodes, Vec2 point) {
  const float depth = 0.25f * deepest_bite * fabric.spacing;
  bool is_inside = false;
  for (const SkinEdge& edge : fabric.edges) {
    const Vec2 a = nodes[edge.from].position - point;
    const Vec2 b = nodes[edge.to].position - point;
    const Vec2 gap = a + nearest_share(a, b, {}) * (b - a);
    if (dot(gap, gap) < depth * depth) return false;
    is_inside ^= (a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0);
  }
  return is_inside;
}

// They stop approaching as rigid bodies would, and are moved apart without gaining speed.
void part(Swarm& swarm, const Substance& first, const Substance& second) {
  const auto inverse_mass = [&](const Substance& body) {
    return swarm.inverse_masses[body.first] * body.fabric->shares[0] / body.fabric->area;
  };
  const RigidPart a = rigid_part_of(*first.fabric, nodes_of(swarm, first));
  const RigidPart b = rigid_part_of(*second.fabric, nodes_of(swarm, second));
  const Vec2 way = normalized(b.center - a.center, {1, 0});
  const Vec2 kick = max(dot(a.velocity - b.velocity, way), 0) * way;
  const Vec2 shift =
      min(unburying_speed * swarm.objects->tolerances.meter * swarm.round_time, 0.5f * swarm.leash) * way;
  const float share = inverse_mass(second) / (inverse_mass(first) + inverse_mass(second));
  for (const auto& [body, weight] : {std::pair(&first, share - 1), std::pair(&second, share)}) {
    for (Mote& node : nodes_of(swarm, *body)) node = {node.position + weight * shift, node.velocity + weight * kick};
  }
}

}  // namespace

void SkinContacts::part_merged(Swarm& swarm) {
  merged_.clear();
  if (swarm.substances.size() < swarm.fluid_count + 2) return;
  scratch_.entries.clear();
  boxes_.clear();
  for (u32 index = swarm.fluid_count; index < swarm.substances.size(); ++index)
    scratch_.entries.push_back({boxes_.push_back(box_around(nodes_of(swarm, swarm.substances[index]))), index, 0});
  tree_.build(scratch_);
  for (u32 index = swarm.fluid_count; index < swarm.substances.size(); ++index) {
    const Substance& body = swarm.substances[index];
    const Bounds box = boxes_[index - swarm.fluid_count];
    tree_.search(box, [&](u32 other) {
      const Substance& host = swarm.substances[other];
      const Bounds theirs = boxes_[other - swarm.fluid_count];
      const Vec2 middle = 0.5f * (max(box.min, theirs.min) + min(box.max, theirs.max));
      if (other > index && layers_meet(body, host) && is_deep_in(*host.fabric, nodes_of(swarm, host), middle) &&
          is_deep_in(*body.fabric, nodes_of(swarm, body), middle))
        merged_.push_back(u64{index} << 32 | other);
    });
  }
  sort_items(merged_);
  for (const u64 pair : merged_)
    part(swarm, swarm.substances[static_cast<u32>(pair >> 32)], swarm.substances[item_of(pair)]);
}

}  // namespace carom::core
