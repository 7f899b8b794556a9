#include "matter/clusters/particle_set.hpp"

namespace carom::core {

namespace {

/// How many spacings sound may go in a sub-step. The lattice is stable up to 1.55.
constexpr float courant_number = 1.4f;
/// In spacings: how far a particle keeps from a wall. It lacks neighbours there and so packs closer, which this makes
/// up for.
constexpr float wall_distance = 0.63f;
/// Each keeps up to this much more or less. An even row along a wall could not buckle, and would jam.
constexpr float wall_roughness = 0.15f;
/// As a share of the speed of sound times the spacing: the viscosity that calms jitter.
constexpr float calming_viscosity = 0.0015f;
/// Von Neumann and Richtmyer's viscosity, which grows with the speed of a collision and so takes up shocks.
constexpr float shock_viscosity = 0.15f;
/// As a share of the speed of sound: beyond this it grows no more, or a sub-step would overshoot.
constexpr float fastest_shock = 0.3f;
/// As shares of the bulk modulus.
constexpr float shear_modulus = 0.3f;
constexpr float near_stiffness = 0.25f;
/// In spacings: how far each of two particles looks, which is a little more than they feel.
constexpr float search_reach = 1.08f;
/// Relates the pull between two particles to the tension of a surface, by Kirkwood and Buff's integral.
constexpr float cohesion_per_tension = 7.5f;
constexpr u32 groups_per_task = 32;

bool is_sheared(const FluidDef& fluid) { return fluid.kind == FluidKind::Sand || fluid.viscosity > 0; }

float bulk_modulus_of(const FluidRecord& fluid) {
  return fluid.settings.density * fluid.sound_speed * fluid.sound_speed;
}

template <class T>
void reorder(T* items, std::span<const u32> order, Array<std::byte>& spare) {
  spare.assign(std::as_bytes(std::span(items, order.size())));
  for (std::size_t i = 0; i < order.size(); ++i)
    std::memcpy(static_cast<void*>(items + i), spare.data() + sizeof(T) * order[i], sizeof(T));
}

}  // namespace

float ParticleSet::load(const Fluids* fluids, const Clusters& clusters, const Cluster& cluster, Swarm& swarm) {
  sources_.clear();
  kinds_.clear();
  grains_.clear();
  for (const u64 entry : cluster.blobs) {
    const Blob& blob = clusters.blobs[item_of(entry)];
    if (blob.is_soft()) continue;
    const FluidDef& settings = fluids->pool[blob.thing].settings;
    if (swarm.substances.empty() || swarm.substances.back().thing != blob.thing) {
      const bool is_sand = settings.kind == FluidKind::Sand;
      swarm.substances.push_back({.thing = blob.thing,
                                  .layer = blob.layer,
                                  .mask = blob.mask,
                                  .spacing = *settings.spacing,
                                  .radius = wall_distance * *settings.spacing,
                                  .friction = is_sand ? settings.friction : 0,
                                  .is_liquid = !is_sand});
    }
    const FluidParticle* particles = fluids->particles[blob.thing].data();
    const Grain* grains = fluids->grains[blob.thing].data();
    const u32 first = sources_.size();
    sources_.append(std::span(clusters.particles).subspan(blob.first, blob.count));
    kinds_.resize(sources_.size());
    grains_.resize(sources_.size());
    swarm.motes.resize(sources_.size());
    for (u32 i = first; i < sources_.size(); ++i) {
      swarm.motes[i] = {particles[sources_[i]].position - swarm.origin, particles[sources_[i]].velocity};
      grains_[i] = grains[sources_[i]];
      kinds_[i] = static_cast<u8>(swarm.substances.size() - 1);
    }
  }
  swarm.particle_count = sources_.size();
  swarm.fluid_count = swarm.substances.size();
  if (sources_.empty()) return huge;
  const u32 size = in_whole_groups(sources_.size() + 1);
  while (swarm.motes.size() < size) {
    swarm.motes.push_back({{nowhere, nowhere}, {}});
    grains_.push_back({});
    kinds_.push_back(0);
  }
  swarm.inverse_masses.fill(size, 0);
  swarm.substance_of.fill(size, 0);

  float stiffest = 0;
  lightest_ = huge;
  float finest = huge;
  widest_ = 0;
  for (const Substance& each : swarm.substances) {
    const FluidRecord& fluid = fluids->pool[each.thing];
    stiffest =
        max(stiffest, bulk_modulus_of(fluid) * (1 + sound_damping + (is_sheared(fluid.settings) ? shear_modulus : 0)));
    lightest_ = min(lightest_, fluid.settings.density);
    finest = min(finest, each.spacing);
    widest_ = max(widest_, each.spacing);
  }
  most_neighbours_ = std::min(static_cast<u32>(40 * (widest_ / finest) * (widest_ / finest)), most_neighbours);
  return courant_number * finest / sqrt(stiffest / lightest_);
}

void ParticleSet::prepare(const Fluids& fluids, Swarm& swarm, float h) {
  const float meter = swarm.objects->tolerances.meter;
  h_ = h;
  viscosity_ = repulsion_ = huge;
  stuffs_.clear();
  for (Substance& substance : std::span(swarm.substances).first(swarm.fluid_count)) {
    const FluidRecord& fluid = fluids.pool[substance.thing];
    const FluidDef& settings = fluid.settings;
    const float bulk = bulk_modulus_of(fluid);
    const float viscosity = settings.viscosity * meter * meter;
    const float tension = settings.surface_tension * meter * meter * meter;
    const bool is_sand = settings.kind == FluidKind::Sand;
    // In a liquid the stress fades in the time viscosity / modulus.
    const float fading = viscosity * settings.density / (shear_modulus * bulk);
    stuffs_.push_back({substance.spacing, 1 / settings.density, cohesion_per_tension * tension / substance.spacing,
                       static_cast<float>(substance.thing), bulk, shear_modulus * bulk * h,
                       is_sand ? 1 : fading / (fading + h),
                       is_sand ? settings.friction / sqrt(1 + settings.friction * settings.friction) : 2,
                       sound_damping + 1 - fluid.firmness});
    const float wall_drag = viscosity * swarm.h / (substance.spacing * substance.radius);
    substance.stickiness = wall_drag / (1 + wall_drag);
    viscosity_ = min(viscosity_, settings.density * fluid.sound_speed * substance.spacing);
    repulsion_ = min(repulsion_, near_stiffness * bulk);
  }
  const FluidDef& first = fluids.pool[swarm.substances[0].thing].settings;
  sort_ = stuffs_.size() > 1                               ? FluidSort::Mixed
          : is_sheared(first) || first.surface_tension > 0 ? FluidSort::Sheared
                                                           : FluidSort::Plain;
  felt_.resize(kinds_.size());
  drags_.resize(kinds_.size());
  neighbour_counts_.resize(kinds_.size() / mote_group);
  neighbours_.resize(kinds_.size() * most_neighbours_);
}

FluidJob ParticleSet::job_for(Swarm& swarm) {
  return {swarm.motes.data(),
          grains_.data(),
          felt_.data(),
          drags_.data(),
          kinds_.data(),
          stuffs_.data(),
          neighbours_.data(),
          neighbour_counts_.data(),
          most_neighbours_,
          swarm.particle_count,
          swarm.objects->settings.gravity,
          h_,
          calming_viscosity * viscosity_,
          shock_viscosity * lightest_,
          fastest_shock * viscosity_ / lightest_,
          repulsion_};
}

void ParticleSet::begin_round(Swarm& swarm) {
  const u32 count = swarm.particle_count;
  halfway_.resize(count);
  for (u32 i = 0; i < count; ++i)
    halfway_[i] = swarm.motes[i].position + 0.5f * swarm.round_time * swarm.motes[i].velocity;
  CellIndex& cells = swarm.particle_cells;
  cells.build(halfway_, 2 * search_reach * widest_);
  reorder(swarm.motes.data(), cells.order, spare_);
  reorder(grains_.data(), cells.order, spare_);
  reorder(sources_.data(), cells.order, spare_);
  if (sort_ == FluidSort::Mixed) reorder(kinds_.data(), cells.order, spare_);
  // Lanes read a little past the end.
  for (Array<float>* each : {&xs_, &ys_, &reaches_}) {
    each->resize(count + search_span);
    std::fill_n(each->begin() + count, search_span, 0.0f);
  }
  swarm.radii.resize(count);
  const float square_meter = swarm.objects->tolerances.meter * swarm.objects->tolerances.meter;
  for (u32 i = 0; i < count; ++i) {
    const Stuff& stuff = stuffs_[kinds_[i]];
    xs_[i] = halfway_[cells.order[i]].x;
    ys_[i] = halfway_[cells.order[i]].y;
    reaches_[i] = search_reach * stuff.spacing;
    swarm.inverse_masses[i] = stuff.inverse_density * square_meter / (stuff.spacing * stuff.spacing);
    swarm.substance_of[i] = kinds_[i];
    // The golden ratio spreads them evenly.
    const float share = static_cast<float>(sources_[i] * 0x9e3779b9U >> 8) * 0x1p-24f;
    swarm.radii[i] = (wall_distance + wall_roughness * (2 * share - 1)) * stuff.spacing;
  }
  const FluidJob job = job_for(swarm);
  const NeighbourSearch search{cells.keys.data(), xs_.data(),        ys_.data(),
                               reaches_.data(),   cells.column_bits, CellIndex::columns_a_row};
  swarm.for_each(neighbour_counts_.size(), groups_per_task,
                 [&](u32 begin, u32 end) { swarm.kernels->find_neighbours(job, search, begin, end); });
}

void ParticleSet::accelerate(Swarm& swarm) {
  const FluidJob job = job_for(swarm);
  for (const auto& pass : {swarm.kernels->measure, swarm.kernels->push})
    swarm.for_each(neighbour_counts_.size(), groups_per_task,
                   [&](u32 begin, u32 end) { pass[static_cast<u32>(sort_)](job, begin, end); });
}

void ParticleSet::store(std::span<FluidParticle* const> all, std::span<Grain* const> grains, const Swarm& swarm,
                        float quiet_time) const {
  const bool sleeps = quiet_time >= matter_sleep_delay;
  for (u32 i = 0; i < swarm.particle_count; ++i) {
    const u32 fluid = swarm.substances[kinds_[i]].thing;
    FluidParticle& particle = all[fluid][sources_[i]];
    particle.position = swarm.motes[i].position + swarm.origin;
    particle.velocity = sleeps ? Vec2{} : swarm.motes[i].velocity;
    grains[fluid][sources_[i]] = {grains_[i].mean_squeeze, grains_[i].shear, quiet_time};
  }
}

}  // namespace carom::core
