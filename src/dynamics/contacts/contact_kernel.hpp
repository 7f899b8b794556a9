// Keeps two bodies from overlapping, with Coulomb friction. For each of two points:
//   C    = s + n . (dxB - dxA) + armB dthetaB - armA dthetaA >= 0
//   Cdot =     n . (vB - vA)   + armB wB      - armA wA
// One friction row along the tangent is bounded by the friction times both normal impulses. The two points are
// solved as one block, or a box that lands flat would be sent spinning; friction follows, and all is applied at once.
#pragma once

#include "dynamics/lanes/rows_kernel.hpp"

CAROM_LANES_BEGIN

struct ContactRow {
  Ends ends;
  Vec normal;
  std::array<Float, 2> arm_a, arm_b, separation, mass, impulse;
  /// The speed at one point that a unit impulse at the other gives, and the `block_factor` of the two points.
  Float coupling, together;
  /// The impulses, summed over the sub-steps so far.
  std::array<Float, 2> earlier;
  Float tangent_arm_a, tangent_arm_b, tangent_mass, tangent_impulse, friction;
  /// The rest is read only where some lane has a conveyor or rolling resistance.
  bool special;
  Float surface_speed, rolling_arm, rolling_impulse;
  /// For events: how fast each point was closing at the start, unless it bore a load already.
  std::array<Float, 2> closing;
};

inline constexpr Contact idle_contact{.normal = {0, 1}};

CAROM_INLINE void prefetch_contact(const Contact& contact) {
  prefetch(&contact);
  prefetch(&contact.closing_speed);
}

struct ContactLanes {
  std::array<Contact*, width> at;

  CAROM_INLINE ContactLanes(Contact* contacts, const Link* constraints, Contact& spare) {
    for (u32 lane = 0; lane < width; ++lane)
      at[lane] = constraints[lane].record == none ? &spare : contacts + constraints[lane].record;
  }
};

CAROM_INLINE Impulse contact_impulse(const ContactRow& row, Float first, Float second, Float tangent) {
  return {(first + second) * row.normal + tangent * perpendicular(row.normal),
          (row.arm_a[0] * first + row.arm_a[1] * second) + row.tangent_arm_a * tangent,
          (row.arm_b[0] * first + row.arm_b[1] * second) + row.tangent_arm_b * tangent};
}

/// By how much more a point must push when the other pushes too. Each is a point's mass times their coupling.
CAROM_INLINE Float block_factor(Float on_low, Float on_high) { return 1.0f / max(1.0f - on_low * on_high, 0.02f); }

inline void prepare_contacts(const BatchJob& job, const Group& group, u32 begin, u32 end) {
  const BodyRows bodies(job.schedule);
  const Float h = job.substeps.h;
  Contact spare = idle_contact;
  for (u32 index = begin; index < end; ++index) {
    const Link* constraints = job.schedule.constraints.data() + group.first_constraint + std::size_t{index} * width;
    const ContactLanes contacts(job.pairs.contacts.data(), constraints, spare);
    ContactRow& row = rows_of<ContactRow>(job.schedule, group)[index];
    fetch_next_row(job.schedule, row);
    set_ends(row.ends, constraints);
    fetch_ahead(job.schedule, constraints,
                [&](const Link& constraint) { prefetch_contact(job.pairs.contacts[constraint.record]); });
    LaneBody a = bodies.get(row.ends.a);
    LaneBody b = bodies.get(row.ends.b);
    const auto mass_at = [&](Float arm_a, Float arm_b) {
      return inverse_or_zero((a.inverse_mass + b.inverse_mass) +
                             (a.inverse_inertia * arm_a * arm_a + b.inverse_inertia * arm_b * arm_b));
    };

    const Quad frame = gather([&](u32 lane) { return &contacts.at[lane]->normal; });
    row.normal = front(frame);
    row.tangent_arm_a = frame.z;
    row.tangent_arm_b = frame.w;
    row.tangent_mass = mass_at(frame.z, frame.w);
    for (u32 i = 0; i < 2; ++i) {
      const Quad point = gather([&](u32 lane) { return &contacts.at[lane]->points[i]; });
      row.arm_a[i] = point.x;
      row.arm_b[i] = point.y;
      row.separation[i] = point.z;
      row.impulse[i] = h * point.w;
      row.mass[i] = mass_at(point.x, point.y);
      row.earlier[i] = 0.0f;
      if (!job.head_starts) continue;
      // A bouncing body starts the step displaced backward, and that displacement must not count as an overlap.
      const Float start = dot(row.normal, b.shift - a.shift) + (point.y * b.turning - point.x * a.turning);
      row.separation[i] = max(point.z, min(point.z, 0.0f) - start);
      for (u32 lifted = bits(row.separation[i] > point.z); lifted != 0; lifted &= lifted - 1) {
        contacts.at[static_cast<u32>(std::countr_zero(lifted))]->slide_limit = not_to_be_kept;
      }
    }
    row.coupling = (a.inverse_mass + b.inverse_mass) +
                   (a.inverse_inertia * row.arm_a[0] * row.arm_a[1] + b.inverse_inertia * row.arm_b[0] * row.arm_b[1]);
    row.together = block_factor(row.mass[0] * row.coupling, row.mass[1] * row.coupling);
    const Quad start_a = gather_bodies(job.schedule.before.data(), row.ends.a);
    const Quad start_b = gather_bodies(job.schedule.before.data(), row.ends.b);
    const Float approach = dot(row.normal, front(start_a) - front(start_b));
    for (u32 i = 0; i < 2; ++i) {
      row.closing[i] =
          select(row.impulse[i] > 0.0f, Float(0.0f), approach + (row.arm_a[i] * start_a.z - row.arm_b[i] * start_b.z));
    }
    const Quad material = gather([&](u32 lane) { return &contacts.at[lane]->material; });
    const Quad stored = gather([&](u32 lane) { return &contacts.at[lane]->friction_force; });
    row.friction = material.x;
    row.tangent_impulse = h * stored.x;
    row.special = any(abs(material.z) + material.w > 0.0f);
    Impulse impulse = contact_impulse(row, row.impulse[0], row.impulse[1], row.tangent_impulse);
    if (row.special) {
      row.surface_speed = material.z;
      row.rolling_arm = material.w;
      row.rolling_impulse = select(material.w > 0.0f, h * stored.y, Float(0.0f));
      impulse.moment_a = impulse.moment_a + row.rolling_impulse;
      impulse.moment_b = impulse.moment_b + row.rolling_impulse;
    }
    apply(a, b, impulse);
    bodies.set(row.ends.a, a);
    bodies.set(row.ends.b, b);
  }
}

