#include <gmock/gmock.h>

#include "geometry/polygons/ring.hpp"
#include "placed_shape.hpp"

namespace carom::testing {
namespace {

using namespace core;
using ::testing::HasSubstr;

std::string refusal(const Shape& shape) {
  try {
    check_shape(shape, {});
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

double area_within(const std::vector<Point>& points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i) twice += cross(points[i - 1] - points[0], points[i] - points[0]);
  return twice / 2;
}

double perimeter_of(const Figure& figure) {
  double total = 0;
  for (std::size_t i = 0; i < figure.sides(); ++i) total += length(figure.at(i + 1) - figure.at(i));
  return total;
}

bool is_sound(const Piece& piece) {
  if (!is_finite(piece.depth + piece.half.x + piece.half.y + piece.frame.position.x + piece.frame.rotation.c))
    return false;
  if (piece.hull == nullptr) return piece.kind != PieceKind::Hull;
  const Hull& hull = *piece.hull;
  for (u32 i = 0; i < hull.count; ++i) {
    const auto corner = [&](u32 step) { return wide(hull.corners[(i + step) % hull.count]); };
    if (turn(corner(0), corner(1), corner(2)) <= 0 || abs(length(hull.normals[i]) - 1) > 1e-6f) return false;
  }
  return hull.count >= 3 && hull.corners.back() == hull.corners[hull.count - 1];
}

struct Totals {
  double area = 0;
  double surface = 0;
  bool sound = true;
};

Totals totals_of(const Outline& outline) {
  Totals totals;
  for (u32 part = 0; part < outline.pieces().size(); ++part) {
    const Figure figure = figure_of(outline.pieces()[part]);
    totals.area += area_within(figure.points);
    totals.sound = totals.sound && is_sound(outline.pieces()[part]);
    for (u32 side = 0; side < figure.sides(); ++side) {
      const bool is_inner = outline.is_compound() && (outline.parts->inner_sides[part] >> side & 1) != 0;
      if (!is_inner) totals.surface += length(figure.at(side + 1) - figure.at(side));
    }
  }
  return totals;
}

/// Random points, with crossing sides uncrossed until none is left: spirals, pockets and slivers.
std::vector<Vec2> tangle(Dice& dice, unsigned count) {
  std::vector<Vec2> points(count);
  for (Vec2& point : points) point = dice.point(10);
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned i = 0; i < count; ++i) {
      for (unsigned j = i + 2; j < count; ++j) {
        const Point a = wide(points[i]), b = wide(points[i + 1]), c = wide(points[j]),
                    d = wide(points[(j + 1) % count]);
        if (cross(b - a, c - a) * cross(b - a, d - a) >= 0 || cross(d - c, a - c) * cross(d - c, b - c) >= 0) continue;
        std::reverse(points.begin() + i + 1, points.begin() + j + 1);
        changed = true;
      }
    }
  }
  return points;
}

/// On a small grid, where points repeat, line up and fall on sides all the time.
std::vector<Vec2> grid_points(Dice& dice) {
  std::vector<Vec2> points = dice.one_in(2) ? tangle(dice, 4 + dice.below(14)) : std::vector<Vec2>(4 + dice.below(4));
  for (Vec2& point : points) {
    if (point == Vec2{}) point = dice.point(6);
    point = {std::round(point.x / 2), std::round(point.y / 2)};
  }
  return points;
}

bool any_sides_meet(const Ring& ring) {
  for (u32 i = 0; i < ring.size(); ++i) {
    for (u32 j = i + 2; j < ring.size(); ++j) {
      const Figure a{{ring.corners[i], ring.corners[i + 1]}};
      const Figure b{{ring.corners[j], ring.corners[ring.after(j)]}};
      if (ring.after(j) != i && clearance(a, b) < 1e-9) return true;
    }
  }
  return false;
}

void assert_covers(const std::vector<Vec2>& points, const Matrix& map, Dice& dice) {
  Figure image;
  for (const Point corner : ring_of(points).corners)
    image.points.push_back(corner.x * wide(map.x) + corner.y * wide(map.y));
  const Outline outline = built(Polygon{points}, map);
  const Totals totals = totals_of(outline);
  const double area = std::fabs(area_within(image.points));
  RC_ASSERT(totals.sound);
  RC_ASSERT_NEAR(totals.area, area, 1e-4 * area);
  RC_ASSERT_NEAR(outline.area.area, area, 1e-5 * area);
  RC_ASSERT_NEAR(totals.surface, perimeter_of(image), 1e-3);
  for (int i = 0; i < 10; ++i) {
    const Point sample = wide(map * dice.point(10));
    int holders = 0;
    for (const Piece& piece : outline.pieces()) holders += int{figure_of(piece).distance_to(sample) < 0};
    RC_ASSERT(holders == int{image.distance_to(sample) < 0});
  }
}

Matrix any_map(Dice& dice) {
  const Matrix stretch{{dice.real(0.3f, 2) * (dice.one_in(2) ? 1.f : -1.f), 0}, {0, dice.real(0.3f, 2)}};
  return stretch * matrix_of(rotation_of(dice.angle()));
}

TEST(Decomposition, PiecesAreConvexAndTileAnySimplePolygonUnderAnyMap) {
  for_all(300, [](Dice& dice) {
    const std::vector<Vec2> points = tangle(dice, 3 + dice.below(60));
    assert_covers(points, any_map(dice), dice);
  });
}

TEST(Decomposition, OnAGridExactlyTheSimplePolygonsAreAcceptedAndTiled) {
  int accepted = 0;
  for_all(5000, [&](Dice& dice) {
    const std::vector<Vec2> points = grid_points(dice);
    const Ring ring = ring_of(points);
    const bool is_simple = ring.size() >= 3 && !any_sides_meet(ring);
    RC_ASSERT(refusal(Polygon{points}).empty() == is_simple);
    if (!is_simple) return;
    ++accepted;
    RC_ASSERT(area_within(ring.corners) == std::fabs(area_within(widened(points))));
    assert_covers(points, {}, dice);
  });
  EXPECT_GT(accepted, 1000);
}

TEST(Decomposition, NoMapSquashesAShapeIntoUnsoundPieces) {
  for_all(500, [](Dice& dice) {
    const float squash = std::array{0.f, 1e-30f, 1e-12f, 1e-7f, 1e-6f}[dice.below(5)];
    const Matrix flat{{dice.one_in(4) ? squash : 1, 0}, {0, squash}};
    const Matrix before = any_map(dice);
    const Matrix map = any_map(dice) * flat * before;
    const Shape shape = dice.any_shape();
    const Outline outline = built(shape, map, dice.point(100));
    RC_ASSERT(totals_of(outline).sound);
    RC_ASSERT(outline.area.area >= 0);
    RC_ASSERT(is_finite(outline.area.area + outline.area.centroid.x + outline.area.gyration_squared));
  });
}

TEST(Decomposition, TakesTheLargestPolygonsThatAreAllowed) {
  std::vector<Vec2> comb, disc, hills{{1000, -50}, {0, -50}};
  for (u32 i = 0; i < most_points / 4 - 1; ++i) {
    const auto y = static_cast<float>(2 * i);
    comb.insert(comb.end(), {{1, y}, {100, y}, {100, y + 1}, {1, y + 1}});
  }
  comb.insert(comb.end(), {{0, comb.back().y}, {0, 0}});
  for (u32 i = 0; i < most_points; ++i) {
    const double share = static_cast<double>(i) / most_points;
    disc.push_back(narrow(100 * Point{std::cos(2 * std::numbers::pi * share), std::sin(2 * std::numbers::pi * share)}));
    if (i > 1) hills.push_back(narrow(Point{1000 * share, 5 * std::sin(300 * share) + std::sin(20000 * share)}));
  }
  for (const auto& points : {comb, disc, hills}) {
    const Totals totals = totals_of(built(Polygon{points}));
    EXPECT_TRUE(totals.sound);
    EXPECT_NEAR(totals.area / std::fabs(area_within(widened(points))), 1, 1e-5);
  }
  disc.push_back(disc[0]);
  EXPECT_THAT(refusal(Polygon{disc}), HasSubstr("from 3 to 100000 points, not 100001"));
}

TEST(Decomposition, CommonShapesGetFewFatPieces) {
  EXPECT_EQ(built(Polygon{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}).pieces().size(), 2U);
  Dice dice(1);
  const Outline disc = built(Polygon{dice.star(32, 1, 1)});
  EXPECT_LE(disc.pieces().size(), 10U);
  // A band along a quarter circle, 1 wide: cut across, it has no piece thinner than a quarter of that.
  std::vector<Vec2> band(42);
  for (u32 i = 0; i <= 20; ++i) {
    const Rotation q = rotation_of(static_cast<float>(i) * pi / 40);
    band[i] = {11 * q.c, 11 * q.s};
    band[41 - i] = {10 * q.c, 10 * q.s};
  }
  const Outline arch = built(Polygon{band});
  EXPECT_LE(arch.pieces().size(), 30U);
  for (const Piece& piece : arch.pieces()) EXPECT_GT(piece.depth, 0.125f);
}

TEST(Outline, RepeatedCollinearAndClosingPointsChangeNothing) {
  std::vector<Vec2> points{{0, 0}, {0, 0}, {2, 0}, {3, 0}};
  for (int i = 1; i <= 100; ++i) points.push_back(Vec2{3, 0} + static_cast<float>(i) / 100 * Vec2{-3, 7});
  points.push_back({0, 0});
  const Outline outline = built(Polygon{points});
  ASSERT_FALSE(outline.is_compound());
  EXPECT_EQ(outline.piece.hull->count, 3U);
  EXPECT_FLOAT_EQ(outline.area.area, 10.5f);
  EXPECT_EQ(built(Chain{{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 0}}, true}).pieces().size(), 3U);
}

