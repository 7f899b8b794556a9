// The getters and setters of a body's properties.
#include "edit/handles.hpp"
#include "edit/set_property.hpp"

namespace carom {

namespace {

template <auto Given>
auto get(const Body& body) {
  return core::PropertyOf<Given>::get(core::Reading(body).record());
}

template <auto Given>
void set(const Body& body, typename core::PropertyOf<Given>::Value value) {
  core::send<core::command::SetProperty<core::PropertyOf<Given>>>(body, value);
}

}  // namespace

// The getters of these three give what is in force, and `definition` what was given.
void Body::set_mass(float mass) const { set<&BodyDef::mass>(*this, mass); }
void Body::set_inertia(float inertia) const { set<&BodyDef::inertia>(*this, inertia); }
void Body::set_center_of_mass(std::optional<Vec2> local_center) const {
  set<&BodyDef::center_of_mass>(*this, local_center);
}

float Body::gravity_scale() const { return get<&BodyDef::gravity_scale>(*this); }
void Body::set_gravity_scale(float scale) const { set<&BodyDef::gravity_scale>(*this, scale); }

float Body::linear_damping() const { return get<&BodyDef::linear_damping>(*this); }
void Body::set_linear_damping(float damping) const { set<&BodyDef::linear_damping>(*this, damping); }

float Body::angular_damping() const { return get<&BodyDef::angular_damping>(*this); }
void Body::set_angular_damping(float damping) const { set<&BodyDef::angular_damping>(*this, damping); }

bool Body::fixed_rotation() const { return get<&BodyDef::fixed_rotation>(*this); }
void Body::set_fixed_rotation(bool fixed) const { set<&BodyDef::fixed_rotation>(*this, fixed); }

bool Body::ccd() const { return get<&BodyDef::ccd>(*this); }
void Body::set_ccd(bool ccd) const { set<&BodyDef::ccd>(*this, ccd); }

bool Body::can_sleep() const { return get<&BodyDef::can_sleep>(*this); }
void Body::set_can_sleep(bool can_sleep) const { set<&BodyDef::can_sleep>(*this, can_sleep); }

bool Body::carry_riders() const { return get<&BodyDef::carry_riders>(*this); }
void Body::set_carry_riders(bool carry) const { set<&BodyDef::carry_riders>(*this, carry); }

bool Body::lock_x() const { return get<&BodyDef::lock_x>(*this); }
void Body::set_lock_x(bool locked) const { set<&BodyDef::lock_x>(*this, locked); }

bool Body::lock_y() const { return get<&BodyDef::lock_y>(*this); }
void Body::set_lock_y(bool locked) const { set<&BodyDef::lock_y>(*this, locked); }

float Body::sleep_speed() const { return get<&BodyDef::sleep_speed>(*this); }
void Body::set_sleep_speed(float speed) const { set<&BodyDef::sleep_speed>(*this, speed); }

int Body::dominance() const { return get<&BodyDef::dominance>(*this); }
void Body::set_dominance(int dominance) const { set<&BodyDef::dominance>(*this, dominance); }

}  // namespace carom
