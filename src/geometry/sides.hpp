// From which sides two surfaces block each other.
#pragma once

#include <optional>

#include "base/math.hpp"
#include "carom/surface.hpp"

namespace carom::core {

/// A collider's or a tile's `solid_sides`, and a collider's `one_sided`.
struct SideList {
  static constexpr u8 unlisted = 0xff;
  u8 bits = unlisted;
  bool one_sided = false;

  /// Whether something may pass through it.
  [[nodiscard]] bool is_partial() const { return is_listed() || one_sided; }
  [[nodiscard]] bool is_listed() const { return bits != unlisted; }
  [[nodiscard]] std::optional<Sides> given() const { return is_listed() ? std::optional(bits) : std::nullopt; }
};

inline SideList list_of(std::optional<Sides> sides) { return {sides.value_or(SideList::unlisted)}; }

inline void check_sides(std::optional<Sides> sides) {
  if (sides > side::all) throw Error("solid_sides", "holds something that is not a side");
}

/// Top for bottom, and left for right.
constexpr Sides opposite(Sides sides) { return static_cast<Sides>((sides & 0b0101) << 1 | (sides & 0b1010) >> 1); }

/// The side that has this outward normal. `up` is 1 or -1, along y.
inline Sides side_facing(Vec2 normal, float up) {
  // A slope of 45 degrees is a top however its normal was rounded.
  if (abs(normal.y) >= 0.999f * abs(normal.x)) return normal.y * up > 0 ? side::top : side::bottom;
  return normal.x > 0 ? side::right : side::left;
}

/// Added to a set of sides where a one-sided chain has a say too.
inline constexpr Sides by_winding = 16;

/// Whether some of the four sides are open, as a platform's are.
constexpr bool is_one_way(Sides sides) { return (sides & side::all) != side::all; }

/// The sides of `b` on which it and `a` block each other. A body is free if it is dynamic or arcade.
inline Sides blocking_sides(SideList a, bool a_is_free, SideList b, bool b_is_free) {
  const Sides winding = a.one_sided || b.one_sided ? by_winding : 0;
  if (!a.is_listed() && !b.is_listed()) return side::all | winding;
  const auto solid = [](SideList list, bool is_free) { return list.is_listed() ? list.bits : is_free ? 0 : side::all; };
  const int sides = solid(b, b_is_free) | opposite(static_cast<Sides>(solid(a, a_is_free)));
  return static_cast<Sides>(sides == 0 ? 0 : sides | winding);
}

}  // namespace carom::core
