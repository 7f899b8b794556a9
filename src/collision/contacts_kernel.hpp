// The narrow phase: makes the contacts of solid pairs, sorted by kind into lanes.
//
// A pair that is apart but closes within the step is collided again where the gap would be gone, until the pieces touch
// or have passed each other. Its contact is then the one at the moment of impact, with the separation traced back to
// the start of the step. So fast bodies collide, and a near miss makes no contact.
#pragma once

#include "bodies/filters.hpp"
#include "bodies/mixing.hpp"
#include "collision/broad_phase.hpp"
#include "collision/proxies.hpp"
#include "collision/seams.hpp"
#include "geometry/manifold_kernel.hpp"

CAROM_LANES_BEGIN

inline constexpr std::array<float, 4> no_travel{};
inline constexpr Contact no_contact{};
inline constexpr u32 most_advances = 8;
/// In steps. An impact that is due this soon after the step may be taken in it, so a near miss must be told from it.
inline constexpr float beyond_step = 0.04f;

struct ProbeSide {
  const Placement* placement;
  const void* travel;
  const Material* material;
  const Piece* piece;
};

/// A pair waiting for a lane. Its sides are in the order that the manifold kernel takes them.
struct Probe {
  std::array<ProbeSide, 2> sides;
  Pair* pair;
  /// As a fraction of the step.
  float time;
  u32 advances;
};

struct LaneSide {
  Vec center;
  Vec travel;
  Float turning;
  /// The body's rotation, and its origin as seen from its centre of mass.
  Vec body_rotation;
  Vec origin;
  /// The same for the piece.
  Vec rotation;
  Vec offset;
  Float depth;
  LanePiece piece;
};

CAROM_INLINE void load_side(const Probe* probes, u32 side, Float time, bool advanced, LaneSide& out) {
  const Quad pose = gather([&](u32 lane) { return &probes[lane].sides[side].placement->pose; });
  const Quad mass = gather([&](u32 lane) { return &probes[lane].sides[side].placement->local_center; });
  const Quad travel = gather([&](u32 lane) { return probes[lane].sides[side].travel; });
  const Quad frame = gather([&](u32 lane) { return &probes[lane].sides[side].piece->frame; });
  const Quad size = gather([&](u32 lane) { return &probes[lane].sides[side].piece->half; });
  out.center = front(pose);
  out.travel = front(travel);
  out.turning = travel.z;
  out.body_rotation = advanced ? rotate(turn(time * travel.z), back(pose)) : back(pose);
  out.origin = -rotate(out.body_rotation, front(mass));
  out.rotation = rotate(out.body_rotation, back(frame));
  out.offset = rotate(out.body_rotation, front(frame) - front(mass));
  out.depth = size.w;
  out.piece.half = front(size);
  out.piece.radius = size.z;
  for (u32 lane = 0; lane < width; ++lane) out.piece.hulls[lane] = probes[lane].sides[side].piece->hull;
}

/// A manifold with its points measured from the first body's centre of mass, and how it changes over the step.
struct Approach {
  LaneManifold manifold;
  Vec apart;
  std::array<Float, 2> arm_a, arm_b, change;
};

CAROM_INLINE void measure(Approach& approach, const LaneSide& a, const LaneSide& b) {
  const Vec& normal = approach.manifold.normal;
  const Float linear = dot(normal, b.travel - a.travel);
  for (u32 i = 0; i < 2; ++i) {
    approach.arm_a[i] = cross(approach.manifold.points[i], normal);
    approach.arm_b[i] = cross(approach.manifold.points[i] - approach.apart, normal);
    approach.change[i] = linear + approach.arm_b[i] * b.turning - approach.arm_a[i] * a.turning;
  }
}

/// As `core::mixed`.
CAROM_INLINE Float mixed(Mix mix, Float a, Float b, float most) {
  if (mix == Mix::Average) return 0.5f * (a + b);
  if (mix == Mix::Max) return max(a, b);
  if (mix == Mix::Min) return min(a, b);
  return tidy(mix == Mix::Product ? min(a * b, most) : sqrt(a * b));
}

