#include <map>

#include "scatter.hpp"

namespace carom::testing {
namespace {

class Sketch final : public DebugDraw {
 public:
  Sketch(const World& world, const DrawOptions& options = {}, std::function<void()> on_figure = {})
      : on_figure_(std::move(on_figure)) {
    debug_draw(world, *this, options);
  }

  void circle(Vec2 center, float radius, float /*angle*/, Ink ink) override { add({center}, radius, ink); }
  void polygon(std::span<const Vec2> corners, float radius, Ink ink) override {
    add({corners.begin(), corners.end()}, radius, ink);
  }
  void line(Vec2 a, Vec2 b, float radius, Ink ink) override { add({a, b}, radius, ink); }
  void point(Vec2 position, Ink ink) override { add({position}, 0, ink); }

  std::map<Ink, std::vector<Figure>> figures;

 private:
  void add(const std::vector<Vec2>& points, float radius, Ink ink) {
    if (on_figure_) on_figure_();
    figures[ink].push_back({widened(points), radius});
  }

  std::function<void()> on_figure_;
};

TEST(DebugDraw, TheFiguresCoverExactlyTheShapes) {
  after_any_edits([](Dice& dice, const World& world, const std::vector<Scatter::Solid>& solids) {
    const Point sample = core::wide(dice.point(Scatter::reach));
    double drawn = core::infinity;
    double expected = core::infinity;
    for (const auto& [ink, figures] : Sketch(world).figures) {
      for (const Figure& figure : figures) drawn = std::min(drawn, figure.distance_to(sample));
    }
    for (const auto& solid : solids) expected = std::min(expected, solid.figure.distance_to(sample));
    RC_ASSERT_NEAR(std::max(drawn, 0.0), std::max(expected, 0.0), 1e-4);
  });
}

TEST(DebugDraw, SaysWhoseEachPieceIs) {
  struct Owners final : DebugDraw {
    void owner(const Party& party) override { now = party; }
    void circle(Vec2 /*center*/, float /*radius*/, float /*angle*/, Ink /*ink*/) override { seen.push_back(now); }
    void polygon(std::span<const Vec2> /*corners*/, float /*radius*/, Ink /*ink*/) override { seen.push_back(now); }
    void line(Vec2 /*a*/, Vec2 /*b*/, float /*radius*/, Ink /*ink*/) override { seen.push_back(now); }
    void point(Vec2 /*position*/, Ink /*ink*/) override { seen.push_back(now); }
    Party now;
    std::vector<Party> seen;
  } owners;
  World world;
  const Body ball = world.add({.tag = 7}, {.shape = Circle{1}});
  const Body map =
      world.add({.type = BodyType::Static}, {.shape = Tilemap{.columns = 2, .cells = {0, 1}, .tiles = {{}}}});
  debug_draw(world, owners, {.centers = true});
  const Party tile{.body = map, .collider = map.colliders()[0], .cell = Cell{1, 0}};
  EXPECT_EQ(owners.seen,
            (std::vector<Party>{{.body = ball, .collider = ball.colliders()[0], .body_tag = 7}, tile, {}}));
}

class Yard : public ::testing::Test {
 public:
  Yard() {
    add_static(world, {0, -1}, Box{10, 2});
    world.add({.type = BodyType::Kinematic, .position = {20, 0}}, {.shape = Circle{1}});
    world.add({.type = BodyType::Static, .position = {30, 0}}, {.shape = Circle{1}, .trigger = true});
    const Body bob = world.add({.position = {40, 0}, .can_sleep = false}, {.shape = Circle{1}});
    world.add_joint({.b = bob, .anchor = {40, 3}});
    for (int i = 0; i < 120; ++i) world.step(1 / 60.f);
  }

  World world;
  Body ball = world.add({.position = {0, 0.5f}}, {.shape = Circle{0.5f}});
};

TEST_F(Yard, ShapesAreInkedByTheirState) {
  Sketch sketch(world);
  EXPECT_EQ(sketch.figures.size(), 6U);
  for (const auto& [ink, x] :
       {std::pair{Ink::Static, -5}, {Ink::Asleep, 0}, {Ink::Kinematic, 20}, {Ink::Trigger, 30}, {Ink::Awake, 40}}) {
    ASSERT_EQ(sketch.figures[ink].size(), 1U);
    EXPECT_NEAR(sketch.figures[ink][0].points[0].x, x, 1e-3);
  }
  EXPECT_NEAR(sketch.figures[Ink::Joint].back().points[0].y, 3, 1e-3);
}

TEST_F(Yard, ContactsBoundsAndCentresComeOnRequest) {
  Sketch sketch(world, {.shapes = false, .joints = false, .contacts = true, .bounds = true, .centers = true});
  EXPECT_EQ(sketch.figures.size(), 3U);
  EXPECT_EQ(sketch.figures[Ink::Bounds].size(), 5U);
  EXPECT_EQ(sketch.figures[Ink::Center].size(), 2U);
  ASSERT_EQ(sketch.figures[Ink::Contact].size(), 2U);
  EXPECT_NEAR(length(sketch.figures[Ink::Contact][0].points[0]), 0, 0.01);
}

TEST_F(Yard, AViewLeavesOutWhatIsBeyondIt) {
  Sketch sketch(world, {.contacts = true, .centers = true, .view = Bounds{{15, -5}, {29.5f, 5}}});
  EXPECT_EQ(sketch.figures.size(), 2U);
  EXPECT_TRUE(sketch.figures.contains(Ink::Kinematic) && sketch.figures.contains(Ink::Trigger));
  EXPECT_THROW(Sketch(world, {.view = Bounds{{1, 1}, {0, 0}}}), Error);
}

TEST_F(Yard, AFilterLeavesOutWhatAQueryWouldNotSee) {
  const auto inks = [&](const Filter& filter) {
    std::vector<Ink> all;
    for (const auto& [ink, figures] : Sketch(world, {.joints = false, .filter = filter}).figures) all.push_back(ink);
    return all;
  };
  EXPECT_EQ(inks({.ignore = ball}), (std::vector{Ink::Static, Ink::Kinematic, Ink::Awake}));
  EXPECT_EQ(inks({.accept = [&](const Party& party) { return party.body == ball.id(); }}), std::vector{Ink::Asleep});
  EXPECT_TRUE(inks({.mask = world.layer("unused"), .triggers = true}).empty());
  ball.remove();
  EXPECT_THROW(inks({.ignore = ball}), Error);
}

TEST_F(Yard, AnEditWhileDrawingThrows) {
  EXPECT_THROW(Sketch(world, {}, [&] { ball.remove(); }), Error);
  EXPECT_TRUE(ball.exists());
}

}  // namespace
}  // namespace carom::testing
