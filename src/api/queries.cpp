// The members of `World` that ask where things are, and `Body::move_and_slide`.
#include "collision/queries/queries.hpp"
#include "edit/bounds_check.hpp"
#include "state/engine.hpp"

namespace carom {

namespace {

using namespace core;

/// Held for the length of a query. It checks the arguments, and keeps the filter's callback from editing.
class Inquiry {
 public:
  Inquiry(const Engine& engine, const Filter& filter) : objects_(engine.state.objects) {
    if (filter.ignore) index_of(objects_, filter.ignore, "filter.ignore");
    if (filter.accept) guard_.emplace(engine);
  }
  Inquiry(const World& world, const Filter& filter) : Inquiry(Access::engine(world), filter) {}

  [[nodiscard]] const Objects& objects() const { return objects_; }

  void check(const char* argument, Vec2 value) const { check_within(argument, value, objects_.tolerances.range); }

  void check_ray(Vec2 from, Vec2 to) const {
    check("from", from);
    check("to", to);
  }

  [[nodiscard]] Probe probe(Vec2 point) const {
    check("point", point);
    return {{}, {point}};
  }

  [[nodiscard]] Probe probe(const Bounds& box) const {
    check_bounds("bounds", box, objects_.tolerances.range);
    return {outline_of(Box{box.max.x - box.min.x, box.max.y - box.min.y}), {center_of(box)}};
  }

  [[nodiscard]] Probe probe(const Shape& shape, Pose pose, const char* position, const char* angle) const {
    if (std::holds_alternative<Tilemap>(shape)) throw Error("shape", "a query cannot take a tilemap");
    check_shape(shape, objects_.tolerances);
    check(position, pose.position);
    check_within(angle, pose.angle, largest_angle);
    return {outline_of(shape), {pose.position, rotation_of(pose.angle)}};
  }

  [[nodiscard]] std::optional<Hit> nearest(const Probe& probe, float max_distance, const Filter& filter) const {
    check_between("max_distance", max_distance, 0, std::numeric_limits<float>::infinity());
    return nearest_collider(objects_, probe, max_distance, filter);
  }

 private:
  [[nodiscard]] Outline outline_of(const Shape& shape) const { return build_outline(shape, {}, {}, objects_.heap); }

  StandardFloats floats_;
  const Objects& objects_;
  std::optional<CallbackGuard> guard_;
};

}  // namespace

std::optional<Hit> World::cast_ray(Vec2 from, Vec2 to, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  inquiry.check_ray(from, to);
  return first_ray_hit(inquiry.objects(), from, to, filter);
}

bool World::cast_ray_any(Vec2 from, Vec2 to, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  inquiry.check_ray(from, to);
  return any_ray_hit(inquiry.objects(), from, to, filter);
}

std::vector<Hit> World::cast_ray_all(Vec2 from, Vec2 to, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  inquiry.check_ray(from, to);
  return all_ray_hits(inquiry.objects(), from, to, filter);
}

void World::cast_ray_each(Vec2 from, Vec2 to, const HitCallback& callback, const Filter& filter) const {
  if (!callback) throw Error("callback", "must not be empty");
  const std::vector<Hit> hits = cast_ray_all(from, to, filter);
  const CallbackGuard guard(Access::engine(*this));
  for (const Hit& hit : hits) {
    if (!callback(hit)) return;
  }
}

std::optional<Hit> World::cast_shape(const Shape& shape, Pose from, Vec2 motion, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  inquiry.check("motion", motion);
  return first_cast_hit(inquiry.objects(), inquiry.probe(shape, from, "from.position", "from.angle"), motion, filter);
}

std::vector<Party> World::overlap_point(Vec2 point, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  return overlapping(inquiry.objects(), inquiry.probe(point), filter);
}

std::vector<Party> World::overlap_bounds(Bounds bounds, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  return overlapping(inquiry.objects(), inquiry.probe(bounds), filter);
}

std::vector<Party> World::overlap_shape(const Shape& shape, Pose pose, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  return overlapping(inquiry.objects(), inquiry.probe(shape, pose, "pose.position", "pose.angle"), filter);
}

std::optional<Hit> World::nearest(Vec2 point, float max_distance, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  return inquiry.nearest(inquiry.probe(point), max_distance, filter);
}

std::optional<Hit> World::nearest(const Shape& shape, Pose pose, float max_distance, const Filter& filter) const {
  const Inquiry inquiry(*this, filter);
  return inquiry.nearest(inquiry.probe(shape, pose, "pose.position", "pose.angle"), max_distance, filter);
}

Slide Body::move_and_slide(Vec2 motion, const Filter& filter) const {
  const StandardFloats floats;
  const Engine& engine = Access::engine(*this);
  engine.check_editable();
  const u32 body = index_of(engine.state.objects, id_);
  Slide slide;
  {
    const Inquiry inquiry(engine, filter);
    inquiry.check("motion", motion);
    slide = plan_slide(inquiry.objects(), body, motion, filter);
  }
  if (slide.moved != Vec2{}) set_position(position() + slide.moved);
  return slide;
}

}  // namespace carom
