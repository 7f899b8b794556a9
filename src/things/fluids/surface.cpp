// The outline of a fluid: marching squares over a smooth sum of its particles, on a grid that exists only near them.
#include <map>

#include "things/fluids/fluids.hpp"

namespace carom::core {

namespace {

/// In spacings: the side of a square, and how far a particle counts.
constexpr double square_side = 0.75;
constexpr double blob_radius = 1.5;
/// The sum of (1 - (r / blob_radius)^2)^2 half a spacing above a flat surface.
constexpr float surface_level = 1.0f;
/// A lone particle sums to 1, and must still show.
constexpr float lone_weight = 1.35f;

class SurfaceGrid {
 public:
  using Key = std::pair<i64, i64>;

  SurfaceGrid(std::span<const FluidParticle> particles, float spacing) : side_(square_side * wide(spacing)) {
    constexpr double reach = blob_radius / square_side;
    for (const FluidParticle& particle : particles) {
      const Point at = wide(particle.position) / side_;
      for (auto row = static_cast<i64>(std::ceil(at.y - reach)); static_cast<double>(row) < at.y + reach; ++row) {
        for (auto column = static_cast<i64>(std::ceil(at.x - reach)); static_cast<double>(column) < at.x + reach;
             ++column) {
          const Point apart = Point{static_cast<double>(column), static_cast<double>(row)} - at;
          const double near = 1 - dot(apart, apart) / (reach * reach);
          if (near > 0)
            block_at({row, column}).sums[place_in_block({row, column})] += lone_weight * narrow(near * near);
        }
      }
    }
  }

  // Each outline is found at a grid point that is inside, and whose neighbour toward -y is not.
  std::vector<Contour> trace() {
    std::vector<Contour> outlines;
    for (auto& [corner, block] : blocks_) {
      for (u32 place = 0; place < block.sums.size(); ++place) {
        const Key point{corner.first * block_side + place / block_side,
                        corner.second * block_side + place % block_side};
        if (block.sums[place] > surface_level && (block.passed >> place & 1) == 0 &&
            sum_at({point.first - 1, point.second}) <= surface_level)
          outlines.push_back(follow(point));
      }
    }
    return outlines;
  }

 private:
  static constexpr i64 block_side = 8;
  struct Block {
    std::array<float, block_side * block_side> sums{};
    u64 passed = 0;
  };

  static Key block_of(Key point) { return {point.first >> 3, point.second >> 3}; }
  static u32 place_in_block(Key point) { return static_cast<u32>((point.first & 7) * block_side + (point.second & 7)); }

  Block& block_at(Key point) {
    if (last_ == nullptr || block_of(point) != last_key_) last_ = &blocks_[last_key_ = block_of(point)];
    return *last_;
  }
  [[nodiscard]] float sum_at(Key point) const {
    const auto found = blocks_.find(block_of(point));
    return found == blocks_.end() ? 0 : found->second.sums[place_in_block(point)];
  }

  Contour follow(Key start) {
    Contour outline;
    Key point = start;
    // Along rows and columns.
    Key way{0, 1};
    do {
      if (way.second == 1) block_at(point).passed |= u64{1} << place_in_block(point);
      const Key out{-way.second, way.first};
      const float inner = sum_at(point);
      const double share =
          wide((inner - surface_level) / (inner - sum_at({point.first + out.first, point.second + out.second})));
      const auto along = [&](i64 whole, i64 step) {
        return narrow(side_ * (static_cast<double>(whole) + share * static_cast<double>(step)));
      };
      outline.points.push_back({along(point.second, out.second), along(point.first, out.first)});
      const Key ahead{point.first + way.first, point.second + way.second};
      const Key across{ahead.first + out.first, ahead.second + out.second};
      if (sum_at(ahead) <= surface_level) {
        way = {-out.first, -out.second};
      } else if (sum_at(across) > surface_level) {
        point = across;
        way = out;
      } else {
        point = ahead;
      }
    } while (point != start || way.second != 1);
    return outline;
  }

  double side_;
  std::map<Key, Block> blocks_;
  Block* last_ = nullptr;
  Key last_key_{};
};

}  // namespace

std::vector<Contour> outlines_around(std::span<const FluidParticle> particles, float spacing) {
  return SurfaceGrid(particles, spacing).trace();
}

}  // namespace carom::core
