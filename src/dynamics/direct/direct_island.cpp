#include "dynamics/direct/direct_island.hpp"

#include <bit>

#include "dynamics/contacts/contact_rows.hpp"
#include "dynamics/islands/survey.hpp"
#include "dynamics/rows/impact.hpp"

namespace carom::core {

namespace {

/// A rigid row resists like this many times its island's mass, so it lets 1 / `rigidity` of an impact through.
constexpr double rigidity = 1e4;
/// In metres a second squared.
constexpr double earth_gravity = 10;
/// No motor is stronger than this many times the weight of its island, so that a wall can stop any.
constexpr double most_motor_weights = 1e5;
/// Above this many times the island's weight, a motor's force is used in place of that weight.
constexpr double easy_motor_weights = 100;
/// A kinematic body never yields, and with a rigid contact would shoot out a pinched body at any speed. So it pushes
/// with at most this many times the island's weight, plus the force that brings the island to the kinematic body's
/// speed.
constexpr double crushing_weights = 4;
/// A row with bounds is softer, or finding the active rows of a pile would take too long. It resists like
/// `least_rigidity` times its island's mass, or so that a speed of `slip`, in metres a second, doubles its impulse.
constexpr double least_rigidity = 50;
constexpr double slip = 0.01;
/// A contact has a smaller slip, so that it stiffens sooner than the rows that press on it.
constexpr double contact_slip = 0.002;
/// The share of a small error that each sub-step corrects, and the top speed of that correction in metres a second.
constexpr double correction_rate = 0.2;
constexpr double top_correction = 0.06;
/// In long sub-steps a free spin counts as steady up to this many times its running mean, or a gentle swing would fade.
constexpr float smooth_growth = 1.25f;

// Every width gives the same bits, and empty lanes cost as much as full ones.
u32 width_for(std::span<const Link> joints) {
  u32 kinds = 0;
  for (const Link& joint : joints) kinds |= 1U << static_cast<u32>(kind_of(joint));
  const auto groups = static_cast<std::size_t>(std::popcount(kinds));
  return joints.size() < 2 * groups ? 1 : joints.size() <= 4 * groups ? 4 : 8;
}

}  // namespace

CAROM_INLINE u32 DirectIsland::include(const BatchJob& job, u32 solver_body) {
  if (joints_.places[solver_body] != none) return joints_.places[solver_body];
  // Each sub-step sets the rest of these two.
  const u32 place = bodies_.size();
  bodies_.resize(place + 1);
  bodies_[place].solver_body = solver_body;
  bodies_[place].swings_freely = true;
  system_.bodies.resize(place + 1);
  system_.bodies[place].inverse_mass = wide(job.schedule.velocities[solver_body].inverse);
  return joints_.places[solver_body] = place;
}

void DirectIsland::choose_gain(const BatchJob& job, const Batch& batch) {
  const double gravity = earth_gravity * wide(job.objects.tolerances.meter);
  const double weight = gravity * mass_ + wide(batch.load);
  const double h = wide(job.substeps.h);
  double motors = 0;
  for (const Row& row : system_.rows) {
    if (row.kind == RowKind::Motor) motors = std::max(motors, std::fabs(row.impulse) / (h * leverage_of(row)));
  }
  // `Batch::load` includes the reactions of motors, so it must not be used for the bound on motors.
  double own_weight = gravity * mass_;
  for (const Body& body : bodies_) {
    const AwakeBody& awake_body = awake_body_at(job.objects, job.schedule.awake_bodies[body.solver_body]);
    if (awake_body.inverse_mass > 0) own_weight += wide(length(awake_body.push.linear)) / wide(awake_body.inverse_mass);
  }
  const double most = most_motor_weights * own_weight;
  pull_ = h * own_weight / std::sqrt(mass_);
  const double pile = wide(batch.load) * (batch.contacts.count + batch.joints.count);
  moved_mass_ = mass_ + pile / gravity;
  strongest_push_ = crushing_weights * h * (std::max(gravity * mass_, own_weight - gravity * mass_) + motors + pile);
  gain_ = rigidity * std::min(std::max(weight, motors / easy_motor_weights), most / easy_motor_weights) / gravity;
  // Rows give as little in long sub-steps as in the usual ones.
  const double lengthening = static_cast<double>(batch.substeps) / job.substeps.count;
  tolerance_ = 0.1 * gravity * h / lengthening;
  const double meter = wide(job.objects.tolerances.meter);
  firmness_.gain = narrow(std::min(lengthening * lengthening * gain_, boundless));
  firmness_.least_gain = narrow(lengthening * lengthening * least_rigidity * mass_);
  firmness_.slip = narrow(slip * meter / lengthening);
  firmness_.strongest_motor = narrow(std::min(h * most, boundless));
  firmness_.correction_rate = narrow(correction_rate / h);
  firmness_.top_correction = narrow(top_correction * meter);
}

void DirectIsland::include_bodies(const BatchJob& job) {
  const Schedule& schedule = job.schedule;
  joints_.places.fill(schedule.awake_bodies.size(), none);
  joints_.mean_spins.resize(schedule.awake_bodies.size());
  for (const Link& constraint : schedule.direct_joints) {
    const JointRecord& joint = job.objects.joints[constraint.record];
    const bool has_means = joint.direct == 1;
    for (const u32 end : {constraint.a, constraint.b}) {
      const u32 place = include(job, end);
      if (joint.motor.max_force > 0) bodies_[place].swings_freely = false;
    }
    joints_.mean_spins[constraint.a] = has_means ? joint.mean_spin_a : schedule.before[constraint.a].twist.angular;
    joints_.mean_spins[constraint.b] = has_means ? joint.mean_spin_b : schedule.before[constraint.b].twist.angular;
  }
  jointed_ = bodies_.size();
  for (const Link& constraint : schedule.direct_contacts) {
    include(job, constraint.a);
    include(job, constraint.b);
  }
  Bounds box{{huge, huge}, {-huge, -huge}};
  mass_ = 0;
  for (const Body& body : bodies_) {
    const AwakeBody& awake_body = awake_body_at(job.objects, schedule.awake_bodies[body.solver_body]);
    if (awake_body.inverse_mass == 0) continue;
    box = merged(box, grown({awake_body.placement.pose.position, awake_body.placement.pose.position},
                            awake_body.placement.reach));
    mass_ += 1 / wide(awake_body.inverse_mass);
  }
  firmness_.size = length(box.max - box.min);
  firmness_.rounding =
      narrow(2 * float_spacing * (std::max(magnitude(wide(box.min)), magnitude(wide(box.max))) + wide(firmness_.size)));
}

void DirectIsland::add_joints(const BatchJob& job) {
  constexpr u32 most_rows = 6;
  system_.rows.reserve(most_rows * (job.schedule.direct_joints.size() + job.schedule.direct_contacts.size()));
  kernels_ = &CAROM_KERNELS(joint_kernels, std::min(width_for(job.schedule.direct_joints), lane_width_));
  kernels_->add(job, joints_, system_);
  for (RowJoint& joint : system_.joints) {
    joint.broken = (job.schedule.direct_joints[joint.link].detail & joint_role::broken) != 0;
    if (joint.broken) drop_rows(system_, joint);
  }
}

void DirectIsland::add_contacts(const BatchJob& job) {
  const Schedule& schedule = job.schedule;
  for (u32 i = 0; const Link& constraint : schedule.direct_contacts) {
    Contact& contact = job.pairs.contacts[constraint.record];
    const RowContact& rows = add_contact_rows(system_, contact, i++, joints_.places[constraint.a],
                                              joints_.places[constraint.b], job.substeps.h);
    Touch& touch = touches_.push_back({{contact.points[0].separation, contact.points[1].separation}});
    // A bouncing body starts the step displaced backward, and that displacement must not count as an overlap.
    for (u32 k = 0; job.head_starts && !is_whole_ && k < rows.points; ++k) {
      const float start = narrow(system_.rows[rows.first + k].along(wide(schedule.shifts[constraint.a].twist),
                                                                    wide(schedule.shifts[constraint.b].twist)));
      touch.separations[k] = max(touch.separations[k], min(touch.separations[k], 0) - start);
      if (touch.separations[k] > contact.points[k].separation) contact.slide_limit = not_to_be_kept;
    }
  }
}

bool DirectIsland::prepare(const BatchJob& job, const Batch& batch) {
  system_.clear();
  bodies_.clear();
  touches_.clear();
  substep_ = 0;
  is_whole_ = batch.contacts.count + batch.joints.count == 0;
  ahead_ = 0.5f * (job.substeps.h - job.dt / static_cast<float>(batch.substeps));
  include_bodies(job);
  if (ahead_ > 0) drift(job.schedule, job.schedule.before, ahead_);
  add_joints(job);
  add_contacts(job);
  if (ahead_ > 0 && takes_blow(job, true)) return false;
  choose_gain(job, batch);
  solver_.arrange(system_);
  return true;
}

// A contact's row is soft about its last impulse, as a joint's limit is.
CAROM_INLINE void DirectIsland::soften(Row& row, double bound, double speed) const {
  const double last = std::clamp(row.impulse, row.kind == RowKind::Friction ? -bound : 0, bound);
  const double square = leverage_of(row) * leverage_of(row);
  row.gain = std::clamp(std::fabs(last) / speed, wide(firmness_.least_gain) * square,
                        wide(firmness_.gain) * square * (row.kind == RowKind::Contact ? contact_firmness : 1));
  if (last != 0) row.target += std::clamp(last / row.gain, -speed, speed);
}

void DirectIsland::aim_joints(const BatchJob& job) {
  kernels_->aim(job, joints_, system_, firmness_, substep_ > 0);
  for (u32 i = 0; const Link& link : job.schedule.direct_joints) {
    const JointLoad& load = joints_.loads[i++];
    bodies_[joints_.places[link.a]].stiffening += wide(job.substeps.h * load.tension * load.lever_a);
    bodies_[joints_.places[link.b]].stiffening += wide(job.substeps.h * load.tension * load.lever_b);
  }
}

void DirectIsland::measure_contacts(const BatchJob& job) {
  for (const RowContact& contact : system_.contacts) {
    const Link& constraint = job.schedule.direct_contacts[contact.link];
    const Touch& touch = touches_[contact.link];
    if (substep_ > 0) renew_manifold(job, contact);
    const Triple a = wide(job.schedule.shifts[constraint.a].twist) - wide(touch.made_at[0]);
    const Triple b = wide(job.schedule.shifts[constraint.b].twist) - wide(touch.made_at[1]);
    for (u32 k = 0; Row & row : system_.points_of(contact)) row.error = wide(touch.separations[k++]) + row.along(a, b);
  }
}

void DirectIsland::aim_contacts(const BatchJob& job) {
  measure_contacts(job);
  for (const RowContact& contact : system_.contacts) {
    const Link& constraint = job.schedule.direct_contacts[contact.link];
    Touch& touch = touches_[contact.link];
    const std::span<Row> points = system_.points_of(contact);
    const Row& nearest = points.back().error < points.front().error ? points.back() : points.front();
    const auto closing_at = [&](const Row& row) {
      return -narrow(
          row.along(wide(job.schedule.before[constraint.a].twist), wide(job.schedule.before[constraint.b].twist)));
    };
    const float closing = closing_at(nearest);
    for (u32 k = 0; const Row& row : points) touch.approaches[k++] = row.impulse > 0 ? 0 : closing_at(row);
    if (contact.total == 0) touch.closing_speed = nearest.impulse > 0 ? 0 : closing;
    const Material& material = job.pairs.contacts[constraint.record].material;
    const float restitution = material.restitution;
    const float load = narrow(system_.impulse_of(contact)) * job.substeps.inverse_h *
                       (job.schedule.before[constraint.a].inverse + job.schedule.before[constraint.b].inverse);
    touch.waiting =
        restitution > 0 && (load == 0 || is_bounce(restitution, closing, load, job.dt, job.objects.tolerances));
    const auto drives = [&](u32 end) {
      return job.schedule.before[end].inverse == 0 && !job.schedule.before[end].twist.is_zero();
    };
    const double strongest = drives(constraint.a) || drives(constraint.b)
                                 ? strongest_push_ + 2 * moved_mass_ * wide(max(closing, 0))
                                 : boundless;
    const double doubt = doubt_of(job, contact);
    for (Row& row : points) {
      row.target = -std::max(row.error + doubt, 0.0) * wide(job.substeps.inverse_h);
      row.high = touch.waiting ? 0 : strongest;
      if (touch.waiting) row.impulse = 0;
      soften(row, row.high, contact_slip * wide(job.objects.tolerances.meter));
    }
    for (Row& row : system_.rows_of(contact).subspan(contact.points)) {
      row.target = row.turns ? 0 : wide(material.surface_speed);
      soften(row, system_.grip_of(row), wide(firmness_.slip));
    }
  }
}

// Tension resists a body's rotation like a spring, which for a light body in a chain is too stiff for the sub-step. The
// body then gets enough extra inertia to be stable, which acts only against its rapid oscillation. After Tournier,
// Nesme, Gilles and Faure, "Stable constrained dynamics" (2015).
void DirectIsland::load_bodies(const Schedule& schedule) {
  is_stiffened_ = false;
  for (u32 i = 0; i < bodies_.size(); ++i) {
    Body& body = bodies_[i];
    RowBody& solved = system_.bodies[i];
    solved.start = wide(schedule.velocities[body.solver_body].twist) - body.applied;
    solved.inverse_inertia = wide(schedule.shifts[body.solver_body].inverse);
    body.start = solved.start;
    const double excess = body.stiffening * solved.inverse_inertia;
    if (excess <= 1) continue;
    is_stiffened_ = true;
    const float mean = (ahead_ > 0 && body.swings_freely ? smooth_growth : 1) * joints_.mean_spins[body.solver_body];
    const double steady = wide(steady_part(schedule.before[body.solver_body].twist.angular, mean));
    const double share = 1 / excess;
    solved.start.w = steady + share * (solved.start.w - steady);
    solved.inverse_inertia *= share;
  }
}

void DirectIsland::solve_rows(RowSystem& system) { settled_ = solver_.solve(system, tolerance_); }

void DirectIsland::foresee(const BatchJob& job) {
  for (Body& body : bodies_) {
    body.applied = body.kick = body.lead = {};
    body.stiffening = 0;
  }
  aim_joints(job);
  aim_contacts(job);
  if (is_whole_) return;
  load_bodies(job.schedule);
  solve_passively(job.schedule);
  for (u32 i = 0; i < bodies_.size(); ++i) {
    bodies_[i].applied = system_.bodies[i].velocity - bodies_[i].start;
    job.schedule.velocities[bodies_[i].solver_body].twist = narrow(system_.bodies[i].velocity);
  }
}

bool DirectIsland::solve(const BatchJob& job) {
  Schedule& schedule = job.schedule;
  load_bodies(schedule);
  solve_and_break(system_, 1, [&] { solve_passively(schedule); });
  if (ahead_ > 0 && !was_smooth(job)) return false;
  resolve_bounces(job);
  if (substep_ + 1 == job.substeps.count) finish_arrivals(job);
  system_.add_to_totals(1);
  for (Row* limit : joints_.struck_limits) limit->impulse = 0;
  for (const RowContact& contact : system_.contacts) {
    Touch& touch = touches_[contact.link];
    for (u32 k = 0; k < contact.points; ++k) {
      if (system_.rows[contact.first + k].impulse > 0)
        touch.closing_speed = max(touch.closing_speed, touch.approaches[k]);
    }
  }
  // After an unsettled solve, rows may have pushed against each other. Those impulses must not stiffen them further.
  for (u32 i = 0; !settled_ && i < system_.rows.size(); ++i)
    system_.rows[i].impulse = std::clamp(system_.rows[i].impulse, -strongest_push_, strongest_push_);
  for (u32 i = 0; i < bodies_.size(); ++i) {
    Body& body = bodies_[i];
    const Triple& velocity = system_.bodies[i].velocity;
    float& mean_spin = joints_.mean_spins[body.solver_body];
    if (i < jointed_) mean_spin = 0.5f * (mean_spin + narrow(velocity.w));
    if (system_.bodies[i].inverse_mass == 0) continue;
    schedule.velocities[body.solver_body].twist = narrow(velocity);
    // The lane solver warm starts by repeating the last sub-step's change of velocity, which must not include this one.
    schedule.before[body.solver_body].twist =
        narrow(wide(schedule.before[body.solver_body].twist) + (velocity - body.start));
    schedule.shifts[body.solver_body].twist = narrow(wide(schedule.shifts[body.solver_body].twist) + body.lead);
  }
  ++substep_;
  return true;
}

void DirectIsland::store(const BatchJob& job) {
  const Schedule& schedule = job.schedule;
  // The next step tells by its force whether a row slips, and one that has only just gripped still has the full force.
  constexpr double gripping = 0.99;
  for (Row& row : system_.rows) {
    if (row.bound == Bound::Between && (row.kind == RowKind::Motor || row.kind == RowKind::Friction))
      row.impulse = std::clamp(row.impulse, gripping * row.low, gripping * row.high);
  }
  kernels_->store(job, joints_, system_);
  const double inverse_dt = 1 / wide(job.dt);
  for (const RowJoint& rows : system_.joints) {
    const Link& constraint = schedule.direct_joints[rows.link];
    JointRecord& joint = in_own_page(job.objects.joints[constraint.record]);
    joint.reaction = tidied(inverse_dt * rows.total);
    joint.mean_spin_a = tidied(wide(joints_.mean_spins[constraint.a]));
    joint.mean_spin_b = tidied(wide(joints_.mean_spins[constraint.b]));
    joint.direct = 1;
  }
  for (const Body& body : bodies_) {
    const u32 end = schedule.awake_bodies[body.solver_body];
    if ((end & immovable) == 0) job.objects.awake_bodies[end].flags.set(AwakeBodyFlag::Direct);
  }
  measure_contacts(job);
  for (const RowContact& contact : system_.contacts) {
    store_contact_rows(job, schedule.direct_contacts[contact.link], system_.rows_of(contact), contact.total,
                       touches_[contact.link].closing_speed);
  }
}

void DirectIsland::finish(const BatchJob& job) {
  if (ahead_ > 0) drift(job.schedule, job.schedule.velocities, -ahead_);
  correct_positions(job);
  store(job);
}

void DirectIsland::reserve_like(const DirectIsland& other) {
  system_.reserve_like(other.system_);
  scratch_.reserve_like(other.scratch_);
  solver_.reserve_like(other.solver_);
  joints_.reserve_like(other.joints_);
  bodies_.reserve_like(other.bodies_);
  touches_.reserve_like(other.touches_);
  turns_.reserve_like(other.turns_);
}

}  // namespace carom::core
