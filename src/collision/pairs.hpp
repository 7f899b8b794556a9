// Pairs of pieces that are near each other, and the contacts of those that are close.
#pragma once

#include <tuple>

#include "bodies/period.hpp"
#include "geometry/manifold.hpp"

namespace carom::core {

/// The arms are `cross(r, normal)`, where `r` runs from a body's centre of mass to the point.
struct ContactPoint {
  float arm_a = 0;
  float arm_b = 0;
  float separation = no_point;
  /// The solver's last result, for the warm start.
  float force = 0;
};

/// A manifold in the form that the solver reads, in rows of four floats.
///
/// Its normal and arms are kept from step to step, and only its separations are updated, until the bodies have slid
/// or turned too far. That saves work and keeps tall columns from buckling. The idea is Erin Catto's contact recycling.
struct alignas(32) Contact {
  /// From `a` toward `b`. The tangent is its perpendicular.
  Vec2 normal{};
  /// `cross(r, tangent)`.
  float tangent_arm_a = 0;
  float tangent_arm_b = 0;

  /// In the order of `arm_a`. A contact with one point has it first.
  std::array<ContactPoint, 2> points{};

  /// How the bodies have moved since the manifold was made.
  float slide = 0;
  float turn_a = 0;
  float turn_b = 0;
  float slide_limit = 0;

  /// Both surfaces combined, with the rolling resistance multiplied by the radius.
  Material material{};

  float friction_force = 0;
  float rolling_torque = 0;
  /// Over the last step, for events.
  float impulse = 0;
  float closing_speed = 0;
};

/// A manifold is kept until its bodies have slid by this share of the smaller piece, or this many metres, or either has
/// turned by this many radians.
inline constexpr float slide_limit_by_size = 0.1f;
inline constexpr float longest_slide = 0.02f;
inline constexpr float longest_turn = 0.03f;
/// The `slide_limit` of a manifold that must be rebuilt in the next step.
inline constexpr float not_to_be_kept = -1;

enum class PairFlag : u16 {
  /// The manifold is reused in the next step.
  Kept,
  Touching,
  /// Whether it was touching when events were last made.
  Reported,
  /// The remaining flags are derived. A sensor pair only reports overlaps.
  Sensor,
  /// One side is a trigger.
  Trigger,
  /// One side is a zone and the other is dynamic or arcade.
  Zone,
  /// The pair has nothing to test: its colliders do not meet, or it stands for a compound, whose piece pairs follow it.
  Idle,
  /// One side may be part of a larger surface.
  SeamA,
  SeamB,
  Compound,
  /// Its contact may have restitution.
  Bouncy,
  /// The manifold kernel takes `b` first.
  Flipped,
  /// The side that the kernel takes second is the only one that is not dynamic.
  GroundSecond,
  /// During a step: the pre-solve callback switched it off.
  Disabled,
  /// During a step: its contact is to be freed.
  Parted,
  /// Both sides are solid and one belongs to an arcade body, so the arcade stage reports their touch events.
  Arcade,
};

struct Pair {
  /// Colliders, `a < b`.
  u32 a = 0;
  u32 b = 0;
  /// Which piece of each. Both are `none` in the pair that stands for a compound's pieces.
  u32 part_a = 0;
  u32 part_b = 0;
  /// Derived. `none` for a side at rest.
  u32 proxy_a = none;
  u32 proxy_b = none;
  u32 contact = none;
  Flags<PairFlag> flags{};
  /// By how many periods of a repeating world `b` is shifted.
  std::int8_t image = 0;
  /// Derived: its `ManifoldKind`.
  u8 kind : 4 = 0;
  /// Derived: the two block each other on some sides only.
  bool sided : 1 = false;
  /// During a step: its contact stopped a closing speed above the world's `hit_speed`.
  bool hit : 1 = false;
  /// During a step: its new contact has to stop a travel of more than the margin.
  bool violent : 1 = false;

  [[nodiscard]] u64 colliders() const { return u64{a} << 32 | b; }
  /// `none` wraps to 0, so that a compound's own pair comes before those of its pieces.
  [[nodiscard]] u64 parts() const { return u64{part_a + 1} << 32 | (part_b + 1); }
  /// Whether the pair is part of the state. Other pairs only save searching.
  [[nodiscard]] bool matters() const {
    return (u32{contact != none} | u32{flags.has(PairFlag::Touching, PairFlag::Reported)}) != 0;
  }

