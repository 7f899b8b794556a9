// The colours of pictures and charts.
#pragma once

#include <array>

#include "render/drawing.hpp"

namespace carom::render::theme {

inline constexpr Color background{0x121722};
inline constexpr Color grid{0x1B2231};
inline constexpr Color scenery{0x222A3B};
inline constexpr Color ground{0x3B4863};
inline constexpr Color ground_edge{0x7F90B5};
inline constexpr Color machine{0xA9B8D6};
inline constexpr Color text{0xE8EDF7};
inline constexpr Color muted{0x8C98B1};
inline constexpr Color zone{0x143240};
inline constexpr Color zone_edge{0x2A8098};
inline constexpr Color contact{0xFF3D5A};
inline constexpr Color rope{0xD9B27C};
inline constexpr Color water{0x2F8FE0};
inline constexpr Color sand{0xE0BC78};
inline constexpr Color jelly{0x58D68D};
inline constexpr Color spark{0xFFD98A};

/// Bodies and curves take them in turn.
inline constexpr std::array<Color, 6> accents{{{0xFFC24B}, {0x5AA9FF}, {0xFF7A66}, {0x4FD6B0}, {0xB48CFF}, {0xF78FC5}}};

inline Color accent(std::size_t index) { return accents[index % accents.size()]; }
inline Color asleep(Color color) { return mix(color, ground, 0.4f); }

}  // namespace carom::render::theme
