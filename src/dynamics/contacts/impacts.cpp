#include "dynamics/contacts/impacts.hpp"

#include "base/selection.hpp"
#include "dynamics/contacts/contact_rows.hpp"
#include "dynamics/contacts/renewal.hpp"
#include "dynamics/joints/joint_rows.hpp"
#include "dynamics/rows/impact.hpp"

namespace carom::core {

namespace {

/// An impact is solved to this share of its speed, within a budget of passes and of rows solved.
constexpr double impact_tolerance = 1e-3;
/// In metres a second: the further error that an impact without a bounce may leave to the lane solver.
constexpr double dead_tolerance = 0.005;
constexpr u32 most_passes = 400;
constexpr u32 most_work = 60'000;
/// The cost of setting up an impact, and each of its rows, counted in rows solved.
constexpr u32 fixed_work = 60;
constexpr u32 work_per_row = 8;
/// Solving a row adds 1 to the bodies' debts in an island of up to `small_island` contacts, and proportionally more up
/// to `large_island`. So a small island can afford a great many impacts, and a large one a few for each body.
constexpr u32 small_island = 64;
constexpr u32 large_island = 6400;
/// The impact of a heavy body on a light one needs more passes and matters more. So the heavy body is charged less and
/// the others may run up more debt, by the ratio of their masses up to this limit.
constexpr float most_credit = 8;

/// The gap at a contact point over the step: `start + speed t + acceleration t² / 2`.
struct Closing {
  float start;
  float speed;
  float acceleration;

  [[nodiscard]] float gap_at(float t) const { return start + t * (speed + 0.5f * acceleration * t); }
  [[nodiscard]] float speed_at(float t) const { return speed + acceleration * t; }
};

struct Arrival {
  float time = 0;
  float speed = 0;
  bool bounces = false;
};

bool is_later(const Impacts::Pending& x, const Impacts::Pending& y) {
  return x.time != y.time ? x.time > y.time : x.pair > y.pair;
}

float along(const Contact& contact, const ContactPoint& point, const Twist& a, const Twist& b) {
  return dot(contact.normal, b.linear - a.linear) + (point.arm_b * b.angular - point.arm_a * a.angular);
}

/// Judges contacts as they stand, and changes nothing.
class Judge {
 public:
  Judge(const Objects& objects, const PairCache& pairs, float dt)
      : bodies_(objects),
        records_(pairs.contacts.data()),
        dt_(dt),
        least_impact_(least_impact * objects.tolerances.meter) {}

  [[nodiscard]] const AwakeBody& at(u32 end) const { return awake_body_at(bodies_, end); }

  [[nodiscard]] bool is_affordable(const Link& link) const { return is_solvent(at(link.a)) || is_solvent(at(link.b)); }

  // The contact's load, as an acceleration.
  [[nodiscard]] float load_on(const Link& link, const Contact& contact) const {
    return (contact.points[0].force + contact.points[1].force) * (at(link.a).inverse_mass + at(link.b).inverse_mass);
  }

  [[nodiscard]] bool bounces(const Link& link, const Contact& contact, float speed) const {
    if (contact.material.restitution == 0) return false;
    const float pull =
        max(abs(dot(contact.normal, at(link.a).push.linear)), abs(dot(contact.normal, at(link.b).push.linear)));
    return is_bounce(contact.material.restitution, speed, max(pull, load_on(link, contact)), dt_, bodies_.tolerances);
  }

  // A quick test of the speed alone.
  [[nodiscard]] bool may_arrive(const Link& link) const {
    const Contact& contact = records_[link.record];
    const AwakeBody& a = at(link.a);
    const AwakeBody& b = at(link.b);
    const float speed = -min(along(contact, contact.points[0], a.velocity, b.velocity),
                             along(contact, contact.points[1], a.velocity, b.velocity));
    const float gained = dt_ * (abs(dot(contact.normal, a.push.linear)) + abs(dot(contact.normal, b.push.linear)));
    return (speed > least_impact_ && is_affordable(link)) || bounces(link, contact, speed + gained);
  }

 private:
  const Objects& bodies_;
  const Contact* records_;
  float dt_;
  float least_impact_;
};

class Resolver : Judge {
 public:
  Resolver(Objects& objects, PairCache& pairs, Links& links, const Batches& batches, float dt, Front& front,
           Impacts& impacts)
      : Judge(objects, pairs, dt),
        objects_(objects),
        pairs_(pairs),
        links_(links),
        front_(front),
        system_(front.system),
        impacts_(impacts),
        batches_(batches),
        contacts_(batches.first_direct_contact),
        dt_(dt),
        h_(dt / static_cast<float>(usual_substeps(dt))) {}

