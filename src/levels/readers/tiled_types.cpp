#include "levels/readers/tiled_types.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace carom::levels {
namespace {

constexpr std::string_view project_ending = ".tiled-project";
/// A class can have a member of its own type only in a file that Tiled did not write.
constexpr int deepest_members = 64;

/// A map spells this key in lower case, and a project does not.
std::string type_name_of(Value declared) {
  return text_field(declared, declared && declared.has("propertyType") ? "propertyType" : "propertytype");
}

/// Unlike `field`, it takes anything for `object`: what is not read is not refused.
Value member_of(Value object, std::string_view key) {
  return object && object.kind() == Kind::Object ? object.find(key) : Value{};
}

std::string text_of(Value value) { return value && value.kind() == Kind::Text ? std::string(value.text()) : ""; }

/// Before Tiled 1.2 the types of properties stand apart from their values, in objects of the same layout.
Value value_of_old_type(Value type) {
  const Value types = type.parent(), owner = types.parent();
  if (types.key() == "propertytypes") return member_of(member_of(owner, "properties"), type.key());
  if (owner.key() != "tilepropertytypes") return {};
  return member_of(member_of(member_of(owner.parent(), "tileproperties"), types.key()), type.key());
}

/// What an enumeration that is stored as a number calls `number`. Nothing where it has no such value.
std::optional<std::string> name_of_choice(Value enumeration, double number) {
  const bool are_flags = flag_field(enumeration, "valuesAsFlags");
  const auto bits = static_cast<std::int64_t>(std::clamp(number, -farthest * 100, farthest * 100));
  std::string names;
  int position = 0;
  for (const Value value : list_field(enumeration, "values")) {
    if (are_flags ? position < 32 && (bits >> position & 1) != 0 : bits == position) {
      (names += names.empty() ? "" : ",") += value.text();
    }
    ++position;
  }
  return names.empty() ? std::nullopt : std::optional(names);
}

}  // namespace

std::string TiledTypes::find_project(const std::string& map_path) const {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path map = fs::absolute(path_of(map_path), error).lexically_normal();
  const auto holds_map = [&](const std::string& project) {
    const io::Tree tree = sources_.parse(project);
    return std::ranges::any_of(list_field(Value(tree), "folders"), [&](Value folder) {
      const fs::path inside = map.lexically_relative(path_of(resolve(project, std::string(folder.text()))));
      return !inside.empty() && *inside.begin() != "..";
    });
  };
  for (fs::path file = map; file.has_relative_path(); file = file.parent_path()) {
    std::vector<std::string> projects;
    for (fs::directory_iterator entry(file.parent_path(), error), end; !error && entry != end; entry.increment(error)) {
      if (utf8_of(entry->path().extension()) == project_ending) projects.push_back(utf8_of(entry->path()));
    }
    std::sort(projects.begin(), projects.end());
    if (file == map && projects.size() == 1) return projects[0];
    std::erase_if(projects,
                  [&](const std::string& project) { return !within(project, [&] { return holds_map(project); }); });
    if (projects.size() > 1) {
      sources_.description.warnings.push_back(
          fmt::format("it lies in several projects, and takes its classes from {}; to choose, name one in a file "
                      "property of the map",
                      projects[0]));
    }
    if (!projects.empty()) return projects[0];
  }
  return "";
}

void TiledTypes::read_project(const std::string& path) {
  const Value root(trees_.emplace_back(sources_.parse(path)));
  for (const Value type : list_field(root, "propertyTypes")) types_.emplace(text_field(type, "name"), type);
  note_files(path, root.tree());
  // Before Tiled 1.9, objects and tiles have types of their own.
  if (const std::string name = text_field(root, "objectTypesFile"); !name.empty()) {
    const std::string file = resolve(path, name);
    within(file, [&] {
      for (const Value type : list_field(Value(trees_.emplace_back(sources_.parse(file))), "objecttypes")) {
        types_.emplace(text_field(type, "name"), type);
      }
      note_files(file, trees_.back());
    });
  }
}

void TiledTypes::use_project_of(const std::string& map_path, Value map) {
  std::string project;
  for (const Value property : list_field(map, "properties")) {
    const Value value = property.kind() == Kind::Object ? property.find("value") : property;
    if (value && value.kind() == Kind::Text && value.text().ends_with(project_ending)) {
      project = resolve(map_path, std::string(value.text()));
    }
  }
  try {
    if (project.empty() && !sources_.reader) {
      const auto [known, is_new] = found_.try_emplace(resolve(map_path, "."));
      if (is_new) known->second = find_project(map_path);
      project = known->second;
    }
    if (project == project_) return;
    types_.clear();
    project_ = project;
    if (!project.empty()) within(project, [&] { read_project(project); });
  } catch (const Error& error) {
    const std::string warning = std::string("the defaults of its classes are not all known: ") + error.what();
    if (std::ranges::count(sources_.description.warnings, warning) == 0)
      sources_.description.warnings.push_back(warning);
  }
}

Value TiledTypes::type_named(const std::string& name, std::string_view usage) const {
  const auto [first, end] = types_.equal_range(name);
  for (auto each = first; each != end; ++each) {
    const Value definition = each->second;
    const std::vector<Value> usages = list_field(definition, "useAs");
    const bool is_object_type = definition.parent().key() == "objecttypes";
    if (!field(definition, "useAs") ? (is_object_type ? usage == "object" || usage == "tile" : usage == "property")
                                    : usage == "property" || std::ranges::count(usages, usage, &Value::text) > 0) {
      return definition;
    }
  }
  return {};
}

