#include "arcade/characters/platformer.hpp"

#include "arcade/characters/hanging.hpp"
#include "arcade/characters/ladders.hpp"

namespace carom::core {

namespace {

/// In metres and seconds.
constexpr float usual_run_speed = 3;
constexpr float usual_jump_height = 1;
/// The share of the character that stays in the water when it swims up.
constexpr float treading_share = 0.6f;

class Controller {
 public:
  Controller(const Objects& objects, ArcadeBody& arcade, const Medium& medium, PlatformerHost& host, float dt,
             Vec2& velocity)
      : objects_(objects),
        arcade_(arcade),
        settings_(*arcade.settings.platformer),
        state_(arcade.platformer),
        input_(state_.input),
        status_(arcade.status),
        medium_(medium),
        host_(host),
        velocity_(velocity),
        dt_(dt),
        up_(medium.bearing.up),
        right_(medium.bearing.right),
        run_speed_(settings_.run_speed.value_or(usual_run_speed * objects.tolerances.meter)),
        swims_(medium.swims(arcade.status)) {}

  /// `pushed` is the acceleration of the forces that the game has applied.
  void run(Vec2 pushed) {
    // Each timer includes the step that starts it, so that 0 still allows a jump on the spot.
    const float half_step = 0.5f * dt_;
    if (input_.jump && !std::exchange(state_.jump_was_held, true)) state_.buffer = settings_.jump_buffer + half_step;
    state_.jump_was_held = input_.jump;
    // The game has set the character's speed, so none of it counts as given by the controller.
    if (side() != dot(arcade_.last_velocity, right_)) state_.given = 0;
    choose_ladder();
    const bool stands = status_.grounded && !medium_.bearing.is_rising(velocity_);
    if (stands || status_.climbing) state_.coyote = settings_.coyote_time + half_step;
    if (status_.grounded || status_.climbing) state_.inherited = state_.inherited_rise = state_.wall_coyote = 0;
    if (status_.wall != 0) {
      state_.wall_coyote = status_.grounded ? half_step : settings_.coyote_time + half_step;
      state_.last_wall = status_.wall;
    }
    if (state_.buffer > 0) jump();
    cut_jump();
    const bool ducks = settings_.crouch_depth > 0 && input_.down && status_.grounded && !status_.climbing && !swims_;
    if (ducks != status_.crouching && host_.set_crouching(ducks)) status_.crouching = ducks;
    if (status_.climbing) {
      climb();
    } else if (state_.overruled <= 0) {
      steer(stands, pushed);
    }
    for (float* timer : {&state_.buffer, &state_.coyote, &state_.wall_coyote, &state_.overruled})
      *timer = max(*timer - dt_, 0);
  }

 private:
  [[nodiscard]] float rise() const { return dot(velocity_, up_); }
  [[nodiscard]] float side() const { return dot(velocity_, right_); }
  void set_rise(float speed) { velocity_ = side() * right_ + speed * up_; }
  void set_side(float speed) { velocity_ = speed * right_ + rise() * up_; }
  [[nodiscard]] float vertical_input() const { return (input_.up ? 1.0f : 0.0f) - (input_.down ? 1.0f : 0.0f); }
  /// The most that one step changes the character's speed, if it takes `time` to reach the run speed.
  [[nodiscard]] float effort(float time) const { return run_speed_ * dt_ / max(time, 1e-9f); }

  void choose_ladder() {
    if (settings_.ladders == 0 || !(status_.climbing || input_.up || input_.down)) {
      status_.climbing = false;
      return;
    }
    const bool underfoot = find_grip(objects_, arcade_, up_, true).has_value();
    const bool at_middle = find_grip(objects_, arcade_, up_, false).has_value();
    if (status_.climbing) {
      // The character climbs until its feet are over the ladder's top, and then stands there.
      status_.climbing = (at_middle || underfoot) && !(status_.grounded && !input_.up && !underfoot);
      if (!status_.climbing && rise() > 0) set_rise(0);
    } else if (!state_.jumping) {
      status_.climbing = input_.up ? at_middle : underfoot;
    }
  }

