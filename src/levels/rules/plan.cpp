#include "levels/rules/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "geometry/outline.hpp"
#include "levels/fields.hpp"
#include "levels/rules/questions.hpp"
#include "levels/rules/selector.hpp"
#include "levels/rules/structure.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

std::string refusal_of(const Outline& outline, const core::Tolerances& tolerances) {
  try {
    core::check_shape(collider_of(outline).shape, tolerances);
    return "";
  } catch (const Error& error) {
    return error.cause();
  }
}

struct Rule {
  Selector selector;
  Role role = Role::None;
  const std::vector<Vec2>* outline = nullptr;
  std::optional<Tag> tag{};
  std::optional<Layers> layer{};
  Use use = Use::Plain;
  bool used = false;

  [[nodiscard]] std::string reason() const { return named("rule", selector.text()); }
  /// Such a rule stands in for a layer's name, so the layer's tiles and objects can still say more.
  [[nodiscard]] bool chooses_layer() const { return role == Role::Solid && !outline && selector.names_only_layers(); }
};

/// From the weakest to the strongest.
std::vector<Rule> parse_rules(const LevelRules& given) {
  std::vector<Rule> rules;
  const auto add = [&](const std::string& place, const std::string& text, Role role) -> Rule& {
    within(place, [&] { rules.push_back({Selector(text), role}); });
    return rules.back();
  };
  for (std::size_t i = 0; i < given.outlines.size(); ++i) {
    const std::string place = fmt::format("outlines[{}]", i);
    add(place + ".match", given.outlines[i].match, Role::Solid).outline = &given.outlines[i].points;
    const std::string refusal = refusal_of({.points = given.outlines[i].points}, {});
    if (!refusal.empty()) throw Error(place + ".points", refusal);
  }
  for (const auto& [name, list, role, use] : {std::tuple("solid", &given.solid, Role::Solid, Use::Plain),
                                              {"one_way", &given.one_way, Role::OneWay, Use::Plain},
                                              {"trigger", &given.trigger, Role::Trigger, Use::Plain},
                                              {"ladder", &given.ladder, Role::Trigger, Use::Ladder},
                                              {"water", &given.water, Role::Trigger, Use::Water},
                                              {"ignore", &given.ignore, Role::None, Use::Plain}}) {
    for (std::size_t i = 0; i < list->size(); ++i) add(fmt::format("{}[{}]", name, i), (*list)[i], role).use = use;
  }
  for (std::size_t i = 0; i < given.tags.size(); ++i) {
    add(fmt::format("tags[{}].match", i), given.tags[i].match, Role::None).tag = given.tags[i].tag;
  }
  for (std::size_t i = 0; i < given.layers.size(); ++i) {
    add(fmt::format("layers[{}].match", i), given.layers[i].match, Role::None).layer = given.layers[i].layer;
  }
  return rules;
}

struct Decision {
  Verdict verdict{};
  const std::vector<Vec2>* outline = nullptr;
  /// An IntGrid cell that was chosen by the tag of its tile is flipped as that tile is.
  bool outline_is_of_a_class = false;
  std::optional<Tag> tag{};
  std::optional<Layers> layer{};
  bool by_caller = false;
};

class Planner {
 public:
  Planner(const Description& description, const LevelRules& rules, Plan& plan)
      : description_(description),
        rules_(parse_rules(rules)),
        defaults_(rules.defaults),
        plan_(plan),
        questions_(plan.warnings) {
    // The levels of an LDtk project share their layers. Tiled's maps need not.
    const std::span<const Map> maps = description.maps;
    const std::size_t together = description.editor == "LDtk" ? maps.size() : 1;
    for (std::size_t i = 0; i < maps.size(); i += together) {
      const std::span<const Map> game = maps.subspan(i, together);
      for (auto& contexts : contexts_of(game, !names_ground(game))) contexts_.push_back(std::move(contexts));
    }
  }

  void plan_map(MapPlan& target) {
    const Map& map = *target.map;
    for (const Layer& layer : map.layers) {
      place_ = place_of(description_, map, layer);
      context_ = contexts_[&map - description_.maps.data()][&layer - map.layers.data()];
      is_ruled_ = false;
      const Subject whole = subject_in(map, layer);
      for (Rule& rule : rules_) {
        if (!rule.chooses_layer() || !rule.selector.matches(whole)) continue;
        context_.chosen = rule.reason();
        rule.used = true;
      }
      plan_layer(map, layer, target.layers.emplace_back());
    }
  }

