// A bounding-volume tree with eight boxes to a node.
#pragma once

#include <array>
#include <bit>

#include "base/lanes/lanes.hpp"
#include "base/paged.hpp"

namespace carom::core {

/// Eight boxes, laid out so that lanes test them together. Unused slots hold `empty_bounds`.
struct alignas(32) TreeNode {
  static constexpr u32 width = 8;
  using Column = std::array<float, width>;

  Column min_x{huge, huge, huge, huge, huge, huge, huge, huge};
  Column min_y = min_x;
  Column max_x{-huge, -huge, -huge, -huge, -huge, -huge, -huge, -huge};
  Column max_y = max_x;
  /// Items in a leaf, nodes elsewhere.
  std::array<u32, width> children{};
  /// Its place in its parent, as `node * 8 + slot`; for a free node, the next free one.
  u32 place = none;
  u8 count = 0;
  /// 0 for a leaf.
  u8 height = 0;

  [[nodiscard]] Bounds box(u32 slot) const { return {{min_x[slot], min_y[slot]}, {max_x[slot], max_y[slot]}}; }
  void set_box(u32 slot, const Bounds& box) {
    min_x[slot] = box.min.x;
    min_y[slot] = box.min.y;
    max_x[slot] = box.max.x;
    max_y[slot] = box.max.y;
  }
};

}  // namespace carom::core

CAROM_LANES_BEGIN

/// One bit for each of the node's boxes that `box` overlaps or touches.
CAROM_INLINE u32 overlapped_slots(const TreeNode& node, const Bounds& box) {
  u32 slots = 0;
  if constexpr (width > TreeNode::width) {
    for (u32 i = 0; i < TreeNode::width; ++i) slots |= u32{overlaps(node.box(i), box)} << i;
  }
  for (u32 i = 0; i + width <= TreeNode::width; i += width) {
    const Mask x = (load(&node.min_x[i]) <= box.max.x) & (load(&node.max_x[i]) >= box.min.x);
    const Mask y = (load(&node.min_y[i]) <= box.max.y) & (load(&node.max_y[i]) >= box.min.y);
    slots |= bits(x & y) << i;
  }
  return slots;
}

CAROM_LANES_END

namespace carom::core {

/// An R-tree over items numbered by the caller. No result of the simulation may depend on its shape, nor therefore on
/// the order in which searches report items.
class BoxTree {
 public:
  struct Entry {
    Bounds box;
    u32 item;
    u32 key;
  };

  /// Memory for a rebuild, kept by the caller so that it is not copied with the tree.
  struct Scratch {
    Heap heap;
    Array<Entry> entries{heap};
    Array<Entry> sorted{heap};
  };

  /// Enough for a depth-first walk of any tree.
  static constexpr u32 stack_size = 256;

  explicit BoxTree(const Heap& heap) : nodes_(heap), places_(heap) {}

  void insert(u32 item, const Bounds& box);
  void remove(u32 item);
  /// Gives an item another number, which must be unused.
  void renumber(u32 item, u32 number);
  /// Changes an item's box, and widens those above it as needed.
  void move(u32 item, const Bounds& box);
  /// Changes an item's box only. Call `refit` before the next search.
  void set_box(u32 item, const Bounds& box) {
    const u32 place = places_[item];
    nodes_.edit(place / TreeNode::width).set_box(place % TreeNode::width, box);
  }
  void refit();
  /// Packs the items afresh along a Hilbert curve.
  void rebuild(Scratch& scratch);
  /// Replaces all items with `scratch.entries`.
  void build(Scratch& scratch);
  /// Whether edits or motion have degraded the tree enough to make a rebuild worthwhile.
  [[nodiscard]] bool is_worn() const;

  [[nodiscard]] u32 size() const { return size_; }
  [[nodiscard]] u32 root() const { return root_; }
  /// Changes whenever an item or a node changes its place.
  [[nodiscard]] u64 structure() const { return structure_; }
  [[nodiscard]] u32 node_count() const { return nodes_.size(); }
  [[nodiscard]] const TreeNode& node(u32 index) const { return nodes_[index]; }
  /// Where an item is, as `node * 8 + slot`.
  [[nodiscard]] u32 place_of(u32 item) const { return places_[item]; }
  [[nodiscard]] Bounds box_of(u32 item) const {
    return nodes_[places_[item] / TreeNode::width].box(places_[item] % TreeNode::width);
  }

  /// Calls `visit(item)` for each item whose box overlaps or touches `box`.
  template <class Visit>
  void search(const Bounds& box, Visit visit) const {
    any_of(box, [&](u32 item) {
      visit(item);
      return false;
    });
  }
  /// As `search`, but stops when `test(item)` holds. Returns whether it did.
  template <class Test>
  bool any_of(const Bounds& box, Test test) const {
    return any_of(box, test, [](u32 /*node*/) { return true; });
  }
  /// The same, below those nodes for which `enters(node)` holds.
  template <class Test, class Enters>
  bool any_of(const Bounds& box, Test test, Enters enters) const;

 private:
  u32 new_node(u8 height);
  void attach(u32 node, u32 child, const Bounds& box);
  void add_child(u32 node, u32 child, const Bounds& box);
  void tighten(u32 node);
  Bounds refit_below(u32 node);

  Paged<TreeNode, 4> nodes_;
  Paged<u32, 10> places_;
  u32 root_ = none;
  u32 free_node_ = none;
  u32 size_ = 0;
  u32 edits_ = 0;
  u32 widenings_ = 0;
  /// The summed half perimeters of the leaves, now and at the last build.
  float girth_ = 0;
  float fresh_girth_ = 0;
  u32 refits_ = 0;
  u64 structure_ = 0;
};

template <class Test, class Enters>
bool BoxTree::any_of(const Bounds& box, Test test, Enters enters) const {
  if (root_ == none) return false;
  std::array<u32, stack_size> stack;
  u32 depth = 0;
  stack[depth++] = root_;
  while (depth > 0) {
    const TreeNode& next = nodes_[stack[--depth]];
    const u32 used = (1U << next.count) - 1;
    for (u32 slots = lanes::overlapped_slots(next, box) & used; slots != 0; slots &= slots - 1) {
      const u32 child = next.children[static_cast<u32>(std::countr_zero(slots))];
      if (next.height != 0) {
        if (enters(child)) stack[depth++] = child;
      } else if (test(child)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace carom::core
