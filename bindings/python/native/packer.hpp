// From Python to C.
#pragma once

#include "native/callback.hpp"
#include "native/scratch.hpp"

namespace carom::python {

/// An object that a call is given.
struct Use {
  Ref object;
  bool changes = false;
  bool kept = false;
};

/// Converts the arguments of one call, and keeps what they refer to until that is over.
class Packer {
 public:
  // Not defaulted, or making one with parentheses would clear all of its scratch memory.
  Packer() {}

  /// Writes the C form of `value` to `out`.
  void pack(const Type& type, PyObject* value, const Place& place, void* out);
  /// Raises unless a world of `lineage` can know the handles. Which is called is not known until all are converted.
  void check_handles(PyObject* lineage) const;
  /// That of the first handle that has one, or null.
  [[nodiscard]] PyObject* first_world() const { return first_world_; }

  Scratch scratch;
  ScratchList<Use> uses{scratch};
  ScratchList<HookRef> hooks{scratch};
  /// Views that keep the user's memory from being resized.
  ScratchList<Ref> buffers{scratch};
  /// There was a list of objects, which are used on several threads.
  bool is_batch = false;
  /// The only object of the call, if that is known, whose own handles then need no check.
  PyObject* home = nullptr;

 private:
  struct GivenHandle {
    Ref handle;
    std::string place;
  };

  Id pack_id(const Type& type, PyObject* value, const Place& place);
  void pack_parts(const Class& named, PyObject* value, const Place& place, void* out);
  void pack_struct(const Type& type, PyObject* value, const Place& place, void* out);
  void pack_variant(const Class& named, PyObject* value, const Place& place, void* out);
  void* pack_object(const Type& type, PyObject* value, const Place& place);
  Span pack_list(const Type& item, PyObject* value, const Place& place);
  Span pack_buffer(PyObject* value, const Place& place);
  Span pack_span(const Type& type, PyObject* value, const Place& place);
  /// With a null after it. The engine may run while another thread changes the original.
  Span copy_of(PyObject* memory, std::size_t item_size = 1);

  /// The first of each run of handles from one world.
  ScratchList<GivenHandle> handles_{scratch};
  PyObject* first_world_ = nullptr;
};

}  // namespace carom::python
