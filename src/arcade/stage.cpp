#include "arcade/stage.hpp"

#include <cstring>

#include "arcade/characters/hanging.hpp"
#include "arcade/crowding.hpp"
#include "arcade/drive.hpp"
#include "arcade/idle.hpp"
#include "arcade/pushing.hpp"
#include "arcade/settling.hpp"
#include "arcade/sweeps/slide.hpp"
#include "arcade/touches.hpp"
#include "arcade/turns.hpp"
#include "arcade/walk.hpp"
#include "base/platform.hpp"
#include "base/sort.hpp"
#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

/// A body gives way to at most this many pushes in a step.
constexpr u8 most_pushes_taken = 4;

void announce(const ArcadeJob& job, u32 index) {
  const Movement& movement = job.workspace.movements[index];
  if ((movement.layers & job.workspace.watched_layers) == 0) return;
  const u32 body = job.objects.arcade[index].body;
  for_each_collider(job.objects, body, [&](u32 collider) {
    const ColliderRecord& record = job.objects.colliders[collider];
    const bool has_moved = movement.progress == Movement::Progress::Moved;
    widen_proxy(job, record.proxy,
                has_moved ? bounds_of(record.outline.piece, end_frame(job, body))
                          : swept(job.objects.proxies[record.proxy].tight, movement.intended));
  });
}

// Collects the layers of the proxies from `first` on.
void survey_proxies(const ArcadeJob& job, u32 first) {
  const Objects& objects = job.objects;
  Layers moving = 0;
  Layers arcade = 0;
  for (u32 index = first; index < objects.proxies.size(); ++index) {
    const Proxy& proxy = objects.proxies[index];
    if (proxy.flags.has(ProxyFlag::Trigger)) continue;
    moving |= proxy.layer;
    if (proxy.flags.has(ProxyFlag::Arcade)) {
      arcade |= proxy.layer;
    } else if (!proxy.flags.has(ProxyFlag::Pushed)) {
      const Piece& piece = objects.colliders[proxy.collider].outline.piece;
      widen_proxy(job, index, bounds_of(piece, end_frame(job, objects.awake_bodies[proxy.awake_body].body)));
    }
  }
  job.workspace.moving_layers |= moving;
  job.workspace.arcade_layers |= arcade;
  job.workspace.listed_proxies = objects.proxies.size();
}

void begin_glide(const ArcadeJob& job, u32 body, Movement& movement) {
  const Array<Glide>& glides = job.workspace.glides;
  const Glide* glide = std::ranges::lower_bound(glides, body, {}, &Glide::body);
  if (glide == glides.end() || glide->body != body) return;
  movement.glides = true;
  movement.position = wide(glide->goal);
  movement.intended = movement.intended + narrow(movement.position - movement.start);
}

bool moves_itself(const Objects& objects, const ArcadeBody& arcade) {
  return objects.settings.mode == Mode::Simulate && !is_attached(objects, arcade);
}

