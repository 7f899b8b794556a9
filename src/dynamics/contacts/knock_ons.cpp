#include "dynamics/contacts/knock_ons.hpp"

#include "bodies/filters.hpp"
#include "collision/proxies.hpp"
#include "dynamics/islands/links.hpp"

namespace carom::core {

namespace {

/// A blow is followed through joints to this many bodies, which is enough for a ragdoll or a vehicle.
constexpr u32 most_members = 16;
/// And along a row through this many contacts.
constexpr u8 longest_row = 12;
/// A body that is within the margin of more moving bodies is inside a pile. It has no gap to cross, and spreads a blow.
constexpr u32 most_neighbours = 4;

template <class Visit>
void for_each_proxy(Objects& objects, u32 awake_body, Visit visit) {
  for_each_collider(objects, objects.awake_bodies[awake_body].body,
                    [&](u32 collider) { visit(objects.colliders[collider].proxy); });
}

class Guesser {
 public:
  Guesser(Objects& objects, const PairCache& pairs, KnockOns& knock_ons)
      : objects_(objects), pairs_(pairs), knock_ons_(knock_ons) {}

  // In a stirred pile blows never stop, so those among bodies with too much debt are left out.
  void follow_blow(const Pair& pair) {
    const auto end_of = [&](u32 proxy) { return proxy == none ? none : objects_.proxies[proxy].awake_body; };
    const std::array ends{end_of(pair.proxy_a), end_of(pair.proxy_b)};
    const AwakeBody& a = awake_body_at(objects_, ends[0]);
    const AwakeBody& b = awake_body_at(objects_, ends[1]);
    if (a.flags.has(AwakeBodyFlag::Battered) || b.flags.has(AwakeBodyFlag::Battered)) return;
    const Contact& contact = pairs_.contacts[pair.contact];
    float excess = 0;
    for (const ContactPoint& point : contact.points) {
      const float closing = dot(contact.normal, a.travel.linear - b.travel.linear) +
                            (point.arm_a * a.travel.angular - point.arm_b * b.travel.angular);
      excess = max(excess, closing - max(point.separation, 0));
    }
    if (excess == 0) return;
    // The body that has been pushed farther has its striker behind it, and does not yield.
    const std::array pushed{pushed_so_far(ends[0]), pushed_so_far(ends[1])};
    const std::array inverse_masses{a.flags.has(AwakeBodyFlag::Dynamic) && pushed[0] <= pushed[1] ? a.inverse_mass : 0,
                                    b.flags.has(AwakeBodyFlag::Dynamic) && pushed[1] <= pushed[0] ? b.inverse_mass : 0};
    for (u32 side = 0; side < 2; ++side) {
      if (inverse_masses[side] == 0) continue;
      const float share = (1 + contact.material.restitution) / (inverse_masses[0] + inverse_masses[1]);
      if (excess > 0.5f * objects_.awake_bodies[ends[side]].placement.depth && pushed[side] == 0)
        drag_members(ends[side]);
      // The striker may have more behind it than its own mass, and a guess that is too long covers the true path.
      const float taken = min(2 * share * inverse_masses[side], 1 + contact.material.restitution);
      offer(ends[side], (side == 0 ? -excess : excess) * taken * contact.normal);
    }
  }

  /// Moves the pushes into the bodies, their proxies and the tree. Returns whether there were any.
  bool redirect(Array<u8>& redirected, u8 pass) {
    bool any = false;
    for (KnockOns::Guess& guess : knock_ons_.guesses) {
      if (guess.push == Vec2{}) continue;
      any = true;
      Vec2& travel = objects_.awake_bodies[guess.awake_body].travel.linear;
      travel = travel + std::exchange(guess.push, {});
      for_each_proxy(objects_, guess.awake_body, [&](u32 index) {
        Proxy& proxy = objects_.proxies[index];
        proxy.travel = travel;
        proxy.fat_box = merged(proxy.fat_box, swept(proxy.box, travel));
        proxy.flags.set(ProxyFlag::Moved);
        objects_.moving.move(index, proxy.fat_box);
        redirected[index + 1] = pass;
      });
    }
    return any;
  }

  /// This only saves the time of a search that would find nothing.
  [[nodiscard]] bool may_meet_strangers(const Array<u8>& redirected) const {
    bool any = objects_.settings.wrap_x.has_value();
    for (const KnockOns::Guess& guess : knock_ons_.guesses) {
      for_each_proxy(objects_, guess.awake_body, [&](u32 index) {
        any = any || (redirected[index + 1] != 0 && meets_stranger(objects_.proxies[index]));
      });
    }
    return any;
  }

 private:
  [[nodiscard]] float pushed_so_far(u32 awake_body) const {
    if (awake_body >= knock_ons_.bodies.size()) return 0;
    const u32 place = knock_ons_.bodies[awake_body].guess;
    return place == none ? 0 : length(objects_.awake_bodies[awake_body].travel.linear - knock_ons_.guesses[place].own);
  }

