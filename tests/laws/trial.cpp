#include "laws/trial.hpp"

#include <algorithm>

namespace laws {
namespace {

Vec2 turned_by_quarters(int quarters, Vec2 v) {
  for (int i = 0; i < (quarters & 3); ++i) v = left_of(v);
  return v;
}

bool coordinate_is_an_angle(JointType type) {
  return type == JointType::Revolute || type == JointType::Weld || type == JointType::Gear || type == JointType::Drive;
}

float beyond(const std::optional<Limits>& limits, float value) {
  return limits ? std::max({0.0f, limits->low - value, value - limits->high}) : 0;
}

}  // namespace

Index Scene::add(const BodyDef& body, const ColliderDef& collider) {
  parts.push_back({body, collider});
  return parts.size() - 1;
}

Index Scene::add_static(Vec2 position, const ColliderDef& collider, float angle) {
  return add({.type = BodyType::Static, .position = position, .angle = angle}, collider);
}

Index Scene::add_ground(float friction, float restitution) {
  return add_static({0, -1}, {.shape = Box{200, 2}, .friction = friction, .restitution = restitution});
}

Index Scene::add_bar(Vec2 from, Vec2 to, float mass, float thickness) {
  const Vec2 along = to - from;
  return add({.position = (from + to) / 2, .angle = std::atan2(along.y, along.x), .mass = mass},
             {.shape = Box{norm(along), thickness}, .mask = 0});
}

Index Scene::join(Index a, Index b, const JointDef& joint) {
  links.push_back({a, b, joint});
  if (joint.anchor == unspecified) links.back().joint.anchor = {};
  return links.size() - 1;
}

void Scene::include(const Scene& other, Vec2 offset) {
  const Index first = parts.size();
  for (Part part : other.parts) {
    part.body.position += offset;
    parts.push_back(part);
  }
  for (Link link : other.links) {
    link.joint.anchor += offset;
    for (std::optional<Vec2>* point : {&link.joint.anchor_b, &link.joint.ground_a, &link.joint.ground_b}) {
      if (*point) **point += offset;
    }
    join(link.a == the_world ? the_world : first + link.a, first + link.b, link.joint);
  }
}

std::ostream& operator<<(std::ostream& out, const Setting& setting) {
  return out << setting.hertz << "_Hz_in_" << (setting.in_pixels ? "pixels" : "meters")
             << (setting.can_sleep ? "" : "_without_sleep");
}

// A mirror in x is one in y and half a turn. Pixels mirror y once more, which reverses the turns made before.
Trial::Trial(const Scene& scene, const Setting& setting)
    : setting_(setting),
      handedness_(setting.mirrored == setting.in_pixels ? 1.0f : -1.0f),
      quarter_turns_((setting.in_pixels ? -1 : 1) * (setting.quarter_turns + (setting.mirrored ? 2 : 0))),
      scale_(setting.magnification * (setting.in_pixels ? pixels.units_per_meter : 1)),
      scene_{.gravity = scene.gravity} {
  WorldDef definition = setting.in_pixels ? pixels : meters;
  definition.gravity = into_world(scene.gravity);
  definition.can_sleep = setting.can_sleep;
  world_ = World(definition);
  deck_ = world_.add({.type = setting.deck_velocity == Vec2{} ? BodyType::Static : BodyType::Kinematic,
                      .velocity = into_world(setting.deck_velocity)});
  include(scene);
}

void Trial::include(const Scene& scene) {
  scene_.include(scene);
  while (bodies_.size() < scene_.parts.size()) add_part(scene_.parts[bodies_.size()]);
  while (fastenings_.size() < scene_.links.size()) add_link(scene_.links[fastenings_.size()]);
}

void Trial::add_part(const Part& part) {
  BodyDef definition = part.body;
  if (definition.type == BodyType::Static) definition.type = deck_.type();
  definition.position = point_into_world(definition.position);
  definition.angle = real(quarter_turns_) * pi / 2 + handedness_ * definition.angle;
  definition.velocity = into_world(definition.velocity + setting_.deck_velocity);
  definition.angular_velocity *= handedness_;
  definition.inertia *= squared(scale_);
  bodies_.push_back(world_.add(definition, into_world(part.collider)));
}

void Trial::add_link(const Link& link) {
  JointDef joint = link.joint;
  if (link.a != the_world || deck_.type() == BodyType::Kinematic) joint.a = body(link.a);
  joint.b = body(link.b);
  joint.anchor = point_into_world(joint.anchor);
  if (joint.anchor_b) joint.anchor_b = point_into_world(*joint.anchor_b);
  joint.axis = into_world(joint.axis) / scale_;
  if (joint.length) *joint.length *= scale_;
  if (joint.limits) {
    const float factor = coordinate_is_an_angle(joint.type) ? handedness_ : scale_;
    const float low = factor * joint.limits->low;
    const float high = factor * joint.limits->high;
    joint.limits = Limits{std::min(low, high), std::max(low, high)};
  }
  if (joint.motor) joint.motor = into_world(*joint.motor, joint.type);
  if (joint.ground_a) joint.ground_a = point_into_world(*joint.ground_a);
  if (joint.ground_b) joint.ground_b = point_into_world(*joint.ground_b);
  if (joint.max_force) *joint.max_force *= scale_;
  if (joint.max_torque) *joint.max_torque *= squared(scale_);
  joint.velocity = scale_ * Vec2{joint.velocity.x, handedness_ * joint.velocity.y};
  joint.angular_velocity *= handedness_;
  if (joint.type == JointType::Rack) *joint.ratio *= handedness_ * scale_;
  joint.break_force *= scale_;
  joint.break_torque *= squared(scale_);
  fastenings_.push_back({world_.add_joint(joint), body(link.a).to_local(joint.anchor),
                         body(link.b).to_local(joint.anchor_b.value_or(joint.anchor))});
}

void Trial::set_motor(Index link, Motor motor) {
  fastenings_[link].joint.set_motor(into_world(motor, scene_.links[link].joint.type));
}

void Trial::apply_impulse(Index part, Vec2 impulse, Vec2 point) {
  body(part).apply_impulse(into_world(impulse), point_into_world(point));
}

float Trial::farthest_move(float seconds) {
  return greatest(seconds, [&] {
    float farthest = 0;
    for (Index i = 0; i < bodies_.size(); ++i) {
      farthest = std::max(farthest, norm(position(i) - scene_.parts[i].body.position));
    }
    return farthest;
  });
}

float Trial::rebound(Index part, float seconds) {
  float height = position(part).y;
  std::optional<float> highest;
  run(seconds, [&] {
    const float now = position(part).y;
    if (highest || now > height) highest = std::max(highest.value_or(now), now);
    height = now;
  });
  return highest.value_or(height) - height;
}

Vec2 Trial::position(Index part) const { return point_out_of_world(body(part).position()); }

float Trial::angle(Index part) const {
  return std::remainder(handedness_ * (body(part).angle() - real(quarter_turns_) * pi / 2), 2 * pi);
}

Vec2 Trial::velocity(Index part) const { return out_of_world(body(part).velocity()) - setting_.deck_velocity; }

float Trial::spin(Index part) const { return handedness_ * body(part).angular_velocity(); }

float Trial::inertia(Index part) const { return body(part).inertia() / squared(scale_); }

float Trial::coordinate(Index link) const {
  const float value = fastenings_[link].joint.coordinate();
  return coordinate_is_an_angle(scene_.links[link].joint.type) ? handedness_ * value : value / scale_;
}

Vec2 Trial::reaction_force(Index link) const { return out_of_world(fastenings_[link].joint.reaction_force()); }

float Trial::reaction_torque(Index link) const {
  return handedness_ * fastenings_[link].joint.reaction_torque() / squared(scale_);
}

float Trial::contact_force(Index part) const {
  float impulse = 0;
  for (const Event& contact : body(part).contacts()) impulse += contact.impulse;
  return impulse / scale_ / dt();
}

Totals Trial::totals() const {
  const auto for_each_dynamic = [&](auto visit) {
    for (Index i = 0; i < bodies_.size(); ++i) {
      if (scene_.parts[i].body.type != BodyType::Dynamic) continue;
      visit(i, body(i).mass(), point_out_of_world(body(i).center_of_mass()));
    }
  };
  Totals sum;
  for_each_dynamic([&](Index i, float mass, Vec2 center) {
    sum.mass += mass;
    sum.center += mass * center;
    sum.momentum += mass * velocity(i);
  });
  sum.center /= sum.mass;
  for_each_dynamic([&](Index i, float mass, Vec2 center) {
    const Vec2 arm = center - sum.center;
    const Vec2 v = velocity(i);
    sum.inertia += inertia(i) + mass * dot(arm, arm);
    sum.angular_momentum += inertia(i) * spin(i) + mass * cross(arm, v - sum.momentum / sum.mass);
    sum.kinetic_energy += (mass * dot(v, v) + inertia(i) * squared(spin(i))) / 2;
  });
  sum.energy = sum.kinetic_energy - sum.mass * dot(scene_.gravity, sum.center);
  return sum;
}

float Trial::gap(Index link) const {
  const auto& [a, b, joint] = scene_.links[link];
  const Vec2 apart =
      out_of_world(body(b).to_world(fastenings_[link].local_b) - body(a).to_world(fastenings_[link].local_a));
  const float length = joint.length.value_or(norm(joint.anchor_b.value_or(joint.anchor) - joint.anchor));
  switch (joint.type) {
    case JointType::Prismatic:
    case JointType::Slot:
    case JointType::Wheel: {
      const Vec2 axis = a == the_world ? joint.axis : turned(angle(a) - scene_.parts[a].body.angle, joint.axis);
      return std::max(std::abs(cross(axis, apart)), beyond(joint.limits, dot(axis, apart)));
    }
    case JointType::Distance:
      if (joint.spring || joint.motor || joint.limits) return beyond(joint.limits, norm(apart));
      return std::abs(norm(apart) - length);
    case JointType::Rope:
      return joint.spring ? 0 : std::max(0.0f, norm(apart) - length);
    case JointType::Target:
    case JointType::Friction:
    case JointType::Drive:
      return 0;
    case JointType::Weld:
      return joint.linear_spring ? 0 : norm(apart);
    case JointType::Gear:
      // As an arc on a wheel of half a metre.
      return 0.5f * std::abs(coordinate(link));
    case JointType::Rack:
      return std::abs(coordinate(link) - *joint.ratio * handedness_ * fastenings_[link].joint.definition().angle);
    case JointType::Pulley: {
      const auto side = [&](Index part, Vec2 local, Vec2 ground) {
        return norm(point_out_of_world(body(part).to_world(local)) - ground);
      };
      return side(a, fastenings_[link].local_a, *joint.ground_a) - norm(joint.anchor - *joint.ground_a) +
             *joint.ratio *
                 (side(b, fastenings_[link].local_b, *joint.ground_b) - norm(*joint.anchor_b - *joint.ground_b));
    }
    default:
      return norm(apart);
  }
}

float Trial::widest_gap() const {
  float widest = 0;
  for (Index i = 0; i < fastenings_.size(); ++i) widest = std::max(widest, gap(i));
  return widest;
}

float Trial::worst_overbend() const {
  float worst = 0;
  for (Index i = 0; i < fastenings_.size(); ++i) {
    const JointDef& joint = scene_.links[i].joint;
    if (joint.type == JointType::Revolute) worst = std::max(worst, beyond(joint.limits, coordinate(i)));
  }
  return worst;
}

Vec2 Trial::into_world(Vec2 vector) const {
  return scale_ * turned_by_quarters(quarter_turns_, {vector.x, handedness_ * vector.y});
}

Vec2 Trial::out_of_world(Vec2 vector) const {
  const Vec2 upright = turned_by_quarters(-quarter_turns_, vector) / scale_;
  return {upright.x, handedness_ * upright.y};
}

Vec2 Trial::point_into_world(Vec2 point) const { return deck_.position() + into_world(point); }

Vec2 Trial::point_out_of_world(Vec2 point) const { return out_of_world(point - deck_.position()); }

ColliderDef Trial::into_world(ColliderDef collider) const {
  const auto local = [&](Vec2 point) { return scale_ * Vec2{point.x, handedness_ * point.y}; };
  if (auto* circle = std::get_if<Circle>(&collider.shape)) {
    circle->radius *= scale_;
  } else if (auto* box = std::get_if<Box>(&collider.shape)) {
    *box = {scale_ * box->width, scale_ * box->height, scale_ * box->radius};
  } else if (auto* capsule = std::get_if<Capsule>(&collider.shape)) {
    *capsule = {local(capsule->a), local(capsule->b), scale_ * capsule->radius};
  } else {
    auto& segment = std::get<Segment>(collider.shape);
    segment = {local(segment.a), local(segment.b)};
  }
  collider.offset = local(collider.offset);
  collider.angle *= handedness_;
  collider.density /= squared(setting_.magnification);
  return collider;
}

Motor Trial::into_world(Motor motor, JointType type) const {
  const bool turns = type == JointType::Revolute || type == JointType::Wheel;
  return {motor.speed * (turns ? handedness_ : scale_),
          std::min(Motor{}.max_force, motor.max_force * (turns ? squared(scale_) : scale_))};
}

}  // namespace laws
