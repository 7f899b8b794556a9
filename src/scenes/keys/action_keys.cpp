// The keys of a script's action.
#include <algorithm>

#include "scenes/keys/kind_keys.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

/// The body named beside `key`.
Body subject(const NamedWorld& named, Value key) { return named.body(key.parent().find("body")); }

std::optional<Vec2> point_beside(Value key) {
  const Value point = key.parent().find("point");
  return point ? std::optional(point.vector()) : std::nullopt;
}

using ActionRows = std::vector<Table<NamedWorld>::Row>;

void set(NamedWorld& named, Value changes) {
  const Value action = changes.parent();
  for (const KindKeys& kind : kind_keys()) {
    if (kind.subject && action.has(kind.subject->name))
      return kind.change(named, action.find(kind.subject->name), changes);
  }
  if (const Value joint = action.find("joint")) {
    if (!named.is_gone<Joint>(joint)) change_joint(named.joint(joint), changes);
  } else if (const Value collider = action.find("collider")) {
    change_collider(named, named.collider(collider), changes);
  } else {
    change_body(named, subject(named, changes), changes);
  }
}

template <void (*Add)(NamedWorld&, Value)>
void add_each(NamedWorld& named, Value list) {
  for (const Value object : list) Add(named, object);
}

void add_things(NamedWorld& named, Value list) {
  const auto add = section_named(list.key()).add;
  for (const Value object : list) add(named, object);
}

void add_colliders(NamedWorld& named, Value list) {
  const Body body = subject(named, list);
  for (const Value object : list) {
    named.name(on_behalf_of(object, [&] { return body.add(read_collider(named, object)); }), object);
  }
}

template <bool Ignored>
void ignore_pairs(NamedWorld& named, Value list) {
  for (const Value pair : list) ignore_pair(named, pair, Ignored);
}

void move_to(NamedWorld& named, Value position) {
  const Value angle = position.parent().find("turn_to");
  subject(named, position).move_to(position.vector(), angle ? std::optional(angle.direction()) : std::nullopt);
}

void wake(NamedWorld& named, Value flag) {
  const Body body = subject(named, flag);
  if (flag.flag()) body.wake();
}

/// An action's keys take effect in the order of these four lists.
ActionRows removing_rows() {
  const CommonForms& f = forms();
  // Up to here a double holds every whole number.
  static const Form step{.kind = Kind::Number, .low = 1, .high = 1e15, .whole = true};
  ActionRows rows{
      {{"step", &step, "The action runs just before this step. The first is 1.", true}},
      {{"until", &step, "It runs before every step up to and including this one."}},
      {{"remove_joint", &f.name, "Removes a joint."}, remove_unless_gone<Joint>},
  };
  for (const KindKeys& kind : kind_keys()) rows.push_back(kind.removal.row);
  return joined(rows, {
                          {{"remove_collider", &f.name, "Removes a collider."},
                           [](NamedWorld& s, Value v) { s.collider(v).remove(); }},
                          {{"remove", &f.name, "Removes a body with its colliders, joints and children."},
                           [](NamedWorld& s, Value v) { s.body(v).remove(); }},
                      });
}

ActionRows adding_rows() {
  static const Form joints = list_of(joint_form()), pairs = list_of(pair_form());
  ActionRows rows{
      {{"add", &body_form(), "Adds a body."}, add_body},
      {{"joints", &joints, "Adds joints."}, add_each<add_joint>},
  };
  for (const KindKeys& kind : kind_keys()) {
    for (const KindKeys::Section& section : kind.sections)
      rows.push_back({{section.key.name, section.key.form, section.action_help}, add_things});
  }
  return joined(rows, {
                          {{"ignore", &pairs, "Keeps pairs of bodies from meeting."}, ignore_pairs<true>},
                          {{"unignore", &pairs, "Lets pairs of bodies meet again."}, ignore_pairs<false>},
                          {{"world", &world_change_form(), "Changes the world's settings."},
                           [](NamedWorld& s, Value v) { change_world(s.world, v); }},
                          {{"shift_origin", &forms().vector, "That point becomes the origin."},
                           [](NamedWorld& s, Value v) { s.world.shift_origin(v.vector()); }},
                      });
}

ActionRows setting_rows() {
  const CommonForms& f = forms();
  static const Form colliders = list_of(collider_form());
  static const Form changes = [] {
    Form form{.kind = Kind::Object,
              .alternatives = {&body_change_form(), &collider_change_form(), &joint_change_form()}};
    for (const KindKeys& kind : kind_keys()) {
      if (kind.subject) form.alternatives.push_back(kind.change_form);
    }
    return form;
  }();
  ActionRows rows{
      {{"body", &f.name, "The body to act on."}},
      {{"collider", &f.name, "The collider to set."}},
      {{"joint", &f.name, "The joint to set."}},
  };
  for (const KindKeys& kind : kind_keys()) {
    if (kind.subject) rows.push_back({*kind.subject});
  }
  rows.push_back({{"colliders", &colliders, "Adds colliders to the body."}, add_colliders});
  rows.push_back({{"set", &changes, "Changes what is named beside it."}, set});
  for (const KindKeys& kind : kind_keys()) {
    for (const KindKeys::Action& action : kind.actions) rows.push_back(action.row);
  }
  return rows;
}

