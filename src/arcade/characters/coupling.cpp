#include "arcade/characters/coupling.hpp"

#include "arcade/characters/footing.hpp"
#include "arcade/characters/platformer.hpp"
#include "arcade/characters/walking.hpp"
#include "arcade/stage.hpp"
#include "arcade/turns.hpp"
#include "arcade/walls.hpp"
#include "base/sort.hpp"

namespace carom::core {

namespace {

using Stance = Coupling::Stance;

/// A surface that overhangs the character by more than 45 degrees rests on its head.
constexpr float ceiling_rise = 0.7f;
/// A character uses only this share of the force that the stack under it can bear.
constexpr float safe_share = 0.9f;

u32 arcade_at(const Objects& objects, u32 end) { return objects.bodies[awake_body_at(objects, end).body].arcade; }

void enlist(const ArcadeJob& job, u32 index) {
  Movement& movement = job.workspace.movements[index];
  if (movement.coupling != none) return;
  movement.coupling = job.workspace.couplings.list.size();
  job.workspace.couplings.list.push_back({index});
}

bool can_be_struck(const ArcadeJob& job, u32 index) {
  const ArcadeBody& arcade = job.objects.arcade[index];
  return arcade.is_movable() && !arcade.support_given && !job.workspace.movements[index].finished &&
         !job.workspace.movements[index].glides;
}

Vec2 point_velocity(const AwakeBody& awake_body, Vec2 point) {
  return awake_body.velocity.linear +
         awake_body.velocity.angular * perpendicular(point - awake_body.placement.pose.position);
}

// Gives a contact another normal, and keeps its points.
void aim_contact(Contact& contact, Vec2 normal) {
  const Vec2 old = std::exchange(contact.normal, normal);
  const float cosine = max(dot(old, normal), 0.01f);
  const bool is_second = contact.points[1].separation < contact.points[0].separation;
  for (const auto& [tangent_arm, arm] : {std::pair(&Contact::tangent_arm_a, &ContactPoint::arm_a),
                                         std::pair(&Contact::tangent_arm_b, &ContactPoint::arm_b)}) {
    std::array<Vec2, 2> levers;
    for (u32 i = 0; i < 2; ++i) {
      levers[i] = contact.*tangent_arm * old - contact.points[i].*arm * perpendicular(old);
      contact.points[i].*arm = cross(levers[i], normal);
    }
    contact.*tangent_arm = dot(levers[is_second ? 1 : 0], normal);
  }
  for (ContactPoint& point : contact.points) {
    if (point.separation < 0.5f * no_point) point.separation = max(point.separation, 0) / cosine;
  }
}

// As `aim_contact`, but the other body's rotation opens the gap as it does along the true normal: a ball's not at all.
void aim_push(Contact& contact, Vec2 normal) {
  const std::array<ContactPoint, 2> points = contact.points;
  const float cosine = max(dot(contact.normal, normal), 0.01f);
  aim_contact(contact, normal);
  for (u32 i = 0; i < 2; ++i) {
    contact.points[i].arm_a = points[i].arm_a / cosine;
    contact.points[i].arm_b = points[i].arm_b / cosine;
  }
}

class Coupler {
 public:
  Coupler(const ArcadeJob& job, Links& links, const Front& front, u32 place)
      : job_(job),
        objects_(job.objects),
        pairs_(job.pairs),
        couplings_(job.workspace.couplings),
        links_(links),
        front_(front),
        coupling_(couplings_.list[place]),
        around_(job, coupling_.index),
        arcade_(around_.arcade),
        movement_(around_.movement),
        up_(movement_.bearing.up),
        right_(movement_.bearing.right),
        mass_(objects_.bodies[arcade_.body].mass),
        wish_(movement_.initial + movement_.gained),
        effort_(movement_.initial - arcade_.last_velocity),
        acceleration_((1 / job.dt) * movement_.gained) {}

