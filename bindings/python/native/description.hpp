// The C interface as tables, which bindings/generator writes and the rest of this folder interprets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "c/status.hpp"
#include "native/python.hpp"

namespace carom::python {

enum class Kind : std::uint8_t {
  Bool,
  Float,
  Double,
  Integer,
  /// An integer that may be negative, as `~layer` is.
  Layers,
  Enum,
  Id,
  /// A named tuple, such as `Vec2`.
  Tuple,
  /// A dataclass for which a tuple will do.
  Pair,
  Struct,
  /// To a struct.
  Pointer,
  Variant,
  Optional,
  Object,
  Callback,
  Text,
  Path,
  // The rest are a `Span` in C.
  Bytes,
  /// Of a file, as text or as bytes.
  Contents,
  /// The user's own memory.
  Buffer,
  List,
  Map,
  /// A list of vectors, for which an array will do.
  Points,
  /// Of a tilemap.
  Cells,
  /// The bytes of a NumPy array, whose type and shape are the business of the typed layer.
  Array,
};

/// Every list in C.
struct Span {
  void* items = nullptr;
  std::size_t count = 0;
};

/// Every id in C.
using Id = CaromBodyId;

/// Every callback in C.
struct Hooks {
  void (*call)() = nullptr;
  void* context = nullptr;
  void (*retain)(void*) = nullptr;
  void (*release)(void*) = nullptr;
};

/// Calls one C function. Each word is a parameter that is a pointer, or else points to the parameter.
using Thunk = CaromStatus (*)(void* const* words);
inline constexpr std::size_t most_words = 24;

struct Class;

struct Type {
  Kind kind;
  /// In C.
  std::size_t size = 0;
  Class* named = nullptr;
  const Type* item = nullptr;
  /// Of an optional's value.
  std::size_t offset = 0;
  long long low = 0;
  unsigned long long high = 0;
  bool nullable = false;
  /// The callee changes it.
  bool changes = false;
  /// An id that comes with its world.
  bool handle = false;
  /// An object that the caller is only lent.
  bool borrowed = false;
  /// An object that must outlive the one that is being made.
  bool kept = false;
};

/// A field, a variant's struct or a parameter.
struct Member {
  const char* name;
  /// What an error calls it.
  const char* place;
  const Type* type;
  std::size_t offset = 0;
  /// A parameter for which None becomes a null pointer.
  bool omissible = false;
};

/// A named type.
struct Class {
  const char* name;
  std::span<const Member> members{};
  /// A struct that begins with its size.
  bool sized = false;
  /// A struct whose `__post_init__` gives its cells their shape.
  bool has_cells = false;
  /// For an id.
  Thunk timeline = nullptr;
  Thunk exists = nullptr;
  /// For a callback.
  void (*entry)() = nullptr;
  const Type* answer = nullptr;
  bool gives_ids = false;
  /// It only edits one struct, which is a `LazyStruct`.
  bool is_lazy = false;

  // `linked` finds these on first use, and they are kept for good.
  PyObject* python = nullptr;
  Slot* slots = nullptr;
  /// An enum's members in their order, and their indices by name.
  PyObject* choices = nullptr;
  PyObject* indices = nullptr;
};

struct Function {
  const char* name;
  Thunk thunk;
  /// With the receiver first, if there is one.
  std::span<const Member> parameters{};
  const Type* result = nullptr;
  bool has_receiver = false;
  /// It steps nothing, and keeps the GIL, since to hand that over would cost more than the call.
  bool brief = false;
  /// Takes the object that it is to initialise after its parameters.
  bool constructor = false;
  bool gives_ids = false;
  /// Its result is, or points into, memory that the thread's next call would take.
  bool gives_pointers = false;
  /// Reads a value without ids or pointers from a handle, and takes nothing else.
  bool is_getter = false;
  /// Answers False for a stale handle, which any other refuses.
  bool asks_existence = false;
};

struct Destructor {
  const char* name;
  void (*destroy)(void* object);
};

extern const std::span<Class* const> classes;
extern const std::span<const Function> functions;
extern const std::span<const Destructor> destructors;

/// Where the generated entry of each callback leads. The words are as in a `Thunk`.
CaromStatus enter_callback(void* context, void* const* words);

template <class T>
T& at(void* memory, std::size_t offset = 0) {
  return *reinterpret_cast<T*>(static_cast<char*>(memory) + offset);
}

inline void* shifted(void* memory, std::size_t offset) { return static_cast<char*>(memory) + offset; }

}  // namespace carom::python
