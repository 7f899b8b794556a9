// Cuts one collider, into a plan.
#pragma once

#include "cutting/breakup.hpp"
#include "geometry/tiles/grid_cutter.hpp"

namespace carom::core {

/// Throws an `Error` unless it is breakable and in the world.
void check_cuttable(const ColliderRecord& collider);

/// Loops are in the collider's own coordinates.
class ColliderCut {
 public:
  ColliderCut(const Objects& objects, u32 collider, Breakup& breakup);

  [[nodiscard]] const ColliderRecord& record() const { return record_; }
  [[nodiscard]] const Mapping& to_owner() const { return to_owner_; }
  [[nodiscard]] Mapping to_world() const { return mapping_of(frame_of(objects_, record_)) * to_owner_; }
  /// For a chain or a segment without thickness, which is cut as a line.
  [[nodiscard]] bool is_thin() const { return is_line(record_.source) && record_.source.radius == 0; }
  /// The points of that line. A closed one ends where it begins.
  [[nodiscard]] PointLoop line() const;
  [[nodiscard]] Lattice lattice_for(const Extent& extent) const;
  /// The width of a slit that rounding cannot close.
  [[nodiscard]] double kerf() const;

  void carve(const PointLoops& cutter);
  void fill(const PointLoops& filler, TileIndex tile);

  /// Each adds a fragment, or dust, and answers whether it was a fragment.
  bool add_patch(const Patch& patch, const Lattice& lattice, const Fragment& like = {});
  bool add_line(const PointLoop& points, const Fragment& like = {});
  /// Finds what hangs loose in a grid that has been cut, and adds the grid to the plan.
  void add_grid(GridCutter& cutter, bool is_new);

 private:
  [[nodiscard]] bool is_ample(double area, double perimeter) const;
  [[nodiscard]] std::optional<Outline> grid() const;
  void carve_line(const PointLoops& cutter);
  void cut_whole(const PointLoops& tool, Boolean operation);
  void let_fall(const PointLoops& loops, Fragment& fragment);

  const Objects& objects_;
  const ColliderRecord& record_;
  u32 collider_;
  Breakup& breakup_;
  Mapping to_owner_;
  double meter_;
};

}  // namespace carom::core
