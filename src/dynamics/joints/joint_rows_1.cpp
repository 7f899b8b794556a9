// Joint types are written for lanes, so the rows of a single joint are made by the code for a single lane.
#define CAROM_LANE_WIDTH 1
#include "dynamics/joints/joint_rows.hpp"
#include "dynamics/joints/placed_rows.hpp"

namespace carom::core {

namespace {

lanes::Vec in_lane(Vec2 v) { return {v.x, v.y}; }

lanes::LaneMotion in_lane(const EndMotion& end) {
  return {{in_lane(end.velocity.linear), end.velocity.angular, end.inverse_mass, in_lane(end.shift.linear),
           end.shift.angular, end.inverse_inertia},
          0.0f};
}

void make_rows(lanes::JointSource& source, const Objects& objects, const Link& link,
               const std::array<EndMotion, 2>& ends, float h, Vec2 borne) {
  start_source(source, objects, {link}, ends[0].inverse_mass, ends[1].inverse_mass);
  write_rows(source, in_lane(ends[0]), in_lane(ends[1]), h, in_lane(borne));
}

}  // namespace

Rotation turn_by(float angle) {
  const lanes::Vec turn = lanes::turn(angle);
  return {turn.x.v, turn.y.v};
}

RowJoint& add_joint_rows(const Objects& objects, const Link& link, u32 index, u32 a, u32 b,
                         const std::array<EndMotion, 2>& ends, float h, float dt, RowSystem& system) {
  lanes::JointSource source;
  make_rows(source, objects, link, ends, h, h * objects.joints[link.record].reaction.linear);
  const Link in_system{a, b, index, 0};
  Row sink;
  add_joints(source, {&in_system, 1}, ends[0].inverse_mass + ends[1].inverse_mass, h, dt, system, sink);
  return system.joints.back();
}

RowJoint& add_joint_as_it_stands(const Objects& objects, const Link& link, u32 index, u32 a, u32 b, float h, float dt,
                                 RowSystem& system) {
  const auto motion_of = [&](u32 end) {
    const AwakeBody& awake_body = awake_body_at(objects, end);
    return EndMotion{{}, awake_body.velocity, awake_body.inverse_mass, awake_body.inverse_inertia};
  };
  return add_joint_rows(objects, link, index, a, b, {motion_of(link.a), motion_of(link.b)}, h, dt, system);
}

void renew_joint_rows(const Objects& objects, const Link& link, const RowJoint& joint,
                      const std::array<EndMotion, 2>& ends, float h, RowSystem& system) {
  lanes::JointSource source;
  make_rows(source, objects, link, ends, h, narrow(system.impulse_of(joint)).linear);
  Row* next = system.rows.data() + joint.first;
  for (lanes::LaneRow& row : source.rows()) {
    if (!any(row.present)) continue;
    row.places = {next++};
    place(row, plain_aim(row), impulse_in(row));
  }
}

}  // namespace carom::core
