// The families with gears, racks, pulleys, slots, friction and drive joints.
#include "laws/families.hpp"

namespace laws {

Scene clockwork(Dice& dice) {
  Scene scene;
  const float radius = dice.spread(0.1f, 0.5f);
  const Index pinion = scene.add({.mass = dice.spread(0.5f, 5)}, {.shape = Circle{radius}, .mask = 0});
  scene.join(the_world, pinion, {});
  const Vec2 beside{radius + 0.1f, 0};
  scene.watched = scene.add({.position = beside, .mass = dice.spread(1, 100)}, {.shape = Box{0.2f, 4}, .mask = 0});
  scene.join(the_world, scene.watched, {.type = JointType::Prismatic, .anchor = beside, .axis = {0, 1}});
  scene.join(scene.watched, pinion, {.type = JointType::Rack, .axis = {0, 1}, .ratio = -radius});
  Index last = pinion;
  for (int stage = dice.whole(1, 4); stage > 0; --stage) {
    const Vec2 axle{-real(stage), 0};
    const Index wheel = scene.add({.position = axle, .mass = dice.spread(0.5f, 5)}, {.shape = Circle{0.3f}, .mask = 0});
    scene.join(the_world, wheel, {.anchor = axle});
    scene.join(last, wheel, {.type = JointType::Gear, .ratio = -dice.spread(0.3f, 3)});
    last = wheel;
  }
  return scene;
}

Scene hoist(Dice& dice) {
  Scene scene;
  const Vec2 left{-3, 20};
  const Vec2 right{3, 20};
  const Vec2 first = left + turned(dice.between(-15, 15) * degree, {0, -40});
  const Vec2 second = right + turned(dice.between(-15, 15) * degree, {0, -40});
  const Index light = scene.add({.position = first, .mass = 1}, {.shape = Box{0.5f, 0.5f}, .mask = 0});
  scene.watched = scene.add({.position = second, .mass = dice.spread(1, 100)}, {.shape = Box{0.5f, 0.5f}, .mask = 0});
  scene.join(light, scene.watched,
             {.type = JointType::Pulley,
              .anchor = first,
              .anchor_b = second,
              .ratio = dice.spread(0.5f, 2),
              .ground_a = left,
              .ground_b = right});
  return scene;
}

Scene slotted_lever(Dice& dice) {
  Scene scene;
  const Vec2 pin = turned(dice.between(-60, -20) * degree, {dice.between(0.3f, 0.8f), 0});
  const Vec2 pivot{0, dice.between(1.2f, 2)};
  const Index crank = scene.add_bar({}, pin, dice.spread(1, 20));
  scene.watched = scene.add_bar(pivot, pivot + 1.5f * (pin - pivot), dice.spread(1, 20));
  scene.join(the_world, crank, {});
  scene.join(the_world, scene.watched, {.anchor = pivot});
  scene.join(scene.watched, crank, {.type = JointType::Slot, .anchor = pin, .axis = pin - pivot});
  return scene;
}

Scene floor_slide(Dice& dice) {
  Scene scene{.gravity = {}};
  for (int crate = dice.whole(1, 4); crate > 0; --crate) {
    const float mass = dice.spread(1, 100);
    const Vec2 place{0, 30 * real(crate)};
    const Vec2 velocity = dice.vector(1, 6);
    scene.watched =
        scene.add({.position = place, .velocity = velocity, .angular_velocity = dice.between(-5, 5), .mass = mass},
                  {.shape = Box{1, 1}});
    scene.join(
        the_world, scene.watched,
        {.type = JointType::Friction, .anchor = place, .max_force = mass * dice.between(2, 8), .max_torque = mass});
  }
  return scene;
}

Scene tank(Dice& dice) {
  Scene scene{.gravity = {}};
  const float mass = dice.spread(100, 10000);
  scene.watched = scene.add({.mass = mass}, {.shape = Box{3, 2}});
  const Index turret = scene.add_bar({}, {2, 0}, mass / dice.spread(5, 50));
  scene.join(scene.watched, turret, {.motor = Motor{dice.between(-1, 1), 10 * mass}});
  scene.join(the_world, scene.watched,
             {.type = JointType::Drive,
              .max_force = mass * dice.between(3, 10),
              .max_torque = 10 * mass,
              .velocity = dice.vector(1, 5),
              .angular_velocity = dice.between(-1, 1)});
  return scene;
}

Scene soft_beam(Dice& dice) {
  Scene scene = cantilever(dice.whole(1, 6), 3, dice.spread(1, 100));
  const Spring give{dice.spread(3, 100), dice.between(0, 1)};
  const Spring bend{dice.spread(5, 100), dice.between(0, 1)};
  for (Link& link : scene.links) {
    link.joint.linear_spring = give;
    link.joint.spring = bend;
  }
  return scene;
}

}  // namespace laws
