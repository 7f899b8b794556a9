// Which events of frames that were simulated again are new to the game, and which no longer happen.
#pragma once

#include <vector>

#include "state/state.hpp"

namespace carom::core {

/// Ids are given again after a rewind, so a thing that was made since then is known by its tags and its birthplace.
struct Origin {
  /// The first frame that started with the thing. 0 if it is older than any frame that may be rewound.
  u64 frame = 0;
  Bounds place{};
};

struct HeardEvent {
  Event event;
  /// Of its two sides, and of its joint, animation or timer.
  std::array<Origin, 3> origins;
};

/// `states` are those before the frames from `first` on, and last the one that has the event.
HeardEvent trace_origins(const Event& event, u64 first, std::span<const State* const> states);

class EventNews {
 public:
  std::vector<Event> added;
  std::vector<Event> cancelled;

  void clear();
  void add(std::span<const HeardEvent> events) { heard_[0].insert(heard_[0].end(), events.begin(), events.end()); }
  /// For the events of `frame`, which is about to be simulated again.
  void cancel(u64 frame, std::span<const HeardEvent> events);
  /// Fills the two lists with what is in only one of them.
  void finish();

 private:
  void strike_common();

  /// Those that were added, and those that were cancelled.
  std::array<std::vector<HeardEvent>, 2> heard_;
  std::array<std::vector<u32>, 2> order_;
  /// The earliest frame that was simulated again.
  u64 rewound_to_ = 0;
};

}  // namespace carom::core
