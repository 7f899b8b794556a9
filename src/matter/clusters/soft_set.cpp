#include "matter/clusters/soft_set.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

/// In sub-steps: how far ahead forces are found. With it a sub-step is stable up to 1.75 over the highest frequency.
constexpr float force_lead = 0.15f;
constexpr float stable_phase = 1.7f;
/// A sub-step allows for this many times the stretch that the step began with, up to the second.
constexpr float stretch_allowance = 1.15f;
constexpr float most_allowed_stretch = 3;
/// In spacings: how far a node keeps from what it touches, so that it is clearly on one side of a thin wall.
constexpr float skin_depth = 0.01f;
/// Damping is put off until this much is due, or the step ends.
constexpr float most_loss = 0.3f;
/// A triangle with this share of its area is hard. Springs alone would let a violent blow turn it inside out.
constexpr float crushed_share = 0.25f;
constexpr u32 crushing_passes = 6;
/// A gas is squeezed to at most this many times its pressure.
constexpr float most_gas_ratio = 8;

void add_gas(const Fabric& fabric, std::span<const Mote> nodes, float pressure, Vec2* sums) {
  const bool is_hollow = fabric.loops.back().area < -0.01f * fabric.spacing * fabric.spacing;
  for (u32 loop = is_hollow ? 1 : 0; loop < (is_hollow ? fabric.loops.size() : 1); ++loop) {
    const float rest = fabric.loops[loop].area;
    if (is_hollow && rest >= -0.01f * fabric.spacing * fabric.spacing) continue;
    const float ratio = 1 / max(area_within(fabric.edges_of(loop), nodes) / rest, 1 / most_gas_ratio);
    for (const SkinEdge& edge : fabric.edges_of(loop)) {
      const Vec2 inward = perpendicular(nodes[edge.to].position - nodes[edge.from].position);
      const Vec2 force = (is_hollow ? 0.5f : -0.5f) * pressure * ratio * inward;
      sums[edge.from] += force;
      sums[edge.to] += force;
    }
  }
}

// Impulses along the gradient of each triangle's area, which only take energy away.
void stop_crushing(const Fabric& fabric, std::span<Mote> nodes, const float* inverse_masses, float h) {
  const u32 count = fabric.elements.size();
  bool any = true;
  for (u32 pass = 0; pass < crushing_passes && std::exchange(any, false); ++pass) {
    for (u32 i = 0; i < count; ++i) {
      const Element& element = fabric.elements[pass % 2 == 0 ? i : count - 1 - i];
      const auto at = [&](u32 corner) { return nodes[element.nodes[corner % 3]].position; };
      std::array<Vec2, 3> gradients;
      float growth = 0;
      float mobility = 0;
      for (u32 corner = 0; corner < 3; ++corner) {
        gradients[corner] = 0.5f * perpendicular(at(corner + 2) - at(corner + 1));
        growth += dot(gradients[corner], nodes[element.nodes[corner]].velocity);
        mobility += inverse_masses[element.nodes[corner]] * dot(gradients[corner], gradients[corner]);
      }
      const float room = max(0.5f * cross(at(1) - at(0), at(2) - at(0)) - crushed_share * element.area, 0);
      if (!(growth < -room / h && mobility > 0)) continue;
      any = true;
      const float impulse = (-room / h - growth) / mobility;
      for (u32 corner = 0; corner < 3; ++corner)
        nodes[element.nodes[corner]].velocity += inverse_masses[element.nodes[corner]] * impulse * gradients[corner];
    }
  }
}

// In radians a second, roughly: half a wave across a square, and less for what is slender and so bends.
float wobble_frequency(const Fabric& fabric, const Moduli& moduli) {
  float area = 0;
  Vec2 sum{};
  float squares = 0;
  for (u32 node = 0; node < fabric.places.size(); ++node) {
    const Vec2 place = fabric.places[node] - fabric.places[0];
    area += fabric.shares[node];
    sum += fabric.shares[node] * place;
    squares += fabric.shares[node] * dot(place, place);
  }
  const float side_squared = max(6 * (squares / area - dot(sum / area, sum / area)), area);
  return pi * sqrt(2 * moduli.mu / side_squared) * area / side_squared;
}

}  // namespace

