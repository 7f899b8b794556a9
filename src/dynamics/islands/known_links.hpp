// In a stack or a net the links stay the same for many steps, and so does all that follows from them alone.
#pragma once

#include "dynamics/islands/links.hpp"

namespace carom::core {

class KnownLinks {
 public:
  using Lists = std::array<std::span<const Link>, 4>;

  explicit KnownLinks(const Heap& heap) : links_(heap) {}

  /// Whether these are the lists that were last remembered.
  [[nodiscard]] bool are(const Lists& lists) const {
    const Link* known = links_.data();
    for (u32 i = 0; const std::span<const Link> list : lists) {
      if (list.size() != sizes_[i++]) return false;
      if (!list.empty() && std::memcmp(known, list.data(), list.size_bytes()) != 0) return false;
      known += list.size();
    }
    return true;
  }

  void forget() { sizes_.fill(none); }
  void remember(const Lists& lists) {
    links_.clear();
    for (const std::span<const Link> list : lists) links_.append(list);
    for (u32 i = 0; const std::span<const Link> list : lists) sizes_[i++] = static_cast<u32>(list.size());
  }

 private:
  Array<Link> links_;
  std::array<u32, 4> sizes_{none, none, none, none};
};

}  // namespace carom::core
