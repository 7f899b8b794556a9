#include "codec/wire.hpp"

#include "base/checks.hpp"

namespace carom::core {

namespace {

using Kind = Codec::Kind;

u64 unusual_fields(const Codec& codec, const void* value) {
  u64 present = 0;
  for (u32 index = 0; const Codec::Field& field : codec.fields) {
    present |= u64{!is_usual(*field.codec, field_of(value, field), field_of(codec.usual, field))} << index++;
  }
  return present;
}

}  // namespace

void refuse_unknown() { throw Error("it holds something that only a newer release of Carom knows"); }

void Writer::put_fixed(u64 value, u32 size) {
  for (u32 i = 0; i < size; ++i) bytes.push_back(static_cast<std::byte>(value >> 8 * i));
}

void Writer::put_number(u64 value) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<std::byte>(value | 0x80));
  bytes.push_back(static_cast<std::byte>(value));
}

void Writer::put_raw(ByteView raw) { bytes.insert(bytes.end(), raw.begin(), raw.end()); }

void Writer::put(const Codec& codec, const void* value) {
  if (codec.count != nullptr) {
    const std::size_t count = codec.count(value);
    put_number(count);
    if (codec.kind == Kind::Choice) return put(*codec.fields[count].codec, codec.items(value));
    const auto* items = static_cast<const std::byte*>(count == 0 ? nullptr : codec.items(value));
    if (codec.fields.empty()) return put_raw({items, count});
    for (std::size_t i = 0; i < count; ++i) put(*codec.fields[0].codec, items + i * codec.fields[0].codec->size);
    return;
  }
  if (codec.fields.empty()) {
    const u64 bits = scalar_bits(codec, value);
    if (codec.kind == Kind::Float || codec.kind == Kind::Double) return put_fixed(bits, static_cast<u32>(codec.size));
    return put_number(codec.kind != Kind::Signed ? bits : (bits >> 63) != 0 ? 2 * ~bits + 1 : 2 * bits);
  }
  u64 present = ~u64{0};
  if (codec.kind == Kind::Record) put_number(present = unusual_fields(codec, value));
  if (codec.kind == Kind::Arguments) put_number(codec.fields.size());
  for (const Codec::Field& field : codec.fields) {
    if ((std::exchange(present, present >> 1) & 1) != 0) put(*field.codec, field_of(value, field));
  }
}

ByteView Reader::get_raw(u64 size) {
  if (size > rest_.size()) throw Error("it ends in the middle of a value");
  const ByteView raw = rest_.first(static_cast<std::size_t>(size));
  rest_ = rest_.subspan(raw.size());
  return raw;
}

u64 Reader::get_fixed(u32 size) {
  const ByteView raw = get_raw(size);
  u64 value = 0;
  for (u32 i = 0; i < size; ++i) value |= std::to_integer<u64>(raw[i]) << 8 * i;
  return value;
}

u64 Reader::get_number(u64 most) {
  u64 value = 0;
  for (u32 shift = 0; shift < 64; shift += 7) {
    const u64 byte = get_fixed(1);
    value |= (byte & 0x7f) << shift;
    if (value > most || (shift == 63 && byte > 1)) break;
    if (byte < 0x80) return value;
  }
  throw Error("a whole number is too large for its field");
}

std::size_t Reader::get_choice(const Codec& codec) {
  const u64 index = get_number();
  if (index >= codec.fields.size() || codec.fields[static_cast<std::size_t>(index)].codec == nullptr) refuse_unknown();
  return static_cast<std::size_t>(index);
}

u64 Reader::get_arguments(const Codec& codec) {
  const u64 count = get_number();
  if (count > codec.fields.size()) refuse_unknown();
  return (u64{1} << count) - 1;
}

void Reader::get_scalar(const Codec& codec, void* value) {
  const u64 most = codec.kind == Kind::Flag ? 1 : ~u64{0} >> (64 - 8 * codec.size);
  u64 bits = codec.kind == Kind::Float || codec.kind == Kind::Double ? get_fixed(static_cast<u32>(codec.size))
                                                                     : get_number(most);
  if (codec.kind == Kind::Float ? !is_finite(float_of(static_cast<u32>(bits)))
                                : codec.kind == Kind::Double && (bits >> 52 & 0x7ff) == 0x7ff) {
    throw Error("a number is not finite");
  }
  if (codec.kind == Kind::Signed) bits = (bits & 1) != 0 ? ~(bits >> 1) : bits >> 1;
  const auto store = [&](auto number) { std::memcpy(value, &number, sizeof number); };
  if (codec.size == 1) store(static_cast<u8>(bits));
  if (codec.size == 2) store(static_cast<u16>(bits));
  if (codec.size == 4) store(static_cast<u32>(bits));
  if (codec.size == 8) store(bits);
}

void Reader::get_fields(const Codec& codec, void* value, u64 present) {
  for (const Codec::Field& field : codec.fields) {
    if ((std::exchange(present, present >> 1) & 1) != 0)
      get(*field.codec, static_cast<std::byte*>(value) + field.offset);
  }
  if (present != 0) refuse_unknown();
}

void Reader::get(const Codec& codec, void* value) {
  switch (codec.kind) {
    case Kind::Pair:
      return get_fields(codec, value, 3);
    case Kind::Rotation: {
      // Of the squared length: far more than rounding gathers in the deepest hierarchy.
      constexpr float most_drift = 0.02f;
      get_fields(codec, value, 3);
      const auto& [c, s] = *static_cast<const Rotation*>(value);
      if (abs(c * c + s * s - 1) > most_drift) throw Error("a rotation is not of unit length");
      return;
    }
    case Kind::Text:
    case Kind::Raw: {
      const ByteView raw = get_raw(get_number());
      std::copy(raw.begin(), raw.end(), static_cast<std::byte*>(codec.make(value, raw.size())));
      return;
    }
    case Kind::List:
    case Kind::Optional: {
      const Codec& item = *codec.fields[0].codec;
      const u64 count = get_number(codec.kind == Kind::List ? ~u64{0} : 1);
      if (count > rest_.size()) throw Error("it ends in the middle of a value");
      for (u64 i = 0; i < count; ++i) get(item, codec.make(value, static_cast<std::size_t>(count)));
      return;
    }
    case Kind::Choice: {
      const std::size_t index = get_choice(codec);
      return get(*codec.fields[index].codec, codec.make(value, index));
    }
    case Kind::Record:
      return get_fields(codec, codec.make(value, 0), get_number());
    case Kind::Arguments:
      return get_fields(codec, value, get_arguments(codec));
    default:
      return get_scalar(codec, value);
  }
}

}  // namespace carom::core
