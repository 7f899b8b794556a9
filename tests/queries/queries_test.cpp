#include <gmock/gmock.h>

#include <thread>

#include "scatter.hpp"

namespace carom::testing {
namespace {

using core::infinity;
using core::wide;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Solids = std::vector<Scatter::Solid>;

/// Brute force and the engine may disagree about a shape that is this near to touching.
constexpr double doubt = 3e-4;

bool lists(const std::vector<Party>& parties, ColliderId id) {
  return std::any_of(parties.begin(), parties.end(), [&](const Party& party) { return party.collider == id; });
}

const Figure& figure_at(const Solids& solids, const Party& party) {
  return std::find_if(solids.begin(), solids.end(), [&](const auto& solid) { return solid.id == party.collider; })
      ->figure;
}

TEST(Queries, RaysMatchBruteForceAfterAnyEdit) {
  after_any_edits([](Dice& dice, const World& world, const Solids& solids) {
    const Vec2 from = dice.point(Scatter::reach);
    const Vec2 to = dice.one_in(4) ? Vec2{from.x, -from.y} : dice.point(Scatter::reach);
    const std::vector<Hit> hits = world.cast_ray_all(from, to);
    std::vector<std::pair<double, ColliderId>> expected;
    for (const auto& [id, figure] : solids) {
      const double touch =
          figure.distance_to(wide(from)) < 0 ? infinity : first_touch({{wide(from)}}, wide(to - from), figure);
      if (touch <= 1) expected.emplace_back(touch, id);
    }
    std::sort(expected.begin(), expected.end());
    RC_ASSERT(hits.size() == expected.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
      RC_ASSERT(hits[i].collider == expected[i].second);
      RC_ASSERT_NEAR(hits[i].fraction, expected[i].first, doubt);
      RC_ASSERT_NEAR(hits[i].distance, length(wide(hits[i].point - from)), doubt);
    }
    const auto first = world.cast_ray(from, to);
    RC_ASSERT(first.has_value() == !hits.empty());
    RC_ASSERT(world.cast_ray_any(from, to) == !hits.empty());
    if (first) RC_ASSERT(first->collider == hits[0].collider && first->point == hits[0].point);
  });
}

TEST(Queries, OverlapsMatchBruteForceAfterAnyEdit) {
  after_any_edits([](Dice& dice, const World& world, const Solids& solids) {
    const auto assert_matches = [&](const std::vector<Party>& found, const Figure& probe) {
      RC_ASSERT(std::is_sorted(found.begin(), found.end(), [](auto a, auto b) { return a.collider < b.collider; }));
      std::size_t known = 0;
      for (const auto& [id, figure] : solids) {
        const double room = clearance(probe, figure);
        if (room > 0 || room < -2e-3) RC_ASSERT(lists(found, id) == (room < 0));
        known += lists(found, id) ? 1 : 0;
      }
      RC_ASSERT(found.size() == known);
    };
    const Pose pose{dice.point(Scatter::reach), dice.angle()};
    const Shape shape = dice.any_shape();
    assert_matches(world.overlap_point(pose.position), {{wide(pose.position)}});
    assert_matches(world.overlap_shape(shape, pose), figure_of(shape).placed(pose));
    assert_matches(world.overlap_bounds({pose.position - Vec2{3, 1}, pose.position + Vec2{3, 1}}),
                   figure_of(Box{6, 2}).placed(Pose{pose.position}));
  });
}

TEST(Queries, TheNearestColliderMatchesBruteForceAfterAnyEdit) {
  after_any_edits([](Dice& dice, const World& world, const Solids& solids) {
    const float within = dice.real(0, 4);
    const auto assert_matches = [&](const std::optional<Hit>& hit, const Figure& probe) {
      double least = infinity;
      for (const auto& solid : solids) least = std::min(least, std::max(0.0, clearance(probe, solid.figure)));
      RC_ASSERT(hit.has_value() == (least <= within));
      if (!hit) return;
      RC_ASSERT_NEAR(hit->distance, least, 1e-5);
      const Figure& figure = figure_at(solids, *hit);
      if (least > 0 || figure.radius == 0) RC_ASSERT_NEAR(figure.distance_to(wide(hit->point)), 0, 1e-5);
      if (least > 0) RC_ASSERT_NEAR(probe.distance_to(wide(hit->point + hit->distance * hit->normal)), 0, 1e-5);
    };
    const Pose pose{dice.point(Scatter::reach), dice.angle()};
    const Shape shape = dice.any_shape();
    assert_matches(world.nearest(pose.position, within), {{wide(pose.position)}});
    assert_matches(world.nearest(shape, pose, within), figure_of(shape).placed(pose));
  });
}

TEST(Queries, ShapeCastsMatchBruteForceAfterAnyEdit) {
  int hits = 0;
  after_any_edits([&](Dice& dice, const World& world, const Solids& solids) {
    const Pose pose{dice.point(2 * Scatter::reach), dice.angle()};
    const Shape shape = dice.any_shape();
    const Figure probe = figure_of(shape).placed(pose);
    const Vec2 motion = dice.point(Scatter::reach) - pose.position;
    double first = infinity;
    for (const auto& solid : solids) {
      if (clearance(probe, solid.figure) < doubt) return;
      first = std::min(first, first_touch(probe, wide(motion), solid.figure));
    }
    const auto hit = world.cast_shape(shape, pose, motion);
    RC_ASSERT(hit.has_value() == (first <= 1));
    if (!hit) return;
    ++hits;
    RC_ASSERT_NEAR(hit->fraction, first, doubt);
    RC_ASSERT_NEAR(figure_at(solids, *hit).distance_to(wide(hit->point)), 0, doubt);
  });
  EXPECT_GT(hits, 200);
}

TEST(Queries, TouchingEdgesAreNoOverlapInMetresPixelsOrFarAway) {
  for (const auto& [definition, site] : {std::pair{meters, Vec2{}}, {pixels, {}}, {meters, {4000.3f, 3000.1f}}}) {
    World world(definition);
    const float meter = definition.units_per_meter;
    add_static(world, site, Box{2 * meter, 2 * meter});
    const auto beside = [&, center = site](float x) { return center + Vec2{x * meter, 0}; };
    EXPECT_TRUE(world.overlap_point(beside(1 - 5e-5f)).empty());
    EXPECT_TRUE(world.overlap_bounds({beside(1), beside(3) + Vec2{0, meter}}).empty());
    EXPECT_TRUE(world.overlap_shape(Circle{0.7f * meter}, {beside(1.7f)}).empty());
    EXPECT_EQ(world.overlap_shape(Circle{0.7f * meter}, {beside(1.695f)}).size(), 1U);
  }
}

TEST(Queries, TheSeamsOfAConcavePolygonAreInsideIt) {
  World world;
  add_static(world, {}, Polygon{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}});
  EXPECT_EQ(world.overlap_point({0.25f, 0.25f}).size(), 1U);
  EXPECT_EQ(world.overlap_shape(Segment{{0.2f, 0.2f}, {0.8f, 0.8f}}, {}).size(), 1U);
  EXPECT_TRUE(world.overlap_point({1, 1}).empty());
  EXPECT_TRUE(world.overlap_bounds({{1, 1}, {2, 2}}).empty());
  EXPECT_FALSE(world.cast_ray({0.2f, 1.5f}, {1.5f, 0.2f}));
  EXPECT_FALSE(world.cast_shape(Circle{0.1f}, {{0.2f, 1.2f}}, {1, -1}));
  const auto inside = world.nearest({0.3f, 0.25f}, 0);
  ASSERT_TRUE(inside);
  EXPECT_EQ(inside->distance, 0);
  EXPECT_NEAR(inside->point.y, 0, 1e-6);
  EXPECT_NEAR(inside->normal.y, -1, 1e-6);
}

TEST(Queries, ARayThatStartsInsideAThickChainMissesIt) {
  World world;
  world.add({.type = BodyType::Static}, {.shape = Chain{{{0, 0}, {1, 0}, {2, 0}}}, .radius = 0.1f});
  EXPECT_FALSE(world.cast_ray({0.5f, 0}, {3, 0}));
  EXPECT_TRUE(world.cast_ray({0.5f, 0.2f}, {2, 0}));
}

TEST(Queries, NoRayPassesBetweenTwoTiles) {
  World world;
  for (int i = 0; i < 200; ++i) add_static(world, {1000 + 0.3f * static_cast<float>(i), 0}, Box{0.3f, 0.3f});
  for (int i = 1; i < 200; ++i) {
    const float seam = 1000 + 0.3f * (static_cast<float>(i) - 0.5f);
    const auto hit = world.cast_ray({seam, 1}, {seam, -1});
    ASSERT_TRUE(hit) << i;
    EXPECT_EQ(hit->normal, (Vec2{0, 1}));
  }
}

TEST(Queries, TiesGoToTheLowestIdWhateverTheTreesLookLike) {
  for_all(20, [](Dice& dice) {
    World world{WorldDef{.mode = Mode::Detect}};
    std::vector<Body> bodies;
    for (int i = 0; i < 40; ++i) {
      const BodyType type = dice.one_in(2) ? BodyType::Static : BodyType::Kinematic;
      bodies.push_back(world.add({.type = type, .position = dice.point(50)}, {.shape = Box{2, 2}}));
    }
    for (int i = 0; i < 200; ++i) bodies[dice.below(40)].set_position({});
    bodies[0].set_position({});
    if (dice.one_in(2)) world.step(1 / 60.f);
    const Filter stacked{.accept = [&](const Party& party) { return world.body(party.body).position() == Vec2{}; }};
    RC_ASSERT(world.cast_ray({-5, 0.3f}, {5, 0}, stacked)->body == bodies[0].id());
    RC_ASSERT(world.cast_ray_all({-5, 0.3f}, {5, 0}, stacked)[0].body == bodies[0].id());
    RC_ASSERT(world.cast_shape(Circle{1}, {{0, 9}}, {0, -9}, stacked)->body == bodies[0].id());
    RC_ASSERT(world.nearest({3, 3}, 10, stacked)->body == bodies[0].id());
  });
}

class Row : public ::testing::Test {
 protected:
  Row() {
    world.add({.type = BodyType::Static, .position = {2, 0}}, {.shape = Circle{0.5f}, .trigger = true, .tag = 1});
    shooter = world.add({.position = {4, 0}, .tag = 20}, {.shape = Circle{0.5f}, .tag = 2});
    world.add({.type = BodyType::Static, .position = {6, 0}}, {.shape = Circle{0.5f}, .layer = glass, .tag = 3});
    world.add({.type = BodyType::Kinematic, .position = {8, 0}}, {.shape = Circle{0.5f}, .tag = 4});
  }

