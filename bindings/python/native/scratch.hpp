// Memory that lasts for one call. A small call takes none from the heap.
#pragma once

#include <cstring>
#include <vector>

#include "c/arena.hpp"

namespace carom::python {

class Scratch {
 public:
  /// Never null.
  void* allocate(std::size_t bytes) {
    const std::size_t rounded = (bytes + alignment - 1) / alignment * alignment;
    if (rounded >= sizeof first_ - used_) return rest_.allocate(rounded + 1);
    used_ += rounded;
    return first_ + used_ - rounded;
  }

  void* zeroed(std::size_t bytes) { return std::memset(allocate(bytes), 0, bytes); }

 private:
  static constexpr std::size_t alignment = alignof(std::max_align_t);
  alignas(alignment) std::byte first_[2048];
  std::size_t used_ = 0;
  c::Arena rest_;
};

template <class T>
struct ScratchAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)
  Scratch* scratch;

  ScratchAllocator(Scratch& source) : scratch(&source) {}
  template <class Other>
  ScratchAllocator(const ScratchAllocator<Other>& other) : scratch(other.scratch) {}

  T* allocate(std::size_t count) { return static_cast<T*>(scratch->allocate(sizeof(T[1]) * count)); }
  void deallocate(T* /*items*/, std::size_t /*count*/) {}
  bool operator==(const ScratchAllocator&) const = default;
};

template <class T>
using ScratchList = std::vector<T, ScratchAllocator<T>>;

}  // namespace carom::python
