// The cap on contacts where very many colliders are on one spot, which would otherwise all meet each other.
//
// A collider is packed when many like it are on its spot. Packed colliders whose boxes overlap form a crowd, and a
// crowd with more couples (two colliders whose boxes overlap) than its budget is thinned. Each crowd is judged alone
// and afresh from exact poses, so the cap is not part of the state, and depends neither on the trees' shapes nor on the
// rest of the world.
#pragma once

#include <optional>

#include "bodies/objects.hpp"

namespace carom::core {

struct Pair;

/// A collider is packed when this many like it are on its spot.
inline constexpr u32 least_packed = 16;
/// A member of a thinned crowd meets every collider outside such crowds, but among their members only its own squad.
inline constexpr u32 squad_size = 8;
/// A crowd's budget of couples whose boxes overlap: a fixed number, plus an allowance for each member.
inline constexpr u32 couples_per_crowd = 50'000;
/// The fixed number for a crowd that is all dynamic solids, whose couples must be solved too.
inline constexpr u32 couples_per_heap = 10'000;
inline constexpr u32 couples_per_member = 8;

/// Whether only the arcade stage deals with this solid arcade collider and this resting collider.
inline bool is_left_to_arcade(const Objects& objects, const Proxy& proxy, const ColliderRecord& resting) {
  if (!proxy.flags.has(ProxyFlag::Arcade) || proxy.flags.has(ProxyFlag::Unusual)) return false;
  const TileGrid* grid = tiles_of(resting.outline);
  return !resting.is_trigger() && (grid == nullptr || !grid->set->any_trigger) &&
         !objects.bodies[resting.owner].is_dynamic();
}

/// False only if no crowd is over its budget. `pairs` is sorted, and holds every couple that overlaps.
bool may_need_thinning(const Objects& objects, std::span<const Pair> pairs);

class Crowds {
 public:
  /// What counts against a budget.
  enum class Couples : u8 {
    /// Two colliders that meet, of which one may be at rest.
    Contacts,
    /// An arcade collider and an awake solid that blocks it. Two that block each other count twice.
    Obstacles,
  };

  struct Member {
    /// The position along a space-filling curve, which keeps neighbours together.
    u64 place;
    u32 collider;
    u32 proxy;
  };

  Crowds(const Heap& heap, Couples couples) : heap_(heap), couples_(couples) {}

  /// Finds the crowds that are over their budgets, and puts the members of each in squads.
  void divide(const Objects& objects);
  void clear() { members_.clear(); }

  [[nodiscard]] bool any() const { return !members_.empty(); }
  /// The members of all thinned crowds.
  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] bool holds(u32 proxy) const { return any() && proxy < squads_.size() && squads_[proxy].size != 0; }
  /// Includes the proxy itself. Empty unless the proxy is in a thinned crowd.
  [[nodiscard]] std::span<const Member> squad_of(u32 proxy) const;
  /// Whether the cap keeps two colliders from meeting. A proxy is `none` for a resting collider.
  bool separates(const Objects& objects, u32 collider_a, u32 proxy_a, u32 collider_b, u32 proxy_b);

 private:
  /// A packed collider, or all those below a node of a tree.
  struct Node {
    Bounds box = empty_bounds;
    CollisionFilter filter{};
  };

  /// A range of `members_`.
  struct Squad {
    u32 first = 0;
    u32 size = 0;
  };

  struct Resting {
    /// Worked out when first needed.
    std::optional<bool> packed{};
    /// How many couples this collider has with the last crowd that reached it, and that crowd's first member.
    u32 couples = 0;
    u32 crowd = none;
  };

  void list_packed(const Objects& objects);
  void plant_trees(const Objects& objects);
  void gather_crowd(u32 first);
  bool is_over_budget(const Objects& objects);
  void form_squads();
  bool is_packed_at_rest(const Objects& objects, u32 collider);
  [[nodiscard]] bool meets(const Node& node, const Node& other) const;

  Heap heap_;
  Couples couples_;
  /// In order along the curve.
  Array<Member> packed_{heap_};
  /// Binary trees over `packed_`: one of all its colliders, and one of those that are not in a crowd yet.
  Array<Node> all_{heap_};
  Array<Node> ungathered_{heap_};
  /// The current crowd, as indices into `packed_`.
  Array<u32> crowd_{heap_};

  Array<Member> members_{heap_};
  /// For each proxy.
  Array<Squad> squads_{heap_};
  /// For each collider.
  Array<Resting> resting_{heap_};
};

}  // namespace carom::core
