#include "levels/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "json/angles.hpp"
#include "levels/fields.hpp"
#include "levels/rules/suggestions.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

using io::json_string;

// In the order of their enumerations.
constexpr std::array role_words{"none", "solid", "one_way", "trigger"};
constexpr std::array role_labels{"not solid", "solid", "one-way", "trigger"};
constexpr std::array kind_words{"tiles", "intgrid", "auto_tiles", "objects", "image", "group"};
constexpr std::array orientation_words{"orthogonal", "isometric", "staggered", "hexagonal"};
constexpr std::array use_words{"", "ladder", "water"};
constexpr std::array object_shape_words{"rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text"};

/// Of the examples in a report for a person.
constexpr std::size_t longest_list = 6;

/// The cells or objects of one layer that have one verdict.
struct Tally {
  Verdict verdict;
  u64 count = 0;
  std::vector<std::string> examples{};
};

void add_new(std::vector<std::string>& list, const std::string& item) {
  if (item.empty() || list.size() > longest_list || std::ranges::find(list, item) != list.end()) return;
  list.push_back(item);
}

std::string example_of(const Layer& layer, std::size_t position) {
  if (layer.kind == LayerKind::Values) return label_of(layer, *layer.stamps[position].tile);
  if (layer.kind != LayerKind::Objects) return "";
  const Marks& marks = layer.objects[position].marks;
  if (marks.classes.empty()) return marks.name.empty() ? "" : io::in_quotes(marks.name);
  return io::in_quotes(marks.classes[0]);
}

std::vector<Tally> tallies_of(const Layer& layer, const std::vector<Fate>& fates) {
  std::map<std::tuple<int, Use, std::string>, Tally> by_verdict;
  for (std::size_t i = 0; i < fates.size(); ++i) {
    for (const Verdict& verdict : fates[i].verdicts) {
      const int rank =
          verdict.role == Role::None ? static_cast<int>(role_words.size()) : static_cast<int>(verdict.role);
      Tally& tally = by_verdict.try_emplace({rank, verdict.use, verdict.reason}, Tally{verdict}).first->second;
      tally.count += layer.kind == LayerKind::Objects ? 1 : layer.uses[i];
      add_new(tally.examples, example_of(layer, i));
    }
  }
  std::vector<Tally> tallies;
  for (auto& [key, tally] : by_verdict) tallies.push_back(std::move(tally));
  if (tallies.size() == 1 && layer.kind != LayerKind::Objects) tallies[0].count = layer.filled;  // tiles can be stacked
  return tallies;
}

std::string counted(u64 count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// `text_of` each item, with commas between.
template <class Items, class Text>
std::string joined(const Items& items, Text text_of) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + text_of(item);
  return text;
}

std::string layer_text(const Map& map, const Layer& layer, const std::vector<Fate>& fates) {
  std::string indent = "  ";
  for (u32 group = layer.group; group != core::none; group = map.layers[group].group) indent += "  ";
  std::string text = fmt::format("{}{}: ", indent, io::in_quotes(layer.marks.name));
  if (layer.kind == LayerKind::Objects) {
    text += counted(layer.objects.size(), "object");
  } else if (layer.kind == LayerKind::Image || layer.kind == LayerKind::Group) {
    text += kind_words[static_cast<u8>(layer.kind)];
  } else {
    text += counted(layer.filled, layer.kind == LayerKind::Values ? "IntGrid cell" : "cell") +
            fmt::format(" of {} x {}", layer.grid.cell.x, layer.grid.cell.y);
  }
  if (!layer.grid.is_orthogonal() && layer.filled > 0)
    (text += ", ") += orientation_words[static_cast<u8>(layer.grid.orientation)];
  if (layer.offset != Vec2{}) text += fmt::format(", offset {}, {}", layer.offset.x, layer.offset.y);
  text += layer.visible ? "\n" : ", hidden\n";
  for (Tally& tally : tallies_of(layer, fates)) {
    if (tally.examples.size() > longest_list) tally.examples.back() = "...";
    const std::string examples = joined(tally.examples, [](const std::string& each) { return each; });
    text += fmt::format("{}{:>8} {:<11}{}{}\n", indent, tally.count,
                        tally.verdict.use == Use::Plain ? role_labels[static_cast<u8>(tally.verdict.role)]
                                                        : use_words[static_cast<u8>(tally.verdict.use)],
                        tally.verdict.reason.empty() ? "no marking" : tally.verdict.reason,
                        examples.empty() ? "" : " (" + examples + ")");
  }
  return text;
}

std::string json_pair(Vec2 v) { return fmt::format("[{}, {}]", v.x, v.y); }

