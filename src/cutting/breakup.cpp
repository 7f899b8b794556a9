#include "cutting/breakup.hpp"

#include "base/checks.hpp"
#include "bodies/lists.hpp"
#include "bodies/mass.hpp"
#include "bodies/properties.hpp"
#include "cutting/grouping.hpp"
#include "cutting/heirs.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/perform.hpp"
#include "edit/structure.hpp"
#include "geometry/convex.hpp"

namespace carom::core {

namespace {

std::vector<Contour> contours_in(Shape&& shape) {
  if (Polygon* polygon = std::get_if<Polygon>(&shape)) return {{std::move(polygon->points)}};
  return std::get<Region>(std::move(shape)).outlines;
}

// What is left of one collider on one body is one shape, unless it is lines.
void join_fragments(Breakup& breakup) {
  std::vector<Fragment>& all = breakup.fragments;
  const auto key = [](const Fragment& each) { return std::tuple(each.group, each.collider, each.tile); };
  std::ranges::stable_sort(all, {}, key);
  std::size_t kept = 0;
  for (Fragment& next : all) {
    if (kept == 0 || key(all[kept - 1]) != key(next) || std::holds_alternative<Chain>(*next.shape)) {
      if (&all[kept] != &next) all[kept] = std::move(next);
      ++kept;
      continue;
    }
    Fragment& last = all[kept - 1];
    Region region{contours_in(std::move(*last.shape))};
    for (Contour& contour : contours_in(std::move(*next.shape))) region.outlines.push_back(std::move(contour));
    last.shape = std::move(region);
    last.centroid = between(last.centroid, next.centroid, next.area / (last.area + next.area));
    last.area += next.area;
  }
  all.resize(kept);
}

void check_room(const Objects& objects, std::span<const Breakup> breakups) {
  u64 bodies = objects.bodies.count;
  u64 colliders = objects.colliders.count;
  u64 joints = objects.joints.count;
  ShapeLoad load = objects.shape_load;
  for (const Breakup& breakup : breakups) {
    bodies += breakup.groups - 1;
    colliders += breakup.fragments.size();
    for_each_held_joint(objects, breakup.owner,
                        [&](u32 joint, u32) { joints += objects.joints[joint].is_hidden() ? breakup.groups - 1 : 0; });
    for (const u32 collider : breakup.cut) load = load - load_of(objects.colliders[collider]);
    for (const GridChange& change : breakup.grids)
      load = load - load_of(objects.colliders[change.collider]) + load_of(*tiles_of(change.outline));
    const Transform frame = placement_of(objects, breakup.owner).origin();
    for (const Fragment& fragment : breakup.fragments) {
      if (fragment.shape) load = load + load_of(*fragment.shape);
      if (fragment.shape) check_count("points of one region", load_of(*fragment.shape).points, most_region_points);
      if (fragment.group == 0) continue;
      check_within("the place of a piece", narrow(precise_apply(frame, fragment.centroid)), objects.tolerances.range);
    }
  }
  check_count("bodies", bodies);
  check_count("colliders", colliders);
  check_count("joints and ignored pairs", joints);
  check_count(load);
}

void move_points(Shape& shape, const Mapping& map) {
  const auto move = [&](std::vector<Vec2>& points) {
    for (Vec2& point : points) point = narrow(map(wide(point)));
  };
  if (Chain* chain = std::get_if<Chain>(&shape)) return move(chain->points);
  Region region{contours_in(std::move(shape))};
  for (Contour& contour : region.outlines) move(contour.points);
  shape = std::move(region);
}

/// Carries out one plan. Everything is found from the original as it was, so that is changed last.
class Demolition {
 public:
  Demolition(Edit& edit, Breakup& breakup)
      : edit_(edit),
        objects_(edit.objects),
        breakup_(breakup),
        id_(objects_.bodies.id_of(breakup.owner)),
        original_(objects_.bodies[breakup.owner]),
        origin_(placement_of(objects_, breakup.owner).origin()),
        center_(placement_of(objects_, breakup.owner).pose.position),
        velocity_(twist_of(objects_, breakup.owner)) {
    if (original_.stretch.x.y == 0 && original_.stretch.y.x == 0)
      scale_ = {original_.stretch.x.x, original_.stretch.y.y};
    if (original_.given_mass == 0) return;
    bool has_grid = false;
    for_each_collider(objects_, breakup.owner, [&](u32 collider) {
      const Outline& outline = objects_.colliders[collider].outline;
      has_grid |= tiles_of(outline) != nullptr;
      weight_ += weight_of(objects_, {.collider = collider, .area = wide(outline.area.area)});
    });
    // Tilemaps and terrain count no area, so a piece of one is no share of anything. Its density gives its mass.
    if (has_grid && !original_.is_free()) weight_ = 0;
  }

