// The state, field by field, for the hash. `visit(name, member)` sees each member that is not derived.
#pragma once

#include <type_traits>

#include "bodies/properties.hpp"
#include "state/state.hpp"

namespace carom::core {

/// `T`, with or without `const`.
template <class Given, class T>
concept Is = std::is_same_v<std::remove_const_t<Given>, T>;

void visit_fields(Is<Vec2> auto& v, auto&& visit) {
  visit("x", v.x);
  visit("y", v.y);
}

void visit_fields(Is<Rotation> auto& q, auto&& visit) {
  visit("cos", q.c);
  visit("sin", q.s);
}

void visit_fields(Is<Transform> auto& t, auto&& visit) {
  visit("position", t.position);
  visit("rotation", t.rotation);
}

void visit_fields(Is<Matrix> auto& m, auto&& visit) {
  visit("x", m.x);
  visit("y", m.y);
}

void visit_fields(Is<Twist> auto& t, auto&& visit) {
  visit("linear", t.linear);
  visit("angular", t.angular);
}

void visit_fields(Is<Slot> auto& slot, auto&& visit) {
  visit("generation", slot.generation);
  visit("next_free", slot.next_free);
}

void visit_fields(Is<Neighbours> auto& links, auto&& visit) {
  visit("next", links.next);
  visit("previous", links.previous);
}

void visit_fields(Is<Material> auto& material, auto&& visit) {
  visit("friction", material.friction);
  visit("restitution", material.restitution);
  visit("surface_speed", material.surface_speed);
  visit("rolling_resistance", material.rolling_resistance);
}

void visit_fields(Is<Placement> auto& placement, auto&& visit) {
  visit("pose", placement.pose);
  visit("local_center", placement.local_center);
}

/// An added property counts only where it is in use, so that adding one changes no hash that a recording holds.
template <class Property>
void visit_property(const BodyRecord& body, auto& value, auto&& visit) {
  if constexpr (Property::is_added) {
    if (Property::get(body) == Property::usual()) return;
    visit("code", Property::row.code);
  }
  visit(Property::row.name, value);
}

/// Without `placement`, which counts only while the body has no awake body.
void visit_fields(Is<BodyRecord> auto& body, auto&& visit) {
  visit("slot", body.slot);
  visit("type", body.type);
  visit("flags", body.flags.bits);
  visit("tag", body.tag);
  visit("own_velocity", body.velocity);
  visit("parent", body.parent);
  visit("first_child", body.first_child);
  visit("siblings", body.siblings);
  visit("first_collider", body.first_collider);
  visit("first_joint", body.first_joint);
  visit("local", body.local);
  visit("scale", body.scale);
  visit("stretch", body.stretch);
  visit("mass", body.mass);
  visit("inertia", body.inertia);
  for_each_property([&]<class Property> {
    constexpr auto place = Property::row.place;
    if constexpr (std::is_same_v<decltype(place), const OptionalPoint>) {
      visit_property<Property>(body, body.*place.point, visit);
    } else if constexpr (std::is_member_pointer_v<decltype(place)>) {
      visit_property<Property>(body, body.*place, visit);
    }
  });
  visit("target", body.target);
}

/// Of its flags, only `Guided`, `Arrived`, `Partial`, `Edited`, `Placed`, `Battered` and `Direct` are not derived.
void visit_fields(Is<AwakeBody> auto& awake_body, auto&& visit) {
  visit("body", awake_body.body);
  visit("flags", awake_body.flags.bits);
  visit("placement", awake_body.placement);
  visit("velocity", awake_body.velocity);
  visit("force", awake_body.push);
  visit("quiet_time", awake_body.quiet_time);
  visit("carry", awake_body.carry);
  visit("debt", awake_body.debt);
}

/// Without `points`.
void visit_fields(Is<ShapeSource> auto& shape, auto&& visit) {
  visit("kind", shape.kind);
  visit("loop", shape.loop);
  visit("radius", shape.radius);
  visit("a", shape.a);
  visit("b", shape.b);
}

/// Whether it has a proxy, and whether that is `Changed`, are state too.
void visit_fields(Is<ColliderRecord> auto& collider, auto&& visit) {
  visit("slot", collider.slot);
  visit("flags", collider.flags.bits);
  visit("tag", collider.tag);
  visit("holder", collider.holder);
  visit("siblings", collider.siblings);
  visit("shape", collider.source);
  visit("offset", collider.offset);
  visit("angle", collider.angle);
  visit("material", collider.material);
  visit("density", collider.density);
  visit("layer", collider.layer);
  visit("mask", collider.mask);
  visit("zone_gravity", collider.zone_gravity);
  visit("zone_wind", collider.zone_wind);
  visit("zone_drag", collider.zone_drag);
  visit("zone_density", collider.zone_density);
  visit("solid_sides", collider.sides.bits);
  visit("response", collider.response);
  visit("group", collider.group);
  visit("one_sided", collider.sides.one_sided);
}

void visit_fields(Is<JointEnd> auto& end, auto&& visit) {
  visit("holder", end.holder);
  visit("siblings", end.siblings);
  visit("anchor", end.anchor);
  visit("frame", end.frame);
}

void visit_fields(Is<Linkage> auto& linkage, auto&& visit) {
  visit("ratio", linkage.ratio);
  visit("tooth", linkage.tooth);
  visit("phases", linkage.phases);
  visit("ground_a", linkage.ground_a);
  visit("ground_b", linkage.ground_b);
  visit("linear_hertz", linkage.linear_spring.hertz);
  visit("linear_damping_ratio", linkage.linear_spring.damping_ratio);
  visit("velocity", linkage.velocity);
  visit("max_force", linkage.max_force);
}

void visit_fields(Is<JointRecord> auto& joint, auto&& visit) {
  visit("slot", joint.slot);
  visit("type", joint.type);
  visit("flags", joint.flags.bits);
  visit("tag", joint.tag);
  visit("a", joint.ends[0]);
  visit("b", joint.ends[1]);
  visit("low", joint.limits.low);
  visit("high", joint.limits.high);
  visit("motor_speed", joint.motor.speed);
  visit("motor_max_force", joint.motor.max_force);
  visit("hertz", joint.spring.hertz);
  visit("damping_ratio", joint.spring.damping_ratio);
  visit("length", joint.length);
  visit("break_force", joint.break_force);
  visit("break_torque", joint.break_torque);
  visit("winding", joint.winding);
  visit("held_force", joint.held_force);
  visit("spring_force", joint.spring_force);
  visit("motor_force", joint.motor_force);
  visit("low_force", joint.low_force);
  visit("high_force", joint.high_force);
  visit("mean_swing", joint.mean_swing);
  visit("mean_spin_a", joint.mean_spin_a);
  visit("mean_spin_b", joint.mean_spin_b);
  visit("direct", joint.direct);
  visit("reaction", joint.reaction);
  visit("stiffness", joint.stiffness);
  visit("spring_target", joint.spring_target);
  if (joint.type > JointType::Target || joint.flags.has(JointFlag::LinearSpring)) visit("linkage", joint.linkage);
}

void visit_fields(Is<ContactPoint> auto& point, auto&& visit) {
  visit("arm_a", point.arm_a);
  visit("arm_b", point.arm_b);
  visit("separation", point.separation);
  visit("force", point.force);
}

void visit_fields(Is<Contact> auto& contact, auto&& visit) {
  visit("normal", contact.normal);
  visit("tangent_arm_a", contact.tangent_arm_a);
  visit("tangent_arm_b", contact.tangent_arm_b);
  visit("first", contact.points[0]);
  visit("second", contact.points[1]);
  visit("slide", contact.slide);
  visit("turn_a", contact.turn_a);
  visit("turn_b", contact.turn_b);
  visit("slide_limit", contact.slide_limit);
  visit("material", contact.material);
  visit("friction_force", contact.friction_force);
  visit("rolling_torque", contact.rolling_torque);
  visit("impulse", contact.impulse);
  visit("closing_speed", contact.closing_speed);
}

/// The pair's key. Of its flags, `Kept`, `Touching` and `Reported` are state, as is `Zone` if a side has been edited.
void visit_fields(Is<Pair> auto& pair, auto&& visit) {
  visit("a", pair.a);
  visit("b", pair.b);
  visit("part_a", pair.part_a);
  visit("part_b", pair.part_b);
  visit("image", pair.image);
}

}  // namespace carom::core
