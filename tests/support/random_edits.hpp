// Seeded random edits through the public API, the same on every platform.
//
// The order in which a call's arguments are evaluated is up to the compiler, so no call here has two that draw. Within
// braces the order is fixed.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "carom/world.hpp"

namespace carom::testing {

/// SplitMix64.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// From 0 to `count - 1`.
  unsigned below(std::size_t count) {
    std::uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return static_cast<unsigned>((x ^ x >> 31) % count);
  }
  bool one_in(unsigned count) { return below(count) == 0; }
  float real(float low, float high) { return low + (high - low) * (static_cast<float>(below(1 << 24)) / (1 << 24)); }
  Vec2 point(float reach) { return {real(-reach, reach), real(-reach, reach)}; }
  template <class Item>
  Item among(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

 private:
  std::uint64_t state_;
};

/// Keeps some tens of bodies of every sort in a walled arena, which it adds to a world that has no bodies.
///
/// It holds no ids and finds its targets in the world, so a copy makes the same edits to a fork or a restored world.
class RandomEditor {
 public:
  struct Outcome {
    const char* edit;
    /// The world threw an `Error`, as it must for some edits that are wrong on purpose.
    bool refused;
  };

  /// Half the arena's width, in metres.
  static constexpr float arena = 5;

  /// With `designed` it also makes arcade bodies, tilemaps, solid sides and wrapping.
  explicit RandomEditor(std::uint64_t seed, unsigned usual_bodies = 30, bool designed = false)
      : random_(seed), usual_bodies_(usual_bodies), designed_(designed) {}

  /// From now on it also carves, fills, slices and shatters.
  void start_breaking() { breaking_ = true; }

  /// Tags from here on are tiles', and those tiles report on their own.
  static constexpr Tag first_tile_tag = 1000;

  /// Makes exactly one call that may change the world. It never steps.
  Outcome edit(World& world) {
    meter_ = world.definition().units_per_meter;
    try {
      choose(world);
    } catch (const Error&) {
      return {name_, true};
    }
    return {name_, false};
  }

  /// Mostly a sixtieth of a second.
  float time_step() { return random_.one_in(12) ? random_.real(0.001f, 0.05f) : 1 / 60.f; }

 private:
  /// Takes the next of the kinds of edit that share `roll_`, with this weight.
  bool takes(int weight, const char* name) {
    name_ = name;
    roll_ -= weight;
    return roll_ < 0;
  }

  void choose(World& world) {
    std::vector<Body> bodies = world.bodies();
    name_ = "add";
    if (bodies.empty()) return add_arena(world);
    bodies.erase(bodies.begin());
    if (bodies.size() < 2 || random_.below(usual_bodies_) > bodies.size()) return add_body(world, bodies);
    const Body body = random_.among(bodies);
    const Body other = random_.among(bodies);
    const Vec2 at = body.position();
    name_ = "recall";
    if (at.x * at.x + at.y * at.y > 3 * arena * arena * meter_ * meter_) return body.set_position(place());

    if (breaking_ && random_.one_in(5)) return demolish(world, body, bodies.size());
    if (designed_ && random_.one_in(3)) return design(world, body, other);
    if (random_.one_in(8)) return engineer(world, body, other);
    roll_ = static_cast<int>(random_.below(100));
    if (takes(bodies.size() < 2 * usual_bodies_ ? 4 : 0, "add")) return add_body(world, bodies);
    if (takes(4, "remove")) return body.remove();
    if (takes(24, "")) return arrange(body, other);
    if (takes(16, "")) return drive(body);
    if (takes(8, "")) return tune(body);
    if (takes(20, "")) return edit_colliders(body);
    if (takes(13, "")) return edit_joints(world, body, other);
    if (takes(7, "")) return edit_world(world, body, other);
    make_mistake(world, body);
  }

