#include "codec/codec.hpp"

#include "codec/layout_hash.hpp"

namespace carom::core {

namespace {

template <class T>
u64 widened_bits(const void* value) {
  T number;
  std::memcpy(&number, value, sizeof number);
  return static_cast<u64>(number);  // NOLINT(bugprone-signed-char-misuse)
}

}  // namespace

void Codec::add_field(const char* name, std::size_t offset, const Codec& codec) {
  fields.push_back({name, offset, &codec});
}

u64 scalar_bits(const Codec& codec, const void* value) {
  const bool is_signed = codec.kind == Codec::Kind::Signed;
  switch (codec.size) {
    case 1:
      return is_signed ? widened_bits<std::int8_t>(value) : widened_bits<u8>(value);
    case 2:
      return is_signed ? widened_bits<std::int16_t>(value) : widened_bits<u16>(value);
    case 4:
      return is_signed ? widened_bits<std::int32_t>(value) : widened_bits<u32>(value);
    default:
      return widened_bits<u64>(value);
  }
}

bool is_usual(const Codec& codec, const void* value, const void* usual) {
  if (codec.kind == Codec::Kind::Choice) return false;
  if (codec.count != nullptr) return codec.count(value) == 0;
  if (codec.fields.empty()) return scalar_bits(codec, value) == scalar_bits(codec, usual);
  return std::all_of(codec.fields.begin(), codec.fields.end(), [&](const Codec::Field& field) {
    return is_usual(*field.codec, field_of(value, field), field_of(usual, field));
  });
}

void add_by_codec(Hasher& hasher, const Codec& codec, const void* value) {
  if (codec.count == nullptr) {
    if (codec.fields.empty()) hasher.add(scalar_bits(codec, value));
    for (const Codec::Field& field : codec.fields) add_by_codec(hasher, *field.codec, field_of(value, field));
    return;
  }
  const std::size_t count = codec.count(value);
  hasher.add(u64{count});
  if (codec.kind == Codec::Kind::Choice) return add_by_codec(hasher, *codec.fields[count].codec, codec.items(value));
  const Codec& item = codec.fields.empty() ? codec_of<u8>() : *codec.fields[0].codec;
  for (std::size_t i = 0; i < count; ++i)
    add_by_codec(hasher, item, static_cast<const std::byte*>(codec.items(value)) + i * item.size);
}

}  // namespace carom::core
