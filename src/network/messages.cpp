#include "network/messages.hpp"

#include "codec/envelope.hpp"

namespace carom::core {

namespace {

constexpr u32 match_size = 8;
constexpr u32 crc_size = 4;

}  // namespace

Bytes packet_of(u64 match, const Message& message) {
  Writer writer;
  writer.put_fixed(match, match_size);
  writer.put(message);
  writer.put_fixed(checksum_of(writer.bytes), crc_size);
  return std::move(writer.bytes);
}

std::optional<Message> message_in(u64 match, ByteView packet) {
  if (packet.size() < match_size + crc_size) throw Error("is cut short");
  const ByteView covered = packet.first(packet.size() - crc_size);
  if (Reader(packet.last(crc_size)).get_fixed(crc_size) != checksum_of(covered)) throw Error("is damaged");
  Reader reader(covered);
  if (reader.get_fixed(match_size) != match) return {};
  Message message;
  reader.get_last(message);
  return message;
}

}  // namespace carom::core
