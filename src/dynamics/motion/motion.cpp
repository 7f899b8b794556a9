#include "dynamics/motion/motion.hpp"

#include "dynamics/worker.hpp"

namespace carom::core {

namespace {

constexpr u32 awake_bodies_per_task = 768;

}  // namespace

MotionJob motion_job(Objects& objects, float dt) {
  // A free body falls as far as sub-steps would take it, so that its path has no kink where a contact begins.
  const auto substeps = static_cast<float>(usual_substeps(dt));
  return {objects.awake_bodies, objects.tolerances, objects.settings.gravity, dt,
          dt * dt * (substeps + 1) / (2 * substeps)};
}

void begin_motion(Objects& objects, SolverWorkspace& workspace, float dt, u32 first) {
  const MotionJob job = motion_job(objects, dt);
  workspace.team.for_each(objects.awake_bodies.size() - first, awake_bodies_per_task, [&](u32 begin, u32 end, u32) {
    workspace.kernels.begin_motion(job, first + begin, first + end);
  });
  if (objects.settings.mode == Mode::Simulate) return;
  for (AwakeBody& awake_body : objects.awake_bodies) {
    if (awake_body.flags.has(AwakeBodyFlag::Dynamic)) awake_body.travel = {};
  }
}

bool finish_motion(Objects& objects, SolverWorkspace& workspace, float dt) {
  const MotionJob job = motion_job(objects, dt);
  for (SolverWorker& worker : workspace.workers) {
    worker.fast.clear();
    worker.fast.reserve(objects.awake_bodies.size());
  }
  std::atomic<bool> any_runaway{false};
  workspace.team.for_each(objects.awake_bodies.size(), awake_bodies_per_task, [&](u32 begin, u32 end, u32 worker) {
    if (workspace.kernels.finish_motion(job, begin, end, workspace.workers[worker].fast)) any_runaway = true;
  });
  return any_runaway;
}

}  // namespace carom::core
