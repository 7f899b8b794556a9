// What the names, classes and properties that designers commonly use say about collision.
#pragma once

#include "levels/rules/subject.hpp"

namespace carom::levels {

/// What a layer's name or class says, from the least to the most certain.
enum class Hint : u8 {
  None,
  /// "Background": nothing in it collides unless a property of the layer or of an object says so.
  Scenery,
  /// "Lava", "Ladders".
  Passable,
  /// "Ground", which is solid in a side view and the floor in a view from above.
  Ground,
  Platforms,
  Walls,
  Collision,
  OneWay,
  Trigger,
};

struct LayerHint {
  Hint hint = Hint::None;
  std::string reason{};
  /// It is scenery only because it is called a foreground, which is also what some games call their ground.
  bool is_foreground = false;
  /// It is called by a word such as "Floor" or "Bricks", which is too weak to decide alone.
  bool is_earthy = false;
  Use use = Use::Plain;
  /// It is called by a word such as "Enemies", so it is not the ground.
  bool is_of_actors = false;
  /// What its name would say if parallax or a group did not make it scenery.
  Hint overruled = Hint::None;
  Use overruled_use = Use::Plain;
};

/// The nearest of a layer and its groups that says anything.
LayerHint hint_of(const Map& map, const Layer& layer);

/// What the things in one layer share.
struct Context {
  LayerHint layer{};
  /// Where there is one, why a name such as "Ground" is not believed here.
  std::string doubt{};
  /// Where there is one, the caller's rule that chose the whole layer as solid.
  std::string chosen{};
  /// Where there is one, why the level's structure makes this layer its ground.
  std::string inferred{};
  /// The values of an IntGrid layer that are walked on in a view from above.
  std::set<u32> floors{};
  /// Of the values that are called slopes, in fractions of the cell. Empty where their neighbours do not tell.
  std::map<u32, std::vector<Vec2>> slopes{};
  /// What is to be said if nobody settles it with a rule.
  std::string question{};
};

Verdict default_verdict(const Subject& subject, const Context& context);

/// What a value's name or group says.
enum class Matter : u8 { Unknown, Open, Earth, Rock, Wall };
Matter matter_of(const Subject& value);

bool is_called_slope(const Subject& value);
/// By its name or its class.
bool is_hero(const Marks& marks);

/// A shape without a name, a class or a tile: it can be there only to be touched.
bool is_anonymous(const Marks& marks, const Tile* tile);

/// Whether a property of the thing itself says that it is solid.
bool says_solid(const Marks& marks);

/// The nearest property with one of the names in `names`, which spaces separate, and of those the first named. Letter
/// case and all but letters and digits are ignored.
const TypedProperties::value_type* find_property(const Subject& subject, std::string_view names);

/// Only letters and digits, in lower case.
std::string plain(std::string_view name);

/// 0 where the subject lists none.
Sides listed_sides(const Subject& subject);

}  // namespace carom::levels