/// A point's unclamped impulse, and how much that falls for each unit of speed that the other point adds.
struct Push {
  Float impulse, mass;
};

/// `push(point, gap, speed, coupling)` gives a point's `Push`, and `bound(point, gap, wanted)` clamps its impulse.
/// Returns the gaps.
template <bool Relax, class PushOf, class Bound>
CAROM_INLINE std::array<Float, 2> solve_contact(ContactRow& row, LaneBody& a, LaneBody& b, PushOf push, Bound bound) {
  const Vec relative = b.velocity - a.velocity;
  const Float shift = dot(row.normal, b.shift - a.shift);
  const Float approach = dot(row.normal, relative);
  const auto along = [&](u32 i, Float linear, Float angular_a, Float angular_b) {
    return linear + (row.arm_b[i] * angular_b - row.arm_a[i] * angular_a);
  };
  const std::array<Float, 2> gaps{along(0, row.separation[0] + shift, a.turning, b.turning),
                                  along(1, row.separation[1] + shift, a.turning, b.turning)};
  const Float coupling = row.coupling;
  const Push low = push(0U, gaps[0], along(0, approach, a.spin, b.spin), coupling);
  const Push high = push(1U, gaps[1], along(1, approach, a.spin, b.spin), coupling);
  const Float on_low = low.mass * coupling;
  const Float on_high = high.mass * coupling;
  // Using the second point's clamped change for when both points push makes one pass over the two exact.
  const Float together = ((high.impulse - row.impulse[1]) - on_high * (low.impulse - row.impulse[0])) *
                         (Relax ? block_factor(on_low, on_high) : row.together);
  const Float first =
      bound(0U, gaps[0], low.impulse - on_low * (bound(1U, gaps[1], row.impulse[1] + together) - row.impulse[1]));
  const Float first_change = first - row.impulse[0];
  const Float second = bound(1U, gaps[1], high.impulse - on_high * first_change);
  const Float second_change = second - row.impulse[1];
  row.impulse = {first, second};

  const Float moment_a = row.arm_a[0] * first_change + row.arm_a[1] * second_change;
  const Float moment_b = row.arm_b[0] * first_change + row.arm_b[1] * second_change;
  Float slip = cross(row.normal, relative) + (row.tangent_arm_b * b.spin - row.tangent_arm_a * a.spin);
  if (row.special) slip = slip - row.surface_speed;
  slip = slip + (a.inverse_inertia * row.tangent_arm_a * moment_a + b.inverse_inertia * row.tangent_arm_b * moment_b);
  const Float load = max(first + second, 0.0f);
  const Float grip = row.friction * load;
  const Float tangent = clamp(row.tangent_impulse - row.tangent_mass * slip, -grip, grip);
  const Float tangent_change = tangent - row.tangent_impulse;
  row.tangent_impulse = tangent;
  apply(a, b,
        {(first_change + second_change) * row.normal + tangent_change * perpendicular(row.normal),
         moment_a + row.tangent_arm_a * tangent_change, moment_b + row.tangent_arm_b * tangent_change});

  if (row.special) {
    const Float most = row.rolling_arm * load;
    const Float rolling = clamp(
        row.rolling_impulse - inverse_or_zero(a.inverse_inertia + b.inverse_inertia) * (b.spin - a.spin), -most, most);
    a.spin = a.spin - a.inverse_inertia * (rolling - row.rolling_impulse);
    b.spin = b.spin + b.inverse_inertia * (rolling - row.rolling_impulse);
    row.rolling_impulse = rolling;
  }
  return gaps;
}