  void add_arena(World& world) const {
    const float edge = arena * meter_;
    const float side = 2 * edge + 2 * meter_;
    world.add({.type = BodyType::Static}, {{.shape = Box{side, meter_}, .offset = {0, -edge - meter_ / 2}},
                                           {.shape = Box{side, meter_}, .offset = {0, edge + meter_ / 2}},
                                           {.shape = Chain{{{-edge, edge}, {-edge, 0}, {-edge, -edge}}}},
                                           {.shape = Segment{{edge, -edge}, {edge, edge}}}});
  }

  void add_body(World& world, const std::vector<Body>& bodies) {
    const bool is_child = !bodies.empty() && random_.one_in(4);
    const BodyDef body{.type = type(),
                       .parent = is_child ? random_.among(bodies).id() : BodyId{},
                       .position = is_child ? offset(1) : place(),
                       .angle = angle(),
                       .scale = random_.one_in(5) ? scale() : Vec2{1, 1},
                       .velocity = random_.one_in(4) ? offset(3) : Vec2{},
                       .angular_velocity = sometimes(6, -3, 3),
                       .mass = sometimes(8, 0.05f, 20),
                       .linear_damping = sometimes(3, 0, 3),
                       .angular_damping = sometimes(2, 0, 3),
                       .fixed_rotation = random_.one_in(8),
                       .ccd = random_.one_in(8),
                       .enabled = !random_.one_in(20),
                       .tag = random_.below(1000)};
    std::vector<ColliderDef> colliders(random_.one_in(4) ? random_.below(4) : 1);
    for (ColliderDef& each : colliders) each = collider();
    world.add(body, colliders);
  }

  void demolish(World& world, Body body, std::size_t bodies) {
    const std::vector<Collider> colliders = body.colliders();
    const Pose pose{body.position() + offset(0.5f), angle()};
    const float size = meter_ * random_.real(0.1f, 0.9f);
    const Shape tool = random_.one_in(2) ? Shape{Circle{size / 2}} : Box{size, 0.3f * meter_};
    const Bounds left{{-9 * meter_, -9 * meter_}, {-0.1f * meter_, 9 * meter_}};
    const Breakable settings{meter_ * sometimes(4, 0.5f, 5), 3,
                             random_.one_in(2) ? std::vector{left} : std::vector<Bounds>()};
    const bool has_room = bodies < 2 * usual_bodies_;
    roll_ = static_cast<int>(random_.below(20));
    if (takes(colliders.empty() ? 0 : 8, "set_breakable"))
      return random_.among(colliders).set_breakable(settings.strength < 4 * meter_ ? std::optional(settings)
                                                                                   : std::nullopt);
    if (takes(has_room ? 1 : 0, "add terrain")) {
      const ColliderDef beam{.shape = Box{9 * meter_, 0.4f * meter_},
                             .breakable = Breakable{.anchors = settings.anchors}};
      return void(world.add({.type = BodyType::Static, .position = pose.position, .angle = pose.angle}, beam));
    }
    if (takes(has_room ? 3 : 0, "slice")) {
      const Vec2 half = offset(2);
      return void(world.slice(pose.position - half, pose.position + half));
    }
    if (takes(has_room ? 1 : 0, "shatter")) return void(body.shatter({3, pose.position, random_.below(9)}));
    if (takes(2, "fill")) return void(world.fill(tool, pose));
    name_ = "carve";
    world.carve(tool, pose);
  }

