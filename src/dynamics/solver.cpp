#include "dynamics/solver.hpp"

#include "dynamics/direct/long_substeps.hpp"
#include "dynamics/worker.hpp"

namespace carom::core {

namespace {

/// Runs a batch on one thread.
struct Alone {
  template <class Work>
  void for_each(u32 count, u32 /*grain*/, Work work) const {
    work(0U, count, 0U);
  }
};

/// Prefetches a small batch's records in memory order, which is faster than colour by colour. This is best done a few
/// at a time while the previous batch is solved, since a processor drops most of a burst of prefetches.
class Lookahead {
 public:
  Lookahead() = default;
  Lookahead(const Links& links, const Batch& batch) {
    constexpr u32 fits_in_cache = 2000;
    if (batch.contacts.count < fits_in_cache) left_ = batch.contacts.in(links.contacts);
  }

  void fetch(const Objects& objects, const PairCache& pairs, std::size_t most) {
    const std::span<const Link> now = left_.first(std::min(most, left_.size()));
    left_ = left_.subspan(now.size());
    for (const Link& link : now) {
      prefetch(&pairs.contacts[link.record]);
      prefetch(&pairs.contacts[link.record].closing_speed);
      prefetch(&objects.awake_bodies[link.awake_body()].velocity);
      prefetch(&objects.awake_bodies[link.awake_body()].travel);
    }
  }

