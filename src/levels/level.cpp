// Puts a level into a world.
#include <fmt/core.h>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "levels/placing.hpp"
#include "levels/readers/sources.hpp"
#include "levels/rules/suggestions.hpp"

namespace carom {
namespace levels {
namespace {

Properties plain_properties(const Marks& marks) { return {marks.properties.begin(), marks.properties.end()}; }

/// LDtk gives a point as a cell. This adds the middle of that cell in the world, as "x" and "y" beside "cx" and "cy".
void add_world_points(Properties& properties, const Affine& cells) {
  Properties added;
  for (const auto& [name, column] : properties) {
    if (!name.ends_with(".cx")) continue;
    const std::string stem = name.substr(0, name.size() - 2);
    const auto row = properties.find(stem + "cy");
    if (row == properties.end() || !column.number || !row->second.number) continue;
    const Vec2 point = cells({static_cast<float>(*column.number + 0.5), static_cast<float>(*row->second.number + 0.5)});
    added[stem + "x"] = {fmt::format("{}", point.x), point.x};
    added[stem + "y"] = {fmt::format("{}", point.y), point.y};
  }
  properties.merge(added);
}

void add_object(Placing& placing, const Affine& frame, const Object& object, const Fate& fate, LevelObject& result) {
  const Affine own = frame * moved_by(object.position) * turned_by(object.angle);
  result.position = own.shift;
  result.center = own(center_of(object));
  result.size = placing.scale * object.size;
  result.angle = core::determinant(frame.linear) < 0 ? 0 - object.angle : object.angle;
  for (const Vec2 point : object.points) result.points.push_back(own(point));
  if (fate.parts.empty()) return;

  Body holder = placing.result.ground;
  Pose pose{result.center - placing.options.origin, result.angle};
  if (fate.type != BodyType::Static) {
    holder = result.body = placing.world.add(
        {.type = fate.type, .position = result.center, .angle = result.angle, .tag = fate.parts[0].surface.tag});
    pose = {};
  }
  for (const Part& part : fate.parts) {
    const Outline outline = transformed(part.outline, Affine{frame.linear} * moved_by(-center_of(object)));
    if (const auto collider = placing.definition_of(outline, part.surface, pose)) {
      result.colliders.push_back(holder.add(*collider));
    }
  }
}

void add_map(Placing& placing, const Description& description, const MapPlan& plan) {
  const Map& map = *plan.map;
  const Bounds pixels = bounds_of(plan);
  placing.result.areas.push_back({map.marks.name,
                                  bounds_of(transformed({.points = {pixels.min, pixels.max}}, placing.frame)),
                                  plain_properties(map.marks)});
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    const Layer& layer = map.layers[i];
    const Affine frame = placing.frame * moved_by(plan.position + layer.offset);
    const std::string place = description.path + ": " + place_of(description, map, layer);
    placing.place = place;
    if (layer.filled > 0) within(place, [&] { add_tiles(placing, frame, layer, plan.layers[i]); });
    for (std::size_t k = 0; k < layer.objects.size(); ++k) {
      const Object& object = layer.objects[k];
      const Marks& marks = object.marks;
      LevelObject& result = placing.result.objects.emplace_back(
          LevelObject{map.marks.name, layer.marks.name, object.id, marks.name, marks.classes, plain_properties(marks)});
      if (description.editor == "LDtk") add_world_points(result.properties, frame * scaled_by(layer.grid.cell));
      placing.place = place + ": " + label_of(object);
      within(placing.place, [&] { add_object(placing, frame, object, plan.layers[i][k], result); });
    }
  }
}

}  // namespace

Affine frame_in(const World& world, const LevelOptions& options) {
  const WorldDef settings = world.definition();
  const float scale =
      options.scale.value_or(settings.units_per_meter > 1 ? 1 : settings.units_per_meter / pixels.units_per_meter);
  return moved_by(options.origin) * scaled_by({scale, settings.up == Up::NegativeY ? scale : -scale});
}

std::optional<ColliderDef> Placing::definition_of(Outline outline, const Surface& surface, Pose pose) {
  // What was sound in pixels can be too small in the world's units.
  if (const std::string change = repair(outline, {.meter = world.definition().units_per_meter}); !change.empty()) {
    result.warnings.push_back(place + ": " + change);
  }
  if (outline.points.empty()) return {};
  ColliderDef collider = collider_of(outline);
  collider.offset = pose.position + turned_by(pose.angle)(collider.offset);
  collider.angle = pose.angle;
  collider.friction = surface.friction.value_or(options.friction);
  collider.restitution = surface.restitution.value_or(options.restitution);
  collider.density = surface.density.value_or(collider.density);
  collider.trigger = surface.trigger;
  if (!surface.trigger) collider.breakable = options.breakable;
  collider.layer = surface.layer.value_or(options.layer);
  if (surface.use == Use::Water) collider.zone = options.water_zone;
  if (surface.use == Use::Ladder) collider.layer |= result.ladders = world.layer("ladders");
  collider.mask = options.mask;
  collider.tag = surface.tag;
  if (surface.sides != 0) collider.solid_sides = surface.sides;
  return collider;
}

Plan plan_for(const Description& description, const LevelOptions& options) {
  std::vector<std::string> left_out;
  Plan plan = make_plan(description, choose_maps(description, options.levels, left_out), options.rules);
  plan.warnings.insert(plan.warnings.begin(), left_out.begin(), left_out.end());
  if (!plan.has_ground) plan.warnings.push_back(no_ground_warning(plan));
  for (std::string& warning : plan.warnings) warning.insert(0, description.path + ": ");
  return plan;
}

PlacedLevel place(const Description& description, const Plan& plan, World& world, const LevelOptions& options) {
  const Affine frame = frame_in(world, options);
  PlacedLevel result{.ground = world.add({.type = BodyType::Static, .position = options.origin}),
                     .warnings = plan.warnings,
                     .files = {description.files.begin(), description.files.end()}};
  try {
    Placing placing{world, options, frame, frame.linear.x.x, result};
    for (const MapPlan& map : plan.maps) add_map(placing, description, map);
  } catch (...) {
    for (const LevelObject& object : result.objects) {
      if (object.body.exists()) object.body.remove();
    }
    result.ground.remove();
    throw;
  }
  return result;
}

}  // namespace levels