  void engineer(World& world, Body body, Body other) {
    const std::vector<Collider> colliders = body.colliders();
    const std::vector<Joint> joints = world.joints();
    roll_ = static_cast<int>(random_.below(26));
    if (takes(5, "add machine")) return add_machine(world, body, other);
    if (takes(1, "set_lock_x")) return body.set_lock_x(random_.one_in(2));
    if (takes(1, "set_lock_y")) return body.set_lock_y(random_.one_in(3));
    if (takes(2, "set_dominance")) return body.set_dominance(static_cast<int>(random_.below(3)) - 1);
    if (takes(1, "set_sleep_speed")) return body.set_sleep_speed(meter_ * sometimes(2, 0, 2));
    if (takes(2, "sleep")) return body.sleep();
    if (takes(1, "add sleeper")) {
      const ColliderDef shape = collider();
      return void(world.add({.position = place(), .awake = false}, shape));
    }
    if (takes(1, "set_hit_speed")) return world.set_hit_speed(size(0, 2));
    if (takes(1, "set_friction_mix")) return world.set_friction_mix(static_cast<Mix>(random_.below(5)));
    if (takes(1, "set_restitution_mix")) return world.set_restitution_mix(static_cast<Mix>(random_.below(5)));
    if (takes(1, "explode behind cover")) return world.explode({place(), size(1, 4), 2, all_layers, all_layers});
    // The arena stays near the origin.
    if (takes(2, "shift_origin")) return world.shift_origin(world.bodies()[0].position() + offset(0.2f));
    if (!colliders.empty()) {
      const Collider chosen = random_.among(colliders);
      if (takes(1, "set_group")) return chosen.set_group(-static_cast<int>(random_.below(2)));
      if (takes(1, "set_one_sided")) return chosen.set_one_sided(true);
      if (takes(1, "set_radius")) return chosen.set_radius(meter_ * sometimes(2, 0.02f, 0.1f));
    }
    name_ = "tune joint";
    if (joints.empty()) return;
    const Joint joint = random_.among(joints);
    roll_ = static_cast<int>(random_.below(4));
    if (takes(1, "set_reference_angle"))
      return joint.set_reference_angle(joint.reference_angle() + random_.real(-1, 1));
    if (takes(1, "set_spring_target")) return joint.set_spring_target(random_.real(0, 1));
    if (takes(1, "set_stiffness")) return joint.set_stiffness(sometimes(2, 1, 100));
    if (takes(1, "set_max_force")) joint.set_max_force(size(0, 20));
  }

  void add_machine(World& world, Body body, Body other) {
    JointDef joint{.type = static_cast<JointType>(7 + random_.below(6)),
                   .a = random_.one_in(3) ? BodyId{} : other.id(),
                   .b = body,
                   .axis = random_.point(1),
                   .break_force = meter_ * sometimes(2, 1, 500)};
    if (joint.type == JointType::Friction || joint.type == JointType::Drive) {
      joint.max_force = size(0, 20);
      joint.max_torque = meter_ * size(0, 5);
    }
    if (joint.type == JointType::Drive && random_.one_in(2)) joint.velocity = offset(2);
    if (joint.type == JointType::Drive && joint.velocity == Vec2{}) joint.linear_spring = spring();
    if (joint.type == JointType::Gear || joint.type == JointType::Pulley) joint.ratio = random_.real(0.3f, 3);
    if (joint.type == JointType::Gear) joint.ratchet = random_.one_in(3);
    if (joint.type == JointType::Rack) joint.ratio = size(0.2f, 1);
    if (joint.type == JointType::Pulley) {
      joint.ground_a = place();
      joint.ground_b = place();
    }
    if (joint.type == JointType::Slot) joint.motor = motor();
    world.add_joint(joint);
  }

