#include "levels/rules/suggestions.hpp"

#include <fmt/core.h>

#include "levels/fields.hpp"
#include "levels/rules/markings.hpp"
#include "levels/rules/selector.hpp"

namespace carom::levels {

std::vector<std::string> suggested_selectors(const Plan& plan) {
  // How many cells or objects each matches.
  std::map<std::string, u64> layers, scenery, values, properties, classes, names;
  const auto add_marks = [&](const Marks& marks, u64 count) {
    for (const auto& [name, property] : marks.properties) {
      if (property.text == "true") properties["property:" + name] += count;
    }
    for (const std::string& name : marks.classes) classes["class:" + name] += count;
  };
  for (const MapPlan& map : plan.maps) {
    for (const Layer& layer : map.map->layers) {
      if (layer.filled == 0 && layer.objects.empty()) continue;
      (hint_of(*map.map, layer).hint == Hint::Scenery ? scenery : layers)[selector_of(layer)] +=
          layer.filled + layer.objects.size();
      for (const Object& object : layer.objects) {
        add_marks(object.marks, 1);
        if (object.marks.classes.empty() && !object.marks.name.empty()) ++names["name:" + object.marks.name];
      }
      for (std::size_t i = 0; i < layer.stamps.size(); ++i) {
        const Stamp& stamp = layer.stamps[i];
        add_marks(stamp.tile->marks, layer.uses[i]);
        if (stamp.art) add_marks(stamp.art->marks, layer.uses[i]);
        if (layer.kind == LayerKind::Values) {
          values[fmt::format("{}+value:{}", selector_of(layer), stamp.tile->id)] += layer.uses[i];
        }
      }
    }
  }
  constexpr int most_of_a_kind = 7;
  std::vector<std::string> selectors;
  for (auto* const counts : {&layers, &scenery, &values, &properties, &classes, &names}) {
    for (int i = 0; i < most_of_a_kind && !counts->empty(); ++i) {
      const auto best = std::ranges::max_element(*counts, {}, [](const auto& each) { return each.second; });
      if (std::ranges::count(selectors, best->first) == 0) selectors.push_back(best->first);
      counts->erase(best);
    }
  }
  return selectors;
}

std::string no_ground_warning(const Plan& plan) {
  std::string warning = "nothing in it is marked as solid";
  if (const std::vector<std::string> selectors = suggested_selectors(plan); !selectors.empty()) {
    warning +=
        "; say what is, as with --solid " + shell_word(selectors[0]) + ". carom inspect lists more to choose from";
  }
  return warning;
}

}  // namespace carom::levels
