#include "state/touches.hpp"

#include "arcade/touches.hpp"
#include "base/sort.hpp"
#include "collision/touching.hpp"
#include "state/workspace.hpp"

namespace carom::core {

namespace {

struct Touch {
  const Pair* pair;
  const Contact* contact;
};

Touch touch_of(const PairCache& pairs, const Pair& pair) {
  return {&pair, pair.contact == none ? nullptr : &pairs.contacts[pair.contact]};
}

Touch touch_of(const RestingPair& resting) {
  return {&resting.pair, resting.pair.contact == none ? nullptr : &resting.contact};
}

bool has_departed(const PairCache& pairs, const TouchIndex& index, u32 collider, u32 part) {
  return index.departures.find(pairs.departures, collider, part, true) != nullptr ||
         index.departures.find(pairs.departures, collider, part, false) != nullptr;
}

bool still_touches(const PairCache& pairs, const TouchIndex& index, const Pair& pair) {
  return pair.flags.has(PairFlag::Reported) && !has_departed(pairs, index, pair.a, pair.part_a) &&
         !has_departed(pairs, index, pair.b, pair.part_b);
}

// A query from a callback in the middle of a step gets its own stamp, since its result is stale at the end of the step.
u64 moment_of(const Engine& engine) { return 2 * engine.version + (engine.stepping ? 1 : 0); }

void index_by_second(const State& state, TouchIndex& index) {
  const Array<Pair>& awake = state.pairs.awake;
  index.by_second.clear();
  for (u32 i = 0; i < awake.size(); ++i) {
    if (awake[i].flags.has(PairFlag::Reported)) index.by_second.push_back(u64{awake[i].b} << 32 | i);
  }
  sort_items(index.by_second);
  const Array<ArcadeTouch>& touches = state.objects.arcade_touches;
  index.arcade_by_second.clear();
  for (u32 i = 0; i < touches.size(); ++i) index.arcade_by_second.push_back(u64{touches[i].b.collider.index} << 32 | i);
  sort_items(index.arcade_by_second);
}

// The last of the indexed ends of roused pairs that is on this collider, or `none`.
u32 last_roused_end(const Array<Pair>& roused, const TouchIndex& index, u32 collider) {
  const u32 end = collider < index.last_ends.size() ? index.last_ends[collider] : none;
  const bool is_known = end < index.earlier_ends.size();
  return is_known && (end % 2 == 0 ? roused[end / 2].a : roused[end / 2].b) == collider ? end : none;
}

void index_roused(const Array<Pair>& roused, TouchIndex& index) {
  for (u32 end = index.earlier_ends.size(); end < 2 * roused.size(); ++end) {
    const u32 collider = end % 2 == 0 ? roused[end / 2].a : roused[end / 2].b;
    index.earlier_ends.push_back(last_roused_end(roused, index, collider));
    while (index.last_ends.size() <= collider) index.last_ends.push_back(none);
    index.last_ends[collider] = end;
  }
}

// Between steps, departures and roused pairs are only appended, and a game may ask after each, so only new ones are
// indexed. A step takes them away.
void update_index(const Engine& engine, TouchIndex& index) {
  const bool is_stale = std::exchange(index.index_version, moment_of(engine)) != moment_of(engine);
  if (is_stale) index_by_second(engine.state, index);
  if (is_stale || engine.stepping) {
    index.departures.clear();
    index.earlier_ends.clear();
  }
  index.departures.update(engine.state.pairs.departures);
  index_roused(engine.state.pairs.roused, index);
}

const TouchIndex& touch_index(const Engine& engine) {
  TouchIndex& index = engine.workspace->touches;
  const std::lock_guard lock(index.mutex);
  update_index(engine, index);
  return index;
}

/// Calls `visit(place)` for the entries with this collider, in order.
template <class Visit>
void for_each_place(const Array<u64>& by_second, u32 collider, Visit visit) {
  const u64* key = std::lower_bound(by_second.begin(), by_second.end(), u64{collider} << 32);
  for (; key != by_second.end() && *key >> 32 == collider; ++key) visit(static_cast<u32>(*key));
}

std::vector<ArcadeTouch> arcade_touches_of(const Engine& engine, u32 collider) {
  const Array<ArcadeTouch>& all = engine.state.objects.arcade_touches;
  std::vector<ArcadeTouch> own;
  for_each_place(touch_index(engine).arcade_by_second, collider, [&](u32 place) { own.push_back(all[place]); });
  const ArcadeTouch* first = std::partition_point(
      all.begin(), all.end(), [&](const ArcadeTouch& touch) { return touch.a.collider.index < collider; });
  for (; first != all.end() && first->a.collider.index == collider; ++first) own.push_back(*first);
  return own;
}

template <class Visit>
void for_each_touch(const Engine& engine, u32 collider, Visit visit) {
  const PairCache& pairs = engine.state.pairs;
  const TouchIndex& index = touch_index(engine);
  const auto offer = [&](const Touch& touch) {
    if (still_touches(pairs, index, *touch.pair)) visit(touch);
  };
  const Pair* first = std::lower_bound(pairs.awake.begin(), pairs.awake.end(), collider,
                                       [](const Pair& pair, u32 key) { return pair.a < key; });
  for (; first != pairs.awake.end() && first->a == collider; ++first) offer(touch_of(pairs, *first));
  for_each_place(index.by_second, collider, [&](u32 place) { offer(touch_of(pairs, pairs.awake[place])); });
  for (u32 end = last_roused_end(pairs.roused, index, collider); end != none; end = index.earlier_ends[end])
    offer(touch_of(pairs, pairs.roused[end / 2]));
  for_each_resting_pair(engine.state.objects, pairs, collider, [&](const RestingPair& each) { offer(touch_of(each)); });
}

// Merges the touching pieces of each two colliders into one event.
template <class Emit>
void describe(const State& state, std::vector<Touch>& touches, Emit emit) {
  const auto key_of = [&](const Touch& touch) {
    return std::pair(touch.pair->colliders(), reporting_cell(state.objects, *touch.pair) + 1);
  };
  sort_items(touches, [&](const Touch& x, const Touch& y) {
    return key_of(x) != key_of(y) ? key_of(x) < key_of(y) : *x.pair < *y.pair;
  });
  for (auto touch = touches.begin(); touch != touches.end();) {
    const Pair& first = *touch->pair;
    const u32 cell = reporting_cell(state.objects, first);
    Event event{EventType::Stay, state.step_count, party_of(state.objects, first.a), party_of(state.objects, first.b)};
    for (const auto key = key_of(*touch); touch != touches.end() && key_of(*touch) == key; ++touch) {
      describe_touch(state.objects, *touch->pair, touch->contact, event);
    }
    // A cut may have taken the piece of a tile that touched, and left the tile.
    if (cell != none && !event.a.cell && !event.b.cell) {
      const bool is_first = is_solo(first.part_a);
      const TileGrid& grid = *tiles_of(state.objects.colliders[is_first ? first.a : first.b].outline);
      const u32 part = is_first ? first.part_a : first.part_b;
      Party& party = is_first ? event.a : event.b;
      if (cell < grid.cells.size()) party.cell = grid.place_of(cell);
      if (party.cell && grid.kind_of(part).tag != 0) party.collider_tag = grid.kind_of(part).tag;
    }
    emit(event);
  }
}

template <class Emit>
void describe_arcade(const State& state, std::span<const ArcadeTouch> touches, Emit emit) {
  const ArcadeTouch* const end = touches.data() + touches.size();
  for (const ArcadeTouch* next = touches.data(); next != end;) {
    if (!is_current(state.objects, *next)) {
      ++next;
      continue;
    }
    Event event = describe_couple(EventType::Stay, next, end);
    event.step = state.step_count;
    emit(event);
  }
}

// An `Enter` names the cell that was hit, but the cell is part of the key only for a tile that reports on its own.
auto couple_of(const Objects& objects, const Event& event) {
  u32 cell = none;
  for (const Party* party : {&event.a, &event.b}) {
    const TileGrid* grid =
        objects.colliders.holds(party->collider) ? tiles_of(objects.colliders[party->collider.index].outline) : nullptr;
    const u32 index = grid == nullptr || !party->cell ? none : grid->index_of(*party->cell);
    if (index != none && grid->set->kinds[grid->cells[index]].solo) cell = index;
  }
  return std::tuple(event.a.collider, event.b.collider, cell);
}

}  // namespace

void list_touches(const Engine& engine, u32 collider, std::vector<Event>& out) {
  std::vector<Touch> touches;
  for_each_touch(engine, collider, [&](const Touch& touch) { touches.push_back(touch); });
  const auto add = [&](Event event) {
    if (event.a.collider.index != collider) {
      std::swap(event.a, event.b);
      event.normal = Vec2{} - event.normal;
    }
    out.push_back(event);
  };
  describe(engine.state, touches, add);
  describe_arcade(engine.state, arcade_touches_of(engine, collider), add);
}

bool touches_any(const Engine& engine, u32 collider, const std::function<bool(u32)>& matches) {
  bool found = false;
  for_each_touch(engine, collider,
                 [&](const Touch& touch) { found = found || matches(touch.pair->a ^ touch.pair->b ^ collider); });
  for (const ArcadeTouch& touch : arcade_touches_of(engine, collider)) {
    const u32 other = touch.a.collider.index ^ touch.b.collider.index ^ collider;
    found = found || (is_current(engine.state.objects, touch) && matches(other));
  }
  return found;
}

std::span<const Event> stay_events(const Engine& engine) {
  TouchIndex& index = engine.workspace->touches;
  const std::lock_guard lock(index.mutex);
  if (std::exchange(index.stays_version, moment_of(engine)) == moment_of(engine)) return index.stays;
  update_index(engine, index);
  const PairCache& pairs = engine.state.pairs;
  std::vector<Touch> touches;
  for (const Array<Pair>* list : {&pairs.awake, &pairs.roused}) {
    for (const Pair& pair : *list) {
      if (still_touches(pairs, index, pair)) touches.push_back(touch_of(pairs, pair));
    }
  }
  for (u32 i = 0; i < pairs.resting.size(); ++i) {
    if (pairs.resting[i].pair.flags.has(PairFlag::Reported)) touches.push_back(touch_of(pairs.resting[i]));
  }
  const Objects& objects = engine.state.objects;
  std::vector<decltype(couple_of(objects, {}))> entered;
  for (const Event& event : engine.state.events) {
    if (event.type == EventType::Enter) entered.push_back(couple_of(objects, event));
  }
  sort_items(entered);
  index.stays.clear();
  const auto add = [&](const Event& event) {
    if (!std::binary_search(entered.begin(), entered.end(), couple_of(objects, event))) index.stays.push_back(event);
  };
  describe(engine.state, touches, add);
  describe_arcade(engine.state, objects.arcade_touches, add);
  return index.stays;
}

}  // namespace carom::core
