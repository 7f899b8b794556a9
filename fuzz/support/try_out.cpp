// `try_out`, which target.hpp declares.
#include <algorithm>
#include <cmath>

#include "carom/save.hpp"
#include "support/target.hpp"

namespace carom::fuzz {
namespace {

bool are_finite(std::initializer_list<Vec2> pairs) {
  return std::ranges::all_of(pairs, [](Vec2 pair) { return std::isfinite(pair.x) && std::isfinite(pair.y); });
}

}  // namespace

void try_out(World& world, int steps) {
  // A crowd makes an input slow, and shows nothing that a few bodies do not.
  constexpr std::size_t most_colliders = 200;
  if (world.statistics().colliders > most_colliders) return;
  (void)world.events(EventType::Stay);
  // Some flaws show only once an edit works something out from them again.
  testing::RandomEditor editor(world.hash(), 1, true);
  editor.start_breaking();
  for (int i = 0; i < steps; ++i) {
    for (int edit = 0; edit < 4; ++edit) editor.edit(world);
    world.step(1 / 60.f);
  }
  for (const Body body : world.bodies()) {
    const BodyDef now = body.definition();
    expect(are_finite({now.position, now.velocity, {now.angle, now.angular_velocity}}), "every body's state is finite");
    (void)body.contacts();
  }
  for (const Rope rope : world.ropes()) {
    for (const RopeNode& node : rope.nodes()) expect(are_finite({node.position}), "every rope's state is finite");
  }
  for (const Emitter emitter : world.emitters()) {
    for (const Particle& each : emitter.particles()) {
      expect(are_finite({each.position, each.velocity, {each.scale, each.opacity}}), "every particle is finite");
    }
  }
  for (const Fluid fluid : world.fluids()) {
    for (const FluidParticle& each : fluid.particles())
      expect(are_finite({each.position, each.velocity}), "every particle of a fluid is finite");
    (void)fluid.outlines();
  }
  for (const SoftBody soft_body : world.soft_bodies()) {
    for (const SoftNode& each : soft_body.nodes())
      expect(are_finite({each.position, each.velocity}), "every node of a soft body is finite");
    (void)soft_body.outlines();
  }
  const float meter = world.definition().units_per_meter;
  (void)world.cast_ray_all({-9 * meter, -7 * meter}, {9 * meter, 7 * meter});

  const std::uint64_t hash = world.hash();
  const Snapshot saved = load(save(world));
  World copy;
  copy.restore(saved);
  // A plain world leaves out a scene's puppet.
  World plain;
  plain.restore(world.snapshot());
  expect(copy.hash() == plain.hash(), "a save gives another world the state that made it");
  world.restore(saved);
  expect(world.hash() == hash, "a save gives back the world that made it");

  // The copy has no script that would miss its bodies.
  for (const Body body : copy.bodies()) {
    if (body.exists()) body.remove();
  }
  copy.step(1 / 60.f);
  const Statistics left = copy.statistics();
  expect(left.awake + left.colliders + left.joints == 0, "nothing is left once the bodies are removed");
}

}  // namespace carom::fuzz
