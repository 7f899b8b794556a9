// Dents, tears and cuts: what changes a soft body's fabric.
#include "base/checks.hpp"
#include "base/disjoint_sets.hpp"
#include "base/sort.hpp"
#include "things/lookup.hpp"
#include "things/soft_bodies/soft_bodies.hpp"

namespace carom::core {

namespace {

/// A dent lengthens a triangle by at most this factor, which bounds the sub-steps that it needs.
constexpr double deepest_dent = 2.5;

/// The stretch of a deformation, without its rotation: `mean` along all axes, plus and minus the length of `shear`
/// along the two principal ones. The longer lies at half the angle of `shear`.
struct Strain {
  float mean;
  Vec2 shear;

  explicit Strain(const Matrix& f) {
    const Vec2 turn{f.x.x + f.y.y, f.x.y - f.y.x};
    const Vec2 unit = normalized(turn, {1, 0});
    mean = 0.5f * length(turn);
    shear = 0.5f * unrotate({unit.x, unit.y}, {f.x.x - f.y.y, f.x.y + f.y.x});
  }
};

/// A soft body while its fabric is being changed.
struct Cloth {
  std::vector<Vec2> places;
  std::vector<Weave> weaves;
  std::vector<SoftNode> nodes;
  std::vector<SoftPin> pins;

  Cloth() = default;
  Cloth(const SoftBodies& all, u32 index) {
    const Fabric& fabric = *all.pool[index].fabric;
    places.assign(fabric.places.begin(), fabric.places.end());
    weaves.assign(fabric.weaves.begin(), fabric.weaves.end());
    nodes.assign(all.nodes[index].begin(), all.nodes[index].end());
    pins.assign(all.pins[index].begin(), all.pins[index].end());
  }

  [[nodiscard]] u32 node_at(u32 side) const { return weaves[side / 3].nodes[side % 3]; }
  void cut(u32 side) { weaves[side / 3].cuts |= static_cast<u8>(1U << side % 3); }

