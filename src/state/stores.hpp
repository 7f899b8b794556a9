// Holds the data of each kind of thing, without knowing the kinds.
#pragma once

#include <array>
#include "base/heap.hpp"
#include "base/math.hpp"

namespace carom::core {

inline constexpr u32 most_kinds = 16;

/// A `T` has a `number` below `most_kinds`, and is an aggregate that begins with its `Heap`. It is made on first use,
/// so a kind that a world does not use costs it nothing.
class Stores {
 public:
  explicit Stores(const Heap& heap) : heap_(heap) {}
  Stores(const Stores& other) : heap_(other.heap_) { *this = other; }
  /// It copies into the memory that is already there, so a loop of snapshots stops allocating.
  Stores& operator=(const Stores& other) {
    for (u32 number = 0; number < most_kinds && this != &other; ++number) {
      if (other.stores_[number] == nullptr) {
        stores_[number].reset();
      } else {
        other.stores_[number]->copy_to(stores_[number], heap_);
      }
    }
    return *this;
  }
  ~Stores() = default;

  /// Null until it has been edited.
  template <class T>
  [[nodiscard]] const T* find() const {
    const auto* store = static_cast<const Holder<T>*>(std::get<T::number>(stores_).get());
    return store == nullptr ? nullptr : &store->value;
  }

  template <class T>
  T& edit() {
    return Holder<T>::in(std::get<T::number>(stores_), heap_);
  }

 private:
  struct Store {
    virtual ~Store() = default;
    virtual void copy_to(std::shared_ptr<Store>& target, const Heap& heap) const = 0;
  };

  template <class T>
  struct Holder final : Store {
    explicit Holder(const Heap& heap) : value{heap} {}
    void copy_to(std::shared_ptr<Store>& target, const Heap& heap) const override { in(target, heap) = value; }

    static T& in(std::shared_ptr<Store>& store, const Heap& heap) {
      if (store == nullptr) store = make_shared_on<Holder>(heap, heap);
      return static_cast<Holder&>(*store).value;
    }

    T value;
  };

  Heap heap_;
  std::array<std::shared_ptr<Store>, most_kinds> stores_;
};

}  // namespace carom::core
