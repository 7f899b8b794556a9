#include "native/values.hpp"

#include <optional>

namespace carom::python {
namespace {

/// Nothing unless it is a plain integer within the type's range.
std::optional<unsigned long long> plain_integer(const Type& type, PyObject* value) {
  if (!PyLong_CheckExact(value)) return {};
  int overflow = 0;
  const long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
  auto bits = static_cast<unsigned long long>(number);
  if (overflow != 0) {
    bits = PyLong_AsUnsignedLongLong(value);
    if (PyErr_Occurred() != nullptr) {
      PyErr_Clear();
      return {};
    }
  }
  const bool fits = overflow == 0 && number < 0 ? number >= type.low : bits <= type.high;
  return fits ? std::optional(bits) : std::nullopt;
}

Ref checked_integer(const Type& type, PyObject* value, const Place& place) {
  if (type.kind == Kind::Layers) return check("layers", value, place);
  return check("integer", value, place, Ref(PyLong_FromLongLong(type.low)),
               Ref(PyLong_FromUnsignedLongLong(type.high)));
}

Ref normalized(const Type& type, PyObject* value, const Place& place);

/// A tuple of the parts of what stands for a small struct, and whether each was in its usual form.
std::pair<Ref, bool> normalized_parts(const Class& named, PyObject* value, const Place& place) {
  const Ref parts = parts_from(named, value, place);
  Ref result(PyTuple_New(std::ssize(named.members)));
  bool same = true;
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    const Ref given = part_of(parts, i);
    Ref part = normalized(*named.members[i].type, given, place);
    same = same && part.get() == given.get();
    PyTuple_SetItem(result, static_cast<Py_ssize_t>(i), part.release());
  }
  return {std::move(result), same};
}

Ref normalized_list(const Type& item, PyObject* value, const Place& place) {
  const Items items(item, value, place);
  Ref list(PyList_New(0));
  for (std::size_t i = 0; i < items.size(); ++i)
    checked(PyList_Append(list, normalized(item, items[i], items.place(i))));
  return list;
}

Ref normalized(const Type& type, PyObject* value, const Place& place) {
  if (value == Py_None && type.nullable) return none();
  switch (type.kind) {
    case Kind::Bool:
      return share(truth(bool_from(value, place)));
    case Kind::Float:
    case Kind::Double:
      return PyFloat_CheckExact(value) ? share(value) : Ref(PyFloat_FromDouble(real_from(value, place)));
    case Kind::Integer:
    case Kind::Layers:
      return plain_integer(type, value) ? share(value) : checked_integer(type, value, place);
    case Kind::Enum: {
      const Py_ssize_t index = enum_index(*type.named, value, place);
      return share(PyTuple_GetItem(type.named->choices, index));
    }
    case Kind::Tuple: {
      const auto [parts, same] = normalized_parts(*type.named, value, place);
      const bool is_usual = same && Py_TYPE(value) == as_type(linked(*type.named).python);
      return is_usual ? share(value) : make_named_tuple(*type.named, parts);
    }
    case Kind::Pair:
      if (is_instance(value, linked(*type.named).python)) return share(value);
      return Ref(PyObject_CallObject(type.named->python, normalized_parts(*type.named, value, place).first));
    case Kind::Id:
    case Kind::Struct:
    case Kind::Object:
      check_instance(*type.named, value, place);
      return share(value);
    case Kind::Variant:
      variant_index(*type.named, value, place);
      return share(value);
    case Kind::Pointer:
    case Kind::Optional:
      return normalized(*type.item, value, place);
    case Kind::Callback:
      return check("function", value, place);
    case Kind::Text:
    case Kind::Path:
      return check("instance", value, place, reinterpret_cast<PyObject*>(&PyUnicode_Type));
    case Kind::Points:
      if (PyObject_CheckBuffer(value) == 0) return normalized_list(*type.item, value, place);
      return normalized_list(*type.item, check("point_list", value, place), place);
    case Kind::List:
      return normalized_list(*type.item, value, place);
    default:
      return share(value);
  }
}

}  // namespace

