#include "dynamics/lanes/schedule.hpp"

#include <bit>

#include "base/sort.hpp"

namespace carom::core {

namespace {

/// The low half of `taken` has a bit for each of the first colours. A body that has used those up takes its further
/// colours in rising order, counted in the high half.
constexpr u32 first_colors = 32;

u32 take_color(u64& a, u64& b) {
  const u32 free = ~static_cast<u32>(a | b);
  if (free != 0) [[likely]] {
    const u32 bit = free & (0 - free);
    a |= bit;
    b |= bit;
    return static_cast<u32>(std::countr_zero(free));
  }
  const u64 further = std::max(a >> 32, b >> 32);
  a = (a & none) | (further + 1) << 32;
  b = (b & none) | (further + 1) << 32;
  return first_colors + static_cast<u32>(further);
}

class Arranger {
 public:
  Arranger(u32 width, std::span<const u32> row_bytes, Schedule& schedule)
      : width_(width), row_bytes_(row_bytes), schedule_(schedule) {}

  /// Makes the groups of one kind from `links`.
  void add(LinkKind kind, std::span<const Link> links) {
    if (links.empty()) return;
    Schedule& s = schedule_;
    s.taken.fill(s.awake_bodies.size(), 0);
    s.colors.resize(static_cast<u32>(links.size()));
    s.starts.fill(first_colors, 0);
    u64* taken = s.taken.data();
    u32* colors = s.colors.data();
    for (u32 i = 0; i < links.size(); ++i) {
      const u32 color = take_color(taken[links[i].a], taken[links[i].b]);
      if (color == s.starts.size()) [[unlikely]]
        s.starts.push_back(0);
      ++s.starts[colors[i] = color];
    }
    for (u32& start : s.starts) {
      if (start != 0) start = open_group(kind, start);
    }
    u32* starts = s.starts.data();
    Link* constraints = s.constraints.data();
    for (u32 i = 0; i < links.size(); ++i) constraints[starts[colors[i]]++] = links[i];
  }

  [[nodiscard]] u32 lines() const { return lines_; }

 private:
  u32 open_group(LinkKind kind, u32 count) {
    Schedule& s = schedule_;
    const Group group{kind, (count + width_ - 1) / width_, s.constraints.size(), lines_};
    s.groups.push_back(group);
    lines_ += static_cast<u32>((u64{group.rows} * row_bytes_[static_cast<u32>(kind)] + 63) / 64);
    s.constraints.resize(group.first_constraint + group.rows * width_);
    // Spare lanes link a dummy body to itself.
    const u32 nobody = s.awake_bodies.size();
    if (count % width_ != 0) s.awake_bodies.push_back(none);
    std::fill(s.constraints.begin() + group.first_constraint + count, s.constraints.end(),
              Link{nobody, nobody, none, 0});
    return group.first_constraint;
  }

  u32 width_;
  std::span<const u32> row_bytes_;
  Schedule& schedule_;
  u32 lines_ = 0;
};

}  // namespace

void Schedule::reserve_like(const Schedule& other) {
  const auto match = [&](auto... arrays) { ((this->*arrays).reserve_like(other.*arrays), ...); };
  match(&Schedule::groups, &Schedule::constraints, &Schedule::rows, &Schedule::awake_bodies, &Schedule::velocities,
        &Schedule::shifts, &Schedule::before, &Schedule::joints, &Schedule::contacts, &Schedule::direct_joints,
        &Schedule::direct_contacts, &Schedule::of_one_kind, &Schedule::colors, &Schedule::taken, &Schedule::starts);
}

void number_solver_bodies(const Links& links, const Batch& batch, std::span<u32> solver_bodies, Schedule& schedule) {
  const std::span<const Link> contacts = batch.contacts.in(links.contacts);
  schedule.awake_bodies.resize(2 * batch.size() + 1);
  u32* awake_bodies = schedule.awake_bodies.data();
  u32 count = 0;
  const auto number_dynamic = [&](u32 end) {
    const bool first = solver_bodies[end] == none;
    awake_bodies[count] = end;
    solver_bodies[end] = std::min(solver_bodies[end], count);
    count += first ? 1 : 0;
    return solver_bodies[end];
  };
  const auto number = [&](u32 end) {
    if ((end & immovable) == 0) return number_dynamic(end);
    awake_bodies[count] = end;
    return count++;
  };
  const auto number_all = [&](std::span<const Link> given, Array<Link>& numbered) {
    numbered.resize(static_cast<u32>(given.size()));
    for (Link* next = numbered.data(); const Link& link : given)
      *next++ = {number(link.a), number(link.b), link.record, link.detail};
  };
  number_all(batch.direct_joints.in(links.joints), schedule.direct_joints);
  const auto by_kind = [](const Link& x, const Link& y) {
    return std::pair(kind_of(x), x.record) < std::pair(kind_of(y), y.record);
  };
  if (!std::is_sorted(schedule.direct_joints.begin(), schedule.direct_joints.end(), by_kind))
    sort_items(schedule.direct_joints, by_kind);
  number_all(batch.joints.in(links.joints), schedule.joints);
  const u32 jointed = count;
  number_all(batch.direct_contacts.in(links.contacts), schedule.direct_contacts);
  // Anchored contacts are gathered at the end, in reverse.
  schedule.contacts.resize(batch.contacts.count);
  Link* front = schedule.contacts.begin();
  Link* back = schedule.contacts.end();
  for (const Link& link : contacts) {
    if (link.is_anchored()) [[unlikely]] {
      // A jointed body may carry far more than its own weight, and would oscillate on the stiffer anchored contact.
      Link& numbered = solver_bodies[link.awake_body()] < jointed ? *front++ : *--back;
      numbered = {number(link.a), number(link.b), link.record, link.detail};
    } else {
      *front++ = {number_dynamic(link.a), number_dynamic(link.b), link.record, link.detail};
    }
  }
  schedule.free_contacts = static_cast<u32>(front - schedule.contacts.begin());
  schedule.awake_bodies.resize(count);
}

void arrange_rows(u32 width, std::span<const u32> row_bytes, Schedule& schedule) {
  schedule.groups.clear();
  schedule.constraints.clear();
  Arranger arranger(width, row_bytes, schedule);
  u32 kinds = 0;
  for (const Link& link : schedule.joints) kinds |= 1U << (link.detail & joint_role::kind_bits);
  for (; kinds != 0; kinds &= kinds - 1) {
    const auto kind = static_cast<u32>(std::countr_zero(kinds));
    schedule.of_one_kind.resize(schedule.joints.size());
    Link* next = schedule.of_one_kind.data();
    for (const Link& link : schedule.joints) {
      if ((link.detail & (joint_role::kind_bits | joint_role::broken)) == kind) *next++ = link;
    }
    arranger.add(static_cast<LinkKind>(kind), {schedule.of_one_kind.data(), next});
  }
  // Contacts with immovable bodies are solved last, so that they take priority.
  const std::span<const Link> contacts = schedule.contacts;
  arranger.add(LinkKind::Contact, contacts.first(schedule.free_contacts));
  arranger.add(LinkKind::AnchoredContact, contacts.subspan(schedule.free_contacts));
  schedule.rows.resize(arranger.lines());
  while (schedule.awake_bodies.size() % bodies_at_once != 0) schedule.awake_bodies.push_back(none);
}

}  // namespace carom::core