class ContactMaker {
 public:
  explicit ContactMaker(NarrowPhaseJob& job) : job_(job), objects_(job.objects) {}

  CAROM_INLINE void add(ManifoldKind kind, Pair& pair) {
    if (borrowed_ == most_borrowed) [[unlikely]]
      finish();
    Queue& queue = queues_[static_cast<u32>(kind)];
    Probe& probe = queue.probes[queue.count++];
    const u32 first = pair.flags.has(PairFlag::Flipped) ? 1 : 0;
    set_side(probe.sides[first], pair.a, pair.proxy_a);
    set_side(probe.sides[1 - first], pair.b, pair.proxy_b);
    if (pair.flags.has(PairFlag::Compound)) [[unlikely]]
      set_parts(probe.sides[first], probe.sides[1 - first], pair);
    probe.pair = &pair;
    probe.time = 0;
    probe.advances = 0;
    prefetch(job_.pairs.contacts.data() + (pair.contact == none ? 0 : pair.contact));
    while (queue.count == width) run(kind);
  }

  void finish() {
    for (u32 kind = 0; kind < manifold_kinds; ++kind) {
      while (queues_[kind].count > 0) run(static_cast<ManifoldKind>(kind));
    }
    borrowed_ = 0;
    if (any_violent_) job_.any_violent.store(true, std::memory_order_relaxed);
  }

 private:
  struct Queue {
    std::array<Probe, width> probes;
    u32 count = 0;
  };

  /// Storage for the temporary data that a waiting pair points at, such as a tile's piece. It starts uninitialised.
  union Borrowed {
    struct {
      Piece tile;
      Placement image;
    } made;
    Borrowed() {}  // NOLINT(modernize-use-equals-default)
  };
  static constexpr u32 most_borrowed = 128;

  void set_parts(ProbeSide& a, ProbeSide& b, const Pair& pair) {
    auto& made = borrowed_storage_[borrowed_++].made;
    for (auto [side, collider, part] : {std::tuple(&a, pair.a, pair.part_a), std::tuple(&b, pair.b, pair.part_b)}) {
      const ColliderRecord& record = objects_.colliders[collider];
      const TileGrid* grid = tiles_of(record.outline);
      side->piece = grid != nullptr ? new (&made.tile) Piece(grid->piece_at(part)) : &record.outline.pieces()[part];
      side->material = surface_of(record, part).material;
    }
    if (pair.image == 0) return;
    b.placement =
        new (&made.image) Placement{image_of(objects_, b.placement->pose, pair.image), b.placement->local_center};
  }

  CAROM_INLINE void set_side(ProbeSide& side, u32 collider, u32 proxy) const {
    if (proxy == none) [[unlikely]] {
      const ColliderRecord& record = objects_.colliders[collider];
      side = {&objects_.bodies[record.owner].placement, &no_travel, &record.material, &record.outline.piece};
      return;
    }
    const AwakeBody& awake_body = awake_bodies_[proxies_[proxy].awake_body];
    side = {&awake_body.placement, &awake_body.travel, &shapes_[proxy].material, &shapes_[proxy].piece};
    prefetch(side.placement);
    prefetch(side.travel);
    prefetch(side.material);
  }