double real_from(PyObject* value, const Place& place) {
  if (PyFloat_CheckExact(value)) return PyFloat_AsDouble(value);
  if (PyLong_CheckExact(value) || checked(PyObject_IsInstance(value, package.numpy_reals)) != 0) {
    const double number = PyLong_CheckExact(value) ? PyLong_AsDouble(value) : PyFloat_AsDouble(value);
    if (PyErr_Occurred() == nullptr) return number;
    PyErr_Clear();
  }
  return PyFloat_AsDouble(check("real", value, place));
}

bool bool_from(PyObject* value, const Place& place) {
  return value == Py_True || (value != Py_False && check("boolean", value, place).get() == Py_True);
}

unsigned long long integer_from(const Type& type, PyObject* value, const Place& place) {
  if (const auto plain = plain_integer(type, value)) return *plain;
  return PyLong_AsUnsignedLongLongMask(checked_integer(type, value, place));
}

Py_ssize_t enum_index(Class& named, PyObject* value, const Place& place) {
  // A member hashes and compares as its name does.
  const bool is_text = Py_TYPE(value) == as_type(linked(named).python) || PyUnicode_CheckExact(value);
  PyObject* const index = is_text ? PyDict_GetItem(named.indices, value) : nullptr;
  if (index != nullptr) return PyLong_AsSsize_t(index);
  return PyLong_AsSsize_t(Ref(PyObject_GetItem(named.indices, check("member", value, place, named.python))));
}

std::size_t variant_index(const Class& named, PyObject* value, const Place& place) {
  std::string wanted = "a ";
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    const Type& type = *named.members[i].type;
    if (is_instance(value, linked(*(type.item ? type.item : &type)->named).python)) return i;
  }
  for (const Member& member : named.members) {
    if (&member != &named.members.front()) wanted += &member == &named.members.back() ? " or " : ", ";
    wanted += member.place;
  }
  raise(call_method(package.checks, "wrong_type", str(place.text()), str(wanted), value));
}

Ref parts_from(const Class& named, PyObject* value, const Place& place) {
  // A program that uses another class for its vectors, such as NumPy's or pygame's, uses it again and again.
  static PyObject* accepted_type = nullptr;
  PyObject* const type = reinterpret_cast<PyObject*>(Py_TYPE(value));
  if (type == accepted_type || PyTuple_CheckExact(value) || PyTuple_Check(value) || PyList_Check(value)) {
    if (PySequence_Size(value) == std::ssize(named.members)) return share(value);
    PyErr_Clear();
  }
  Ref parts = check("parts", value, place, Ref(PyLong_FromSize_t(named.members.size())), str(named.name));
  if (PySequence_Check(value) != 0) Py_XDECREF(std::exchange(accepted_type, Py_NewRef(type)));
  return parts;
}

Ref field_of(const Class& named, PyObject* value, std::size_t index) {
  PyObject* const field = Py_TYPE(value) == as_type(named.python) ? named.slots[index].of(value) : nullptr;
  return field != nullptr ? share(field) : attribute(value, named.members[index].name);
}

Items::Items(const Type& item, PyObject* value, const Place& place) : place_(place) {
  const bool is_plain = PyList_CheckExact(value) || PyTuple_CheckExact(value);
  const bool is_one = !is_plain && item.named != nullptr && item.kind != Kind::Variant && item.kind != Kind::Tuple &&
                      is_instance(value, linked(*item.named).python);
  is_single_ = is_one || (!is_plain && call_method(package.checks, "is_list", value).get() != Py_True);
  // A tuple, since a list could change while its items are converted.
  items_ = is_single_ ? share(value) : Ref(PySequence_Tuple(value));
  if (!is_single_) size_ = static_cast<std::size_t>(PyTuple_Size(items_));
}

Ref make_named_tuple(Class& named, PyObject* parts) {
  return Ref(package.new_tuple(as_type(linked(named).python), Ref(PyTuple_Pack(1, parts)), nullptr));
}

void normalize_fields(Class& named, PyObject* value) {
  check_instance(named, value, {"self"});
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    const Member& member = named.members[i];
    const Ref given = field_of(named, value, i);
    Ref usual = normalized(*member.type, given, {member.place});
    if (usual.get() == given.get()) continue;
    if (Py_TYPE(value) == as_type(named.python)) {
      Py_XDECREF(std::exchange(named.slots[i].of(value), usual.release()));
    } else {
      checked(PyObject_SetAttrString(value, member.name, usual));
    }
  }
}

}  // namespace carom::python