  void warn_of_idle_rules() {
    for (const Rule& rule : rules_) {
      if (!rule.used) plan_.warnings.push_back("the " + rule.reason() + " matches nothing");
    }
  }

 private:
  /// Whether the caller says which cells, or which layer, are solid.
  [[nodiscard]] bool names_ground(std::span<const Map> maps) const {
    for (const Rule& rule : rules_) {
      if (rule.role != Role::Solid || rule.outline) continue;
      for (const Map& map : maps) {
        for (const Layer& layer : map.layers) {
          if (rule.chooses_layer() && description_.editor != "LDtk" && rule.selector.matches(subject_in(map, layer)))
            return true;
          for (const Stamp& stamp : layer.stamps) {
            if (rule.selector.matches(subject_of(map, layer, stamp))) return true;
          }
        }
      }
    }
    return false;
  }

  void plan_layer(const Map& map, const Layer& layer, std::vector<Fate>& fates) {
    for (std::size_t i = 0; i < layer.stamps.size(); ++i) {
      thing_ = label_of(layer, *layer.stamps[i].tile);
      fates.push_back(layer.uses[i] == 0
                          ? Fate{}
                          : fate_of_cell(subject_of(map, layer, layer.stamps[i]), layer.stamps[i], layer.grid));
      if (fates.back().type != BodyType::Static) warn("a tile in a layer is static; place it as an object to move it");
    }
    for (const Object& object : layer.objects) {
      thing_ = label_of(object);
      fates.push_back(fate_of_object(subject_of(map, layer, object), object));
    }
    bool collides = false;
    for (const Fate& fate : fates) {
      for (const Part& part : fate.parts) {
        collides = plan_.collides = true;
        const bool is_whole_layer =
            layer.kind != LayerKind::Objects || context_.layer.hint >= Hint::Ground || is_ruled_;
        plan_.has_ground = plan_.has_ground || (!part.surface.trigger &&
                                                (part.surface.sides == 0 || is_whole_layer || map_has_no_tiles(map)));
      }
    }
    if (collides && layer.parallax != Vec2{1, 1}) {
      plan_.warnings.push_back(place_ + ": it has parallax, so it is not always drawn where it collides");
    }
    if (defaults_) questions_.ask_about({map, layer, context_, fates, place_, is_ruled_});
  }

  static bool map_has_no_tiles(const Map& map) {
    return std::ranges::all_of(map.layers, [](const Layer& layer) { return layer.filled == 0; });
  }

  /// From the unit square to a cell's box, with these flips.
  static Affine box_of_cell(Flips flips, Vec2 cell) {
    const Tileset plain_set;
    const Tile unit{.set = &plain_set, .size = {1, 1}};
    const float angle = core::pi / 3 * static_cast<float>(std::exchange(flips.sixths, 0));
    const Affine box = scaled_by(cell) * tile_in_box({&unit, flips}, {1, 1});
    return angle == 0 ? box : moved_by(0.5f * cell) * turned_by(angle) * moved_by(-0.5f * cell) * box;
  }

  Fate fate_of_cell(const Subject& subject, const Stamp& stamp, const Grid& grid) {
    const Tile& tile = *stamp.tile;
    const Affine image = tile_in_cell(stamp, grid.cell);
    Decision decision = decide(subject);
    const auto slope = context_.slopes.find(tile.id);
    if (slope != context_.slopes.end() && defaults_ && !decision.by_caller && decision.verdict.role != Role::None) {
      if (!slope->second.empty()) decision.outline = &slope->second;
      Fate fate = fate_of_tile(subject, decision, image, scaled_by(grid.cell));
      fate.has_guessed_slope = true;
      return fate;
    }
    // Games test a sheet's tiles by the cell, however large their pictures.
    if (grid.is_orthogonal() && tile.set->has_own_sizes && tile.size.x > 0 && tile.size.y > 0) {
      return fate_of_tile(subject, decision, image, image * scaled_by(tile.size));
    }
    if (!grid.is_orthogonal() && !decision.outline && !has_shapes(tile)) {
      Fate fate;
      add_part(fate, subject, decision, {.points = grid.corners()});
      return fate;
    }
    const bool is_flipped = !stamp.art || decision.outline_is_of_a_class;
    return fate_of_tile(subject, decision, image, box_of_cell(is_flipped ? stamp.flips : Flips{}, grid.cell));
  }

