// Distances, casts, rays, shared areas and manifolds of pieces, against brute force.
#include "geometry/cast.hpp"
#include "geometry/manifold.hpp"
#include "geometry/ray.hpp"
#include "geometry/submerged.hpp"
#include "placed_shape.hpp"

namespace carom::testing {
namespace {

using namespace core;

/// What storing a shape of a few metres in floats can move its surface by.
constexpr double rounding = 3e-6;
constexpr double graze = 1e-4;

Convex convex_of(const PlacedShape& shape) { return {shape.piece(), shape.body}; }

TEST(Distance, MatchesBruteForceForEveryKindOfPieceNearAndFar) {
  for_all(5000, [](Dice& dice) {
    const Vec2 site = any_site(dice);
    const PlacedShape a(dice, dice.convex_shape(), site, 2);
    const PlacedShape b(dice, dice.convex_shape(), site, dice.one_in(2) ? 2 : 0);
    const Gap gap = gap_between(a.piece(), a.body, b.piece(), b.body);
    RC_ASSERT_NEAR(gap.distance, separation(a.figure, b.figure), rounding);
    RC_ASSERT_NEAR(-a.figure.support(-gap.normal) - b.figure.support(gap.normal), gap.distance, rounding);
    RC_ASSERT(length(gap.on_b + gap.distance * gap.normal - gap.on_a) < rounding);
    RC_ASSERT_NEAR(a.figure.distance_to(gap.on_a), 0, rounding);
    RC_ASSERT_NEAR(b.figure.distance_to(gap.on_b), 0, rounding);

    const Vec2 point = site + dice.point(2);
    RC_ASSERT_NEAR(gap_between(point, a.piece(), a.body).distance, a.figure.distance_to(wide(point)), rounding);
  });
}

TEST(Distance, HasAnAnswerForShapesThatCoincideOrLineUp) {
  const PlacedShape line(Segment{{0, 0}, {1, 0}}, {});
  EXPECT_EQ(gap_between(line.piece(), {{3, 0}}, line.piece(), {}).distance, 2);
  EXPECT_EQ(gap_between(line.piece(), {{3, 0}}, line.piece(), {}).normal, (Point{1, 0}));
  EXPECT_EQ(gap_between(line.piece(), {{0.5f, 0}}, line.piece(), {}).distance, 0);
  for (const Shape& shape : std::initializer_list<Shape>{Circle{1}, Box{2, 2}, Capsule{{-1, 0}, {1, 0}, 1}}) {
    const Piece piece = built(shape).piece;
    const Gap gap = gap_between(piece, {}, piece, {});
    EXPECT_EQ(gap.distance, -2);
    EXPECT_EQ(length(gap.normal), 1);
    EXPECT_EQ(gap.on_b + gap.distance * gap.normal, gap.on_a);
  }
}

TEST(Cast, StopsWhereBruteForceFirstTouches) {
  int hits = 0;
  for_all(2000, [&](Dice& dice) {
    const Vec2 site = any_site(dice);
    const PlacedShape a(dice, dice.convex_shape(), site, 5);
    const PlacedShape b(dice, dice.convex_shape(), site, 0);
    const Point motion = wide(site - a.body.position + dice.point(3));
    if (separation(a.figure, b.figure) <= 0) return;
    const auto hit = cast(convex_of(a), motion, convex_of(b), graze);
    const double touch = first_touch(a.figure, motion, b.figure);
    RC_ASSERT(hit.has_value() == (touch <= 1));
    if (!hit) return;
    ++hits;
    const Figure there = a.figure.moved(hit->fraction * motion);
    RC_ASSERT_NEAR(hit->fraction, touch, 1e-4);
    RC_ASSERT_NEAR(there.distance_to(hit->point), 0, rounding);
    RC_ASSERT_NEAR(b.figure.distance_to(hit->point), 0, rounding);
    RC_ASSERT_NEAR(there.support(-hit->normal) + b.figure.support(hit->normal), 0, graze);
    RC_ASSERT(dot(hit->normal, motion) < 0);
  });
  EXPECT_GT(hits, 500);
}

TEST(Cast, AShapeThatTouchesMayMoveAlongOrAwayButNotIn) {
  for_all(2000, [](Dice& dice) {
    Convex a = convex_of({dice, dice.convex_shape(), {}, 3});
    const Convex b = convex_of({dice, dice.convex_shape(), {}, 0});
    const Gap gap = gap_between(a, b);
    a.origin = a.origin - gap.distance * gap.normal;
    const auto hit = cast(a, b.origin - a.origin, b, graze);
    RC_ASSERT(hit.has_value());
    RC_ASSERT(hit->fraction < 1e-9);

    a.origin = a.origin - wide(dice.real(0, 2e-5f)) * gap.normal;
    const Point along = wide(dice.real(-5, 5)) * perpendicular(gap.normal);
    RC_ASSERT(!cast(a, along, b, graze));
    RC_ASSERT(!cast(a, along + gap.normal, b, graze));
  });
}

TEST(Cast, LinesWithoutThicknessStillBlockEachOther) {
  const Piece line = built(Segment{{-1, 0}, {1, 0}}).piece;
  const auto hit = cast({line, {{0.5f, 2}}}, {0, -4}, {line, {}}, graze);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->fraction, 0.5);
  EXPECT_EQ(hit->normal, (Point{0, 1}));
  // A needle that falls exactly on the end of a link must not pass between it and the next.
  EXPECT_TRUE(cast({line, {{1, 2}, rotation_of(pi / 2)}}, {0, -4}, {line, {}}, graze));
}

TEST(Ray, StopsWhereBruteForceFirstTouchesAndMissesFromInside) {
  int hits = 0;
  for_all(5000, [&](Dice& dice) {
    const Vec2 site = any_site(dice);
    const PlacedShape shape(dice, dice.any_shape(), site, 1);
    // Far out, a body may be this much away from where it was meant to be, and a ray that near a corner hits it.
    const double slack = site == Vec2{} ? rounding : 1e-3;
    const Point from = wide(site + dice.point(4));
    const Point motion = dice.one_in(4) ? Point{0, -6} : wide(site + dice.point(2)) - from;
    const auto hit = cast_ray({from, motion}, shape.outline, shape.body);
    const double start = shape.figure.distance_to(from);
    if (start < -slack) RC_ASSERT(!hit);
    if (start < slack) return;
    const double touch = first_touch({{from}}, motion, shape.figure);
    if (touch <= 1) RC_ASSERT(hit && hit->fraction < touch + 1e-4);
    if (!hit) return;
    ++hits;
    const Point point = from + hit->fraction * motion;
    RC_ASSERT_NEAR(shape.figure.distance_to(point), 0, slack);
    RC_ASSERT(dot(hit->normal, motion) < 0);
    RC_ASSERT_NEAR(length(hit->normal), 1, 1e-6);
    // The normal's line must touch the surface: straight out, a point is as far as it went, unless in a corner.
    const double out = shape.figure.distance_to(point + 2e-5 * hit->normal) - shape.figure.distance_to(point);
    if (std::fabs(hit->fraction - touch) < 1e-4 && site == Vec2{}) RC_ASSERT_NEAR(out, 2e-5, 2e-6);
  });
  EXPECT_GT(hits, 1000);
}

TEST(Ray, NeverSlipsThroughACornerOfAChainOrAPolygonNorReportsAnInnerSide) {
  for_all(300, [](Dice& dice) {
    std::vector<Vec2> points = dice.star(8 + dice.below(30), 10, 30);
    const Vec2 offset = dice.point(dice.one_in(2) ? 0 : 1000);
    for (Vec2& point : points) point = point + offset;
    const PlacedShape shape(dice, dice.one_in(2) ? Shape{Polygon{points}} : Chain{points, true}, any_site(dice), 1);
    const Point center = Figure{{wide(offset)}}.placed(shape.body).points[0];
    const Figure& figure = shape.figure;
    for (std::size_t i = 0; i < figure.sides(); ++i) {
      const Point arm = figure.at(i + 1) - center;
      const auto hit = cast_ray({center + 4 * arm, -4 * arm}, shape.outline, shape.body);
      RC_ASSERT(hit.has_value());
      RC_ASSERT_NEAR(hit->fraction, 0.75, 1e-3);
      const auto lean = [&](std::size_t side) {
        return std::fabs(dot(hit->normal, figure.at(side + 1) - figure.at(side))) /
               length(figure.at(side + 1) - figure.at(side));
      };
      RC_ASSERT(std::min(lean(i), lean(i + 1)) < 1e-4);
    }
  });
}

TEST(Ray, FromTheSurfaceHitsOnlyIfItHeadsIn) {
  const Polygon cup{{{-2, -1}, {3, -1}, {3, 3}, {2, 3}, {2, 1}, {-2, 1}}};
  for (const Shape& shape : std::initializer_list<Shape>{Circle{1}, Box{2, 2}, Box{2, 2, 0.5f}, cup}) {
    const Outline outline = built(shape);
    const auto hit = cast_ray({{0, 1}, {0.1, -1}}, outline, {});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->fraction, 0, rounding);
    EXPECT_NEAR(hit->normal.y, 1, rounding);
    EXPECT_FALSE(cast_ray({{0, 1}, {0.1, 1}}, outline, {}));
  }
  const auto wall = cast_ray({{0, 1}, {4, 1}}, built(cup), {});
  ASSERT_TRUE(wall);
  EXPECT_NEAR(wall->fraction, 0.5, rounding);
  // From the seam between the cup's two pieces, through its floor and toward its wall.
  EXPECT_FALSE(cast_ray({{2.5, 0}, {-3, 2}}, built(cup), {}));
}

