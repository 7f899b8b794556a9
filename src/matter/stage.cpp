#include "matter/stage.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "dynamics/motion/motion.hpp"
#include "edit/structure.hpp"
#include "matter/workspace.hpp"
#include "state/engine.hpp"
#include "state/workspace.hpp"

namespace carom::core {

namespace {

/// A cluster with this many motes is shared among the threads. Smaller ones are each stepped by one.
constexpr u32 shared_cluster = 1500;

u32 count_motes(const Edit& edit, const Clusters& clusters, const Cluster& cluster) {
  u32 count = 0;
  for (const u64 entry : cluster.blobs) {
    const Blob& blob = clusters.blobs[item_of(entry)];
    count +=
        blob.is_soft() ? static_cast<u32>(edit.state.things.find<SoftBodies>()->nodes[blob.thing].size()) : blob.count;
  }
  return count;
}

MatterView open_view(Edit& edit, MatterWorkspace& workspace, float dt) {
  Stores& things = edit.state.things;
  for (const Blob& blob : workspace.clusters.blobs) {
    if (!blob.is_active) continue;
    if (blob.is_soft()) {
      SoftBodies& softs = things.edit<SoftBodies>();
      workspace.nodes.resize(softs.pool.end());
      workspace.soft_quiet_times.resize(softs.pool.end());
      workspace.nodes[blob.thing] = softs.nodes.edit(blob.thing).data();
      softs.pins.edit(blob.thing).erase_if([&](const SoftPin& pin) {
        return pin.body && !edit.objects.bodies.holds(pin.body);
      });
      continue;
    }
    Fluids& fluids = things.edit<Fluids>();
    workspace.particles.resize(fluids.pool.end());
    workspace.grains.resize(fluids.pool.end());
    workspace.particles[blob.thing] = fluids.particles.edit(blob.thing).data();
    workspace.grains[blob.thing] = fluids.grains.edit(blob.thing).data();
    if (fluids.pool[blob.thing].resting_box) fluids.pool.edit(blob.thing).resting_box = {};
  }
  return {edit.objects,
          edit.pairs,
          edit.engine.workspace->solver.links,
          workspace.clusters,
          things.find<Fluids>(),
          things.find<SoftBodies>(),
          workspace.particles,
          workspace.grains,
          workspace.nodes,
          workspace.soft_quiet_times,
          dt};
}

void step_clusters(Edit& edit, MatterWorkspace& workspace, float dt) {
  Team& team = edit.engine.workspace->team;
  const MatterView view = open_view(edit, workspace, dt);
  workspace.small_clusters.clear();
  for (u32 i = 0; i < workspace.clusters.list.size(); ++i) {
    if (count_motes(edit, workspace.clusters, workspace.clusters.list[i]) < shared_cluster) {
      workspace.small_clusters.push_back(i);
    } else {
      workspace.steppers[0].step(view, i, &team);
    }
  }
  team.for_each(workspace.small_clusters.size(), 1, [&](u32 begin, u32 end, u32 worker) {
    for (u32 i = begin; i < end; ++i) workspace.steppers[worker].step(view, workspace.small_clusters[i], nullptr);
  });
  for (ClusterStepper& stepper : workspace.steppers) {
    workspace.reports.append(stepper.reports);
    workspace.touches.append(stepper.touches());
    stepper.reports.clear();
    stepper.touches().clear();
  }
  sort_items(workspace.reports, [](const MoverReport& a, const MoverReport& b) {
    return std::pair(a.body, a.cluster) < std::pair(b.body, b.cluster);
  });
}

void store_soft_bodies(Edit& edit, const MatterWorkspace& workspace) {
  for (const Blob& blob : workspace.clusters.blobs) {
    if (!blob.is_soft() || !blob.is_active) continue;
    SoftBodies& softs = edit.state.things.edit<SoftBodies>();
    SoftRecord& record = softs.pool.edit(blob.thing);
    record.box = box_around(softs.nodes[blob.thing]);
    record.quiet_time = max(workspace.soft_quiet_times[blob.thing], 0);
    record.is_set_aside = workspace.soft_quiet_times[blob.thing] < 0;
    if (!record.is_set_aside) continue;
    edit.state.pending_events.push_back({.type = EventType::OutOfRange,
                                         .point = center_of(record.box),
                                         .tag = record.tag,
                                         .soft_body = softs.pool.id_of(blob.thing)});
  }
}

bool is_sound(const Twist& twist) {
  return abs(twist.linear.x) + abs(twist.linear.y) + abs(twist.angular) < largest_amount;
}

void push_character(Edit& edit, const MoverReport& report) {
  Objects& objects = edit.objects;
  const BodyRecord& body = objects.bodies[report.body];
  ArcadeBody& arcade = objects.arcade[body.arcade];
  const Vec2 up = normalized(-objects.settings.gravity, {0, up_of(objects)});
  const Bounds box = body.first_collider == none ? Bounds{}
                                                 : bounds_of(objects.colliders[body.first_collider].outline.piece,
                                                             {{}, report.mover.pose.rotation});
  const auto [low, high] = std::minmax({dot(box.min, up), dot(box.max, up)});
  if (high > low && !arcade.settings.ignore_zones)
    arcade.soaked = clamp((max(report.mover.waterline, low) - low) / (high - low), 0, 1);
  if (report.mover.is_borne && arcade.settings.platformer && !arcade.platformer.jumping)
    arcade.platformer.coyote = max(arcade.platformer.coyote, max(arcade.settings.platformer->coyote_time, 1e-3f));
  if (!is_sound(report.mover.impulse)) return;
  const Vec2 range{objects.tolerances.range, objects.tolerances.range};
  arcade.shove = min(max(report.mover.inverse_mass * report.mover.lead.linear, -range), range);
  execute(edit, command::ApplyImpulse{objects.bodies.id_of(report.body), report.mover.impulse.linear, {}, 0});
}

}  // namespace

void gather_matter(Edit& edit, float dt) {
  Workspace& shared = *edit.engine.workspace;
  if (shared.matter == nullptr) {
    shared.matter = make_shared_on<MatterWorkspace>(shared.heap, shared.heap);
    shared.matter->steppers.reserve(shared.team.size());
    for (u32 i = 0; i < shared.team.size(); ++i)
      shared.matter->steppers.emplace_back(shared.heap, CAROM_KERNELS(matter_kernels, shared.lane_width));
  }
  shared.matter->dt = dt;
  shared.matter->reports.clear();
  shared.matter->touches.clear();
  shared.matter->clusters.gather(edit, dt);
}

void advance_matter(Edit& edit, float dt) {
  MatterWorkspace& workspace = *edit.engine.workspace->matter;
  SolverWorkspace& solver = edit.engine.workspace->solver;
  Objects& objects = edit.objects;
  workspace.clusters.couple(edit, solver.links, solver.islands);
  if (workspace.clusters.list.empty()) return;
  step_clusters(edit, workspace, dt);
  store_soft_bodies(edit, workspace);
  const float fall = motion_job(objects, dt).fall;
  for (const MoverReport& report : workspace.reports) {
    const Mover& mover = report.mover;
    if (mover.inverse_mass == 0 || mover.is_character || !is_sound(mover.impulse)) continue;
    AwakeBody& body = objects.awake_bodies[mover.awake_body];
    const Twist change{mover.inverse_mass / dt * mover.impulse.linear,
                       mover.inverse_inertia / dt * mover.impulse.angular};
    body.push = {body.push.linear + change.linear, body.push.angular + change.angular};
    body.travel = {body.travel.linear + fall * change.linear, body.travel.angular + fall * change.angular};
    body.stir();
  }
  // `correct_paths` moves bodies without the solver's knowing.
  for (const Cluster& cluster : workspace.clusters.list) {
    for (const u64 entry : cluster.contacts)
      edit.pairs.contacts[solver.links.contacts[item_of(entry)].record].slide_limit = not_to_be_kept;
  }
}

// Toward the forecast, but by no more than the unevenness can explain: the rest is the solver's better knowledge.
void correct_paths(Edit& edit) {
  const MatterWorkspace& workspace = *edit.engine.workspace->matter;
  const float lead = motion_job(edit.objects, workspace.dt).fall / workspace.dt;
  for (const MoverReport& report : workspace.reports) {
    const Mover& mover = report.mover;
    if (mover.inverse_mass == 0 || mover.is_character || !is_sound(mover.shift)) continue;
    Twist& travel = edit.objects.awake_bodies[mover.awake_body].travel;
    const float most = mover.inverse_mass * length(mover.lead.linear - lead * mover.impulse.linear);
    const float most_turn = mover.inverse_inertia * abs(mover.lead.angular - lead * mover.impulse.angular);
    const Vec2 lack = mover.shift.linear - travel.linear;
    travel.linear += length(lack) > most ? most / length(lack) * lack : lack;
    travel.angular += clamp(mover.shift.angular - travel.angular, -most_turn, most_turn);
  }
}

void settle_matter(Edit& edit) {
  MatterWorkspace& workspace = *edit.engine.workspace->matter;
  Objects& objects = edit.objects;
  for (ArcadeBody& arcade : objects.arcade) {
    if (objects.bodies[arcade.body].awake_body == none) continue;
    arcade.soaked = 0;
    arcade.shove = {};
  }
  for (const MoverReport& report : workspace.reports) {
    if (!report.mover.is_character) follow_body(edit, workspace, report);
    if (report.mover.inverse_mass == 0) continue;
    if (report.mover.is_character) {
      push_character(edit, report);
    } else if (report.sleeps) {
      put_to_sleep(objects, report.body);
    }
  }
  if (edit.state.things.find<SoftBodies>() != nullptr) report_soft_touches(edit, workspace);
}

}  // namespace carom::core
