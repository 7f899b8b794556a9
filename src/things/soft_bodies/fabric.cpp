#include "things/soft_bodies/fabric.hpp"

#include "base/checks.hpp"
#include "codec/hasher.hpp"

namespace carom::core {

namespace {

// Returns the largest eigenvalue of the sum of g g^T over the gradients g of its three shape functions.
double add_element(Fabric& fabric, const Weave& weave) {
  for (const u32 node : weave.nodes) {
    if (node >= fabric.places.size()) throw Error("triangles", "name a node that there is not");
  }
  const Point first = wide(fabric.places[weave.nodes[0]]);
  const Mapping sides{wide(fabric.places[weave.nodes[1]]) - first, wide(fabric.places[weave.nodes[2]]) - first};
  const Mapping dent = mapping_of(weave.dent);
  if (!(sides.determinant() > 0 && dent.determinant() > 0.5 && dent.stretch() < 10))
    throw Error("triangles", "must have an area");
  const Mapping inverse = (dent * sides).inverse();
  const float area = narrow(sides.determinant() / 2);
  fabric.elements.push_back({{narrow(inverse.x), narrow(inverse.y)}, area, weave.nodes});
  for (const u32 node : weave.nodes) fabric.shares[node] += area / 3;
  const Point second{inverse.x.x, inverse.y.x};
  const Point third{inverse.x.y, inverse.y.y};
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const Point gradient : {second + third, second, third}) {
    xx += gradient.x * gradient.x;
    xy += gradient.x * gradient.y;
    yy += gradient.y * gradient.y;
  }
  return (xx + yy) / 2 + length(Point{(xx - yy) / 2, xy});
}

void trace_skin(Fabric& fabric) {
  const std::vector<u32> twins = twins_in(fabric.weaves);
  const auto node_at = [&](u32 side) { return fabric.weaves[side / 3].nodes[side % 3]; };
  std::vector<bool> passed(twins.size());
  std::vector<std::pair<float, std::vector<SkinEdge>>> loops;
  for (u32 first = 0; first < twins.size(); ++first) {
    std::vector<SkinEdge> loop;
    double area = 0;
    for (u32 side = first; twins[side] == none && !passed[side];) {
      passed[side] = true;
      loop.push_back({node_at(side), node_at(next_side(side))});
      area += cross(wide(fabric.places[loop.back().from]), wide(fabric.places[loop.back().to])) / 2;
      for (side = next_side(side); twins[side] != none;) side = next_side(twins[side]);
    }
    // A crack inside it that has not opened yet is no hole.
    if (loop.size() > 2) loops.emplace_back(narrow(area), std::move(loop));
  }
  if (loops.empty()) throw Error("triangles", "must have an outline");
  std::ranges::stable_sort(loops, std::greater<>(), [](const auto& each) { return each.first; });
  for (const auto& [area, loop] : loops) {
    fabric.edges.append(loop);
    fabric.loops.push_back({fabric.edges.size(), area});
  }
}

}  // namespace

std::vector<u32> twins_in(std::span<const Weave> weaves) {
  std::vector<Triangle> triangles(weaves.size());
  std::ranges::transform(weaves, triangles.begin(), &Weave::nodes);
  std::vector<u32> twins = twins_of(triangles);
  for (u32 side = 0; side < twins.size(); ++side) {
    if ((weaves[side / 3].cuts >> side % 3 & 1) != 0 && twins[side] != none)
      twins[std::exchange(twins[side], none)] = none;
  }
  return twins;
}

std::shared_ptr<const Fabric> make_fabric(std::span<const Vec2> places, std::span<const Weave> weaves,
                                          const Heap& heap) {
  check_count("triangles of one soft body", weaves.size(), u64{2} * most_soft_nodes);
  const auto fabric = make_shared_on<Fabric>(heap, heap);
  fabric->places.assign(places);
  fabric->weaves.assign(weaves);
  fabric->shares.fill(fabric->places.size(), 0);
  std::vector<double> stiffnesses(places.size());
  Hasher hasher(HashPart::Fabric, 0);
  double area = 0;
  for (const Weave& weave : weaves) {
    const double sharpness = add_element(*fabric, weave);
    area += wide(fabric->elements.back().area);
    for (const u32 node : weave.nodes) {
      stiffnesses[node] += sharpness * wide(fabric->elements.back().area);
      hasher.add(node);
    }
    hasher.add(weave.cuts).add(bits_of(weave.dent.x)).add(bits_of(weave.dent.y));
  }
  for (u32 node = 0; node < places.size(); ++node) {
    if (!(fabric->shares[node] > 0)) throw Error("nodes", "must each belong to a triangle");
    fabric->wave_number = max(fabric->wave_number, narrow(std::sqrt(stiffnesses[node] / wide(fabric->shares[node]))));
    hasher.add(bits_of(places[node]));
  }
  trace_skin(*fabric);
  fabric->area = narrow(area);
  // An equilateral triangle of side a has the area 0.433 a^2.
  fabric->spacing = narrow(std::sqrt(area / static_cast<double>(weaves.size()) / 0.433));
  fabric->hash = hasher.result();
  return fabric;
}

float area_within(std::span<const SkinEdge> loop, std::span<const SoftNode> nodes) {
  const Vec2 origin = nodes[loop[0].from].position;
  float sum = 0;
  for (const SkinEdge& edge : loop) sum += cross(nodes[edge.from].position - origin, nodes[edge.to].position - origin);
  return sum / 2;
}

RigidPart rigid_part_of(const Fabric& fabric, std::span<const SoftNode> nodes) {
  const Point origin = wide(nodes[0].position);
  double weight = 0;
  double moment = 0;
  double inertia = 0;
  Point center{0, 0};
  Point velocity{0, 0};
  for (u32 i = 0; i < nodes.size(); ++i) {
    const double share = wide(fabric.shares[i]);
    const Point arm = wide(nodes[i].position) - origin;
    weight += share;
    center = center + share * arm;
    velocity = velocity + share * wide(nodes[i].velocity);
    moment += share * cross(arm, wide(nodes[i].velocity));
    inertia += share * dot(arm, arm);
  }
  inertia -= dot(center, center) / weight;
  moment -= cross(center, velocity) / weight;
  return {narrow(origin + center / weight), narrow(velocity / weight), inertia > 0 ? narrow(moment / inertia) : 0};
}

Moduli::Moduli(const SoftMaterial& material, float meter)
    : mu(material.stiffness / (2 * (1 + material.poisson)) / material.density * meter * meter),
      lambda(2 * mu * material.poisson / (1 - material.poisson)),
      pressure(material.pressure / material.density * meter * meter) {}

}  // namespace carom::core
