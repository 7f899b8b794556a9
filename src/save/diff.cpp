// Names the fields in which two saves differ.
#include <map>

#include "base/number_text.hpp"
#include "carom/save.hpp"
#include "codec/envelope.hpp"
#include "save/saved_layouts.hpp"

namespace carom {

using namespace core;

namespace {

/// Values by their dotted paths. The text of two values is the same only if their bits are.
using Fields = std::map<std::string, std::string>;

std::string text_for(const Codec& codec, const void* value) {
  using Kind = Codec::Kind;
  if (codec.kind == Kind::Text) return '"' + *static_cast<const std::string*>(value) + '"';
  if (!codec.fields.empty()) {
    std::string text;
    for (const Codec::Field& field : codec.fields)
      text += (text.empty() ? "(" : ", ") + text_for(*field.codec, field_of(value, field));
    return text + ")";
  }
  const u64 bits = scalar_bits(codec, value);
  if (codec.kind == Kind::Flag) return bits != 0 ? "true" : "false";
  if (codec.kind == Kind::Signed) return std::to_string(static_cast<std::int64_t>(bits));
  if (codec.kind == Kind::Unsigned) return std::to_string(bits);
  if (codec.kind == Kind::Float) return number_text(static_cast<double>(*static_cast<const float*>(value)), 9);
  return number_text(*static_cast<const double*>(value), 17);
}

void flatten(const Codec& codec, const void* value, const std::string& path, Fields& out) {
  using Kind = Codec::Kind;
  if (codec.kind == Kind::Record) {
    for (const Codec::Field& field : codec.fields) {
      flatten(*field.codec, field_of(value, field), path.empty() ? field.name : path + "." + field.name, out);
    }
  } else if (codec.kind == Kind::Choice) {
    out[path + ".kind"] = std::to_string(codec.count(value));
    flatten(*codec.fields[codec.count(value)].codec, codec.items(value), path, out);
  } else if (codec.kind == Kind::Optional) {
    if (codec.count(value) != 0) flatten(*codec.fields[0].codec, codec.items(value), path, out);
  } else if (codec.kind == Kind::List) {
    // A field for each cell of a large tilemap would take gigabytes.
    constexpr std::size_t longest = 1 << 16;
    const Codec& item = *codec.fields[0].codec;
    const std::size_t count = codec.count(value);
    const std::size_t run = count > longest && item.fields.empty() ? 256 : 1;
    for (std::size_t i = 0; i < count; i += run) {
      const std::byte* first = static_cast<const std::byte*>(codec.items(value)) + i * item.size;
      if (run == 1) flatten(item, first, path + "[" + std::to_string(i) + "]", out);
      if (run == 1) continue;
      out[path + "[from " + std::to_string(i) + "].checksum"] =
          std::to_string(checksum_of({first, std::min(run, count - i) * item.size}));
    }
  } else {
    out[path] = text_for(codec, value);
  }
}

/// Calls `visit(key, x, y)` for each key of either map, with null for a value that one lacks.
template <class Map, class Visit>
void for_each_key(const Map& first, const Map& second, Visit visit) {
  for (auto x = first.begin(), y = second.begin(); x != first.end() || y != second.end();) {
    const bool in_first = y == second.end() || (x != first.end() && !(y->first < x->first));
    const bool in_second = x == first.end() || (y != second.end() && !(x->first < y->first));
    visit(in_first ? x->first : y->first, in_first ? &x->second : nullptr, in_second ? &y->second : nullptr);
    if (in_first) ++x;
    if (in_second) ++y;
  }
}

/// A record, with what its place in the save and the solver's cache add to it.
template <class T>
struct Listed {
  const T* record = nullptr;
  /// Among the children or the colliders of one body.
  u32 order = 0;
  CachedContact cache{};
};

struct SaveIndex {
  std::map<BodyId, Listed<SavedBody>> bodies;
  std::map<ColliderId, Listed<SavedCollider>> colliders;
  std::map<JointId, Listed<SavedJoint>> joints;
  std::map<std::array<u32, 5>, Listed<SavedPair>> pairs;

  explicit SaveIndex(const SavedState& saved) {
    std::map<u32, u32> children;
    std::map<u32, u32> held;
    for (const SavedBody& body : saved.bodies)
      bodies[body.id] = {&body, body.parent == none ? 0 : children[body.parent]++};
    for (const SavedCollider& each : saved.colliders) colliders[each.id] = {&each, held[each.holder]++};
    for (std::size_t i = 0; i < saved.joints.size(); ++i) {
      Listed<SavedJoint>& entry = joints[saved.joints[i].id] = {&saved.joints[i]};
      if (i < saved.cache.joints.size()) entry.cache.numbers = saved.cache.joints[i];
    }
    auto cached = saved.cache.contacts.begin();
    for (const SavedPair& pair : saved.touches.pairs) {
      Listed<SavedPair>& entry =
          pairs[{pair.a, pair.b, pair.part_a, pair.part_b, static_cast<u8>(pair.image)}] = {&pair};
      if (pair.has_contact && cached != saved.cache.contacts.end()) entry.cache = *cached++;
    }
  }

