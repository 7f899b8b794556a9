// The fields of the types that both saves and recordings hold. Their order and their defaults are part of the file
// formats: a new field goes at the end, with a default that means what its absence meant.
#pragma once

#include "bodies/properties.hpp"
#include "codec/arcade_layouts.hpp"

namespace carom::core {

void layout(Of<Slot> /*type*/, auto&& field) {
  field("generation", &Slot::generation);
  field("next_free", &Slot::next_free);
}

void layout(Of<Transform> /*type*/, auto&& field) {
  field("position", &Transform::position);
  field("rotation", &Transform::rotation);
}

void layout(Of<Matrix> /*type*/, auto&& field) {
  field("x", &Matrix::x);
  field("y", &Matrix::y);
}

void layout(Of<Twist> /*type*/, auto&& field) {
  field("linear", &Twist::linear);
  field("angular", &Twist::angular);
}

void layout(Of<Party> /*type*/, auto&& field) {
  field("body", &Party::body);
  field("collider", &Party::collider);
  field("body_tag", &Party::body_tag);
  field("collider_tag", &Party::collider_tag);
  field("cell", &Party::cell);
}

void layout(Of<WorldDef> /*type*/, auto&& field) {
  field("units_per_meter", &WorldDef::units_per_meter);
  field("up", &WorldDef::up);
  field("gravity", &WorldDef::gravity);
  field("can_sleep", &WorldDef::can_sleep);
  field("mode", &WorldDef::mode);
  field("wrap_x", &WorldDef::wrap_x);
  field("hit_speed", &WorldDef::hit_speed);
  field("friction_mix", &WorldDef::friction_mix);
  field("restitution_mix", &WorldDef::restitution_mix);
}

void layout(Of<Circle> /*type*/, auto&& field) { field("radius", &Circle::radius); }

void layout(Of<Box> /*type*/, auto&& field) {
  field("width", &Box::width);
  field("height", &Box::height);
  field("radius", &Box::radius);
}

void layout(Of<Capsule> /*type*/, auto&& field) {
  field("a", &Capsule::a);
  field("b", &Capsule::b);
  field("radius", &Capsule::radius);
}

void layout(Of<Polygon> /*type*/, auto&& field) {
  field("points", &Polygon::points);
  field("radius", &Polygon::radius);
}

void layout(Of<Segment> /*type*/, auto&& field) {
  field("a", &Segment::a);
  field("b", &Segment::b);
}

void layout(Of<Chain> /*type*/, auto&& field) {
  field("points", &Chain::points);
  field("loop", &Chain::loop);
}

void layout(Of<Region> /*type*/, auto&& field) { field("outlines", &Region::outlines); }

void layout(Of<Breakable> /*type*/, auto&& field) {
  field("strength", &Breakable::strength);
  field("pieces", &Breakable::pieces);
  field("anchors", &Breakable::anchors);
}

void layout(Of<Shatter> /*type*/, auto&& field) {
  field("pieces", &Shatter::pieces);
  field("point", &Shatter::point);
  field("seed", &Shatter::seed);
}

void layout(Of<Zone> /*type*/, auto&& field) {
  field("gravity", &Zone::gravity);
  field("wind", &Zone::wind);
  field("drag", &Zone::drag);
  field("density", &Zone::density);
}

void layout(Of<Material> /*type*/, auto&& field) {
  field("friction", &Material::friction);
  field("restitution", &Material::restitution);
  field("surface_speed", &Material::surface_speed);
  field("rolling_resistance", &Material::rolling_resistance);
}

void layout(Of<ColliderDef> /*type*/, auto&& field) {
  field("shape", &ColliderDef::shape);
  field("offset", &ColliderDef::offset);
  field("angle", &ColliderDef::angle);
  field("friction", &ColliderDef::friction);
  field("restitution", &ColliderDef::restitution);
  field("density", &ColliderDef::density);
  field("surface_speed", &ColliderDef::surface_speed);
  field("rolling_resistance", &ColliderDef::rolling_resistance);
  field("trigger", &ColliderDef::trigger);
  field("zone", &ColliderDef::zone);
  field("layer", &ColliderDef::layer);
  field("mask", &ColliderDef::mask);
  field("enabled", &ColliderDef::enabled);
  field("tag", &ColliderDef::tag);
  field("solid_sides", &ColliderDef::solid_sides);
  field("response", &ColliderDef::response);
  field("group", &ColliderDef::group);
  field("one_sided", &ColliderDef::one_sided);
  field("radius", &ColliderDef::radius);
  field("breakable", &ColliderDef::breakable);
}

void layout(Of<BodyDef> /*type*/, auto&& field) {
  field("type", &BodyDef::type);
  field("parent", &BodyDef::parent);
  field("position", &BodyDef::position);
  field("angle", &BodyDef::angle);
  field("scale", &BodyDef::scale);
  field("velocity", &BodyDef::velocity);
  field("angular_velocity", &BodyDef::angular_velocity);
  field("mass", &BodyDef::mass);
  field("center_of_mass", &BodyDef::center_of_mass);
  field("inertia", &BodyDef::inertia);
  field("gravity_scale", &BodyDef::gravity_scale);
  field("linear_damping", &BodyDef::linear_damping);
  field("angular_damping", &BodyDef::angular_damping);
  field("fixed_rotation", &BodyDef::fixed_rotation);
  field("ccd", &BodyDef::ccd);
  field("can_sleep", &BodyDef::can_sleep);
  field("enabled", &BodyDef::enabled);
  field("tag", &BodyDef::tag);
  field("carry_riders", &BodyDef::carry_riders);
  field("wrap", &BodyDef::wrap);
  field("arcade", &BodyDef::arcade);
  field("awake", &BodyDef::awake);
  for_each_added_property([&]<class Property> { field(Property::row.name, Property::row.given); });
}

void layout(Of<Pose> /*type*/, auto&& field) {
  field("position", &Pose::position);
  field("angle", &Pose::angle);
}

void layout(Of<Limits> /*type*/, auto&& field) {
  field("low", &Limits::low);
  field("high", &Limits::high);
}

void layout(Of<Motor> /*type*/, auto&& field) {
  field("speed", &Motor::speed);
  field("max_force", &Motor::max_force);
}

void layout(Of<Spring> /*type*/, auto&& field) {
  field("hertz", &Spring::hertz);
  field("damping_ratio", &Spring::damping_ratio);
}

void layout(Of<JointDef> /*type*/, auto&& field) {
  field("type", &JointDef::type);
  field("a", &JointDef::a);
  field("b", &JointDef::b);
  field("anchor", &JointDef::anchor);
  field("anchor_b", &JointDef::anchor_b);
  field("axis", &JointDef::axis);
  field("length", &JointDef::length);
  field("limits", &JointDef::limits);
  field("motor", &JointDef::motor);
  field("spring", &JointDef::spring);
  field("collide", &JointDef::collide);
  field("break_force", &JointDef::break_force);
  field("break_torque", &JointDef::break_torque);
  field("tag", &JointDef::tag);
  field("angle", &JointDef::angle);
  field("frame_a", &JointDef::frame_a);
  field("frame_b", &JointDef::frame_b);
  field("spring_target", &JointDef::spring_target);
  field("stiffness", &JointDef::stiffness);
  field("linear_spring", &JointDef::linear_spring);
  field("max_force", &JointDef::max_force);
  field("max_torque", &JointDef::max_torque);
  field("velocity", &JointDef::velocity);
  field("angular_velocity", &JointDef::angular_velocity);
  field("ratio", &JointDef::ratio);
  field("ratchet", &JointDef::ratchet);
  field("tooth", &JointDef::tooth);
  field("ground_a", &JointDef::ground_a);
  field("ground_b", &JointDef::ground_b);
}

void layout(Of<RecordedJoint> /*type*/, auto&& field) { layout(Of<JointDef>{}, field); }

void layout(Of<RopeEnd> /*type*/, auto&& field) {
  field("body", &RopeEnd::body);
  field("point", &RopeEnd::point);
  field("loose", &RopeEnd::loose);
  field("held", &RopeEnd::held);
}

void layout(Of<CableDef> /*type*/, auto&& field) {
  field("head", &CableDef::head);
  field("tail", &CableDef::tail);
  field("points", &CableDef::points);
  field("length", &CableDef::length);
  field("link_length", &CableDef::link_length);
  field("radius", &CableDef::radius);
  field("linear_density", &CableDef::linear_density);
  field("friction", &CableDef::friction);
  field("break_force", &CableDef::break_force);
  field("layer", &CableDef::layer);
  field("mask", &CableDef::mask);
  field("tag", &CableDef::tag);
}

void layout(Of<Explosion> /*type*/, auto&& field) {
  field("center", &Explosion::center);
  field("radius", &Explosion::radius);
  field("impulse_per_length", &Explosion::impulse_per_length);
  field("mask", &Explosion::mask);
  field("cover", &Explosion::cover);
}

void layout(Of<Event> /*type*/, auto&& field) {
  field("type", &Event::type);
  field("step", &Event::step);
  field("a", &Event::a);
  field("b", &Event::b);
  field("point", &Event::point);
  field("normal", &Event::normal);
  field("speed", &Event::speed);
  field("impulse", &Event::impulse);
  field("joint", &Event::joint);
  field("animation", &Event::animation);
  field("timer", &Event::timer);
  field("tag", &Event::tag);
  field("force", &Event::force);
  field("torque", &Event::torque);
  field("area", &Event::area);
  field("soft_body", &Event::soft_body);
  field("other_soft_body", &Event::other_soft_body);
}

}  // namespace carom::core
