// One step: the order of the stages.
#include "arcade/characters/coupling.hpp"
#include "arcade/stage.hpp"
#include "arcade/walls.hpp"
#include "base/checks.hpp"
#include "collision/broad_phase.hpp"
#include "collision/narrow_phase.hpp"
#include "collision/one_way.hpp"
#include "collision/proxies.hpp"
#include "collision/touching.hpp"
#include "cutting/shattering.hpp"
#include "dynamics/contacts/recycling.hpp"
#include "dynamics/contacts/sweeps.hpp"
#include "dynamics/direct/hand_back.hpp"
#include "dynamics/islands/activity.hpp"
#include "dynamics/islands/dozing.hpp"
#include "dynamics/islands/sleep.hpp"
#include "dynamics/motion/locks.hpp"
#include "dynamics/motion/motion.hpp"
#include "dynamics/motion/steering.hpp"
#include "dynamics/motion/zones.hpp"
#include "dynamics/solver.hpp"
#include "edit/structure.hpp"
#include "matter/stage.hpp"
#include "state/engine.hpp"
#include "state/workspace.hpp"
#include "step/arcade_stages.hpp"
#include "step/breaking.hpp"
#include "step/pre_solve.hpp"
#include "step/runaways.hpp"
#include "things/kinds.hpp"

namespace carom::core::command {

namespace {

/// Islands are looked for only every few steps, since a moment's delay in falling asleep costs less.
constexpr u64 steps_between_sleep_checks = 4;

class Stages {
 public:
  Stages(Edit& edit, float dt)
      : edit_(edit),
        objects_(edit.objects),
        pairs_(edit.pairs),
        collision_(edit.engine.workspace->collision),
        solver_(edit.engine.workspace->solver),
        dt_(dt) {
    edit.engine.stepping = true;
  }
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;
  ~Stages() {
    solver_.team.dismiss();
    collision_.crowds.clear();
    collision_.thinned = false;
    edit_.engine.stepping = false;
  }

  void run() {
    begin("motion");
    drive_by_things();
    if (objects_.any_platformer) control_platformers(edit_, dt_);
    measure_edited_owners(edit_);
    edit_.engine.workspace->arcade.any_forsaken = !pairs_.departures.empty();
    report_departures(objects_, pairs_, collision_, edit_.state.events);
    if (objects_.any_lock) hold_locked_motion(objects_);
    steer_bodies(objects_, pairs_, solver_, dt_);
    if (any_arcade_) move_arcade();
    if (objects_.any_matter) {
      begin("matter");
      gather_matter(edit_, dt_);
      begin("motion");
    }
    find_contacts();
    solve();
    move();
    if (objects_.any_matter) {
      begin("matter");
      settle_matter(edit_);
    }
    report();
    wrap_bodies(edit_);
    advance_things();
    if (any_arcade_) add_arcade_events(edit_.engine.workspace->arcade, edit_.state.events);
    if (any_runaway_) set_runaways_aside(edit_, edit_.engine.workspace->runaways);
    edit_.state.events.append(collision_.hits);
    if (objects_.any_brittle) shatter_by_hits(edit_, collision_.hits);
    if (!edit_.state.pending_events.empty()) report_pending();
    for (Event& event : edit_.state.events) event.step = edit_.state.step_count;
    begin(nullptr);
  }

 private:
  void begin(const char* stage) const {
    if (edit_.engine.runtime.profiler == nullptr) return;
    const CallbackGuard guard(edit_.engine);
    edit_.engine.runtime.profiler->stage(stage);
  }

  [[nodiscard]] ArcadeJob arcade_job(bool late) const {
    return {objects_, pairs_, edit_.engine.workspace->arcade, dt_, late};
  }

  void move_arcade() {
    begin("arcade");
    const ArcadeJob job = arcade_job(false);
    const Ropes* ropes = edit_.state.things.find<Ropes>();
    const bool any_tether = ropes != nullptr && ropes->pool.count > 0 && objects_.joints.count > 0;
    if (any_tether) ready_tethers(edit_);
    move_arcade_bodies(job, any_tether);
    if (any_tether) pull_tethers(edit_, job);
    launch_arcade_bodies(job);
    begin("motion");
  }

