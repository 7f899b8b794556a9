#include "collision/touching.hpp"

#include "base/selection.hpp"
#include "base/sort.hpp"
#include "collision/broad_phase.hpp"
#include "collision/impact_time.hpp"

namespace carom::core {

namespace {

using Turns = std::span<const PathTurn>;

/// A body's path in the step, which is straight between its bounces.
struct BentPath {
  Path whole;
  Turns turns{};

  BentPath(const Objects& objects, u32 collider, int image, Turns all)
      : whole(path_of(objects, objects.colliders[collider].owner, image)) {
    if (all.empty()) return;
    const u32 awake_body = objects.bodies[objects.colliders[collider].owner].awake_body;
    const auto own = std::ranges::equal_range(all, awake_body, {}, &PathTurn::awake_body);
    turns = {own.begin(), own.end()};
  }

  [[nodiscard]] float next_turn(float time) const {
    const auto next = std::ranges::upper_bound(turns, time, {}, &PathTurn::time);
    return next == turns.end() ? 1 : min(next->time, 1);
  }
  /// `to` must not be beyond the next turn.
  [[nodiscard]] Path leg(float from, float to) const {
    if (from == 0 && to == 1) return whole;
    const auto next = std::ranges::upper_bound(turns, from, {}, &PathTurn::time);
    const PathTurn start = next == turns.begin() ? PathTurn{} : next[-1];
    const PathTurn end = next == turns.end() ? PathTurn{.time = 1, .shift = whole.travel} : *next;
    const Path straight{Path{whole.start, start.shift}.pose_at(1),
                        {end.shift.linear - start.shift.linear, end.shift.angular - start.shift.angular}};
    const float share = (to - from) / (end.time - start.time);
    return {straight.pose_at((from - start.time) / (end.time - start.time)),
            {share * straight.travel.linear, share * straight.travel.angular},
            whole.local_center};
  }
};

struct PlacedPair {
  Piece a;
  Piece b;
  BentPath path_a;
  BentPath path_b;

  PlacedPair(const Objects& objects, const Pair& pair, Turns turns = {})
      : a(piece_at(objects.colliders[pair.a].outline, pair.part_a)),
        b(piece_at(objects.colliders[pair.b].outline, pair.part_b)),
        path_a(objects, pair.a, 0, turns),
        path_b(objects, pair.b, pair.image, turns) {}

  [[nodiscard]] float depth_needed(const Tolerances& tolerances) const {
    return max(tolerances.overlap_at(path_a.whole.start.position), tolerances.overlap_at(path_b.whole.start.position));
  }

