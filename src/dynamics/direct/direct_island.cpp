#include "dynamics/direct/direct_island.hpp"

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
/// A row with bounds is softer, or finding the active rows of a pile would take too long. It resists like `firmness`
/// times its island's mass, or so that a speed of `slip`, in metres a second, doubles its impulse.
constexpr double firmness = 50;
constexpr double slip = 0.01;
/// A contact has a smaller slip, so that it stiffens sooner than the rows that press on it.
constexpr double contact_slip = 0.002;
/// The share of a small error that each sub-step corrects, and the top speed of that correction in metres a second.
constexpr double correction_rate = 0.2;
constexpr double top_correction = 0.06;

}  // namespace

u32 DirectIsland::include(const BatchJob& job, u32 solver_body) {
  if (places_[solver_body] != none) return places_[solver_body];
  bodies_.push_back({solver_body});
  system_.bodies.push_back({.inverse_mass = wide(job.schedule.velocities[solver_body].inverse),
                            .inverse_inertia = wide(job.schedule.shifts[solver_body].inverse)});
  return places_[solver_body] = bodies_.size() - 1;
}

void DirectIsland::note_motions(const Schedule& schedule) {
  for (Body& body : bodies_) {
    const BodyRow& before = schedule.before[body.solver_body];
    const BodyRow& shift = schedule.shifts[body.solver_body];
    body.motion = {shift.twist,    before.twist,  steady_part(before.twist.angular, body.mean_spin),
                   before.inverse, shift.inverse, turn_by(shift.twist.angular)};
  }
}

void DirectIsland::choose_gain(const BatchJob& job, const Batch& batch, double mass) {
  const double gravity = earth_gravity * wide(job.objects.tolerances.meter);
  const double weight = gravity * mass + wide(batch.load);
  const double h = wide(job.substeps.h);
  double motors = 0;
  for (const Row& row : system_.rows) {
    if (row.kind == RowKind::Motor) motors = std::max(motors, std::fabs(row.impulse) / (h * leverage_of(row)));
  }
  // `Batch::load` includes the reactions of motors, so it must not be used for the bound on motors.
  double own_weight = gravity * mass;
  for (const Body& body : bodies_) {
    const AwakeBody& awake_body = awake_body_at(job.objects, job.schedule.awake_bodies[body.solver_body]);
    if (awake_body.inverse_mass > 0) own_weight += wide(length(awake_body.push.linear)) / wide(awake_body.inverse_mass);
  }
  const double most = most_motor_weights * own_weight;
  mass_ = mass;
  pull_ = h * own_weight / std::sqrt(mass);
  const double pile = wide(batch.load) * (batch.contacts.count + batch.joints.count);
  moved_mass_ = mass + pile / gravity;
  strongest_push_ = crushing_weights * h * (std::max(gravity * mass, own_weight - gravity * mass) + motors + pile);
  strongest_motor_ = h * most;
  gain_ = rigidity * std::min(std::max(weight, motors / easy_motor_weights), most / easy_motor_weights) / gravity;
  tolerance_ = 0.1 * gravity * h;
}

