// The keys of paths, tweens and wobbles.
#include "scenes/keys/kind_keys.hpp"
#include "scenes/scene_data.hpp"

namespace carom::io {
namespace {

Key animation_name() { return {"name", &forms().name_or_null, "It replaces an animation that has the same."}; }

void read_points(PathDef& path, Value list) {
  for (const Value point : list) path.points.push_back(point.vector());
}

const Table<PathDef>& path_table() {
  const CommonForms& f = forms();
  static const Form points{.kind = Kind::List, .item = &f.vector, .fewest = 2};
  static const Form end{.kind = Kind::Text, .keywords = {"stop", "loop", "yoyo"}};
  static const Table<PathDef> table(
      "path", {
                  {animation_name()},
                  {{"body", &f.name, "The body that follows it.", true}},
                  {{"points", &points, "Relative to the body's parent, if it has one."}, read_points},
                  {{"navigate", &navigate_form(), "Finds the points, from where the body is."}},
                  {{"speed", &f.amount, "Otherwise 1 m/s."}, [](PathDef& p, Value v) { p.speed = v.real(); }},
                  {{"end", &end, "A loop goes on to the first point, and a yoyo goes back the way it came."},
                   [](PathDef& p, Value v) { p.end = static_cast<PathEnd>(keyword(v, end)); }},
                  {{"smoothing", &f.amount, "How far before and after a corner its rounding reaches."},
                   [](PathDef& p, Value v) { p.smoothing = v.real(); }},
                  {{"rotate", &f.flag, "Turns the body so that its top points the way it goes."},
                   [](PathDef& p, Value v) { p.rotate = v.flag(); }},
                  {{"start", &f.amount, "How far along it begins."}, [](PathDef& p, Value v) { p.start = v.real(); }},
              });
  return table;
}

void read_destination(TweenDef& tween, Value position) {
  if (position.parent().has("x") || position.parent().has("y")) position.fail(R"(cannot stand beside "x" or "y")");
  tween.x = position.vector().x;
  tween.y = position.vector().y;
}

const Table<TweenDef>& tween_table() {
  const CommonForms& f = forms();
  static const Form easing{.kind = Kind::Text, .keywords = {"linear", "in", "out", "in_out", "bounce", "elastic"}};
  static const Form runs{.kind = Kind::Number, .low = 0, .high = 1e9, .whole = true};
  static const Table<TweenDef> table(
      "tween",
      {
          {animation_name()},
          {{"body", &f.name, "The body that it moves."}},
          {{"position", &f.vector, "Where it ends, relative to the body's parent."}, read_destination},
          {{"x", &f.number, "Leaves y as it is."}, [](TweenDef& t, Value v) { t.x = v.real(); }},
          {{"y", &f.number, "Leaves x as it is."}, [](TweenDef& t, Value v) { t.y = v.real(); }},
          {{"angle", &f.degrees, "In degrees. Whole turns count."},
           [](TweenDef& t, Value v) { t.angle = v.radians(); }},
          {{"scale", &f.vector, "At which it ends."}, [](TweenDef& t, Value v) { t.scale = v.vector(); }},
          {{"duration", &f.amount, "Of one run."}, [](TweenDef& t, Value v) { t.duration = v.real(); }},
          {{"delay", &f.amount, "Before the first run."}, [](TweenDef& t, Value v) { t.delay = v.real(); }},
          {{"easing", &easing, "The curve that it follows."},
           [](TweenDef& t, Value v) { t.easing = static_cast<Easing>(keyword(v, easing)); }},
          {{"runs", &runs, "0 repeats for ever."}, [](TweenDef& t, Value v) { t.runs = static_cast<int>(v.number()); }},
          {{"yoyo", &f.flag, "Every second run goes backward."}, [](TweenDef& t, Value v) { t.yoyo = v.flag(); }},
      });
  return table;
}

const Table<WobbleDef>& wobble_table() {
  const CommonForms& f = forms();
  static const Form angle{.kind = Kind::Number, .low = -180, .high = 180};
  static const Table<WobbleDef> table(
      "wobble",
      {
          {animation_name()},
          {{"body", &f.name, "The body that it rocks.", true}},
          {{"angle", &angle, "To each side, in degrees."}, [](WobbleDef& w, Value v) { w.angle = v.radians(); }},
          {{"distance", &f.number, "Up and down. Otherwise 4 cm."},
           [](WobbleDef& w, Value v) { w.distance = v.real(); }},
          {{"speed", &f.amount, "At 1 it rocks there and back in two seconds."},
           [](WobbleDef& w, Value v) { w.speed = v.real(); }},
          {{"phase", &f.degrees, "In degrees. Otherwise one of its own."},
           [](WobbleDef& w, Value v) { w.phase = v.radians(); }},
      });
  return table;
}

const Table<Animation>& animation_change_table() {
  static const Table<Animation> table(
      "animation_change", {{{"time_scale", &forms().amount, "Its seconds for each of the world's. 0 pauses it."},
                            [](Animation& a, Value v) { a.set_time_scale(v.real()); }}});
  return table;
}

template <class Definition>
void add_animation(NamedWorld& named, Value object, Definition definition, Animation (World::*add)(const Definition&)) {
  if (const Value body = object.find("body")) definition.body = named.body(body);
  named.free_name<Animation>(object);
  named.name(on_behalf_of(object, [&] { return (named.world.*add)(definition); }), object);
}

void add_path(NamedWorld& named, Value object) {
  PathDef path = path_table().read_over(object);
  const Value errand = object.find("navigate");
  if (object.has("points") == static_cast<bool>(errand)) object.fail(R"(needs either "points" or "navigate")");
  if (errand) {
    const Body body = named.body(object.find("body"));
    path.points = on_behalf_of(errand, [&] { return navigate(named, body, errand); });
    // A route may exist by the time the action runs, so the rehearsal continues as if there were one.
    if (path.points.empty() && named.rehearsing) path.points = {{0, 0}, {1, 0}};
    if (path.points.empty()) return named.free_name<Animation>(object);
  }
  add_animation(named, object, std::move(path), &World::add_path);
}

void add_tween(NamedWorld& named, Value object) {
  add_animation(named, object, tween_table().read_over(object), &World::add_tween);
}
void add_wobble(NamedWorld& named, Value object) {
  add_animation(named, object, wobble_table().read_over(object), &World::add_wobble);
}

void change_animation(NamedWorld& named, Value name, Value object) {
  if (named.is_gone<Animation>(name)) return;
  Animation animation = named.find<Animation>(name);
  animation_change_table().read(object, animation);
}

}  // namespace

template <>
KindKeys keys_of<core::Animations>() {
  const CommonForms& f = forms();
  static const Form paths = list_of(path_table().form()), tweens = list_of(tween_table().form()),
                    wobbles = list_of(wobble_table().form());
  return {.sections = {{{"paths", &paths, "Each moves a body along a line."}, "Adds paths.", add_path},
                       {{"tweens", &tweens, "Each takes a body to a place, an angle or a scale."},
                        "Adds tweens.",
                        add_tween},
                       {{"wobbles", &wobbles, "Each rocks an idle body."}, "Adds wobbles.", add_wobble}},
          .removal = {{{"remove_animation", &f.name, "Removes a path, a tween or a wobble."},
                       remove_unless_gone<Animation>}},
          .subject = Key{"animation", &f.name, "The path, tween or wobble to set."},
          .change_form = &animation_change_table().form(),
          .change = change_animation};
}

}  // namespace carom::io

carom::Animation carom::Scene::animation(std::string_view name) const {
  return data_->named.names.of<Animation>().find(world(), name);
}
std::string_view carom::Scene::name(AnimationId id) const { return data_->named.names.of<Animation>().name(id); }
