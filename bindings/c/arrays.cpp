#include "c/arrays.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "state/engine.hpp"

namespace carom::extras {
namespace {

using Worlds = std::span<World* const>;

std::string place_in(const char* list, std::size_t index) { return list + ("[" + std::to_string(index) + "]"); }

/// Runs `action`, and blames a refusal on one item of a list.
template <class Action>
auto at_item(const char* list, std::size_t index, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(place_in(list, index), error.cause());
  }
}

const char* list_name(BodyId /*id*/) { return "bodies"; }
const char* list_name(JointId /*id*/) { return "joints"; }
const char* list_name(const Ray& /*ray*/) { return "rays"; }
Body handle_of(const World& world, BodyId id) { return world.body(id); }
Joint handle_of(const World& world, JointId id) { return world.joint(id); }
float top_speed_of(const World& world) { return core::Access::engine(world).state.objects.tolerances.top_speed; }

/// Runs `work` for each world on the batch's threads. A refusal says which world it was.
template <class Work>
void in_each_world(WorldBatch& batch, Worlds worlds, Work work) {
  batch.for_each(worlds, [&](std::size_t index) {
    try {
      work(*worlds[index], index);
    } catch (const Error& error) {
      throw Error(error.argument(), error.cause() + " (in " + place_in("worlds", index) + ")");
    }
  });
}

template <class Item, class Read, class Row>
void read_into(Row* rows, const World& world, std::span<const Item> items, Read read) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    rows[i] = at_item(list_name(items[i]), i, [&] { return read(world, items[i]); });
  }
}

template <class Item, class Read>
auto read_rows(const World& world, std::span<const Item> items, Read read) {
  std::vector<decltype(read(world, Item{}))> rows(items.size());
  read_into(rows.data(), world, items, read);
  return rows;
}

/// Each world has `count` items, which begin `stride` after those of the world before.
template <class Item, class Read>
auto read_rows(WorldBatch& batch, Worlds worlds, std::span<const Item> items, Read read, std::size_t count,
               std::size_t stride = 0) {
  std::vector<decltype(read(*worlds[0], Item{}))> rows(worlds.size() * count);
  in_each_world(batch, worlds, [&](const World& world, std::size_t index) {
    read_into(rows.data() + index * count, world, items.subspan(index * stride, count), read);
  });
  return rows;
}

std::vector<BodyId> chosen_or_all(const World& world, const std::optional<std::vector<BodyId>>& chosen) {
  if (chosen) return *chosen;
  const std::vector<Body> all = world.bodies();
  return {all.begin(), all.end()};
}

Pose read_pose(const World& world, BodyId id) { return world.body(id).pose(); }

Motion read_motion(const World& world, BodyId id) {
  const Body body = world.body(id);
  return {body.velocity(), body.angular_velocity()};
}

JointMotion read_joint_motion(const World& world, JointId id) {
  const Joint joint = world.joint(id);
  return {joint.coordinate(), joint.speed()};
}

void check_other(const World& world, BodyId other) {
  if (other && !world.body(other).exists()) throw Error("other", "does not exist");
}

auto flag_reader(BodyId other) {
  return [other](const World& world, BodyId id) -> std::uint8_t {
    if (other) return world.is_touching(id, other);
    const auto is_solid = [](const Event& contact) { return contact.normal != Vec2{}; };
    return std::ranges::any_of(world.body(id).contacts(), is_solid);
  };
}

auto ray_reader(Layers mask, BodyId ignore) {
  return [filter = Filter{.mask = mask, .ignore = ignore}](const World& world, const Ray& ray) {
    const std::optional<Hit> hit = world.cast_ray(ray.start, ray.end, filter);
    return hit ? RayResult{hit->fraction, hit->normal} : RayResult{1, {}};
  };
}

// An edit checks a row as the engine would, so that all rows can be checked before any is written.

struct SetVelocity {
  static constexpr const char* name = "velocities";
  static void check(const World& world, Body /*body*/, const Motion& motion) {
    core::check_within("velocity", motion.velocity, top_speed_of(world));
    core::check_within("angular_velocity", motion.angular_velocity, core::top_spin);
  }
  static void write(Body body, const Motion& motion) {
    body.set_velocity(motion.velocity);
    body.set_angular_velocity(motion.angular_velocity);
  }
};

struct ApplyForce {
  static constexpr const char* name = "forces";
  static void check(const World& /*world*/, Body /*body*/, Vec2 force) {
    core::check_within("force", force, core::largest_amount);
  }
  static void write(Body body, Vec2 force) { body.apply_force(force); }
};

struct ApplyTorque {
  static constexpr const char* name = "torques";
  static void check(const World& /*world*/, Body /*body*/, float torque) {
    core::check_within("torque", torque, core::largest_amount);
  }
  static void write(Body body, float torque) { body.apply_torque(torque); }
};

struct SetMotor {
  static constexpr const char* name = "motors";
  static void check(const World& world, Joint joint, const Motor& motor) {
    if (!joint.motor()) throw Error("is for a joint that has no motor");
    core::check_within("speed", motor.speed, std::max(top_speed_of(world), core::top_spin));
    core::check_between("max_force", motor.max_force, 0, core::largest_amount);
  }
  static void write(Joint joint, const Motor& motor) { joint.set_motor(motor); }
};

template <class Edit, class Id, class Row>
void check_edit(const World& world, std::span<const Id> ids, const Row* rows) {
  core::Access::engine(world).check_editable();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const auto handle = handle_of(world, ids[i]);
    if (!handle.exists()) throw Error(place_in(list_name(ids[i]), i), "does not exist");
    at_item(Edit::name, i, [&] { Edit::check(world, handle, rows[i]); });
  }
}

