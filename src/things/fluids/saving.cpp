// Fluids in the hash and in a save.
#include "things/fluids/fluids.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

u64 Fluids::hash() const {
  return hash_pool(*this, [&](HashPart part, u32 index) {
    Hasher hasher(part, index);
    add_by_layout(hasher, pool[index]);
    add_by_layout(hasher, spouts[index]);
    for (const FluidParticle& each : particles[index])
      hasher.add(bits_of(each.position)).add(bits_of(each.velocity)).add(each.tag);
    for (const Grain& each : grains[index])
      hasher.add(bits_of(Vec2{each.mean_squeeze, each.quiet_time})).add(bits_of(each.shear));
    return hasher.result();
  });
}

Fluids::Saved Fluids::describe() const {
  return {all_records(pool), all_items(particles, pool.end()), all_items(grains, pool.end()),
          all_items(spouts, pool.end()), pool.first_free};
}

void Fluids::rebuild(const Saved& saved, Objects& objects) {
  const std::size_t count = saved.fluids.size();
  if (saved.fluid_particles.size() != count || saved.grains.size() != count || saved.spouts.size() != count)
    throw Error("fluid_particles", "do not go with the fluids");
  check_count("fluids", count, 256);
  const Tolerances& tolerances = objects.tolerances;
  objects.any_matter |= count > 0;
  fill_pool(pool, "fluid", saved.fluids, saved.free_fluid, [&](FluidRecord fluid, u32 index) {
    fluid.settings = checked_fluid(fluid.settings, *this, none, tolerances);
    FluidDef extreme = fluid.settings;
    extreme.compression = 1e-3f;
    check_between("sound_speed", fluid.sound_speed, 1e-3f * tolerances.meter,
                  1.01f * sound_speed_for(extreme, huge, tolerances));
    check_between("firmness", fluid.firmness, 0, 1);
    check_between("squeeze", fluid.squeeze, 0, 1e3f);
    const std::vector<FluidParticle>& listed = saved.fluid_particles[index];
    if (saved.grains[index].size() != listed.size() || listed.size() > static_cast<u32>(fluid.settings.capacity))
      throw Error("particles", "do not go with its grains or its capacity");
    for (const FluidParticle& particle : listed) check_particle(particle, tolerances);
    for (const Grain& grain : saved.grains[index]) {
      check_between("mean_squeeze", grain.mean_squeeze, 0, 1e3f);
      check_within("shear", grain.shear, 1e30f);
      check_between("quiet_time", grain.quiet_time, 0, matter_sleep_delay + 1);
    }
    for (const SpoutState& spout : saved.spouts[index]) {
      check_spouts({&spout.settings, 1}, fluid.settings, tolerances);
      check_between("poured", spout.poured, 0, *fluid.settings.spacing);
    }
    particles.edit(index).assign(listed);
    grains.edit(index).assign(saved.grains[index]);
    spouts.edit(index).assign(saved.spouts[index]);
    return fluid;
  });
}

}  // namespace carom::core
