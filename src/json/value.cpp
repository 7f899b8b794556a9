#include "json/value.hpp"

#include <cmath>

#include "json/angles.hpp"
#include "text/shortest_text.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

std::string element_path(std::string_view list, std::size_t position) {
  return text_of({list, "[", std::to_string(position), "]"});
}

}  // namespace

float Value::radians() const { return to_radians(number()); }

float Value::direction() const { return to_radians(std::remainder(number(), 360)); }

Value Value::at(std::size_t position) const {
  Value child = begin();
  for (; position > 0; --position) ++child;
  return child;
}

Value Value::find(std::string_view name) const {
  if (kind() != Kind::Object) return {};
  for (const Value child : *this) {
    if (child.key() == name) return child;
  }
  return {};
}

std::string Value::path() const {
  if (index_ == 0) return tree_->element ? element_path(tree_->section, *tree_->element) : tree_->section;
  const std::string above = parent().path();
  if (parent().kind() == Kind::Object) return text_of({above, above.empty() ? "" : ".", key()});
  std::size_t position = 0;
  for (Value sibling = parent().begin(); sibling != *this; ++sibling) ++position;
  return element_path(above, position);
}

std::string Value::shown() const {
  switch (kind()) {
    case Kind::Null:
      return "null";
    case Kind::Flag:
      return flag() ? "true" : "false";
    case Kind::Number:
      return shortest_text(number());
    case Kind::Text:
      return in_quotes(text());
    case Kind::List:
      return size() == 0 ? "a list" : "a list of " + std::to_string(size());
    case Kind::Object:
      break;
  }
  return "an object";
}

void Value::fail(const std::string& cause) const { throw FileError(path(), cause); }

}  // namespace carom::io
