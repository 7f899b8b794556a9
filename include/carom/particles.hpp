// Particles: effects that fly and fade, and touch nothing.
#pragma once

#include <optional>
#include <span>

#include "carom/types.hpp"

namespace carom {

struct EmitterDef {
  /// With a body, `position` and `angle` are in its coordinates. When that is removed the emitter stops, and is
  /// removed a lifetime later.
  BodyId body{};
  Vec2 position{};
  /// Particles a second.
  float rate = 0;
  /// In seconds.
  float lifetime = 0.8f;
  /// Each particle has from half of it to all of it. Otherwise 1 m/s.
  std::optional<float> speed{};
  /// The middle of the spread. 0 is up.
  float angle = 0;
  /// The whole width of the fan, up to a full turn.
  float spread = 6.2831855f;
  /// Toward down.
  float gravity = 0;
  float start_scale = 1;
  float end_scale = 1;
  float start_opacity = 1;
  float end_opacity = 0;
  /// The most that live at once, up to 10 million. Any more are not born.
  int capacity = 200;
  /// Emitters with the same seed and settings make the same particles.
  std::uint32_t seed = 0;
  /// Otherwise its particles are left out of snapshots, saves and the hash, and fly on through a rollback.
  bool rewinds = true;
  Tag tag = 0;
};

struct Particle {
  Vec2 position{};
  Vec2 velocity{};
  float age = 0;
  float scale = 1;
  float opacity = 1;
};

/// A handle to an emitter: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
class Emitter {
 public:
  Emitter() = default;

  [[nodiscard]] EmitterId id() const { return id_; }
  operator EmitterId() const { return id_; }
  friend bool operator==(const Emitter&, const Emitter&) = default;
  [[nodiscard]] bool exists() const;
  /// With its particles.
  void remove() const;

  [[nodiscard]] Tag tag() const;
  /// In world coordinates, the oldest first. Valid until the world next changes.
  [[nodiscard]] std::span<const Particle> particles() const;
  /// Its settings as they are now, with none left open.
  [[nodiscard]] EmitterDef definition() const;
  /// Changes any of them. Living particles stay, unless `rewinds` changes.
  void set_definition(const EmitterDef& definition) const;
  /// That many more are born in the next step.
  void burst(int count) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  EmitterId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
