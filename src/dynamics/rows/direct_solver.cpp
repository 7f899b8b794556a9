#include "dynamics/rows/direct_solver.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

/// Full Newton steps nearly always converge, but may cycle. Later steps use a line search, and cannot cycle.
constexpr u32 whole_steps = 4;
constexpr u32 most_steps = 16;
constexpr u32 most_safe_steps = 8;
/// Friction's bound follows its load until the two agree to this share. The next sub-step corrects the rest.
constexpr double grip_tolerance = 0.1;
/// The inertia of a body that cannot turn.
constexpr double immense = 1e100;

Bound bound_for(const Row& row, double wanted) {
  return wanted <= row.low ? Bound::Low : wanted >= row.high ? Bound::High : Bound::Between;
}

}  // namespace

void DirectSolver::arrange(const RowSystem& system) {
  BlockPattern& pattern = linear_.pattern;
  const u32 ground = linear_.ground = system.bodies.size();
  pattern.reset(ground);
  for (u32 body = 0; body < ground; ++body) {
    if (system.bodies[body].inverse_mass == 0) pattern.leave_out(body);
  }
  const auto end_of = [&](u32 body) { return system.bodies[body].inverse_mass > 0 ? body : ground; };
  linear_.runs.clear();
  bounded_.clear();
  motors_ = 0;
  for (u32 end = 0; end < system.rows.size();) {
    const Row& first = system.rows[end];
    bool is_split = false;
    for (; end < system.rows.size() && system.rows[end].a == first.a && system.rows[end].b == first.b; ++end) {
      is_split |= system.rows[end].is_split;
      if (system.rows[end].kind != RowKind::Rigid) bounded_.push_back(end);
      motors_ += system.rows[end].kind == RowKind::Motor ? 1 : 0;
    }
    const u32 a = end_of(first.a);
    const u32 b = end_of(first.b);
    linear_.runs.push_back({a, b, a == ground || b == ground ? none : pattern.join(a, b), end, false, is_split});
  }
  pattern.arrange(~u64{0});
  for (RowRun& run : linear_.runs) run.is_a_first = run.block != none && pattern.is_before(run.a, run.b);
  trials_.resize(system.rows.size());
  linear_.terms.resize(system.rows.size());
  linear_.starts.resize(ground);
  linear_.masses.resize(ground);
  linear_.changes.resize(ground + 1);
  linear_.diagonals.resize(ground + 1);
  linear_.blocks.resize(pattern.blocks());
}

void DirectSolver::start(RowSystem& system) {
  for (u32 i = 0; i < system.bodies.size(); ++i) {
    RowBody& body = system.bodies[i];
    linear_.starts[i] = {body.velocity = body.start};
    if (body.inverse_mass == 0) continue;
    const double mass = 1 / body.inverse_mass;
    linear_.masses[i] = {mass, mass, body.inverse_inertia > 0 ? 1 / body.inverse_inertia : immense};
  }
  kernels_->measure(system.rows.data(), linear_);
  for (const u32 index : bounded_) {
    Row& row = system.rows[index];
    if (row.loads > 0) row.low = -(row.high = system.grip_of(row));
    if (row.low == row.high) row.bound = linear_.terms[index].lack > 0 ? Bound::High : Bound::Low;
    if (row.bound != Bound::Between && std::fabs(bound_of(row)) >= boundless) row.bound = Bound::Between;
    linear_.terms[index].follow_bound(row);
  }
  factored_ = false;
}

void DirectSolver::newton_step(RowSystem& system) {
  kernels_->solve(system.rows.data(), linear_, !std::exchange(factored_, true));
}

// Takes the velocities this share of the way to those of the last step.
void DirectSolver::move_bodies(RowSystem& system, double share) {
  for (u32 i = 0; RowBody & body : system.bodies) {
    Triple change = linear_.changes[i++];
    if (body.inverse_mass == 0) continue;
    if (body.inverse_inertia == 0) change.w = 0;
    const Triple whole = body.start + change;
    body.velocity = share < 1 ? body.velocity + share * (whole - body.velocity) : whole;
  }
}

// Moves a row to the bound that the last step asks of it. Returns whether it was right within the tolerance.
// Motors and brakes let nothing sink in, so they are judged together, by their mean error.
CAROM_INLINE bool DirectSolver::review(const RowSystem& system, Row& row, RowTerm& term, double tolerance, bool early) {
  const double miss = term.miss;
  if (row.loads > 0 && early) {
    const double grip = system.grip_of(row);
    if (std::fabs(grip - row.high) > grip_tolerance * grip) {
      row.low = -(row.high = grip);
      term.follow_bound(row);
    }
  }
  const double wanted = row.gain * miss;
  const double wrong = within_bounds(wanted, row) - row.impulse;
  if (wrong == 0) [[likely]]
    return true;
  Bound bound = bound_for(row, wanted);
  // A row that would jump from one bound to the other most likely belongs between them, unless it is too weak to stop.
  const double inverse_mass = system.coupling(row, row);
  const bool jumps = bound != row.bound && bound != Bound::Between && row.bound != Bound::Between;
  const bool is_weak = row.kind == RowKind::Motor && (row.high - row.low) * inverse_mass < std::fabs(miss);
  if (jumps && early && row.low < row.high && !is_weak) bound = Bound::Between;
  const bool barely_off = row.bound != Bound::Between && bound != row.bound && std::fabs(miss) <= tolerance;
  if ((bound == Bound::Between) != (row.bound == Bound::Between)) factored_ = false;
  row.bound = bound;
  term.follow_bound(row);
  if (barely_off) return true;
  const double error = std::fabs(wrong) * inverse_mass;
  if (row.kind != RowKind::Motor) return !(error > tolerance);
  motors_error_ += error;
  return true;
}