  void design(World& world, Body body, Body other) {
    const std::vector<Collider> colliders = body.colliders();
    roll_ = static_cast<int>(random_.below(colliders.empty() ? 16 : 27));
    if (takes(4, "become arcade")) return body.set_type(BodyType::Arcade);
    if (takes(3, "set_arcade")) return body.set_arcade(arcade());
    if (takes(3, "control"))
      return body.control({random_.real(-1, 1), random_.one_in(2), random_.one_in(3), random_.one_in(3)});
    if (takes(1, "set_support")) return body.set_support(random_.one_in(4) ? BodyId{} : other.id());
    if (takes(1, "set_carry_riders")) return body.set_carry_riders(!random_.one_in(3));
    if (takes(1, "drop_through")) return void(body.drop_through());
    if (takes(2, "set_wrap"))
      return body.set_wrap({random_.one_in(2) ? WrapMode::World : static_cast<WrapMode>(random_.below(4)),
                            {{-3 * meter_, 0}, {3 * meter_, 0}}});
    if (takes(1, "add tilemap")) {
      // Compilers differ in which of two arguments they work out first.
      const ColliderDef map{.shape = tilemap()};
      return void(world.add({.type = type(), .position = place(), .angle = angle()}, map));
    }
    const Collider chosen = random_.among(colliders);
    if (takes(3, "set_solid_sides"))
      return chosen.set_solid_sides(random_.one_in(3) ? std::nullopt
                                                      : std::optional(static_cast<Sides>(random_.below(16))));
    if (takes(2, "set_response")) return chosen.set_response(random_.one_in(5) ? Response::Contain : Response::Push);
    // A shard has its tile's tag, which on a whole map would pass for that of a tile that reports on its own.
    if (takes(chosen.tag() < first_tile_tag ? 1 : 0, "become tilemap")) return chosen.set_shape(tilemap());
    name_ = "set_tile";
    for (const Body& each : world.bodies()) {
      for (const Collider& map : each.colliders()) {
        if (!std::holds_alternative<Tilemap>(map.definition().shape) || !random_.one_in(2)) continue;
        const Cell cell{static_cast<int>(random_.below(4)) - 2, static_cast<int>(random_.below(3)) - 1};
        return map.set_tile(cell, static_cast<TileIndex>(random_.below(7)));
      }
    }
  }

  ArcadeDef arcade() {
    ArcadeDef settings{
        .acceleration = offset(3), .thrust = meter_ * sometimes(4, -5, 5), .keep_platform_speed = random_.one_in(2)};
    if (random_.one_in(12)) settings.attachment = offset(1);
    const unsigned kind = random_.below(5);
    if (kind == 0)
      settings.car = Car{.throttle = random_.real(-1, 1), .steering = random_.real(-1, 1), .drift = random_.one_in(2)};
    if (kind >= 2)
      settings.character =
          Character{.step_height = size(0, 0.3f), .snap = size(0, 0.3f), .corner_correction = size(0, 0.2f)};
    if (kind >= 2) settings.character->immovable = random_.one_in(4);
    if (kind >= 3)
      settings.platformer = Platformer{.wall_jump = {meter_, 3 * meter_}, .ladders = 2, .crouch_depth = size(0, 0.3f)};
    return settings;
  }

  Tilemap tilemap() {
    Tilemap map{.cell_size = {size(0.4f, 0.8f), size(0.4f, 0.8f)},
                .first = {-2, -1},
                .columns = 4,
                .tiles = {{},
                          {.solid_sides = side::top},
                          {.form = TileForm::RisingSlope, .material = Material{.restitution = 0.5f}},
                          {.shapes = {{Circle{size(0.1f, 0.3f)}}}, .trigger = true, .tag = first_tile_tag},
                          {.shapes = {{Polygon{star(0.1f, 0.4f)}}}, .tag = first_tile_tag + 1},
                          {.collision_scale = {1.5f, 0.5f}}}};
    for (int cell = 0; cell < 12; ++cell) map.cells.push_back(static_cast<TileIndex>(random_.below(7)));
    return map;
  }

  void arrange(Body body, Body other) {
    roll_ = static_cast<int>(random_.below(21));
    if (takes(3, "set_position")) return body.set_position(place());
    if (takes(2, "set_position near")) return body.set_position(other.position() + offset(0.7f));
    if (takes(1, "set_angle")) return body.set_angle(angle());
    if (takes(1, "set_local_position")) return body.set_local_position(offset(1.5f));
    if (takes(1, "set_local_angle")) return body.set_local_angle(angle());
    if (takes(2, "set_scale")) return body.set_scale(scale());
    if (takes(4, "set_parent")) return body.set_parent(random_.one_in(3) ? other.id() : BodyId{});
    if (takes(4, "set_type")) return body.set_type(type());
    if (takes(2, "set_enabled")) return body.set_enabled(!random_.one_in(3));
    if (takes(1, "move_and_slide")) body.move_and_slide(offset(2));
  }