void TiledTypes::note_files(const std::string& path, const io::Tree& tree) const {
  for (u32 i = 0; i < tree.nodes.size(); ++i) {
    const Value node(tree, i);
    if (node.kind() == Kind::Text && node.text() == "file") sources_.refer(path, text_of(value_of_old_type(node)));
    if (node.kind() != Kind::Object) continue;
    note_value(path, node, node.find("value"));
    // Tiled writes a dot where there is no target.
    const std::string target = node.key() == "export" ? text_of(node.find("target")) : "";
    if (target != ".") sources_.refer(path, target);
    sources_.refer(path, text_of(node.find("automappingRulesFile")));
  }
}

void TiledTypes::note_value(const std::string& path, Value declared, Value value) const {
  if (!value) return;
  const std::string type = text_of(member_of(declared, "type"));
  if (type == "file") sources_.refer(path, text_of(value));
  if (type != "class" || value.kind() != Kind::Object) return;
  // JSON leaves the members' types to the project.
  for (const Value member : list_field(type_named(type_name_of(declared), "property"), "members"))
    note_value(path, member, value.find(text_field(member, "name")));
}

/// `declared` has the type, where it is known: it is the property itself, or the member of a class that `value` sets.
void TiledTypes::add_value(const std::string& name, Value declared, Value value, int depth,
                           TypedProperties& properties) {
  if (depth > deepest_members) throw Error("its classes are nested too deeply");
  if (depth > 0) sources_.count_details(1);
  const std::string type = text_field(declared, "type"), type_name = type_name_of(declared);
  if (value && value.kind() == Kind::List && value.size() > 0) {
    std::size_t position = 0;
    for (const Value item : value) {
      const bool is_wrapped = item.kind() == Kind::Object && (item.has("members") || item.has("value"));
      add_value(fmt::format("{}.{}", name, position++), is_wrapped ? item : Value{},
                is_wrapped ? item.find("value") : item, depth + 1, properties);
    }
    return;
  }
  if (type == "class" || field(declared, "members") || (value && value.kind() == Kind::Object)) {
    return add_members(name, declared, value, depth, properties);
  }
  const bool is_opaque = type == "object" || type == "file" || type == "color" || type == "list";
  add_property(properties, name, value, is_opaque ? PropertyType::Opaque : PropertyType::Plain);
  const auto added = properties.find(name);
  if (added == properties.end()) return;
  TypedProperty& property = added->second;
  const Value enumeration = type == "int" ? type_named(type_name, "property") : Value{};
  if (!enumeration || !property.number) return;
  if (const std::optional<std::string> choice = name_of_choice(enumeration, *property.number)) {
    property.text = *choice;
    property.type = PropertyType::Choice;
  }
}

void TiledTypes::add_members(const std::string& name, Value declared, Value value, int depth,
                             TypedProperties& properties) {
  const std::size_t before = properties.size();
  std::set<std::string> given;
  const auto add = [&](const std::string& key, Value type, Value content) {
    if (given.insert(key).second) add_value(name + "." + key, type, content, depth + 1, properties);
  };
  const std::vector<Value> defaults = list_field(type_named(type_name_of(declared), "property"), "members");
  for (const Value member : list_field(declared, "members"))
    add(text_field(member, "name"), member, field(member, "value"));
  if (value && value.kind() == Kind::Object) {  // JSON leaves the members' types to the project
    for (const Value member : value) {
      const auto known = std::ranges::find(defaults, member.key(), [](Value each) { return text_field(each, "name"); });
      add(std::string(member.key()), known == defaults.end() ? Value{} : *known, member);
    }
  }
  for (const Value member : defaults) add(text_field(member, "name"), member, field(member, "value"));
  if (properties.size() == before) properties[name] = {};
}

void TiledTypes::read_properties(Value owner, TypedProperties& properties) {
  for (const Value property : list_field(owner, "properties")) {
    if (property.parent().kind() == Kind::List) {
      const std::string name = text_field(property, "name");
      TypedProperties members;
      add_value(name, property, field(property, "value"), 0, members);
      replace_property(properties, name, std::move(members));
      continue;
    }
    // Before Tiled 1.2 the types stand apart.
    const std::string type = text_field(field(owner, "propertytypes"), property.key());
    set_property(properties, std::string(property.key()), property,
                 type == "file" || type == "color" ? PropertyType::Opaque : PropertyType::Plain);
  }
}

void TiledTypes::add_defaults(Marks& marks, std::string_view usage) {
  const Value type = marks.classes.empty() ? Value{} : type_named(marks.classes[0], usage);
  if (!type) return;
  TypedProperties defaults;
  for (const Value member : list_field(type, "members")) {
    const std::string name = text_field(member, "name");
    TypedProperties members;
    add_value(name, member, field(member, "value"), 1, members);
    for (auto& [key, property] : members) {
      if (property.text.empty()) property.type = PropertyType::Opaque;
    }
    replace_property(defaults, name, std::move(members));
  }
  inherit(marks.properties, defaults, Origin::Class);
}

}  // namespace carom::levels