  void expect_first(const Filter& filter, Tag tag) const {
    EXPECT_EQ(world.cast_ray({}, {10, 0}, filter).value().collider_tag, tag);
    EXPECT_EQ(world.cast_shape(Box{1, 1}, {}, {10, 0}, filter).value().collider_tag, tag);
    EXPECT_EQ(world.nearest({}, 10, filter).value().collider_tag, tag);
    EXPECT_EQ(world.overlap_bounds({{0, -1}, {10, 1}}, filter).at(0).collider_tag, tag);
  }

 public:
  World world;
  Layers glass = world.layer("glass");
  Body shooter;
};

TEST_F(Row, EveryQueryObeysEachPartOfAFilter) {
  expect_first({}, 2);
  expect_first({.triggers = true}, 1);
  expect_first({.ignore = shooter}, 3);
  expect_first({.mask = glass}, 3);
  expect_first({.mask = ~glass, .accept = [](const Party& party) { return party.body_tag != 20; }}, 4);
  EXPECT_FALSE(world.cast_ray_any({}, {10, 0}, {.mask = 0}));
}

TEST_F(Row, ACallbackSeesHitsInOrderUntilItSaysStop) {
  std::vector<Tag> seen;
  world.cast_ray_each({10, 0}, {}, [&](const Hit& hit) {
    seen.push_back(hit.collider_tag);
    return seen.size() < 2;
  });
  EXPECT_EQ(seen, (std::vector<Tag>{4, 3}));
}

TEST_F(Row, AnEditFromACallbackThrowsAndChangesNothing) {
  const auto remove = [&](const Party&) {
    shooter.remove();
    return true;
  };
  EXPECT_THROW(world.cast_ray_each({}, {10, 0}, remove), Error);
  EXPECT_THROW((void)world.overlap_point({4, 0}, {.accept = remove}), Error);
  EXPECT_THROW(shooter.move_and_slide({5, 0}, {.accept = remove}), Error);
  EXPECT_THROW(world.cast_ray_each({}, {10, 0}, [&](const Hit&) { return shooter.move_and_slide({}).hits.empty(); }),
               Error);
  EXPECT_EQ(shooter.position(), (Vec2{4, 0}));
  EXPECT_NO_THROW(shooter.remove());
}

TEST_F(Row, BadArgumentsAreNamed) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT([&] { (void)world.cast_ray({}, {nan, 0}); }, ThrowsMessage<Error>(HasSubstr("to: ")));
  EXPECT_THAT([&] { (void)world.cast_shape(Circle{0}, {}, {1, 0}); }, ThrowsMessage<Error>(HasSubstr("shape: ")));
  EXPECT_THAT([&] { (void)world.overlap_shape(Circle{1}, {{}, nan}); },
              ThrowsMessage<Error>(HasSubstr("pose.angle: ")));
  EXPECT_THAT([&] { (void)world.overlap_bounds({{1, 1}, {0, 2}}); }, ThrowsMessage<Error>(HasSubstr("bounds: ")));
  EXPECT_THAT([&] { (void)world.nearest({}, -1); }, ThrowsMessage<Error>(HasSubstr("max_distance: ")));
  EXPECT_THAT([&] { world.cast_ray_each({}, {1, 0}, {}); }, ThrowsMessage<Error>(HasSubstr("callback: ")));
  EXPECT_THAT([&] { shooter.move_and_slide({nan, 0}); }, ThrowsMessage<Error>(HasSubstr("motion: ")));
  shooter.remove();
  EXPECT_THAT([&] { (void)world.overlap_point({}, {.ignore = shooter}); },
              ThrowsMessage<Error>(HasSubstr("filter.ignore: ")));
}