  void climb() {
    const float speed = settings_.climb_speed * run_speed_;
    state_.given = speed * input_.move;
    velocity_ = state_.given * right_ + (speed * vertical_input()) * up_;
  }

  [[nodiscard]] float jump_speed() const {
    const float gravity = abs(dot(medium_.gravity, up_));
    const float height = settings_.jump_height.value_or(usual_jump_height * objects_.tolerances.meter);
    return sqrt(2 * gravity * height) + 0.5f * gravity * dt_;
  }

  // How fast the character rises by running up its slope.
  [[nodiscard]] float climb_rate() const {
    const Vec2 normal = status_.support_normal;
    const float least_rise = rotation_of(character_of(arcade_.settings)->max_slope).c - 1e-4f;
    if (!status_.grounded || dot(normal, up_) < least_rise) return 0;
    return max(-side() * dot(normal, right_) / dot(normal, up_), 0);
  }

  void let_go_of_ladder() {
    const std::optional<Grip> grip = find_grip(objects_, arcade_, up_, false);
    const bool keeps = arcade_.settings.keep_platform_speed || (grip && objects_.bodies[grip->owner].is_dynamic());
    const Vec2 ladder = std::exchange(arcade_.ground_velocity, {});
    state_.inherited = keeps ? dot(ladder, right_) : 0;
    state_.inherited_rise = dot(ladder, up_);
    const Vec2 taken = state_.inherited * right_ + state_.inherited_rise * up_;
    velocity_ = velocity_ + taken;
    arcade_.last_velocity = arcade_.last_velocity + taken;
  }

  void jump() {
    if (input_.down && status_.grounded && host_.drop_through()) {
      state_.buffer = state_.coyote = 0;
      return;
    }
    // With its head out of the water the character can jump out, but not a second time on the way up.
    constexpr float under_water = 0.99f;
    if (state_.coyote > 0 || (swims_ && medium_.wet < under_water && !state_.jumping)) {
      set_rise(state_.inherited_rise + length(Vec2{jump_speed(), climb_rate()}));
      if (status_.climbing && !status_.grounded) let_go_of_ladder();
      state_.jumping = true;
    } else if (swims_) {
      set_rise(max(rise(), dot(medium_.wind, up_) + settings_.stroke * jump_speed()));
    } else if (state_.wall_coyote > 0 && settings_.wall_jump != Vec2{}) {
      const Vec2 before = velocity_;
      state_.given = -settings_.wall_jump.x * state_.last_wall;
      velocity_ = (state_.inherited + state_.given) * right_ + (state_.inherited_rise + settings_.wall_jump.y) * up_;
      host_.push_off_wall(static_cast<float>(state_.last_wall) * right_, velocity_ - before);
      state_.overruled = settings_.wall_jump_time;
      state_.jumping = true;
    } else {
      return;
    }
    state_.buffer = state_.coyote = state_.wall_coyote = 0;
    status_.climbing = false;
  }

  void cut_jump() {
    const float own = rise() - state_.inherited_rise;
    if (!state_.jumping || (input_.jump && own > 0)) return;
    state_.jumping = false;
    // Rising speed beyond that of a jump, as from a blast, is not cut.
    const float jumped = min(own, length(Vec2{max(jump_speed(), settings_.wall_jump.y), climb_rate()}));
    if (own > 0) set_rise(rise() - (1 - settings_.jump_cut) * jumped);
  }