/// The unclamped impulse of a row that only pushes. Across a gap it removes just the speed that would overshoot the
/// gap. `shared` is the speed that the impulse of another row of its block accounts for.
CAROM_INLINE Float pushed(Float impulse, Float mass, Float gap, Float speed, Float shared, const LaneSoftness& soft,
                          Float inverse_h, Float strongest_bias) {
  const Mask open = gap > 0.0f;
  const Float bias = max(gap * select(open, inverse_h, soft.stiffness), strongest_bias);
  const Float damping = select(open, Float(1.0f), soft.damping);
  return (damping * impulse - mass * (bias + (1.0f - damping) * shared)) - (mass * damping) * speed;
}

inline void solve_contacts(const BatchJob& job, const Group& group, u32 begin, u32 end) {
  const BodyRows bodies(job.schedule);
  const LaneSoftness soft = in_lanes(job.substeps.contact[group.kind == LinkKind::AnchoredContact ? 1 : 0]);
  const Float inverse_h = job.substeps.inverse_h;
  const Float strongest_bias = -job.substeps.parting_speed * soft.damping;
  ContactRow* rows = rows_of<ContactRow>(job.schedule, group);
  for (u32 index = begin; index < end; ++index) {
    ContactRow& row = rows[index];
    fetch_next_row(job.schedule, row);
    LaneBody a = bodies.get(row.ends.a);
    LaneBody b = bodies.get(row.ends.b);
    solve_contact<false>(
        row, a, b,
        [&](u32 i, Float gap, Float speed, Float coupling) {
          const Float shared = coupling * row.impulse[1 - i];
          return Push{pushed(row.impulse[i], row.mass[i], gap, speed, shared, soft, inverse_h, strongest_bias),
                      row.mass[i]};
        },
        [](u32, Float, Float wanted) { return max(wanted, 0.0f); });
    for (u32 i = 0; i < 2; ++i) row.earlier[i] = row.earlier[i] + row.impulse[i];
    bodies.set(row.ends.a, a);
    bodies.set(row.ends.b, b);
  }
}

