#include "carom/debug_draw.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "world/bounds_check.hpp"
#include "world/engine.hpp"

namespace carom {

namespace {

using namespace core;

/// In metres: long enough to read beside a person, short enough not to hide a crate.
constexpr float normal_length = 0.25f;

class Painter {
 public:
  Painter(const World& world, DebugDraw& draw, const Bounds& view)
      : world_(world), objects_(Access::engine(world).state.objects), draw_(draw), view_(view) {}

  [[nodiscard]] std::vector<u32> visible_colliders() const {
    std::vector<u32> colliders;
    search_colliders(objects_, view_, [&](u32 collider) {
      if (overlaps(bounds(collider), view_)) colliders.push_back(collider);
    });
    sort_items(colliders);
    return colliders;
  }

  void paint_shape(u32 collider) const {
    const ColliderRecord& record = objects_.colliders[collider];
    const Transform frame = frame_of(objects_, record);
    if (const TileGrid* grid = tiles_of(record.outline)) {
      const Bounds all = bounds(collider);
      const Bounds seen = seen_from(frame, {max(all.min, view_.min), min(all.max, view_.max)});
      search_parts(record.outline, seen, Tiles::All, [&](u32 part) {
        const Piece piece = grid->piece_at(part);
        const Ink ink = grid->kind_of(part).trigger ? Ink::Trigger : ink_of(record);
        if (!overlaps(bounds_of(piece, frame), view_)) return;
        draw_.owner(party_of(objects_, collider, part));
        paint_piece(piece, frame * piece.frame, ink);
      });
      return;
    }
    for (const Piece& piece : record.outline.pieces()) {
      if (!overlaps(bounds_of(piece, frame), view_)) continue;
      draw_.owner(party_of(objects_, collider));
      paint_piece(piece, frame * piece.frame, ink_of(record));
    }
  }

  void paint_bounds(u32 collider) const {
    const auto [low, high] = bounds(collider);
    draw_.polygon(std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}}, 0, Ink::Bounds);
  }

  // From each body to its anchor, and from one anchor to the other.
  void paint_joints() const {
    for (const Joint& joint : world_.joints()) {
      const JointDef now = joint.definition();
      const Vec2 anchor_b = now.anchor_b.value_or(now.anchor);
      if (now.a) paint_line(world_.body(now.a).position(), now.anchor, Ink::Joint);
      if (now.b) paint_line(world_.body(now.b).position(), anchor_b, Ink::Joint);
      paint_line(now.anchor, anchor_b, Ink::Joint);
      paint_point(now.anchor, Ink::Joint);
      if (anchor_b != now.anchor) paint_point(anchor_b, Ink::Joint);
    }
  }

  void paint_contacts() const {
    for (const EventType type : {EventType::Enter, EventType::Stay}) {
      for (const Event& event : world_.events(type)) {
        if (event.normal == Vec2{}) continue;
        paint_point(event.point, Ink::Contact);
        paint_line(event.point, event.point + normal_length * objects_.tolerances.meter * event.normal, Ink::Contact);
      }
    }
  }

  void paint_centers() const {
    for (u32 body = 0; body < objects_.bodies.end(); ++body) {
      const BodyRecord& record = objects_.bodies[body];
      if (record.slot.occupied() && record.is_dynamic())
        paint_point(placement_of(objects_, body).pose.position, Ink::Center);
    }
  }

  void paint_paths(const Animations& animations) const {
    for (u32 index = 0; index < animations.pool.end(); ++index) {
      const AnimationRecord& path = animations.pool[index];
      if (path.route == nullptr || !objects_.bodies.holds(path.body())) continue;
      const BodyId parent = objects_.bodies.id_of(objects_.bodies[path.body().index].parent);
      const auto point = [&](u32 i) { return pin_of(objects_, {parent, path.route->points[i]}); };
      for (u32 i = 1; i < path.route->points.size(); ++i) paint_line(point(i - 1), point(i), Ink::Path);
    }
  }

  void paint_ropes() const {
    for (const Rope& rope : world_.ropes()) {
      const std::span<const RopeNode> nodes = rope.nodes();
      for (std::size_t i = 1; i < nodes.size(); ++i) paint_line(nodes[i - 1].position, nodes[i].position, Ink::Rope);
    }
  }

  void paint_particles() const {
    for (const Emitter& emitter : world_.emitters()) {
      for (const Particle& particle : emitter.particles()) paint_point(particle.position, Ink::Particle);
    }
  }

 private:
  [[nodiscard]] Bounds bounds(u32 collider) const {
    const ColliderRecord& record = objects_.colliders[collider];
    return bounds_of(record.outline.piece, frame_of(objects_, record));
  }

  [[nodiscard]] Ink ink_of(const ColliderRecord& collider) const {
    const BodyRecord& body = objects_.bodies[collider.owner];
    if (collider.is_trigger()) return Ink::Trigger;
    if (body.is_dynamic()) return body.mover == none ? Ink::Asleep : Ink::Awake;
    if (body.is_arcade()) return body.mover == none ? Ink::Asleep : Ink::Arcade;
    return body.is_kinematic() ? Ink::Kinematic : Ink::Static;
  }

  void paint_piece(const Piece& piece, const Transform& place, Ink ink) const {
    Hull core = core_of(piece);
    for (Vec2& corner : core.corners) corner = apply(place, corner);
    if (core.count == 1) {
      draw_.circle(place.position, piece.radius, angle_of(place.rotation), ink);
    } else if (core.count == 2) {
      draw_.line(core.corners[0], core.corners[1], piece.radius, ink);
    } else {
      draw_.polygon(std::span(core.corners).first(core.count), piece.radius, ink);
    }
  }

  void paint_line(Vec2 a, Vec2 b, Ink ink) const {
    if (a != b && overlaps({min(a, b), max(a, b)}, view_)) draw_.line(a, b, 0, ink);
  }

  void paint_point(Vec2 position, Ink ink) const {
    if (overlaps({position, position}, view_)) draw_.point(position, ink);
  }

  const World& world_;
  const Objects& objects_;
  DebugDraw& draw_;
  Bounds view_;
};

}  // namespace

void debug_draw(const World& world, DebugDraw& draw, const DrawOptions& options) {
  const StandardFloats floats;
  const Bounds view = options.view.value_or(Bounds{{-huge, -huge}, {huge, huge}});
  check_bounds("view", view, huge);
  const CallbackGuard guard(Access::engine(world));
  const Painter painter(world, draw, view);
  const std::vector<u32> colliders = painter.visible_colliders();
  if (options.shapes) {
    for (const u32 collider : colliders) painter.paint_shape(collider);
    draw.owner({});
  }
  if (options.bounds) {
    for (const u32 collider : colliders) painter.paint_bounds(collider);
  }
  if (options.joints) painter.paint_joints();
  if (options.contacts) painter.paint_contacts();
  if (options.centers) painter.paint_centers();
  if (options.paths) painter.paint_paths(Access::engine(world).state.props.animations);
  if (options.ropes) painter.paint_ropes();
  if (options.particles) painter.paint_particles();
}

}  // namespace carom
