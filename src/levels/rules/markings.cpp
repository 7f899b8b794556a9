#include "levels/rules/markings.hpp"

#include <algorithm>
#include <array>

#include "levels/fields.hpp"

namespace carom::levels {
namespace {

// Properties.
constexpr std::string_view solid_flags =
    "solid issolid collides collide collidable collision collisions collider hascollision gecollide blocked blocking "
    "bodytype collisiontype";
constexpr std::string_view trigger_flags = "trigger istrigger sensor issensor unityistrigger";
constexpr std::string_view one_way_flags =
    "oneway isoneway onewaycollision onewayplatform isonewayplatform onesided jumpthrough jumpthru semisolid";
constexpr std::string_view open_flags = "walkable iswalkable passable ispassable";
constexpr std::string_view ladder_flags = "ladder isladder climbable isclimbable climb canclimb";
constexpr std::string_view water_flags = "water iswater swimmable";
/// The members of a nested class with such a name count as the thing's own.
constexpr std::string_view physics_classes = "physics body rigidbody fixture collider collision";
/// In the order of the bits of `Sides`.
constexpr std::array<std::string_view, 4> side_names{"top", "bottom", "left", "right"};
constexpr std::array<std::string_view, 4> side_flags{"gecollideup", "gecollidedown", "gecollideleft", "gecollideright"};

// Words, which may also end in "s".
constexpr std::string_view negative_words = "no none off false preventcollision nocollision";
constexpr std::string_view collision_words = "collision collider collide collidable solid";
constexpr std::string_view wall_words = "wall obstacle blocked blocking blocker barrier impassable unwalkable";
constexpr std::string_view ground_words = "ground terrain level";
constexpr std::string_view earth_words = "ground terrain dirt stone rock brick block";
constexpr std::string_view rock_words = "rock brick block";
constexpr std::string_view earthy_words = "floor land dirt stone rock brick block";
constexpr std::string_view actor_words = "enemy enemies entity entities npc player spawn spawner spawnpoint";
constexpr std::string_view ladder_words = "ladder climbable";
constexpr std::string_view one_way_words = "oneway onesided jumpthrough jumpthru semisolid";
constexpr std::string_view trigger_words = "trigger sensor";
constexpr std::string_view passable_words =
    "ladder climbable vine rope water lava acid spike hazard coin pickup collectable collectible item checkpoint";
constexpr std::string_view scenery_words =
    "background bg back backdrop parallax deco decor decoration decorative decal detail shadow shading overlay no non "
    "not "
    "nocollision noncollidable nonsolid";
constexpr std::string_view foreground_words = "foreground fg";
constexpr std::string_view empty_words = "empty air none sky spawn start pit hole void";
/// They say nothing in a layer's name.
constexpr std::string_view filler_words = "layer tile object main static";

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<u8>(c) >= 0x80; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

bool is_listed(std::string_view word, std::string_view list) {
  for (std::size_t at = list.find(word); !word.empty() && at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool is_word_of(std::string_view word, std::string_view list) {
  return is_listed(word, list) || (word.ends_with('s') && is_listed(word.substr(0, word.size() - 1), list));
}

/// The words of a name such as "level_solid 2" or "OneWayPlatforms", without its numbers.
class Words {
 public:
  explicit Words(std::string_view name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
      if (!is_letter(name[i])) continue;
      if (i == 0 || !is_letter(name[i - 1]) || (is_capital(name[i]) && !is_capital(name[i - 1]))) words_.emplace_back();
      words_.back() += plain(name.substr(i, 1));
    }
  }

  /// Two words in a row count as one too: "one way".
  [[nodiscard]] bool include(std::string_view list) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (is_word_of(words_[i], list) || (i > 0 && is_word_of(words_[i - 1] + words_[i], list))) return true;
    }
    return false;
  }

  [[nodiscard]] bool are_only(std::string_view list) const {
    return include(list) && std::ranges::all_of(words_, [&](const std::string& word) {
             return is_word_of(word, list) || is_word_of(word, filler_words);
           });
  }

  [[nodiscard]] bool say_one_way() const { return include(one_way_words) || include("onewayplatform"); }

