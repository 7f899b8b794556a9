// Turns the solver's result for a character back into a movement.
#include "arcade/characters/coupling.hpp"
#include "arcade/characters/hanging.hpp"
#include "arcade/characters/walking.hpp"
#include "arcade/response.hpp"
#include "arcade/sweeps/slide.hpp"
#include "dynamics/islands/survey.hpp"

namespace carom::core {

namespace {

/// In metres a second. Feet that slip by less count as not slipping.
constexpr float least_slip = 0.005f;

class Answer {
 public:
  Answer(const ArcadeJob& job, Coupling& coupling)
      : job_(job),
        objects_(job.objects),
        coupling_(coupling),
        holds_(job.workspace.couplings.holds_of(coupling)),
        arcade_(objects_.arcade[coupling.index]),
        movement_(job.workspace.movements[coupling.index]),
        awake_body_(objects_.awake_bodies[movement_.awake_body]),
        up_(movement_.bearing.up),
        right_(movement_.bearing.right) {}

  void take() {
    const bool hangs = any_joint_on(objects_, arcade_, [&](const JointRecord& joint) {
      // A joint that is too short moves the character without reporting a force.
      const float astray = length(awake_body_.travel.linear - job_.dt * coupling_.unhindered);
      return !joint.reaction.is_zero() ||
             (astray > job_.dt * length(movement_.gained) + objects_.tolerances.overlap && !is_slack(objects_, joint));
    });
    const auto is_loaded = [&](const Hold& hold) { return impulse_of(hold) > 0; };
    const auto is_mutual = [&](const Hold& hold) { return is_loaded(hold) && (hold.end & immovable) == 0; };
    // If the character only came near other bodies, its first sweep stands.
    if (!movement_.shares && !hangs && !coupling_.rides && !coupling_.struck &&
        std::none_of(holds_.begin(), holds_.end(), is_mutual)) {
      movement_.coupling = none;
      return;
    }
    const bool is_free = !hangs && !coupling_.struck && std::none_of(holds_.begin(), holds_.end(), is_loaded);
    velocity_ = is_free ? coupling_.unhindered : awake_body_.velocity.linear;
    coupling_.travel = is_free ? job_.dt * velocity_ : awake_body_.travel.linear;
    // The solver's rows give a little, which would add up.
    const Flags<BodyFlag> flags = objects_.bodies[arcade_.body].flags;
    if (flags.has(BodyFlag::LockX)) velocity_.x = coupling_.travel.x = 0;
    if (flags.has(BodyFlag::LockY)) velocity_.y = coupling_.travel.y = 0;
    coupling_.foreseen = std::exchange(movement_.position, movement_.start + wide(coupling_.travel));
    if (coupling_.stance == Coupling::Stance::Ladder) {
      movement_.ground = velocity_;
      movement_.velocity.linear = movement_.initial + movement_.gained;
      return;
    }
    find_floor(hangs);
    coupling_.floor != none ? stand(holds_[coupling_.floor]) : fly();
    arcade_.status.swinging = hangs && coupling_.floor == none && !arcade_.status.climbing;
    const bool walks_on = coupling_.floor != none && coupling_.stance == Coupling::Stance::Ground;
    for (Hold& hold : holds_)
      hold.is_passed = hold.ground ? !walks_on && is_loaded(hold) : is_loaded(hold) || (hold.end & immovable) == 0;
  }

 private:
  [[nodiscard]] float impulse_of(const Hold& hold) const { return job_.pairs.contacts[hold.contact].impulse; }

  [[nodiscard]] Vec2 velocity_under(const Hold& hold) const {
    const AwakeBody& other = awake_body_at(objects_, hold.end);
    const Vec2 velocity =
        other.velocity.linear + other.velocity.angular * perpendicular(hold.point - other.placement.pose.position);
    const bool leaves_it = hold.end != none && objects_.bodies[other.body].flags.has(BodyFlag::LeavesRiders);
    return leaves_it ? dot(velocity, up_) * up_ : velocity;
  }

