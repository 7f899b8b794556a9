// Runs a scene's actions at their steps.
#pragma once

#include <memory>

#include "scenes/keys/keys.hpp"

namespace carom::io {

class Script {
 public:
  Script() = default;
  explicit Script(Tree list);

  [[nodiscard]] bool empty() const { return actions_.empty(); }
  /// Tries the actions on a copy of the stage, so that the engine's own checks find mistakes before the first step.
  void rehearse(const NamedWorld& named);
  /// Runs what is due before the world's next step. The world may have been rewound.
  void run(NamedWorld& named) {
    if (!actions_.empty()) run_due(named);
  }

 private:
  struct Action {
    Value object;
    Span span;
  };

  void run_due(NamedWorld& named);
  /// Positions in `actions_`, in order.
  const std::vector<std::size_t>& due_at(std::uint64_t step);

  std::shared_ptr<const Tree> tree_;
  /// In the order of the file.
  std::vector<Action> actions_;
  std::vector<std::size_t> by_first_step_;

  // What `due_at` last found, from which the next step's answer follows quickly.
  std::uint64_t step_ = 0;
  std::size_t started_ = 0;
  std::vector<std::size_t> due_;
};

}  // namespace carom::io
