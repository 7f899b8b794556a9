#include "dynamics/contacts/overlaps.hpp"

#include "base/sort.hpp"
#include "dynamics/contacts/contact_rows.hpp"
#include "dynamics/joints/joint_rows.hpp"

namespace carom::core {

namespace {

/// An island's budget: in overlaps, beyond which the lane solver takes them, and in passes and rows for each step.
constexpr std::size_t most_overlaps = 4000;
constexpr u32 parting_passes = 30;
constexpr u32 parting_work = 400'000;
/// Overlaps whose squared depths cannot be cut by this share are jammed, and are left alone to allow sleep.
constexpr double least_progress = 0.02;

// The depth beyond what each point's force explains. The explained depth is taken a little short, so that rounding
// cannot make the force grow.
std::array<float, 2> depths_to_hide(const Contact& contact, const AwakeBody& a, const AwakeBody& b, float give,
                                    float slop) {
  std::array<float, 2> depths{};
  for (u32 i = 0; i < 2; ++i) {
    const ContactPoint& point = contact.points[i];
    float acceleration = 0;
    for (const ContactPoint& other : contact.points) {
      acceleration += other.force * ((a.inverse_mass + b.inverse_mass) + a.inverse_inertia * point.arm_a * other.arm_a +
                                     b.inverse_inertia * point.arm_b * other.arm_b);
    }
    const float excess = -point.separation - 0.98f * give * acceleration;
    if (excess > slop) depths[i] = excess;
  }
  return depths;
}

/// Calls `visit(span)` with the hidden overlaps of each island.
template <class Hidden, class Visit>
void for_each_island(std::span<Hidden> hidden, Visit visit) {
  for (auto first = hidden.begin(); first != hidden.end();) {
    const auto last = std::find_if(first, hidden.end(), [&](auto& each) { return each.island != first->island; });
    visit(std::span(std::exchange(first, last), last));
  }
}

class Parter {
 public:
  Parter(Objects& objects, PairCache& pairs, float dt, Front& front)
      : objects_(objects), pairs_(pairs), front_(front), system_(front.system), dt_(dt) {}

  void run(std::span<const Overlaps::Hidden> hidden) {
    front_.clear();
    for (const Overlaps::Hidden& each : hidden) include_contact(each.link, each.depths);
    const Front::Budget budget{wide(objects_.tolerances.overlap), parting_passes, parting_work};
    const auto admit = [&](u32 index) {
      if (!front_.is_contact(index)) return include_joint(index);
      // As with an impact, the push does not spread among bodies with too much debt. Walls still hold it.
      const Link& link = front_.link_at(index);
      if (link.is_anchored() || is_solvent(objects_.awake_bodies[link.a]) || is_solvent(objects_.awake_bodies[link.b]))
        include_contact(index, {});
    };
    front_.solve(objects_, budget, [](u32) { return true; }, admit);
    for (const Overlaps::Hidden& each : hidden) reveal(each);
    if (!is_jammed()) return move_bodies();
    doze_if_buried(front_.link_at(hidden[0].link).awake_body());
  }

 private:
  void include_contact(u32 index, const std::array<float, 2>& depths) {
    const Link& link = front_.link_at(index);
    const u32 a = front_.include(objects_, link.a, {});
    const u32 b = front_.include(objects_, link.b, {});
    const RowContact& contact = add_contact_rows(system_, pairs_.contacts[link.record], index, a, b, 0, false);
    for (u32 i = 0; Row & row : system_.points_of(contact)) row.target = wide(depths[i++]) - std::max(row.error, 0.0);
  }

  void include_joint(u32 index) {
    const Link& link = front_.link_at(index);
    const u32 a = front_.include(objects_, link.a, {});
    const u32 b = front_.include(objects_, link.b, {});
    for (Row& row : system_.rows_of(add_joint_as_it_stands(objects_, link, index, a, b, dt_, dt_, system_))) {
      row.impulse = 0;
      row.target = row.kind == RowKind::Limit ? -std::max(row.error, 0.0) : 0;
      if (row.kind != RowKind::Limit && row.kind != RowKind::Rigid) row.switch_off();
    }
  }

  void reveal(const Overlaps::Hidden& hidden) {
    const Link& link = front_.link_at(hidden.link);
    for (u32 i = 0; i < 2; ++i) pairs_.contacts[link.record].points[i].separation -= hidden.depths[i];
    pairs_.awake[link.detail].flags.set(PairFlag::Touching);
    if (hidden.placed != none && is_solvent(objects_.awake_bodies[hidden.placed]))
      objects_.awake_bodies[hidden.placed].flags.set(AwakeBodyFlag::Placed);
  }

  [[nodiscard]] bool is_jammed() const {
    double before = 0;
    double after = 0;
    for (const Row& row : system_.rows) {
      if (row.high == 0) continue;
      const double depth = std::max(row.target, 0.0);
      const double left = row.target - system_.speed_of(row);
      before += depth * depth;
      after += row.low < 0 || left > 0 ? left * left : 0;
    }
    return !(after < (1 - least_progress) * before);
  }

