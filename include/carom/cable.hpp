// Cables: heavy ropes that do not stretch, made of short bodies and hinges.
#pragma once

#include <vector>

#include "carom/rope.hpp"

namespace carom {

struct CableDef {
  /// As a rope's. With a loose tail it ends at the last of `points`, or else hangs straight down.
  RopeEnd head{};
  RopeEnd tail{.loose = true};
  /// In the world: the way that it first takes between its ends, such as over a beam.
  std::vector<Vec2> points{};
  /// With 0 it is as long as that way. With more, and without `points`, it hangs slack.
  float length = 0;
  /// Of one link. Otherwise 0.2 m. A cable has at most 10,000 links.
  std::optional<float> link_length{};
  /// Otherwise 2 cm.
  std::optional<float> radius{};
  /// In kg for each metre of its length.
  float linear_density = 0.2f;
  float friction = 0.5f;
  /// It parts under more tension than this. With 0 it never does.
  float break_force = 0;
  Layers layer = default_layer;
  Layers mask = all_layers;
  /// For its bodies, colliders and joints.
  Tag tag = 0;
};

/// Both lists run from the head to the tail. The joints include those that tie its ends.
struct Cable {
  std::vector<BodyId> links{};
  std::vector<JointId> joints{};
};

}  // namespace carom