  /// Works on a copy of the coupling, since the list of couplings may grow.
  Coupling run() {
    take_stance();
    coupling_.carry = objects_.awake_bodies[movement_.awake_body].carry;
    coupling_.first_hold = couplings_.holds.size();
    front_.for_each_link(movement_.awake_body,
                         [&](u32 index) { front_.is_contact(index) ? take_contact(index) : take_joint(index); });
    if (coupling_.stance == Stance::Ladder) hold_ladder();
    if (coupling_.stance == Stance::Ground) stand();
    if (coupling_.stance == Stance::Air) fly();
    coupling_.unhindered = velocity_ + job_.dt * acceleration_;
    meet_level();
    hold_locked_axes();
    coupling_.end_hold = couplings_.holds.size();
    give_traction();
    return coupling_;
  }

  void become_rigid() const {
    AwakeBody& awake_body = objects_.awake_bodies[movement_.awake_body];
    awake_body.velocity = {velocity_};
    awake_body.push = {acceleration_};
    awake_body.inverse_mass = 1 / mass_;
    awake_body.placement.reach = awake_body.placement.depth = objects_.tolerances.margin;
    for (const OwnPiece& own : around_.pieces()) {
      const Vec2 half = narrow(0.5 * (own.high - own.low));
      awake_body.placement.reach = max(awake_body.placement.reach, length(half));
      awake_body.placement.depth = max(awake_body.placement.depth, min(half.x, half.y));
    }
  }

 private:
  [[nodiscard]] float push_force() const {
    return around_.character->push_force.value_or(usual_traction * objects_.tolerances.meter * mass_);
  }

  [[nodiscard]] float weight_along(Vec2 normal) const { return max(-mass_ * dot(acceleration_, normal), 0); }

  // The link end for a body that has no contact of its own with the character.
  [[nodiscard]] u32 end_for(u32 body) const {
    const BodyRecord& record = objects_.bodies[body];
    const bool is_coupled =
        record.is_arcade() && record.awake_body != none && job_.workspace.movements[record.arcade].coupling != none;
    return record.is_dynamic() || is_coupled ? record.awake_body : record.awake_body | immovable;
  }

  void take_stance() {
    const bool carried =
        movement_.support != none && !objects_.bodies[movement_.support].flags.has(BodyFlag::LeavesRiders);
    coupling_.rides = (movement_.ladder != none && movement_.mount != none) ||
                      (carried && (end_for(movement_.support) & immovable) == 0);
    coupling_.frame = coupling_.rides ? arcade_.ground_velocity : movement_.ground;
    const bool stands = movement_.support != none && arcade_.status.grounded && around_.walks() &&
                        !arcade_.support_given && !arcade_.status.climbing && dot(wish_, up_) <= 0;
    coupling_.stance = movement_.ladder != none ? Stance::Ladder : stands ? Stance::Ground : Stance::Air;
    // Walking does not push other characters, so the character goes no faster than the one in its way allows.
    if (movement_.behind_peer && coupling_.stance == Stance::Ground) {
      const Vec2 forgone = dot(wish_ - movement_.velocity.linear, right_) * right_;
      wish_ = wish_ - forgone;
      effort_ = effort_ - forgone;
    }
    coupling_.pace = dot(wish_, right_) - arcade_.platformer.inherited;
    const Vec2 normal = arcade_.status.support_normal;
    floor_ = !coupling_.rides && wide(dot(normal, up_)) >= around_.least_rise() ? normal : up_;
  }

  // Whether the character walks toward an edge that it will step onto.
  [[nodiscard]] bool is_stair(const Piece& piece, const Transform& frame, Vec2 normal) const {
    if (coupling_.stance != Stance::Ground || coupling_.pace * dot(normal, right_) >= 0) return false;
    const Convex shape(piece, frame);
    const Point up = wide(up_);
    return dot(shape.origin - movement_.start, up) + shape.extent(up) - around_.sole() <=
           step_height_of(around_) + around_.graze;
  }

  void take_joint(u32 index) {
    const Link& link = front_.link_at(index);
    const Vec2 pull = (link.b == movement_.awake_body ? 1.0f : -1.0f) * objects_.joints[link.record].reaction.linear;
    if (coupling_.stance == Stance::Ground) lean_on(normalized(pull), true);
    farthest_ = max(farthest_, length(awake_body_at(objects_, link.a ^ link.b ^ movement_.awake_body).velocity.linear));
  }

