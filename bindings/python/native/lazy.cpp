#include "native/lazy.hpp"

#include "native/packer.hpp"
#include "native/reader.hpp"

namespace carom::python {
namespace {

LazyStruct* first_lent = nullptr;

PyObject* get_attribute(PyObject* self, PyObject* name) {
  return for_python([&] {
    LazyStruct::prepare(self, name);
    return Ref(PyObject_GenericGetAttr(self, name));
  });
}

}  // namespace

Ref make_lazy_type() {
  PyType_Slot slots[] = {type_slot(Py_tp_getattro, get_attribute), {}};
  PyType_Spec spec{"carom._native.Lazy", sizeof(PyObject), 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
  return Ref(PyType_FromSpec(&spec));
}

LazyStruct::LazyStruct(Class& named, void* value, PyObject* world)
    : named_(named),
      value_(value),
      world_(world),
      object_(PyType_GenericAlloc(as_type(linked(named).python), 0)),
      next_(std::exchange(first_lent, this)) {}

LazyStruct::~LazyStruct() {
  if (Py_REFCNT(object_.get()) > 1) {
    quietly([&] {
      for (std::size_t i = 0; i < named_.members.size(); ++i) convert(i);
    });
  }
  LazyStruct** link = &first_lent;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
}

void LazyStruct::convert(std::size_t index) const {
  PyObject*& field = named_.slots[index].of(object_);
  if (field != nullptr) return;
  const Member& member = named_.members[index];
  Ref value = read_value(*member.type, shifted(value_, member.offset), world_);
  if (field == nullptr) field = value.release();
}

void LazyStruct::write_back() const {
  Packer packer;
  for (std::size_t i = 0; i < named_.members.size(); ++i) {
    const Member& member = named_.members[i];
    PyObject* const field = named_.slots[i].of(object_);
    if (field != nullptr) packer.pack(*member.type, share(field), {member.place}, shifted(value_, member.offset));
  }
}

void LazyStruct::prepare(PyObject* object, PyObject* name) {
  const LazyStruct* lent = first_lent;
  while (lent != nullptr && lent->object() != object) lent = lent->next_;
  for (std::size_t i = 0; lent != nullptr && i < lent->named_.members.size(); ++i) {
    if (PyUnicode_CompareWithASCIIString(name, lent->named_.members[i].name) == 0) return lent->convert(i);
  }
}

}  // namespace carom::python
