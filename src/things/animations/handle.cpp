// The public `Animation`, the members of `World` that give one, and the drawing of paths.
#include "things/animations/animations.hpp"
#include "things/lookup.hpp"
#include "things/ropes/verlet.hpp"

namespace carom {

using namespace core;
using namespace core::command;

Animation World::add_path(const PathDef& path) { return add_thing(*this, AddAnimation{path}); }
Animation World::add_tween(const TweenDef& tween) { return add_thing(*this, AddAnimation{tween}); }
Animation World::add_wobble(const WobbleDef& wobble) { return add_thing(*this, AddAnimation{wobble}); }
Animation World::animation(AnimationId id) const { return Access::handle(Access::engine(*this), id); }
std::vector<Animation> World::animations() const { return all_handles<Animations>(*this); }

bool Animation::exists() const { return Access::is_current(*this) && holds<Animations>(engine_->state, id_); }
void Animation::remove() const { send<RemoveAnimation>(*this); }
float Animation::time_scale() const { return ThingReading<Animations>(*this).record().rate; }
void Animation::set_time_scale(float scale) const { send<SetAnimationRate>(*this, scale); }
Tag Animation::tag() const { return ThingReading<Animations>(*this).record().tag(); }

Body Animation::body() const {
  return Access::handle(Access::engine(*this), ThingReading<Animations>(*this).record().body());
}

float Animation::progress() const {
  const StandardFloats floats;
  return progress_of(ThingReading<Animations>(*this).record());
}

void Animations::draw(const Sketch& sketch) const {
  const Objects& objects = sketch.objects;
  for (u32 index = 0; sketch.options.paths && index < pool.end(); ++index) {
    const AnimationRecord& path = pool[index];
    if (path.route == nullptr || !objects.bodies.holds(path.body())) continue;
    const BodyId parent = objects.bodies.id_of(objects.bodies[path.body().index].parent);
    const auto point = [&](u32 i) { return pin_of(objects, {parent, path.route->points[i]}); };
    for (u32 i = 1; i < path.route->points.size(); ++i) sketch.line(point(i - 1), point(i), Ink::Path);
  }
}

}  // namespace carom