  void run() {
    Array<Impacts::Pending>& pending = impacts_.pending;
    pending.clear();
    for (const u32 index : impacts_.closing) pending.push_back({0, links_.contacts[index].detail, index});
    if (pending.empty()) return;
    front_.connect(objects_, links_);
    impacts_.bodies.fill(objects_.awake_bodies.size(), {});
    impacts_.impacts.fill(contacts_, 0);
    impacts_.due.fill(contacts_, huge);
    for (const u32 index : impacts_.closing) impacts_.due[index] = 0;
    std::make_heap(pending.begin(), pending.end(), is_later);
    while (!pending.empty()) {
      std::pop_heap(pending.begin(), pending.end(), is_later);
      const Impacts::Pending next = pending.pop_back();
      if (impacts_.due[next.link] != next.time) continue;
      impacts_.due[next.link] = huge;
      std::optional<Arrival> arrival = arrival_of(next.link);
      float due = next.time;
      if (arrival && arrival->time <= due && is_doubtful(next.link)) {
        const bool touches = renew(next.link, arrival->time);
        arrival = arrival_of(next.link);
        due = touches ? huge : -1;
        // A body that only draws nearer uses up the contact's impacts, so that this ends.
        if (arrival && !touches) ++impacts_.impacts[next.link];
      }
      if (!arrival) continue;
      if (arrival->time > due) {
        schedule(next.link, arrival->time);
      } else {
        resolve(next.link, *arrival);
      }
    }
  }

 private:
  // An articulation that needs accurate impacts is solved directly, so one in the lane solver pays as a large island.
  [[nodiscard]] u32 price_for(const Link& link) const {
    const Island& island = batches_.islands[batches_.places[link.awake_body()]];
    return std::clamp(island.joints > 0 ? large_island : island.contacts, small_island, large_island) / small_island;
  }

  [[nodiscard]] float credit_for(const Link& link) const {
    const float a = at(link.a).inverse_mass;
    const float b = at(link.b).inverse_mass;
    return link.is_anchored() ? 1 : min(max(a, b) / min(a, b), most_credit);
  }
  [[nodiscard]] Twist acceleration_of(u32 end) const {
    if ((end & immovable) != 0) return {};
    std::optional<bool>& held = impacts_.bodies[end].held;
    if (!held) {
      bool any = false;
      front_.for_each_link(end, [&](u32 index) {
        const Link& link = front_.link_at(index);
        any = any || !front_.is_contact(index) || load_on(link, pairs_.contacts[link.record]) > 0;
      });
      held = any;
    }
    return *held ? Twist{} : objects_.awake_bodies[end].push;
  }

  [[nodiscard]] Twist head_start_of(u32 end) const { return at(end).solved > 0 ? at(end).travel : Twist{}; }

  // Sub-steps move a body as if it were half a sub-step's acceleration faster.
  [[nodiscard]] Closing closing_of(const Link& link, const Contact& contact, const ContactPoint& point) const {
    const float acceleration = along(contact, point, acceleration_of(link.a), acceleration_of(link.b));
    return {point.separation + along(contact, point, head_start_of(link.a), head_start_of(link.b)),
            along(contact, point, at(link.a).velocity, at(link.b).velocity) + 0.5f * h_ * acceleration, acceleration};
  }

  [[nodiscard]] std::optional<Arrival> arrival_of(u32 index) const {
    if (impacts_.impacts[index] == most_impacts) return {};
    const Link& link = links_.contacts[index];
    const Contact& contact = pairs_.contacts[link.record];
    const bool may_be_dead = is_affordable(link);
    if (!may_be_dead && contact.material.restitution == 0) return {};
    const auto last_time = [&](u32 end) { return (end & immovable) != 0 ? 0 : impacts_.bodies[end].time; };
    const float from = max(last_time(link.a), last_time(link.b));
    std::optional<Arrival> first;
    for (const ContactPoint& point : contact.points) {
      if (point.separation > 0.5f * no_point) continue;
      const Closing closing = closing_of(link, contact, point);
      const float gap = max(closing.gap_at(from), 0);
      const float speed = closing.speed_at(from);
      const float square = speed * speed - 2 * closing.acceleration * gap;
      if (square <= 0 || sqrt(square) <= speed) continue;
      const float time = from + 2 * gap / (sqrt(square) - speed);
      // An impact that is due just after the step is taken now, or rounding might leave it to the lane solver. The
      // narrow phase looks that far `beyond_step`.
      if (time > dt_ + 0.1f * h_) continue;
      const Arrival arrival{min(time, dt_), -closing.speed_at(min(time, dt_)), bounces(link, contact, sqrt(square))};
      const float own_speed = -along(contact, point, at(link.a).velocity, at(link.b).velocity);
      const bool counts = arrival.bounces || (may_be_dead && own_speed > least_impact * objects_.tolerances.meter);
      if (counts && (!first || arrival.time < first->time)) first = arrival;
    }
    return first;
  }

