#include "arcade/response.hpp"

namespace carom::core {

namespace {

/// In metres a second. A slower rebound is dropped, so that a ball comes to rest.
constexpr float least_arcade_rebound = 0.4f;
/// A normal within 45 degrees of a wall's or a ceiling's counts as such.
constexpr float wall_normal = 0.7f;

class Responder {
 public:
  explicit Responder(Neighbourhood& around)
      : around_(around),
        objects_(around.job.objects),
        arcade_(around.arcade),
        movement_(around.movement),
        velocity_(around.movement.velocity.linear),
        up_(around.movement.bearing.up),
        right_(around.movement.bearing.right) {}

  void run() {
    Array<SweepHit>& sweep_hits = around_.job.workspace.sweep_hits;
    for (const SweepHit& sweep_hit : sweep_hits) {
      if (sweep_hit.obstacle.kind != Obstacle::Kind::Pushing) {
        meet(sweep_hit);
      } else if (is_held(sweep_hit)) {
        reflect(sweep_hit, {});
      }
    }
    sweep_hits.clear();
  }

 private:
  [[nodiscard]] Movement* movement_of(const Obstacle& obstacle) const {
    const BodyRecord& owner = objects_.bodies[obstacle.owner];
    return obstacle.peer && owner.awake_body != none ? &around_.job.workspace.movements[owner.arcade] : nullptr;
  }

  // A pushing circle that is itself blocked in that direction cannot take any speed.
  [[nodiscard]] bool is_held(const SweepHit& sweep_hit) const {
    const Movement* other = movement_of(sweep_hit.obstacle);
    return other == nullptr || dot(other->held, narrow(sweep_hit.normal)) > 0.25f * length(other->held);
  }

  void meet(const SweepHit& sweep_hit) {
    const Vec2 normal = narrow(sweep_hit.normal);
    if (sweep_hit.obstacle.peer && arcade_.is_movable()) pass_on_throw(sweep_hit);
    const Vec2 other = velocity_of(around_.job, sweep_hit);
    const Vec2 relative = velocity_ + movement_.ground - other;
    const float speed = dot(relative, normal) < 0 ? max(dot(movement_.gained - relative, normal), 0) : 0;
    if (sweep_hit.obstacle.dynamic && !around_.job.late) note_bump(sweep_hit);
    const bool is_left_to_solver =
        sweep_hit.obstacle.shared && (movement_.shares || movement_.coupling != none || arcade_.is_movable());
    const bool rebounded =
        !is_left_to_solver && reflect(sweep_hit, sweep_hit.obstacle.dynamic ? movement_.ground : other);
    // Rising ground that catches up with the body carries it from now on, so the body loses its own rising speed.
    if (sweep_hit.ground && !sweep_hit.obstacle.dynamic && !rebounded && dot(relative, normal) < 0 &&
        dot(velocity_, normal) > 0 && is_rising(movement_))
      velocity_ = dot(velocity_, right_) * right_;
    // A touch with the existing support is noted at the end of the step, if the support is still there.
    const bool stands = sweep_hit.ground && arcade_.status.grounded && !rebounded &&
                        !is_solo(sweep_hit.obstacle.part) &&
                        arcade_.status.support.collider.index == sweep_hit.obstacle.collider;
    if (!stands) around_.note_touch(sweep_hit.obstacle, sweep_hit.point, sweep_hit.normal, speed);
  }

  void note_bump(const SweepHit& sweep_hit) {
    movement_.shares |= sweep_hit.obstacle.shared;
    if (sweep_hit.ground && !sweep_hit.obstacle.shared) {
      movement_.mount = sweep_hit.obstacle.owner;
      movement_.mount_point = narrow(sweep_hit.point) - shift_of(objects_, sweep_hit.obstacle.image);
    } else {
      around_.job.workspace.bumps.push_back({arcade_.body, sweep_hit.obstacle.owner, narrow(-sweep_hit.normal)});
    }
  }

  // The part of the body's velocity that does not come from its own effort.
  [[nodiscard]] Vec2 thrown() const {
    if (!arcade_.settings.platformer) return within(arcade_.thrown, velocity_);
    const float own = dot(velocity_, right_) - arcade_.platformer.inherited;
    return velocity_ - (arcade_.platformer.inherited + within(arcade_.platformer.given, own)) * right_;
  }

  // Walking does not push other characters, but a thrown character shares that speed with them by mass.
  void pass_on_throw(const SweepHit& sweep_hit) {
    Movement* theirs = movement_of(sweep_hit.obstacle);
    const BodyRecord& other = objects_.bodies[sweep_hit.obstacle.owner];
    if (theirs == nullptr || sweep_hit.ground || !objects_.arcade[other.arcade].is_movable()) return;
    const Vec2 normal = narrow(sweep_hit.normal);
    // Unless the character is weightless, the impulse acts along the ground.
    const Vec2 way = movement_.bearing.weightless ? normal : right_;
    const float closing =
        within(dot(thrown(), way), dot(velocity_ + movement_.ground - theirs->velocity.linear - theirs->ground, way));
    if (closing * dot(normal, way) >= 0) return;
    const float share = objects_.bodies[arcade_.body].mass / (objects_.bodies[arcade_.body].mass + other.mass);
    strike(other.arcade, (share * closing) * way);
    strike(around_.index, ((share - 1) * closing) * way);
  }

