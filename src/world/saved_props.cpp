// The props' hash, and their way into and out of a save.
#include "world/saved_props.hpp"

#include "base/checks.hpp"
#include "world/layout_hash.hpp"

namespace carom::core {

namespace {

/// As a multiple of `Tolerances::range`: farther than the longest-lived particle can fall.
constexpr float farthest_prop = 1e9f;
/// In seconds: thirty years at the highest rate.
constexpr double longest_animation = 1e15;

template <class T, class IdType>
std::vector<T> all_records(const Pool<T, IdType>& pool) {
  std::vector<T> records;
  records.reserve(pool.end());
  for (u32 index = 0; index < pool.end(); ++index) records.push_back(pool[index]);
  return records;
}

template <class T>
std::vector<std::vector<T>> all_items(const Arrays<T>& arrays, u32 slots) {
  std::vector<std::vector<T>> lists;
  lists.reserve(slots);
  for (u32 slot = 0; slot < slots; ++slot) lists.emplace_back(arrays[slot].begin(), arrays[slot].end());
  return lists;
}

/// `checked(record, index)` gives what goes into a slot that is in use.
template <class T, class IdType, class Checked>
void fill_pool(Pool<T, IdType>& pool, const char* kind, const std::vector<T>& records, u32 first_free,
               Checked checked) {
  check_room((kind + std::string("s")).c_str(), records.size());
  for (const T& record : records) {
    const u32 index = pool.end();
    const auto place = [&] { return kind + (" " + std::to_string(index)); };
    pool.records.push_back(record.slot.occupied() ? within(place, [&] { return checked(record, index); }) : T{});
    pool.edit(index).slot = record.slot;
    pool.count += record.slot.occupied() ? 1U : 0U;
  }
  // A list that goes round in a circle does not end after as many as there are.
  u32 next = pool.first_free = first_free;
  u32 unlisted = pool.end() - pool.count;
  for (; unlisted > 0 && next < pool.end() && !pool[next].slot.occupied(); --unlisted) next = pool[next].slot.next_free;
  if (unlisted > 0 || next != none) throw Error(kind, "the list of unused ids is broken");
}

void check_seconds(const char* argument, double value, double most) {
  if (value < 0 || value > most) throw Error(argument, "is out of range");
}

void rebuild_ropes(const SavedProps& saved, const Objects& objects, Ropes& ropes) {
  if (saved.rope_nodes.size() != saved.ropes.size()) throw Error("rope_nodes", "do not go with the ropes");
  fill_pool(ropes.pool, "rope", saved.ropes, saved.free_rope, [&](RopeRecord rope, u32 index) {
    rope.settings = checked_rope(rope.settings, objects.tolerances);
    ropes.load = ropes.load.replacing(nullptr, &rope.settings);
    check_between("last_dt", rope.last_dt, rope.last_dt > 0 ? 1e-6f : 0, 1);
    const std::vector<RopeNode>& nodes = saved.rope_nodes[index];
    if (nodes.size() != static_cast<u32>(rope.settings.segments) + 1) throw Error("nodes", "do not fit its segments");
    for (const RopeNode& node : nodes) {
      for (const Vec2 place : {node.position, node.previous})
        check_within("nodes", place, min(farthest_prop * objects.tolerances.range, 1e16f));
    }
    ropes.nodes.edit(index).assign(nodes);
    return rope;
  });
}

void rebuild_animations(const SavedProps& saved, const Objects& objects, Animations& animations) {
  const Tolerances& tolerances = objects.tolerances;
  animations.made = saved.animations_made;
  fill_pool(animations.pool, "animation", saved.animations, saved.free_animation, [&](AnimationRecord animation, u32) {
    AnimationRecord checked = make_animation(objects, std::move(animation.settings), animation.order);
    animation.settings = std::move(checked.settings);
    animation.route = std::move(checked.route);
    check_rate(animation.rate);
    check_seconds("time", animation.time, longest_animation);
    check_within("from", animation.from.linear, farthest_prop * tolerances.range);
    check_within("from", animation.from.angular, largest_angle);
    check_within("from_scale", animation.from_scale, largest_amount);
    check_within("drift", animation.drift.linear, farthest_prop * tolerances.range);
    check_within("drift", animation.drift.angular, largest_amount);
    return animation;
  });
}

void rebuild_emitters(const SavedProps& saved, const Objects& objects, Emitters& emitters) {
  if (saved.particles.size() != saved.emitters.size()) throw Error("particles", "do not go with the emitters");
  const float far = farthest_prop * objects.tolerances.range;
  fill_pool(emitters.pool, "emitter", saved.emitters, saved.free_emitter, [&](EmitterRecord emitter, u32 index) {
    emitter.settings = checked_emitter(emitter.settings, objects.tolerances);
    emitters.exchange_capacity(0, emitter.settings.capacity);
    check_within("nozzle", emitter.nozzle.position, far);
    check_between("owed", emitter.owed, 0, 1);
    check_between("burst", static_cast<float>(emitter.burst), 0, most_particles);
    check_between("orphaned", emitter.orphaned, 0, longest_wait);
    const std::vector<Particle>& particles = saved.particles[index];
    if (particles.size() > (emitter.settings.rewinds ? most_particles : 0)) throw Error("particles", "are too many");
    for (const Particle& particle : particles) {
      check_within("particles", particle.position, far);
      check_within("particles", particle.velocity, far);
      check_between("particles", particle.age, 0, longest_wait);
    }
    emitters.particles.edit(index).assign(particles);
    return emitter;
  });
}

}  // namespace

u64 hash_of(const Props& props) {
  if (props.unused()) return 0;
  const auto& [heap, ropes, animations, emitters, timers] = props;
  const auto head = [](HashPart part, const auto& pool, auto... more) {
    return pool.end() == 0 ? 0 : hash_by_layout(part, none, pool.first_free, more...);
  };
  u64 sum = head(HashPart::Rope, ropes.pool) + head(HashPart::Animation, animations.pool, animations.made) +
            head(HashPart::Emitter, emitters.pool) + head(HashPart::Timer, timers);
  for (u32 index = 0; index < ropes.pool.end(); ++index)
    sum += hash_by_layout(HashPart::Rope, index, ropes.pool[index], ropes.nodes[index]);
  for (u32 index = 0; index < animations.pool.end(); ++index) {
    const AnimationRecord& animation = animations.pool[index];
    sum += hash_by_layout(HashPart::Animation, index, animation,
                          animation.route ? std::span<const Vec2>(animation.route->points) : std::span<const Vec2>{});
  }
  for (u32 index = 0; index < emitters.pool.end(); ++index)
    sum += hash_by_layout(HashPart::Emitter, index, emitters.pool[index], emitters.particles[index]);
  for (u32 index = 0; index < timers.end(); ++index) sum += hash_by_layout(HashPart::Timer, index, timers[index]);
  return sum;
}

SavedProps describe_props(const Props& props) {
  SavedProps saved{.ropes = all_records(props.ropes.pool),
                   .rope_nodes = all_items(props.ropes.nodes, props.ropes.pool.end()),
                   .free_rope = props.ropes.pool.first_free,
                   .animations = all_records(props.animations.pool),
                   .free_animation = props.animations.pool.first_free,
                   .animations_made = props.animations.made,
                   .emitters = all_records(props.emitters.pool),
                   .particles = all_items(props.emitters.particles, props.emitters.pool.end()),
                   .free_emitter = props.emitters.pool.first_free,
                   .timers = all_records(props.timers),
                   .free_timer = props.timers.first_free};
  for (AnimationRecord& animation : saved.animations) {
    if (animation.route == nullptr) continue;
    std::get<PathDef>(animation.settings).points.assign(animation.route->points.begin(), animation.route->points.end());
  }
  return saved;
}

void rebuild_props(const SavedProps& saved, const Objects& objects, Props& props) {
  rebuild_ropes(saved, objects, props.ropes);
  rebuild_animations(saved, objects, props.animations);
  rebuild_emitters(saved, objects, props.emitters);
  fill_pool(props.timers, "timer", saved.timers, saved.free_timer, [](const TimerRecord& timer, u32) {
    check_timer(timer.settings);
    check_seconds("elapsed", timer.elapsed, static_cast<double>(timer.settings.seconds));
    return timer;
  });
}

}  // namespace carom::core
