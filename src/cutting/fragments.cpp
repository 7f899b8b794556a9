#include "cutting/fragments.hpp"

#include "base/checks.hpp"
#include "geometry/regions/clipping.hpp"
#include "geometry/tiles/loose_matter.hpp"

namespace carom::core {

namespace {

/// A lattice is no finer than this share of its shape, or this many metres, so that the rounding of a cutter's place is
/// lost in it and leaves no steps.
constexpr double unit_by_size = 0x1p-18;
constexpr double widest_unit = 0x1p-17;
/// In units: well above what `smooth` takes for noise.
constexpr double kerf_units = 8;

TileIndex tile_to_fill_with(const TileSet& set, TileIndex given) {
  if (given >= set.kinds.size() || set.kinds[given].trigger)
    throw Error("tile",
                "there is no solid tile " + std::to_string(given) + " among " + std::to_string(set.kinds.size() - 1));
  for (u32 tile = 1; given == 0 && tile < set.kinds.size(); ++tile) {
    const TileKind& kind = set.kinds[tile];
    if (!kind.solo && (!kind.sides.is_listed() || kind.sides.bits == side::all)) given = static_cast<TileIndex>(tile);
  }
  if (given == 0)
    throw Error("tile", "must be given, since the map has none that is solid all round and without a tag");
  return given;
}

}  // namespace

void check_cuttable(const ColliderRecord& collider) {
  if (!collider.breakable) throw Error("collider", "is not breakable");
  if (collider.owner == none) throw Error("collider", "is switched off");
}

ColliderCut::ColliderCut(const Objects& objects, u32 collider, Breakup& breakup)
    : objects_(objects),
      record_(objects.colliders[collider]),
      collider_(collider),
      breakup_(breakup),
      to_owner_(shape_to_owner(objects, record_)),
      meter_(meter_of(objects, record_)) {}

PointLoop ColliderCut::line() const {
  const ShapeSource& source = record_.source;
  if (source.kind == ShapeKind::Segment) return {wide(source.a), wide(source.b)};
  PointLoop points;
  for (const Vec2 point : *source.points) points.push_back(wide(point));
  if (source.loop) points.push_back(points[0]);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

Lattice ColliderCut::lattice_for(const Extent& extent) const {
  return Lattice::over(extent, std::min(unit_by_size * extent.size(), widest_unit * meter_));
}

double ColliderCut::kerf() const {
  const Extent extent = extent_of(bounds_of(record_.outline.piece, {})).mapped(to_owner_.inverse());
  double unit = lattice_for(extent.grown(extent.size())).unit;
  if (const std::optional<Outline> chunks = grid())
    unit = std::max(unit, cell_lattice.unit * magnitude(wide(tiles_of(*chunks)->set->source.cell_size)));
  return kerf_units * unit * to_owner_.stretch();
}

// Both are in the owner's frame. 4 area / perimeter is twice the width of a thin strip.
bool ColliderCut::is_ample(double area, double perimeter) const {
  const double meter = wide(objects_.tolerances.meter);
  return area >= dust_side * dust_side * meter * meter && 2 * area >= dust_thickness * meter * perimeter;
}

std::optional<Outline> ColliderCut::grid() const {
  if (tiles_of(record_.outline) != nullptr) return record_.outline;
  return suits_terrain(objects_, record_) && !is_thin() ? terrain_of(objects_, record_) : std::nullopt;
}

void ColliderCut::carve(const PointLoops& cutter) {
  if (is_thin()) return carve_line(cutter);
  const std::optional<Outline> chunks = grid();
  if (!chunks) return cut_whole(cutter, Boolean::Difference);
  GridCutter cut(*chunks, meter_);
  cut.carve(cutter);
  add_grid(cut, tiles_of(record_.outline) == nullptr);
}

void ColliderCut::fill(const PointLoops& filler, TileIndex tile) {
  if (is_thin()) throw Error("collider", "is a line without thickness, which cannot be filled");
  if (!(extent_of(filler).reach() <= wide(objects_.tolerances.range)))
    throw Error("shape", "must lie within " + text_of(objects_.tolerances.range) + " of the collider's origin");
  std::optional<Outline> chunks = grid();
  if (!chunks) return cut_whole(filler, Boolean::Union);
  const TileSet& set = *tiles_of(*chunks)->set;
  tile = tile_to_fill_with(set, set.role == GridRole::Terrain ? 0 : tile);
  const std::optional<Tilemap> larger = grown_over(*tiles_of(*chunks), extent_of(filler));
  if (larger) {
    check_tilemap(*larger, objects_.tolerances);
    const Outline unplaced = unplaced_tiles(*larger, set.down, set.role, objects_.heap);
    chunks = placed_tiles(*tiles_of(unplaced), {narrow(to_owner_.x), narrow(to_owner_.y)}, narrow(to_owner_.origin));
  }
  GridCutter cut(*chunks, meter_);
  cut.fill(filler, tile);
  add_grid(cut, larger || tiles_of(record_.outline) == nullptr);
}

void ColliderCut::cut_whole(const PointLoops& tool, Boolean operation) {
  const PointLoops matter = matter_of(objects_, record_);
  Extent extent = extent_of(matter);
  if (operation == Boolean::Union) extent.add(extent_of(tool));
  extent = extent.grown(extent.size() / 64);
  const Lattice lattice = lattice_for(extent);
  const Loops before = lattice.rounded(matter);
  Combined result = combine(before, lattice.rounded(clipped(tool, extent)), operation);
  if (!result.differs) return;
  smooth(result.patches);
  const Mapping place = to_owner_ * lattice.to_plane();
  const double old_area = moments_of(combine(before, {}, Boolean::Union).patches, place).weight();
  const double gain = moments_of(result.patches, place).weight() - old_area;
  breakup_.area += std::fabs(gain);
  breakup_.cut.push_back(collider_);
  for (const Patch& patch : result.patches) {
    if (!add_patch(patch, lattice)) {
      breakup_.area += (operation == Boolean::Union ? -1 : 1) * breakup_.dust.back().area;
    } else if (!record_.breakable->anchors.empty()) {
      PointLoops loops;
      append_mapped(patch, lattice.to_plane(), loops);
      let_fall(loops, breakup_.fragments.back());
    }
  }
}

void ColliderCut::let_fall(const PointLoops& loops, Fragment& fragment) {
  const auto holds = [&](const Bounds& anchor) { return reaches_into(loops, extent_of(anchor)); };
  if (!objects_.bodies[record_.owner].is_free() && std::ranges::none_of(record_.breakable->anchors, holds))
    fragment.group = breakup_.groups++;
}

void ColliderCut::carve_line(const PointLoops& cutter) {
  const PointLoop points = line();
  PointLoops runs{{points[0]}};
  bool any = false;
  for (std::size_t i = 1; i < points.size(); ++i) {
    bool reaches_end = true;
    for (const auto [enter, leave] : passages(cutter, points[i - 1], points[i])) {
      if (std::max(enter, 0.0) >= std::min(leave, 1.0)) continue;
      any = true;
      if (enter > 0) runs.back().push_back(between(points[i - 1], points[i], enter));
      runs.push_back({between(points[i - 1], points[i], std::min(leave, 1.0))});
      reaches_end = leave < 1;
    }
    if (reaches_end) runs.back().push_back(points[i]);
  }
  if (!any) return;
  if (record_.source.loop) {
    runs.back().insert(runs.back().end(), runs[0].begin() + 1, runs[0].end());
    runs.erase(runs.begin());
  }
  breakup_.cut.push_back(collider_);
  for (const PointLoop& run : runs) {
    if (run.size() > 1) add_line(run);
  }
}

bool ColliderCut::add_patch(const Patch& patch, const Lattice& lattice, const Fragment& like) {
  const Mapping place = to_owner_ * lattice.to_plane();
  const Moments moments = moments_of({&patch, 1}, place);
  const double perimeter = perimeter_of(patch, place);
  if (!is_ample(moments.weight(), perimeter)) {
    breakup_.dust.push_back({collider_, moments.weight(), moments.centroid()});
    return false;
  }
  Fragment& fragment = breakup_.fragments.emplace_back(like);
  fragment.collider = collider_;
  fragment.area = moments.weight();
  fragment.centroid = moments.centroid();
  std::vector<Contour> contours = contours_of(patch, lattice.to_plane());
  // A polygon must be thick enough in its own units, and beside the rounding of its corners, to be given again.
  const double least = std::max(wide(objects_.tolerances.smallest), 16 * lattice.unit) * to_owner_.stretch();
  if (is_strictly_convex(patch) && 2 * fragment.area > least * perimeter && patch[0].size() <= most_points) {
    fragment.shape = Polygon{std::move(contours[0].points)};
  } else {
    fragment.shape = Region{std::move(contours)};
  }
  return true;
}

bool ColliderCut::add_line(const PointLoop& points, const Fragment& like) {
  Moments moments(to_owner_(points[0]));
  Chain chain;
  float reach = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i > 0) moments.add_line(to_owner_(points[i - 1]), to_owner_(points[i]));
    chain.points.push_back(narrow(points[i]));
    reach = max(reach, length(chain.points[i] - chain.points[0]));
  }
  check_count("points of one chain", points.size(), most_points);
  if (moments.weight() < dust_side * wide(objects_.tolerances.meter) || reach < objects_.tolerances.smallest) {
    breakup_.dust.push_back({collider_, 0, moments.centroid()});
    return false;
  }
  Fragment& fragment = breakup_.fragments.emplace_back(like);
  fragment.collider = collider_;
  fragment.shape = std::move(chain);
  fragment.centroid = moments.centroid();
  return true;
}

