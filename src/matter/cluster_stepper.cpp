#include "matter/cluster_stepper.hpp"

namespace carom::core {

namespace {

/// In spacings: how far a mote may stray in a round by its speed, and beyond that by what pushes it.
constexpr float round_travel = 1.5f;
constexpr float round_slack = 0.35f;
/// In spacings: how far a particle may go in a sub-step, or a jet would land too deep in a pool and be shot out again.
/// That takes at most so many times the sub-steps that sound needs.
constexpr float particle_travel = 0.4f;
constexpr float most_for_jets = 2;
/// In seconds.
constexpr float longest_round = 1 / 55.f;
/// In spacings: how far anything may go toward a soft body in a sub-step, as long as these many a second are enough.
constexpr float skin_travel = 0.25f;
constexpr float most_substeps_for_speed = 12'000;
constexpr float most_substeps_a_second = 1e6f;
/// In metres a second: a cluster is still while none of it is faster than the first, and its mean is below the second.
constexpr float still_top_speed = 0.04f;
constexpr float still_mean_speed = 0.006f;
constexpr u32 drift_groups_per_task = 512;

bool is_somewhere(const Mote& mote) {
  return abs(mote.position.x) < 0.5f * nowhere && abs(mote.position.y) < 0.5f * nowhere;
}

struct Spread {
  Bounds box = empty_bounds;
  Vec2 mean{};
  /// The most that any differs from it.
  float speed = 0;
};

// The middle of the velocities makes the largest difference nearly the least.
Spread spread_of(std::span<const Mote> motes) {
  Spread spread;
  Bounds velocities = empty_bounds;
  for (const Mote& mote : motes) {
    if (!is_somewhere(mote)) continue;
    spread.box = merged({mote.position, mote.position}, spread.box);
    velocities = merged({mote.velocity, mote.velocity}, velocities);
  }
  if (velocities.min.x > velocities.max.x) return {{}};
  spread.mean = center_of(velocities);
  float most = 0;
  for (const Mote& mote : motes)
    most = max(is_somewhere(mote) ? dot(mote.velocity - spread.mean, mote.velocity - spread.mean) : 0, most);
  spread.speed = sqrt(most);
  return spread;
}

u32 substeps_for(float dt, float longest) {
  return static_cast<u32>(clamp(std::ceil(dt / longest), 1, max(dt * most_substeps_a_second, 1)));
}

}  // namespace

void ClusterStepper::load(const MatterView& view, const Cluster& cluster) {
  Bounds box = empty_bounds;
  for (const u64 entry : cluster.blobs) box = merged(box, view.clusters.blobs[item_of(entry)].box);
  // A round number, so that going there and back loses nothing.
  const auto unit = narrow(power_of_two_from(wide(max(box.max.x - box.min.x, box.max.y - box.min.y))));
  swarm_.origin = unit * Vec2{std::trunc(center_of(box).x / unit), std::trunc(center_of(box).y / unit)};
  swarm_.objects = &view.objects;
  swarm_.motes.clear();
  swarm_.inverse_masses.clear();
  swarm_.substance_of.clear();
  swarm_.substances.clear();
  swarm_.holders.clear();
  swarm_.skin_nodes.clear();
  swarm_.rigid.load(view.objects, view.pairs, view.links, cluster, swarm_.origin, view.dt);
  const float for_sound = particles_.load(view.fluids, view.clusters, cluster, swarm_);
  float finest_fluid = huge;
  for (const Substance& each : swarm_.substances) finest_fluid = min(finest_fluid, each.spacing);
  const float for_jets = particle_travel * finest_fluid / max(spread_of(swarm_.motes).speed, 1e-3f);
  const u32 for_fluids = substeps_for(view.dt, clamp(for_jets, for_sound / most_for_jets, for_sound));
  float longest = softs_.load(view.softs, view.clusters, cluster, swarm_);
  finest_ = huge;
  for (const Substance& each : swarm_.substances) finest_ = min(finest_, each.spacing);
  float speed = 0;
  if (!swarm_.skin_nodes.empty()) {
    const Spread spread = spread_of(swarm_.motes);
    speed = 2 * spread.speed;
    for (const Mover& mover : swarm_.rigid.movers)
      speed = max(speed, spread.speed + length(mover.velocity.linear - spread.mean));
    longest = min(longest, max(skin_travel * finest_ / max(speed, 1e-9f), 1 / most_substeps_for_speed));
  }
  fluid_stride_ = (substeps_for(view.dt, longest) + for_fluids - 1) / for_fluids;
  substeps_ = fluid_stride_ * for_fluids;
  swarm_.h = view.dt / static_cast<float>(substeps_);
  swarm_.skin_stride = max(skin_travel * finest_, speed * swarm_.h);
  while (swarm_.motes.size() % mote_group != 0) swarm_.motes.push_back({{nowhere, nowhere}, {}});
  if (swarm_.particle_count > 0) particles_.prepare(*view.fluids, swarm_, view.dt / static_cast<float>(for_fluids));
  swarm_.rigid.add_rows(swarm_.h);
}

u32 ClusterStepper::begin_round(u32 substeps_left) {
  const Spread spread = spread_of(swarm_.motes);
  const u32 rounds = substeps_for(static_cast<float>(substeps_left) * swarm_.h,
                                  min(round_travel * finest_ / max(spread.speed, 1e-9f), longest_round));
  const u32 substeps = (substeps_left + rounds - 1) / rounds;
  swarm_.drift = spread.mean;
  swarm_.round_time = static_cast<float>(substeps) * swarm_.h;
  swarm_.leash = spread.speed * swarm_.round_time + round_slack * finest_;
  if (swarm_.particle_count > 0) particles_.begin_round(swarm_);
  softs_.begin_round(swarm_);
  // Lanes read a little past the end.
  swarm_.anchors.resize(swarm_.motes.size() + 1);
  for (u32 i = 0; i < swarm_.motes.size(); ++i) swarm_.anchors[i] = swarm_.motes[i].position;
  swarm_.anchors.back() = {};
  solids_.begin_round(swarm_, spread.box);
  // After the nodes have been paired with the solids, which so still stop them.
  skins_.part_merged(swarm_);
  skins_.begin_round(swarm_, solids_.solids);
  return substeps;
}

bool ClusterStepper::drift(float round_age, bool must) {
  const Vec2 carried = round_age * swarm_.drift;
  for (const Mover& mover : swarm_.rigid.movers) {
    const Twist moved{mover.shift.linear + swarm_.h * mover.velocity.linear - mover.anchor.linear,
                      mover.shift.angular + swarm_.h * mover.velocity.angular - mover.anchor.angular};
    if (!must && mover.reach > 0 && mover.inverse_mass > 0 &&
        length(moved.linear - carried) + abs(moved.angular) * mover.reach > mover.leash)
      return false;
  }
  const u32 groups = swarm_.motes.size() / mote_group;
  const auto move = [&](float h) {
    const DriftJob job{swarm_.motes.data(), swarm_.anchors.data(), h, carried};
    std::atomic<bool> strays{false};
    swarm_.for_each(groups, drift_groups_per_task, [&](u32 begin, u32 end) {
      if (swarm_.kernels->drift(job, begin, end) > swarm_.leash * swarm_.leash) strays = true;
    });
    return strays.load();
  };
  if (!move(swarm_.h) || must) return true;
  move(-swarm_.h);
  return false;
}

float ClusterStepper::quiet_time_after(const MatterView& view, const Cluster& cluster) const {
  const float top = still_top_speed * view.objects.tolerances.meter;
  const float mean = still_mean_speed * view.objects.tolerances.meter;
  if (!view.objects.settings.can_sleep) return 0;
  float before = matter_sleep_delay;
  for (const u64 entry : cluster.blobs) {
    const Blob& blob = view.clusters.blobs[item_of(entry)];
    if (blob.is_passed) return 0;
    before = min(before, blob.quiet_time);
  }
  for (const Mover& mover : swarm_.rigid.movers) {
    if (mover.awake_body == none) continue;
    const AwakeBody& body = view.objects.awake_bodies[mover.awake_body];
    const float distance = length(mover.shift.linear) + abs(mover.shift.angular) * body.placement.reach;
    if (distance > 2 * mean * view.dt || (mover.inverse_mass > 0 && body.quiet_time < 0)) return 0;
  }
  double sum = 0;
  float most = 0;
  const auto add = [&](Vec2 velocity) {
    most = max(most, dot(velocity, velocity));
    sum += wide(dot(velocity, velocity));
  };
  for (u32 i = 0; i < swarm_.particle_count; ++i) add(swarm_.motes[i].velocity);
  // Nodes that press on each other tremble within a step, and go nowhere.
  for (const Substance& body : std::span(swarm_.substances).subspan(swarm_.fluid_count)) {
    for (u32 i = 0; i < body.fabric->places.size(); ++i)
      add((swarm_.motes[body.first + i].position - (view.nodes[body.thing][i].position - swarm_.origin)) / view.dt);
  }
  if (most > top * top) return 0;
  return sum < wide(mean * mean) * swarm_.motes.size() ? min(before + view.dt, matter_sleep_delay) : 0;
}

void ClusterStepper::store(const MatterView& view, u32 cluster) {
  const float quiet_time = quiet_time_after(view, view.clusters.list[cluster]);
  const bool sleeps = quiet_time >= matter_sleep_delay;
  particles_.store(view.particles, view.grains, swarm_, quiet_time);
  const float range = view.objects.tolerances.range;
  const float top = view.objects.tolerances.top_speed;
  for (const Substance& body : std::span(swarm_.substances).subspan(swarm_.fluid_count)) {
    const std::span<const Mote> motes(&swarm_.motes[body.first], body.fabric->places.size());
    const bool is_sound = std::ranges::all_of(motes, [&](const Mote& mote) {
      const Vec2 place = mote.position + swarm_.origin;
      return abs(place.x) <= range && abs(place.y) <= range && abs(mote.velocity.x) <= top &&
             abs(mote.velocity.y) <= top;
    });
    view.soft_quiet_times[body.thing] = is_sound ? quiet_time : -1;
    for (u32 i = 0; i < motes.size(); ++i) {
      SoftNode& node = view.nodes[body.thing][i];
      node = {is_sound ? motes[i].position + swarm_.origin : node.position,
              is_sound && !sleeps ? motes[i].velocity : Vec2{}};
    }
  }
  for (Mover mover : std::span(swarm_.rigid.movers).subspan(1)) {
    mover.pose.position += swarm_.origin;
    reports.push_back({view.objects.awake_bodies[mover.awake_body].body, cluster, mover, sleeps});
  }
}

void ClusterStepper::step(const MatterView& view, u32 cluster, Team* team) {
  swarm_.team = team;
  load(view, view.clusters.list[cluster]);
  u32 round_start = 0;
  u32 round_end = 0;
  for (u32 substep = 0; substep < substeps_; ++substep) {
    const auto start_round = [&] { round_end = (round_start = substep) + begin_round(substeps_ - substep); };
    if (substep == round_end) start_round();
    swarm_.rigid.begin(static_cast<float>(substeps_ - substep) * swarm_.h);
    if (swarm_.particle_count > 0 && substep % fluid_stride_ == 0) particles_.accelerate(swarm_);
    softs_.accelerate(swarm_);
    softs_.pull_holders(swarm_);
    if (!drift(static_cast<float>(substep + 1 - round_start) * swarm_.h, false)) {
      start_round();
      drift(swarm_.h, true);
    }
    skins_.resolve(swarm_, solids_.solids);
    solids_.resolve(swarm_);
    solids_.seep(swarm_);
    swarm_.rigid.finish();
    softs_.follow_holders(swarm_);
    softs_.damp(swarm_, substep + 1 == substeps_);
  }
  store(view, cluster);
}

}  // namespace carom::core