  void drive(Body body) {
    if (body.type() == BodyType::Kinematic) {
      roll_ = static_cast<int>(random_.below(6));
      if (takes(2, "move_to")) return body.move_to(body.position() + offset(0.3f));
      if (takes(1, "move_to turning")) return body.move_to(body.position(), body.angle() + random_.real(-0.3f, 0.3f));
      if (takes(1, "stop")) return body.set_velocity({});
      if (takes(1, "stop turning")) return body.set_angular_velocity(0);
    }
    const Vec2 point = body.position() + offset(0.3f);
    const float area = meter_ * meter_;
    roll_ = static_cast<int>(random_.below(9));
    if (takes(2, "set_velocity")) return body.set_velocity(offset(body.mass() > 0 && random_.one_in(3) ? 150 : 3));
    if (takes(1, "set_angular_velocity")) return body.set_angular_velocity(random_.real(-6, 6));
    if (takes(1, "apply_force")) return body.apply_force(body.mass() * offset(60), point);
    if (takes(1, "apply_torque")) return body.apply_torque(area * random_.real(-2, 2));
    if (takes(2, "apply_impulse")) return body.apply_impulse(body.mass() * offset(5), point);
    if (takes(1, "apply_angular_impulse")) return body.apply_angular_impulse(body.inertia() * random_.real(-9, 9));
    if (takes(1, "wake")) body.wake();
  }

  void tune(Body body) {
    roll_ = static_cast<int>(random_.below(10));
    if (takes(1, "set_mass")) return body.set_mass(sometimes(2, 0.05f, 50));
    if (takes(1, "set_inertia")) return body.set_inertia(meter_ * meter_ * sometimes(2, 0.05f, 2));
    if (takes(1, "set_center_of_mass")) {
      return body.set_center_of_mass(random_.one_in(2) ? std::optional(offset(0.3f)) : std::nullopt);
    }
    if (takes(1, "set_gravity_scale")) return body.set_gravity_scale(static_cast<float>(random_.below(4)) - 1);
    if (takes(1, "set_linear_damping")) return body.set_linear_damping(sometimes(2, 0, 5));
    if (takes(1, "set_angular_damping")) return body.set_angular_damping(sometimes(2, 0, 5));
    if (takes(1, "set_fixed_rotation")) return body.set_fixed_rotation(random_.one_in(3));
    if (takes(1, "set_ccd")) return body.set_ccd(random_.one_in(2));
    if (takes(1, "set_can_sleep")) return body.set_can_sleep(!random_.one_in(4));
    if (takes(1, "set_tag")) body.set_tag(random_.below(1000));
  }

  void edit_colliders(Body body) {
    const std::vector<Collider> colliders = body.colliders();
    const ColliderDef fresh = collider();
    roll_ = colliders.empty() ? 0 : static_cast<int>(random_.below(15));
    if (takes(colliders.size() < 3 ? 2 : 0, "add collider")) return void(body.add(fresh));
    const Collider chosen = random_.among(colliders);
    if (takes(2, "remove collider")) return chosen.remove();
    if (takes(3, "set_shape")) return chosen.set_shape(fresh.shape, fresh.offset, fresh.angle);
    if (takes(1, "set_material")) {
      return chosen.set_material({fresh.friction, fresh.restitution, fresh.surface_speed, fresh.rolling_resistance});
    }
    if (takes(1, "set_density")) return chosen.set_density(fresh.density);
    if (takes(1, "set_trigger")) return chosen.set_trigger(random_.one_in(3));
    if (takes(1, "set_zone")) return chosen.set_zone(random_.one_in(3) ? std::optional(zone()) : std::nullopt);
    if (takes(1, "set_layers")) return chosen.set_layers(fresh.layer, fresh.mask);
    if (takes(2, "enable collider")) return chosen.set_enabled(!random_.one_in(3));
    name_ = "tag collider";
    chosen.set_tag(fresh.tag);
  }

