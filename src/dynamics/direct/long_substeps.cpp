#include "dynamics/direct/long_substeps.hpp"

#include "dynamics/direct/direct_island.hpp"

namespace carom::core {

namespace {

/// In steps. A gap counts as closing if it would be gone by the end of the last long sub-step.
constexpr float foresight = 1.5f;

/// In a sub-step no lever turns by more than this many radians, and its end leaves the chord of its arc by no more
/// than `Tolerances::overlap`.
constexpr float widest_arc = 0.06f;

/// A joint that swings freely may turn this many times less, since nothing takes out the energy that its errors add.
constexpr float free_swing_care = 3;

// The square of the sub-steps that a second of this turning needs. It does nothing to a wheel's outline, nor to a joint
// at its centre.
float pace_for(float spin, float lever, const Tolerances& tolerances) {
  if (lever <= tolerances.overlap) return 0;
  return spin * spin * max(1 / (widest_arc * widest_arc), lever / (8 * tolerances.overlap));
}

float swing_of(const Objects& objects, u32 proxy) { return proxy == none ? 0 : objects.proxies[proxy].swing; }

const Twist& start_velocity(const Objects& objects, std::span<const Twist> starts, u32 end) {
  return starts.empty() || end == none ? awake_body_at(objects, end).velocity : starts[end & ~immovable];
}

// Springs and pulleys are always followed as closely as usual.
float pace_of_joint(const Objects& objects, std::span<const Twist> starts, const Link& link) {
  const JointRecord& joint = objects.joints[link.record];
  const LinkKind kind = kind_of(link);
  if (joint.flags.has(JointFlag::Spring, JointFlag::LinearSpring) || kind == LinkKind::Target ||
      kind == LinkKind::Pulley)
    return huge;
  const Twist& a = start_velocity(objects, starts, link.a);
  const Twist& b = start_velocity(objects, starts, link.b);
  const auto size_of = [](Vec2 arm) { return abs(arm.x) + abs(arm.y); };
  const float spins = max(pace_for(a.angular, size_of(joint.arm_a), objects.tolerances),
                          pace_for(b.angular, size_of(joint.arm_b), objects.tolerances));
  if (kind == LinkKind::Pin || kind == LinkKind::Revolute || kind == LinkKind::Gear) return spins;
  if (kind != LinkKind::Distance && kind != LinkKind::Rope) {
    const Vec2 apart =
        end_pose(objects, link.b, joint.ends[1]).position - end_pose(objects, link.a, joint.ends[0]).position;
    return max(spins, pace_for(a.angular, size_of(apart) + objects.tolerances.margin, objects.tolerances));
  }
  const Transform& pose_a = end_pose(objects, link.a, joint.ends[0]);
  const Transform& pose_b = end_pose(objects, link.b, joint.ends[1]);
  const Vec2 arm_a = rotate(pose_a.rotation, joint.arm_a);
  const Vec2 arm_b = rotate(pose_b.rotation, joint.arm_b);
  const Vec2 rod = (pose_b.position - pose_a.position) + (arm_b - arm_a);
  const Vec2 velocity = (b.linear - a.linear) + perpendicular(b.angular * arm_b - a.angular * arm_a);
  return max(spins, pace_for(cross(rod, velocity) / max(dot(rod, rod), 1e-20f), length(rod), objects.tolerances));
}

}  // namespace

u32 substeps_needed(const Objects& objects, const PairCache& pairs, const Links& links, const Batch& batch,
                    std::span<const Twist> starts, float dt) {
  if (batch.contacts.count + batch.joints.count > 0 || batch.substeps > usual_substeps(dt)) return batch.substeps;
  const Tolerances& tolerances = objects.tolerances;
  float pace = 0;
  float blow = 0;
  for (const Link& link : batch.direct_joints.in(links.joints)) {
    const float care = objects.joints[link.record].motor.max_force > 0 ? 1 : free_swing_care;
    pace = max(pace, care * care * min(pace_of_joint(objects, starts, link), 1e30f));
  }
  for (const Link& link : batch.direct_contacts.in(links.contacts)) {
    const Pair& pair = pairs.awake[link.detail];
    const Contact& contact = pairs.contacts[link.record];
    const Twist& a = start_velocity(objects, starts, link.a);
    const Twist& b = start_velocity(objects, starts, link.b);
    pace = max(pace, max(pace_for(a.angular, swing_of(objects, pair.proxy_a), tolerances),
                         pace_for(b.angular, swing_of(objects, pair.proxy_b), tolerances)));
    for (const ContactPoint& point : contact.points) {
      const float closing =
          dot(contact.normal, a.linear - b.linear) + (point.arm_a * a.angular - point.arm_b * b.angular);
      if (foresight * dt * closing > point.separation) blow = max(blow, closing);
    }
  }
  const float needed = max(dt * sqrt(pace), blow / (least_impact * tolerances.meter));
  return needed < static_cast<float>(batch.substeps) ? static_cast<u32>(needed) + 1 : batch.substeps;
}

void DirectIsland::drift(Schedule& schedule, std::span<const BodyRow> velocities, float time) const {
  for (const Body& body : bodies_) {
    const Twist& velocity = velocities[body.solver_body].twist;
    Twist& shift = schedule.shifts[body.solver_body].twist;
    shift = {shift.linear + time * velocity.linear, shift.angular + time * velocity.angular};
  }
}

// Whether some row has to change its speed at a stroke. One that is at a bound gives a steady force.
bool DirectIsland::takes_blow(const BatchJob& job, bool with_rigid_rows) const {
  const double bearable = job.substeps.count * wide(least_impact * job.objects.tolerances.meter);
  const double horizon = wide(foresight * job.dt);
  const auto is_struck_in = [&](const RowRange& range) {
    if (range.count == 0) return false;
    const std::span<const Row> rows(system_.rows.data() + range.first, range.count);
    const Triple a = wide(job.schedule.before[bodies_[rows[0].a].solver_body].twist);
    const Triple b = wide(job.schedule.before[bodies_[rows[0].b].solver_body].twist);
    for (const Row& row : rows) {
      // A rigid row's target is the curve of its path, which the sub-step before has mirrored.
      if (row.kind == RowKind::Rigid) {
        if (with_rigid_rows && std::fabs(row.along(a, b) + row.target) > bearable) return true;
      } else if (row.kind == RowKind::Limit || row.kind == RowKind::Contact) {
        const double closing = -row.along(a, b);
        if (closing > bearable && horizon * closing > row.error) return true;
      } else if (row.kind != RowKind::Spring && row.bound == Bound::Between) {
        if (std::fabs(row.along(a, b) - row.target) > bearable) return true;
      }
    }
    return false;
  };
  return std::any_of(system_.joints.begin(), system_.joints.end(), is_struck_in) ||
         std::any_of(system_.contacts.begin(), system_.contacts.end(), is_struck_in);
}

// A spin may double before the step is given up, or any island that gathers speed would be solved twice.
bool DirectIsland::was_smooth(const BatchJob& job) const {
  const Tolerances& tolerances = job.objects.tolerances;
  float pace = 0;
  const auto count_spins = [&](const Row& row, float lever_a, float lever_b) {
    pace = max(pace, max(pace_for(narrow(system_.bodies[row.a].velocity.w), lever_a, tolerances),
                         pace_for(narrow(system_.bodies[row.b].velocity.w), lever_b, tolerances)));
  };
  for (const RowJoint& joint : system_.joints) {
    if (joint.broken) return false;
    if (joint.count == 0) continue;
    const JointLoad& load = joints_.loads[joint.link];
    const Row& last = system_.rows[joint.first + joint.count - 1];
    count_spins(last, load.lever_a, load.lever_b);
    if (last.slot == joint_slot::sway)
      pace = max(pace, pace_for(narrow(system_.speed_of(last)) / load.span, load.span, tolerances));
  }
  for (const RowContact& contact : system_.contacts) {
    const Pair& pair = job.pairs.awake[job.schedule.direct_contacts[contact.link].detail];
    count_spins(system_.rows[contact.first], swing_of(job.objects, pair.proxy_a), swing_of(job.objects, pair.proxy_b));
  }
  return settled_ && job.substeps.h * sqrt(pace) < 2 && !takes_blow(job, false) && next_bounce(job, 0).contact == none;
}

}  // namespace carom::core