  // Against a body that the character touches, its effort becomes a bounded force instead of a change of velocity.
  void lean_on(Vec2 normal, bool touches) {
    if (coupling_.stance == Stance::Ground) {
      const float lean = abs(dot(normal, right_)) > 0.1f ? dot(normal, right_) : 0;
      leans_ |= lean * coupling_.pace < 0 || lean * dot(effort_, right_) < 0;
      is_hindered_ |= touches && lean * dot(effort_, right_) < 0;
    } else if (const float into = dot(effort_, normal);
               touches && into < 0 && !(movement_.support != none && dot(normal, up_) < -ceiling_rise)) {
      effort_ = effort_ - into * normal;
      acceleration_ = acceleration_ + max(into / job_.dt, -push_force() / mass_) * normal;
    }
  }

  void take_contact(u32 index) {
    Link& link = links_.contacts[index];
    const Pair& pair = pairs_.awake[link.detail];
    Contact& contact = pairs_.contacts[link.record];
    const bool is_first = link.a == movement_.awake_body;
    const float sign = is_first ? -1.0f : 1.0f;
    const u32 end = is_first ? link.b : link.a;
    const AwakeBody& other = objects_.awake_bodies[end];
    const u32 collider = is_first ? pair.b : pair.a;
    const u32 part = is_first ? pair.part_b : pair.part_a;
    const ContactPoint& nearest = contact.points[contact.points[1].separation < contact.points[0].separation ? 1 : 0];
    const Vec2 point = other.placement.pose.position +
                       (is_first ? contact.tangent_arm_b : contact.tangent_arm_a) * contact.normal -
                       (is_first ? nearest.arm_b : nearest.arm_a) * perpendicular(contact.normal);
    const Vec2 normal = sign * contact.normal;
    const float rise = dot(normal, up_);
    const bool touches = nearest.separation < objects_.tolerances.margin;
    const bool is_support =
        other.body == movement_.support && dot(normal, arcade_.status.support_normal) > 0.99f && touches;
    const bool ground =
        around_.walks() && (wide(rise) >= around_.least_rise() || (is_support && wide(rise) >= least_edge_rise));
    contact.slide_limit = not_to_be_kept;
    if (ground) {
      aim_contact(contact, sign * up_);
    } else if (is_stair(piece_at(objects_.colliders[collider].outline, part), other.placement.origin(), normal)) {
      return release_contact(pairs_, links_, link);
    } else if (!arcade_.is_movable() && (dot(wish_, normal) >= 0 ||
                                         dot(point_velocity(other, point) - coupling_.frame, normal) > least_push())) {
      (is_first ? link.a : link.b) |= immovable;
      return;
    } else {
      // A surface too steep to stand on neither lifts the character nor presses it down. Only its head has friction, so
      // that it can carry a load.
      if (const Vec2 along = perpendicular(floor_); coupling_.stance == Stance::Ground && rise > -ceiling_rise)
        aim_push(contact, dot(contact.normal, along) > 0 ? along : -along);
      if (!around_.walks() || rise > -ceiling_rise) contact.material.friction = 0;
      lean_on(sign * contact.normal, touches);
    }
    contact.material.rolling_resistance = 0;
    farthest_ = max(farthest_, length(point_velocity(other, point)));
    couplings_.holds.push_back({link.record, end, collider, part, sign * contact.normal, point, ground});
  }

  /// A body that approaches an immovable character faster than this is not being pushed by the character.
  [[nodiscard]] float least_push() const { return objects_.tolerances.slop / job_.dt; }

  Contact& add_contact(u32 owner, u32 collider, u32 part, Vec2 normal, Vec2 point, float separation, bool ground) {
    const bool leaves_it =
        ground && objects_.bodies[owner].flags.has(BodyFlag::LeavesRiders) && !objects_.bodies[owner].is_dynamic();
    const u32 end = leaves_it ? none : end_for(owner);
    couplings_.holds.push_back({pairs_.contacts.size(), end, collider, part, normal, point, ground});
    return link_to(end, collider, normal, point, separation);
  }

