// What surrounds a save or a recording: a header, tagged sections and a checksum.
#pragma once

#include <initializer_list>
#include <string_view>

#include "codec/skimmer.hpp"

namespace carom::core {

struct FileKind {
  /// Eight letters.
  std::string_view magic;
  /// For messages.
  const char* name;
  /// The format that this release writes, and the highest that it reads.
  u32 format;
};

inline constexpr FileKind save_file{"CAROMSAV", "save", 1};
inline constexpr FileKind recording_file{"CAROMREC", "recording", 2};
inline constexpr FileKind stage_file{"CAROMSTG", "puppet stage", 1};

/// The CRC-32 of zlib and PNG.
u32 checksum_of(ByteView bytes);

struct Section {
  /// Four letters. A reader skips an unknown section, unless the first is a capital.
  std::string_view tag;
  ByteView content;
};

Bytes seal(const FileKind& kind, std::span<const Section> sections);

/// The first of several envelopes that follow one another, by the size that it states. All of `bytes` if they are
/// fewer.
ByteView first_envelope(ByteView bytes);

/// A file whose header and checksum have been checked. It refers to the bytes that it was given.
class Envelope {
 public:
  Envelope(const FileKind& kind, ByteView bytes, std::initializer_list<std::string_view> known_tags);

  [[nodiscard]] std::span<const Section> sections() const { return sections_; }
  [[nodiscard]] bool has(std::string_view tag) const;
  /// Empty for a missing section that may be skipped.
  [[nodiscard]] ByteView content(std::string_view tag) const;

  template <class T>
  void read(std::string_view tag, T& value) const {
    const ByteView bytes = content(tag);
    within([&] { return "section " + std::string(tag); }, [&] { Skimmer().admit<T>(bytes); });
    read_skimmed(tag, value);
  }

  template <class T>
  void read_skimmed(std::string_view tag, T& value) const {
    const ByteView bytes = content(tag);
    within([&] { return "section " + std::string(tag); }, [&] { Reader(bytes).get_last(value); });
  }

 private:
  std::vector<Section> sections_;
};

}  // namespace carom::core
