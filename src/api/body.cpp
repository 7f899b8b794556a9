// The public `Body`.
#include "base/checks.hpp"
#include "bodies/hierarchy.hpp"
#include "bodies/properties.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/handles.hpp"
#include "state/poses.hpp"
#include "state/touches.hpp"

namespace carom {

using namespace core;
using namespace core::command;

bool Body::exists() const { return Access::is_current(*this) && engine_->state.objects.bodies.holds(id_); }
void Body::remove() const { send<RemoveBody>(*this); }
Collider Body::add(const ColliderDef& collider) const {
  return Access::handle(Access::engine(*this), send<AddCollider>(*this, collider));
}

std::vector<Collider> Body::colliders() const {
  const Reading body(*this);
  std::vector<Collider> result;
  for_each_held_collider(body.objects, body.index, [&](u32 collider) {
    result.push_back(Access::handle(body.engine, body.objects.colliders.id_of(collider)));
  });
  return result;
}

std::vector<Joint> Body::joints() const {
  const Reading body(*this);
  std::vector<Joint> result;
  for_each_held_joint(body.objects, body.index, [&](u32 joint, u32) {
    if (body.objects.joints[joint].is_hidden()) return;
    result.push_back(Access::handle(body.engine, body.objects.joints.id_of(joint)));
  });
  return result;
}

BodyDef Body::definition() const {
  const Reading body(*this);
  const BodyRecord& record = body.record();
  const Pose pose = local_pose();
  const bool own = record.awake_body == none || is_follower(body.objects, record);
  const Twist velocity = own ? record.velocity : body.objects.awake_bodies[record.awake_body].velocity;
  BodyDef definition{.type = record.type,
                     .parent = parent(),
                     .position = pose.position,
                     .angle = pose.angle,
                     .scale = record.scale,
                     .velocity = velocity.linear,
                     .angular_velocity = velocity.angular,
                     .enabled = record.flags.has(BodyFlag::Enabled),
                     .tag = record.tag,
                     .wrap = wrap_of(body.objects, body.index),
                     .arcade = arcade()};
  for_each_property([&]<class Property> { definition.*Property::row.given = Property::get(record); });
  return definition;
}

Vec2 Body::position() const {
  const Reading body(*this);
  return origin_of(body.objects, body.index).position;
}

float Body::angle() const {
  const Reading body(*this);
  return angle_of(origin_of(body.objects, body.index).rotation);
}

Pose Body::pose() const { return interpolated_pose(1); }

Pose Body::interpolated_pose(float fraction) const {
  const Reading body(*this);
  check_between("fraction", fraction, 0, 1);
  return pose_of(interpolated_origin(body.objects, body.index, fraction));
}

Vec2 Body::to_world(Vec2 local_point) const {
  const Reading body(*this);
  return apply(origin_of(body.objects, body.index), body.record().stretch * local_point);
}

Vec2 Body::to_local(Vec2 world_point) const {
  const Reading body(*this);
  return solve(body.record().stretch, unapply(origin_of(body.objects, body.index), world_point));
}

void Body::set_position(Vec2 position) const { send<SetPosition>(*this, position, false); }
void Body::set_angle(float angle) const { send<SetAngle>(*this, angle, false); }
void Body::move_to(Vec2 position, std::optional<float> angle) const { send<MoveTo>(*this, position, angle); }

Body Body::parent() const {
  const Reading body(*this);
  return Access::handle(body.engine, body.objects.bodies.id_of(body.record().parent));
}

std::vector<Body> Body::children() const {
  const Reading body(*this);
  std::vector<Body> result;
  for (u32 child = body.record().first_child; child != none; child = body.objects.bodies[child].siblings.next) {
    result.push_back(Access::handle(body.engine, body.objects.bodies.id_of(child)));
  }
  return result;
}

Pose Body::local_pose() const {
  const Reading body(*this);
  return pose_of(local_of(body.objects, body.index));
}

Vec2 Body::local_position() const { return local_pose().position; }
float Body::local_angle() const { return local_pose().angle; }

Vec2 Body::scale() const { return Reading(*this).record().scale; }
void Body::set_parent(BodyId parent) const { send<SetParent>(*this, parent); }
void Body::set_local_position(Vec2 position) const { send<SetPosition>(*this, position, true); }
void Body::set_local_angle(float angle) const { send<SetAngle>(*this, angle, true); }
void Body::set_scale(Vec2 scale) const { send<SetScale>(*this, scale); }

Vec2 Body::velocity() const {
  const Reading body(*this);
  return twist_of(body.objects, body.index).linear;
}

float Body::angular_velocity() const {
  const Reading body(*this);
  return twist_of(body.objects, body.index).angular;
}

void Body::set_velocity(Vec2 velocity) const { send<SetVelocity>(*this, velocity); }
void Body::set_angular_velocity(float angular_velocity) const { send<SetAngularVelocity>(*this, angular_velocity); }
void Body::apply_force(Vec2 force, std::optional<Vec2> point) const { send<ApplyForce>(*this, force, point, 0.0f); }
void Body::apply_torque(float torque) const { send<ApplyForce>(*this, Vec2{}, std::nullopt, torque); }
void Body::apply_impulse(Vec2 impulse, std::optional<Vec2> point) const {
  send<ApplyImpulse>(*this, impulse, point, 0.0f);
}
void Body::apply_angular_impulse(float impulse) const { send<ApplyImpulse>(*this, Vec2{}, std::nullopt, impulse); }

float Body::mass() const { return Reading(*this).record().is_free() ? Reading(*this).record().mass : 0; }
float Body::inertia() const { return enabled() && type() == BodyType::Dynamic ? Reading(*this).record().inertia : 0; }

Vec2 Body::center_of_mass() const {
  const Reading body(*this);
  return body.record().is_passenger() ? position() : placement_of(body.objects, body.index).pose.position;
}

BodyType Body::type() const { return Reading(*this).record().type; }
bool Body::enabled() const { return Reading(*this).record().flags.has(BodyFlag::Enabled); }
Tag Body::tag() const { return Reading(*this).record().tag; }

bool Body::awake() const {
  const Reading body(*this);
  const u32 owner = body.record().owner;
  if (owner == none || body.objects.bodies[owner].is_fixed()) return false;
  const u32 awake_body = body.objects.bodies[owner].awake_body;
  return awake_body != none && !body.objects.awake_bodies[awake_body].is_dozing();
}

void Body::set_type(BodyType type) const { send<SetType>(*this, type); }
void Body::set_enabled(bool enabled) const { send<EnableBody>(*this, enabled); }
void Body::set_tag(Tag tag) const { send<TagBody>(*this, tag); }
void Body::wake() const { send<Wake>(*this); }
void Body::sleep() const { send<Sleep>(*this); }

Wrap Body::wrap() const {
  const Reading body(*this);
  return wrap_of(body.objects, body.index);
}

void Body::set_wrap(const Wrap& wrap) const { send<SetWrap>(*this, wrap); }
bool Body::drop_through() const { return send<DropThrough>(*this); }

ArcadeDef Body::arcade() const {
  const Reading body(*this);
  return body.record().arcade == none ? ArcadeDef{} : body.objects.arcade[body.record().arcade].settings;
}

ArcadeStatus Body::arcade_status() const {
  const Reading body(*this);
  return body.record().arcade == none ? ArcadeStatus{} : body.objects.arcade[body.record().arcade].status;
}

float Body::thrust() const { return arcade().thrust; }
Body Body::support() const { return Access::handle(Access::engine(*this), arcade_status().support.body); }

void Body::set_arcade(const ArcadeDef& settings) const { send<SetArcade>(*this, settings); }
void Body::control(const PlatformerInput& input) const { send<Control>(*this, input); }
void Body::set_support(BodyId support) const { send<SetSupport>(*this, support); }

void Body::set_thrust(float thrust) const {
  ArcadeDef settings = arcade();
  settings.thrust = thrust;
  set_arcade(settings);
}

void Body::drive(float throttle, float steering) const {
  ArcadeDef settings = arcade();
  if (!settings.car) throw Error("body", "is not a car");
  settings.car->throttle = throttle;
  settings.car->steering = steering;
  set_arcade(settings);
}

Vec2 Body::muzzle_velocity(float speed) const {
  const Reading body(*this);
  check_within("speed", speed, body.objects.tolerances.top_speed);
  return velocity() + rotate(origin_of(body.objects, body.index).rotation, {0, up_of(body.objects) * speed});
}

std::vector<Event> Body::contacts() const {
  const Reading body(*this);
  std::vector<Event> result;
  const auto add_touches = [&](u32 collider) { list_touches(body.engine, collider, result); };
  if (body.record().owner == body.index) {
    for_each_collider(body.objects, body.index, add_touches);
  } else {
    for_each_held_collider(body.objects, body.index, add_touches);
  }
  return result;
}

}  // namespace carom