  Contact& link_to(u32 end, u32 collider, Vec2 normal, Vec2 point, float separation) {
    const Vec2 lever = end == none ? Vec2{} : point - awake_body_at(objects_, end).placement.pose.position;
    const u32 record = pairs_.contacts.size();
    couplings_.links.push_back({end, movement_.awake_body, record, pairs_.awake.size()});
    pairs_.awake.push_back({.a = collider, .b = collider, .contact = record});
    const float arm = cross(lever, normal);
    return pairs_.contacts.push_back({.normal = normal,
                                      .tangent_arm_a = dot(lever, normal),
                                      .points = {{{arm, 0, separation}, {arm, 0, no_point}}},
                                      .material = {0, 0, 0, 0}});
  }

  // A locked axis is a wall on either side.
  void hold_locked_axes() {
    for (const auto& [lock, axis] : {std::pair(BodyFlag::LockX, Vec2{1, 0}), std::pair(BodyFlag::LockY, Vec2{0, 1})}) {
      if (!objects_.bodies[arcade_.body].flags.has(lock)) continue;
      for (const Vec2 normal : {axis, -axis}) link_to(none, none, normal, {}, 0);
    }
  }

  // The solver moves the character with the ladder, and its climbing is added afterwards. So the ladder receives the
  // character's incoming velocity, and the recoil when it starts to climb.
  void hold_ladder() {
    velocity_ = coupling_.frame - effort_;
    acceleration_ = medium_of(objects_, arcade_, job_.dt, job_.workspace.zones).gravity;
    for (const Vec2 normal : {up_, -up_, right_, -right_})
      add_contact(movement_.ladder, none, none, normal, movement_.mount_point, 0, false).points[0].force =
          weight_along(normal);
  }

  void fly() {
    velocity_ = coupling_.frame + arcade_.last_velocity + effort_;
    const u32 support = coupling_.rides ? objects_.bodies[movement_.support].awake_body : none;
    if (support != none && objects_.awake_bodies[support].flags.has(AwakeBodyFlag::Dynamic) && dot(effort_, up_) > 0)
      recoil(objects_.awake_bodies[support], arcade_.status.support_point, dot(effort_, up_) * up_, mass_);
    // A character that is leaving its support gets no traction on anything else.
    traction_ = movement_.support != none ? 0 : usual_traction * objects_.tolerances.meter * mass_;
  }

  void stand() {
    const ArcadeStatus& status = arcade_.status;
    const auto is_support = [&](const Hold& hold) {
      return hold.ground && objects_.colliders[hold.collider].owner == movement_.support;
    };
    if (std::none_of(couplings_.holds.begin() + coupling_.first_hold, couplings_.holds.end(), is_support)) {
      add_contact(movement_.support, status.support.collider.index, none, floor_, status.support_point, 0, true)
          .points[0]
          .force = weight_along(floor_);
    }
    const float effort = dot(effort_, right_);
    const float usual = usual_traction * objects_.tolerances.meter * mass_;
    traction_ = grip_of(objects_, arcade_) * (leans_ ? push_force() : max(usual, push_force()));
    if (!leans_) traction_ = max(traction_, mass_ * abs(effort) / job_.dt);
    // On a slope the feet also hold the character's weight. When it pushes downhill, that weight is part of the push.
    const float downhill = -mass_ * dot(acceleration_, up_) * dot(floor_, right_);
    traction_ = leans_ && coupling_.pace * downhill > 0 ? max(traction_ - abs(downhill), abs(downhill))
                                                        : traction_ + abs(downhill);
    traction_ += mass_ * abs(dot(acceleration_, right_));
    float granted = is_hindered_ ? 0 : effort;
    if (coupling_.rides) granted = brace(granted);
    const Vec2 own = arcade_.last_velocity + granted * right_ + max(dot(effort_, up_), 0) * up_;
    velocity_ = coupling_.frame + own - (dot(own, right_) * dot(floor_, right_) / dot(floor_, up_)) * up_;
  }

