// Which maps are used and where they lie, as plan.hpp declares.
#include <fmt/core.h>

#include <algorithm>

#include "levels/rules/plan.hpp"
#include "levels/rules/selector.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// In pixels, between the levels of a row or a column, as LDtk shows them.
constexpr float level_gap = 48;

template <class Test>
std::vector<MapPlan> lay_out(const Description& description, Test is_chosen) {
  std::vector<MapPlan> maps;
  std::map<std::string, Vec2> next_in_world;
  for (const Map& map : description.maps) {
    if (!is_chosen(map)) continue;
    Vec2& next = next_in_world[map.world];
    maps.push_back({&map, map.layout == Layout::Free ? map.position : next});
    next = next + (map.layout == Layout::Row ? Vec2{map.size.x + level_gap, 0} : Vec2{0, map.size.y + level_gap});
  }
  return maps;
}

bool answers_to(const Map& map, const std::string& name) {
  return fits_pattern(name, map.marks.name) ||
         (!map.world.empty() &&
          (fits_pattern(name, map.world) || fits_pattern(name, map.world + "/" + map.marks.name)));
}

}  // namespace

Bounds bounds_of(const MapPlan& map) {
  if (map.map->size != Vec2{}) return {map.position, map.position + map.map->size};
  Bounds bounds = core::empty_bounds;
  for (const Layer& layer : map.map->layers) {
    const Affine place = moved_by(map.position + layer.offset);
    if (layer.filled > 0) {
      const Bounds cells = bounds_of_cells(layer);
      bounds = core::merged(bounds, {place(cells.min), place(cells.max)});
    }
    for (const Object& object : layer.objects)
      bounds = core::merged(bounds, {place(object.position), place(object.position)});
  }
  return bounds.min.x <= bounds.max.x ? bounds : Bounds{map.position, map.position};
}

std::vector<MapPlan> all_maps(const Description& description) {
  return lay_out(description, [](const Map&) { return true; });
}

std::vector<MapPlan> choose_maps(const Description& description, const std::vector<std::string>& names,
                                 std::vector<std::string>& warnings) {
  const std::vector<Map>& all = description.maps;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::any_of(all, [&](const Map& map) { return answers_to(map, names[i]); })) continue;
    std::vector<std::string_view> known;
    for (const Map& map : all) known.push_back(map.marks.name);
    const std::string hint = io::suggestion(names[i], known);
    throw Error(fmt::format("levels[{}]", i),
                fmt::format("{} has no level named {}{}", description.path, io::in_quotes(names[i]),
                            hint.empty() ? "; the first is " + io::in_quotes(known[0]) : hint));
  }
  std::size_t left_out = 0;
  std::vector<MapPlan> maps = lay_out(description, [&](const Map& map) {
    if (!names.empty()) return std::ranges::any_of(names, [&](const auto& name) { return answers_to(map, name); });
    const bool beside_first = map.world == all[0].world && map.depth == all[0].depth;
    left_out += beside_first ? 0 : 1;
    return beside_first;
  });
  if (left_out > 0) {
    warnings.push_back(
        fmt::format("{} of its {} levels are in another world or at another depth than the first, and "
                    "are left out; choose levels or a world by name",
                    left_out, all.size()));
  }
  return maps;
}

}  // namespace carom::levels
