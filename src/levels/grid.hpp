// Where an editor draws the cells of a layer, in pixels.
#pragma once

#include <vector>

#include "base/math.hpp"

namespace carom::levels {

enum class Orientation : core::u8 { Orthogonal, Isometric, Staggered, Hexagonal };

/// Cells that are not rectangles lie on every other place of a rectangular lattice, in "doubled coordinates".
struct Grid {
  Orientation orientation = Orientation::Orthogonal;
  /// Of the box around a cell.
  Vec2 cell{};
  /// The top-left corner of the box at the lattice's place (0, 0).
  Vec2 origin{};
  /// The length of a hexagon's level or upright side.
  Vec2 side{};
  /// Columns are shifted down, instead of rows to the right; and those with even numbers, instead of odd ones.
  bool staggers_columns = false;
  bool staggers_even = false;

  [[nodiscard]] bool is_orthogonal() const { return orientation == Orientation::Orthogonal; }
  /// Between neighbouring places of the lattice.
  [[nodiscard]] Vec2 pitch() const { return is_orthogonal() ? cell : 0.5f * (cell + side); }

  [[nodiscard]] Cell place_of(int column, int row) const {
    if (is_orthogonal()) return {column, row};
    if (orientation == Orientation::Isometric) return {column - row, column + row};
    const int shift = ((staggers_columns ? column : row) & 1) ^ (staggers_even ? 1 : 0);
    return staggers_columns ? Cell{column, 2 * row + shift} : Cell{2 * column + shift, row};
  }

  /// The box around the cell at a place.
  [[nodiscard]] Bounds box_at(Cell place) const;
  [[nodiscard]] Bounds box_of(int column, int row) const { return box_at(place_of(column, row)); }
  /// The corners of a cell, from the top-left corner of its box.
  [[nodiscard]] std::vector<Vec2> corners() const;
  /// Of a map with so many cells.
  [[nodiscard]] Vec2 size_of(int columns, int rows) const;
};

}  // namespace carom::levels
