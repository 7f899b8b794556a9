// Paths, tweens and wobbles: where each wants its body, as a function of its own time.
#pragma once

#include <variant>

#include "bodies/objects.hpp"
#include "things/animations/route.hpp"

namespace carom::core {

/// On one body they act in this order.
using AnimationDef = std::variant<PathDef, TweenDef, WobbleDef>;

struct AnimationRecord {
  Slot slot{};
  /// With none left open. A path has its points in `route`, already smoothed.
  AnimationDef settings{};
  std::shared_ptr<const Route> route{};
  /// Of two on one body, the later has the last word.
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

/// Checks the settings, fills in what is left open and measures a path. Throws an `Error` for anything but its body.
AnimationRecord make_animation(const Objects& objects, AnimationDef definition, u64 order);
void check_rate(float rate);

/// Whether it is still in a tween's delay.
bool is_waiting(const AnimationRecord& animation);
bool has_ended(const AnimationRecord& animation);
float progress_of(const AnimationRecord& animation);

/// Whether it sets the position along x, and along y.
std::array<bool, 2> axes_of(const AnimationRecord& animation);
/// Moves a goal by the jump of a tween that has started over in the last `dt`, and answers whether it did.
bool start_over(const AnimationRecord& animation, float dt, Goal& goal);

/// Takes a wobble's last offset out of a goal.
void undo_wobble(const AnimationRecord& animation, Goal& goal);
/// Writes what it has to say at its present time into a goal.
void apply_animation(AnimationRecord& animation, Up up, Goal& goal);

}  // namespace carom::core
