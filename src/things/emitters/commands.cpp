// The commands on emitters.
#include "base/checks.hpp"
#include "things/emitters/emitters.hpp"
#include "things/lookup.hpp"

namespace carom::core::command {

namespace {

EmitterDef checked_with_bodies(const Objects& objects, const EmitterDef& definition) {
  if (definition.body) index_of(objects, definition.body);
  return checked_emitter(definition, objects.tolerances);
}

}  // namespace

EmitterId execute(Edit& edit, const AddEmitter& command) {
  auto& pool = edit.state.things.edit<Emitters>().pool;
  EmitterRecord emitter{.settings = checked_with_bodies(edit.objects, command.emitter)};
  check_count("emitters", pool.count + 1);
  edit.state.things.edit<Emitters>().exchange_capacity(0, emitter.settings.capacity);
  aim_emitter(edit.objects, emitter);
  return pool.id_of(pool.add(emitter));
}

void execute(Edit& edit, const SetEmitter& command) {
  Emitters& emitters = edit.state.things.edit<Emitters>();
  const u32 index = index_in<Emitters>(edit.state, command.emitter);
  const BodyId body = emitters.pool[index].settings.body;
  // An emitter whose body is gone can still be changed while it dies out.
  const EmitterDef settings = command.settings.body == body ? checked_emitter(command.settings, edit.objects.tolerances)
                                                            : checked_with_bodies(edit.objects, command.settings);
  emitters.exchange_capacity(emitters.pool[index].settings.capacity, settings.capacity);
  EmitterRecord& emitter = emitters.pool.edit(index);
  if (settings.rewinds != emitter.settings.rewinds)
    clear_particles(emitters, edit.engine.transient.edit<FleetingParticles>(), index);
  emitter.settings = settings;
  if (aim_emitter(edit.objects, emitter)) emitter.orphaned = 0;
}

void execute(Edit& edit, const Burst& command) {
  const u32 index = index_in<Emitters>(edit.state, command.emitter);
  check_between("count", static_cast<float>(command.count), 0, most_particles);
  EmitterRecord& emitter = edit.state.things.edit<Emitters>().pool.edit(index);
  emitter.burst = std::min(emitter.burst + static_cast<u32>(command.count), most_particles);
  aim_emitter(edit.objects, emitter);
  if (command.count > 0) emitter.orphaned = 0;
}

void execute(Edit& edit, const RemoveEmitter& command) {
  remove_emitter(edit.state.things.edit<Emitters>(), edit.engine.transient.edit<FleetingParticles>(),
                 index_in<Emitters>(edit.state, command.emitter));
}

}  // namespace carom::core::command
