#include "scenes/scene_block.hpp"

#include "codec/skimmer.hpp"
#include "state/director.hpp"
#include "state/engine.hpp"
#include "text/encoding.hpp"

namespace carom::io {

// FNV-1a.
std::uint64_t fingerprint_of(std::string_view bytes) {
  const DecodedText decoded(bytes);
  std::uint64_t sum = 0xcbf29ce484222325;
  for (char before = 0; const char letter : decoded.text()) {
    if (std::exchange(before, letter) == '\r' && letter == '\n') continue;
    sum = (sum ^ static_cast<unsigned char>(letter == '\r' ? '\n' : letter)) * 0x100000001b3;
  }
  return sum;
}

std::vector<std::byte> SceneBlock::to_bytes() const {
  core::Writer writer;
  writer.put_fixed(fingerprint, sizeof fingerprint);
  writer.put(puppet);
  if (names) writer.put_raw(names->to_bytes());
  return std::move(writer.bytes);
}

SceneBlock SceneBlock::from_bytes(std::span<const std::byte> bytes) {
  core::Reader reader(bytes);
  SceneBlock block{reader.get_fixed(sizeof fingerprint)};
  core::Skimmer().admit<decltype(block.puppet)>(reader.rest());
  reader.get(block.puppet);
  if (!reader.rest().empty()) block.names = Names::from_bytes(reader.rest());
  return block;
}

std::optional<SceneBlock> SceneBlock::of(const Snapshot& snapshot) {
  const core::Bytes& bytes = core::Access::scene_state(snapshot).bytes;
  return bytes.empty() ? std::nullopt : std::optional(from_bytes(bytes));
}

}  // namespace carom::io
