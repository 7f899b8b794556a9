// Emitters and their particles.
#pragma once

#include "base/arrays.hpp"
#include "bodies/objects.hpp"

namespace carom::core {

inline constexpr u32 most_particles = 10'000'000;

/// Nothing in it depends on the living particles, so it rewinds even where they do not.
struct EmitterRecord {
  Slot slot{};
  /// With none left open.
  EmitterDef settings{};
  /// Where it was last seen, with its y axis along the middle of the spread.
  Transform nozzle{};
  /// The part of a particle that the rate has left over.
  float owed = 0;
  u32 burst = 0;
  /// How many have been due. With the seed, a particle's number gives its direction and speed.
  u64 born = 0;
  /// For how long its body has been gone.
  float orphaned = 0;
};

struct Emitters;

struct FleetingParticles;

/// Fills in what is left open. Throws an `Error` for anything but a stale body.
EmitterDef checked_emitter(EmitterDef definition, const Tolerances& tolerances);

/// Updates `nozzle`, and answers whether its body, if it had one, is still there.
bool aim_emitter(const Objects& objects, EmitterRecord& emitter);

void clear_particles(Emitters& emitters, FleetingParticles& fleeting, u32 index);

void remove_emitter(Emitters& emitters, FleetingParticles& fleeting, u32 index);

}  // namespace carom::core