 private:
  std::span<const Link> left_;
};

void load_bodies(const Objects& objects, std::span<const Twist> starts, Schedule& schedule, float h, u32 begin,
                 u32 end) {
  for (u32 i = begin; i < end; ++i) {
    if (schedule.awake_bodies[i] == none) {
      schedule.velocities[i] = schedule.before[i] = schedule.shifts[i] = {};
      continue;
    }
    const u32 index = schedule.awake_bodies[i] & ~immovable;
    const AwakeBody& awake_body = objects.awake_bodies[index];
    const Twist& velocity = awake_body.velocity;
    // A character may be movable in one link and immovable in another.
    if ((schedule.awake_bodies[i] & immovable) != 0) {
      schedule.velocities[i] = schedule.before[i] = {starts.empty() ? velocity : starts[index], 0};
      schedule.shifts[i] = {};
      continue;
    }
    schedule.before[i] = {velocity, awake_body.inverse_mass};
    schedule.velocities[i] = {
        {velocity.linear + h * awake_body.push.linear, velocity.angular + h * awake_body.push.angular},
        awake_body.inverse_mass};
    schedule.shifts[i] = {awake_body.solved > 0 ? awake_body.travel : Twist{}, awake_body.inverse_inertia};
  }
}

// In a pile some body is always shifting a little, and slow motion is seldom real.
float jitter_of(const Island& island) {
  constexpr float per_contact = 1.0f / 8;
  constexpr float most = 12.5f;
  return clamp(per_contact * static_cast<float>(island.free_contacts), 1, most);
}

void store_bodies(Objects& objects, const Batches& batches, const Schedule& schedule, u32 begin, u32 end) {
  AwakeBody* const awake_bodies = objects.awake_bodies.data();
  const BodyRow* const velocities = schedule.velocities.data();
  const BodyRow* const shifts = schedule.shifts.data();
  const u32* const places = batches.places.data();
  u32 place = none;
  float jitter = 0;
  for (u32 i = begin; i < end; ++i) {
    const u32 index = schedule.awake_bodies[i];
    if ((index & immovable) != 0) continue;
    if (std::exchange(place, places[index]) != places[index]) jitter = jitter_of(batches.islands[places[index]]);
    awake_bodies[index].velocity = velocities[i].twist;
    awake_bodies[index].travel = shifts[i].twist;
    awake_bodies[index].solved = jitter;
  }
}

// Empty lanes cost as much as full ones, and each colour ends in some.
const SolverKernels& kernels_for(const SolverWorkspace& workspace, const Batch& batch) {
  constexpr u32 fills_widest = 100;
  return batch.contacts.count + batch.joints.count >= fills_widest ? workspace.widest_kernels : workspace.kernels;
}

// Returns false, having changed no record, if these are fewer sub-steps than the batch's and prove too few.
template <class Threads>
bool take_substeps(const BatchJob& job, SolverWorkspace& workspace, const Batch& batch, DirectIsland& direct,
                   Threads& threads, Lookahead& next) {
  Schedule& schedule = job.schedule;
  const Substeps& substeps = job.substeps;
  const SolverKernels& kernels = kernels_for(workspace, batch);
  constexpr u32 bodies_per_task = 512;
  const u32 rows_per_task = 128 / kernels.width;
  const u32 bodies = schedule.awake_bodies.size();
  threads.for_each(bodies, bodies_per_task, [&](u32 begin, u32 end, u32) {
    load_bodies(job.objects, workspace.start_velocities, schedule, substeps.h, begin, end);
  });
  const auto run = [&](Pass pass) {
    for (const Group& group : schedule.groups) {
      if (pass == Pass::Solve) next.fetch(job.objects, job.pairs, group.rows * kernels.width / substeps.count + 1);
      threads.for_each(group.rows, rows_per_task, [&](u32 begin, u32 end, u32) {
        kernels.solve_rows[static_cast<u32>(group.kind)](job, group, pass, begin, end);
      });
    }
  };

  const bool has_direct = batch.direct_joints.count + batch.direct_contacts.count > 0;
  if (has_direct && !direct.prepare(job, batch)) return false;
  run(Pass::Prepare);
  const float top_speed = job.objects.tolerances.top_speed;
  for (u32 substep = 1; substep <= substeps.count; ++substep) {
    if (has_direct) direct.foresee(job);
    run(Pass::Solve);
    if (has_direct && !direct.solve(job)) return false;
    threads.for_each(bodies / bodies_at_once, bodies_per_task / 2, [&](u32 begin, u32 end, u32) {
      kernels.advance_bodies(schedule, substeps.h, top_speed, substep == substeps.count, begin, end);
    });
  }
  if (has_direct) direct.finish(job);
  run(Pass::Relax);
  threads.for_each(bodies, bodies_per_task, [&](u32 begin, u32 end, u32) {
    store_bodies(job.objects, workspace.batches, schedule, begin, end);
  });
  return true;
}

void make_schedule(SolverWorkspace& workspace, const Batch& batch, Schedule& schedule) {
  const SolverKernels& kernels = kernels_for(workspace, batch);
  number_solver_bodies(workspace.links, batch, workspace.solver_bodies, schedule);
  arrange_rows(kernels.width, kernels.row_bytes, schedule);
  for (Array<BodyRow>* rows : {&schedule.velocities, &schedule.before, &schedule.shifts})
    rows->resize(schedule.awake_bodies.size());
}

// A batch that is most of one thread's share is divided among all threads, colour by colour.
bool is_shared(const SolverWorkspace& workspace, const Batch& batch) {
  constexpr u32 smallest_shared = 1500;
  const u32 size = batch.contacts.count + batch.joints.count;
  const u32 total = workspace.links.contacts.size() + workspace.links.joints.size();
  return size >= smallest_shared && size >= total / (workspace.team.size() + 1);
}

void make_shared_schedule(const Objects& objects, SolverWorkspace& workspace, const Batch& batch) {
  const Links& links = workspace.links;
  const KnownLinks::Lists lists{batch.contacts.in(links.contacts), batch.joints.in(links.joints),
                                batch.direct_contacts.in(links.contacts), batch.direct_joints.in(links.joints)};
  if (workspace.scheduled.are(lists)) return;
  workspace.scheduled.forget();
  workspace.solver_bodies.fill(objects.awake_bodies.size(), none);
  make_schedule(workspace, batch, workspace.shared_schedule);
  workspace.scheduled.remember(lists);
}

template <class Threads>
void solve_batch(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, const Batch& batch, float dt,
                 Schedule& schedule, DirectIsland& direct, Threads& threads, Lookahead& next) {
  for (const u32 count :
       {substeps_needed(objects, pairs, workspace.links, batch, workspace.start_velocities, dt), batch.substeps}) {
    const Substeps substeps(dt, count, objects.tolerances);
    const BatchJob job{objects, pairs, schedule, substeps, dt, !workspace.impacts.struck.empty()};
    if (take_substeps(job, workspace, batch, direct, threads, next)) return;
  }
}

}  // namespace

void resolve_impacts_and_schedule(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, float dt) {
  const Array<Batch>& batches = workspace.batches.list;
  const Batch* shared =
      std::find_if(batches.begin(), batches.end(), [&](const Batch& batch) { return is_shared(workspace, batch); });
  const auto resolve = [&] {
    resolve_impacts(objects, pairs, workspace.links, workspace.batches, dt, workspace.front, workspace.impacts);
  };
  list_impacts(objects, pairs, workspace.links, workspace.survey, workspace.batches, dt, workspace.team,
               workspace.impacts);
  // An impact that breaks a joint changes its link.
  if (workspace.team.size() == 1 || shared == batches.end() || workspace.links.any_breakable) return resolve();
  workspace.team.for_each(2, 1, [&](u32 task, u32 /*end*/, u32) {
    task == 0 ? resolve() : make_shared_schedule(objects, workspace, *shared);
  });
}

void solve_links(Objects& objects, PairCache& pairs, SolverWorkspace& workspace, float dt) {
  const Array<Batch>& batches = workspace.batches.list;
  if (batches.empty()) return;
  workspace.solver_bodies.fill(objects.awake_bodies.size(), none);
  workspace.start_velocities.resize(objects.any_dominance ? objects.awake_bodies.size() : 0);
  for (u32 i = 0; Twist & velocity : workspace.start_velocities) velocity = objects.awake_bodies[i++].velocity;
  Team& team = workspace.team;
  for (const Batch& batch : batches) {
    if (!is_shared(workspace, batch)) continue;
    Lookahead nothing;
    make_shared_schedule(objects, workspace, batch);
    solve_batch(objects, pairs, workspace, batch, dt, workspace.shared_schedule, workspace.workers[0].direct, team,
                nothing);
  }
  team.for_each(batches.size(), 1, [&](u32 begin, u32 end, u32 worker) {
    const Alone alone;
    Lookahead ahead = batches.size() > 1 ? Lookahead(workspace.links, batches[begin]) : Lookahead();
    for (u32 i = begin; i < end; ++i) {
      ahead.fetch(objects, pairs, batches[i].contacts.count);
      ahead = i + 1 < end ? Lookahead(workspace.links, batches[i + 1]) : Lookahead();
      if (is_shared(workspace, batches[i])) continue;
      SolverWorker& own = workspace.workers[worker];
      make_schedule(workspace, batches[i], own.schedule);
      solve_batch(objects, pairs, workspace, batches[i], dt, own.schedule, own.direct, alone, ahead);
    }
  });
  for (SolverWorker& worker : workspace.workers) worker.direct.hand_over(workspace.impacts.turns);
  for (u32 worker = 1; worker < team.size(); ++worker) workspace.workers[0].reserve_like(workspace.workers[worker]);
  for (u32 worker = 1; worker < team.size(); ++worker) workspace.workers[worker].reserve_like(workspace.workers[0]);
}

}  // namespace carom::core
