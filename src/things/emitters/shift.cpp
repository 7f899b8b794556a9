// Emitters and their particles when the origin moves.
#include "state/engine.hpp"
#include "things/emitters/emitters.hpp"

namespace carom::core {

void Emitters::check_shift(const Objects& /*objects*/, FunctionRef<void(Vec2)> check) const {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (pool[index].slot.occupied() && !pool[index].settings.body) check(pool[index].settings.position);
  }
}

void Emitters::shift(Edit& edit, Vec2 origin) {
  FleetingParticles& fleeting = edit.engine.transient.edit<FleetingParticles>();
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    EmitterRecord& emitter = pool.edit(index);
    if (!emitter.settings.body) emitter.settings.position -= origin;
    emitter.nozzle.position -= origin;
    for (Particle& particle : particles.edit(index)) particle.position -= origin;
    // Particles that do not rewind are ahead of a world that is being rolled forward, and have been shifted already.
    if (index >= fleeting.owners.size() || fleeting.owners[index].step > edit.state.step_count) continue;
    for (Particle& particle : fleeting.particles.edit(index)) particle.position -= origin;
  }
}

}  // namespace carom::core
