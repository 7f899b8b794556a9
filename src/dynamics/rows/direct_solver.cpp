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
/// The mass or inertia of a body that cannot move or turn.
constexpr double immense = 1e100;

double bound_of(const Row& row) { return row.bound == Bound::Low ? row.low : row.high; }

Bound bound_for(const Row& row, double wanted) {
  return wanted <= row.low ? Bound::Low : wanted >= row.high ? Bound::High : Bound::Between;
}

}  // namespace

void DirectSolver::arrange(const RowSystem& system) {
  matrix_.reset(system.bodies.size());
  trials_.resize(system.rows.size());
  for (u32 i = 0; i < system.rows.size(); ++i) {
    const Row& row = system.rows[i];
    const bool moves = system.bodies[row.a].inverse_mass > 0 && system.bodies[row.b].inverse_mass > 0;
    const bool same = i > 0 && system.rows[i - 1].a == row.a && system.rows[i - 1].b == row.b;
    trials_[i].block = same ? trials_[i - 1].block : moves ? matrix_.join(row.a, row.b) : none;
  }
  matrix_.arrange(~u64{0});
}

void DirectSolver::newton_step(RowSystem& system, bool search) {
  const bool refactor = !std::exchange(factored_, true);
  if (refactor) matrix_.start(masses_);
  changes_.fill(system.bodies.size(), {});
  for (u32 i = 0; i < system.rows.size(); ++i) {
    const Row& row = system.rows[i];
    const bool between = row.bound == Bound::Between;
    if (between && refactor) matrix_.add(row, trials_[i].block, row.gain);
    const double impulse = between ? row.gain * trials_[i].lack : bound_of(row);
    if (impulse == 0) continue;
    const Point linear = impulse * row.direction;
    const Point linear_a = impulse * row.direction_a();
    changes_[row.a] = changes_[row.a] - Triple{linear_a.x, linear_a.y, impulse * row.arm_a};
    changes_[row.b] = changes_[row.b] + Triple{linear.x, linear.y, impulse * row.arm_b};
  }
  if (refactor) matrix_.factor(masses_);
  matrix_.solve(changes_);

  for (u32 i = 0; i < system.rows.size(); ++i) {
    Row& row = system.rows[i];
    Trial& trial = trials_[i];
    const double miss = trial.lack - row.along(changes_[row.a], changes_[row.b]);
    const double impulse = row.bound == Bound::Between ? row.gain * miss : bound_of(row);
    if (search) {
      trial.miss_step = miss - trial.miss;
      trial.impulse_step = impulse - row.impulse;
    } else {
      trial.miss = miss;
      row.impulse = impulse;
    }
  }
  const double share = search ? line_search(system) : 1;
  for (u32 i = 0; search && i < system.rows.size(); ++i) {
    trials_[i].miss += share * trials_[i].miss_step;
    system.rows[i].impulse += share * trials_[i].impulse_step;
  }
  for (u32 i = 0; i < system.bodies.size(); ++i) {
    RowBody& body = system.bodies[i];
    if (body.inverse_mass == 0) continue;
    if (body.inverse_inertia == 0) changes_[i].w = 0;
    const Triple whole = body.start + changes_[i];
    body.velocity = search ? body.velocity + share * (whole - body.velocity) : whole;
  }
}

