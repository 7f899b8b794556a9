// The commands on soft bodies, but for cutting.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "bodies/mixing.hpp"
#include "edit/structure.hpp"
#include "geometry/regions/flattening.hpp"
#include "things/lookup.hpp"
#include "things/soft_bodies/soft_bodies.hpp"

namespace carom::core {

namespace {

/// In radians a second. It takes about 2,000 sub-steps in a sixtieth of a second.
constexpr float highest_soft_frequency = 2e5f;
constexpr float usual_nodes_across = 6;

std::shared_ptr<const Fabric> fabric_for(const SoftBodyDef& def, const Objects& objects) {
  const ShapeProbe probe(def.shape, {def.position, def.angle}, objects.tolerances);
  const float area = probe.outline.area.area;
  const float wanted = def.spacing.value_or(sqrt(area) / usual_nodes_across);
  check_between("spacing", wanted, objects.tolerances.slop, objects.tolerances.range);
  // A coarser mesh would not keep its shape.
  const float spacing = min(wanted, 0.5f * sqrt(area));
  const PointLoops loops = flattened(def.shape, wide(spacing) / 200);
  double perimeter = 0;
  for (const PointLoop& loop : loops) {
    for (Point last = loop.back(); const Point point : loop) perimeter += length(point - std::exchange(last, point));
  }
  if (wide(area / (0.866f * spacing * spacing)) + perimeter / wide(spacing) > most_soft_nodes)
    throw Error("spacing", "would give the soft body more than " + std::to_string(most_soft_nodes) + " nodes");
  const std::optional<TriangleMesh> mesh = mesh_of(loops, wide(spacing));
  if (!mesh) throw Error("shape", "must be one connected area, with no gap or neck that is too fine for its spacing");
  std::vector<Vec2> places;
  for (const Point point : mesh->points) places.push_back(narrow(point));
  std::vector<Weave> weaves;
  for (const Triangle& triangle : mesh->triangles) weaves.push_back({triangle});
  return make_fabric(places, weaves, objects.heap);
}

Vec2 within_top_speed(Vec2 velocity, const Tolerances& tolerances) {
  const Vec2 top{tolerances.top_speed, tolerances.top_speed};
  return min(max(velocity, -top), top);
}

u32 nearest_node(std::span<const SoftNode> nodes, Vec2 point) {
  const auto distance = [&](const SoftNode& node) { return length(node.position - point); };
  return static_cast<u32>(std::ranges::min_element(nodes, {}, distance) - nodes.begin());
}

}  // namespace

void check_soft_material(const SoftMaterial& material, const Fabric& fabric, const Tolerances& tolerances) {
  check_between("density", material.density, 1e-4f, 1e6f);
  check_between("stiffness", material.stiffness, 1e-4f, 1e12f);
  check_between("poisson", material.poisson, 0, 0.95f);
  check_between("damping", material.damping, 0, 10);
  check_between("friction", material.friction, 0, most_friction);
  check_between("pressure", material.pressure, 0, 1e12f);
  check_between("yield_strain", material.yield_strain, 0, 10);
  check_between("tear_strain", material.tear_strain, 0, 10);
  const float excess = Moduli(material, tolerances.meter).highest_frequency(fabric, 1) / highest_soft_frequency;
  if (!(excess <= 1)) {
    throw Error(material.pressure > material.stiffness ? "pressure" : "stiffness",
                "is " + text_of(excess * excess) +
                    " times too high for this density and spacing; widen the spacing, or use a rigid body");
  }
}

Bounds box_around(std::span<const SoftNode> nodes) {
  Bounds box = empty_bounds;
  for (const SoftNode& node : nodes) box = merged(box, {node.position, node.position});
  return box;
}

void sort_pins(Array<SoftPin>& pins) {
  sort_items(pins,
             [](const SoftPin& a, const SoftPin& b) { return std::pair(a.body, a.node) < std::pair(b.body, b.node); });
}

void SoftBodies::wake(Objects& objects, u32 index) {
  SoftRecord& record = pool.edit(index);
  if (record.quiet_time >= matter_sleep_delay) disturb_area(objects, record.box);
  record.quiet_time = 0;
  record.box = box_around(nodes[index]);
}

namespace command {

SoftBodyId execute(Edit& edit, const AddSoftBody& command) {
  const SoftBodyDef& def = command.soft_body;
  const Tolerances& tolerances = edit.objects.tolerances;
  check_within("velocity", def.velocity, tolerances.top_speed);
  check_within("angular_velocity", def.angular_velocity, top_spin);
  const std::shared_ptr<const Fabric> fabric = fabric_for(def, edit.objects);
  check_soft_material(def.material, *fabric, tolerances);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  check_count("nodes of soft bodies", all.node_count + fabric->places.size(), most_soft_nodes_in_all);
  const Transform frame{def.position, rotation_of(def.angle)};
  std::vector<SoftNode> nodes;
  for (const Vec2 place : fabric->places) {
    nodes.push_back({apply(frame, place)});
    check_within("position", nodes.back().position, tolerances.range);
  }
  const Vec2 center = rigid_part_of(*fabric, nodes).center;
  for (SoftNode& node : nodes)
    node.velocity =
        within_top_speed(def.velocity + def.angular_velocity * perpendicular(node.position - center), tolerances);
  const u32 index =
      all.pool.add({.material = def.material, .layer = def.layer, .mask = def.mask, .tag = def.tag, .fabric = fabric});
  all.nodes.edit(index).assign(nodes);
  all.node_count += nodes.size();
  edit.objects.any_matter = true;
  all.wake(edit.objects, index);
  return all.pool.id_of(index);
}

void execute(Edit& edit, const RemoveSoftBody& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  for (const SoftTouch& touch : all.touches[index]) {
    edit.state.pending_events.push_back({.type = EventType::SoftExit,
                                         .b = touch.party,
                                         .tag = all.pool[index].tag,
                                         .soft_body = command.soft_body,
                                         .other_soft_body = touch.other});
  }
  for (const SoftPin& pin : all.pins[index]) {
    if (edit.objects.bodies.holds(pin.body)) wake_free(edit, edit.objects.bodies[pin.body.index].owner);
  }
  disturb_area(edit.objects, all.pool[index].box);
  all.node_count -= all.nodes[index].size();
  all.nodes.edit(index).release_if_large();
  all.pins.edit(index).clear();
  all.touches.edit(index).clear();
  all.pool.remove(index);
}

void execute(Edit& edit, const SetSoftMaterial& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  check_soft_material(command.material, *all.pool[index].fabric, edit.objects.tolerances);
  all.pool.edit(index).material = command.material;
  all.wake(edit.objects, index);
}

void execute(Edit& edit, const SetSoftLayers& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  all.pool.edit(index).layer = command.layer;
  all.pool.edit(index).mask = command.mask;
  all.wake(edit.objects, index);
}

void execute(Edit& edit, const MoveSoftBody& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  const Tolerances& tolerances = edit.objects.tolerances;
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  const RigidPart now = rigid_part_of(*all.pool[index].fabric, all.nodes[index]);
  const Vec2 shift = command.motion.position.value_or(now.center) - now.center;
  const Vec2 velocity = command.motion.velocity.value_or(now.velocity);
  const float spin = command.motion.angular_velocity.value_or(now.spin);
  if (command.motion.position) {
    for (const Vec2 corner : {all.pool[index].box.min, all.pool[index].box.max})
      check_within("position", corner + shift, tolerances.range);
  }
  check_within("velocity", command.motion.velocity.value_or(Vec2{}), tolerances.top_speed);
  check_within("angular_velocity", command.motion.angular_velocity.value_or(0), top_spin);
  for (SoftNode& node : all.nodes.edit(index)) {
    node.velocity = within_top_speed(
        node.velocity + (velocity - now.velocity) + (spin - now.spin) * perpendicular(node.position - now.center),
        tolerances);
    node.position += shift;
  }
  if (command.motion.position) all.pool.edit(index).is_set_aside = false;
  all.wake(edit.objects, index);
}

void execute(Edit& edit, const PushSoftBody& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  const Tolerances& tolerances = edit.objects.tolerances;
  check_within("impulse", command.impulse, largest_amount);
  check_within("point", command.point.value_or(Vec2{}), tolerances.range);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  const Fabric& fabric = *all.pool[index].fabric;
  Array<SoftNode>& nodes = all.nodes.edit(index);
  const Vec2 middle = command.point ? nodes[nearest_node(nodes, *command.point)].position : Vec2{};
  const auto weight_at = [&](u32 node) {
    return command.point ? max(1 - length(nodes[node].position - middle) / (2 * fabric.spacing), 0) : 1;
  };
  float area = 0;
  for (u32 node = 0; node < nodes.size(); ++node) area += weight_at(node) * fabric.shares[node];
  const float mass = area * all.pool[index].material.density / (tolerances.meter * tolerances.meter);
  for (u32 node = 0; node < nodes.size(); ++node)
    nodes[node].velocity =
        within_top_speed(nodes[node].velocity + weight_at(node) / mass * command.impulse, tolerances);
  all.wake(edit.objects, index);
}

int execute(Edit& edit, const AttachSoftBody& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  const Objects& objects = edit.objects;
  const u32 body = command.body ? index_of(objects, command.body) : none;
  check_within("point", command.point, objects.tolerances.range);
  check_between("radius", command.radius, 0, objects.tolerances.range);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  const std::span<const SoftNode> nodes = all.nodes[index];
  const u32 nearest = nearest_node(nodes, command.point);
  const auto is_taken = [&](u32 node) {
    return node == nearest || length(nodes[node].position - command.point) <= command.radius;
  };
  Array<SoftPin>& pins = all.pins.edit(index);
  pins.erase_if([&](const SoftPin& pin) { return is_taken(pin.node); });
  const u32 before = pins.size();
  for (u32 node = 0; node < nodes.size(); ++node) {
    if (!is_taken(node)) continue;
    const Vec2 point = nodes[node].position;
    pins.push_back(
        {command.body, node,
         body == none ? point : solve(objects.bodies[body].stretch, unapply(origin_of(objects, body), point))});
  }
  sort_pins(pins);
  all.wake(edit.objects, index);
  return static_cast<int>(pins.size() - before);
}

void execute(Edit& edit, const DetachSoftBody& command) {
  const u32 index = index_in<SoftBodies>(edit.state, command.soft_body);
  if (command.body) wake_free(edit, edit.objects.bodies[index_of(edit.objects, command.body)].owner);
  SoftBodies& all = edit.state.things.edit<SoftBodies>();
  all.pins.edit(index).erase_if([&](const SoftPin& pin) { return pin.body == command.body; });
  all.wake(edit.objects, index);
}

}  // namespace command

}  // namespace carom::core
