// Shards are the Voronoi cells of seeded sites: each is all that is nearer to its site than to any other.
#include "cutting/shattering.hpp"

#include "base/checks.hpp"
#include "base/random.hpp"
#include "base/sort.hpp"
#include "cutting/fragments.hpp"
#include "cutting/grouping.hpp"
#include "geometry/polygons/triangulation.hpp"
#include "geometry/regions/clipping.hpp"
#include "geometry/surface.hpp"
#include "state/engine.hpp"

namespace carom::core {

namespace {

/// A site is the nearest to the blow of up to this many tries.
constexpr u32 most_tries = 12;

/// One collider's matter that is to be shattered.
struct Brittle {
  ColliderCut cut;
  Lattice lattice{};
  Patches patches{};
  PointLoop line{};
  TileIndex tile = 0;
};

u32 nearest_solid_cell(const Objects& objects, const ColliderRecord& map, Vec2 point) {
  const Point local = precise_unapply(frame_of(objects, map), wide(point));
  std::pair nearest{infinity, none};
  walk_parts(
      map.outline, [&] { return DistanceGauge({narrow(local), narrow(local)}); }, nearest.first, Tiles::Solid,
      [&](u32 part) {
        const double distance =
            std::max(gap_between(Convex(local), Convex(piece_at(map.outline, part), {})).distance, 0.0);
        nearest = std::min(nearest, {distance, tiles_of(map.outline)->cell_of(part)});
      });
  return nearest.second;
}

Brittle take_matter(const Objects& objects, u32 collider, Vec2 point, Breakup& breakup) {
  Brittle brittle{ColliderCut(objects, collider, breakup)};
  const ColliderRecord& record = objects.colliders[collider];
  const TileGrid* grid = tiles_of(record.outline);
  PointLoops matter;
  if (grid != nullptr && !grid->is_terrain()) {
    if (point == unspecified) throw Error("point", "must be given, to say which tile of the map breaks");
    const u32 cell = nearest_solid_cell(objects, record, point);
    if (cell == none) return brittle;
    GridCutter cutter(record.outline, meter_of(objects, record));
    append_mapped(loops_of(cutter.reader().of_cell(cell)), cells_to_shape(*grid->set) * lattice_to_cells(*grid, cell),
                  matter);
    brittle.tile = grid->cells[cell];
    cutter.set_matter(cell, 0, {});
    brittle.cut.add_grid(cutter, false);
  } else {
    breakup.cut.push_back(collider);
    if (brittle.cut.is_thin()) brittle.line = brittle.cut.line();
    matter = matter_of(objects, record);
  }
  if (matter.empty()) return brittle;
  brittle.lattice = brittle.cut.lattice_for(extent_of(matter).grown(extent_of(matter).size() / 64));
  brittle.patches = combine(brittle.lattice.rounded(matter), {}, Boolean::Union).patches;
  return brittle;
}

/// Draws points evenly from matter, in the owner's frame.
class Scatter {
 public:
  Scatter(std::span<const Brittle> all, double line_width, u32 seed) : random_{seed} {
    for (const Brittle& brittle : all) {
      const Mapping place = brittle.cut.to_owner() * brittle.lattice.to_plane();
      for (const Patch& patch : brittle.patches) {
        const Ring ring = ring_of(patch);
        for (const auto [a, b, c] : triangulate(ring)) {
          const std::array corners{place(ring.corners[a]), place(ring.corners[b]), place(ring.corners[c])};
          add(corners, std::fabs(cross(corners[1] - corners[0], corners[2] - corners[0])) / 2);
        }
      }
      for (std::size_t i = 1; i < brittle.line.size(); ++i) {
        const Point a = brittle.cut.to_owner()(brittle.line[i - 1]);
        const Point b = brittle.cut.to_owner()(brittle.line[i]);
        add({a, b, a}, line_width * length(b - a));
      }
    }
  }

  std::vector<Point> sites(u32 count, std::optional<Point> blow) {
    std::vector<Point> result;
    while (result.size() < count && !sums_.empty()) {
      Point best = draw();
      const double luck = random_();
      for (auto tries = blow ? static_cast<u32>(luck * luck * most_tries) : 0; tries > 0; --tries) {
        const Point other = draw();
        if (length(other - *blow) < length(best - *blow)) best = other;
      }
      result.push_back(best);
    }
    return result;
  }

 private:
  void add(const std::array<Point, 3>& corners, double weight) {
    triangles_.push_back(corners);
    sums_.push_back(weight + (sums_.empty() ? 0 : sums_.back()));
  }

  Point draw() {
    const auto chosen = std::lower_bound(sums_.begin(), sums_.end(), random_() * sums_.back()) - sums_.begin();
    const auto [a, b, c] = triangles_[static_cast<std::size_t>(chosen)];
    const double u = random_();
    const double v = random_();
    const bool folds = u + v > 1 && c != a;
    return a + (folds ? 1 - u : u) * (b - a) + (folds ? 1 - v : v) * (c - a);
  }