  void edit_joints(World& world, Body body, Body other) {
    const std::vector<Joint> joints = world.joints();
    name_ = "add_joint";
    if (random_.below(usual_bodies_ / 2 + 1) >= joints.size()) return add_joint(world, body, other);
    const Joint joint = random_.among(joints);
    roll_ = static_cast<int>(random_.below(9));
    if (takes(2, "remove joint")) return joint.remove();
    if (takes(1, "set_limits")) return joint.set_limits(limits(joint.definition().type));
    if (takes(1, "set_motor")) return joint.set_motor(motor());
    if (takes(1, "set_spring")) return joint.set_spring(spring());
    if (takes(1, "set_length")) return joint.set_length(size(0.2f, 3));
    if (takes(1, "set_target")) return joint.set_target(place());
    if (takes(1, "set_breaking")) return joint.set_breaking(meter_ * sometimes(2, 1, 200), 0);
    if (takes(1, "tag joint")) joint.set_tag(random_.below(1000));
  }

  void add_joint(World& world, Body body, Body other) {
    const auto kind = static_cast<JointType>(random_.below(7));
    const bool is_rod = kind == JointType::Distance || kind == JointType::Rope;
    const bool is_plain = kind == JointType::Weld || kind == JointType::Rope;
    world.add_joint({.type = kind,
                     .a = random_.one_in(4) ? BodyId{} : other.id(),
                     .b = body,
                     .anchor = (is_rod ? other : body).position() + offset(0.5f),
                     .anchor_b = is_rod ? std::optional(body.position()) : std::nullopt,
                     .axis = random_.point(1),
                     .limits = is_plain || kind == JointType::Target ? std::nullopt : limits(kind),
                     .motor = is_plain ? std::nullopt : motor(),
                     .spring = spring(),
                     .collide = random_.one_in(3),
                     .break_force = meter_ * sometimes(2, 1, 500),
                     .break_torque = meter_ * meter_ * sometimes(4, 1, 100),
                     .tag = random_.below(1000)});
  }

  void edit_world(World& world, Body body, Body other) {
    roll_ = static_cast<int>(random_.below(16));
    if (takes(2, "set_gravity")) return world.set_gravity(random_.one_in(2) ? offset(10) : Vec2{0, -10 * meter_});
    if (takes(1, "set_can_sleep")) return world.set_can_sleep(!random_.one_in(8));
    if (takes(2, "set_mode")) return world.set_mode(random_.one_in(10) ? Mode::Detect : Mode::Simulate);
    if (takes(1, "layer")) return void(world.layer(random_.one_in(2) ? "player" : "enemy"));
    if (takes(7, "ignore")) return world.ignore(body, other, random_.one_in(2));
    if (takes(3, "explode")) world.explode({place(), size(1, 4), random_.real(-1, 3)});
  }

  void make_mistake(World& world, Body body) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const BodyId stale{body.id().index, body.id().generation + 2};
    const ColliderDef bow_tie{.shape = Polygon{{{0, 0}, {meter_, meter_}, {meter_, 0}, {0, meter_}}}};
    roll_ = static_cast<int>(random_.below(7));
    if (takes(1, "NaN position")) return body.set_position({0, nan});
    if (takes(1, "NaN impulse")) return body.apply_impulse({1, 1}, Vec2{nan, 0});
    if (takes(1, "zero scale")) return body.set_scale({1, 0});
    if (takes(1, "stale parent")) return body.set_parent(stale);
    if (takes(1, "cycle")) return body.set_parent(body.children().empty() ? body : body.children().back());
    if (takes(1, "crossed polygon")) return void(world.add({.parent = body}, {collider(), bow_tie}));
    if (takes(1, "NaN joint")) world.add_joint({.b = body, .break_torque = nan});
  }

  float size(float low, float high) { return meter_ * random_.real(low, high); }
  Vec2 offset(float reach) { return meter_ * random_.point(reach); }
  Vec2 place() { return offset(arena - 0.5f); }
  float sometimes(unsigned one_in, float low, float high) {
    return random_.one_in(one_in) ? random_.real(low, high) : 0;
  }
  float angle() { return sometimes(2, -3, 3); }

