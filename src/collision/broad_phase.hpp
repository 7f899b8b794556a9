// Keeps the list of awake pairs complete.
//
// The list holds every pair that can touch in this step, and spare pairs that save searching later. Spare pairs never
// affect a result, because each later stage first tests a pair's exact boxes.
#pragma once

#include "collision/workspace.hpp"

namespace carom::core {

/// Finds the pairs of the proxies that have moved, drops those that have parted, and moves pairs to and from rest.
/// Sleepers that an edit has disturbed are added to `workspace.disturbed`. Where a crowd is over its budget, it fills
/// `workspace.crowds` and leaves out the pairs that the crowd cap separates.
void update_pairs(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace);
/// `update_pairs` for after the bodies have moved. It keeps the crowds that the step began with.
void update_pairs_again(Objects& objects, PairCache& pairs, CollisionWorkspace& workspace);
/// Keeps only the pairs that are part of the state, so that the next step finds the rest again. This is required after
/// a step with crowds.
void forget_spare_pairs(Objects& objects, PairCache& pairs);

/// Sorts `pairs.roused` into `pairs.awake`.
void take_in_roused(PairCache& pairs, CollisionWorkspace& workspace);

/// Works out a pair's derived flags and its kind.
void classify(const Objects& objects, Pair& pair);

/// Notes that `collider`'s body must wake, if it is dynamic and asleep.
void disturb(const Objects& objects, u32 collider, Array<u32>& disturbed);

/// The box and the travel of one side of a pair in this step.
struct Reach {
  const Bounds& box;
  Vec2 travel;
};

inline Reach reach_of(const Objects& objects, u32 collider, u32 proxy) {
  if (proxy == none) return {objects.colliders[collider].resting_box, {}};
  return {objects.proxies[proxy].box, objects.proxies[proxy].travel};
}

}  // namespace carom::core
