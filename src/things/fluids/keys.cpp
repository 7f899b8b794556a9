// The keys of a fluid, as it is made and as a script sets them.
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"

namespace carom::io {
namespace {

struct FluidDraft : FluidDef {
  NamedWorld& named;
  std::optional<std::vector<Spout>> spouts{};
};

struct SpoutDraft : Spout {
  NamedWorld& named;
};

const Table<SpoutDraft>& spout_table() {
  const CommonForms& f = forms();
  static const Table<SpoutDraft> table("spout", {{{"body", &f.name_or_null, "The body that it moves with."},
                                                  [](SpoutDraft& s, Value v) { s.body = s.named.body_or_none(v); }},
                                                 {{"position", &f.vector, "On that body, or else in the world."},
                                                  [](SpoutDraft& s, Value v) { s.position = v.vector(); }},
                                                 {{"velocity", &f.vector, "Of the stream.", true},
                                                  [](SpoutDraft& s, Value v) { s.velocity = v.vector(); }},
                                                 {{"width", &f.amount, "Of the stream. Otherwise one particle."},
                                                  [](SpoutDraft& s, Value v) { s.width = v.real(); }}});
  return table;
}

void read_spouts(FluidDraft& draft, Value list) {
  draft.spouts.emplace();
  for (const Value object : list) {
    SpoutDraft spout{{}, draft.named};
    spout_table().read(object, spout);
    draft.spouts->push_back(spout);
  }
}

const Table<FluidDraft>& fluid_table(bool changing) {
  using D = FluidDraft;
  using Rows = std::vector<Table<D>::Row>;
  const CommonForms& f = forms();
  static const Form kind{.kind = Kind::Text, .keywords = {"water", "sand"}};
  static const Form capacity{.kind = Kind::Number, .low = 1, .high = 2e6, .whole = true};
  static const Form spouts = list_of(spout_table().form());
  static const Rows changeable =
      joined(rows_of_shape<D>(),
             {
                 {{"position", &f.vector, "Of the shape that is filled."}},
                 {{"velocity", &f.vector, "Of the particles that fill it."}},
                 {{"kind", &kind, "Sand has friction."},
                  [](D& d, Value v) { d.kind = static_cast<FluidKind>(keyword(v, kind)); }},
                 {{"density", &f.amount, "In kg per square metre."}, [](D& d, Value v) { d.density = v.real(); }},
                 {{"viscosity", &f.amount, "Kinematic, in square metres a second."},
                  [](D& d, Value v) { d.viscosity = v.real(); }},
                 {{"surface_tension", &f.amount, "In newtons."}, [](D& d, Value v) { d.surface_tension = v.real(); }},
                 {{"friction", &f.amount, "Of sand."}, [](D& d, Value v) { d.friction = v.real(); }},
                 {{"compression", &f.fraction, "The mean share of its volume that it may lose under load."},
                  [](D& d, Value v) { d.compression = v.real(); }},
                 {{"layer", &f.name, "The name of its layer."},
                  [](D& d, Value v) { d.layer = d.named.world.layer(v.text()); }},
                 {{"mask", &f.names, "The layers that it meets. Otherwise all."},
                  [](D& d, Value v) { d.mask = d.named.layers(v); }},
                 {{"drains", &f.names, "The layers of the triggers that take its particles away."},
                  [](D& d, Value v) { d.drains = d.named.layers(v); }},
                 {{"capacity", &capacity, "The most particles that it holds."},
                  [](D& d, Value v) { d.capacity = static_cast<int>(v.number()); }},
                 {{"spouts", &spouts, "Each pours a stream."}, read_spouts},
             });
  static const Table<D> whole(
      "fluid", joined({{{"name", &f.name_or_null, "Unique among fluids. Only named ones appear in a trace."}},
                       {{"spacing", &f.amount, "Between its particles. Otherwise 0.1 m."},
                        [](D& d, Value v) { d.spacing = v.real(); }}},
                      changeable));
  static const Table<D> change("fluid_change", changeable);
  return changing ? change : whole;
}

void supply(NamedWorld& named, Fluid fluid, const FluidDraft& draft, Value object) {
  if (draft.spouts) fluid.set_spouts(*draft.spouts);
  if (std::ranges::none_of(shape_keys, [&](std::string_view key) { return object.has(key); })) return;
  const ColliderDef placed = read_shape(named, object);
  fluid.fill(placed.shape, {vector_or_zero(object, "position") + placed.offset, placed.angle},
             vector_or_zero(object, "velocity"));
}

void add_fluid(NamedWorld& named, Value object) {
  // A scene says how much it wants by what it fills.
  FluidDraft draft{{.capacity = object.has("spouts") ? FluidDef{}.capacity : 2'000'000}, named};
  fluid_table(false).read(object, draft);
  on_behalf_of(object, [&] {
    const Fluid fluid = named.world.add_fluid(draft);
    named.name(fluid, object);
    supply(named, fluid, draft, object);
  });
}

void change_fluid(NamedWorld& named, Value name, Value object) {
  const Fluid fluid = named.find<Fluid>(name);
  FluidDraft draft{fluid.definition(), named};
  fluid_table(true).read(object, draft);
  fluid.set_definition(draft);
  supply(named, fluid, draft, object);
}

}  // namespace

template <>
KindKeys keys_of<core::Fluids>() {
  static const Form fluids = list_of(fluid_table(false).form());
  return {.sections = {{{"fluids", &fluids, "Water and sand."}, "Adds fluids.", add_fluid}},
          .removal = {.row = {{"remove_fluid", &forms().name, "Removes a fluid."},
                              [](NamedWorld& n, Value v) { n.find<Fluid>(v).remove(); }},
                      .removes = true},
          .subject = Key{"fluid", &forms().name, "The fluid to set."},
          .change_form = &fluid_table(true).form(),
          .change = change_fluid};
}

}  // namespace carom::io

carom::Fluid carom::Scene::fluid(std::string_view name) const {
  return data_->named.names.of<Fluid>().find(world(), name);
}
std::string_view carom::Scene::name(FluidId id) const { return data_->named.names.of<Fluid>().name(id); }
