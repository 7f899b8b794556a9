// Fluids, as a kind of thing. How their particles move is in matter/.
#pragma once

#include "base/arrays.hpp"
#include "things/kind.hpp"

namespace carom::core {

/// In seconds: for how long matter must have been still before it sleeps.
inline constexpr float matter_sleep_delay = 1;

inline constexpr u32 most_fluids = 256;
inline constexpr u64 most_fluid_particles = 4'000'000;

/// What a particle carries beside what users see. Lanes read it as a row of four floats.
struct Grain {
  /// A running mean of its compression.
  float mean_squeeze = 0;
  /// Its shear stress: half of xx - yy, and xy.
  Vec2 shear{};
  float quiet_time = 0;
};

struct SpoutState {
  Spout settings{};
  /// How far its stream has gone since its last row of particles.
  float poured = 0;
};

/// How much of the compression beyond its running mean adds to the pressure, and that mean's time in seconds. This
/// damps sound, as in Zener's solid, and leaves the flow alone.
inline constexpr float sound_damping = 0.4f;
inline constexpr float sound_memory = 0.06f;

struct FluidRecord {
  Slot slot{};
  FluidDef settings{};
  /// It follows the load, so that the compression stays as the settings say.
  float sound_speed = 0;
  /// The share of that stiffness which lasts. What is new only resists change at first, or it would add energy.
  float firmness = 1;
  /// Its compression after the last step.
  float squeeze = 0;
  u64 drained = 0;
  u64 lost = 0;
  /// Derived, and only while no particle is awake: the box around them.
  std::optional<Bounds> resting_box{};
};

namespace command {

// clang-format off
struct AddFluid { static constexpr u32 code = 200; FluidDef fluid; };
struct SetFluid { static constexpr u32 code = 201; FluidId fluid; FluidDef settings; };
struct RemoveFluid { static constexpr u32 code = 202; FluidId fluid; };
struct SetSpouts { static constexpr u32 code = 203; FluidId fluid; std::vector<Spout> spouts; };
struct FillFluid { static constexpr u32 code = 204; FluidId fluid; Shape shape; Pose pose; FluidParticle like; };
struct AddParticles { static constexpr u32 code = 205; FluidId fluid; std::vector<FluidParticle> particles; };
struct DrainFluid { static constexpr u32 code = 206; FluidId fluid; Shape shape; Pose pose; };
struct PushFluid { static constexpr u32 code = 207; FluidId fluid; Shape shape; Pose pose; Vec2 velocity; };
// clang-format on

FluidId execute(Edit& edit, const AddFluid& command);
void execute(Edit& edit, const SetFluid& command);
void execute(Edit& edit, const RemoveFluid& command);
void execute(Edit& edit, const SetSpouts& command);
int execute(Edit& edit, const FillFluid& command);
void execute(Edit& edit, const AddParticles& command);
int execute(Edit& edit, const DrainFluid& command);
int execute(Edit& edit, const PushFluid& command);

}  // namespace command

struct Fluids {
  static constexpr u32 number = 4;
  static constexpr const char* noun = "fluid";
  using Handle = Fluid;
  using Commands = TypeList<command::AddFluid, command::SetFluid, command::RemoveFluid, command::SetSpouts,
                            command::FillFluid, command::AddParticles, command::DrainFluid, command::PushFluid>;

  struct Saved {
    std::vector<FluidRecord> fluids{};
    std::vector<std::vector<FluidParticle>> fluid_particles{};
    std::vector<std::vector<Grain>> grains{};
    std::vector<std::vector<SpoutState>> spouts{};
    u32 free_fluid = none;
  };

  Heap heap;
  Pool<FluidRecord, FluidId> pool{heap};
  Arrays<FluidParticle> particles{heap};
  Arrays<Grain> grains{heap};
  Arrays<SpoutState> spouts{heap};

  void add_particle(u32 fluid, const FluidParticle& particle);
  /// Removes those for which `goes(particle)` holds, wakes what was beside them, and answers how many.
  u32 remove_particles(Objects& objects, u32 fluid, FunctionRef<bool(const FluidParticle&)> goes);

