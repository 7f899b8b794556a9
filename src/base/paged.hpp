// An array for data that seldom changes.
#pragma once

#include <array>
#include <atomic>

#include "base/array.hpp"

namespace carom::core {

/// Copies share their pages until one writes, so a copy, a restore and a hash cost what changed since the last.
/// A reference from `edit` holds until the array is copied or hashed; one from `[]` until its page is edited.
template <class T, u32 PageBits = 6>
class Paged {
 public:
  static constexpr u32 page_size = 1U << PageBits;

  explicit Paged(const Heap& heap) : pages_(heap) {}
  Paged(const Paged& other) : pages_(other.pages_.heap()) { *this = other; }
  Paged& operator=(const Paged& other) {
    if (this == &other) return *this;
    while (pages_.size() > other.pages_.size()) release(pages_.pop_back());
    pages_.reserve(other.pages_.size());
    for (u32 i = 0; i < other.pages_.size(); ++i) {
      Page* page = other.pages_[i];
      if (i < pages_.size() && pages_[i] == page) continue;
      page->references.fetch_add(1, std::memory_order_relaxed);
      if (i < pages_.size()) {
        release(std::exchange(pages_[i], page));
      } else {
        pages_.push_back(page);
      }
    }
    size_ = other.size_;
    return *this;
  }
  ~Paged() { clear(); }

  [[nodiscard]] u32 size() const { return size_; }
  [[nodiscard]] const Heap& heap() const { return pages_.heap(); }

  const T& operator[](u32 index) const {
    assert(index < size_);
    return pages_[index >> PageBits]->items[index & (page_size - 1)];
  }

  T& edit(u32 index) {
    assert(index < size_);
    Page*& page = pages_[index >> PageBits];
    if (page->references.load(std::memory_order_acquire) != 1) page = own_copy(page);
    page->hash.store(0, std::memory_order_relaxed);
    return page->items[index & (page_size - 1)];
  }

  u32 push_back(const T& item) {
    if (size_ == pages_.size() * page_size) {
      pages_.reserve(pages_.size() + 1);
      pages_.push_back(new (heap().allocate_page(sizeof(Page))) Page{{}, heap()});
    }
    ++size_;
    edit(size_ - 1) = item;
    return size_ - 1;
  }

  void assign(std::span<const T> items) {
    clear();
    for (std::size_t first = 0; first < items.size(); first += page_size) {
      const std::span<const T> rest = items.subspan(first, std::min<std::size_t>(page_size, items.size() - first));
      push_back({});
      std::copy(rest.begin(), rest.end(), pages_.back()->items.begin());
      size_ = static_cast<u32>(first + rest.size());
    }
  }

  void clear() {
    while (!pages_.empty()) release(pages_.pop_back());
    size_ = 0;
  }

  /// Calls `visit(index)` for the items of the pages that `other` does not share.
  template <class Visit>
  void for_each_unshared(const Paged& other, Visit visit) const {
    for (u32 page = 0; page < pages_.size(); ++page) {
      if (page < other.pages_.size() && pages_[page] == other.pages_[page]) continue;
      for (u32 index = page * page_size; index < std::min((page + 1) * page_size, size_); ++index) visit(index);
    }
  }

  /// The sum of `hash_item(index, item)`, which must be the same function at every call and read nothing else.
  template <class HashItem>
  [[nodiscard]] u64 hash(HashItem hash_item) const {
    u64 total = 0;
    for (u32 first = 0; first < size_; first += page_size) {
      Page* page = pages_[first >> PageBits];
      u64 sum = page->hash.load(std::memory_order_relaxed);
      if (sum == 0) {
        const u32 count = std::min(page_size, size_ - first);
        for (u32 i = 0; i < count; ++i) sum += hash_item(first + i, page->items[i]);
        page->hash.store(sum, std::memory_order_relaxed);
      }
      total += sum;
    }
    return total;
  }

 private:
  struct Page {
    std::array<T, page_size> items;
    Heap heap;
    std::atomic<u32> references{1};
    /// 0 where it is not known.
    std::atomic<u64> hash{0};
  };

  [[gnu::noinline]] Page* own_copy(Page* shared) {
    Page* copy = new (heap().allocate_page(sizeof(Page))) Page{shared->items, heap()};
    release(shared);
    return copy;
  }

  static void release(Page* page) {
    if (page->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    const Heap source = page->heap;
    page->~Page();
    source.recycle_page(page, sizeof(Page));
  }

  Array<Page*> pages_;
  u32 size_ = 0;
};

}  // namespace carom::core
