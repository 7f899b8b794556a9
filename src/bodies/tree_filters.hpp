// What the colliders below each node of a tree can meet, so that a heap of shots that pass through each other is not
// searched couple by couple.
#pragma once

#include "bodies/awake_bodies.hpp"

namespace carom::core {

/// The layers, mask and group of one collider, or of several: then it meets at least all that any of them meets.
struct CollisionFilter {
  Layers layer = 0;
  Layers mask = 0;
  int group = 0;

  void include(const CollisionFilter& other) {
    if ((other.layer | other.mask) == 0) return;
    group = (layer | mask) == 0 || group == other.group ? other.group : 0;
    layer |= other.layer;
    mask |= other.mask;
  }
};

template <class A, class B>
bool layers_meet(const A& a, const B& b) {
  return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

template <class A, class B>
bool groups_meet(const A& a, const B& b) {
  return a.group >= 0 || a.group != b.group;
}

template <class A, class B>
bool colliders_meet(const A& a, const B& b) {
  return layers_meet(a, b) && groups_meet(a, b);
}

/// One half of meeting, which is enough for `other` to block an arcade collider.
inline bool seeks(const CollisionFilter& seeker, const CollisionFilter& other) {
  return (seeker.mask & other.layer) != 0 && groups_meet(seeker, other);
}

class TreeFilters {
 public:
  explicit TreeFilters(const Heap& heap) : nodes_(heap) {}

  /// Call when an item's filter changes. A change in the tree's structure is noticed without that.
  void forget() { nodes_.clear(); }
  /// One for each node, or null if they are out of date.
  [[nodiscard]] const CollisionFilter* of(const BoxTree& tree) const {
    return nodes_.empty() || structure_ != tree.structure() ? nullptr : nodes_.data();
  }

  template <class FilterOf>
  void refresh(const BoxTree& tree, FilterOf filter_of) {
    if (tree.root() == none || of(tree) != nullptr) return;
    nodes_.resize(tree.node_count());
    structure_ = tree.structure();
    gather(tree, tree.root(), filter_of);
  }

 private:
  template <class FilterOf>
  CollisionFilter gather(const BoxTree& tree, u32 index, FilterOf& filter_of) {
    const TreeNode& node = tree.node(index);
    CollisionFilter all;
    for (const u32 child : std::span(node.children).first(node.count))
      all.include(node.height == 0 ? filter_of(child) : gather(tree, child, filter_of));
    return nodes_[index] = all;
  }

  Array<CollisionFilter> nodes_;
  u64 structure_ = 0;
};

}  // namespace carom::core
