// Structs whose fields are converted only as a callback reads them. A pre-solve sees every contact, and few fields.
#pragma once

#include "native/package.hpp"

namespace carom::python {

/// The base of their dataclasses.
Ref make_lazy_type();

/// Lends a struct of the engine's to one callback.
class LazyStruct {
 public:
  /// `world` is that of its ids, and may be None.
  LazyStruct(Class& named, void* value, PyObject* world);
  LazyStruct(const LazyStruct&) = delete;
  LazyStruct& operator=(const LazyStruct&) = delete;
  /// Converts the remaining fields, if anything has kept the object.
  ~LazyStruct();

  [[nodiscard]] PyObject* object() const { return object_; }
  /// Gives the engine the fields that were read or assigned.
  void write_back() const;

  /// Converts a field of `object`, if that is being lent and this is still to be done.
  static void prepare(PyObject* object, PyObject* name);

 private:
  void convert(std::size_t index) const;

  Class& named_;
  void* value_;
  PyObject* world_;
  Ref object_;
  /// All that are being lent, on any thread, form a list which the GIL guards.
  LazyStruct* next_;
};

}  // namespace carom::python