void DirectIsland::prepare(const BatchJob& job, const Links& links, const Batch& batch) {
  const Schedule& schedule = job.schedule;
  system_.clear();
  bodies_.clear();
  joints_.clear();
  touches_.clear();
  places_.fill(schedule.awake_bodies.size(), none);
  substep_ = 0;
  for (const Link& constraint : schedule.direct_joints) {
    const JointRecord& joint = job.objects.joints[constraint.record];
    const bool has_means = joint.direct == 1;
    bodies_[include(job, constraint.a)].mean_spin =
        has_means ? joint.mean_spin_a : schedule.before[constraint.a].twist.angular;
    bodies_[include(job, constraint.b)].mean_spin =
        has_means ? joint.mean_spin_b : schedule.before[constraint.b].twist.angular;
  }
  jointed_ = bodies_.size();
  for (const Link& constraint : schedule.direct_contacts) {
    include(job, constraint.a);
    include(job, constraint.b);
  }
  Bounds box{{huge, huge}, {-huge, -huge}};
  double mass = 0;
  for (const Body& body : bodies_) {
    const AwakeBody& awake_body = awake_body_at(job.objects, schedule.awake_bodies[body.solver_body]);
    if (awake_body.inverse_mass == 0) continue;
    box = merged(box, grown({awake_body.placement.pose.position, awake_body.placement.pose.position},
                            awake_body.placement.reach));
    mass += 1 / wide(awake_body.inverse_mass);
  }
  size_ = wide(length(box.max - box.min));
  rounding_ = 2 * float_spacing * (std::max(magnitude(wide(box.min)), magnitude(wide(box.max))) + size_);

  note_motions(schedule);
  for (u32 i = 0; const Link& constraint : schedule.direct_joints) {
    const u32 a = places_[constraint.a];
    const u32 b = places_[constraint.b];
    JointRows& rows = joints_.push_back({job.objects, batch.direct_joints.in(links.joints)[i]});
    RowJoint& joint = rows.add_to(system_, i++, a, b, ends_of(a, b), job.substeps.h, job.dt);
    joint.broken = (constraint.detail & joint_role::broken) != 0;
    if (joint.broken) drop_rows(system_, joint);
  }
  for (u32 i = 0; const Link& constraint : schedule.direct_contacts) {
    Contact& contact = job.pairs.contacts[constraint.record];
    const RowContact& rows =
        add_contact_rows(system_, contact, i++, places_[constraint.a], places_[constraint.b], job.substeps.h);
    Touch& touch = touches_.push_back({{contact.points[0].separation, contact.points[1].separation}});
    // A bouncing body starts the step displaced backward, and that displacement must not count as an overlap.
    for (u32 k = 0; job.head_starts && k < rows.points; ++k) {
      const float start = narrow(system_.rows[rows.first + k].along(wide(schedule.shifts[constraint.a].twist),
                                                                    wide(schedule.shifts[constraint.b].twist)));
      touch.separations[k] = max(touch.separations[k], min(touch.separations[k], 0) - start);
      if (touch.separations[k] > contact.points[k].separation) contact.slide_limit = not_to_be_kept;
    }
  }
  choose_gain(job, batch, mass);
  solver_.arrange(system_);
  is_whole_ = batch.contacts.count + batch.joints.count == 0;
}

// The row is soft about its last impulse, so it gives very slightly but does not creep: an augmented Lagrangian.
void DirectIsland::soften(Row& row, double bound, const Tolerances& tolerances) const {
  const double speed = (row.kind == RowKind::Contact ? contact_slip : slip) * wide(tolerances.meter);
  const double last =
      std::clamp(row.impulse, row.kind == RowKind::Motor || row.kind == RowKind::Friction ? -bound : 0, bound);
  const double least = firmness * mass_ * leverage_of(row) * leverage_of(row);
  row.gain =
      std::clamp(std::fabs(last) / speed, least, gain_of(row) * (row.kind == RowKind::Contact ? contact_firmness : 1));
  if (row.kind == RowKind::Motor) row.gain = std::min(row.gain, bound / speed);
  if (row.gain > 0) row.target += std::clamp(last / row.gain, -speed, speed);
}

// A row that is soft about the impulse of a blow would go on pushing after it, and rebound. A limit that swings round
// with its bodies closes by its `correction` in each sub-step, which is no blow.
bool DirectIsland::is_struck(const BatchJob& job, const Row& limit) const {
  const auto before = [&](u32 body) { return wide(job.schedule.before[bodies_[body].solver_body].twist); };
  return limit.impulse == 0 && limit.along(before(limit.a), before(limit.b)) + limit.correction <
                                   -wide(least_impact * job.objects.tolerances.meter);
}

