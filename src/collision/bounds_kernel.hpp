// The bounds of awake colliders before and after the solver. The arithmetic is that of `bounds_of`, operation for
// operation, so that a box does not depend on which of the two made it.
#pragma once

#include "collision/proxies.hpp"
#include "geometry/manifold_kernel.hpp"

CAROM_LANES_BEGIN

inline constexpr Hull no_hull{.count = 1};

/// A fat box covers this many steps of travel, so that a steadily moving body is seldom searched for again.
inline constexpr float steps_ahead = 3;

/// The proxies from `first` on. Lanes past `end` repeat the last, and so write the same twice.
CAROM_INLINE std::array<Proxy*, width> proxies_from(Objects& objects, u32 first, u32 end) {
  std::array<Proxy*, width> proxies;
  for (u32 lane = 0; lane < width; ++lane) proxies[lane] = objects.proxies.data() + std::min(first + lane, end - 1);
  return proxies;
}

CAROM_INLINE Mask holds(const Quad& outer, const Quad& inner) {
  return (outer.x <= inner.x) & (outer.y <= inner.y) & (inner.z <= outer.z) & (inner.w <= outer.w);
}
CAROM_INLINE Quad grown(const Quad& box, Float margin) {
  return {box.x - margin, box.y - margin, box.z + margin, box.w + margin};
}
CAROM_INLINE Quad swept(const Quad& box, const Vec& motion) {
  return {box.x + min(motion.x, 0.0f), box.y + min(motion.y, 0.0f), box.z + max(motion.x, 0.0f),
          box.w + max(motion.y, 0.0f)};
}

inline void foresee_proxies(Objects& objects, u32 begin, u32 end, u32* pushed) {
  const float margin = box_margin(objects.tolerances);
  const AwakeBody* const awake_bodies = objects.awake_bodies.data();
  for (u32 first = begin; first < end; first += width) {
    const std::array<Proxy*, width> proxies = proxies_from(objects, first, end);
    const Quad travel = gather([&](u32 lane) { return &awake_bodies[proxies[lane]->awake_body].travel; });
    // The integers that are loaded with a float must be dropped before any arithmetic.
    const Float swing = gather([&](u32 lane) { return &proxies[lane]->swing; }).x;
    // No turn moves a point farther than the diameter of its circle.
    const Quad box =
        grown(gather([&](u32 lane) { return &proxies[lane]->tight; }), margin + min(abs(travel.z), 2.0f) * swing);
    scatter([&](u32 lane) { return &proxies[lane]->box; }, box);
    const Quad needed = swept(box, front(travel));
    const Quad fat_box = gather([&](u32 lane) { return &proxies[lane]->fat_box; });
    u32 moved = bits(!holds(fat_box, needed));
    for (u32 lane = 0; lane < width; ++lane) {
      Proxy& proxy = *proxies[lane];
      proxy.travel = awake_bodies[proxy.awake_body].travel.linear;
      moved |= u32{proxy.flags.has(ProxyFlag::Hasty, ProxyFlag::Changed)} << lane;
      pushed[std::min(first + lane, end - 1)] = proxy.flags.has(ProxyFlag::Pushed) ? proxy.awake_body : none;
    }
    if (moved == 0) continue;
    const Float padding = gather([&](u32 lane) { return &proxies[lane]->swing; }).y;
    const Mask hasty = max(abs(travel.x), abs(travel.y)) > padding;
    const Quad ample = grown(swept(box, Float(steps_ahead) * front(travel)), padding);
    std::array<Bounds, width> fattened;
    scatter([&](u32 lane) { return &fattened[lane]; },
            {select(hasty, needed.x, ample.x), select(hasty, needed.y, ample.y), select(hasty, needed.z, ample.z),
             select(hasty, needed.w, ample.w)});
    for (const u32 hurried = bits(hasty); moved != 0; moved &= moved - 1) {
      const auto lane = static_cast<u32>(std::countr_zero(moved));
      proxies[lane]->flags.set(ProxyFlag::Moved);
      proxies[lane]->flags.set(ProxyFlag::Hasty, (hurried >> lane & 1) != 0);
      proxies[lane]->fat_box = fattened[lane];
    }
  }
}

