// Applies the rules to a level: which colliders each tile and object stands for. Lengths are still pixels.
#pragma once

#include "base/tolerances.hpp"
#include "levels/outlines.hpp"
#include "levels/rules/subject.hpp"

namespace carom::levels {

/// What the file leaves unset is the caller's to choose.
struct Surface {
  bool trigger = false;
  /// 0 is solid all round.
  Sides sides = 0;
  std::optional<float> friction{};
  std::optional<float> restitution{};
  std::optional<float> density{};
  Tag tag = 0;
  std::optional<Layers> layer{};
  Use use = Use::Plain;

  friend bool operator==(const Surface&, const Surface&) = default;
};

struct Part {
  Outline outline;
  Surface surface;
};

/// What becomes of one stamp or one object.
struct Fate {
  /// From the cell's top-left corner; or from the object's position, before it is turned.
  std::vector<Part> parts{};
  /// The different ones among those of its shapes.
  std::vector<Verdict> verdicts{};
  BodyType type = BodyType::Static;
  bool has_guessed_slope = false;
};

struct MapPlan {
  const Map* map = nullptr;
  Vec2 position{};
  /// For each layer, one for each of its stamps or objects.
  std::vector<std::vector<Fate>> layers{};
};

struct Plan {
  std::vector<MapPlan> maps{};
  std::vector<std::string> warnings{};
  bool collides = false;
  /// Something static blocks, and that is not only the odd one-way platform among tiles that do not.
  bool has_ground = false;
};

/// The maps that `names` choose by their own or their world's name, and where they lie. Without names, those beside
/// the first: `warnings` then tells of the rest.
std::vector<MapPlan> choose_maps(const Description& description, const std::vector<std::string>& names,
                                 std::vector<std::string>& warnings);
/// Whatever their worlds, so they can overlap.
std::vector<MapPlan> all_maps(const Description& description);

/// In pixels. For an infinite map, around its cells and objects.
Bounds bounds_of(const MapPlan& map);

/// A wrong rule throws an `Error` whose argument is such as `solid[1]`.
Plan make_plan(const Description& description, std::vector<MapPlan> maps, const LevelRules& rules);

/// Makes an outline that the engine would refuse into one that it takes, or empties it. Says what it did, if anything.
std::string repair(Outline& outline, const core::Tolerances& tolerances);

/// Such as `level "Cave": layer "Walls"`. The map is named only where there are several.
std::string place_of(const Description& description, const Map& map, const Layer& layer);
std::string label_of(const Object& object);
std::string label_of(const Layer& layer, const Tile& tile);

}  // namespace carom::levels