  [[nodiscard]] bool say_scenery() const {
    return include(scenery_words) || (include(foreground_words) && !include(collision_words));
  }

  [[nodiscard]] Use use() const {
    if (include(ladder_words) || include("vine rope")) return Use::Ladder;
    return include("water") && !include("lava acid spike hazard") ? Use::Water : Use::Plain;
  }

 private:
  std::vector<std::string> words_;
};

Hint hint_of_words(const Words& words) {
  // What stops only light or the camera stops no body.
  if (words.say_scenery() || (words.include("light camera") && words.include(collision_words))) return Hint::Scenery;
  if (words.include(trigger_words)) return Hint::Trigger;
  if (words.say_one_way()) return Hint::OneWay;
  if (words.include(collision_words)) return Hint::Collision;
  if (words.include(wall_words)) return Hint::Walls;
  if (words.are_only("platform")) return Hint::Platforms;
  if (words.are_only(ground_words)) return Hint::Ground;
  return words.are_only(passable_words) ? Hint::Passable : Hint::None;
}

LayerHint hint_of_name(std::string_view noun, std::string_view name) {
  const Words words(name);
  const Hint hint = hint_of_words(words);
  return {hint,
          named(noun, name),
          hint == Hint::Scenery && !words.include(scenery_words),
          hint == Hint::None && words.are_only(earthy_words),
          hint == Hint::Passable ? words.use() : Use::Plain,
          words.include(actor_words)};
}

LayerHint overrule(const LayerHint& weaker, LayerHint scenery) {
  const bool was_scenery = weaker.hint == Hint::Scenery;
  scenery.overruled = was_scenery ? weaker.overruled : weaker.hint;
  scenery.overruled_use = was_scenery ? weaker.overruled_use : weaker.use;
  return scenery;
}

/// "Is Solid" gives "issolid", and "physics.friction" gives "friction".
std::string marking_name(std::string_view name) {
  for (std::size_t dot = name.find('.');
       dot != std::string_view::npos && is_listed(plain(name.substr(0, dot)), physics_classes); dot = name.find('.')) {
    const std::string whole = plain(name);
    if (whole == "bodytype" || whole == "collisiontype") return whole;
    name.remove_prefix(dot + 1);
  }
  return plain(name);
}

/// A property, and how far out among the scopes it stands.
struct Flag {
  const TypedProperties::value_type* property = nullptr;
  std::size_t depth = 0;

