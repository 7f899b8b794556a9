// Every row of the table of properties, through every door that the table drives; and the getters beside it.
#include "bodies/properties.hpp"

#include <fmt/format.h>

#include <numeric>

#include "carom/recording.hpp"
#include "carom/save.hpp"
#include "carom/scene.hpp"
#include "edit/handles.hpp"
#include "edit/set_property.hpp"
#include "support/simulation.hpp"

namespace carom::testing {
namespace {

template <class Property>
auto unusual_value() {
  using Value = typename Property::Value;
  if constexpr (std::is_same_v<Value, bool>) {
    return !Property::usual();
  } else if constexpr (std::is_same_v<Value, int>) {
    return Property::usual() + 1;
  } else if constexpr (std::is_same_v<Value, float>) {
    return std::midpoint(Property::usual(), std::min(Property::row.range.high, Property::usual() + 1));
  } else {
    return Value{Vec2{0.25f, -0.5f}};
  }
}

std::string json_of(std::optional<Vec2> point) { return fmt::format("[{}, {}]", point->x, point->y); }
template <class T>
  requires std::is_arithmetic_v<T>
std::string json_of(T value) {
  return fmt::format("{}", value);
}

template <class Property>
void set(Body body, typename Property::Value value) {
  core::send<core::command::SetProperty<Property>>(body, value);
}

template <class Property>
auto given_to(Body body) {
  return body.definition().*Property::row.given;
}

TEST(Properties, EachCanBeGivenOrSetAndIsHashedSavedDiffedAndRecorded) {
  core::for_each_property([]<class Property> {
    SCOPED_TRACE(Property::row.name);
    const auto value = unusual_value<Property>();
    World world;
    const Body body = world.add({}, {.shape = Circle{1}});
    EXPECT_EQ(given_to<Property>(body), Property::usual());
    const std::uint64_t hash = world.hash();
    const std::vector<std::byte> before = save(world);
    const Recorder recorder(world);
    set<Property>(body, value);
    EXPECT_EQ(given_to<Property>(body), value);
    EXPECT_NE(world.hash(), hash);
    EXPECT_FALSE(diff(before, save(world)).empty());

    BodyDef definition;
    definition.*Property::row.given = value;
    const Body other = world.add(definition, {.shape = Circle{1}, .offset = {5, 0}});
    world.step(dt);
    World loaded;
    loaded.restore(load(save(world)));
    Replay replay(recorder.bytes());
    replay.seek(1);
    for (const World* copy : {&std::as_const(loaded), &std::as_const(replay.world())}) {
      EXPECT_EQ(copy->hash(), world.hash());
      for (const BodyId id : {body.id(), other.id()}) EXPECT_EQ(given_to<Property>(copy->body(id)), value);
    }
  });
}

TEST(Properties, EachIsAKeyOfABodyAndOfAScript) {
  core::for_each_property([]<class Property> {
    const std::string key = fmt::format(R"("{}": {})", Property::row.name, json_of(unusual_value<Property>()));
    Scene scene = Scene::from_text(fmt::format(
        R"({{"bodies": [{{"name": "a", {0}}}, {{"name": "b"}}], "script": [{{"step": 1, "body": "b", "set": {{{0}}}}}]}})",
        key));
    scene.world().step(dt);
    for (const char* name : {"a", "b"})
      EXPECT_EQ(given_to<Property>(scene.body(name)), unusual_value<Property>()) << key;
  });
}

TEST(Properties, ANumberBeyondItsRangeIsRefusedByNameAndChangesNothing) {
  core::for_each_property([]<class Property> {
    if constexpr (std::is_same_v<typename Property::Value, float>) {
      World world;
      const Body body = world.add({});
      const std::uint64_t hash = world.hash();
      for (const float value : {2 * Property::row.range.high + 1, 2 * Property::row.range.low - 1, std::nanf("")}) {
        try {
          set<Property>(body, value);
          ADD_FAILURE() << Property::row.name << " took " << value;
        } catch (const Error& error) {
          EXPECT_EQ(error.argument(), Property::row.name);
        }
      }
      EXPECT_EQ(world.hash(), hash);
    }
  });
}

TEST(Getters, OfAWorldAndABodyGiveWhatWasSet) {
  World world;
  world.set_gravity({1, 2});
  world.set_can_sleep(false);
  world.set_mode(Mode::Detect);
  EXPECT_EQ(std::tuple(world.gravity(), world.can_sleep(), world.mode()), std::tuple(Vec2{1, 2}, false, Mode::Detect));

  const Body body = world.add({.type = BodyType::Arcade, .parent = world.add({.position = {8, 0}})});
  body.set_gravity_scale(2);
  body.set_linear_damping(3);
  body.set_angular_damping(4);
  body.set_thrust(5);
  EXPECT_EQ((std::array{body.gravity_scale(), body.linear_damping(), body.angular_damping(), body.thrust()}),
            (std::array{2.f, 3.f, 4.f, 5.f}));
  const auto flags = [&] {
    return std::array{body.fixed_rotation(), body.ccd(), body.can_sleep(), body.carry_riders()};
  };
  body.set_fixed_rotation(true);
  body.set_can_sleep(false);
  EXPECT_EQ(flags(), (std::array{true, false, false, true}));
  body.set_ccd(true);
  body.set_can_sleep(true);
  body.set_carry_riders(false);
  EXPECT_EQ(flags(), (std::array{true, true, true, false}));
  body.set_local_position({1, 1});
  body.set_local_angle(0.5f);
  body.set_wrap({WrapMode::Screen, {{0, 0}, {9, 9}}});
  EXPECT_EQ(body.local_position(), (Vec2{1, 1}));
  EXPECT_NEAR(body.local_angle(), 0.5f, 1e-6f);
  EXPECT_EQ(body.wrap().mode, WrapMode::Screen);
  EXPECT_FALSE(body.support().exists());
  const Body wall = world.add({.type = BodyType::Static});
  body.set_support(wall);
  EXPECT_EQ(body.support(), wall);
}

TEST(Getters, OfAColliderAJointAndARopeGiveWhatWasSet) {
  World world;
  const Body body = world.add({});
  const Collider collider = body.add({.shape = Box{1, 1}});
  collider.set_shape(Circle{2}, {3, 4}, 0.5f);
  collider.set_density(6);
  collider.set_layers(2, 12);
  collider.set_solid_sides(side::top);
  collider.set_response(Response::Push);
  EXPECT_EQ(std::get<Circle>(collider.shape()).radius, 2);
  EXPECT_EQ(std::tuple(collider.offset(), collider.angle(), collider.density()), std::tuple(Vec2{3, 4}, 0.5f, 6.f));
  EXPECT_EQ(std::pair(collider.layer(), collider.mask()), std::pair(Layers{2}, Layers{12}));
  EXPECT_EQ(collider.solid_sides(), side::top);
  EXPECT_EQ(collider.response(), Response::Push);
  EXPECT_TRUE(collider.enabled() && !collider.trigger() && !collider.zone());
  collider.set_trigger(true);
  collider.set_zone(Zone{.drag = 7});
  collider.set_enabled(false);
  EXPECT_TRUE(!collider.enabled() && collider.trigger());
  EXPECT_EQ(collider.zone().value_or(Zone{}).drag, 7);

  const Joint hinge = world.add_joint({.b = body});
  hinge.set_limits(Limits{-1, 2});
  hinge.set_motor(Motor{3, 4});
  hinge.set_spring(Spring{5, 1});
  hinge.set_breaking(6, 7);
  EXPECT_EQ((std::array{hinge.limits()->high, hinge.motor()->speed, hinge.spring()->hertz, hinge.break_force(),
                        hinge.break_torque(), hinge.length()}),
            (std::array{2.f, 3.f, 5.f, 6.f, 7.f, 0.f}));
  EXPECT_THROW((void)hinge.target(), Error);
  const Joint hand = world.add_joint({.type = JointType::Target, .b = body});
  hand.set_target({8, 9});
  EXPECT_EQ(hand.target(), (Vec2{8, 9}));
  const Joint rod = world.add_joint({.type = JointType::Distance, .b = body, .anchor = {0, 1}, .anchor_b = Vec2{}});
  rod.set_length(3);
  EXPECT_EQ(rod.length(), 3);
  const Rope rope = world.add_rope({.segments = 8});
  rope.set_length(4);
  EXPECT_EQ(rope.length(), 4);
}

}  // namespace
}  // namespace carom::testing
