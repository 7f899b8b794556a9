// Union-find, for work outside the step's inner loops.
#pragma once

#include <numeric>
#include <vector>

#include "base/math.hpp"

namespace carom::core {

/// Each set is named by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

  u32 find(u32 item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  /// Answers whether they were apart.
  bool unite(u32 a, u32 b) {
    a = find(a);
    b = find(b);
    parents_[a < b ? b : a] = a < b ? a : b;
    return a != b;
  }

 private:
  std::vector<u32> parents_;
};

}  // namespace carom::core