  // Returns how much of a change of speed bypasses the character's support. The rest must come from traction.
  float brace(float change) {
    const std::optional<Footing> footing =
        footing_of(objects_, pairs_, front_, objects_.bodies[movement_.support].awake_body, up_);
    if (!footing) return 0;
    traction_ = min(traction_, safe_share * footing->strength);
    if (footing->bottom != none && change != 0) {
      AwakeBody& bottom = objects_.awake_bodies[footing->bottom];
      recoil(bottom, bottom.placement.pose.position, change * right_, mass_);
    }
    return change;
  }

  // Adds contacts with the first obstacle in each direction, as far as any body in the island could push the character.
  void meet_level() {
    const float reach =
        job_.dt * (length(coupling_.unhindered - movement_.ground) + 2 * farthest_) + objects_.tolerances.margin;
    around_.skips_shared = true;
    for (const Vec2 way : {right_, -right_, up_, -up_}) {
      const bool is_down = way == -up_;
      if ((is_down || way == up_) && coupling_.stance == Stance::Ground && !coupling_.rides) continue;
      const std::optional<SweepHit> sweep_hit = around_.sweep(movement_.start + movement_.carried, wide(reach * way));
      if (!sweep_hit) continue;
      const Obstacle& obstacle = sweep_hit->obstacle;
      const Vec2 normal = narrow(sweep_hit->normal);
      const bool walks_over =
          coupling_.stance == Stance::Ground && (sweep_hit->ground ? !is_down || obstacle.owner == movement_.support
                                                                   : is_stair(obstacle.piece, obstacle.frame, normal));
      const bool slips_past = way == up_ && around_.walks() && dot(wish_, up_) > 0 &&
                              around_.character->corner_correction > 0 &&
                              way_round_corner(around_, movement_.start + movement_.carried, wide(reach * way));
      if (!walks_over && !slips_past) meet(*sweep_hit, way, reach * narrow(sweep_hit->fraction));
    }
  }

  // Adds a contact for a sweep hit at `distance` along `way`.
  void meet(const SweepHit& sweep_hit, Vec2 way, float distance) {
    const Obstacle& obstacle = sweep_hit.obstacle;
    const BodyRecord& owner = objects_.bodies[obstacle.owner];
    const bool is_awake_arcade = owner.is_arcade() && owner.awake_body != none;
    if (is_awake_arcade && obstacle.peer && arcade_.is_movable() && can_be_struck(job_, owner.arcade))
      enlist(job_, owner.arcade);
    const Vec2 motion = narrow(motion_at(job_, obstacle.owner, sweep_hit.point));
    const bool is_squared = coupling_.stance == Stance::Ground || (sweep_hit.ground && obstacle.dynamic && way == -up_);
    const Vec2 normal = is_squared ? -way : narrow(sweep_hit.normal);
    // A contact under load gives a little. If that were forgotten at each step, it would add up.
    const float separation =
        max(distance * -dot(way, normal) - narrow(sweep_hit.depth) + dot(normal, motion - narrow(movement_.carried)),
            -objects_.tolerances.slop);
    const u32 part = tiles_of(objects_.colliders[obstacle.collider].outline) != nullptr ? none : obstacle.part;
    Contact& contact = add_contact(obstacle.owner, obstacle.collider, part, normal,
                                   narrow(sweep_hit.point) - motion - shift_of(objects_, obstacle.image), separation,
                                   sweep_hit.ground);
    contact.material.restitution = obstacle.restitution;
    pairs_.awake.back().flags.set(PairFlag::Bouncy, obstacle.restitution > 0);
    links_.any_bouncy |= obstacle.restitution > 0;
  }

  void give_traction() {
    const float weight = mass_ * max(-dot(acceleration_, up_), 0.01f * usual_traction * objects_.tolerances.meter);
    for (const Hold& hold : couplings_.holds_of(coupling_)) {
      if (!hold.ground) continue;
      const BodyRecord& owner = objects_.bodies[objects_.colliders[hold.collider].owner];
      const float rise = dot(hold.normal, up_);
      // A character that lands on an immovable surface keeps its running speed, so that contact has no friction.
      const bool slides = (owner.is_dynamic() && owner.flags.has(BodyFlag::LeavesRiders)) ||
                          (coupling_.stance != Stance::Ground && (hold.end & immovable) != 0);
      Material& material = pairs_.contacts[hold.contact].material;
      material.friction = slides ? 0 : traction_ / (weight * rise);
      material.surface_speed = (coupling_.pace + dot(arcade_.belt, right_)) / dot(perpendicular(hold.normal), right_);
    }
  }

