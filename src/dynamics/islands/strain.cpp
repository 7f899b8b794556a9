#include "dynamics/islands/strain.hpp"

#include "base/sort.hpp"
#include "dynamics/joints/joint_rows.hpp"
#include "dynamics/lanes/softness.hpp"

namespace carom::core {

namespace {

/// In metres: the most strain allowed in the lane solver for a loose articulation, and for a stiff single joint.
constexpr float loose_strain = 4e-3f;
constexpr float stiff_strain = 0.25e-3f;
/// An articulation returns to the lane solver only below this share of its limit, so that it does not keep switching.
constexpr float easy_share = 0.6f;
/// A motor holds an angle if it can give this many metres a second squared, and a spring if it is this stiff.
constexpr float stiff_motor = 300;
constexpr float stiff_spring = 0.125f;
/// A gap is temporary, so it counts for less. An impact counts as its speed times `impact_time` seconds, since the lane
/// solver rebounds by the same share at any step rate. A loose articulation reaches its limit at 16 mm, or at 12 m/s.
constexpr float share_of_gap = 0.25f;
constexpr float impact_time = 1.0f / 3000;
/// An island's budget of direct joints is this, plus five times the joints of its largest articulation. Only a heap of
/// articulations has more.
constexpr u32 spare_joints = 16;
/// In metres a second squared. Even without gravity a heavy part may come to pull this hard on a light one.
constexpr float least_pull = 10;

bool is_always_direct(const Strain& strain) { return strain.is_stiff() && strain.joints > 1; }

class Chooser {
 public:
  Chooser(const Objects& objects, const PairCache& pairs, float dt, Links& links, Batches& batches)
      : objects_(objects),
        pairs_(pairs),
        links_(links),
        batches_(batches),
        substeps_(dt, usual_substeps(dt), objects.tolerances),
        dt_(dt) {}

  bool run() {
    choose_eligible_articulations();
    bool any = choose_small_piles();
    if (any || !links_.joints.empty()) batches_.articulations.fill(objects_.awake_bodies.size(), none);
    if (!links_.joints.empty()) any = choose_articulations(any);
    if (any) choose_contacts();
    return any;
  }

 private:
  bool choose_small_piles() const {
    bool any = false;
    for (Island& island : batches_.islands) {
      if (island.any_iterated || !is_small_pile(island)) continue;
      any |= island.direct = island.has_character || island.load * island.body_softness > 1 ||
                             island.tipping() > (island.was_direct ? easy_share : 1);
    }
    return any;
  }

  /// `any` is whether an island is direct already.
  bool choose_articulations(bool any) {
    const Array<u64>& eligible = batches_.keys;
    if (eligible.empty()) return any;
    const auto joint_at = [&](u64 key) -> const Link& { return links_.joints[static_cast<u32>(key)]; };
    const auto strain_at = [&](u64 key) -> Strain& { return batches_.strains[static_cast<u32>(key >> 32)]; };
    const auto is_first = [](u64 key) { return key >> 32 == static_cast<u32>(key); };
    for (const u64 key : eligible) count_bodies(joint_at(key), static_cast<u32>(key >> 32));
    if (!std::all_of(eligible.begin(), eligible.end(), [&](u64 key) { return is_always_direct(strain_at(key)); }))
      weigh_articulations();
    for (const u64 key : eligible) {
      if (is_first(key) && is_too_much(strain_at(key))) any = island_of(joint_at(key)).direct = true;
    }
    for (const u64 key : eligible) {
      if (is_first(key) && island_of(joint_at(key)).direct)
        island_of(joint_at(key)).direct_joints += strain_at(key).joints;
    }
    return any;
  }

