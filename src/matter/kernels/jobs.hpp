// What the kernels of fluids and soft bodies work on.
#pragma once

#include "base/lanes/lane_choice.hpp"
#include "things/fluids/fluids.hpp"
#include "things/soft_bodies/soft_bodies.hpp"

namespace carom::core {

/// A particle or a node, measured from its cluster's origin.
using Mote = SoftNode;

/// Kernels take motes in groups of this many, whatever the lanes, so that all widths add the same numbers.
inline constexpr u32 mote_group = 8;
constexpr u32 in_whole_groups(u32 count) { return (count + mote_group - 1) / mote_group * mote_group; }

/// Where the motes are that only fill a group or a list. It is near enough to be squared.
inline constexpr float nowhere = 1e15f;

using FourFloats = std::array<float, 4>;

/// What a fluid's particles are made of, for one sub-step. Lanes read it in rows of four floats.
struct Stuff {
  /// Half of the distance over which two of them feel each other: their spacing.
  float spacing = 1;
  float inverse_density = 0;
  /// The pull between two of them, over their volumes.
  float cohesion = 0;
  /// Tells it from other fluids.
  float identity = 0;

  float bulk_modulus = 0;
  /// What a sub-step adds to its shear stress for each unit of the rate of strain, and the share that it then keeps.
  float shear_gain = 0;
  float shear_kept = 0;
  /// The most shear stress for each unit of pressure.
  float grip = 0;

  /// How much of the running mean of its compression is taken off the pressure.
  float relief = 0;
  std::array<float, 3> unused{};
};

struct FluidJob {
  Mote* motes;
  Grain* grains;
  /// For each particle its position and pressure, and the acceleration that it has without pressure.
  FourFloats* felt;
  FourFloats* drags;
  const u8* kinds;
  const Stuff* stuffs;
  /// For each group, `most_neighbours` rows of one neighbour for each of its particles.
  u32* neighbours;
  u32* neighbour_counts;
  u32 most_neighbours;
  /// The particles. The mote after them is nowhere.
  u32 count;
  Vec2 gravity;
  float h;
  /// Between any two particles: the dynamic viscosity that calms their jitter, and the stiffness that keeps them apart.
  float viscosity;
  /// What the viscosity gains with their speed of approach times their distance, and the most of that product which
  /// counts.
  float shock;
  float most_stretching;
  float repulsion;
};

/// The most neighbours that a particle lists, and how many particles a search reads at once, also past the last.
inline constexpr u32 most_neighbours = 256;
inline constexpr u32 search_span = 16;

/// The particles in rows of cells, as they will be halfway through a round.
struct NeighbourSearch {
  const u32* keys;
  const float* xs;
  const float* ys;
  const float* reaches;
  u32 column_bits;
  /// How many columns to either side a neighbour may be.
  u32 columns_aside;
};

struct ElasticJob {
  const Mote* nodes;
  std::span<const Element> elements;
  /// On the second and third node of each triangle.
  FourFloats* forces;
  float mu;
  float lambda;
  /// In seconds. Forces are found this far ahead, which damps what the mesh cannot resolve.
  float lead;
  /// The square of the stretch that the sub-step allows for.
  float stretch_squared;
};

struct DriftJob {
  Mote* motes;
  const Vec2* anchors;
  float h;
  /// How far the whole cluster has gone since the anchors were set.
  Vec2 carried;
};

enum class FluidSort : u8 { Plain, Sheared, Mixed };

/// Ranges are of groups of motes.
struct MatterKernels {
  void (*find_neighbours)(const FluidJob& job, const NeighbourSearch& search, u32 begin, u32 end);
  /// By `FluidSort`.
  std::array<void (*)(const FluidJob& job, u32 begin, u32 end), 3> measure;
  std::array<void (*)(const FluidJob& job, u32 begin, u32 end), 3> push;
  /// Returns the least share of its area that a triangle has.
  float (*find_forces)(const ElasticJob& job);
  /// Moves the motes, and returns the square of the farthest that one has strayed.
  float (*drift)(const DriftJob& job, u32 begin, u32 end);
};

CAROM_DECLARE_KERNELS(MatterKernels, matter_kernels)

}  // namespace carom::core
