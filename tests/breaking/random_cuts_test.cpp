// Seeded cuts, against Angus Johnson's Clipper. CAROM_CUTS sets how many.
#include <cstdlib>
#include <polyclipping/clipper.hpp>

#include "breaking/rubble.hpp"
#include "geometry/convex.hpp"
#include "geometry/parts.hpp"
#include "state/engine.hpp"
#include "support/random_edits.hpp"

namespace carom::testing {
namespace {

namespace clip = ClipperLib;

constexpr double clipper_units = 1 << 24;
constexpr int cuts_a_world = 25;

int cuts_wanted() {
  const char* given = std::getenv("CAROM_CUTS");  // NOLINT(concurrency-mt-unsafe)
  return given == nullptr ? 2000 : std::stoi(given);
}

clip::Paths paths_of(const std::vector<Contour>& outlines) {
  clip::Paths paths;
  for (const Contour& contour : outlines) {
    clip::Path& path = paths.emplace_back();
    for (const Vec2 point : contour.points)
      path.emplace_back(std::llround(core::wide(point.x) * clipper_units),
                        std::llround(core::wide(point.y) * clipper_units));
  }
  return paths;
}

double area_of_paths(const clip::Paths& paths) {
  double sum = 0;
  for (const clip::Path& path : paths) sum += clip::Area(path);
  return sum / clipper_units / clipper_units;
}

clip::Paths combined(const clip::Paths& matter, const clip::Paths& tool, clip::ClipType operation) {
  clip::Clipper clipper;
  clipper.AddPaths(matter, clip::ptSubject, true);
  clipper.AddPaths(tool, clip::ptClip, true);
  clip::Paths result;
  clipper.Execute(operation, result, clip::pftNonZero, clip::pftEvenOdd);
  return result;
}

// Its outline may cross itself. Its corners lie on a coarse grid, at old corners, or anywhere.
Region random_tool(Random& random, const std::vector<Contour>& old, float reach) {
  const Vec2 center = random.point(reach);
  const unsigned manner = random.below(4);
  const auto corner = [&]() -> Vec2 {
    const Vec2 point = center + random.point(1);
    if (manner == 0) return point;
    if (manner == 1 && !old.empty() && random.one_in(2)) {
      const Vec2 known = random.among(random.among(old).points);
      if (norm(known - center) < 2) return known + (random.one_in(4) ? random.point(2e-5f) : Vec2{});
    }
    return {std::round(4 * point.x) / 4, std::round(4 * point.y) / 4};
  };
  Contour contour;
  if (manner == 3) {
    const Vec2 a = corner();
    const Vec2 b = corner();
    contour.points = {a, {b.x, a.y}, b, {a.x, b.y}};
  }
  for (unsigned count = manner == 3 ? 0 : 3 + random.below(4); count > 0; --count) contour.points.push_back(corner());
  return {{contour}};
}

// Of the convex pieces that collide, each of which must be convex.
double area_of_pieces(const World& world, Collider collider) {
  const core::Outline& outline = core::Access::engine(world).state.objects.colliders[collider.id().index].outline;
  double sum = 0;
  search_parts(outline, {{-1e3f, -1e3f}, {1e3f, 1e3f}}, core::Tiles::All, [&](std::uint32_t part) {
    const core::Convex piece(piece_at(outline, part), {});
    for (std::uint32_t i = 0; i < piece.count && piece.count > 2; ++i) {
      const std::uint32_t next = piece.after(i);
      EXPECT_GT(cross(piece.corners[next] - piece.corners[i], piece.corners[piece.after(next)] - piece.corners[next]),
                0);
      sum += cross(piece.corners[i], piece.corners[next]) / 2;
    }
  });
  return sum;
}

class RandomCuts : public ::testing::TestWithParam<int> {};

// A small collider is cut whole, a large one becomes terrain, and a tilemap is cut cell by cell.
TEST_P(RandomCuts, LeaveValidShapesWithTheAreaThatClipperFinds) {
  int made = 0;
  for (int seed = GetParam(); made < cuts_wanted() / 3 + 1; seed += 3) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world(space);
    const float reach = GetParam() == 0 ? 1 : 3;
    Tilemap map = slab_of_tiles(8, 8, 0.75f);
    map.first = {-4, -4};
    const Shape shape = GetParam() == 2 ? Shape{map} : Box{2 * reach, 2 * reach};
    const Collider ground = world.add({.type = BodyType::Static}, breakable(shape)).colliders()[0];
    std::vector<Contour> outlines = ground.outlines();
    for (int turn = 0; turn < cuts_a_world && area_of(outlines) > 0.5; ++turn) {
      const Region tool = random_tool(random, outlines, reach);
      if (area_of_paths(combined({}, paths_of(tool.outlines), clip::ctUnion)) < 1e-3) continue;
      const bool fills = random.one_in(3);
      const double expected = area_of_paths(
          combined(paths_of(outlines), paths_of(tool.outlines), fills ? clip::ctUnion : clip::ctDifference));
      const double before = area_of(outlines);
      const Cut cut = fills ? ground.fill(tool, {}) : world.carve(tool, {});
      ++made;
      if (!ground.exists()) break;
      world.step(dt);
      double dust = 0;
      for (const Event& event : world.events(EventType::Dust)) dust += core::wide(event.area);
      outlines = ground.outlines();
      const double tolerance = 1e-4 * std::max(expected, 2.0);
      ASSERT_NEAR(area_of(outlines) + dust, expected, tolerance) << "cut " << turn;
      ASSERT_NEAR(area_of_pieces(world, ground), area_of(outlines), tolerance) << "cut " << turn;
      ASSERT_NEAR(core::wide(cut.area), std::fabs(area_of(outlines) - before), tolerance + 2 * dust) << "cut " << turn;
    }
    // Loading checks every shape as if a user had given it.
    World loaded;
    loaded.restore(load(save(world)));
    ASSERT_EQ(loaded.hash(), world.hash());
  }
}

INSTANTIATE_TEST_SUITE_P(WholeTerrainAndTiles, RandomCuts, ::testing::Range(0, 3));

TEST(RandomPieces, WeighWhatTheirOriginalDidLessTheDust) {
  for (int seed = 0; seed < cuts_wanted() / 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world(space);
    const Body body = world.add({.position = random.point(20), .angle = random.real(-3, 3)}, breakable(Box{3, 2}));
    const Vec2 center = body.position();
    double gone = 0;
    for (int turn = 0; turn < 8 && !dynamic_bodies(world).empty(); ++turn) {
      const unsigned way = random.below(3);
      if (way == 0) {
        const Vec2 from = center + random.point(3);
        gone += core::wide(world.slice(from, center + random.point(3)).area);
      } else if (way == 1) {
        const float radius = random.real(0.1f, 0.8f);
        gone += core::wide(world.carve(Circle{radius}, {center + random.point(1.5f)}).area);
      } else {
        const Body victim = random.among(dynamic_bodies(world));
        const auto pieces = static_cast<int>(2 + random.below(12));
        gone += core::wide(victim.shatter({pieces, center, random.below(100)}).area);
      }
    }
    double mass = 0;
    for (const Body each : dynamic_bodies(world)) mass += core::wide(each.mass());
    ASSERT_NEAR(mass + gone, 6, 1e-3);
    run(world, 3);
    for (const Body each : dynamic_bodies(world)) ASSERT_LT(norm(each.position() - center), 2);
    World loaded;
    loaded.restore(load(save(world)));
    run(world, 2);
    run(loaded, 2);
    ASSERT_EQ(loaded.hash(), world.hash());
  }
}

}  // namespace
}  // namespace carom::testing
