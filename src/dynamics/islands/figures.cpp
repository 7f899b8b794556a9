#include "dynamics/islands/figures.hpp"

#include "dynamics/islands/islands.hpp"

namespace carom::core {

namespace {

/// The budget of the direct method for one figure, in block updates. A chain takes 1 a joint and a truss about 5. A net
/// takes more as it grows, and passes this at about 17 x 17 knots.
constexpr u64 updates_per_joint = 16;
constexpr u64 spare_updates = 2000;

bool is_sparse(const Array<AwakeJoint>& joints, const Figures::Tally& tally, Figures& figures) {
  if (tally.joints < tally.bodies) return true;
  figures.matrix.reset(tally.bodies);
  for (u32 index = tally.last; index != none; index = figures.earlier[index])
    figures.matrix.join(figures.numbers[joints[index].mover_a], figures.numbers[joints[index].mover_b]);
  return figures.matrix.arrange(updates_per_joint * tally.joints + spare_updates);
}

}  // namespace

void find_figures(Objects& objects, Figures& figures) {
  Array<AwakeJoint>& joints = objects.awake_joints;
  objects.any_figure = false;
  if (joints.empty()) return;
  figures.first_joints.fill(objects.movers.size(), none);
  figures.numbers.resize(objects.movers.size());
  figures.roots.resize(joints.size());
  figures.earlier.resize(joints.size());
  figures.tallies.fill(joints.size(), {});
  u32* roots = figures.roots.data();
  for (u32 index = 0; index < joints.size(); ++index) {
    roots[index] = index;
    for (const u32 end : {joints[index].mover_a, joints[index].mover_b}) {
      if ((end & immovable) != 0) continue;
      u32& first = figures.first_joints[end];
      first = std::min(first, index);
      const u32 a = find_root(roots, first);
      const u32 b = find_root(roots, index);
      roots[std::max(a, b)] = std::min(a, b);
    }
  }
  for (u32 index = 0; index < joints.size(); ++index) {
    const AwakeJoint& joint = joints[index];
    Figures::Tally& tally = figures.tallies[roots[index] = roots[roots[index]]];
    for (const u32 end : {joint.mover_a, joint.mover_b}) {
      if ((end & immovable) == 0 && figures.first_joints[end] == index) figures.numbers[end] = tally.bodies++;
    }
    if (((joint.mover_a | joint.mover_b) & immovable) != 0) continue;
    ++tally.joints;
    figures.earlier[index] = std::exchange(tally.last, index);
  }
  for (u32 index = 0; index < joints.size(); ++index) {
    const u32 root = roots[index];
    if (root != index) {
      joints[index].figure = joints[root].figure;
    } else {
      joints[index].figure = is_sparse(joints, figures.tallies[root], figures) ? root : none;
      objects.any_figure |= joints[index].figure != none;
    }
  }
}

}  // namespace carom::core
