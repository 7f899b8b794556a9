#include "dynamics/islands/batches.hpp"

#include "dynamics/islands/strain.hpp"
#include "dynamics/lanes/softness.hpp"

namespace carom::core {

namespace {

/// A batch is closed at this many constraints, whose rows then fit well within a second-level cache.
constexpr u32 batch_size = 600;
/// Extra sub-steps may take an island up to this many constraint solves for each usual sub-step, so that an avalanche
/// stays cheap. A direct link counts as several.
constexpr u32 substep_budget = 12'000;
/// The same budget for a tall structure. A larger island is treated as a heap, which sags but cannot tip over.
constexpr u32 structure_budget = 2400;
/// The give of a structure's contacts adds up, so each may give only this share of what would tip a stack.
constexpr float structure_share = 0.25f;
constexpr u32 direct_cost = 16;
constexpr u32 most_multiples = 64;

/// A body may give under a load by this share of its reach, and by no more than this many metres.
constexpr float give_by_reach = 0.007f;
constexpr float most_give = 0.005f;
/// In metres. A net with a joint that gives by more takes twice the sub-steps, which leaves a quarter of that.
constexpr float most_stretch = 0.05f;
/// A stack of books or a tower of planks begins to tip at this share of a body's half-thickness.
constexpr float give_by_depth = 0.02f;

bool is_structure(const Island& island) {
  return island.free_contacts > spare_contacts && 2 * (island.contacts + island.joints) <= structure_budget;
}

/// Estimates loads, and how far they would make links give.
class Scales {
 public:
  Scales(const Objects& objects, const Substeps& substeps)
      : objects_(objects),
        contact_give_(substeps.h * substeps.contact[0].give()),
        joint_give_(substeps.h * substeps.joint.give()),
        overlap_(objects.tolerances.overlap),
        most_give_(most_give * objects.tolerances.meter),
        most_stretch_(most_stretch * objects.tolerances.meter) {}

  [[nodiscard]] static float load_on(const AwakeBody& awake_body) {
    return awake_body.inverse_mass > 0 ? length(awake_body.push.linear) / awake_body.inverse_mass : 0;
  }
  [[nodiscard]] float load_of(const Link& joint) const {
    return (joint.detail & joint_role::running) != 0 ? length(objects_.joints[joint.record].reaction.linear) : 0;
  }
  /// The softness of a body that carries a load on its contacts, or on its joints.
  [[nodiscard]] float softness_of(const AwakeBody& awake_body, bool on_joints = false) const {
    const float tolerable = clamp(give_by_reach * awake_body.placement.reach, overlap_, most_give_);
    return awake_body.inverse_mass * (on_joints ? joint_give_ : contact_give_) / tolerable;
  }
  [[nodiscard]] float softness_of(const Link& link, bool is_joint) const {
    return max(softness_of(awake_body_at(objects_, link.a), is_joint),
               softness_of(awake_body_at(objects_, link.b), is_joint));
  }

  [[nodiscard]] bool stretches(Vec2 force, float inverse_mass) const {
    const Vec2 give = (inverse_mass * joint_give_) * force;
    return dot(give, give) > most_stretch_ * most_stretch_;
  }

  [[nodiscard]] float tipping_of(const AwakeBody& awake_body) const {
    return awake_body.inverse_mass * contact_give_ / (give_by_depth * awake_body.placement.depth + overlap_);
  }

  /// Whether any island may need more sub-steps. This is only an early out.
  [[nodiscard]] bool any_heavy_load(const Survey& survey, const Links& links) const {
    const AwakeBody weakest{.placement = {.reach = survey.least_reach}, .inverse_mass = survey.most_inverse_mass};
    float load = sqrt(survey.pull_squared) / survey.least_inverse_mass;
    for (const Link& joint : links.joints) load = max(load, load_of(joint));
    return load * softness_of(weakest) > 1;
  }