  void weigh_articulations() {
    const auto for_each_open_joint = [&](auto visit) {
      for (const u64 key : batches_.keys) {
        Strain& strain = batches_.strains[static_cast<u32>(key >> 32)];
        if (!is_always_direct(strain)) visit(links_.joints[static_cast<u32>(key)], strain);
      }
    };
    for_each_open_joint([&](const Link& link, Strain& strain) { weigh_joint(link, strain); });
    for (const Link& link : links_.contacts) {
      for (const u32 end : {link.a, link.b}) {
        if (articulation_of(end) == none) continue;
        if (Strain& strain = batches_.strains[articulation_of(end)]; !is_always_direct(strain))
          weigh_contact(link, strain);
      }
    }
    for_each_open_joint([&](const Link& link, Strain& strain) {
      if ((strain.is_stiff() || strain.was_direct) && !is_too_much(strain)) weigh_rows(link, strain);
    });
  }

  [[nodiscard]] Island& island_of(const Link& link) const { return batches_.island_of(link); }
  [[nodiscard]] u32 articulation_of(u32 end) const {
    return (end & immovable) != 0 ? none : batches_.articulations[end];
  }
  [[nodiscard]] bool is_too_much(const Strain& strain) const {
    if (is_always_direct(strain)) return true;
    const float sag = strain.work > 0 ? strain.work / max(strain.weight, strain.greatest_force) : 0;
    const float most = strain.is_stiff() ? stiff_strain : loose_strain;
    const float snap = strain.greatest_load * strain.softest * substeps_.h * substeps_.pin.give();
    return sag + snap + strain.jolt > (strain.was_direct ? easy_share : 1) * most * objects_.tolerances.meter;
  }

  // If there are too many articulations, the largest go first. Those of equal size are all chosen, or none is.
  // Leaves the eligible joints in `keys`, as `articulation << 32 | joint`.
  void choose_eligible_articulations() {
    const std::span<const AwakeJoint> joints(objects_.awake_joints.data(), links_.joints.size());
    Array<Strain>& strains = batches_.strains;
    strains.fill(links_.joints.size(), {});
    batches_.keys.clear();
    for (u32 i = 0; i < joints.size(); ++i) {
      if (joints[i].articulation == none) continue;
      ++strains[joints[i].articulation].joints;
      if (joints[i].articulation == i) batches_.keys.push_back(i);
    }
    for (u64& key : batches_.keys) {
      const u32 count = strains[static_cast<u32>(key)].joints;
      Island& island = island_of(links_.joints[static_cast<u32>(key)]);
      island.articulation_joints += count;
      island.largest_articulation = std::max(island.largest_articulation, count);
      island.budget = spare_joints + 5 * island.largest_articulation;
      key |= u64{~count} << 32;
    }
    const auto island_at = [&](u64 key) -> Island& { return island_of(links_.joints[static_cast<u32>(key)]); };
    batches_.keys.erase_if([&](u64 key) { return island_at(key).articulation_joints <= island_at(key).budget; });
    if (!std::is_sorted(batches_.keys.begin(), batches_.keys.end())) sort_items(batches_.keys);
    for (const u64* first = batches_.keys.begin(); first != batches_.keys.end();) {
      const u64* end =
          std::find_if(first, std::as_const(batches_.keys).end(), [&](u64 key) { return key >> 32 != *first >> 32; });
      const std::span<const u64> equals(std::exchange(first, end), end);
      for (const u64 key : equals) island_at(key).articulation_joints = 0;
      for (const u64 key : equals) island_at(key).articulation_joints += strains[static_cast<u32>(key)].joints;
      for (const u64 key : equals) {
        if (island_at(key).articulation_joints > island_at(key).budget) strains[static_cast<u32>(key)].joints = 0;
      }
      for (const u64 key : equals) island_at(key).budget -= strains[static_cast<u32>(key)].joints;
    }
    batches_.keys.clear();
    for (u32 i = 0; i < joints.size(); ++i) {
      const u32 articulation = joints[i].articulation;
      if (articulation != none && strains[articulation].joints != 0) {
        links_.joints[i].detail |= joint_role::eligible;
        batches_.keys.push_back(u64{articulation} << 32 | i);
      } else if (articulation == none || articulation == i) {
        island_of(links_.joints[i]).any_iterated = true;
      }
    }
  }

