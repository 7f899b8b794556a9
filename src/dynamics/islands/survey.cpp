#include "dynamics/islands/survey.hpp"

namespace carom::core {

namespace {

/// A body's debt falls by 1 in each step, or by `repaid_at_rest` once it has been quiet for `seconds_to_recover`.
constexpr u32 repaid_at_rest = 20;
constexpr float seconds_to_recover = 0.5f;

void repay(AwakeBody& awake_body) {
  const u32 repaid = awake_body.quiet_time > seconds_to_recover ? repaid_at_rest : 1;
  awake_body.debt = static_cast<u16>(awake_body.debt - std::min<u32>(repaid, awake_body.debt));
  if (awake_body.debt == 0) awake_body.flags.clear(AwakeBodyFlag::Battered);
}

}  // namespace

void survey_awake_bodies(Objects& objects, Survey& survey) {
  survey.moods.resize(objects.awake_bodies.size() + 1);
  u8* next = survey.moods.data();
  *next++ = 0;
  const float fast = 0.5f * least_impact * objects.tolerances.meter;
  const float margin = objects.tolerances.margin;
  u32 moods = 0;
  u32 flags = 0;
  u32 battered = 0;
  float reach = huge;
  float least_inverse_mass = huge;
  float lightest = 0;
  float pull = 0;
  for (AwakeBody& awake_body : objects.awake_bodies) {
    if (awake_body.debt > 0) repay(awake_body);
    const float speed = abs(awake_body.velocity.linear.x) + abs(awake_body.velocity.linear.y) +
                        abs(awake_body.velocity.angular) * (awake_body.placement.reach + margin);
    const u32 mood = (speed > fast ? mood::fast : 0U) | (is_solvent(awake_body) ? mood::solvent : 0U);
    moods |= mood;
    flags |= awake_body.flags.bits;
    battered += awake_body.flags.has(AwakeBodyFlag::Battered) ? 1 : 0;
    if (awake_body.inverse_mass > 0) [[likely]] {
      reach = min(reach, awake_body.placement.reach);
      least_inverse_mass = min(least_inverse_mass, awake_body.inverse_mass);
      lightest = max(lightest, awake_body.inverse_mass);
      pull = max(pull, dot(awake_body.push.linear, awake_body.push.linear));
    }
    *next++ = static_cast<u8>(mood);
  }
  survey.any_fast = (moods & mood::fast) != 0;
  survey.flags = {static_cast<u16>(flags)};
  survey.battered = battered;
  survey.least_reach = reach;
  survey.least_inverse_mass = least_inverse_mass;
  survey.most_inverse_mass = lightest;
  survey.pull_squared = pull;
}

}  // namespace carom::core
