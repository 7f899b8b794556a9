// Closes the errors that are left after a step of the direct method, by moving the bodies and giving them no speed.
// The rows are solved once more, with displacements in the place of velocities.
#include "dynamics/direct/direct_island.hpp"

namespace carom::core {

namespace {

/// Multiples of a joint's gain. A joint cannot deepen an overlap, but may keep one from being resolved. A motor yields
/// to all other rows.
constexpr double wall_firmness = 1e4;
constexpr double overlap_firmness = 0.1;
constexpr double motor_firmness = 0.01;
/// In radians. The rows are linearised, so they are unreliable beyond `widest_turn`. A rotation beyond `slight_turn`
/// leaves errors that are worth another round.
constexpr double widest_turn = 0.25;
constexpr double slight_turn = 0.01;
constexpr u32 most_rounds = 3;

}  // namespace

// How far a row is to be moved. A contact is left a little overlap, so that it goes on touching.
CAROM_INLINE double DirectIsland::excess_of(const Row& row, const Tolerances& tolerances) const {
  if (row.kind == RowKind::Rigid) return beyond_rounding(row);
  if (row.kind != RowKind::Limit && row.kind != RowKind::Contact) return 0;
  return std::min(beyond_rounding(row) + (row.kind == RowKind::Contact ? wide(tolerances.overlap) : 0), 0.0);
}

// Whether any row's error is too large for the sub-steps to correct.
bool DirectIsland::has_large_error(const Tolerances& tolerances, bool first_round) const {
  return std::any_of(system_.rows.begin(), system_.rows.end(), [&](const Row& row) {
    const double most = wide(row.kind == RowKind::Rigid && first_round ? tolerances.slop : tolerances.overlap);
    return std::fabs(row.error) > most && (first_round || row.kind == RowKind::Rigid) &&
           std::fabs(excess_of(row, tolerances)) > most;
  });
}

// Brings the rows' errors up to date, and returns `has_large_error`. A smooth sub-step hardly opens a joint.
bool DirectIsland::measure_errors(const BatchJob& job, bool first_round) {
  const Tolerances& tolerances = job.objects.tolerances;
  measure_contacts(job);
  if (ahead_ > 0 && first_round && !has_large_error(tolerances, true)) return false;
  kernels_->measure(job, joints_, system_);
  return has_large_error(tolerances, first_round);
}

void DirectIsland::aim_at_errors(const BatchJob& job, bool first_round) {
  const Tolerances& tolerances = job.objects.tolerances;
  scratch_ = system_;
  double gaps = 0;
  for (Row& row : scratch_.rows) {
    const bool touches = row.kind == RowKind::Contact;
    const float speed = !first_round && row.kind != RowKind::Rigid ? 0
                        : touches                                  ? top_parting_speed
                                                                   : top_closing_speed;
    const double most = wide(speed * tolerances.meter * job.dt);
    const double excess = std::clamp(excess_of(row, tolerances), -most, most);
    row.target = -excess;
    row.gain = gain_of(row) * (row.kind == RowKind::Motor ? motor_firmness : 1);
    if (touches) row.gain *= excess < 0 ? overlap_firmness : wall_firmness;
    if (!touches && !row.turns) gaps += std::fabs(excess);
    if (touches || row.kind == RowKind::Limit) {
      row.target -= std::max(row.error, 0.0);
      row.high = boundless;
      if (excess < 0) row.bound = Bound::Between;
    } else if (row.kind == RowKind::Motor && row.bound == Bound::Between) {
      row.low = -(row.high = boundless);
    } else if (row.kind != RowKind::Rigid) {
      row.switch_off();
    }
  }

  // Closing the gaps pulls on the bodies as tension does, by up to the whole mass times the sum of the gaps.
  const double pull = mass_ * gaps;
  for (Body& body : bodies_) body.stiffening = 0;
  for (const RowJoint& joint : scratch_.joints) {
    const JointLoad& load = joints_.loads[joint.link];
    const std::span<Row> rows = scratch_.rows_of(joint);
    if (joint.broken || rows.empty()) continue;
    bodies_[rows[0].a].stiffening += pull * wide(load.lever_a);
    bodies_[rows[0].b].stiffening += pull * wide(load.lever_b);
    if (Row& last = rows.back(); last.slot == joint_slot::sway && rows[0].bound == Bound::Between) {
      last.gain = 2 * pull / wide(load.span);
      last.low = -(last.high = boundless);
    }
  }
  for (u32 i = 0; i < bodies_.size(); ++i) {
    RowBody& body = scratch_.bodies[i];
    body.start = {};
    body.inverse_inertia /= 1 + body.inverse_inertia * bodies_[i].stiffening;
  }
}

// A body that swings on a shortening rod speeds up, as if the rod pulled it in, so that angular momentum is conserved.
void DirectIsland::keep_swings(Schedule& schedule, double share) const {
  for (const RowJoint& joint : scratch_.joints) {
    if (joint.broken || joint.count < 2) continue;
    const Row& along = scratch_.rows[joint.first];
    const Row& across = scratch_.rows[joint.first + joint.count - 1];
    if (across.slot != joint_slot::sway || along.bound != Bound::Between) continue;
    BodyRow& a = schedule.velocities[bodies_[across.a].solver_body];
    BodyRow& b = schedule.velocities[bodies_[across.b].solver_body];
    const double span = wide(joints_.loads[joint.link].span);
    const double lengthening = share * scratch_.speed_of(along) * cross(along.direction, across.direction);
    const double gain = span / std::max(span + lengthening, 0.5 * span) - 1;
    const Vec2 impulse =
        narrow(gain * across.along(wide(a.twist), wide(b.twist)) / wide(a.inverse + b.inverse) * across.direction);
    a.twist.linear = a.twist.linear - a.inverse * impulse;
    b.twist.linear = b.twist.linear + b.inverse * impulse;
  }
}

// Returns whether another round may do better.
bool DirectIsland::displace_bodies(const BatchJob& job) {
  const double tolerance = 0.1 * wide(job.objects.tolerances.overlap);
  solver_.solve(scratch_, tolerance);
  // An overlap that the joints prevent from resolving is left as it is, or it would strain them for ever.
  bool any_jammed = false;
  for (Row& row : scratch_.rows) {
    if (row.kind != RowKind::Contact || row.target <= 0 || scratch_.speed_of(row) > 0.5 * row.target - tolerance)
      continue;
    row.target = 0;
    row.gain = wall_firmness * gain_;
    any_jammed = true;
  }
  if (any_jammed) solver_.solve(scratch_, tolerance);

  double travel = 0;
  double turn = 0;
  for (const RowBody& body : scratch_.bodies) {
    // Joints that contradict each other can make the solve overflow. Their errors are then left for another step.
    if (!std::isfinite(body.velocity.x + body.velocity.y + body.velocity.w)) return false;
    travel = std::max(travel, length(Point{body.velocity.x, body.velocity.y}));
    turn = std::max(turn, std::fabs(body.velocity.w));
  }
  const double farthest = wide(top_closing_speed * job.objects.tolerances.meter * job.dt);
  const double share = 1 / std::max({travel / farthest, turn / widest_turn, 1.0});
  for (u32 i = 0; i < bodies_.size(); ++i) {
    Twist& shift = job.schedule.shifts[bodies_[i].solver_body].twist;
    shift = narrow(wide(shift) + share * scratch_.bodies[i].velocity);
  }
  keep_swings(job.schedule, share);
  const auto is_torn = [&](const Row& row) { return row.kind == RowKind::Rigid && std::fabs(row.error) > farthest; };
  return turn > slight_turn && std::none_of(system_.rows.begin(), system_.rows.end(), is_torn);
}

// Later rounds only fix the errors that the first round left in the rigid rows.
void DirectIsland::correct_positions(const BatchJob& job) {
  for (u32 round = 0; round < most_rounds && measure_errors(job, round == 0); ++round) {
    aim_at_errors(job, round == 0);
    if (!displace_bodies(job)) return;
  }
}

}  // namespace carom::core
