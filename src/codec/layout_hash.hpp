// Hashes a value by the layout that saves it, so that the two cannot disagree about what is state.
#pragma once

#include "codec/codec.hpp"
#include "codec/hasher.hpp"

namespace carom::core {

void add_by_codec(Hasher& hasher, const Codec& codec, const void* value);

/// Also takes an array or a span.
template <class T>
void add_by_layout(Hasher& hasher, const T& value) {
  if constexpr (requires { value.size(); }) {
    hasher.add(static_cast<u64>(value.size()));
    for (const auto& item : value) add_by_layout(hasher, item);
  } else {
    add_by_codec(hasher, codec_of<T>(), &value);
  }
}

template <class... Values>
u64 hash_by_layout(HashPart part, u32 index, const Values&... values) {
  Hasher hasher(part, index);
  (add_by_layout(hasher, values), ...);
  return hasher.result();
}

}  // namespace carom::core
