// Families of scenes, each member drawn from a seed. In all of them restitution is 0, springs start unstretched, and
// nothing that collides starts overlapping.
#pragma once

#include <utility>

#include "laws/seeds.hpp"

namespace laws {

/// Up to four crates fall flat on up to two others. Their masses are up to 100 to 1.
Scene stack(Dice& dice);
/// A bridge of pinned triangles, on a pin at the origin and a pin or a roller at the same height.
Scene truss(Dice& dice);
/// A plank of welded pieces falls half a metre onto two posts.
Scene welded_plank(Dice& dice);
/// Bars welded to one another at any angle, starting from the origin. Nothing holds it.
Scene welded_shape(Dice& dice);
/// A level arm of links on sprung hinges, from soft to very stiff and from undamped to critically damped.
Scene sprung_arm(Dice& dice);
/// Balls fall on a slack bridge of hinged planks.
Scene plank_bridge(Dice& dice);
/// Ragdolls fall on one another in a pit.
Scene ragdoll_pile(Dice& dice);
/// One ragdoll, with nothing around it.
Scene ragdoll(Dice& dice);

/// A chassis on two to four sprung wheels, whose joints are the scene's links. It stands on the ground without motors.
struct Vehicle {
  Scene scene;
  float wheel_radius = 0;
  float mass = 0;

  /// The motor with which each wheel takes its share of reaching `speed` at about `acceleration`.
  [[nodiscard]] Motor motor(float speed, float acceleration) const;
};
Vehicle vehicle(Dice& dice);
Scene driven_vehicle(Dice& dice);
/// It is dropped askew at speed, and rolls on.
Scene coasting_vehicle(Dice& dice);

/// A hull on two cranks. Each crank carries two opposite legs, whose tops slide through a pivot on the hull.
struct Walker {
  Scene scene;
  /// The time of one turn of the cranks, and how far it takes the hull if no foot slips.
  float period = 0;
  float stride = 0;
};
Walker walker(Dice& dice);
Scene walking_walker(Dice& dice);
/// It is dropped with brakes in place of its motors.
Scene braked_walker(Dice& dice);

/// A boom that is hinged at the origin and held by a tie. From its tip a rope or a chain carries a load of up to 1,000
/// times a link.
struct Crane {
  Scene scene;
  Vec2 tip{};
  float cable_length = 0;
  Index hinge = 0;
  /// The last of the links.
  Index tie = 0;
};
/// `sway` is the angle from the vertical at which the cable starts.
Crane crane(Dice& dice, float sway);
Scene swinging_crane(Dice& dice);
/// A motor in place of the tie raises the boom.
Scene luffing_crane(Dice& dice);

/// A weight on a rack drives a train of up to four gears.
Scene clockwork(Dice& dice);
/// Two weights, up to 100 to 1, swing from a rope over two pulleys with a ratio.
Scene hoist(Dice& dice);
/// A swinging crank has its pin in the slot of a hinged lever.
Scene slotted_lever(Dice& dice);
/// Crates slide and spin to a stop on the floor of a top-down game.
Scene floor_slide(Dice& dice);
/// A drive joint drives a hull with a turret over that floor.
Scene tank(Dice& dice);
/// A level beam on welds that give and bend.
Scene soft_beam(Dice& dice);

using Edge = std::pair<Index, Index>;
/// A bar for each edge, hinged to all that it meets, and to the world at the `fixed` points.
Scene pinned_frame(const std::vector<Vec2>& points, const std::vector<Edge>& edges, const std::vector<Index>& fixed,
                   const std::function<float()>& bar_mass);
/// The edges that make a strip of triangles of `count` points: each to the next two.
std::vector<Edge> triangle_strip(Index count);
/// A level beam of equal welded pieces, welded to the world at the origin by its first link. Its tip is watched.
Scene cantilever(int pieces, float length, float mass);
/// Discs that spin on pins.
Scene pinwheels(int count);

struct RagdollDef {
  /// Of its hips.
  Pose pose{};
  Vec2 velocity{};
  /// The angle through which each joint bends either way.
  float limit = 30 * degree;
  /// Ragdolls of different numbers collide, and none collides with itself.
  int number = 0;
};
/// Ten capsules, 1.75 m tall and 70 kg. Answers the trunk.
Index add_ragdoll(Scene& scene, const RagdollDef& definition);

/// The scene without what is static, and without its joints to the world.
Scene set_free(Scene scene);
/// Gives all that is dynamic the motion of one rigid body, which turns about the watched part.
Scene thrown(Scene scene, Vec2 velocity, float spin);

struct Family {
  const char* name;
  Scene (*draw)(Dice&);
};
inline std::ostream& operator<<(std::ostream& out, const Family& family) { return out << family.name; }

std::vector<Family> all_families();
/// Those without a motor that runs.
std::vector<Family> passive_families();
/// Those that are not chaotic, so that two runs of a member may be compared by their paths.
std::vector<Family> calm_families();

/// Where the watched part is at the start and after each half second, for a second and a half.
using Trace = std::vector<Vec2>;
Trace trace(const Scene& scene, const Setting& setting);
/// The greatest distance between the two at the same time.
float difference(const Trace& a, const Trace& b);
/// The greatest distance from its start.
float travel(const Trace& path);

}  // namespace laws
