// Errors that say where in a file they are.
#pragma once

#include "carom/types.hpp"

namespace carom::io {

/// An error whose argument is already a place in the file.
class FileError : public Error {
 public:
  using Error::Error;
};

}  // namespace carom::io