bool LevelObject::has_class(std::string_view wanted) const { return std::ranges::count(classes, wanted) > 0; }

double LevelObject::number(std::string_view property, double fallback) const {
  const auto found = properties.find(property);
  return found == properties.end() ? fallback : found->second.number.value_or(fallback);
}

const LevelObject* PlacedLevel::find(std::string_view name) const {
  auto found = std::ranges::find(objects, name, &LevelObject::name);
  if (found == objects.end())
    found = std::ranges::find_if(objects, [&](const LevelObject& each) { return each.has_class(name); });
  return found == objects.end() ? nullptr : &*found;
}

Level Level::from_file(const std::filesystem::path& path, const FileReader& reader) {
  const core::StandardFloats floats;
  Level level;
  level.description_ = levels::read_level(levels::utf8_of(path), reader);
  return level;
}

std::vector<std::string> Level::names() const {
  std::vector<std::string> names;
  for (const levels::Map& map : description_->maps) names.push_back(map.marks.name);
  return names;
}

PlacedLevel Level::add_to(World& world, const LevelOptions& options) const {
  using namespace levels;
  const core::StandardFloats floats;
  const Affine frame = frame_in(world, options);
  const float meter = world.definition().units_per_meter, range = core::Tolerances{.meter = meter}.range;
  core::check_between("scale", frame.linear.x.x, 1e-5f * meter, 1e3f * meter);
  core::check_within("origin", options.origin, range);
  core::check_between("friction", options.friction, 0, 1e6f);
  core::check_between("restitution", options.restitution, 0, 10);
  core::check_between("water_zone.drag", options.water_zone.drag, 0, 1e6f);
  core::check_between("water_zone.density", options.water_zone.density, 0, 1e6f);

  return place(*description_, plan_for(*description_, options), world, options);
}

}  // namespace carom
