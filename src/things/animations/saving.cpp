// Animations in the hash and in a save.
#include "things/animations/animations.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

u64 Animations::hash() const {
  const auto hash_slot = [&](HashPart part, u32 index) {
    const AnimationRecord& animation = pool[index];
    return hash_by_layout(part, index, animation,
                          animation.route ? std::span<const Vec2>(animation.route->points) : std::span<const Vec2>{});
  };
  return hash_pool(*this, hash_slot, made);
}

Animations::Saved Animations::describe() const {
  Saved saved{all_records(pool), pool.first_free, made};
  for (AnimationRecord& animation : saved.animations) {
    if (animation.route == nullptr) continue;
    std::get<PathDef>(animation.settings).points.assign(animation.route->points.begin(), animation.route->points.end());
  }
  return saved;
}

void Animations::rebuild(const Saved& saved, const Objects& objects) {
  // In seconds: thirty years at the highest rate.
  constexpr double longest_animation = 1e15;
  const Tolerances& tolerances = objects.tolerances;
  made = saved.animations_made;
  fill_pool(pool, "animation", saved.animations, saved.free_animation, [&](AnimationRecord animation, u32) {
    AnimationRecord checked = make_animation(objects, std::move(animation.settings), animation.order);
    animation.settings = std::move(checked.settings);
    animation.route = std::move(checked.route);
    check_rate(animation.rate);
    check_seconds("time", animation.time, longest_animation);
    check_within("from", animation.from.linear, farthest_thing * tolerances.range);
    check_within("from", animation.from.angular, largest_angle);
    check_within("from_scale", animation.from_scale, largest_amount);
    check_within("drift", animation.drift.linear, farthest_thing * tolerances.range);
    check_within("drift", animation.drift.angular, largest_amount);
    return animation;
  });
}

}  // namespace carom::core
