// Arcade bodies in files, rows and crowds, and at rest.
#include "arcade/playroom.hpp"
#include "carom/verbs.hpp"
#include "support/random_edits.hpp"

namespace carom::testing {
namespace {

using Throng = Playroom;
INSTANTIATE_TEST_SUITE_P(Hertz, Throng, step_rates);

constexpr std::array<Vec2, 5> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.6f, -0.8f}}};

float worst_overlap(const std::vector<Body>& balls, float diameter) {
  float worst = 0;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      worst = std::max(worst, diameter - norm(balls[i].position() - balls[j].position()));
  }
  return worst;
}

TEST_P(Throng, AFileKeepsMovingInAnyDirectionAndAFollowerKeepsUp) {
  world.set_gravity({});
  for (const Vec2 way : ways) {
    std::vector<Body> file;
    for (const float place : {2.f, 0.f, 4.f, 1.f, 3.f})
      file.push_back(add_arcade(world, 20 * place * way, {.shape = Circle{10}}, {}, 100 * way));
    file.push_back(add_arcade(world, -50 * way, {.shape = Circle{10}}, {}, 300 * way));
    play(1);
    EXPECT_TRUE(near(file[1].position(), 100 * way, 0.1f)) << way;
    EXPECT_TRUE(near(file.back().position(), 80 * way, 0.1f)) << way;
    for (const Body body : file) {
      EXPECT_TRUE(near(body.velocity(), 100 * way, 0.1f)) << way;
      body.remove();
    }
  }
}

TEST_P(Throng, TwoThatComeHeadOnMeetInTheMiddleAndBothAnswer) {
  world.set_gravity({});
  for (const float restitution : {0.f, 1.f}) {
    for (const Vec2 way : ways) {
      const ColliderDef ball{.shape = Circle{10}, .restitution = restitution};
      const Body first = add_arcade(world, -107 * way, ball, {}, 900 * way);
      const Body second = add_arcade(world, 107 * way, ball, {}, -900 * way);
      play(0.5f);
      EXPECT_TRUE(near(first.velocity(), -900 * restitution * way, 0.1f));
      EXPECT_TRUE(near(first.position(), -second.position(), 0.05f)) << way;
      first.remove();
      second.remove();
    }
  }
}

TEST_P(Throng, WithoutGravityNothingCarriesWhatItBrushes) {
  world.set_gravity({});
  const Body bystander = add_arcade(world, {}, {.shape = Box{20, 20}});
  add_arcade(world, {-50, 20}, {.shape = Box{20, 20}}, {}, {100, 0});
  add_block(world, {-150, 20}, {20, 20}, BodyType::Kinematic).set_velocity({100, 0});
  play(2, [&] { ASSERT_FALSE(bystander.arcade_status().support.body); });
  EXPECT_EQ(bystander.position(), Vec2{});
}

TEST_P(Throng, APistonPushesARowAndCrushesItOnlyAgainstAWall) {
  add_level();
  add_block(world, {610, -100}, {20, 200});
  std::vector<Body> row;
  for (const float x : {120.f, 0.f, 60.f, 200.f})
    row.push_back(add_hero({x, 0}, x == 60 ? ArcadeDef{} : ArcadeDef{.platformer = Platformer{}}));
  play(1);
  const Body piston = add_block(world, {-50, -50}, {20, 98}, BodyType::Kinematic);
  piston.set_velocity({200, 0});
  play(2.5f, [&] { ASSERT_TRUE(world.events(EventType::Crush).empty()); });
  EXPECT_NEAR(row[1].position().x, 472, 0.1f);
  EXPECT_NEAR(row[3].position().x, 544, 0.1f);
  play(0.3f, [&] { ASSERT_LT(row[3].position().x, 588.1f); });
  EXPECT_TRUE(row[3].arcade_status().crushed);
}

TEST_P(Throng, ABatSendsABallAheadAndALiftGoesOnUnderALanding) {
  add_block(world, {-100, 5000}, {20, 200}, BodyType::Kinematic).set_velocity({300, 0});
  const Body ball =
      world.add({.type = BodyType::Arcade, .position = {0, 5000}, .velocity = {-200, 0}, .gravity_scale = 0},
                {.shape = Circle{8}, .restitution = 1});
  const Body lift = world.add({.type = BodyType::Arcade, .position = {0, 5}, .velocity = {0, -50}, .gravity_scale = 0},
                              {.shape = Box{100, 10}});
  const Body hero = add_hero({0, -60});
  play(2);
  EXPECT_NEAR(ball.velocity().x, 800, 0.1f);
  EXPECT_NEAR(lift.position().y, -95, 0.01f);
  EXPECT_NEAR(hero.position().y, -124, 0.01f);
}

