// Draws a world: its shapes, and what helps a person to read them.
#pragma once

#include <map>

#include "render/camera.hpp"

namespace carom::render {

struct NamedPlace {
  std::string name;
  Bounds bounds;
};

/// What a level holds besides its colliders, in the world's coordinates. It is drawn faintly.
struct Backdrop {
  std::vector<Bounds> cells{};
  /// A single point is a marker.
  std::vector<std::vector<Vec2>> lines{};
  /// Cells that are not rectangles.
  std::vector<std::vector<Vec2>> areas{};
};

/// Where the moving bodies have been.
class Trails {
 public:
  /// Each keeps its last `most_points`.
  explicit Trails(std::size_t most_points) : most_points_(most_points) {}

  void observe(const World& world);
  void draw(Drawing& drawing, const Camera& camera, float weight) const;

 private:
  struct Trail {
    Color color{};
    std::vector<Vec2> points{};
  };

  std::size_t most_points_;
  std::map<BodyId, Trail> trails_;
};

struct Extras {
  bool contacts = false;
  const Trails* trails = nullptr;
  const Backdrop* backdrop = nullptr;
  std::vector<NamedPlace> labels{};
  /// In the corner.
  std::string caption{};
  /// And the ruler.
  bool grid = true;
  std::map<BodyId, Color> colors{};
};

/// How much heavier than usual strokes and letters are in a drawing of this size.
float weight_of(const Drawing& drawing);

void draw_world(Drawing& drawing, const World& world, const Camera& camera, const Extras& extras);

}  // namespace carom::render
