#include "cutting/heirs.hpp"

#include "bodies/hierarchy.hpp"
#include "bodies/lists.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/structure.hpp"
#include "geometry/surface.hpp"
#include "things/kinds.hpp"

namespace carom::core {

namespace {

// At most `limit`, and 0 inside.
double distance_to(const Outline& outline, const Transform& frame, Vec2 point, double limit) {
  const Point local = precise_unapply(frame, wide(point));
  walk_parts(
      outline, [&] { return DistanceGauge({narrow(local), narrow(local)}); }, limit, Tiles::Solid,
      [&](u32 part) {
        limit = std::clamp(gap_between(Convex(local), Convex(piece_at(outline, part), {})).distance, 0.0, limit);
      });
  return limit;
}

Vec2 in_body(const Objects& objects, u32 body, Vec2 point) {
  return solve(objects.bodies[body].stretch, narrow(precise_unapply(origin_of(objects, body), wide(point))));
}

Vec2 from_body(const Objects& objects, u32 body, Vec2 point) {
  return apply(origin_of(objects, body), objects.bodies[body].stretch * point);
}

void move_joint_end(Edit& edit, u32 joint, u32 side, u32 holder, Vec2 point) {
  Objects& objects = edit.objects;
  const auto links = [&](u32 end) -> Neighbours& { return objects.joints.edit(end / 2).ends[end % 2].siblings; };
  wake_joint(edit, joint);
  const std::array<JointEnd, 2> old = objects.joints[joint].ends;
  u32& first_before = objects.bodies.edit(old[side].holder).first_joint;
  first_before = list_remove(first_before, 2 * joint + side, links);
  u32& first = objects.bodies.edit(holder).first_joint;
  first = list_append(first, 2 * joint + side, links);
  JointEnd& end = objects.joints.edit(joint).ends[side];
  end.holder = holder;
  end.anchor = in_body(objects, holder, point);
  derive_joint(objects, joint);
  wake_joint(edit, joint);
  note_related(objects, holder);
  reconsider_meeting(edit, old[0].owner, old[1].owner);
}

}  // namespace

Heirs::Heirs(const Objects& objects, const Breakup& breakup)
    : owner_(breakup.owner),
      was_free_(objects.bodies[owner_].is_free() || breakup.comes_loose),
      frame_(placement_of(objects, owner_).origin()) {
  for (const u32 collider : breakup.cut) {
    outlines_.push_back(objects.colliders[collider].outline);
    reach_ = merged(reach_, bounds_of(outlines_.back().piece, frame_));
  }
  for (const GridChange& change : breakup.grids) {
    ColliderRecord changed = objects.colliders[change.collider];
    outlines_.push_back(std::exchange(changed.outline, change.outline));
    for (const u32 cell : change.cells) reach_ = merged(reach_, reach_of_cell(objects, changed, cell));
  }
}

// `none` where the matter that held the point is gone.
u32 Heirs::heir_of(const Objects& objects, Vec2 point, std::span<const BodyId> pieces) const {
  const double margin = wide(objects.tolerances.margin);
  if (!was_free_ && !overlaps(grown(reach_, objects.tolerances.margin), {point, point})) return owner_;
  const bool was_held = std::ranges::any_of(
      outlines_, [&](const Outline& outline) { return distance_to(outline, frame_, point, margin) <= margin / 2; });
  if (!was_held && !was_free_) return owner_;
  double least = was_held ? margin : infinity;
  u32 heir = was_held ? none : owner_;
  const auto consider = [&](u32 body) {
    for_each_collider(objects, body, [&](u32 index) {
      const ColliderRecord& collider = objects.colliders[index];
      if (collider.is_trigger()) return;
      const double distance = distance_to(collider.outline, frame_of(objects, collider), point, least);
      if (distance < least) std::tie(least, heir) = std::pair(distance, body);
    });
  };
  consider(owner_);
  for (const BodyId piece : pieces) consider(piece.index);
  return heir;
}

void Heirs::hand_over_joints(Edit& edit, std::span<const BodyId> pieces) const {
  Objects& objects = edit.objects;
  std::vector<std::pair<u32, u32>> ends;
  for_each_held_joint(objects, owner_, [&](u32 joint, u32 side) { ends.emplace_back(joint, side); });
  for (const auto& [index, side] : ends) {
    const JointRecord joint = objects.joints[index];
    if (joint.flags.has(JointFlag::IgnoreOnly)) {
      for (const BodyId piece : pieces)
        execute(edit, command::Ignore{piece, objects.bodies.id_of(joint.ends[1 - side].holder), true});
    }
    if (joint.is_hidden()) continue;
    const Vec2 point = from_body(objects, owner_, joint.ends[side].anchor);
    const u32 heir = heir_of(objects, point, pieces);
    if (heir == owner_) continue;
    if (heir != none) {
      move_joint_end(edit, index, side, heir, point);
      continue;
    }
    edit.state.pending_events.push_back(break_event_of(objects, index, point));
    remove_joint(edit, index);
  }
}

void Heirs::hand_over(Edit& edit, std::span<const BodyId> pieces) const {
  Objects& objects = edit.objects;
  hand_over_joints(edit, pieces);
  const auto follow = [&](BodyId& body, Vec2& local) {
    const Vec2 point = from_body(objects, owner_, local);
    const u32 heir = heir_of(objects, point, pieces);
    if (heir == owner_) return;
    body = objects.bodies.id_of(heir);
    local = heir == none ? point : in_body(objects, heir, point);
  };
  for_each_type(Kinds{}, [&]<class Kind> {
    if constexpr (requires { &Kind::follow_pieces; }) {
      if (edit.state.things.find<Kind>() != nullptr)
        edit.state.things.edit<Kind>().follow_pieces(objects.bodies.id_of(owner_), follow);
    }
  });
  for (u32 next = pieces.empty() ? none : objects.bodies[owner_].first_child; next != none;) {
    const u32 child = std::exchange(next, objects.bodies[next].siblings.next);
    bool has_part = objects.bodies[child].is_free();
    walk_down(objects, child, [&](u32 body) {
      has_part |= objects.bodies[body].owner == owner_ && objects.bodies[body].first_collider != none;
      return !has_part;
    });
    const u32 heir = has_part ? owner_ : heir_of(objects, origin_of(objects, child).position, pieces);
    if (heir != owner_ && heir != none)
      execute(edit, command::SetParent{objects.bodies.id_of(child), objects.bodies.id_of(heir)});
  }
}

}  // namespace carom::core
