// Soft bodies in the hash and in a save, and when what they are placed by changes.
#include "things/saved_pool.hpp"
#include "things/soft_bodies/soft_bodies.hpp"

namespace carom::core {

u64 SoftBodies::hash() const {
  return hash_pool(*this, [&](HashPart part, u32 index) {
    Hasher hasher(part, index);
    add_by_layout(hasher, pool[index]);
    add_by_layout(hasher, pins[index]);
    add_by_layout(hasher, touches[index]);
    if (pool[index].fabric != nullptr) hasher.add(pool[index].fabric->hash);
    for (const SoftNode& node : nodes[index]) hasher.add(bits_of(node.position)).add(bits_of(node.velocity));
    return hasher.result();
  });
}

SoftBodies::Saved SoftBodies::describe() const {
  Saved saved{all_records(pool), std::vector<SavedSoftShape>(pool.end()), pool.first_free};
  const auto copy = [](const auto& items) { return std::vector(items.begin(), items.end()); };
  for (u32 index = 0; index < pool.end(); ++index) {
    if (const Fabric* fabric = pool[index].fabric.get())
      saved.soft_shapes[index] = {copy(fabric->places), copy(fabric->weaves), copy(nodes[index]), copy(pins[index]),
                                  copy(touches[index])};
  }
  return saved;
}

void SoftBodies::rebuild(const Saved& saved, Objects& objects) {
  if (saved.soft_shapes.size() != saved.soft_bodies.size())
    throw Error("soft_shapes", "do not go with the soft bodies");
  const Tolerances& tolerances = objects.tolerances;
  objects.any_matter |= !saved.soft_bodies.empty();
  fill_pool(pool, "soft_body", saved.soft_bodies, saved.free_soft_body, [&](SoftRecord record, u32 index) {
    const SavedSoftShape& shape = saved.soft_shapes[index];
    if (shape.nodes.size() != shape.places.size()) throw Error("nodes", "do not go with their places");
    check_count("nodes of soft bodies", node_count += shape.nodes.size(), most_soft_nodes_in_all);
    for (const Vec2 place : shape.places) check_within("places", place, 2 * tolerances.range);
    record.fabric = make_fabric(shape.places, shape.weaves, heap);
    // Dents and cuts may have made it finer than a new one may be.
    Fabric coarse{heap};
    coarse.wave_number = record.fabric->wave_number / 64;
    check_soft_material(record.material, coarse, tolerances);
    check_between("quiet_time", record.quiet_time, 0, matter_sleep_delay + 1);
    for (const SoftNode& node : shape.nodes) check_particle({node.position, node.velocity}, tolerances);
    for (const SoftPin& pin : shape.pins) {
      if (pin.node >= shape.nodes.size()) throw Error("pins", "name a node that there is not");
      check_within("pins", pin.point, farthest_flight * tolerances.range);
    }
    record.box = box_around(shape.nodes);
    nodes.edit(index).assign(shape.nodes);
    pins.edit(index).assign(shape.pins);
    touches.edit(index).assign(shape.touches);
    return record;
  });
}

void SoftBodies::check_shift(const Objects& /*objects*/, FunctionRef<void(Vec2)> check) const {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    check(pool[index].box.min);
    check(pool[index].box.max);
  }
}

void SoftBodies::shift(Edit& /*edit*/, Vec2 origin) {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    for (SoftNode& node : nodes.edit(index)) node.position -= origin;
    for (SoftPin& pin : pins.edit(index)) {
      if (!pin.body) pin.point -= origin;
    }
    pool.edit(index).box = box_around(nodes[index]);
  }
}

void SoftBodies::follow_pieces(BodyId body, FunctionRef<void(BodyId&, Vec2&)> follow) {
  for (u32 index = 0; index < pool.end(); ++index) {
    pins.edit(index).erase_if([&](SoftPin& pin) {
      if (pin.body != body) return false;
      pool.edit(index).quiet_time = 0;
      follow(pin.body, pin.point);
      return !pin.body;
    });
    sort_pins(pins.edit(index));
  }
}

}  // namespace carom::core
