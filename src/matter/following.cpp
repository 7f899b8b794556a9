// `follow_body`, which workspace.hpp declares.
#include "bodies/filters.hpp"
#include "collision/queries/queries.hpp"
#include "matter/workspace.hpp"

namespace carom::core {

namespace {

class Follower {
 public:
  Follower(const Objects& objects, const MoverReport& report)
      : objects_(objects),
        body_(report.body),
        real_(placement_of(objects, body_).origin()),
        seen_(Placement{report.mover.pose, report.mover.local_center}.origin()) {
    const Transform& pose = placement_of(objects, body_).pose;
    const Vec2 turn{pose.rotation.c - seen_.rotation.c, pose.rotation.s - seen_.rotation.s};
    error = length(pose.position - report.mover.pose.position) + length(turn) * report.mover.reach;
  }

  /// `visit(move)` calls `move(position)` for each mote of a blob.
  template <class Visit>
  void sweep(const Blob& blob, float radius, Visit visit) const {
    for_each_collider(objects_, body_, [&](u32 index) {
      const ColliderRecord& collider = objects_.colliders[index];
      if (collider.is_trigger() || collider.sides.is_partial() || !layers_meet(blob, collider)) return;
      const Bounds box = grown(bounds_of(collider.outline.piece, real_), error + radius);
      if (!overlaps(box, grown(blob.box, error))) return;
      visit([&](Vec2& position) {
        if (contains(box, {position, position})) sweep_mote(collider, blob.mask, radius, position);
      });
    });
  }

  /// The farthest that a point of the body is from where matter saw it.
  float error;

 private:
  void sweep_mote(const ColliderRecord& collider, Layers mask, float radius, Vec2& position) const {
    const Vec2 from = unapply(seen_, position);
    const Vec2 to = unapply(real_, position);
    std::pair deepest{0.0f, none};
    Vec2 way{};
    search_parts(collider.outline, grown({min(from, to), max(from, to)}, radius), Tiles::Solid, [&](u32 part) {
      const Piece piece = piece_at(collider.outline, part);
      const Approach approach =
          approach_of(core_of(piece), piece.radius, 0, unapply(piece.frame, from), unapply(piece.frame, to));
      const std::pair gap{approach.distance - piece.radius - radius, part};
      if (approach.was_buried || gap.first >= 0 || gap > deepest) return;
      deepest = gap;
      way = rotate(real_.rotation * piece.frame.rotation, approach.normal);
    });
    if (deepest.second == none) return;
    const Filter walls{.mask = mask,
                       .accept = [this](const Party& party) { return !objects_.bodies[party.body.index].is_free(); }};
    const std::optional<Hit> wall = first_ray_hit(objects_, position, position + (radius - deepest.first) * way, walls);
    position += (wall ? max(wall->distance - radius, 0) : -deepest.first) * way;
  }

  const Objects& objects_;
  u32 body_;
  Transform real_;
  Transform seen_;
};

}  // namespace

void follow_body(Edit& edit, MatterWorkspace& workspace, const MoverReport& report) {
  if (report.mover.reach == 0 && report.mover.impulse.is_zero()) return;
  const Follower follower(edit.objects, report);
  const Clusters& clusters = workspace.clusters;
  if (!(follower.error > edit.objects.tolerances.overlap && follower.error < edit.objects.tolerances.range)) return;
  for (const u64 entry : clusters.list[report.cluster].blobs) {
    const Blob& blob = clusters.blobs[item_of(entry)];
    if (!blob.is_soft()) {
      // A particle has more room than this, and the next step puts it right.
      const float radius = 0.25f * *edit.state.things.find<Fluids>()->pool[blob.thing].settings.spacing;
      if (follower.error < radius) continue;
      follower.sweep(blob, radius, [&](auto move) {
        for (const u32 index : std::span(clusters.particles).subspan(blob.first, blob.count))
          move(workspace.particles[blob.thing][index].position);
      });
      continue;
    }
    SoftBodies& softs = edit.state.things.edit<SoftBodies>();
    const auto is_holder = [&](const SoftPin& pin) {
      return pin.body && edit.objects.bodies[pin.body.index].owner == report.body;
    };
    const Fabric& fabric = *softs.pool[blob.thing].fabric;
    const float radius = 0.005f * fabric.spacing;
    if (follower.error < radius || std::ranges::any_of(softs.pins[blob.thing], is_holder)) continue;
    follower.sweep(blob, radius, [&](auto move) {
      for (const SkinEdge& edge : fabric.edges) move(workspace.nodes[blob.thing][edge.from].position);
      softs.pool.edit(blob.thing).box = box_around(softs.nodes[blob.thing]);
    });
  }
}

}  // namespace carom::core
