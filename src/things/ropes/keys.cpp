// The keys of a rope, as it is made and as a script sets them, and those of a cable.
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"

namespace carom::io {
namespace {

struct RopeDraft : RopeDef {
  NamedWorld& named;
};

void pin(NamedWorld& named, RopeEnd& end, Value place) {
  if (place.is_null()) {
    end = {.loose = true};
  } else if (place.kind() == Kind::Text) {
    end = {.body = named.body(place), .held = end.held};
  } else {
    end = {.point = place.vector()};
  }
}

void offset(RopeEnd& end, Value point) {
  if (!end.body) point.fail("is for an end that is pinned to a body");
  end.point = point.vector();
}

const Table<RopeDraft>& rope_table(bool changing) {
  using Rows = std::vector<Table<RopeDraft>::Row>;
  const CommonForms& f = forms();
  static const Form end{.title = "a body's name, [x, y]", .nullable = true, .alternatives = {&f.name, &f.vector}};
  static const Form segments{.kind = Kind::Number, .low = 1, .high = 1e6, .whole = true};
  static const Form iterations{.kind = Kind::Number, .low = 1, .high = 1000, .whole = true};
  static const Rows fixed{
      {{"name", &f.name_or_null, "Unique among ropes. Only named ropes appear in a trace."}},
      {{"straight", &f.flag, "It starts on the line from its head to its tail, and not hanging down."},
       [](RopeDraft& r, Value v) { r.straight = v.flag(); }},
  };
  static const Rows changeable{
      {{"head", &end, "A body or a point to which it is pinned. Null is loose."},
       [](RopeDraft& r, Value v) { pin(r.named, r.head, v); }},
      {{"tail", &end, "The same for its other end, which is otherwise loose."},
       [](RopeDraft& r, Value v) { pin(r.named, r.tail, v); }},
      {{"head_offset", &f.vector, "Where on its body the head is pinned."},
       [](RopeDraft& r, Value v) { offset(r.head, v); }},
      {{"tail_offset", &f.vector, "Where on its body the tail is pinned."},
       [](RopeDraft& r, Value v) { offset(r.tail, v); }},
      {{"head_held", &f.flag, "The tether leaves this arcade body where it is."},
       [](RopeDraft& r, Value v) { r.head.held = v.flag(); }},
      {{"tail_held", &f.flag, "The tether leaves this arcade body where it is."},
       [](RopeDraft& r, Value v) { r.tail.held = v.flag(); }},
      {{"segments", &segments, "It has one node more."},
       [](RopeDraft& r, Value v) { r.segments = static_cast<int>(v.number()); }},
      {{"segment_length", &f.amount, "Otherwise 0.3 m."}, [](RopeDraft& r, Value v) { r.segment_length = v.real(); }},
      {{"gravity", &f.number, "Toward down. Otherwise 15 m/s²."}, [](RopeDraft& r, Value v) { r.gravity = v.real(); }},
      {{"damping", &f.fraction, "The share of its motion that a node keeps in each step."},
       [](RopeDraft& r, Value v) { r.damping = v.real(); }},
      {{"timed_damping", &f.flag, "Makes that the share kept in each 1/60 s."},
       [](RopeDraft& r, Value v) { r.timed_damping = v.flag(); }},
      {{"iterations", &iterations, "More of them make it stretch less."},
       [](RopeDraft& r, Value v) { r.iterations = static_cast<int>(v.number()); }},
      {{"max_length", &f.amount, "Above 0, a tether keeps the two ends at most this far apart."},
       [](RopeDraft& r, Value v) { r.max_length = v.real(); }},
      {{"mask", &f.names, "The layers of the solids that it lies on."},
       [](RopeDraft& r, Value v) { r.mask = r.named.layers(v); }},
      {{"radius", &f.amount, "How far the nodes keep from those solids. Otherwise 2 cm."},
       [](RopeDraft& r, Value v) { r.radius = v.real(); }},
  };
  static const Table<RopeDraft> whole("rope", joined(fixed, changeable));
  static const Table<RopeDraft> change(
      "rope_change",
      joined(changeable, {{{"length", &f.amount, "Reels it: the segments share this, and a tether takes it."}}}));
  return changing ? change : whole;
}

void add_rope(NamedWorld& named, Value object) {
  RopeDraft draft{{}, named};
  rope_table(false).read(object, draft);
  named.name(on_behalf_of(object, [&] { return named.world.add_rope(draft); }), object);
}

struct CableDraft : CableDef {
  NamedWorld& named;
};

const Table<CableDraft>& cable_table() {
  using D = CableDraft;
  const CommonForms& f = forms();
  static const Form end{.title = "a body's name, [x, y]", .nullable = true, .alternatives = {&f.name, &f.vector}};
  static const Form points = list_of(f.vector);
  static const Table<D> table(
      "cable",
      {{{"name", &f.name_or_null, "Its links are the bodies name/0, name/1 and so on, and its joints likewise."}},
       {{"head", &end, "A body or a point to which it is tied.", true}, [](D& c, Value v) { pin(c.named, c.head, v); }},
       {{"tail", &end, "The same for its other end, which is otherwise loose."},
        [](D& c, Value v) { pin(c.named, c.tail, v); }},
       {{"head_offset", &f.vector, "Where on its body the head is tied."}, [](D& c, Value v) { offset(c.head, v); }},
       {{"tail_offset", &f.vector, "Where on its body the tail is tied."}, [](D& c, Value v) { offset(c.tail, v); }},
       {{"points", &points, "The way that it first takes between its ends."},
        [](D& c, Value list) {
          for (const Value point : list) c.points.push_back(point.vector());
        }},
       {{"length", &f.amount, "Otherwise that of its way."}, [](D& c, Value v) { c.length = v.real(); }},
       {{"link_length", &f.amount, "Otherwise 0.2 m."}, [](D& c, Value v) { c.link_length = v.real(); }},
       {{"radius", &f.amount, "Otherwise 2 cm."}, [](D& c, Value v) { c.radius = v.real(); }},
       {{"linear_density", &f.amount, "In kg for each metre."}, [](D& c, Value v) { c.linear_density = v.real(); }},
       {{"friction", &f.amount, "As a collider's."}, [](D& c, Value v) { c.friction = v.real(); }},
       {{"break_force", &f.amount, "It parts under more tension."}, [](D& c, Value v) { c.break_force = v.real(); }},
       {{"layer", &f.name, "The name of its layer."}, [](D& c, Value v) { c.layer = c.named.world.layer(v.text()); }},
       {{"mask", &f.names, "The layers that it meets. Otherwise all."},
        [](D& c, Value v) { c.mask = c.named.layers(v); }}});
  return table;
}

template <class Handle>
void name_in_turn(NamedWorld& named, Value name, const std::vector<Id<Handle>>& ids) {
  NameLog<Handle>& log = named.names.of<Handle>();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::string own = std::string(name.text()) + "/" + std::to_string(i);
    if (log.find(named.world, own).exists()) refuse_taken(log, name);
    log.give(own, ids[i], named.step);
  }
}

void add_cable(NamedWorld& named, Value object) {
  CableDraft draft{{}, named};
  cable_table().read(object, draft);
  const Cable cable = on_behalf_of(object, [&] { return named.world.add_cable(draft); });
  const Value name = object.find("name");
  if (!name || name.text().empty()) return;
  name_in_turn(named, name, cable.links);
  name_in_turn(named, name, cable.joints);
}

void change_rope(NamedWorld& named, Value name, Value object) {
  const Rope rope = named.find<Rope>(name);
  RopeDraft draft{rope.definition(), named};
  rope_table(true).read(object, draft);
  rope.set_definition(draft);
  if (const Value length = object.find("length")) rope.set_length(length.real());
}

void cut(NamedWorld& named, Value node) {
  named.name(named.find<Rope>(node.parent().find("rope")).cut(static_cast<int>(node.number())), node.parent());
}

}  // namespace

