// What comes into a fluid and goes out of it in a step, and its stiffness.
#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "geometry/point_sweep.hpp"
#include "things/fluids/fluids.hpp"

namespace carom::core {

namespace {

/// In seconds: how soon a fluid stiffens under more load, and softens under less.
constexpr float stiffening_time = 0.04f;
constexpr float firming_time = 0.3f;
constexpr float softening_time = 2;
/// It softens only below this share of the compression that is allowed, so that a still fluid stays still.
constexpr float slack_share = 0.6f;

void pour(const Objects& objects, Fluids& fluids, u32 fluid, SpoutState& spout, float dt) {
  const Spout& settings = spout.settings;
  const FluidDef def = fluids.pool[fluid].settings;
  const float spacing = *def.spacing;
  Vec2 mouth = settings.position;
  Vec2 stream = settings.velocity;
  Vec2 carried{};
  if (settings.body) {
    const u32 body = settings.body.index;
    const BodyRecord& record = objects.bodies[body];
    const Transform origin = origin_of(objects, body);
    mouth = apply(origin, record.stretch * mouth);
    stream = length(stream) * normalized(rotate(origin.rotation, record.stretch * stream));
    const u32 mover = record.is_passenger() ? record.anchor : body;
    const Twist twist = twist_of(objects, mover);
    carried = twist.linear + twist.angular * perpendicular(mouth - placement_of(objects, mover).pose.position);
  }
  const Vec2 way = normalized(stream);
  const auto across = static_cast<u32>(max(std::ceil(settings.width / spacing - 1e-3f), 1));
  // A stream that is narrower than its strands has them thinned out.
  const float fullness = settings.width > 0 ? settings.width / (static_cast<float>(across) * spacing) : 1;
  const float advance = fullness * length(stream) * dt;
  const auto rest_of = [spacing](float way_gone) {
    return max(way_gone - std::floor(way_gone / spacing) * spacing, 0);
  };
  for (u32 i = 0; i < across; ++i) {
    const float aside = (static_cast<float>(i) - 0.5f * static_cast<float>(across - 1)) * spacing;
    // The strands are out of step, or a stream that falls would part into rungs.
    float ahead = rest_of(spout.poured + 0.382f * static_cast<float>(i % 13) * spacing) + advance;
    while (ahead >= spacing && fluids.particles[fluid].size() < static_cast<u32>(def.capacity)) {
      ahead -= spacing;
      fluids.add_particle(
          fluid, {mouth + ahead / fullness * way + aside * perpendicular(way), stream + carried, settings.tag});
    }
  }
  spout.poured = rest_of(spout.poured + advance);
}

// Its way in the last step counts, so a thin drain catches a fast stream.
bool is_drained(const ColliderRecord& drain, const Transform& frame, Vec2 from, Vec2 to) {
  const Vec2 a = unapply(frame, from);
  const Vec2 b = unapply(frame, to);
  bool found = false;
  search_parts(drain.outline, {min(a, b), max(a, b)}, Tiles::All, [&](u32 part) {
    if (found || !surface_of(drain, part).trigger) return;
    const Piece piece = piece_at(drain.outline, part);
    found = approach_of(core_of(piece), piece.radius, 0, unapply(piece.frame, a), unapply(piece.frame, b)).distance <=
            piece.radius;
  });
  return found;
}

u32 drain(Edit& edit, Fluids& fluids, u32 fluid, const Bounds& box, float dt) {
  const Objects& objects = edit.objects;
  const Layers layers = fluids.pool[fluid].settings.drains;
  edit.list.clear();
  search_colliders(objects, box, [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    const TileGrid* grid = tiles_of(collider.outline);
    if ((collider.layer & layers) != 0 && (collider.is_trigger() || (grid != nullptr && grid->set->any_trigger)))
      edit.list.push_back(index);
  });
  sort_items(edit.list);
  u32 count = 0;
  for (const u32 index : edit.list) {
    const ColliderRecord& collider = objects.colliders[index];
    const Transform frame = frame_of(objects, collider);
    const Bounds reach = bounds_of(collider.outline.piece, frame);
    count += fluids.remove_particles(edit.objects, fluid, [&](const FluidParticle& each) {
      const Vec2 from = each.position - dt * each.velocity;
      return overlaps(reach, {min(from, each.position), max(from, each.position)}) &&
             is_drained(collider, frame, from, each.position);
    });
  }
  return count;
}

// The mean is weighted by the compression itself, so spray does not count. Of still water it is 4/3 of the plain mean.
void follow_load(FluidRecord& fluid, std::span<const Grain> grains, const Tolerances& tolerances, float dt) {
  double sum = 0;
  double squares = 0;
  for (const Grain& grain : grains) {
    sum += wide(grain.mean_squeeze);
    squares += wide(grain.mean_squeeze * grain.mean_squeeze);
  }
  const float last = std::exchange(fluid.squeeze, sum > 0 ? narrow(squares / sum) * 0.75f : 0);
  const float borne =
      fluid.firmness * fluid.squeeze + (1 - fluid.firmness) * sound_memory * (fluid.squeeze - last) / dt;
  const float ratio = max(borne, 0) / fluid.settings.compression;
  const float change = ratio > 1 ? (min(ratio, 4) - 1) * min(dt / stiffening_time, 1)
                                 : min(ratio - slack_share, 0) * min(dt / softening_time, 1);
  const float before = fluid.sound_speed;
  const float load = 2 * fluid.settings.compression * before * before;
  if (change != 0 || before < sound_speed_for(fluid.settings, 0, tolerances))
    fluid.sound_speed = sound_speed_for(fluid.settings, load * (1 + change), tolerances);
  const float kept = fluid.firmness * (before / fluid.sound_speed) * (before / fluid.sound_speed);
  fluid.firmness = min(kept * (1 + dt / firming_time), 1);
}

}  // namespace

void Fluids::add_particle(u32 fluid, const FluidParticle& particle) {
  particles.edit(fluid).push_back(particle);
  grains.edit(fluid).push_back({});
  if (pool[fluid].resting_box) pool.edit(fluid).resting_box = {};
}

u32 Fluids::remove_particles(Objects& objects, u32 fluid, FunctionRef<bool(const FluidParticle&)> goes) {
  Array<FluidParticle>& all = particles.edit(fluid);
  Array<Grain>& inner = grains.edit(fluid);
  Bounds gone = empty_bounds;
  u32 kept = 0;
  for (u32 i = 0; i < all.size(); ++i) {
    if (goes(all[i])) {
      if (inner[i].quiet_time > 0) gone = merged(gone, {all[i].position, all[i].position});
      continue;
    }
    inner[kept] = inner[i];
    all[kept++] = all[i];
  }
  const u32 count = all.size() - kept;
  all.resize(kept);
  inner.resize(kept);
  if (gone.min.x <= gone.max.x) disturb_area(objects, grown(gone, 2 * *pool[fluid].settings.spacing));
  if (count > 0) pool.edit(fluid).resting_box = {};
  return count;
}

void Fluids::after_step(Edit& edit, float dt) {
  const Objects& objects = edit.objects;
  for (u32 index = 0; index < pool.end() && objects.settings.mode == Mode::Simulate; ++index) {
    if (!pool[index].slot.occupied()) continue;
    spouts.edit(index).erase_if(
        [&](const SpoutState& each) { return each.settings.body && !objects.bodies.holds(each.settings.body); });
    for (SpoutState& spout : spouts.edit(index)) pour(objects, *this, index, spout, dt);
    if (pool[index].resting_box) continue;
    const auto is_lost = [range = objects.tolerances.range,
                          top = objects.tolerances.top_speed](const FluidParticle& each) {
      return !(abs(each.position.x) <= range && abs(each.position.y) <= range && abs(each.velocity.x) <= top &&
               abs(each.velocity.y) <= top);
    };
    if (std::ranges::any_of(particles[index], is_lost)) {
      const u32 lost = remove_particles(edit.objects, index, is_lost);
      pool.edit(index).lost += lost;
    }
    Bounds box = empty_bounds;
    for (const FluidParticle& each : particles[index])
      box = merged(box, swept({each.position, each.position}, -dt * each.velocity));
    const bool rests =
        std::ranges::all_of(grains[index], [](const Grain& grain) { return grain.quiet_time >= matter_sleep_delay; });
    const u32 drained = pool[index].settings.drains != 0 && !rests ? drain(edit, *this, index, box, dt) : 0;
    FluidRecord& record = pool.edit(index);
    record.drained += drained;
    if (rests) {
      record.resting_box = box;
    } else {
      follow_load(record, grains[index], objects.tolerances, dt);
    }
  }
}

void Fluids::check_shift(const Objects& /*objects*/, FunctionRef<void(Vec2)> check) const {
  for (u32 index = 0; index < pool.end(); ++index) {
    for (const FluidParticle& particle : particles[index]) check(particle.position);
    for (const SpoutState& spout : spouts[index]) {
      if (!spout.settings.body) check(spout.settings.position);
    }
  }
}

void Fluids::shift(Edit& /*edit*/, Vec2 origin) {
  for (u32 index = 0; index < pool.end(); ++index) {
    pool.edit(index).resting_box = {};
    for (FluidParticle& particle : particles.edit(index)) particle.position -= origin;
    for (SpoutState& spout : spouts.edit(index)) {
      if (!spout.settings.body) spout.settings.position -= origin;
    }
  }
}

}  // namespace carom::core