void SoftSet::add_holds(std::span<const SoftPin> pins, Substance& substance, Swarm& swarm) {
  const Objects& objects = *swarm.objects;
  substance.first_holder = swarm.holders.size();
  for (const SoftPin& pin : pins) {
    if (pin.body && (!objects.bodies.holds(pin.body) || objects.bodies[pin.body.index].owner == none)) continue;
    const u32 owner = pin.body ? objects.bodies[pin.body.index].owner : none;
    const u32 mover = owner == none ? 0 : swarm.rigid.mover_of(owner);
    const Vec2 point =
        owner == none ? pin.point
                      : apply(origin_of(objects, pin.body.index), objects.bodies[pin.body.index].stretch * pin.point);
    const Mover& holder = swarm.rigid.movers[mover];
    const Hold& hold =
        holds_.push_back({mover, substance.first + pin.node, unapply(holder.start, point - swarm.origin)});
    swarm.motes[hold.mote].position = point - swarm.origin;
    if (owner != none && !swarm.is_held_by(substance, owner)) {
      swarm.holders.push_back(owner);
      ++substance.holder_count;
    }
  }
}

float SoftSet::load(const SoftBodies* softs, const Clusters& clusters, const Cluster& cluster, Swarm& swarm) {
  const Tolerances& tolerances = swarm.objects->tolerances;
  members_.clear();
  holds_.clear();
  forces_.clear();
  widest_ = 0;
  float highest = 0;
  for (const u64 entry : cluster.blobs) {
    const Blob& blob = clusters.blobs[item_of(entry)];
    if (!blob.is_soft()) break;
    const SoftRecord& record = softs->pool[blob.thing];
    const Fabric& fabric = *record.fabric;
    const std::span<const SoftNode> nodes = softs->nodes[blob.thing];
    Substance& substance =
        swarm.substances.push_back({.thing = blob.thing,
                                    .layer = blob.layer,
                                    .mask = blob.mask,
                                    .spacing = fabric.spacing,
                                    .radius = max(skin_depth * fabric.spacing, 4 * tolerances.overlap_at(swarm.origin)),
                                    .friction = record.material.friction,
                                    .fabric = &fabric,
                                    .first = swarm.motes.size()});
    const float mass_per_area = record.material.density / (tolerances.meter * tolerances.meter);
    for (u32 node = 0; node < nodes.size(); ++node) {
      swarm.motes.push_back({nodes[node].position - swarm.origin, nodes[node].velocity});
      swarm.inverse_masses.push_back(1 / (mass_per_area * fabric.shares[node]));
      swarm.substance_of.push_back(swarm.substances.size() - 1);
    }
    for (const SkinEdge& edge : fabric.edges) swarm.skin_nodes.push_back(substance.first + edge.from);
    add_holds(softs->pins[blob.thing], substance, swarm);
    float squared = 1;
    for (const Element& element : fabric.elements) {
      const Matrix f = deformation_of(element, nodes);
      squared = max(dot(f.x, f.x) + dot(f.y, f.y) - 1, squared);
    }
    const Member& member = members_.push_back(
        {swarm.substances.size() - 1, forces_.size(), Moduli(record.material, tolerances.meter),
         min(stretch_allowance * sqrt(squared), most_allowed_stretch),
         2 * record.material.damping * wobble_frequency(fabric, Moduli(record.material, tolerances.meter)),
         mass_per_area});
    forces_.resize(forces_.size() + in_whole_groups(fabric.elements.size()));
    highest = max(highest, member.moduli.highest_frequency(fabric, member.stretch));
    widest_ = max(widest_, fabric.spacing);
  }
  sort_items(holds_,
             [](const Hold& a, const Hold& b) { return std::pair(a.mover, a.mote) < std::pair(b.mover, b.mote); });
  sums_.resize(swarm.motes.size());
  return members_.empty() ? huge : stable_phase / highest;
}

void SoftSet::begin_round(Swarm& swarm) {
  halfway_.clear();
  swarm.skin_insides.clear();
  for (const Member& member : members_) {
    const Substance& body = swarm.substances[member.substance];
    const Mote* nodes = &swarm.motes[body.first];
    for (u32 loop = 0; loop < body.fabric->loops.size(); ++loop) {
      const std::span<const SkinEdge> edges = body.fabric->edges_of(loop);
      for (u32 before = edges.back().from; const SkinEdge& edge : edges) {
        const Mote& node = nodes[edge.from];
        const Vec2 inward =
            normalized(perpendicular(nodes[edge.to].position - nodes[std::exchange(before, edge.from)].position));
        // Less than it ever keeps from a wall, since a crushed outline may have "inward" the wrong way round.
        swarm.skin_insides.push_back(node.position + 0.05f * body.radius * inward);
        halfway_.push_back(node.position + 0.5f * swarm.round_time * node.velocity);
      }
    }
  }
  swarm.skin_cells.build(halfway_, members_.empty() ? 1 : 4 * widest_);
}

