#include "dynamics/islands/articulations.hpp"

#include "dynamics/islands/islands.hpp"

namespace carom::core {

namespace {

/// The budget of the direct method for one articulation, in block updates. A chain takes 1 a joint and a truss about 5.
/// A net takes more as it grows, and passes this at about 17 x 17 knots.
constexpr u64 updates_per_joint = 16;
constexpr u64 spare_updates = 2000;

bool is_sparse(const Array<AwakeJoint>& joints, const Articulations::Tally& tally, Articulations& articulations) {
  if (tally.joints < tally.bodies) return true;
  articulations.pattern.reset(tally.bodies);
  for (u32 index = tally.last; index != none; index = articulations.earlier[index])
    articulations.pattern.join(articulations.numbers[joints[index].awake_body_a],
                               articulations.numbers[joints[index].awake_body_b]);
  return articulations.pattern.arrange(updates_per_joint * tally.joints + spare_updates);
}

}  // namespace

void find_articulations(Objects& objects, Articulations& articulations) {
  Array<AwakeJoint>& joints = objects.awake_joints;
  objects.any_articulation = false;
  if (joints.empty()) return;
  articulations.first_joints.fill(objects.awake_bodies.size(), none);
  articulations.numbers.resize(objects.awake_bodies.size());
  articulations.roots.resize(joints.size());
  articulations.earlier.resize(joints.size());
  articulations.tallies.fill(joints.size(), {});
  u32* roots = articulations.roots.data();
  for (u32 index = 0; index < joints.size(); ++index) {
    roots[index] = index;
    for (const u32 end : {joints[index].awake_body_a, joints[index].awake_body_b}) {
      if ((end & immovable) != 0) continue;
      u32& first = articulations.first_joints[end];
      first = std::min(first, index);
      const u32 a = find_root(roots, first);
      const u32 b = find_root(roots, index);
      roots[std::max(a, b)] = std::min(a, b);
    }
  }
  for (u32 index = 0; index < joints.size(); ++index) {
    const AwakeJoint& joint = joints[index];
    Articulations::Tally& tally = articulations.tallies[roots[index] = roots[roots[index]]];
    for (const u32 end : {joint.awake_body_a, joint.awake_body_b}) {
      if ((end & immovable) == 0 && articulations.first_joints[end] == index)
        articulations.numbers[end] = tally.bodies++;
    }
    if (((joint.awake_body_a | joint.awake_body_b) & immovable) != 0) continue;
    ++tally.joints;
    articulations.earlier[index] = std::exchange(tally.last, index);
  }
  for (u32 index = 0; index < joints.size(); ++index) {
    const u32 root = roots[index];
    if (root != index) {
      joints[index].articulation = joints[root].articulation;
    } else {
      joints[index].articulation = is_sparse(joints, articulations.tallies[root], articulations) ? root : none;
      objects.any_articulation |= joints[index].articulation != none;
    }
  }
}

}  // namespace carom::core