  RandomFractions random_;
  std::vector<std::array<Point, 3>> triangles_;
  std::vector<double> sums_;
};

/// Clips convex loops, in a shape's own coordinates, to the cells of sites that are in the owner's frame.
class VoronoiCells {
 public:
  VoronoiCells(std::span<const Point> sites, const Mapping& to_owner) : sites_(sites), to_owner_(to_owner) {}

  const PointLoop& clip(const PointLoop& convex, u32 site) {
    cell_ = convex;
    const Point here = sites_[site];
    double reach = infinity;
    for (const Point other : sites_) {
      const Point apart = other - here;
      if (apart == Point{0, 0} || dot(apart, apart) > 4 * reach) continue;
      const Point normal{dot(apart, to_owner_.x), dot(apart, to_owner_.y)};
      const double limit = dot(apart, between(here, other, 0.5) - to_owner_.origin);
      if (std::ranges::none_of(cell_, [&](Point corner) { return dot(normal, corner) > limit; })) continue;
      clip_loop(cell_, normal, limit, spare_);
      cell_.swap(spare_);
      reach = 0;
      for (const Point corner : cell_) reach = std::max(reach, dot(to_owner_(corner) - here, to_owner_(corner) - here));
    }
    return cell_;
  }

 private:
  std::span<const Point> sites_;
  Mapping to_owner_;
  PointLoop cell_;
  PointLoop spare_;
};

void split_area(Brittle& brittle, std::span<const Point> sites) {
  const Loops matter = loops_of(brittle.patches);
  PointLoops loops;
  append_mapped(matter, brittle.lattice.to_plane(), loops);
  const bool is_convex = brittle.patches.size() == 1 && is_strictly_convex(matter);
  const auto [low, high] = extent_of(loops);
  const PointLoop hull = is_convex ? loops[0] : PointLoop{low, {high.x, low.y}, high, {low.x, high.y}};
  VoronoiCells cells(sites, brittle.cut.to_owner());
  PointLoops cell(1);
  for (u32 site = 0; site < sites.size(); ++site) {
    cell[0] = cells.clip(hull, site);
    if (cell[0].size() < 3) continue;
    Patches parts{brittle.lattice.rounded(cell)};
    if (!is_convex || !is_strictly_convex(parts[0])) parts = combine(matter, parts[0], Boolean::Intersection).patches;
    smooth(parts);
    for (const Patch& part : parts) brittle.cut.add_patch(part, brittle.lattice, {.tile = brittle.tile, .site = site});
  }
}

void split_line(Brittle& brittle, std::span<const Point> sites) {
  VoronoiCells cells(sites, brittle.cut.to_owner());
  for (u32 site = 0; site < sites.size(); ++site) {
    PointLoops runs;
    for (std::size_t i = 1; i < brittle.line.size(); ++i) {
      const Point way = brittle.line[i] - brittle.line[i - 1];
      const PointLoop& part = cells.clip({brittle.line[i - 1], brittle.line[i]}, site);
      if (part.size() < 2) continue;
      const auto [from, to] = std::ranges::minmax(part, {}, [&](Point point) { return dot(point, way); });
      if (runs.empty() || runs.back().back() != from) runs.push_back({from});
      runs.back().push_back(to);
    }
    for (const PointLoop& run : runs) brittle.cut.add_line(run, {.site = site});
  }
}

Cut shatter_colliders(Edit& edit, std::span<const u32> colliders, const Shatter& shatter) {
  const Objects& objects = edit.objects;
  check_between("pieces", static_cast<float>(shatter.pieces), 2, command::most_shards);
  if (shatter.point != unspecified) check_within("point", shatter.point, objects.tolerances.range);
  Breakup breakup{.owner = objects.colliders[colliders[0]].owner, .is_shattered = true};
  std::vector<Brittle> all;
  for (const u32 collider : colliders) all.push_back(take_matter(objects, collider, shatter.point, breakup));
  // Lumps that lose their hold on a map have their groups already.
  std::vector<Fragment> lumps = std::exchange(breakup.fragments, {});
  const Transform frame = placement_of(objects, breakup.owner).origin();
  const std::vector<Point> sites =
      Scatter(all, dust_side * wide(objects.tolerances.meter), shatter.seed)
          .sites(static_cast<u32>(shatter.pieces), shatter.point == unspecified
                                                       ? std::nullopt
                                                       : std::optional(precise_unapply(frame, wide(shatter.point))));
  breakup.area = 0;
  for (Brittle& brittle : all) {
    if (!brittle.patches.empty()) split_area(brittle, sites);
    if (!brittle.line.empty()) split_line(brittle, sites);
  }
  for (const Crumb& crumb : breakup.dust) breakup.area += crumb.area;
  // Counting may stop early, for a level has thousands.
  std::size_t held = 0;
  const BodyRecord& owner = objects.bodies[breakup.owner];
  for (u32 each = owner.first_collider; each != none && held <= breakup.cut.size();
       each = objects.colliders[each].siblings.next)
    ++held;
  const auto is_own = [&](u32 each) { return objects.colliders[each].holder == breakup.owner; };
  bool has_others = held > static_cast<std::size_t>(std::ranges::count_if(breakup.cut, is_own));
  if (!has_others) {
    for_each_collider(objects, breakup.owner,
                      [&](u32 each) { has_others |= std::ranges::find(breakup.cut, each) == breakup.cut.end(); });
  }
  breakup.comes_loose = !has_others && !breakup.fragments.empty();
  group_by_site(objects, breakup, static_cast<u32>(shatter.pieces), breakup.comes_loose);
  breakup.fragments.insert(breakup.fragments.end(), lumps.begin(), lumps.end());
  return carry_out(edit, {&breakup, 1});
}

// The solver has stopped the two as if nothing gave way. They get back the share of the blow that could not be borne.
void give_way(Edit& edit, const Event& hit, float share) {
  const Objects& objects = edit.objects;
  float closing = 0;
  float mobility = 0;
  for (const auto& [body, way] : {std::pair(hit.a.body.index, hit.normal), std::pair(hit.b.body.index, -hit.normal)}) {
    const BodyRecord& record = objects.bodies[body];
    const Twist velocity = twist_of(objects, body);
    const float arm = cross(hit.point - placement_of(objects, body).pose.position, way);
    closing -= dot(velocity.linear, way) + velocity.angular * arm;
    if (!record.is_dynamic()) continue;
    const bool turns = record.inertia > 0 && !record.flags.has(BodyFlag::FixedRotation);
    mobility += 1 / record.mass + (turns ? arm * arm / record.inertia : 0);
  }
  if (mobility == 0 || closing >= hit.speed) return;
  // A hit can be farther out or harder than an edit accepts, and a step must not throw.
  if (max(abs(hit.point.x), abs(hit.point.y)) > objects.tolerances.range) return;
  const float most = min(hit.impulse, largest_amount / 2);
  const Vec2 back = share * min((hit.speed - closing) / mobility, most) * hit.normal;
  for (const auto& [body, impulse] : {std::pair(hit.a.body, -back), std::pair(hit.b.body, back)}) {
    if (objects.bodies[body.index].is_dynamic()) execute(edit, command::ApplyImpulse{body, impulse, hit.point, 0});
  }
}

}  // namespace

Cut command::execute(Edit& edit, const ShatterBody& command) {
  const Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  std::vector<u32> colliders;
  walk_down(objects, body, [&](u32 member) {
    if (objects.bodies[member].owner != objects.bodies[body].owner) return false;
    for_each_held_collider(objects, member, [&](u32 each) {
      if (objects.colliders[each].breakable && objects.colliders[each].owner != none) colliders.push_back(each);
    });
    return true;
  });
  if (colliders.empty()) throw Error("body", "has no breakable collider that is switched on");
  return shatter_colliders(edit, colliders, command.shatter);
}

Cut command::execute(Edit& edit, const ShatterCollider& command) {
  const u32 collider = index_of(edit.objects, command.collider);
  check_cuttable(edit.objects.colliders[collider]);
  return shatter_colliders(edit, {&collider, 1}, command.shatter);
}

void shatter_by_hits(Edit& edit, std::span<const Event> hits) {
  const Objects& objects = edit.objects;
  const auto strength_of = [&](const Party& party) {
    if (!objects.colliders.holds(party.collider)) return 0.0f;
    const ColliderRecord& record = objects.colliders[party.collider.index];
    return record.owner == party.body.index && record.breakable ? record.breakable->strength : 0;
  };
  std::vector<std::pair<Party, Vec2>> doomed;
  for (const Event& hit : hits) {
    // The weaker gives way first, and so spares the other, unless they are alike.
    const auto or_unbreakable = [&](const Party& party) { return strength_of(party) > 0 ? strength_of(party) : huge; };
    const float borne = min(or_unbreakable(hit.a), or_unbreakable(hit.b));
    if (hit.impulse <= borne) continue;
    if (objects.bodies.holds(hit.a.body) && objects.bodies.holds(hit.b.body))
      give_way(edit, hit, 1 - borne / hit.impulse);
    for (const auto& [party, inward] : {std::pair(&hit.a, hit.normal), std::pair(&hit.b, -hit.normal)}) {
      if (strength_of(*party) != borne) continue;
      const auto is_it = [&, party = party](const auto& each) { return each.first == *party; };
      if (std::ranges::none_of(doomed, is_it))
        doomed.emplace_back(*party, hit.point + objects.tolerances.slop * inward);
    }
  }
  for (const auto& [party, point] : doomed) {
    const ColliderId collider = party.collider;
    if (!objects.colliders.holds(collider)) continue;
    const std::shared_ptr<const Breakable> breakable = objects.colliders[collider.index].breakable;
    if (breakable->strength == 0) continue;
    const auto seed = static_cast<u32>(random_bits(collider.index, edit.state.step_count));
    try {
      execute(edit, command::ShatterCollider{collider, {breakable->pieces, point, seed}});
    } catch (const Error&) {
      // A world that has no room for the pieces leaves it whole.
      continue;
    }
  }
}

}  // namespace carom::core
