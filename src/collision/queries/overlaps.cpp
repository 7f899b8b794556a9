// Overlaps and distances.
#include "base/sort.hpp"
#include "collision/queries/queries.hpp"
#include "collision/queries/search.hpp"

namespace carom::core {

namespace {

/// Whether a piece's origin is deep in a compound. That catches a thin shape on a seam, which is deep in neither piece.
bool is_buried(const Convex& shape, const Outline& outline, const Transform& frame, double depth) {
  return outline.is_compound() && is_inside(outline, precise_unapply(frame, shape.origin), depth);
}

/// Moves a gap that ends between two pieces of a compound out to its surface.
Gap on_surface(const PartGap& found, const Outline& outline, const Transform& frame) {
  Gap gap = found.gap;
  if (!is_inner_side(outline, found.part, gap.side)) return gap;
  const Gap outer = nearest_outer_side(outline, precise_unapply(frame, gap.on_a), infinity);
  gap.on_b = precise_apply(frame, outer.on_b);
  gap.normal = rotate(frame.rotation, outer.normal);
  return gap;
}

}  // namespace

PartGap gap_to_outline(const Convex& shape, const Outline& outline, const Transform& frame, double limit, Tiles tiles) {
  Leader nearest{.key = limit};
  Gap best;
  const auto gauge = [&] { return DistanceGauge(bounds_in(frame, shape)); };
  walk_parts(outline, gauge, limit, tiles, [&](u32 part) {
    const Gap gap = gap_between(shape, Convex(piece_at(outline, part), frame));
    if (!nearest.is_beaten_by(gap.distance, part)) return;
    nearest = {gap.distance, part};
    best = gap;
    limit = std::max(gap.distance, 0.0);
  });
  return {best, nearest.index};
}

std::vector<Party> overlapping(const Objects& objects, const Probe& probe, const Filter& filter) {
  // Each entry is a collider, the reporting cell or 0, and a part.
  std::vector<std::array<u32, 3>> found;
  for (const Piece& piece : probe.outline.pieces()) {
    const Convex shape(piece, probe.frame);
    const auto test = [&](u32 collider, const ColliderRecord& record, const Transform& frame) {
      const double rounding = rounding_of(record.outline.piece) + rounding_of(probe.outline.piece);
      const TileGrid* grid = tiles_of(record.outline);
      const auto note = [&](u32 part, const Gap& gap) {
        const double depth = wide(objects.tolerances.overlap_at(narrow(gap.on_b)));
        if (gap.distance < -depth || (gap.distance <= rounding && is_buried(shape, record.outline, frame, depth)) ||
            is_buried(Convex(piece_at(record.outline, part), frame), probe.outline, probe.frame, depth)) {
          found.push_back({collider, is_solo(part) ? grid->cell_of(part) + 1 : 0, part});
        }
      };
      if (grid != nullptr) {
        search_parts(record.outline, bounds_in(frame, shape), tiles_seen(filter),
                     [&](u32 part) { note(part, gap_between(shape, Convex(grid->piece_at(part), frame))); });
      } else if (const PartGap deepest = gap_to_outline(shape, record.outline, frame, rounding, Tiles::All);
                 deepest.part != none) {
        note(deepest.part, deepest.gap);
      }
    };
    walk_colliders(objects, filter, DistanceGauge(shape.bounds()), 0.0, test);
  }
  sort_items(found);
  const auto reports_alike = [](const auto& x, const auto& y) { return x[0] == y[0] && x[1] == y[1]; };
  found.erase(std::unique(found.begin(), found.end(), reports_alike), found.end());
  std::vector<Party> parties;
  parties.reserve(found.size());
  for (const auto& [collider, cell, part] : found) {
    if (is_accepted(objects, filter, collider, part)) parties.push_back(party_of(objects, collider, part));
  }
  return parties;
}

std::optional<Hit> nearest_collider(const Objects& objects, const Probe& probe, float max_distance,
                                    const Filter& filter) {
  Leader nearest{.key = wide(max_distance)};
  PartGap best;
  Transform best_frame;
  for (const Piece& piece : probe.outline.pieces()) {
    const Convex shape(piece, probe.frame);
    walk_colliders(
        objects, filter, DistanceGauge(shape.bounds()), nearest.key,
        [&](u32 collider, const ColliderRecord& record, const Transform& frame) {
          // A point on a seam may be in the crack that rounding leaves between two pieces.
          const double crack = record.outline.is_compound() ? rounding_of(record.outline.piece) : 0;
          const PartGap found = gap_to_outline(shape, record.outline, frame, nearest.key + crack, tiles_seen(filter));
          if (found.part == none) return;
          const bool is_on_seam =
              found.gap.distance <= crack && is_inner_side(record.outline, found.part, found.gap.side);
          const double distance = is_on_seam ? 0 : std::max(found.gap.distance, 0.0);
          if (!nearest.is_beaten_by(distance, collider) || !is_accepted(objects, filter, collider, found.part)) return;
          nearest = {distance, collider};
          best = found;
          best_frame = frame;
        });
  }
  if (nearest.index == none) return std::nullopt;
  const ColliderRecord& record = objects.colliders[nearest.index];
  const Gap gap = on_surface(best, record.outline, best_frame);
  return Hit{party_of(objects, nearest.index, best.part), narrow(gap.on_b), narrow(gap.normal), 0, narrow(nearest.key)};
}

}  // namespace carom::core
