#include "native/package.hpp"

#include <memory>

namespace carom::python {
namespace {

Ref imported(const char* module) { return Ref(PyImport_ImportModule(module)); }

void link_enum(Class& named, PyObject* python) {
  Ref choices(PySequence_Tuple(python));
  Ref indices(PyDict_New());
  for (Py_ssize_t i = 0; i < PyTuple_Size(choices); ++i) {
    checked(PyDict_SetItem(indices, attribute(PyTuple_GetItem(choices, i), "value"), Ref(PyLong_FromSsize_t(i))));
  }
  named.choices = choices.release();
  named.indices = indices.release();
}

void link_dataclass(Class& named, PyObject* python) {
  auto slots = std::make_unique<Slot[]>(named.members.size());
  for (std::size_t i = 0; i < named.members.size(); ++i) slots[i] = Slot(python, named.members[i].name);
  named.slots = slots.release();
}

}  // namespace

Package package;

void start_package(PyObject* api) {
  package.api = share(api).release();
  package.checks = imported("carom._checks").release();
  package.callbacks = imported("carom._callbacks").release();
  package.objects = imported("carom._objects").release();
  package.error = attribute(imported("carom._errors"), "Error").release();
  package.numpy_reals = attribute(package.checks, "NUMPY_REALS").release();
  package.new_tuple = reinterpret_cast<newfunc>(PyType_GetSlot(&PyTuple_Type, Py_tp_new));
  const Ref object = attribute(package.objects, "Object");
  package.object = {{object, "_pointer"}, {object, "_problem"}, {object, "_read_only"}, {object, "_needs"},
                    {object, "_lock"},    {object, "_lineage"}, {object, "_seen_world"}};
  const Ref lineage = attribute(imported("carom._lineage"), "Lineage");
  package.lineage = {{lineage, "family"}, {lineage, "rewinds"}, {lineage, "accepts_any"}};
  const Ref callback = attribute(package.callbacks, "Callback");
  package.callback = {{callback, "function"}, {callback, "lock"}, {callback, "source"}};
}

void link(Class& named) {
  Ref python(PyMapping_GetItemString(package.api, named.name));
  if (PyObject_HasAttrString(python, "__members__") != 0) link_enum(named, python);
  if (PyObject_HasAttrString(python, "__dataclass_fields__") != 0) link_dataclass(named, python);
  named.python = python.release();
}

Class& class_named(PyObject* name) {
  for (Class* named : classes) {
    if (PyUnicode_CompareWithASCIIString(name, named->name) == 0) return *named;
  }
  raise(call(PyExc_KeyError, name));
}

std::string Place::text() const { return list ? list->text() + "[" + std::to_string(index) + "]" : name; }

void refuse(std::string_view argument, std::string_view cause) {
  raise(call(package.error, str(argument), str(cause)));
}

bool is_usable(PyObject* object) {
  if (package.object.problem.of(object) != Py_None) return false;
  PyObject* const needs = package.object.needs.of(object);
  for (Py_ssize_t i = 0; i < Py_SIZE(needs); ++i) {
    if (!is_usable(PyTuple_GetItem(needs, i))) return false;
  }
  return true;
}

Ref world_of_ids(PyObject* object) {
  static Class& world = class_named(str("World"));
  return is_instance(object, linked(world).python) ? share(object) : call_method(object, "_world_of_ids");
}

PyObject* lineage_of_ids(PyObject* object) {
  if (PyObject* const own = package.object.lineage.of(object)) return own;
  PyObject* const world = package.object.seen_world.of(object);
  return world == Py_None ? nullptr : package.object.lineage.of(world);
}

}  // namespace carom::python
