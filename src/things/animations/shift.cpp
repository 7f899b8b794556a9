// Paths and tweens when the origin moves. Only those of a body without a parent are in the world's coordinates.
#include "things/animations/animations.hpp"

namespace carom::core {

namespace {

bool is_in_world(const Objects& objects, const AnimationRecord& animation) {
  return animation.slot.occupied() && objects.bodies.holds(animation.body()) &&
         objects.bodies[animation.body().index].parent == none;
}

}  // namespace

void Animations::check_shift(const Objects& objects, FunctionRef<void(Vec2)> check) const {
  for (u32 index = 0; index < pool.end(); ++index) {
    const AnimationRecord& animation = pool[index];
    if (!is_in_world(objects, animation)) continue;
    if (animation.route != nullptr) std::ranges::for_each(animation.route->points, check);
    if (const auto* tween = std::get_if<TweenDef>(&animation.settings)) {
      const Vec2 now = origin_of(objects, tween->body.index).position;
      check({tween->x.value_or(now.x), tween->y.value_or(now.y)});
    }
  }
}

void Animations::shift(Edit& edit, Vec2 origin) {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!is_in_world(edit.objects, pool[index])) continue;
    AnimationRecord& animation = pool.edit(index);
    if (auto* tween = std::get_if<TweenDef>(&animation.settings)) {
      if (tween->x) *tween->x -= origin.x;
      if (tween->y) *tween->y -= origin.y;
      if (animation.started) animation.from.linear -= origin;
    }
    if (animation.route == nullptr) continue;
    std::vector<Vec2> points(animation.route->points.begin(), animation.route->points.end());
    for (Vec2& point : points) point -= origin;
    // Far from the origin a short path rounds to one point, and keeps the least length that there is.
    if (std::ranges::count(points, points[0]) == std::ssize(points))
      points[1].x = std::nextafter(points[0].x, points[0].x > 0 ? -huge : huge);
    animation.route = make_route(heap, points, std::get<PathDef>(animation.settings).end == PathEnd::Loop, 0);
  }
}

}  // namespace carom::core