template <>
KindKeys keys_of<core::Ropes>() {
  const CommonForms& f = forms();
  static const Form ropes = list_of(rope_table(false).form());
  static const Form cables = list_of(cable_table().form());
  static const Form node{.kind = Kind::Number, .low = 0, .high = 1e7, .whole = true};
  return {
      .sections = {{{"ropes", &ropes, "Chains of points that hang and swing."}, "Adds ropes.", add_rope},
                   {{"cables", &cables, "Heavy ropes that do not stretch."}, "Adds cables.", add_cable}},
      .removal = {.row = {{"remove_rope", &f.name, "Removes a rope."},
                          [](NamedWorld& n, Value v) { n.find<Rope>(v).remove(); }},
                  .removes = true},
      .subject = Key{"rope", &f.name, "The rope to set or cut."},
      .change_form = &rope_table(true).form(),
      .change = change_rope,
      .actions = {{{{"cut", &node, "Parts the rope at this node, counting from 0 at its head."}, cut}, "rope", true},
                  {{{"name", &f.name, "For the piece that is cut off."}}, "cut"}}};
}

}  // namespace carom::io

carom::Rope carom::Scene::rope(std::string_view name) const {
  return data_->named.names.of<Rope>().find(world(), name);
}
std::string_view carom::Scene::name(RopeId id) const { return data_->named.names.of<Rope>().name(id); }
