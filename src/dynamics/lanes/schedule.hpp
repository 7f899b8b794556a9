// The order in which a batch's constraints are solved.
//
// Constraints are coloured greedily, in the order of their links, so that no two of one colour share a dynamic body.
// Within a colour the order does not matter, and so lanes and threads can divide it as they like.
#pragma once

#include "dynamics/islands/batches.hpp"

namespace carom::core {

/// Four floats that lanes gather: a `Twist` and an inverse mass or inertia.
struct alignas(16) BodyRow {
  Twist twist{};
  float inverse = 0;
};

/// The solver bodies are advanced this many at a time, which fills the widest lanes.
inline constexpr u32 bodies_at_once = 4;

/// Rows of one kind and colour. Each holds one constraint for each lane.
struct Group {
  LinkKind kind;
  u32 rows;
  u32 first_constraint;
  /// In `Schedule::rows`.
  u32 first_line;
};

struct alignas(64) CacheLine {
  std::array<std::byte, 64> bytes;
};

struct Schedule {
  Heap heap;
  Array<Group> groups{heap};
  /// Links between the solver bodies, a lane each. The spare lanes of a group's last row have no record.
  Array<Link> constraints{heap};
  Array<CacheLine> rows{heap};

  /// The link end of each solver body. Every immovable end has its own solver body, so that all can be written.
  Array<u32> awake_bodies{heap};
  /// With the inverse mass.
  Array<BodyRow> velocities{heap};
  /// The displacement since the step began, with the inverse inertia.
  Array<BodyRow> shifts{heap};
  /// The velocity before this sub-step.
  Array<BodyRow> before{heap};

  /// The batch's joints and contacts between the solver bodies.
  Array<Link> joints{heap};
  Array<Link> contacts{heap};
  /// The joints and contacts that are solved directly. The joints are in the order of their kinds.
  Array<Link> direct_joints{heap};
  Array<Link> direct_contacts{heap};
  /// How many of `contacts` are between two dynamic bodies, or on a jointed body. They come first.
  u32 free_contacts = 0;
  Array<Link> of_one_kind{heap};
  Array<u32> colors{heap};
  Array<u64> taken{heap};
  Array<u32> starts{heap};

  void reserve_like(const Schedule& other);
};

/// Numbers a batch's solver bodies, and fills the schedule's lists of links. `solver_bodies` must be `none` for the
/// batch's awake bodies.
void number_solver_bodies(const Links& links, const Batch& batch, std::span<u32> solver_bodies, Schedule& schedule);

/// Makes the groups. `row_bytes` is for each kind.
void arrange_rows(u32 width, std::span<const u32> row_bytes, Schedule& schedule);

}  // namespace carom::core
