// Particles and timers.
#include "carom/save.hpp"
#include "support/reference.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

TEST(Particles, AreBornAndDieAsRecorded) {
  World world(pixels);
  const Emitter emitter = world.add_emitter({.rate = 22, .lifetime = 0.45f});
  for (const ReferenceRow& row : reference("particles")) {
    if (row.whole("step") == 40) emitter.burst(10);
    world.step(dt);
    ASSERT_EQ(emitter.particles().size(), row.whole("live")) << row.text("step");
    EXPECT_EQ(emitter.particles().empty() ? 0 : emitter.particles()[0].age, row.number("oldest_age"));
  }
}

TEST(Particles, FillTheirFanEvenlyAndStayWithinTheCapacity) {
  World world;
  const Body ship = world.add({.type = BodyType::Static, .position = {5, 0}, .angle = -pi / 2});
  const Emitter emitter =
      world.add_emitter({.body = ship, .position = {0, 1}, .speed = 8, .spread = 1, .capacity = 4000});
  emitter.burst(5000);
  world.step(dt);
  ASSERT_EQ(emitter.particles().size(), 4000U);
  std::array<int, 4> quarters{};
  for (const Particle& particle : emitter.particles()) {
    const float angle = std::atan2(particle.velocity.y, particle.velocity.x), speed = norm(particle.velocity);
    ASSERT_LE(std::abs(angle), 0.5001f);
    ASSERT_NEAR(speed, 6, 2.001);
    ASSERT_TRUE(near(particle.position, Vec2{6, 0} + dt * particle.velocity));
    ++quarters[(angle > 0 ? 1U : 0U) + (speed > 6 ? 2U : 0U)];
  }
  for (const int quarter : quarters) EXPECT_NEAR(quarter, 1000, 100);
}

TEST(Particles, FallGrowAndFade) {
  World world(pixels);
  const Emitter emitter = world.add_emitter({.lifetime = 2, .speed = 0, .gravity = 600, .end_scale = 5});
  emitter.burst(1);
  run(world, 30);
  const Particle particle = emitter.particles()[0];
  EXPECT_TRUE(near(particle.position, {0, 300 * (0.25f + 0.5f * dt)}, 1e-3f));
  EXPECT_NEAR(particle.scale, 2, 1e-5);
  EXPECT_NEAR(particle.opacity, 0.75, 1e-5);
}

TEST(Particles, FollowTheirSeed) {
  World world;
  const std::array emitters{world.add_emitter({.rate = 90, .seed = 1}), world.add_emitter({.rate = 90, .seed = 1}),
                            world.add_emitter({.rate = 90, .seed = 2})};
  run(world, 10);
  EXPECT_EQ(emitters[0].particles().back().position, emitters[1].particles().back().position);
  EXPECT_NE(emitters[0].particles().back().position, emitters[2].particles().back().position);
}

TEST(Particles, OutliveTheirBodyAndThenTakeTheEmitterAlong) {
  World world;
  const Body bomb = world.add({});
  const Emitter emitter = world.add_emitter({.body = bomb, .rate = 600, .lifetime = 0.51f, .speed = 0});
  bomb.set_position({3, 4});
  emitter.burst(20);
  bomb.remove();
  run(world, 30);
  ASSERT_EQ(emitter.particles().size(), 20U);
  EXPECT_EQ(emitter.particles()[0].position, (Vec2{3, 4}));
  run(world, 1);
  EXPECT_FALSE(emitter.exists());
}

TEST(Particles, ThatDoNotRewindFlyOnThroughARollbackAndCostASaveNothing) {
  World world;
  const Emitter emitter = world.add_emitter({.rate = 6000, .capacity = 9000, .rewinds = false});
  run(world, 10);
  const Snapshot snapshot = world.snapshot();
  run(world, 5);
  const std::uint64_t hash = world.hash();
  const Particle oldest = emitter.particles()[0];
  world.restore(snapshot);
  run(world, 5);
  EXPECT_EQ(emitter.particles()[0].position, oldest.position);
  run(world, 1);
  EXPECT_EQ(emitter.particles()[0].age, oldest.age + dt);
  EXPECT_LT(save(world).size(), 400U);

  World other;
  other.restore(snapshot);
  EXPECT_TRUE(other.emitter(emitter).particles().empty());
  run(other, 5);
  EXPECT_EQ(other.hash(), hash);
}

TEST(Particles, RefuseAbsurdCounts) {
  World world;
  const Emitter emitter = world.add_emitter({});
  EXPECT_TRUE(refuses(world, "capacity", [&] { world.add_emitter({.capacity = 2'000'000'000}); }));
  EXPECT_TRUE(refuses(world, "lifetime", [&] { emitter.set_definition({.lifetime = -1}); }));
  EXPECT_TRUE(refuses(world, "count", [&] { emitter.burst(-1); }));
}

TEST(Timer, KeepsItsBeatAtAnyRate) {
  for (const int hertz : {30, 50, 60, 100}) {
    World world;
    world.add_timer({.seconds = 0.1f, .repeat = true});
    for (int step = 1; step <= 100 * hertz; ++step) {
      world.step(1 / static_cast<float>(hertz));
      ASSERT_EQ(world.events(EventType::Timer).size(), step % (hertz / 10) == 0 ? 1U : 0U) << hertz << " " << step;
    }
  }
}

TEST(Timer, CarriesLatenessOverButFiresOnceAStep) {
  World uneven, hasty;
  uneven.add_timer({.seconds = 0.025f, .repeat = true});
  hasty.add_timer({.seconds = 0.001f, .repeat = true});
  EXPECT_EQ(run(uneven, 601).size(), 400U);
  EXPECT_EQ(run(hasty, 60).size(), 60U);
}

TEST(Timer, FiresOnceWithItsTagAndWaitsWhileNoTimePasses) {
  World world;
  const Timer timer = world.add_timer({.seconds = 0.5f, .tag = 9});
  run(world, 15);
  world.step(0);
  EXPECT_NEAR(timer.remaining(), 0.25, 1e-6);
  const std::vector<Event> events = run(world, 100);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].step, 30U);
  EXPECT_EQ(events[0].timer, timer.id());
  EXPECT_EQ(events[0].tag, 9U);
  EXPECT_FALSE(timer.exists());
  EXPECT_TRUE(refuses(world, "seconds", [&] { world.add_timer({.seconds = -1}); }));
}

TEST(Handles, TellTheirTags) {
  World world;
  const Body body = world.add({.type = BodyType::Kinematic});
  const Animation wobble = world.add_wobble({.body = body, .tag = 1});
  EXPECT_EQ(wobble.tag(), 1U);
  EXPECT_EQ(wobble.body(), body);
  EXPECT_FALSE(world.add_tween({}).body().exists());
  EXPECT_EQ(world.add_timer({.tag = 2}).tag(), 2U);
  EXPECT_EQ(world.add_emitter({.tag = 3}).tag(), 3U);
  EXPECT_EQ(world.add_rope({.tag = 4}).tag(), 4U);
  EXPECT_EQ(world.add_joint({.b = world.add({}), .tag = 5}).tag(), 5U);
}

}  // namespace
}  // namespace carom::testing
