// What all kinds of constraint row share.
#pragma once

#include "base/lanes/lane_math.hpp"
#include "dynamics/lanes/jobs.hpp"

CAROM_LANES_BEGIN

/// Where each lane's body is, in bytes from the start of the arrays of `BodyRow`.
using Offsets = std::array<u32, width>;

struct Ends {
  Offsets a, b;
};

CAROM_INLINE void set_ends(Ends& ends, const Link* constraints) {
  for (u32 lane = 0; lane < width; ++lane) {
    ends.a[lane] = constraints[lane].a * u32{sizeof(BodyRow)};
    ends.b[lane] = constraints[lane].b * u32{sizeof(BodyRow)};
  }
}

/// A colour's records are scattered in memory, so those of a later row are prefetched.
template <class Fetch>
CAROM_INLINE void fetch_ahead(const Schedule& schedule, const Link* constraints, Fetch fetch) {
  constexpr std::ptrdiff_t ahead = 24;
  constexpr u32 fits_in_cache = 2000;
  if (schedule.constraints.size() < fits_in_cache || schedule.constraints.end() - constraints < ahead + width) return;
  for (const Link& constraint : std::span(constraints + ahead, width)) {
    if (constraint.record != none) fetch(constraint);
  }
}

CAROM_INLINE Quad gather_bodies(const BodyRow* rows, const Offsets& offsets) {
  return gather([&](u32 lane) { return reinterpret_cast<const char*>(rows) + offsets[lane]; });
}

CAROM_INLINE void scatter_bodies(BodyRow* rows, const Offsets& offsets, const Quad& quad) {
  scatter([&](u32 lane) { return reinterpret_cast<char*>(rows) + offsets[lane]; }, quad);
}

struct LaneBody {
  Vec velocity;
  Float spin;
  Float inverse_mass;
  Vec shift;
  Float turning;
  Float inverse_inertia;
};

/// The solver bodies, by plain pointers that stay in registers.
struct BodyRows {
  BodyRow* velocities;
  const BodyRow* shifts;

  explicit BodyRows(Schedule& schedule) : velocities(schedule.velocities.data()), shifts(schedule.shifts.data()) {}

  [[nodiscard]] CAROM_INLINE LaneBody get(const Offsets& offsets) const {
    const Quad velocity = gather_bodies(velocities, offsets);
    const Quad shift = gather_bodies(shifts, offsets);
    return {front(velocity), velocity.z, velocity.w, front(shift), shift.z, shift.w};
  }
  CAROM_INLINE void set(const Offsets& offsets, const LaneBody& body) const {
    scatter_bodies(velocities, offsets, {body.velocity.x, body.velocity.y, body.spin, body.inverse_mass});
  }
};

/// An impulse on `b`, with its moments about the two centres of mass. `a` gets the opposite.
struct Impulse {
  Vec linear;
  Float moment_a, moment_b;
};

CAROM_INLINE Impulse operator+(const Impulse& x, const Impulse& y) {
  return {x.linear + y.linear, x.moment_a + y.moment_a, x.moment_b + y.moment_b};
}
CAROM_INLINE Impulse operator-(const Impulse& x, const Impulse& y) {
  return {x.linear - y.linear, x.moment_a - y.moment_a, x.moment_b - y.moment_b};
}

CAROM_INLINE void apply(LaneBody& a, LaneBody& b, const Impulse& impulse) {
  a.velocity = a.velocity - a.inverse_mass * impulse.linear;
  a.spin = a.spin - a.inverse_inertia * impulse.moment_a;
  b.velocity = b.velocity + b.inverse_mass * impulse.linear;
  b.spin = b.spin + b.inverse_inertia * impulse.moment_b;
}

struct LaneSoftness {
  Float stiffness, damping, leak;
};

CAROM_INLINE LaneSoftness in_lanes(const Softness& soft) { return {soft.stiffness, soft.damping, soft.leak}; }

template <class Row>
CAROM_INLINE Row* rows_of(Schedule& schedule, const Group& group) {
  return reinterpret_cast<Row*>(schedule.rows.data() + group.first_line);
}

/// A large batch's rows do not stay in the cache, and are read in too odd an order for the processor to foresee.
template <class Row>
CAROM_INLINE void fetch_next_row(const Schedule& schedule, const Row& row) {
  constexpr u32 lines_in_cache = 8192;
  if (schedule.rows.size() < lines_in_cache) return;
  const auto* next = reinterpret_cast<const std::byte*>(&row + 1);
  constexpr auto size = static_cast<std::ptrdiff_t>(sizeof(Row));
  if (reinterpret_cast<const std::byte*>(schedule.rows.end()) - next < size) return;
  for (std::ptrdiff_t offset = 0; offset < size; offset += std::ptrdiff_t{sizeof(CacheLine)}) prefetch(next + offset);
}

CAROM_LANES_END
