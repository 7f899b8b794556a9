#include "native/call.hpp"

#include <algorithm>
#include <functional>

#include "c/conversions.hpp"
#include "native/handle.hpp"
#include "native/lock.hpp"
#include "native/packer.hpp"
#include "native/reader.hpp"
#include "native/values.hpp"

namespace carom::python {
namespace {

template <class Items, class Get>
Ref list_of(const Items& items, Get get) {
  Ref list(PyList_New(0));
  for (const auto& item : items) {
    if (PyObject* const object = get(item)) checked(PyList_Append(list, object));
  }
  return list;
}

template <class T>
std::size_t keep_distinct(ScratchList<T*>& pointers) {
  std::ranges::sort(pointers);
  pointers.erase(std::unique(pointers.begin(), pointers.end()), pointers.end());
  return pointers.size();
}

/// For the status of this thread's last call.
Ref exception_for(CaromStatus status) {
  std::string_view message = carom_last_error();
  const std::string_view argument = carom_last_error_argument();
  if (status != CAROM_REFUSED) {
    return call(status == CAROM_NO_MEMORY ? PyExc_MemoryError : PyExc_RuntimeError, str(message));
  }
  if (!argument.empty()) message.remove_prefix(std::min(message.size(), argument.size() + std::strlen(": ")));
  return call(package.error, str(argument), str(message));
}

/// Takes the memory of the thread's last result, since a finalizer may call the engine while that is being read.
class ResultMemory {
 public:
  explicit ResultMemory(bool is_needed) : is_needed_(is_needed) {
    if (is_needed_) std::swap(taken_, c::results());
  }
  ResultMemory(const ResultMemory&) = delete;
  ResultMemory& operator=(const ResultMemory&) = delete;
  ~ResultMemory() {
    if (is_needed_) std::swap(taken_, c::results());
  }

 private:
  bool is_needed_;
  c::Arena taken_;
};

class Call {
 public:
  Call(const Function& function, std::span<PyObject* const> arguments) : function_(function), arguments_(arguments) {}

  Ref run() {
    if (function_.has_receiver) find_receiver();
    if (function_.asks_existence && is_superseded(as_handle(arguments_[0]))) return share(Py_False);
    for (std::size_t i = 0; i < function_.parameters.size(); ++i) add_argument(function_.parameters[i], arguments_[i]);
    if (function_.result != nullptr) add_outputs(*function_.result);
    check_handles();
    take_turns();
    check_objects();
    if (!packer_.hooks.empty()) bind_callbacks();
    const auto engine = [&] { return function_.thunk(words_.data()); };
    const CaromStatus status = function_.brief ? engine() : without_gil(engine);
    const ResultMemory memory(function_.gives_pointers);
    conclude(status);
    return function_.result == nullptr ? none() : result(*function_.result);
  }

 private:
  void find_receiver() {
    const Member& self = function_.parameters[0];
    if (self.type->kind != Kind::Object && self.type->kind != Kind::Id) return;
    check_instance(*self.type->named, arguments_[0], {"self"});
    receiver_ = self.type->kind == Kind::Object ? arguments_[0] : world_of(as_handle(arguments_[0]));
    if (function_.brief) packer_.home = receiver_;
  }

  void add_word(void* word) { words_[word_count_++] = word; }

  void add_argument(const Member& parameter, PyObject* value) {
    const Type& type = *parameter.type;
    const bool is_given = value != Py_None || !parameter.omissible;
    void* const cell = packer_.scratch.zeroed(type.size);
    if (is_given) packer_.pack(type, value, {parameter.place}, cell);
    if (type.handle) add_word(pointer_of(as_handle(value).world));
    const bool is_pointer = type.kind == Kind::Object || type.kind >= Kind::Text;
    add_word(is_pointer ? at<void*>(cell) : is_given ? cell : nullptr);
    if (type.kind >= Kind::Bytes) add_word(&at<Span>(cell).count);
    if (type.changes && type.kind == Kind::Struct) changed_.push_back({&type, value, cell});
  }

