#include "match.hpp"
#include "network/messages.hpp"

namespace carom::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using enum NoticeType;

/// 150 ms at 60 Hz.
constexpr std::uint32_t far = 9;
const SessionDef duel{.players = {0, 1}};

std::string text_of(const Peer& peer, NoticeType type) {
  const auto found = std::ranges::find(peer.notices, type, &Notice::type);
  return found == peer.notices.end() ? "no such notice" : found->text;
}

// CAROM_SESSION_FRAMES=100000 plays a match of half an hour.
TEST(Session, FourPeersAndASpectatorWithALateJoinAndADropOutEndInOneStateAndHearEachEventOnce) {
  const char* wanted = std::getenv("CAROM_SESSION_FRAMES");  // NOLINT(concurrency-mt-unsafe)
  const int frames = wanted == nullptr ? 2400 : std::stoi(wanted);
  Match match({.peers = 5, .players = {0, 1, 2, 3}, .latecomers = {3}, .timeout = 120}, far, 10);
  match.until = frames;
  for (const int peer : {0, 1, 2, 4}) match.start(peer);
  const Recorder recorder(match.peers[1]->session);
  match.run(frames / 4);
  match.start(3);
  match.run(frames / 4);
  match.peers[2]->is_cut_off = true;
  match.run(300);
  EXPECT_FALSE(match.peers[1]->session.is_present(2));
  EXPECT_EQ(match.peers[2]->session.state(), SessionState::Connecting);
  match.peers[2]->is_cut_off = false;
  match.come_to_an_end();
  match.expect_one_state();

  Replay replay(recorder.bytes());
  Tally happened;
  while (replay.step()) tally_up(happened, replay.world().events(), 1);
  EXPECT_EQ(replay.length(), frames);
  EXPECT_EQ(replay.verify(), std::nullopt);
  EXPECT_GT(match.peers[0]->game.hits[0], frames / 20);
  for (const int index : {0, 1, 4}) {
    const Peer& peer = *match.peers[index];
    EXPECT_EQ(peer.heard, happened) << index;
    EXPECT_EQ(peer.count(Joined, 3), 1) << index;
    EXPECT_EQ(peer.count(Left, 2), 1) << index;
    EXPECT_EQ(peer.count(Joined, 2), 2) << index;
    for (int player = 0; player < 4; ++player) EXPECT_TRUE(peer.session.is_present(player)) << index;
    for (int other = 0; other < 5; ++other) EXPECT_EQ(peer.count(Desync, other), 0) << index;
  }
  EXPECT_EQ(match.peers[0]->count(Interrupted, 2), 1);
  EXPECT_EQ(match.peers[4]->simulated, frames);
}

TEST(Session, KeepsItsPaceAndMeasuresItsLink) {
  Match match(duel, far, 10);
  match.start_all();
  match.run(200);
  const std::uint64_t before = match.peers[1]->session.frame();
  match.run(1000);
  EXPECT_NEAR(static_cast<double>(match.peers[1]->session.frame() - before), 1000, 3);
  const PeerStatistics link = match.peers[1]->session.statistics(0);
  EXPECT_TRUE(link.connected);
  EXPECT_NEAR(link.ping, 2 * far + 2, 2.5f);
  EXPECT_NEAR(link.frames_ahead, 0, 3);
  EXPECT_GT(link.lost, 100U);
  EXPECT_GT(link.late, 20U);
  EXPECT_LT(link.bytes_sent / link.packets_sent, 120U);
}

TEST(Session, GuestWhoseClockIsFastOrSlowKeepsTimeWithTheHost) {
  for (const int hurried : {0, 1}) {
    Match match(duel, 3, 0);
    match.start_all();
    for (int i = 0; i < 60; ++i) {
      match.run(20);
      match.tick(*match.peers[hurried]);
    }
    EXPECT_NEAR(static_cast<double>(match.peers[1]->session.frame()),
                static_cast<double>(match.peers[0]->session.frame()), 4);
    EXPECT_GT(match.peers[0]->session.frame(), 1180U + 60U * (hurried == 0));
  }
}

TEST(Session, InputDelayAsLongAsTheLinkLeavesNothingToSimulateAgain) {
  Match match({.players = {0, 1}, .input_delay = 8}, 2, 0);
  match.start_all();
  match.run(100);
  const Peer& guest = *match.peers[1];
  const std::uint64_t again = guest.simulated - guest.session.frame();
  match.run(600);
  EXPECT_EQ(guest.simulated - guest.session.frame(), again);
}