  void run(ManifoldKind kind) {
    Queue& queue = queues_[static_cast<u32>(kind)];
    Probe* probes = queue.probes.data();
    const u32 used = (1U << queue.count) - 1;
    for (u32 lane = queue.count; lane < width; ++lane) probes[lane] = probes[0];
    const Tolerances& tolerances = objects_.tolerances;

    const Float time = collect([&](u32 lane) { return probes[lane].time; });
    const Mask advanced = time > 0.0f;
    LaneSide a;
    LaneSide b;
    load_side(probes, 0, time, any(advanced), a);
    load_side(probes, 1, time, any(advanced), b);
    if (kind == ManifoldKind::Boxes) {
      // Two segments have no inside to be pushed out of, so they keep a skin between them.
      const Mask flat = (a.piece.half.y + a.piece.radius) + (b.piece.half.y + b.piece.radius) <= 0.0f;
      b.piece.radius = select(flat, Float(tolerances.release), b.piece.radius);
    }
    // Of two nearly parallel faces, prefer the ground's. The other may be tilted a little, and would act as a brake.
    u32 seams = 0;
    const Float preference = collect([&](u32 lane) {
      const Flags<PairFlag> flags = probes[lane].pair->flags;
      const u32 seam = flags.has(PairFlag::SeamA, PairFlag::SeamB) ? 1 : 0;
      seams |= seam << lane;
      const std::array<float, 3> choice{tolerances.overlap, tolerances.slop, -tolerances.slop};
      return choice[seam << (flags.has(PairFlag::GroundSecond) ? 1 : 0)];
    });
    Approach approach;
    LaneManifold& manifold = approach.manifold;
    approach.apart = (b.center - a.center) + time * (b.travel - a.travel);
    manifold = collide(kind, a.piece, a.rotation, b.piece, b.rotation, approach.apart + (b.offset - a.offset),
                       tolerances.overlap, preference);
    for (Vec& point : manifold.points) point = point + a.offset;
    measure(approach, a, b);

    const Float closing = -min(approach.change[0], approach.change[1]);
    const Mask apart = manifold.gap > select(advanced, Float(tolerances.slop), Float(tolerances.release));
    const Float remaining = 1.0f - time;
    const Float nearest = min(manifold.separations[0] + min(approach.change[0], 0.0f) * remaining,
                              manifold.separations[1] + min(approach.change[1], 0.0f) * remaining);
    const Mask passed = advanced & apart & (closing <= 0.0f);
    u32 close = used & bits(manifold.exists & (nearest < tolerances.margin) & (!passed));
    u32 again = used & bits(apart & (closing * (remaining + beyond_step) > manifold.gap));
    for (u32 lanes = again; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<u32>(std::countr_zero(lanes));
      if (probes[lane].advances == most_advances) again &= ~(1U << lane);
    }
    close &= ~again;
    if ((close & seams) != 0) close &= ~mend_seams(probes, close & seams, a, b, approach);
    if (close != 0) write_contacts(probes, close, time, a, b, approach);
    const Float stopped = closing * remaining - max(manifold.gap, 0.0f);
    const Mask violent = stopped > tolerances.margin;
    for (u32 lanes = close & bits(violent); lanes != 0; lanes &= lanes - 1)
      any_violent_ = probes[std::countr_zero(lanes)].pair->violent = true;

    const auto times = spread(time + manifold.gap / max(closing, 1e-20f));
    queue.count = 0;
    for (; again != 0; again &= again - 1) {
      const auto lane = static_cast<u32>(std::countr_zero(again));
      Probe& probe = probes[queue.count++] = probes[lane];
      probe.time = times[lane];
      ++probe.advances;
    }
  }

