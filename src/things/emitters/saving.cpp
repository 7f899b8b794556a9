// Emitters in the hash and in a save.
#include "base/waiting.hpp"
#include "things/emitters/emitters.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

namespace {

// Fletcher's sums, for each field. They take two additions a number, and so cost less than moving the particles does.
u64 hash_particles(HashPart part, std::span<const Particle> particles) {
  using Words = std::array<u32, sizeof(Particle) / sizeof(u32)>;
  static_assert(sizeof(Words) == 7 * sizeof(float), "a particle must be floats alone");
  // Four particles fill whole vector registers.
  constexpr std::size_t group = 4;
  using Block = std::array<u32, group * std::tuple_size_v<Words>>;
  Block sums{};
  Block sums_of_sums{};
  const auto add = [&](const Block& block) {
    for (std::size_t i = 0; i < block.size(); ++i) sums_of_sums[i] += sums[i] += block[i];
  };
  Block block{};
  Hasher hasher(part, static_cast<u32>(particles.size()));
  for (; particles.size() >= group; particles = particles.subspan(group)) {
    std::memcpy(block.data(), particles.data(), sizeof block);
    add(block);
  }
  block = {};
  if (!particles.empty()) std::memcpy(block.data(), particles.data(), particles.size_bytes());
  add(block);
  for (std::size_t i = 0; i < block.size(); ++i) hasher.add(u64{sums[i]} << 32 | sums_of_sums[i]);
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
