// The handles to what a world holds, and how one is found to be stale or foreign.
#pragma once

#include "native/package.hpp"

namespace carom::python {

struct Handle {
  PyObject base;
  /// Null for an id alone.
  PyObject* world;
  const Class* named;
  Id id;
  /// Tells its thing from any other that has had the same id, before or after a restore.
  std::uint32_t timeline;
};

inline Handle& as_handle(PyObject* handle) { return *reinterpret_cast<Handle*>(handle); }

Ref make_handle_type();
/// `world` may be None.
Ref make_handle(Class& named, PyObject* world, Id id);

/// Raises for an id alone.
PyObject* world_of(const Handle& handle);
/// Whether a restore has cancelled its thing, and its id now names another.
bool is_superseded(const Handle& handle);
/// Raises unless a world of `lineage` can know it.
void check_related(const Handle& handle, std::string_view place, PyObject* lineage);

}  // namespace carom::python
