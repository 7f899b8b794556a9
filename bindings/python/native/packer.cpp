#include "native/packer.hpp"

#include "native/handle.hpp"
#include "native/values.hpp"

namespace carom::python {
namespace {

void store_integer(unsigned long long bits, std::size_t size, void* out) {
  if (size == 1) at<std::uint8_t>(out) = static_cast<std::uint8_t>(bits);
  if (size == 2) at<std::uint16_t>(out) = static_cast<std::uint16_t>(bits);
  if (size == 4) at<std::uint32_t>(out) = static_cast<std::uint32_t>(bits);
  if (size == 8) at<std::uint64_t>(out) = bits;
}

}  // namespace

void Packer::pack(const Type& type, PyObject* value, const Place& place, void* out) {
  if (value == Py_None && type.nullable) {
    std::memset(out, 0, type.size);
    return;
  }
  switch (type.kind) {
    case Kind::Bool:
      at<bool>(out) = bool_from(value, place);
      break;
    case Kind::Float:
      at<float>(out) = static_cast<float>(real_from(value, place));
      break;
    case Kind::Double:
      at<double>(out) = real_from(value, place);
      break;
    case Kind::Integer:
    case Kind::Layers:
      store_integer(integer_from(type, value, place), type.size, out);
      break;
    case Kind::Enum:
      at<std::uint8_t>(out) = static_cast<std::uint8_t>(enum_index(*type.named, value, place));
      break;
    case Kind::Id:
      at<Id>(out) = pack_id(type, value, place);
      break;
    case Kind::Tuple:
      pack_parts(*type.named, value, place, out);
      break;
    case Kind::Pair:
      if (!is_instance(value, linked(*type.named).python)) return pack_parts(*type.named, value, place, out);
      [[fallthrough]];
    case Kind::Struct:
      pack_struct(type, value, place, out);
      break;
    case Kind::Pointer:
      at<void*>(out) = scratch.zeroed(type.item->size);
      pack(*type.item, value, place, at<void*>(out));
      break;
    case Kind::Variant:
      pack_variant(*type.named, value, place, out);
      break;
    case Kind::Optional:
      at<bool>(out) = true;
      pack(*type.item, value, place, shifted(out, type.offset));
      break;
    case Kind::Object:
      at<void*>(out) = pack_object(type, value, place);
      break;
    case Kind::Callback:
      hooks.push_back(make_hook(*type.named, check("function", value, place)));
      at<Hooks>(out) = hooks.back().for_engine();
      break;
    case Kind::Text:
      at<void*>(out) = copy_of(check("text", value, place)).items;
      break;
    case Kind::Path:
      at<void*>(out) = copy_of(check("path", value, place)).items;
      break;
    default:
      at<Span>(out) = pack_span(type, value, place);
  }
}

void Packer::check_handles(PyObject* lineage) const {
  for (const GivenHandle& given : handles_) check_related(as_handle(given.handle), given.place, lineage);
}

Id Packer::pack_id(const Type& type, PyObject* value, const Place& place) {
  check_instance(*type.named, value, place);
  const Handle& handle = as_handle(value);
  if (type.handle) uses.push_back({share(world_of(handle)), type.changes});
  if (is_superseded(handle)) {
    refuse(place.text(),
           std::string("stale handle: a restore cancelled this ") + type.named->name + ", and another has its id");
  }
  if (handle.world == nullptr || handle.world == home) return handle.id;
  if (handles_.empty() || as_handle(handles_.back().handle).world != handle.world) {
    handles_.push_back({share(value), place.text()});
    if (first_world_ == nullptr) first_world_ = handle.world;
  }
  return handle.id;
}

void Packer::pack_parts(const Class& named, PyObject* value, const Place& place, void* out) {
  const bool is_plain = PyTuple_CheckExact(value) && Py_SIZE(value) == std::ssize(named.members);
  const Ref parts = is_plain ? share(value) : parts_from(named, value, place);
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    const Member& member = named.members[i];
    const Ref part = is_plain ? share(PyTuple_GetItem(parts, static_cast<Py_ssize_t>(i))) : part_of(parts, i);
    if (member.type->kind == Kind::Float && PyFloat_CheckExact(part.get())) {
      at<float>(out, member.offset) = static_cast<float>(PyFloat_AsDouble(part));
    } else {
      pack(*member.type, part, place, shifted(out, member.offset));
    }
  }
}

// Attributes can be assigned, so they are checked again.
void Packer::pack_struct(const Type& type, PyObject* value, const Place& place, void* out) {
  Class& named = *type.named;
  check_instance(named, value, place);
  const Ref given = named.has_cells ? call_method(package.checks, "rebuilt", value) : share(value);
  if (named.sized) at<std::size_t>(out) = type.size;
  for (std::size_t i = 0; i < named.members.size(); ++i) {
    const Member& member = named.members[i];
    pack(*member.type, field_of(named, given, i), {member.place}, shifted(out, member.offset));
  }
}

void Packer::pack_variant(const Class& named, PyObject* value, const Place& place, void* out) {
  const std::size_t index = variant_index(named, value, place);
  at<std::uint8_t>(out) = static_cast<std::uint8_t>(index);
  pack(*named.members[index].type, value, place, shifted(out, named.members[index].offset));
}

void* Packer::pack_object(const Type& type, PyObject* value, const Place& place) {
  check_instance(*type.named, value, place);
  void* const pointer = pointer_of(value);
  if (pointer == nullptr) call_method(value, "_check");
  uses.push_back({share(value), type.changes, type.kept});
  return pointer;
}

Span Packer::pack_list(const Type& item, PyObject* value, const Place& place) {
  const Items items(item, value, place);
  void* const packed = scratch.zeroed(items.size() * item.size);
  is_batch = is_batch || item.kind == Kind::Object;
  for (std::size_t i = 0; i < items.size(); ++i) pack(item, items[i], items.place(i), shifted(packed, i * item.size));
  return {packed, items.size()};
}

Span Packer::pack_buffer(PyObject* value, const Place& place) {
  buffers.push_back(check("buffer", value, place));
  const Buffer memory(buffers.back(), PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE);
  return {memory.buf, memory.size()};
}

Span Packer::pack_span(const Type& type, PyObject* value, const Place& place) {
  switch (type.kind) {
    case Kind::Bytes:
      return PyBytes_CheckExact(value) ? copy_of(value) : copy_of(check("data", value, place));
    case Kind::Contents:
      return copy_of(check("contents", value, place));
    case Kind::Buffer:
      return pack_buffer(value, place);
    case Kind::Points:
      if (PyList_Check(value) && PyList_Size(value) > 0 && PyTuple_Check(PyList_GetItem(value, 0))) {
        return pack_list(*type.item, value, place);
      }
      return copy_of(check("rows", value, place, Ref(PyLong_FromLong(2))), type.item->size);
    case Kind::Cells:
    case Kind::Array:
      return copy_of(value, type.item->size);
    default:
      return pack_list(*type.item, value, place);
  }
}

Span Packer::copy_of(PyObject* memory, std::size_t item_size) {
  const Buffer original(memory);
  void* const copy = scratch.allocate(original.size() + 1);
  if (original.size() > 0) std::memcpy(copy, original.buf, original.size());
  at<char>(copy, original.size()) = '\0';
  return {copy, original.size() / item_size};
}

}  // namespace carom::python
