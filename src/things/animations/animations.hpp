// Paths, tweens and wobbles, as a kind of thing.
#pragma once

#include "things/animations/goals.hpp"
#include "things/kind.hpp"

namespace carom::core {

namespace command {

// clang-format off
struct AddAnimation { static constexpr u32 code = 54; AnimationDef animation; };
struct SetAnimationRate { static constexpr u32 code = 55; AnimationId animation; float rate; };
struct RemoveAnimation { static constexpr u32 code = 56; AnimationId animation; };
// clang-format on

AnimationId execute(Edit& edit, const AddAnimation& command);
void execute(Edit& edit, const SetAnimationRate& command);
void execute(Edit& edit, const RemoveAnimation& command);

}  // namespace command

struct Animations {
  static constexpr u32 number = 1;
  static constexpr const char* noun = "animation";
  using Handle = Animation;
  using Commands = TypeList<command::AddAnimation, command::SetAnimationRate, command::RemoveAnimation>;

  struct Saved {
    /// A path has its smoothed points in its settings.
    std::vector<AnimationRecord> animations{};
    u32 free_animation = none;
    u64 animations_made = 0;
  };

  Heap heap;
  Pool<AnimationRecord, AnimationId> pool{heap};
  /// How many animations have ever been made.
  u64 made = 0;

  /// Sends the bodies toward their animations' goals.
  void before_step(Edit& edit, float dt);
  /// Reports and removes the animations that have ended.
  void after_step(Edit& edit, float dt);
  void check_shift(const Objects& objects, FunctionRef<void(Vec2)> check) const;
  void shift(Edit& edit, Vec2 origin);
  void draw(const Sketch& sketch) const;
  [[nodiscard]] u64 hash() const;
  [[nodiscard]] Saved describe() const;
  void rebuild(const Saved& saved, const Objects& objects);
};

// The order and the defaults of these fields are part of the file formats, as in codec/layouts.hpp.

void layout(Of<PathDef> /*type*/, auto&& field) {
  field("body", &PathDef::body);
  field("points", &PathDef::points);
  field("speed", &PathDef::speed);
  field("end", &PathDef::end);
  field("smoothing", &PathDef::smoothing);
  field("rotate", &PathDef::rotate);
  field("start", &PathDef::start);
  field("tag", &PathDef::tag);
}

void layout(Of<TweenDef> /*type*/, auto&& field) {
  field("body", &TweenDef::body);
  field("x", &TweenDef::x);
  field("y", &TweenDef::y);
  field("angle", &TweenDef::angle);
  field("scale", &TweenDef::scale);
  field("duration", &TweenDef::duration);
  field("delay", &TweenDef::delay);
  field("easing", &TweenDef::easing);
  field("runs", &TweenDef::runs);
  field("yoyo", &TweenDef::yoyo);
  field("tag", &TweenDef::tag);
}

void layout(Of<WobbleDef> /*type*/, auto&& field) {
  field("body", &WobbleDef::body);
  field("angle", &WobbleDef::angle);
  field("distance", &WobbleDef::distance);
  field("speed", &WobbleDef::speed);
  field("phase", &WobbleDef::phase);
  field("tag", &WobbleDef::tag);
}

void layout(Of<AnimationRecord> /*type*/, auto&& field) {
  field("slot", &AnimationRecord::slot);
  field("settings", &AnimationRecord::settings);
  field("order", &AnimationRecord::order);
  field("time", &AnimationRecord::time);
  field("rate", &AnimationRecord::rate);
  field("started", &AnimationRecord::started);
  field("from", &AnimationRecord::from);
  field("from_scale", &AnimationRecord::from_scale);
  field("drift", &AnimationRecord::drift);
}

void layout(Of<Animations::Saved> /*type*/, auto&& field) {
  field("animations", &Animations::Saved::animations);
  field("free_animation", &Animations::Saved::free_animation);
  field("animations_made", &Animations::Saved::animations_made);
}

}  // namespace carom::core