  const ArcadeJob& job_;
  Objects& objects_;
  PairCache& pairs_;
  Couplings& couplings_;
  Links& links_;
  const Front& front_;
  Coupling coupling_;
  Neighbourhood around_;
  ArcadeBody& arcade_;
  Movement& movement_;
  Vec2 up_;
  Vec2 right_;
  float mass_;
  /// The character's velocity if nothing were in its way, and the part of it that comes from its own effort.
  Vec2 wish_;
  Vec2 effort_;
  /// The normal of the ground under the character. On a body that the solver moves, this is the character's up.
  Vec2 floor_{};
  /// The velocity and acceleration that the solver starts from.
  Vec2 velocity_{};
  Vec2 acceleration_;
  /// The greatest force of its feet.
  float traction_ = 0;
  /// The greatest speed among the bodies that the character has links with.
  float farthest_ = 0;
  /// Whether the character walks toward a dynamic body, and whether its effort pushes against one that it touches.
  bool leans_ = false;
  bool is_hindered_ = false;
};

void enlist_characters(const ArcadeJob& job, const Links& links) {
  const Objects& objects = job.objects;
  Array<u64>& keys = job.workspace.keys;
  keys.clear();
  const auto note = [&](u32 index) { keys.push_back(u64{objects.arcade[index].body} << 32 | index); };
  for (const u32 index : job.workspace.order) {
    if (job.workspace.movements[index].needs_solver()) note(index);
  }
  for (const Link& link : links.contacts) {
    const u32 end = std::max(link.a, link.b);
    if (link.is_anchored() && awake_body_at(objects, end).flags.has(AwakeBodyFlag::Character) &&
        can_be_struck(job, arcade_at(objects, end)))
      note(arcade_at(objects, end));
  }
  sort_items(keys);
  for (const u64 key : keys) enlist(job, static_cast<u32>(key));
  if (keys.empty()) return;
  // A character that stands on a coupled character is coupled too, so that its weight counts.
  for (const u32 index : job.workspace.order) {
    const u32 leader = leader_of(objects, objects.arcade[index]);
    if (leader != none && job.workspace.movements[leader].coupling != none && can_be_struck(job, index))
      enlist(job, index);
  }
}

}  // namespace

void couple_characters(const ArcadeJob& job, Links& links, Front& front) {
  Couplings& couplings = job.workspace.couplings;
  if (!job.workspace.any_character || !job.workspace.any_unfinished || job.objects.settings.mode != Mode::Simulate)
    return;
  enlist_characters(job, links);
  if (couplings.list.empty()) return;
  links.any_character = true;
  couplings.holds.clear();
  couplings.links.clear();
  couplings.lasting_pairs = job.pairs.awake.size();
  couplings.lasting_contacts = job.pairs.contacts.size();
  for (Link& link : links.contacts) {
    u32& end = link.a > link.b ? link.a : link.b;
    if (link.is_anchored() && awake_body_at(job.objects, end).flags.has(AwakeBodyFlag::Character) &&
        job.workspace.movements[arcade_at(job.objects, end)].coupling != none)
      end &= ~immovable;
  }
  announce_paths(job);
  front.forget();
  front.connect(job.objects, links);
  for (u32 place = 0; place < couplings.list.size(); ++place) {
    Coupler coupler(job, links, front, place);
    const Coupling coupling = coupler.run();
    couplings.list[place] = coupling;
    coupler.become_rigid();
  }
  links.contacts.erase_if([&](const Link& link) { return job.pairs.awake[link.detail].flags.has(PairFlag::Disabled); });
  links.contacts.append(couplings.links);
}

}  // namespace carom::core