  /// Returns the lanes that are left without a point.
  u32 mend_seams(const Probe* probes, u32 lanes, const LaneSide& a, const LaneSide& b, Approach& approach) const {
    // One row of floats for each of these, and one column for each lane.
    LaneManifold& found = approach.manifold;
    const std::array<Float*, 8> outputs{&found.normal.x,       &found.normal.y,      &found.points[0].x,
                                        &found.points[0].y,    &found.points[1].x,   &found.points[1].y,
                                        &found.separations[0], &found.separations[1]};
    std::array<std::array<float, width>, 8> rows;
    for (u32 row = 0; row < rows.size(); ++row) rows[row] = spread(*outputs[row]);
    std::array<std::array<Transform, width>, 2> origins;
    const Vec origin_b = approach.apart + b.origin;
    scatter([&](u32 lane) { return &origins[0][lane]; },
            {a.origin.x, a.origin.y, a.body_rotation.x, a.body_rotation.y});
    scatter([&](u32 lane) { return &origins[1][lane]; },
            {origin_b.x, origin_b.y, b.body_rotation.x, b.body_rotation.y});

    u32 emptied = 0;
    bool any_mended = false;
    for (; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<u32>(std::countr_zero(lanes));
      const Pair& pair = *probes[lane].pair;
      const bool flipped = pair.flags.has(PairFlag::Flipped);
      const SeamSide first{flipped ? pair.b : pair.a, flipped ? pair.part_b : pair.part_a, *probes[lane].sides[0].piece,
                           origins[0][lane]};
      const SeamSide second{flipped ? pair.a : pair.b, flipped ? pair.part_a : pair.part_b,
                            *probes[lane].sides[1].piece, origins[1][lane]};
      Manifold manifold{{rows[0][lane], rows[1][lane]},
                        {Vec2{rows[2][lane], rows[3][lane]}, Vec2{rows[4][lane], rows[5][lane]}},
                        {rows[6][lane], rows[7][lane]}};
      bool mended =
          pair.flags.has(flipped ? PairFlag::SeamB : PairFlag::SeamA) && mend_seam(objects_, first, second, manifold);
      if (!mended && pair.flags.has(flipped ? PairFlag::SeamA : PairFlag::SeamB)) {
        manifold.normal = -manifold.normal;
        mended = mend_seam(objects_, second, first, manifold);
        manifold.normal = -manifold.normal;
      }
      if (!mended) continue;
      any_mended = true;
      if (manifold.count == 0) emptied |= 1U << lane;
      const std::array<float, 8> column{manifold.normal.x,       manifold.normal.y,      manifold.points[0].x,
                                        manifold.points[0].y,    manifold.points[1].x,   manifold.points[1].y,
                                        manifold.separations[0], manifold.separations[1]};
      for (u32 row = 0; row < rows.size(); ++row) rows[row][lane] = column[row];
    }
    if (any_mended) {
      for (u32 row = 0; row < rows.size(); ++row) *outputs[row] = load(rows[row].data());
      measure(approach, a, b);
    }
    return emptied;
  }

  /// Gives each of `lanes` a contact if it has none. `old` receives each lane's previous contact.
  void claim_contacts(const Probe* probes, u32 lanes, std::array<const Contact*, width>& old,
                      std::array<Contact*, width>& target) {
    PairCache& pairs = job_.pairs;
    u32 wanted = 0;
    for (u32 lane = 0; lane < width; ++lane) {
      const u32 index = probes[lane].pair->contact;
      const u32 has = u32{index != none} & (lanes >> lane);
      const std::array<Contact*, 2> targets{&sink_, pairs.contacts.data() + (index & (0 - has))};
      const std::array<const Contact*, 2> olds{&no_contact, targets[1]};
      target[lane] = targets[has];
      old[lane] = olds[has];
      wanted |= (index == none ? 1U : 0U) << lane;
    }
    wanted &= lanes;
    if (wanted == 0) return;
    u32 made = job_.made.fetch_add(static_cast<u32>(std::popcount(wanted)), std::memory_order_relaxed);
    const u32 spare = pairs.free_contacts.size();
    for (; wanted != 0; wanted &= wanted - 1, ++made) {
      const auto lane = static_cast<u32>(std::countr_zero(wanted));
      const u32 index = made < spare ? pairs.free_contacts[spare - 1 - made] : pairs.contacts.size() + (made - spare);
      probes[lane].pair->contact = index;
      target[lane] = pairs.contacts.data() + index;
    }
  }

