#include "levels/rules/selector.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "levels/fields.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// In the order of `Selector::Field`.
constexpr std::array<std::string_view, 7> field_names{"layer", "property", "class", "name", "tileset", "tile", "value"};

/// The position in `field_names` of the word before the first colon, or their number.
std::size_t leading_field(std::string_view text) {
  const std::size_t colon = text.find(':');
  std::size_t i = 0;
  while (i < field_names.size() && (colon == std::string_view::npos ||
                                    !io::equal_ignoring_case(trimmed(text.substr(0, colon)), field_names[i]))) {
    ++i;
  }
  return i;
}

std::optional<std::pair<double, double>> parse_range(std::string_view text) {
  const std::size_t dash = text.find('-');
  const std::optional<double> low = parse_number(text.substr(0, dash));
  const std::optional<double> high = dash == std::string_view::npos ? low : parse_number(text.substr(dash + 1));
  if (!low || !high || *low > *high) return {};
  return std::pair(*low, *high);
}

}  // namespace

bool fits_pattern(std::string_view pattern, std::string_view text) {
  // After a mismatch the last star takes one more character.
  std::size_t p = 0, t = 0, star = std::string_view::npos, resume = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = t;
    } else if (io::equal_ignoring_case(pattern.substr(p, 1), text.substr(t, 1))) {
      ++p;
      ++t;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      t = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

Selector::Selector(std::string text) : text_(std::move(text)) {
  // A plus that no field follows is part of a name.
  std::string_view rest = text_;
  for (std::size_t plus = rest.find('+'); plus != std::string_view::npos; plus = rest.find('+', plus)) {
    if (leading_field(rest.substr(++plus)) == field_names.size()) continue;
    terms_.push_back(parse_term(rest.substr(0, plus - 1)));
    rest.remove_prefix(std::exchange(plus, 0));
  }
  terms_.push_back(parse_term(rest));
}

Selector::Term Selector::parse_term(std::string_view text) {
  Term term;
  const std::string whole = io::in_quotes(text);
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    const std::size_t position = leading_field(text);
    if (position == field_names.size()) {
      throw Error(whole + " must start with " + io::alternatives(field_names) + " before its colon" +
                  io::suggestion(text.substr(0, colon), field_names));
    }
    term.field = static_cast<Field>(position);
    text.remove_prefix(colon + 1);
  }
  if (const std::size_t equals = text.find('='); term.field == Field::Property && equals != std::string_view::npos) {
    term.value = trimmed(text.substr(equals + 1));
    text = text.substr(0, equals);
  }
  term.pattern = trimmed(text);
  if (term.pattern.empty()) throw Error(whole + " names nothing; write, for example, \"layer:Ground\"");
  term.range = parse_range(term.pattern);
  if (term.field == Field::Tile && !term.range)
    throw Error(whole + " must give an id or a range, such as \"tile:26-51\"");
  return term;
}

bool Selector::matches(const Term& term, const Subject& subject) {
  const auto fits = [&](const std::string& text) { return fits_pattern(term.pattern, trimmed(text)); };
  const auto is_named = [&](const Marks* marks) { return fits(marks->name); };
  const auto has_class = [&](const Marks* marks) { return std::ranges::any_of(marks->classes, fits); };
  const std::span<const Marks* const> scopes = subject.scopes;
  const Tile* const tile = subject.tile;
  const bool in_range = tile && term.range && tile->id >= term.range->first && tile->id <= term.range->second;
  switch (term.field) {
    case Field::Layer:
      return std::ranges::any_of(scopes.subspan(subject.first_layer), is_named);
    case Field::Class:
      return std::ranges::any_of(scopes, has_class) || (subject.art && has_class(subject.art));
    case Field::Name:
      return std::ranges::any_of(scopes.first(subject.own), is_named);
    case Field::Tileset:
      return tile && !subject.is_value && fits(tile->set->marks.name);
    case Field::Tile:
      return in_range && !subject.is_value;
    case Field::Value:
      return subject.is_value && (term.range ? in_range : is_named(scopes[0]));
    case Field::Property:
      break;
  }
  for (const Marks* const marks : scopes) {
    for (const auto& [name, property] : marks->properties) {
      if (!fits(name)) continue;
      if (!term.value) return property.type == PropertyType::Choice || property.number != 0.0;
      return fits_pattern(*term.value, property.text) ||
             (property.number && property.number == parse_number(*term.value));
    }
  }
  return false;
}

bool Selector::matches(const Subject& subject) const {
  if (subject.is_intgrid_art && !names_a_class()) return false;
  return std::ranges::all_of(terms_, [&](const Term& term) { return matches(term, subject); });
}

bool Selector::names_a_class() const { return std::ranges::count(terms_, Field::Class, &Term::field) > 0; }

std::string selector_of(const Layer& layer) {
  return "layer:" + (trimmed(layer.marks.name).empty() ? "*" : layer.marks.name);
}

bool Selector::names_only_layers() const {
  return std::ranges::all_of(terms_, [](const Term& term) { return term.field == Field::Layer; });
}

}  // namespace carom::levels