bool DirectSolver::review_all(RowSystem& system, double tolerance, bool early) {
  bool settled = true;
  motors_error_ = 0;
  Row* const rows = system.rows.data();
  RowTerm* const terms = linear_.terms.data();
  for (const u32 index : bounded_) settled &= review(system, rows[index], terms[index], tolerance, early);
  return settled && !(motors_error_ > motors_ * tolerance);
}

void DirectSolver::take_searched_step(RowSystem& system) {
  for (u32 i = 0; i < system.rows.size(); ++i) trials_[i] = {linear_.terms[i].miss, system.rows[i].impulse, {}};
  newton_step(system);
  const double share = line_search(system);
  move_bodies(system, share);
  for (u32 i = 0; share < 1 && i < system.rows.size(); ++i) {
    linear_.terms[i].miss = trials_[i].miss + share * (linear_.terms[i].miss - trials_[i].miss);
    system.rows[i].impulse = trials_[i].impulse + share * (system.rows[i].impulse - trials_[i].impulse);
  }
}

// The energy's slope along the step is piecewise linear, with a kink wherever a row meets a bound.
double DirectSolver::line_search(const RowSystem& system) {
  const auto slope_at = [&](double share) {
    double slope = 0;
    for (const u32 i : bounded_) {
      const Row& row = system.rows[i];
      const Trial& trial = trials_[i];
      const double miss_step = linear_.terms[i].miss - trial.miss;
      const double wanted = within_bounds(row.gain * (trial.miss + share * miss_step), row);
      slope += (wanted - trial.impulse - share * (row.impulse - trial.impulse)) * miss_step;
    }
    return slope;
  };
  double high_slope = slope_at(1);
  if (!(high_slope > 0)) return 1;
  kinks_.fill(1, 0);
  for (const u32 i : bounded_) {
    const Row& row = system.rows[i];
    const double from = row.gain * trials_[i].miss;
    const double step = row.gain * (linear_.terms[i].miss - trials_[i].miss);
    for (const double bound : {row.low, row.high}) {
      if (row.low < row.high && (from - bound) * (from + step - bound) < 0) kinks_.push_back((bound - from) / step);
    }
  }
  kinks_.push_back(1);
  sort_items(kinks_);
  u32 low = 0;
  u32 high = kinks_.size() - 1;
  while (high - low > 1) {
    const u32 middle = (low + high) / 2;
    const double slope = slope_at(kinks_[middle]);
    (slope > 0 ? high : low) = middle;
    if (slope > 0) high_slope = slope;
  }
  const double low_slope = slope_at(kinks_[low]);
  return kinks_[low] + (low_slope < 0 ? (kinks_[high] - kinks_[low]) * low_slope / (low_slope - high_slope) : 0);
}

// Rows only ever become active, so this ends. For any active set the result adds no energy: a wrongly active row may
// pull, but has no gap to close, and friction and motors at their bounds become dampers that give that force at that
// speed.
void DirectSolver::settle_safely(RowSystem& system, double tolerance) {
  for (u32 step = 0; step < most_safe_steps; ++step) {
    bool changed = step == 0;
    for (const u32 i : bounded_) {
      Row& row = system.rows[i];
      if (row.low == row.high) continue;
      const double miss = linear_.terms[i].miss;
      if ((row.kind == RowKind::Limit || row.kind == RowKind::Contact) && row.bound != Bound::High) {
        if (row.bound != Bound::Between && miss <= tolerance) continue;
        linear_.terms[i].lack = -system.start_speed_of(row);
      } else if (row.bound != Bound::Between) {
        row.gain = std::min(row.gain, std::fabs(bound_of(row)) / std::max(std::fabs(miss), tolerance));
      }
      changed |= std::exchange(row.bound, Bound::Between) != Bound::Between;
      linear_.terms[i].follow_bound(row);
    }
    if (!changed) return;
    factored_ = false;
    newton_step(system);
    move_bodies(system, 1);
  }
}

bool DirectSolver::solve(RowSystem& system, double tolerance) {
  start(system);
  bool settled = false;
  u32 steps = 0;
  for (; !settled && steps < whole_steps; ++steps) {
    newton_step(system);
    settled = review_all(system, tolerance, true);
  }
  move_bodies(system, 1);
  for (; !settled && steps < most_steps; ++steps) {
    take_searched_step(system);
    settled = review_all(system, tolerance, false);
  }
  if (settled) return true;
  // The next solve resumes from the bounds that the search has reached.
  for (u32 i = 0; i < system.rows.size(); ++i) trials_[i].reached = system.rows[i].bound;
  settle_safely(system, tolerance);
  for (u32 i = 0; i < system.rows.size(); ++i) system.rows[i].bound = trials_[i].reached;
  return false;
}

void DirectSolver::reserve_like(const DirectSolver& other) {
  linear_.reserve_like(other.linear_);
  bounded_.reserve_like(other.bounded_);
  trials_.reserve_like(other.trials_);
  kinks_.reserve_like(other.kinks_);
}

}  // namespace carom::core
