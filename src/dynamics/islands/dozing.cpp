#include "dynamics/islands/dozing.hpp"

namespace carom::core {

void hold_dozing_islands(Objects& objects, SolverWorkspace& workspace) {
  Array<AwakeBody>& bodies = objects.awake_bodies;
  workspace.islands.found = false;
  find_islands(bodies.size(), workspace.links, workspace.islands);
  const Array<u32>& roots = workspace.islands.roots;
  Array<u32>& restless = workspace.solver_bodies;
  restless.fill(bodies.size(), 0);
  for (u32 i = 0; i < bodies.size(); ++i) restless[roots[i]] |= bodies[i].is_dozing() ? 0U : 1U;
  for (u32 i = 0; i < bodies.size(); ++i) {
    if (restless[roots[i]] != 0 && bodies[i].is_dozing()) bodies[i].stir();
  }
  stop_dozers(objects);
  workspace.links.contacts.erase_if([&](const Link& link) { return bodies[link.awake_body()].is_dozing(); });
}

void stop_dozers(Objects& objects) {
  for (AwakeBody& awake_body : objects.awake_bodies) {
    if (awake_body.is_dozing()) awake_body.velocity = awake_body.travel = awake_body.push = {};
  }
}

void note_quiet_times(const Objects& objects, SolverWorkspace& workspace) {
  workspace.quiet_times.clear();
  for (u32 i = 0; i < objects.awake_bodies.size(); ++i) {
    const AwakeBody& awake_body = objects.awake_bodies[i];
    if (awake_body.flags.has(AwakeBodyFlag::Dynamic) && objects.bodies[awake_body.body].sleep_speed > 0)
      workspace.quiet_times.push_back({i, awake_body.quiet_time});
  }
}

void apply_sleep_speeds(Objects& objects, const SolverWorkspace& workspace, float dt) {
  for (const auto& [index, before] : workspace.quiet_times) {
    AwakeBody& awake_body = objects.awake_bodies[index];
    const Twist& velocity = awake_body.velocity;
    const float speed = length(velocity.linear) + abs(velocity.angular) * awake_body.placement.reach;
    awake_body.quiet_time = speed < objects.bodies[awake_body.body].sleep_speed ? before + dt : min(before, 0);
  }
}

}  // namespace carom::core
