// The keys of a timer.
#include "carom/rhythm.hpp"
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"

namespace carom::io {

namespace {

const Table<TimerDef>& timer_table() {
  const CommonForms& f = forms();
  static const Form tempo{.kind = Kind::Number, .low = 0.001, .high = 6e4};
  static const Table<TimerDef> table(
      "timer", {
                   {{"name", &f.name, "Its events carry it. It replaces a timer that has the same.", true}},
                   {{"tempo", &tempo, "In beats a minute. It fires after one beat."},
                    [](TimerDef& t, Value v) { t.seconds = static_cast<float>(Tempo{v.number()}.time_of(1)); }},
                   {{"seconds", &f.amount, "Until it fires."}, [](TimerDef& t, Value v) { t.seconds = v.real(); }},
                   {{"repeat", &f.flag, "Otherwise it fires once."}, [](TimerDef& t, Value v) { t.repeat = v.flag(); }},
               });
  return table;
}

void add_timer(NamedWorld& named, Value object) {
  const TimerDef definition = timer_table().read_over(object);
  if (object.has("seconds") == object.has("tempo")) object.fail(R"(needs either "seconds" or "tempo")");
  named.free_name<Timer>(object);
  named.name(on_behalf_of(object, [&] { return named.world.add_timer(definition); }), object);
}

}  // namespace

template <>
KindKeys keys_of<core::Timers>() {
  static const Form timers = list_of(timer_table().form());
  return {.sections = {{{"timers", &timers, "Each reports an event after a time."}, "Adds timers.", add_timer}},
          .removal = {{{"remove_timer", &forms().name, "Removes a timer."}, remove_unless_gone<Timer>}}};
}

}  // namespace carom::io

carom::Timer carom::Scene::timer(std::string_view name) const {
  return data_->named.names.of<Timer>().find(world(), name);
}
std::string_view carom::Scene::name(TimerId id) const { return data_->named.names.of<Timer>().name(id); }