TEST_F(Row, QueriesWithoutLengthOrLimitAreFine) {
  EXPECT_FALSE(world.cast_ray({3.5f, 0}, {3.5f, 0}));
  EXPECT_FALSE(world.cast_shape(Circle{1}, {{4, 0}}, {}));
  EXPECT_EQ(world.overlap_bounds({{4, 0}, {4, 0}}).size(), 1U);
  EXPECT_EQ(world.nearest({1e5f, 0}, std::numeric_limits<float>::infinity()).value().collider_tag, 4U);
  EXPECT_FALSE(World().nearest({}, 1));
}

TEST(Queries, SeveralThreadsGetTheAnswersOfOne) {
  Dice setup(7);
  Scatter scatter(setup);
  for (int i = 0; i < 30; ++i) scatter.edit(setup);
  const auto survey = [&world = std::as_const(scatter.world)] {
    Dice dice(8);
    const Filter filter{.accept = [](const Party& party) { return party.collider.index % 5 != 0; }};
    std::vector<float> answers;
    for (int i = 0; i < 500; ++i) {
      const Vec2 at = dice.point(Scatter::reach);
      answers.push_back(world.cast_ray(at, {}, filter).value_or(Hit{}).fraction);
      answers.push_back(world.cast_shape(dice.any_shape(), {at}, -at).value_or(Hit{}).fraction);
      answers.push_back(world.nearest(at, 5).value_or(Hit{}).distance);
      answers.push_back(static_cast<float>(world.overlap_shape(dice.any_shape(), {at}).size()));
    }
    return answers;
  };
  std::array<std::vector<float>, 4> results;
  std::vector<std::thread> threads;
  for (auto& result : results) threads.emplace_back([&] { result = survey(); });
  for (std::thread& thread : threads) thread.join();
  for (const auto& result : results) EXPECT_EQ(result, survey());
}

}  // namespace
}  // namespace carom::testing