std::string json_marks(const Marks& marks) {
  return fmt::format(R"("name": {}, "classes": [{}], "properties": {{{}}})", json_string(marks.name),
                     joined(marks.classes, json_string), joined(marks.properties, [](const auto& property) {
                       return json_string(property.first) + ": " + json_string(property.second.text);
                     }));
}

std::string json_object(const Object& object, const Fate& fate, Vec2 origin) {
  Role role = Role::None;
  for (const Verdict& verdict : fate.verdicts) role = role == Role::None ? verdict.role : role;
  return fmt::format(
      R"({{"id": {}, {}, "shape": "{}", "position": {}, "angle": {:.6g}, "size": {}, "points": [{}], "role": "{}"}})",
      json_string(object.id), json_marks(object.marks),
      object.stamp.tile ? "tile" : object_shape_words[static_cast<u8>(object.object_shape)],
      json_pair(origin + object.position), io::to_degrees(object.angle), json_pair(object.size),
      joined(object.points, json_pair), role_words[static_cast<u8>(role)]);
}

std::string json_layer(const MapPlan& map, std::size_t position) {
  const Layer& layer = map.map->layers[position];
  const std::vector<Fate>& fates = map.layers[position];
  return fmt::format(
      "\n"
      R"(  {{{}, "kind": "{}", "group": {}, "cells": {}, "objects": {}, "cell": {}, "orientation": "{}", "offset": {}, "visible": {}, )"
      R"("verdicts": [{}], "object_list": [{}]}})",
      json_marks(layer.marks), kind_words[static_cast<u8>(layer.kind)],
      layer.group == core::none ? "null" : std::to_string(layer.group), layer.filled, layer.objects.size(),
      json_pair(layer.grid.cell), orientation_words[static_cast<u8>(layer.grid.orientation)], json_pair(layer.offset),
      layer.visible,
      joined(tallies_of(layer, fates),
             [](const Tally& tally) {
               return fmt::format(R"({{"role": "{}", "count": {}, "reason": {}, "use": "{}"}})",
                                  role_words[static_cast<u8>(tally.verdict.role)], tally.count,
                                  json_string(tally.verdict.reason), use_words[static_cast<u8>(tally.verdict.use)]);
             }),
      joined(layer.objects, [&](const Object& object) {
        return "\n   " + json_object(object, fates[&object - layer.objects.data()], map.position + layer.offset);
      }));
}

}  // namespace

std::string report_text(const Description& description, const Plan& plan) {
  std::string text =
      fmt::format("{}: {}, {}\n", description.path, description.editor, counted(description.maps.size(), "level"));
  for (const MapPlan& each : plan.maps) {
    const Map& map = *each.map;
    text +=
        "\nlevel " + io::in_quotes(map.marks.name) + (map.world.empty() ? "" : " of world " + io::in_quotes(map.world));
    text += map.size == Vec2{} ? ": infinite" : fmt::format(": {} x {} pixels", map.size.x, map.size.y);
    if (each.position != Vec2{}) text += fmt::format(" at {}, {}", each.position.x, each.position.y);
    text += map.depth == 0 ? "\n" : fmt::format(", depth {}\n", map.depth);
    for (std::size_t i = 0; i < map.layers.size(); ++i) text += layer_text(map, map.layers[i], each.layers[i]);
  }
  if (!plan.warnings.empty()) text += '\n';
  for (const std::string& warning : plan.warnings) text += "warning: " + warning + '\n';
  if (plan.has_ground) return text;
  const std::vector<std::string> selectors = suggested_selectors(plan);
  if (selectors.empty()) return text + "\nThe level is empty.\n";
  text += "\nNothing in it is marked as solid. Say what is, with one or more of these:\n";
  for (const std::string& selector : selectors) text += "  --solid " + shell_word(selector) + '\n';
  return text + "In a scene file, list the same words under the tilemap's \"solid\".\n";
}

std::string report_json(const Description& description, const Plan& plan) {
  const auto json_map = [](const MapPlan& each) {
    const Map& map = *each.map;
    return fmt::format(
        "\n"
        R"( {{{}, "world": {}, "depth": {}, "position": {}, "size": {}, "layers": [{}]}})",
        json_marks(map.marks), json_string(map.world), map.depth, json_pair(each.position), json_pair(map.size),
        joined(map.layers, [&](const Layer& layer) { return json_layer(each, &layer - map.layers.data()); }));
  };
  std::vector<std::string> warnings = plan.warnings;
  if (!plan.has_ground) warnings.push_back(no_ground_warning(plan));
  return fmt::format(R"({{"editor": "{}", "collides": {}, "warnings": [{}], "levels": [{}]}})"
                     "\n",
                     description.editor, plan.collides, joined(warnings, json_string), joined(plan.maps, json_map));
}

}  // namespace carom::levels
