// `carom._native`, from which the typed layer takes its functions by name. `_native.pyi` describes it.
#include "native/call.hpp"
#include "native/handle.hpp"
#include "native/lazy.hpp"
#include "native/lock.hpp"
#include "native/values.hpp"

namespace carom::python {
namespace {

// Each function that Python gets has the address of its row of a table as its `self`.

template <class Row>
Row& row_at(PyObject* address) {
  return *static_cast<Row*>(PyLong_AsVoidPtr(address));
}

template <class Row>
Ref bound_to(PyMethodDef& method, const Row& row) {
  return Ref(PyCFunction_NewEx(&method, Ref(PyLong_FromVoidPtr(const_cast<Row*>(&row))), nullptr));
}

template <class Row>
const Row& row_named(std::span<const Row> rows, PyObject* name) {
  for (const Row& row : rows) {
    if (PyUnicode_CompareWithASCIIString(name, row.name) == 0) return row;
  }
  raise(call(PyExc_KeyError, name));
}

PyObject* run_function(PyObject* row, PyObject* const* arguments, Py_ssize_t count) {
  return for_python([&] { return call_engine(row_at<Function>(row), {arguments, static_cast<std::size_t>(count)}); });
}

PyObject* run_destructor(PyObject* row, PyObject* pointer) {
  const auto destroy = row_at<Destructor>(row).destroy;
  void* const object = PyLong_AsVoidPtr(pointer);
  if (PyErr_Occurred() != nullptr) return nullptr;
  // It may wait for threads, which may be waiting for the GIL.
  without_gil([&] { return destroy(object), true; });
  return none().release();
}

PyObject* run_normalizer(PyObject* row, PyObject* value) {
  return for_python([&] {
    normalize_fields(row_at<Class>(row), value);
    return none();
  });
}

PyObject* find_function(PyObject* /*module*/, PyObject* name) {
  static PyMethodDef method{"function", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(run_function)),
                            METH_FASTCALL, nullptr};
  return for_python([&] { return bound_to(method, row_named(functions, name)); });
}

PyObject* find_destructor(PyObject* /*module*/, PyObject* name) {
  static PyMethodDef method{"destructor", run_destructor, METH_O, nullptr};
  return for_python([&] { return bound_to(method, row_named(destructors, name)); });
}

PyObject* find_normalizer(PyObject* /*module*/, PyObject* name) {
  static PyMethodDef method{"normalizer", run_normalizer, METH_O, nullptr};
  return for_python([&] { return bound_to(method, class_named(name)); });
}

PyObject* start(PyObject* /*module*/, PyObject* api) {
  return for_python([&] {
    start_package(api);
    return none();
  });
}

PyObject* after_fork(PyObject* /*module*/, PyObject* /*unused*/) {
  note_fork();
  return none().release();
}

Ref make_module() {
  static PyMethodDef methods[] = {{"start", start, METH_O, nullptr},
                                  {"function", find_function, METH_O, nullptr},
                                  {"destructor", find_destructor, METH_O, nullptr},
                                  {"normalizer", find_normalizer, METH_O, nullptr},
                                  {"after_fork", after_fork, METH_NOARGS, nullptr},
                                  {}};
  static PyModuleDef definition{
      PyModuleDef_HEAD_INIT, "carom._native", nullptr, -1, methods, nullptr, nullptr, nullptr, nullptr};
  Ref module(PyModule_Create(&definition));
  package.lock_type = make_lock_type().release();
  checked(PyModule_AddObjectRef(module, "Lock", package.lock_type));
  checked(PyModule_AddObjectRef(module, "Handle", make_handle_type()));
  checked(PyModule_AddObjectRef(module, "Lazy", make_lazy_type()));
  return module;
}

}  // namespace
}  // namespace carom::python

// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier)
PyMODINIT_FUNC PyInit__native() { return carom::python::for_python(carom::python::make_module); }
