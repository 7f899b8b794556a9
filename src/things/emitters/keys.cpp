// The keys of an emitter, as it is made and as a script sets them.
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"

namespace carom::io {
namespace {

const Table<EmitterDef>& emitter_table(bool changing) {
  const CommonForms& f = forms();
  static const Form spread{.kind = Kind::Number, .low = 0, .high = 360};
  static const Form capacity{.kind = Kind::Number, .low = 1, .high = 1e7, .whole = true};
  static const Form seed{.kind = Kind::Number, .low = 0, .high = 0xffffffff, .whole = true};
  static const std::vector<Table<EmitterDef>::Row> changeable{
      {{"body", &f.name_or_null, "The body in whose coordinates its position and angle are."}},
      {{"position", &f.vector, "Where particles are born."}, [](EmitterDef& e, Value v) { e.position = v.vector(); }},
      {{"rate", &f.amount, "Particles a second."}, [](EmitterDef& e, Value v) { e.rate = v.real(); }},
      {{"lifetime", &f.amount, "In seconds."}, [](EmitterDef& e, Value v) { e.lifetime = v.real(); }},
      {{"speed", &f.amount, "Each particle has from half of it to all of it. Otherwise 1 m/s."},
       [](EmitterDef& e, Value v) { e.speed = v.real(); }},
      {{"angle", &f.degrees, "The middle of the spread, in degrees. 0 is up."},
       [](EmitterDef& e, Value v) { e.angle = v.direction(); }},
      {{"spread", &spread, "The whole width of the fan, in degrees."},
       [](EmitterDef& e, Value v) { e.spread = v.radians(); }},
      {{"gravity", &f.number, "Toward down."}, [](EmitterDef& e, Value v) { e.gravity = v.real(); }},
      {{"start_scale", &f.amount, "At birth."}, [](EmitterDef& e, Value v) { e.start_scale = v.real(); }},
      {{"end_scale", &f.amount, "At the end of life."}, [](EmitterDef& e, Value v) { e.end_scale = v.real(); }},
      {{"start_opacity", &f.fraction, "At birth."}, [](EmitterDef& e, Value v) { e.start_opacity = v.real(); }},
      {{"end_opacity", &f.fraction, "At the end of life."}, [](EmitterDef& e, Value v) { e.end_opacity = v.real(); }},
      {{"capacity", &capacity, "The most that live at once."},
       [](EmitterDef& e, Value v) { e.capacity = static_cast<int>(v.number()); }},
      {{"seed", &seed, "The same seed and settings make the same particles."},
       [](EmitterDef& e, Value v) { e.seed = static_cast<std::uint32_t>(v.number()); }},
      {{"rewinds", &f.flag, "Otherwise its particles are left out of snapshots, saves and the hash."},
       [](EmitterDef& e, Value v) { e.rewinds = v.flag(); }},
  };
  static const Table<EmitterDef> whole("emitter",
                                       joined({{{"name", &f.name_or_null, "Unique among emitters."}}}, changeable));
  static const Table<EmitterDef> change("emitter_change", changeable);
  return changing ? change : whole;
}

EmitterDef read_emitter(const NamedWorld& named, Value object, bool changing, const EmitterDef& start) {
  EmitterDef definition = emitter_table(changing).read_over(object, start);
  if (const Value body = object.find("body")) definition.body = named.body_or_none(body);
  return definition;
}

void add_emitter(NamedWorld& named, Value object) {
  const EmitterDef definition = read_emitter(named, object, false, {});
  named.name(on_behalf_of(object, [&] { return named.world.add_emitter(definition); }), object);
}

void change_emitter(NamedWorld& named, Value name, Value object) {
  if (named.is_gone<Emitter>(name)) return;
  const Emitter emitter = named.find<Emitter>(name);
  emitter.set_definition(read_emitter(named, object, true, emitter.definition()));
}

void burst(NamedWorld& named, Value count) {
  const Value name = count.parent().find("emitter");
  if (!named.is_gone<Emitter>(name)) named.find<Emitter>(name).burst(static_cast<int>(count.number()));
}

}  // namespace

template <>
KindKeys keys_of<core::Emitters>() {
  const CommonForms& f = forms();
  static const Form emitters = list_of(emitter_table(false).form());
  static const Form count{.kind = Kind::Number, .low = 0, .high = 1e7, .whole = true};
  return {
      .sections = {{{"emitters", &emitters, "Sources of particles."}, "Adds emitters.", add_emitter}},
      .removal = {{{"remove_emitter", &f.name, "Removes an emitter with its particles."}, remove_unless_gone<Emitter>}},
      .subject = Key{"emitter", &f.name, "The emitter to set or to burst."},
      .change_form = &emitter_table(true).form(),
      .change = change_emitter,
      .actions = {{{{"burst", &count, "That many particles are born in this step."}, burst}, "emitter"}}};
}

}  // namespace carom::io

carom::Emitter carom::Scene::emitter(std::string_view name) const {
  return data_->named.names.of<Emitter>().find(world(), name);
}
std::string_view carom::Scene::name(EmitterId id) const { return data_->named.names.of<Emitter>().name(id); }