  // If the character is coupled later, the solver starts from the velocity that this leaves.
  void strike(u32 index, Vec2 change) {
    ArcadeBody& arcade = objects_.arcade[index];
    Movement& movement = around_.job.workspace.movements[index];
    for (Vec2* velocity : {&movement.velocity.linear, &movement.initial, &arcade.last_velocity})
      *velocity = *velocity + change;
    arcade.note_impact(change, movement.bearing.right);
    if (index == around_.index) arcade.slip = within(arcade.slip, arcade.slip - dot(change, right_));
    // `hand_over` may already have copied the movement's velocity to the awake body.
    if (around_.job.late) objects_.awake_bodies[movement.awake_body].velocity = movement.velocity;
    objects_.awake_bodies[movement.awake_body].stir();
  }

  // Peers that approach each other both rebound. Returns whether the body rebounded.
  bool bounce(const SweepHit& sweep_hit, Vec2 normal, float along) {
    const float closing = (sweep_hit.obstacle.peer ? min(along, 0) : along) - dot(velocity_, normal);
    if (!rebounds(around_, sweep_hit.obstacle, closing)) return false;
    velocity_ = velocity_ + ((1 + sweep_hit.obstacle.restitution) * closing) * normal;
    if (Movement* other = movement_of(sweep_hit.obstacle); other != nullptr && along > 0)
      other->velocity.linear = other->velocity.linear - ((1 + sweep_hit.obstacle.restitution) * along) * normal;
    last_normal_ = {};
    return true;
  }

  // `other` is the obstacle's velocity. Returns whether the body rebounded.
  bool reflect(const SweepHit& sweep_hit, Vec2 other) {
    const Vec2 normal = around_.walks() && sweep_hit.ground ? up_ : narrow(sweep_hit.normal);
    const float along = dot(other - movement_.ground, normal);
    if (bounce(sweep_hit, normal, along)) return true;
    movement_.held = movement_.held + narrow(sweep_hit.normal);
    const float lean = dot(normal, right_);
    if (arcade_.settings.keep_wall_speed && abs(lean) > wall_normal) return false;
    // The body keeps pace with an obstacle that moves away. An approaching obstacle only displaces the body, unless the
    // body is a movable character or is hit from above.
    const bool takes_speed =
        !sweep_hit.obstacle.peer &&
        (arcade_.is_movable() || (!movement_.bearing.weightless && dot(normal, up_) < -wall_normal));
    const float least = sweep_hit.ground ? 0 : min(along, takes_speed ? max(dot(other, normal), 0) : 0);
    const float lack = least - dot(velocity_, normal);
    if (lack > 0) stop(normal, least, lack);
    movement_.behind_peer |= lack > 0 && sweep_hit.obstacle.peer && !sweep_hit.ground;
    // In a corner, sliding along the second side leads back into the first.
    const Vec2 face = narrow(sweep_hit.normal);
    const float sine = cross(last_normal_, face);
    if (dot(last_normal_, face) < -1e-3f && dot(velocity_, last_normal_) < last_least_ && abs(sine) > 1e-6f) {
      const bool is_still = least >= 0 && last_least_ >= 0;
      velocity_ =
          is_still || abs(sine) < 0.1f
              ? Vec2{}
              : (1 / sine) * (min(least, 0) * perpendicular(last_normal_) - min(last_least_, 0) * perpendicular(face));
    }
    last_normal_ = face;
    last_least_ = least;
    return false;
  }

  void stop(Vec2 normal, float least, float lack) {
    const float rise = max(dot(velocity_, up_), 0);
    const float lean = dot(normal, right_);
    const float side = dot(velocity_, right_);
    velocity_ = velocity_ + lack * normal;
    if (around_.character == nullptr || abs(lean) < 1e-6f) return;
    if (around_.walks() && dot(velocity_, up_) > rise)
      velocity_ = ((least - dot(normal, up_) * rise) / lean) * right_ + rise * up_;
    // A wall removes the speed that came from an impact or a platform. An approaching wall counts as an impact.
    const float now = dot(velocity_, right_);
    if (arcade_.platformer.inherited * lean < 0)
      arcade_.platformer.inherited = within(now, arcade_.platformer.inherited);
    if (arcade_.settings.platformer) return;
    const float wish = side - arcade_.slip;
    arcade_.note_impact((now - (wish * lean < 0 ? within(now, wish) : wish) - arcade_.slip) * right_, right_);
  }

  Neighbourhood& around_;
  Objects& objects_;
  ArcadeBody& arcade_;
  Movement& movement_;
  Vec2& velocity_;
  Vec2 up_;
  Vec2 right_;
  /// For the last sweep hit without a rebound: its normal, and the least speed allowed along that normal.
  Vec2 last_normal_{};
  float last_least_ = 0;
};

}  // namespace

bool rebounds(const Neighbourhood& around, const Obstacle& obstacle, float closing) {
  return obstacle.restitution * closing > least_arcade_rebound * around.job.objects.tolerances.meter;
}

[[gnu::noinline]] void respond(Neighbourhood& around) {
  if (!around.job.workspace.sweep_hits.empty()) Responder(around).run();
}

}  // namespace carom::core
