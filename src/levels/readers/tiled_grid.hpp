// Tiled's orientations: how its renderers lay out cells and objects.
#pragma once

#include "levels/fields.hpp"

namespace carom::levels {

Grid read_grid(Value map);

/// That of the editor for a tileset's collision shapes, over an image that is `height` high.
Grid read_shape_grid(Value tileset, float height);

/// On an isometric grid, takes an object from the floor's coordinates to the picture's. A tile or a text stays upright.
void project(Object& object, const Grid& grid);

}  // namespace carom::levels
