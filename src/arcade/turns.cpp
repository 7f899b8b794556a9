#include "arcade/turns.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

using Progress = Movement::Progress;

u32 arcade_of(const Objects& objects, const Proxy& proxy) {
  return objects.bodies[objects.awake_bodies[proxy.awake_body].body].arcade;
}

// The direction from `own` toward the nearest part of `other`.
Vec2 way_between(const Proxy& own, const Proxy& other) {
  const Vec2 center = center_of(own.tight);
  const Vec2 nearest = min(max(center, other.tight.min), other.tight.max);
  return (other.kind == PieceKind::Circle || nearest == center ? center_of(other.tight) : nearest) - center;
}

bool goes_before(const ArcadeJob& job, u32 own_proxy, u32 other_proxy, const Movement& movement,
                 const Movement& other) {
  const Proxy& mine = job.objects.proxies[own_proxy];
  const Proxy& theirs = job.objects.proxies[other_proxy];
  if ((theirs.mask & mine.layer) == 0 || other.glides) return true;
  if (other.bearing.weightless && !movement.bearing.weightless && lands_on(job, own_proxy, other_proxy)) return true;
  const Vec2 way = way_between(mine, theirs);
  return dot(way, movement.intended) > 0 && dot(way, other.intended) > 0;
}

bool overlap_as_circles(const Proxy& x, const Proxy& y, float least) {
  const float reach = 0.5f * ((x.tight.max.x - x.tight.min.x) + (y.tight.max.x - y.tight.min.x)) - least;
  const Vec2 apart = center_of(x.tight) - center_of(y.tight);
  return x.kind == PieceKind::Circle && y.kind == PieceKind::Circle && dot(apart, apart) < reach * reach;
}

// Lists the bodies that go before this one. Returns whether it may meet any arcade body at all.
bool list_leaders(const ArcadeJob& job, u32 index) {
  const Objects& objects = job.objects;
  ArcadeWorkspace& workspace = job.workspace;
  Movement& movement = workspace.movements[index];
  const ArcadeBody& arcade = objects.arcade[index];
  movement.first_leader = workspace.leaders.size();
  bool meets_any = is_attached(objects, arcade);
  const auto add = [&](u32 other) { workspace.leaders.push_back(u64{objects.arcade[other].body} << 32 | other); };
  if (const u32 leader = leader_of(objects, arcade); leader != none) {
    meets_any = true;
    add(leader);
  }
  const u32 first_ahead = workspace.leaders.size();
  for_each_collider(objects, arcade.body, [&](u32 collider) {
    const u32 own = objects.colliders[collider].proxy;
    const Proxy& mine = objects.proxies[own];
    if (!mine.flags.has(ProxyFlag::Arcade)) return;
    const Bounds reach = swept(grown(mine.tight, objects.tolerances.margin), movement.intended);
    for_each_image(objects, arcade.body, reach, [&](int image, const Bounds& box) {
      search_awake(job, own, box, [&](u32 proxy) {
        const Proxy& theirs = objects.proxies[proxy];
        if (!theirs.flags.has(ProxyFlag::Arcade) || theirs.awake_body == mine.awake_body ||
            !seeks(filter_of(objects, mine), filter_of(objects, theirs)))
          return;
        const u32 other_index = arcade_of(objects, theirs);
        const Movement& other = workspace.movements[other_index];
        if (!overlaps(swept(theirs.tight, other.intended), box)) return;
        meets_any = true;
        if (movement.pushes && other.pushes)
          movement.pressed |= overlap_as_circles(mine, theirs, objects.tolerances.overlap);
        // A positive image lies toward +x, and a negative one toward -x.
        const bool is_ahead =
            image == 0 ? goes_before(job, own, proxy, movement, other)
                       : dot(movement.intended, other.intended) > 0 && (image > 0) == (movement.intended.x > 0);
        if (is_ahead) add(other_index);
      });
    });
  });
  movement.end_leader = workspace.leaders.size();
  sort_items(std::span(workspace.leaders.begin() + first_ahead, workspace.leaders.end()));
  return meets_any;
}

// Whether the body rides on one that is waiting for others to move, and so cannot move before that one.
bool rides_on_visited(const ArcadeJob& job, u32 index) {
  for (int level = 0; level < most_riders && index != none; ++level) {
    if (job.workspace.movements[index].progress != Progress::Waiting)
      return job.workspace.movements[index].progress == Progress::Visited;
    index = leader_of(job.objects, job.objects.arcade[index]);
  }
  return false;
}

// Depth first. In a cycle, the body that was reached first goes last.
void order_after_leaders(const ArcadeJob& job, u32 first) {
  ArcadeWorkspace& workspace = job.workspace;
  Array<u32>& stack = workspace.pending;
  workspace.movements[stack.push_back(first)].progress = Progress::Visited;
  while (!stack.empty()) {
    Movement& movement = workspace.movements[stack.back()];
    if (movement.first_leader == movement.end_leader) {
      movement.progress = Progress::Ordered;
      workspace.order.push_back(stack.pop_back());
      continue;
    }
    const auto leader = static_cast<u32>(workspace.leaders[movement.first_leader++]);
    if (workspace.movements[leader].progress == Progress::Waiting && !rides_on_visited(job, leader))
      workspace.movements[stack.push_back(leader)].progress = Progress::Visited;
  }
}

}  // namespace

u32 leader_of(const Objects& objects, const ArcadeBody& arcade) {
  u32 body = objects.bodies.holds(arcade.status.support.body) ? arcade.status.support.body.index : none;
  if (is_attached(objects, arcade)) body = objects.bodies[objects.bodies[arcade.body].parent].anchor;
  const bool leads = body != none && objects.bodies[body].is_arcade() && objects.bodies[body].awake_body != none;
  return leads ? objects.bodies[body].arcade : none;
}

bool lands_on(const ArcadeJob& job, u32 faller, u32 lift) {
  const Objects& objects = job.objects;
  const u32 index = arcade_of(objects, objects.proxies[faller]);
  const Bearing& bearing = job.workspace.movements[index].bearing;
  if (bearing.weightless || objects.arcade[index].status.grounded ||
      !job.workspace.movements[arcade_of(objects, objects.proxies[lift])].bearing.weightless)
    return false;
  const Vec2 way = way_between(objects.proxies[faller], objects.proxies[lift]);
  return -dot(way, bearing.up) > abs(dot(way, bearing.right));
}

void order_turns(const ArcadeJob& job) {
  ArcadeWorkspace& workspace = job.workspace;
  workspace.leaders.clear();
  sort_items(workspace.waiting);
  for (const u64 key : workspace.waiting) {
    const auto index = static_cast<u32>(key);
    Movement& movement = workspace.movements[index];
    movement.meets_others = list_leaders(job, index);
    if (movement.meets_others) continue;
    movement.progress = Progress::Ordered;
    workspace.order.push_back(index);
  }
  for (const u64 key : workspace.waiting) {
    if (workspace.movements[static_cast<u32>(key)].progress == Progress::Waiting)
      order_after_leaders(job, static_cast<u32>(key));
  }
}

}  // namespace carom::core