  // A contact across a gap is a plane through the place where its bodies were to meet. One that has been turned aside
  // may reach that plane far from the other body.
  [[nodiscard]] bool is_doubtful(u32 index) const {
    const Link& link = links_.contacts[index];
    const Contact& contact = pairs_.contacts[link.record];
    return min(contact.points[0].separation, contact.points[1].separation) > objects_.tolerances.margin &&
           (at(link.a).solved > 0 || at(link.b).solved > 0 || contact.slide_limit == not_to_be_kept);
  }

  // Makes the contact afresh from where its bodies are at `time`. Returns whether they touch then.
  bool renew(u32 index, float time) {
    const Link& link = links_.contacts[index];
    const auto shift_of = [&](u32 end) {
      return narrow(wide(head_start_of(end)) +
                    wide(time) * (wide(at(end).velocity) + wide(0.5f * (time + h_)) * wide(acceleration_of(end))));
    };
    const std::array shifts{shift_of(link.a), shift_of(link.b)};
    const std::optional<RenewedManifold> renewed = manifold_after(objects_, pairs_.awake[link.detail], shifts);
    if (!renewed) return true;
    const Manifold& manifold = renewed->manifold;
    const bool touches = manifold.gap <= objects_.tolerances.slop;
    if (touches && manifold.count == 0) return true;
    Contact& contact = pairs_.contacts[link.record];
    contact.normal = manifold.normal;
    contact.slide_limit = not_to_be_kept;
    for (u32 i = 0; ContactPoint & point : contact.points) {
      const u32 k = manifold.count == 2 ? i : 0;
      point = {cross(manifold.points[k] - renewed->center_a, contact.normal),
               cross(manifold.points[k] - renewed->center_b, contact.normal)};
      if (k != i++) continue;
      // Traced back to the start of the step, where the lane solver must find no overlap.
      const float gap = manifold.count == 0 ? manifold.gap : manifold.separations[k];
      point.separation = max(gap - along(contact, point, shifts[0], shifts[1]),
                             -along(contact, point, head_start_of(link.a), head_start_of(link.b)));
    }
    contact.tangent_arm_a = dot(manifold.points[0] - renewed->center_a, contact.normal);
    contact.tangent_arm_b = dot(manifold.points[0] - renewed->center_b, contact.normal);
    return touches;
  }

  // A contact is judged again when it is due, so only its earliest time counts.
  void schedule(u32 index, float time) {
    if (impacts_.due[index] <= time) return;
    impacts_.due[index] = time;
    impacts_.pending.push_back({time, links_.contacts[index].detail, index});
    std::push_heap(impacts_.pending.begin(), impacts_.pending.end(), is_later);
  }

  // A bounce must also reverse the speed that gravity has added by then. Without a bounce, the lane solver removes it.
  [[nodiscard]] Triple velocity_on_arrival(u32 end, const Arrival& arrival) const {
    return wide(at(end).velocity) + wide(arrival.bounces ? arrival.time + 0.5f * h_ : 0) * wide(acceleration_of(end));
  }
  u32 include_body(u32 end, const Arrival& arrival) {
    return front_.include(objects_, end, velocity_on_arrival(end, arrival));
  }

  void include_contact(u32 index, const Arrival& arrival, const Impact& impact, bool is_struck) {
    const Link& link = links_.contacts[index];
    const Contact& contact = pairs_.contacts[link.record];
    std::array<double, 2> gaps{};
    float speed = 0;
    for (u32 i = 0; i < 2; ++i) {
      const Closing closing = closing_of(link, contact, contact.points[i]);
      gaps[i] = wide(closing.gap_at(arrival.time));
      if (gaps[i] <= impact.slack) speed = max(speed, -closing.speed_at(arrival.time));
    }
    const bool takes_part =
        std::min(gaps[0], gaps[1]) <= impact.slack &&
        impact.takes(contact.material.restitution, link.is_anchored(), wide(load_on(link, contact)), wide(speed));
    if (!is_struck && !takes_part) return;
    const u32 a = include_body(link.a, arrival);
    const u32 b = include_body(link.b, arrival);
    const RowContact& rows = add_contact_rows(system_, contact, index, a, b, 0);
    for (u32 i = 0; Row & row : system_.points_of(rows)) row.error = gaps[i++];
    ready_contact(system_, rows, impact);
    impacts_.struck.push_back({link.detail, speed, 0});
  }

