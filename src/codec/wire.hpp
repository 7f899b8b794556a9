// Values as bytes, for saves and recordings. docs/file-formats.md states the encoding.
#pragma once

#include "codec/codec.hpp"

namespace carom::core {

class Writer {
 public:
  Bytes bytes;

  void put_fixed(u64 value, u32 size);
  void put_number(u64 value);
  void put_raw(ByteView raw);

  void put(const Codec& codec, const void* value);

  template <class T>
  void put(const T& value) {
    put(codec_of<T>(), &value);
  }
};

[[noreturn]] void refuse_unknown();

/// Throws an `Error` rather than read past the end, or give a float that is not finite or a rotation that scales. It
/// makes lists as long as they say, so a `Skimmer` goes first wherever the bytes may be many and made up.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  [[nodiscard]] ByteView rest() const { return rest_; }
  u64 get_fixed(u32 size);
  u64 get_number(u64 most = ~u64{0});
  ByteView get_raw(u64 size);
  /// Which alternative of a choice follows.
  std::size_t get_choice(const Codec& codec);
  /// One bit for each argument of a command that follows.
  u64 get_arguments(const Codec& codec);
  /// Reads those fields whose bits are set in `present`.
  void get_fields(const Codec& codec, void* value, u64 present);
  void get(const Codec& codec, void* value);

  template <class T>
  void get(T& value) {
    get(codec_of<T>(), &value);
  }

  /// For a value that must be all that is left.
  template <class T>
  void get_last(T& value) {
    get(value);
    if (!rest_.empty()) throw Error("there are bytes after its end");
  }

 private:
  void get_scalar(const Codec& codec, void* value);

  ByteView rest_;
};

template <class T>
Bytes encoded(const T& value) {
  Writer writer;
  writer.put(value);
  return std::move(writer.bytes);
}

/// Puts `place()` before the message of any `Error` from `call`.
template <class Place, class Call>
auto within(Place place, Call call) {
  try {
    return call();
  } catch (const Error& error) {
    throw Error(place(), error.what());
  }
}

}  // namespace carom::core