TEST(Outline, ABoxStaysExactUnlessItIsSheared) {
  const Piece plain = built(Box{3, 0.7f}, {}, {5, 6}).piece;
  EXPECT_EQ(plain.frame, (Transform{{5, 6}}));
  EXPECT_EQ(plain.half, (Vec2{1.5f, 0.35f}));
  EXPECT_EQ(plain.depth, 0.35f);
  const Matrix turned = matrix_of(rotation_of(0.3f));
  EXPECT_EQ(built(Box{3, 0.7f}, turned).piece.half, plain.half);
  const Piece mirrored = built(Box{3, 1}, turned * Matrix{{-2, 0}, {0, 3}}).piece;
  EXPECT_EQ(mirrored.kind, PieceKind::Box);
  EXPECT_FLOAT_EQ(mirrored.half.x, 3);
  const Outline sheared = built(Box{3, 1}, Matrix{{2, 0}, {0, 1}} * turned);
  EXPECT_EQ(sheared.piece.kind, PieceKind::Hull);
  EXPECT_FLOAT_EQ(sheared.area.area, 6);
}

TEST(Outline, ARoundedBoxKeepsItsOuterSize) {
  for (const Box box : {Box{2, 4, 0.25f}, Box{2, 4, 1}, Box{2, 2, 1}}) {
    EXPECT_EQ(bounds_of(built(box).piece, {}).max, (Vec2{box.width / 2, box.height / 2}));
  }
  EXPECT_EQ(built(Box{2, 4, 1}).piece.half, (Vec2{1, 0}));
  EXPECT_EQ(built(Box{2, 2, 1}).piece.kind, PieceKind::Circle);
  EXPECT_FLOAT_EQ(bounds_of(built(Box{2, 4, 0.25f}, {{1, 0}, {1, 1}}).piece, {}).max.y, 2);
}

