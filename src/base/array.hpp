// A flat array of plain data.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/heap.hpp"
#include "base/math.hpp"

namespace carom::core {

/// Unlike `std::vector` it copies with `memcpy`, can grow without initialising, and keeps its memory until told.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Array(const Heap& heap) : heap_(heap) {}
  Array(const Array& other) : heap_(other.heap_) { *this = other; }
  Array& operator=(const Array& other) {
    if (this != &other) assign(other);
    return *this;
  }
  ~Array() { heap_.deallocate(static_cast<void*>(items_), bytes(capacity_)); }

  [[nodiscard]] u32 size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  [[nodiscard]] T* begin() { return items_; }
  [[nodiscard]] T* end() { return items_ + size_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }
  [[nodiscard]] const Heap& heap() const { return heap_; }

  T& operator[](u32 index) {
    assert(index < size_);
    return items_[index];
  }
  const T& operator[](u32 index) const {
    assert(index < size_);
    return items_[index];
  }

  void reserve(u32 count) {
    if (count > capacity_) grow(count);
  }
  void reserve_exactly(u32 count) {
    if (count > capacity_) reallocate(count);
  }
  void reserve_like(const Array& other) { reserve_exactly(other.capacity_); }
  /// New items hold garbage.
  void resize(u32 count) {
    reserve(count);
    size_ = count;
  }
  void fill(u32 count, const T& value) {
    size_ = 0;
    resize(count);
    std::fill_n(items_, count, value);
  }
  void assign(std::span<const T> items) {
    size_ = 0;
    append(items);
  }
  void append(std::span<const T> items) {
    if (items.empty()) return;
    const u32 start = size_;
    resize(start + static_cast<u32>(items.size()));
    std::memcpy(static_cast<void*>(items_ + start), static_cast<const void*>(items.data()), items.size_bytes());
  }
  T& push_back(T item) {
    reserve(size_ + 1);
    return items_[size_++] = item;
  }
  /// Builds `make()` in its place, which saves copying a large item. `make` must not read this array.
  template <class Make>
  T& push_made(Make make) {
    reserve(size_ + 1);
    return *new (items_ + size_++) T(make());
  }
  T pop_back() {
    assert(size_ > 0);
    return items_[--size_];
  }
  void clear() { size_ = 0; }
  /// Empties it and gives its memory back, if that is much.
  void release_if_large() {
    size_ = 0;
    if (bytes(capacity_) < large) return;
    heap_.deallocate(static_cast<void*>(std::exchange(items_, nullptr)), bytes(capacity_));
    capacity_ = 0;
  }
  template <class Predicate>
  void erase_if(Predicate predicate) {
    size_ = static_cast<u32>(std::remove_if(begin(), end(), predicate) - begin());
  }
  /// Both must draw on the same heap.
  void swap(Array& other) noexcept {
    assert(heap_.same_as(other.heap_));
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr std::size_t large = std::size_t{128} << 10;

  static std::size_t bytes(u32 count) { return std::size_t{count} * sizeof(T); }  // NOLINT(bugprone-sizeof-expression)

  // Small arrays double, so that they soon stop growing; large ones keep little slack.
  [[gnu::noinline]] void grow(u32 count) { reallocate(bytes(count) < large ? 2 * count + 8 : count + count / 12); }

  void reallocate(u32 capacity) {
    void* memory = heap_.allocate(bytes(capacity));
    if (size_ != 0) std::memcpy(memory, static_cast<const void*>(items_), bytes(size_));
    heap_.deallocate(static_cast<void*>(items_), bytes(capacity_));
    items_ = static_cast<T*>(memory);
    capacity_ = capacity;
  }

  T* items_ = nullptr;
  u32 size_ = 0;
  u32 capacity_ = 0;
  Heap heap_;
};

}  // namespace carom::core
