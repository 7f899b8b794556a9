// The regions of a bitmap and of a height field.
#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/regions/flattening.hpp"

namespace carom::core {

namespace {

constexpr std::size_t most_pixels = std::size_t{1} << 28;

// Douglas and Peucker's method, on the points from `first` to `last`, which may be one past the end.
void keep_salient(const PointLoop& loop, u32 first, u32 last, double tolerance, std::vector<bool>& kept) {
  std::vector<std::pair<u32, u32>> spans{{first, last}};
  while (!spans.empty()) {
    const auto [from, to] = spans.back();
    spans.pop_back();
    const Point a = loop[from];
    const Point b = loop[to % loop.size()];
    u32 farthest = none;
    double most = tolerance;
    for (u32 i = from + 1; i < to; ++i) {
      const double distance = length(loop[i] - between(a, b, nearest_fraction(a, b, loop[i])));
      if (distance > most) std::tie(most, farthest) = std::pair(distance, i);
    }
    if (farthest == none) continue;
    kept[farthest] = true;
    spans.emplace_back(from, farthest);
    spans.emplace_back(farthest, to);
  }
}

/// Walks the cracks between solid and empty pixels, with the solid on its left.
class CrackFollower {
 public:
  explicit CrackFollower(const Bitmap& bitmap)
      : bitmap_(bitmap),
        width_(static_cast<int>(bitmap.width)),
        height_(static_cast<int>(bitmap.pixels.size() / bitmap.width)),
        passed_(bitmap.pixels.size()) {}

  Region trace() {
    Region region;
    std::size_t points = 0;
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (!is_solid({x, y}) || is_solid({x, y - 1}) || passed_[index_of({x, y})]) continue;
        points += region.outlines.emplace_back(simplified(cracks_from({x, y}))).points.size();
        check_count("points of a bitmap's outlines", points, most_region_points);
      }
    }
    return region;
  }

 private:
  /// A side of a solid pixel.
  struct Crack {
    Node pixel;
    Node way;
  };

  [[nodiscard]] std::size_t index_of(Node pixel) const { return static_cast<std::size_t>(pixel.y) * width_ + pixel.x; }
  [[nodiscard]] bool is_within(Node pixel) const {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < width_ && pixel.y < height_;
  }
  [[nodiscard]] bool is_solid(Node pixel) const {
    return is_within(pixel) && bitmap_.pixels[index_of(pixel)] >= bitmap_.threshold;
  }

  // Pixels that share only a corner hang together, so a diagonal line is a wall.
  std::vector<Crack> cracks_from(Node start) {
    std::vector<Crack> cracks;
    Crack crack{start, {1, 0}};
    do {
      cracks.push_back(crack);
      const auto [pixel, way] = crack;
      if (way.x == 1) passed_[index_of(pixel)] = true;
      const Node ahead{pixel.x + way.x, pixel.y + way.y};
      const Node across{ahead.x + way.y, ahead.y - way.x};
      crack = is_solid(across)  ? Crack{across, {way.y, -way.x}}
              : is_solid(ahead) ? Crack{ahead, way}
                                : Crack{pixel, {-way.y, way.x}};
    } while (crack.pixel != start || crack.way.x != 1);
    return cracks;
  }

  // A pixel's value is the share of it that is covered, so an anti-aliased edge lies between the cracks.
  [[nodiscard]] Point middle_of(const Crack& crack) const {
    const Node out{crack.way.y, -crack.way.x};
    const Node beyond{crack.pixel.x + out.x, crack.pixel.y + out.y};
    const double inner = bitmap_.pixels[index_of(crack.pixel)];
    const double outer = is_within(beyond) ? bitmap_.pixels[index_of(beyond)] : 0;
    const bool is_sharp = !is_within(beyond) || bitmap_.threshold != Bitmap{}.threshold;
    return wide(crack.pixel) + Point{0.5, 0.5} + (is_sharp ? 0.5 : (inner + outer) / 255 - 0.5) * wide(out);
  }

