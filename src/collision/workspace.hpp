// What the collision stages use during a step. Nothing here carries to the next.
#pragma once

#include <vector>

#include "base/lanes/lane_choice.hpp"
#include "base/team.hpp"
#include "collision/crowds.hpp"
#include "collision/departures.hpp"

namespace carom::core {

/// Two colliders whose boxes overlap in the trees.
struct Candidate {
  /// As `Pair::colliders`.
  u64 colliders;
  u32 proxy_a;
  u32 proxy_b;
};

struct alignas(64) CollisionWorker {
  Heap heap;
  Array<Candidate> found{heap};
  /// The proxies that left their fat boxes in the solver.
  Array<u32> strayed{heap};
};

struct CollisionWorkspace;

struct NarrowPhaseJob {
  const Objects& objects;
  PairCache& pairs;
  /// Only pairs with a proxy from this one on are collided. 0 takes all.
  u32 first_proxy;
  /// If not null, only pairs without a contact are collided, and of those only the ones with a proxy that is marked
  /// here.
  const u8* redirected;
  std::atomic<bool> any_violent{false};
  /// How many new contacts have been made. They use up `free_contacts` from its end, then follow `contacts`.
  std::atomic<u32> made{0};
};

struct CollisionKernels {
  /// Adds the candidates of the moved proxies in a range of `moved_leaves`.
  void (*find_candidates)(const Objects&, const CollisionWorkspace&, u32 begin, u32 end, Array<Candidate>& found);
  /// Makes the contacts of a range of awake pairs.
  void (*collide_pairs)(NarrowPhaseJob&, u32 begin, u32 end);
  /// Sets the boxes and the travel of a range of proxies, for their predicted motion, and their `pushed_awake_bodies`.
  void (*foresee_proxies)(Objects&, u32 begin, u32 end, u32* pushed);
  /// Updates the bounds of a range of proxies, and lists those that left their fat boxes.
  void (*follow_proxies)(Objects&, u32 begin, u32 end, Array<u32>& strayed);
};

CAROM_DECLARE_KERNELS(CollisionKernels, collision_kernels)

struct CollisionWorkspace {
  CollisionWorkspace(const Heap& source, Team& threads, const CollisionKernels& chosen)
      : heap(source), team(threads), kernels(chosen) {}

  Heap heap;
  Team& team;
  const CollisionKernels& kernels;
  std::vector<CollisionWorker, HeapAllocator<CollisionWorker>> workers{team.size(), CollisionWorker{heap}, heap};

  BoxTree::Scratch tree{heap};
  Array<u32> moved{heap};
  /// For each node of the moving tree, which of its slots have moved.
  Array<u8> moved_slots{heap};
  Array<u32> moved_leaves{heap};
  /// A worker stops searching once it has found more candidates than this.
  u32 most_candidates = none;
  Array<Candidate> spare_candidates{heap};
  Crowds crowds{heap, Crowds::Couples::Contacts};
  /// Whether this step has left out pairs because of `crowds`.
  bool thinned = false;
  Array<Pair> spare_pairs{heap};
  /// Whether each proxy has moved, at index `proxy + 1` so that `none` maps to 0.
  Array<u8> has_moved{heap};
  /// In the same way, not 0 for those that have just been given another path.
  Array<u8> redirected{heap};
  /// Whether any pair is `violent`.
  bool any_violent = false;
  /// Indices into the list of pairs.
  Array<u32> new_pairs{heap};
  /// A pair of each `Exit`. The touching pairs of each `Enter` with `none` after them, and where each of those starts.
  Array<u32> exiting{heap};
  Array<u32> entered{heap};
  Array<u32> entering{heap};
  /// The step's `Hit` events, which are listed after all others.
  Array<Event> hits{heap};
  DepartureIndex departures{heap};
  Array<u64> parts{heap};
  Array<Pair> part_pairs{heap};

  /// At index `proxy + 1`, so that `none` maps to 0: the proxy's awake body if it is solid and dynamic, else `none`.
  Array<u32> pushed_awake_bodies{heap};
  /// Sleeping bodies that must wake before the solver runs.
  Array<u32> disturbed{heap};
};

}  // namespace carom::core
