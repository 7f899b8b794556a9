// Emitters in the hash and in a save.
#include "base/waiting.hpp"
#include "things/emitters/emitters.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

u64 Emitters::hash() const {
  return hash_pool(
      *this, [&](HashPart part, u32 index) { return hash_by_layout(part, index, pool[index], particles[index]); });
}

Emitters::Saved Emitters::describe() const {
  return {all_records(pool), all_items(particles, pool.end()), pool.first_free};
}

void Emitters::rebuild(const Saved& saved, const Objects& objects) {
  if (saved.particles.size() != saved.emitters.size()) throw Error("particles", "do not go with the emitters");
  const float far = farthest_thing * objects.tolerances.range;
  fill_pool(pool, "emitter", saved.emitters, saved.free_emitter, [&](EmitterRecord emitter, u32 index) {
    emitter.settings = checked_emitter(emitter.settings, objects.tolerances);
    exchange_capacity(0, emitter.settings.capacity);
    check_within("nozzle", emitter.nozzle.position, far);
    check_between("owed", emitter.owed, 0, 1);
    check_between("burst", static_cast<float>(emitter.burst), 0, most_particles);
    check_between("orphaned", emitter.orphaned, 0, longest_wait);
    const std::vector<Particle>& living = saved.particles[index];
    if (living.size() > (emitter.settings.rewinds ? most_particles : 0)) throw Error("particles", "are too many");
    for (const Particle& particle : living) {
      check_within("particles", particle.position, far);
      check_within("particles", particle.velocity, far);
      check_between("particles", particle.age, 0, longest_wait);
    }
    particles.edit(index).assign(living);
    return emitter;
  });
}

}  // namespace carom::core
