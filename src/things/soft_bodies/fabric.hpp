// A soft body's triangles as they are at rest.
#pragma once

#include "base/array.hpp"
#include "carom/soft_body.hpp"
#include "geometry/polygons/meshing.hpp"

namespace carom::core {

inline constexpr u32 most_soft_nodes = 50'000;

struct Weave {
  Triangle nodes{};
  /// Bit `i` is set where the side from corner `i` is cut from its neighbour, although the two still share both nodes.
  u8 cuts = 0;
  /// What dents have added to the map from its first shape to the one that it now rests in.
  Matrix dent{};
};

/// Lanes read it as two rows of four floats.
struct Element {
  /// Takes its two sides from the first corner, as the columns of a matrix on its left, to its deformation.
  Matrix inverse{};
  float area = 0;
  Triangle nodes{};
};

/// A side of the outline, with the body on its left.
struct SkinEdge {
  u32 from;
  u32 to;
};

struct SkinLoop {
  /// In `Fabric::edges`.
  u32 end;
  /// At rest. That of a hole is negative.
  float area;
};

/// It never changes once built, so snapshots share it.
struct Fabric {
  Heap heap;
  /// Where each node is in the shape that the body was made from.
  Array<Vec2> places{heap};
  Array<Weave> weaves{heap};

  /// All the rest is derived.
  Array<Element> elements{heap};
  /// Each node's share of the area.
  Array<float> shares{heap};
  float area = 0;
  /// Loop after loop, the outer one first.
  Array<SkinEdge> edges{heap};
  Array<SkinLoop> loops{heap};
  /// The usual length of a side.
  float spacing = 0;
  /// Its highest frequency is at most this times the square root of twice (lambda + mu) over the density.
  float wave_number = 0;
  u64 hash = 0;

  [[nodiscard]] std::span<const SkinEdge> edges_of(u32 loop) const {
    const u32 first = loop == 0 ? 0 : loops[loop - 1].end;
    return {edges.data() + first, loops[loop].end - first};
  }
};

/// Throws an `Error` unless the triangles have area and use every node.
std::shared_ptr<const Fabric> make_fabric(std::span<const Vec2> places, std::span<const Weave> weaves,
                                          const Heap& heap);

/// As `twins_of`, but nothing is the twin of a side that is cut.
std::vector<u32> twins_in(std::span<const Weave> weaves);

inline Matrix deformation_of(const Element& element, std::span<const SoftNode> nodes) {
  const Vec2 first = nodes[element.nodes[0]].position;
  return Matrix{nodes[element.nodes[1]].position - first, nodes[element.nodes[2]].position - first} * element.inverse;
}

/// As it is now. That of a hole is negative.
float area_within(std::span<const SkinEdge> loop, std::span<const SoftNode> nodes);

/// The rigid motion that has a soft body's momentum and angular momentum.
struct RigidPart {
  Vec2 center;
  Vec2 velocity;
  float spin;
};
RigidPart rigid_part_of(const Fabric& fabric, std::span<const SoftNode> nodes);

/// Lamé's constants in the plane, over the density, in square units a second squared.
struct Moduli {
  float mu;
  float lambda;
  /// Of the gas.
  float pressure;

  Moduli(const SoftMaterial& material, float meter);
  /// In radians a second, for a body whose longest stretch is this factor.
  [[nodiscard]] float highest_frequency(const Fabric& fabric, float stretch) const {
    return fabric.wave_number * sqrt(2 * (mu + (lambda + 2 * pressure) * stretch * stretch));
  }
};

}  // namespace carom::core
