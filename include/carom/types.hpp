// Values and ids that every part of the API shares.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace carom {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(float k, Vec2 a) { return {k * a.x, k * a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {k * a.x, k * a.y}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
  friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
  friend constexpr Vec2& operator*=(Vec2& a, float k) { return a = a * k; }
  friend constexpr Vec2& operator/=(Vec2& a, float k) { return a = a / k; }
};

/// Stands for a point that is left out, where the origin would be a poor default.
inline constexpr Vec2 unspecified{3e38f, 3e38f};

/// A position and an angle in radians, which turns +x toward +y.
struct Pose {
  Vec2 position{};
  float angle = 0;
};

/// An upright box.
struct Bounds {
  Vec2 min{};
  Vec2 max{};
};

/// Names one thing in a world, and the same thing in its snapshots, saves and forks. An id whose thing was removed is
/// stale: the slot's next occupant has another generation. The default id names nothing.
template <class Kind>
struct Id {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Id, Id) = default;
  friend constexpr bool operator<(Id a, Id b) {
    return a.index != b.index ? a.index < b.index : a.generation < b.generation;
  }
};

class Animation;
class Body;
class Collider;
class Emitter;
class Fluid;
class Joint;
class Rope;
class SoftBody;
class Timer;
class World;
using BodyId = Id<Body>;
using ColliderId = Id<Collider>;
using JointId = Id<Joint>;
using RopeId = Id<Rope>;
using AnimationId = Id<Animation>;
using EmitterId = Id<Emitter>;
using TimerId = Id<Timer>;
using FluidId = Id<Fluid>;
using SoftBodyId = Id<SoftBody>;

/// The game's own number or pointer, handed back in events and hits.
using Tag = std::uint64_t;

/// A set of layers, one bit each. `World::layer` gives the bit for a name.
using Layers = std::uint64_t;
inline constexpr Layers default_layer = 1;
inline constexpr Layers all_layers = ~Layers{0};

/// A place in a tilemap.
struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
};

/// A collider with the body that it belongs to.
struct Party {
  BodyId body{};
  ColliderId collider{};
  Tag body_tag = 0;
  Tag collider_tag = 0;
  /// Only for a tilemap. In an `Exit`, only for a tile that reports on its own.
  std::optional<Cell> cell{};

  friend constexpr bool operator==(const Party&, const Party&) = default;
};

/// A call was refused, and changed nothing. `what()` is "argument: cause", or the cause alone.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause);
  Error(const std::string& argument, const std::string& cause);

  /// The argument or field at fault, such as `friction` or `colliders[2].shape`. May be empty.
  [[nodiscard]] std::string argument() const;
  [[nodiscard]] std::string cause() const;

 private:
  std::size_t argument_length_ = 0;
};

/// The library's version, as "major.minor.patch".
const char* version();

namespace core {
class Engine;
struct Access;
}  // namespace core

}  // namespace carom

/// Lets ids be the keys of unordered containers.
template <class Kind>
struct std::hash<carom::Id<Kind>> {
  std::size_t operator()(carom::Id<Kind> id) const noexcept {
    // Fibonacci hashing, folded so that a 32-bit size keeps both halves.
    const std::uint64_t mixed = (std::uint64_t{id.generation} << 32 | id.index) * 0x9E3779B97F4A7C15;
    return static_cast<std::size_t>(mixed ^ mixed >> 32);
  }
};
