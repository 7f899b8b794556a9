#include "save/rebuild_pairs.hpp"

#include <map>

#include "arcade/touches.hpp"
#include "collision/broad_phase.hpp"
#include "dynamics/islands/activity.hpp"
#include "state/solver_cache.hpp"

namespace carom::core {

namespace {

bool is_sound(const Contact& contact) {
  constexpr float unit_slack = 0.05f;
  const Material& material = contact.material;
  return abs(dot(contact.normal, contact.normal) - 1) < unit_slack &&
         min(min(material.friction, material.restitution), material.rolling_resistance) >= 0;
}

// The solver never sees this contact, since it is not `Kept`. It says where two sleepers touch, until they wake.
Contact fresh_contact(const Objects& objects, const Pair& pair) {
  const Manifold manifold = PairPieces(objects, pair).manifold(objects.tolerances);
  const Vec2 point = manifold.count == 2 ? 0.5f * (manifold.points[0] + manifold.points[1]) : manifold.points[0];
  const Vec2 arm = point - placement_of(objects, objects.colliders[pair.a].owner).pose.position;
  return {.normal = manifold.normal,
          .tangent_arm_a = dot(arm, manifold.normal),
          .points = {ContactPoint{.arm_a = cross(arm, manifold.normal), .separation = manifold.gap}}};
}

class PairBuilder {
 public:
  PairBuilder(const SavedState& saved, Edit& edit)
      : edit_(edit), objects_(edit.objects), pairs_(edit.pairs), cached_(saved.cache.contacts) {}

  void add(const SavedDeparture& departure) {
    if (departure.collider >= departed_.size()) throw Error("a departure names a collider that there never was");
    const u32 low_bits = departure.last_part - departure.first_part;
    if (((low_bits + 1) & low_bits) != 0 || (departure.first_part & low_bits) != 0)
      throw Error("a departure names parts that are not those of one tile");
    const bool whole = departure.first_part == 0 && departure.last_part == none;
    if (whole) departed_[departure.collider] = true;
    u32& last = gone_tiles_[{departure.collider, departure.first_part}];
    last = std::max(last, departure.last_part);
    pairs_.departures.push_back({departure.collider, departure.party, departure.first_part, departure.last_part});
  }

  void add(const SavedPair& saved) {
    Pair pair{saved.a, saved.b, saved.part_a, saved.part_b};
    pair.image = saved.image;
    check(pair);
    pair.flags.set(PairFlag::Touching, saved.touching);
    pair.flags.set(PairFlag::Reported, saved.reported);
    const bool gone = departed_[pair.a] || departed_[pair.b];
    if (!gone) {
      pair.proxy_a = objects_.colliders[pair.a].proxy;
      pair.proxy_b = objects_.colliders[pair.b].proxy;
      classify(objects_, pair);
    }
    const bool tile_gone = !gone && (is_gone_tile(pair.a, pair.part_a) || is_gone_tile(pair.b, pair.part_b));
    const bool edited = gone || tile_gone || is_changed(pair.proxy_a) || is_changed(pair.proxy_b);
    if (edited) pair.flags.set(PairFlag::Zone, saved.was_zone);
    if (saved.has_contact) give_contact(pair, gone);
    if (!pair.matters()) throw Error("its pieces neither touch nor have a contact");
    if (!edited && (pair.flags.has(PairFlag::Idle) || (saved.has_contact && pair.flags.has(PairFlag::Sensor)))) {
      misfits_.push_back(pair.a);
    }
    if (gone || tile_gone || pair.proxy_a != none || pair.proxy_b != none) {
      pairs_.awake.push_back(pair);
    } else {
      rest_pair(objects_, pairs_, pair);
    }
  }

  // Another revision may cut a polygon into different pieces. Such a collider is treated as if it had been edited.
  void finish() {
    pairs_.stale = true;
    for (const u32 collider : misfits_) {
      wake(objects_, pairs_, objects_.colliders[collider].owner, edit_.pending);
      place_collider(objects_, collider, true);
    }
  }

 private:
  void check(const Pair& pair) {
    if (pair.a >= pair.b || (last_ && !(*last_ < pair))) throw Error("is out of order");
    last_ = pair;
    if (pair.part_a == none || pair.part_b == none) throw Error("names no piece");
    for (const u32 collider : {pair.a, pair.b}) {
      if (collider >= departed_.size() || (!departed_[collider] && objects_.colliders[collider].owner == none)) {
        throw Error("names a collider that is not in the world");
      }
    }
  }

  [[nodiscard]] bool is_gone_tile(u32 collider, u32 part) const {
    auto tile = gone_tiles_.upper_bound({collider, part});
    return tile != gone_tiles_.begin() && (--tile)->first.first == collider && part <= tile->second;
  }

  [[nodiscard]] bool is_changed(u32 proxy) const {
    return proxy != none && objects_.proxies[proxy].flags.has(ProxyFlag::Changed);
  }

  void give_contact(Pair& pair, bool gone) {
    const CachedContact* cached = cached_.empty() ? nullptr : cached_.data();
    if (cached != nullptr) cached_ = cached_.subspan(1);
    Contact contact;
    if (cached != nullptr && set_cached_numbers(contact, cached->numbers) && is_sound(contact)) {
      pair.flags.set(PairFlag::Kept, cached->kept);
    } else {
      contact = gone || pair.flags.has(PairFlag::Idle) ? Contact{.normal = {0, 1}} : fresh_contact(objects_, pair);
    }
    pair.contact = add_contact(pairs_, contact);
  }

  Edit& edit_;
  Objects& objects_;
  PairCache& pairs_;
  std::span<const CachedContact> cached_;
  std::vector<bool> departed_ = std::vector<bool>(objects_.colliders.end());
  /// Maps a collider and the first part of a tile to that tile's last part.
  std::map<std::pair<u32, u32>, u32> gone_tiles_;
  std::vector<u32> misfits_;
  std::optional<Pair> last_;
};

}  // namespace

void rebuild_pairs(const SavedState& saved, Edit& edit) {
  const SavedTouches& touches = saved.touches;
  if (saved.world.step_count == 0 && !touches.pairs.empty()) throw Error("it has contacts before its first step");
  PairBuilder builder(saved, edit);
  for (const SavedDeparture& departure : touches.departures) builder.add(departure);
  for (const SavedPair& pair : touches.pairs) {
    within([&] { return "the pair of colliders " + std::to_string(pair.a) + " and " + std::to_string(pair.b); },
           [&] { builder.add(pair); });
  }
  builder.finish();
  const auto out_of_order = [](const ArcadeTouch& x, const ArcadeTouch& y) { return !is_before(x, y); };
  if (std::adjacent_find(touches.arcade.begin(), touches.arcade.end(), out_of_order) != touches.arcade.end()) {
    throw Error("the touches of its arcade bodies are out of order");
  }
  edit.objects.arcade_touches.assign(touches.arcade);
}

void rebuild_joint_forces(const SavedState& saved, Objects& objects) {
  for (std::size_t i = 0; i < std::min(saved.joints.size(), saved.cache.joints.size()); ++i) {
    set_cached_numbers(objects.joints.edit(saved.joints[i].id.index), saved.cache.joints[i]);
  }
}

}  // namespace carom::core
