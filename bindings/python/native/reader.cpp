#include "native/reader.hpp"

#include "native/handle.hpp"
#include "native/values.hpp"

namespace carom::python {
namespace {

template <class Signed, class Unsigned>
Ref read_integer(const Type& type, void* value) {
  return Ref(type.low < 0 ? PyLong_FromLongLong(at<Signed>(value)) : PyLong_FromUnsignedLongLong(at<Unsigned>(value)));
}

Ref read_integer(const Type& type, void* value) {
  if (type.size == 8) return read_integer<std::int64_t, std::uint64_t>(type, value);
  if (type.size == 4) return read_integer<std::int32_t, std::uint32_t>(type, value);
  if (type.size == 2) return read_integer<std::int16_t, std::uint16_t>(type, value);
  return read_integer<std::int8_t, std::uint8_t>(type, value);
}

Ref read_member(const Member& member, void* holder, PyObject* world) {
  return read_value(*member.type, shifted(holder, member.offset), world);
}

Ref read_tuple(Class& named, void* value, PyObject* world) {
  const Ref parts(PyTuple_New(std::ssize(named.members)));
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    PyTuple_SetItem(parts, static_cast<Py_ssize_t>(i), read_member(named.members[i], value, world).release());
  }
  return make_named_tuple(named, parts);
}

Ref read_struct(Class& named, void* value, PyObject* world) {
  Ref made(PyType_GenericAlloc(as_type(linked(named).python), 0));
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    named.slots[i].of(made) = read_member(named.members[i], value, world).release();
  }
  if (named.has_cells) call_method(made, "__post_init__");
  return made;
}

Ref read_list(const Type& item, Span span, PyObject* world) {
  Ref list(PyList_New(0));
  for (std::size_t i = 0; i < span.count; ++i) {
    checked(PyList_Append(list, read_value(item, shifted(span.items, i * item.size), world)));
  }
  return list;
}

Ref read_map(const Type& item, Span span, PyObject* world) {
  Ref map(PyDict_New());
  const std::span<const Member> members = item.named->members;
  for (std::size_t i = 0; i < span.count; ++i) {
    void* const entry = shifted(span.items, i * item.size);
    checked(PyDict_SetItem(map, read_member(members[0], entry, world), read_member(members[1], entry, world)));
  }
  return map;
}

Ref read_span(const Type& type, Span span, PyObject* world) {
  const auto* const bytes = static_cast<const char*>(span.items);
  const auto size = static_cast<Py_ssize_t>(span.count * type.item->size);
  switch (type.kind) {
    case Kind::Bytes:
    case Kind::Contents:
      return Ref(PyBytes_FromStringAndSize(bytes, size));
    case Kind::Array:
      return Ref(PyByteArray_FromStringAndSize(bytes, size));
    case Kind::Cells:
      return call_method(package.checks, "cells_in", Ref(PyByteArray_FromStringAndSize(bytes, size)));
    case Kind::Map:
      return read_map(*type.item, span, world);
    default:
      return read_list(*type.item, span, world);
  }
}

}  // namespace

Ref read_value(const Type& type, void* value, PyObject* world) {
  switch (type.kind) {
    case Kind::Bool:
      return share(truth(at<bool>(value)));
    case Kind::Float:
      return Ref(PyFloat_FromDouble(at<float>(value)));
    case Kind::Double:
      return Ref(PyFloat_FromDouble(at<double>(value)));
    case Kind::Integer:
    case Kind::Layers:
      return read_integer(type, value);
    case Kind::Enum:
      return share(PyTuple_GetItem(linked(*type.named).choices, at<std::uint8_t>(value)));
    case Kind::Id:
      return type.nullable && at<Id>(value).generation == 0 ? none() : make_handle(*type.named, world, at<Id>(value));
    case Kind::Tuple:
      return read_tuple(*type.named, value, world);
    case Kind::Pair:
    case Kind::Struct:
      return read_struct(*type.named, value, world);
    case Kind::Pointer:
      if (at<void*>(value) != nullptr) return read_value(*type.item, at<void*>(value), world);
      return type.nullable ? none() : call(linked(*type.item->named).python);
    case Kind::Variant:
      return read_member(type.named->members[at<std::uint8_t>(value)], value, world);
    case Kind::Optional:
      return at<bool>(value) ? read_value(*type.item, shifted(value, type.offset), world) : none();
    case Kind::Text:
    case Kind::Path:
      return str(at<const char*>(value) != nullptr ? at<const char*>(value) : "");
    // A struct from the engine has only their defaults.
    case Kind::Object:
    case Kind::Callback:
    case Kind::Buffer:
      return none();
    default:
      return read_span(type, at<Span>(value), world);
  }
}

}  // namespace carom::python
