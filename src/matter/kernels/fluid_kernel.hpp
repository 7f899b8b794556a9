// Smoothed particles in small steps. Each gathers from its neighbours, in the order of their cells.
//
// With q the distance over twice the spacing, Wendland's kernel is W = (1 - q)^4 (1 + 4 q), and W' = -20 q (1 - q)^3.
//   compression   e = (sum of W - rest_sum) / sum_per_squeeze
//   pressure      p = K max(e, 0)
//   acceleration  a = sum of (p_i + p_j - s_i - s_j) r (1 - q)^3 gradient_scale / (density spacing^2)
// That is the gradient of the energy K e^2 / 2, so momentum is kept. A shear stress s builds up with the rate of
// strain, and fades in a thick liquid (Maxwell) or is bounded by the pressure in sand (Drucker and Prager).
#pragma once

#include "base/lanes/lane_math.hpp"
#include "matter/kernels/jobs.hpp"

CAROM_LANES_BEGIN

/// The sum of W over the neighbours in a lattice at rest, square or hexagonal, and its rate with the compression.
inline constexpr float rest_sum = 0.865f;
inline constexpr float sum_per_squeeze = 1.73f;
inline constexpr float gradient_scale = 20 / (4 * sum_per_squeeze);
/// The sum of (1 - q)^3 r^4 / 16 over that lattice, which relates a drag between pairs to a viscosity.
inline constexpr float drag_sum = 0.052f;
/// Particles that are nearer than this q repel each other whatever the pressure, or spray would clump.
inline constexpr float nearest_q = 0.45f;
/// A neighbour of another density counts this much, so that the two fluids part as oil and water do.
inline constexpr float aversion = 1.25f;

/// Some particles that follow each other, and their lists.
template <FluidSort Sort>
struct ParticleLanes {
  const FluidJob& job;
  u32 first;
  const u32* list;
  const u32* list_end;
  /// The first row of their `Stuff`.
  Quad stuff;
  Float inverse_reach;

  CAROM_INLINE ParticleLanes(const FluidJob& given, u32 start)
      : job(given),
        first(start),
        list(job.neighbours + std::size_t{start / mote_group} * job.most_neighbours * mote_group + start % mote_group),
        list_end(list + std::size_t{job.neighbour_counts[start / mote_group]} * mote_group),
        stuff(stuff_row(&Stuff::spacing)),
        inverse_reach(0.5f / stuff.x) {}

  [[nodiscard]] CAROM_INLINE Quad stuff_row(float Stuff::* row) const {
    return gather([&](u32 lane) { return &(job.stuffs[Sort == FluidSort::Mixed ? job.kinds[first + lane] : 0].*row); });
  }
  template <class Item>
  [[nodiscard]] CAROM_INLINE Quad own(const Item* items) const {
    return gather([&](u32 lane) { return items + first + lane; });
  }
  template <class Item>
  CAROM_INLINE void put(Item* items, const Quad& value) const {
    scatter([&](u32 lane) { return items + first + lane; }, value);
  }
  template <class Item>
  [[nodiscard]] CAROM_INLINE Quad other(const Item* items) const {
    return gather([&](u32 lane) { return items + list[lane]; });
  }

  /// How the neighbours that `list` is at bear on these. All is relative to a neighbour of their own size.
  struct Bearing {
    Float q;
    Float near;
    /// For a sum of W, and for a sum of its gradient.
    Float weight;
    Float slope;
    Float cohesion;
  };
  [[nodiscard]] CAROM_INLINE Bearing bearing(const Vec& apart) const {
    const Float distance = sqrt(dot(apart, apart));
    if constexpr (Sort == FluidSort::Mixed) {
      const Quad theirs = gather([&](u32 lane) { return job.stuffs + job.kinds[list[lane]]; });
      const Float inverse = 1.0f / (stuff.x + theirs.x);
      const Float size = 2.0f * theirs.x * inverse;
      const Float scale = 2.0f * stuff.x * inverse;
      const Float q = min(distance * inverse, 1.0f);
      const Float weight = size * size * select(abs(theirs.y - stuff.y) > 0.0f, Float(aversion), Float(1.0f));
      return {q, 1.0f - q, weight, weight * (scale * scale),
              select(abs(theirs.w - stuff.w) < 0.5f, stuff.z, Float(0.0f))};
    } else {
      const Float q = min(distance * inverse_reach, 1.0f);
      return {q, 1.0f - q, 1.0f, 1.0f, stuff.z};
    }
  }
};