  void find_contacts() {
    solver_.knock_ons.clear();
    collide_from(0, 0);
    // Each round follows a blow across one more gap.
    constexpr u32 most_rounds = 4;
    for (u32 round = 0; round < most_rounds && guess_knock_ons(objects_, pairs_, collision_, solver_.knock_ons);
         ++round) {
      begin("broad phase");
      update_pairs(objects_, pairs_, collision_);
      begin("narrow phase");
      add_contacts(objects_, pairs_, collision_);
      link_pairs();
      if (!collision_.disturbed.empty()) collide_from(objects_.awake_bodies.size(), objects_.proxies.size());
    }
    forget_knock_ons(objects_, pairs_, collision_, solver_.knock_ons);
  }

  // Repeats for any sleeping bodies that are hit, so that they respond in the same step.
  void collide_from(u32 first_awake_body, u32 first_proxy) {
    do {
      wake(objects_, pairs_, none, collision_.disturbed);
      if (any_arcade_) move_latecomers(arcade_job(false));
      begin_motion(objects_, solver_, dt_, first_awake_body);
      begin("broad phase");
      foresee_proxies(objects_, collision_, first_proxy);
      update_pairs(objects_, pairs_, collision_);
      begin("narrow phase");
      make_contacts(objects_, pairs_, collision_, first_proxy);
      link_pairs();
      first_awake_body = objects_.awake_bodies.size();
      first_proxy = objects_.proxies.size();
    } while (!collision_.disturbed.empty());
  }

  void link_pairs() {
    if (pairs_.any_sided) open_one_way_contacts(objects_, pairs_);
    begin("islands");
    link_contacts(objects_, pairs_, collision_, solver_.links);
    if (pairs_.any_zone) disturb_in_zones(objects_, pairs_, collision_.disturbed);
  }

  void solve() {
    link_joints(objects_, solver_.links, solver_.articulations);
    ask_pre_solve(edit_.engine, solver_.links);
    solver_.links.any_character = false;
    if (any_arcade_) release_contacts(arcade_job(false), pairs_, solver_.links);
    edit_.state.solved_contacts = solver_.links.contacts.size();
    if (any_arcade_) couple_characters(arcade_job(false), solver_.links, solver_.front);
    if (pairs_.any_zone) apply_zones(objects_, pairs_, motion_job(objects_, dt_), solver_);
    if (objects_.any_lock) {
      hold_locked_motion(objects_);
      place_lock_slots(objects_);
    }
    if (objects_.any_matter) {
      begin("matter");
      advance_matter(edit_, dt_);
      begin("islands");
    }
    if (objects_.any_dozing) hold_dozing_islands(objects_, solver_);
    solver_.islands.found = false;
    solver_.front.forget();
    Links& links = solver_.links;
    const Survey& survey = solver_.survey;
    survey_awake_bodies(objects_, solver_.team, solver_.survey);
    Shortfall& shortfall = edit_.state.shortfall = {.bodies = survey.battered};
    make_batches(objects_, pairs_, survey, dt_, links, solver_.islands, solver_.batches, shortfall);
    hand_back_to_lanes(objects_, pairs_, links, survey, solver_.batches, dt_);
    begin("impacts");
    resolve_impacts_and_schedule(objects_, pairs_, solver_, dt_);
    hide_overlaps(objects_, pairs_, links, survey, solver_.batches, dt_, solver_.islands, solver_.overlaps, shortfall);
    begin("solver");
    solve_links(objects_, pairs_, solver_, dt_);
    turn_kept_manifolds(objects_, pairs_, links, solver_.batches);
    part_overlaps(objects_, pairs_, links, dt_, solver_.front, solver_.overlaps);
    report_impacts(objects_, pairs_, solver_.impacts);
    if (any_arcade_) uncouple_characters(arcade_job(false), links);
  }

