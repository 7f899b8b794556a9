#include "matter/clusters/rigid_model.hpp"

#include "dynamics/contacts/contact_rows.hpp"

namespace carom::core {

namespace {

/// The share of a joint's error that a sub-step corrects.
constexpr double model_correction = 0.1;
constexpr u32 model_passes = 2;

}  // namespace

u32 RigidModel::add(u32 awake_body, bool yields) {
  if (places_[awake_body] != none) return places_[awake_body];
  const AwakeBody& body = objects_->awake_bodies[awake_body];
  const Transform start{body.placement.pose.position - origin_, body.placement.pose.rotation};
  Mover mover{.awake_body = awake_body, .start = start, .local_center = body.placement.local_center};
  if (yields && body.inverse_mass > 0) {
    mover.inverse_mass = body.inverse_mass;
    mover.inverse_inertia = body.inverse_inertia;
    mover.velocity = body.velocity;
    mover.acceleration = body.push;
  } else {
    mover.velocity = body.flags.has(AwakeBodyFlag::Dynamic) ? Twist{body.travel.linear / dt_, body.travel.angular / dt_}
                                                            : body.velocity;
    const float past = dt_ - time_left_;
    mover.shift = {past * mover.velocity.linear, past * mover.velocity.angular};
  }
  if (yields && body.flags.has(AwakeBodyFlag::Character)) {
    const BodyRecord& record = objects_->bodies[body.body];
    const ArcadeStatus& status = objects_->arcade[record.arcade].status;
    mover.is_character = true;
    if (mover.inverse_mass == 0) {
      if (status.grounded) mover.floor = status.support_normal;
      const Vec2 shove = objects_->arcade[record.arcade].shove;
      mover.start.position += shove;
      mover.velocity.linear -= shove / dt_;
    }
    mover.inverse_mass = 1 / record.mass;
  }
  mover.pose = pose_after(mover, mover.shift);
  movers.push_back(mover);
  return places_[awake_body] = movers.size() - 1;
}

u32 RigidModel::mover_of(u32 owner) {
  const u32 awake_body = objects_->bodies[owner].awake_body;
  if (awake_body == none) return 0;
  const AwakeBody& body = objects_->awake_bodies[awake_body];
  return places_[awake_body] == none && body.velocity.is_zero() && body.travel.is_zero() ? 0 : add(awake_body, false);
}

void RigidModel::load(const Objects& objects, const PairCache& pairs, const Links& links, const Cluster& cluster,
                      Vec2 origin, float dt) {
  objects_ = &objects;
  pairs_ = &pairs;
  links_ = &links;
  cluster_ = cluster;
  origin_ = origin;
  dt_ = time_left_ = dt;
  for (const Mover& mover : movers) {
    if (mover.awake_body != none) places_[mover.awake_body] = none;
  }
  while (places_.size() < objects.awake_bodies.size()) places_.push_back(none);
  movers.fill(1, {});
  for (const u64 entry : cluster.bodies) add(objects.bodies[item_of(entry)].awake_body, true);
}

std::array<EndMotion, 2> RigidModel::ends_of(u32 a, u32 b) const {
  const auto end = [](const Mover& mover) {
    return EndMotion{mover.shift, mover.velocity, mover.inverse_mass, mover.inverse_inertia};
  };
  return {end(movers[a]), end(movers[b])};
}

void RigidModel::add_rows(float h) {
  h_ = h;
  system_.clear();
  for (const u64 entry : cluster_.joints) {
    const Link& link = links_->joints[item_of(entry)];
    const u32 a = end_of(link.a);
    const u32 b = end_of(link.b);
    add_joint_rows(*objects_, link, item_of(entry), a, b, ends_of(a, b), h, dt_, system_);
  }
  for (const u64 entry : cluster_.contacts) {
    const Link& link = links_->contacts[item_of(entry)];
    const u32 a = end_of(link.a);
    add_contact_rows(system_, pairs_->contacts[link.record], link.record, a, end_of(link.b), h);
  }
  for (const Mover& mover : system_.rows.empty() ? std::span<const Mover>() : movers)
    system_.bodies.push_back(
        {.inverse_mass = wide(mover.inverse_mass), .inverse_inertia = wide(mover.inverse_inertia)});
}

void RigidModel::to_system() {
  for (u32 i = 0; i < system_.bodies.size(); ++i) system_.bodies[i].velocity = wide(movers[i].velocity);
}

void RigidModel::from_system() {
  for (u32 i = 0; i < system_.bodies.size(); ++i) movers[i].velocity = tidied(system_.bodies[i].velocity);
}

// Overlaps are the solver's to part, so a contact here only keeps a gap from closing.
void RigidModel::aim_rows() {
  const double rate = 1 / wide(h_);
  for (const RowJoint& joint : system_.joints) {
    const std::span<Row> rows = system_.rows_of(joint);
    if (rows.empty()) continue;
    renew_joint_rows(*objects_, links_->joints[joint.link], joint, ends_of(rows[0].a, rows[0].b), h_, system_);
    for (Row& row : rows) {
      if (row.kind == RowKind::Rigid) row.target -= model_correction * rate * row.error;
      if (row.kind == RowKind::Limit) row.target -= rate * std::max(row.error, 0.0);
    }
  }
  for (const RowContact& contact : system_.contacts) {
    for (Row& row : system_.points_of(contact))
      row.target = -rate * std::max(row.error + row.along(wide(movers[row.a].shift), wide(movers[row.b].shift)), 0.0);
  }
}

void RigidModel::relax(Row& row) {
  if (row.loads > 0) row.low = -(row.high = system_.grip_of(row));
  const bool is_slack = row.kind == RowKind::Spring && row.gain == 0;
  const double give = row.kind == RowKind::Spring && !is_slack ? 1 / row.gain : 0;
  const double mobility = system_.coupling(row, row) + give;
  if (!(mobility > 0)) return;
  const double wanted =
      is_slack ? 0 : row.impulse + (row.target - system_.speed_of(row) - give * row.impulse) / mobility;
  const double step = std::clamp(wanted, row.low, row.high) - row.impulse;
  row.impulse += step;
  system_.push(row, step);
}

void RigidModel::begin(float time_left) {
  time_left_ = time_left;
  if (!system_.rows.empty()) aim_rows();
  for (Mover& mover : movers)
    mover.velocity = {mover.velocity.linear + h_ * mover.acceleration.linear,
                      mover.velocity.angular + h_ * mover.acceleration.angular};
  to_system();
  for (const Row& row : system_.rows) system_.push(row, row.impulse);
  for (Row& row : system_.rows) relax(row);
  from_system();
  for (Mover& mover : movers)
    mover.pose = pose_after(
        mover, {mover.shift.linear + h_ * mover.velocity.linear, mover.shift.angular + h_ * mover.velocity.angular});
}

void RigidModel::push(Mover& mover, Vec2 impulse, float moment) const {
  if (mover.inverse_mass == 0) return;
  // The ground takes what would press a character into it.
  impulse -= min(dot(impulse + mover.impulse.linear, mover.floor), 0) * mover.floor;
  mover.impulse = {mover.impulse.linear + impulse, mover.impulse.angular + moment};
  mover.lead = {mover.lead.linear + time_left_ * impulse, mover.lead.angular + time_left_ * moment};
  const Twist change{mover.inverse_mass * impulse, mover.inverse_inertia * moment};
  mover.velocity = {mover.velocity.linear + change.linear, mover.velocity.angular + change.angular};
  const Vec2 axis{mover.pose.rotation.c, mover.pose.rotation.s};
  const Vec2 turned = change.angular == 0 ? axis : normalized(axis + h_ * change.angular * perpendicular(axis), axis);
  mover.pose = {mover.pose.position + h_ * change.linear, {turned.x, turned.y}};
}

void RigidModel::finish() {
  to_system();
  for (u32 pass = 0; pass < model_passes; ++pass) {
    for (Row& row : system_.rows) relax(row);
  }
  from_system();
  for (Mover& mover : movers) {
    mover.shift = {mover.shift.linear + h_ * mover.velocity.linear, mover.shift.angular + h_ * mover.velocity.angular};
    mover.pose = pose_after(mover, mover.shift);
  }
}

}  // namespace carom::core
