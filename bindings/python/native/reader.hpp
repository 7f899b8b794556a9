// From C to Python. The engine's values need no checks.
#pragma once

#include "native/package.hpp"

namespace carom::python {

/// Its ids belong to `world`, which may be None.
Ref read_value(const Type& type, void* value, PyObject* world);

}  // namespace carom::python
