// What a packet says. Each repeats all that has not been acknowledged, so a lost one needs no second try.
#pragma once

#include "codec/wire.hpp"

namespace carom::core {

/// What the peers of a match must have in common.
struct Terms {
  u32 revision = 0;
  u32 settings = 0;
  u64 start_hash = 0;

  friend bool operator==(const Terms&, const Terms&) = default;
};

/// The inputs of consecutive frames. Each word is stored as its difference from the frame before, so most take one
/// byte.
struct InputRun {
  u32 player = 0;
  u64 first = 0;
  std::vector<u64> words{};
};

/// The hash of the world and the game's data before a final frame.
struct StateCheck {
  u64 frame = 0;
  u64 hash = 0;
};

/// A piece of a save.
struct Chunk {
  bool is_report = false;
  u32 count = 0;
  u32 index = 0;
  Bytes bytes{};
};

/// Which chunks have come: all before `whole`, and of the next ones those whose bit is set.
struct Receipt {
  bool is_report = false;
  u32 whole = 0;
  Bytes beyond{};
};

/// What the host tells a guest.
struct Grant {
  /// The guest's admission, or 0 while it has none, and whether the guest has yet to answer to it.
  u32 admission = 0;
  bool is_new = false;
  /// The frame from which it takes part, and whether it is sent the state before that.
  u64 start = 0;
  bool sends_state = false;
  /// The first frame for which the host takes its inputs.
  std::optional<u64> plays_from{};
  bool is_running = false;
  /// One bit for each peer in the match.
  u64 peers = 0;
  /// The inputs of all players, and which of them are present.
  InputRun finals{};
  /// The frame of the check that failed, or 0.
  u64 desync = 0;
};

struct Message {
  u32 from = 0;
  u32 to = 0;
  /// The host numbers each time that it lets a guest in. 0 asks to be let in, and comes with the terms.
  u32 admission = 0;
  /// Counts the sender's messages to this peer. A chunk has none.
  u64 number = 0;
  u64 tick = 0;
  /// The last tick that the sender has heard of, and how many of its own have passed since.
  u64 echo = 0;
  u64 echo_age = 0;
  u64 frame = 0;
  /// How many final frames the sender has.
  u64 finals = 0;
  std::vector<InputRun> guesses{};
  std::optional<Grant> grant{};
  std::optional<StateCheck> check{};
  std::optional<Terms> terms{};
  std::optional<Chunk> chunk{};
  std::optional<Receipt> receipt{};
  bool is_leaving = false;
};

/// The match in 8 bytes, the message, and a CRC-32 of both.
Bytes packet_of(u64 match, const Message& message);
/// Throws an `Error` if the packet is damaged. Nothing if it is from another match.
std::optional<Message> message_in(u64 match, ByteView packet);

void layout(Of<Terms> /*type*/, auto&& field) {
  field("revision", &Terms::revision);
  field("settings", &Terms::settings);
  field("start_hash", &Terms::start_hash);
}

void layout(Of<InputRun> /*type*/, auto&& field) {
  field("player", &InputRun::player);
  field("first", &InputRun::first);
  field("words", &InputRun::words);
}

void layout(Of<StateCheck> /*type*/, auto&& field) {
  field("frame", &StateCheck::frame);
  field("hash", &StateCheck::hash);
}

void layout(Of<Chunk> /*type*/, auto&& field) {
  field("is_report", &Chunk::is_report);
  field("count", &Chunk::count);
  field("index", &Chunk::index);
  field("bytes", &Chunk::bytes);
}

void layout(Of<Receipt> /*type*/, auto&& field) {
  field("is_report", &Receipt::is_report);
  field("whole", &Receipt::whole);
  field("beyond", &Receipt::beyond);
}

void layout(Of<Grant> /*type*/, auto&& field) {
  field("admission", &Grant::admission);
  field("is_new", &Grant::is_new);
  field("start", &Grant::start);
  field("sends_state", &Grant::sends_state);
  field("plays_from", &Grant::plays_from);
  field("is_running", &Grant::is_running);
  field("peers", &Grant::peers);
  field("finals", &Grant::finals);
  field("desync", &Grant::desync);
}

void layout(Of<Message> /*type*/, auto&& field) {
  field("from", &Message::from);
  field("to", &Message::to);
  field("admission", &Message::admission);
  field("number", &Message::number);
  field("tick", &Message::tick);
  field("echo", &Message::echo);
  field("echo_age", &Message::echo_age);
  field("frame", &Message::frame);
  field("finals", &Message::finals);
  field("guesses", &Message::guesses);
  field("grant", &Message::grant);
  field("check", &Message::check);
  field("terms", &Message::terms);
  field("chunk", &Message::chunk);
  field("receipt", &Message::receipt);
  field("is_leaving", &Message::is_leaving);
}

}  // namespace carom::core
