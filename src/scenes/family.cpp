#include "scenes/family.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "scenes/keys/keys.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

/// In a message.
constexpr std::size_t longest_cycle_shown = 8;

std::string_view name_of(Value body) { return body.has("name") ? body.find("name").text() : std::string_view{}; }

}  // namespace

void Family::add(Value body) {
  const Value parent = body.find("parent");
  if (parent && parent.kind() == Kind::Text && !named_.names.of<Body>().find(named_.world, parent.text()).exists()) {
    waiting_.emplace(parent.text(), body.tree());
    return;
  }
  add_body(named_, body);
  if (waiting_.empty()) return;

  std::deque<Tree> ready;
  const auto release_children = [&](Value added) {
    if (name_of(added).empty()) return;
    const auto [first, last] = waiting_.equal_range(name_of(added));
    for (auto child = first; child != last; ++child) ready.push_back(std::move(child->second));
    waiting_.erase(first, last);
  };
  release_children(body);
  for (; !ready.empty(); ready.pop_front()) {
    add_body(named_, Value(ready.front()));
    release_children(Value(ready.front()));
  }
}

void Family::finish() const {
  if (waiting_.empty()) return;
  std::map<std::string_view, Value> by_name;
  for (const auto& [parent, tree] : waiting_) {
    // A mistyped "name" key is the likelier cause than whatever follows from it.
    std::vector<Value> found(body_form().keys.size());
    match_keys(Value(tree), body_form(), found);
    if (const std::string_view name = name_of(Value(tree)); !name.empty()) by_name.emplace(name, Value(tree));
  }

  // Climbs from the first in the file, until a parent is missing or comes round again.
  Value body(std::ranges::min_element(waiting_, {}, [](const auto& entry) { return entry.second.element; })->second);
  for (std::set<std::string_view> seen; seen.insert(name_of(body)).second;) {
    const Value parent = body.find("parent");
    if (!by_name.contains(parent.text())) {
      std::vector<std::string_view> names;
      for (const auto& entry : named_.names.of<Body>().entries()) names.push_back(entry.name);
      for (const auto& entry : by_name) names.push_back(entry.first);
      parent.fail("there is no body named " + parent.shown() + suggestion(parent.text(), names));
    }
    body = by_name.at(parent.text());
  }

  std::string cycle = in_quotes(name_of(body));
  Value member = body;
  for (std::size_t shown = 0; shown == 0 || member != body; ++shown) {
    member = by_name.at(member.find("parent").text());
    if (shown < longest_cycle_shown || member == body) cycle += " -> " + in_quotes(name_of(member));
    if (shown == longest_cycle_shown && member != body) cycle += " -> ...";
  }
  body.find("parent").fail("the parents form a cycle: " + cycle);
}

}  // namespace carom::io
