#include "arcade/walls.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

auto bump_key(const Bump& bump) { return std::pair(bump.body, bump.target); }

bool is_released(const ArcadeJob& job, const Pair& pair, const Contact& contact) {
  const Objects& objects = job.objects;
  const bool first = objects.bodies[objects.colliders[pair.a].owner].is_arcade();
  const u32 body = objects.colliders[first ? pair.a : pair.b].owner;
  const u32 other = objects.colliders[first ? pair.b : pair.a].owner;
  if (objects.bodies[body].awake_body == none || job.workspace.movements[objects.bodies[body].arcade].needs_solver())
    return false;
  if (job.workspace.movements[objects.bodies[body].arcade].mount == other) return true;
  const Array<Bump>& bumps = job.workspace.bumps;
  const Bump* bump = std::lower_bound(bumps.begin(), bumps.end(), std::pair(body, other),
                                      [](const Bump& each, const auto& key) { return bump_key(each) < key; });
  if (bump == bumps.end() || bump_key(*bump) != std::pair(body, other)) return false;
  const float approach = -dot(objects.awake_bodies[objects.bodies[other].awake_body].velocity.linear, bump->direction);
  return contact.points[0].force + contact.points[1].force == 0 && approach * job.dt < objects.tolerances.overlap;
}

}  // namespace

void release_contact(PairCache& pairs, Links& links, const Link& link) {
  Pair& pair = pairs.awake[link.detail];
  Contact& contact = pairs.contacts[link.record];
  pair.flags.set(PairFlag::Disabled);
  pair.flags.clear(PairFlag::Kept, PairFlag::Touching);
  contact.points[0].force = contact.points[1].force = contact.friction_force = contact.impulse = 0;
  links.any_disabled = true;
}

void release_contacts(const ArcadeJob& job, PairCache& pairs, Links& links) {
  const auto rank = [](const Bump& each) { return std::tuple(bump_key(each), each.direction.x, each.direction.y); };
  sort_items(job.workspace.bumps, [&](auto& x, auto& y) { return rank(x) < rank(y); });
  links.contacts.erase_if([&](const Link& link) {
    if (!link.is_anchored()) return false;
    const Pair& pair = pairs.awake[link.detail];
    if (!pair.flags.has(PairFlag::Arcade) || !is_released(job, pair, pairs.contacts[link.record])) return false;
    release_contact(pairs, links, link);
    return true;
  });
}

}  // namespace carom::core
