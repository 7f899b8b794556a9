#include "json/form.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "text/shortest_text.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

std::string expectation(const Form& form) {
  switch (form.kind) {
    case Kind::Flag:
      return "true or false";
    case Kind::Number:
      return form.whole ? "a whole number" : "a number";
    case Kind::Text:
      return form.keywords.empty() ? "a string" : alternatives(form.keywords);
    case Kind::List:
      return form.title.empty() ? "a list" : std::string(form.title);
    default:
      return form.kind == Kind::Null ? std::string(form.title) : "an object";
  }
}

[[noreturn]] void refuse_kind(Value value, const Form& form, std::string_view hint = "") {
  value.fail(text_of({"must be ", expectation(form), form.nullable ? " or null" : "", ", not ", value.shown(), hint}));
}

void check_number(Value value, const Form& form) {
  const double number = value.number();
  if (std::abs(number) > std::numeric_limits<float>::max()) value.fail(value.shown() + " is too large");
  if (number < form.low) value.fail(text_of({"must be at least ", shortest_text(form.low), ", not ", value.shown()}));
  if (number > form.high) value.fail(text_of({"must be at most ", shortest_text(form.high), ", not ", value.shown()}));
  if (form.whole && number != std::floor(number)) refuse_kind(value, form);
}

void check_list(Value list, const Form& form) {
  if (form.fewest == form.most && list.size() != form.most) {
    const bool may_be_split =
        form.item->kind == Kind::Number && list.size() > form.most && list.size() <= 2 * form.most;
    refuse_kind(list, form, may_be_split ? decimal_comma_hint : "");
  }
  if (list.size() < form.fewest) {
    list.fail(text_of({"needs at least ", std::to_string(form.fewest), " items, not ", std::to_string(list.size())}));
  }
  for (const Value item : list) check(item, *form.item);
}

[[noreturn]] void refuse_key(Value object, std::string_view name, const Form& form) {
  std::vector<std::string_view> names;
  names.reserve(form.keys.size());
  for (const Key& key : form.keys) names.push_back(key.name);
  const std::string hint = suggestion(name, names);
  object.fail("unknown key " + in_quotes(name) + (hint.empty() ? "; expected " + alternatives(names) : hint));
}

/// The part of `value` that the engine calls `name`.
Value part_named(Value value, std::string_view name) {
  if (value.kind() == Kind::List) {
    std::size_t position = value.size();
    std::from_chars(name.data(), name.data() + name.size(), position);
    return position < value.size() ? value.at(position) : Value{};
  }
  if (name == "shape") {
    for (const std::string_view shape : shape_keys) {
      if (value.has(shape)) return value.find(shape);
    }
  }
  return name == "anchor" && value.has("anchor_a") ? value.find("anchor_a") : value.find(name);
}

}  // namespace

void check(Value value, const Form& form) {
  if (value.is_null() && form.nullable) return;
  for (const Form* alternative : form.alternatives) {
    if (form.kind == Kind::Null && alternative->kind == value.kind()) return check(value, *alternative);
  }
  if (value.kind() != form.kind) refuse_kind(value, form);
  if (form.kind == Kind::Number) check_number(value, form);
  if (form.kind == Kind::List) check_list(value, form);
  if (!form.keywords.empty()) keyword(value, form);
}

std::size_t keyword(Value value, const Form& form) {
  for (std::size_t i = 0; i < form.keywords.size(); ++i) {
    if (equal_ignoring_case(value.text(), form.keywords[i])) return i;
  }

  value.fail(
      text_of({"must be ", expectation(form), ", not ", value.shown(), suggestion(value.text(), form.keywords)}));
}

void match_keys(Value object, const Form& form, std::span<Value> found) {
  if (object.kind() != Kind::Object) refuse_kind(object, form);
  for (const Value value : object) {
    const auto key = std::ranges::find(form.keys, value.key(), &Key::name);
    if (key == form.keys.end()) refuse_key(object, value.key(), form);
    Value& slot = found[static_cast<std::size_t>(key - form.keys.begin())];
    if (slot) object.fail("the key " + in_quotes(key->name) + " is given twice");
    check(value, *key->form);
    slot = value;
  }
  for (std::size_t i = 0; i < form.keys.size(); ++i) {
    if (form.keys[i].required && !found[i]) object.fail("the key " + in_quotes(form.keys[i].name) + " is missing");
  }
}

void fail_within(Value value, const Error& error) {
  const std::string argument = error.argument();
  std::string_view rest = argument;
  while (!rest.empty()) {
    const std::string_view name = rest.substr(0, rest.find_first_of(".[]"));
    if (const Value part = part_named(value, name)) {
      value = part;
    } else if (name != value.key()) {
      break;
    }
    rest.remove_prefix(std::min(rest.find_first_not_of(".[]", name.size()), rest.size()));
  }
  value.fail(rest.empty() ? error.cause() : text_of({rest, ": ", error.cause()}));
}

const CommonForms& forms() {
  static const CommonForms common;
  return common;
}

}  // namespace carom::io