  // Of the bodies that have not been counted in this step.
  void count_neighbours() {
    Array<KnockOns::Body>& bodies = knock_ons_.bodies;
    const u32 first = bodies.size();
    bodies.resize(objects_.awake_bodies.size());
    std::fill(bodies.begin() + first, bodies.end(), KnockOns::Body{});
    for (const Pair& pair : pairs_.awake) {
      if (pair.contact == none || pair.proxy_a == none || pair.proxy_b == none) continue;
      const auto& [low, high] = pairs_.contacts[pair.contact].points;
      if (min(low.separation, high.separation) > objects_.tolerances.margin) continue;
      for (const u32 proxy : {pair.proxy_a, pair.proxy_b}) {
        if (const u32 index = objects_.proxies[proxy].awake_body; index >= first) ++bodies[index].neighbours;
      }
    }
  }

  // Of the pushes on a body in one pass, the greatest counts. It has contacts already with all that is within the
  // margin.
  void offer(u32 awake_body, Vec2 push) {
    const AwakeBody& body = objects_.awake_bodies[awake_body];
    if (length(push) <= objects_.tolerances.margin) return;
    if (knock_ons_.bodies.size() < objects_.awake_bodies.size()) count_neighbours();
    if (knock_ons_.bodies[awake_body].neighbours > most_neighbours) return;
    u32& place = knock_ons_.bodies[awake_body].guess;
    if (place == none) {
      place = knock_ons_.guesses.size();
      knock_ons_.guesses.push_back({awake_body, body.travel.linear, push});
    } else if (Vec2& best = knock_ons_.guesses[place].push; dot(push, push) > dot(best, best)) {
      best = push;
    }
  }

  // A limb that flails may be snapped along the way that the struck body came.
  void drag_members(u32 struck) {
    if (objects_.awake_joints.empty()) return;
    Array<u32>& members = knock_ons_.members;
    members.fill(1, struck);
    for (u32 i = 0; i < members.size(); ++i) {
      for_each_joint(objects_, objects_.awake_bodies[members[i]].body, [&](u32 index, u32 side) {
        const JointRecord& joint = objects_.joints[index];
        const u32 other = joint.ends[1 - side].owner;
        if (!joint.active || other == none || members.size() == most_members) return;
        const u32 member = objects_.bodies[other].is_dynamic() ? objects_.bodies[other].awake_body : none;
        if (member == none || std::ranges::find(members, member) != members.end()) return;
        members.push_back(member);
        if (pushed_so_far(member) == 0)
          offer(member, objects_.awake_bodies[struck].travel.linear - objects_.awake_bodies[member].travel.linear);
      });
    }
  }

  [[nodiscard]] bool meets_stranger(const Proxy& proxy) const {
    const auto is_stranger = [&](u32 collider) {
      const ColliderRecord& own = objects_.colliders[proxy.collider];
      const ColliderRecord& other = objects_.colliders[collider];
      if (own.owner == other.owner || !colliders_meet(own, other)) return false;
      return own.outline.is_compound() || other.outline.is_compound() ||
             !any_pair_of(pairs_, proxy.collider, collider, [](const Pair& pair) { return pair.contact != none; });
    };
    const Bounds path = swept(proxy.box, proxy.travel);
    return objects_.resting.any_of(path, is_stranger) || objects_.moving.any_of(path, [&](u32 index) {
      const Proxy& other = objects_.proxies[index];
      return can_meet(proxy.box, other.box, proxy.travel - other.travel) && is_stranger(other.collider);
    });
  }

  Objects& objects_;
  const PairCache& pairs_;
  KnockOns& knock_ons_;
};

}  // namespace

bool guess_knock_ons(Objects& objects, PairCache& pairs, CollisionWorkspace& collision, KnockOns& knock_ons) {
  if (!std::exchange(collision.any_violent, false)) return false;
  Guesser guesser(objects, pairs, knock_ons);
  Array<u8>& redirected = collision.redirected;
  redirected.fill(objects.proxies.size() + 1, 0);
  // Each pass takes the pairs of the proxies that the one before has marked with its number.
  u8 pass = 1;
  for (; pass <= longest_row; ++pass) {
    for (Pair& pair : pairs.awake) {
      if (pass == 1 ? !pair.violent : std::max(redirected[pair.proxy_a + 1], redirected[pair.proxy_b + 1]) + 1 != pass)
        continue;
      pair.violent = false;
      const bool is_crowded = collision.crowds.holds(pair.proxy_a) || collision.crowds.holds(pair.proxy_b);
      if (pair.contact != none && !is_crowded) guesser.follow_blow(pair);
    }
    if (!guesser.redirect(redirected, pass)) break;
  }
  return pass > 1 && guesser.may_meet_strangers(redirected);
}

void forget_knock_ons(Objects& objects, PairCache& pairs, CollisionWorkspace& collision, KnockOns& knock_ons) {
  if (std::exchange(collision.any_violent, false)) {
    for (Pair& pair : pairs.awake) pair.violent = false;
  }
  for (const KnockOns::Guess& guess : knock_ons.guesses) {
    objects.awake_bodies[guess.awake_body].travel.linear = guess.own;
    for_each_proxy(objects, guess.awake_body, [&](u32 index) { objects.proxies[index].travel = guess.own; });
  }
}

}  // namespace carom::core