TEST(Session, PlaysWithWideInputsSeveralPlayersAPeerAndNoLinksBetweenGuests) {
  Match match({.peers = 3, .players = {1, 1, 2, 2}, .input_words = 3}, 4, 20);
  match.is_star = true;
  match.start_all();
  match.run(500);
  match.come_to_an_end();
  match.expect_one_state();
}

TEST(Session, GuestThatRestartsJoinsAgainThroughAStateOfManyChunks) {
  Match match({.players = {0, 1}, .timeout = 60}, far, 20);
  const auto start = [&](int peer) {
    World& world = match.start(peer).game.world;
    for (int i = 0; i < 3000; ++i)
      world.add({.type = BodyType::Static, .position = {20, static_cast<float>(i)}}, {.shape = Box{1, 1}});
  };
  start(0);
  start(1);
  match.run(100);
  start(1);
  match.run(500);
  match.come_to_an_end();
  match.expect_one_state();
  EXPECT_TRUE(match.peers[0]->session.is_present(1));
}

TEST(Session, RefusesAPeerThatStartsWithAnotherWorldAndSaysSoOnBothSides) {
  Match match(duel, 2, 0);
  match.start_all();
  match.peers[1]->game.world.set_gravity({0, -5});
  match.run(30);
  EXPECT_EQ(match.peers[1]->session.state(), SessionState::Refused);
  EXPECT_EQ(match.peers[0]->session.state(), SessionState::Connecting);
  for (const auto& peer : match.peers) EXPECT_THAT(text_of(*peer, Refused), HasSubstr("another world"));
  match.peers[0]->session.disconnect(1);
  match.run(30);
  EXPECT_EQ(match.peers[0]->session.frame(), 30U);
}

TEST(Session, RefusesAnotherRevision) {
  Peer host(duel);
  host.session.receive(1, core::packet_of(0, {.from = 1, .terms = core::Terms{simulation_revision() + 1}}));
  host.session.advance();
  ASSERT_EQ(host.session.notices().size(), 1U);
  EXPECT_THAT(host.session.notices()[0].text, HasSubstr("revision"));
}

TEST(Session, ReportsADesyncByBodyAndFieldAndIsHealedByJoiningAgain) {
  Match match(duel, 4, 10);
  match.start_all();
  Peer& guest = *match.peers[1];
  guest.meddle = [&](std::uint64_t frame) {
    if (frame == 100) guest.game.ball(1).set_gravity_scale(2);
  };
  match.run(300);
  EXPECT_EQ(match.peers[0]->count(Desync, 1), 1);
  EXPECT_THAT(text_of(*match.peers[0], DesyncReport),
              StartsWith("body 2 (tag 11): gravity_scale is 1 here, and 2 there"));
  EXPECT_THAT(text_of(guest, DesyncReport), StartsWith("body 2 (tag 11): gravity_scale is 2 here"));
  match.peers[0]->session.disconnect(1);
  match.run(200);
  match.come_to_an_end();
  match.expect_one_state();
}

TEST(Session, NoticesADesyncInTheGamesOwnData) {
  Match match(duel, 4, 0);
  match.start_all();
  Peer& guest = *match.peers[1];
  guest.meddle = [&](std::uint64_t frame) { guest.game.hits[0] += frame == 50 ? 256 : 0; };
  match.run(200);
  EXPECT_THAT(text_of(*match.peers[0], DesyncReport), StartsWith("game data: byte 1 is 0 here, and 1 there"));
}

TEST(Session, LeavingIsHeardAtOnceAndTheHostsEndsTheMatch) {
  Match match({.peers = 3, .players = {0, 1, 2}}, 2, 0);
  match.start_all();
  match.run(100);
  match.peers[2]->session.leave();
  match.run(20);
  EXPECT_EQ(match.peers[1]->count(Left, 2), 1);
  EXPECT_FALSE(match.peers[1]->session.is_present(2));
  match.peers[0]->session.leave();
  match.run(20);
  for (const auto& peer : match.peers) EXPECT_EQ(peer->session.state(), SessionState::Ended);
}

TEST(Session, GoesOnAtOnceWhenAHostThatPausedForLongerThanTheTimeoutIsBack) {
  Match match({.players = {0, 1}, .timeout = 60}, 2, 0);
  match.start_all();
  match.run(100);
  std::unique_ptr<Peer> paused = std::move(match.peers[0]);
  match.run(100);
  EXPECT_EQ(match.peers[1]->session.state(), SessionState::Connecting);
  const std::uint64_t frame = paused->session.frame();
  match.peers[0] = std::move(paused);
  match.run(50);
  EXPECT_EQ(match.peers[0]->session.frame(), frame + 50);
  match.come_to_an_end();
  match.expect_one_state();
}