  // A staircase is a slope. A corner is meant where both of its sides run straight on, or where the crack turns back.
  [[nodiscard]] Contour simplified(const std::vector<Crack>& cracks) const {
    const std::size_t count = cracks.size();
    PointLoop loop;
    std::vector<bool> kept;
    for (std::size_t i = 0; i < count; ++i) {
      const auto way = [&](std::size_t later) { return wide(cracks[(i + count + later - 1) % count].way); };
      const Point middle = middle_of(cracks[i]);
      loop.push_back(middle);
      kept.push_back(false);
      if (way(1) == way(2)) continue;
      if ((way(0) == way(1) && way(2) == way(3)) || way(0) == -way(2) || way(1) == -way(3)) {
        loop.push_back(middle + dot(middle_of(cracks[(i + 1) % count]) - middle, way(1)) * way(1));
        kept.push_back(true);
      }
    }
    const auto first = std::find(kept.begin(), kept.end(), true) - kept.begin();
    std::rotate(loop.begin(), loop.begin() + first, loop.end());
    std::rotate(kept.begin(), kept.begin() + first, kept.end());
    kept[0] = true;
    const auto size = static_cast<u32>(loop.size());
    for (u32 from = 0, to = 1; to <= size; ++to) {
      if (to == size || kept[to]) keep_salient(loop, std::exchange(from, to), to, wide(bitmap_.tolerance), kept);
    }
    const bool collapses = std::count(kept.begin(), kept.end(), true) < 3;
    Contour contour;
    for (u32 i = 0; i < size; ++i) {
      if (kept[i] || collapses)
        contour.points.push_back({narrow(loop[i].x) * bitmap_.pixel_size.x, narrow(loop[i].y) * bitmap_.pixel_size.y});
    }
    return contour;
  }

  const Bitmap& bitmap_;
  int width_;
  int height_;
  /// The pixels whose side toward the row before has been traced.
  std::vector<bool> passed_;
};

}  // namespace

}  // namespace carom::core

carom::Region carom::region_from_bitmap(const Bitmap& bitmap) {
  using namespace core;
  const StandardFloats floats;
  check_count("pixels of a bitmap", bitmap.pixels.size(), most_pixels);
  if (bitmap.width == 0 || bitmap.pixels.empty() || bitmap.pixels.size() % bitmap.width != 0) {
    throw Error("pixels",
                std::to_string(bitmap.pixels.size()) + " do not make whole rows of " + std::to_string(bitmap.width));
  }
  check_between("threshold", bitmap.threshold, 1, 255);
  check_between("tolerance", bitmap.tolerance, 0, 1000);
  for (const float size : {bitmap.pixel_size.x, bitmap.pixel_size.y})
    check_between("pixel_size", core::abs(size), 1e-9f, 1e9f);
  Region region = CrackFollower(bitmap).trace();
  if (region.outlines.empty())
    throw Error("pixels", "none reaches the threshold of " + std::to_string(bitmap.threshold));
  return region;
}

carom::Region carom::region_from_heights(const std::vector<float>& heights, float spacing, float base) {
  using namespace core;
  const StandardFloats floats;
  if (heights.size() < 2) throw Error("heights", "must be at least two");
  check_count("heights", heights.size(), most_region_points - 2);
  check_between("spacing", spacing, 1e-9f, 1e12f);
  check_within("base", base, largest_amount);
  Contour contour;
  for (const float height : heights) {
    check_within("heights", height, largest_amount);
    contour.points.push_back({static_cast<float>(contour.points.size()) * spacing, height});
  }
  const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
  if (*lowest < base && *highest > base) throw Error("base", "must not lie between the heights");
  contour.points.push_back({contour.points.back().x, base});
  contour.points.push_back({0, base});
  return {{std::move(contour)}};
}