TEST(SharedArea, MatchesASumOverAFineGrid) {
  for_all(150, [](Dice& dice) {
    const Vec2 site = any_site(dice);
    const PlacedShape a(dice, dice.convex_shape(), site, 0);
    const PlacedShape b(dice, dice.convex_shape(), site, 1);
    const Area shared = shared_area(a.piece(), a.body, b.piece(), b.body);
    const Area sum = sampled_area(wide(site), 2.1, [&](Point point) {
      return a.figure.distance_to(point) < 0 && b.figure.distance_to(point) < 0;
    });
    RC_ASSERT_NEAR(shared.area, sum.area, 0.005f + 0.01f * min(a.outline.area.area, b.outline.area.area));
    if (sum.area > 0.2f) RC_ASSERT(length(shared.centroid - sum.centroid) < 0.015f);
  });
}

TEST(SharedArea, IsExactForAPieceWhollyInside) {
  for_all(200, [](Dice& dice) {
    const PlacedShape small(dice, dice.convex_shape(), {}, 1);
    const Piece pool = built(dice.one_in(2) ? Shape{Circle{4}} : Box{8, 8}).piece;
    RC_ASSERT_NEAR(shared_area(pool, {}, small.piece(), small.body).area, small.outline.area.area, 1e-5);
  });
}

