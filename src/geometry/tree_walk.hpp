// Searches of a `BoxTree` that go to the nearest boxes first, and skip whatever is beyond the best answer so far.
#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/precise.hpp"

CAROM_LANES_BEGIN

/// The largest coordinate of the boxes in a node, without its sign.
CAROM_INLINE float magnitude_of(const TreeNode& node) {
  Float most = 0.0f;
  for (u32 i = 0; i < TreeNode::width; i += width) {
    most = max(most,
               max(max(-load(&node.min_x[i]), -load(&node.min_y[i])), max(load(&node.max_x[i]), load(&node.max_y[i]))));
  }
  std::array<float, width> values;
  store(values.data(), most);
  return *std::max_element(values.begin(), values.end());
}

/// For each box, measures the fraction of a motion at which a moving box or point reaches it.
class SweepGauge {
 public:
  SweepGauge(const Bounds& start, Vec2 motion)
      : start_(start),
        motion_(motion),
        x_(motion.x, &TreeNode::min_x, &TreeNode::max_x),
        y_(motion.y, &TreeNode::min_y, &TreeNode::max_y) {}

  [[nodiscard]] const Bounds& start() const { return start_; }

  [[nodiscard]] Vec2 motion() const { return motion_; }
  [[nodiscard]] SweepGauge shifted(Vec2 shift) const { return {{start_.min + shift, start_.max + shift}, motion_}; }

  CAROM_INLINE void pad(float margin) {
    x_.place(start_.min.x - margin, start_.max.x + margin);
    y_.place(start_.min.y - margin, start_.max.y + margin);
  }

  /// Gives one bit for each box that is within `limit`.
  CAROM_INLINE u32 measure(const TreeNode& node, float limit, TreeNode::Column& keys) const {
    u32 slots = 0;
    for (u32 i = 0; i < TreeNode::width; i += width) {
      const Float enter = max(max(x_.enter(node, i), y_.enter(node, i)), Float(0.0f));
      const Float leave = min(min(x_.leave(node, i), y_.leave(node, i)), Float(limit));
      store(&keys[i], enter);
      slots |= bits(enter <= leave) << i;
    }
    return slots;
  }

 private:
  using Column = TreeNode::Column TreeNode::*;

  class Slab {
   public:
    Slab(float motion, Column low, Column high)
        : inverse_((motion < 0 ? -1 : 1) / core::max(core::abs(motion), standstill)),
          near_(motion < 0 ? high : low),
          far_(motion < 0 ? low : high),
          backward_(motion < 0) {}

    CAROM_INLINE void place(float low, float high) {
      front_ = backward_ ? low : high;
      back_ = backward_ ? high : low;
    }
    [[nodiscard]] CAROM_INLINE Float enter(const TreeNode& node, u32 slot) const {
      return (load(&(node.*near_)[slot]) - front_) * inverse_;
    }
    [[nodiscard]] CAROM_INLINE Float leave(const TreeNode& node, u32 slot) const {
      return (load(&(node.*far_)[slot]) - back_) * inverse_;
    }

   private:
    /// Replaces a motion of 0, whose infinite inverse would give NaN when multiplied by 0.
    static constexpr float standstill = 1e-30f;

    Float inverse_;
    Float front_ = 0.0f;
    Float back_ = 0.0f;
    Column near_;
    Column far_;
    bool backward_;
  };

  Bounds start_;
  Vec2 motion_;
  Slab x_;
  Slab y_;
};

/// For each box, measures its distance from another box or point.
class DistanceGauge {
 public:
  explicit DistanceGauge(const Bounds& start) : start_(start) {}

  [[nodiscard]] const Bounds& start() const { return start_; }

  [[nodiscard]] static Vec2 motion() { return {}; }
  [[nodiscard]] DistanceGauge shifted(Vec2 shift) const {
    return DistanceGauge({start_.min + shift, start_.max + shift});
  }

  void pad(float margin) { padded_ = grown(start_, margin); }

  CAROM_INLINE u32 measure(const TreeNode& node, float limit, TreeNode::Column& keys) const {
    u32 slots = 0;
    for (u32 i = 0; i < TreeNode::width; i += width) {
      const Float x = max(max(load(&node.min_x[i]) - padded_.max.x, padded_.min.x - load(&node.max_x[i])), Float(0.0f));
      const Float y = max(max(load(&node.min_y[i]) - padded_.max.y, padded_.min.y - load(&node.max_y[i])), Float(0.0f));
      const Float distance = sqrt(x * x + y * y);
      store(&keys[i], distance);
      slots |= bits(distance <= limit) << i;
    }
    return slots & ((1U << node.count) - 1);
  }

 private:
  Bounds start_;
  Bounds padded_{};
};

CAROM_LANES_END

namespace carom::core {

using lanes::DistanceGauge;
using lanes::SweepGauge;

/// Calls `visit(item)` for each item whose box the gauge finds within `limit`, which `visit` may lower: below zero it
/// ends the walk. Boxes are padded by more than all the rounding in them, in the gauge and in the exact tests that
/// follow, so the items that tie for the best answer are all visited, whatever the tree's shape.
template <class Gauge, class Visit>
void walk_nearest_first(const BoxTree& tree, Gauge& gauge, const double& limit, Visit visit) {
  if (tree.root() == none) return;
  constexpr auto rounding = narrow(16 * float_spacing);
  const Vec2 start = max(-gauge.start().min, gauge.start().max);
  gauge.pad(rounding * max(lanes::magnitude_of(tree.node(tree.root())), max(start.x, start.y)));

  struct Waiting {
    float key;
    u32 child;
  };
  // Kept in falling order among siblings, so that the nearest is on top.
  std::array<Waiting, BoxTree::stack_size> stack;
  u32 depth = 0;
  for (u32 index = tree.root();;) {
    const TreeNode& node = tree.node(index);
    TreeNode::Column keys;
    const u32 base = depth;
    for (u32 slots = gauge.measure(node, narrow(limit), keys); slots != 0; slots &= slots - 1) {
      const auto slot = static_cast<u32>(std::countr_zero(slots));
      u32 place = depth++;
      for (; place > base && stack[place - 1].key < keys[slot]; --place) stack[place] = stack[place - 1];
      stack[place] = {keys[slot], node.children[slot]};
    }
    if (node.height == 0) {
      for (; depth > base && stack[depth - 1].key <= narrow(limit); --depth) visit(stack[depth - 1].child);
      depth = base;
    }
    do {
      if (depth == 0) return;
    } while (stack[--depth].key > narrow(limit));
    index = stack[depth].child;
  }
}

}  // namespace carom::core
