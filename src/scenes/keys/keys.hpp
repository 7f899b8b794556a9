// The objects of the scene format. Each has a form, and functions that do what such an object says.
#pragma once

#include "carom/scene.hpp"
#include "json/form.hpp"
#include "scenes/named_world.hpp"

namespace carom::io {

const Form& scene_form();

const Form& world_form();
const Form& world_change_form();
WorldDef read_world(Value object);
void change_world(World& world, Value object);

/// A pair of bodies that do not meet.
const Form& pair_form();
void ignore_pair(NamedWorld& named, Value pair, bool ignored);

const Form& explosion_form();
void explode(NamedWorld& named, Value object);

const Form& body_form();
const Form& body_change_form();
void add_body(NamedWorld& named, Value object);
void change_body(NamedWorld& named, Body body, Value object);

/// Its keys stand among a body's own.
const Form& arcade_form();
/// Changes `settings` by those keys of a body, and answers whether there were any.
bool read_arcade(NamedWorld& named, Value body, ArcadeDef& settings);
/// From -1 to 1.
const Form& pedal_form();
const Form& input_form();
PlatformerInput read_input(Value object);
const Form& wrap_form();
Wrap read_wrap(Value value);

const Form& tilemap_form();
void add_tilemap(NamedWorld& named, Value object);
/// For an action that has "tilemap", "cell" and "tile".
void change_tile(NamedWorld& named, Value action);

const Form& sides_form();
std::optional<Sides> read_sides(Value list);

const Form& zone_form();
Zone read_zone_over(Value object, const Zone& zone);

const Form& collider_form();
const Form& collider_change_form();
ColliderDef read_collider(NamedWorld& named, Value object);
void change_collider(NamedWorld& named, Collider collider, Value object);

/// The keys of a shape alone, for other objects to have beside their own.
const std::vector<Key>& shape_form_keys();
template <class Target>
std::vector<typename Table<Target>::Row> rows_of_shape() {
  std::vector<typename Table<Target>::Row> rows;
  for (const Key& key : shape_form_keys()) rows.push_back({key});
  return rows;
}
inline Vec2 vector_or_zero(Value object, std::string_view key) {
  return object.has(key) ? object.find(key).vector() : Vec2{};
}
/// The shape among an object's keys, with its "offset" and "angle".
ColliderDef read_shape(NamedWorld& named, Value object);

const Form& breakable_form();
std::optional<Breakable> read_breakable(Value value);
/// The keys of an action that carve, fill, slice and shatter.
std::vector<Table<NamedWorld>::Row> cutting_rows();
/// Whether the body or collider that an action names is one that a cut may not have made, or may have destroyed.
bool names_lost_piece(const NamedWorld& named, Value action);
/// Names the bodies that the last step reported as split from named ones.
void name_pieces(NamedWorld& named);

const Form& joint_form();
const Form& joint_change_form();
void add_joint(NamedWorld& named, Value object);
void change_joint(Joint joint, Value object);

const Form& navigate_form();
/// In the coordinates of the body's parent. Empty where it is there already, or a script finds no way.
std::vector<Vec2> navigate(NamedWorld& named, Body body, Value object);

const Form& verb_form();
void apply_verbs(Body body, float dt, Value list);

const Form& puppet_form();
Puppet read_puppet(Value object);

/// A tilemap that has a "file".
const Form& level_form();
void add_level(NamedWorld& named, Value object);
/// Those of the scene's levels.
Layers level_ladders(const NamedWorld& named);
/// False where `body` is not a level's ground.
bool change_level_tile(NamedWorld& named, Body body, Value action);
const PlacedLevel& place_level(NamedWorld& named, const std::string& name, const Level& level,
                               const LevelOptions& options);

/// The steps before which an action runs.
struct Span {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

const Form& action_form();
/// Also checks that the action's keys make sense together.
Span read_span(Value action);
bool removes_something(Value action);
void run_action(NamedWorld& named, Value action);

}  // namespace carom::io
