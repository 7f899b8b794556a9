// Lets one thread at a time into an object, since the engine runs without the GIL and has no locks of its own.
#pragma once

#include "native/package.hpp"

namespace carom::python {

/// Shared by the objects that reach into each other, such as a scene and its world, or a world and its recorder.
/// The GIL guards its members, so to take one that is free costs no atomic operation.
struct Lock {
  PyObject base;
  unsigned long owner;
  /// How many times the owner has taken it.
  int depth;
  /// The calls of the engine that are running. There are several when a callback makes one.
  int calls;
  bool in_batch;
  /// How many times the process had been forked when it was taken.
  unsigned forks;
  int waiters;
  /// It has been passed on, and is for the waiter that gets through `gate`.
  bool handed_over;
  PyThread_type_lock gate;
  /// What a callback raised, for the call that ran it.
  PyObject* failure;
  /// A list of functions that destroy objects, once no call is running.
  PyObject* unused;
};

inline Lock& as_lock(PyObject* lock) { return *reinterpret_cast<Lock*>(lock); }
inline Lock& lock_of(PyObject* object) { return as_lock(package.object.lock.of(object)); }
inline bool is_free(const Lock& lock) { return lock.depth == 0 && !lock.handed_over; }

Ref make_lock_type();
/// To be called in a forked child.
void note_fork();

/// Whether this thread runs a callback of one world of a batch, and `lock` is that of another.
bool is_out_of_reach(const Lock& lock);

/// Holds a lock for one call of the engine.
class Turn {
 public:
  explicit Turn(Lock& lock, bool in_batch = false);
  Turn(Turn&& other) noexcept;
  Turn& operator=(Turn&&) = delete;
  ~Turn();

 private:
  Lock* lock_;
  bool was_in_batch_ = false;
  /// That of the call which this one is inside.
  PyObject* outer_failure_ = nullptr;
};

/// Lends a callback the lock that its call holds, on another thread if that is a batch's.
class InsideCallback {
 public:
  explicit InsideCallback(const Lock& lock);
  InsideCallback(const InsideCallback&) = delete;
  InsideCallback& operator=(const InsideCallback&) = delete;
  ~InsideCallback();

  static bool has(const Lock& lock);

 private:
  const Lock& lock_;
  const InsideCallback* outer_;
};

}  // namespace carom::python