// Finds the velocity that a body moves by.
CAROM_FLATTEN Movement& begin_movement(const ArcadeJob& job, u32 index) {
  Objects& objects = job.objects;
  ArcadeBody& arcade = objects.arcade[index];
  const BodyRecord& body = objects.bodies[arcade.body];
  // Copying from a temporary would stall on its pending stores.
  static constexpr Movement fresh{};
  Movement& movement = job.workspace.movements[index];
  std::memcpy(&movement, &fresh, sizeof movement);
  AwakeBody& awake_body = objects.awake_bodies[body.awake_body];
  movement.awake_body = body.awake_body;
  movement.start = movement.position = wide(awake_body.placement.pose.position);
  movement.rotation = awake_body.placement.pose.rotation;
  movement.velocity = awake_body.velocity;
  for_each_collider(objects, arcade.body, [&](u32 collider) {
    const ColliderRecord& record = objects.colliders[collider];
    if (record.is_trigger()) return;
    movement.mask |= record.mask;
    movement.layers |= record.layer;
    if (record.response == Response::Push) movement.pushes = job.workspace.any_pushing = true;
  });
  const Medium medium = medium_of(objects, arcade, job.dt, job.workspace.zones);
  const Vec2 pushed = (1 / body.mass) * std::exchange(awake_body.push, {}).linear;
  movement.bearing = medium.bearing;
  arcade.status.swinging = false;
  if (!moves_itself(objects, arcade)) {
    awake_body.velocity = {};
    return movement;
  }
  job.workspace.any_character |= arcade.is_character();
  movement.jointed = any_joint_on(objects, arcade, [](const JointRecord& /*joint*/) { return true; });
  const float turned = drive(objects, arcade, medium, pushed, job.dt, movement);
  awake_body.velocity.angular = turned == 0 ? 0 : clamp(turned / job.dt, -top_spin, top_spin);
  movement.ground = arcade.ground_velocity;
  movement.intended = job.dt * (movement.velocity.linear + movement.ground);
  if (!job.workspace.glides.empty()) begin_glide(job, arcade.body, movement);
  return movement;
}

void launch(const ArcadeJob& job, u32 index) {
  Movement& movement = job.workspace.movements[index];
  if (!movement.finished) round_position(movement);
  Vec2& velocity = job.objects.awake_bodies[movement.awake_body].velocity.linear;
  velocity = narrow((movement.position - movement.start) / wide(job.dt));
  if (!movement.needs_solver()) return;
  // Use the unblocked velocity too, so that the character gets contacts as if nothing had stopped it, as well as
  // contacts in the direction that it is pushed.
  const Vec2 unhindered = movement.initial + movement.gained + job.objects.arcade[index].ground_velocity;
  const auto greater = [](float a, float b) { return abs(a) > abs(b) ? a : b; };
  velocity = {greater(velocity.x, unhindered.x), greater(velocity.y, unhindered.y)};
}

void take_turn(const ArcadeJob& job, u32 index, bool may_finish) {
  ArcadeWorkspace& workspace = job.workspace;
  Movement& movement = workspace.movements[index];
  if (!moves_itself(job.objects, job.objects.arcade[index])) {
    movement.progress = Movement::Progress::Moved;
    workspace.any_unfinished = true;
    return;
  }
  const bool is_tidy = workspace.tidy_touches == workspace.touches.size();
  Neighbourhood around(job, index);
  walk(around);
  movement.progress = Movement::Progress::Moved;
  const bool is_alone = (movement.mask & workspace.moving_layers) == 0 && !around.met_loose && movement.mount == none &&
                        !movement.needs_solver();
  if (is_alone && may_finish && !job.objects.any_container) {
    movement.finished = true;
    finish_movement(around);
    launch(job, index);
    if (is_tidy) tidy_latest_touches(workspace);
  } else {
    workspace.any_unfinished = true;
  }
  announce(job, index);
}

void pass_on_pushes(const ArcadeJob& job) {
  ArcadeWorkspace& workspace = job.workspace;
  for (u32 i = 0; i < workspace.shoves.size(); ++i) {
    const Shove shove = workspace.shoves[i];
    if (is_idle(job.objects.bodies[shove.target])) {
      wake(job.objects, job.pairs, shove.target, workspace.pending);
      move_latecomers(job);
    }
    const u32 index = job.objects.bodies[shove.target].arcade;
    if (workspace.movements[index].pushes_taken == most_pushes_taken) continue;
    ++workspace.movements[index].pushes_taken;
    Neighbourhood around(job, index);
    give_way(around, shove.pusher);
    announce(job, index);
  }
}