TEST(Outline, SimpleShapesTakeNoMemory) {
  const Heap heap;
  const std::size_t before = heap.bytes_held();
  for (const Shape& shape :
       std::initializer_list<Shape>{Circle{1}, Box{1, 2, 0.1f}, Capsule{{}, {}, 1}, Segment{{}, {1, 1}}}) {
    const Outline outline = build_outline(shape, {}, {}, heap);
    EXPECT_EQ(outline.parts, nullptr);
    EXPECT_EQ(heap.bytes_held(), before);
  }
}

TEST(Outline, DepthIsTheDistanceFromAPiecesOriginToItsSurface) {
  for_all(200, [](Dice& dice) {
    const Shape shape = dice.any_shape();
    const Outline outline = built(shape, any_map(dice));
    for (const Piece& piece : outline.pieces()) {
      RC_ASSERT_NEAR(piece.depth, -figure_of(piece).distance_to(wide(piece.frame.position)), 1e-5);
      RC_ASSERT(contains(grown(bounds_of(outline.piece, {}), 1e-5f), bounds_of(piece, {})));
    }
  });
}

TEST(Area, MatchesTheTextbookFormulas) {
  const Area disc = built(Circle{2}, {}, {1, 3}).area;
  EXPECT_FLOAT_EQ(disc.area, 4 * pi);
  EXPECT_FLOAT_EQ(disc.gyration_squared, 2);
  EXPECT_EQ(disc.centroid, (Vec2{1, 3}));
  EXPECT_FLOAT_EQ(built(Box{3, 4}).area.gyration_squared, 25.f / 12);
  const Area triangle = built(Polygon{{{4000, 0}, {4003, 0}, {4000, 4}}}).area;
  EXPECT_FLOAT_EQ(triangle.centroid.x, 4001);
  EXPECT_FLOAT_EQ(triangle.gyration_squared, 50.f / 36);
  for (const Shape& line : std::initializer_list<Shape>{Segment{{0, 1}, {6, 1}}, Chain{{{0, 1}, {1, 1}, {6, 1}}}}) {
    const Area rod = built(line).area;
    EXPECT_EQ(rod.area, 0);
    EXPECT_EQ(rod.centroid, (Vec2{3, 1}));
    EXPECT_FLOAT_EQ(rod.gyration_squared, 3);
  }
  // Five quarter discs at the convex corners, and a square that two strips share in the reflex one.
  const Area corner = built(Polygon{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 0.5f}).area;
  EXPECT_FLOAT_EQ(corner.area, 3 + 8 * 0.5f + 5 * pi / 16 - 0.25f);
}

