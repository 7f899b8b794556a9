#include "arcade/drive.hpp"

#include "bodies/hierarchy.hpp"

namespace carom::core {

namespace {

/// In metres and seconds.
constexpr float rest_speed = 0.04f;
constexpr float usual_car_speed = 5;
constexpr float usual_engine_power = 6;
/// As shares of a car's top speed: the speed from which it steers fully, its top speed in reverse, and its skid speed.
constexpr float full_steering = 0.25f;
constexpr float reverse_speed = 0.4f;
constexpr float usual_skid = 0.2f;
/// Accelerations that cancel leave a rounding error of this share of their sizes.
constexpr float cancelled = 1e-6f;

float kept_by(float damping, float dt) { return max(1 - damping * dt, 0); }

class Driver {
 public:
  Driver(const Objects& objects, ArcadeBody& arcade, float dt, Movement& movement)
      : arcade_(arcade),
        settings_(arcade.settings),
        movement_(movement),
        velocity_(movement.velocity.linear),
        ahead_{0, up_of(objects)},
        meter_(objects.tolerances.meter),
        dt_(dt) {}

  float turned = 0;

  void turn(float angle) {
    turned += angle;
    if (angle != 0) movement_.rotation = renormalized(rotation_of(angle) * movement_.rotation);
  }

  void accelerate(Vec2 acceleration) {
    velocity_ = velocity_ + dt_ * acceleration;
    note(acceleration);
  }

  void drive_car(const Car& car) {
    const float top = settings_.max_speed.value_or(usual_car_speed * meter_);
    Vec2 forward = heading();
    const float old_speed = dot(velocity_, forward);
    const float sideways = dot(velocity_, perpendicular(forward)) * kept_by(car.grip, dt_);
    if (top > 0) turn(car.steering * car.turn_rate * clamp(old_speed / (full_steering * top), -1, 1) * dt_);
    const float power = car.throttle * car.engine_power.value_or(usual_engine_power * meter_);
    const float speed = clamp((old_speed + power * dt_) * kept_by(car.drag, dt_), -reverse_speed * top, top);
    if (!car.drift) forward = heading();
    velocity_ = speed * forward + sideways * perpendicular(forward);
    note(power * forward);
    const float skid = car.skid_speed > 0 ? car.skid_speed : usual_skid * top;
    arcade_.status.skidding = abs(dot(velocity_, perpendicular(heading()))) > skid;
  }

  void thrust() {
    accelerate(settings_.thrust * heading());
    const float top = settings_.max_speed.value_or(settings_.car ? usual_car_speed * meter_ : huge);
    if (const float speed = length(velocity_); speed > top) velocity_ = (top / speed) * velocity_;
  }

  void damp(float damping) {
    velocity_ = kept_by(damping, dt_) * velocity_;
    if (length(movement_.drive) <= movement_.drive_rounding && length(velocity_) < rest_speed * meter_) velocity_ = {};
  }

  void cap_falling(std::optional<float> cap) {
    const auto& [up, right, weightless, rounding] = movement_.bearing;
    if (cap && dot(velocity_, up) < -*cap) velocity_ = dot(velocity_, right) * right - *cap * up;
  }

 private:
  [[nodiscard]] Vec2 heading() const { return rotate(movement_.rotation, ahead_); }

  void note(Vec2 acceleration) {
    movement_.drive = movement_.drive + acceleration;
    movement_.drive_rounding += cancelled * (abs(acceleration.x) + abs(acceleration.y));
  }

  ArcadeBody& arcade_;
  const ArcadeDef& settings_;
  Movement& movement_;
  Vec2& velocity_;
  Vec2 ahead_;
  float meter_;
  float dt_;
};

// The effects of a character's footing, which apply whatever velocity the game sets.
void find_footing(const Objects& objects, ArcadeBody& arcade, float dt, Movement& movement) {
  Vec2& velocity = movement.velocity.linear;
  const Vec2 right = movement.bearing.right;
  // Walking into a steep face does not slow the slide down it.
  const float into = dot(velocity - arcade.last_velocity, arcade.steep_face);
  const float lean = dot(arcade.steep_face, right);
  if (into < 0 && lean * lean > 1e-4f) velocity = velocity - (into / lean) * right;
  if (arcade.slip == 0 || !arcade.status.grounded || movement.bearing.weightless) return;
  const float left = toward(arcade.slip, 0, usual_traction * objects.tolerances.meter * dt);
  const float side = dot(velocity, right);
  const float wish = abs(side - arcade.slip) < 1e-5f * objects.tolerances.meter ? 0 : side - arcade.slip;
  velocity = (wish + left) * right + dot(velocity, movement.bearing.up) * movement.bearing.up;
  arcade.slip = left;
}

}  // namespace

float drive(const Objects& objects, ArcadeBody& arcade, const Medium& medium, Vec2 pushed, float dt,
            Movement& movement) {
  const BodyRecord& body = objects.bodies[arcade.body];
  const ArcadeDef& settings = arcade.settings;
  if (arcade.is_character()) find_footing(objects, arcade, dt, movement);
  arcade.status.swimming = arcade.is_character() && medium.swims(arcade.status) && !arcade.status.climbing;
  const Vec2 before = movement.initial = movement.velocity.linear;
  Driver driver(objects, arcade, dt, movement);
  arcade.status.skidding = false;
  if (settings.car) driver.drive_car(*settings.car);
  movement.velocity.angular *= body.flags.has(BodyFlag::FixedRotation) ? 0 : kept_by(body.angular_damping, dt);
  driver.turn(movement.velocity.angular * dt);
  if (settings.thrust != 0) driver.thrust();
  driver.accelerate(arcade.status.climbing ? pushed : medium.gravity + pushed);
  movement.in_zone = medium.drag > 0 || medium.wet > 0;
  if (movement.in_zone && !arcade.status.climbing) {
    driver.accelerate(medium.zone_acceleration(before + arcade.ground_velocity));
    movement.velocity.angular *= 1 - medium.drag * dt;
  }
  if (body.linear_damping > 0) driver.damp(body.linear_damping);

  driver.cap_falling(settings.max_fall_speed);
  const float toward_wall = settings.platformer ? arcade.platformer.input.move * arcade.status.wall : 1;
  if (arcade.status.wall != 0 && toward_wall > 0) driver.cap_falling(settings.wall_slide_speed);
  const float top = objects.tolerances.top_speed;
  movement.velocity.linear = min(max(movement.velocity.linear, {-top, -top}), {top, top});
  if (body.flags.has(BodyFlag::LockX)) movement.velocity.linear.x = movement.drive.x = 0;
  if (body.flags.has(BodyFlag::LockY)) movement.velocity.linear.y = movement.drive.y = 0;
  movement.gained = movement.velocity.linear - before;
  return driver.turned;
}

void come_to_rest(const Objects& objects, const ArcadeBody& arcade, Movement& movement) {
  if (objects.bodies[arcade.body].linear_damping == 0 || arcade.status.swinging) return;
  Vec2& velocity = movement.velocity.linear;
  const float side = dot(velocity, movement.bearing.right);
  const Vec2 held = (side * arcade.status.wall > 0 ? side : 0) * movement.bearing.right;
  const Vec2 free = velocity - held;
  const float speed = length(free);
  if (speed < rest_speed * objects.tolerances.meter && dot(free, movement.drive) <= movement.drive_rounding * speed) {
    velocity = held;
  }
}

}  // namespace carom::core
