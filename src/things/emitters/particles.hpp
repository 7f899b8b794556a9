// Emitters and their particles.
#pragma once

#include "base/arrays.hpp"
#include "bodies/objects.hpp"

namespace carom::core {

inline constexpr u32 most_particles = 10'000'000;
inline constexpr u64 most_particles_in_all = 20'000'000;

/// Nothing in it depends on the living particles, so it rewinds even where they do not.
struct EmitterRecord {
  Slot slot{};
  /// With all defaults filled in.
  EmitterDef settings{};
  /// The emitter's last known pose, with its y axis along the middle of the spread.
  Transform nozzle{};
  /// The fraction of a particle that is left over from the emission rate.
  float owed = 0;
  u32 burst = 0;
  /// How many particles have been due. With the seed, a particle's number gives its direction and speed.
  u64 born = 0;
  /// For how long its body has been gone.
  float orphaned = 0;
};

struct Emitters;

struct FleetingParticles;

/// Fills in defaults. Throws an `Error` for any bad setting except a stale body.
EmitterDef checked_emitter(EmitterDef definition, const Tolerances& tolerances);

/// Updates `nozzle`, and returns whether its body, if it had one, is still there.
bool aim_emitter(const Objects& objects, EmitterRecord& emitter);

void clear_particles(Emitters& emitters, FleetingParticles& fleeting, u32 index);

void remove_emitter(Emitters& emitters, FleetingParticles& fleeting, u32 index);

}  // namespace carom::core
