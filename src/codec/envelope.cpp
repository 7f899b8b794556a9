#include "codec/envelope.hpp"

#include <algorithm>
#include <array>

namespace carom::core {

namespace {

constexpr u32 magic_size = 8;
constexpr u32 header_size = magic_size + 4 + 8;
constexpr u32 tag_size = 4;
constexpr u32 checksum_size = 4;

constexpr std::array<u32, 256> remainders = [] {
  std::array<u32, 256> table{};
  for (u32 byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (u32 bit = 0; bit < 8; ++bit) table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320;
  }
  return table;
}();

std::string_view letters_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

bool is_needed(std::string_view tag) { return tag[0] >= 'A' && tag[0] <= 'Z'; }

void check_magic(const FileKind& kind, ByteView bytes) {
  if (bytes.empty()) throw Error("is empty");
  const std::string_view magic = letters_of(bytes).substr(0, magic_size);
  if (kind.magic.starts_with(magic)) return;
  for (const FileKind& other : {save_file, recording_file, stage_file}) {
    if (magic == other.magic) throw Error(std::string("is a ") + other.name + ", not a " + kind.name);
  }
  throw Error(std::string("is not a Carom ") + kind.name);
}

// Returns the sections' bytes.
ByteView unwrap(const FileKind& kind, ByteView bytes) {
  check_magic(kind, bytes);
  if (bytes.size() < header_size + checksum_size) throw Error("is truncated: its header is incomplete");
  Reader header(bytes.subspan(magic_size));
  const u64 format = header.get_fixed(4);
  if (format > kind.format) {
    throw Error("is from a newer release of Carom: it has format " + std::to_string(format) +
                ", and this release reads up to " + std::to_string(kind.format));
  }
  const u64 size = header.get_fixed(8);
  if (bytes.size() < size) {
    throw Error("is truncated: it has " + std::to_string(bytes.size()) + " of " + std::to_string(size) + " bytes");
  }
  if (bytes.size() > size || format == 0) throw Error("is damaged: its header does not fit it");
  const ByteView covered = bytes.first(bytes.size() - checksum_size);
  if (Reader(bytes.last(checksum_size)).get_fixed(checksum_size) != checksum_of(covered)) {
    throw Error("is damaged: its checksum is wrong");
  }
  return covered.subspan(header_size);
}

}  // namespace

u32 checksum_of(ByteView bytes) {
  u32 sum = none;
  for (const std::byte byte : bytes) sum = sum >> 8 ^ remainders[(sum ^ std::to_integer<u32>(byte)) & 0xff];
  return ~sum;
}

Bytes seal(const FileKind& kind, std::span<const Section> sections) {
  std::size_t size = header_size + checksum_size;
  for (const Section& section : sections) size += tag_size + 8 + section.content.size();
  Writer writer;
  writer.bytes.reserve(size);
  writer.put_raw(std::as_bytes(std::span(kind.magic)));
  writer.put_fixed(kind.format, 4);
  writer.put_fixed(size, 8);
  for (const Section& section : sections) {
    writer.put_raw(std::as_bytes(std::span(section.tag)));
    writer.put_fixed(section.content.size(), 8);
    writer.put_raw(section.content);
  }
  writer.put_fixed(checksum_of(writer.bytes), checksum_size);
  return std::move(writer.bytes);
}

ByteView first_envelope(ByteView bytes) {
  if (bytes.size() < header_size) return bytes;
  const u64 size = Reader(bytes.subspan(magic_size + 4)).get_fixed(8);
  return size < header_size + checksum_size || size > bytes.size() ? bytes
                                                                   : bytes.first(static_cast<std::size_t>(size));
}

Envelope::Envelope(const FileKind& kind, ByteView bytes, std::initializer_list<std::string_view> known_tags) {
  for (Reader reader(unwrap(kind, bytes)); !reader.rest().empty();) {
    const std::string_view tag = letters_of(reader.get_raw(tag_size));
    const ByteView content = reader.get_raw(reader.get_fixed(8));
    if (std::find(known_tags.begin(), known_tags.end(), tag) == known_tags.end()) {
      if (is_needed(tag)) throw Error("is from a newer release of Carom: it has a section that this one cannot skip");
      continue;
    }
    for (const Section& earlier : sections_) {
      if (earlier.tag == tag) throw Error("is damaged: it has section " + std::string(tag) + " twice");
    }
    sections_.push_back({tag, content});
  }
}

bool Envelope::has(std::string_view tag) const {
  return std::any_of(sections_.begin(), sections_.end(), [&](const Section& section) { return section.tag == tag; });
}

ByteView Envelope::content(std::string_view tag) const {
  for (const Section& section : sections_) {
    if (section.tag == tag) return section.content;
  }
  if (is_needed(tag)) throw Error("is damaged: it has no section " + std::string(tag));
  return {};
}

}  // namespace carom::core
