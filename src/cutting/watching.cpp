#include "cutting/watching.hpp"

#include "base/sort.hpp"
#include "bodies/shape_source.hpp"
#include "geometry/regions/clipping.hpp"
#include "geometry/tiles/cut_cells.hpp"

namespace carom::core {

namespace {

bool is_watched(const ColliderRecord& record) {
  return record.slot.occupied() && record.breakable && record.owner != none;
}

bool is_same_source(const ShapeSource& a, const ShapeSource& b) {
  return a.kind == b.kind && a.loop == b.loop && a.radius == b.radius && a.a == b.a && a.b == b.b &&
         a.points == b.points;
}

std::vector<u32> differing_cells(const TileGrid& now, const TileGrid& old) {
  std::vector<u32> cells;
  if (&now == &old) return cells;
  now.cells.for_each_unshared(old.cells, [&](u32 cell) {
    if (now.cells[cell] != old.cells[cell]) cells.push_back(cell);
  });
  now.cuts.for_each_difference(old.cuts, [&](u32 cell, const CutCell* /*cut*/) { cells.push_back(cell); });
  sort_items(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

class Watch {
 public:
  Watch(const Objects& objects, const WatchedShapes& seen, Outlines outlines)
      : objects_(objects), seen_(seen), outlines_(outlines) {}

  void compare(u32 index) {
    const ColliderRecord nothing;
    const ColliderRecord& old = index < seen_.colliders.size() ? seen_.colliders[index] : nothing;
    const ColliderRecord& now = index < objects_.colliders.end() ? objects_.colliders[index] : nothing;
    const bool is_same =
        is_watched(old) && is_watched(now) && old.slot.generation == now.slot.generation && old.owner == now.owner;
    const Bounds old_bounds =
        is_watched(old) ? bounds_of(old.outline.piece, seen_.bodies[old.owner].placement.origin()) : empty_bounds;
    if (is_watched(old) && !is_same) {
      changes.push_back({.body = {old.owner, seen_.bodies[old.owner].slot.generation},
                         .collider = {index, old.slot.generation},
                         .whole = true,
                         .removed = true,
                         .bounds = old_bounds});
    }
    if (!is_watched(now)) return;
    const TileGrid* grid = tiles_of(now.outline);
    const TileGrid* old_grid = is_same ? tiles_of(old.outline) : nullptr;
    if (grid != nullptr && old_grid != nullptr && grid->set == old_grid->set) {
      for (const u32 cell : differing_cells(*grid, *old_grid)) {
        const Point center = lattice_to_cells(*grid, cell).origin;
        add(index, Extent{center, center}.grown(0.5 + overhang_of(*grid->set)).mapped(cells_to_shape(*grid->set)),
            false);
      }
    } else if (!is_same || grid != nullptr || !is_same_source(now.source, old.source)) {
      add(index, everywhere, true);
      if (is_same && objects_.bodies[now.owner].is_fixed())
        changes.back().bounds = merged(changes.back().bounds, old_bounds);
    }
  }

  std::vector<ShapeChange> changes;

 private:
  void add(u32 index, Extent area, bool whole) {
    const ColliderRecord& record = objects_.colliders[index];
    const Mapping to_owner = shape_to_owner(objects_, record);
    ShapeChange& change =
        changes.emplace_back(ShapeChange{objects_.bodies.id_of(record.owner), objects_.colliders.id_of(index), whole});
    const PointLoops matter =
        outlines_ == Outlines::Given ? clipped(matter_of(objects_, record, area), area) : PointLoops();
    change.outlines = edges_of(matter);
    if (whole)
      area = matter.empty() ? extent_of(bounds_of(record.outline.piece, {})).mapped(to_owner.inverse())
                            : extent_of(matter);
    change.area = area.bounds();
    change.bounds = area.mapped(mapping_of(frame_of(objects_, record)) * to_owner).bounds();
  }

  const Objects& objects_;
  const WatchedShapes& seen_;
  Outlines outlines_;
};

}  // namespace

std::vector<ShapeChange> watch_shapes(const Objects& objects, std::shared_ptr<const WatchedShapes>& seen,
                                      Outlines outlines) {
  if (seen == nullptr && !objects.any_breakable) return {};
  const WatchedShapes nothing{Paged<BodyRecord>(objects.heap), Paged<ColliderRecord>(objects.heap)};
  const WatchedShapes& old = seen == nullptr ? nothing : *seen;
  Watch watch(objects, old, outlines);
  objects.colliders.records.for_each_unshared(old.colliders, [&](u32 index) { watch.compare(index); });
  for (u32 index = objects.colliders.end(); index < old.colliders.size(); ++index) watch.compare(index);
  seen = std::make_shared<WatchedShapes>(WatchedShapes{objects.bodies.records, objects.colliders.records});
  return std::move(watch.changes);
}

}  // namespace carom::core