  /// Each fan of triangles around a node gets a node of its own, and each connected part a cloth. The largest is first.
  [[nodiscard]] std::vector<Cloth> parted() const {
    const std::vector<u32> twins = twins_in(weaves);
    DisjointSets fans(twins.size());
    DisjointSets parts(weaves.size());
    for (u32 side = 0; side < twins.size(); ++side) {
      if (twins[side] == none) continue;
      fans.unite(side, next_side(twins[side]));
      parts.unite(side / 3, twins[side] / 3);
    }
    std::vector<Cloth> cloths;
    std::vector<u32> cloth_of(weaves.size());
    std::vector<u32> numbers(twins.size());
    std::vector<u32> pin_at(nodes.size(), none);
    for (u32 i = 0; i < pins.size(); ++i) pin_at[pins[i].node] = i;
    for (u32 side = 0; side < twins.size(); ++side) {
      if (side % 3 == 0 && parts.find(side / 3) == side / 3) {
        cloth_of[side / 3] = static_cast<u32>(cloths.size());
        cloths.emplace_back();
      }
      Cloth& cloth = cloths[cloth_of[parts.find(side / 3)]];
      if (side % 3 == 0) cloth.weaves.push_back(weaves[side / 3]);
      if (const u32 old = node_at(side); fans.find(side) == side) {
        numbers[side] = static_cast<u32>(cloth.nodes.size());
        cloth.places.push_back(places[old]);
        cloth.nodes.push_back(nodes[old]);
        if (pin_at[old] != none) cloth.pins.push_back({pins[pin_at[old]].body, numbers[side], pins[pin_at[old]].point});
      }
      cloth.weaves.back().nodes[side % 3] = numbers[fans.find(side)];
    }
    std::ranges::stable_sort(cloths, std::greater<>(), [](const Cloth& each) { return each.weaves.size(); });
    return cloths;
  }
};

u32 count_holes(const Fabric& fabric) {
  const float least = 0.01f * fabric.spacing * fabric.spacing;
  return static_cast<u32>(
      std::ranges::count_if(fabric.loops, [&](const SkinLoop& loop) { return loop.area < -least; }));
}

// The parts keep the momentum that the whole had, also where a cut has moved nodes.
std::vector<SoftBodyId> come_apart(Edit& edit, u32 index, const Cloth& whole, Vec2 point) {
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  const std::vector<Cloth> cloths = whole.parted();
  SoftRecord record = all.pool[index];
  const Vec2 velocity = rigid_part_of(*record.fabric, all.nodes[index]).velocity;
  u64 node_count = all.node_count - all.nodes[index].size();
  std::vector<std::shared_ptr<const Fabric>> fabrics;
  Vec2 gained{};
  for (const Cloth& cloth : cloths) {
    fabrics.push_back(make_fabric(cloth.places, cloth.weaves, all.heap));
    node_count += cloth.nodes.size();
    gained +=
        fabrics.back()->area / record.fabric->area * (rigid_part_of(*fabrics.back(), cloth.nodes).velocity - velocity);
  }
  check_count("nodes of soft bodies", node_count, most_soft_nodes_in_all);
  all.node_count = node_count;
  const u32 holes = count_holes(*record.fabric);
  std::vector<SoftBodyId> pieces;
  for (std::size_t i = 0; i < cloths.size(); ++i) {
    SoftRecord piece = record;
    piece.fabric = fabrics[i];
    // Its gas is gone once its skin is open.
    if (holes == 0 || count_holes(*piece.fabric) < holes) piece.material.pressure = 0;
    const u32 slot = i == 0 ? index : all.pool.add(piece);
    if (i == 0) all.pool.edit(index) = piece;
    all.nodes.edit(slot).assign(cloths[i].nodes);
    for (SoftNode& node : all.nodes.edit(slot)) node.velocity -= gained;
    all.pins.edit(slot).assign(cloths[i].pins);
    sort_pins(all.pins.edit(slot));
    all.wake(edit.objects, slot);
    if (i > 0) pieces.push_back(all.pool.id_of(slot));
    if (i > 0) note_birth(edit.engine, pieces.back());
    if (i == 0 && cloths.size() > 1) continue;
    edit.state.pending_events.push_back({.type = EventType::Tear,
                                         .point = point,
                                         .tag = record.tag,
                                         .soft_body = all.pool.id_of(index),
                                         .other_soft_body = i == 0 ? SoftBodyId{} : pieces.back()});
  }
  return pieces;
}

// The shear beyond the yield strain goes into the shape at rest, which keeps its area.
void dent(SoftBodies& all, u32 index) {
  const SoftRecord& record = all.pool[index];
  const Fabric& fabric = *record.fabric;
  std::vector<Weave> weaves;
  for (u32 i = 0; i < fabric.elements.size(); ++i) {
    const Strain strain(deformation_of(fabric.elements[i], all.nodes[index]));
    const float size = 2 * length(strain.shear);
    // A hair beyond, so that what has just yielded does not do so again in every step.
    if (size <= 1.02f * record.material.yield_strain || 2 * strain.mean <= size) continue;
    const Point flow = wide((1 - record.material.yield_strain / size) / strain.mean * strain.shear);
    const double scale = 1 / std::sqrt(1 - dot(flow, flow));
    const Mapping next = Mapping{scale * Point{1 + flow.x, flow.y}, scale * Point{flow.y, 1 - flow.x}} *
                         mapping_of(fabric.weaves[i].dent);
    if (!(next.stretch() <= deepest_dent)) continue;
    if (weaves.empty()) weaves.assign(fabric.weaves.begin(), fabric.weaves.end());
    weaves[i].dent = {narrow(next.x), narrow(next.y)};
  }
  if (weaves.empty()) return;
  const std::shared_ptr<const Fabric> dented = make_fabric(fabric.places, weaves, all.heap);
  all.pool.edit(index).fabric = dented;
}

// An inner side parts when the two triangles beside it are stretched across it. Around each node only the worst does in
// one step, since that relieves the others.
void tear(Edit& edit, SoftBodies& all, u32 index) {
  const SoftRecord& record = all.pool[index];
  const Fabric& fabric = *record.fabric;
  const std::span<const SoftNode> nodes = all.nodes[index];
  const float limit = 1 + record.material.tear_strain;
  const auto stretch_across = [&](u32 side) {
    const Weave& weave = fabric.weaves[side / 3];
    const Matrix deformation = deformation_of(fabric.elements[side / 3], nodes) * weave.dent;
    return length(deformation * normalized(perpendicular(fabric.places[weave.nodes[next_side(side) % 3]] -
                                                         fabric.places[weave.nodes[side % 3]])));
  };
  bool any = false;
  for (u32 i = 0; i < fabric.elements.size() && !any; ++i) {
    const Strain strain(deformation_of(fabric.elements[i], nodes) * fabric.weaves[i].dent);
    any = strain.mean + length(strain.shear) > limit;
  }
  if (!any) return;
  const std::vector<u32> twins = twins_in(fabric.weaves);
  std::vector<std::pair<float, u32>> strained;
  for (u32 side = 0; side < twins.size(); ++side) {
    if (twins[side] == none || twins[side] < side) continue;
    if (const float stretch = 0.5f * (stretch_across(side) + stretch_across(twins[side])); stretch > limit)
      strained.emplace_back(-stretch, side);
  }
  if (strained.empty()) return;
  sort_items(strained);
  Cloth cloth(all, index);
  std::vector<bool> relieved(nodes.size());
  for (const auto& [stretch, side] : strained) {
    const std::array around{cloth.node_at(side), cloth.node_at(twins[side]), cloth.node_at(previous_side(side)),
                            cloth.node_at(previous_side(twins[side]))};
    if (std::ranges::any_of(around, [&](u32 node) { return relieved[node]; })) continue;
    for (const u32 node : around) relieved[node] = true;
    cloth.cut(side);
  }
  const u32 worst = strained[0].second;
  if (all.node_count + 2 * strained.size() <= most_soft_nodes_in_all)
    come_apart(edit, index, cloth,
               0.5f * (nodes[cloth.node_at(worst)].position + nodes[cloth.node_at(twins[worst])].position));
}

// Of each side that the stroke crosses, the nearer node slides along it to the crossing, so the cut is straight.
void snap_to_stroke(Cloth& cloth, const std::vector<u32>& twins, Vec2 from, Vec2 to) {
  const Cloth old = cloth;
  std::vector<bool> is_outer(old.nodes.size());
  for (u32 side = 0; side < twins.size(); ++side) {
    if (twins[side] == none) is_outer[old.node_at(side)] = true;
  }
  std::vector<float> moves(old.nodes.size(), 0.5f);
  for (u32 side = 0; side < twins.size(); ++side) {
    for (const auto& [near, far] : {std::pair(old.node_at(side), old.node_at(next_side(side))),
                                    std::pair(old.node_at(next_side(side)), old.node_at(side))}) {
      const float start = cross(to - from, old.nodes[near].position - from);
      const float end = cross(to - from, old.nodes[far].position - from);
      if ((start > 0) == (end > 0) || (is_outer[near] && twins[side] != none)) continue;
      const float share = start / (start - end);
      const Vec2 point = old.nodes[near].position + share * (old.nodes[far].position - old.nodes[near].position);
      if (share >= moves[near] || dot(point - from, to - from) < 0 || dot(point - to, to - from) > 0) continue;
      moves[near] = share;
      cloth.nodes[near].position = point;
      cloth.places[near] = old.places[near] + share * (old.places[far] - old.places[near]);
    }
  }
  // A node goes back if a triangle has grown thin, or if it was a corner, which gave the body some of its area.
  const auto area_in = [](const Cloth& in, const Triangle& t) {
    return cross(in.places[t[1]] - in.places[t[0]], in.places[t[2]] - in.places[t[0]]);
  };
  const auto put_back = [&](u32 node) {
    cloth.nodes[node] = old.nodes[node];
    return std::exchange(cloth.places[node], old.places[node]) != old.places[node];
  };
  for (u32 side = 0; side < twins.size(); ++side) {
    if (twins[side] != none) continue;
    u32 next = next_side(side);
    while (twins[next] != none) next = next_side(twins[next]);
    const Vec2 corner = old.places[old.node_at(next)];
    if (dot(normalized(corner - old.places[old.node_at(side)]),
            normalized(old.places[old.node_at(next_side(next))] - corner)) < 0.9f)
      put_back(old.node_at(next));
  }
  for (const SoftPin& pin : old.pins) put_back(pin.node);
  for (bool any = true; std::exchange(any, false);) {
    for (const Weave& weave : cloth.weaves) {
      if (area_in(cloth, weave.nodes) >= 0.25f * area_in(old, weave.nodes)) continue;
      for (const u32 node : weave.nodes) any |= put_back(node);
    }
  }
}

}  // namespace

std::vector<SoftBodyId> command::execute(Edit& edit, const CutSoftBody& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  const auto [id, from, to] = command;
  check_within("from", from, edit.objects.tolerances.range);
  check_within("to", to, edit.objects.tolerances.range);
  if (length(to - from) < edit.objects.tolerances.smallest) throw Error("to", "must not be where the stroke starts");
  Cloth cloth(*edit.state.things.find<SoftBodies>(), index);
  const std::vector<u32> twins = twins_in(cloth.weaves);
  snap_to_stroke(cloth, twins, from, to);
  const auto is_left = [&, from = from, to = to](u32 triangle) {
    Vec2 sum{};
    for (const u32 node : cloth.weaves[triangle].nodes) sum += cloth.nodes[node].position - from;
    return cross(to - from, sum) > 0;
  };
  std::optional<Vec2> point;
  for (u32 side = 0; side < twins.size(); ++side) {
    if (twins[side] == none || is_left(side / 3) == is_left(twins[side] / 3)) continue;
    const Vec2 middle =
        0.5f * (cloth.nodes[cloth.node_at(side)].position + cloth.nodes[cloth.node_at(twins[side])].position);
    if (dot(middle - from, to - from) < 0 || dot(middle - to, to - from) > 0) continue;
    cloth.cut(side);
    point = middle;
  }
  return point ? come_apart(edit, index, cloth, *point) : std::vector<SoftBodyId>();
}

void SoftBodies::after_step(Edit& edit, float /*dt*/) {
  for (u32 index = 0, end = pool.end(); index < end; ++index) {
    if (!pool[index].is_awake()) continue;
    if (pool[index].material.yield_strain > 0) dent(*this, index);
    if (pool[index].material.tear_strain > 0) tear(edit, *this, index);
  }
}

}  // namespace carom::core
