// What timers do in a step, their commands, and their place in the hash and in a save.
#include "things/timers/timers.hpp"

#include "base/waiting.hpp"
#include "things/lookup.hpp"
#include "things/saved_pool.hpp"

namespace carom::core {

namespace {

void check_timer(const TimerDef& definition) {
  check_between("seconds", definition.seconds, shortest_wait, longest_wait);
}

}  // namespace

void Timers::after_step(Edit& edit, float dt) {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    TimerRecord& timer = pool.edit(index);
    const auto period = static_cast<double>(timer.settings.seconds);
    timer.elapsed += static_cast<double>(dt);
    if (!has_reached(timer.elapsed, period)) continue;
    edit.state.events.push_back({.type = EventType::Timer, .timer = pool.id_of(index), .tag = timer.settings.tag});
    // Overshoot is carried over to avoid drift, unless it is only rounding or at least a whole period.
    const double late = timer.elapsed - period;
    timer.elapsed = late > period * time_rounding && late < period ? late : 0;
    if (!timer.settings.repeat) pool.remove(index);
  }
}

TimerId command::execute(Edit& edit, const AddTimer& command) {
  check_timer(command.timer);
  auto& pool = edit.state.things.edit<Timers>().pool;
  check_count("timers", pool.count + 1);
  return pool.id_of(pool.add({.settings = command.timer}));
}

void command::execute(Edit& edit, const RemoveTimer& command) {
  const u32 index = index_in<Timers>(edit.state, command.timer);
  edit.state.things.edit<Timers>().pool.remove(index);
}

u64 Timers::hash() const {
  return hash_pool(*this, [&](HashPart part, u32 index) { return hash_by_layout(part, index, pool[index]); });
}

Timers::Saved Timers::describe() const { return {all_records(pool), pool.first_free}; }

void Timers::rebuild(const Saved& saved, const Objects& /*objects*/) {
  fill_pool(pool, "timer", saved.timers, saved.free_timer, [](const TimerRecord& timer, u32) {
    check_timer(timer.settings);
    check_seconds("elapsed", timer.elapsed, static_cast<double>(timer.settings.seconds));
    return timer;
  });
}

}  // namespace carom::core
