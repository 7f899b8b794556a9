// How much effort each island gets, and which islands are solved together.
//
// Everything here follows from what is measured in the island itself, so its result does not depend on the rest of the
// world, nor on which others share its batch.
#pragma once

#include "dynamics/islands/articulations.hpp"
#include "dynamics/islands/islands.hpp"
#include "dynamics/islands/known_links.hpp"
#include "dynamics/islands/survey.hpp"
#include "dynamics/rows/row_system.hpp"

namespace carom::core {

struct LinkRange {
  u32 first = 0;
  u32 count = 0;

  [[nodiscard]] std::span<const Link> in(const Array<Link>& links) const { return {links.data() + first, count}; }
};

/// Whole islands that go through all passes together, while they are in the cache. An island with links that are
/// solved directly has a batch to itself.
struct Batch {
  u32 substeps = 0;
  /// For the lane solver.
  LinkRange contacts{};
  LinkRange joints{};
  LinkRange direct_contacts{};
  LinkRange direct_joints{};
  /// With direct links: the island's `load`.
  float load = 0;

  [[nodiscard]] u32 size() const { return contacts.count + joints.count + direct_contacts.count + direct_joints.count; }
};

inline constexpr float weight_unit = 1024;

struct Island {
  u32 contacts = 0;
  u32 joints = 0;
  u32 batch = none;

  /// Joint counts: of all its articulations that are not too dense, and of the largest of them.
  u32 articulation_joints = 0;
  u32 largest_articulation = 0;
  bool direct = false;
  /// Whether any of its joints is not eligible for the direct method.
  bool any_iterated = false;
  u32 direct_joints = 0;
  u32 direct_contacts = 0;
  /// Contacts between two dynamic bodies.
  u32 free_contacts = 0;
  /// What is left of its budget of direct joints, and then of direct contacts.
  u32 budget = 0;

  /// The greatest force that is applied to one of its bodies, by gravity, a motor or the program.
  float load = 0;
  /// The sum of those forces, scaled so that `load` is `weight_unit`. Integers give the same sum in any order.
  u64 weight = 0;
  /// The number of its links to immovable bodies.
  u32 supports = 0;
  /// The most that a unit of force makes one of its links in the lane solver give, as a share of what is tolerable.
  float softness = 0;
  /// The most that a unit of force on its contacts makes one of its bodies give, as shares of what is tolerable and of
  /// what would tip a stack.
  float body_softness = 0;
  float body_tipping = 0;
  /// Whether any of its bodies has been solved directly.
  bool was_direct = false;
  bool has_character = false;
  /// Whether a net in it, which is too dense for the direct method, would stretch far at the usual sub-steps.
  bool is_stretched = false;
  /// For `turn_kept_manifolds`.
  bool turns_manifolds = false;

  /// How far its weight on one of its supports would make a body give, as a share of what would tip a stack.
  [[nodiscard]] float tipping() const {
    return supports == 0
               ? 0
               : body_tipping * load * static_cast<float>(weight) / (weight_unit * static_cast<float>(supports));
  }
};

/// What `choose_direct_links` sums up for an articulation.
struct Strain {
  u32 joints = 0;
  u32 bodies = 0;
  /// Whether a joint holds an angle, or more than a hinge does.
  bool stiff = false;
  bool was_direct = false;
  /// The sum of force times give. It is divided by the greater of `weight` and `greatest_force`.
  float work = 0;
  float weight = 0;
  float greatest_force = 0;
  /// The greatest load that it may meet, and the greatest inverse mass at one of its joints.
  float greatest_load = 0;
  float softest = 0;
  float jolt = 0;

  /// With as many joints as bodies it has a loop, or is anchored.
  [[nodiscard]] bool is_stiff() const { return stiff || joints >= bodies; }
};

struct Batches {
  Heap heap;
  Array<Batch> list{heap};
  /// Where the links that are solved directly start, once the links are sorted.
  u32 first_direct_contact = 0;

  /// The rest is scratch. The islands that have links, and for each awake body its island's index among them or `none`.
  Array<Island> islands{heap};
  Array<u32> places{heap};
  /// The links that `places` is for, and their islands as they were counted.
  KnownLinks known{heap};
  Array<Island> counted{heap};
  /// By awake body: the eligible articulation that it is part of, or `none`, and whether it is solved directly.
  Array<u32> articulations{heap};
  Array<u8> is_near{heap};
  /// By articulation.
  Array<Strain> strains{heap};
  Array<u64> keys{heap};
  /// By contact.
  Array<u8> is_direct{heap};
  Array<Link> spare{heap};
  RowSystem rows{heap};

  [[nodiscard]] Island& island_of(const Link& link) { return islands[places[link.awake_body()]]; }
};

/// Chooses each island's method and sub-steps, makes the batches, and sorts the links by batch.
void make_batches(const Objects& objects, const PairCache& pairs, const Survey& survey, float dt, Links& links,
                  Islands& islands, Batches& batches, Shortfall& shortfall);

}  // namespace carom::core
