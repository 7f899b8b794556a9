// Checks what the user gives. The usual cases are settled here, and `_checks.py` has the rest and the messages.
#pragma once

#include "native/package.hpp"

namespace carom::python {

double real_from(PyObject* value, const Place& place);
bool bool_from(PyObject* value, const Place& place);
/// In two's complement.
unsigned long long integer_from(const Type& type, PyObject* value, const Place& place);
Py_ssize_t enum_index(Class& named, PyObject* value, const Place& place);

inline void check_instance(Class& named, PyObject* value, const Place& place) {
  if (!is_instance(value, linked(named).python)) check("instance", value, place, named.python);
}

/// Which of a variant's structs it is.
std::size_t variant_index(const Class& named, PyObject* value, const Place& place);
/// A sequence with one part for each of the members of `named`.
Ref parts_from(const Class& named, PyObject* value, const Place& place);
inline Ref part_of(PyObject* parts, std::size_t index) {
  return Ref(PySequence_GetItem(parts, static_cast<Py_ssize_t>(index)));
}
Ref field_of(const Class& named, PyObject* value, std::size_t index);

/// What is given for a list: any iterable, or one item alone.
class Items {
 public:
  Items(const Type& item, PyObject* value, const Place& place);

  [[nodiscard]] std::size_t size() const { return size_; }
  PyObject* operator[](std::size_t i) const {
    return is_single_ ? items_.get() : PyTuple_GetItem(items_, static_cast<Py_ssize_t>(i));
  }
  [[nodiscard]] Place place(std::size_t i) const { return is_single_ ? place_ : place_.item(i); }

 private:
  const Place& place_;
  Ref items_;
  bool is_single_ = false;
  std::size_t size_ = 1;
};

/// A named tuple of `named`, from a plain one.
Ref make_named_tuple(Class& named, PyObject* parts);

/// Checks each field of a dataclass, and gives it its usual form, such as a `Vec2` for any pair.
void normalize_fields(Class& named, PyObject* value);

}  // namespace carom::python
