// Emitters in the hash and in a save.
#include <bit>

#include "base/waiting.hpp"
#include "things/emitters/emitters.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

namespace {

// As whole words, in four streams that the processor can interleave. This costs less than moving the particles does.
u64 hash_particles(HashPart part, std::span<const Particle> particles) {
  static_assert(sizeof(Particle) == 7 * sizeof(float) && std::endian::native == std::endian::little);
  using Words = std::array<u64, 4>;
  Words streams{};
  const auto add = [&](const std::byte* bytes, std::size_t size) {
    Words words{};
    std::memcpy(words.data(), bytes, size);
    for (std::size_t i = 0; i < words.size(); ++i)
      streams[i] = std::rotl((streams[i] ^ words[i]) * 0x9e3779b97f4a7c15, 29);
  };
  ByteView rest = std::as_bytes(particles);
  for (; rest.size() >= sizeof(Words); rest = rest.subspan(sizeof(Words))) add(rest.data(), sizeof(Words));
  if (!rest.empty()) add(rest.data(), rest.size());
  Hasher hasher(part, static_cast<u32>(particles.size()));
  for (const u64 stream : streams) hasher.add(stream);
  return hasher.result();
}

}  // namespace

u64 Emitters::hash() const {
  return hash_pool(*this, [&](HashPart part, u32 index) {
    return hash_by_layout(part, index, pool[index], hash_particles(part, particles[index]));
  });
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
