#include "network/session_data.hpp"

#include <numeric>

#include "base/checks.hpp"
#include "save/report.hpp"

namespace carom::core {

namespace {

constexpr float most_peers = 64;
constexpr float narrowest_session_window = 8;
constexpr float widest_session_window = 256;
constexpr float longest_timeout = 1e7f;
/// No match lasts this many frames or ticks, so sums of them cannot overflow.
constexpr u64 last_count = u64{1} << 48;
constexpr std::size_t checks_kept = 16;
/// The share of each new measurement in the ping.
constexpr float ping_gain = 0.1f;
constexpr std::size_t longest_number = 10;

RollbackDef rollback_for(const SessionDef& def, int players) {
  return {players, def.window, def.game_data, def.input_words, def.smoothing};
}

}  // namespace

std::unique_ptr<SessionData> SessionData::make(World& world, SessionDef definition, Rollback::Simulate simulate) {
  SessionDef& def = definition;
  check_between("peers", static_cast<float>(def.peers), 1, most_peers);
  const auto last_peer = static_cast<float>(def.peers - 1);
  check_between("peer", static_cast<float>(def.peer), 0, last_peer);
  if (def.players.empty()) {
    def.players.resize(static_cast<std::size_t>(def.peers));
    std::iota(def.players.begin(), def.players.end(), 0);
  }
  for (const int peer : def.players) check_between("players", static_cast<float>(peer), 0, last_peer);
  for (const int peer : def.latecomers) check_between("latecomers", static_cast<float>(peer), 1, last_peer);
  check_between("window", static_cast<float>(def.window), narrowest_session_window, widest_session_window);
  check_rollback(rollback_for(def, static_cast<int>(def.players.size())), simulate);
  check_between("input_delay", static_cast<float>(def.input_delay), 0, static_cast<float>(def.window));
  check_between("check_interval", static_cast<float>(def.check_interval), 0, longest_timeout);
  check_between("timeout", static_cast<float>(def.timeout), 4, longest_timeout);
  const auto make_peer = def.peer == 0 ? make_host : make_guest;
  return make_peer(world, std::move(def), std::move(simulate));
}

SessionData::SessionData(World& world, SessionDef definition, Rollback::Simulate simulate)
    : def(std::move(definition)),
      rollback(world, rollback_for(def, static_cast<int>(def.players.size()) + 1),
               [this, play = std::move(simulate)](u64 frame, Inputs inputs) {
                 present = inputs[held_.size()];
                 play(frame, inputs.first(held_.size()));
               }),
      remotes(static_cast<std::size_t>(def.peers)),
      self(static_cast<u32>(def.peer)),
      input_words(static_cast<std::size_t>(def.input_words)),
      window(static_cast<u64>(def.window)),
      input_logs(def.players.size(), InputLog(input_words)),
      final_log((def.players.size() + 1) * input_words),
      held_(def.players.size() * input_words) {
  if (def.check_interval > 0)
    rollback.on_final = [this](u64 frame, const Snapshot& before, u64 hash) { keep_check(frame, before, hash); };
}

u32 SessionData::checked_peer(int peer) const {
  check_between("peer", static_cast<float>(peer), 0, static_cast<float>(def.peers - 1));
  if (peer == def.peer) throw Error("peer", "is this one");
  return static_cast<u32>(peer);
}

void SessionData::hold(int player, Inputs words) {
  check_between("player", static_cast<float>(player), 0, static_cast<float>(def.players.size() - 1));
  const auto index = static_cast<std::size_t>(player);
  if (owner_of(index) != self) throw Error("player", "belongs to peer " + std::to_string(owner_of(index)));
  if (words.size() != input_words)
    throw Error("input", "must have " + std::to_string(input_words) + " words, as `input_words` says");
  std::ranges::copy(words, held_.data() + index * input_words);
}

void SessionData::end() {
  corrects_on = corrects_on || state == SessionState::Running;
  state = SessionState::Ended;
}

void SessionData::leave() {
  has_left = true;
  if (self == 0) last_frame = final_log.end();
  end();
}

const Terms& SessionData::terms() {
  if (terms_) return *terms_;
  Writer settings;
  settings.put(def.players);
  for (const int each : {def.peers, def.input_words, def.window, def.check_interval}) settings.put(each);
  return terms_.emplace(Terms{simulation_revision(), checksum_of(settings.bytes),
                              rollback.game.world.hash() + checksum_of(rollback.game.data())});
}

std::string SessionData::objection_to(const Terms& theirs) {
  if (theirs.revision != terms().revision) {
    return "its simulation revision is " + std::to_string(theirs.revision) + ", and this one is " +
           std::to_string(terms().revision);
  }
  if (theirs.settings != terms().settings) return "its peers, players, input words, window or check interval differ";
  return theirs.start_hash == terms().start_hash ? "" : "it started with another world or other game data";
}

void SessionData::notify(NoticeType type, u32 peer, u64 frame, std::string text) {
  new_notices_.push_back({type, static_cast<int>(peer), frame, std::move(text)});
}

bool SessionData::is_sound(const Message& message) const {
  const auto fits = [&](const InputRun& run, std::size_t width) {
    return run.first < last_count && run.words.size() % width == 0 && run.words.size() / width <= 4 * window;
  };
  for (const InputRun& run : message.guesses) {
    if (run.player >= def.players.size() || !fits(run, input_words)) return false;
    if (owner_of(run.player) == self || (message.from != 0 && owner_of(run.player) != message.from)) return false;
  }
  if (const std::optional<Chunk>& chunk = message.chunk) {
    const bool is_whole =
        chunk->index + 1 == chunk->count ? chunk->bytes.size() <= chunk_size : chunk->bytes.size() == chunk_size;
    return chunk->count <= most_chunks && chunk->index < chunk->count && is_whole;
  }
  const Grant grant = message.grant.value_or(Grant{});
  return message.grant.has_value() == (message.from == 0) && fits(grant.finals, held_.size() + input_words) &&
         std::max({message.number, message.tick, message.echo, message.echo_age, message.frame, message.finals,
                   grant.start, grant.plays_from.value_or(0)}) < last_count;
}

SessionData::Verdict SessionData::judge(u32 peer, ByteView packet) {
  if (packet.size() > 2 * chunk_size + 4 * window * (2 * held_.size() + input_words) * longest_number)
    return Verdict::Damaged;
  std::optional<Message> message;
  try {
    message = message_in(def.match, packet);
  } catch (const Error&) {
    return Verdict::Damaged;
  }
  if (!message || message->from != peer || message->to != self) return Verdict::Foreign;
  return is_sound(*message) ? take(*message) : Verdict::Damaged;
}

bool SessionData::receive(u32 peer, ByteView packet) {
  rollback.check_idle();
  terms();
  const Verdict verdict = judge(peer, packet);
  PeerStatistics& statistics = remotes[peer].statistics;
  ++statistics.packets_received;
  statistics.bytes_received += packet.size();
  statistics.damaged += verdict == Verdict::Damaged ? 1 : 0;
  statistics.foreign += verdict == Verdict::Foreign ? 1 : 0;
  statistics.late += verdict == Verdict::Late ? 1 : 0;
  return verdict == Verdict::Taken;
}

SessionData::Verdict SessionData::take_in_order(const Message& message) {
  Remote& remote = remotes[message.from];
  if (message.number <= remote.heard) return Verdict::Late;
  PeerStatistics& statistics = remote.statistics;
  if (remote.heard != 0) statistics.lost += message.number - remote.heard - 1;
  if (message.echo != 0 && message.echo + message.echo_age <= ticks + 1) {
    const auto ping = static_cast<float>(ticks + 1 - message.echo - message.echo_age);
    statistics.ping += (statistics.ping == 0 ? 1 : ping_gain) * (ping - statistics.ping);
  }
  const auto ahead = static_cast<std::int64_t>(rollback.next) - static_cast<std::int64_t>(message.frame);
  statistics.frames_ahead = static_cast<float>(ahead) - 0.5f * statistics.ping;
  remote.heard = message.number;
  remote.heard_at = ticks;
  remote.tick = message.tick;
  remote.frame = message.frame;
  // After a pause of its own the host has no ticks to show for the guest's wait.
  remote.deafness = self == 0 ? std::min(message.echo_age, ticks - std::min(ticks, message.echo)) : 0;
  if (remote.deafness <= static_cast<u64>(def.timeout) / 4 && std::exchange(remote.is_interrupted, false))
    notify(NoticeType::Resumed, message.from, rollback.next);
  return Verdict::Taken;
}

SessionData::Verdict SessionData::take_chunk(const Message& message) {
  std::optional<Download>& download = remotes[message.from].download;
  return download && message.chunk && download->take(*message.chunk) ? Verdict::Taken : Verdict::Late;
}

void SessionData::take_guesses(const InputRun& run) {
  for_each_frame(run, input_words, [&](u64 frame, Inputs words) { rollback.guess(run.player, frame, words); });
}

bool SessionData::has_timed_out(u32 peer) {
  Remote& remote = remotes[peer];
  if (state == SessionState::Ended) return false;
  const u64 silence = std::max(ticks - remote.heard_at, remote.deafness);
  const auto timeout = static_cast<u64>(def.timeout);
  if (silence > timeout / 4 && remote.statistics.connected && !std::exchange(remote.is_interrupted, true))
    notify(NoticeType::Interrupted, peer, rollback.next);
  return silence > timeout;
}

void SessionData::keep_check(u64 frame, const Snapshot& before, u64 hash) {
  if (frame % static_cast<u64>(def.check_interval) != 0) return;
  KeptCheck kept;
  // However often they come, the checks must reach back as far as a guest's can be late.
  if (checks.size() >= checks_kept && checks.front().check.frame + 4 * window < frame) {
    kept = std::move(checks.front());
    checks.pop_front();
  }
  kept.check = {frame, hash + checksum_of(before.game_data())};
  Access::copy(before, kept.state);
  checks.push_back(std::move(kept));
}

const SessionData::KeptCheck* SessionData::check_of(u64 frame) const {
  const auto found = std::ranges::find_if(checks, [&](const KeptCheck& each) { return each.check.frame == frame; });
  return found == checks.end() ? nullptr : &*found;
}

void SessionData::begin_report(u32 peer, u64 frame) {
  Remote& remote = remotes[peer];
  remote.desync = frame;
  notify(NoticeType::Desync, peer, frame);
  remote.download.emplace(true);
  const KeptCheck* kept = check_of(frame);
  if (kept == nullptr) return;
  remote.own_save = rollback.game.save_of(kept->state);
  remote.upload.emplace(remote.own_save, true);
}

void SessionData::finish_report(u32 peer) {
  Remote& remote = remotes[peer];
  const std::optional<Bytes> theirs = remote.desync != 0 && remote.download ? remote.download->result() : std::nullopt;
  if (!theirs || remote.own_save.empty()) return;
  const Bytes ours = std::exchange(remote.own_save, {});
  std::string text;
  try {
    text = report_differences(Access::engine(rollback.game.world), {ours, "here"}, {*theirs, "there"});
  } catch (const Error& error) {
    text = std::string("its state cannot be read: ") + error.what();
  }
  notify(NoticeType::DesyncReport, peer, remote.desync, std::move(text));
}

Message SessionData::message_to(u32 peer, u32 admission) {
  Remote& remote = remotes[peer];
  Message message{self,          peer,           admission, ++remote.sent, ticks, remote.tick, ticks - remote.heard_at,
                  rollback.next, final_log.end()};
  if (remote.download) message.receipt = remote.download->receipt();
  message.is_leaving = has_left;
  return message;
}

void SessionData::add_guesses(Message& message, FunctionRef<bool(u32 owner)> wanted) const {
  for (u32 player = 0; player < input_logs.size(); ++player) {
    const InputLog& log = input_logs[player];
    if (wanted(owner_of(player)) && log.first() < log.end()) message.guesses.push_back(log.run(player, 0, 4 * window));
  }
}

void SessionData::post(const Message& message) {
  packets.push_back({static_cast<int>(message.to), packet_of(def.match, message)});
  PeerStatistics& statistics = remotes[message.to].statistics;
  ++statistics.packets_sent;
  statistics.bytes_sent += packets.back().bytes.size();
}

void SessionData::send(const Message& message, u32 admission) {
  post(message);
  Remote& remote = remotes[message.to];
  if (remote.upload && remote.upload->is_done()) remote.upload.reset();
  if (!remote.upload) return;
  const auto patience = static_cast<u64>(1.25f * remote.statistics.ping) + 4;
  for (Chunk& chunk : remote.upload->due_chunks(ticks, patience))
    post({.from = self, .to = message.to, .admission = admission, .chunk = std::move(chunk)});
}

void SessionData::correct() {
  if (!last_frame) settle_inputs();
  for (; fed < final_log.end() && rollback.takes(fed); ++fed) {
    const Inputs row = final_log.at(fed);
    for (std::size_t player = 0; player <= def.players.size(); ++player)
      rollback.set_input(player, fed, row.subspan(player * input_words, input_words));
  }
  rollback.correct();
}

void SessionData::add_own_inputs() {
  if (!plays_from() || last_frame) return;
  for (std::size_t player = 0; player < input_logs.size(); ++player) {
    const Inputs words = Inputs(held_).subspan(player * input_words, input_words);
    InputLog& log = input_logs[player];
    for (; owner_of(player) == self && log.end() <= rollback.next + static_cast<u64>(def.input_delay);
         log.append(words))
      rollback.guess(player, log.end(), words);
  }
}

int SessionData::frames_to_the_end() {
  if (!last_frame) return 0;
  rollback.cancel_from(std::max(*last_frame, rollback.confirmed));
  const u64 end = std::min(*last_frame, final_log.end());
  return static_cast<int>(std::min(end - std::min(end, rollback.next), window));
}

int SessionData::advance(u64 until) {
  int made = 0;
  rollback.update([&] {
    terms();
    ++ticks;
    packets.clear();
    notices.clear();
    look_after_peers();
    if (state != SessionState::Running && !corrects_on) return;
    correct();
    const int due = state == SessionState::Ended ? frames_to_the_end() : frames_due();
    // A peer that gives no inputs has no need to guess.
    for (; made < due && rollback.next < until && rollback.has_room() &&
           (plays_from() || rollback.next < final_log.end());
         ++made) {
      add_own_inputs();
      correct();
      rollback.simulate_one();
    }
  });
  send_messages();
  notices = std::exchange(new_notices_, {});
  return made;
}

}  // namespace carom::core
