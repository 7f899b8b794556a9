#include "scenes/keys/kind_keys.hpp"

namespace carom::io {

const std::vector<KindKeys>& kind_keys() {
  static const std::vector<KindKeys> all = [] {
    std::vector<KindKeys> keys;
    core::for_each_kind_by_number([&]<class Kind> { keys.push_back(keys_of<Kind>()); });
    return keys;
  }();
  return all;
}

const KindKeys::Section& section_named(std::string_view key) {
  for (const KindKeys& kind : kind_keys()) {
    for (const KindKeys::Section& section : kind.sections) {
      if (section.key.name == key) return section;
    }
  }
  throw Error(std::string(key), "is not a section");
}

}  // namespace carom::io