  /// Memory for `count` values. A struct that can grow has to say its size.
  void* output_for(const Type& type, std::size_t count = 1) {
    void* const memory = packer_.scratch.allocate(count * type.size);
    if (count > 0 && type.named != nullptr && type.named->sized) at<std::size_t>(memory) = type.size;
    return memory;
  }

  void add_outputs(const Type& type) {
    if (type.kind >= Kind::Bytes) {
      add_word(nullptr);
      add_word(&list_.count);
      add_word(&list_.count);
      return;
    }
    out_ = output_for(type.kind == Kind::Optional ? *type.item : type);
    add_word(out_);
    if (type.kind == Kind::Optional) add_word(&found_);
  }

  /// Against the world that it is given, or else the one that its receiver stands for. In a batch, against each.
  void check_handles() const {
    if (packer_.first_world() == nullptr) return;
    for (const Use& use : packer_.uses) {
      PyObject* const lineage = use.object.get() == receiver_ ? nullptr : lineage_of_ids(use.object);
      if (lineage == nullptr) continue;
      packer_.check_handles(lineage);
      if (!packer_.is_batch) return;
    }
    if (receiver_ != nullptr) packer_.check_handles(lineage_of_ids(receiver_));
  }

  /// Chosen as in `check_handles`. A struct's method has no object, and answers with the ids that it was given.
  [[nodiscard]] Ref world() const {
    for (const Use& use : packer_.uses) {
      if (use.object.get() == receiver_) continue;
      if (Ref found = world_of_ids(use.object); found.get() != Py_None) return found;
    }
    if (receiver_ != nullptr) return world_of_ids(receiver_);
    return packer_.first_world() != nullptr ? share(packer_.first_world()) : none();
  }

  void take_turns() {
    if (packer_.uses.size() == 1) {
      turns_.emplace_back(lock_of(packer_.uses[0].object), packer_.is_batch);
      return;
    }
    ScratchList<PyObject*> objects(packer_.scratch);
    ScratchList<Lock*> locks(packer_.scratch);
    for (const Use& use : packer_.uses) {
      objects.push_back(use.object);
      locks.push_back(&lock_of(use.object));
    }
    if (locks.empty() && !packer_.hooks.empty()) {
      own_lock_ = call(package.lock_type);
      locks.push_back(&as_lock(own_lock_));
    }
    // Always in one order, so that two threads never each have what the other lacks.
    keep_distinct(locks);
    if (packer_.is_batch && locks.size() < keep_distinct(objects)) refuse("worlds", "two of them share a StageTimer");
    turns_.reserve(locks.size());
    for (Lock* lock : locks) turns_.emplace_back(*lock, packer_.is_batch);
  }

  void check_objects() const {
    for (const Use& use : packer_.uses) {
      const bool is_forbidden = use.changes && package.object.read_only.of(use.object) == Py_True;
      if (is_forbidden || !is_usable(use.object)) call_method(use.object, "_check", truth(use.changes));
    }
  }

  [[nodiscard]] PyObject* receiver_or_none() const { return receiver_ != nullptr ? receiver_ : Py_None; }
  [[nodiscard]] Ref callbacks() const { return list_of(packer_.hooks, std::mem_fn(&HookRef::callback)); }

  void bind_callbacks() const {
    PyObject* const lock = own_lock_.get() != nullptr ? own_lock_.get() : &lock_of(packer_.uses[0].object).base;
    call_method(package.callbacks, "bind", callbacks(), receiver_or_none(), lock, world());
  }

  /// What a callback raised, in the first of the objects that has one.
  [[nodiscard]] PyObject* failure() const {
    for (const Use& use : packer_.uses) {
      if (PyObject* const found = lock_of(use.object).failure) return found;
    }
    return own_lock_.get() != nullptr ? as_lock(own_lock_).failure : nullptr;
  }