  /// The world-space manifold at which the pieces came to overlap during the step, if they did.
  [[nodiscard]] std::optional<Manifold> crossing(const Tolerances& tolerances) const {
    const float depth = depth_needed(tolerances);
    for (float from = 0; from < 1;) {
      const float to = min(path_a.next_turn(from), path_b.next_turn(from));
      const Path leg_a = path_a.leg(from, to);
      const Path leg_b = path_b.leg(std::exchange(from, to), to);
      if (leg_a.travel.is_zero() && leg_b.travel.is_zero()) continue;
      const Manifold start = collide_at(a, leg_a, b, leg_b, 0, tolerances);
      const auto impact = impact_time(a, leg_a, b, leg_b, start, -3 * depth, 2 * depth, tolerances);
      if (!impact || !impact->certain) continue;
      Manifold manifold = collide_at(a, leg_a, b, leg_b, impact->time, tolerances);
      for (Vec2& point : manifold.points) point = point + leg_a.start.position;
      return manifold;
    }
    return {};
  }
};

Manifold manifold_now(const Objects& objects, const Pair& pair) {
  return PairPieces(objects, pair).manifold(objects.tolerances);
}

bool overlaps_now(const Objects& objects, const Pair& pair) {
  return manifold_now(objects, pair).gap < -PlacedPair(objects, pair).depth_needed(objects.tolerances);
}

bool sensor_touches(const Objects& objects, const Pair& pair, Turns turns) {
  const Bounds box_b = image_of(objects, reach_of(objects, pair.b, pair.proxy_b).box, pair.image);
  if (!overlaps(reach_of(objects, pair.a, pair.proxy_a).box, box_b)) return false;
  if (overlaps_now(objects, pair)) return true;
  return !pair.flags.has(PairFlag::Reported) &&
         PlacedPair(objects, pair, turns).crossing(objects.tolerances).has_value();
}

bool is_sensed(const Pair& pair) {
  return !pair.flags.has(PairFlag::Idle) && (pair.flags.has(PairFlag::Sensor) || (pair.sided && pair.contact == none));
}

bool counts_as_touching(const Pair& pair) {
  return (pair.flags.bits & pair.flags.mask(PairFlag::Touching, PairFlag::Arcade)) ==
         pair.flags.mask(PairFlag::Touching);
}

/// Pairs of two colliders that report together: each is a reporting cell plus 1, above a place among the awake pairs.
using Report = std::span<const u64>;

/// Calls `visit(report)` for the awake pairs from `first` up to `end`, which are those of two colliders.
template <class Visit>
void for_each_report(const Objects& objects, const PairCache& pairs, u32 first, u32 end, Array<u64>& keys,
                     Visit visit) {
  keys.clear();
  for (u32 index = first; index < end; ++index)
    keys.push_back(u64{reporting_cell(objects, pairs.awake[index]) + 1} << 32 | index);
  if (!std::is_sorted(keys.begin(), keys.end())) sort_items(keys);
  for (u64* head = keys.begin(); head != keys.end();) {
    u64* next = std::find_if(head, keys.end(), [&](u64 key) { return key >> 32 != *head >> 32; });
    visit(Report(std::exchange(head, next), next));
  }
}

/// Updates `Reported` for the pairs of a report. Returns the resulting event, if any.
std::optional<EventType> review(const Objects& objects, PairCache& pairs, Report report) {
  const auto for_each_member = [&](auto visit) {
    for (const u64 key : report) visit(pairs.awake[static_cast<u32>(key)]);
  };
  bool touched = false;
  bool touches = false;
  for_each_member([&](const Pair& pair) { touched = touched || pair.flags.has(PairFlag::Reported); });
  for_each_member([&](Pair& pair) {
    // A piece that was only crossed on the way out must not delay the `Exit`.
    if (touched && is_sensed(pair) && pair.flags.has(PairFlag::Touching) && !pair.flags.has(PairFlag::Reported)) {
      pair.flags.set(PairFlag::Touching, overlaps_now(objects, pair));
    }
    pair.flags.set(PairFlag::Reported, counts_as_touching(pair));
    touches = touches || counts_as_touching(pair);
  });
  if (touches == touched) return {};
  return touches ? EventType::Enter : EventType::Exit;
}

// In an exit, only a tile that reports on its own has a cell.
Party reporting_party(const Objects& objects, u32 collider, u32 part) {
  return is_solo(part) ? party_of(objects, collider, part) : party_of(objects, collider);
}

void name_cells(const Objects& objects, const Pair& pair, Event& event) {
  if (!pair.flags.has(PairFlag::Compound)) return;
  event.a = party_of(objects, pair.a, pair.part_a);
  event.b = party_of(objects, pair.b, pair.part_b);
}

void describe_sensor(const Objects& objects, const Pair& pair, Turns turns, Event& event) {
  const ColliderRecord& a = objects.colliders[pair.a];
  const ColliderRecord& b = objects.colliders[pair.b];
  // An edit may have replaced the pieces.
  if (!has_pieces(objects, pair)) return;
  name_cells(objects, pair, event);
  const auto crossing =
      event.type == EventType::Enter ? PlacedPair(objects, pair, turns).crossing(objects.tolerances) : std::nullopt;
  const Manifold manifold = crossing ? *crossing : manifold_now(objects, pair);
  event.point = manifold.count == 2 ? 0.5f * (manifold.points[0] + manifold.points[1]) : manifold.points[0];
  const auto velocity_of = [&](u32 proxy) {
    if (proxy == none) return Vec2{};
    const AwakeBody& awake_body = objects.awake_bodies[objects.proxies[proxy].awake_body];
    return awake_body.velocity.linear +
           awake_body.velocity.angular * perpendicular(event.point - awake_body.placement.pose.position);
  };
  event.speed = max(dot(velocity_of(a.proxy) - velocity_of(b.proxy), manifold.normal), 0);
  if (!pair.flags.has(PairFlag::Trigger)) event.normal = Vec2{} - manifold.normal;
}

// From the centre of mass of `a` or `b` to the contact's point.
Vec2 lever_of(const Contact& contact, bool of_b) {
  const auto& [low, high] = contact.points;
  const float total = low.force + high.force;
  // The centre of pressure, or else the nearer point, or the middle of two that are level.
  const float level = abs(high.separation - low.separation) < 1e-3f * (high.arm_a - low.arm_a) ? 0.5f
                      : high.separation < low.separation                                       ? 1.0f
                                                                                               : 0.0f;
  const float share = total > 0 ? high.force / total : level;
  const auto arm = of_b ? &ContactPoint::arm_b : &ContactPoint::arm_a;
  return (of_b ? contact.tangent_arm_b : contact.tangent_arm_a) * contact.normal -
         (low.*arm + share * (high.*arm - low.*arm)) * perpendicular(contact.normal);
}

void report_hit(const Objects& objects, PairCache& pairs, Report report, Array<Event>& hits) {
  const u32 slot = hits.size();
  for (const u64 key : report) {
    Pair& pair = pairs.awake[static_cast<u32>(key)];
    if (!pair.hit) continue;
    pair.hit = false;
    if (pair.contact == none) continue;
    if (hits.size() == slot) {
      hits.push_made([&] {
        return Event{.type = EventType::Hit, .a = party_of(objects, pair.a), .b = party_of(objects, pair.b)};
      });
    }
    // What goes on sinking into a body that it crushes does not hit it again in each step.
    const Contact& contact = pairs.contacts[pair.contact];
    const bool crushes = min(contact.points[0].separation, contact.points[1].separation) < -objects.tolerances.margin;
    if (!crushes || !pair.flags.has(PairFlag::Reported)) describe_touch(objects, pair, &contact, hits[slot], {});
  }
  if (hits.size() > slot && !(hits[slot].speed > hit_speed_of(objects))) hits.resize(slot);
}

void note_change(const Objects& objects, PairCache& pairs, Report report, CollisionWorkspace& workspace) {
  report_hit(objects, pairs, report, workspace.hits);
  const std::optional<EventType> type = review(objects, pairs, report);
  if (type == EventType::Exit) workspace.exiting.push_back(static_cast<u32>(report[0]));
  if (type != EventType::Enter) return;
  workspace.entering.push_back(workspace.entered.size());
  for (const u64 key : report) {
    if (pairs.awake[static_cast<u32>(key)].flags.has(PairFlag::Reported))
      workspace.entered.push_back(static_cast<u32>(key));
  }
  workspace.entered.push_back(none);
}

// Makes the hits, and lists the pairs of each `Enter` and `Exit`.
void review_changes(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace) {
  Array<u32>& changed = workspace.new_pairs;
  constexpr u32 pairs_per_task = 2048;
  select_numbers(workspace.team, pairs.awake.size(), pairs_per_task, changed, [all = pairs.awake.data()](u32 index) {
    const Pair& pair = all[index];
    const auto bit = [&](PairFlag flag) { return u32{pair.flags.bits} >> static_cast<u32>(flag); };
    return (((bit(PairFlag::Touching) & ~bit(PairFlag::Arcade)) ^ bit(PairFlag::Reported)) & 1) | u32{pair.hit};
  });
  workspace.hits.clear();
  for (Array<u32>* list : {&workspace.exiting, &workspace.entering, &workspace.entered}) list->clear();
  u32 end = 0;
  for (const u32 index : changed) {
    if (index < end) continue;
    Pair& pair = pairs.awake[index];
    u32 first = index;
    end = index + 1;
    while (first > 0 && pairs.awake[first - 1].colliders() == pair.colliders()) --first;
    while (end < pairs.awake.size() && pairs.awake[end].colliders() == pair.colliders()) ++end;
    if (end - first > 1 || pair.hit) {
      for_each_report(objects, pairs, first, end, workspace.parts,
                      [&](Report report) { note_change(objects, pairs, report, workspace); });
    } else if (counts_as_touching(pair)) {
      pair.flags.set(PairFlag::Reported);
      workspace.entering.push_back(workspace.entered.size());
      workspace.entered.push_back(index);
      workspace.entered.push_back(none);
    } else {
      pair.flags.clear(PairFlag::Reported);
      workspace.exiting.push_back(index);
    }
  }
}

void prefetch_parties(const Objects& objects, const PairCache& pairs, const Pair& pair) {
  for (const u32 collider : {pair.a, pair.b}) {
    prefetch(&objects.colliders[collider].owner);
    prefetch(&objects.colliders[collider].tag);
  }
  prefetch(pairs.contacts.data() + (pair.contact == none ? 0 : pair.contact));
}

// An event is large, so these two build it in its place.
void write_exit(const Objects& objects, const Pair& pair, Event* slot) {
  new (slot) Event{.type = EventType::Exit,
                   .a = reporting_party(objects, pair.a, pair.part_a),
                   .b = reporting_party(objects, pair.b, pair.part_b)};
}

void write_enter(const Objects& objects, const PairCache& pairs, const u32* entered, Turns turns, Event* slot) {
  const Pair& first = pairs.awake[*entered];
  new (slot) Event{.type = EventType::Enter, .a = party_of(objects, first.a), .b = party_of(objects, first.b)};
  for (; *entered != none; ++entered) {
    const Pair& pair = pairs.awake[*entered];
    describe_touch(objects, pair, pair.contact == none ? nullptr : &pairs.contacts[pair.contact], *slot, turns);
  }
}

bool is_same_exit(const Event& x, const Event& y) { return x.a == y.a && x.b == y.b; }

}  // namespace

u32 reporting_cell(const Objects& objects, const Pair& pair) {
  if (!is_solo(pair.part_a) && !is_solo(pair.part_b)) return none;
  const bool first = is_solo(pair.part_a);
  const TileGrid* grid = tiles_of(objects.colliders[first ? pair.a : pair.b].outline);
  return grid == nullptr ? none : grid->cell_of(first ? pair.part_a : pair.part_b);
}

Vec2 point_of(const Contact& contact, Vec2 center_a) { return center_a + lever_of(contact, false); }

void describe_touch(const Objects& objects, const Pair& pair, const Contact* contact, Event& event, Turns turns) {
  if (contact == nullptr) {
    describe_sensor(objects, pair, turns, event);
    return;
  }
  // Of several pieces, the one with the largest impulse gives the point and the normal.
  if (event.normal == Vec2{} || contact->impulse > event.impulse) {
    const u32 a = objects.colliders[pair.a].owner;
    const u32 b = objects.colliders[pair.b].owner;
    // A body that bounced has already moved away, so the point is taken from the slower body.
    const auto distance = [&](u32 body) {
      const u32 awake_body = objects.bodies[body].awake_body;
      return awake_body == none ? 0 : length(objects.awake_bodies[awake_body].travel.linear);
    };
    const bool on_b = event.type != EventType::Stay && distance(b) < distance(a);
    event.point = placement_of(objects, on_b ? b : a).pose.position + lever_of(*contact, on_b);
    if (on_b && pair.image != 0) event.point = event.point + shift_of(objects, pair.image);
    event.normal = Vec2{} - contact->normal;
    name_cells(objects, pair, event);
  }
  event.speed = max(event.speed, contact->closing_speed);
  event.impulse += contact->impulse;
}

void report_departures(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace, Array<Event>& events) {
  if (pairs.departures.empty()) return;
  workspace.departures.clear();
  workspace.departures.update(pairs.departures);
  // A collider slot may have several departures. Its pairs belong to the first.
  const auto find_departure = [&](u32 collider, u32 part, bool reports) {
    return workspace.departures.find(pairs.departures, collider, part, reports);
  };

  take_in_roused(pairs, workspace);
  const bool any_plain_tile =
      std::any_of(pairs.departures.begin(), pairs.departures.end(), [](auto& each) { return !each.reports(); });
  u64 colliders = ~u64{0};
  u32 first_event = 0;
  pairs.awake.erase_if([&](Pair& pair) {
    const Departure* a = find_departure(pair.a, pair.part_a, true);
    const Departure* b = find_departure(pair.b, pair.part_b, true);
    const bool stays = a == nullptr && b == nullptr;
    if (stays && !any_plain_tile) return false;
    if (stays && find_departure(pair.a, pair.part_a, false) == nullptr &&
        find_departure(pair.b, pair.part_b, false) == nullptr) {
      return false;
    }
    if (pair.contact != none) pairs.free_contacts.push_back(pair.contact);
    if (pair.contact != none || (pair.flags.has(PairFlag::Zone) && pair.matters())) {
      if (a == nullptr) disturb(objects, pair.a, workspace.disturbed);
      if (b == nullptr) disturb(objects, pair.b, workspace.disturbed);
    }
    if (stays) {
      // Other tiles may touch by the end of the step, and then there is no exit.
      pair.contact = none;
      pair.flags.clear(PairFlag::Kept, PairFlag::Touching);
      classify(objects, pair);
      return false;
    }
    if (!pair.flags.has(PairFlag::Reported)) return true;
    if (std::exchange(colliders, pair.colliders()) != pair.colliders()) first_event = events.size();
    const Event exit{.type = EventType::Exit,
                     .a = a != nullptr ? a->party : reporting_party(objects, pair.a, pair.part_a),
                     .b = b != nullptr ? b->party : reporting_party(objects, pair.b, pair.part_b)};
    // A tile's pairs follow one another, unless they are listed under each piece of a compound.
    const bool is_in_order = is_solo(pair.part_a) || pair.part_a == 0;
    const u32 first_alike = is_in_order && events.size() > first_event ? events.size() - 1 : first_event;
    if (std::none_of(events.begin() + first_alike, events.end(), [&](auto& each) { return is_same_exit(each, exit); }))
      events.push_back(exit);
    return true;
  });
  pairs.departures.clear();
}

void test_sensors(const Objects& objects, PairCache& pairs, Turns turns, Team& team) {
  if (!pairs.any_sensor && !pairs.any_sided) return;
  constexpr u32 pairs_per_task = 1024;
  team.for_each(pairs.awake.size(), pairs_per_task, [&](u32 begin, u32 end, u32) {
    for (Pair& pair : std::span(pairs.awake.data() + begin, end - begin)) {
      if (is_sensed(pair)) {
        pair.flags.set(PairFlag::Touching, sensor_touches(objects, pair, turns));
      }
    }
  });
}

void report_touching(const Objects& objects, PairCache& pairs, Turns turns, CollisionWorkspace& workspace,
                     Array<Event>& events) {
  review_changes(objects, pairs, workspace);
  const Array<u32>& exiting = workspace.exiting;
  const u32 count = exiting.size() + workspace.entering.size();
  events.resize(events.size() + count);
  Event* const slots = events.end() - count;
  const auto pairs_of = [&](u32 i) {
    return i < exiting.size() ? &exiting[i] : &workspace.entered[workspace.entering[i - exiting.size()]];
  };
  constexpr u32 events_per_task = 64;
  workspace.team.for_each(count, events_per_task, [&](u32 begin, u32 end, u32) {
    for (u32 i = begin; i < end; ++i) {
      constexpr u32 ahead = 6;
      if (i + ahead < end) prefetch_parties(objects, pairs, pairs.awake[*pairs_of(i + ahead)]);
      if (i < exiting.size()) {
        write_exit(objects, pairs.awake[exiting[i]], slots + i);
      } else {
        write_enter(objects, pairs, pairs_of(i), turns, slots + i);
      }
    }
  });
}

}  // namespace carom::core
