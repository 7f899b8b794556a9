// Ropes: chains of points that hang, swing and may hold their two ends together.
#pragma once

#include <optional>
#include <span>

#include "carom/joint.hpp"

namespace carom {

struct RopeEnd {
  /// The default id stands for the world itself. An end comes loose when its body is removed.
  BodyId body{};
  /// In the body's own coordinates, or else in the world's.
  Vec2 point{};
  /// Is not pinned to anything. A loose head still says where a new rope starts.
  bool loose = false;
  /// The tether leaves this arcade body where it is, as while the player drags it, and the other end yields.
  bool held = false;
};

struct RopeDef {
  RopeEnd head{};
  RopeEnd tail{.loose = true};
  /// From 1 to a million. There is one node more.
  int segments = 10;
  /// Otherwise 0.3 m.
  std::optional<float> segment_length{};
  /// Toward down. Otherwise 15 m/s².
  std::optional<float> gravity{};
  /// The share of its motion that a node keeps in each step.
  float damping = 0.98f;
  /// Makes that the share kept in each 1/60 s, so that the rope moves alike at any step rate.
  bool timed_damping = false;
  /// More of them, up to 1,000, make it stretch less.
  int iterations = 3;
  /// Above 0, a tether keeps two pinned ends at most this far apart. The nodes themselves never pull on a body.
  float max_length = 0;
  /// A new rope starts on the line from its head to its pinned tail, and not hanging straight down.
  bool straight = false;
  /// The layers of the solids that it lies on and drapes over. It passes through the bodies at its ends.
  Layers mask = 0;
  /// How far the nodes keep from those solids. Otherwise 2 cm.
  std::optional<float> radius{};
  Tag tag = 0;
};

struct RopeNode {
  Vec2 position{};
  /// Where it was before the last step.
  Vec2 previous{};
};

/// A handle to a rope: cheap to copy, and usable while its world lives. Calls on a stale one throw `Error`.
class Rope {
 public:
  Rope() = default;

  [[nodiscard]] RopeId id() const { return id_; }
  operator RopeId() const { return id_; }
  friend bool operator==(const Rope&, const Rope&) = default;
  [[nodiscard]] bool exists() const;
  void remove() const;

  [[nodiscard]] Tag tag() const;
  /// From the head to the tail. Valid until the world next changes.
  [[nodiscard]] std::span<const RopeNode> nodes() const;
  /// Its settings as they are now, with none left open.
  [[nodiscard]] RopeDef definition() const;
  /// Changes any of them. The rope keeps its shape and its motion, also with another number of segments.
  void set_definition(const RopeDef& definition) const;
  /// The sum of its segments' lengths at rest.
  [[nodiscard]] float length() const;
  /// Reels it in or pays it out: the segments share the length, and a tether takes it as its own.
  void set_length(float length) const;
  /// The rope joint through which its tether pulls on dynamic bodies. If that breaks or is removed, so is the tether.
  [[nodiscard]] Joint tether() const;

  /// The inner node nearest to where a stroke first crosses the rope, counting from its head.
  [[nodiscard]] std::optional<int> crossing(Vec2 from, Vec2 to) const;
  /// Parts it at an inner node and ends its tether. It keeps the head, and the rope that is returned has the tail.
  Rope cut(int node) const;

 private:
  friend struct core::Access;
  core::Engine* engine_ = nullptr;
  RopeId id_{};
  std::uint32_t timeline_ = 0;
};

}  // namespace carom
