// What the parts of `Level::add_to` share.
#pragma once

#include "levels/rules/plan.hpp"

namespace carom::levels {

/// From the editor's pixels to the world.
Affine frame_in(const World& world, const LevelOptions& options);

/// Its warnings name the file.
Plan plan_for(const Description& description, const LevelOptions& options);
PlacedLevel place(const Description& description, const Plan& plan, World& world, const LevelOptions& options);

struct Placing {
  World& world;
  const LevelOptions& options;
  Affine frame;
  float scale;
  PlacedLevel& result;
  /// Of what is being placed, for warnings.
  std::string place{};
  /// The cells of all tilemaps so far.
  u64 cells = 0;

  /// With what the options say, and no shape yet.
  [[nodiscard]] ColliderDef plain_collider() const {
    return {.friction = options.friction,
            .restitution = options.restitution,
            .layer = options.layer,
            .mask = options.mask,
            .breakable = options.breakable};
  }
  /// For an outline in the world's units, put at `pose` on its body. Nothing, and a warning, where it has no size.
  std::optional<ColliderDef> definition_of(Outline outline, const Surface& surface, Pose pose);
};

/// `frame` takes the layer's pixels to the world.
void add_tiles(Placing& placing, const Affine& frame, const Layer& layer, const std::vector<Fate>& fates);

}  // namespace carom::levels
