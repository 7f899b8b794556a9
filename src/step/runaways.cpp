#include "step/runaways.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "edit/structure.hpp"
#include "state/solver_cache.hpp"
#include "state/state.hpp"

namespace carom::core {

namespace {

/// The likeliest cause is the body whose joint is pulled farthest apart, or else the lightest body.
struct Suspect {
  float tear = 0;
  float inverse_mass = 0;
  u32 body = none;

  [[nodiscard]] auto rank() const { return std::tuple(tear, inverse_mass, body); }
};

bool has_diverged(const Objects& objects, u32 end) {
  return (end & immovable) == 0 && objects.awake_bodies[end].flags.has(AwakeBodyFlag::Diverged);
}

float tear_of(const Objects& objects, const Link& link) {
  const JointRecord& joint = objects.joints[link.record];
  const Vec2 apart = apply(end_pose(objects, link.b, joint.ends[1]), joint.arm_b) -
                     apply(end_pose(objects, link.a, joint.ends[0]), joint.arm_a);
  const float tear = length(apart) - joint.length;
  return tear > objects.tolerances.meter ? tear : 0;
}

void list_culprits(const Objects& objects, SolverWorkspace& workspace, Array<u32>& culprits) {
  find_islands(objects.awake_bodies.size(), workspace.links, workspace.islands);
  Array<Suspect> by_island(objects.heap);
  by_island.fill(objects.awake_bodies.size(), {});
  const auto accuse = [&](u32 awake_body, float tear) {
    if (!has_diverged(objects, awake_body)) return;
    const Suspect suspect{tear, objects.awake_bodies[awake_body].inverse_mass, objects.awake_bodies[awake_body].body};
    Suspect& first = by_island[workspace.islands.roots[awake_body]];
    if (suspect.rank() > first.rank()) first = suspect;
  };
  for (u32 awake_body = 0; awake_body < objects.awake_bodies.size(); ++awake_body) accuse(awake_body, 0);
  for (const Link& link : workspace.links.joints) {
    for (const u32 end : {link.a, link.b}) accuse(end, tear_of(objects, link));
  }
  for (const Suspect& suspect : by_island) {
    if (suspect.body != none) culprits.push_back(suspect.body);
  }
}

// A follower that is only carried out of range by its parent is not a runaway.
bool has_left(const Objects& objects, const AwakeBody& awake_body) {
  const Vec2 position = awake_body.placement.pose.position;
  if (max(abs(position.x), abs(position.y)) <= objects.tolerances.range) return false;
  if (awake_body.flags.has(AwakeBodyFlag::Follower)) return !objects.bodies[awake_body.body].velocity.is_zero();
  return awake_body.flags.has(AwakeBodyFlag::Dynamic, AwakeBodyFlag::Arcade) || !awake_body.velocity.is_zero();
}

Party party_of_body(const Objects& objects, u32 body) {
  return body == none ? Party{} : Party{.body = objects.bodies.id_of(body), .body_tag = objects.bodies[body].tag};
}

}  // namespace

void clear_diverged(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, Array<u32>& culprits) {
  culprits.clear();
  list_culprits(objects, workspace, culprits);
  const auto is_concerned = [&](const Link& link) {
    return has_diverged(objects, link.a) || has_diverged(objects, link.b);
  };
  for (const Link& link : workspace.links.contacts) {
    if (!is_concerned(link)) continue;
    Contact& contact = pairs.contacts[link.record];
    contact = {.normal = contact.normal};
    pairs.awake[link.detail].flags.clear(PairFlag::Kept);
  }
  for (const Link& link : workspace.links.joints) {
    if (!is_concerned(link)) continue;
    JointRecord& joint = objects.joints.edit(link.record);
    for_each_cached(joint, [](float& force) { force = 0; });
    joint.reaction = {};
    if (!(abs(joint.winding) <= largest_angle)) joint.winding = 0;
  }
  for (AwakeBody& awake_body : objects.awake_bodies) awake_body.flags.clear(AwakeBodyFlag::Diverged);
}

void set_runaways_aside(Edit& edit, Array<u32>& runaways) {
  const Objects& objects = edit.objects;
  for (const AwakeBody& awake_body : objects.awake_bodies) {
    if (has_left(objects, awake_body)) runaways.push_back(awake_body.body);
  }
  // Children first, so that a long chain of them is not walked once for each.
  sort_items(runaways, [&](u32 x, u32 y) {
    return std::pair(objects.bodies[y].level, x) < std::pair(objects.bodies[x].level, y);
  });
  for (const u32 body : std::span(runaways.begin(), std::unique(runaways.begin(), runaways.end()))) {
    const u32 parent = objects.bodies[body].parent;
    set_aside(edit, body);
    edit.state.events.push_back({.type = EventType::OutOfRange,
                                 .a = party_of_body(objects, body),
                                 .b = party_of_body(objects, objects.bodies[body].parent == parent ? none : parent),
                                 .point = origin_of(objects, body).position});
  }
}

}  // namespace carom::core
