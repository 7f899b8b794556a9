// The keys of a soft body, as it is made and as a script sets them.
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"

namespace carom::io {
namespace {

struct SoftDraft : SoftBodyDef {
  NamedWorld& named;
};

const Form& attachment_form() {
  const CommonForms& f = forms();
  static const Form form{.kind = Kind::Object,
                         .title = "attachment",
                         .keys = {{"body", &f.name_or_null, "Otherwise the world."},
                                  {"point", &f.vector, "In the world. Otherwise where the body is."},
                                  {"radius", &f.amount, "The nodes within it are fixed, or else the nearest."}}};
  return form;
}

void attach_all(NamedWorld& named, SoftBody soft_body, Value list) {
  for (const Value object : list) {
    std::vector<Value> found(attachment_form().keys.size());
    match_keys(object, attachment_form(), found);
    const BodyId body = object.has("body") ? named.body_or_none(object.find("body")) : BodyId{};
    if (!body && !object.has("point")) object.fail(R"(needs a "body" or a "point")");
    const Vec2 point = object.has("point") ? object.find("point").vector() : named.world.body(body).position();
    on_behalf_of(object,
                 [&] { soft_body.attach(body, point, object.has("radius") ? object.find("radius").real() : 0); });
  }
}

template <float SoftMaterial::* Member>
void read_material(SoftDraft& draft, Value value) {
  draft.material.*Member = value.real();
}

const Table<SoftDraft>& soft_table(bool changing) {
  using D = SoftDraft;
  using Rows = std::vector<Table<D>::Row>;
  const CommonForms& f = forms();
  static const Form attachments = list_of(attachment_form());
  static const Rows changeable{
      {{"position", &f.vector, "Of its shape, and later of its centre of mass."},
       [](D& d, Value v) { d.position = v.vector(); }},
      {{"velocity", &f.vector, "In units a second."}, [](D& d, Value v) { d.velocity = v.vector(); }},
      {{"angular_velocity", &f.degrees, "In degrees a second."},
       [](D& d, Value v) { d.angular_velocity = v.radians(); }},
      {{"density", &f.amount, "In kg per square metre."}, read_material<&SoftMaterial::density>},
      {{"stiffness", &f.amount, "Young's modulus, in N/m."}, read_material<&SoftMaterial::stiffness>},
      {{"poisson", &f.amount, "Poisson's ratio, up to 0.95."}, read_material<&SoftMaterial::poisson>},
      {{"damping", &f.amount, "The damping ratio of its slowest wobble."}, read_material<&SoftMaterial::damping>},
      {{"friction", &f.amount, "As a collider's."}, read_material<&SoftMaterial::friction>},
      {{"pressure", &f.amount, "In N/m: of the gas in its holes, or else in all of it."},
       read_material<&SoftMaterial::pressure>},
      {{"yield_strain", &f.amount, "A strain beyond this leaves a dent."}, read_material<&SoftMaterial::yield_strain>},
      {{"tear_strain", &f.amount, "It tears where it is stretched by more."},
       read_material<&SoftMaterial::tear_strain>},
      {{"layer", &f.name, "The name of its layer."}, [](D& d, Value v) { d.layer = d.named.world.layer(v.text()); }},
      {{"mask", &f.names, "The layers that it meets. Otherwise all."},
       [](D& d, Value v) { d.mask = d.named.layers(v); }},
      {{"attach", &attachments, "Fixes some of its nodes to bodies or to the world."}},
  };
  static const Rows fixed{{{"name", &f.name_or_null, "Unique among soft bodies. Only named ones appear in a trace."}},
                          {{"spacing", &f.amount, "Between its nodes. Otherwise about a sixth of its size."},
                           [](D& d, Value v) { d.spacing = v.real(); }}};
  static const Table<D> whole("soft_body", joined(joined(fixed, rows_of_shape<D>()), changeable));
  static const Table<D> change("soft_body_change", changeable);
  return changing ? change : whole;
}

void add_soft_body(NamedWorld& named, Value object) {
  SoftDraft draft{{}, named};
  soft_table(false).read(object, draft);
  ColliderDef placed = read_shape(named, object);
  draft.shape = std::move(placed.shape);
  draft.position += placed.offset;
  draft.angle = placed.angle;
  const SoftBody soft_body = on_behalf_of(object, [&] { return named.world.add_soft_body(draft); });
  named.name(soft_body, object);
  if (const Value list = object.find("attach")) attach_all(named, soft_body, list);
}

void change_soft_body(NamedWorld& named, Value name, Value object) {
  const SoftBody soft_body = named.find<SoftBody>(name);
  SoftDraft draft{{.material = soft_body.material(), .layer = soft_body.layer(), .mask = soft_body.mask()}, named};
  soft_table(true).read(object, draft);
  soft_body.set_material(draft.material);
  soft_body.set_layers(draft.layer, draft.mask);
  if (object.has("position")) soft_body.set_position(draft.position);
  if (object.has("velocity")) soft_body.set_velocity(draft.velocity);
  if (object.has("angular_velocity")) soft_body.set_angular_velocity(draft.angular_velocity);
  if (const Value list = object.find("attach")) attach_all(named, soft_body, list);
}

SoftBody soft_body_beside(const NamedWorld& named, Value key) {
  return named.find<SoftBody>(key.parent().find("soft_body"));
}

}  // namespace

template <>
KindKeys keys_of<core::SoftBodies>() {
  const CommonForms& f = forms();
  static const Form soft_bodies = list_of(soft_table(false).form());
  static const Form stroke{.kind = Kind::List, .title = "[[x, y], [x, y]]", .item = &f.vector, .fewest = 2, .most = 2};
  return {
      .sections = {{{"soft_bodies", &soft_bodies, "Bodies that bend and squash."}, "Adds soft bodies.", add_soft_body}},
      .removal = {.row = {{"remove_soft_body", &f.name, "Removes a soft body."},
                          [](NamedWorld& n, Value v) { n.find<SoftBody>(v).remove(); }},
                  .removes = true},
      .subject = Key{"soft_body", &f.name, "The soft body to set, cut or detach."},
      .change_form = &soft_table(true).form(),
      .change = change_soft_body,
      .actions = {{{{"cut_along", &stroke, "Cuts the soft body along a stroke."},
                    [](NamedWorld& n, Value v) { soft_body_beside(n, v).cut(v.at(0).vector(), v.at(1).vector()); }},
                   "soft_body"},
                  {{{"detach", &f.name_or_null, "Frees the soft body from that body, or from the world."},
                    [](NamedWorld& n, Value v) { soft_body_beside(n, v).detach(n.body_or_none(v)); }},
                   "soft_body"}}};
}

}  // namespace carom::io

carom::SoftBody carom::Scene::soft_body(std::string_view name) const {
  return data_->named.names.of<SoftBody>().find(world(), name);
}
std::string_view carom::Scene::name(SoftBodyId id) const { return data_->named.names.of<SoftBody>().name(id); }
