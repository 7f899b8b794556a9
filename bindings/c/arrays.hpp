// What the bindings have beyond the public headers: one call for many things, in a world or across a batch.
#pragma once

#include "carom/batch.hpp"

namespace carom::extras {

struct Motion {
  Vec2 velocity{};
  float angular_velocity = 0;
};

struct JointMotion {
  float coordinate = 0;
  float speed = 0;
};

struct Ray {
  Vec2 start{};
  Vec2 end{};
};

struct RayResult {
  float fraction = 0;
  Vec2 normal{};
};

using PoseRows = std::vector<Pose>;
using MotionRows = std::vector<Motion>;
using VectorRows = std::vector<Vec2>;
using JointMotionRows = std::vector<JointMotion>;
using MotorRows = std::vector<Motor>;
using RayRows = std::vector<Ray>;
using RayResultRows = std::vector<RayResult>;

/// Three floats for each of the bodies: x, y and the angle. Without a list they are all, in the order of `bodies`.
/// `fraction` is that of `Body::interpolated_pose`.
[[nodiscard]] PoseRows poses(const World& world, const std::optional<std::vector<BodyId>>& bodies = {},
                             float fraction = 1);
/// Three floats for each of the bodies: the velocity's x and y, and the angular velocity.
[[nodiscard]] MotionRows velocities(const World& world, const std::optional<std::vector<BodyId>>& bodies = {});
/// Takes three floats for each of the bodies, as `velocities` gives them.
void set_velocities(World& world, std::span<const BodyId> bodies, const MotionRows& velocities);
/// Takes two floats for each of the bodies.
void apply_forces(World& world, std::span<const BodyId> bodies, const VectorRows& forces);
/// Takes one float for each of the bodies.
void apply_torques(World& world, std::span<const BodyId> bodies, std::span<const float> torques);
/// Two floats for each of the joints: `Joint::coordinate`, which is a hinge's angle, and `Joint::speed`.
[[nodiscard]] JointMotionRows joint_motions(const World& world, std::span<const JointId> joints);
/// Takes two floats for each of the joints: the motor's speed and its `max_force`. Each must have a motor already.
void set_motors(World& world, std::span<const JointId> joints, const MotorRows& motors);
/// Whether each of the bodies touched `other` at the end of the last step. Without `other`, any solid counts.
[[nodiscard]] std::vector<std::uint8_t> contact_flags(const World& world, std::span<const BodyId> bodies,
                                                      BodyId other = {});
/// Takes four floats for each ray: the x and y of its start and of its end. Gives three: the fraction of the nearest
/// hit and its normal, or 1, 0 and 0 for a miss. `mask` and `ignore` are those of a `Filter`.
[[nodiscard]] RayResultRows cast_rays(const World& world, const RayRows& rays, Layers mask = all_layers,
                                      BodyId ignore = {});

/// `World::poses` of the same ids in each world, one world after another.
[[nodiscard]] PoseRows poses(WorldBatch& batch, std::span<World* const> worlds, std::span<const BodyId> bodies);
/// `World::velocities` in each world.
[[nodiscard]] MotionRows velocities(WorldBatch& batch, std::span<World* const> worlds, std::span<const BodyId> bodies);
/// `World::set_velocities` in each world, with rows for each.
void set_velocities(WorldBatch& batch, std::span<World* const> worlds, std::span<const BodyId> bodies,
                    const MotionRows& velocities);
/// `World::apply_forces` in each world, with rows for each.
void apply_forces(WorldBatch& batch, std::span<World* const> worlds, std::span<const BodyId> bodies,
                  const VectorRows& forces);
/// `World::apply_torques` in each world, with torques for each.
void apply_torques(WorldBatch& batch, std::span<World* const> worlds, std::span<const BodyId> bodies,
                   std::span<const float> torques);
/// `World::joint_motions` in each world.
[[nodiscard]] JointMotionRows joint_motions(WorldBatch& batch, std::span<World* const> worlds,
                                            std::span<const JointId> joints);
/// `World::set_motors` in each world, with rows for each.
void set_motors(WorldBatch& batch, std::span<World* const> worlds, std::span<const JointId> joints,
                const MotorRows& motors);
/// `World::contact_flags` in each world.
[[nodiscard]] std::vector<std::uint8_t> contact_flags(WorldBatch& batch, std::span<World* const> worlds,
                                                      std::span<const BodyId> bodies, BodyId other = {});
/// `World::cast_rays` in each world, with as many rays for each.
[[nodiscard]] RayResultRows cast_rays(WorldBatch& batch, std::span<World* const> worlds, const RayRows& rays,
                                      Layers mask = all_layers, BodyId ignore = {});

}  // namespace carom::extras
