// Lets the engine call a Python function.
#pragma once

#include "native/package.hpp"

namespace carom::python {

/// What the engine holds of a callback. It refers to it weakly, so that a cycle through the callback can be collected.
struct Hook;

/// Keeps a callback for the call that it is given to. For longer than that, its object does.
class HookRef {
 public:
  HookRef(Hook* hook, Ref callback) : hook_(hook), callback_(std::move(callback)) {}
  HookRef(HookRef&& other) noexcept
      : hook_(std::exchange(other.hook_, nullptr)), callback_(std::move(other.callback_)) {}
  HookRef& operator=(HookRef&&) = delete;
  ~HookRef();

  /// The `Callback` of `_callbacks.py`.
  [[nodiscard]] PyObject* callback() const { return callback_; }
  [[nodiscard]] Hooks for_engine() const;

 private:
  Hook* hook_;
  Ref callback_;
};

HookRef make_hook(const Class& named, PyObject* function);

}  // namespace carom::python
