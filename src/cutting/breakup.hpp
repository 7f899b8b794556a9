// The plan of what a cut does to one body. Making it changes nothing, so a cut that is refused has done nothing.
#pragma once

#include "bodies/shape_source.hpp"
#include "edit/commands.hpp"

namespace carom::core {

/// In metres. A part with less area than a square of this side is dust.
inline constexpr double dust_side = 0.01;
/// In metres. So is a part that is thinner than this.
inline constexpr double dust_thickness = 0.001;

/// A connected part of a collider.
struct Fragment {
  u32 collider = none;
  /// In the collider's own coordinates. Nothing for all of a collider that is not cut.
  std::optional<Shape> shape{};
  /// In the owner's frame.
  double area = 0;
  Point centroid{0, 0};
  /// For a part of a tilemap, the tile that it was.
  TileIndex tile = 0;
  /// Of a shatter, the site that it is nearest to.
  u32 site = none;
  /// The body that it goes to. 0 is the original.
  u32 group = 0;
};

struct Crumb {
  u32 collider;
  /// In the owner's frame.
  double area;
  Point centroid;
};

struct GridChange {
  u32 collider;
  Outline outline;
  std::vector<u32> cells;
  /// It is a new grid, whose parts have other numbers.
  bool is_new;
};

struct Breakup {
  u32 owner = none;
  /// The colliders whose fragments take their place. One without any is gone.
  std::vector<u32> cut{};
  std::vector<Fragment> fragments{};
  std::vector<GridChange> grids{};
  std::vector<Crumb> dust{};
  /// What has been added or taken away.
  double area = 0;
  u32 groups = 1;
  bool is_shattered = false;
  /// The original turns into a piece like the others.
  bool comes_loose = false;

  [[nodiscard]] bool is_empty() const { return cut.empty() && grids.empty() && groups == 1; }
};

/// Carries out the plans, each for another body. Throws an `Error`, having done nothing, if the world cannot hold the
/// result.
Cut carry_out(Edit& edit, std::span<Breakup> breakups);

}  // namespace carom::core
