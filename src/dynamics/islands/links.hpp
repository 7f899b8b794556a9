// The constraints of a step, as the edges of a graph of awake bodies.
#pragma once

#include "collision/workspace.hpp"

namespace carom::core {

/// Marks a link end that the solver cannot push. The other bits are its awake body, or all ones if it is at rest.
inline constexpr u32 immovable = 1U << 31;

/// The joint types of `joints/types.hpp`, in order, and then the contacts.
enum class LinkKind : u8 {
  Pin,
  Revolute,
  Prismatic,
  Wheel,
  Weld,
  Distance,
  Rope,
  Target,
  Drive,
  Servo,
  Gear,
  Rack,
  Pulley,
  Slot,
  Contact,
  AnchoredContact
};
inline constexpr u32 link_kinds = static_cast<u32>(LinkKind::AnchoredContact) + 1;

struct Link {
  u32 a;
  u32 b;
  /// The contact or the joint.
  u32 record;
  /// A contact's pair. For a joint, see `joint_role`.
  u32 detail;

  [[nodiscard]] bool is_anchored() const { return ((a | b) & immovable) != 0; }
  /// One of its dynamic awake bodies.
  [[nodiscard]] u32 awake_body() const { return a < b ? a : b; }
};

/// The low byte of a joint's `Link::detail` is its `LinkKind`, and these may be added.
namespace joint_role {
inline constexpr u32 kind_bits = 0xff;
inline constexpr u32 breakable = 1U << 8;
/// It has a motor that is not a brake.
inline constexpr u32 running = 1U << 9;
/// The remaining flags last one step. The joint's articulation is within its island's budget for the direct method.
inline constexpr u32 eligible = 1U << 10;
/// An impact broke it, so it is not solved.
inline constexpr u32 broken = 1U << 11;
}  // namespace joint_role

inline LinkKind kind_of(const Link& joint) { return static_cast<LinkKind>(joint.detail & joint_role::kind_bits); }

struct Links {
  Heap heap;
  /// In the order of their pairs, and of their joints, until they are sorted by batch.
  Array<Link> contacts{heap};
  Array<Link> joints{heap};
  /// Awake bodies that are pressed deep into something static.
  Array<u32> pressed{heap};
  bool any_disabled = false;
  bool any_bouncy = false;
  bool any_breakable = false;
  /// Whether a character is among the bodies that the links push.
  bool any_character = false;
};

/// The awake body at an end of a link. For a body at rest this is a motionless placeholder.
inline const AwakeBody& awake_body_at(const Objects& objects, u32 end) {
  static constexpr AwakeBody at_rest{};
  return end == none ? at_rest : objects.awake_bodies[end & ~immovable];
}

inline constexpr Transform world_pose{};

/// The pose of a joint's end, given that end of its link.
inline const Transform& end_pose(const Objects& objects, u32 awake_body, const JointEnd& end) {
  if (awake_body != none) return objects.awake_bodies[awake_body & ~immovable].placement.pose;
  return end.owner == none ? world_pose : objects.bodies[end.owner].placement.pose;
}

/// For a joint that `link_joints` has listed. Its page is then no longer shared, so any worker may write to it.
inline JointRecord& in_own_page(const JointRecord& joint) {
  return const_cast<JointRecord&>(joint);  // NOLINT(*-const-cast)
}

/// Lists the contacts to solve, and frees those that have parted. Sleepers that something has run into are added to
/// `collision.disturbed`; the list of contacts is then invalid until they are awake.
void link_contacts(Objects& objects, PairCache& pairs, CollisionWorkspace& collision, Links& links);

struct Articulations;
void link_joints(Objects& objects, Links& links, Articulations& articulations);

}  // namespace carom::core
