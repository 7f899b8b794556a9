// Two parts of a sub-step are estimates: the extra inertia and the error corrections. They usually add no more energy
// than solving the rows removes. With great leverage they would add far more, so the sub-step is then solved again with
// less of them.
#include "dynamics/direct/direct_island.hpp"

namespace carom::core {

// The extra inertia spins with the body's steady spin, and so holds energy that the body does not have. A chain that
// snaps straight would pass that energy to its load. In that case the extra inertia only damps.
bool DirectIsland::rein_in_spins(const Schedule& schedule, double taken) {
  double given = 0;
  for (u32 i = 0; i < bodies_.size(); ++i) {
    const RowBody& solved = system_.bodies[i];
    const double own = wide(schedule.shifts[bodies_[i].solver_body].inverse);
    if (solved.inverse_inertia == own) continue;
    const double spin = solved.velocity.w;
    given += ((spin - bodies_[i].start.w) / own - (spin - solved.start.w) / solved.inverse_inertia) * spin;
  }
  constexpr double most_share = 0.1;
  if (given <= most_share * taken) return false;
  for (u32 i = 0; i < bodies_.size(); ++i) {
    RowBody& solved = system_.bodies[i];
    const double own = wide(schedule.shifts[bodies_[i].solver_body].inverse);
    if (own > 0) solved.start.w = bodies_[i].start.w * solved.inverse_inertia / own;
  }
  return true;
}

// An error that cannot be closed, as in a track that is too tight, would act as an unbounded motor. Beyond the energy
// `taken`, the corrections may only do the work of lifting the island slowly.
bool DirectIsland::rein_in_corrections(double given, double taken) {
  const double most = std::sqrt(2 * taken) + pull_;
  const double share = 0.5 * most * most / given;
  if (share > 0.5) return false;
  for (Row& row : system_.rows) {
    row.target -= (1 - share) * row.correction;
    row.correction *= share;
  }
  return true;
}

void DirectIsland::solve_passively(const Schedule& schedule) {
  solve_rows(system_);
  double given = 0;
  for (const Row& row : system_.rows) given += row.impulse * row.correction;
  const bool may_be_much = given > pull_ * pull_;
  if (!may_be_much && !is_stiffened_) return;
  double taken = 0;
  for (u32 i = 0; i < bodies_.size(); ++i) {
    const double inverse_mass = system_.bodies[i].inverse_mass;
    const double inverse_inertia = wide(schedule.shifts[bodies_[i].solver_body].inverse);
    const Triple change = system_.bodies[i].velocity - bodies_[i].start;
    if (inverse_mass > 0) taken += 0.5 * (change.x * change.x + change.y * change.y) / inverse_mass;
    if (inverse_inertia > 0) taken += 0.5 * change.w * change.w / inverse_inertia;
  }
  const bool spins = is_stiffened_ && rein_in_spins(schedule, taken);
  if ((may_be_much && rein_in_corrections(given, taken)) || spins) solve_rows(system_);
}

}  // namespace carom::core