  void include_joint(u32 index, const Arrival& arrival, const Impact& impact) {
    const Link& link = front_.link_at(index);
    if ((link.detail & joint_role::broken) != 0) return;
    const u32 a = include_body(link.a, arrival);
    const u32 b = include_body(link.b, arrival);
    const RowJoint& joint = add_joint_as_it_stands(objects_, link, index, a, b, h_, dt_, system_);
    ready_joint(system_, joint, impact, wide(h_), !arrival.bounces);
  }

  void resolve(u32 index, const Arrival& arrival) {
    ++impacts_.impacts[index];
    const Link& link = links_.contacts[index];
    const Impact impact(wide(arrival.speed), arrival.bounces ? pairs_.contacts[link.record].material.restitution : 0,
                        dt_, objects_.tolerances);
    const float credit = credit_for(link);
    const bool affordable = is_affordable(link);
    // In an island where rows cost more debt, an impact gets fewer passes, unless a heavy body hits a light one.
    const u32 passes =
        std::clamp(4 * most_passes * static_cast<u32>(credit * credit) / price_for(link), 1U, most_passes);
    const u32 first_struck = impacts_.struck.size();
    front_.clear();
    include_contact(index, arrival, impact, true);
    strike(system_, impact, [&](bool spread) {
      const auto opens = [&](u32 awake_body) {
        return spread && affordable &&
               (awake_body == link.a || awake_body == link.b || is_solvent(at(awake_body)) ||
                static_cast<float>(at(awake_body).debt) < (credit - 1) * most_debt);
      };
      const auto admit = [&](u32 other) {
        front_.is_contact(other) ? include_contact(other, arrival, impact, false)
                                 : include_joint(other, arrival, impact);
      };
      const Front::Budget budget{
          impact_tolerance * impact.speed + (arrival.bounces ? 0 : dead_tolerance * impact.meter), passes,
          front_.work + most_work};
      if (!front_.solve(objects_, budget, opens, admit)) GaussSeidel::rein_in(system_);
      ease_pinch(impact);
    });
    for (u32 i = first_struck; const RowContact& contact : system_.contacts)
      impacts_.struck[i++].impulse = narrow(contact.total);
    note_jolts();
    move_bodies(link, arrival, credit);
  }

  // A kinematic body never yields, so a body that it pinches could be shot out at any speed. The impact is capped at
  // what would bring all of its bodies to the kinematic body's speed. The rest is left to the soft lane solver.
  void ease_pinch(const Impact& impact) {
    double mass = 0;
    double energy = 0;
    bool driven = false;
    for (const RowBody& body : system_.bodies) {
      const Triple change = body.velocity - body.start;
      driven = driven || (body.inverse_mass == 0 && dot(body.start, body.start) > 0);
      if (body.inverse_mass == 0) continue;
      mass += 1 / body.inverse_mass;
      energy += (change.x * change.x + change.y * change.y) / body.inverse_mass;
    }
    if (!driven) return;
    double speed = impact.speed;
    for (const Row& row : system_.rows) {
      if (row.impulse != 0) speed = std::max(speed, std::fabs(row.target - system_.start_speed_of(row)));
    }
    if (const double most = 2 * mass * speed * speed; energy > most) system_.scale_solution(most / energy);
  }

  void note_jolts() {
    for (const RowJoint& joint : system_.joints) {
      Link& link = links_.joints[joint.link - links_.contacts.size()];
      impacts_.jolts.push_back({link.record, tidied((1 / wide(dt_)) * joint.total)});
      if (!joint.broken) continue;
      link.detail |= joint_role::broken;
      objects_.joints.edit(link.record).reaction = {};
    }
  }

