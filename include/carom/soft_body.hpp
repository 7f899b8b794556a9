// Bodies that bend, squash, dent and tear.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "carom/shapes.hpp"

namespace carom {

/// None of these depends on the mesh or on the step rate.
struct SoftMaterial {
  /// In kg per square metre.
  float density = 1;
  /// Young's modulus, in N/m.
  float stiffness = 300;
  /// Poisson's ratio, from 0 to 0.95. In the plane, what keeps its area has 1.
  float poisson = 0.3f;
  /// Roughly the damping ratio of its slowest wobble. It does not slow the body as a whole.
  float damping = 0.4f;
  float friction = 0.5f;
  /// In N/m: of the gas in its holes while they have their first size. Without holes it is full of that gas.
  float pressure = 0;
  /// A strain beyond this leaves a dent. With 0 none does.
  float yield_strain = 0;
  /// It tears where it is stretched by more than this share. With 0 it never does.
  float tear_strain = 0;
};

struct SoftBodyDef {
  /// Any one connected area, which may have holes.
  Shape shape{};
  Vec2 position{};
  float angle = 0;
  Vec2 velocity{};
  float angular_velocity = 0;
  /// Between its nodes. Otherwise about a sixth of its size.
  std::optional<float> spacing{};
  SoftMaterial material{};
  Layers layer = default_layer;
  Layers mask = all_layers;
  Tag tag = 0;
};

struct SoftNode {
  Vec2 position{};
  Vec2 velocity{};
};

/// For drawing with a texture. It changes only when the body is torn or cut.
struct SoftMesh {
  /// Where each node was in the shape that it was made from.
  std::vector<Vec2> places{};
  /// Three nodes for each triangle, winding by positive angles.
  std::vector<std::uint32_t> triangles{};
};

/// A handle to a soft body: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
class SoftBody {
 public:
  SoftBody() = default;

  [[nodiscard]] SoftBodyId id() const { return id_; }
  operator SoftBodyId() const { return id_; }
  friend bool operator==(const SoftBody&, const SoftBody&) = default;
  [[nodiscard]] bool exists() const;
  void remove() const;

  [[nodiscard]] Tag tag() const;
  [[nodiscard]] SoftMaterial material() const;
  [[nodiscard]] Layers layer() const;
  [[nodiscard]] Layers mask() const;
  void set_material(const SoftMaterial& material) const;
  void set_layers(Layers layer, Layers mask) const;

  /// These two are of its centre of mass.
  [[nodiscard]] Vec2 position() const;
  [[nodiscard]] Vec2 velocity() const;
  /// That of the rigid body which has its angular momentum.
  [[nodiscard]] float angular_velocity() const;
  [[nodiscard]] float mass() const;
  /// As it is now, without its holes.
  [[nodiscard]] float area() const;
  [[nodiscard]] bool awake() const;
  /// These three move all of its nodes alike, so a wobble goes on.
  void set_position(Vec2 position) const;
  void set_velocity(Vec2 velocity) const;
  void set_angular_velocity(float angular_velocity) const;
  /// On all of it alike, or on the nodes around a point.
  void apply_impulse(Vec2 impulse, std::optional<Vec2> point = {}) const;

  /// Valid until the world next changes.
  [[nodiscard]] std::span<const SoftNode> nodes() const;
  [[nodiscard]] SoftMesh mesh() const;
  /// Its outer edge, and then those of its holes, which wind the other way.
  [[nodiscard]] std::vector<Contour> outlines() const;
  [[nodiscard]] bool contains(Vec2 point) const;

  /// Fixes the nodes within `radius` of a point in the world, or else the nearest, to a body, which can take any joint.
  /// The default id stands for the world. The two no longer collide. Answers how many nodes.
  int attach(BodyId body, Vec2 point, float radius = 0) const;
  void detach(BodyId body) const;
  /// Cuts it along a stroke. The largest part stays this body, and the others are returned.
  std::vector<SoftBodyId> cut(Vec2 from, Vec2 to) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  SoftBodyId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
