#include "drivers/rollback_data.hpp"

#include "base/checks.hpp"
#include "save/tape.hpp"

namespace carom::core {

namespace {

constexpr float most_players = 64;
constexpr float most_input_words = 16;
constexpr float longest_window = 1000;
/// A peer can be two windows ahead of what is confirmed here. The other two are for delaying inputs on purpose.
constexpr std::size_t windows_of_input = 4;
/// With such a delay a peer's newest final frame is up to five windows behind, and its packets may be late as well.
constexpr std::size_t windows_of_history = 8;

}  // namespace

void check_rollback(const RollbackDef& definition, const Rollback::Simulate& simulate) {
  check_between("players", static_cast<float>(definition.players), 1, most_players);
  check_between("window", static_cast<float>(definition.window), 1, longest_window);
  check_between("input_words", static_cast<float>(definition.input_words), 1, most_input_words);
  check_between("smoothing", static_cast<float>(definition.smoothing), 0, longest_window);
  if (!simulate) throw Error("simulate", "is empty");
}

RollbackData::RollbackData(World& world, const RollbackDef& definition, Rollback::Simulate simulate)
    : game(world, definition.game_data),
      smoothing(definition.smoothing),
      simulate_(std::move(simulate)),
      players_(static_cast<std::size_t>(definition.players)),
      words_(static_cast<std::size_t>(definition.input_words)),
      frames_(static_cast<std::size_t>(definition.window)),
      given_(windows_of_input * frames_.size(),
             {std::vector<Known>(players_), std::vector<Rollback::Input>(players_ * words_)}),
      hashes_(windows_of_history * frames_.size()),
      finals_(hashes_.size(), std::vector<Rollback::Input>(players_ * words_)) {
  for (std::size_t i = 0; i < frames_.size(); ++i) frames_[i].inputs.resize(players_ * words_);
  states_.reserve(frames_.size() + 1);
}

void RollbackData::check_idle() const {
  if (busy_) throw Error("a rollback cannot be advanced from inside its own frame");
}

void RollbackData::store(std::size_t player, u64 frame, Inputs words, Known known) {
  given_[frame].known[player] = known;
  std::ranges::copy(words, given_[frame].inputs.data() + player * words_);
}

bool RollbackData::set_input(std::size_t player, u64 frame, Inputs words) {
  if (player >= players_) throw Error("player", "must be from 0 to " + std::to_string(players_ - 1));
  if (words.size() != words_)
    throw Error("input", "must have " + std::to_string(words_) + " words, as `input_words` says");
  if (!takes(frame)) return false;
  if (frame < first_ || frame + finals_.size() < confirmed) return true;
  if (frame >= confirmed && given_[frame].known[player] != Known::Final) {
    store(player, frame, words, Known::Final);
  } else if (!std::ranges::equal(words, words_of(frame < confirmed ? finals_[frame] : given_[frame].inputs, player))) {
    throw Error("input", "differs from the one that this player already gave for the frame");
  }
  return true;
}

void RollbackData::guess(std::size_t player, u64 frame, Inputs words) {
  if (frame >= confirmed && takes(frame) && given_[frame].known[player] != Known::Final)
    store(player, frame, words, Known::Likely);
}

u64 RollbackData::hash(u64 frame) {
  if (frame >= next || frame < first_ || reached_ - frame > hashes_.size())
    throw Error("frame", "is too old, or has not been simulated");
  return hashes_[frame];
}

Bytes RollbackData::final_save() {
  return next == confirmed ? save(game.world, game.data()) : game.save_of(frames_[confirmed].before);
}

void RollbackData::update(FunctionRef<void()> work) {
  check_idle();
  busy_ = true;
  news.clear();
  const auto finish = [&] {
    busy_ = false;
    news.finish();
  };
  try {
    work();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

// The ring of final inputs starts as zeros, so those are the guess for the first frame.
Inputs RollbackData::best_input(u64 frame, std::size_t player) {
  if (given_[frame].known[player] != Known::Not) return words_of(given_[frame].inputs, player);
  return words_of(frame == confirmed ? finals_[frame + finals_.size() - 1] : frames_[frame - 1].inputs, player);
}

bool RollbackData::was_right(u64 frame) {
  for (std::size_t player = 0; player < players_; ++player) {
    if (!std::ranges::equal(words_of(frames_[frame].inputs, player), best_input(frame, player))) return false;
  }
  return true;
}

void RollbackData::rewind_to(u64 frame) {
  if (journal() != nullptr) journal()->note_rewind(frame);
  next = frame;
  game.restore(frames_[frame].before);
}

void RollbackData::cancel_from(u64 frame) {
  for (u64 each = frame; each < next; ++each) news.cancel(each, frames_[each].events);
  if (frame < next) rewind_to(frame);
}

void RollbackData::simulate_again(u64 end) {
  for (const u64 first = next; next < end; simulate_next()) {
    if (next != first) game.snapshot(frames_[next].before);
  }
}

void RollbackData::correct() {
  const u64 end = next;
  u64 wrong = confirmed;
  while (wrong < end && was_right(wrong)) ++wrong;
  if (wrong < end) {
    smoothing.before_correction(game.world);
    cancel_from(wrong);
    simulate_again(end);
    smoothing.after_correction(game.world, Access::state(frames_[wrong].before));
  }
  confirm();
}

void RollbackData::simulate_one() {
  // The snapshot that was freed last is the likeliest to be in the cache, and shares the most pages with the world.
  std::swap(frames_[next].before, frames_[confirmed + frames_.size() - 1].before);
  game.snapshot(frames_[next].before);
  simulate_next();
  smoothing.after_frame();
  confirm();
}

// A frame that throws is undone, and is the next to be simulated.
void RollbackData::simulate_next() {
  Frame& frame = frames_[next];
  for (std::size_t player = 0; player < players_; ++player) {
    const Inputs words = best_input(next, player);
    std::ranges::copy(words, frame.inputs.data() + player * words_);
  }
  if (journal() != nullptr) journal()->note_frame(next);
  try {
    simulate_(next, frame.inputs);
  } catch (...) {
    rewind_to(next);
    throw;
  }
  states_.clear();
  for (u64 each = confirmed; each <= next; ++each) states_.push_back(&Access::state(frames_[each].before));
  states_.push_back(&Access::engine(game.world).state);
  frame.events.clear();
  for (const Event& event : game.world.events()) frame.events.push_back(trace_origins(event, confirmed, states_));
  news.add(frame.events);
  hashes_[next++] = game.world.hash();
  reached_ = std::max(reached_, next);
}

void RollbackData::confirm() {
  for (; confirmed < next; ++confirmed) {
    Given& given = given_[confirmed];
    if (std::ranges::count(given.known, Known::Final) != std::ssize(given.known) ||
        given.inputs != frames_[confirmed].inputs)
      break;
    finals_[confirmed] = given.inputs;
    std::ranges::fill(given.known, Known::Not);
    if (on_final && confirmed > first_) on_final(confirmed, frames_[confirmed].before, hashes_[confirmed - 1]);
  }
  if (journal() != nullptr) journal()->note_final(confirmed);
}

void RollbackData::jump(const Snapshot& state, u64 frame) {
  cancel_from(confirmed);
  game.restore(state);
  next = confirmed = first_ = reached_ = frame;
  for (std::size_t i = 0; i < given_.size(); ++i) std::ranges::fill(given_[i].known, Known::Not);
  smoothing.forget();
}

// The frames that are not final are simulated again, so that the tape hears of them.
std::unique_ptr<Tape> RollbackData::record(u64 key_frame_interval) {
  Engine& engine = Access::engine(game.world);
  if (engine.journal != nullptr) throw Error("world", "is being recorded already");
  check_idle();
  const u64 end = next;
  if (confirmed < end) rewind_to(confirmed);
  auto tape = std::make_unique<Tape>(engine, key_frame_interval, Tape::Keeps::FinalFrames);
  // With the inputs that they had, so that the game has nothing to be told.
  for (; next < end; ++next) {
    tape->note_frame(next);
    if (next != confirmed) game.snapshot(frames_[next].before);
    simulate_(next, frames_[next].inputs);
  }
  return tape;
}

}  // namespace carom::core
