// How far each body is drawn from where it is, since a correction moved it.
#pragma once

#include <map>

#include "edit/arcade_edits.hpp"
#include "state/engine.hpp"
#include "state/poses.hpp"

namespace carom::core {

class Smoothing {
 public:
  explicit Smoothing(int frames) : frames_(frames) {}

  void before_correction(const World& world) {
    if (frames_ == 0) return;
    world.snapshot(shown_);
    world.moved_bodies(moved_);
  }

  /// `rewound` is the state that the correction went back to. An id that is newer may have named another body before.
  void after_correction(const World& world, const State& rewound) {
    if (frames_ == 0) return;
    const StandardFloats floats;
    const Objects& shown = Access::state(shown_).objects;
    const Objects& objects = Access::engine(world).state.objects;
    std::erase_if(offsets_, [&](const auto& each) { return !rewound.objects.bodies.holds(each.first); });
    const Vec2 shift = narrow(Access::engine(world).state.origin - Access::state(shown_).origin);
    const auto note = [&](BodyId id) {
      if (!rewound.objects.bodies.holds(id) || !shown.bodies.holds(id) || !objects.bodies.holds(id)) return;
      Transform was = origin_of(shown, id.index);
      was.position = was.position - shift;
      const Transform now = origin_of(objects, id.index);
      if (was == now) return;
      const Pose left = offset_of(id, 1);
      const float turn = angle_of(was.rotation * Rotation{now.rotation.c, -now.rotation.s});
      offsets_[id] = {{left.position + short_way(objects, id.index, was.position - now.position), left.angle + turn},
                      frames_};
    };
    for (const MovedBody& each : moved_) note(each.body);
    world.moved_bodies(moved_since_);
    for (const MovedBody& each : moved_since_) {
      if (!std::ranges::binary_search(moved_, each.body, std::less<BodyId>(), &MovedBody::body)) note(each.body);
    }
  }

  void after_frame() {
    for (auto& [id, offset] : offsets_) --offset.frames_left;
    std::erase_if(offsets_, [](const auto& each) { return each.second.frames_left < 0; });
  }

  void forget() { offsets_.clear(); }

  [[nodiscard]] Pose pose(const World& world, BodyId body, float fraction) const {
    const Pose exact = world.body(body).interpolated_pose(fraction);
    const Pose offset = offset_of(body, fraction);
    return {exact.position + offset.position, exact.angle + offset.angle};
  }

 private:
  struct Offset {
    Pose whole;
    int frames_left;
  };

  /// A body that is now across a seam must not be drawn crossing the whole area.
  static Vec2 short_way(const Objects& objects, u32 body, Vec2 jump) {
    while (objects.bodies[body].parent != none) body = objects.bodies[body].parent;
    const Wrap wrap = wrap_of(objects, body);
    const Limits span = objects.settings.wrap_x.value_or(Limits{0, 0});
    const Vec2 size = wrap.mode == WrapMode::World ? Vec2{span.high - span.low, 0} : wrap.area.max - wrap.area.min;
    const auto across = [&](float way, float period) {
      return wrap.mode != WrapMode::None && period > 0 && 2 * abs(way) > period ? way - std::copysign(period, way)
                                                                                : way;
    };
    return {across(jump.x, size.x), across(jump.y, size.y)};
  }

  [[nodiscard]] Pose offset_of(BodyId body, float fraction) const {
    const auto found = offsets_.find(body);
    if (found == offsets_.end()) return {};
    const auto& [whole, frames_left] = found->second;
    const float share = min((static_cast<float>(frames_left) + 1 - fraction) / static_cast<float>(frames_), 1);
    return {share * whole.position, share * whole.angle};
  }

  int frames_;
  std::map<BodyId, Offset> offsets_;
  Snapshot shown_;
  std::vector<MovedBody> moved_;
  std::vector<MovedBody> moved_since_;
};

}  // namespace carom::core
