// The bounds of awake colliders at the end of a step. The arithmetic is that of `bounds_of`, operation for operation,
// so that a box does not depend on which of the two made it.
#pragma once

#include "collision/proxies.hpp"
#include "geometry/manifold_kernel.hpp"

CAROM_LANES_BEGIN

inline constexpr Hull no_hull{.count = 1};

inline Flags<ProxyFlag> follow_proxies(Objects& objects, u32 begin, u32 end) {
  Flags<ProxyFlag> strayed{};
  for (u32 first = begin; first < end; first += width) {
    std::array<Proxy*, width> proxies;
    std::array<const Piece*, width> pieces;
    std::array<const Placement*, width> placements;
    LanePiece shape;
    bool any_hull = false;
    for (u32 lane = 0; lane < width; ++lane) {
      proxies[lane] = &objects.proxies[std::min(first + lane, end - 1)];
      pieces[lane] = &objects.colliders[proxies[lane]->collider].outline.piece;
      placements[lane] = &objects.awake_bodies[proxies[lane]->awake_body].placement;
      const std::array<const Hull*, 2> choice{pieces[lane]->hull, &no_hull};
      shape.hulls[lane] = choice[choice[0] == nullptr ? 1 : 0];
      any_hull |= choice[0] != nullptr;
      const Proxy& ahead = objects.proxies[std::min(first + lane + 16, end - 1)];
      prefetch(&objects.colliders[ahead.collider]);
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
    const Mask inside = (fat_box.x <= both.x) & (fat_box.y <= both.y) & (both.z <= fat_box.z) & (both.w <= fat_box.w);
    for (u32 lanes = bits(!inside); lanes != 0; lanes &= lanes - 1) {
      Proxy& proxy = *proxies[static_cast<u32>(std::countr_zero(lanes))];
      proxy.fat_box = grown(proxy.box, box_margin(objects.tolerances) + proxy.padding);
      proxy.flags.set(ProxyFlag::Moved);
      strayed.set(ProxyFlag::Moved);
      if (!proxy.flags.has(ProxyFlag::Pushed)) strayed.set(ProxyFlag::Trigger);
    }
  }
  return strayed;
}

CAROM_LANES_END
