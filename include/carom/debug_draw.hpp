// Draws what the simulation sees, through the game's own renderer.
#pragma once

#include <optional>
#include <span>

#include "carom/world.hpp"

namespace carom {

/// What a figure stands for. The renderer chooses the colours.
enum class Ink : std::uint8_t {
  Static,
  Kinematic,
  Awake,
  Asleep,
  Trigger,
  Joint,
  Contact,
  Bounds,
  Center,
  Rope,
  Path,
  Particle,
  Arcade,
  Water,
  Sand,
  SoftBody
};

/// All is in world coordinates. These may read the world; an edit throws.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;
  /// Says whose the figures that follow are. It is called for each piece of a shape, and with no ids after the last.
  virtual void owner(const Party& /*party*/) {}
  /// `angle` is its body's, so that rolling can be shown.
  virtual void circle(Vec2 center, float radius, float angle, Ink ink) = 0;
  /// Convex, winding by positive angles, and grown by `radius`. A concave polygon comes as its pieces.
  virtual void polygon(std::span<const Vec2> corners, float radius, Ink ink) = 0;
  /// A capsule where `radius` is not 0.
  virtual void line(Vec2 a, Vec2 b, float radius, Ink ink) = 0;
  /// A mark whose size is the renderer's choice.
  virtual void point(Vec2 position, Ink ink) = 0;
};

struct DrawOptions {
  bool shapes = true;
  bool joints = true;
  /// For each pair of solids that touched at the end of the last step, a point and the normal.
  bool contacts = false;
  bool bounds = false;
  /// The centres of mass of dynamic bodies.
  bool centers = false;
  bool ropes = true;
  /// The lines that bodies are following.
  bool paths = true;
  bool particles = true;
  /// Leaves out whatever is wholly outside it.
  std::optional<Bounds> view{};
  /// Leaves out the shapes and the bounds of the colliders and tiles that a query with this filter would not see.
  std::optional<Filter> filter{};
  /// Each particle as a circle.
  bool fluids = true;
  /// Each triangle as a polygon.
  bool soft_bodies = true;
};

/// Shapes come first, in the order of their colliders' ids; then bounds, joints, contacts, centres, paths, ropes,
/// particles, fluids and soft bodies.
void debug_draw(const World& world, DebugDraw& draw, const DrawOptions& options = {});

}  // namespace carom
