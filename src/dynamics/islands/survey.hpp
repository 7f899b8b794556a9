// One pass over the awake bodies before the solver, so that later stages can skip work that is not needed.
#pragma once

#include "dynamics/islands/links.hpp"

namespace carom::core {

/// In metres a second. After a slower impact, the lane solver's rebound is too small to see.
inline constexpr float least_impact = 0.1f;

/// A body with more debt than this is `Battered` until its debt is 0.
inline constexpr u32 most_debt = 8000;

inline void add_debt(AwakeBody& awake_body, u32 work) {
  awake_body.debt = static_cast<u16>(std::min(awake_body.debt + work, u32{std::numeric_limits<u16>::max()}));
  if (awake_body.debt > most_debt) awake_body.flags.set(AwakeBodyFlag::Battered);
}

inline bool is_solvent(const AwakeBody& awake_body) {
  return awake_body.inverse_mass > 0 && !awake_body.flags.has(AwakeBodyFlag::Battered);
}

namespace mood {
/// Fast means at least half of `least_impact`. Of the two bodies in an impact, at least one is that fast.
inline constexpr u8 fast = 1;
inline constexpr u8 solvent = 2;
}  // namespace mood

struct Survey {
  Heap heap;
  /// By awake body, after a first entry that stands for all bodies at rest.
  Array<u8> moods{heap};
  bool any_fast = false;
  /// The union of the awake bodies' flags.
  Flags<AwakeBodyFlag> flags{};
  u32 battered = 0;

  /// Of the dynamic awake bodies: the least reach, the range of inverse masses, and the greatest square of an
  /// acceleration.
  float least_reach = 0;
  float least_inverse_mass = 0;
  float most_inverse_mass = 0;
  float pull_squared = 0;

  [[nodiscard]] u32 mood_of(const Link& link) const {
    return moods[(link.a + 1) & ~immovable] | moods[(link.b + 1) & ~immovable];
  }
};

/// Also reduces each body's debt.
void survey_awake_bodies(Objects& objects, Team& team, Survey& survey);

}  // namespace carom::core
