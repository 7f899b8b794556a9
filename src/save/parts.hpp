// The states in a recording, each stored as the parts in which it differs from the one before.
#pragma once

#include <map>

#include "codec/skimmer.hpp"
#include "save/recorded.hpp"
#include "save/saved.hpp"
#include "state/state.hpp"

namespace carom::core {

/// It shares its pages with the world, so it is cheap to take, and shows which of them have changed since.
using KeptState = std::shared_ptr<const State>;

/// Writes states a few parts at a time, so that no step has to write a whole one.
class PartWriter {
 public:
  /// Takes a state, into the memory of one that is no longer needed.
  KeptState keep(const State& state);
  /// Finishes the state before, and starts on this one. Returns its number. A key frame has a `position`.
  u64 begin(KeptState state, std::optional<u64> position, Writer& out);
  /// Writes a share of what is left, so that it is done after `steps` calls.
  void go_on(u64 steps, Writer& out);
  void finish(Writer& out) { go_on(1, out); }

 private:
  void list_changes();

  std::array<std::shared_ptr<State>, 2> spares_;
  KeptState last_;
  KeptState state_;
  std::optional<u64> position_;
  bool is_listed_ = false;
  std::vector<std::pair<PartKind, u32>> left_;
  u64 count_ = 0;
};

class PartReader {
 public:
  /// Takes more of the section.
  void add(ByteView entries);
  [[nodiscard]] const std::vector<RecordedState>& states() const { return states_; }
  [[nodiscard]] SavedState assemble(std::size_t state) const;

 private:
  /// By kind and number, and then by the first state that has that version.
  std::map<std::pair<u32, u32>, std::map<std::size_t, Bytes>> parts_;
  std::vector<RecordedState> states_;
  Skimmer skimmer_;
};

}  // namespace carom::core
