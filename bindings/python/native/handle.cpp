#include "native/handle.hpp"

#include "native/lock.hpp"

namespace carom::python {
namespace {

bool may_have_rewound(PyObject* world) {
  return world != nullptr && package.lineage.rewinds.of(package.object.lineage.of(world)) == Py_True;
}

/// Leaves `answer` as it is if the world cannot be reached: once closed, or from another world's step in a batch.
template <class Answer>
Answer ask(const Handle& handle, Thunk question, Answer answer) {
  Lock& lock = lock_of(handle.world);
  if (is_out_of_reach(lock)) return answer;
  const Turn turn(lock);
  Id id = handle.id;
  const std::array<void*, 3> words{pointer_of(handle.world), &id, &answer};
  if (is_usable(handle.world)) question(words.data());
  return answer;
}

std::uint32_t present_timeline(const Handle& handle) { return ask(handle, handle.named->timeline, handle.timeline); }

std::uint64_t key_of(PyObject* handle) {
  const Id id = as_handle(handle).id;
  return std::uint64_t{id.generation} << 32 | id.index;
}

PyObject* compare_handles(PyObject* self, PyObject* other, int operation) {
  if (Py_TYPE(self) != Py_TYPE(other) || (operation != Py_EQ && operation != Py_NE)) {
    return Py_NewRef(Py_NotImplemented);
  }
  return Py_NewRef(truth((key_of(self) == key_of(other)) == (operation == Py_EQ)));
}

// It is never negative, as -1 would mean an exception.
Py_hash_t hash_handle(PyObject* self) { return static_cast<Py_hash_t>(key_of(self) & PY_SSIZE_T_MAX); }

int traverse_handle(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  Py_VISIT(as_handle(self).world);
  return 0;
}

void free_handle(PyObject* self) {
  PyTypeObject* const type = Py_TYPE(self);
  PyObject_GC_UnTrack(self);
  Py_XDECREF(as_handle(self).world);
  PyObject_GC_Del(self);
  Py_DECREF(reinterpret_cast<PyObject*>(type));
}

PyObject* handle_of(PyObject* type, PyObject* arguments) {
  return for_python([&] {
    PyObject* world = nullptr;
    Id id{};
    if (PyArg_ParseTuple(arguments, "OII", &world, &id.index, &id.generation) == 0) throw Raised{};
    if (world != Py_None) check("instance", world, {"world"}, linked(class_named(str("World"))).python);
    return make_handle(class_named(attribute(type, "__name__")), world, id);
  });
}

PyObject* ask_superseded(PyObject* self, PyObject* /*unused*/) {
  return for_python([&] { return share(truth(is_superseded(as_handle(self)))); });
}

PyObject* get_world(PyObject* self, void* /*unused*/) {
  return for_python([&] { return share(world_of(as_handle(self))); });
}

}  // namespace

Ref make_handle_type() {
  static PyMethodDef methods[] = {{"_of", handle_of, METH_VARARGS | METH_CLASS, nullptr},
                                  {"_is_superseded", ask_superseded, METH_NOARGS, nullptr},
                                  {}};
  static PyMemberDef members[] = {{"_world", T_OBJECT, offsetof(Handle, world), READONLY, nullptr},
                                  {"_index", T_UINT, offsetof(Handle, id.index), READONLY, nullptr},
                                  {"_generation", T_UINT, offsetof(Handle, id.generation), READONLY, nullptr},
                                  {"_timeline", T_UINT, offsetof(Handle, timeline), 0, nullptr},
                                  {}};
  static PyGetSetDef properties[] = {{"world", get_world, nullptr, "The world on which its methods act.", nullptr}, {}};
  PyType_Slot slots[] = {type_slot(Py_tp_dealloc, free_handle),
                         type_slot(Py_tp_traverse, traverse_handle),
                         type_slot(Py_tp_richcompare, compare_handles),
                         type_slot(Py_tp_hash, hash_handle),
                         type_slot(Py_tp_methods, methods),
                         type_slot(Py_tp_members, members),
                         type_slot(Py_tp_getset, properties),
                         {}};
  PyType_Spec spec{"carom._native.Handle", sizeof(Handle), 0,
                   Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC, slots};
  return Ref(PyType_FromSpec(&spec));
}

Ref make_handle(Class& named, PyObject* world, Id id) {
  Ref made(PyType_GenericAlloc(as_type(linked(named).python), 0));
  Handle& handle = as_handle(made);
  handle.world = world == Py_None ? nullptr : Py_NewRef(world);
  handle.named = &named;
  handle.id = id;
  if (may_have_rewound(handle.world)) handle.timeline = present_timeline(handle);
  return made;
}

PyObject* world_of(const Handle& handle) {
  if (handle.world != nullptr) return handle.world;
  const Ref type = share(reinterpret_cast<PyObject*>(handle.base.ob_type));
  raise(call_method(type, "_lacks_world"));
}

bool is_superseded(const Handle& handle) {
  return may_have_rewound(handle.world) && present_timeline(handle) != handle.timeline &&
         ask(handle, handle.named->exists, false);
}

void check_related(const Handle& handle, std::string_view place, PyObject* lineage) {
  if (lineage == nullptr || handle.world == nullptr || package.lineage.accepts_any.of(lineage) == Py_True) return;
  const Slot& family = package.lineage.family;
  PyObject* const own = package.object.lineage.of(handle.world);
  if (checked(PyObject_RichCompareBool(family.of(lineage), family.of(own), Py_EQ)) != 0) return;
  refuse(place, std::string("this ") + handle.named->name + " belongs to an unrelated world");
}

}  // namespace carom::python