  void run(Cut& result) {
    const Heirs heirs(objects_, breakup_);
    const std::size_t first_piece = result.pieces.size();
    const auto by_group = [](const Fragment& each) { return each.group; };
    const std::span<Fragment> staying = std::ranges::equal_range(breakup_.fragments, 0U, {}, by_group);
    const float mass = given_mass_of(staying);
    wake_free(edit_, breakup_.owner);
    for (u32 group = 1; group < breakup_.groups; ++group)
      result.pieces.push_back(add_piece(std::ranges::equal_range(breakup_.fragments, group, {}, by_group)));
    for (const Crumb& crumb : breakup_.dust) {
      edit_.state.pending_events.push_back(
          {.type = EventType::Dust,
           .a = {id_, objects_.colliders.id_of(crumb.collider), original_.tag, objects_.colliders[crumb.collider].tag},
           .point = narrow(precise_apply(origin_, crumb.centroid)),
           .area = narrow(crumb.area)});
    }
    for (const GridChange& change : breakup_.grids) change_grid(change);
    replace_colliders(staying);
    if (original_.is_free() || breakup_.comes_loose) settle_original(mass);
    heirs.hand_over(edit_, std::span(result.pieces).subspan(first_piece));
    if (original_.is_free() && staying.empty()) execute(edit_, command::RemoveBody{id_});
    result.area += narrow(breakup_.area);
  }

 private:
  // A mass that was given is shared out as the colliders' own would be.
  [[nodiscard]] float given_mass_of(std::span<const Fragment> fragments) const {
    if (original_.given_mass == 0 || !(weight_ > 0)) return 0;
    double weight = 0;
    for (const Fragment& fragment : fragments) weight += weight_of(objects_, fragment);
    weight = std::min(weight, weight_);
    return narrow(std::clamp(wide(original_.given_mass) * weight / weight_, 2 * wide(least_mass), wide(most_mass)));
  }

  [[nodiscard]] std::optional<Breakable> remains_of(const ColliderRecord& record, bool leaves) const {
    if (!record.breakable) return {};
    return Breakable{breakup_.is_shattered ? 0 : record.breakable->strength, record.breakable->pieces,
                     leaves ? std::vector<Bounds>() : record.breakable->anchors};
  }

  [[nodiscard]] ColliderDef definition_for(Fragment& fragment, bool leaves) const {
    const ColliderRecord& record = objects_.colliders[fragment.collider];
    ColliderDef definition = settings_of(record);
    definition.shape = std::move(*fragment.shape);
    definition.radius = 0;
    definition.one_sided &= std::holds_alternative<Chain>(definition.shape);
    definition.response = Response::Block;
    definition.breakable = remains_of(record, leaves);
    if (const TileGrid* grid = tiles_of(record.outline); grid != nullptr && fragment.tile != 0) {
      const TileKind& kind = grid->set->kinds[fragment.tile];
      const Material material = kind.material.value_or(record.material);
      std::tie(definition.friction, definition.restitution, definition.surface_speed, definition.rolling_resistance) =
          std::tuple(material.friction, material.restitution, material.surface_speed, material.rolling_resistance);
      if (kind.tag != 0) definition.tag = kind.tag;
    }
    return definition;
  }

