// One look at every mover before the solver, so that the stages which follow can skip what has nothing for them.
#pragma once

#include "dynamics/islands/links.hpp"

namespace carom::core {

/// In metres a second. The lanes give back too little of a slower blow to be seen.
inline constexpr float least_blow = 0.1f;

/// A body that owes more is `Battered` until it owes nothing.
inline constexpr u32 most_debt = 8000;

inline void add_debt(Mover& mover, u32 work) {
  mover.debt = static_cast<u16>(std::min(mover.debt + work, u32{std::numeric_limits<u16>::max()}));
  if (mover.debt > most_debt) mover.flags.set(MoverFlag::Battered);
}

inline bool is_solvent(const Mover& mover) { return mover.inverse_mass > 0 && !mover.flags.has(MoverFlag::Battered); }

namespace mood {
/// Of two bodies that meet in a blow, at least one moves at half its speed.
inline constexpr u8 fast = 1;
inline constexpr u8 solvent = 2;
}  // namespace mood

struct Survey {
  Heap heap;
  /// By mover, after one entry for what is at rest.
  Array<u8> moods{heap};
  bool any_fast = false;
  /// Those that any mover has.
  Flags<MoverFlag> flags{};
  u32 battered = 0;

  /// Of the dynamic movers: the least reach, the range of inverse masses, and the greatest square of an acceleration.
  float least_reach = 0;
  float least_inverse_mass = 0;
  float most_inverse_mass = 0;
  float pull_squared = 0;

  [[nodiscard]] u32 mood_of(const Link& link) const {
    return moods[(link.a + 1) & ~immovable] | moods[(link.b + 1) & ~immovable];
  }
};

/// Also takes each body's repayment of its debt.
void survey_movers(Objects& objects, Survey& survey);

}  // namespace carom::core