  void move_bodies(const Link& link, const Arrival& arrival, float credit) {
    const bool is_lone = system_.contacts.size() + system_.joints.size() == 1;
    const u32 work = front_.work + fixed_work + work_per_row * system_.rows.size();
    const u32 share = is_lone ? 0 : work * price_for(link) / system_.bodies.size();
    const auto least_inverse_mass = narrow(std::min(system_.bodies[0].inverse_mass, system_.bodies[1].inverse_mass));
    const double time = wide(arrival.time);
    for (u32 place = 0; place < system_.bodies.size(); ++place) {
      const u32 end = front_.end_at(place);
      if ((end & immovable) != 0) continue;
      AwakeBody& awake_body = objects_.awake_bodies[end];
      const Triple acceleration = wide(acceleration_of(end));
      RowBody& body = system_.bodies[place];
      body.start = velocity_on_arrival(end, arrival);
      const Triple change = body.velocity - body.start;
      const Triple head_start = wide(head_start_of(end));
      if (pairs_.any_trigger && arrival.bounces) {
        const Triple shift = head_start + time * (wide(awake_body.velocity) + 0.5 * (time + wide(h_)) * acceleration);
        impacts_.turns.push_back({end, arrival.time / dt_, narrow(shift)});
      }
      awake_body.velocity = narrow(wide(awake_body.velocity) + change);
      awake_body.travel = narrow(head_start - time * change);
      awake_body.solved = 1;
      add_debt(awake_body, share / (awake_body.inverse_mass == least_inverse_mass ? static_cast<u32>(credit) : 1));
      impacts_.bodies[end].time = max(impacts_.bodies[end].time, arrival.time);
    }
    for (u32 place = 0; place < system_.bodies.size(); ++place) {
      const u32 end = front_.end_at(place);
      if ((end & immovable) != 0 ||
          front_.change_of(objects_, place) <= wide(least_rebound * objects_.tolerances.meter))
        continue;
      front_.for_each_link(end, [&](u32 index) {
        if (index >= contacts_ || impacts_.due[index] <= arrival.time || !may_arrive(links_.contacts[index])) return;
        if (const std::optional<Arrival> later = arrival_of(index)) schedule(index, later->time);
      });
    }
  }

  Objects& objects_;
  PairCache& pairs_;
  Links& links_;
  Front& front_;
  RowSystem& system_;
  Impacts& impacts_;
  const Batches& batches_;
  /// How many contacts belong to the lane solver. The direct method resolves its own impacts.
  u32 contacts_;
  float dt_;
  float h_;
};

}  // namespace

void list_impacts(const Objects& objects, const PairCache& pairs, const Links& links, const Survey& survey,
                  const Batches& batches, float dt, Team& team, Impacts& impacts) {
  const Judge judge(objects, pairs, dt);
  constexpr u32 contacts_per_task = 1024;
  const u32 count = survey.any_fast || links.any_bouncy ? batches.first_direct_contact : 0;
  select_numbers(team, count, contacts_per_task, impacts.closing, [&](u32 index) {
    const Link& link = links.contacts[index];
    const bool bouncy = links.any_bouncy && pairs.awake[link.detail].flags.has(PairFlag::Bouncy);
    return u32{(bouncy || survey.mood_of(link) == (mood::fast | mood::solvent)) && judge.may_arrive(link)};
  });
}

void resolve_impacts(Objects& objects, PairCache& pairs, Links& links, const Batches& batches, float dt, Front& front,
                     Impacts& impacts) {
  impacts.struck.clear();
  impacts.jolts.clear();
  impacts.turns.clear();
  Resolver(objects, pairs, links, batches, dt, front, impacts).run();
}

void report_impacts(Objects& objects, PairCache& pairs, const Impacts& impacts) {
  for (const Impacts::Jolt& jolt : impacts.jolts) {
    Twist& reaction = objects.joints.edit(jolt.joint).reaction;
    reaction = {reaction.linear + jolt.reaction.linear, reaction.angular + jolt.reaction.angular};
  }
  for (const Impacts::Struck& struck : impacts.struck) {
    if (struck.impulse > 0) pairs.contacts[pairs.awake[struck.pair].contact].closing_speed = 0;
  }
  for (const Impacts::Struck& struck : impacts.struck) {
    if (struck.impulse <= 0) continue;
    Pair& pair = pairs.awake[struck.pair];
    Contact& contact = pairs.contacts[pair.contact];
    contact.impulse += struck.impulse;
    contact.closing_speed = max(struck.speed, contact.closing_speed);
    pair.flags.set(PairFlag::Touching);
    if (struck.speed > hit_speed_of(objects)) pair.hit = true;
    if (struck.speed > least_rebound * objects.tolerances.meter) pair.flags.clear(PairFlag::Kept);
  }
}

}  // namespace carom::core
