// A scene is written once, in metres with y up. A trial plays it at any step rate, in any units, mirrored, turned or
// on a moving deck, and answers in the scene's own coordinates.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <numbers>
#include <ostream>
#include <vector>

#include "carom/world.hpp"

namespace laws {

using namespace carom;

inline constexpr float g = 9.8f;
inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float degree = pi / 180;
inline constexpr float millimeter = 0.001f;
/// A pixel at 100 units a metre: what a player can just see.
inline constexpr float centimeter = 0.01f;

constexpr float real(std::integral auto count) { return static_cast<float>(count); }
constexpr float squared(float x) { return x * x; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 left_of(Vec2 v) { return {-v.y, v.x}; }
inline float norm(Vec2 v) { return std::hypot(v.x, v.y); }
inline Vec2 turned(float angle, Vec2 v) { return std::cos(angle) * v + std::sin(angle) * left_of(v); }

/// A place in `Scene::parts` or `Scene::links`.
using Index = std::size_t;
inline constexpr Index the_world = std::numeric_limits<Index>::max();

struct Part {
  BodyDef body{};
  /// A circle, a box, a capsule or a segment.
  ColliderDef collider{};
};

struct Link {
  Index a = the_world;
  Index b = 0;
  JointDef joint{};
};

struct Scene {
  Vec2 gravity{0, -g};
  std::vector<Part> parts{};
  std::vector<Link> links{};
  /// The part whose path tells most about the scene: the top crate, the chassis, the load.
  Index watched = 0;

  Index add(const BodyDef& body, const ColliderDef& collider);
  Index add_static(Vec2 position, const ColliderDef& collider, float angle = 0);
  /// Its top is at y = 0.
  Index add_ground(float friction = 0.5f, float restitution = 0);
  /// A box from one point to another, which collides with nothing.
  Index add_bar(Vec2 from, Vec2 to, float mass, float thickness = 0.08f);
  /// An anchor that is left out is at the scene's origin.
  Index join(Index a, Index b, const JointDef& joint);
  /// Adds all of another scene, moved by `offset`.
  void include(const Scene& other, Vec2 offset = {});
};

/// How a scene is played.
struct Setting {
  int hertz = 60;
  /// 100 units a metre, with y down.
  bool in_pixels = false;
  bool can_sleep = true;
  bool mirrored = false;
  /// Gravity turns too.
  int quarter_turns = 0;
  /// Multiplies every length, gravity included, so that the motion is the same but for its size.
  float magnification = 1;
  /// Added to every velocity. What was static becomes kinematic.
  Vec2 deck_velocity{};
};

std::ostream& operator<<(std::ostream& out, const Setting& setting);

/// Sums over the dynamic parts.
struct Totals {
  float mass = 0;
  Vec2 center{};
  Vec2 momentum{};
  /// These two are about `center`.
  float inertia = 0;
  float angular_momentum = 0;
  float kinetic_energy = 0;
  /// Kinetic and gravitational. What springs hold is left out.
  float energy = 0;
};

class Trial {
 public:
  Trial(const Scene& scene, const Setting& setting);

  /// Its parts and links are numbered after those that are there.
  void include(const Scene& scene);
  void set_motor(Index link, Motor motor);
  void apply_impulse(Index part, Vec2 impulse, Vec2 point);

  /// Calls `watch` after each step.
  template <class Watch>
  void run(float seconds, Watch watch) {
    for (long step = std::lround(seconds / dt()); step > 0; --step) {
      world_.step(dt());
      watch();
    }
  }
  void run(float seconds) {
    run(seconds, [] {});
  }
  /// Runs, and answers the greatest value that `measure` had after any step.
  template <class Measure>
  float greatest(float seconds, Measure measure) {
    float most = -std::numeric_limits<float>::infinity();
    run(seconds, [&] {
      const float value = measure();
      if (std::isnan(value) || value > most) most = value;
    });
    return most;
  }
  /// Runs, and answers how far any part got from where the scene put it.
  float farthest_move(float seconds);
  /// Runs, and answers how far above its final height a falling part got after it first moved up.
  float rebound(Index part, float seconds);

  [[nodiscard]] float dt() const { return 1 / real(setting_.hertz); }
  [[nodiscard]] float time() const { return static_cast<float>(world_.time()); }
  [[nodiscard]] Vec2 gravity() const { return scene_.gravity; }
  [[nodiscard]] const World& world() const { return world_; }
  /// In the world's own units.
  [[nodiscard]] Body body(Index part) const { return part == the_world ? deck_ : bodies_[part]; }

  [[nodiscard]] Vec2 position(Index part) const;
  /// From -pi to pi.
  [[nodiscard]] float angle(Index part) const;
  [[nodiscard]] Vec2 velocity(Index part) const;
  [[nodiscard]] float spin(Index part) const;
  [[nodiscard]] float inertia(Index part) const;
  [[nodiscard]] float coordinate(Index link) const;
  /// What the joint exerts on its `b`.
  [[nodiscard]] Vec2 reaction_force(Index link) const;
  [[nodiscard]] float reaction_torque(Index link) const;
  /// The sum of the normal forces on a part in the last step.
  [[nodiscard]] float contact_force(Index part) const;
  [[nodiscard]] Totals totals() const;
  /// How far the worst joint is from holding its anchors, its axis, its length or its limits of travel.
  [[nodiscard]] float widest_gap() const;
  /// The angle by which the worst hinge is beyond a limit.
  [[nodiscard]] float worst_overbend() const;

 private:
  /// A joint with its anchors in the coordinates of its bodies.
  struct Fastening {
    Joint joint;
    Vec2 local_a;
    Vec2 local_b;
  };

  void add_part(const Part& part);
  void add_link(const Link& link);
  [[nodiscard]] float gap(Index link) const;
  [[nodiscard]] Vec2 into_world(Vec2 vector) const;
  [[nodiscard]] Vec2 out_of_world(Vec2 vector) const;
  [[nodiscard]] Vec2 point_into_world(Vec2 point) const;
  [[nodiscard]] Vec2 point_out_of_world(Vec2 point) const;
  [[nodiscard]] ColliderDef into_world(ColliderDef collider) const;
  [[nodiscard]] Motor into_world(Motor motor, JointType type) const;

  Setting setting_;
  /// From the scene to the world: y is multiplied by `handedness_`, then all is turned and scaled.
  float handedness_;
  int quarter_turns_;
  float scale_;
  Scene scene_;
  World world_;
  /// Has no collider, and stands for the world in joints where the deck moves.
  Body deck_;
  std::vector<Body> bodies_;
  std::vector<Fastening> fastenings_;
};

}  // namespace laws
