#include "laws/families.hpp"

#include <algorithm>

namespace laws {
namespace {

/// For the parts of a machine, which meet the ground and not each other.
constexpr Layers machine_layer = 2;

ColliderDef machine_part(const Shape& shape) {
  return {.shape = shape, .friction = 1, .layer = machine_layer, .mask = default_layer};
}

Scene lifted(const Scene& scene, float height) {
  Scene result;
  result.add_ground(1);
  result.include(set_free(scene), {0, height});
  result.watched = scene.watched + 1;
  return result;
}

}  // namespace

Scene stack(Dice& dice) {
  Scene scene;
  scene.add_ground();
  const float size = dice.spread(0.3f, 2);
  const float fall = dice.between(0.5f, 2);
  const int resting = dice.whole(0, 2);
  const int count = resting + dice.whole(1, 4);
  for (int i = 0; i < count; ++i) {
    const float height = size * (real(i) + 0.5f) + (i < resting ? 0 : fall);
    scene.watched = scene.add({.position = {0, height}, .mass = dice.spread(1, 100)}, {.shape = Box{size, size}});
  }
  return scene;
}

std::vector<Edge> triangle_strip(Index count) {
  std::vector<Edge> edges;
  for (Index i = 1; i < count; ++i) {
    edges.emplace_back(i - 1, i);
    if (i > 1) edges.emplace_back(i - 2, i);
  }
  return edges;
}

Scene pinned_frame(const std::vector<Vec2>& points, const std::vector<Edge>& edges, const std::vector<Index>& fixed,
                   const std::function<float()>& bar_mass) {
  Scene scene;
  std::vector<std::optional<Index>> pins(points.size());
  for (const Index point : fixed) pins[point] = the_world;
  for (const auto& [from, to] : edges) {
    const Index bar = scene.add_bar(points[from], points[to], bar_mass());
    for (const Index end : {from, to}) {
      if (pins[end]) {
        scene.join(*pins[end], bar, {.anchor = points[end]});
      } else {
        pins[end] = bar;
      }
    }
  }
  scene.watched = scene.parts.size() / 2;
  return scene;
}

Scene truss(Dice& dice) {
  const int bays = dice.whole(2, 14);
  const float width = dice.spread(0.4f, 2);
  const float height = width * dice.between(0.6f, 1);
  std::vector<Vec2> points;
  for (int i = 0; i <= 2 * bays; ++i) points.push_back({width * real(i) / 2, height * real(i % 2)});
  Scene scene = pinned_frame(points, triangle_strip(points.size()), {0}, [&] { return dice.spread(1, 10); });
  const JointType bearing = dice.one_in(2) ? JointType::Wheel : JointType::Revolute;
  scene.join(the_world, scene.parts.size() - 1, {.type = bearing, .anchor = points.back()});
  return scene;
}

Scene welded_plank(Dice& dice) {
  Scene scene;
  const int count = dice.whole(2, 30);
  const float length = dice.spread(0.2f, 1);
  for (int i = 0; i < count; ++i) {
    const Index piece = scene.add({.position = {length * (real(i) + 0.5f), 0.6f}, .mass = dice.spread(1, 20)},
                                  {.shape = Box{length, 0.2f}});
    if (i > 0) scene.join(piece - 1, piece, {.type = JointType::Weld, .anchor = {length * real(i), 0.6f}});
  }
  scene.watched = scene.parts.size() / 2;
  for (const float x : {0.1f, length * real(count) - 0.1f}) scene.add_static({x, -0.5f}, {.shape = Box{0.2f, 1}});
  return scene;
}

Scene welded_shape(Dice& dice) {
  Scene scene;
  std::vector<Vec2> ends{dice.vector(0.2f, 1)};
  scene.add_bar({}, ends[0], dice.spread(1, 50));
  for (int left = dice.whole(1, 15); left > 0; --left) {
    // One of the last three, so that it branches and still reaches far.
    const int count = static_cast<int>(ends.size());
    const auto parent = static_cast<Index>(dice.whole(std::max(0, count - 3), count - 1));
    const Vec2 root = ends[parent];
    ends.push_back(root + dice.vector(0.2f, 1));
    scene.watched = scene.add_bar(root, ends.back(), dice.spread(1, 50));
    scene.join(parent, scene.watched, {.type = JointType::Weld, .anchor = root});
  }
  return scene;
}

Scene cantilever(int pieces, float length, float mass) {
  Scene scene{.watched = the_world};
  const Vec2 piece{length / real(pieces), 0};
  for (int i = 0; i < pieces; ++i) {
    const Index next = scene.add_bar(real(i) * piece, real(i + 1) * piece, mass / real(pieces), 0.1f);
    scene.join(scene.watched, next, {.type = JointType::Weld, .anchor = real(i) * piece});
    scene.watched = next;
  }
  return scene;
}

Scene sprung_arm(Dice& dice) {
  Scene scene{.watched = the_world};
  const int count = dice.whole(2, 6);
  const float hertz = dice.spread(1, 300);
  const Vec2 link{dice.spread(0.4f, 1), 0};
  for (int i = 0; i < count; ++i) {
    const Index next = scene.add_bar(real(i) * link, real(i + 1) * link, dice.spread(1, 30), 0.1f);
    const Spring spring{hertz, real(dice.whole(0, 2)) / 2};
    scene.join(scene.watched, next, {.anchor = real(i) * link, .spring = spring});
    scene.watched = next;
  }
  return scene;
}

Scene plank_bridge(Dice& dice) {
  Scene scene;
  const int count = dice.whole(5, 25);
  const float slope = dice.between(0.2f, 0.5f);
  Vec2 end{};
  Index last = the_world;
  for (int i = 0; i < count; ++i) {
    const float angle = slope * (2 * real(i) / real(count - 1) - 1);
    const Vec2 along = turned(angle, {0.5f, 0});
    const Index plank = scene.add({.position = end + along / 2, .angle = angle, .mass = 2},
                                  {.shape = Capsule{{-0.2f, 0}, {0.2f, 0}, 0.05f}});
    scene.join(last, plank, {.anchor = end});
    last = plank;
    end += along;
  }
  scene.join(the_world, last, {.anchor = end});
  for (int i = 0; i < 3; ++i) {
    scene.watched =
        scene.add({.position = {end.x * dice.between(0.3f, 0.7f), 0.5f + 0.7f * real(i)}, .mass = dice.spread(1, 100)},
                  {.shape = Circle{0.3f}});
  }
  return scene;
}

Scene pinwheels(int count) {
  Scene scene;
  for (int i = 0; i < count; ++i) {
    const int row = i / 20;
    const Vec2 pin{real(i % 20), real(row)};
    scene.join(the_world, scene.add({.position = pin, .angular_velocity = 2}, {.shape = Circle{0.3f}}),
               {.anchor = pin});
  }
  return scene;
}

Index add_ragdoll(Scene& scene, const RagdollDef& definition) {
  const Layers layer = Layers{4} << definition.number;
  const auto place = [&](float height) {
    return definition.pose.position + turned(definition.pose.angle, {0, height});
  };
  // A limb reaches from its joint to its end, both given as heights above the hips.
  const auto add_limb = [&](Index parent, float joint, float end, float radius, float mass) {
    const float half = std::abs(end - joint) / 2 - radius;
    const Index limb = scene.add({.position = place((joint + end) / 2),
                                  .angle = definition.pose.angle,
                                  .velocity = definition.velocity,
                                  .mass = mass},
                                 {.shape = Capsule{{0, -half}, {0, half}, radius}, .layer = layer, .mask = ~layer});
    if (parent != the_world) {
      scene.join(parent, limb, {.anchor = place(joint), .limits = Limits{-definition.limit, definition.limit}});
    }
    return limb;
  };
  const Index trunk = add_limb(the_world, 0, 0.58f, 0.12f, 34);
  add_limb(trunk, 0.58f, 0.85f, 0.1f, 5);
  for (int side = 0; side < 2; ++side) {
    add_limb(add_limb(trunk, 0, -0.44f, 0.07f, 8), -0.44f, -0.9f, 0.05f, 4);
    add_limb(add_limb(trunk, 0.52f, 0.22f, 0.045f, 2), 0.22f, -0.12f, 0.035f, 1.5f);
  }
  return trunk;
}

Scene ragdoll(Dice& dice) {
  Scene scene;
  add_ragdoll(scene, {.pose = {.angle = dice.between(-pi, pi)}, .limit = dice.between(20, 90) * degree});
  return scene;
}

Scene ragdoll_pile(Dice& dice) {
  Scene scene;
  scene.add_ground();
  for (const float x : {-2.0f, 2.0f}) scene.add_static({x, 4}, {.shape = Box{1, 8}});
  // Within 0.2 rad of level a ragdoll reaches less than 0.3 m above or below its hips.
  const int count = dice.whole(2, 6);
  for (int i = 0; i < count; ++i) {
    const Vec2 hips{dice.between(-0.5f, 0.5f), 0.5f + 0.6f * real(i)};
    const float level = dice.sign() * pi / 2;
    scene.watched = add_ragdoll(
        scene,
        {.pose = {hips, level + dice.between(-0.2f, 0.2f)}, .limit = dice.between(20, 90) * degree, .number = i});
  }
  return scene;
}

Motor Vehicle::motor(float speed, float acceleration) const {
  return {-speed / wheel_radius, mass * acceleration * wheel_radius / real(scene.links.size())};
}

Vehicle vehicle(Dice& dice) {
  const float radius = dice.spread(0.2f, 0.6f);
  const int wheels = dice.whole(2, 4);
  const float wheelbase = radius * dice.between(7, 10);
  const float chassis_mass = dice.spread(50, 2000);
  const float wheel_mass = chassis_mass / dice.spread(5, 50);
  const Spring suspension{dice.between(4, 10), dice.between(0.7f, 1)};
  Scene scene;
  scene.add_ground(1);
  scene.watched =
      scene.add({.position = {0, 2 * radius}, .mass = chassis_mass}, machine_part(Box{wheelbase + radius, radius}));
  for (int i = 0; i < wheels; ++i) {
    const Vec2 hub{wheelbase * (real(i) / real(wheels - 1) - 0.5f), radius};
    scene.join(scene.watched, scene.add({.position = hub, .mass = wheel_mass}, machine_part(Circle{radius})),
               {.type = JointType::Wheel,
                .anchor = hub,
                .axis = {0, 1},
                .limits = Limits{-radius / 2, radius / 2},
                .spring = suspension});
  }
  return {scene, radius, chassis_mass + real(wheels) * wheel_mass};
}

Scene driven_vehicle(Dice& dice) {
  Vehicle car = vehicle(dice);
  const float speed = dice.between(1, 4);
  const Motor motor = car.motor(speed, dice.between(1, 3));
  for (Link& axle : car.scene.links) axle.joint.motor = motor;
  return car.scene;
}

Scene coasting_vehicle(Dice& dice) {
  const Scene standing = vehicle(dice).scene;
  const Scene scene = lifted(standing, dice.between(0.2f, 1.5f));
  const Vec2 velocity{dice.between(-10, 10), 0};
  return thrown(scene, velocity, dice.between(-0.5f, 0.5f));
}

Walker walker(Dice& dice) {
  const float leg = dice.spread(0.5f, 1.5f);
  const float crank = leg * dice.between(0.08f, 0.12f);
  const float pivot = leg * dice.between(0.5f, 0.8f);
  const float foot = 0.04f * leg;
  const float hull_mass = dice.spread(20, 500);
  const float leg_mass = hull_mass / dice.spread(10, 100);
  const float period = real(dice.whole(4, 6)) / 2;
  // Eight times what it takes to lift the whole hull.
  const Motor motor{-2 * pi / period, 8 * hull_mass * g * crank};
  const float axle_height = leg + crank + foot;

  Scene scene;
  scene.add_ground(1);
  const Index hull =
      scene.add({.position = {0, axle_height}, .mass = hull_mass}, machine_part(Box{3 * leg, 0.3f * leg}));
  for (const float x : {-1.2f * leg, 1.2f * leg}) {
    const Vec2 axle{x, axle_height};
    const Index disc = scene.add({.position = axle, .mass = leg_mass}, machine_part(Circle{1.5f * crank}));
    scene.join(hull, disc, {.anchor = axle, .motor = motor});
    for (const float side : {-1.0f, 1.0f}) {
      const Vec2 pin = axle + Vec2{0, side * crank};
      const Index shank =
          scene.add({.position = pin, .mass = leg_mass}, machine_part(Capsule{{0, -leg}, {0, leg}, foot}));
      scene.join(disc, shank, {.anchor = pin});
      scene.join(shank, hull, {.type = JointType::Wheel, .anchor = axle + Vec2{0, pivot}, .axis = {0, 1}});
    }
  }
  scene.watched = hull;
  // The legs take turns when the pins are level with the axle, where each leans by atan(crank / pivot). In between, the
  // one that stands sweeps from that lean to the opposite one, and rolls on its round foot.
  const float lean = std::atan(crank / pivot);
  return {scene, period, 4 * (crank + leg * std::sin(lean) + foot * lean)};
}

Scene walking_walker(Dice& dice) { return walker(dice).scene; }

Scene braked_walker(Dice& dice) {
  Scene scene = walker(dice).scene;
  for (Link& link : scene.links) {
    if (link.joint.motor) link.joint.motor->speed = 0;
  }
  scene = lifted(scene, dice.between(0.2f, 1));
  return thrown(scene, {dice.between(-2, 2), 0}, 0);
}

Crane crane(Dice& dice, float sway) {
  const float reach = dice.spread(3, 12);
  const Vec2 tip = turned(dice.between(20, 55) * degree, {reach, 0});
  const float length = dice.between(2, 6);
  const Vec2 cable = turned(sway, {0, -length});
  const float link_mass = dice.spread(0.5f, 5);
  const int links = dice.one_in(4) ? 0 : dice.whole(3, 24);

  Scene scene;
  const Index boom = scene.add_bar({}, tip, link_mass * dice.spread(20, 200), 0.3f);
  const Index hinge = scene.join(the_world, boom, {});
  Index last = boom;
  for (int i = 0; i < links; ++i) {
    const Vec2 top = tip + cable * real(i) / real(links);
    const Index link = scene.add_bar(top, top + cable / real(links), link_mass, 0.05f);
    scene.join(last, link, {.anchor = top});
    last = link;
  }
  scene.watched = scene.add({.position = tip + cable, .mass = link_mass * dice.spread(30, 1000)}, {.shape = Box{1, 1}});
  scene.join(last, scene.watched,
             links > 0 ? JointDef{.anchor = tip + cable}
                       : JointDef{.type = JointType::Rope, .anchor = tip, .anchor_b = tip + cable});
  const Index tie =
      scene.join(the_world, boom, {.type = JointType::Distance, .anchor = {-reach / 4, reach / 2}, .anchor_b = tip});
  return {scene, tip, length, hinge, tie};
}

Scene swinging_crane(Dice& dice) { return crane(dice, dice.between(5, 30) * degree).scene; }

Scene luffing_crane(Dice& dice) {
  Crane rig = crane(dice, 0);
  float weight = 0;
  for (const Part& part : rig.scene.parts) weight += g * part.body.mass;
  rig.scene.links.pop_back();
  // Twice what it takes to hold all the weight at the tip.
  rig.scene.links[rig.hinge].joint.motor = Motor{dice.between(0.2f, 0.6f) / norm(rig.tip), 2 * weight * rig.tip.x};
  return rig.scene;
}

Scene set_free(Scene scene) {
  for (Part& part : scene.parts) part.body.enabled = part.body.type == BodyType::Dynamic;
  std::erase_if(scene.links, [](const Link& link) { return link.a == the_world; });
  return scene;
}

Scene thrown(Scene scene, Vec2 velocity, float spin) {
  const Vec2 center = scene.parts[scene.watched].body.position;
  for (Part& part : scene.parts) {
    if (part.body.type != BodyType::Dynamic) continue;
    part.body.velocity = velocity + spin * left_of(part.body.position - center);
    part.body.angular_velocity = spin;
  }
  return scene;
}

std::vector<Family> passive_families() {
  return {{"stacks", stack},
          {"trusses", truss},
          {"welded_planks", welded_plank},
          {"sprung_arms", sprung_arm},
          {"plank_bridges", plank_bridge},
          {"ragdoll_piles", ragdoll_pile},
          {"coasting_vehicles", coasting_vehicle},
          {"braked_walkers", braked_walker},
          {"swinging_cranes", swinging_crane},
          {"clockworks", clockwork},
          {"hoists", hoist},
          {"slotted_levers", slotted_lever},
          {"floor_slides", floor_slide},
          {"soft_beams", soft_beam}};
}

std::vector<Family> all_families() {
  std::vector<Family> families = passive_families();
  families.insert(families.end(), {{"driven_vehicles", driven_vehicle},
                                   {"walkers", walking_walker},
                                   {"luffing_cranes", luffing_crane},
                                   {"tanks", tank}});
  return families;
}

std::vector<Family> calm_families() {
  return {{"stacks", stack},
          {"trusses", truss},
          {"welded_planks", welded_plank},
          {"driven_vehicles", driven_vehicle},
          {"walkers", walking_walker},
          {"swinging_cranes", swinging_crane},
          {"luffing_cranes", luffing_crane},
          {"clockworks", clockwork},
          {"hoists", hoist},
          {"slotted_levers", slotted_lever},
          {"tanks", tank}};
}

Trace trace(const Scene& scene, const Setting& setting) {
  Trial trial(scene, setting);
  Trace path{trial.position(scene.watched)};
  for (int i = 0; i < 3; ++i) {
    trial.run(0.5f);
    path.push_back(trial.position(scene.watched));
  }
  return path;
}

float difference(const Trace& a, const Trace& b) {
  float greatest = 0;
  for (Index i = 0; i < a.size(); ++i) greatest = std::max(greatest, norm(a[i] - b[i]));
  return greatest;
}

float travel(const Trace& path) { return difference(path, Trace(path.size(), path.front())); }

}  // namespace laws
