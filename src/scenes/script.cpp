#include "scenes/script.hpp"

#include <algorithm>
#include <set>

#include "base/sort.hpp"

namespace carom::io {
namespace {

void perform(NamedWorld& named, Value action) {
  try {
    run_action(named, action);
  } catch (const FileError& error) {
    throw FileError(error.argument() + ", at step " + std::to_string(named.step), error.cause());
  }
}

}  // namespace

Script::Script(Tree list) : tree_(std::make_shared<Tree>(std::move(list))) {
  for (const Value action : Value(*tree_)) {
    by_first_step_.push_back(actions_.size());
    actions_.push_back({action, read_span(action)});
  }
  const auto rank = [&](std::size_t i) { return std::pair(actions_[i].span.first, i); };
  core::sort_items(by_first_step_, [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
}

// A repeating action can run a million times. It is tried on its first two steps, and again after each removal.
void Script::rehearse(const NamedWorld& named) {
  if (actions_.empty()) return;
  std::set<std::uint64_t> steps;
  for (const auto& [object, span] : actions_) steps.insert({span.first, span.first + 1, span.last, span.last + 1});

  NamedWorld copy{.world = named.world.fork(),
                  .names = named.names,
                  .tile_symbols = named.tile_symbols,
                  .rehearsing = true,
                  .levels = named.levels};
  std::size_t removals = 0;
  std::vector<std::size_t> removals_seen(actions_.size());
  for (const std::uint64_t step : steps) {
    copy.step = step;
    for (const std::size_t i : due_at(step)) {
      const auto& [object, span] = actions_[i];
      if (step > span.first + 1 && removals_seen[i] == removals) continue;
      perform(copy, object);
      removals_seen[i] = removals;
      if (removes_something(object)) ++removals;
    }
  }
}

void Script::run_due(NamedWorld& named) {
  named.step = named.world.step_count() + 1;
  for (const std::size_t i : due_at(named.step)) perform(named, actions_[i].object);
}

const std::vector<std::size_t>& Script::due_at(std::uint64_t step) {
  if (step < step_) {
    started_ = 0;
    due_.clear();
  }
  step_ = step;
  const std::size_t started_before = started_;
  while (started_ < actions_.size() && actions_[by_first_step_[started_]].span.first <= step) {
    due_.push_back(by_first_step_[started_++]);
  }
  std::erase_if(due_, [&](std::size_t i) { return actions_[i].span.last < step; });
  if (started_ > started_before) core::sort_items(due_);
  return due_;
}

}  // namespace carom::io