void DirectIsland::aim_joints(const BatchJob& job) {
  const double h = wide(job.substeps.h);
  const double rate = correction_rate / h;
  const double fastest = top_correction * wide(job.objects.tolerances.meter);
  for (Body& body : bodies_) body.stiffening = 0;
  struck_limits_.clear();
  for (const RowJoint& joint : system_.joints) {
    if (joint.broken) continue;
    const std::span<Row> rows = system_.rows_of(joint);
    if (rows.empty()) continue;
    const Triple impulse = system_.impulse_of(joint);
    const double tension = length(Point{impulse.x, impulse.y});
    JointRows& source = joints_[joint.link];
    if (substep_ > 0)
      source.write(ends_of(rows[0].a, rows[0].b), job.substeps.h, narrow(Point{impulse.x, impulse.y}), rows.data());
    bodies_[rows[0].a].stiffening += h * tension * wide(source.levers[0]);
    bodies_[rows[0].b].stiffening += h * tension * wide(source.levers[1]);
    for (Row& row : rows) {
      if (row.kind == RowKind::Spring) continue;
      row.gain = gain_of(row);
      // Speed that corrects an error stays in the bodies, so a large one is left to `correct_positions`.
      if (row.kind == RowKind::Rigid) row.target -= std::clamp(rate * beyond_rounding(row), -fastest, fastest);
      if (row.kind != RowKind::Motor) row.correction = row.target;
      if (row.kind == RowKind::Limit) row.target -= std::max(row.error, 0.0) * wide(job.substeps.inverse_h);
      if (row.kind == RowKind::Motor) row.low = -(row.high = std::min(row.high, strongest_motor_ * leverage_of(row)));
      if (row.kind == RowKind::Limit && is_struck(job, row)) {
        struck_limits_.push_back(static_cast<u32>(&row - system_.rows.data()));
      } else if (row.kind != RowKind::Rigid) {
        soften(row, row.high, job.objects.tolerances);
      }
    }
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
      soften(row, row.high, job.objects.tolerances);
    }
    for (Row& row : system_.rows_of(contact).subspan(contact.points)) {
      row.target = row.turns() ? 0 : wide(material.surface_speed);
      soften(row, system_.grip_of(row), job.objects.tolerances);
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
    const double steady = wide(body.motion.steady_spin);
    solved.start.w = steady + (solved.start.w - steady) / excess;
    solved.inverse_inertia /= excess;
  }
}

void DirectIsland::solve_rows(RowSystem& system) { settled_ = solver_.solve(system, tolerance_); }

void DirectIsland::foresee(const BatchJob& job) {
  if (substep_ > 0) note_motions(job.schedule);
  aim_joints(job);
  aim_contacts(job);
  for (Body& body : bodies_) body.applied = body.kick = body.lead = {};
  if (is_whole_) return;
  load_bodies(job.schedule);
  solve_passively(job.schedule);
  for (u32 i = 0; i < bodies_.size(); ++i) {
    bodies_[i].applied = system_.bodies[i].velocity - bodies_[i].start;
    job.schedule.velocities[bodies_[i].solver_body].twist = narrow(system_.bodies[i].velocity);
  }
}

void DirectIsland::solve(const BatchJob& job) {
  Schedule& schedule = job.schedule;
  load_bodies(schedule);
  solve_and_break(system_, 1, [&] { solve_passively(schedule); });
  resolve_bounces(job);
  if (substep_ + 1 == job.substeps.count) finish_arrivals(job);
  system_.add_to_totals(1);
  for (const u32 limit : struck_limits_) system_.rows[limit].impulse = 0;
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
    body.mean_spin = 0.5f * (body.mean_spin + narrow(velocity.w));
    if (system_.bodies[i].inverse_mass == 0) continue;
    schedule.velocities[body.solver_body].twist = narrow(velocity);
    // The lane solver warm starts by repeating the last sub-step's change of velocity, which must not include this one.
    schedule.before[body.solver_body].twist =
        narrow(wide(schedule.before[body.solver_body].twist) + (velocity - body.start));
    schedule.shifts[body.solver_body].twist = narrow(wide(schedule.shifts[body.solver_body].twist) + body.lead);
  }
  ++substep_;
}

void DirectIsland::store(const BatchJob& job) {
  const Schedule& schedule = job.schedule;
  for (const RowJoint& rows : system_.joints) {
    const Link& constraint = schedule.direct_joints[rows.link];
    JointRecord& joint = in_own_page(job.objects.joints[constraint.record]);
    joints_[rows.link].store(system_.rows_of(rows), job.substeps.h, schedule.shifts[constraint.a].twist.angular,
                             schedule.shifts[constraint.b].twist.angular, joint);
    joint.reaction = tidied((1 / wide(job.dt)) * rows.total);
    joint.mean_spin_a = tidied(wide(bodies_[places_[constraint.a]].mean_spin));
    joint.mean_spin_b = tidied(wide(bodies_[places_[constraint.b]].mean_spin));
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
  correct_positions(job);
  store(job);
}

void DirectIsland::reserve_like(const DirectIsland& other) {
  system_.reserve_like(other.system_);
  scratch_.reserve_like(other.scratch_);
  solver_.reserve_like(other.solver_);
  const auto match = [&](auto... arrays) { ((this->*arrays).reserve_like(other.*arrays), ...); };
  match(&DirectIsland::bodies_, &DirectIsland::joints_, &DirectIsland::touches_, &DirectIsland::places_,
        &DirectIsland::struck_limits_, &DirectIsland::turns_);
}

}  // namespace carom::core
