// Ropes in the hash and in a save.
#include "things/ropes/ropes.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

u64 Ropes::hash() const {
  return hash_pool(*this,
                   [&](HashPart part, u32 index) { return hash_by_layout(part, index, pool[index], nodes[index]); });
}

Ropes::Saved Ropes::describe() const { return {all_records(pool), all_items(nodes, pool.end()), pool.first_free}; }

void Ropes::rebuild(const Saved& saved, const Objects& objects) {
  if (saved.rope_nodes.size() != saved.ropes.size()) throw Error("rope_nodes", "do not go with the ropes");
  fill_pool(pool, "rope", saved.ropes, saved.free_rope, [&](RopeRecord rope, u32 index) {
    rope.settings = checked_rope(rope.settings, objects.tolerances);
    load = load.replacing(nullptr, &rope.settings);
    check_between("last_dt", rope.last_dt, rope.last_dt > 0 ? 1e-6f : 0, 1);
    const std::vector<RopeNode>& listed = saved.rope_nodes[index];
    if (listed.size() != static_cast<u32>(rope.settings.segments) + 1) throw Error("nodes", "do not fit its segments");
    for (const RopeNode& node : listed) {
      for (const Vec2 place : {node.position, node.previous})
        check_within("nodes", place, min(farthest_thing * objects.tolerances.range, 1e16f));
    }
    nodes.edit(index).assign(listed);
    return rope;
  });
}

}  // namespace carom::core
