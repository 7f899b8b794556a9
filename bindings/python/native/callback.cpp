#include "native/callback.hpp"

#include <memory>

#include "native/lazy.hpp"
#include "native/lock.hpp"
#include "native/packer.hpp"
#include "native/reader.hpp"

namespace carom::python {

struct Hook {
  const Class& named;
  Ref weak_callback;
  int users = 1;
  /// Holds the last answer, for the engine to read after the callback has returned.
  std::unique_ptr<Packer> answer{};
};

namespace {

void let_go(Hook* hook) {
  if (--hook->users == 0) delete hook;
}

void tell_callback(const Hook& hook, const char* method) {
  quietly([&] {
    const Ref callback = call(hook.weak_callback);
    if (callback.get() != Py_None) call_method(callback, method);
  });
}

void retain_hook(void* context) {
  const Gil gil;
  ++at<Hook>(context).users;
  tell_callback(at<Hook>(context), "retain");
}

void release_hook(void* context) {
  const Gil gil;
  tell_callback(at<Hook>(context), "release");
  let_go(&at<Hook>(context));
}

/// The object whose ids it is given, or None.
Ref source_of(PyObject* callback) {
  PyObject* const weak = package.callback.source.of(callback);
  return weak == Py_None ? none() : call(weak);
}

Ref read_argument(const Type& type, void* const* words, PyObject* callback, PyObject* world) {
  if (type.kind == Kind::Object) {
    return call_method(callback, "lend", linked(*type.named).python, Ref(PyLong_FromVoidPtr(words[0])),
                       truth(!type.changes));
  }
  Span span{words[0], type.kind >= Kind::Bytes ? at<std::size_t>(words[1]) : 0};
  const bool is_pointer = type.kind == Kind::Text || type.kind == Kind::Path;
  return read_value(type, type.kind >= Kind::Bytes || is_pointer ? &span : words[0], world);
}

/// Gives the engine what the callback did to an argument.
void write_back(const Member& parameter, PyObject* value, void* const* words) {
  const Type& type = *parameter.type;
  const Place place{parameter.place};
  Packer packer;
  if (type.kind != Kind::List) return packer.pack(type, value, place, words[0]);
  Span changed;
  packer.pack(type, value, place, &changed);
  if (changed.count != at<std::size_t>(words[1])) {
    raise(call(PyExc_ValueError, str(place.text() + ": a callback must not add or remove any")));
  }
  if (changed.count > 0) std::memcpy(words[0], changed.items, changed.count * type.item->size);
}

void write_answer(Hook& hook, PyObject* callback, PyObject* answer, void* out) {
  const Type& type = *hook.named.answer;
  const Place place{"the answer"};
  if (type.kind == Kind::Bool) {
    at<bool>(out) = answer == Py_True || (answer != Py_False && check("answer", answer, place).get() == Py_True);
    return;
  }
  auto packer = std::make_unique<Packer>();
  packer->pack(type, answer, place, out);
  const Ref source = source_of(callback);
  packer->check_handles(source.get() == Py_None ? nullptr : lineage_of_ids(source));
  hook.answer = std::move(packer);
}

void relay(Hook& hook, PyObject* callback, void* const* words) {
  const std::span<const Member> parameters = hook.named.members;
  Ref world = hook.named.gives_ids ? source_of(callback) : none();
  if (world.get() != Py_None) world = world_of_ids(world);
  PyObject* const function = package.callback.function.of(callback);
  if (hook.named.is_lazy) {
    const LazyStruct lent(*parameters[0].type->named, words[0], world);
    call(function, lent.object());
    return lent.write_back();
  }
  const auto words_of = [](const Member& parameter) { return parameter.type->kind >= Kind::Bytes ? 2 : 1; };

  const Ref arguments(PyTuple_New(std::ssize(parameters)));
  void* const* word = words;
  for (Py_ssize_t i = 0; const Member& parameter : parameters) {
    PyTuple_SetItem(arguments, i++, read_argument(*parameter.type, word, callback, world).release());
    word += words_of(parameter);
  }
  const Ref answer(parking_at_exit([&] { return PyObject_Call(function, arguments, nullptr); }));
  word = words;
  for (Py_ssize_t i = 0; const Member& parameter : parameters) {
    PyObject* const argument = PyTuple_GetItem(arguments, i++);
    if (parameter.type->changes && parameter.type->kind != Kind::Object) write_back(parameter, argument, word);
    word += words_of(parameter);
  }
  if (hook.named.answer != nullptr) write_answer(hook, callback, answer, *word);
}

/// Takes the exception that is being raised, for the call that ran the callback.
void keep_failure(Lock& lock) {
  PyObject *type, *value, *traceback;
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(value, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  if (lock.failure == nullptr) std::swap(lock.failure, value);
  Py_XDECREF(value);
}

}  // namespace

CaromStatus enter_callback(void* context, void* const* words) {
  const Gil gil;
  Hook& hook = at<Hook>(context);
  const Ref callback = call(hook.weak_callback);
  if (callback.get() == Py_None) return CAROM_CALLBACK_FAILED;
  const Ref lock = share(package.callback.lock.of(callback));
  const InsideCallback inside(as_lock(lock));
  PyObject* const result = for_python([&] {
    relay(hook, callback, words);
    return none();
  });
  if (result == nullptr) keep_failure(as_lock(lock));
  Py_XDECREF(result);
  return result == nullptr ? CAROM_CALLBACK_FAILED : CAROM_OK;
}

HookRef::~HookRef() {
  if (hook_ != nullptr) let_go(hook_);
}

Hooks HookRef::for_engine() const { return {hook_->named.entry, hook_, retain_hook, release_hook}; }

HookRef make_hook(const Class& named, PyObject* function) {
  Ref callback = call_method(package.callbacks, "Callback", function);
  Ref weak(PyWeakref_NewRef(callback, nullptr));
  return {new Hook{named, std::move(weak)}, std::move(callback)};
}

}  // namespace carom::python