  void conclude(CaromStatus status) {
    if (status == CAROM_OK && list_.count > 0) {
      list_.items = output_for(*function_.result->item, list_.count);
      status = carom_last_list(list_.items, list_.count);
    }
    PyObject* const raised = failure();
    const Ref exception = raised != nullptr ? share(raised) : status != CAROM_OK ? exception_for(status) : Ref();
    for (const HookRef& hook : packer_.hooks) call_method(hook.callback(), "end_loans");
    if (raised != nullptr) {
      // As it was raised: `PyErr_SetObject` would give it another context.
      PyErr_Restore(PyObject_Type(raised), Py_NewRef(raised), PyException_GetTraceback(raised));
      throw Raised{};
    }
    if (status != CAROM_OK) raise(exception);
    for (const auto& [type, value, cell] : changed_) {
      for (const Member& member : type->named->members) {
        const Ref field = read_value(*member.type, shifted(cell, member.offset), Py_None);
        checked(PyObject_SetAttrString(value, member.name, field));
      }
    }
  }

  [[nodiscard]] Ref object_result(const Type& type) const {
    if (at<void*>(out_) == nullptr) return none();
    const Ref pointer(PyLong_FromVoidPtr(at<void*>(out_)));
    PyObject* const kind = linked(*type.named).python;
    if (type.borrowed) return call_method(receiver_, "_lend", kind, pointer, truth(!type.changes));
    Ref made = function_.constructor ? share(arguments_.back()) : call_method(kind, "__new__", kind);
    const auto kept = [](const Use& use) { return use.kept ? use.object.get() : nullptr; };
    const auto changed = [&](const Use& use) {
      return use.changes && use.object.get() != receiver_ ? use.object.get() : nullptr;
    };
    call_method(made, "_adopt", pointer, list_of(packer_.uses, kept), list_of(packer_.uses, changed),
                receiver_ == nullptr ? callbacks() : Ref(PyList_New(0)),
                list_of(packer_.buffers, std::mem_fn(&Ref::get)));
    return made;
  }

  Ref result(const Type& type) {
    if (type.kind == Kind::Object) return object_result(type);
    if (!found_) return none();
    const Ref home = function_.gives_ids ? world() : none();
    return read_value(type.kind == Kind::Optional ? *type.item : type, type.kind >= Kind::Bytes ? &list_ : out_, home);
  }

  /// A struct that the callee changes in place.
  struct Changed {
    const Type* type;
    PyObject* value;
    void* cell;
  };

  const Function& function_;
  std::span<PyObject* const> arguments_;
  /// The object that it is called on, which for a handle is its world.
  PyObject* receiver_ = nullptr;
  Packer packer_;
  ScratchList<Changed> changed_{packer_.scratch};
  /// For the callbacks of a call that has no objects.
  Ref own_lock_;
  ScratchList<Turn> turns_{packer_.scratch};
  std::array<void*, most_words> words_;
  std::size_t word_count_ = 0;
  void* out_ = nullptr;
  bool found_ = true;
  /// Its count goes in as a capacity of 0, and comes back as the length.
  Span list_;
};

/// The most common call, without the bookkeeping of a `Call`. While it keeps the GIL, no thread can take a free lock.
/// Gives nothing where anything is amiss, which a `Call` then waits for or explains.
Ref try_getter(const Function& function, PyObject* self) {
  if (!is_instance(self, linked(*function.parameters[0].type->named).python)) return {};
  Handle& handle = as_handle(self);
  if (handle.world == nullptr || is_superseded(handle)) return {};
  if (!is_free(lock_of(handle.world)) || !is_usable(handle.world)) return {};
  Scratch scratch;
  const std::array<void*, 3> words{pointer_of(handle.world), &handle.id, scratch.allocate(function.result->size)};
  return function.thunk(words.data()) == CAROM_OK ? read_value(*function.result, words[2], Py_None) : Ref();
}

}  // namespace

Ref call_engine(const Function& function, std::span<PyObject* const> arguments) {
  if (arguments.size() != function.parameters.size() + (function.constructor ? 1 : 0)) {
    raise(call(PyExc_TypeError, str(std::string(function.name) + " has another number of parameters")));
  }
  if (function.is_getter) {
    if (Ref value = try_getter(function, arguments[0]); value.get() != nullptr) return value;
  }
  return Call(function, arguments).run();
}

}  // namespace carom::python
