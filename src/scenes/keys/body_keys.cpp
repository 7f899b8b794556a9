// The keys of a body, as it is made and as a script sets them.
#include "edit/handles.hpp"
#include "edit/set_property.hpp"
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

struct NewBody : BodyDef {
  NamedWorld& named;
  std::vector<ColliderDef> colliders{};
};

struct OldBody : Body {
  NamedWorld& named;
};

/// A key that can be given to a new body and set on an old one.
struct BodyKey {
  Key key;
  Table<NewBody>::Apply define;
  Table<OldBody>::Apply set;
};

const Form& type_form() {
  static const Form form{.kind = Kind::Text, .keywords = {"dynamic", "static", "kinematic", "none", "arcade"}};
  return form;
}

BodyType type_of(Value value) {
  constexpr std::array types{BodyType::Dynamic, BodyType::Static, BodyType::Kinematic, BodyType::None,
                             BodyType::Arcade};
  return types[keyword(value, type_form())];
}

/// What a body is and whose it is come first, as the others depend on them.
std::vector<BodyKey> placing_keys() {
  const CommonForms& f = forms();
  return {
      {{"type", &type_form(), "With none it has no body: its colliders belong to the nearest body above it."},
       [](NewBody& b, Value v) { b.type = type_of(v); },
       [](OldBody& b, Value v) { b.set_type(type_of(v)); }},
      {{"enabled", &f.flag, "A body that is switched off is not simulated."},
       [](NewBody& b, Value v) { b.enabled = v.flag(); },
       [](OldBody& b, Value v) { b.set_enabled(v.flag()); }},
      {{"parent", &f.name_or_null, "The body to which its position, angle and scale are relative."},
       [](NewBody& b, Value v) { b.parent = b.named.body_or_none(v); },
       [](OldBody& b, Value v) { b.set_parent(b.named.body_or_none(v)); }},
      {{"position", &f.vector, "Setting it teleports the body, which keeps its speed."},
       [](NewBody& b, Value v) { b.position = v.vector(); },
       [](OldBody& b, Value v) { b.set_local_position(v.vector()); }},
      {{"angle", &f.degrees, "In degrees, turning +x toward +y."},
       [](NewBody& b, Value v) { b.angle = v.direction(); },
       [](OldBody& b, Value v) { b.set_local_angle(v.direction()); }},
      {{"scale", &f.vector, "Of its shapes and children. A negative one mirrors."},
       [](NewBody& b, Value v) { b.scale = v.vector(); },
       [](OldBody& b, Value v) { b.set_scale(v.vector()); }},
  };
}

template <class T>
T read_value(Value value) {
  if constexpr (std::is_same_v<T, float>) {
    return value.real();
  } else if constexpr (std::is_same_v<T, int>) {
    return static_cast<int>(value.number());
  } else if constexpr (std::is_same_v<T, bool>) {
    return value.flag();
  } else if constexpr (std::is_same_v<T, Vec2>) {
    return value.vector();
  } else {
    return value.is_null() ? std::nullopt : std::optional(value.vector());
  }
}

template <class T>
const Form& form_of(const core::Range& range) {
  const CommonForms& f = forms();
  static const Form whole{.kind = Kind::Number, .low = -2e9, .high = 2e9, .whole = true};
  if (std::is_same_v<T, int>) return whole;
  if (std::is_same_v<T, float>) return range.low >= 0 ? f.amount : f.number;
  return std::is_same_v<T, bool> ? f.flag : std::is_same_v<T, Vec2> ? f.vector : f.vector_or_null;
}

std::vector<BodyKey> property_keys() {
  std::vector<BodyKey> keys;
  core::for_each_property([&]<class Property> {
    using T = typename Property::Value;
    keys.push_back(
        {{Property::row.name, &form_of<T>(Property::row.range), Property::row.help},
         [](NewBody& b, Value v) { b.*Property::row.given = read_value<T>(v); },
         [](OldBody& b, Value v) { core::send<core::command::SetProperty<Property>, Body>(b, read_value<T>(v)); }});
  });
  return keys;
}

const Form& lock_form() {
  static const Form axis{.kind = Kind::Text, .keywords = {"x", "y"}};
  static const Form form = list_of(axis);
  return form;
}

bool has_axis(Value list, std::size_t axis) {
  bool found = false;
  for (const Value each : list) found = found || keyword(each, *lock_form().item) == axis;
  return found;
}

