// Timers, as a kind of thing.
#pragma once

#include "carom/timer.hpp"
#include "things/kind.hpp"

namespace carom::core {

struct TimerRecord {
  Slot slot{};
  TimerDef settings{};
  double elapsed = 0;
};

namespace command {

// clang-format off
struct AddTimer { static constexpr u32 code = 61; TimerDef timer; };
struct RemoveTimer { static constexpr u32 code = 62; TimerId timer; };
// clang-format on

TimerId execute(Edit& edit, const AddTimer& command);
void execute(Edit& edit, const RemoveTimer& command);

}  // namespace command

struct Timers {
  static constexpr u32 number = 3;
  static constexpr const char* noun = "timer";
  using Handle = Timer;
  using Commands = TypeList<command::AddTimer, command::RemoveTimer>;

  struct Saved {
    std::vector<TimerRecord> timers{};
    u32 free_timer = none;
  };

  Heap heap;
  Pool<TimerRecord, TimerId> pool{heap};

  /// Reports the timers that fire, in the order of their ids.
  void after_step(Edit& edit, float dt);
  [[nodiscard]] u64 hash() const;
  [[nodiscard]] Saved describe() const;
  void rebuild(const Saved& saved, const Objects& objects);
};

// The order and the defaults of these fields are part of the file formats, as in codec/layouts.hpp.

void layout(Of<TimerDef> /*type*/, auto&& field) {
  field("seconds", &TimerDef::seconds);
  field("repeat", &TimerDef::repeat);
  field("tag", &TimerDef::tag);
}

void layout(Of<TimerRecord> /*type*/, auto&& field) {
  field("slot", &TimerRecord::slot);
  field("settings", &TimerRecord::settings);
  field("elapsed", &TimerRecord::elapsed);
}

void layout(Of<Timers::Saved> /*type*/, auto&& field) {
  field("timers", &Timers::Saved::timers);
  field("free_timer", &Timers::Saved::free_timer);
}

}  // namespace carom::core
