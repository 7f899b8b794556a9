// The Python half of the package, as this module sees it. What is rare or has gone wrong is left to that half.
#pragma once

#include <string>

#include "native/description.hpp"

namespace carom::python {

/// Filled once, when the typed layer starts, and kept for good.
struct Package {
  /// The globals of the typed layer.
  PyObject* api = nullptr;
  PyObject* checks = nullptr;
  PyObject* callbacks = nullptr;
  PyObject* objects = nullptr;
  PyObject* error = nullptr;
  /// NumPy's classes of real numbers.
  PyObject* numpy_reals = nullptr;
  PyObject* lock_type = nullptr;
  newfunc new_tuple = nullptr;
  struct {
    Slot pointer, problem, read_only, needs, lock, lineage, seen_world;
  } object;
  struct {
    Slot family, rewinds, accepts_any;
  } lineage;
  struct {
    Slot function, lock, source;
  } callback;
};

extern Package package;
void start_package(PyObject* api);

void link(Class& named);
inline Class& linked(Class& named) {
  if (named.python == nullptr) link(named);
  return named;
}
Class& class_named(PyObject* name);

/// What an error calls a value. The text is put together only when there is one.
struct Place {
  const char* name = "";
  /// For an item of a list.
  const Place* list = nullptr;
  std::size_t index = 0;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Place item(std::size_t i) const { return {"", this, i}; }
};

/// Calls a function of `_checks.py`, which gives the value in its plain form or raises.
template <class... Rest>
Ref check(const char* function, PyObject* value, const Place& place, const Rest&... rest) {
  return call_method(package.checks, function, value, str(place.text()), rest...);
}

/// Raises `carom.Error`.
[[noreturn]] void refuse(std::string_view argument, std::string_view cause);

// These take one of the package's objects.

inline void* pointer_of(PyObject* object) { return PyLong_AsVoidPtr(package.object.pointer.of(object)); }
/// Whether it and all that it needs are initialised and open.
bool is_usable(PyObject* object);
/// The world to which the ids in its results and callbacks belong, or None.
Ref world_of_ids(PyObject* object);
/// That world's lineage, or null.
PyObject* lineage_of_ids(PyObject* object);

}  // namespace carom::python