CAROM_INLINE void store_contacts(const BatchJob& job, const ContactRow& row, const Link* constraints, const LaneBody& a,
                                 const LaneBody& b, const std::array<Float, 2>& gaps, Float total, Float closing,
                                 Contact& spare) {
  const ContactLanes contacts(job.pairs.contacts.data(), constraints, spare);
  const Tolerances& tolerances = job.objects.tolerances;
  const Float inverse_h = job.substeps.inverse_h;
  for (u32 i = 0; i < 2; ++i) {
    scatter([&](u32 lane) { return &contacts.at[lane]->points[i]; },
            {row.arm_a[i], row.arm_b[i], tidy(gaps[i]), tidy(inverse_h * max(row.impulse[i], 0.0f))});
  }
  const Quad moved = gather([&](u32 lane) { return &contacts.at[lane]->slide; });
  const Float slid = cross(row.normal, b.shift - a.shift);
  const Quad drift{tidy(moved.x + slid), tidy(moved.y + a.turning), tidy(moved.z + b.turning), moved.w};
  scatter([&](u32 lane) { return &contacts.at[lane]->slide; }, drift);
  scatter([&](u32 lane) { return &contacts.at[lane]->friction_force; },
          {tidy(inverse_h * row.tangent_impulse), row.special ? tidy(inverse_h * row.rolling_impulse) : Float(0.0f),
           tidy(total), tidy(max(closing, 0.0f))});

  // The manifold is kept only if another step like this one would still be within the limits.
  const Float gap = min(gaps[0], gaps[1]);
  const Mask steady = (abs(drift.x) + abs(slid) < drift.w) & (abs(drift.y) + abs(a.turning) < longest_turn) &
                      (abs(drift.z) + abs(b.turning) < longest_turn);
  const Mask parked = (gap < tolerances.margin) & (abs(dot(row.normal, b.shift - a.shift)) < tolerances.slop);
  const Mask kept = steady & (parked | (gap < tolerances.slop));
  const Mask blocked = total * (a.inverse_mass + b.inverse_mass) > tolerances.overlap;
  // The flags that each pair gains, and those that it may keep. A float holds these small numbers exactly.
  using Bits = Flags<PairFlag>;
  constexpr auto touching = static_cast<float>(Bits::mask(PairFlag::Touching));
  constexpr auto others = static_cast<float>(static_cast<u16>(~Bits::mask(PairFlag::Kept, PairFlag::Touching)));
  const auto gained = spread(whole_number_bits(select(kept, Float(Bits::mask(PairFlag::Kept)), 0.0f) +
                                               select(blocked | (gap < -tolerances.overlap), Float(touching), 0.0f)));
  const auto left = spread(whole_number_bits(select(gap < tolerances.release, Float(others + touching), others)));
  Pair* const pairs = job.pairs.awake.data();
  for (u32 lane = 0; lane < width && constraints[lane].record != none; ++lane) {
    u16& flags = pairs[constraints[lane].detail].flags.bits;
    flags = static_cast<u16>((flags & bits_of(left[lane])) | bits_of(gained[lane]));
  }
  for (u32 hits = bits(blocked & (closing > hit_speed_of(job.objects))); hits != 0; hits &= hits - 1)
    job.pairs.awake[constraints[std::countr_zero(hits)].detail].hit = true;
}

// A contact may take back what it pushed earlier in the step, or a body that starts in an overlap would jump out.
inline void relax_contacts(const BatchJob& job, const Group& group, u32 begin, u32 end) {
  const BodyRows bodies(job.schedule);
  const Float inverse_h = job.substeps.inverse_h;
  Contact spare = idle_contact;
  for (u32 index = begin; index < end; ++index) {
    ContactRow& row = rows_of<ContactRow>(job.schedule, group)[index];
    fetch_next_row(job.schedule, row);
    LaneBody a = bodies.get(row.ends.a);
    LaneBody b = bodies.get(row.ends.b);
    const Link* constraints = job.schedule.constraints.data() + group.first_constraint + std::size_t{index} * width;
    fetch_ahead(job.schedule, constraints, [&](const Link& constraint) {
      prefetch_contact(job.pairs.contacts[constraint.record]);
      prefetch(&job.pairs.awake[constraint.detail]);
    });
    const std::array<Float, 2> returnable{row.earlier[0] - row.impulse[0], row.earlier[1] - row.impulse[1]};
    const auto leeway = [&](u32 i, Float gap) { return row.mass[i] * (inverse_h * max(gap, 0.0f)); };
    const auto gaps = solve_contact<true>(
        row, a, b,
        [&](u32 i, Float gap, Float speed, Float /*coupling*/) {
          // A point that has not touched yet keeps its speed for the next step, where it may bounce.
          const Float mass = select((row.earlier[i] > 0.0f) | (gap <= 0.0f), row.mass[i], Float(0.0f));
          return Push{row.impulse[i] - mass * speed, mass};
        },
        [&](u32 i, Float gap, Float rigid) { return max(rigid - leeway(i, gap), clamp(rigid, -returnable[i], 0.0f)); });
    const Float total = (returnable[0] + row.impulse[0]) + (returnable[1] + row.impulse[1]);
    bodies.set(row.ends.a, a);
    bodies.set(row.ends.b, b);
    // Of the points that pushed, or else of the nearer one.
    const Mask second = gaps[1] < gaps[0];
    const Mask unloaded = row.earlier[0] + row.earlier[1] <= 0.0f;
    const Float closing = max(select((row.earlier[0] > 0.0f) | (unloaded & (!second)), row.closing[0], Float(0.0f)),
                              select((row.earlier[1] > 0.0f) | (unloaded & second), row.closing[1], Float(0.0f)));
    store_contacts(job, row, constraints, a, b, gaps, total, closing, spare);
  }
}

inline void run_contacts(const BatchJob& job, const Group& group, Pass pass, u32 begin, u32 end) {
  if (pass == Pass::Prepare) prepare_contacts(job, group, begin, end);
  if (pass == Pass::Solve) solve_contacts(job, group, begin, end);
  if (pass == Pass::Relax) relax_contacts(job, group, begin, end);
}

CAROM_LANES_END
