#include "props.hpp"

#include <cmath>

namespace platformer {

using namespace carom;

// It is a little denser than the hero, who therefore floats.
void add_pool(World& world, Vec2 center, Vec2 size) {
  world.add({.type = BodyType::Static, .position = center},
            {.shape = Box{size.x, size.y}, .zone = Zone{.drag = 2, .density = 2.4f}, .tag = Water});
}

void add_swing(World& world, Vec2 pivot, Vec2 end) {
  const Body ring = world.add({.position = end, .mass = 0.01f}, {.shape = Circle{9}, .trigger = true, .tag = Ring});
  const float length = std::hypot(end.x - pivot.x, end.y - pivot.y);
  world.add_rope({.head = {.point = pivot},
                  .tail = {.body = ring},
                  .segments = 8,
                  .segment_length = length / 8,
                  .gravity = 300,
                  .iterations = 20,
                  .max_length = length});
}

// It weighs five times as much as the hero.
Body add_cart(World& world, Vec2 ground) {
  const Body cart = world.add({.position = ground - Vec2{0, 24}, .mass = 0.4f}, {.shape = Box{64, 28}, .tag = Cart});
  for (const float x : {-22.f, 22.f}) {
    const Vec2 axle = ground + Vec2{x, -9};
    const Body wheel = world.add({.position = axle, .mass = 0.05f}, {.shape = Circle{9}, .tag = Cart});
    world.add_joint({.a = cart, .b = wheel, .anchor = axle});
  }
  return cart;
}

}  // namespace platformer
