#include "levels/readers/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "json/document.hpp"
#include "text/encoding.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

namespace fs = std::filesystem;

/// Objects, their points and their properties, counted for each use of a template or a tile.
constexpr u64 most_details = u64{1} << 24;

/// A level that was made on Windows or macOS can name its files in another letter case than theirs.
void refuse_other_case(const fs::path& path) {
  fs::path folder = path.is_absolute() ? "" : ".";
  std::error_code error;
  for (const fs::path& part : path) {
    if (fs::exists(folder / part, error)) {
      folder /= part;
      continue;
    }
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = utf8_of(entry->path().filename());
      if (name == utf8_of(part) || !io::equal_ignoring_case(name, utf8_of(part))) continue;
      throw Error(fmt::format("cannot be read: {} differs in letter case from {} on the disk",
                              io::in_quotes(utf8_of(part)), io::in_quotes(name)));
    }
    return;
  }
}

std::string read_from_disk(const std::string& path) {
  std::error_code missing;
  if (!fs::exists(path_of(path), missing)) refuse_other_case(path_of(path));
  // A level must not make its reader wait on a pipe or a device.
  if (fs::is_other(path_of(path), missing)) throw Error("cannot be read: it is not a plain file");
  return io::read_file(path_of(path));
}

std::string read_from_host(const FileReader& reader, const std::string& path) {
  try {
    return reader(path);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Error(std::string("cannot be read: ") + error.what());
  }
}

bool is_xml(std::string_view text) { return trimmed(text).starts_with('<'); }

enum class Content : u8 { Other, TiledMap, TiledWorld, Ldtk, LdtkExport };

Content content_of(Value root) {
  const Value type = root.find("type");
  const std::string_view word = type && type.kind() == Kind::Text ? type.text() : "";
  if (root.has("uniqueIdentifer")) return Content::LdtkExport;  // as LDtk spells it
  if (word == "world" || root.has("maps") || root.has("patterns")) return Content::TiledWorld;
  if (word == "map" || root.has("layers")) return Content::TiledMap;
  if (root.has("levels") || root.has("worlds") || root.has("layerInstances")) return Content::Ldtk;
  return Content::Other;
}

}  // namespace

std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

fs::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string resolve(const std::string& from, std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  const bool has_drive = reference.size() > 2 && reference.compare(1, 2, ":/") == 0;
  const fs::path joined = (has_drive ? fs::path() : path_of(from).parent_path()) / path_of(reference);
  const fs::path shortened = joined.lexically_normal();
  // Above a folder that is a symbolic link, the system finds another place than the text names.
  std::error_code error;
  const bool is_above_link = shortened != joined && !fs::exists(shortened, error) && fs::exists(joined, error);
  return utf8_of(is_above_link ? joined : shortened);
}

io::Tree Sources::parse(const std::string& path) const {
  description.files.insert(path);
  const std::string bytes = reader ? read_from_host(reader, path) : read_from_disk(path);
  const io::DecodedText decoded(bytes);
  const std::string_view text = decoded.text();
  if (text.size() > io::largest_file) {
    throw Error(fmt::format("is larger than the limit of {} MiB", io::largest_file >> 20));
  }
  io::check_utf8(text);
  if (is_xml(text)) return tree_of_tiled_xml(text);
  const io::Document document(text);
  if (document.outline().kind() != Kind::Object) throw Error("is not a file of Tiled or LDtk");
  return document.whole(document.outline());
}

void Sources::refer(const std::string& from, const std::string& reference) const {
  if (!reference.empty()) description.files.insert(resolve(from, reference));
}

std::vector<std::string> Sources::neighbours(const std::string& path) const {
  if (reader) throw Error("a file reader cannot list a folder; list the maps in the world instead");
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path_of(path).parent_path() / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code broken_link;
    if (entry->is_regular_file(broken_link)) names.push_back(utf8_of(entry->path().filename()));
  }
  if (error) throw Error("its folder cannot be listed: " + error.message());
  std::sort(names.begin(), names.end());
  return names;
}

void Sources::count_cells(int width, int height) {
  cells += static_cast<u64>(width) * static_cast<u64>(height);
  if (cells > most_cells) {
    throw Error(fmt::format("{} x {} cells take the level past the limit of {} cells", width, height, most_cells));
  }
}

void Sources::count_details(std::size_t count) {
  details += count;
  if (details > most_details) {
    throw Error(fmt::format("the level has more than the limit of {} objects, points and properties", most_details));
  }
}

std::unique_ptr<const Description> read_level(const std::string& path, const FileReader& reader) {
  auto description = std::make_unique<Description>();
  description->path = path;
  Sources sources{reader, *description};
  within(path, [&] {
    const io::Tree tree = sources.parse(path);
    const Value root(tree);
    const Content content = content_of(root);
    description->editor = content == Content::Ldtk ? "LDtk" : "Tiled";
    if (content == Content::TiledMap) return read_tiled_map(sources, path, root);
    if (content == Content::TiledWorld) return read_tiled_world(sources, path, root);
    if (content == Content::Ldtk) return read_ldtk(sources, path, root);
    if (content == Content::LdtkExport)
      throw Error("is from LDtk's super simple export; give the project's .ldtk file");
    if (root.has("propertyTypes") || root.has("folders")) throw Error("is a Tiled project; give one of its maps");
    const std::string type = text_field(root, "type");
    if (type == "tileset" || type == "template") throw Error("is a Tiled " + type + "; give the map that uses it");
    throw Error("is not a Tiled map or world, nor an LDtk project or level");
  });
  return description;
}

bool is_level(const fs::path& path) {
  constexpr std::array endings{".tmx", ".tmj",   ".tsx",  ".tsj",   ".tx",
                               ".tj",  ".world", ".ldtk", ".ldtkl", ".tiled-project"};
  const std::string ending = utf8_of(path.extension());
  if (std::ranges::any_of(endings, [&](const char* each) { return io::equal_ignoring_case(ending, each); }))
    return true;
  std::error_code missing;
  if (!fs::is_regular_file(path, missing)) return false;  // a pipe can be read only once
  try {
    const std::string text(io::DecodedText(io::read_file(path)).text());
    if (is_xml(text)) return true;
    const io::Document document(text);
    const Value root = document.outline();
    return !root.has("bodies") && !root.has("world") && content_of(root) != Content::Other;
  } catch (const Error&) {
    return false;  // the scene reader says what is wrong
  }
}

}  // namespace carom::levels
