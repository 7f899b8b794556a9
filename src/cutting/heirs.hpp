// Hands what was fastened to a body on to its pieces.
#pragma once

#include "cutting/breakup.hpp"

namespace carom::core {

class Heirs {
 public:
  /// Call before the body changes.
  Heirs(const Objects& objects, const Breakup& breakup);

  /// Joints, ropes and children without colliders each go with the piece that holds them, or else that is nearest.
  /// What was fastened in matter that is gone comes off. The pieces ignore what the original does.
  void hand_over(Edit& edit, std::span<const BodyId> pieces) const;

 private:
  [[nodiscard]] u32 heir_of(const Objects& objects, Vec2 point, std::span<const BodyId> pieces) const;
  void hand_over_joints(Edit& edit, std::span<const BodyId> pieces) const;

  u32 owner_;
  bool was_free_;
  Transform frame_;
  /// Those that were cut, as they were.
  std::vector<Outline> outlines_;
  /// In the world: for a body that does not move freely, all that has changed.
  Bounds reach_ = empty_bounds;
};

}  // namespace carom::core