ActionRows moving_rows() {
  const CommonForms& f = forms();
  static const Form verbs = list_of(verb_form());
  static const Form place{.kind = Kind::Number, .low = -1e9, .high = 1e9, .whole = true};
  static const Form cell{.kind = Kind::List, .title = "[column, row]", .item = &place, .fewest = 2, .most = 2};
  return {
      {{"move_to", &f.vector, "A kinematic body travels there during the step, pushing and carrying."}, move_to},
      {{"turn_to", &f.degrees, "The angle at which move_to ends, in degrees."}},
      {{"impulse", &f.vector, "In kg units/s."},
       [](NamedWorld& s, Value v) { subject(s, v).apply_impulse(v.vector(), point_beside(v)); }},
      {{"force", &f.vector, "In kg units/s², for one step."},
       [](NamedWorld& s, Value v) { subject(s, v).apply_force(v.vector(), point_beside(v)); }},
      {{"point", &f.vector, "Where the impulse or force acts, in world coordinates. Otherwise the centre of mass."}},
      {{"angular_impulse", &f.number, "In kg units²/s."},
       [](NamedWorld& s, Value v) { subject(s, v).apply_angular_impulse(v.real()); }},
      {{"torque", &f.number, "In kg units²/s², for one step."},
       [](NamedWorld& s, Value v) { subject(s, v).apply_torque(v.real()); }},
      {{"verbs", &verbs, "Applied to the body in order."},
       [](NamedWorld& s, Value v) { apply_verbs(subject(s, v), s.dt, v); }},
      {{"wake", &f.flag, "Wakes the body."}, wake},
      {{"explode", &explosion_form(), "Pushes dynamic bodies away from a point."}, explode},
      {{"drop_through", &f.flag, "The body falls through the one-way platform that it stands on."},
       [](NamedWorld& s, Value v) {
         if (v.flag()) subject(s, v).drop_through();
       }},
      {{"tilemap", &f.name, "The tilemap in which to change a cell."},
       [](NamedWorld& s, Value v) { change_tile(s, v.parent()); }},
      {{"cell", &cell, "From 0 at the top left."}},
      {{"tile", &f.name, "The symbol of the cell's new tile."}},
  };
}

const Table<NamedWorld>& action_table() {
  static const Table<NamedWorld> table("action", joined(joined(removing_rows(), adding_rows()),
                                                        joined(joined(setting_rows(), moving_rows()), cutting_rows())));
  return table;
}

using Words = std::vector<std::string_view>;

std::ptrdiff_t count_of(Value action, const Words& keys) {
  return std::ranges::count_if(keys, [&](std::string_view key) { return action.has(key); });
}

/// Each of `keys` means something only beside one of `companions`.
void check_beside(Value action, const Words& keys, const Words& companions) {
  for (const std::string_view key : keys) {
    if (action.has(key) && count_of(action, companions) == 0) {
      action.fail(in_quotes(key) + " needs " + alternatives(companions) + " beside it");
    }
  }
}

void check_keys_of(const KindKeys& kind, Value action) {
  Words uses{"set"};
  for (const KindKeys::Action& each : kind.actions) {
    if (kind.subject && each.companion == kind.subject->name) uses.push_back(each.row.key.name);
  }
  if (kind.subject) check_beside(action, {kind.subject->name}, uses);
  for (const KindKeys::Action& each : kind.actions) {
    if (!each.companion.empty()) check_beside(action, {each.row.key.name}, {each.companion});
  }
}

}  // namespace

const Form& action_form() { return action_table().form(); }

Span read_span(Value action) {
  std::vector<Value> found(action_form().keys.size());
  match_keys(action, action_form(), found);
  Words subjects{"body", "collider", "joint"};
  for (const KindKeys& kind : kind_keys()) {
    if (kind.subject) subjects.push_back(kind.subject->name);
  }
  if (count_of(action, subjects) > 1) action.fail("may name only one of " + alternatives(subjects));
  check_beside(action, {"set"}, subjects);
  check_beside(action, {"collider", "joint"}, {"set"});
  for (const KindKeys& kind : kind_keys()) check_keys_of(kind, action);
  check_beside(action, {"point"}, {"impulse", "force"});
  check_beside(action, {"cell", "tile"}, {"tilemap"});
  check_beside(action, {"tilemap"}, {"cell"});
  check_beside(action, {"tilemap"}, {"tile"});
  check_beside(action, {"turn_to"}, {"move_to"});
  check_beside(action,
               {"colliders", "move_to", "impulse", "force", "angular_impulse", "torque", "verbs", "wake",
                "drop_through", "shatter"},
               {"body"});
  check_beside(action, {"body"},
               {"set", "colliders", "move_to", "impulse", "force", "angular_impulse", "torque", "verbs", "wake",
                "drop_through", "shatter"});

  const Value first = action.find("step"), last = action.has("until") ? action.find("until") : first;
  if (last.number() < first.number())
    last.fail("must be at least the step, " + first.shown() + ", not " + last.shown());
  return {static_cast<std::uint64_t>(first.number()), static_cast<std::uint64_t>(last.number())};
}

bool removes_something(Value action) {
  const auto removes = [&](const KindKeys::Action& each) { return each.removes && action.has(each.row.key.name); };
  return count_of(action, {"remove", "remove_collider", "remove_joint"}) > 0 ||
         std::ranges::any_of(kind_keys(), [&](const KindKeys& kind) {
           return removes(kind.removal) || std::ranges::any_of(kind.actions, removes);
         });
}

void run_action(NamedWorld& named, Value action) {
  if (!names_lost_piece(named, action)) action_table().read(action, named);
}

}  // namespace carom::io
