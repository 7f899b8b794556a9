// How stiff the solver's constraints are, and how a step is divided.
#pragma once

#include <array>

#include "base/tolerances.hpp"

namespace carom::core {

/// A row with error C, speed v, effective mass m and impulse p so far changes that impulse by
///   -m (stiffness C + damping v) - leak p.
/// This is a spring of angular frequency w and damping ratio z, integrated implicitly over a sub-step h:
///   g = h w (h w + 2 z),  stiffness = h w² / (1 + g),  damping = g / (1 + g),  leak = 1 / (1 + g).
struct Softness {
  float stiffness = 0;
  float damping = 0;
  float leak = 0;

  /// How far the row gives under a steady impulse that would change its speed by 1 in each sub-step.
  [[nodiscard]] constexpr float give() const { return leak / stiffness; }
};

/// `phase` is `h w`.
constexpr Softness softness_of(float phase, float damping_ratio, float h) {
  const float g = phase * (phase + 2 * damping_ratio);
  return {phase * phase / (h * (1 + g)), g / (1 + g), 1 / (1 + g)};
}

/// Sub-steps last about 1/300 s at any step rate, so that contacts are as stiff at 30 Hz as at 60.
inline u32 usual_substeps(float dt) {
  constexpr float per_second = 300;
  return static_cast<u32>(clamp(std::ceil(per_second * dt - 0.05f), 3, 30));
}

/// The phase of a contact between dynamic bodies, and of any contact in an island that takes extra sub-steps.
inline constexpr float contact_phase = 0.94f;
inline constexpr float loaded_contact_phase = 0.8f;
/// The phase and the damping ratio of a joint that holds an angle: 60 Hz at the usual rate.
inline constexpr float joint_phase = 1.26f;
inline constexpr float joint_damping_ratio = 4;
/// A joint that is pulled farther apart, as by a teleport, closes as if it were this wide: at about 13 m/s. Any faster
/// and its bodies would spin too far in a sub-step to be solved.
inline constexpr float widest_tear_in_meters = 0.15f;
/// Overlaps and torn joints close no faster than these, in metres a second.
inline constexpr float top_parting_speed = 3;
inline constexpr float top_closing_speed = 13;

// One warm-started pass a sub-step is itself a spring, with a phase of about 1 and no damping. Only a constraint that
// is softer than that can take energy out, so a stiffer one between dynamic bodies makes stacks oscillate and creep. A
// heavy body on a light one rocks slowly, counted in sub-steps, and so an island that takes more sub-steps is damped
// that much more.
struct Substeps {
  u32 count;
  /// `count`, as a multiple of the usual count.
  float multiple;
  float h;
  float inverse_h;
  /// Between dynamic bodies, and against an immovable body: 45 and 67 Hz at the usual rate.
  std::array<Softness, 2> contact{softness_of(contact_phase, 10, h), softness_of(1.4f, 8, h)};
  /// 75 Hz for a plain hinge or a rod. The others also hold an angle, which converges more slowly.
  Softness pin = softness_of(1.57f, 2, h);
  Softness joint = softness_of(joint_phase, joint_damping_ratio, h);
  float parting_speed;
  float widest_tear;

  Substeps(float dt, u32 substeps, const Tolerances& tolerances)
      : count(substeps),
        multiple(static_cast<float>(substeps) / static_cast<float>(usual_substeps(dt))),
        h(dt / static_cast<float>(substeps)),
        inverse_h(1 / h),
        parting_speed(top_parting_speed * tolerances.meter),
        widest_tear(widest_tear_in_meters * tolerances.meter) {
    if (multiple > 1) contact.fill(softness_of(loaded_contact_phase, 6 * multiple, h));
  }
};

}  // namespace carom::core
