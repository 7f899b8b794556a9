// Makes single pieces from geometry in double precision.
#pragma once

#include "geometry/mapping.hpp"
#include "geometry/polygons/decomposition.hpp"

namespace carom::core {

/// `axis` is a unit vector. A core without width lies along its frame's x, and one without any size is a circle's.
Piece box_piece(Point center, Point axis, Point core, double radius);
Piece line_piece(Point a, Point b, double radius);

ConvexCell placed(const ConvexCell& cell, const Mapping& place);

/// Fills `hull` and points the piece at it, unless the cell is too thin for floats and becomes a line.
/// `cell.inner_sides` is made to describe the piece.
Piece hull_piece(ConvexCell& cell, double radius, Hull& hull);

}  // namespace carom::core
