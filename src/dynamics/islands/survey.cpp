#include "dynamics/islands/survey.hpp"

namespace carom::core {

namespace {

/// A body repays 1 in each step, and this much once it has been at rest for this many seconds.
constexpr u32 repaid_at_rest = 20;
constexpr float seconds_to_recover = 0.5f;

void repay(Mover& mover) {
  const u32 repaid = mover.quiet_time > seconds_to_recover ? repaid_at_rest : 1;
  mover.debt = static_cast<u16>(mover.debt - std::min<u32>(repaid, mover.debt));
  if (mover.debt == 0) mover.flags.clear(MoverFlag::Battered);
}

}  // namespace

void survey_movers(Objects& objects, Survey& survey) {
  survey.moods.resize(objects.movers.size() + 1);
  u8* next = survey.moods.data();
  *next++ = 0;
  const float fast = 0.5f * least_blow * objects.tolerances.meter;
  const float margin = objects.tolerances.margin;
  u32 moods = 0;
  u32 flags = 0;
  u32 battered = 0;
  float reach = huge;
  float heaviest = huge;
  float lightest = 0;
  float pull = 0;
  for (Mover& mover : objects.movers) {
    if (mover.debt > 0) repay(mover);
    const float speed = abs(mover.velocity.linear.x) + abs(mover.velocity.linear.y) +
                        abs(mover.velocity.angular) * (mover.placement.reach + margin);
    const u32 mood = (speed > fast ? mood::fast : 0U) | (is_solvent(mover) ? mood::solvent : 0U);
    moods |= mood;
    flags |= mover.flags.bits;
    battered += mover.flags.has(MoverFlag::Battered) ? 1 : 0;
    if (mover.inverse_mass > 0) [[likely]] {
      reach = min(reach, mover.placement.reach);
      heaviest = min(heaviest, mover.inverse_mass);
      lightest = max(lightest, mover.inverse_mass);
      pull = max(pull, dot(mover.push.linear, mover.push.linear));
    }
    *next++ = static_cast<u8>(mood);
  }
  survey.any_fast = (moods & mood::fast) != 0;
  survey.flags = {static_cast<u16>(flags)};
  survey.battered = battered;
  survey.least_reach = reach;
  survey.least_inverse_mass = heaviest;
  survey.most_inverse_mass = lightest;
  survey.pull_squared = pull;
}

}  // namespace carom::core