  friend bool operator<(const Pair& x, const Pair& y) {
    return std::tuple(x.colliders(), x.parts(), x.image) < std::tuple(y.colliders(), y.parts(), y.image);
  }
};

/// A pair whose two sides are both at rest.
struct RestingPair {
  Contact contact{};
  /// Here `contact` only says whether the pair has a contact. An unused record has `a == b`.
  Pair pair{};
  /// Neighbours in each collider's list. In an unused record, the first entry leads to the next unused record.
  std::array<Neighbours, 2> siblings{};
};

/// A collider that left the world, or its owner, since the last step. Or a tile that was replaced.
struct Departure {
  u32 collider = none;
  /// The ids and tags that the collider had.
  Party party{};
  /// A tile's parts, both ends included. They are all those that differ only in some low bits.
  u32 first_part = 0;
  u32 last_part = none;

  /// False for a plain tile, which has no `Exit` apart from that of its whole map.
  [[nodiscard]] bool reports() const { return last_part == none || is_solo(first_part); }
};

struct PairCache {
  Heap heap;
  /// Sorted. This order alone decides the order of the solver and of events.
  Array<Pair> awake{heap};
  /// Pairs that stopped resting since `awake` was last put in order.
  Array<Pair> roused{heap};
  /// In no order.
  Array<Contact> contacts{heap};
  Array<u32> free_contacts{heap};

  Paged<RestingPair, 5> resting{heap};
  u32 first_free_resting = none;

  Array<Departure> departures{heap};
  /// Whether `awake` must be gone through even if nothing has moved.
  bool stale = false;
  /// Whether `awake` may hold a pair of each of these sorts.
  bool any_compound = false;
  bool any_sensor = false;
  bool any_compound_sensor = false;
  bool any_zone = false;
  /// Whether any collider or tile has ever been a trigger, or had `solid_sides`.
  bool any_trigger = false;
  bool any_sided = false;

  void note(const ColliderRecord& collider) {
    const TileGrid* grid = tiles_of(collider.outline);
    any_trigger |= collider.is_trigger() || (grid != nullptr && grid->set->any_trigger);
    any_sided |= collider.sides.is_partial() || (grid != nullptr && grid->set->any_sided);
  }
};

/// A pair's two pieces where they are now, with `b` at its image. Both must exist.
struct PairPieces {
  Piece a;
  Piece b;
  Transform frame_a;
  Transform frame_b;

  PairPieces(const Objects& objects, const Pair& pair)
      : a(piece_at(objects.colliders[pair.a].outline, pair.part_a)),
        b(piece_at(objects.colliders[pair.b].outline, pair.part_b)),
        frame_a(frame_of(objects, objects.colliders[pair.a])),
        frame_b(image_of(objects, frame_of(objects, objects.colliders[pair.b]), pair.image)) {}

  [[nodiscard]] Manifold manifold(const Tolerances& tolerances) const {
    return collide(a, frame_a, b, frame_b, tolerances.overlap);
  }
};

inline bool has_pieces(const Objects& objects, const Pair& pair) {
  return has_part(objects.colliders[pair.a].outline, pair.part_a) &&
         has_part(objects.colliders[pair.b].outline, pair.part_b);
}

/// Whether `test(pair)` holds for one of the awake pairs of two colliders.
template <class Test>
bool any_pair_of(const PairCache& pairs, u32 first, u32 second, Test test) {
  const Pair key{std::min(first, second), std::max(first, second), none, none};
  const Pair* pair = std::lower_bound(pairs.awake.begin(), pairs.awake.end(), key);
  for (; pair != pairs.awake.end() && pair->colliders() == key.colliders(); ++pair) {
    if (test(*pair)) return true;
  }
  return false;
}

/// Calls `visit(resting_pair)` for each resting pair of a collider.
template <class Visit>
void for_each_resting_pair(const Objects& objects, const PairCache& pairs, u32 collider, Visit visit) {
  for (u32 end = objects.colliders[collider].first_resting_pair; end != none;) {
    const RestingPair& record = pairs.resting[end / 2];
    end = record.siblings[end % 2].next;
    visit(record);
  }
}

/// Moves a pair that `matters` to the resting ones. The caller drops it from `awake`.
void rest_pair(Objects& objects, PairCache& pairs, const Pair& pair);
/// Moves all of a collider's resting pairs to `roused`.
void rouse_pairs(Objects& objects, PairCache& pairs, u32 collider);
/// Closes the gaps in `contacts`, so that a snapshot does not copy them. `roused` must be empty.
void pack_contacts(PairCache& pairs);
u32 add_contact(PairCache& pairs, const Contact& contact);

}  // namespace carom::core
