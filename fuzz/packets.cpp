// The packets of a session. An input is a tick, and messages that one peer is given at that tick of a short match.
#include <array>

#include "carom/carom.hpp"
#include "network/messages.hpp"
#include "support/sealed.hpp"

namespace carom::fuzz {
namespace {

constexpr int peers = 3;
constexpr int ticks = 60;

struct Peer {
  World world;
  Body ball = world.add({}, {.shape = Circle{1}});
  Session session;

  explicit Peer(int index)
      : session(world,
                {.peer = index, .peers = peers, .latecomers = {2}, .window = 8, .check_interval = 4, .timeout = 12},
                [this, index](std::uint64_t frame, std::span<const Rollback::Input> inputs) {
                  // One peer goes astray, so that reports are sent too.
                  const bool strays = index == 1 && frame == 20;
                  ball.apply_force({static_cast<float>(inputs[1] % 8), strays ? 1.f : 0.f});
                  world.step(1 / 60.f);
                }) {}
};

/// `visit(tick, all)` comes before the packets of each tick are delivered. Peer 2 joins late.
void play(const std::function<void(int, std::array<Peer, peers>&)>& visit) {
  std::array<Peer, peers> all{Peer(0), Peer(1), Peer(2)};
  for (int tick = 0; tick < ticks; ++tick) {
    all[1].session.set_input(1, static_cast<Rollback::Input>(tick / 3));
    for (int index = 0; index < (tick < 10 ? 2 : peers); ++index) all[index].session.advance();
    visit(tick, all);
    for (int index = 0; index < peers; ++index) {
      for (const Packet& packet : all[index].session.packets()) all[packet.peer].session.receive(index, packet.bytes);
    }
  }
}

void run(std::string_view input) {
  std::vector<core::Message> messages;
  const bool is_readable =
      input.size() > 1 && accepted([&] { core::Reader(bytes_of(input.substr(1))).get_last(messages); });
  play([&](int tick, std::array<Peer, peers>& all) {
    if (tick != (input.empty() ? 0 : static_cast<unsigned char>(input[0]) % ticks)) return;
    all[0].session.receive(1, bytes_of(input));
    for (const core::Message& message : is_readable ? messages : std::vector<core::Message>{}) {
      const auto from = static_cast<int>(message.from % peers);
      const auto to = static_cast<int>(message.to % peers);
      if (from != to) all[to].session.receive(from, core::packet_of(0, message));
    }
  });
}

Texts seeds() {
  Texts seeds;
  play([&](int tick, std::array<Peer, peers>& all) {
    for (const Peer& peer : all) {
      std::vector<core::Message> messages;
      for (const Packet& packet : peer.session.packets())
        messages.push_back(core::message_in(0, packet.bytes).value_or(core::Message{}));
      seeds.push_back(static_cast<char>(tick) + text_of(core::encoded(messages)));
    }
  });
  return seeds;
}

std::string mutate(const std::string& input, Random& random) {
  std::vector<core::Message> messages;
  if (input.empty() || random.one_in(4) ||
      !accepted([&] { core::Reader(bytes_of(input).subspan(1)).get_last(messages); }))
    return mutate_bytes(input);
  mutate_value(messages, random);
  return input[0] + text_of(core::encoded(messages));
}

}  // namespace

const Target target{.run = run, .seeds = seeds, .words = sealed_words, .mutate = mutate};

}  // namespace carom::fuzz
