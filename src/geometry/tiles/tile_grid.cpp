#include "geometry/tiles/tile_grid.hpp"

namespace carom::core {

namespace {

/// In cells: how far a side may be from a border, or reach past its neighbour's, and still be flush.
constexpr float flush_stretch = 1e-4f;

/// A range of cell centres, in columns and rows from the first cell.
struct CellBox {
  Point low;
  Point high;
};

// Padded by more than the rounding of the box and of the pieces.
CellBox centers_near(const TileSet& set, const Bounds& box) {
  const Point center = between(wide(box.min), wide(box.max), 0.5);
  const double rounding = 16 * float_spacing * (magnitude(wide(box.min)) + magnitude(wide(box.max)));
  const Point half = (wide(box.max) - center) + Point{rounding, rounding};
  const auto spread = [&](Point axis) { return std::fabs(axis.x) * half.x + std::fabs(axis.y) * half.y; };
  const Point middle = set.in_cells(center - set.origin);
  const Point extent{spread(set.to_columns), spread(set.to_rows)};
  return {middle - extent - wide(set.reach.max), middle + extent - wide(set.reach.min)};
}

// Both give an empty range for a NaN, which a box that has overflowed brings here.
int first_from(double low, u32 count) {
  const double bounded = low < count ? std::max(low, 0.0) : count;
  const auto whole = static_cast<int>(bounded);
  return whole < bounded ? whole + 1 : whole;
}

int last_up_to(double high, u32 count) { return high >= 0 ? static_cast<int>(std::min(high, count - 1.0)) : -1; }

CellRange range_within(const TileSet& set, const CellBox& box) {
  return {first_from(box.low.x, set.source.columns), last_up_to(box.high.x, set.source.columns),
          first_from(box.low.y, set.rows), last_up_to(box.high.y, set.rows)};
}

}  // namespace

u32 TileGrid::index_of(Cell place) const {
  const u32 column = static_cast<u32>(place.column) - static_cast<u32>(set->source.first.column);
  const u32 row = static_cast<u32>(place.row) - static_cast<u32>(set->source.first.row);
  return column < columns() && row < set->rows ? row * columns() + column : none;
}

u32 TileGrid::inner_sides_at(u32 part) const {
  const TilePiece& pattern = pattern_of(part);
  if (kind_of(part).trigger) return 0;
  const u32 cell = cell_of(part);
  const u32 column = cell % columns();
  const std::array<u32, 4> neighbours{column == 0 ? none : cell - 1, column + 1 == columns() ? none : cell + 1,
                                      cell < columns() ? none : cell - columns(), cell + columns()};
  u32 inner = pattern.inner_sides;
  for (u32 border = 0; border < 4; ++border) {
    const Stretch own = pattern.borders[border];
    if (own.low > own.high || neighbours[border] >= cells.size()) continue;
    const auto covers = [&](const ClosedStretch& each) {
      return each.border == (border ^ 1) && each.stretch.low <= own.low + flush_stretch &&
             each.stretch.high >= own.high - flush_stretch;
    };
    const CutCell* cut = cuts[neighbours[border]];
    if (cut != nullptr ? std::any_of(cut->closed.begin(), cut->closed.end(), covers)
                       : covers({border ^ 1, set->kinds[cells[neighbours[border]]].closed[border ^ 1]})) {
      inner |= 1U << pattern.border_sides[border];
    }
  }
  return inner;
}

CellRange TileGrid::range_of(const Bounds& box) const { return range_within(*set, centers_near(*set, box)); }

// Strip by strip across the axis along which it moves most.
void TileGrid::walk_along(const Bounds& start, Vec2 motion, const double& limit, bool triggers,
                          FunctionRef<void(u32)> visit) const {
  const CellBox box = centers_near(*set, grown(start, narrow(16 * float_spacing * magnitude(wide(motion)))));
  const Point speed = set->in_cells(wide(motion));
  const bool by_column = std::fabs(speed.x) >= std::fabs(speed.y);
  const auto major = by_column ? &Point::x : &Point::y;
  const double rate = speed.*major;
  if (rate == 0) return search(range_within(*set, box), triggers, visit);
  const auto swept_between = [&](double from, double to) {
    const Point a = from * speed;
    const Point b = to * speed;
    return range_within(*set, {box.low + Point{std::min(a.x, b.x), std::min(a.y, b.y)},
                               box.high + Point{std::max(a.x, b.x), std::max(a.y, b.y)}});
  };
  const CellRange all = swept_between(0, limit);
  const int first = by_column ? all.first_column : all.first_row;
  const int last = by_column ? all.last_column : all.last_row;
  for (int taken = 0; taken <= last - first; ++taken) {
    const int strip = rate > 0 ? first + taken : last - taken;
    const double enter = std::max((strip - (rate > 0 ? box.high : box.low).*major) / rate, 0.0);
    const double leave = (strip - (rate > 0 ? box.low : box.high).*major) / rate;
    if (enter > limit) return;
    CellRange range = swept_between(enter, std::min(leave, limit));
    (by_column ? range.first_column : range.first_row) = (by_column ? range.last_column : range.last_row) = strip;
    search(range, triggers, visit);
  }
}

// Ring by ring, each one cell wider than the last.
void TileGrid::walk_around(const Bounds& start, const double& limit, bool triggers,
                           FunctionRef<void(u32)> visit) const {
  const CellBox box = centers_near(*set, start);
  const double spacing = 1 / std::max(length(set->to_columns), length(set->to_rows));
  const CellRange all{0, static_cast<int>(columns()) - 1, 0, static_cast<int>(set->rows) - 1};
  const double outside =
      std::max({0.0, -box.high.x, -box.high.y, box.low.x - all.last_column, box.low.y - all.last_row});
  CellRange done{0, -1, 0, -1};
  // Far from the map, adding 1 would be lost to rounding and the rings would never grow.
  const double stride = std::max(1.0, 1e-9 * outside);
  for (double width = outside; limit >= 0 && (width == outside ? width : width - stride) * spacing <= limit;
       width += stride) {
    const CellRange ring = range_within(*set, {box.low - Point{width, width}, box.high + Point{width, width}});
    if (ring.first_column > ring.last_column || ring.first_row > ring.last_row) continue;
    if (done.last_row < 0) {
      search(ring, triggers, visit);
    } else {
      search({ring.first_column, ring.last_column, ring.first_row, done.first_row - 1}, triggers, visit);
      search({ring.first_column, ring.last_column, done.last_row + 1, ring.last_row}, triggers, visit);
      search({ring.first_column, done.first_column - 1, done.first_row, done.last_row}, triggers, visit);
      search({done.last_column + 1, ring.last_column, done.first_row, done.last_row}, triggers, visit);
    }
    done = ring;
    if (ring.first_column + ring.first_row == 0 && ring.last_column == all.last_column &&
        ring.last_row == all.last_row) {
      return;
    }
  }
}

}  // namespace carom::core