  [[nodiscard]] float jolt_of_stop(float gap, float speed) const {
    const float impact = max(gap, 0) + dt_ * speed < 0 ? -speed : 0;
    return impact_time * impact + share_of_gap * max(-gap, 0);
  }

  void add_force(Strain& strain, float force, float inverse_mass, const Softness& softness) const {
    strain.work += force * (force * inverse_mass * substeps_.h * softness.give());
    strain.greatest_force = max(strain.greatest_force, force);
  }

  void weigh_contact(const Link& link, Strain& strain) const {
    const Contact& contact = pairs_.contacts[link.record];
    const AwakeBody& a = awake_body_at(objects_, link.a);
    const AwakeBody& b = awake_body_at(objects_, link.b);
    for (const ContactPoint& point : contact.points) {
      const float speed = dot(contact.normal, b.velocity.linear - a.velocity.linear) +
                          (point.arm_b * b.velocity.angular - point.arm_a * a.velocity.angular);
      strain.jolt = max(strain.jolt, jolt_of_stop(point.separation, speed));
    }
    // The lane solver keeps a contact's normal for the whole step, which matters under a flipper.
    const Pair& pair = pairs_.awake[link.detail];
    for (const auto& [awake_body, proxy] : {std::pair(&a, pair.proxy_a), std::pair(&b, pair.proxy_b)}) {
      const float turn = dt_ * awake_body->velocity.angular;
      if (strain.is_stiff() && proxy != none)
        strain.jolt = max(strain.jolt, 0.5f * turn * turn * objects_.proxies[proxy].swing);
    }
    add_force(strain, contact.points[0].force + contact.points[1].force, a.inverse_mass + b.inverse_mass,
              substeps_.contact[0]);
  }

  [[nodiscard]] float stiffness_of(const JointRecord& joint, float inverse_mass) const {
    const float phase = joint.stiffness > 0 ? substeps_.h * sqrt(joint.stiffness) * sqrt(inverse_mass)
                                            : 2 * pi * substeps_.h * joint.spring.hertz;
    return min(phase * (0.5f * phase + 2 * joint.spring.damping_ratio) / stiff_spring, 1);
  }

  void count_bodies(const Link& link, u32 articulation) {
    Strain& strain = batches_.strains[articulation];
    for (const u32 end : {link.a, link.b}) {
      if ((end & immovable) != 0 || std::exchange(batches_.articulations[end], articulation) != none) continue;
      const AwakeBody& awake_body = objects_.awake_bodies[end];
      const float mass = 1 / awake_body.inverse_mass;
      strain.weight += length(awake_body.push.linear) * mass;
      strain.greatest_load =
          max(strain.greatest_load, max(island_of(link).load, least_pull * objects_.tolerances.meter * mass));
      ++strain.bodies;
    }
  }

  void weigh_joint(const Link& link, Strain& strain) const {
    const JointRecord& joint = objects_.joints[link.record];
    strain.was_direct = strain.was_direct || joint.direct != 0;
    // The inverse mass is taken in the direction in which the joint yields most.
    float inverse_mass = 0;
    float inverse_inertia = 0;
    float lever = objects_.tolerances.margin;
    for (const auto& [end, arm] : {std::pair(link.a, joint.arm_a), std::pair(link.b, joint.arm_b)}) {
      if ((end & immovable) != 0) continue;
      const AwakeBody& awake_body = objects_.awake_bodies[end];
      inverse_mass += awake_body.inverse_mass + awake_body.inverse_inertia * dot(arm, arm);
      inverse_inertia += awake_body.inverse_inertia;
      lever = max(lever, awake_body.placement.reach);
    }
    add_force(strain, length(joint.reaction.linear), inverse_mass, substeps_.pin);
    add_force(strain, abs(joint.reaction.angular) / lever, inverse_inertia * lever * lever, substeps_.joint);
    strain.softest = max(strain.softest, inverse_mass);
    // The lane solver cannot break a joint within a step, and damps a linear spring.
    if (joint.direct > 1 || joint.flags.has(JointFlag::Breakable, JointFlag::LinearSpring)) strain.jolt = huge;

    const bool is_hinge = joint.type == JointType::Revolute;
    const bool is_rod = joint.type == JointType::Distance || joint.type == JointType::Rope;
    const float drive = joint.motor.max_force * (is_hinge ? inverse_inertia * lever : inverse_mass);
    strain.stiff =
        strain.stiff || !(is_hinge || is_rod) || drive > stiff_motor * objects_.tolerances.meter ||
        (joint.flags.has(JointFlag::Limits) && joint.limits.low == joint.limits.high) ||
        (joint.flags.has(JointFlag::Spring) && stiffness_of(joint, is_hinge ? inverse_inertia : inverse_mass) == 1);
  }

