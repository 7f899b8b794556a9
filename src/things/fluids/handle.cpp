// The public `Fluid`, the members of `World` that give one, and its drawing.
#include "things/fluids/fluids.hpp"
#include "things/lookup.hpp"

namespace carom {

using namespace core;
using namespace core::command;

Fluid World::add_fluid(const FluidDef& fluid) { return add_thing(*this, AddFluid{fluid}); }
Fluid World::fluid(FluidId id) const { return Access::handle(Access::engine(*this), id); }
std::vector<Fluid> World::fluids() const { return all_handles<Fluids>(*this); }

bool Fluid::exists() const { return Access::is_current(*this) && holds<Fluids>(engine_->state, id_); }
void Fluid::remove() const { send<RemoveFluid>(*this); }
Tag Fluid::tag() const { return definition().tag; }
FluidDef Fluid::definition() const { return ThingReading<Fluids>(*this).record().settings; }
void Fluid::set_definition(const FluidDef& definition) const { send<SetFluid>(*this, definition); }
void Fluid::set_spouts(const std::vector<Spout>& spouts) const { send<SetSpouts>(*this, spouts); }
std::uint64_t Fluid::drained() const { return ThingReading<Fluids>(*this).record().drained; }
std::uint64_t Fluid::lost() const { return ThingReading<Fluids>(*this).record().lost; }

std::vector<Spout> Fluid::spouts() const {
  const ThingReading<Fluids> fluid(*this);
  std::vector<Spout> result;
  for (const SpoutState& spout : fluid.things.spouts[fluid.index]) result.push_back(spout.settings);
  return result;
}

int Fluid::fill(const Shape& shape, Pose pose, Vec2 velocity, Tag tag) const {
  return send<FillFluid>(*this, shape, pose, FluidParticle{{}, velocity, tag});
}
void Fluid::add(const std::vector<FluidParticle>& particles) const { send<AddParticles>(*this, particles); }
int Fluid::drain(const Shape& shape, Pose pose) const { return send<DrainFluid>(*this, shape, pose); }
int Fluid::push(const Shape& shape, Pose pose, Vec2 velocity) const {
  return send<PushFluid>(*this, shape, pose, velocity);
}

std::span<const FluidParticle> Fluid::particles() const {
  const ThingReading<Fluids> fluid(*this);
  return fluid.things.particles[fluid.index];
}

std::vector<Vec2> Fluid::positions() const {
  const std::span<const FluidParticle> all = particles();
  std::vector<Vec2> result(all.size());
  std::ranges::transform(all, result.begin(), &FluidParticle::position);
  return result;
}

std::vector<FluidParticle> Fluid::particles_in(const Shape& shape, Pose pose) const {
  const StandardFloats floats;
  const ShapeProbe probe(shape, pose, Access::engine(*this).state.objects.tolerances);
  std::vector<FluidParticle> result;
  for (const FluidParticle& particle : particles()) {
    if (probe.holds(particle.position)) result.push_back(particle);
  }
  return result;
}

std::vector<Contour> Fluid::outlines() const {
  const StandardFloats floats;
  Access::engine(*this).check_between_steps();
  return outlines_around(particles(), *definition().spacing);
}

bool Fluid::awake() const {
  const ThingReading<Fluids> fluid(*this);
  return std::ranges::any_of(fluid.things.grains[fluid.index],
                             [](const Grain& grain) { return grain.quiet_time < matter_sleep_delay; });
}

void Fluids::draw(const Sketch& sketch) const {
  // Circles of this share of the spacing leave no gaps.
  constexpr float cover = 0.7f;
  for (u32 index = 0; sketch.options.fluids && index < pool.end(); ++index) {
    const FluidDef& settings = pool[index].settings;
    for (const FluidParticle& particle : particles[index]) {
      const float radius = cover * *settings.spacing;
      if (overlaps(grown({particle.position, particle.position}, radius), sketch.view))
        sketch.draw.circle(particle.position, radius, 0, settings.kind == FluidKind::Sand ? Ink::Sand : Ink::Water);
    }
  }
}

}  // namespace carom