TEST(Session, GuestsFollowAHostThatRestarts) {
  Match match({.peers = 3, .players = {0, 1, 2}, .timeout = 60}, 3, 10);
  match.start_all();
  match.run(300);
  match.start(0);
  match.run(200);
  match.come_to_an_end();
  match.expect_one_state();
}

TEST(Session, SpectatorReachesTheLastFrameOfAHostThatLeavesAtOnce) {
  Match match({.peers = 3, .players = {0, 1}}, 4, 20);
  match.until = 100;
  match.start_all();
  while (match.peers[0]->session.confirmed() < 100) match.run(1);
  match.peers[0]->session.leave();
  match.run(60);
  for (const auto& peer : match.peers) {
    EXPECT_EQ(peer->session.confirmed(), 100U);
    EXPECT_EQ(peer->game.world.hash(), match.peers[0]->game.world.hash());
  }
}

TEST(Session, AllStopInOneStateWhenTheHostLeavesInTheMiddle) {
  for (const std::uint32_t delay : {1U, 3U, far}) {
    Match match({.peers = 3, .players = {0, 1}}, delay, 10);
    match.start_all();
    match.run(150);
    match.peers[0]->session.leave();
    match.run(200);
    for (const auto& peer : match.peers) {
      EXPECT_EQ(peer->session.frame(), match.peers[0]->session.confirmed()) << delay;
      EXPECT_EQ(peer->game.world.hash(), match.peers[0]->game.world.hash()) << delay;
      EXPECT_EQ(peer->heard, match.peers[2]->heard) << delay;
    }
  }
}

TEST(Session, GuestThatTalksButDoesNotHearIsDroppedAndComesBack) {
  Match match({.peers = 3, .players = {0, 1, 2}, .timeout = 60}, 3, 0);
  match.start_all();
  match.run(80);
  match.peers[2]->is_deaf = true;
  match.run(300);
  EXPECT_EQ(match.peers[0]->count(Interrupted, 2), 1);
  EXPECT_EQ(match.peers[0]->count(Left, 2), 1);
  EXPECT_GT(match.peers[1]->session.confirmed(), 300U);
  match.peers[2]->is_deaf = false;
  match.run(100);
  match.come_to_an_end();
  match.expect_one_state();
}

TEST(Session, DropsAndCountsPacketsThatAreCutRepeatedOversizeOrFromElsewhere) {
  Match match({.match = 7, .peers = 3, .players = {0, 1}}, 1, 0);
  match.start_all();
  match.run(50);
  Session& host = match.peers[0]->session;
  match.peers[1]->session.advance();
  const Bytes packet = match.peers[1]->session.packets()[0].bytes;
  const PeerStatistics before = host.statistics(1);
  for (std::size_t size = 0; size < packet.size(); ++size) EXPECT_FALSE(host.receive(1, std::span(packet).first(size)));
  EXPECT_FALSE(host.receive(1, Bytes(1 << 20)));
  EXPECT_FALSE(host.receive(1, core::packet_of(8, *core::message_in(7, packet))));
  EXPECT_FALSE(host.receive(2, packet));
  core::Message cheat = *core::message_in(7, packet);
  cheat.guesses[0].player = 0;
  EXPECT_FALSE(host.receive(1, core::packet_of(7, cheat)));
  EXPECT_TRUE(host.receive(1, packet));
  EXPECT_FALSE(host.receive(1, packet));
  EXPECT_EQ(host.statistics(1).damaged - before.damaged, packet.size() + 2);
  EXPECT_EQ(host.statistics(1).foreign - before.foreign, 1U);
  EXPECT_EQ(host.statistics(1).late - before.late, 1U);
  match.come_to_an_end();
  match.expect_one_state();
}

TEST(Session, RefusesBadSettingsAndCalls) {
  World world;
  const auto frame = [&](std::uint64_t, auto) { world.step(1 / 60.f); };
  for (const SessionDef& bad : {SessionDef{.peer = 2}, SessionDef{.players = {0, 2}}, SessionDef{.latecomers = {0}},
                                SessionDef{.input_words = 0}, SessionDef{.input_delay = 33}, SessionDef{.window = 7}})
    EXPECT_THROW(Session(world, bad, frame), Error);
  Session guest(world, {.peer = 1}, frame);
  EXPECT_THROW(guest.set_input(0, 1), Error);
  EXPECT_THROW(guest.receive(1, {}), Error);
  EXPECT_THROW(guest.disconnect(0), Error);
}

}  // namespace
}  // namespace carom::testing