TEST_P(Throng, ACrowdThatWalksToOnePointDoesNotMerge) {
  world.set_gravity({});
  for (const Response response : {Response::Block, Response::Push}) {
    Random random(7);
    std::vector<Body> balls;
    for (int i = 0; i < 144; ++i) {
      const Vec2 cell{static_cast<float>(i % 12) - 5.5f,
                      static_cast<float>(i / 12) - 5.5f};  // NOLINT(bugprone-integer-division)
      balls.push_back(add_arcade(world, 30 * cell + random.point(4), {.shape = Circle{10}, .response = response}));
    }
    float worst = 0;
    play(3, [&] {
      for (const Body ball : balls) verbs::move_toward(ball, {}, 200);
      worst = std::max(worst, worst_overlap(balls, 20));
      ASSERT_TRUE(world.events(EventType::Crush).empty());
    });
    EXPECT_LT(worst, response == Response::Block ? 0.1f : 4);
    EXPECT_LT(worst_overlap(balls, 20), 2);
    // Packed as tightly as can be, they would reach 126.
    for (const Body ball : balls) {
      EXPECT_LT(norm(ball.position()), 165);
      ball.remove();
    }
  }
}

TEST_P(Throng, AHeapOfPushingCirclesKeepsItsHeight) {
  add_level();
  for (const float side : {-1.f, 1.f}) add_block(world, {20.5f * side, -500}, {20, 1000});
  std::vector<Body> balls;
  for (int i = 0; i < 30; ++i)
    balls.push_back(
        add_arcade(world, {0, -11 - 21 * static_cast<float>(i)}, {.shape = Circle{10}, .response = Response::Push}));
  play(4);
  play(4, [&] { ASSERT_LT(worst_overlap(balls, 20), 2); });
}

TEST_P(Throng, ASlowBodyKeepsItsPaceFarFromTheOrigin) {
  add_block(world, {300'000, 50}, {1000, 100});
  const Body snail = add_arcade(world, {300'000, -8}, {.shape = Circle{8}}, {}, {0.3f, 0});
  play(10);
  EXPECT_NEAR(snail.position().x - 300'000, 3, 0.05f);
}

TEST_P(Throng, AnIdleBodySleepsSilentlyAndWakesForWhateverConcernsIt) {
  const std::vector<std::function<void(World&, Body, Body)>> changes{
      [](World&, Body floor, Body) { floor.remove(); },
      [](World&, Body floor, Body) { floor.set_position({0, 500}); },
      [](World&, Body floor, Body) { floor.set_velocity({100, 0}); },
      [](World&, Body floor, Body) { floor.colliders()[0].set_material({.surface_speed = 100}); },
      [](World&, Body floor, Body) { floor.colliders()[0].set_tile({1, 0}, 0); },
      [](World&, Body floor, Body) { floor.colliders()[0].set_trigger(true); },
      [](World& in, Body floor, Body) { in.add_tween({.body = floor, .x = 100}); },
      [](World& in, Body, Body) { in.set_gravity({0, -gravity}); },
      [](World& in, Body, Body) {
        in.add({.type = BodyType::Static}, {.shape = Circle{200}, .zone = Zone{.wind = {900, 0}, .drag = 5}});
      },
      [](World& in, Body, Body) { add_block(in, {-50, -30}, {20, 50}, BodyType::Kinematic).set_velocity({300, 0}); },
      [](World& in, Body, Body) { add_block(in, {38, -30}, {20, 60}); },
      [](World& in, Body, Body) {
        in.add({.position = {0, -24}, .velocity = {900, 0}, .mass = 200}, {.shape = Circle{10}});
      },
      [](World& in, Body, Body hero) {
        in.add_rope({.head = {.point = {48, -200}}, .tail = {.body = hero}, .max_length = 100});
      },
      [](World&, Body, Body hero) { hero.control({.move = 1}); },
      [](World&, Body, Body hero) { hero.set_gravity_scale(-1); },
      [](World&, Body, Body hero) { hero.colliders()[0].set_layers(default_layer, 0); },
  };
  for (std::size_t i = 0; i < changes.size(); ++i) {
    world = World(pixels);
    const Body floor = add_map(world, {"###"}, {.type = BodyType::Kinematic}).body();
    const Body hero = add_hero({48, 0});
    const Body hat = add_arcade(world, {48, -53}, {.shape = Box{10, 10}});
    play(0.2f);
    play(1, [&] { ASSERT_TRUE(world.events().empty()); });
    ASSERT_FALSE(hero.awake() || hat.awake());
    EXPECT_TRUE(hero.arcade_status().grounded && world.is_touching(hero, floor));
    changes[i](world, floor, hero);
    play(0.4f);
    EXPECT_GT(norm(hero.position() - Vec2{48, -24}), 1) << i;
    EXPECT_GT(norm(hat.position() - Vec2{48, -53}), 1) << i;
  }
}

TEST_P(Throng, ABreakReachesBallsThatSleep) {
  world.set_gravity({});
  const ColliderDef pool_ball{.shape = Circle{10}, .restitution = 1, .response = Response::Push};
  const std::array balls{add_arcade(world, {-50, 0}, pool_ball), add_arcade(world, {}, pool_ball),
                         add_arcade(world, {20, 60}, pool_ball)};
  play(1);
  ASSERT_EQ(world.statistics().awake, 0U);
  balls[0].set_position({-30, -90});
  balls[0].set_velocity(Vec2{100, 300} / step);
  play(step);
  EXPECT_TRUE(near(balls[2].velocity(), Vec2{100, 300} / step, 1));
}

}  // namespace
}  // namespace carom::testing
