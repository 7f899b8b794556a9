// Water, thick liquids and sand, made of particles.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "carom/shapes.hpp"

namespace carom {

enum class FluidKind : std::uint8_t { Water, Sand };

struct FluidDef {
  FluidKind kind = FluidKind::Water;
  /// Between its particles. Otherwise 0.1 m. The widest in a world may be at most four times the narrowest.
  std::optional<float> spacing{};
  /// In kg per square metre.
  float density = 1;
  /// Kinematic, in square metres a second. Honey has about 0.01, and lava 1.
  float viscosity = 0;
  /// In newtons. A puddle is about 2 sqrt(`surface_tension` / (`density` g)) deep.
  float surface_tension = 0;
  /// For sand: the tangent of its angle of internal friction.
  float friction = 0.7f;
  /// The mean share of its volume that it may lose under load. A quarter of it takes twice as long.
  float compression = 0.02f;
  /// It meets colliders, soft bodies and other fluids when each one's mask holds the other's layer.
  Layers layer = default_layer;
  Layers mask = all_layers;
  /// The layers of the triggers that take its particles away.
  Layers drains = 0;
  /// The most particles that it holds. Its spouts pause while it is full.
  int capacity = 200'000;
  Tag tag = 0;
};

struct FluidParticle {
  Vec2 position{};
  Vec2 velocity{};
  Tag tag = 0;
};

/// Pours a stream of `width` times its speed, in square units a second.
struct Spout {
  /// It moves with this body, and ends with it. The default id stands for the world.
  BodyId body{};
  /// These two are in the body's own coordinates.
  Vec2 position{};
  Vec2 velocity{};
  /// With 0 it is one particle wide.
  float width = 0;
  /// For its particles.
  Tag tag = 0;
};

/// A handle to a fluid: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
class Fluid {
 public:
  Fluid() = default;

  [[nodiscard]] FluidId id() const { return id_; }
  operator FluidId() const { return id_; }
  friend bool operator==(const Fluid&, const Fluid&) = default;
  [[nodiscard]] bool exists() const;
  void remove() const;

  [[nodiscard]] Tag tag() const;
  /// Its settings as they are now, with none left open.
  [[nodiscard]] FluidDef definition() const;
  /// Changes any of them but the spacing.
  void set_definition(const FluidDef& definition) const;
  [[nodiscard]] std::vector<Spout> spouts() const;
  void set_spouts(const std::vector<Spout>& spouts) const;

  /// Adds particles all over a shape, except where a solid or a fluid is already. Answers how many.
  int fill(const Shape& shape, Pose pose, Vec2 velocity = {}, Tag tag = 0) const;
  void add(const std::vector<FluidParticle>& particles) const;
  /// Takes away the particles in a shape. Answers how many.
  int drain(const Shape& shape, Pose pose) const;
  /// Adds a velocity to the particles in a shape. Answers how many.
  int push(const Shape& shape, Pose pose, Vec2 velocity) const;

  /// In the order in which they were added. Valid until the world next changes.
  [[nodiscard]] std::span<const FluidParticle> particles() const;
  /// Of the same particles, to be handed to a renderer.
  [[nodiscard]] std::vector<Vec2> positions() const;
  [[nodiscard]] std::vector<FluidParticle> particles_in(const Shape& shape, Pose pose) const;
  /// Around its particles, for drawing. A bubble winds the other way.
  [[nodiscard]] std::vector<Contour> outlines() const;
  /// Whether any of its particles is.
  [[nodiscard]] bool awake() const;
  /// How many particles its drains have taken, and how many have been set aside for leaving the range.
  [[nodiscard]] std::uint64_t drained() const;
  [[nodiscard]] std::uint64_t lost() const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  FluidId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