  void steer(bool stands, Vec2 pushed) {
    if (swims_) {
      // Compensates for drag, so that the character has its swim speed after the water has acted in this step.
      const float speed = settings_.swim_speed * run_speed_ / max(1 - medium_.drag * dt_, 1e-3f);
      steer_freely(dot(medium_.wind, right_), input_.move * speed);
      const float way = vertical_input();
      // At the surface the character treads water.
      const float depth = way > 0 ? (medium_.wet - treading_share) / (1 - treading_share) : 1;
      const float lack =
          depth * speed - way * (rise() + dot(dt_ * (medium_.gravity + medium_.buoyancy) - medium_.wind, up_));
      set_rise(rise() + way * clamp(lack, 0, settings_.air_control * effort(settings_.run_up_time)));
    } else if (stands || (status_.grounded && state_.jumping)) {
      steer_on_ground(pushed);
    } else if (status_.swinging || has_taken_hold(objects_, arcade_)) {
      state_.given = 0;
      set_side(side() + input_.move * settings_.pump * length(medium_.gravity) * dt_);
    } else {
      steer_freely(state_.inherited, input_.move * run_speed_);
    }
  }

  // The controller counters the wind in the same step, so that the drift is the same at any step rate.
  void steer_on_ground(Vec2 pushed) {
    const float grip = grip_of(objects_, arcade_);
    const Vec2 outer = medium_.gravity + pushed + medium_.zone_acceleration(velocity_ + arcade_.ground_velocity);
    const float wind = abs(dot(outer, right_)) > 1e-5f * length(outer) ? dot(outer, right_) : 0;
    const float pace = input_.move * run_speed_ * (status_.crouching ? settings_.crouch_speed : 1);
    const float target = pace + 0.5f * settings_.stop_time * wind;
    const float own = side() + dt_ * wind;
    const bool slows = own * target < 0 || abs(target) < abs(own);
    const float steered = toward(own, target, grip * effort(slows ? settings_.stop_time : settings_.run_up_time));
    set_side(steered - dt_ * wind);
    state_.given = within(steered, abs(pace) > abs(state_.given) ? pace : state_.given);
  }

  // Steers in air or water, relative to `frame`. Without input, the controller removes only the speed that it added.
  void steer_freely(float frame, float target) {
    const float own = side() - frame;
    const float given = within(state_.given, own);
    const bool coasts = own * target >= 0 && abs(target) < abs(own);
    const float goal = coasts ? own - within(given - target, own - target) : target;
    const float most =
        settings_.air_control * effort(coasts || own * target < 0 ? settings_.stop_time : settings_.run_up_time);
    const float steered = toward(own, goal, most);
    if (steered != own) set_side(frame + steered);
    state_.given = own * steered < 0 ? steered : within(given + (steered - own), steered);
  }

  const Objects& objects_;
  ArcadeBody& arcade_;
  const Platformer& settings_;
  PlatformerState& state_;
  const PlatformerInput& input_;
  ArcadeStatus& status_;
  const Medium& medium_;
  PlatformerHost& host_;
  Vec2& velocity_;
  float dt_;
  Vec2 up_;
  Vec2 right_;
  float run_speed_;
  bool swims_;
};

}  // namespace

float grip_of(const Objects& objects, const ArcadeBody& arcade) {
  const Party& support = arcade.status.support;
  const float enough = arcade.settings.platformer ? arcade.settings.platformer->slip_friction : 0;
  if (enough == 0 || !objects.colliders.holds(support.collider)) return 1;
  const ColliderRecord& ground = objects.colliders[support.collider.index];
  const TileGrid* grid = tiles_of(ground.outline);
  const u32 cell = grid != nullptr && support.cell ? grid->index_of(*support.cell) : none;
  const TileKind* tile = cell == none ? nullptr : &grid->set->kinds[grid->cells[cell]];
  return min(surface_of(ground, tile).material->friction / enough, 1);
}

void control_platformer(const Objects& objects, ArcadeBody& arcade, const Medium& medium, PlatformerHost& host,
                        float dt, Vec2& velocity) {
  const BodyRecord& body = objects.bodies[arcade.body];
  Controller(objects, arcade, medium, host, dt, velocity)
      .run((1 / body.mass) * objects.awake_bodies[body.awake_body].push.linear);
}

}  // namespace carom::core