// Hulls lie scattered in memory, so those of a later row are prefetched.
CAROM_INLINE void fetch_hulls(const Objects& objects, u32 first, u32 end) {
  for (u32 index = first; index < std::min(first + width, end); ++index) {
    const std::array<const Hull*, 2> choice{objects.shapes[index].piece.hull, &no_hull};
    const Hull* hull = choice[choice[0] == nullptr ? 1 : 0];
    prefetch(hull);
    prefetch(&hull->corners.back());
    prefetch(&hull->count);
  }
}

inline void follow_proxies(Objects& objects, u32 begin, u32 end, Array<u32>& strayed) {
  const AwakeBody* const awake_bodies = objects.awake_bodies.data();
  for (u32 first = begin; first < end; first += width) {
    const std::array<Proxy*, width> proxies = proxies_from(objects, first, end);
    std::array<const Piece*, width> pieces;
    std::array<const Placement*, width> placements;
    bool any_hull = false;
    for (u32 lane = 0; lane < width; ++lane) {
      pieces[lane] = &objects.shapes[std::min(first + lane, end - 1)].piece;
      placements[lane] = &awake_bodies[proxies[lane]->awake_body].placement;
      any_hull |= pieces[lane]->hull != nullptr;
    }
    const Quad pose = gather([&](u32 lane) { return &placements[lane]->pose; });
    const Quad center = gather([&](u32 lane) { return &placements[lane]->local_center; });
    const Quad frame = gather([&](u32 lane) { return &pieces[lane]->frame; });
    const Quad size = gather([&](u32 lane) { return &pieces[lane]->half; });
    const Vec position = (front(pose) - rotate(back(pose), front(center))) + rotate(back(pose), front(frame));
    const Vec rotation = rotate(back(pose), back(frame));
    Vec high{abs(rotation.x) * size.x + abs(rotation.y) * size.y, abs(rotation.y) * size.x + abs(rotation.x) * size.y};
    Vec low = -high;
    if (any_hull) {
      constexpr u32 ahead = 24;
      fetch_hulls(objects, first + ahead, end);
      LanePiece shape;
      for (u32 lane = 0; lane < width; ++lane) {
        const std::array<const Hull*, 2> choice{pieces[lane]->hull, &no_hull};
        shape.hulls[lane] = choice[choice[0] == nullptr ? 1 : 0];
      }
      LaneHull hull;
      load_hull(shape, hull);
      const Mask is_hull = hull.counts > 1.0f;
      Vec least{huge, huge};
      Vec most{-huge, -huge};
      for (u32 i = 0; i < hull.count; ++i) {
        const Vec corner = rotate(rotation, hull.corners[i]);
        least = {min(least.x, corner.x), min(least.y, corner.y)};
        most = {max(most.x, corner.x), max(most.y, corner.y)};
      }
      low = select(is_hull, least, low);
      high = select(is_hull, most, high);
    }
    low = position + (low - Vec{size.z, size.z});
    high = position + (high + Vec{size.z, size.z});

    const Quad before = gather([&](u32 lane) { return &proxies[lane]->tight; });
    const Quad fat_box = gather([&](u32 lane) { return &proxies[lane]->fat_box; });
    const Quad both{min(before.x, low.x), min(before.y, low.y), max(before.z, high.x), max(before.w, high.y)};
    scatter([&](u32 lane) { return &proxies[lane]->tight; }, {low.x, low.y, high.x, high.y});
    scatter([&](u32 lane) { return &proxies[lane]->box; }, both);
    for (Proxy* proxy : proxies) proxy->travel = {};
    const u32 used = end - first < width ? (1U << (end - first)) - 1 : all_lanes;
    for (u32 lanes = used & bits(!holds(fat_box, both)); lanes != 0; lanes &= lanes - 1)
      strayed.push_back(first + static_cast<u32>(std::countr_zero(lanes)));
  }
}

CAROM_LANES_END
