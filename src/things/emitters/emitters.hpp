// Emitters of particles, as a kind of thing.
#pragma once

#include "things/emitters/particles.hpp"
#include "things/kind.hpp"

namespace carom::core {

namespace command {

// clang-format off
struct AddEmitter { static constexpr u32 code = 57; EmitterDef emitter; };
struct SetEmitter { static constexpr u32 code = 58; EmitterId emitter; EmitterDef settings; };
struct Burst { static constexpr u32 code = 59; EmitterId emitter; int count; };
struct RemoveEmitter { static constexpr u32 code = 60; EmitterId emitter; };
// clang-format on

EmitterId execute(Edit& edit, const AddEmitter& command);
void execute(Edit& edit, const SetEmitter& command);
void execute(Edit& edit, const Burst& command);
void execute(Edit& edit, const RemoveEmitter& command);

}  // namespace command

struct Emitters {
  static constexpr u32 number = 2;
  static constexpr const char* noun = "emitter";
  using Handle = Emitter;
  using Commands = TypeList<command::AddEmitter, command::SetEmitter, command::Burst, command::RemoveEmitter>;

  struct Saved {
    std::vector<EmitterRecord> emitters{};
    std::vector<std::vector<Particle>> particles{};
    u32 free_emitter = none;
  };

  Heap heap;
  Pool<EmitterRecord, EmitterId> pool{heap};
  Arrays<Particle> particles{heap};
  /// The sum of the emitters' capacities.
  u64 capacity = 0;

  /// Throws an `Error`, and changes nothing, if that is more than a world holds.
  void exchange_capacity(int old, int wanted);

  void after_step(Edit& edit, float dt);
  void check_shift(const Objects& objects, FunctionRef<void(Vec2)> check) const;
  void shift(Edit& edit, Vec2 origin);
  void draw(const Sketch& sketch) const;
  [[nodiscard]] u64 hash() const;
  [[nodiscard]] Saved describe() const;
  void rebuild(const Saved& saved, const Objects& objects);
};

/// The particles of emitters that do not rewind. They are not part of the state.
struct FleetingParticles {
  static constexpr u32 number = Emitters::number;

  struct Owner {
    u32 generation = 0;
    /// The step that its particles have reached.
    u64 step = 0;
  };

  Heap heap;
  Array<Owner> owners{heap};
  Arrays<Particle> particles{heap};

  [[nodiscard]] std::span<const Particle> of(EmitterId id) const {
    return id.index < owners.size() && owners[id.index].generation == id.generation ? particles[id.index]
                                                                                    : std::span<const Particle>{};
  }
};

// The order and the defaults of these fields are part of the file formats, as in codec/layouts.hpp.

void layout(Of<EmitterDef> /*type*/, auto&& field) {
  field("body", &EmitterDef::body);
  field("position", &EmitterDef::position);
  field("rate", &EmitterDef::rate);
  field("lifetime", &EmitterDef::lifetime);
  field("speed", &EmitterDef::speed);
  field("angle", &EmitterDef::angle);
  field("spread", &EmitterDef::spread);
  field("gravity", &EmitterDef::gravity);
  field("start_scale", &EmitterDef::start_scale);
  field("end_scale", &EmitterDef::end_scale);
  field("start_opacity", &EmitterDef::start_opacity);
  field("end_opacity", &EmitterDef::end_opacity);
  field("capacity", &EmitterDef::capacity);
  field("seed", &EmitterDef::seed);
  field("rewinds", &EmitterDef::rewinds);
  field("tag", &EmitterDef::tag);
}

void layout(Of<Particle> /*type*/, auto&& field) {
  field("position", &Particle::position);
  field("velocity", &Particle::velocity);
  field("age", &Particle::age);
  field("scale", &Particle::scale);
  field("opacity", &Particle::opacity);
}

void layout(Of<EmitterRecord> /*type*/, auto&& field) {
  field("slot", &EmitterRecord::slot);
  field("settings", &EmitterRecord::settings);
  field("nozzle", &EmitterRecord::nozzle);
  field("owed", &EmitterRecord::owed);
  field("burst", &EmitterRecord::burst);
  field("born", &EmitterRecord::born);
  field("orphaned", &EmitterRecord::orphaned);
}

void layout(Of<Emitters::Saved> /*type*/, auto&& field) {
  field("emitters", &Emitters::Saved::emitters);
  field("particles", &Emitters::Saved::particles);
  field("free_emitter", &Emitters::Saved::free_emitter);
}

}  // namespace carom::core
