// The public calls that break things, and that tell what has broken.
#include "bodies/shape_source.hpp"
#include "cutting/watching.hpp"
#include "edit/handles.hpp"

namespace carom {

using namespace core;
using namespace core::command;

Cut World::carve(const Shape& shape, Pose pose, Layers mask) {
  return perform(Access::engine(*this), Carve{shape, pose, mask});
}
Cut World::fill(const Shape& shape, Pose pose, Layers mask) {
  return perform(Access::engine(*this), Fill{shape, pose, mask});
}
Cut World::slice(Vec2 from, Vec2 to, Layers mask) { return perform(Access::engine(*this), Slice{from, to, mask}); }
Cut Body::shatter(const Shatter& shatter) const { return send<ShatterBody>(*this, shatter); }
Cut Collider::shatter(const Shatter& shatter) const { return send<ShatterCollider>(*this, shatter); }
Cut Collider::fill(const Shape& shape, Pose pose, TileIndex tile) const {
  return send<FillCollider>(*this, shape, pose, tile);
}

std::optional<Breakable> Collider::breakable() const { return settings_of(Reading(*this).record()).breakable; }
void Collider::set_breakable(const std::optional<Breakable>& breakable) const { send<SetBreakable>(*this, breakable); }

std::vector<Contour> Collider::outlines() const {
  const Reading collider(*this);
  return edges_of(matter_of(collider.objects, collider.record()));
}

ShapeWatcher::ShapeWatcher() = default;

std::vector<ShapeChange> ShapeWatcher::update(const World& world) {
  const StandardFloats floats;
  Access::engine(world).check_between_steps();
  return watch_shapes(Access::engine(world).state.objects, seen_, Outlines::Given);
}

}  // namespace carom
