// Levels drawn in Tiled or LDtk. This is the library carom::io, not part of the core.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/world.hpp"

namespace carom {

namespace levels {
struct Description;
struct Access;
}  // namespace levels

/// Gives the bytes of a file, or throws. Paths are UTF-8 with forward slashes, and have no ".." that can be resolved.
using FileReader = std::function<std::string(const std::string& path)>;

struct Property {
  std::string text{};
  /// Where the text is a number. True is 1 and false is 0.
  std::optional<double> number{};
};

/// The members of a nested class or a list have dotted names, such as "route.0.x".
using Properties = std::map<std::string, Property, std::less<>>;

/// Gives the tiles that match a shape, in fractions of the cell from its top-left corner, with y down.
struct OutlineRule {
  std::string match{};
  std::vector<Vec2> points{};
};

/// Tags the colliders or tiles that match, and the body of an object that has its own.
struct TagRule {
  std::string match{};
  Tag tag = 0;
};

/// Puts the colliders or tiles that match on a collision layer, such as the one that a `Platformer` climbs.
struct LayerRule {
  std::string match{};
  Layers layer = default_layer;
};

/// Says what collides. Each string is a selector, such as "layer:Ground", "property:collides", "class:Door",
/// "tile:26-51" or "layer:Collisions+value:2". Of `solid` to `ignore`, the later one here wins.
struct LevelRules {
  /// Whether the common markings count too, such as a layer named "Collision".
  bool defaults = true;
  std::vector<std::string> solid{};
  std::vector<std::string> one_way{};
  std::vector<std::string> trigger{};
  std::vector<std::string> ignore{};
  std::vector<OutlineRule> outlines{};
  std::vector<TagRule> tags{};
  std::vector<LayerRule> layers{};
  /// Triggers that can be climbed, and those that are water. These beat `trigger`, and `ignore` beats all.
  std::vector<std::string> ladder{};
  std::vector<std::string> water{};
};

struct LevelOptions {
  LevelRules rules{};
  /// Levels or worlds by name, in a file that has several. Otherwise those that lie beside the first.
  std::vector<std::string> levels{};
  /// Where the editor's origin goes. Its up becomes the world's up.
  Vec2 origin{};
  /// The units in a pixel. Otherwise 1, or a centimetre in a world whose unit is a metre or more.
  std::optional<float> scale{};
  /// Where no property or rule says otherwise.
  float friction = 0.5f;
  float restitution = 0;
  Layers layer = default_layer;
  Layers mask = all_layers;
  /// For all of its solid colliders.
  std::optional<Breakable> breakable{};
  /// What its water does to bodies. Those of the usual density float half under.
  Zone water_zone{.drag = 3, .density = 2};
};

/// An object or an entity, whether or not it collides. Places and lengths are the world's.
struct LevelObject {
  std::string level{};
  std::string layer{};
  std::string id{};
  std::string name{};
  std::vector<std::string> classes{};
  Properties properties{};
  /// The point that the editor shows as its position: a corner, or its pivot.
  Vec2 position{};
  Vec2 center{};
  Vec2 size{};
  float angle = 0;
  /// Of a polygon or a polyline.
  std::vector<Vec2> points{};
  /// Its own body, at `center`, if it is dynamic or kinematic. The colliders of a static one are the ground's.
  Body body{};
  std::vector<Collider> colliders{};

  [[nodiscard]] bool has_class(std::string_view wanted) const;
  /// The property with this name, or `fallback` where it is missing or no number.
  [[nodiscard]] double number(std::string_view property, double fallback = 0) const;
};

/// One Tiled map, or one level of an LDtk project.
struct LevelArea {
  std::string name{};
  Bounds bounds{};
  Properties properties{};
};

/// Its cells are the layer's, in doubled coordinates where the map is not orthogonal, and its tile 1 is a plain solid
/// one. A layer has several where it is vast, or where its tiles overlap, are water or are on different collision
/// layers.
struct LevelTilemap {
  std::string level{};
  std::string layer{};
  Collider collider{};
  /// Its top left and bottom right cells.
  Cell first{};
  Cell last{};
};

struct PlacedLevel {
  /// A static body with the tiles and the static objects.
  Body ground{};
  std::vector<LevelArea> areas{};
  std::vector<LevelTilemap> tilemaps{};
  std::vector<LevelObject> objects{};
  /// All that was changed, passed over or left out, and why. Show them to the level's designer.
  std::vector<std::string> warnings{};
  /// The paths of the level's own file and of all that it refers to, such as tilesets and images.
  std::vector<std::string> files{};
  /// For `Platformer::ladders`: the world's layer "ladders", or 0 where the level has none.
  Layers ladders = 0;

  /// The first object with this name or, failing that, this class. Null where there is none.
  [[nodiscard]] const LevelObject* find(std::string_view name) const;
};

/// The content of a level file and of those that it refers to. It is cheap to copy, and can go into many worlds.
class Level {
 public:
  /// Reads through `reader` where there is one, and then never touches the disk. A mistake throws an `Error` that
  /// gives the file, the place in it and the cause.
  [[nodiscard]] static Level from_file(const std::filesystem::path& path, const FileReader& reader = {});

  /// Of its levels, in the order of the file.
  [[nodiscard]] std::vector<std::string> names() const;
  /// If it throws, the world has no body more than before.
  PlacedLevel add_to(World& world, const LevelOptions& options = {}) const;

 private:
  friend struct levels::Access;
  Level() = default;
  std::shared_ptr<const levels::Description> description_;
};

}  // namespace carom