  [[nodiscard]] std::string word() const { return property ? plain(property->second.text) : ""; }
  [[nodiscard]] bool is_number() const {
    return property && property->second.type == PropertyType::Plain && property->second.number;
  }
  /// A body type that is a number is a place in a list, in which static usually comes first.
  [[nodiscard]] bool is_off() const {
    return is_listed(word(), negative_words) ||
           (is_number() && property->second.number == 0.0 && marking_name(property->first) != "bodytype");
  }
  [[nodiscard]] bool is_on() const { return property && !is_off(); }
  /// As against a name or a number that the game gives some meaning of its own.
  [[nodiscard]] bool is_true() const {
    return (is_number() && property->second.number == 1.0) || is_listed(word(), "yes on");
  }
  [[nodiscard]] std::string reason() const { return named("property", property->first); }
};

/// The nearest. Of several that are as near, the one with the least `rank`.
template <class Rank>
Flag find_flag(std::span<const Marks* const> scopes, std::string_view names, Rank rank) {
  Flag best;
  const auto order = [&](const Flag& flag) { return std::pair(flag.property->second.origin, rank(flag)); };
  for (std::size_t depth = 0; depth < scopes.size() && !best.property; ++depth) {
    for (const auto& property : scopes[depth]->properties) {
      if (property.second.type == PropertyType::Opaque || !is_listed(marking_name(property.first), names)) continue;
      if (const Flag flag{&property, depth}; !best.property || order(flag) < order(best)) best = flag;
    }
  }
  return best;
}

/// Synonyms that disagree are decided as the markings are ordered: a true one of these comes before a false one.
Flag find_flag(std::span<const Marks* const> scopes, std::string_view names) {
  return find_flag(scopes, names, [](const Flag& flag) { return flag.is_true() ? 0 : flag.is_on() ? 1 : 2; });
}

bool says_trigger(const Flag& solid) { return is_listed(solid.word(), "trigger sensor passive"); }

/// Among these a false one comes before a true one.
Flag find_solid_flag(std::span<const Marks* const> scopes) {
  return find_flag(scopes, solid_flags, [](const Flag& flag) {
    return says_trigger(flag)                      ? 0
           : is_listed(flag.word(), one_way_words) ? 1
           : flag.is_off()                         ? 2
           : flag.is_true()                        ? 3
                                                   : 4;
  });
}

/// The reason from the first of the thing's own classes, or the name of its value or object shape, that passes `test`.
template <class Test>
std::string own_label(const Subject& subject, Test test) {
  for (const Marks* const marks : std::span(subject.scopes).first(subject.own)) {
    for (const std::string& name : marks->classes) {
      if (test(Words(name))) return named("class", name);
    }
    if ((subject.is_value || (!subject.tile && marks->classes.empty())) && test(Words(marks->name))) {
      return named(subject.is_value ? "value name" : "object name", marks->name);
    }
  }
  return "";
}

/// An object called "WallTorch" is no wall, but a value called "stone_wall" is.
std::string own_label_among(const Subject& subject, std::string_view list) {
  return own_label(subject,
                   [&](const Words& words) { return subject.is_value ? words.include(list) : words.are_only(list); });
}

/// A ladder or water by its own class or name.
Verdict use_by_label(const Subject& subject) {
  for (const auto& [list, use] : {std::pair(ladder_words, Use::Ladder), {"water", Use::Water}}) {
    if (std::string label = own_label_among(subject, list); !label.empty())
      return {.role = Role::Trigger, .reason = label, .use = use};
  }
  return {};
}

Verdict use_by_property(const Subject& subject) {
  for (const auto& [names, use] : {std::pair(ladder_flags, Use::Ladder), {water_flags, Use::Water}}) {
    const Flag flag = find_flag(subject.scopes, names);
    if (flag.is_true() || (flag.property && flag.word().empty()))
      return {.role = Role::Trigger, .reason = flag.reason(), .use = use};
  }
  return {};
}

/// What a trigger is for, by its own words or else by its layer's.
Use use_of(const Subject& subject, const Context& context) {
  Use use = use_by_property(subject).use;
  if (use != Use::Plain) return use;
  const std::string label = own_label(subject, [&](const Words& words) {
    use = words.use();
    return subject.is_value ? words.include(passable_words) : words.are_only(passable_words);
  });
  return label.empty() ? context.layer.use : use;
}

/// What marks the thing as solid without a property of its own.
Verdict implied_verdict(const Subject& subject, const Context& context, const Flag& solid) {
  const Hint hint = context.layer.hint;
  if (!context.chosen.empty()) return {Role::Solid, context.chosen};
  if (solid.is_on()) return {Role::Solid, solid.reason()};
  if (subject.is_value && context.floors.contains(subject.tile->id))
    return {Role::None, "it is the floor, seen from above"};
  if (hint >= Hint::Walls) return {.role = Role::Solid, .reason = context.layer.reason, .by_layer = true};
  if (hint == Hint::Scenery) return {Role::None, context.layer.reason};
  if (hint == Hint::Passable && (subject.tile || context.layer.use != Use::Plain))
    return {Role::Trigger, context.layer.reason};
  if (subject.is_shape) return {Role::Solid, "the tile's own shapes"};
  for (const std::string_view list : {collision_words, wall_words, std::string_view("platform slope")}) {
    if (std::string label = own_label_among(subject, list); !label.empty()) return {Role::Solid, label};
  }
  std::string guess = hint >= Hint::Ground ? context.layer.reason : "";
  if (guess.empty()) guess = own_label_among(subject, subject.is_value ? earth_words : "ground terrain");
  if (guess.empty()) {
    if (context.inferred.empty() || !(subject.is_cell || is_anonymous(*subject.scopes[0], subject.tile))) return {};
    return {.role = Role::Solid, .reason = context.inferred, .by_layer = true};
  }
  // A plain object shape is never art, so it needs no second opinion.
  if (context.doubt.empty() || !subject.tile) return {Role::Solid, guess};
  return {Role::None, guess + ", but " + context.doubt};
}

Verdict marked_verdict(const Subject& subject, const Context& context) {
  const Flag solid = find_solid_flag(subject.scopes), trigger = find_flag(subject.scopes, trigger_flags),
             one_way = find_flag(subject.scopes, one_way_flags), ignore = find_flag(subject.scopes, "unityignore");
  const bool marks_itself = solid.property && solid.depth < subject.first_layer;
  const bool refused = solid.is_off() && (marks_itself || context.chosen.empty());
  if (ignore.is_on() && context.chosen.empty()) return {Role::None, ignore.reason()};
  for (const auto& [flag, role] : {std::pair(trigger, Role::Trigger), {one_way, Role::OneWay}}) {
    // A solid door may name the trigger that opens it.
    const bool is_a_name = role == Role::Trigger && !flag.is_true() && solid.is_true() && solid.depth <= flag.depth;
    if (flag.is_on() && !is_a_name && !(refused && solid.depth < flag.depth)) return {role, flag.reason()};
  }
  if (says_trigger(solid)) return {Role::Trigger, solid.reason()};
  if (is_listed(solid.word(), one_way_words)) return {Role::OneWay, solid.reason()};
  if (listed_sides(subject) != 0) return {Role::OneWay, "its listed sides"};
  if (Verdict verdict = use_by_property(subject); verdict.role != Role::None && !(marks_itself && solid.is_on()))
    return verdict;
  if (refused) return {Role::None, solid.reason() + " is off"};
  const Flag open = solid.property ? Flag{} : find_flag(std::span(subject.scopes).first(subject.own), open_flags);
  if (open.is_off()) return {Role::Solid, open.reason() + " is off"};

  const Hint hint = context.chosen.empty() ? context.layer.hint : Hint::None;
  if (hint != Hint::Scenery || solid.is_on()) {
    if (std::string label = own_label(
            subject, [](const Words& words) { return words.include(trigger_words) || words.are_only("area"); });
        !label.empty() && !trigger.is_off()) {
      return {Role::Trigger, label};
    }
    if (std::string label = own_label(subject, [](const Words& words) { return words.say_one_way(); });
        !label.empty() && !one_way.is_off()) {
      return {Role::OneWay, label};
    }
  }
  if (hint == Hint::Trigger && !trigger.is_off()) return {Role::Trigger, context.layer.reason};
  if (hint == Hint::OneWay && !one_way.is_off()) return {Role::OneWay, context.layer.reason};
  if (marks_itself) return {Role::Solid, solid.reason()};

  Verdict implied = implied_verdict(subject, context, solid);
  if (implied.role == Role::None && hint != Hint::Scenery) {
    if (Verdict verdict = use_by_label(subject); verdict.role != Role::None) return verdict;
  }
  if (implied.role != Role::Solid) return implied;
  // A value called "wall_with_vines" stays a wall.
  if (subject.is_value && !(own_label_among(subject, wall_words) + own_label_among(subject, collision_words)).empty() &&
      own_label_among(subject, scenery_words).empty()) {
    return implied;
  }
  if (std::string label = own_label_among(subject, passable_words); !label.empty()) return {Role::Trigger, label};
  if (std::string label = own_label_among(subject, scenery_words) + own_label_among(subject, empty_words);
      !label.empty() && subject.is_value) {
    return {Role::None, label};
  }
  if (std::string label = own_label_among(subject, "platform"); !label.empty() && !one_way.is_off()) {
    return {Role::OneWay, label};
  }
  return implied;
}

}  // namespace

