#include "carom/picture.hpp"

#include <fmt/core.h>

#include "base/checks.hpp"
#include "render/framing.hpp"
#include "render/theme.hpp"
#include "render/world_picture.hpp"

namespace carom {

namespace {

using namespace render;

constexpr std::uint32_t white = 0xFFFFFF;

void check_color(const std::string& argument, std::uint32_t color) {
  if (color > white) throw Error(argument, fmt::format("must be written 0xRRGGBB, not {:#x}", color));
}

void check_overlay(const std::string& name, const Overlay& overlay) {
  if (overlay.points.empty()) throw Error(name + ".points", "needs at least one");
  for (const Vec2 point : overlay.points) core::check_within((name + ".points").c_str(), point, core::largest_amount);
  check_color(name + ".color", overlay.color);
  core::check_between((name + ".opacity").c_str(), overlay.opacity, 0, 1);
  core::check_between((name + ".radius").c_str(), overlay.radius, 0, core::largest_amount);
}

void draw_overlay(Drawing& drawing, const Camera& camera, const Overlay& overlay) {
  const float weight = weight_of(drawing);
  const Color color{overlay.color, overlay.opacity};
  const bool is_dot = overlay.points.size() == 1 && overlay.radius == 0;
  const bool is_filled = is_dot || (overlay.filled && overlay.points.size() != 2);
  Figure figure{.fill = is_filled ? color : no_color, .stroke = is_filled ? no_color : color, .width = 2 * weight};
  if (overlay.points.size() == 1) {
    camera.add_area(figure, overlay.points, is_dot ? 3 * weight / camera.scale() : overlay.radius);
  } else if (is_filled) {
    camera.add_area(figure, overlay.points);
  } else {
    camera.add_line(figure, overlay.points);
  }
  drawing.add(std::move(figure));
  const Vec2 place = camera.to_pixels(overlay.points[0]) - Vec2{0, 8 * weight};
  if (!overlay.text.empty() && core::overlaps({place, place}, drawing.bounds()))
    drawing.add(Label{overlay.text, place, 12 * weight, color, Align::Center, drawing.background()});
}

std::string bytes_of(const std::vector<std::uint32_t>& pixels) {
  std::string bytes;
  bytes.reserve(4 * pixels.size());
  for (const std::uint32_t pixel : pixels) {
    for (const std::uint32_t channel : {pixel >> 16, pixel >> 8, pixel, 255U})
      bytes += static_cast<char>(channel & 0xFF);
  }
  return bytes;
}

}  // namespace

std::string draw_picture(const World& world, const PictureOptions& options) {
  for (const auto& [name, side] :
       {std::pair("width", options.width), {"height", options.height.value_or(least_side)}}) {
    if (side >= least_side && side <= most_side) continue;
    throw Error(name, fmt::format("must be from {} to {}, not {}", least_side, most_side, side));
  }
  if (options.view && !is_sound_view(*options.view)) throw Error("view", "must be finite, with min below max");
  if (options.format > PictureFormat::Pixels) throw Error("format", "is not a picture format");
  check_color("background", options.background.value_or(0));
  Extras extras{.contacts = options.contacts, .grid = options.grid};
  for (const BodyColor& each : options.colors) {
    check_color("colors", each.color);
    extras.colors[each.body] = {each.color};
  }
  for (std::size_t i = 0; i < options.overlays.size(); ++i)
    check_overlay(fmt::format("overlays[{}]", i), options.overlays[i]);
  Framing framing;
  framing.observe(world);
  const Bounds frame = options.view.value_or(or_origin(framing.frame(), world));
  Drawing drawing(options.width, options.height.value_or(height_for(frame, options.width)),
                  {options.background.value_or(theme::background.rgb)});
  const Camera camera(frame, drawing.bounds(), world.definition().up);
  draw_world(drawing, world, camera, extras);
  for (const Overlay& overlay : options.overlays) draw_overlay(drawing, camera, overlay);
  if (options.format == PictureFormat::Pixels) return bytes_of(to_pixels(drawing));
  return options.format == PictureFormat::Svg ? to_svg(drawing) : to_png(drawing);
}

}  // namespace carom
