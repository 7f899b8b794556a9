// A game that spawns and removes, and peers that play it over a seeded link.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "carom/carom.hpp"
#include "support/random_edits.hpp"

namespace carom::testing {

using Bytes = std::vector<std::byte>;
using Input = Rollback::Input;

/// Each player has a ball. Input 1 pushes it left, 2 right, and 3 fires a shot that lasts until it hits.
class Shooting {
 public:
  World world;
  std::array<std::uint32_t, 1> hits{};

  explicit Shooting(std::size_t players) {
    world.add({.type = BodyType::Static, .tag = 1}, {.shape = Chain{{{-6, 6}, {-6, 0}, {6, 0}, {6, 6}}, true}});
    for (std::size_t i = 0; i < players; ++i) {
      const Vec2 place{2 * static_cast<float>(i) - 4, 0.5f};
      balls_.push_back(world.add({.position = place, .tag = 10 + i}, {.shape = Circle{0.4f}}));
    }
  }

  std::span<std::byte> block() { return std::as_writable_bytes(std::span(hits)); }
  [[nodiscard]] Body ball(std::size_t player) const { return balls_[player]; }

  template <class Driver>
  void be_kept_by(Driver& driver) {
    driver.keep_game(
        [this] {
          const auto bytes = std::as_bytes(std::span(shots_));
          return Bytes(bytes.begin(), bytes.end());
        },
        [this](std::span<const std::byte> bytes) {
          shots_.resize(bytes.size() / sizeof(BodyId));
          std::ranges::copy(bytes, std::as_writable_bytes(std::span(shots_)).begin());
        });
  }

  /// Only the first word of each player counts.
  void play(std::uint64_t frame, std::span<const Input> inputs) {
    for (std::size_t i = 0; i < balls_.size(); ++i) {
      const Input input = inputs[i * inputs.size() / balls_.size()];
      if (input == 1 || input == 2) balls_[i].apply_force({input == 1 ? -6.f : 6.f, 0});
      if (input != 3 || frame % 4 != 0) continue;
      const BodyDef shot{.position = balls_[i].position() + Vec2{0, 0.7f}, .velocity = {1, 25}, .tag = 20 + i};
      shots_.push_back(world.add(shot, {.shape = Circle{0.1f}}));
    }
    world.step(1 / 60.f);
    std::erase_if(shots_, [&](BodyId shot) {
      const auto is_its = [&](const Event& event) { return event.seen_from(shot).has_value(); };
      if (std::ranges::none_of(world.events(EventType::Enter), is_its)) return false;
      world.body(shot).remove();
      ++hits[0];
      return true;
    });
  }

 private:
  std::vector<Body> balls_;
  std::vector<BodyId> shots_;
};

/// How often each two tags have met.
using Tally = std::map<std::tuple<EventType, Tag, Tag>, long>;

inline void tally_up(Tally& tally, std::span<const Event> events, int sign) {
  for (const Event& event : events) {
    const std::tuple key(event.type, std::min(event.a.body_tag, event.b.body_tag),
                         std::max(event.a.body_tag, event.b.body_tag));
    if ((tally[key] += sign) == 0) tally.erase(key);
  }
}

struct Peer {
  SessionDef def;
  Shooting game{def.players.size()};
  /// Called in each frame, before the game's own rules.
  std::function<void(std::uint64_t frame)> meddle{};
  std::uint64_t simulated = 0;
  Session session{game.world, with_block(def, game), [this](std::uint64_t frame, std::span<const Input> inputs) {
                    ++simulated;
                    if (meddle) meddle(frame);
                    game.play(frame, inputs);
                  }};
  Tally heard{};
  std::vector<Notice> notices{};
  bool is_cut_off = false;
  bool is_deaf = false;

  explicit Peer(SessionDef definition) : def(std::move(definition)) { game.be_kept_by(session); }

  static SessionDef with_block(SessionDef definition, Shooting& game) {
    definition.game_data = game.block();
    return definition;
  }

  [[nodiscard]] long count(NoticeType type, int peer) const {
    return std::ranges::count_if(notices, [&](const Notice& each) { return each.type == type && each.peer == peer; });
  }
};

/// A packet takes `delay` ticks and up to two more, so some overtake others. One in fifty is repeated.
class Match {
 public:
  /// Null for a peer that has not been started.
  std::vector<std::unique_ptr<Peer>> peers;
  std::optional<std::uint64_t> until;
  /// Whether only packets to and from the host get through.
  bool is_star = false;

  Match(SessionDef definition, std::uint32_t delay, std::uint32_t loss_in_percent, int seed = 1)
      : peers(static_cast<std::size_t>(definition.peers)),
        def_(std::move(definition)),
        delay_(delay),
        loss_(loss_in_percent),
        random_(seed) {}

  Peer& start(int index) {
    SessionDef definition = def_;
    definition.peer = index;
    return *(peers[index] = std::make_unique<Peer>(definition));
  }

  void start_all() {
    for (int index = 0; index < def_.peers; ++index) start(index);
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      ++now_;
      for (; !under_way_.empty() && under_way_.begin()->first <= now_; under_way_.erase(under_way_.begin())) {
        const auto& [from, packet] = under_way_.begin()->second;
        if (peers[packet.peer] && !peers[packet.peer]->is_cut_off && !peers[packet.peer]->is_deaf)
          peers[packet.peer]->session.receive(from, packet.bytes);
      }
      for (const std::unique_ptr<Peer>& peer : peers) {
        if (peer) tick(*peer);
      }
    }
  }

  /// Lets all reach the same frame, a little ahead of where they are, and make it final.
  void come_to_an_end() {
    until = until.value_or(peers[0]->session.frame() + 60);
    run(static_cast<int>(*until - peers[0]->session.frame()) + 300);
  }

  void expect_one_state() const {
    for (const std::unique_ptr<Peer>& peer : peers) {
      if (!peer) continue;
      SCOPED_TRACE(peer->def.peer);
      EXPECT_EQ(peer->session.state(), SessionState::Running);
      EXPECT_EQ(peer->session.confirmed(), until);
      EXPECT_EQ(peer->game.world.hash(), peers[0]->game.world.hash());
      EXPECT_EQ(peer->game.hits, peers[0]->game.hits);
    }
  }

  void tick(Peer& peer) {
    for (std::size_t player = 0; player < def_.players.size(); ++player) {
      if (def_.players[player] != peer.def.peer || !random_.one_in(12)) continue;
      std::vector<Input> words(static_cast<std::size_t>(def_.input_words), ~now_);
      words[0] = random_.below(4);
      peer.session.set_wide_input(static_cast<int>(player), words);
    }
    peer.session.advance(until);
    tally_up(peer.heard, peer.session.new_events(), 1);
    tally_up(peer.heard, peer.session.cancelled_events(), -1);
    peer.notices.insert(peer.notices.end(), peer.session.notices().begin(), peer.session.notices().end());
    for (const Packet& packet : peer.session.packets()) {
      if (peer.is_cut_off || random_.below(100) < loss_ || (is_star && peer.def.peer != 0 && packet.peer != 0))
        continue;
      for (int copy = random_.one_in(50) ? 2 : 1; copy > 0; --copy)
        under_way_.emplace(now_ + delay_ + random_.below(3), std::pair(peer.def.peer, packet));
    }
  }

 private:
  SessionDef def_;
  std::uint32_t delay_;
  std::uint32_t loss_;
  Random random_;
  std::uint64_t now_ = 0;
  std::multimap<std::uint64_t, std::pair<int, Packet>> under_way_;
};

}  // namespace carom::testing