 private:
  const Objects& objects_;
  float contact_give_;
  float joint_give_;
  float overlap_;
  float most_give_;
  float most_stretch_;
};

void count_links(u32 awake_bodies, const Links& links, Islands& islands, Batches& batches) {
  const KnownLinks::Lists lists{links.contacts, links.joints};
  if (batches.places.size() == awake_bodies && batches.known.are(lists)) {
    batches.islands = batches.counted;
    return;
  }
  batches.known.forget();
  find_islands(awake_bodies, links, islands);
  batches.islands.clear();
  batches.places.fill(awake_bodies, none);
  // Links come in runs of one island, which are summed in registers.
  const auto count = [&](const Array<Link>& list, u32 Island::* all) {
    const u32* roots = islands.roots.data();
    for (const Link* link = list.begin(); link != list.end();) {
      const Link* first = link;
      const u32 root = roots[link->awake_body()];
      u32 anchored = 0;
      for (; link != list.end() && roots[link->awake_body()] == root; ++link) anchored += link->is_anchored() ? 1 : 0;
      u32& place = batches.places[root];
      if (place == none) {
        place = batches.islands.size();
        batches.islands.push_made([] { return Island{}; });
      }
      Island& island = batches.islands[place];
      island.*all += static_cast<u32>(link - first);
      island.supports += anchored;
    }
  };
  count(links.contacts, &Island::contacts);
  for (Island& island : batches.islands) island.free_contacts = island.contacts - island.supports;
  count(links.joints, &Island::joints);
  for (u32 awake_body = 0; awake_body < awake_bodies; ++awake_body)
    batches.places[awake_body] = batches.places[islands.roots[awake_body]];
  batches.counted = batches.islands;
  batches.known.remember(lists);
}

class Batcher {
 public:
  Batcher(const Objects& objects, float dt, Links& links, Batches& batches)
      : objects_(objects),
        scales_(objects, Substeps(dt, usual_substeps(dt), objects.tolerances)),
        links_(links),
        batches_(batches),
        usual_(usual_substeps(dt)) {}

  bool any_direct = false;

  [[nodiscard]] const Scales& scales() const { return scales_; }

  // A pile that is being stirred has no stack to tip over, so bodies with too much debt do not count toward tipping.
  void weigh_bodies() const {
    for (u32 i = 0; i < objects_.awake_bodies.size(); ++i) {
      if (batches_.places[i] == none) continue;
      const AwakeBody& awake_body = objects_.awake_bodies[i];
      Island& island = batches_.islands[batches_.places[i]];
      if (island.free_contacts + island.joints == 0) continue;
      island.load = max(island.load, Scales::load_on(awake_body));
      if (is_solvent(awake_body) && (is_small_pile(island) || is_structure(island)))
        island.body_tipping = max(island.body_tipping, scales_.tipping_of(awake_body));
      island.has_character = island.has_character || awake_body.flags.has(AwakeBodyFlag::Character);
      if (!is_small_pile(island)) continue;
      island.body_softness = max(island.body_softness, scales_.softness_of(awake_body));
      island.was_direct = island.was_direct || awake_body.flags.has(AwakeBodyFlag::Direct);
    }
    for (const Link& link : links_.joints) {
      if ((link.detail & joint_role::running) != 0)
        island_of(link).load = max(island_of(link).load, scales_.load_of(link));
    }
    // This is only an early out, which saves summing the weights.
    const auto may_tip = [](const Island& island) {
      const auto bodies = static_cast<float>(island.free_contacts + island.joints + 1);
      return (is_small_pile(island) || is_structure(island)) &&
             2 * bodies * island.load * island.body_tipping > static_cast<float>(island.supports);
    };
    if (std::none_of(batches_.islands.begin(), batches_.islands.end(), may_tip)) return;
    for (u32 i = 0; i < objects_.awake_bodies.size(); ++i) {
      if (batches_.places[i] == none) continue;
      Island& island = batches_.islands[batches_.places[i]];
      if (may_tip(island))
        island.weight +=
            static_cast<u32>(weight_unit * min(Scales::load_on(objects_.awake_bodies[i]) / island.load, 1));
    }
  }