std::string plain(std::string_view name) {
  std::string word;
  for (const char c : name) {
    if (is_letter(c) || (c >= '0' && c <= '9')) word += is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return word;
}

const TypedProperties::value_type* find_property(const Subject& subject, std::string_view names) {
  return find_flag(subject.scopes, names,
                   [&](const Flag& flag) { return names.find(marking_name(flag.property->first)); })
      .property;
}

Matter matter_of(const Subject& value) {
  const auto says = [&](std::string_view list) { return !own_label_among(value, list).empty(); };
  if (says(scenery_words)) return Matter::Open;
  if (says(wall_words) || says(collision_words)) return Matter::Wall;
  if (says(passable_words) || says(empty_words) || says(trigger_words)) return Matter::Open;
  if (says(rock_words) || says(one_way_words) || says("platform slope")) return Matter::Rock;
  return says(earth_words) ? Matter::Earth : Matter::Unknown;
}

bool is_anonymous(const Marks& marks, const Tile* tile) { return !tile && marks.name.empty() && marks.classes.empty(); }

bool is_called_slope(const Subject& value) { return !own_label_among(value, "slope ramp").empty(); }

bool is_hero(const Marks& marks) {
  const auto says_hero = [](const std::string& name) { return Words(name).include("player hero"); };
  return says_hero(marks.name) || std::ranges::any_of(marks.classes, says_hero);
}

bool says_solid(const Marks& marks) {
  const Flag solid = find_solid_flag(std::array{&marks});
  return solid.property ? solid.is_on() : find_flag(std::array{&marks}, open_flags).is_off();
}

Sides listed_sides(const Subject& subject) {
  const auto* const list = find_property(subject, "solidsides");
  const Words listed(list ? std::string_view(list->second.text) : "");
  u32 sides = 0;
  for (std::size_t i = 0; i < side_names.size(); ++i) {
    if (listed.include(side_names[i]) || find_flag(subject.scopes, side_flags[i]).is_on()) sides |= 1U << i;
  }
  return static_cast<Sides>(sides);
}

LayerHint hint_of(const Map& map, const Layer& layer) {
  LayerHint found;
  for (const Layer* each = &layer; each; each = each->group == core::none ? nullptr : &map.layers[each->group]) {
    LayerHint own = hint_of_name("layer name", each->marks.name);
    for (const std::string& name : each->marks.classes) {
      if (LayerHint given = hint_of_name("layer class", name); given.hint != Hint::None) own = given;
    }
    if (each == &layer) found = own;
    // A group called "Level" holds everything, and "Walls" in a group called "Background" are painted ones.
    if (each != &layer && own.hint > Hint::Scenery && own.hint < Hint::Walls) continue;
    if (own.hint == Hint::Scenery ? found.hint < Hint::Collision : own.hint != Hint::None && found.hint == Hint::None) {
      own.is_foreground = own.is_foreground && (found.hint != Hint::Scenery || found.is_foreground);
      found = overrule(found, own);
    }
  }
  if (found.hint >= Hint::Collision) return found;
  if (layer.kind == LayerKind::AutoTiles) return {Hint::Scenery, "an auto-layer is art"};
  if (layer.parallax != Vec2{1, 1}) return overrule(found, {Hint::Scenery, "parallax"});
  return found;
}

Verdict default_verdict(const Subject& subject, const Context& context) {
  Verdict verdict = marked_verdict(subject, context);
  if (verdict.role == Role::Trigger) verdict.use = use_of(subject, context);
  if (context.layer.hint != Hint::Scenery || !context.chosen.empty()) return verdict;
  // A tile is marked once for all layers, so the layer that it is put in knows better.
  const auto layers = std::span(subject.scopes).subspan(subject.first_layer);
  const auto is_on = [&](std::string_view names) { return find_flag(layers, names).is_on(); };
  if (subject.is_cell && !is_on(solid_flags) && !is_on(trigger_flags) && !is_on(one_way_flags) &&
      !is_on(ladder_flags) && !is_on(water_flags)) {
    verdict = {Role::None, context.layer.reason};
  }
  const Context by_name{
      .layer = {.hint = context.layer.overruled, .reason = context.layer.reason, .use = context.layer.overruled_use}};
  verdict.overruled = verdict.role == Role::None && marked_verdict(subject, by_name).role != Role::None &&
                      use_by_label(subject).role == Role::None;
  return verdict;
}

}  // namespace carom::levels
