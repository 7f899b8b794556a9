// Paths, tweens and wobbles: the pose that each gives its body, as a function of its own time.
#pragma once

#include <variant>

#include "bodies/objects.hpp"
#include "things/animations/route.hpp"

namespace carom::core {

/// On one body they act in this order.
using AnimationDef = std::variant<PathDef, TweenDef, WobbleDef>;

struct AnimationRecord {
  Slot slot{};
  /// With all defaults filled in. A path has its points in `route`, already smoothed.
  AnimationDef settings{};
  std::shared_ptr<const Route> route{};
  /// Of two animations on one body, the later takes priority.
  u64 order = 0;
  double time = 0;
  float rate = 1;
  /// Whether it has moved its body yet.
  bool started = false;
  /// Where a tween began, or the offset that a wobble has added.
  Twist from{};
  Vec2 from_scale{};
  /// The own velocity of a kinematic body, which travelling to a goal overwrites.
  Twist drift{};

  [[nodiscard]] BodyId body() const;
  [[nodiscard]] Tag tag() const;
  [[nodiscard]] bool is_wobble() const { return std::holds_alternative<WobbleDef>(settings); }
};

/// Where a body is to be, in its parent's coordinates.
struct Goal {
  Transform pose{};
  Vec2 scale{1, 1};
};

/// Checks the settings, fills in defaults and measures a path. Throws an `Error` for any bad setting, but does not
/// check the body.
AnimationRecord make_animation(const Objects& objects, AnimationDef definition, u64 order);
void check_rate(float rate);

/// Whether it is still in a tween's delay.
bool is_waiting(const AnimationRecord& animation);
bool has_ended(const AnimationRecord& animation);
float progress_of(const AnimationRecord& animation);

/// Whether it sets the position along x, and along y.
std::array<bool, 2> axes_of(const AnimationRecord& animation);
/// Moves a goal by the jump of a tween that has started over in the last `dt`, and returns whether it did.
bool start_over(const AnimationRecord& animation, float dt, Goal& goal);

/// Takes a wobble's last offset out of a goal.
void undo_wobble(const AnimationRecord& animation, Goal& goal);
/// Writes the animation's values at its current time into a goal.
void apply_animation(AnimationRecord& animation, Up up, Goal& goal);

}  // namespace carom::core
