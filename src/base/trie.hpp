// A sparse array of shared, immutable values.
#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "base/heap.hpp"
#include "base/math.hpp"

namespace carom::core {

/// A copy costs nothing, and a change copies only the path to its place. So a hash, and the difference between two
/// copies, cost by what has changed.
template <class T>
class Trie {
 public:
  Trie() = default;
  /// For indices below `size`.
  explicit Trie(u32 size) : top_shift_((std::max(static_cast<u32>(std::bit_width(size)), 1U) - 1) / bits * bits) {}

  [[nodiscard]] bool empty() const { return root_ == nullptr; }

  /// Null where there is none.
  const T* operator[](u32 index) const {
    const void* next = root_.get();
    for (u32 shift = top_shift_ + bits; next != nullptr && shift > 0;)
      next = child_of(next, index >> (shift -= bits) & (width - 1));
    return static_cast<const T*>(next);
  }

  void set(u32 index, const std::shared_ptr<const T>& value, const Heap& heap) {
    if (value != nullptr || (*this)[index] != nullptr) root_ = with(root_.get(), top_shift_, index, value, heap);
  }

  /// Calls `visit(index, value)` in order wherever `other`, of the same size, has something else. `value` may be null.
  template <class Visit>
  void for_each_difference(const Trie& other, Visit visit) const {
    compare(root_.get(), other.root_.get(), top_shift_ + bits, 0, visit);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_difference({}, [&](u32 index, const T* value) { visit(index, *value); });
  }

  /// The sum of `hash_item(index, value)`, which must be the same function at every call and read nothing else.
  template <class HashItem>
  [[nodiscard]] u64 hash(HashItem hash_item) const {
    return sum(root_.get(), top_shift_ + bits, 0, hash_item);
  }

 private:
  static constexpr u32 bits = 4;
  static constexpr u32 width = 1U << bits;
  using Link = std::shared_ptr<const void>;

  struct Branch {
    std::array<Link, width> children;
    /// 0 where it is not known.
    mutable std::atomic<u64> hash{0};
  };

  static const void* child_of(const void* branch, u32 slot) {
    return branch == nullptr ? nullptr : static_cast<const Branch*>(branch)->children[slot].get();
  }

  static Link with(const void* old, u32 shift, u32 index, const Link& value, const Heap& heap) {
    const u32 slot = index >> shift & (width - 1);
    const std::shared_ptr<Branch> branch = make_shared_on<Branch>(heap);
    if (old != nullptr) branch->children = static_cast<const Branch*>(old)->children;
    branch->children[slot] = shift == 0 ? value : with(child_of(old, slot), shift - bits, index, value, heap);
    for (const Link& child : branch->children) {
      if (child != nullptr) return branch;
    }
    return nullptr;
  }

  template <class Visit>
  static void compare(const void* own, const void* other, u32 height, u32 prefix, Visit& visit) {
    if (own == other) return;
    if (height == 0) return visit(prefix, static_cast<const T*>(own));
    for (u32 slot = 0; slot < width; ++slot)
      compare(child_of(own, slot), child_of(other, slot), height - bits, prefix << bits | slot, visit);
  }

  template <class HashItem>
  static u64 sum(const void* node, u32 height, u32 prefix, HashItem& hash_item) {
    if (node == nullptr) return 0;
    if (height == 0) return hash_item(prefix, *static_cast<const T*>(node));
    std::atomic<u64>& known = static_cast<const Branch*>(node)->hash;
    u64 total = known.load(std::memory_order_relaxed);
    if (total != 0) return total;
    for (u32 slot = 0; slot < width; ++slot)
      total += sum(child_of(node, slot), height - bits, prefix << bits | slot, hash_item);
    known.store(total, std::memory_order_relaxed);
    return total;
  }

  Link root_;
  u32 top_shift_ = 0;
};

}  // namespace carom::core
