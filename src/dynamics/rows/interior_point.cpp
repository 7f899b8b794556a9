#include "dynamics/rows/interior_point.hpp"

namespace carom::core {

namespace {

constexpr u32 most_barrier_steps = 40;
/// Friction's bounds stay as they are after this many steps. The problem is then convex, and the method converges.
constexpr u32 steps_that_follow_loads = 25;
/// The share by which friction's bound may differ from what its load gives.
constexpr double loosest_grip = 0.2;
/// A step leaves at least these shares of each slack and excess, and of the barrier.
constexpr double least_left = 0.01;
constexpr double least_barrier_left = 0.1;
/// A slack starts at this share of the impulse that would give all the bodies the greatest speed that is lacking.
constexpr double first_slack = 0.05;

bool has_room(const Row& row) { return row.low < row.high; }

}  // namespace

/// Calls `visit(side, slack)` with the slack that the last solution has.
template <class Visit>
void InteriorPoint::for_each_side(Visit visit) {
  for (const u32 index : bounded_) {
    const Row& row = system_.rows[index];
    if (!has_room(row)) continue;
    visit(states_[index].low, row.impulse - row.low);
    visit(states_[index].high, row.high - row.impulse);
  }
}

// The slacks of a contact's points are their impulses.
void InteriorPoint::follow_loads(Row& row) const {
  if (row.loads == 0) return;
  double load = 0;
  for (u32 i = row.first_load; i < row.first_load + row.loads; ++i)
    load += has_room(system_.rows[i]) ? states_[i].low.slack : 0;
  row.low = -(row.high = wide(row.grip) * load);
}

// Returns the barrier. A row that is already beyond its target starts with that excess, and so with less slack.
double InteriorPoint::start() {
  states_.resize(system_.rows.size());
  double mass = 0;
  for (const RowBody& body : system_.bodies) mass += body.inverse_mass > 0 ? 1 / body.inverse_mass : 0;
  double speed = tolerance_;
  for (u32 i = 0; const Row& row : system_.rows) {
    const double inverse_mass = states_[i].inverse_mass = system_.coupling(row, row);
    const double lack = std::clamp(linear_.terms[i++].lack, row.low * inverse_mass, row.high * inverse_mass);
    if (row.loads == 0) speed = std::max(speed, std::min(row.gain * inverse_mass, 1.0) * std::fabs(lack));
  }
  const double barrier = first_slack * mass * speed * speed;
  for (const u32 index : bounded_) {
    Row& row = system_.rows[index];
    follow_loads(row);
    if (!has_room(row)) continue;
    const auto side_at = [&](double distance, double excess) {
      const double slack = std::max(distance, std::min(barrier / std::max(speed, excess), 0.5 * (row.high - row.low)));
      return Side{slack, barrier / slack};
    };
    states_[index].low = side_at(-row.low, -linear_.terms[index].lack);
    states_[index].high = side_at(row.high, linear_.terms[index].lack);
  }
  return barrier;
}

void InteriorPoint::set_term(u32 index, double barrier) {
  const Row& row = system_.rows[index];
  RowTerm& term = linear_.terms[index];
  term.gain = 0;
  term.push = row.low;
  if (!has_room(row)) return;
  auto& [low, high, inverse_mass] = states_[index];
  for (Side* side : {&low, &high}) {
    const double inverse = 1 / side->slack;
    side->stiffness = side->excess * inverse;
    side->intercept = side->excess + barrier * inverse;
  }
  term.gain = row.gain / (1 + row.gain * (low.stiffness + high.stiffness));
  term.push = term.gain * ((low.intercept + low.stiffness * row.low) - (high.intercept - high.stiffness * row.high));
}

// Goes as far toward the last solution as keeps all slacks and excesses positive. Returns the next barrier, which falls
// faster after a longer step.
double InteriorPoint::take_step() {
  double share = 1;
  const auto keep_positive = [&](double from, double to) {
    if (share * (from - to) > (1 - least_left) * from) share = (1 - least_left) * from / (from - to);
  };
  for_each_side([&](const Side& side, double slack) {
    keep_positive(side.slack, slack);
    keep_positive(side.excess, side.intercept - side.stiffness * slack);
  });
  double sum = 0;
  double count = 0;
  for_each_side([&](Side& side, double slack) {
    side.excess += share * (side.intercept - side.stiffness * slack - side.excess);
    side.slack += share * (slack - side.slack);
    sum += side.slack * side.excess;
    ++count;
  });
  return std::max((1 - share) * (1 - share), least_barrier_left) * sum / std::max(count, 1.0);
}

// The impulse with which a row would meet its target if no other row changed.
double InteriorPoint::wanted_by(u32 index) const {
  const Row& row = system_.rows[index];
  const double inverse_mass = states_[index].inverse_mass;
  if (!(inverse_mass * row.gain > 0)) return row.impulse;
  return row.impulse + (row.gain * linear_.terms[index].miss - row.impulse) / (1 + inverse_mass * row.gain);
}

bool InteriorPoint::is_settled(u32 index, bool follows_loads) const {
  const Row& row = system_.rows[index];
  const double grip = row.loads > 0 && follows_loads ? system_.grip_of(row) : row.high;
  const bool is_stale = std::fabs(grip - row.high) > loosest_grip * grip;
  const double wanted = is_stale ? std::clamp(wanted_by(index), -grip, grip) : within_bounds(wanted_by(index), row);
  return std::fabs(wanted - row.impulse) * states_[index].inverse_mass <= tolerance_;
}

bool InteriorPoint::solve(const LinearKernels& kernels) {
  double barrier = least_barrier_left * start();
  // With this barrier, the slack and the excess of the lightest row are both within the tolerance.
  double lightest = 0;
  for (const u32 index : bounded_) lightest = std::max(lightest, states_[index].inverse_mass);
  const double least_barrier = lightest > 0 ? 0.3 * tolerance_ * tolerance_ / lightest : barrier;
  bool settled = false;
  for (u32 step = 0; !settled && step < most_barrier_steps; ++step) {
    const bool follows_loads = step < steps_that_follow_loads;
    for (const u32 index : bounded_) {
      if (follows_loads) follow_loads(system_.rows[index]);
      set_term(index, barrier);
    }
    kernels.solve(system_.rows.data(), linear_, true);
    settled = std::ranges::all_of(bounded_, [&](u32 index) { return is_settled(index, follows_loads); });
    if (!settled) barrier = std::max(take_step(), least_barrier);
  }
  if (!settled) return false;
  // The barrier keeps every row a little off its bounds, and an open contact must not push at all.
  for (const u32 index : bounded_) {
    Row& row = system_.rows[index];
    row.bound = bound_for(row, wanted_by(index));
    if (row.bound != Bound::Between) linear_.terms[index].follow_bound(row);
  }
  kernels.solve(system_.rows.data(), linear_, true);
  return true;
}

}  // namespace carom::core
