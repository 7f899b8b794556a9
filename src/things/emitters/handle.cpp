// The public `Emitter`, the members of `World` that give one, and the drawing of particles.
#include "things/emitters/emitters.hpp"
#include "things/lookup.hpp"

namespace carom {

using namespace core;
using namespace core::command;

Emitter World::add_emitter(const EmitterDef& emitter) { return add_thing(*this, AddEmitter{emitter}); }
Emitter World::emitter(EmitterId id) const { return Access::handle(Access::engine(*this), id); }
std::vector<Emitter> World::emitters() const { return all_handles<Emitters>(*this); }

bool Emitter::exists() const { return Access::is_current(*this) && holds<Emitters>(engine_->state, id_); }
void Emitter::remove() const { send<RemoveEmitter>(*this); }
Tag Emitter::tag() const { return definition().tag; }
EmitterDef Emitter::definition() const { return ThingReading<Emitters>(*this).record().settings; }
void Emitter::set_definition(const EmitterDef& definition) const { send<SetEmitter>(*this, definition); }
void Emitter::burst(int count) const { send<Burst>(*this, count); }

std::span<const Particle> Emitter::particles() const {
  const ThingReading<Emitters> emitter(*this);
  if (emitter.record().settings.rewinds) return emitter.things.particles[emitter.index];
  const auto* fleeting = emitter.engine.transient.find<FleetingParticles>();
  return fleeting == nullptr ? std::span<const Particle>{} : fleeting->of(id_);
}

void Emitters::draw(const Sketch& sketch) const {
  for (u32 index = 0; sketch.options.particles && index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    for (const Particle& particle : sketch.world.emitter(pool.id_of(index)).particles())
      sketch.point(particle.position, Ink::Particle);
  }
}

}  // namespace carom
