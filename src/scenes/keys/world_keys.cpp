// The world's settings, and what is done to a world as a whole.
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

const Table<WorldDef>& world_table(bool changing) {
  using Rows = std::vector<Table<WorldDef>::Row>;
  static const Form units{.kind = Kind::Text, .keywords = {"meters", "pixels"}};
  static const Form up{.kind = Kind::Text, .keywords = {"+y", "-y"}};
  static const Form mode{.kind = Kind::Text, .keywords = {"simulate", "detect"}};
  static const Form mix{.kind = Kind::Text, .keywords = {"average", "geometric", "min", "max", "product"}};
  static const Rows changeable{
      {{"hit_speed", &forms().amount, "Solids that collide faster than this give a hit event. Otherwise 1 m/s."},
       [](WorldDef& w, Value v) { w.hit_speed = v.real(); }},
      {{"friction_mix", &mix, "How the frictions of two surfaces make one."},
       [](WorldDef& w, Value v) { w.friction_mix = static_cast<Mix>(keyword(v, mix)); }},
      {{"restitution_mix", &mix, "How the restitutions of two surfaces make one."},
       [](WorldDef& w, Value v) { w.restitution_mix = static_cast<Mix>(keyword(v, mix)); }},
      {{"gravity", &forms().vector, "In units/s²."}, [](WorldDef& w, Value v) { w.gravity = v.vector(); }},
      {{"sleep", &forms().flag, "Whether resting bodies may sleep."},
       [](WorldDef& w, Value v) { w.can_sleep = v.flag(); }},
      {{"mode", &mode, "In detect mode events work, and dynamic bodies stay where they are put."},
       [](WorldDef& w, Value v) { w.mode = keyword(v, mode) == 0 ? Mode::Simulate : Mode::Detect; }},
  };
  static const Form span{.kind = Kind::List, .title = "[min, max]", .item = &forms().number, .fewest = 2, .most = 2};
  static const Rows fixed{
      {{"units", &units, "Meters: y up, gravity [0, -9.8]. Pixels: y down, 100 units a metre, gravity [0, 980]."},
       [](WorldDef& w, Value v) { w = keyword(v, units) == 0 ? meters : pixels; }},
      {{"units_per_meter", &forms().amount, "Scales the engine's tolerances, and densities."},
       [](WorldDef& w, Value v) { w.units_per_meter = v.real(); }},
      {{"up", &up, "Which way is up."},
       [](WorldDef& w, Value v) { w.up = keyword(v, up) == 0 ? Up::PositiveY : Up::NegativeY; }},
      {{"wrap_x", &span, "The world repeats between these, for the bodies that wrap."},
       [](WorldDef& w, Value v) { w.wrap_x = Limits{v.vector().x, v.vector().y}; }},
  };
  static const Table<WorldDef> whole("world", joined(fixed, changeable));
  static const Table<WorldDef> change("world_change", changeable);
  return changing ? change : whole;
}

const Table<Explosion>& explosion_table() {
  static const Table<Explosion> table(
      "explosion",
      {
          {{"center", &forms().vector, "In world coordinates."}, [](Explosion& e, Value v) { e.center = v.vector(); }},
          {{"radius", &forms().amount, "Where the impulse has faded to nothing.", true},
           [](Explosion& e, Value v) { e.radius = v.real(); }},
          {{"impulse_per_length", &forms().number, "For each unit of a collider's width. A negative one pulls.", true},
           [](Explosion& e, Value v) { e.impulse_per_length = v.real(); }},
          {{"mask", &forms().names, "The layers that it pushes. Otherwise all."}},
          {{"cover", &forms().names, "The layers on which static and kinematic solids shield what is behind them."}},
      });
  return table;
}

}  // namespace

const Form& world_form() { return world_table(false).form(); }
const Form& world_change_form() { return world_table(true).form(); }
const Form& explosion_form() { return explosion_table().form(); }

const Form& pair_form() {
  static const Form pair{.kind = Kind::List, .title = "[name, name]", .item = &forms().name, .fewest = 2, .most = 2};
  return pair;
}

WorldDef read_world(Value object) { return world_table(false).read_over(object); }

void change_world(World& world, Value object) {
  const WorldDef changed = world_table(true).read_over(object);
  if (object.has("gravity")) world.set_gravity(changed.gravity);
  if (object.has("sleep")) world.set_can_sleep(changed.can_sleep);
  if (object.has("mode")) world.set_mode(changed.mode);
  if (object.has("hit_speed")) world.set_hit_speed(*changed.hit_speed);
  if (object.has("friction_mix")) world.set_friction_mix(changed.friction_mix);
  if (object.has("restitution_mix")) world.set_restitution_mix(changed.restitution_mix);
}

void ignore_pair(NamedWorld& named, Value pair, bool ignored) {
  check(pair, pair_form());
  const Body a = named.body(pair.at(0)), b = named.body(pair.at(1));
  on_behalf_of(pair, [&] { named.world.ignore(a, b, ignored); });
}

void explode(NamedWorld& named, Value object) {
  Explosion explosion = explosion_table().read_over(object);
  if (const Value mask = object.find("mask")) explosion.mask = named.layers(mask);
  if (const Value cover = object.find("cover")) explosion.cover = named.layers(cover);
  named.world.explode(explosion);
}

}  // namespace carom::io