void ColliderCut::add_grid(GridCutter& cutter, bool is_new) {
  if (cutter.changed_cells().empty()) return;
  const double scale = std::fabs(to_owner_.determinant());
  const double gain = cutter.gain() * scale * std::fabs(cells_to_shape(*cutter.grid().set).determinant());
  breakup_.area += std::fabs(gain);
  const bool is_free = objects_.bodies[record_.owner].is_free();
  const std::span<const Bounds> anchors = is_free ? std::span<const Bounds>() : record_.breakable->anchors;
  const auto ample = [&](double area, double perimeter) {
    return is_ample(scale * area, std::sqrt(scale) * perimeter);
  };
  for (const Lump& lump : take_loose_matter(cutter, anchors, ample)) {
    Extent extent;
    for (const auto& [tile, loops] : lump) extent.add(extent_of(loops));
    const Lattice lattice = lattice_for(extent);
    bool any = false;
    for (const auto& [tile, loops] : lump) {
      Patches patches = combine(lattice.rounded(loops), {}, Boolean::Union).patches;
      smooth(patches);
      for (const Patch& patch : patches) {
        const bool is_kept = add_patch(patch, lattice, {.tile = tile, .group = breakup_.groups});
        if (!is_kept) breakup_.area += (gain > 0 ? -1 : 1) * breakup_.dust.back().area;
        any |= is_kept;
      }
    }
    breakup_.groups += any ? 1 : 0;
  }
  breakup_.grids.push_back({collider_, cutter.outline(), cutter.changed_cells(), is_new});
}

}  // namespace carom::core
