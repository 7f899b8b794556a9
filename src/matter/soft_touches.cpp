// `report_soft_touches`, which workspace.hpp declares.
#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "matter/workspace.hpp"

namespace carom::core {

namespace {

bool overlaps_piece(const Fabric& fabric, std::span<const SoftNode> nodes, const Piece& piece, const Transform& frame) {
  const Hull core = core_of(piece);
  const Transform place = frame * piece.frame;
  int winding = 0;
  for (const SkinEdge& edge : fabric.edges) {
    const Vec2 a = unapply(place, nodes[edge.from].position);
    const Vec2 b = unapply(place, nodes[edge.to].position);
    if (approach_of(core, piece.radius, 0, a, b).distance < piece.radius ||
        length(a + nearest_share(a, b, {}) * (b - a)) < piece.depth)
      return true;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) winding += b.y > 0 ? 1 : -1;
  }
  return winding > 0;
}

void note_triggers(const Objects& objects, const SoftBodies& softs, u32 index, Array<NotedTouch>& touches) {
  const SoftRecord& record = softs.pool[index];
  search_colliders(objects, record.box, [&](u32 each) {
    const ColliderRecord& collider = objects.colliders[each];
    const TileGrid* grid = tiles_of(collider.outline);
    if (!layers_meet(record, collider) || !(collider.is_trigger() || (grid != nullptr && grid->set->any_trigger)))
      return;
    const Transform frame = frame_of(objects, collider);
    search_parts(collider.outline, seen_from(frame, record.box), Tiles::All, [&](u32 part) {
      const Piece piece = piece_at(collider.outline, part);
      if (surface_of(collider, part).trigger && overlaps(bounds_of(piece, frame), record.box) &&
          overlaps_piece(*record.fabric, softs.nodes[index], piece, frame))
        touches.push_back({index, {is_solo(part) ? party_of(objects, each, part) : party_of(objects, each)}});
    });
  });
}

}  // namespace

void report_soft_touches(Edit& edit, MatterWorkspace& workspace) {
  SoftBodies& softs = edit.state.things.edit<SoftBodies>();
  Array<NotedTouch>& now = workspace.touches;
  for (NotedTouch& each : now) {
    if (each.touch.other) each.touch.other = softs.pool.id_of(each.touch.other.index);
  }
  for (const Blob& blob : workspace.clusters.blobs) {
    if (blob.is_soft() && blob.is_active && edit.pairs.any_trigger) note_triggers(edit.objects, softs, blob.thing, now);
  }
  const auto key = [](const NotedTouch& each) { return std::pair(each.soft_body, each.touch.key()); };
  sort_items(now, [&](const NotedTouch& a, const NotedTouch& b) { return key(a) < key(b); });
  now.resize(static_cast<u32>(std::ranges::unique(now, {}, key).begin() - now.begin()));
  for (const Blob& blob : workspace.clusters.blobs) {
    if (!blob.is_soft() || !blob.is_active) continue;
    const auto report = [&](EventType type, const SoftTouch& touch) {
      edit.state.pending_events.push_back({.type = type,
                                           .b = touch.party,
                                           .tag = softs.pool[blob.thing].tag,
                                           .soft_body = softs.pool.id_of(blob.thing),
                                           .other_soft_body = touch.other});
    };
    const auto own = std::ranges::equal_range(now, blob.thing, {}, &NotedTouch::soft_body);
    Array<SoftTouch>& old = softs.touches.edit(blob.thing);
    for (const SoftTouch& touch : old) {
      if (!std::ranges::binary_search(own, std::pair(blob.thing, touch.key()), {}, key))
        report(EventType::SoftExit, touch);
    }
    for (const NotedTouch& each : own) {
      if (!std::ranges::binary_search(old, each.touch.key(), {}, &SoftTouch::key))
        report(EventType::SoftEnter, each.touch);
    }
    old.clear();
    for (const NotedTouch& each : own) old.push_back(each.touch);
  }
}

}  // namespace carom::core