// Wakes the dynamic bodies that a character has met.
void rouse_partners(const ArcadeJob& job, u32 first_turn, u32 first_bump) {
  ArcadeWorkspace& workspace = job.workspace;
  const auto rouse = [&](u32 body) {
    if (body != none && job.objects.bodies[body].awake_body == none) workspace.pending.push_back(body);
  };
  for (u32 turn = first_turn; turn < workspace.order.size(); ++turn) {
    const Movement& movement = workspace.movements[workspace.order[turn]];
    if (movement.shares) rouse(movement.mount);
  }
  for (u32 i = first_bump; i < workspace.bumps.size(); ++i) {
    if (job.objects.arcade[job.objects.bodies[workspace.bumps[i].body].arcade].is_character())
      rouse(workspace.bumps[i].target);
  }
  wake(job.objects, job.pairs, none, workspace.pending);
}

// Bodies are spread over a map, so each one's cells are far from the last one's in memory.
void prefetch_tiles(const ArcadeJob& job, Vec2 position) {
  const TileGrid* grid = job.workspace.last_grid;
  if (grid == nullptr) return;
  const Point cell =
      grid->set->in_cells(wide(position) - job.workspace.last_grid_origin - grid->set->origin) + Point{0.5, 0.5};
  if (!(cell.x >= 0 && cell.x < grid->columns() && cell.y >= 1 && cell.y + 1 < grid->set->rows)) return;
  const u32 middle = static_cast<u32>(cell.y) * grid->columns() + static_cast<u32>(cell.x);
  for (const u32 each : {middle - grid->columns(), middle, middle + grid->columns()}) prefetch(&grid->cells[each]);
}

// Prefetches for the next four bodies, one record further for each, since each record holds the index of the next.
void prefetch_turns(const ArcadeJob& job, const std::array<u32, 4>& coming) {
  const Objects& objects = job.objects;
  const auto body_at = [&](u32 turn) -> const BodyRecord& { return objects.bodies[objects.arcade[coming[turn]].body]; };
  prefetch_whole(objects.arcade[coming[3]]);
  prefetch_whole(body_at(2));
  prefetch_whole(objects.awake_bodies[body_at(1).awake_body]);
  if (body_at(1).first_collider != none) prefetch_whole(objects.colliders[body_at(1).first_collider]);
  prefetch_tiles(job, objects.awake_bodies[body_at(1).awake_body].placement.pose.position);
}

void clear_lists(ArcadeWorkspace& workspace) {
  workspace.touches.clear();
  workspace.bumps.clear();
  workspace.shoves.clear();
  workspace.runs.clear();
  workspace.crushes.clear();
  workspace.events.clear();
  workspace.order.clear();
  workspace.awake.clear();
  workspace.waiting.clear();
  workspace.crowds.clear();
  workspace.couplings.list.clear();
  workspace.tidy_touches = 0;
  workspace.moving_layers = workspace.arcade_layers = 0;
  workspace.any_unfinished = workspace.any_pushing = workspace.any_character = false;
  workspace.last_grid = nullptr;
}

void list_awake(const ArcadeJob& job, u32 first_awake_body) {
  const Objects& objects = job.objects;
  for (u32 index = first_awake_body; index < objects.awake_bodies.size(); ++index) {
    const AwakeBody& awake_body = objects.awake_bodies[index];
    if (awake_body.flags.has(AwakeBodyFlag::Arcade))
      job.workspace.awake.push_back(objects.bodies[awake_body.body].arcade);
  }
  job.workspace.listed_awake_bodies = objects.awake_bodies.size();
}

}  // namespace

