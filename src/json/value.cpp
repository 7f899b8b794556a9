#include "json/value.hpp"

#include <cmath>
#include <utility>

#include "json/angles.hpp"
#include "text/shortest_text.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

std::string element_path(std::string_view list, std::size_t position) {
  return text_of({list, "[", std::to_string(position), "]"});
}

// So that a tree and the text of the largest file stay within 2 GB.
void check_room(const Tree& tree) {
  constexpr std::size_t most_values = std::size_t{1} << 25, wholes_per_value = 8;
  if (tree.nodes.size() + tree.wholes.size() / wholes_per_value >= most_values)
    throw FileError(tree.section, text_of({"has more than the limit of ", std::to_string(most_values), " values"}));
}

}  // namespace

const Tree::Node Value::bare_number{.kind = Kind::Number};

std::uint32_t Tree::add(std::uint32_t parent, Kind kind, Slice key, double number) {
  const auto push = [&](const Node& node) {
    check_room(*this);
    nodes.push_back(node);
    return static_cast<std::uint32_t>(nodes.size() - 1);
  };
  if (nodes.empty()) return push({.kind = kind, .key = key, .number = number});
  if (nodes[parent].kind == Kind::List && nodes[parent].text.size != 0) {
    const Slice own = std::exchange(nodes[parent].text, {});
    for (std::uint32_t i = 0; i < own.size; ++i) {
      const auto whole = static_cast<double>(wholes[own.begin + i]);
      push({.kind = Kind::Number, .parent = parent, .end = parent + i + 2, .number = whole});
    }
    wholes.resize(own.begin);
  }
  ++nodes[parent].children;
  return push({.kind = kind, .parent = parent, .key = key, .number = number});
}

bool Tree::add_whole(std::uint32_t parent, double number) {
  Node& list = nodes[parent];
  if (list.kind != Kind::List || list.children != list.text.size || std::signbit(number) || number >= 0x1p32 ||
      number != std::floor(number)) {
    return false;
  }
  check_room(*this);
  if (list.children++ == 0) list.text.begin = static_cast<std::uint32_t>(wholes.size());
  ++list.text.size;
  wholes.push_back(static_cast<std::uint32_t>(number));
  return true;
}

void Tree::clear() {
  nodes.clear();
  wholes.clear();
  characters.clear();
}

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
  if (index_ == 0 && whole_ == 0)
    return tree_->element ? element_path(tree_->section, *tree_->element) : tree_->section;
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
