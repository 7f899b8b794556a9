#include "dynamics/rows/direct_solver.hpp"

namespace carom::core {

namespace {

/// Newton's steps nearly always converge within this many, but may cycle.
constexpr u32 most_steps = 12;
constexpr u32 most_safe_steps = 8;
/// Friction's bound follows its load until the two agree to this share. The next sub-step corrects the rest.
constexpr double grip_tolerance = 0.1;
/// The inertia of a body that cannot turn.
constexpr double immense = 1e100;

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
  interior_.reserve(system.rows.size());
  linear_.terms.resize(system.rows.size());
  linear_.starts.resize(ground);
  linear_.masses.resize(ground);
  for (u32 i = 0; const RowBody& body : system.bodies) {
    const double mass = body.inverse_mass > 0 ? 1 / body.inverse_mass : 0;
    linear_.masses[i++] = {mass, mass, 0};
  }
  linear_.changes.resize(ground + 1);
  linear_.diagonals.resize(ground + 1);
  linear_.blocks.resize(pattern.blocks());
}

void DirectSolver::start(RowSystem& system) {
  for (u32 i = 0; i < system.bodies.size(); ++i) {
    RowBody& body = system.bodies[i];
    linear_.starts[i] = {body.velocity = body.start};
    linear_.masses[i].w = body.inverse_inertia > 0 ? 1 / body.inverse_inertia : immense;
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

void DirectSolver::move_bodies(RowSystem& system) const {
  for (u32 i = 0; RowBody & body : system.bodies) {
    Triple change = linear_.changes[i++];
    if (body.inverse_mass == 0) continue;
    if (body.inverse_inertia == 0) change.w = 0;
    body.velocity = body.start + change;
  }
}

// Moves a row to the bound that the last step asks of it. Returns whether it was right within the tolerance.
// Motors and brakes let nothing sink in, so they are judged together, by their mean error.
CAROM_INLINE bool DirectSolver::review(const RowSystem& system, Row& row, RowTerm& term, double tolerance) {
  const double miss = term.miss;
  if (row.loads > 0) {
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
  const bool is_weak = row.kind == RowKind::Motor && row.high * inverse_mass < std::fabs(miss);
  if (jumps && row.low < row.high && !is_weak) bound = Bound::Between;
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

bool DirectSolver::review_all(RowSystem& system, double tolerance) {
  bool settled = true;
  motors_error_ = 0;
  Row* const rows = system.rows.data();
  RowTerm* const terms = linear_.terms.data();
  for (const u32 index : bounded_) settled &= review(system, rows[index], terms[index], tolerance);
  return settled && !(motors_error_ > motors_ * tolerance);
}

// For rows that contradict each other. They only ever become active, so this ends, and for any active set the result
// adds no energy: a wrongly active row may pull, but has no gap to close, and a motor at its bound becomes a damper
// that gives that force at that speed. Contacts have no friction, since their loads mean nothing.
void DirectSolver::settle_safely(RowSystem& system, double tolerance) {
  for (const u32 index : bounded_) {
    Row& row = system.rows[index];
    row.impulse = 0;
    if (row.kind == RowKind::Limit || row.kind == RowKind::Contact) row.bound = Bound::Low;
  }
  start(system);
  for (u32 step = 0;; ++step) {
    kernels_->solve(system.rows.data(), linear_, true);
    if (step == most_safe_steps) return;
    bool changed = false;
    for (const u32 i : bounded_) {
      Row& row = system.rows[i];
      if (row.low == row.high || row.bound == Bound::Between) continue;
      const double miss = linear_.terms[i].miss;
      if (row.kind == RowKind::Limit || row.kind == RowKind::Contact) {
        if (miss <= tolerance) continue;
        linear_.terms[i].lack = -system.start_speed_of(row);
      } else {
        row.gain = std::min(row.gain, std::fabs(bound_of(row)) / std::max(std::fabs(miss), tolerance));
      }
      row.bound = Bound::Between;
      linear_.terms[i].follow_bound(row);
      changed = true;
    }
    if (!changed) return;
  }
}

bool DirectSolver::solve(RowSystem& system, double tolerance) {
  start(system);
  bool settled = false;
  for (u32 step = 0; !settled && step < most_steps; ++step) {
    kernels_->solve(system.rows.data(), linear_, !std::exchange(factored_, true));
    settled = review_all(system, tolerance);
  }
  settled = settled || InteriorPoint(system, linear_, bounded_, interior_, tolerance).solve(*kernels_);
  if (!settled) settle_safely(system, tolerance);
  move_bodies(system);
  return settled;
}

void DirectSolver::reserve_like(const DirectSolver& other) {
  linear_.reserve_like(other.linear_);
  bounded_.reserve_like(other.bounded_);
  interior_.reserve_like(other.interior_);
}

}  // namespace carom::core