  void move() {
    begin("motion");
    if (objects_.any_matter) correct_paths(edit_);
    if (objects_.any_lock) hold_locked_motion(objects_);
    if (objects_.any_dozing) stop_dozers(objects_);
    if (objects_.any_sleep_speed) note_quiet_times(objects_, solver_);
    any_runaway_ = finish_motion(objects_, solver_, dt_);
    if (objects_.any_sleep_speed) apply_sleep_speeds(objects_, solver_, dt_);
    if (any_runaway_) clear_diverged(objects_, pairs_, solver_, edit_.engine.workspace->runaways);
    if (any_arcade_) land_arcade_bodies(arcade_job(true));
    begin("sweeps");
    sweep_fast_bodies(objects_, pairs_, collision_.crowds, solver_);
    if (objects_.any_lock) hold_locked_positions(objects_);
    settle_steered_bodies(objects_, pairs_, solver_);
    begin("broad phase");
    cover_turns(objects_, solver_.impacts.turns);
    // A body that the solver sent elsewhere may have crossed a sensor on the way.
    bool strayed = follow_proxies(objects_, collision_, pairs_.any_trigger || pairs_.any_sided);
    if (any_arcade_) {
      begin("arcade");
      strayed |= settle_arcade_bodies(arcade_job(true));
      begin("broad phase");
    }
    if (strayed || pairs_.any_compound_sensor) update_pairs_again(objects_, pairs_, collision_);
  }

  void report() {
    State& state = edit_.state;
    begin("events");
    test_sensors(objects_, pairs_, solver_.impacts.turns, solver_.team);
    report_touching(objects_, pairs_, solver_.impacts.turns, collision_, state.events);
    if (any_arcade_) report_arcade_bodies(arcade_job(true), collision_.hits);
    state.crowded = count_crowded();
    if (collision_.thinned) forget_spare_pairs(objects_, pairs_);
    ++state.step_count;
    state.time += static_cast<double>(dt_);
    begin("sleep");
    const bool check_islands = objects_.settings.can_sleep && state.step_count % steps_between_sleep_checks == 0;
    rest_quiet_bodies(objects_, pairs_, solver_, check_islands, collision_.thinned, state.fell_asleep);
    break_joints(edit_, solver_.links);
  }

  void report_pending() {
    Array<Event>& events = edit_.state.events;
    events.append(edit_.state.pending_events);
    edit_.state.pending_events.clear();
    std::ranges::stable_sort(events, {}, &Event::type);
  }

  // The arcade stage thins crowds of its own, mostly of the same colliders.
  [[nodiscard]] u32 count_crowded() const {
    auto count = static_cast<u32>(collision_.crowds.members().size());
    if (!any_arcade_) return count;
    for (const Crowds::Member& member : edit_.engine.workspace->arcade.crowds.members())
      count += collision_.crowds.holds(member.proxy) ? 0U : 1U;
    return count;
  }

  void drive_by_things() {
    for_each_type(Kinds{}, [&]<class Kind> {
      if constexpr (requires { &Kind::before_step; }) {
        if (edit_.state.things.find<Kind>() != nullptr) edit_.state.things.edit<Kind>().before_step(edit_, dt_);
      }
    });
  }

  void advance_things() {
    bool has_begun = false;
    for_each_type(Kinds{}, [&]<class Kind> {
      if (edit_.state.things.find<Kind>() == nullptr) return;
      if (!std::exchange(has_begun, true)) begin("things");
      edit_.state.things.edit<Kind>().after_step(edit_, dt_);
    });
  }

  Edit& edit_;
  Objects& objects_;
  PairCache& pairs_;
  CollisionWorkspace& collision_;
  SolverWorkspace& solver_;
  float dt_;
  bool any_arcade_ = !objects_.arcade.empty() || !objects_.arcade_touches.empty();
  bool any_runaway_ = false;
};

// A world's first steps find all of its pairs and events at once, and no later step needs that much memory.
void release_first_burst(Edit& edit) {
  constexpr u64 first_steps = 4;
  Workspace& workspace = *edit.engine.workspace;
  if (++workspace.steps != first_steps) return;
  CollisionWorkspace& collision = workspace.collision;
  edit.state.events.release_if_large();
  collision.spare_candidates.release_if_large();
  collision.new_pairs.release_if_large();
  collision.entered.release_if_large();
  for (CollisionWorker& worker : collision.workers) worker.found.release_if_large();
}

}  // namespace

void execute(Edit& edit, const Step& command) {
  check_between("dt", command.dt, command.dt > 0 ? 1e-6f : 0, 1);
  edit.state.events.clear();
  release_first_burst(edit);
  ++edit.engine.version;
  if (command.dt > 0) Stages(edit, command.dt).run();
}

}  // namespace carom::core::command
