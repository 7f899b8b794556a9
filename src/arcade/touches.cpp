#include "arcade/touches.hpp"

#include "base/sort.hpp"
#include "collision/touching.hpp"

namespace carom::core {

namespace {

/// In metres a second.
constexpr float usual_impact_threshold = 0.4f;

// At most one side is a tilemap.
u64 cell_key(const ArcadeTouch& touch) {
  const Cell cell = touch.a.cell.value_or(touch.b.cell.value_or(Cell{}));
  return u64{static_cast<u32>(cell.row)} << 32 | static_cast<u32>(cell.column);
}

auto couple_key(const ArcadeTouch& touch) {
  const bool solo = touch.tile != 0;
  return std::tuple(touch.colliders(), touch.a.collider.generation, touch.b.collider.generation, touch.a.body,
                    touch.b.body, touch.tile, solo ? cell_key(touch) : 0);
}

void add_solved_contacts(const Objects& objects, const PairCache& pairs, Array<ArcadeTouch>& touches) {
  if (pairs.contacts.size() == pairs.free_contacts.size()) return;
  for (const Pair& pair : pairs.awake) {
    if (!pair.flags.has(PairFlag::Arcade) || !pair.flags.has(PairFlag::Touching) || pair.contact == none) continue;
    Event event;
    describe_touch(objects, pair, &pairs.contacts[pair.contact], event);
    touches
        .push_back(
            make_touch(objects, pair.a, pair.part_a, pair.b, pair.part_b, event.point, event.normal, event.speed))
        .impulse = event.impulse;
  }
}

// The fastest touch of a contact represents it. Further ties are broken so that the order in which the touches were
// found does not matter.
bool is_kept_before(const ArcadeTouch& x, const ArcadeTouch& y) {
  const auto rank = [](const ArcadeTouch& touch) {
    return std::tuple(-touch.speed, -touch.impulse, touch.point.x, touch.point.y, touch.normal.x, touch.normal.y,
                      cell_key(touch));
  };
  return is_same_contact(x, y) ? rank(x) < rank(y) : is_before(x, y);
}

void sort_touches(ArcadeWorkspace& workspace, Array<ArcadeTouch>& sorted) {
  const Array<ArcadeTouch>& touches = workspace.touches;
  Array<ArcadeWorkspace::TouchKey>& keys = workspace.touch_keys;
  keys.resize(touches.size());
  for (u32 i = 0; i < touches.size(); ++i) keys[i] = {touches[i].colliders(), i};
  const auto comes_first = [&](const auto& first, const auto& second) {
    if (first.colliders != second.colliders) return first.colliders < second.colliders;
    return is_kept_before(touches[first.index], touches[second.index]);
  };
  if (!std::is_sorted(keys.begin(), keys.end(), comes_first)) sort_items(keys, comes_first);
  sorted.clear();
  // The two lists trade places in each step.
  sorted.reserve(touches.size());
  for (const auto& key : keys) {
    if (sorted.empty() || !is_same_contact(sorted.back(), touches[key.index])) sorted.push_back(touches[key.index]);
  }
}

// A sleeping body keeps its touches.
void add_idle_touches(const Objects& objects, ArcadeWorkspace& workspace) {
  const auto sleeps = [&](const Party& party) {
    return objects.bodies.holds(party.body) && is_idle(objects.bodies[party.body.index]);
  };
  Array<ArcadeTouch>& merged = workspace.sorted_touches;
  merged.clear();
  const ArcadeTouch* fresh = workspace.touches.begin();
  for (const ArcadeTouch& old : objects.arcade_touches) {
    if (!(sleeps(old.b) || sleeps(old.a)) || (workspace.any_forsaken && !is_current(objects, old))) continue;
    for (; fresh != workspace.touches.end() && is_before(*fresh, old); ++fresh) merged.push_back(*fresh);
    if (fresh != workspace.touches.end() && is_same_contact(*fresh, old)) continue;
    ArcadeTouch& kept = merged.push_back(old);
    kept.speed = kept.impulse = 0;
  }
  merged.append({fresh, std::as_const(workspace.touches).end()});
  workspace.touches.swap(merged);
}

void report_impact(const Objects& objects, const ArcadeTouch& touch, Array<Event>& events) {
  if (touch.speed <= 0) return;
  const auto feels = [&](const Party& party) {
    const BodyRecord& body = objects.bodies[party.body.index];
    const float usual = usual_impact_threshold * objects.tolerances.meter;
    return body.is_arcade() && touch.speed >= objects.arcade[body.arcade].settings.impact_threshold.value_or(usual);
  };
  if (!feels(touch.a) && !feels(touch.b)) return;
  // The body whose mask holds the other's layer is `a`: a shot, and not the arcade body that it hit.
  const bool sees =
      (objects.colliders[touch.a.collider.index].mask & objects.colliders[touch.b.collider.index].layer) != 0;
  const bool first = feels(touch.a) && (sees || !feels(touch.b));
  events.push_back({.type = EventType::Impact,
                    .a = first ? touch.a : touch.b,
                    .b = first ? touch.b : touch.a,
                    .point = touch.point,
                    .normal = first ? touch.normal : Vec2{} - touch.normal,
                    .speed = touch.speed,
                    .impulse = touch.impulse});
}

// The solver's hits are the first `solved`, in the order of their colliders, and need no second event.
void report_hit(const Objects& objects, const ArcadeTouch& touch, Array<Event>& hits, u32 solved) {
  if (touch.speed <= hit_speed_of(objects) || touch.side == 0) return;
  const auto key = [](const Event& event) { return u64{event.a.collider.index} << 32 | event.b.collider.index; };
  if (std::ranges::binary_search(std::span(hits.data(), solved), touch.colliders(), {}, key)) return;
  hits.push_back({.type = EventType::Hit,
                  .a = touch.a,
                  .b = touch.b,
                  .point = touch.point,
                  .normal = touch.normal,
                  .speed = touch.speed,
                  .impulse = touch.impulse});
}

const ArcadeTouch* end_of_couple(const ArcadeTouch* first, const ArcadeTouch* end) {
  const ArcadeTouch* next = first + 1;
  while (next != end && next->colliders() == first->colliders() && is_same_couple(*first, *next)) ++next;
  return next;
}

Event exit_of(const ArcadeTouch& touch) {
  Event event{.type = EventType::Exit, .a = touch.a, .b = touch.b};
  if (touch.tile == 0) event.a.cell = event.b.cell = std::nullopt;
  return event;
}

}  // namespace

ArcadeTouch make_touch(const Objects& objects, u32 first, u32 first_part, u32 second, u32 second_part, Vec2 point,
                       Vec2 normal, float speed) {
  if (first > second) {
    std::swap(first, second);
    std::swap(first_part, second_part);
    normal = Vec2{} - normal;
  }
  ArcadeTouch touch{.a = party_of(objects, first, first_part),
                    .b = party_of(objects, second, second_part),
                    .side = normal == Vec2{} ? Sides{0} : side_facing(normal, up_of(objects)),
                    .point = point,
                    .normal = normal + Vec2{},
                    .speed = speed};
  if (is_solo(first_part) || is_solo(second_part)) {
    const TileGrid& grid = *tiles_of(objects.colliders[is_solo(first_part) ? first : second].outline);
    touch.tile = grid.cells[grid.cell_of(is_solo(first_part) ? first_part : second_part)];
  }
  return touch;
}

bool is_before(const ArcadeTouch& x, const ArcadeTouch& y) {
  if (x.colliders() != y.colliders()) return x.colliders() < y.colliders();
  return is_same_couple(x, y) ? x.side < y.side : couple_key(x) < couple_key(y);
}

bool is_same_couple(const ArcadeTouch& x, const ArcadeTouch& y) {
  return x.a.collider == y.a.collider && x.b.collider == y.b.collider && x.a.body == y.a.body && x.b.body == y.b.body &&
         x.tile == y.tile && (x.tile == 0 || cell_key(x) == cell_key(y));
}

void tidy_latest_touches(ArcadeWorkspace& workspace) {
  Array<ArcadeTouch>& touches = workspace.touches;
  ArcadeTouch* const first = touches.begin() + workspace.tidy_touches;
  if (touches.end() - first > 1) {
    sort_items(std::span(first, touches.end()), is_kept_before);
    touches.resize(static_cast<u32>(std::unique(first, touches.end(), is_same_contact) - touches.begin()));
  }
  if (first == touches.begin() || first == touches.end() || is_before(first[-1], *first))
    workspace.tidy_touches = touches.size();
}

bool was_touching(const Objects& objects, const ArcadeTouch& touch) {
  return std::binary_search(objects.arcade_touches.begin(), objects.arcade_touches.end(), touch, is_before);
}

bool is_current(const Objects& objects, const ArcadeTouch& touch) {
  const auto holds = [&](const Party& party) {
    return objects.colliders.holds(party.collider) && objects.colliders[party.collider.index].owner == party.body.index;
  };
  return holds(touch.a) && holds(touch.b);
}

Event describe_couple(EventType type, const ArcadeTouch*& next, const ArcadeTouch* end) {
  const ArcadeTouch* best = next;
  float impulse = 0;
  for (const ArcadeTouch* first = next; next != end && is_same_couple(*first, *next); ++next) {
    if (next->speed > best->speed || best->side == 0) best = next;
    impulse += next->impulse;
  }
  return {.type = type,
          .a = best->a,
          .b = best->b,
          .point = best->point,
          .normal = best->normal,
          .speed = best->speed,
          .impulse = impulse};
}

void report_touches(Objects& objects, const PairCache& pairs, ArcadeWorkspace& workspace, Array<Event>& hits) {
  const u32 solved_hits = hits.size();
  add_solved_contacts(objects, pairs, workspace.touches);
  const bool any_idle = workspace.order.size() < objects.arcade.size();
  if (workspace.order.empty() && workspace.touches.empty() && !workspace.any_forsaken) return;
  if (workspace.tidy_touches < workspace.touches.size()) {
    sort_touches(workspace, workspace.sorted_touches);
    workspace.touches.swap(workspace.sorted_touches);
  }
  if (any_idle) add_idle_touches(objects, workspace);
  Array<ArcadeTouch>& now = workspace.touches;
  const ArcadeTouch* old = objects.arcade_touches.begin();
  const ArcadeTouch* const old_end = objects.arcade_touches.end();
  for (const ArcadeTouch* next = now.begin(); next != now.end() || old != old_end;) {
    const bool stays = next != now.end() && old != old_end && is_same_couple(*old, *next);
    const bool leaves = !stays && (next == now.end() || (old != old_end && is_before(*old, *next)));
    Sides known = 0;
    if (leaves) workspace.events.push_back(exit_of(*old));
    if (stays || leaves) {
      const ArcadeTouch* last = end_of_couple(old, old_end);
      for (; old != last; ++old) known |= old->side;
    }
    if (leaves) continue;
    const ArcadeTouch* first = next;
    if (stays) {
      next = end_of_couple(next, now.end());
    } else {
      workspace.events.push_back(describe_couple(EventType::Enter, next, now.end()));
    }
    for (; first != next; ++first) {
      if ((first->side & known) != 0) continue;
      report_impact(objects, *first, workspace.events);
      report_hit(objects, *first, hits, solved_hits);
    }
  }
  objects.arcade_touches.swap(now);
}

}  // namespace carom::core