  void write_contacts(const Probe* probes, u32 lanes, Float time, const LaneSide& a, const LaneSide& b,
                      const Approach& approach) {
    std::array<const Contact*, width> old;
    std::array<Contact*, width> target;
    claim_contacts(probes, lanes, old, target);
    for (u32 each = lanes; each != 0; each &= each - 1)
      probes[std::countr_zero(each)].pair->flags.clear(PairFlag::Parted, PairFlag::Disabled);

    // The contact runs from `a` to `b` of the pair, whichever the kernel took first.
    const LaneManifold& manifold = approach.manifold;
    const Mask flipped =
        collect([&](u32 lane) { return probes[lane].pair->flags.has(PairFlag::Flipped) ? 1.0f : 0.0f; }) > 0.0f;
    const Vec normal = select(flipped, -manifold.normal, manifold.normal);
    std::array<Quad, 2> points;
    for (u32 i = 0; i < 2; ++i) {
      const Float traced = max(manifold.separations[i] - time * approach.change[i], 0.0f);
      points[i] = {select(flipped, -approach.arm_b[i], approach.arm_a[i]),
                   select(flipped, -approach.arm_a[i], approach.arm_b[i]),
                   select(time > 0.0f, traced, manifold.separations[i]), 0.0f};
    }
    const Mask two = manifold.separations[1] < 0.5f * no_point;
    const Mask exchange = two & (points[1].x < points[0].x);
    const Quad low{select(exchange, points[1].x, points[0].x), select(exchange, points[1].y, points[0].y),
                   select(exchange, points[1].z, points[0].z), 0.0f};
    const Mask keep = two & (!exchange);
    const Quad high{select(keep, points[1].x, points[0].x), select(keep, points[1].y, points[0].y),
                    select(exchange, points[0].z, points[1].z), 0.0f};

    // Friction acts on each body's own surface, at the deeper point.
    const Mask second = manifold.separations[1] < manifold.separations[0];
    const Float height = dot(select(second, manifold.points[1], manifold.points[0]), manifold.normal);
    const Float half_gap = 0.5f * min(manifold.separations[1], manifold.separations[0]);
    const Float height_a = height - half_gap;
    const Float height_b = height + half_gap - dot(approach.apart, manifold.normal);

    // Warm start from the last forces if the normal is much the same, or from their sum if the points have changed.
    const Quad old_frame = gather([&](u32 lane) { return &old[lane]->normal; });
    const Quad old_low = gather([&](u32 lane) { return &old[lane]->points[0]; });
    const Quad old_high = gather([&](u32 lane) { return &old[lane]->points[1]; });
    const Quad old_rest = gather([&](u32 lane) { return &old[lane]->friction_force; });
    const Float same = select(dot(front(old_frame), normal) > 0.7f, Float(1.0f), Float(0.0f));
    const Mask matched = two & (old_high.z < 0.5f * no_point);
    const Float total = same * (old_low.w + old_high.w);
    const Float high_force = select(matched, same * old_high.w, select(high.z < low.z, total, Float(0.0f)));
    const Float low_force = select(matched, same * old_low.w, total - high_force);

    const Quad first = gather([&](u32 lane) { return probes[lane].sides[0].material; });
    const Quad other = gather([&](u32 lane) { return probes[lane].sides[1].material; });
    const Float conveyor = (first.z + other.z) * (objects_.settings.up == Up::PositiveY ? -1.0f : 1.0f);
    const Float rolling = max(first.w, other.w) * max(a.piece.radius, b.piece.radius);
    const Float size = min(max(a.depth, a.piece.half.x), max(b.depth, b.piece.half.x));
    // A manifold on a guessed path holds for this step at most.
    const Float slide_limit = job_.redirected != nullptr
                                  ? Float(not_to_be_kept)
                                  : min(size * slide_limit_by_size, objects_.tolerances.meter * longest_slide);

    scatter([&](u32 lane) { return &target[lane]->normal; },
            tidy({normal.x, normal.y, select(flipped, -height_b, height_a), select(flipped, -height_a, height_b)}));
    scatter([&](u32 lane) { return &target[lane]->points[0]; }, tidy({low.x, low.y, low.z, low_force}));
    scatter([&](u32 lane) { return &target[lane]->points[1]; }, tidy({high.x, high.y, high.z, high_force}));
    scatter([&](u32 lane) { return &target[lane]->slide; }, {0.0f, 0.0f, 0.0f, slide_limit});
    scatter([&](u32 lane) { return &target[lane]->material; },
            {mixed(objects_.settings.friction_mix, first.x, other.x, most_friction),
             mixed(objects_.settings.restitution_mix, first.y, other.y, most_restitution), tidy(conveyor), rolling});
    scatter([&](u32 lane) { return &target[lane]->friction_force; },
            {tidy(same * old_rest.x), tidy(same * old_rest.y), 0.0f, 0.0f});
  }

