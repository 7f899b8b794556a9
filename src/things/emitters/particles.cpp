#include "things/emitters/particles.hpp"

#include "base/checks.hpp"
#include "base/random.hpp"
#include "state/engine.hpp"
#include "things/emitters/emitters.hpp"

namespace carom::core {

namespace {

/// In seconds.
constexpr float shortest_life = 1e-3f;
constexpr float longest_life = 1e4f;
constexpr float highest_birth_rate = 1e8f;
constexpr float largest_particle_scale = 1e6f;
/// If the world is up to this many steps behind its fleeting particles, it is being rolled back and they wait for it.
/// If it is farther behind, it has been rewound for good.
constexpr u64 longest_rollback = 64;

float unit_fraction(u64 bits) { return static_cast<float>(bits & 0xffffff) / 0x1000000; }

void give_birth(const EmitterRecord& emitter, u32 due, Array<Particle>& particles) {
  const EmitterDef& settings = emitter.settings;
  const auto capacity = static_cast<u32>(settings.capacity);
  const u32 count = std::min(due, capacity - std::min(capacity, particles.size()));
  particles.reserve(particles.size() + count);
  for (u32 i = 0; i < count; ++i) {
    const u64 bits = random_bits(settings.seed, emitter.born + i);
    const Rotation way = rotation_of((unit_fraction(bits) - 0.5f) * settings.spread) * emitter.nozzle.rotation;
    const float speed = *settings.speed * (0.5f + 0.5f * unit_fraction(bits >> 32));
    particles.push_back({emitter.nozzle.position, rotate(way, {0, speed})});
  }
}

void age_particles(const EmitterDef& settings, Up up, float dt, Array<Particle>& particles) {
  const float fall = (up == Up::PositiveY ? -settings.gravity : settings.gravity) * dt;
  u32 living = 0;
  for (Particle particle : particles) {
    particle.age += dt;
    if (particle.age >= settings.lifetime) continue;
    particle.velocity.y += fall;
    particle.position = particle.position + dt * particle.velocity;
    const float fraction = particle.age / settings.lifetime;
    particle.scale = settings.start_scale + (settings.end_scale - settings.start_scale) * fraction;
    particle.opacity = settings.start_opacity + (settings.end_opacity - settings.start_opacity) * fraction;
    particles[living++] = particle;
  }
  particles.resize(living);
}

// Null if the particles have already been through this step.
Array<Particle>* catch_up(FleetingParticles& fleeting, EmitterId id, u64 step) {
  while (fleeting.owners.size() <= id.index) fleeting.owners.push_back({});
  FleetingParticles::Owner& owner = fleeting.owners[id.index];
  Array<Particle>& particles = fleeting.particles.edit(id.index);
  if (owner.generation != id.generation) {
    particles.clear();
  } else if (step <= owner.step && owner.step - step < longest_rollback) {
    return nullptr;
  }
  owner = {id.generation, step};
  return &particles;
}

}  // namespace

void Emitters::exchange_capacity(int old, int wanted) {
  const u64 total = capacity - static_cast<u64>(old) + static_cast<u64>(wanted);
  check_count("particles, by the capacities of its emitters", total, most_particles_in_all);
  capacity = total;
}

EmitterDef checked_emitter(EmitterDef definition, const Tolerances& tolerances) {
  EmitterDef& def = definition;
  def.speed = def.speed.value_or(tolerances.meter);
  check_within("position", def.position, tolerances.range);
  check_between("rate", def.rate, 0, highest_birth_rate);
  check_between("lifetime", def.lifetime, shortest_life, longest_life);
  check_between("speed", *def.speed, 0, tolerances.top_speed);
  check_within("angle", def.angle, largest_angle);
  check_between("spread", def.spread, 0, 2 * pi);
  check_within("gravity", def.gravity, tolerances.range);
  check_between("start_scale", def.start_scale, 0, largest_particle_scale);
  check_between("end_scale", def.end_scale, 0, largest_particle_scale);
  check_between("start_opacity", def.start_opacity, 0, 1);
  check_between("end_opacity", def.end_opacity, 0, 1);
  check_between("capacity", static_cast<float>(def.capacity), 1, most_particles);
  return definition;
}

bool aim_emitter(const Objects& objects, EmitterRecord& emitter) {
  const EmitterDef& settings = emitter.settings;
  if (settings.body && !objects.bodies.holds(settings.body)) return false;
  Vec2 position = settings.position;
  Vec2 way = rotate(rotation_of(settings.angle), {0, objects.settings.up == Up::PositiveY ? 1.0f : -1.0f});
  if (settings.body) {
    const Transform origin = origin_of(objects, settings.body.index);
    const Matrix& stretch = objects.bodies[settings.body.index].stretch;
    position = apply(origin, stretch * position);
    way = normalized(rotate(origin.rotation, stretch * way), way);
  }
  emitter.nozzle = {position, {way.y, -way.x}};
  return true;
}

void clear_particles(Emitters& emitters, FleetingParticles& fleeting, u32 index) {
  emitters.particles.edit(index).release_if_large();
  fleeting.particles.edit(index).release_if_large();
}

void remove_emitter(Emitters& emitters, FleetingParticles& fleeting, u32 index) {
  clear_particles(emitters, fleeting, index);
  emitters.exchange_capacity(emitters.pool[index].settings.capacity, 0);
  emitters.pool.remove(index);
}

void Emitters::after_step(Edit& edit, float dt) {
  const Objects& objects = edit.objects;
  FleetingParticles& fleeting = edit.engine.transient.edit<FleetingParticles>();
  const u64 step = edit.state.step_count;
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    EmitterRecord& emitter = pool.edit(index);
    if (aim_emitter(objects, emitter)) {
      emitter.owed += emitter.settings.rate * dt;
    } else {
      emitter.orphaned += dt;
    }
    const float whole = std::floor(emitter.owed);
    const u32 due = static_cast<u32>(whole) + std::exchange(emitter.burst, 0U);
    emitter.owed -= whole;
    if (Array<Particle>* living =
            emitter.settings.rewinds ? &particles.edit(index) : catch_up(fleeting, pool.id_of(index), step)) {
      give_birth(emitter, due, *living);
      age_particles(emitter.settings, objects.settings.up, dt, *living);
    }
    emitter.born += due;
    if (emitter.orphaned >= emitter.settings.lifetime) remove_emitter(*this, fleeting, index);
  }
}

}  // namespace carom::core
