// Makes neighbouring pieces act as one surface.
#pragma once

#include "collision/pairs.hpp"

namespace carom::core {

/// One side of a contact. Its body's origin is measured from the centre of mass of one of the two bodies.
struct SeamSide {
  u32 collider;
  u32 part;
  const Piece& piece;
  Transform origin;
};

/// A face does not exist where a neighbour covers it, nor a corner where a neighbour reaches past it. If `manifold`,
/// whose normal points out of `ground`, is on such a feature, this replaces it with the manifold of the nearest face
/// that does exist, which may have no points. Returns whether it did.
///
/// Neighbours are the pieces that also block `visitor`: those of the same collider or body and, for a static or
/// kinematic body, those of other such bodies that move alike.
bool mend_seam(const Objects& objects, const SeamSide& ground, const SeamSide& visitor, Manifold& manifold);

}  // namespace carom::core