  // A still body that is deep in resting solids on all four sides cannot start to move, so it need not wait to sleep.
  void doze_if_buried(u32 index) {
    Sides pressed = 0;
    bool is_alone = true;
    front_.for_each_link(index, [&](u32 each) {
      const Link& link = front_.link_at(each);
      is_alone = is_alone && front_.is_contact(each) && std::max(link.a, link.b) == none;
      if (!is_alone) return;
      const Contact& contact = pairs_.contacts[link.record];
      if (min(contact.points[0].separation, contact.points[1].separation) < -objects_.tolerances.margin)
        pressed |= side_facing(link.a == index ? contact.normal : -contact.normal, 1);
    });
    AwakeBody& body = objects_.awake_bodies[index];
    const float speed = length(body.velocity.linear) + abs(body.velocity.angular) * body.placement.reach;
    if (!is_alone || pressed != side::all || speed * dt_ > objects_.tolerances.overlap ||
        !objects_.settings.can_sleep || body.quiet_time < 0 || !body.flags.has(AwakeBodyFlag::Dynamic))
      return;
    body.quiet_time = dozing;
    objects_.any_dozing = true;
  }

  void move_bodies() {
    double farthest = 0;
    for (u32 place = 0; place < system_.bodies.size(); ++place)
      farthest = std::max(farthest, front_.change_of(objects_, place));
    const double share = std::min(wide(top_parting_speed * objects_.tolerances.meter * dt_) / farthest, 1.0);
    for (u32 place = 0; place < system_.bodies.size(); ++place) {
      const u32 end = front_.end_at(place);
      if ((end & immovable) != 0 || front_.change_of(objects_, place) == 0) continue;
      AwakeBody& awake_body = objects_.awake_bodies[end];
      awake_body.travel = narrow(wide(awake_body.travel) + share * system_.bodies[place].velocity);
      // A body that moved this far may now overlap something that it had no contact with.
      if (share * front_.change_of(objects_, place) > wide(objects_.tolerances.margin) && is_solvent(awake_body))
        awake_body.flags.set(AwakeBodyFlag::Placed);
      front_.for_each_link(end, [&](u32 link) {
        if (front_.is_contact(link)) pairs_.awake[front_.link_at(link).detail].flags.clear(PairFlag::Kept);
      });
    }
  }

  Objects& objects_;
  PairCache& pairs_;
  Front& front_;
  RowSystem& system_;
  float dt_;
};

}  // namespace

void hide_overlaps(Objects& objects, PairCache& pairs, const Links& links, const Survey& survey, const Batches& batches,
                   float dt, Islands& islands, Overlaps& overlaps, Shortfall& shortfall) {
  Array<Overlaps::Hidden>& hidden = overlaps.hidden;
  hidden.clear();
  const auto is_placed = [](const AwakeBody& awake_body) { return awake_body.flags.has(AwakeBodyFlag::Placed); };
  const bool any_placed = survey.flags.has(AwakeBodyFlag::Placed);
  const float slop = objects.tolerances.slop;
  for (const Batch& batch : batches.list) {
    const bool stiffened = batch.substeps > usual_substeps(dt);
    if (!any_placed && !stiffened) continue;
    const Substeps substeps(dt, batch.substeps, objects.tolerances);
    for (u32 index = batch.contacts.first; index < batch.contacts.first + batch.contacts.count; ++index) {
      const Link& link = links.contacts[index];
      const AwakeBody& a = awake_body_at(objects, link.a);
      const AwakeBody& b = awake_body_at(objects, link.b);
      // Skip contacts between bodies with too much debt: in a stirred pile the work would never end.
      const bool is_checked = stiffened && (is_solvent(a) || is_solvent(b));
      if (!is_checked && !is_placed(a) && !is_placed(b)) continue;
      const float give = substeps.h * substeps.contact[link.is_anchored() ? 1 : 0].give();
      const std::array<float, 2> depths = depths_to_hide(pairs.contacts[link.record], a, b, give, slop);
      if (depths[0] + depths[1] == 0) continue;
      find_islands(objects.awake_bodies.size(), links, islands);
      const u32 placed = link.is_anchored() ? link.awake_body() : is_placed(a) ? link.a : link.b;
      hidden.push_back({islands.roots[link.awake_body()], index, depths, is_placed(a) || is_placed(b) ? placed : none});
    }
  }
  for (u32 i = 0; any_placed && i < objects.awake_bodies.size(); ++i)
    objects.awake_bodies[i].flags.clear(AwakeBodyFlag::Placed);

  sort_items(hidden, [](auto& x, auto& y) { return std::pair(x.island, x.link) < std::pair(y.island, y.link); });
  for_each_island(std::span<Overlaps::Hidden>(hidden), [&](std::span<Overlaps::Hidden> island) {
    if (island.size() <= most_overlaps) return;
    ++shortfall.islands;
    for (Overlaps::Hidden& each : island) each.link = none;
  });
  hidden.erase_if([](const Overlaps::Hidden& each) { return each.link == none; });
  for (const Overlaps::Hidden& each : hidden) {
    Contact& contact = pairs.contacts[links.contacts[each.link].record];
    for (u32 i = 0; i < 2; ++i) contact.points[i].separation += each.depths[i];
  }
}

void part_overlaps(Objects& objects, PairCache& pairs, const Links& links, float dt, Front& front,
                   const Overlaps& overlaps) {
  if (overlaps.hidden.empty()) return;
  front.connect(objects, links);
  Parter parter(objects, pairs, dt, front);
  for_each_island(std::span<const Overlaps::Hidden>(overlaps.hidden), [&](auto island) { parter.run(island); });
}

}  // namespace carom::core
