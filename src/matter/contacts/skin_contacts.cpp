// A point is in a soft body if it is behind the nearest side. Sub-steps are short enough for it never to get deep.
#include "matter/contacts/skin_contacts.hpp"

#include "bodies/mixing.hpp"

namespace carom::core {

float SkinContacts::resolve(Swarm& swarm, std::span<const SolidPiece> solids, std::span<Candidate> run) {
  const Substance& body = swarm.substances[swarm.substance_of[run[0].from]];
  const bool is_corner = run[0].point >= corner_mark;
  const SolidPiece* solid = is_corner ? &solids[(run[0].point - corner_mark) / most_corners] : nullptr;
  Mover* mover = is_corner ? &swarm.rigid.movers[solid->mover] : nullptr;
  Mote* mote = is_corner ? nullptr : &swarm.motes[run[0].point];
  const Substance* other = is_corner ? nullptr : &swarm.substances[swarm.substance_of[run[0].point]];
  const Vec2 point = is_corner ? apply(mover->pose, solid->core.corners[run[0].point % most_corners]) : mote->position;
  // The two faces of a cut lie on each other.
  const float radius = is_corner ? solid->radius : other == &body ? 0 : other->radius;

  // Of two sides that share the nearest node, the one that faces the point more says whether it is inside.
  const Candidate* nearest = nullptr;
  const float farthest = radius + (other == &body ? deepest_own_bite : deepest_bite) * body.spacing;
  float least = farthest * farthest;
  float height = 0;
  for (const Candidate& each : run) {
    const Vec2 a = swarm.motes[each.from].position;
    const Vec2 b = swarm.motes[each.to].position;
    const float share = nearest_share(a, b, point);
    const Vec2 gap = point - (share == 1 ? b : a + share * (b - a));
    if (!(dot(gap, gap) <= least)) continue;
    const float above = cross(gap, normalized(b - a));
    if (dot(gap, gap) == least && abs(above) <= abs(height)) continue;
    std::tie(nearest, least, height) = std::tuple(&each, dot(gap, gap), above);
  }
  if (nearest == nullptr) return farthest - radius;
  const float distance = height < 0 ? -sqrt(least) : sqrt(least);
  const float gap = distance - radius;
  const Tolerances& tolerances = swarm.objects->tolerances;
  Mote& a = swarm.motes[nearest->from];
  Mote& b = swarm.motes[nearest->to];
  const float share = nearest_share(a.position, b.position, point);
  const bool is_at_node = share == 0 || share == 1;
  // Within its own outline, the nearest side may be one that is left out.
  if (other == &body && is_at_node) return 0;
  if (!run[0].is_noted && gap < tolerances.release) {
    run[0].is_noted = true;
    swarm.touches.push_back(
        is_corner ? touch_with(swarm, body, *solid)
                  : NotedTouch{std::min(body.thing, other->thing), {{}, {std::max(body.thing, other->thing), 1}}});
  }
  if (!(gap < 0)) return gap - tolerances.release;

  const Vec2 outward = normalized(perpendicular(a.position - b.position));
  const Vec2 normal = is_at_node && abs(distance) > tolerances.overlap
                          ? (point - (share == 0 ? a.position : b.position)) / distance
                          : outward;
  const Vec2 tangent = perpendicular(normal);
  const float weight_a = (1 - share) * swarm.inverse_masses[nearest->from];
  const float weight_b = share * swarm.inverse_masses[nearest->to];
  const float side_mobility = (1 - share) * weight_a + share * weight_b;
  const float own = is_corner ? 0 : swarm.inverse_masses[run[0].point];
  const Vec2 arm = is_corner ? point - radius * normal - mover->pose.position : Vec2{};
  const auto mobility = [&](Vec2 direction) {
    return side_mobility + (is_corner ? mover->mobility(arm, direction) : own);
  };
  const Vec2 relative =
      (is_corner ? mover->velocity_at(arm) : mote->velocity) - (a.velocity + share * (b.velocity - a.velocity));
  const float h = swarm.h;
  const float stopped = clamp(-dot(relative, normal), 0, -gap / h);
  const float push = stopped / mobility(normal);
  const float hold = -(dot(relative, tangent) - (is_corner ? -solid->surface_speed : 0)) / mobility(tangent);
  const float friction = mixed(swarm.objects->settings.friction_mix, body.friction,
                               is_corner ? solid->friction : other->friction, most_friction);
  const Vec2 impulse =
      push * normal +
      (!is_corner && other->is_liquid ? other->stickiness * hold : clamp(hold, -friction * push, friction * push)) *
          tangent;
  const Vec2 shove =
      h * impulse + min(-gap - h * stopped, h * unburying_speed * tolerances.meter) / (side_mobility + own) * normal;
  a = {a.position - weight_a * shove, a.velocity - weight_a * impulse};
  b = {b.position - weight_b * shove, b.velocity - weight_b * impulse};
  if (is_corner) {
    swarm.rigid.push(*mover, impulse, cross(arm, impulse));
    mover->is_borne |= dot(normal, normalized(swarm.objects->settings.gravity)) < -0.7f;
  } else {
    *mote = {mote->position + own * shove, mote->velocity + own * impulse};
  }
  return 0;
}

void SkinContacts::resolve(Swarm& swarm, std::span<const SolidPiece> solids) {
  for (Run& run : runs_) {
    run.clearance -= swarm.skin_stride;
    if (run.clearance <= 0) run.clearance = resolve(swarm, solids, {&candidates_[run.first], run.count});
  }
}

}  // namespace carom::core
