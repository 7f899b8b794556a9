// The table of a body's properties: the settings that are given in `BodyDef`, kept in `BodyRecord`, and can be changed
// alone. It drives making, setting, checking, hashing, saving, recording, diffing and the keys of scenes.
#pragma once

#include "bodies/mass.hpp"
#include "bodies/property.hpp"

namespace carom::core {

/// Files store a property's code, so it never changes. A new property goes at the end, with the next code from
/// `first_added_property` on. Its default must mean what its absence meant.
inline constexpr std::tuple body_property_rows{
    property(20, "mass", &BodyDef::mass, &BodyRecord::given_mass, Effect::Weighs,
             "In kg. 0 takes it from the colliders, or 1 kg where they weigh nothing.", {0, most_mass, least_mass}),
    property(21, "inertia", &BodyDef::inertia, &BodyRecord::given_inertia, Effect::Weighs,
             "About the centre of mass, in kg units². 0 takes it from the colliders.", {0, 1e30f, 1e-20f}),
    property(22, "center_of_mass", &BodyDef::center_of_mass,
             OptionalPoint{&BodyRecord::given_center, BodyFlag::GivenCenter}, Effect::Weighs,
             "In the body's own coordinates. Null takes it from the colliders."),
    property(23, "gravity_scale", &BodyDef::gravity_scale, &BodyRecord::gravity_scale, Effect::Wakes,
             "Multiplies gravity for this body.", {-1e6f, 1e6f}),
    property(24, "linear_damping", &BodyDef::linear_damping, &BodyRecord::linear_damping, Effect::Wakes,
             "Each step divides the velocity by 1 + damping * dt.", {0, 1e9f}),
    property(25, "angular_damping", &BodyDef::angular_damping, &BodyRecord::angular_damping, Effect::Wakes,
             "Each step divides the angular velocity by 1 + damping * dt.", {0, 1e9f}),
    property(26, "fixed_rotation", &BodyDef::fixed_rotation, BodyFlag::FixedRotation, Effect::Weighs,
             "Whether contacts, joints and torques leave it unturned."),
    property(27, "ccd", &BodyDef::ccd, BodyFlag::Ccd, Effect::Wakes,
             "Also sweeps it against moving bodies. Static ones always stop a fast body."),
    property(28, "can_sleep", &BodyDef::can_sleep, BodyFlag::CanSleep, Effect::Wakes,
             "Whether it may sleep when it rests."),
    property(66, "carry_riders", &BodyDef::carry_riders, Unless{BodyFlag::LeavesRiders}, Effect::None,
             "Whether the arcade bodies that it supports move with it."),
    property(100, "lock_x", &BodyDef::lock_x, BodyFlag::LockX, Effect::Locks, "Whether it cannot move along x."),
    property(101, "lock_y", &BodyDef::lock_y, BodyFlag::LockY, Effect::Locks, "Whether it cannot move along y."),
    property(102, "sleep_speed", &BodyDef::sleep_speed, &BodyRecord::sleep_speed, Effect::Wakes,
             "It may fall asleep while it is slower than this. 0 leaves that to the engine.", {0, 1e9f}),
    property(103, "dominance", &BodyDef::dominance, &BodyRecord::dominance, Effect::Wakes,
             "Touching a dynamic body of a lower dominance does not move it.", {-1000, 1000}),
};

using BodyProperties = PropertyTable<body_property_rows>;

/// The property that this member of `BodyDef` gives.
template <auto Given>
using PropertyOf = BodyProperties::Of<Given>;

/// `visit` is a lambda whose template parameter is a `Property`.
void for_each_property(auto&& visit) { for_each_type(BodyProperties::List{}, visit); }

/// The layouts of files name the properties that format 1 began with. Added properties follow them, in this order.
void for_each_added_property(auto&& visit) {
  for_each_property([&]<class Each> {
    if constexpr (Each::is_added) visit.template operator()<Each>();
  });
}

}  // namespace carom::core
