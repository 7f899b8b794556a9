// Prescribed motion: paths, tweens and idle wobble.
//
// A kinematic body travels, pushing and carrying. Any other is put in its place, and a dynamic one cannot be animated.
// Positions and angles are relative to the body's parent, if it has one.
#pragma once

#include <optional>
#include <vector>

#include "carom/easing.hpp"
#include "carom/types.hpp"

namespace carom {

enum class PathEnd : std::uint8_t {
  Stop,
  /// Goes on from the last point to the first, for ever.
  Loop,
  /// Goes there and back, for ever.
  Yoyo,
};

/// Puts a body on a line through points, and moves it along at a constant speed.
struct PathDef {
  BodyId body{};
  /// At least two that differ, and at most 100,000.
  std::vector<Vec2> points{};
  /// Otherwise 1 m/s.
  std::optional<float> speed{};
  PathEnd end = PathEnd::Stop;
  /// How far before and after a corner its rounding begins and ends.
  float smoothing = 0;
  /// Turns the body so that its top points the way it goes.
  bool rotate = false;
  /// How far along it begins.
  float start = 0;
  Tag tag = 0;
};

/// Takes whatever is given from where it is when the delay ends to that value.
struct TweenDef {
  /// Without one there is only `Animation::progress`, for an opacity or any other value of the game's.
  BodyId body{};
  std::optional<float> x{};
  std::optional<float> y{};
  /// Whole turns count.
  std::optional<float> angle{};
  std::optional<Vec2> scale{};
  /// Of one run.
  float duration = 0.3f;
  float delay = 0;
  Easing easing = Easing::Linear;
  /// 0 repeats for ever.
  int runs = 1;
  /// Every second run goes backward.
  bool yoyo = false;
  Tag tag = 0;
};

/// Rocks and drifts a body about wherever it would otherwise be, until it is removed.
struct WobbleDef {
  BodyId body{};
  /// To each side: 3 degrees.
  float angle = 0.05235988f;
  /// Up and down, and 0.6 of it sideways. Otherwise 4 cm.
  std::optional<float> distance{};
  /// At 1 it rocks there and back in two seconds.
  float speed = 1;
  /// In radians. Otherwise one that sets it apart from the world's other wobbles.
  std::optional<float> phase{};
  Tag tag = 0;
};

/// A handle to a path, a tween or a wobble: cheap to copy, and usable while its world lives. Calls on a stale one throw
/// `Error`. One that reaches its end reports `AnimationEnd` and is removed.
class Animation {
 public:
  Animation() = default;

  [[nodiscard]] AnimationId id() const { return id_; }
  operator AnimationId() const { return id_; }
  friend bool operator==(const Animation&, const Animation&) = default;
  [[nodiscard]] bool exists() const;
  /// Leaves the body where it is, but for a wobble's offset.
  void remove() const;

  /// The body that it moves. A tween may have none, and this handle then does not exist.
  [[nodiscard]] Body body() const;
  [[nodiscard]] Tag tag() const;
  /// A tween's eased fraction, or the share of a path's length at which its body is. 0 for a wobble.
  [[nodiscard]] float progress() const;
  /// Its seconds for each of the world's: 1 at first, and 0 pauses it.
  [[nodiscard]] float time_scale() const;
  void set_time_scale(float scale) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  AnimationId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
