// Debug drawing that leaves out what is not in view.
#pragma once

#include "bodies/objects.hpp"
#include "carom/debug_draw.hpp"

namespace carom::core {

struct Sketch {
  const World& world;
  const Objects& objects;
  DebugDraw& draw;
  const DrawOptions& options;
  Bounds view;

  void line(Vec2 a, Vec2 b, Ink ink) const {
    if (a != b && overlaps({min(a, b), max(a, b)}, view)) draw.line(a, b, 0, ink);
  }

  void point(Vec2 position, Ink ink) const {
    if (overlaps({position, position}, view)) draw.point(position, ink);
  }
};

}  // namespace carom::core
