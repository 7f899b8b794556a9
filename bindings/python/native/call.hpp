// One call of the engine: its arguments, its locks, its status and its result.
#pragma once

#include "native/package.hpp"

namespace carom::python {

Ref call_engine(const Function& function, std::span<PyObject* const> arguments);

}  // namespace carom::python
