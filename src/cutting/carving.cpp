// The commands that carve, fill and slice.
#include <map>

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "bodies/period.hpp"
#include "cutting/fragments.hpp"
#include "cutting/grouping.hpp"
#include "geometry/regions/clipping.hpp"
#include "state/engine.hpp"

namespace carom::core::command {

namespace {

/// In the world.
PointLoops tool_of(const Objects& objects, const Shape& shape, Pose pose) {
  if (std::holds_alternative<Tilemap>(shape)) throw Error("shape", "a tilemap cannot cut or fill");
  if (std::holds_alternative<Segment>(shape) || std::holds_alternative<Chain>(shape))
    throw Error("shape", "a line has no area to cut or fill; use a capsule, or slice");
  check_shape(shape, objects.tolerances);
  check_within("pose.position", pose.position, objects.tolerances.range);
  check_within("pose.angle", pose.angle, largest_angle);
  return mapped(flattened(shape, curve_tolerance * wide(objects.tolerances.meter)),
                mapping_of(Transform{pose.position, rotation_of(pose.angle)}));
}

/// The breakable colliders of one body that a tool may reach, and the shifts of the tool's images that do.
struct Target {
  std::vector<u32> colliders;
  std::vector<Point> shifts;
};

std::map<u32, Target> targets_in(const Objects& objects, const Extent& extent, Layers mask) {
  std::map<u32, Target> targets;
  const Bounds box = grown(extent.bounds(), objects.tolerances.slop);
  const Images images = objects.settings.wrap_x ? images_near(objects, box, center_of(box).x) : Images{};
  const auto search = [&](int image) {
    search_colliders(objects, image_of(objects, box, -image), [&](u32 index) {
      const ColliderRecord& collider = objects.colliders[index];
      if (!collider.breakable || (collider.layer & mask) == 0 || (image != 0 && !repeats(objects, collider.owner)))
        return;
      if (!overlaps(bounds_of(collider.outline.piece, frame_of(objects, collider)), image_of(objects, box, -image)))
        return;
      Target& target = targets[collider.owner];
      target.colliders.push_back(index);
      const Point shift = wide(shift_of(objects, -image));
      if (target.shifts.empty() || target.shifts.back() != shift) target.shifts.push_back(shift);
    });
  };
  search(0);
  for (int image = images.first; image <= images.last; ++image) {
    if (image != 0) search(image);
  }
  for (auto& [owner, target] : targets) {
    sort_items(target.colliders);
    target.colliders.erase(std::unique(target.colliders.begin(), target.colliders.end()), target.colliders.end());
  }
  return targets;
}

PointLoops seen_by(const ColliderCut& cut, const PointLoops& tool, std::span<const Point> shifts) {
  PointLoops all;
  for (const Point shift : shifts) {
    for (PointLoop& loop : mapped(tool, cut.to_world().inverse() * Mapping{.origin = shift}))
      all.push_back(std::move(loop));
  }
  return all;
}

// An arcade body that is buried gets out as one does that has been put into a wall.
void lift_buried(Edit& edit, const Bounds& area) {
  Objects& objects = edit.objects;
  std::vector<u32> owners;
  search_colliders(objects, area, [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    if (objects.bodies[collider.owner].type == BodyType::Arcade &&
        overlaps(bounds_of(collider.outline.piece, frame_of(objects, collider)), area))
      owners.push_back(collider.owner);
  });
  sort_items(owners);
  for (const u32 owner : owners) {
    wake_free(edit, owner);
    objects.awake_bodies[objects.bodies[owner].awake_body].flags.set(AwakeBodyFlag::Edited);
  }
}

Cut fill_collider(Edit& edit, u32 collider, const PointLoops& tool, std::span<const Point> shifts, TileIndex tile) {
  const Objects& objects = edit.objects;
  Breakup breakup{objects.colliders[collider].owner};
  ColliderCut cut(objects, collider, breakup);
  cut.fill(seen_by(cut, tool, shifts), tile);
  if (!breakup.is_empty() && objects.bodies[breakup.owner].is_free()) group_by_touch(objects, breakup);
  const Cut made = carry_out(edit, {&breakup, 1});
  if (made.area > 0) lift_buried(edit, extent_of(tool).bounds());
  return made;
}

bool touches_tool(const Objects& objects, const ColliderCut& cut, const PointLoops& tool) {
  const Extent extent = extent_of(tool).grown(wide(objects.tolerances.slop) / cut.to_owner().stretch());
  const Lattice lattice = cut.lattice_for(extent);
  const Loops matter = lattice.rounded(clipped(matter_of(objects, cut.record(), extent), extent));
  const Loops filler = lattice.rounded(tool);
  return combine(matter, filler, Boolean::Union).patches.size() <
         combine(matter, {}, Boolean::Union).patches.size() + combine(filler, {}, Boolean::Union).patches.size();
}

// The part of a stroke that is left when the matter in which it starts or ends is passed over. It is in the owner's
// frame.
std::optional<Slit> through_part(const Objects& objects, const Target& target, Slit stroke, Breakup& breakup) {
  std::vector<std::pair<double, double>> stretches;
  for (const u32 collider : target.colliders) {
    const Mapping to_shape = ColliderCut(objects, collider, breakup).to_owner().inverse();
    const PointLoops ends{{to_shape(stroke.from), to_shape(stroke.to)}};
    for (const auto [enter, leave] :
         passages(matter_of(objects, objects.colliders[collider], extent_of(ends)), ends[0][0], ends[0][1]))
      stretches.emplace_back(enter, leave);
  }
  sort_items(stretches);
  const double slop = wide(objects.tolerances.slop) / length(stroke.to - stroke.from);
  double start = 0;
  double end = 1;
  for (std::size_t next = 0; next < stretches.size();) {
    auto [enter, leave] = stretches[next];
    for (; next < stretches.size() && stretches[next].first <= leave + slop; ++next)
      leave = std::max(leave, stretches[next].second);
    // An end that is on the surface has not stopped inside.
    if (enter < -slop && leave > 0) start = leave + slop;
    if (enter <= 0 && enter >= -slop) start = std::min(start, enter - slop);
    if (leave > 1 + slop && enter < 1) end = enter - slop;
    if (leave >= 1 && leave <= 1 + slop) end = std::max(end, leave + slop);
  }
  if (start >= end) return {};
  return Slit{between(stroke.from, stroke.to, start), between(stroke.from, stroke.to, end)};
}

PointLoop strip_along(const Slit& slit, double width) {
  const Point aside = width / 2 / length(slit.to - slit.from) * perpendicular(slit.to - slit.from);
  return {slit.from - aside, slit.to - aside, slit.to + aside, slit.from + aside};
}

}  // namespace

Cut execute(Edit& edit, const Carve& command) {
  const Objects& objects = edit.objects;
  const PointLoops tool = tool_of(objects, command.shape, command.pose);
  std::vector<Breakup> breakups;
  for (const auto& [owner, target] : targets_in(objects, extent_of(tool), command.mask)) {
    Breakup& breakup = breakups.emplace_back(Breakup{owner});
    for (const u32 collider : target.colliders) {
      ColliderCut cut(objects, collider, breakup);
      cut.carve(seen_by(cut, tool, target.shifts));
    }
    if (!breakup.cut.empty() && objects.bodies[owner].is_free()) group_by_touch(objects, breakup);
  }
  return carry_out(edit, breakups);
}

Cut execute(Edit& edit, const Fill& command) {
  const Objects& objects = edit.objects;
  const PointLoops tool = tool_of(objects, command.shape, command.pose);
  const std::map<u32, Target> targets = targets_in(objects, extent_of(tool), command.mask);
  Breakup unused;
  for (const bool is_fixed : {true, false}) {
    for (const auto& [owner, target] : targets) {
      if (objects.bodies[owner].is_fixed() != is_fixed) continue;
      for (const u32 collider : target.colliders) {
        const ColliderCut cut(objects, collider, unused);
        if (!cut.is_thin() && touches_tool(objects, cut, seen_by(cut, tool, target.shifts)))
          return fill_collider(edit, collider, tool, target.shifts, 0);
      }
    }
  }
  return {};
}

Cut execute(Edit& edit, const FillCollider& command) {
  const u32 collider = index_of(edit.objects, command.collider);
  check_cuttable(edit.objects.colliders[collider]);
  return fill_collider(edit, collider, tool_of(edit.objects, command.shape, command.pose), std::array{Point{0, 0}},
                       command.tile);
}

Cut execute(Edit& edit, const Slice& command) {
  const Objects& objects = edit.objects;
  check_within("from", command.from, objects.tolerances.range);
  check_within("to", command.to, objects.tolerances.range);
  if (length(command.to - command.from) < objects.tolerances.smallest)
    throw Error("to", "must be at least " + text_of(objects.tolerances.smallest) + " from the start of the stroke");
  std::vector<Breakup> breakups;
  for (auto& [owner, target] :
       targets_in(objects, extent_of(PointLoops{{wide(command.from), wide(command.to)}}), command.mask)) {
    const bool is_free = objects.bodies[owner].is_free();
    Breakup breakup{owner};
    const Mapping to_owner = mapping_of(placement_of(objects, owner).origin()).inverse();
    // A slit changes nothing where nothing can fall.
    std::erase_if(target.colliders,
                  [&](u32 each) { return !is_free && objects.colliders[each].breakable->anchors.empty(); });
    std::vector<Slit> slits;
    for (const Point shift : target.shifts) {
      const Slit stroke{to_owner(wide(command.from) + shift), to_owner(wide(command.to) + shift)};
      if (const std::optional<Slit> slit = through_part(objects, target, stroke, breakup)) slits.push_back(*slit);
    }
    if (slits.empty()) continue;
    for (const u32 collider : target.colliders) {
      ColliderCut cut(objects, collider, breakup);
      PointLoops strips;
      for (const Slit& slit : slits) strips.push_back(strip_along(slit, cut.kerf()));
      cut.carve(mapped(std::move(strips), cut.to_owner().inverse()));
    }
    if (is_free) group_by_touch(objects, breakup, slits);
    breakups.push_back(std::move(breakup));
  }
  return carry_out(edit, breakups);
}

}  // namespace carom::core::command