void SoftSet::accelerate(const Member& member, Swarm& swarm) {
  const Substance& body = swarm.substances[member.substance];
  const Fabric& fabric = *body.fabric;
  const std::span<Mote> nodes(&swarm.motes[body.first], fabric.places.size());
  const FourFloats* force = &forces_[member.first_force];
  const float least_area =
      swarm.kernels->find_forces({nodes.data(), fabric.elements, &forces_[member.first_force], member.moduli.mu,
                                  member.moduli.lambda, force_lead * swarm.h, member.stretch * member.stretch});
  Vec2* const sums = &sums_[body.first];
  std::fill_n(sums, nodes.size(), Vec2{});
  for (const Element& element : fabric.elements) {
    const auto [x1, y1, x2, y2] = *force++;
    sums[element.nodes[0]] -= Vec2{x1 + x2, y1 + y2};
    sums[element.nodes[1]] += Vec2{x1, y1};
    sums[element.nodes[2]] += Vec2{x2, y2};
  }
  if (member.moduli.pressure > 0) add_gas(fabric, nodes, member.moduli.pressure, sums);
  const Vec2 fall = swarm.h * swarm.objects->settings.gravity;
  const float gain = swarm.h * member.density;
  const float* inverse_masses = &swarm.inverse_masses[body.first];
  for (u32 node = 0; node < nodes.size(); ++node)
    nodes[node].velocity += gain * inverse_masses[node] * sums[node] + fall;
  if (least_area < 2.5f * crushed_share) stop_crushing(fabric, nodes, inverse_masses, swarm.h);
}

void SoftSet::accelerate(Swarm& swarm) {
  constexpr u32 triangles_per_task = 1000;
  const u32 grain = std::max(triangles_per_task * members_.size() / std::max(forces_.size(), 1U), 1U);
  swarm.for_each(members_.size(), grain, [&](u32 begin, u32 end) {
    for (u32 i = begin; i < end; ++i) accelerate(members_[i], swarm);
  });
}

// The body and its nodes collide without bouncing. Taken about the nodes' common centre, that is a 2x2 system once the
// angle is eliminated.
void SoftSet::pull_holders(Swarm& swarm) const {
  for (const Hold* first = holds_.begin(); first != holds_.end();) {
    Mover& mover = swarm.rigid.movers[first->mover];
    const Hold* const end =
        std::find_if(first, holds_.end(), [&](const Hold& each) { return each.mover != first->mover; });
    const std::span<const Hold> holds(std::exchange(first, end), end);
    if (mover.inverse_mass == 0) continue;
    double mass = 0;
    double inertia = 0;
    double moment = 0;
    Point lever{0, 0};
    Point momentum{0, 0};
    for (const Hold& hold : holds) {
      const Vec2 arm = rotate(mover.pose.rotation, hold.arm);
      const double own = 1 / wide(swarm.inverse_masses[hold.mote]);
      const Point slip = wide(swarm.motes[hold.mote].velocity - mover.velocity_at(arm));
      mass += own;
      lever = lever + own * perpendicular(wide(arm));
      inertia += own * wide(dot(arm, arm));
      momentum = momentum + own * slip;
      moment += own * cross(wide(arm), slip);
    }
    const double total = mass + 1 / wide(mover.inverse_mass);
    const double turning = mover.inverse_inertia == 0
                               ? 0
                               : (moment - dot(lever, momentum) / total) /
                                     (inertia + 1 / wide(mover.inverse_inertia) - dot(lever, lever) / total);
    const Point change = (momentum - turning * lever) / total;
    swarm.rigid.push(mover, narrow(change / wide(mover.inverse_mass)),
                     turning == 0 ? 0 : narrow(turning / wide(mover.inverse_inertia)));
  }
  for (const Hold& hold : holds_) {
    const Mover& mover = swarm.rigid.movers[hold.mover];
    swarm.motes[hold.mote].velocity = mover.velocity_at(rotate(mover.pose.rotation, hold.arm));
  }
}

void SoftSet::follow_holders(Swarm& swarm) const {
  for (const Hold& hold : holds_)
    swarm.motes[hold.mote].position = apply(swarm.rigid.movers[hold.mover].pose, hold.arm);
}

void SoftSet::damp(Swarm& swarm, bool is_last) {
  for (Member& member : members_) {
    member.loss += member.damping * swarm.h;
    if (member.loss < most_loss && !is_last) continue;
    const float loss = std::exchange(member.loss, 0);
    const Substance& body = swarm.substances[member.substance];
    const std::span<Mote> nodes(&swarm.motes[body.first], body.fabric->places.size());
    const RigidPart whole = rigid_part_of(*body.fabric, nodes);
    const float kept = 1 / (1 + loss + 0.5f * loss * loss);
    for (Mote& node : nodes) {
      const Vec2 rigid = whole.velocity + whole.spin * perpendicular(node.position - whole.center);
      node.velocity = rigid + kept * (node.velocity - rigid);
    }
  }
}

}  // namespace carom::core
