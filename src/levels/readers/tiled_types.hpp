// Tiled's properties with their types, and the classes and enumerations that a project defines.
#pragma once

#include "levels/readers/sources.hpp"

namespace carom::levels {

class TiledTypes {
 public:
  explicit TiledTypes(Sources& sources) : sources_(sources) {}

  /// Takes the types of the project that the map names in a property or, on the disk, of the nearest one that holds
  /// the map. A project that cannot be read gives a warning.
  void use_project_of(const std::string& map_path, Value map);

  /// Notes the files that properties and export settings name, wherever they stand in the file at `path`.
  void note_files(const std::string& path, const io::Tree& tree) const;

  /// The "properties" of `owner` replace those of the same names.
  void read_properties(Value owner, TypedProperties& properties);
  /// Adds the members of its class that `marks` lacks. `usage` is Tiled's word, such as "object" or "layer".
  void add_defaults(Marks& marks, std::string_view usage);

 private:
  [[nodiscard]] std::string find_project(const std::string& map_path) const;
  void read_project(const std::string& path);
  [[nodiscard]] Value type_named(const std::string& name, std::string_view usage) const;
  void note_value(const std::string& path, Value declared, Value value) const;
  void add_value(const std::string& name, Value declared, Value value, int depth, TypedProperties& properties);
  void add_members(const std::string& name, Value declared, Value value, int depth, TypedProperties& properties);

  Sources& sources_;
  std::string project_;
  /// By the folders of maps. Empty where there is none.
  std::map<std::string, std::string> found_;
  /// What `types_` points into.
  std::deque<io::Tree> trees_;
  std::multimap<std::string, Value> types_;
};

}  // namespace carom::levels
