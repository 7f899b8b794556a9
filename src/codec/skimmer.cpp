#include "codec/skimmer.hpp"

#include "base/checks.hpp"

namespace carom::core {

void Skimmer::credit(ByteView bytes) {
  constexpr u64 most_growth = 8;
  allowance_ += most_growth * bytes.size();
}

void Skimmer::charge(u64 count, std::size_t item_size) {
  if (count > allowance_ / item_size) {
    throw Error("it is too short for " +
                (count == 1 ? "so many entries" : "a list of " + std::to_string(count) + " items"));
  }
  allowance_ -= count * item_size;
}

void Skimmer::skim_list(Reader& reader, const Codec& item, std::span<ListLimit> limits) {
  const u64 count = reader.get_number();
  const auto limit = std::ranges::find(limits, &item, &ListLimit::item);
  if (limit == limits.end()) {
    charge(count, item.size);
  } else {
    check_count(limit->things, limit->count += std::min(count, limit->most + 1), limit->most);
  }
  const bool needs_id = limit != limits.end() && limit->has_id;
  for (u64 i = 0; i < count; ++i) {
    if (needs_id && (Reader(reader).get_number() & 1) == 0)
      throw Error(std::string("one of its ") + limit->things + " has no id");
    skim(reader, item, limits);
  }
}

void Skimmer::skim_fields(Reader& reader, const Codec& codec, u64 present, std::span<ListLimit> limits) {
  for (; present != 0; present &= present - 1) {
    const auto index = static_cast<std::size_t>(std::countr_zero(present));
    if (index >= codec.fields.size()) refuse_unknown();
    skim(reader, *codec.fields[index].codec, limits);
  }
}

void Skimmer::skim(Reader& reader, const Codec& codec, std::span<ListLimit> limits) {
  switch (codec.kind) {
    case Codec::Kind::Float:
    case Codec::Kind::Double:
      reader.get_raw(codec.size);
      return;
    case Codec::Kind::Text:
    case Codec::Kind::Raw:
      reader.get_raw(reader.get_number());
      return;
    case Codec::Kind::Pair:
    case Codec::Kind::Rotation:
      return skim_fields(reader, codec, 3, limits);
    case Codec::Kind::List:
      return skim_list(reader, *codec.fields[0].codec, limits);
    case Codec::Kind::Optional:
      return skim_fields(reader, codec, reader.get_number(1), limits);
    case Codec::Kind::Choice:
      return skim(reader, *codec.fields[reader.get_choice(codec)].codec, limits);
    case Codec::Kind::Record:
      return skim_fields(reader, codec, reader.get_number(), limits);
    case Codec::Kind::Arguments:
      return skim_fields(reader, codec, reader.get_arguments(codec), limits);
    default:
      reader.get_number();
  }
}

}  // namespace carom::core
