// The loop of rollback netcode, behind both `Rollback` and `Session`.
#pragma once

#include "base/function_ref.hpp"
#include "drivers/event_news.hpp"
#include "drivers/game.hpp"
#include "drivers/smoothing.hpp"

namespace carom::core {

class Tape;

using Inputs = std::span<const Rollback::Input>;

/// Throws an `Error` that names the bad setting.
void check_rollback(const RollbackDef& definition, const Rollback::Simulate& simulate);

template <class T>
class RingBuffer {
 public:
  explicit RingBuffer(std::size_t size, const T& item) : items_(size, item) {}
  explicit RingBuffer(std::size_t size) : items_(size) {}
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  T& operator[](u64 position) { return items_[static_cast<std::size_t>(position % items_.size())]; }

 private:
  std::vector<T> items_;
};

class RollbackData {
 public:
  /// Is told of each frame that becomes final, with the state before it and that state's hash.
  using OnFinal = std::function<void(u64 frame, const Snapshot& before, u64 hash)>;

  RollbackData(World& world, const RollbackDef& definition, Rollback::Simulate simulate);

  Game game;
  EventNews news;
  Smoothing smoothing;
  OnFinal on_final;
  u64 next = 0;
  u64 confirmed = 0;

  [[nodiscard]] bool has_started() const { return reached_ > 0 || busy_; }
  [[nodiscard]] bool takes(u64 frame) const { return frame < confirmed + given_.size(); }
  [[nodiscard]] bool has_room() const { return next - confirmed < frames_.size(); }
  void check_idle() const;
  bool set_input(std::size_t player, u64 frame, Inputs words);
  /// An input that is likely, but that a later one may replace.
  void guess(std::size_t player, u64 frame, Inputs words);
  u64 hash(u64 frame);
  /// The save of the state before `confirmed`.
  Bytes final_save();

  /// Collects the news of `work`, which may call the four functions below.
  void update(FunctionRef<void()> work);
  void correct();
  /// Needs a correction before it, and room.
  void simulate_one();
  /// Takes back the frames from this one on, which must not be final.
  void cancel_from(u64 frame);
  /// Goes on from another state, which is that before `frame`.
  void jump(const Snapshot& state, u64 frame);

  /// Records the final frames from `confirmed` on.
  std::unique_ptr<Tape> record(u64 key_frame_interval);

 private:
  struct Frame {
    Snapshot before;
    /// Those that it was last simulated with.
    std::vector<Rollback::Input> inputs;
    std::vector<HeardEvent> events;
  };
  enum class Known : u8 { Not, Likely, Final };
  struct Given {
    std::vector<Known> known;
    std::vector<Rollback::Input> inputs;
  };

  [[nodiscard]] Inputs words_of(const std::vector<Rollback::Input>& all, std::size_t player) const {
    return Inputs(all).subspan(player * words_, words_);
  }
  void store(std::size_t player, u64 frame, Inputs words, Known known);
  Inputs best_input(u64 frame, std::size_t player);
  bool was_right(u64 frame);
  void rewind_to(u64 frame);
  void simulate_next();
  void simulate_again(u64 end);
  void confirm();
  [[nodiscard]] Journal* journal() const { return Access::engine(game.world).journal; }

  Rollback::Simulate simulate_;
  std::size_t players_;
  std::size_t words_;
  /// From `confirmed` to `next`.
  RingBuffer<Frame> frames_;
  /// From `confirmed` on.
  RingBuffer<Given> given_;
  /// The hashes after the latest frames, and the inputs of the latest final ones.
  RingBuffer<u64> hashes_;
  RingBuffer<std::vector<Rollback::Input>> finals_;
  std::vector<const State*> states_;
  /// The frame that it started from or jumped to, and the highest that `next` has been since.
  u64 first_ = 0;
  u64 reached_ = 0;
  bool busy_ = false;
};

}  // namespace carom::core
