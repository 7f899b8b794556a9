#include "drivers/event_news.hpp"

#include <numeric>

#include "base/sort.hpp"
#include "things/kinds.hpp"

namespace carom::core {

namespace {

/// Also true for an id whose thing has been removed since.
template <class Records, class IdType>
bool has_given(const Records* pool, IdType id) {
  return pool != nullptr && id.index < pool->end() && (*pool)[id.index].slot.generation >= id.generation;
}

template <class Kind>
auto pool_of(const State& state) {
  const Kind* things = state.things.find<Kind>();
  return things == nullptr ? nullptr : &things->pool;
}

/// One side of an event, as far as it is the same in any timeline.
struct Identity {
  bool is_newborn = false;
  BodyId body{};
  ColliderId collider{};
  Tag body_tag = 0;
  Tag collider_tag = 0;
  Cell cell{};

  [[nodiscard]] auto key() const {
    return std::tuple(is_newborn, body, collider, body_tag, collider_tag, cell.column, cell.row);
  }
};

// Two trigger tiles are two things, where two cells of solid ground are one.
Identity identity_of(const Event& event, const Party& party, bool is_newborn) {
  const Cell cell = event.normal == Vec2{} ? party.cell.value_or(Cell{}) : Cell{};
  if (is_newborn) return {true, {}, {}, party.body_tag, party.collider_tag, cell};
  return {false, party.collider ? BodyId{} : party.body, party.collider, 0, party.cell ? party.collider_tag : 0, cell};
}

// The order of two colliders follows their ids, so it is no part of an event's identity.
auto key_of(const HeardEvent& heard, u64 rewound_to) {
  const Event& event = heard.event;
  const auto a = identity_of(event, event.a, heard.origins[0].frame > rewound_to).key();
  const auto b = identity_of(event, event.b, heard.origins[1].frame > rewound_to).key();
  const Event thing = heard.origins[2].frame > rewound_to
                          ? Event{.tag = event.tag}
                          : Event{.joint = event.joint, .animation = event.animation, .timer = event.timer};
  const bool swaps = (std::get<0>(a) || std::get<0>(b)) && b < a;
  return std::tuple(event.type, swaps ? b : a, swaps ? a : b, thing.joint, thing.animation, thing.timer, thing.tag,
                    event.soft_body, event.other_soft_body);
}

// For two events with one key: whether each newborn without a tag in `x` was made where one in `y` was.
bool have_same_birthplaces(const HeardEvent& x, const HeardEvent& y, u64 rewound_to) {
  for (u32 side = 0; side < 2; ++side) {
    const Party& party = side == 0 ? x.event.a : x.event.b;
    if (x.origins[side].frame <= rewound_to || !party.collider || party.body_tag != 0 || party.collider_tag != 0)
      continue;
    const auto is_there = [&](const Origin& other) {
      return other.frame > rewound_to && overlaps(other.place, x.origins[side].place);
    };
    if (!is_there(y.origins[0]) && !is_there(y.origins[1])) return false;
  }
  return true;
}

}  // namespace

HeardEvent trace_origins(const Event& event, u64 first, std::span<const State* const> states) {
  const auto origin_by = [&](auto is_there, ColliderId collider) -> Origin {
    const auto found =
        std::find_if(states.begin(), states.end() - 1, [&](const State* state) { return is_there(*state); });
    if (found == states.begin()) return {};
    const Objects& objects = (*found)->objects;
    Origin origin{first + static_cast<u64>(found - states.begin()), {event.point, event.point}};
    if (objects.colliders.holds(collider) && objects.colliders[collider.index].owner != none) {
      const ColliderRecord& record = objects.colliders[collider.index];
      origin.place = bounds_of(record.outline.piece, frame_of(objects, record));
    }
    return origin;
  };
  const auto of_party = [&](const Party& party) {
    return origin_by(
        [&](const State& state) {
          return party.collider ? has_given(&state.objects.colliders, party.collider)
                                : !party.body || has_given(&state.objects.bodies, party.body);
        },
        party.collider);
  };
  const auto has_thing = [&](const State& state) {
    return (!event.joint || has_given(&state.objects.joints, event.joint)) &&
           (!event.animation || has_given(pool_of<Animations>(state), event.animation)) &&
           (!event.timer || has_given(pool_of<Timers>(state), event.timer));
  };
  return {event, {of_party(event.a), of_party(event.b), origin_by(has_thing, {})}};
}

void EventNews::clear() {
  for (std::vector<HeardEvent>& events : heard_) events.clear();
  rewound_to_ = ~u64{0};
}

void EventNews::cancel(u64 frame, std::span<const HeardEvent> events) {
  heard_[1].insert(heard_[1].end(), events.begin(), events.end());
  rewound_to_ = std::min(rewound_to_, frame);
}

// A step reports no `Stay`, so that type marks what is to go.
void EventNews::strike_common() {
  const auto key = [&](u32 list, u32 index) { return key_of(heard_[list][index], rewound_to_); };
  for (u32 list = 0; list < 2; ++list) {
    order_[list].resize(heard_[list].size());
    std::iota(order_[list].begin(), order_[list].end(), 0U);
    sort_items(order_[list], [&](u32 x, u32 y) { return std::pair(key(list, x), x) < std::pair(key(list, y), y); });
  }
  auto next = order_[0].begin();
  for (const u32 told : order_[1]) {
    const auto wanted = key(1, told);
    while (next != order_[0].end() && key(0, *next) < wanted) ++next;
    HeardEvent& old = heard_[1][told];
    const bool any_newborn =
        std::ranges::any_of(old.origins, [&](const Origin& each) { return each.frame > rewound_to_; });
    // Of several newborns that fit, the one whose event is nearest is taken for the same.
    auto best = order_[0].end();
    float least = huge;
    for (auto each = next; each != order_[0].end() && least > 0 && key(0, *each) == wanted; ++each) {
      const float distance = any_newborn ? length(heard_[0][*each].event.point - old.event.point) : 0;
      if (distance < least && have_same_birthplaces(old, heard_[0][*each], rewound_to_))
        std::tie(best, least) = std::pair(each, distance);
    }
    if (best == order_[0].end()) continue;
    old.event.type = heard_[0][*best].event.type = EventType::Stay;
    std::rotate(next, best, best + 1);
    ++next;
  }
}

void EventNews::finish() {
  if (!heard_[0].empty() && !heard_[1].empty()) strike_common();
  for (u32 list = 0; list < 2; ++list) {
    std::vector<Event>& events = list == 0 ? added : cancelled;
    events.clear();
    for (const HeardEvent& heard : heard_[list]) {
      if (heard.event.type != EventType::Stay) events.push_back(heard.event);
    }
  }
}

}  // namespace carom::core