void move_arcade_bodies(const ArcadeJob& job, bool any_tether) {
  ArcadeWorkspace& workspace = job.workspace;
  const Objects& objects = job.objects;
  clear_lists(workspace);
  list_awake(job, 0);
  if (workspace.awake.size() < objects.arcade.size()) {
    wake_idle_bodies(job);
    list_awake(job, workspace.listed_awake_bodies);
  }
  workspace.watched_layers = objects.arcade_masks;
  survey_proxies(job, 0);
  divide_arcade_crowds(job);
  sort_items(workspace.glides, [](const Glide& x, const Glide& y) { return x.body < y.body; });

  // Bodies that can meet no other arcade body move at once, so that their records are fetched only once.
  const Array<u32>& awake = workspace.awake;
  workspace.movements.resize(objects.arcade.size());
  for (u32 i = 0; i < awake.size(); ++i) {
    if (i + 4 < awake.size()) prefetch_turns(job, {awake[i + 1], awake[i + 2], awake[i + 3], awake[i + 4]});
    const u32 index = awake[i];
    const ArcadeBody& arcade = objects.arcade[index];
    const Movement& movement = begin_movement(job, index);
    announce(job, index);
    if ((movement.mask & workspace.arcade_layers) != 0 || is_attached(objects, arcade) ||
        leader_of(objects, arcade) != none) {
      workspace.waiting.push_back(u64{arcade.body} << 32 | index);
    } else {
      take_turn(job, workspace.order.push_back(index), !any_tether);
    }
  }

  const Array<u32>& order = workspace.order;
  u32 turn = order.size();
  order_turns(job);
  for (; turn < order.size(); ++turn) {
    if (turn + 4 < order.size())
      prefetch_turns(job, {order[turn + 1], order[turn + 2], order[turn + 3], order[turn + 4]});
    take_turn(job, order[turn], !any_tether);
  }
  workspace.glides.clear();
  pass_on_pushes(job);
}

void shift_arcade_body(const ArcadeJob& job, u32 index, Point shift, bool passes_circles) {
  Neighbourhood around(job, index);
  around.passes_circles = passes_circles;
  nudge(around, shift);
  announce(job, index);
}

void launch_arcade_bodies(const ArcadeJob& job) {
  if (job.objects.settings.mode == Mode::Detect || !job.workspace.any_unfinished) return;
  if (job.workspace.any_pushing) push_circles(job);
  for (const u32 index : job.workspace.order) launch(job, index);
  rouse_partners(job, 0, 0);
}

void announce_paths(const ArcadeJob& job) {
  survey_proxies(job, 0);
  for (const u32 index : job.workspace.order) announce(job, index);
}

void move_latecomers(const ArcadeJob& job) {
  ArcadeWorkspace& workspace = job.workspace;
  while (workspace.listed_awake_bodies < job.objects.awake_bodies.size()) {
    const u32 first = workspace.awake.size();
    const u32 first_turn = workspace.order.size();
    const u32 first_bump = workspace.bumps.size();
    list_awake(job, workspace.listed_awake_bodies);
    survey_proxies(job, workspace.listed_proxies);
    if (first == workspace.awake.size()) return;
    announce_paths(job);
    plant_uncrowded(job);
    const std::span<u32> woken(workspace.awake.begin() + first, workspace.awake.end());
    sort_items(woken, [&](u32 x, u32 y) { return job.objects.arcade[x].body < job.objects.arcade[y].body; });
    for (const u32 index : woken) {
      begin_movement(job, index);
      announce(job, index);
    }
    for (const u32 index : woken) {
      take_turn(job, workspace.order.push_back(index), false);
      launch(job, index);
    }
    rouse_partners(job, first_turn, first_bump);
  }
}

void report_arcade_bodies(const ArcadeJob& job, Array<Event>& hits) {
  ArcadeWorkspace& workspace = job.workspace;
  Array<Event>& own = workspace.events;
  sort_items(own,
             [](const Event& x, const Event& y) { return std::pair(x.type, x.a.body) < std::pair(y.type, y.a.body); });
  report_touches(job.objects, job.pairs, workspace, hits);
}

void add_arcade_events(ArcadeWorkspace& workspace, Array<Event>& events) {
  Array<Event>& own = workspace.events;
  if (own.empty()) return;
  events.append(own);
  own.assign(events);
  std::array<u32, static_cast<u32>(EventType::Crush) + 1> starts{};
  for (const Event& event : own) ++starts[static_cast<u32>(event.type)];
  for (u32 total = 0; u32 & start : starts) total += std::exchange(start, total);
  for (const Event& event : own) events[starts[static_cast<u32>(event.type)]++] = event;
}

}  // namespace carom::core
