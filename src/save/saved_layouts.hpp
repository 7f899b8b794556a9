// The order of a save's fields.
#pragma once

#include "save/saved.hpp"

namespace carom::core {

void layout(Of<SavedWorld> /*type*/, auto&& field) {
  field("settings", &SavedWorld::settings);
  field("step_count", &SavedWorld::step_count);
  field("time", &SavedWorld::time);
  field("layers", &SavedWorld::layers);
  field("free_bodies", &SavedWorld::free_bodies);
  field("free_colliders", &SavedWorld::free_colliders);
  field("free_joints", &SavedWorld::free_joints);
}

void layout(Of<SavedMotion> /*type*/, auto&& field) {
  field("velocity", &SavedMotion::velocity);
  field("force", &SavedMotion::force);
  field("quiet_time", &SavedMotion::quiet_time);
  field("carry", &SavedMotion::carry);
  field("previous", &SavedMotion::previous);
  field("turn", &SavedMotion::turn);
  field("guided", &SavedMotion::guided);
  field("arrived", &SavedMotion::arrived);
  field("partial", &SavedMotion::partial);
  field("edited", &SavedMotion::edited);
  field("placed", &SavedMotion::placed);
  field("debt", &SavedMotion::debt);
  field("battered", &SavedMotion::battered);
  field("direct", &SavedMotion::direct);
}

void layout(Of<SavedBody> /*type*/, auto&& field) {
  field("id", &SavedBody::id);
  field("type", &SavedBody::type);
  field("pose", &SavedBody::pose);
  field("awake", &SavedBody::awake);
  field("own_velocity", &SavedBody::own_velocity);
  field("local_center", &SavedBody::local_center);
  field("mass", &SavedBody::mass);
  field("inertia", &SavedBody::inertia);
  field("reach", &SavedBody::reach);
  field("depth", &SavedBody::depth);
  field("tag", &SavedBody::tag);
  field("parent", &SavedBody::parent);
  field("local", &SavedBody::local);
  field("scale", &SavedBody::scale);
  field("stretch", &SavedBody::stretch);
  field("joint_ends", &SavedBody::joint_ends);
  field("given_mass", saved_value<PropertyOf<&BodyDef::mass>>);
  field("given_inertia", saved_value<PropertyOf<&BodyDef::inertia>>);
  field("given_center", saved_value<PropertyOf<&BodyDef::center_of_mass>>);
  field("gravity_scale", saved_value<PropertyOf<&BodyDef::gravity_scale>>);
  field("linear_damping", saved_value<PropertyOf<&BodyDef::linear_damping>>);
  field("angular_damping", saved_value<PropertyOf<&BodyDef::angular_damping>>);
  field("enabled", &SavedBody::enabled);
  field("fixed_rotation", saved_value<PropertyOf<&BodyDef::fixed_rotation>>);
  field("ccd", saved_value<PropertyOf<&BodyDef::ccd>>);
  field("can_sleep", saved_value<PropertyOf<&BodyDef::can_sleep>>);
  field("target", &SavedBody::target);
  field("carry_riders", saved_value<PropertyOf<&BodyDef::carry_riders>>);
  field("wrap", &SavedBody::wrap);
  field("arcade", &SavedBody::arcade);
  for_each_added_property([&]<class Property> { field(Property::row.name, saved_value<Property>); });
}

void layout(Of<SavedCollider> /*type*/, auto&& field) {
  field("id", &SavedCollider::id);
  field("holder", &SavedCollider::holder);
  field("settings", &SavedCollider::settings);
  field("stirred", &SavedCollider::stirred);
  field("changed", &SavedCollider::changed);
  field("role", &SavedCollider::role);
}

void layout(Of<SavedJoint> /*type*/, auto&& field) {
  field("id", &SavedJoint::id);
  field("settings", &SavedJoint::settings);
  field("end_a", &SavedJoint::end_a);
  field("end_b", &SavedJoint::end_b);
  field("winding", &SavedJoint::winding);
  field("reaction", &SavedJoint::reaction);
  field("ignore_only", &SavedJoint::ignore_only);
  field("axis_lock", &SavedJoint::axis_lock);
  field("phases", &SavedJoint::phases);
}

void layout(Of<SavedPair> /*type*/, auto&& field) {
  field("a", &SavedPair::a);
  field("b", &SavedPair::b);
  field("part_a", &SavedPair::part_a);
  field("part_b", &SavedPair::part_b);
  field("has_contact", &SavedPair::has_contact);
  field("touching", &SavedPair::touching);
  field("reported", &SavedPair::reported);
  field("was_zone", &SavedPair::was_zone);
  field("image", &SavedPair::image);
}

void layout(Of<SavedDeparture> /*type*/, auto&& field) {
  field("collider", &SavedDeparture::collider);
  field("party", &SavedDeparture::party);
  field("first_part", &SavedDeparture::first_part);
  field("last_part", &SavedDeparture::last_part);
}

void layout(Of<SavedTouches> /*type*/, auto&& field) {
  field("pairs", &SavedTouches::pairs);
  field("departures", &SavedTouches::departures);
  field("arcade", &SavedTouches::arcade);
  field("pending_events", &SavedTouches::pending_events);
  field("disturbed_areas", &SavedTouches::disturbed_areas);
}

void layout(Of<SavedLastStep> /*type*/, auto&& field) {
  field("events", &SavedLastStep::events);
  field("fell_asleep", &SavedLastStep::fell_asleep);
  field("solved_contacts", &SavedLastStep::solved_contacts);
  field("crowded", &SavedLastStep::crowded);
  field("iterated_joints", &SavedLastStep::iterated_joints);
  field("battered_bodies", &SavedLastStep::battered_bodies);
  field("soft_islands", &SavedLastStep::soft_islands);
}

void layout(Of<CachedContact> /*type*/, auto&& field) {
  field("kept", &CachedContact::kept);
  field("numbers", &CachedContact::numbers);
}

void layout(Of<SolverCache> /*type*/, auto&& field) {
  field("contacts", &SolverCache::contacts);
  field("joints", &SolverCache::joints);
}

}  // namespace carom::core