  // The character stays grounded unless it is thrown higher than it would step down, or a joint lifts it.
  void find_floor(bool hangs) {
    const bool stood = coupling_.stance == Coupling::Stance::Ground;
    float greatest = stood ? -1 : 0;
    for (u32 i = 0; i < holds_.size(); ++i) {
      const auto& [low, high] = job_.pairs.contacts[holds_[i].contact].points;
      const float gap = min(low.separation, high.separation);
      const float impulse = impulse_of(holds_[i]);
      const bool is_under =
          hangs ? gap < 2 * objects_.tolerances.overlap : impulse > 0 || gap < objects_.tolerances.margin;
      if (holds_[i].ground && is_under && impulse > greatest)
        std::tie(greatest, coupling_.floor) = std::pair(impulse, i);
    }
    if (coupling_.floor == none && !hangs) find_wedge();
    if (coupling_.floor == none) return;
    const Hold& floor = holds_[coupling_.floor];
    const float parting = dot(velocity_ - velocity_under(floor), floor.normal);
    const bool is_lifted = hangs && greatest == 0;
    const float reach = is_lifted ? 0 : objects_.tolerances.margin + (stood ? character_of(arcade_.settings)->snap : 0);
    if (parting > 0 && parting * parting > 2 * reach * -dot(movement_.gained, up_) / job_.dt) coupling_.floor = none;
  }

  // Steep faces that bear the character's weight from both sides count as a floor.
  void find_wedge() {
    std::array<float, 2> closing{-huge, -huge};
    u32 flattest = none;
    for (u32 i = 0; i < holds_.size(); ++i) {
      const float rise = dot(holds_[i].normal, up_);
      const float lean = dot(holds_[i].normal, right_);
      if (impulse_of(holds_[i]) <= 0 || lean == 0) continue;
      float& side = closing[lean < 0 ? 0 : 1];
      side = max(side, rise / abs(lean));
      if (flattest == none || rise > dot(holds_[flattest].normal, up_)) flattest = i;
    }
    if (!(wide(closing[0] + closing[1]) > least_steep_rise) || movement_.bearing.weightless) return;
    movement_.wedged = length(velocity_ - velocity_under(holds_[flattest])) < least_impact * objects_.tolerances.meter;
    if (movement_.wedged) coupling_.floor = flattest;
  }

  void stand(const Hold& floor) {
    const Vec2 ground = velocity_under(floor) + arcade_.belt;
    const bool is_moved = (floor.end & immovable) == 0;
    // A support that the solver does not move carries the character as soon as it lands.
    const bool is_relative = is_moved || coupling_.stance == Coupling::Stance::Ground;
    float side = dot(is_relative ? velocity_ - ground : velocity_, right_);
    const float pace = coupling_.pace + (is_relative ? 0 : arcade_.platformer.inherited);
    if (abs(side - pace) < least_slip * objects_.tolerances.meter) side = pace;
    arcade_.note_impact((side - pace) * right_, right_);
    if (is_relative) arcade_.platformer.inherited = 0;
    movement_.velocity.linear = side * right_;
    movement_.ground = is_moved ? velocity_ - movement_.velocity.linear : is_relative ? ground : Vec2{};
    movement_.keeps_ground = is_moved;
  }

  void fly() {
    arcade_.note_impact(velocity_ - coupling_.unhindered, right_);
    movement_.ground = coupling_.frame;
    movement_.keeps_ground = coupling_.rides;
    const Vec2 own = velocity_ - coupling_.frame;
    // So that a jump beside a crate is the same as one without, to the bit.
    const Vec2 wish = movement_.initial + movement_.gained;
    movement_.velocity.linear = length(own - wish) < 1e-6f * length(velocity_) ? wish : own;
  }

