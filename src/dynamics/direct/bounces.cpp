// Bounces within a sub-step of the direct method, in the order of their times.
#include "dynamics/direct/direct_island.hpp"
#include "dynamics/islands/survey.hpp"
#include "dynamics/rows/impact.hpp"

namespace carom::core {

double DirectIsland::gap_at(const Row& row, double time) const {
  return row.error + row.along(bodies_[row.a].lead, bodies_[row.b].lead) + time * system_.speed_of(row);
}

DirectIsland::Arrival DirectIsland::next_bounce(const BatchJob& job, double from) const {
  Arrival first{.time = wide(job.substeps.h)};
  for (const RowContact& rows : system_.contacts) {
    const Link& constraint = job.schedule.direct_contacts[rows.link];
    const Contact& contact = job.pairs.contacts[constraint.record];
    if (contact.material.restitution == 0 || touches_[rows.link].impacts == most_impacts) continue;
    const auto pull_on = [&](u32 end) {
      return abs(dot(contact.normal, awake_body_at(job.objects, job.schedule.awake_bodies[end]).push.linear));
    };
    for (u32 k = 0; k < rows.points; ++k) {
      const Row& row = system_.rows[rows.first + k];
      const double speed = -system_.speed_of(row);
      if (speed <= 0) continue;
      const double time = from + std::max(gap_at(row, from), 0.0) / speed;
      if (time < first.time &&
          is_bounce(contact.material.restitution, narrow(speed), max(pull_on(constraint.a), pull_on(constraint.b)),
                    job.dt, job.objects.tolerances)) {
        first = {rows.link, time, speed};
      }
    }
  }
  return first;
}

void DirectIsland::bounce(const BatchJob& job, const Arrival& arrival) {
  const Schedule& schedule = job.schedule;
  const double h = wide(job.substeps.h);
  const auto restitution_of = [&](u32 contact) {
    return job.pairs.contacts[schedule.direct_contacts[contact].record].material.restitution;
  };
  const Impact impact(arrival.speed, restitution_of(arrival.contact), job.dt, job.objects.tolerances);
  Touch& touch = touches_[arrival.contact];
  ++touch.impacts;
  touch.closing_speed = max(touch.closing_speed, narrow(arrival.speed));

  // The velocities at that moment. A sub-step moves a body as if it were half a sub-step's acceleration faster.
  scratch_ = system_;
  for (u32 i = 0; i < bodies_.size(); ++i) {
    RowBody& body = scratch_.bodies[i];
    if (body.inverse_mass == 0) continue;
    const Twist& push = job.objects.awake_bodies[schedule.awake_bodies[bodies_[i].solver_body]].push;
    body.start = body.start - bodies_[i].kick + (arrival.time - 0.5 * h) * wide(Twist{push.linear});
  }
  for (Row& row : scratch_.rows) {
    if (row.kind == RowKind::Motor && row.bound != Bound::Between) row.low = -(row.high *= arrival.time / h);
  }
  solve_rows(scratch_);
  for (u32 i = 0; i < bodies_.size(); ++i) {
    RowBody& body = scratch_.bodies[i];
    bodies_[i].met = body.start = body.velocity = body.velocity + bodies_[i].kick;
  }
  for (u32 i = 0; i < system_.rows.size(); ++i) {
    Row& row = scratch_.rows[i];
    row.error = gap_at(system_.rows[i], arrival.time);
    row.gain = gain_of(row);
  }
  for (const RowJoint& joint : scratch_.joints) ready_joint(scratch_, joint, impact, h, true);
  for (const RowContact& contact : scratch_.contacts) {
    const Row& first = scratch_.rows[contact.first];
    const double a = scratch_.bodies[first.a].inverse_mass;
    const double b = scratch_.bodies[first.b].inverse_mass;
    const double closing = -std::min(scratch_.speed_of(first), scratch_.speed_of(scratch_.points_of(contact).back()));
    const bool takes_part =
        impact.takes(restitution_of(contact.link), a * b == 0, scratch_.impulse_of(contact) * (a + b) / h, closing);
    ready_contact(scratch_, contact, impact);
    if (takes_part) continue;
    for (Row& row : scratch_.rows_of(contact)) row.switch_off();
  }
  strike(scratch_, impact, [&](bool /*spread*/) { solve_rows(scratch_); });

  system_.contacts = scratch_.contacts;
  for (u32 i = 0; i < system_.joints.size(); ++i) {
    const bool breaks = scratch_.joints[i].broken && !system_.joints[i].broken;
    system_.joints[i] = scratch_.joints[i];
    if (!breaks) continue;
    for (Row& row : system_.rows_of(system_.joints[i])) row.impulse = 0;
    drop_rows(system_, system_.joints[i]);
  }
  for (u32 i = 0; i < bodies_.size(); ++i) {
    Body& body = bodies_[i];
    RowBody& solved = system_.bodies[i];
    if (solved.inverse_mass == 0) continue;
    if (job.pairs.any_trigger) {
      const Triple shift = wide(schedule.shifts[body.solver_body].twist) + body.lead + arrival.time * solved.velocity;
      turns_.push_back(
          {schedule.awake_bodies[body.solver_body], narrow(substep_ * h + arrival.time) / job.dt, narrow(shift)});
    }
    const Triple change = scratch_.bodies[i].velocity - body.met;
    solved.velocity = solved.velocity + change;
    solved.start = solved.start + change;
    body.kick = body.kick + change;
    body.lead = body.lead - arrival.time * change;
  }
}

// The sub-step was solved without the contacts that may bounce. If any closes, it is solved again after the bounces.
void DirectIsland::resolve_bounces(const BatchJob& job) {
  if (std::none_of(touches_.begin(), touches_.end(), [](const Touch& touch) { return touch.waiting; })) return;
  const double h = wide(job.substeps.h);
  bool again = false;
  for (Arrival next = next_bounce(job, 0); next.contact != none; next = next_bounce(job, next.time)) {
    bounce(job, next);
    again = true;
  }
  for (Row& row : system_.rows) {
    if (row.kind != RowKind::Contact && row.kind != RowKind::Limit) continue;
    const double lead = row.along(bodies_[row.a].lead, bodies_[row.b].lead);
    row.target = std::min(row.target - lead / h, std::max(row.target, 0.0));
    if (row.high > 0) continue;
    row.high = boundless;
    row.bound = Bound::Low;
    again = again || system_.speed_of(row) < row.target;
  }
  if (again) solve_and_break(system_, 1, [&] { solve_rows(system_); });
}

// A sub-step leaves a contact the speed that closes its gap, and the next one takes the rest. The step's last sub-step
// takes the rest itself, so that a blow is whole in the step that reports it. The bodies go where they would have.
void DirectIsland::finish_arrivals(const BatchJob& job) {
  bool any = false;
  for (Row& row : system_.rows) {
    if (row.kind != RowKind::Contact || row.impulse <= 0 ||
        row.target > -wide(least_impact * job.objects.tolerances.meter))
      continue;
    row.target = 0;
    any = true;
  }
  if (!any) return;
  const auto add_travel = [&](double time) {
    for (u32 i = 0; i < bodies_.size(); ++i) bodies_[i].lead = bodies_[i].lead + time * system_.bodies[i].velocity;
  };
  add_travel(wide(job.substeps.h));
  solve_and_break(system_, 1, [&] { solve_passively(job.schedule); });
  add_travel(-wide(job.substeps.h));
}

}  // namespace carom::core
