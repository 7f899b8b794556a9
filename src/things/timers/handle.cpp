// The public `Timer`, and the members of `World` that give one.
#include "things/lookup.hpp"
#include "things/timers/timers.hpp"

namespace carom {

using namespace core;
using namespace core::command;

Timer World::add_timer(const TimerDef& timer) { return add_thing(*this, AddTimer{timer}); }
Timer World::timer(TimerId id) const { return Access::handle(Access::engine(*this), id); }
std::vector<Timer> World::timers() const { return all_handles<Timers>(*this); }

bool Timer::exists() const { return Access::is_current(*this) && holds<Timers>(engine_->state, id_); }
void Timer::remove() const { send<RemoveTimer>(*this); }
Tag Timer::tag() const { return ThingReading<Timers>(*this).record().settings.tag; }

float Timer::remaining() const {
  const StandardFloats floats;
  const TimerRecord& timer = ThingReading<Timers>(*this).record();
  return static_cast<float>(static_cast<double>(timer.settings.seconds) - timer.elapsed);
}

}  // namespace carom