TEST(SharedArea, ABallInLevelWaterOrOnAHugePlanetDisplacesItsCap) {
  const PlacedShape ball(Circle{1}, {0, 0.5f}, 0.3f);
  for (const Shape& water : std::initializer_list<Shape>{Box{2000, 2000}, Circle{1000}}) {
    const Area cap = shared_area(ball.piece(), ball.body, built(water).piece, {{0, -1000}});
    EXPECT_NEAR(cap.area, pi / 3 - std::sqrt(3.f) / 4, 0.004);
    EXPECT_NEAR(cap.centroid.x, 0, 1e-4);
  }
}

constexpr float touching = Tolerances{}.overlap;

/// Two pieces from deep in each other to a little apart, as the narrow phase meets them.
std::pair<PlacedShape, PlacedShape> close_pair(Dice& dice) {
  const Vec2 site = any_site(dice);
  const PlacedShape a(dice, dice.convex_shape(), site, 0);
  const Shape shape = dice.convex_shape();
  const float angle = dice.angle();
  const PlacedShape b(shape, site + dice.point(2), angle);
  const Gap gap = gap_between(b.piece(), b.body, a.piece(), a.body);
  const double shift = dice.one_in(4) ? 0 : wide(dice.real(-0.05f, 0.05f)) - gap.distance;
  return {a, PlacedShape(shape, b.body.position + narrow(shift * gap.normal), angle)};
}

TEST(Manifold, ItsGapIsTheSeparationUnlessSharpCornersFaceEachOther) {
  for_all(20000, [](Dice& dice) {
    const auto [a, b] = close_pair(dice);
    const Manifold manifold = collide(a.piece(), a.body, b.piece(), b.body, touching);
    const double exact = separation(a.figure, b.figure);
    const Point normal = wide(manifold.normal) / length(wide(manifold.normal));
    RC_ASSERT_NEAR(length(manifold.normal), 1, 1e-5);
    RC_ASSERT_NEAR(manifold.gap, -a.figure.support(normal) - b.figure.support(-normal), 3 * touching);
    RC_ASSERT(manifold.gap <= exact + 3 * touching);
    if (exact < 0 || a.figure.radius + b.figure.radius > 0) RC_ASSERT_NEAR(manifold.gap, exact, 3 * touching);
    if (exact > 3 * touching) RC_ASSERT(manifold.gap > 0);
  });
}

TEST(Manifold, ItsPointsLieBetweenTheSurfacesAndTheDeepestIsAsDeepAsTheOverlap) {
  for_all(20000, [](Dice& dice) {
    const auto [a, b] = close_pair(dice);
    const Manifold manifold = collide(a.piece(), a.body, b.piece(), b.body, touching);
    const double exact = separation(a.figure, b.figure);
    const double slack = 3 * Tolerances{}.overlap_at(a.body.position);
    if (exact < -slack) RC_ASSERT(manifold.count > 0U);
    if (exact < -slack) RC_ASSERT(min(manifold.separations[0], manifold.separations[1]) < 0);
    for (u32 i = 0; i < manifold.count; ++i) {
      const Point half = wide(manifold.separations[i] / 2 * manifold.normal);
      RC_ASSERT(manifold.separations[i] >= manifold.gap - slack);
      RC_ASSERT(a.figure.distance_to(wide(manifold.points[i]) - half) < slack);
      RC_ASSERT(b.figure.distance_to(wide(manifold.points[i]) + half) < slack);
    }
  });
}

TEST(Manifold, BluntCornersThatOverlapHaveAPointThoughTheirFlattestSidesLeadApart) {
  const PlacedShape below(Polygon{{{-1, 0}, {0, -1}, {1, -0.02f}, {0, 0}}}, {}, 0);
  const PlacedShape above(Polygon{{{0, 0}, {1, 0.02f}, {0, 1}, {-1, 0.3f}}}, {-0.7f * touching, -0.004f}, 0);
  const Manifold manifold = collide(below.piece(), below.body, above.piece(), above.body, touching);
  ASSERT_EQ(manifold.count, 1U);
  EXPECT_NEAR(manifold.separations[0], -0.004f, 2 * touching);
}

}  // namespace
}  // namespace carom::testing