  const ArcadeJob& job_;
  Objects& objects_;
  Coupling& coupling_;
  std::span<Hold> holds_;
  ArcadeBody& arcade_;
  Movement& movement_;
  const AwakeBody& awake_body_;
  Vec2 up_;
  Vec2 right_;
  /// In the world, at the end of the step.
  Vec2 velocity_{};
};

// How far a body has moved one of its points in this step.
Point shift_of_point(const Objects& objects, u32 end, Vec2 point) {
  if (end == none) return {0, 0};
  const AwakeBody& awake_body = awake_body_at(objects, end);
  if (objects.bodies[awake_body.body].flags.has(BodyFlag::LeavesRiders)) return {0, 0};
  return precise_apply(awake_body.placement.pose, precise_unapply(awake_body.previous, wide(point))) - wide(point);
}

// The character moves with its support, and walks the rest of its displacement over that support.
void walk_on(Neighbourhood& around, const Coupling& coupling, const Hold& hold) {
  const ArcadeJob& job = around.job;
  Movement& movement = around.movement;
  const Point carried = shift_of_point(job.objects, hold.end, hold.point);
  around.only_fixed = true;
  nudge(around, carried);
  around.only_fixed = false;
  if (coupling.stance == Coupling::Stance::Ladder)
    return slide(around, wide(job.dt * movement.velocity.linear), Obstacles::Still);
  if (awake_body_at(job.objects, hold.end).flags.has(AwakeBodyFlag::Dynamic))
    movement.mount = awake_body_at(job.objects, hold.end).body;
  const Point right = wide(movement.bearing.right);
  const double paced = dot(wide(job.dt * (movement.velocity.linear + around.arcade.belt)), right);
  const double walked = dot(wide(coupling.travel) - carried, right);
  const bool has_held = std::fabs(walked - paced) < wide(job.dt * least_slip * job.objects.tolerances.meter);
  walk_as_character(around, (has_held ? paced : walked) * right + wide(coupling.carry), {0, 0},
                    wide(job.objects.tolerances.margin));
}

}  // namespace

void uncouple_characters(const ArcadeJob& job, Links& links) {
  Couplings& couplings = job.workspace.couplings;
  if (couplings.list.empty()) return;
  for (const Hold& hold : couplings.holds) {
    if ((hold.end & immovable) != 0 || job.pairs.contacts[hold.contact].impulse <= 0) continue;
    const BodyRecord& other = job.objects.bodies[job.objects.awake_bodies[hold.end].body];
    if (other.is_arcade()) couplings.list[job.workspace.movements[other.arcade].coupling].struck = true;
  }
  for (Coupling& coupling : couplings.list) Answer(job, coupling).take();
  for (const Coupling& coupling : couplings.list) {
    AwakeBody& awake_body = job.objects.awake_bodies[job.workspace.movements[coupling.index].awake_body];
    awake_body.inverse_mass = awake_body.placement.reach = awake_body.placement.depth = 0;
    awake_body.push = {};
    awake_body.flags.clear(AwakeBodyFlag::Direct);
  }
  links.contacts.erase_if([&](const Link& link) { return link.detail >= couplings.lasting_pairs; });
  job.pairs.awake.resize(couplings.lasting_pairs);
  job.pairs.contacts.resize(couplings.lasting_contacts);
}

void walk_again(Neighbourhood& around) {
  Movement& movement = around.movement;
  Couplings& couplings = around.job.workspace.couplings;
  const Coupling& coupling = couplings.list[movement.coupling];
  const std::span<const Hold> holds = couplings.holds_of(coupling);
  movement.position = movement.start;
  movement.crush = none;
  movement.dropped = {};
  around.partners = holds;
  if (coupling.stance == Coupling::Stance::Ladder) {
    walk_on(around, coupling, *std::ranges::find(holds, none, &Hold::collider));
  } else if (coupling.floor != none && coupling.stance == Coupling::Stance::Ground) {
    walk_on(around, coupling, holds[coupling.floor]);
  } else if (around.walks() && (is_rising(movement) || !around.arcade.status.grounded)) {
    walk_as_character(around, wide(coupling.travel), {0, 0}, 0);
  } else {
    slide(around, wide(coupling.travel), Obstacles::Still);
  }
  respond(around);
  around.partners = {};
  if (coupling.floor != none) {
    const AwakeBody& floor = awake_body_at(around.job.objects, holds[coupling.floor].end);
    if (floor.flags.has(AwakeBodyFlag::Dynamic)) movement.mount = floor.body;
    snap_to_ground(around, wide(around.job.objects.tolerances.margin));
  }
  movement.late_shift = movement.position - coupling.foreseen;
}

}  // namespace carom::core
