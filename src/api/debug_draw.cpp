#include "carom/debug_draw.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "collision/queries/search.hpp"
#include "edit/bounds_check.hpp"
#include "state/engine.hpp"
#include "things/kinds.hpp"

namespace carom {

namespace {

using namespace core;

/// In metres: long enough to read beside a person, short enough not to hide a crate.
constexpr float normal_length = 0.25f;

class Painter {
 public:
  explicit Painter(const Sketch& sketch)
      : sketch_(sketch),
        world_(sketch.world),
        objects_(sketch.objects),
        draw_(sketch.draw),
        view_(sketch.view),
        filter_(sketch.options.filter.value_or(Filter{.triggers = true})) {}

  [[nodiscard]] std::vector<u32> visible_colliders() const {
    std::vector<u32> colliders;
    search_colliders(objects_, view_, [&](u32 collider) {
      const bool is_wanted = !sketch_.options.filter || is_seen(filter_, objects_.colliders[collider]);
      if (is_wanted && overlaps(bounds(collider), view_)) colliders.push_back(collider);
    });
    sort_items(colliders);
    // A tilemap is asked about tile by tile.
    std::erase_if(colliders, [&](u32 collider) {
      return filter_.accept && !tiles_of(objects_.colliders[collider].outline) &&
             !filter_.accept(party_of(objects_, collider));
    });
    return colliders;
  }

  void paint_shape(u32 collider) const {
    const ColliderRecord& record = objects_.colliders[collider];
    const Transform frame = frame_of(objects_, record);
    if (const TileGrid* grid = tiles_of(record.outline)) {
      const Bounds all = bounds(collider);
      const Bounds seen = seen_from(frame, {max(all.min, view_.min), min(all.max, view_.max)});
      search_parts(record.outline, seen, tiles_seen(filter_), [&](u32 part) {
        const Piece piece = grid->piece_at(part);
        const Ink ink = grid->kind_of(part).trigger ? Ink::Trigger : ink_of(record);
        if (!overlaps(bounds_of(piece, frame), view_) || !is_accepted(objects_, filter_, collider, part)) return;
        draw_.owner(party_of(objects_, collider, part));
        paint_piece(piece, frame * piece.frame, ink);
      });
      return;
    }
    for (const Piece& piece : record.outline.pieces()) {
      if (!overlaps(bounds_of(piece, frame), view_)) continue;
      draw_.owner(party_of(objects_, collider));
      paint_piece(piece, frame * piece.frame, ink_of(record));
      if (!record.sides.one_sided) continue;
      // A tick on the solid side.
      const Vec2 middle = apply(frame, piece.frame.position);
      const float tick = piece.radius + min(0.5f * normal_length * objects_.tolerances.meter, piece.half.x);
      draw_.line(middle, middle + tick * rotate(frame.rotation, front_of(objects_, record, piece)), 0, ink_of(record));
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
      // Friction has no place on `a`.
      if (now.type == JointType::Friction) {
        sketch_.point(anchor_b, Ink::Joint);
        continue;
      }
      if (now.a) sketch_.line(world_.body(now.a).position(), now.anchor, Ink::Joint);
      if (now.b) sketch_.line(world_.body(now.b).position(), anchor_b, Ink::Joint);
      if (now.ground_a && now.ground_b) {
        sketch_.line(now.anchor, *now.ground_a, Ink::Rope);
        sketch_.line(*now.ground_a, *now.ground_b, Ink::Rope);
        sketch_.line(*now.ground_b, anchor_b, Ink::Rope);
        for (const Vec2 ground : {*now.ground_a, *now.ground_b}) sketch_.point(ground, Ink::Joint);
      } else {
        sketch_.line(now.anchor, anchor_b, Ink::Joint);
      }
      sketch_.point(now.anchor, Ink::Joint);
      if (anchor_b != now.anchor) sketch_.point(anchor_b, Ink::Joint);
    }
  }

  void paint_contacts() const {
    for (const EventType type : {EventType::Enter, EventType::Stay}) {
      for (const Event& event : world_.events(type)) {
        if (event.normal == Vec2{}) continue;
        sketch_.point(event.point, Ink::Contact);
        sketch_.line(event.point, event.point + normal_length * objects_.tolerances.meter * event.normal, Ink::Contact);
      }
    }
  }

  void paint_centers() const {
    for (u32 body = 0; body < objects_.bodies.end(); ++body) {
      const BodyRecord& record = objects_.bodies[body];
      if (record.slot.occupied() && record.is_dynamic())
        sketch_.point(placement_of(objects_, body).pose.position, Ink::Center);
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
    if (body.is_dynamic()) return body.awake_body == none ? Ink::Asleep : Ink::Awake;
    if (body.is_arcade()) return body.awake_body == none ? Ink::Asleep : Ink::Arcade;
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

  const Sketch& sketch_;
  const World& world_;
  const Objects& objects_;
  DebugDraw& draw_;
  Bounds view_;
  Filter filter_;
};

}  // namespace

void debug_draw(const World& world, DebugDraw& draw, const DrawOptions& options) {
  const StandardFloats floats;
  const Bounds view = options.view.value_or(Bounds{{-huge, -huge}, {huge, huge}});
  check_bounds("view", view, huge);
  const CallbackGuard guard(Access::engine(world));
  const State& state = Access::engine(world).state;
  if (options.filter && options.filter->ignore) index_of(state.objects, options.filter->ignore, "filter.ignore");
  const Sketch sketch{world, state.objects, draw, options, view};
  const Painter painter(sketch);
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
  for_each_type(Kinds{}, [&]<class Kind> {
    if constexpr (requires { &Kind::draw; }) {
      if (const Kind* things = state.things.find<Kind>()) things->draw(sketch);
    }
  });
}

}  // namespace carom
