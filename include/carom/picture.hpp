// A picture of a world, for a failing test or a bug report. This is the library carom::render, not part of the core.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carom/world.hpp"

namespace carom {

enum class PictureFormat : std::uint8_t {
  Png,
  Svg,
  /// Four bytes a pixel, red, green, blue and 255, in rows from the top. There is no header.
  Pixels,
};

/// Colours are written 0xRRGGBB.
struct BodyColor {
  BodyId body{};
  std::uint32_t color = 0xFFFFFF;
};

/// A mark of the game's own, drawn over the world: a dot at one point, or a line through several.
struct Overlay {
  /// In the world's coordinates.
  std::vector<Vec2> points{};
  std::uint32_t color = 0xFFFFFF;
  float opacity = 1;
  /// Fills the area within the points. A dot becomes a disc with a `radius`.
  bool filled = false;
  /// In the world's units. Makes a circle of a single point.
  float radius = 0;
  /// Stands over the first point.
  std::string text{};
};

struct PictureOptions {
  PictureFormat format = PictureFormat::Png;
  /// In pixels, from 16 to 8,192.
  int width = 960;
  /// Otherwise one that suits the view.
  std::optional<int> height{};
  /// At least this is shown. Otherwise all that moves, and the ground near it.
  std::optional<Bounds> view{};
  bool contacts = false;
  std::optional<std::uint32_t> background{};
  /// A body that is not listed gets a colour from its id.
  std::vector<BodyColor> colors{};
  std::vector<Overlay> overlays{};
  /// The grid and the ruler.
  bool grid = true;
};

/// The bytes of the file, or the pixels.
[[nodiscard]] std::string draw_picture(const World& world, const PictureOptions& options = {});

}  // namespace carom