  Fate fate_of_object(const Subject& subject, const Object& object) {
    const Affine corner = moved_by(-scaled_by(object.size)(object.anchor));
    if (const Tile* const tile = object.stamp.tile) {
      const Affine image = corner * tile_in_box(object.stamp, object.size);
      return fate_of_tile(subject, decide(subject), image,
                          image * scaled_by(tile->size.x > 0 && tile->size.y > 0 ? tile->size : object.size));
    }
    Fate fate;
    const Decision decision = decide(subject);
    if (const std::optional<Outline> outline = outline_of(object)) {
      add_part(
          fate, subject, decision,
          decision.outline && object.points.empty()
              ? transformed({.points = *decision.outline}, Affine{object.projection} * corner * scaled_by(object.size))
              : *outline);
    } else {
      fate.verdicts.push_back(
          {Role::None, decision.verdict.role == Role::None ? "" : "a point or a text has no shape"});
    }
    return fate;
  }

  /// `image` places the pixels of the tile's picture, and `box` the unit square of a tile without shapes.
  Fate fate_of_tile(const Subject& subject, const Decision& whole, const Affine& image, const Affine& box) {
    Fate fate;
    if (whole.outline || !has_shapes(*subject.tile)) {
      add_part(fate, subject, whole,
               transformed(whole.outline ? Outline{.points = *whole.outline} : unit_of(subject), box));
      return fate;
    }
    Subject inner = subject;
    inner.scopes.insert(inner.scopes.begin(), nullptr);
    ++inner.own;
    ++inner.first_layer;
    inner.is_shape = true;
    for (const Object& shape : subject.tile->shapes) {
      const std::optional<Outline> outline = outline_of(shape);
      if (!outline) continue;
      inner.scopes[0] = &shape.marks;
      add_part(fate, inner, decide(inner),
               transformed(*outline, image * moved_by(shape.position) * turned_by(shape.angle)));
    }
    return fate;
  }

  /// The unit square, or the slope whose two heights the tile gives in pixels.
  Outline unit_of(const Subject& subject) {
    const float height = subject.tile->size.y;
    const std::optional<float> left = amount(subject, "lefttop", height), right = amount(subject, "righttop", height);
    if (!left || !right || height <= 0) return rectangle({}, {1, 1});
    return {.points = {{0, 1 - *left / height}, {1, 1 - *right / height}, {1, 1}, {0, 1}}};
  }

  Decision decide(const Subject& subject) {
    Decision decision;
    for (Rule& rule : rules_) {
      if (rule.chooses_layer() || !rule.selector.matches(subject)) continue;
      rule.used = true;
      if (rule.tag) decision.tag = rule.tag;
      if (rule.layer) decision.layer = rule.layer;
      if (rule.tag || rule.layer) continue;
      if (rule.outline) {
        decision.outline = rule.outline;
        decision.outline_is_of_a_class = rule.selector.names_a_class();
      }
      decision.verdict = {.role = rule.role, .reason = rule.reason(), .use = rule.use};
      decision.by_caller = is_ruled_ = true;
    }
    if (decision.by_caller) return decision;
    if (defaults_) {
      decision.verdict = default_verdict(subject, context_);
    } else if (!context_.chosen.empty()) {
      decision.verdict = {Role::Solid, context_.chosen};
    }
    return decision;
  }