  // This is expensive, so a loose articulation in the lane solver skips it, and counts only its contacts' impacts.
  void weigh_rows(const Link& link, Strain& strain) const {
    RowSystem& system = batches_.rows;
    system.clear();
    for (const u32 end : {link.a, link.b}) {
      const AwakeBody& awake_body = awake_body_at(objects_, end);
      const Triple velocity = wide(awake_body.velocity);
      system.bodies.push_back({velocity, velocity, wide(awake_body.inverse_mass), wide(awake_body.inverse_inertia)});
    }
    const float h = substeps_.h;
    add_joint_as_it_stands(objects_, link, 0, 0, 1, h, dt_, system);
    for (const Row& row : system.rows) {
      const float speed = narrow(system.speed_of(row));
      float jolt = 0;
      if (row.kind == RowKind::Rigid) jolt = impact_time * abs(speed) + share_of_gap * abs(narrow(row.error));
      if (row.kind == RowKind::Limit) jolt = jolt_of_stop(narrow(row.error), speed);
      if (row.kind == RowKind::Motor)
        jolt = impact_time * min(abs(speed - narrow(row.target)), narrow(row.high * system.coupling(row, row)));
      // The lane solver damps a spring that is stiff for its sub-step.
      if (row.slot == joint_slot::spring) {
        const double inverse_mass = system.coupling(row, row) / (row.turns ? row.arm_b * row.arm_b : 1);
        jolt = impact_time * abs(speed) * stiffness_of(objects_.joints[link.record], narrow(inverse_mass));
      }
      strain.jolt = max(strain.jolt, jolt);
    }
  }

  // A contact with an immovable body does not count against the budget.
  void choose_contacts() {
    for (Island& island : batches_.islands)
      island.budget = island.joints > 0 ? spare_contacts + 2 * island.direct_joints : 0;
    batches_.is_near.fill(objects_.awake_bodies.size(), 0);
    batches_.is_direct.fill(links_.contacts.size(), 0);
    for (const bool anchored : {false, true}) {
      for (u32 i = 0; i < links_.contacts.size(); ++i) {
        const Link& link = links_.contacts[i];
        if (link.is_anchored() != anchored) continue;
        Island& island = island_of(link);
        if (!island.direct) continue;
        const bool is_near =
            anchored ? (articulation_of(link.awake_body()) != none || batches_.is_near[link.awake_body()] != 0)
                     : (articulation_of(link.a) & articulation_of(link.b)) != none && island.budget > 0;
        if (!is_near && island.free_contacts > spare_contacts) continue;
        batches_.is_direct[i] = 1;
        ++island.direct_contacts;
        if (anchored) continue;
        --island.budget;
        batches_.is_near[link.a] = batches_.is_near[link.b] = 1;
      }
    }
  }

  const Objects& objects_;
  const PairCache& pairs_;
  Links& links_;
  Batches& batches_;
  Substeps substeps_;
  float dt_;
};

}  // namespace

bool choose_direct_links(const Objects& objects, const PairCache& pairs, float dt, Links& links, Batches& batches) {
  return Chooser(objects, pairs, dt, links, batches).run();
}

}  // namespace carom::core
