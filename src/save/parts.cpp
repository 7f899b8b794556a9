#include "save/parts.hpp"

#include <set>

#include "base/sort.hpp"
#include "save/census.hpp"

namespace carom::core {

namespace {

using PartSet = std::set<std::pair<PartKind, u32>>;

// Adds the parts of `state` that hold what may be different in `other`.
void find_changes(const State& state, const State& other, PartSet& parts) {
  const Objects& objects = state.objects;
  std::vector<bool> seen(objects.bodies.end());
  const auto note_body = [&](u32 body) {
    for (; body != none && !seen[body]; body = objects.bodies[body].parent) {
      seen[body] = true;
      if (objects.bodies[body].parent == none) parts.emplace(PartKind::Families, body / part_size);
    }
  };
  objects.bodies.records.for_each_unshared(other.objects.bodies.records, note_body);
  objects.colliders.records.for_each_unshared(other.objects.colliders.records,
                                              [&](u32 index) { note_body(objects.colliders[index].holder); });
  objects.joints.records.for_each_unshared(other.objects.joints.records, [&](u32 index) {
    parts.emplace(PartKind::Joints, index / part_size);
    for (const JointEnd& end : objects.joints[index].ends) note_body(end.holder);
  });
  for (const AwakeBody& each : objects.awake_bodies) note_body(each.body);
  for (const ArcadeBody& each : objects.arcade) note_body(each.body);
  for (const AreaWrap& each : objects.area_wraps) note_body(each.body);
  const auto note_pair = [&](u32 index) { parts.emplace(PartKind::RestingPairs, index / part_size); };
  state.pairs.resting.for_each_unshared(other.pairs.resting, note_pair);
  // How a pair is saved depends on whether a side has departed.
  for (u32 index = 0; !state.pairs.departures.empty() && index < state.pairs.resting.size(); index += part_size)
    note_pair(index);
}

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

// The parts hold the pairs as the engine kept them, and a save has them in order.
void sort_pairs(SavedState& saved) {
  std::vector<std::pair<SavedPair, std::size_t>> pairs;
  std::size_t contacts = 0;
  for (const SavedPair& pair : saved.touches.pairs) {
    pairs.emplace_back(pair, contacts);
    contacts += pair.has_contact ? 1 : 0;
  }
  const auto key = [](const SavedPair& pair) {
    return Pair{.a = pair.a, .b = pair.b, .part_a = pair.part_a, .part_b = pair.part_b, .image = pair.image};
  };
  sort_items(pairs, [&](const auto& x, const auto& y) { return key(x.first) < key(y.first); });
  std::vector<CachedContact> cache = std::exchange(saved.cache.contacts, {});
  saved.touches.pairs.clear();
  for (const auto& [pair, contact] : pairs) {
    saved.touches.pairs.push_back(pair);
    if (pair.has_contact && contact < cache.size()) saved.cache.contacts.push_back(std::move(cache[contact]));
  }
}

}  // namespace

KeptState PartWriter::keep(const State& state) {
  const auto copy = [&] {
    auto made = std::make_shared<State>(State{state.heap});
    *made = state;
    return made;
  };
  for (std::shared_ptr<State>& spare : spares_) {
    if (!spare) spare = copy();
  }
  for (const std::shared_ptr<State>& spare : spares_) {
    if (spare.use_count() > 1) continue;
    *spare = state;
    return spare;
  }
  return copy();
}

u64 PartWriter::begin(KeptState state, std::optional<u64> position, Writer& out) {
  finish(out);
  state_ = std::move(state);
  position_ = position;
  is_listed_ = false;
  return count_++;
}

void PartWriter::list_changes() {
  PartSet parts;
  if (last_) {
    find_changes(*state_, *last_, parts);
    find_changes(*last_, *state_, parts);
  }
  for (u32 index = 0; index < part_kinds; ++index) {
    const auto kind = static_cast<PartKind>(index);
    const bool is_whole = !last_ || kind == PartKind::World || kind == PartKind::AwakePairs;
    for (u32 number = is_whole ? 0 : count_parts(*last_, kind); number < count_parts(*state_, kind); ++number)
      parts.emplace(kind, number);
  }
  left_.assign(parts.rbegin(), parts.rend());
  is_listed_ = true;
}

void PartWriter::go_on(u64 steps, Writer& out) {
  if (!state_) return;
  if (!is_listed_) {
    list_changes();
    if (steps > 1) return;
  }
  for (u64 due = (left_.size() + steps - 1) / steps; due > 0; --due) {
    const auto [kind, number] = left_.back();
    left_.pop_back();
    if (number >= count_parts(*state_, kind)) continue;
    out.put(PartEntry(RecordedPart{static_cast<u32>(kind), number, encode_save(describe_part(*state_, kind, number))}));
  }
  if (!left_.empty()) return;
  RecordedState end{.position = position_};
  for (u32 kind = 0; kind < part_kinds; ++kind) end.counts.push_back(count_parts(*state_, static_cast<PartKind>(kind)));
  out.put(PartEntry(end));
  last_ = std::exchange(state_, nullptr);
}

void PartReader::add(ByteView entries) {
  // What the maps and lists below take for one entry.
  constexpr std::size_t entry_size = 192;
  skimmer_.credit(entries);
  for (Reader reader(entries); !reader.rest().empty();) {
    skimmer_.charge(1, entry_size);
    Reader ahead = reader;
    skimmer_.skim(ahead, codec_of<PartEntry>());
    PartEntry entry;
    reader.get(entry);
    if (RecordedPart* part = std::get_if<RecordedPart>(&entry)) {
      if (part->kind >= part_kinds) throw Error("is from a newer release of Carom: it has a new kind of part");
      parts_[{part->kind, part->number}][states_.size()] = std::move(part->save);
    } else {
      states_.push_back(std::get<RecordedState>(entry));
      states_.back().counts.resize(part_kinds);
    }
  }
}

SavedState PartReader::assemble(std::size_t state) const {
  SavedState whole;
  Census census;
  std::vector<u32> found(part_kinds);
  for (const auto& [place, versions] : parts_) {
    const auto after = versions.upper_bound(state);
    if (place.second >= states_[state].counts[place.first] || after == versions.begin()) continue;
    ++found[place.first];
    SavedState part = decode_save(std::prev(after)->second, census);
    if (static_cast<PartKind>(place.first) == PartKind::World) {
      whole = std::move(part);
      continue;
    }
    move_to_end(part.bodies, whole.bodies);
    move_to_end(part.colliders, whole.colliders);
    move_to_end(part.joints, whole.joints);
    move_to_end(part.touches.pairs, whole.touches.pairs);
    move_to_end(part.cache.contacts, whole.cache.contacts);
    move_to_end(part.cache.joints, whole.cache.joints);
  }
  if (found != states_[state].counts || found[0] != 1) throw Error("is damaged: a state lacks some of its parts");
  sort_pairs(whole);
  return whole;
}

}  // namespace carom::core