  // The shape keeps its own coordinates, unless a shear that no body can have must go into its points.
  [[nodiscard]] ColliderDef definition_on_piece(Fragment& fragment, Point origin) const {
    const ColliderRecord& record = objects_.colliders[fragment.collider];
    const Mapping map =
        Mapping{{wide(scale_.x), 0}, {0, wide(scale_.y)}, origin}.inverse() * shape_to_owner(objects_, record);
    const bool is_rigid = map.keeps_boxes() && !map.mirrors() && map.scale() == Point{1, 1};
    if (!fragment.shape) {
      const std::vector<Contour> edges = is_rigid ? std::vector<Contour>() : edges_of(matter_of(objects_, record));
      ColliderDef whole = definition_of(record);
      if (!edges.empty()) fragment.shape = Region{edges};
      whole.offset = narrow(map.origin);
      whole.angle = angle_of({narrow(map.x.x), narrow(map.x.y)});
      if (edges.empty()) return whole;
    }
    ColliderDef definition = definition_for(fragment, true);
    if (!is_rigid) move_points(definition.shape, {map.x, map.y});
    definition.offset = narrow(map.origin);
    if (!is_rigid || record.holder != breakup_.owner)
      definition.angle = is_rigid ? angle_of({narrow(map.x.x), narrow(map.x.y)}) : 0;
    return definition;
  }

  BodyId add_piece(std::span<Fragment> fragments) {
    double weight = 0;
    double area = 0;
    Point center{0, 0};
    for (const Fragment& fragment : fragments) {
      weight += weight_of(objects_, fragment);
      area += fragment.area;
      center = between(center, fragment.centroid, weight_of(objects_, fragment) / weight);
    }
    command::AddBody piece{{.position = narrow(precise_apply(origin_, center)),
                            .angle = angle_of(origin_.rotation),
                            .scale = scale_,
                            .tag = original_.tag,
                            .wrap = wrap_of(objects_, breakup_.owner)},
                           {}};
    for_each_property([&]<class Property> { piece.body.*Property::row.given = Property::get(original_); });
    piece.body.mass = given_mass_of(fragments);
    piece.body.inertia = 0;
    piece.body.center_of_mass = {};
    const Point origin = precise_unapply(origin_, wide(piece.body.position));
    std::vector<u32> whole;
    for (Fragment& fragment : fragments) {
      if (!fragment.shape && can_move_whole(fragment.collider)) {
        whole.push_back(fragment.collider);
        continue;
      }
      if (!fragment.shape) breakup_.cut.push_back(fragment.collider);
      piece.colliders.push_back(definition_on_piece(fragment, origin));
    }
    const BodyId id = add_checked_body(edit_, piece.body, piece.colliders);
    note_birth(edit_.engine, id);
    for (const u32 collider : whole) move_whole(collider, id, origin);
    carry_on(id.index);
    edit_.state.pending_events.push_back({.type = EventType::Split,
                                          .a = {.body = id, .body_tag = original_.tag},
                                          .b = {.body = id_, .body_tag = original_.tag},
                                          .point = piece.body.position,
                                          .area = narrow(area)});
    return id;
  }

  // A child goes as it is, unless it holds a collider that was cut.
  [[nodiscard]] bool can_move_whole(u32 collider) const {
    const u32 branch = branch_of(objects_, breakup_.owner, collider);
    if (branch == none) return original_.stretch == Matrix{{scale_.x, 0}, {0, scale_.y}};
    return std::ranges::none_of(breakup_.cut,
                                [&](u32 each) { return branch_of(objects_, breakup_.owner, each) == branch; });
  }

  void move_whole(u32 collider, BodyId piece, Point origin) {
    if (objects_.colliders[collider].owner == piece.index) return;
    if (const u32 branch = branch_of(objects_, breakup_.owner, collider); branch != none)
      return execute(edit_, command::SetParent{objects_.bodies.id_of(branch), piece});
    const auto links = [&](u32 each) -> Neighbours& { return objects_.colliders.edit(each).siblings; };
    u32& first_before = objects_.bodies.edit(breakup_.owner).first_collider;
    first_before = list_remove(first_before, collider, links);
    u32& first = objects_.bodies.edit(piece.index).first_collider;
    first = list_append(first, collider, links);
    ColliderRecord& record = objects_.colliders.edit(collider);
    record.holder = piece.index;
    record.offset -= solve(original_.stretch, narrow(origin));
    refresh_collider(edit_, collider, true, Cause::Role);
    refresh_owner(edit_, piece.index);
  }