template <FluidSort Sort>
void measure_particles(const FluidJob& job, u32 begin, u32 end) {
  constexpr bool is_mixed = Sort == FluidSort::Mixed;
  const Float forgetting = job.h / (job.h + sound_memory);
  for (u32 first = begin * mote_group; first < end * mote_group; first += width) {
    ParticleLanes<Sort> lanes(job, first);
    const Quad own = lanes.own(job.motes);
    const Float inverse_area = 4.0f * lanes.inverse_reach * lanes.inverse_reach;
    const Float drag_gain = (1 / drag_sum) * inverse_area;
    Float sum = 0.0f;
    Vec force{0.0f, 0.0f};
    Vec straining{0.0f, 0.0f};
    Float turning = 0.0f;
    for (; lanes.list < lanes.list_end; lanes.list += mote_group) {
      const Quad other = lanes.other(job.motes);
      const Vec apart = front(own) - front(other);
      const Vec parting = back(own) - back(other);
      const auto [q, near, weight, slope, cohesion] = lanes.bearing(apart);
      const Float cube = near * near * near;
      const Float kernel = cube * near * (1.0f + 4.0f * q);
      sum = sum + (is_mixed ? weight * kernel : kernel);
      const Float stretching = max(min(dot(parting, apart), job.most_stretching), -job.most_stretching);
      // The drag must be the same from both sides, so it goes by the size of the pair.
      const Float viscosity = job.viscosity + job.shock * max(-stretching, 0.0f);
      const Float drag = viscosity * (is_mixed ? drag_gain * (slope / weight) : drag_gain);
      Float push = job.repulsion * max(nearest_q - q, 0.0f) - drag * (cube * stretching);
      if constexpr (Sort != FluidSort::Plain) {
        push = push - cohesion * near * max(q - 0.25f, 0.0f);
        const Float share = is_mixed ? slope * cube : cube;
        straining = straining +
                    share * Vec{parting.x * apart.x - parting.y * apart.y, parting.x * apart.y + parting.y * apart.x};
        turning = turning + share * cross(apart, parting);
      }
      force = force + (is_mixed ? slope * push : push) * apart;
    }
    const Quad moduli = lanes.stuff_row(&Stuff::bulk_modulus);
    const Quad grain = lanes.own(job.grains);
    // A crowd has more pairs. This keeps it from being stiffer than the sub-step allows for.
    const Float excess = max(sum - rest_sum, 0.0f);
    const Float squeeze = excess / (sum_per_squeeze + 2.0f * excess);
    const Float relief = lanes.stuff_row(&Stuff::relief).x;
    const Float pressure = moduli.x * max((1 + sound_damping) * squeeze - relief * grain.x, 0.0f);
    Vec shear{grain.y, grain.z};
    if constexpr (Sort != FluidSort::Plain) {
      // It turns with the matter, and so by twice the angle.
      const Float scale = gradient_scale * inverse_area;
      shear = moduli.z * (shear + (job.h * scale * turning) * perpendicular(shear) + (moduli.y * scale) * straining);
      const Float bound = moduli.w * pressure + select(moduli.w > 1.0f, moduli.x, Float(0.0f));
      shear = min(bound * inverse_or_zero(sqrt(dot(shear, shear))), 1.0f) * shear;
    }
    lanes.put(job.grains, {tidy(grain.x + forgetting * (squeeze - grain.x)), tidy(shear.x), tidy(shear.y), grain.w});
    lanes.put(job.felt, {own.x, own.y, pressure, 0.0f});
    lanes.put(job.drags, {force.x, force.y, 0.0f, 0.0f});
  }
}

template <FluidSort Sort>
void push_particles(const FluidJob& job, u32 begin, u32 end) {
  for (u32 first = begin * mote_group; first < end * mote_group; first += width) {
    ParticleLanes<Sort> lanes(job, first);
    const Quad own = lanes.own(job.felt);
    const Quad grain = Sort == FluidSort::Plain ? own : lanes.own(job.grains);
    Vec force{0.0f, 0.0f};
    for (; lanes.list < lanes.list_end; lanes.list += mote_group) {
      const Quad other = lanes.other(job.felt);
      const Vec apart = front(own) - front(other);
      const auto bearing = lanes.bearing(apart);
      const Float cube = bearing.near * bearing.near * bearing.near;
      const Vec gradient = (Sort == FluidSort::Mixed ? bearing.slope * cube : cube) * apart;
      force = force + (own.z + other.z) * gradient;
      if constexpr (Sort != FluidSort::Plain) {
        const Quad theirs = lanes.other(job.grains);
        const Vec shear{grain.y + theirs.y, grain.z + theirs.z};
        force = force - Vec{dot(shear, gradient), cross(gradient, shear)};
      }
    }
    const Float gain = (4 * job.h) * lanes.stuff.y * (lanes.inverse_reach * lanes.inverse_reach);
    const Quad mote = lanes.own(job.motes);
    const Vec velocity = back(mote) + gain * (gradient_scale * force + front(lanes.own(job.drags))) +
                         Vec{job.h * job.gravity.x, job.h * job.gravity.y};
    lanes.put(job.motes, {mote.x, mote.y, tidy(velocity.x), tidy(velocity.y)});
  }
}

CAROM_LANES_END