/// These come after the properties, since a new centre of mass changes the velocity.
std::vector<BodyKey> motion_keys() {
  const CommonForms& f = forms();
  return {
      {{"velocity", &f.vector, "In units/s."},
       [](NewBody& b, Value v) { b.velocity = v.vector(); },
       [](OldBody& b, Value v) { b.set_velocity(v.vector()); }},
      {{"angular_velocity", &f.degrees, "In degrees/s."},
       [](NewBody& b, Value v) { b.angular_velocity = v.radians(); },
       [](OldBody& b, Value v) { b.set_angular_velocity(v.radians()); }},
      {{"wrap", &wrap_form(), "With true it repeats with the world's wrap_x."},
       [](NewBody& b, Value v) { b.wrap = read_wrap(v); },
       [](OldBody& b, Value v) { b.set_wrap(read_wrap(v)); }},
      {{"lock", &lock_form(), "The axes along which it cannot move."},
       [](NewBody& b, Value v) {
         b.lock_x = has_axis(v, 0);
         b.lock_y = has_axis(v, 1);
       },
       [](OldBody& b, Value v) {
         b.set_lock_x(has_axis(v, 0));
         b.set_lock_y(has_axis(v, 1));
       }},
      {{"awake", &f.flag, "With false a dynamic body is stopped and asleep."},
       [](NewBody& b, Value v) { b.awake = v.flag(); },
       [](OldBody& b, Value v) { v.flag() ? b.wake() : b.sleep(); }},
  };
}

template <class Target>
std::vector<typename Table<Target>::Row> rows_of(typename Table<Target>::Apply BodyKey::* apply) {
  std::vector<typename Table<Target>::Row> rows;
  for (const BodyKey& each : joined(joined(placing_keys(), property_keys()), motion_keys()))
    rows.push_back({each.key, each.*apply});
  for (const Key& key : arcade_form().keys) rows.push_back({key});
  return rows;
}

void read_colliders(NewBody& body, Value list) {
  for (const Value collider : list) body.colliders.push_back(read_collider(body.named, collider));
}

const Table<NewBody>& new_body_table() {
  static const Form colliders = list_of(collider_form());
  static const std::vector<Table<NewBody>::Row> own{
      {{"name", &forms().name_or_null, "Unique among bodies. Only named bodies appear in a trace."}},
      {{"colliders", &colliders, "Its shapes."}, read_colliders},
  };
  static const Table<NewBody> table("body", joined(own, rows_of<NewBody>(&BodyKey::define)));
  return table;
}

const Table<OldBody>& old_body_table() {
  static const std::vector<Table<OldBody>::Row> own{
      {{"velocity_x", &forms().number, "Leaves the velocity along y as it is."},
       [](OldBody& b, Value v) { b.set_velocity({v.real(), b.definition().velocity.y}); }},
      {{"velocity_y", &forms().number, "Leaves the velocity along x as it is."},
       [](OldBody& b, Value v) { b.set_velocity({b.definition().velocity.x, v.real()}); }},
      {{"throttle", &pedal_form(), "Of a car."}},
      {{"steering", &pedal_form(), "Of a car."}},
      {{"input", &input_form(), "A platformer's buttons. Those that are left out are let go."}},
      {{"support", &forms().name_or_null, "A body that an arcade body touches on any side, and is to move with."},
       [](OldBody& b, Value v) { b.set_support(b.named.body_or_none(v)); }},
  };
  static const Table<OldBody> table("body_change", joined(rows_of<OldBody>(&BodyKey::set), own));
  return table;
}

void name_colliders(NamedWorld& named, Body body, Value list) {
  std::vector<Collider> colliders;
  std::size_t position = 0;
  for (const Value collider : list) {
    if (collider.has("name")) {
      if (colliders.empty()) colliders = body.colliders();
      named.name(colliders[position], collider);
    }
    ++position;
  }
}

}  // namespace

const Form& body_form() { return new_body_table().form(); }
const Form& body_change_form() { return old_body_table().form(); }

void add_body(NamedWorld& named, Value object) {
  NewBody definition{{}, named};
  new_body_table().read(object, definition);
  read_arcade(named, object, definition.arcade);
  const Body body = on_behalf_of(object, [&] { return named.world.add(definition, definition.colliders); });
  named.name(body, object);
  if (named.step == 0 && definition.arcade.platformer && !object.find("platformer").has("ladders")) {
    named.climbers.push_back(body.id());
  }
  if (const Value colliders = object.find("colliders")) name_colliders(named, body, colliders);
}

void change_body(NamedWorld& named, Body body, Value object) {
  OldBody target{body, named};
  old_body_table().read(object, target);
  ArcadeDef settings = body.arcade();
  bool changed = read_arcade(named, object, settings);
  for (const auto& [key, pedal] : {std::pair("throttle", &Car::throttle), std::pair("steering", &Car::steering)}) {
    const Value value = object.find(key);
    if (!value) continue;
    if (!settings.car) value.fail(R"(needs a body that has a "car")");
    (*settings.car).*pedal = value.real();
    changed = true;
  }
  if (changed) on_behalf_of(object, [&] { body.set_arcade(settings); });
  if (const Value input = object.find("input")) on_behalf_of(input, [&] { body.control(read_input(input)); });
}

}  // namespace carom::io
