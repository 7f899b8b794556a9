// A world with one moving body, into which another world's colliders are copied as walls when the body comes near.
#pragma once

#include <set>

#include "state/engine.hpp"

namespace carom::core {

class FrozenWorld {
 public:
  /// `original` is the body of `real` that the moving one stands for, if any.
  FrozenWorld(const World& real, const BodyDef& body, const std::vector<ColliderDef>& colliders, Body original);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Body body() const { return body_; }
  void step(float dt);
  /// Gives an event the ids and the step that it would have in the real world.
  void translate(Event& event) const;

 private:
  void copy_pending_state();
  ColliderId copy_wall(u32 collider);

  const State& real_;
  BodyId original_;
  World world_;
  Body body_;
  std::vector<Collider> colliders_;
  std::set<u32> seen_;
  /// By collider of this world. Nothing is removed from it, so those count up.
  std::vector<std::pair<BodyId, ColliderId>> real_ids_;
};

}  // namespace carom::core
