#include "levels/rules/questions.hpp"

#include <fmt/core.h>

#include "levels/fields.hpp"
#include "levels/rules/selector.hpp"

namespace carom::levels {
namespace {

/// `narrower` limits the second to a part of the layer.
std::string solid_or_ignore(const Layer& layer, const std::string& narrower = "") {
  return "--solid " + shell_word(selector_of(layer)) + " or --ignore " + shell_word(selector_of(layer) + narrower);
}

}  // namespace

void Questions::ask(const JudgedLayer& judged, const std::string& question, const std::string& rules) {
  const std::string text = question + "; settle it with " + rules;
  if (asked_.insert(text).second) warnings_.push_back(judged.place + ": " + text);
}

void Questions::ask_about(const JudgedLayer& judged) {
  const Layer& layer = judged.layer;
  ask_about_slopes(judged);
  if (!judged.context.chosen.empty()) return;
  const auto is_overruled = [](const Fate& fate) { return std::ranges::any_of(fate.verdicts, &Verdict::overruled); };
  if (layer.kind != LayerKind::AutoTiles && std::ranges::any_of(judged.fates, is_overruled)) {
    ask(judged, "it is taken for scenery, though some of what it holds is marked to collide", solid_or_ignore(layer));
  }
  if (judged.is_ruled) return;
  if (!judged.context.question.empty()) {
    ask(judged, judged.context.question, solid_or_ignore(layer));
  } else if (layer.kind == LayerKind::Values) {
    ask_about_values(judged);
  } else if (judged.context.layer.hint == Hint::Walls) {
    ask_about_water(judged);
  }
}

/// One value that nothing explains is the ground itself. Beside others it may be a ladder or a hazard.
void Questions::ask_about_values(const JudgedLayer& judged) {
  std::set<u32> solid, unexplained;
  for (std::size_t i = 0; i < judged.fates.size(); ++i) {
    const std::vector<Verdict>& verdicts = judged.fates[i].verdicts;
    const Stamp& stamp = judged.layer.stamps[i];
    if (verdicts.empty() || verdicts[0].role != Role::Solid) continue;
    // In a layer that is called solid, any name will do.
    if (judged.context.inferred.empty() && !stamp.tile->marks.name.empty()) continue;
    solid.insert(stamp.tile->id);
    if (verdicts[0].by_layer && matter_of(subject_of(judged.map, judged.layer, stamp)) == Matter::Unknown) {
      unexplained.insert(stamp.tile->id);
    }
  }
  if (solid.size() < 2 || unexplained.empty() || !asked_.insert(selector_of(judged.layer)).second) return;
  ask(judged, "its values are taken for solid, though their names do not all say so",
      solid_or_ignore(judged.layer, fmt::format("+value:{}", *unexplained.rbegin())));
}

/// Seen from above, water among walls is one more thing that cannot be crossed.
void Questions::ask_about_water(const JudgedLayer& judged) {
  const Layer& layer = judged.layer;
  for (std::size_t i = 0; i < judged.fates.size(); ++i) {
    const Marks& marks = layer.kind == LayerKind::Objects ? layer.objects[i].marks : layer.stamps[i].tile->marks;
    if (marks.classes.empty() || std::ranges::count(judged.fates[i].verdicts, Use::Water, &Verdict::use) == 0) continue;
    ask(judged, "its water does not block, though it lies among walls",
        fmt::format("--solid {0} or --water {0}", shell_word(selector_of(layer) + "+class:" + marks.classes[0])));
  }
}

/// No file says how steep a slope is.
void Questions::ask_about_slopes(const JudgedLayer& judged) {
  for (std::size_t i = 0; i < judged.fates.size(); ++i) {
    if (!judged.fates[i].has_guessed_slope) continue;
    const Tile& value = *judged.layer.stamps[i].tile;
    const std::vector<Vec2>& guess = judged.context.slopes.at(value.id);
    std::string rule = fmt::format("{}+value:{}@", selector_of(judged.layer), value.id);
    for (const Vec2 point : guess.empty() ? std::vector<Vec2>{{0, 1}, {1, 1}, {1, 0}} : guess) {
      rule += fmt::format("{}{},{}", rule.ends_with('@') ? "" : ",", point.x, point.y);
    }
    ask(judged,
        label_of(judged.layer, value) + (guess.empty() ? " fills its cell, as nothing shows which way it slopes"
                                                       : " is taken for a slope across its whole cell"),
        "--outline " + shell_word(rule));
  }
}

}  // namespace carom::levels
