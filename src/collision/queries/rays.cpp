#include "base/sort.hpp"
#include "collision/queries/queries.hpp"
#include "collision/queries/search.hpp"
#include "geometry/ray.hpp"

namespace carom::core {

namespace {

class RayQuery {
 public:
  RayQuery(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter)
      : objects_(objects), filter_(filter), ray_{wide(from), wide(to) - wide(from)} {}

  /// Calls `visit(collider, hit)` for the hits up to the fraction `limit`, which it may lower.
  template <class Visit>
  void run(const double& limit, Visit visit) const {
    const SweepGauge gauge({narrow(ray_.from), narrow(ray_.from)}, narrow(ray_.motion));
    walk_colliders(objects_, filter_, gauge, limit,
                   [&](u32 collider, const ColliderRecord& record, const Transform& frame) {
                     const auto hit = cast_ray(ray_, record.outline, frame, limit, tiles_seen(filter_));
                     if (hit && is_accepted(objects_, filter_, collider, hit->part)) visit(collider, *hit);
                   });
  }

  [[nodiscard]] Hit report(u32 collider, const RayHit& hit) const {
    return {party_of(objects_, collider, hit.part), narrow(ray_.from + hit.fraction * ray_.motion), narrow(hit.normal),
            narrow(hit.fraction), narrow(hit.fraction * length(ray_.motion))};
  }

 private:
  const Objects& objects_;
  const Filter& filter_;
  Ray ray_;
};

}  // namespace

std::optional<Hit> first_ray_hit(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter) {
  const RayQuery query(objects, from, to, filter);
  Leader first{.key = 1};
  RayHit best{};
  query.run(first.key, [&](u32 collider, const RayHit& hit) {
    if (!first.is_beaten_by(hit.fraction, collider)) return;
    first = {hit.fraction, collider};
    best = hit;
  });
  if (first.index == none) return std::nullopt;
  return query.report(first.index, best);
}

bool any_ray_hit(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter) {
  double limit = 1;
  RayQuery(objects, from, to, filter).run(limit, [&](u32 /*collider*/, const RayHit& /*hit*/) { limit = -1; });
  return limit < 0;
}

std::vector<Hit> all_ray_hits(const Objects& objects, Vec2 from, Vec2 to, const Filter& filter) {
  const RayQuery query(objects, from, to, filter);
  std::vector<std::pair<u32, RayHit>> found;
  query.run(1.0, [&](u32 collider, const RayHit& hit) { found.emplace_back(collider, hit); });
  sort_items(found, [](const auto& a, const auto& b) {
    return Leader{b.second.fraction, b.first}.is_beaten_by(a.second.fraction, a.first);
  });
  std::vector<Hit> hits;
  hits.reserve(found.size());
  for (const auto& [collider, hit] : found) hits.push_back(query.report(collider, hit));
  return hits;
}

}  // namespace carom::core
