// Between a user's shape and the form in which a collider keeps it.
#pragma once

#include "bodies/objects.hpp"

namespace carom::core {

/// The caller then builds the outline.
void set_source(Objects& objects, ColliderRecord& collider, const Shape& shape);

ShapeLoad load_of(const Shape& shape);
ShapeLoad load_of(const ColliderRecord& collider);
/// Throws an `Error` if that is more than a world holds.
void check_count(const ShapeLoad& wanted);
Shape shape_of(const ColliderRecord& collider);
ColliderDef definition_of(const ColliderRecord& collider);

/// A collider's shape as it sits on its owner.
Outline outline_of(const Objects& objects, const ColliderRecord& collider);

inline bool is_line(const ShapeSource& source) {
  return source.kind == ShapeKind::Segment || source.kind == ShapeKind::Chain;
}
/// The `radius` of a collider's definition.
inline float line_radius_of(const ShapeSource& source) { return is_line(source) ? source.radius : 0; }

}  // namespace carom::core