  // Every point keeps the velocity that it had.
  void carry_on(u32 body) {
    AwakeBody& awake_body = objects_.awake_bodies[objects_.bodies[body].awake_body];
    const Vec2 top{objects_.tolerances.top_speed, objects_.tolerances.top_speed};
    const Vec2 velocity =
        velocity_.linear + velocity_.angular * perpendicular(awake_body.placement.pose.position - center_);
    const bool turns = !objects_.bodies[body].flags.has(BodyFlag::FixedRotation);
    awake_body.velocity = {min(max(velocity, -top), top), turns ? velocity_.angular : 0};
  }

  void change_grid(const GridChange& change) {
    if (change.is_new) depart_tiles(edit_, change.collider);
    Bounds reach = empty_bounds;
    for (const u32 cell : change.is_new ? std::span<const u32>() : change.cells) {
      depart_tile(edit_, change.collider, cell);
      reach = merged(reach, reach_of_cell(objects_, objects_.colliders[change.collider], cell));
    }
    ColliderRecord& record = objects_.colliders.edit(change.collider);
    set_grid(objects_, record, change.outline);
    record.sides.one_sided = false;
    record.response = Response::Block;
    if (change.is_new) {
      refresh_collider(edit_, change.collider, false, Cause::Role);
    } else {
      stir_near_cells(edit_, change.collider, reach);
    }
  }

  // The first fragment of each keeps the collider's id.
  void replace_colliders(std::span<Fragment> staying) {
    for (const u32 collider : breakup_.cut) {
      const std::span<Fragment> own = std::ranges::equal_range(staying, collider, {}, &Fragment::collider);
      if (own.empty()) {
        remove_collider(edit_, collider);
        continue;
      }
      for (Fragment& more : own.subspan(1)) {
        const u32 added = attach_collider(objects_, objects_.colliders[collider].holder, definition_for(more, false));
        note_birth(edit_.engine, objects_.colliders.id_of(added));
        refresh_collider(edit_, added, true, Cause::Role);
      }
      const ColliderDef definition = definition_for(own[0], breakup_.comes_loose);
      ColliderRecord& record = objects_.colliders.edit(collider);
      if (breakup_.is_shattered) set_breakable(objects_, record, definition.breakable);
      set_source(objects_, record, definition.shape);
      record.sides.one_sided = definition.one_sided;
      record.response = definition.response;
      refresh_collider(edit_, collider, true, Cause::Role);
    }
  }

  void settle_original(float mass) {
    if (breakup_.cut.empty() && breakup_.groups == 1) return;
    BodyRecord& record = objects_.bodies.edit(breakup_.owner);
    record.given_mass = mass;
    record.given_inertia = 0;
    record.given_center = {};
    record.flags.clear(BodyFlag::GivenCenter);
    if (record.arcade != none) objects_.arcade[record.arcade].status.crouching = false;
    if (breakup_.comes_loose) execute(edit_, command::SetType{id_, BodyType::Dynamic});
    refresh_owner(edit_, breakup_.owner);
    if (objects_.bodies[breakup_.owner].is_dynamic()) carry_on(breakup_.owner);
  }

  Edit& edit_;
  Objects& objects_;
  Breakup& breakup_;
  BodyId id_;
  BodyRecord original_;
  Transform origin_;
  Vec2 center_;
  Twist velocity_;
  Vec2 scale_{1, 1};
  /// Only where its mass was given.
  double weight_ = 0;
};

}  // namespace

Cut carry_out(Edit& edit, std::span<Breakup> breakups) {
  for (Breakup& breakup : breakups) join_fragments(breakup);
  check_room(edit.objects, breakups);
  Cut result;
  std::vector<BodyId> owners;
  for (const Breakup& breakup : breakups) owners.push_back(edit.objects.bodies.id_of(breakup.owner));
  for (std::size_t i = 0; i < breakups.size(); ++i) {
    // A body that has been carved away has taken its children with it.
    if (!breakups[i].is_empty() && edit.objects.bodies.holds(owners[i])) Demolition(edit, breakups[i]).run(result);
  }
  std::erase_if(result.pieces, [&](BodyId piece) { return !edit.objects.bodies.holds(piece); });
  return result;
}

}  // namespace carom::core