  // The joints of a net carry the weight of all that hangs below them, which only their last forces tell.
  void weigh_nets() const {
    const auto may_double = [](const Island& island) {
      return 2 * (island.contacts + island.joints) <= substep_budget;
    };
    const auto may_stretch = [&](const Island& island) { return island.joints > 0 && may_double(island); };
    if (std::none_of(batches_.islands.begin(), batches_.islands.end(), may_stretch)) return;
    for (u32 i = 0; i < links_.joints.size(); ++i) {
      if (objects_.awake_joints[i].articulation != none) continue;
      const Link& link = links_.joints[i];
      Island& island = island_of(link);
      if (island.is_stretched || !may_double(island)) continue;
      const Vec2 force = objects_.joints[link.record].reaction.linear;
      const float inverse_mass =
          awake_body_at(objects_, link.a).inverse_mass + awake_body_at(objects_, link.b).inverse_mass;
      island.is_stretched = scales_.stretches(force, inverse_mass);
    }
  }

  // A body that only rests on the ground carries nothing, and the strain of an eligible joint is known to be small.
  void weigh_softness() const {
    for (const Link& link : links_.joints) {
      Island& island = island_of(link);
      if ((link.detail & joint_role::eligible) == 0)
        island.softness = max(island.softness, scales_.softness_of(link, true));
    }
    for (u32 i = 0; i < links_.contacts.size(); ++i) {
      const Link& link = links_.contacts[i];
      Island& island = island_of(link);
      if (!link.is_anchored() && !is_direct_contact(i))
        island.softness = max(island.softness, scales_.softness_of(link, false));
    }
  }

  /// Returns whether the links must be sorted.
  bool fill_batches(Shortfall& shortfall) const {
    std::array<u32, most_multiples + 1> open{};
    open.fill(none);
    u32 largest = 0;
    bool unusual = any_direct;
    for (Island& island : batches_.islands) {
      const u32 multiple = std::max(multiple_for(island, shortfall), island.is_stretched ? 2U : 1U);
      unusual |= multiple > 1;
      u32 own = none;
      u32& index = island.direct ? own : open[multiple];
      if (index == none) {
        index = batches_.list.size();
        batches_.list.push_back({.substeps = multiple * usual_, .load = island.load});
      }
      Batch& batch = batches_.list[island.batch = index];
      batch.contacts.count += island.contacts - island.direct_contacts;
      batch.joints.count += island.joints - island.direct_joints;
      batch.direct_contacts.count = island.direct_contacts;
      batch.direct_joints.count = island.direct_joints;
      largest = std::max(largest, batch.size());
      if (batch.size() >= batch_size) index = none;
    }
    // If one island has nearly all the links, sorting out the rest is not worth it.
    const u32 total = links_.contacts.size() + links_.joints.size();
    return unusual || (total >= 2 * batch_size && largest <= total - total / 4);
  }

  void sort_links() const {
    batches_.first_direct_contact = sort_by_batch(links_.contacts, &Batch::contacts, &Batch::direct_contacts,
                                                  [&](u32 index) { return is_direct_contact(index); });
    sort_by_batch(links_.joints, &Batch::joints, &Batch::direct_joints, [&](u32 index) {
      const Link& link = links_.joints[index];
      return (link.detail & joint_role::eligible) != 0 && island_of(link).direct;
    });
  }

 private:
  [[nodiscard]] Island& island_of(const Link& link) const { return batches_.island_of(link); }
  [[nodiscard]] bool is_direct_contact(u32 index) const { return any_direct && batches_.is_direct[index] != 0; }