  Vec2 scale() {
    const float x = random_.real(0.6f, 1.4f);
    const float y = random_.one_in(2) ? x : random_.real(0.6f, 1.4f);
    return {random_.one_in(4) ? -x : x, random_.one_in(8) ? -y : y};
  }

  BodyType type() { return random_.below(5) < 3 ? BodyType::Dynamic : static_cast<BodyType>(1 + random_.below(3)); }

  /// Corners in order round the origin, so that no two sides cross.
  std::vector<Vec2> star(float inner, float outer) {
    std::vector<Vec2> points{{1, 0},  {0.7f, 0.7f},   {0, 1},  {-0.7f, 0.7f},
                             {-1, 0}, {-0.7f, -0.7f}, {0, -1}, {0.7f, -0.7f}};
    for (Vec2& point : points) point = size(inner, outer) * point;
    for (unsigned cut = random_.below(3); cut > 0; --cut) points.erase(points.begin() + random_.below(points.size()));
    return points;
  }

  Shape shape() {
    switch (random_.below(12)) {
      case 0:
        return Segment{{-size(0.2f, 1), 0}, {size(0.2f, 1), size(-0.3f, 0.3f)}};
      case 1:
        return Chain{star(0.4f, 0.9f), random_.one_in(2)};
      case 2:
        return Polygon{star(0.2f, 0.8f)};
      case 3:
        return Polygon{{{-size(0.2f, 0.5f), 0}, {size(0.2f, 0.5f), 0}, {0, size(0.3f, 0.7f)}},
                       meter_ * sometimes(2, 0.02f, 0.1f)};
      case 4:
      case 5:
        return Capsule{{-size(0.1f, 0.4f), 0}, {size(0.1f, 0.4f), 0}, size(0.1f, 0.3f)};
      case 6:
      case 7:
        return Circle{size(0.1f, 0.6f)};
      default:
        return Box{size(0.3f, 1.4f), size(0.3f, 1), meter_ * sometimes(4, 0.02f, 0.1f)};
    }
  }

  Zone zone() {
    return {.gravity = random_.one_in(2) ? std::optional(offset(10)) : std::nullopt,
            .wind = offset(2),
            .drag = sometimes(2, 0, 4),
            .density = sometimes(2, 0, 3)};
  }

  ColliderDef collider() {
    return {.shape = shape(),
            .offset = random_.one_in(3) ? offset(0.5f) : Vec2{},
            .angle = sometimes(4, -3, 3),
            .friction = random_.real(0, 1),
            .restitution = sometimes(5, 0, 1),
            .density = random_.one_in(20) ? 0 : random_.real(0.5f, 4),
            .surface_speed = meter_ * sometimes(15, -2, 2),
            .rolling_resistance = sometimes(2, 0, 0.3f),
            .trigger = random_.one_in(8),
            .zone = random_.one_in(12) ? std::optional(zone()) : std::nullopt,
            .layer = Layers{1} << random_.below(3),
            .mask = random_.one_in(5) ? default_layer | random_.below(8) : all_layers,
            .enabled = !random_.one_in(20),
            .tag = random_.below(1000)};
  }

  std::optional<Limits> limits(JointType kind) {
    if (random_.one_in(2)) return {};
    if (kind == JointType::Distance) return Limits{size(0.2f, 2), size(2, 8)};
    const float unit = kind == JointType::Revolute ? 1 : meter_;
    return Limits{unit * random_.real(-1, 0), unit * random_.real(0, 1)};
  }

  std::optional<Motor> motor() {
    return random_.one_in(3) ? std::optional(Motor{sometimes(2, -3, 3), size(0, 50)}) : std::nullopt;
  }

  std::optional<Spring> spring() {
    return random_.one_in(3) ? std::optional(Spring{random_.real(0.5f, 8), random_.real(0, 1)}) : std::nullopt;
  }

  Random random_;
  unsigned usual_bodies_;
  bool breaking_ = false;
  bool designed_;
  float meter_ = 1;
  int roll_ = 0;
  const char* name_ = "";
};

}  // namespace carom::testing
