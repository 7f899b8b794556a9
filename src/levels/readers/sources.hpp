// Finds, decodes and parses the files that a level is made of.
#pragma once

#include "levels/fields.hpp"

namespace carom::levels {

std::string utf8_of(const std::filesystem::path& path);
std::filesystem::path path_of(std::string_view utf8);

/// The file that `reference` names, as seen from the file `from`. Backslashes count as slashes.
std::string resolve(const std::string& from, std::string reference);

/// Tiled's XML, laid out as its JSON is, so that one reader serves both.
io::Tree tree_of_tiled_xml(std::string_view text);

/// One reading of a level.
struct Sources {
  const FileReader& reader;
  Description& description;
  u64 cells = 0;
  u64 details = 0;

  /// XML or JSON, as its content says. Errors do not yet name the file.
  [[nodiscard]] io::Tree parse(const std::string& path) const;
  /// Notes a file that is named but not read, such as an image. `reference` may be empty.
  void refer(const std::string& from, const std::string& reference) const;
  /// The names of the files beside `path`, sorted.
  [[nodiscard]] std::vector<std::string> neighbours(const std::string& path) const;

  // A small file can ask for much, by compression or by repeating a template. These refuse it before the memory goes.
  void count_cells(int width, int height);
  void count_details(std::size_t count);
};

/// The paths and positions of the maps that a Tiled world lists, and then of those that its patterns match.
std::vector<std::pair<std::string, Vec2>> maps_of_world(const Sources& sources, const std::string& path, Value root);

// Each adds to the description what the root of the file at `path` holds.
void read_tiled_map(Sources& sources, const std::string& path, Value root);
void read_tiled_world(Sources& sources, const std::string& path, Value root);
void read_ldtk(Sources& sources, const std::string& path, Value root);

}  // namespace carom::levels
