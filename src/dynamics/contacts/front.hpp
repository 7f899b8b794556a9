// A system of rows that grows outward from a few contacts, only as far as their effect reaches.
#pragma once

#include "dynamics/islands/links.hpp"
#include "dynamics/rows/gauss_seidel.hpp"

namespace carom::core {

/// Links are numbered with the contacts first, and the joints after them.
class Front {
 public:
  struct Budget {
    /// A speed. A body whose velocity changes by more adds its links, and a pass that changes less ends the solve.
    double tolerance;
    u32 passes;
    /// In rows, summed over the passes.
    u32 work;
  };

  explicit Front(const Heap& heap) : heap_(heap) {}

  /// Call once a step. The links are only read when `connect` is first called.
  void forget() { links_ = nullptr; }
  void connect(const Objects& objects, const Links& links);

  [[nodiscard]] bool is_contact(u32 index) const { return index < links_->contacts.size(); }
  [[nodiscard]] const Link& link_at(u32 index) const {
    return is_contact(index) ? links_->contacts[index] : links_->joints[index - links_->contacts.size()];
  }
  template <class Visit>
  void for_each_link(u32 awake_body, Visit visit) const {
    for (u32 next = first_links_[awake_body]; next != none; next = next_links_[next]) visit(next / 2);
  }

  /// Empties the system.
  void clear();
  /// Returns the index in the system of a link's end. `velocity` is used only if that body is new to the system.
  u32 include(const Objects& objects, u32 end, const Triple& velocity);
  /// The link end that has this index in the system.
  [[nodiscard]] u32 end_at(u32 place) const { return ends_[place]; }

  /// Solves the system, and returns whether that was finished within the budget. `opens(awake_body)` says whether the
  /// front may go on through a body, and `admit(link)` may add that link's rows.
  template <class Opens, class Admit>
  bool solve(const Objects& objects, const Budget& budget, Opens opens, Admit admit) {
    passes_.restart();
    for (u32 pass = 1;; ++pass) {
      const bool settled = passes_.pass(system) <= budget.tolerance * budget.tolerance;
      const u32 rows = system.rows.size();
      work += rows;
      if (!settled && (pass >= budget.passes || work >= budget.work)) return false;
      note_included();
      jolted_.clear();
      closed_.erase_if([&](u32 place) {
        const bool jolted = change_of(objects, place) > budget.tolerance;
        if (jolted && opens(ends_[place])) jolted_.push_back(ends_[place]);
        return jolted;
      });
      for (const u32 awake_body : jolted_) {
        for_each_link(awake_body, [&](u32 link) {
          if (included_[link] != 0) return;
          admit(link);
          note_included();
        });
      }
      if (system.rows.size() == rows && (settled || (system.contacts.size() == 1 && rows == system.contacts[0].points)))
        return true;
      passes_.accelerate(system);
    }
  }

  /// How much the speed of some point of a body has changed.
  [[nodiscard]] double change_of(const Objects& objects, u32 place) const {
    const Triple change = system.bodies[place].velocity - system.bodies[place].start;
    return length(Point{change.x, change.y}) +
           std::fabs(change.w) * wide(awake_body_at(objects, ends_[place]).placement.reach);
  }

 private:
  void note_included();

  Heap heap_;
  const Links* links_ = nullptr;
  /// An awake body's links, as `link * 2 + side`.
  Array<u32> first_links_{heap_};
  Array<u32> next_links_{heap_};
  /// By awake body, and by link.
  Array<u32> places_{heap_};
  Array<u8> included_{heap_};
  u32 noted_contacts_ = 0;
  u32 noted_joints_ = 0;
  Array<u32> ends_{heap_};
  /// The indices of the dynamic bodies that have not added their links.
  Array<u32> closed_{heap_};
  Array<u32> jolted_{heap_};
  GaussSeidel passes_{heap_};

 public:
  RowSystem system{heap_};
  /// Rows solved since `clear`.
  u32 work = 0;
};

}  // namespace carom::core