  // Stiffness grows with the square of the sub-step rate.
  u32 multiple_for(const Island& island, Shortfall& shortfall) const {
    const float tipping = is_structure(island) ? island.tipping() : 0;
    if (!(island.load * island.softness > 1) && !(tipping > 1)) return 1;
    const u64 cost =
        island.contacts + island.joints + u64{direct_cost - 1} * (island.direct_contacts + island.direct_joints);
    bool falls_short = false;
    const auto multiple_within = [&](float excess, u32 budget) {
      const float root = sqrt(excess) * (contact_phase / loaded_contact_phase);
      const u32 wanted = excess > 1 ? static_cast<u32>(min(std::ceil(root), most_multiples + 1)) : 1;
      const auto allowed = static_cast<u32>(std::clamp<u64>(budget / cost, 1, most_multiples));
      falls_short = falls_short || wanted > allowed;
      return std::min(wanted, allowed);
    };
    const u32 multiple = std::max(multiple_within(island.load * island.softness, substep_budget),
                                  multiple_within(tipping > 1 ? tipping / structure_share : 0, structure_budget));
    shortfall.islands += falls_short ? 1 : 0;
    return multiple;
  }

  // The lane solver's links come first. Returns how many those are.
  template <class IsDirect>
  u32 sort_by_batch(Array<Link>& links, LinkRange Batch::* in_lanes, LinkRange Batch::* direct,
                    IsDirect is_direct) const {
    u32 total = 0;
    u32 first_direct = 0;
    for (const auto range : {in_lanes, direct}) {
      first_direct = total;
      for (Batch& batch : batches_.list) {
        (batch.*range).first = total;
        total += std::exchange((batch.*range).count, 0);
      }
    }
    batches_.spare.resize(total);
    // Links come in runs of one island.
    const u32* const places = batches_.places.data();
    for (u32 i = 0; i < total;) {
      const u32 place = places[links[i].awake_body()];
      const bool is_run_direct = is_direct(i);
      const Island& island = batches_.islands[place];
      LinkRange& range = batches_.list[island.batch].*(is_run_direct ? direct : in_lanes);
      Link* const first = batches_.spare.data() + range.first;
      Link* next = first + range.count;
      const bool is_mixed = island.direct;
      do *next++ = links[i++];
      while (i < total && places[links[i].awake_body()] == place && (!is_mixed || is_direct(i) == is_run_direct));
      range.count = static_cast<u32>(next - first);
    }
    links.assign(batches_.spare);
    return first_direct;
  }

  const Objects& objects_;
  Scales scales_;
  Links& links_;
  Batches& batches_;
  u32 usual_;
};

}  // namespace

void make_batches(const Objects& objects, const PairCache& pairs, const Survey& survey, float dt, Links& links,
                  Islands& islands, Batches& batches, Shortfall& shortfall) {
  batches.list.clear();
  batches.first_direct_contact = links.contacts.size();
  const Batch everything{usual_substeps(dt), {0, links.contacts.size()}, {0, links.joints.size()}};
  if (everything.size() == 0) return;
  count_links(objects.awake_bodies.size(), links, islands, batches);
  Batcher batcher(objects, dt, links, batches);
  const bool heavy = batcher.scales().any_heavy_load(survey, links);
  const auto may_stack = [](const Island& island) { return is_small_pile(island) || is_structure(island); };
  const bool any_stack =
      links.any_character ||
      (survey.pull_squared > 0 && std::any_of(batches.islands.begin(), batches.islands.end(), may_stack));
  if (heavy || any_stack || objects.any_articulation) batcher.weigh_bodies();
  batcher.any_direct =
      (any_stack || objects.any_articulation) && choose_direct_links(objects, pairs, dt, links, batches);
  if (heavy) batcher.weigh_softness();
  batcher.weigh_nets();
  if (batcher.fill_batches(shortfall)) {
    batcher.sort_links();
  } else {
    batches.list.fill(1, everything);
  }
  const auto is_iterated = [](const Link& joint) { return (joint.detail & joint_role::eligible) == 0; };
  shortfall.joints = static_cast<u32>(std::count_if(links.joints.begin(), links.joints.end(), is_iterated));
}

}  // namespace carom::core
