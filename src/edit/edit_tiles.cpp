// The command on a tilemap's cells.
#include "base/sort.hpp"
#include "collision/proxies.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"
#include "state/workspace.hpp"

namespace carom::core {

void depart_tile(Edit& edit, u32 collider, u32 cell) {
  const TileGrid& grid = *tiles_of(edit.objects.colliders[collider].outline);
  const u32 first = cell << grid.set->piece_bits | (grid.set->kinds[grid.cells[cell]].solo ? solo_part : 0);
  if (grid.cells[cell] == 0 || edit.state.step_count == 0) return;
  const u32 last = first + ((1U << grid.set->piece_bits) - 1);
  edit.pairs.departures.push_back({collider, party_of(edit.objects, collider, first), first, last});
}

// Refreshes the colliders near a cell as if they had been edited. Refreshing the map would wake every body on it.
void stir_near_cells(Edit& edit, u32 collider, const Bounds& cells) {
  Objects& objects = edit.objects;
  const ColliderRecord& map = objects.colliders[collider];
  disturb_area(objects, cells);
  Array<u32>& near = edit.list;
  near.clear();
  for_each_image(objects, map.owner, cells, [&](int /*image*/, const Bounds& box) {
    search_colliders(objects, box, [&](u32 index) {
      const ColliderRecord& other = objects.colliders[index];
      const bool is_level =
          objects.bodies[other.owner].is_fixed() && other.proxy == none && other.first_resting_pair == none;
      if (is_level || tiles_of(other.outline) != nullptr || other.owner == map.owner) return;
      if (overlaps(bounds_of(other.outline.piece, frame_of(objects, other)), box)) near.push_back(index);
    });
  });
  sort_items(near);
  for (const u32 index : near) {
    wake_free(edit, objects.colliders[index].owner);
    refresh_collider(edit, index, false, Cause::Role);
  }
}

Bounds reach_of_cell(const Objects& objects, const ColliderRecord& map, u32 cell) {
  const TileSet& set = *tiles_of(map.outline)->set;
  const u32 row = cell / set.source.columns;
  Bounds box = empty_bounds;
  for (const float across : {set.reach.min.x, set.reach.max.x}) {
    for (const float along : {set.reach.min.y, set.reach.max.y}) {
      const Vec2 corner = narrow(set.center_of(cell % set.source.columns + wide(across), row + wide(along)));
      box = merged(box, {corner, corner});
    }
  }
  box = transformed(box, frame_of(objects, map));
  return grown(box, objects.tolerances.margin + 2 * objects.tolerances.overlap_at(box.max));
}

void depart_tiles(Edit& edit, u32 collider) {
  const ColliderRecord& record = edit.objects.colliders[collider];
  const TileGrid* grid = tiles_of(record.outline);
  if (grid == nullptr || record.owner == none) return;
  rouse_pairs(edit.objects, edit.pairs, collider);
  Array<u64>& cells = edit.engine.workspace->arcade.keys;
  cells.clear();
  for (const Array<Pair>* list : {&edit.pairs.awake, &edit.pairs.roused}) {
    for (const Pair& pair : *list) {
      const u32 part = pair.a == collider ? pair.part_a : pair.b == collider ? pair.part_b : none;
      if (is_solo(part) && grid->has_part(part) && pair.matters()) cells.push_back(grid->cell_of(part));
    }
  }
  sort_items(cells);
  for (const u64 cell : std::span(cells.begin(), std::unique(cells.begin(), cells.end()))) {
    depart_tile(edit, collider, static_cast<u32>(cell));
  }
}

void command::execute(Edit& edit, const SetTile& command) {
  Objects& objects = edit.objects;
  const u32 collider = index_of(objects, command.collider);
  const TileGrid* grid = tiles_of(objects.colliders[collider].outline);
  if (grid == nullptr || grid->is_terrain()) throw Error("collider", "is not a tilemap");
  const u32 cell = grid->index_of(command.cell);
  if (cell == none) {
    const auto text = [](Cell place) {
      return "(" + std::to_string(place.column) + ", " + std::to_string(place.row) + ")";
    };
    throw Error("cell", text(command.cell) + " is outside the map, which runs from " + text(grid->place_of(0)) +
                            " to " + text(grid->place_of(grid->cells.size() - 1)));
  }
  if (command.tile >= grid->set->kinds.size()) {
    throw Error("tile", "there is no tile " + std::to_string(command.tile) + " among " +
                            std::to_string(grid->set->kinds.size() - 1));
  }
  if (grid->cells[cell] == command.tile && grid->cuts[cell] == nullptr) return;
  if (const CutCell* cut = grid->cuts[cell]) objects.shape_load.points -= cut->corners.size();
  const bool in_world = objects.colliders[collider].owner != none;
  if (in_world) depart_tile(edit, collider, cell);
  set_tile(objects.colliders.edit(collider).outline, cell, command.tile);
  if (in_world) stir_near_cells(edit, collider, reach_of_cell(objects, objects.colliders[collider], cell));
}

}  // namespace carom::core