TEST(Area, MatchesASumOverAFineGrid) {
  for_all(60, [](Dice& dice) {
    const Shape shape = dice.one_in(3) ? Polygon{dice.star(7, 0.8f, 2), 0.2f} : dice.convex_shape();
    const Outline outline = built(shape, any_map(dice));
    if (outline.area.area < 0.5f) return;
    std::vector<Figure> figures;
    for (const Piece& piece : outline.pieces()) figures.push_back(figure_of(piece));
    const double reach = wide(length(outline.piece.half) + outline.piece.radius);
    const Area sum = sampled_area(wide(outline.piece.frame.position), reach, [&](Point point) {
      return std::any_of(figures.begin(), figures.end(),
                         [&](const Figure& figure) { return figure.distance_to(point) < 0; });
    });
    RC_ASSERT_NEAR(outline.area.area / sum.area, 1, 0.01);
    RC_ASSERT_NEAR(outline.area.gyration_squared / sum.gyration_squared, 1, 0.02);
    RC_ASSERT(length(outline.area.centroid - sum.centroid) < 0.01 * reach);
  });
}

TEST(ShapeChecks, ErrorsNameThePlaceAndTheCause) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(refusal(Circle{-1}), "shape: a circle's radius must be at least 0.0001, not -1");
  EXPECT_THAT(refusal(Box{1, nan}), HasSubstr("height must be a finite number"));
  EXPECT_THAT(refusal(Box{1, 2, 0.6f}), HasSubstr("corners must be at most 0.5"));
  EXPECT_THAT(refusal(Capsule{{}, {2e6f, 0}, 1}), HasSubstr("end b of the capsule"));
  EXPECT_THAT(refusal(Segment{{1, 1}, {1, 1}}), HasSubstr("length must be at least"));
  EXPECT_THAT(refusal(Chain{{{1, 1}}}), HasSubstr("from 2 to"));
  EXPECT_THAT(refusal(Chain{{{1, 1}, {1, 1}, {1, 1}}}), HasSubstr("length must be at least"));
  EXPECT_THAT(refusal(Polygon{{{0, 0}, {1, 0}, {0, nan}}}), HasSubstr("point 2 of the polygon must be finite"));
  EXPECT_THAT(refusal(Polygon{{{0, 0}, {1, 1}, {2, 2}}}), HasSubstr("no area: points 0 to 2"));
  EXPECT_THAT(refusal(Polygon{{{1, 1}, {1, 1}, {1, 1}}}), HasSubstr("no area"));
  EXPECT_THAT(refusal(Polygon{{{0, 0}, {1, 0}, {0, 1e-5f}}}), HasSubstr("almost no area"));
  EXPECT_EQ(refusal(Polygon{{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}),
            "shape: the polygon crosses or touches itself: the side from point 0 (0, 0) to point 1 (2, 2) meets the "
            "side from point 2 (2, 0) to point 3 (0, 2)");
  EXPECT_THAT(refusal(Polygon{{{0, 10}, {6, -8}, {-9, 3}, {9, 3}, {-6, -8}}}), HasSubstr("crosses"));
}

TEST(ShapeChecks, TheTurnOfThreePointsIsExactAcrossScales) {
  const Point far = wide(Vec2{1e6f, 1e6f});
  EXPECT_EQ(turn(far, wide(Vec2{1e-20f, 1e-20f}), -far), 0);
  EXPECT_EQ(turn(far, wide(Vec2{1e-20f, 2e-20f}), -far), 1);
  EXPECT_EQ(turn(far, wide(Vec2{2e-20f, 1e-20f}), -far), -1);
}

}  // namespace
}  // namespace carom::testing
