// One thing that may collide, with all that could say so.
#pragma once

#include "levels/description.hpp"

namespace carom::levels {

struct Subject {
  /// From the innermost out: a tile's shape; the tile, value or object; its tileset; its layer; that one's groups.
  std::vector<const Marks*> scopes{};
  /// How many of the scopes are the thing's own, and where those of its layer begin.
  std::size_t own = 0;
  std::size_t first_layer = 0;
  const Tile* tile = nullptr;
  bool is_cell = false;
  bool is_value = false;
  /// It is one of the collision shapes that were drawn on its tile.
  bool is_shape = false;
  /// The tags of the tiles that an IntGrid layer draws on this cell. Only the caller's rules go by them.
  const Marks* art = nullptr;
  /// Only a selector that names a class can choose it.
  bool is_intgrid_art = false;
};

/// The scopes of a layer and its groups, after a thing's `own`.
Subject subject_in(const Map& map, const Layer& layer, const Marks* own = nullptr, const Tile* tile = nullptr);
Subject subject_of(const Map& map, const Layer& layer, const Stamp& stamp);
Subject subject_of(const Map& map, const Layer& layer, const Object& object);

enum class Role : u8 { None, Solid, OneWay, Trigger };

/// What a trigger is to a character.
enum class Use : u8 { Plain, Ladder, Water };

struct Verdict {
  Role role = Role::None;
  /// The rule or marking that decided, such as `property "collides"`. Empty where nothing did.
  std::string reason{};
  /// It would collide if its layer were not scenery.
  bool overruled = false;
  Use use = Use::Plain;
  /// No word or property says that it is solid, but only the layer that it is in.
  bool by_layer = false;
};

}  // namespace carom::levels