  /// The ids of the collider in a slot and of its holder, if there is one.
  [[nodiscard]] SaveDifference collider_at(u32 slot) const {
    const auto collider = colliders.lower_bound({slot, 0});
    if (collider == colliders.end() || collider->first.index != slot) return {.collider = {slot, 0}};
    const auto holder = bodies.lower_bound({collider->second.record->holder, 0});
    return {.body = holder == bodies.end() ? BodyId{} : holder->first, .collider = collider->first};
  }
};

class Comparison {
 public:
  std::vector<SaveDifference> found;

  /// `whose.field` is the start of the path.
  template <class T>
  void values(const SaveDifference& whose, const T& first, const T& second) {
    if (encoded(first) == encoded(second)) return;
    std::array<Fields, 2> fields;
    flatten(codec_of<T>(), &first, whose.field, fields[0]);
    flatten(codec_of<T>(), &second, whose.field, fields[1]);
    for_each_key(fields[0], fields[1], [&](const std::string& path, const std::string* x, const std::string* y) {
      if (x != nullptr && y != nullptr && *x == *y) return;
      found.push_back({whose.body, whose.collider, whose.joint, path, x ? *x : "none", y ? *y : "none"});
    });
  }

  template <class Map, class Whose>
  void records(const Map& first, const Map& second, Whose whose_of) {
    for_each_key(first, second, [&](const auto& key, const auto* x, const auto* y) {
      const SaveDifference whose = whose_of(key);
      const auto part = [&](const char* name) {
        return SaveDifference{whose.body, whose.collider, whose.joint,
                              whose.field + (whose.field.empty() ? "" : ".") + name};
      };
      values(part("exists"), x != nullptr, y != nullptr);
      if (x == nullptr || y == nullptr) return;
      values(whose, *x->record, *y->record);
      values(part("order"), x->order, y->order);
      if (with_caches) values(part("solver"), x->cache, y->cache);
    });
  }

  bool with_caches = false;
};

}  // namespace

std::vector<SaveDifference> diff(std::span<const std::byte> first, std::span<const std::byte> second) {
  const SavedState x = within([] { return "first"; }, [&] { return decode_save(first); });
  const SavedState y = within([] { return "second"; }, [&] { return decode_save(second); });
  const SaveIndex in_x(x);
  const SaveIndex in_y(y);
  const auto collider_at = [&](u32 slot) { return (in_x.collider_at(slot).body ? in_x : in_y).collider_at(slot); };

  Comparison compare{{}, x.revision == y.revision};
  compare.values({.field = "revision"}, x.revision, y.revision);
  compare.values({}, x.world, y.world);
  compare.records(in_x.bodies, in_y.bodies, [](BodyId id) { return SaveDifference{.body = id}; });
  compare.records(in_x.colliders, in_y.colliders,
                  [&](ColliderId id) { return SaveDifference{collider_at(id.index).body, id}; });
  compare.records(in_x.joints, in_y.joints, [](JointId id) { return SaveDifference{.joint = id}; });
  compare.records(in_x.pairs, in_y.pairs, [&](const std::array<u32, 5>& key) {
    SaveDifference whose = collider_at(key[0]);
    whose.field = "pair[collider " + std::to_string(key[1]) + ", pieces (" + std::to_string(key[2]) + ", " +
                  std::to_string(key[3]) + ")]";
    return whose;
  });
  compare.values({}, x.things, y.things);
  compare.values({.field = "pending_events"}, x.touches.pending_events, y.touches.pending_events);
  compare.values({.field = "disturbed_areas"}, x.touches.disturbed_areas, y.touches.disturbed_areas);
  compare.values({.field = "departures"}, x.touches.departures, y.touches.departures);
  compare.values({.field = "arcade_touches"}, x.touches.arcade, y.touches.arcade);
  compare.values({.field = "last_step"}, x.last_step, y.last_step);
  compare.values({.field = "scene.checksum"}, checksum_of(x.scene_data), checksum_of(y.scene_data));
  compare.values({.field = "game_data.size"}, x.game_data.size(), y.game_data.size());
  compare.values({.field = "game_data.checksum"}, checksum_of(x.game_data), checksum_of(y.game_data));
  return std::move(compare.found);
}

}  // namespace carom