  /// Pours and drains, sets aside what has left the range, and has each fluid's stiffness follow its load.
  void after_step(Edit& edit, float dt);
  void check_shift(const Objects& objects, FunctionRef<void(Vec2)> check) const;
  void shift(Edit& edit, Vec2 origin);
  void draw(const Sketch& sketch) const;
  [[nodiscard]] u64 hash() const;
  [[nodiscard]] Saved describe() const;
  void rebuild(const Saved& saved, Objects& objects);
};

/// Throws an `Error`, or returns the settings with none left open. `own` is the fluid that is to have them, if it
/// exists.
FluidDef checked_fluid(FluidDef settings, const Fluids& fluids, u32 own, const Tolerances& tolerances);
void check_spouts(std::span<const Spout> spouts, const FluidDef& fluid, const Tolerances& tolerances);
void check_particle(const FluidParticle& particle, const Tolerances& tolerances);

/// The speed of sound at which a fluid of this depth under this gravity has the compression of its settings. It is kept
/// within what depths of a few particles and of thousands call for on Earth.
float sound_speed_for(const FluidDef& fluid, float depth_times_gravity, const Tolerances& tolerances);

/// Tests points against a user's shape, which it checks.
class ShapeProbe {
 public:
  ShapeProbe(const Shape& shape, Pose pose, const Tolerances& tolerances);
  [[nodiscard]] bool holds(Vec2 point) const;

  Outline outline;
  Transform frame;

 private:
  Bounds box_;
};

std::vector<Contour> outlines_around(std::span<const FluidParticle> particles, float spacing);

// The order and the defaults of these fields are part of the file formats, as in codec/layouts.hpp.

void layout(Of<FluidDef> /*type*/, auto&& field) {
  field("kind", &FluidDef::kind);
  field("spacing", &FluidDef::spacing);
  field("density", &FluidDef::density);
  field("viscosity", &FluidDef::viscosity);
  field("surface_tension", &FluidDef::surface_tension);
  field("friction", &FluidDef::friction);
  field("compression", &FluidDef::compression);
  field("layer", &FluidDef::layer);
  field("mask", &FluidDef::mask);
  field("drains", &FluidDef::drains);
  field("capacity", &FluidDef::capacity);
  field("tag", &FluidDef::tag);
}

void layout(Of<FluidParticle> /*type*/, auto&& field) {
  field("position", &FluidParticle::position);
  field("velocity", &FluidParticle::velocity);
  field("tag", &FluidParticle::tag);
}

void layout(Of<Grain> /*type*/, auto&& field) {
  field("mean_squeeze", &Grain::mean_squeeze);
  field("shear", &Grain::shear);
  field("quiet_time", &Grain::quiet_time);
}

void layout(Of<Spout> /*type*/, auto&& field) {
  field("body", &Spout::body);
  field("position", &Spout::position);
  field("velocity", &Spout::velocity);
  field("width", &Spout::width);
  field("tag", &Spout::tag);
}

void layout(Of<SpoutState> /*type*/, auto&& field) {
  field("settings", &SpoutState::settings);
  field("poured", &SpoutState::poured);
}

void layout(Of<FluidRecord> /*type*/, auto&& field) {
  field("slot", &FluidRecord::slot);
  field("settings", &FluidRecord::settings);
  field("sound_speed", &FluidRecord::sound_speed);
  field("firmness", &FluidRecord::firmness);
  field("squeeze", &FluidRecord::squeeze);
  field("drained", &FluidRecord::drained);
  field("lost", &FluidRecord::lost);
}

void layout(Of<Fluids::Saved> /*type*/, auto&& field) {
  field("fluids", &Fluids::Saved::fluids);
  field("fluid_particles", &Fluids::Saved::fluid_particles);
  field("grains", &Fluids::Saved::grains);
  field("spouts", &Fluids::Saved::spouts);
  field("free_fluid", &Fluids::Saved::free_fluid);
}

}  // namespace carom::core