  NarrowPhaseJob& job_;
  const Objects& objects_;
  const Proxy* const proxies_ = objects_.proxies.data();
  const ProxyShape* const shapes_ = objects_.shapes.data();
  const AwakeBody* const awake_bodies_ = objects_.awake_bodies.data();
  std::array<Queue, manifold_kinds> queues_;
  Contact sink_;
  u32 borrowed_ = 0;
  bool any_violent_ = false;
  std::array<Borrowed, most_borrowed> borrowed_storage_;
};

/// One bit for each lane's pair whose boxes can meet in this step, as by `can_meet`.
CAROM_INLINE u32 meeting_pairs(const Objects& objects, Pair* const* pairs) {
  const Proxy* const proxies = objects.proxies.data();
  std::array<std::array<const void*, width>, 4> at;
  for (u32 lane = 0; lane < width; ++lane) {
    const Pair& pair = *pairs[lane];
    for (u32 side = 0; side < 2; ++side) {
      const u32 proxy = side == 0 ? pair.proxy_a : pair.proxy_b;
      if (proxy == none) [[unlikely]] {
        at[side][lane] = &objects.colliders[side == 0 ? pair.a : pair.b].resting_box;
        at[2 + side][lane] = &no_travel;
      } else {
        at[side][lane] = &proxies[proxy].box;
        at[2 + side][lane] = &proxies[proxy].travel;
      }
    }
  }
  const Quad a = gather([&](u32 lane) { return at[0][lane]; });
  const Quad b = gather([&](u32 lane) { return at[1][lane]; });
  // The two integers that follow `travel` are loaded with it, and must be dropped before any float arithmetic.
  const Vec travel =
      front(gather([&](u32 lane) { return at[2][lane]; })) - front(gather([&](u32 lane) { return at[3][lane]; }));
  return bits((a.x + min(travel.x, 0.0f) <= b.z) & (b.x <= a.z + max(travel.x, 0.0f)) &
              (a.y + min(travel.y, 0.0f) <= b.w) & (b.y <= a.w + max(travel.y, 0.0f)));
}

// Each filter writes every pair and advances only past those that it keeps, since a branch would be unpredictable.
inline void collide_pairs(NarrowPhaseJob& job, u32 begin, u32 end) {
  constexpr u32 block = 256;
  ContactMaker maker(job);
  std::array<Pair*, block + width> wanted;
  std::array<std::array<Pair*, block + 1>, manifold_kinds> by_kind;
  const u32 first_proxy = job.first_proxy;
  const u8* const redirected = job.redirected;
  for (u32 first = begin; first < end; first += block) {
    u32 count = 0;
    for (Pair& pair : std::span(job.pairs.awake.data() + first, std::min(block, end - first))) {
      if (first_proxy != 0 && std::max(pair.proxy_a + 1, pair.proxy_b + 1) <= first_proxy) continue;
      if (redirected != nullptr &&
          ((redirected[pair.proxy_a + 1] | redirected[pair.proxy_b + 1]) == 0 || pair.contact != none))
        continue;
      wanted[count] = &pair;
      count += pair.flags.has(PairFlag::Kept, PairFlag::Sensor, PairFlag::Idle) ? 0U : 1U;
    }
    if (count == 0) continue;
    std::fill_n(wanted.begin() + count, width, wanted[0]);
    std::array<u32, manifold_kinds> counts{};
    for (u32 i = 0; i < count; i += width) {
      const u32 meeting = meeting_pairs(job.objects, &wanted[i]);
      const u32 lanes = std::min(width, count - i);
      for (u32 lane = 0; lane < lanes; ++lane) {
        Pair& pair = *wanted[i + lane];
        const u32 kind = pair.kind;
        // Making a contact clears this again.
        pair.flags.set(PairFlag::Parted, pair.matters());
        by_kind[kind][counts[kind]] = &pair;
        counts[kind] += (meeting >> lane & 1) | u32{pair.image != 0};
      }
    }
    for (u32 kind = 0; kind < manifold_kinds; ++kind) {
      for (u32 i = 0; i < counts[kind]; ++i) maker.add(static_cast<ManifoldKind>(kind), *by_kind[kind][i]);
    }
  }
  maker.finish();
}

CAROM_LANES_END
