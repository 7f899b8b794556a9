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

struct Totals {
  u32 moods, flags, battered;
  float reach, least_inverse_mass, lightest, pull;
};

Totals survey_range(std::span<AwakeBody> awake_bodies, const Tolerances& tolerances, u8* moods, Totals totals) {
  const float fast = 0.5f * least_impact * tolerances.meter;
  const float margin = tolerances.margin;
  for (AwakeBody& awake_body : awake_bodies) {
    if (awake_body.debt > 0) repay(awake_body);
    const float speed = abs(awake_body.velocity.linear.x) + abs(awake_body.velocity.linear.y) +
                        abs(awake_body.velocity.angular) * (awake_body.placement.reach + margin);
    const u32 mood = (speed > fast ? mood::fast : 0U) | (is_solvent(awake_body) ? mood::solvent : 0U);
    totals.moods |= mood;
    totals.flags |= awake_body.flags.bits;
    totals.battered += awake_body.flags.has(AwakeBodyFlag::Battered) ? 1 : 0;
    if (awake_body.inverse_mass > 0) [[likely]] {
      totals.reach = min(totals.reach, awake_body.placement.reach);
      totals.least_inverse_mass = min(totals.least_inverse_mass, awake_body.inverse_mass);
      totals.lightest = max(totals.lightest, awake_body.inverse_mass);
      totals.pull = max(totals.pull, dot(awake_body.push.linear, awake_body.push.linear));
    }
    *moods++ = static_cast<u8>(mood);
  }
  return totals;
}

Totals merged(const Totals& a, const Totals& b) {
  return {a.moods | b.moods,
          a.flags | b.flags,
          a.battered + b.battered,
          min(a.reach, b.reach),
          min(a.least_inverse_mass, b.least_inverse_mass),
          max(a.lightest, b.lightest),
          max(a.pull, b.pull)};
}

}  // namespace

void survey_awake_bodies(Objects& objects, Team& team, Survey& survey) {
  const std::span<AwakeBody> awake_bodies = objects.awake_bodies;
  survey.moods.resize(objects.awake_bodies.size() + 1);
  survey.moods[0] = 0;
  std::array<Totals, most_threads> by_worker;
  std::fill_n(by_worker.begin(), team.size(), Totals{0, 0, 0, huge, huge, 0, 0});
  constexpr u32 awake_bodies_per_task = 768;
  team.for_each(objects.awake_bodies.size(), awake_bodies_per_task, [&](u32 begin, u32 end, u32 worker) {
    by_worker[worker] = survey_range(awake_bodies.subspan(begin, end - begin), objects.tolerances,
                                     &survey.moods[begin + 1], by_worker[worker]);
  });
  Totals all = by_worker[0];
  for (u32 worker = 1; worker < team.size(); ++worker) all = merged(all, by_worker[worker]);
  survey.any_fast = (all.moods & mood::fast) != 0;
  survey.flags = {static_cast<u16>(all.flags)};
  survey.battered = all.battered;
  survey.least_reach = all.reach;
  survey.least_inverse_mass = all.least_inverse_mass;
  survey.most_inverse_mass = all.lightest;
  survey.pull_squared = all.pull;
}

}  // namespace carom::core