template <class Edit, class Id, class Row>
void write_edit(const World& world, std::span<const Id> ids, const Row* rows) {
  for (std::size_t i = 0; i < ids.size(); ++i) Edit::write(handle_of(world, ids[i]), rows[i]);
}

[[noreturn]] void refuse_row_count(const char* name, std::size_t rows, const std::string& things) {
  throw Error(name, "has " + std::to_string(rows) + " rows for " + things);
}

template <class Id>
std::string counted(std::span<const Id> ids) {
  return std::to_string(ids.size()) + " " + list_name(Id{});
}

template <class Edit, class Id, class Rows>
void edit_rows(World& world, std::span<const Id> ids, const Rows& rows) {
  if (rows.size() != ids.size()) refuse_row_count(Edit::name, rows.size(), counted(ids));
  check_edit<Edit>(world, ids, rows.data());
  write_edit<Edit>(world, ids, rows.data());
}

template <class Edit, class Id, class Rows>
void edit_rows(WorldBatch& batch, Worlds worlds, std::span<const Id> ids, const Rows& rows) {
  if (rows.size() != worlds.size() * ids.size()) {
    refuse_row_count(Edit::name, rows.size(),
                     counted(ids) + " in each of " + std::to_string(worlds.size()) + " worlds");
  }
  const auto rows_of = [&](std::size_t index) { return rows.data() + index * ids.size(); };
  in_each_world(batch, worlds, [&](World& world, std::size_t index) { check_edit<Edit>(world, ids, rows_of(index)); });
  in_each_world(batch, worlds, [&](World& world, std::size_t index) { write_edit<Edit>(world, ids, rows_of(index)); });
}

}  // namespace

PoseRows poses(const World& world, const std::optional<std::vector<BodyId>>& bodies, float fraction) {
  core::check_between("fraction", fraction, 0, 1);
  const auto read = [&](const World&, BodyId id) { return world.body(id).interpolated_pose(fraction); };
  return read_rows<BodyId>(world, chosen_or_all(world, bodies), read);
}

MotionRows velocities(const World& world, const std::optional<std::vector<BodyId>>& bodies) {
  return read_rows<BodyId>(world, chosen_or_all(world, bodies), read_motion);
}

void set_velocities(World& world, std::span<const BodyId> bodies, const MotionRows& velocities) {
  edit_rows<SetVelocity>(world, bodies, velocities);
}

void apply_forces(World& world, std::span<const BodyId> bodies, const VectorRows& forces) {
  edit_rows<ApplyForce>(world, bodies, forces);
}

void apply_torques(World& world, std::span<const BodyId> bodies, std::span<const float> torques) {
  edit_rows<ApplyTorque>(world, bodies, torques);
}

JointMotionRows joint_motions(const World& world, std::span<const JointId> joints) {
  return read_rows(world, joints, read_joint_motion);
}

void set_motors(World& world, std::span<const JointId> joints, const MotorRows& motors) {
  edit_rows<SetMotor>(world, joints, motors);
}

std::vector<std::uint8_t> contact_flags(const World& world, std::span<const BodyId> bodies, BodyId other) {
  check_other(world, other);
  return read_rows(world, bodies, flag_reader(other));
}

RayResultRows cast_rays(const World& world, const RayRows& rays, Layers mask, BodyId ignore) {
  return read_rows<Ray>(world, rays, ray_reader(mask, ignore));
}

PoseRows poses(WorldBatch& batch, Worlds worlds, std::span<const BodyId> bodies) {
  return read_rows(batch, worlds, bodies, read_pose, bodies.size());
}

MotionRows velocities(WorldBatch& batch, Worlds worlds, std::span<const BodyId> bodies) {
  return read_rows(batch, worlds, bodies, read_motion, bodies.size());
}

void set_velocities(WorldBatch& batch, Worlds worlds, std::span<const BodyId> bodies, const MotionRows& velocities) {
  edit_rows<SetVelocity>(batch, worlds, bodies, velocities);
}

void apply_forces(WorldBatch& batch, Worlds worlds, std::span<const BodyId> bodies, const VectorRows& forces) {
  edit_rows<ApplyForce>(batch, worlds, bodies, forces);
}

void apply_torques(WorldBatch& batch, Worlds worlds, std::span<const BodyId> bodies, std::span<const float> torques) {
  edit_rows<ApplyTorque>(batch, worlds, bodies, torques);
}

JointMotionRows joint_motions(WorldBatch& batch, Worlds worlds, std::span<const JointId> joints) {
  return read_rows(batch, worlds, joints, read_joint_motion, joints.size());
}

void set_motors(WorldBatch& batch, Worlds worlds, std::span<const JointId> joints, const MotorRows& motors) {
  edit_rows<SetMotor>(batch, worlds, joints, motors);
}

std::vector<std::uint8_t> contact_flags(WorldBatch& batch, Worlds worlds, std::span<const BodyId> bodies,
                                        BodyId other) {
  in_each_world(batch, worlds, [&](const World& world, std::size_t) { check_other(world, other); });
  return read_rows(batch, worlds, bodies, flag_reader(other), bodies.size());
}

RayResultRows cast_rays(WorldBatch& batch, Worlds worlds, const RayRows& rays, Layers mask, BodyId ignore) {
  const std::size_t count = worlds.empty() ? 0 : rays.size() / worlds.size();
  if (count * worlds.size() != rays.size()) {
    refuse_row_count("rays", rays.size(), std::to_string(worlds.size()) + " worlds, which must have as many each");
  }
  return read_rows<Ray>(batch, worlds, rays, ray_reader(mask, ignore), count, count);
}

}  // namespace carom::extras