  void add_part(Fate& fate, const Subject& subject, const Decision& decision, Outline outline) {
    Verdict verdict = decision.verdict;
    if (verdict.role != Role::None) {
      if (const std::string change = repair(outline, {.meter = pixels.units_per_meter}); !change.empty()) warn(change);
      if (outline.points.empty()) verdict = {Role::None, "its shape has no size"};
    }
    if (std::ranges::none_of(fate.verdicts, [&](const Verdict& each) {
          return each.role == verdict.role && each.use == verdict.use && each.reason == verdict.reason;
        })) {
      fate.verdicts.push_back(verdict);
    }
    if (verdict.role == Role::None) return;
    constexpr float largest_amount = 1e6f;
    Surface surface{.trigger = verdict.role == Role::Trigger,
                    .friction = amount(subject, "friction", largest_amount),
                    .restitution = amount(subject, "restitution bounce bounciness elasticity", 1),
                    .density = amount(subject, "density", largest_amount),
                    .tag = decision.tag.value_or(0),
                    .layer = decision.layer,
                    .use = verdict.use};
    if (verdict.role == Role::OneWay) {
      const Sides listed = decision.by_caller ? 0 : listed_sides(subject);
      surface.sides = listed == 0 ? side::top : listed == side::all ? 0 : listed;
    }
    fate.parts.push_back({std::move(outline), surface});
    if (const BodyType type = body_type(subject); type != BodyType::Static) fate.type = type;
  }

  /// A game may use the same name for something else, so a wrong value is passed over and not refused.
  std::optional<float> amount(const Subject& subject, std::string_view names, float most) {
    const auto* const found = find_property(subject, names);
    if (!found) return {};
    const std::optional<double> number = parse_number(found->second.text);
    if (number && *number >= 0 && *number <= most) return static_cast<float>(*number);
    warn(fmt::format("{} is passed over, as {} is not a number from 0 to {}", named("property", found->first),
                     io::in_quotes(found->second.text), most));
    return {};
  }

  BodyType body_type(const Subject& subject) {
    const auto* const found = find_property(subject, "bodytype collisiontype");
    const std::string word = found ? plain(found->second.text) : "";
    if (word == "dynamic" || word == "dynamicbody" || word == "active") return BodyType::Dynamic;
    if (word == "kinematic" || word == "kinematicbody") return BodyType::Kinematic;
    if (found && plain(found->first) == "bodytype" && word != "0" && word != "static" && word != "staticbody") {
      warn(fmt::format("it stays static, as its {} is {} and not static, dynamic or kinematic",
                       named("property", found->first), io::in_quotes(found->second.text)));
    }
    return BodyType::Static;
  }

  /// A tile's flips would each say the same.
  void warn(const std::string& what) {
    const std::string text = place_ + ": " + thing_ + ": " + what;
    if (said_.insert(text).second) plan_.warnings.push_back(text);
  }

  const Description& description_;
  std::vector<Rule> rules_;
  bool defaults_;
  Plan& plan_;
  Questions questions_;
  std::set<std::string> said_;
  std::vector<std::vector<Context>> contexts_;
  // Of the layer and the thing that are being planned.
  Context context_;
  std::string place_;
  std::string thing_;
  /// A rule of the caller has decided something in the layer.
  bool is_ruled_ = false;
};

}  // namespace

std::string repair(Outline& outline, const core::Tolerances& tolerances) {
  const std::string refusal = refusal_of(outline, tolerances);
  if (refusal.empty()) return "";
  if (outline.form == Outline::Form::Filled) {
    outline.form = outline.points.size() > 2 ? Outline::Form::Loop : Outline::Form::Line;
    if (refusal_of(outline, tolerances).empty()) return "only its edges collide, as " + refusal;
  }
  outline.points.clear();
  return "it is left out, as " + refusal;
}

Plan make_plan(const Description& description, std::vector<MapPlan> maps, const LevelRules& rules) {
  Plan plan{.maps = std::move(maps), .warnings = description.warnings};
  Planner planner(description, rules, plan);
  for (MapPlan& map : plan.maps) planner.plan_map(map);
  planner.warn_of_idle_rules();
  return plan;
}

std::string place_of(const Description& description, const Map& map, const Layer& layer) {
  return (description.maps.size() > 1 ? named("level", map.marks.name) + ": " : "") + named("layer", layer.marks.name);
}

std::string label_of(const Object& object) {
  return "object " + object.id + (object.marks.name.empty() ? "" : " " + io::in_quotes(object.marks.name));
}

std::string label_of(const Layer& layer, const Tile& tile) {
  if (layer.kind != LayerKind::Values)
    return fmt::format("tile {} of {}", tile.id, io::in_quotes(tile.set->marks.name));
  return fmt::format("value {}{}", tile.id, tile.marks.name.empty() ? "" : " " + io::in_quotes(tile.marks.name));
}

}  // namespace carom::levels
