// What must hold of any world after any step. Each check throws a `std::logic_error` that says what does not.
#pragma once

#include <map>
#include <set>

#include "support/brute_force.hpp"
#include "support/random_edits.hpp"

namespace carom::testing {

/// Two colliders, the lower id first, and the cell of a tile that reports on its own.
struct Couple {
  ColliderId first;
  ColliderId second;
  int cell = 0;

  friend bool operator<(const Couple& x, const Couple& y) {
    return std::tie(x.first, x.second, x.cell) < std::tie(y.first, y.second, y.cell);
  }
};

class Invariants {
 public:
  explicit Invariants(const World& world) : world_(world) {}

  /// After every step: exits answer enters, and `Stay`, `contacts` and `is_touching` agree with them.
  void check_events();
  /// At any time: the state is finite, children are where their parents say, and shapes where their holders say.
  void check_objects() const;
  /// At any time: rays and overlaps find what a look at every collider finds.
  void check_queries(Random& random) const;
  /// Before a step, and after it: what overlaps is reported, and what is apart is not.
  void note_overlaps();
  void check_overlaps() const;

  [[nodiscard]] std::size_t touching() const { return touching_.size(); }

 private:
  const World& world_;
  std::map<Couple, Event> touching_;
  std::set<Couple> entered_;
  std::set<Couple> due_exits_;
  std::set<Couple> undecided_;
  std::set<Couple> overlapped_;
};

}  // namespace carom::testing
