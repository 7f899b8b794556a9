// References, calls and the GIL, in the stable ABI of CPython.
#pragma once

#include <Python.h>
#include <structmember.h>

#include <array>
#include <chrono>
#include <new>
#include <string_view>
#include <thread>
#include <utility>

namespace carom::python {

/// Python's error indicator is set.
struct Raised {};

/// Owns one reference, or none.
class Ref {
 public:
  Ref() = default;
  /// Takes the result of a function of Python's, for which null means an exception.
  explicit Ref(PyObject* owned) : object_(owned) {
    if (owned == nullptr) throw Raised{};
  }
  Ref(Ref&& other) noexcept : object_(other.release()) {}
  Ref& operator=(Ref&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  Ref(const Ref&) = delete;
  Ref& operator=(const Ref&) = delete;
  ~Ref() { Py_XDECREF(object_); }

  operator PyObject*() const { return object_; }
  [[nodiscard]] PyObject* get() const { return object_; }
  PyObject* release() { return std::exchange(object_, nullptr); }

 private:
  PyObject* object_ = nullptr;
};

inline Ref share(PyObject* borrowed) { return Ref(Py_XNewRef(borrowed)); }
inline Ref none() { return share(Py_None); }
inline PyObject* truth(bool value) { return value ? Py_True : Py_False; }
inline Ref str(std::string_view text) {
  return Ref(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}
inline Ref attribute(PyObject* object, const char* name) { return Ref(PyObject_GetAttrString(object, name)); }
inline PyTypeObject* as_type(PyObject* type) { return reinterpret_cast<PyTypeObject*>(type); }
inline bool is_instance(PyObject* value, PyObject* type) { return PyObject_TypeCheck(value, as_type(type)) != 0; }

inline int checked(int status) {
  if (status < 0) throw Raised{};
  return status;
}

/// Runs something that may take the GIL. Python ends a daemon thread that does so at exit by unwinding its stack,
/// which the engine's frames would answer by aborting. So the thread is parked, as Python itself does from 3.14 on.
template <class Action>
auto parking_at_exit(Action action) {
  struct Guard {
    bool is_unwinding = true;
    ~Guard() {
      while (is_unwinding) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  const auto result = action();
  guard.is_unwinding = false;
  return result;
}

/// The arguments end at the first that is null.
template <class... Arguments>
Ref call(PyObject* function, const Arguments&... arguments) {
  return Ref(parking_at_exit(
      [&] { return PyObject_CallFunctionObjArgs(function, static_cast<PyObject*>(arguments)..., nullptr); }));
}

template <class... Arguments>
Ref call_method(PyObject* object, const char* name, const Arguments&... arguments) {
  return call(attribute(object, name), arguments...);
}

/// `action` must not throw.
template <class Action>
auto without_gil(Action action) {
  PyThreadState* const state = PyEval_SaveThread();
  const auto result = action();
  return parking_at_exit([&] {
    PyEval_RestoreThread(state);
    return result;
  });
}

/// Holds the GIL, on any thread.
class Gil {
 public:
  Gil() : state_(parking_at_exit(PyGILState_Ensure)) {}
  Gil(const Gil&) = delete;
  Gil& operator=(const Gil&) = delete;
  ~Gil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

/// The body of a function that Python calls.
template <class Body>
PyObject* for_python(Body body) {
  try {
    return body().release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

/// For a destructor: leaves the exception that is on its way as it is, and prints any other.
template <class Action>
void quietly(Action action) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  try {
    action();
  } catch (const Raised&) {
    PyErr_WriteUnraisable(nullptr);
  }
  PyErr_Restore(type, value, traceback);
}

[[noreturn]] inline void raise(PyObject* exception) {
  PyErr_SetObject(reinterpret_cast<PyObject*>(Py_TYPE(exception)), exception);
  throw Raised{};
}

/// One of the `__slots__` of a class, which is reached without a search.
class Slot {
 public:
  Slot() = default;
  Slot(PyObject* type, std::string_view name) {
    const auto* member = static_cast<const PyMemberDef*>(PyType_GetSlot(as_type(type), Py_tp_members));
    while (member && member->name && member->name != name) ++member;
    if (member == nullptr || member->name == nullptr) raise(call(PyExc_AttributeError, str(name)));
    offset_ = member->offset;
  }

  /// Null while it is not set.
  PyObject*& of(PyObject* object) const {
    return *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(object) + offset_);
  }

 private:
  Py_ssize_t offset_ = 0;
};

/// The memory of an object that has the buffer protocol.
class Buffer : public Py_buffer {
 public:
  explicit Buffer(PyObject* object, int flags = PyBUF_C_CONTIGUOUS) : Py_buffer{} {
    checked(PyObject_GetBuffer(object, this, flags));
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(this); }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(len); }
};

template <class Function>
PyType_Slot type_slot(int number, Function* function) {
  return {number, reinterpret_cast<void*>(function)};
}

}  // namespace carom::python
