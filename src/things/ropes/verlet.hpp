// Verlet ropes.
#pragma once

#include "base/arrays.hpp"
#include "bodies/objects.hpp"

namespace carom::core {

struct RopeRecord {
  Slot slot{};
  /// With all defaults filled in. Its bodies may have been removed since the last step.
  RopeDef settings{};
  JointId tether{};
  /// The length of the step that the nodes last moved by, or 0 before the first step.
  float last_dt = 0;
};

/// What ropes cost in memory, and in time each step.
struct RopeLoad {
  u64 segments = 0;
  u64 corrections = 0;

  /// The load with `old` replaced by `rope`. Either may be null. Throws an `Error` if that is more than a world holds.
  [[nodiscard]] RopeLoad replacing(const RopeDef* old, const RopeDef* rope) const;
};

inline constexpr RopeLoad most_rope_load{.segments = 10'000'000, .corrections = 100'000'000};

/// Fills in defaults. Throws an `Error` for any bad setting except a stale body.
RopeDef checked_rope(RopeDef definition, const Tolerances& tolerances);

/// A rope's settings without the ends and the tether that it has lost.
RopeDef current_settings(const Objects& objects, const RopeRecord& rope);

/// Where an end is pinned in the world. Its body, if it has one, must exist.
Vec2 pin_of(const Objects& objects, const RopeEnd& end);

void lay_rope(const Objects& objects, const RopeDef& settings, Array<RopeNode>& nodes);

/// Spreads a new number of segments evenly over the old ones.
void resample_rope(Array<RopeNode>& nodes, u32 segments);

std::optional<int> node_at_crossing(std::span<const RopeNode> nodes, Vec2 from, Vec2 to);

}  // namespace carom::core
