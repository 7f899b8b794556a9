#include "native/lock.hpp"

namespace carom::python {
namespace {

thread_local const InsideCallback* innermost_callback = nullptr;
unsigned forks_so_far = 0;

/// In microseconds, or -1 for no limit.
long long patience() {
  if (innermost_callback == nullptr) return -1;
  const Ref seconds = attribute(Ref(PyImport_ImportModule("carom._locks")), "CALLBACK_PATIENCE");
  return static_cast<long long>(1e6 * PyFloat_AsDouble(seconds));
}

bool is_mine(const Lock& lock) { return lock.depth > 0 && lock.owner == PyThread_get_thread_ident(); }

/// Returns once the lock is this thread's to take. It is handed to a waiter, and not merely freed, since a thread that
/// steps in a loop would otherwise take it again before any other had the GIL.
void wait_for(Lock& lock) {
  const long long timeout = patience();
  while (!is_free(lock)) {
    if (lock.forks != forks_so_far) refuse("", "another thread was using this when the process was forked");
    if (lock.gate == nullptr) {
      lock.gate = PyThread_allocate_lock();
      if (lock.gate == nullptr) throw std::bad_alloc();
      PyThread_acquire_lock(lock.gate, NOWAIT_LOCK);
    }
    ++lock.waiters;
    const PyLockStatus status = without_gil([&] { return PyThread_acquire_lock_timed(lock.gate, timeout, 1); });
    --lock.waiters;
    // It may have been handed over just as the wait ended.
    if (status == PY_LOCK_ACQUIRED || PyThread_acquire_lock(lock.gate, NOWAIT_LOCK) != 0) {
      lock.handed_over = false;
      return;
    }
    if (status == PY_LOCK_FAILURE) {
      refuse("", "another thread is using this, and a callback cannot wait for it any longer");
    }
    checked(PyErr_CheckSignals());
  }
}

void take(Lock& lock) {
  if (InsideCallback::has(lock)) return;
  if (is_out_of_reach(lock)) {
    refuse("", "a callback in a batch may use its own world, but not the batch or its other worlds");
  }
  if (!is_free(lock) && !is_mine(lock)) wait_for(lock);
  lock.owner = PyThread_get_thread_ident();
  lock.forks = forks_so_far;
  ++lock.depth;
}

void give_back(Lock& lock) {
  if (InsideCallback::has(lock)) return;
  while (lock.unused != nullptr && lock.calls == 0 && PyList_Size(lock.unused) > 0) {
    quietly([&] { call(call_method(lock.unused, "pop", Ref(PyLong_FromLong(0)))); });
  }
  if (--lock.depth > 0 || lock.waiters == 0) return;
  lock.handed_over = true;
  PyThread_release_lock(lock.gate);
}

PyObject* enter_lock(PyObject* self, PyObject* /*unused*/) {
  return for_python([&] {
    take(as_lock(self));
    return none();
  });
}

PyObject* exit_lock(PyObject* self, PyObject* /*exception*/) {
  give_back(as_lock(self));
  return none().release();
}

/// It never waits, since the collector runs on any thread. Whoever has the lock does the work on giving it back.
PyObject* discard(PyObject* self, PyObject* destroy) {
  return for_python([&] {
    Lock& lock = as_lock(self);
    if (lock.unused == nullptr) lock.unused = Ref(PyList_New(0)).release();
    checked(PyList_Append(lock.unused, destroy));
    if (is_free(lock) || (is_mine(lock) && lock.calls == 0)) {
      take(lock);
      give_back(lock);
    }
    return none();
  });
}

void free_lock(PyObject* self) {
  const Lock& lock = as_lock(self);
  PyTypeObject* const type = Py_TYPE(self);
  if (lock.gate != nullptr) PyThread_free_lock(lock.gate);
  Py_XDECREF(lock.failure);
  Py_XDECREF(lock.unused);
  PyObject_Free(self);
  Py_DECREF(reinterpret_cast<PyObject*>(type));
}

}  // namespace

Ref make_lock_type() {
  static PyMethodDef methods[] = {{"__enter__", enter_lock, METH_NOARGS, nullptr},
                                  {"__exit__", exit_lock, METH_VARARGS, nullptr},
                                  {"discard", discard, METH_O, nullptr},
                                  {}};
  PyType_Slot slots[] = {type_slot(Py_tp_dealloc, free_lock), type_slot(Py_tp_methods, methods), {}};
  PyType_Spec spec{"carom._native.Lock", sizeof(Lock), 0, Py_TPFLAGS_DEFAULT, slots};
  return Ref(PyType_FromSpec(&spec));
}

void note_fork() { ++forks_so_far; }

bool is_out_of_reach(const Lock& lock) {
  return lock.in_batch && innermost_callback != nullptr && !InsideCallback::has(lock);
}

Turn::Turn(Lock& lock, bool in_batch) : lock_(&lock) {
  take(lock);
  Py_INCREF(&lock.base);
  ++lock.calls;
  was_in_batch_ = std::exchange(lock.in_batch, lock.in_batch || in_batch);
  outer_failure_ = std::exchange(lock.failure, nullptr);
}

Turn::Turn(Turn&& other) noexcept
    : lock_(std::exchange(other.lock_, nullptr)),
      was_in_batch_(other.was_in_batch_),
      outer_failure_(other.outer_failure_) {}

Turn::~Turn() {
  if (lock_ == nullptr) return;
  Py_XDECREF(std::exchange(lock_->failure, outer_failure_));
  lock_->in_batch = was_in_batch_;
  --lock_->calls;
  give_back(*lock_);
  Py_DECREF(&lock_->base);
}

InsideCallback::InsideCallback(const Lock& lock) : lock_(lock), outer_(std::exchange(innermost_callback, this)) {}
InsideCallback::~InsideCallback() { innermost_callback = outer_; }

bool InsideCallback::has(const Lock& lock) {
  // A callback runs only inside a call, so most locks need no look at the thread's storage.
  if (lock.calls == 0) return false;
  const InsideCallback* callback = innermost_callback;
  while (callback != nullptr && &callback->lock_ != &lock) callback = callback->outer_;
  return callback != nullptr;
}

}  // namespace carom::python
