// Adds a file's bodies as they are parsed, although a child may come before its parent.
#pragma once

#include <map>

#include "scenes/named_world.hpp"

namespace carom::io {

class Family {
 public:
  explicit Family(NamedWorld& named) : named_(named) {}

  /// Adds the body and any that waited for it, or else keeps a copy until its parent comes.
  void add(Value body);
  /// Fails where a body still waits: its parent is unknown, or is its own ancestor.
  void finish() const;

 private:
  NamedWorld& named_;
  /// By the parent's name, and then in the order of the file.
  std::multimap<std::string, Tree, std::less<>> waiting_;
};

}  // namespace carom::io
