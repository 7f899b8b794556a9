// What the tests of saves, recordings and rollback share.
#pragma once

#include <gmock/gmock.h>

#include "carom/carom.hpp"
#include "codec/envelope.hpp"
#include "support/random_edits.hpp"

namespace carom::testing {

using core::Bytes;

inline constexpr float tick = 1 / 60.f;

inline Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

inline void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step(tick);
}

inline World loaded(const Bytes& bytes, const Runtime& runtime = {}) {
  World world(meters, runtime);
  world.restore(load(bytes));
  return world;
}

/// A floor whose top is at y = 0.
inline Body add_floor(World& world) {
  return world.add({.type = BodyType::Static, .position = {0, -1}}, {.shape = Box{40, 2}});
}

inline Body add_crate(World& world, Vec2 position) { return world.add({.position = position}, {.shape = Box{1, 1}}); }

/// One of each kind, already under way.
inline void add_props(World& world) {
  const Body lift = world.add({.type = BodyType::Kinematic, .angular_velocity = 1}, {.shape = Box{2, 1}});
  world.add_rope({.head = {lift}, .tail = {add_crate(world, {0, -2})}, .segments = 4, .max_length = 2, .mask = 1});
  world.add_rope({.segments = 2, .timed_damping = true}).cut(1).remove();
  world.add_path({.body = lift, .points = {{0, 0}, {3, 0}, {3, 3}}, .end = PathEnd::Loop, .rotate = true});
  world.add_tween({.body = lift, .y = 2, .angle = 1, .scale = Vec2{2, 1}, .easing = Easing::Elastic, .runs = 0});
  world.add_wobble({.body = lift});
  world.add_emitter({.body = lift, .rate = 60, .capacity = 3});
  world.add_timer({.repeat = true});
  run(world, 3);
}

/// A few edits and a step, `steps` times.
inline void play_at_random(World& world, RandomEditor& editor, int steps) {
  for (int i = 0; i < steps; ++i) {
    editor.edit(world);
    editor.edit(world);
    world.step(editor.time_step());
  }
}

/// Every bit of them.
Bytes bits_of(std::span<const Event> events);
/// The first few, one a line.
std::string differences_between(const Bytes& first, const Bytes& second);
/// Whether another solver, or other rounding, could change this field of a `SaveDifference`.
bool is_a_result(const std::string& field);

/// The message of the `Error` that `call` throws.
std::string refusal_of(const std::function<void()>& call);

/// A file with some of its sections changed, and a right checksum.
Bytes resealed(const core::FileKind& kind, const Bytes& file,
               const std::function<void(std::vector<core::Section>&)>& change);
void repair_checksum(Bytes& file);

/// How often this thread has called `operator new`, which a world without an `Allocator` uses too.
std::size_t allocations_so_far();

}  // namespace carom::testing
