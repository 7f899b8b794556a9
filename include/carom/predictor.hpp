// A body's exact future, for aiming lines and AI.
#pragma once

#include "carom/world.hpp"

namespace carom {

/// Valid until its predictor is used again.
struct Prediction {
  /// The pose now, and after each step.
  std::span<const Pose> path{};
  /// The `Enter` events of the body's colliders, with its side as `a`.
  std::span<const Event> hits{};
};

/// Steps a copy of the whole world on the calling thread, and keeps the copy's memory for the next time.
///
/// The copy asks a copy of the world's pre-solve callback. That is exact for one that goes by its argument alone; one
/// that reads the world sees the present, so have `what_if` give the copy one that reads the copy.
class Predictor {
 public:
  /// Edits the copy that it is given, such as by firing a shot, and returns the body to follow. Handles belong to the
  /// real world, and an edit through one throws: use `copy.body(id)`.
  using WhatIf = std::function<BodyId(World& copy)>;

  Prediction predict(const World& world, BodyId body, int steps, float dt);
  Prediction predict(const World& world, const WhatIf& what_if, int steps, float dt);

  /// A cheap aiming line: moves one body alone, while all else stands still as a wall. It costs by what the path comes
  /// near, and asks no callback. The body's joints and children are left out.
  Prediction aim(const World& world, BodyId body, int steps, float dt);
  /// The same for a body that has not been added. In the hits it has no ids.
  Prediction aim(const World& world, const BodyDef& body, const std::vector<ColliderDef>& colliders, int steps,
                 float dt);

 private:
  Prediction aim_alone(const World& world, const BodyDef& body, const std::vector<ColliderDef>& colliders,
                       Body original, int steps, float dt);

  std::optional<World> copy_;
  std::vector<Pose> path_;
  std::vector<Event> hits_;
};

}  // namespace carom