// The energy's slope along the step is piecewise linear, with a kink wherever a row meets a bound.
double DirectSolver::line_search(const RowSystem& system) {
  const auto slope_at = [&](double share) {
    double slope = 0;
    for (u32 i = 0; i < system.rows.size(); ++i) {
      const Row& row = system.rows[i];
      const Trial& trial = trials_[i];
      if (row.kind == RowKind::Rigid) continue;
      const double wanted = std::clamp(row.gain * (trial.miss + share * trial.miss_step), row.low, row.high);
      slope += (wanted - row.impulse - share * trial.impulse_step) * trial.miss_step;
    }
    return slope;
  };
  double high_slope = slope_at(1);
  if (!(high_slope > 0)) return 1;
  kinks_.fill(1, 0);
  for (u32 i = 0; i < system.rows.size(); ++i) {
    const Row& row = system.rows[i];
    const double from = row.gain * trials_[i].miss;
    const double step = row.gain * trials_[i].miss_step;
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

// Moves each row to the bound that the last step asks of it. Returns whether all were right within the tolerance.
bool DirectSolver::review(RowSystem& system, double tolerance, bool early) {
  bool settled = true;
  for (u32 i = 0; i < system.rows.size(); ++i) {
    Row& row = system.rows[i];
    if (row.kind == RowKind::Rigid) continue;
    if (row.loads > 0 && early) {
      const double grip = system.grip_of(row);
      if (std::fabs(grip - row.high) > grip_tolerance * grip) row.low = -(row.high = grip);
    }
    const double miss = trials_[i].miss;
    const double wanted = row.gain * miss;
    Bound bound = bound_for(row, wanted);
    // A row that would jump from one bound to the other most likely belongs between them.
    const bool jumps = bound != row.bound && bound != Bound::Between && row.bound != Bound::Between;
    if (jumps && early && row.low < row.high) bound = Bound::Between;
    const double wrong = std::clamp(wanted, row.low, row.high) - row.impulse;
    const bool barely_off = row.bound != Bound::Between && bound != row.bound && std::fabs(miss) <= tolerance;
    if (wrong != 0 && !barely_off && std::fabs(wrong) * system.coupling(row, row) > tolerance) settled = false;
    if ((bound == Bound::Between) != (row.bound == Bound::Between)) factored_ = false;
    row.bound = bound;
  }
  return settled;
}

// Rows only ever become active, so this ends. For any active set the result adds no energy: a wrongly active row may
// pull, but has no gap to close, and friction and motors at their bounds become dampers that give that force at that
// speed.
void DirectSolver::settle_safely(RowSystem& system, double tolerance) {
  for (u32 step = 0; step < most_safe_steps; ++step) {
    bool changed = step == 0;
    for (u32 i = 0; i < system.rows.size(); ++i) {
      Row& row = system.rows[i];
      if (row.kind == RowKind::Rigid || row.low == row.high) continue;
      const double miss = trials_[i].miss;
      if ((row.kind == RowKind::Limit || row.kind == RowKind::Contact) && row.bound != Bound::High) {
        if (row.bound != Bound::Between && miss <= tolerance) continue;
        trials_[i].lack = -system.start_speed_of(row);
      } else if (row.bound != Bound::Between) {
        row.gain = std::min(row.gain, std::fabs(bound_of(row)) / std::max(std::fabs(miss), tolerance));
      }
      changed |= std::exchange(row.bound, Bound::Between) != Bound::Between;
    }
    if (!changed) return;
    factored_ = false;
    newton_step(system, false);
  }
}

bool DirectSolver::solve(RowSystem& system, double tolerance) {
  masses_.resize(system.bodies.size());
  for (u32 i = 0; i < system.bodies.size(); ++i) {
    RowBody& body = system.bodies[i];
    const double mass = body.inverse_mass > 0 ? 1 / body.inverse_mass : immense;
    masses_[i] = {mass, mass, body.inverse_inertia > 0 ? 1 / body.inverse_inertia : immense};
    body.velocity = body.start;
  }
  for (u32 i = 0; i < system.rows.size(); ++i) {
    Row& row = system.rows[i];
    trials_[i].lack = row.target - system.start_speed_of(row);
    if (row.loads > 0) row.low = -(row.high = system.grip_of(row));
    if (row.low == row.high) row.bound = trials_[i].lack > 0 ? Bound::High : Bound::Low;
    if (row.bound != Bound::Between && std::fabs(bound_of(row)) >= boundless) row.bound = Bound::Between;
  }
  factored_ = false;
  for (u32 step = 1; step <= most_steps; ++step) {
    newton_step(system, step > whole_steps);
    if (review(system, tolerance, step <= whole_steps)) return true;
  }
  // The next solve resumes from the bounds that the search has reached.
  for (u32 i = 0; i < system.rows.size(); ++i) trials_[i].reached = system.rows[i].bound;
  settle_safely(system, tolerance);
  for (u32 i = 0; i < system.rows.size(); ++i) system.rows[i].bound = trials_[i].reached;
  return false;
}

void DirectSolver::reserve_like(const DirectSolver& other) {
  matrix_.reserve_like(other.matrix_);
  trials_.reserve_like(other.trials_);
  masses_.reserve_like(other.masses_);
  changes_.reserve_like(other.changes_);
  kinks_.reserve_like(other.kinks_);
}

}  // namespace carom::core
