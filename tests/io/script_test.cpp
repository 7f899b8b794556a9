// What a script's actions do, and when.
#include "io/scene_helpers.hpp"
#include "scenes/names.hpp"

namespace carom::testing {
namespace {

/// A body of 2 kg and 4 kg m², and a script on it.
std::string puck_with(const std::string& script) {
  return scene_text(R"({"name": "puck", "mass": 2, "inertia": 4, "colliders": [{"name": "rim", "circle": 1}]})", "",
                    script);
}

std::string hinge_with(const std::string& keys, const std::string& script) {
  return scene_text(R"({"name": "door", "colliders": [{"box": [2, 1]}]})",
                    R"({"name": "hinge", "type": "revolute", "a": null, "b": "door")" + keys + "}", script);
}

TEST(Script, AnActionRunsJustBeforeItsStep) {
  Scene scene = load(puck_with(R"({"step": 3, "body": "puck", "impulse": [120, 0]})"));
  EXPECT_THAT(run(scene, 2).body("puck").velocity(), is_at(0, 0));
  EXPECT_THAT(run(scene, 1).body("puck").position(), is_at(1, 0));
}

TEST(Script, UntilRepeatsAnActionUpToAndIncludingThatStep) {
  const Scene scene = after(20, puck_with(R"({"step": 3, "until": 12, "body": "puck", "force": [12, 0]})"));
  EXPECT_THAT(scene.body("puck").velocity(), is_at(10 * 6 * dt, 0));
}

TEST(Script, ActionsOfOneStepRunInTheOrderOfTheFile) {
  const Scene scene = after(5, puck_with(R"({"step": 5, "body": "puck", "set": {"velocity": [1, 1]}},
                                            {"step": 1, "until": 9, "body": "puck", "set": {"velocity_x": 2}},
                                            {"step": 5, "body": "puck", "impulse": [2, 0]})"));
  EXPECT_THAT(scene.body("puck").velocity(), is_at(3, 1));
}

TEST(Script, AStepOfNoTimeOrARefusedOneRunsNoAction) {
  Scene scene = load(puck_with(R"({"step": 1, "body": "puck", "impulse": [2, 0]})"));
  scene.step(0);
  EXPECT_THROW(scene.step(-1), Error);
  EXPECT_THROW(scene.step(2), Error);
  EXPECT_THAT(run(scene, 1).body("puck").velocity(), is_at(1, 0));
}

TEST(Script, LoadingLeavesNoTraceOfIt) {
  const std::string script = R"({"step": 1, "add": {"name": "late", "colliders": [{"circle": 1, "layer": "new"}]}},
                                {"step": 2, "remove": "puck"})";
  EXPECT_EQ(load(puck_with(script)).world().hash(), load(puck_with("")).world().hash());
  EXPECT_FALSE(load(puck_with(script)).body("late").exists());
}

TEST(Script, TorquesAndOffCentrePushesTurnABody) {
  const auto spin = [](const std::string& keys) {
    return after(1, puck_with(R"({"step": 1, "body": "puck", )" + keys + "}")).body("puck").angular_velocity();
  };
  EXPECT_NEAR(spin(R"("angular_impulse": 8)"), 2, 1e-5);
  EXPECT_NEAR(spin(R"("torque": 240)"), 1, 1e-5);
  EXPECT_NEAR(spin(R"("impulse": [0, 4], "point": [3, 0])"), 3, 1e-5);
  EXPECT_NEAR(spin(R"("force": [0, 240], "point": [-1, 0])"), -1, 1e-5);
}

TEST(Script, SetChangesEveryKeyOfABody) {
  const Scene scene = after(1, puck_with(R"({"step": 1, "body": "puck", "set": {
    "enabled": false, "position": [1, 2], "angle": 30, "scale": [2, 2], "mass": 5, "center_of_mass": [0.5, 0],
    "inertia": 6, "fixed_rotation": true, "gravity_scale": 3, "linear_damping": 7, "angular_damping": 8, "ccd": true,
    "can_sleep": false}})"));
  const BodyDef puck = scene.body("puck").definition();
  EXPECT_THAT(puck.position, is_at(1, 2));
  EXPECT_NEAR(puck.angle, 30 * degree, 1e-5);
  EXPECT_THAT(puck.scale, is_at(2, 2));
  EXPECT_THAT(puck.center_of_mass.value(), is_at(0.5, 0));
  EXPECT_TRUE(puck.mass == 5 && puck.inertia == 6 && puck.gravity_scale == 3);
  EXPECT_TRUE(puck.linear_damping == 7 && puck.angular_damping == 8);
  EXPECT_TRUE(!puck.enabled && puck.fixed_rotation && puck.ccd && !puck.can_sleep);
}

TEST(Script, SetChangesTheTypeBeforeTheVelocity) {
  const Scene scene = after(60, scene_text(R"({"name": "lift", "type": "static"})", "", R"({"step": 1, "body": "lift",
    "set": {"velocity": [1, 0], "velocity_y": 2, "angular_velocity": 90, "type": "kinematic"}})"));
  EXPECT_THAT(scene.body("lift").position(), is_at(1, 2));
  EXPECT_NEAR(scene.body("lift").angle(), 90 * degree, 1e-3);
}

TEST(Script, PositionAndAngleAreSetRelativeToTheParent) {
  Scene scene = load(scene_text(
      R"({"name": "rig", "type": "static", "position": [5, 0], "angle": 90}, {"name": "lamp", "type": "none"})", "",
      R"({"step": 1, "body": "lamp", "set": {"position": [2, 0], "angle": 10, "parent": "rig"}},
         {"step": 2, "body": "lamp", "set": {"parent": null}})"));
  EXPECT_THAT(run(scene, 1).body("lamp").position(), is_at(5, 2));
  EXPECT_NEAR(scene.body("lamp").angle(), 100 * degree, 1e-4);
  EXPECT_FALSE(run(scene, 1).body("lamp").parent().exists());
  EXPECT_THAT(scene.body("lamp").position(), is_at(5, 2));
}

TEST(Script, MoveToArrivesWithinItsStep) {
  const Scene scene = after(3, scene_text(R"({"name": "lift", "type": "kinematic"})", "",
                                          R"({"step": 1, "body": "lift", "move_to": [1, 2], "turn_to": 20})"));
  EXPECT_THAT(scene.body("lift").position(), is_at(1, 2));
  EXPECT_NEAR(scene.body("lift").angle(), 20 * degree, 1e-4);
}

TEST(Script, WakeWakesASleeper) {
  Scene scene = load(puck_with(R"({"step": 200, "body": "puck", "wake": true})"));
  EXPECT_FALSE(run(scene, 199).body("puck").awake());
  EXPECT_TRUE(run(scene, 1).body("puck").awake());
}

TEST(Script, CollidersAreAddedChangedAndRemovedByName) {
  Scene scene = load(puck_with(R"(
    {"step": 1, "body": "puck", "colliders": [{"name": "fin", "box": [1, 1], "restitution": 0.5, "offset": [3, 0]}]},
    {"step": 2, "collider": "fin", "set": {"circle": 2, "friction": 0.25, "density": 3, "layer": "x", "enabled": false}},
    {"step": 3, "collider": "fin", "set": {"zone": {"drag": 2}}},
    {"step": 4, "collider": "fin", "set": {"zone": null, "trigger": false}},
    {"step": 5, "remove_collider": "rim"})"));
  EXPECT_EQ(run(scene, 1).body("puck").colliders().size(), 2u);
  const ColliderDef fin = run(scene, 1).collider("fin").definition();
  EXPECT_EQ(std::get<Circle>(fin.shape).radius, 2);
  EXPECT_THAT(fin.offset, is_at(3, 0));
  EXPECT_TRUE(fin.friction == 0.25f && fin.restitution == 0.5f && fin.density == 3 && !fin.enabled);
  EXPECT_TRUE(fin.layer == scene.world().layer("x") && fin.mask == all_layers);
  EXPECT_EQ(run(scene, 1).collider("fin").definition().zone.value().drag, 2);
  const ColliderDef solid = run(scene, 1).collider("fin").definition();
  EXPECT_FALSE(solid.zone || solid.trigger);
  EXPECT_FALSE(run(scene, 1).collider("rim").exists());
}

TEST(Script, SettingAJointKeepsWhatItDoesNotName) {
  Scene scene = load(hinge_with(R"(, "motor": {"speed": 10, "max_force": 5}, "limits": [-90, 90], "break_torque": 99)",
                                R"({"step": 1, "joint": "hinge", "set": {"motor": {"speed": -20}, "limits": null,
                                    "spring": {"hertz": 2}, "break_force": 77}},
                                   {"step": 2, "remove_joint": "hinge"})"));
  const JointDef hinge = run(scene, 1).joint("hinge").definition();
  EXPECT_FLOAT_EQ(hinge.motor.value().speed, -20 * degree);
  EXPECT_EQ(hinge.motor.value().max_force, 5);
  EXPECT_FALSE(hinge.limits);
  EXPECT_EQ(hinge.spring.value().hertz, 2);
  EXPECT_TRUE(hinge.break_force == 77 && hinge.break_torque == 99);
  EXPECT_FALSE(run(scene, 1).joint("hinge").exists());
}

TEST(Script, AddedJointsCanBeShortenedAndAimed) {
  Scene scene = load(puck_with(R"(
    {"step": 1, "joints": [{"name": "rod", "type": "distance", "a": null, "b": "puck", "anchor_a": [0, 5], "anchor": [0, 0]}]},
    {"step": 2, "joint": "rod", "set": {"length": 4}},
    {"step": 121, "remove_joint": "rod", "joints": [{"name": "hand", "type": "target", "b": "puck", "anchor": [0, 1]}]},
    {"step": 122, "joint": "hand", "set": {"target": [2, 1]}})"));
  EXPECT_THAT(run(scene, 120).body("puck").position(), is_near(0, 1, 0.01));
  EXPECT_THAT(run(scene, 180).body("puck").position(), is_near(2, 1, 0.02));
}

TEST(Script, ActionsOnAJointThatHasBrokenArePassedOver) {
  Scene scene = load(hinge_with(R"(, "break_force": 1)", R"({"step": 1, "body": "door", "force": [100, 0]},
    {"step": 5, "joint": "hinge", "set": {"limits": [0, 1]}}, {"step": 6, "remove_joint": "hinge"})"));
  EXPECT_FALSE(run(scene, 4).joint("hinge").exists());
  EXPECT_EQ(run(scene, 4).world().step_count(), 8u);
}

TEST(Script, TheWorldsSettingsChangeOneByOne) {
  Scene scene = load(puck_with(R"({"step": 1, "world": {"gravity": [1, 2]}},
                                  {"step": 2, "world": {"sleep": false, "mode": "detect"}})"));
  const WorldDef world = run(scene, 2).world().definition();
  EXPECT_THAT(world.gravity, is_at(1, 2));
  EXPECT_TRUE(!world.can_sleep && world.mode == Mode::Detect);
}

TEST(Script, AnExplosionPushesAwayOnlyTheLayersInItsMask) {
  const auto speed = [](const std::string& mask) {
    const std::string blast = R"({"center": [-3, 0], "radius": 10, "impulse_per_length": 5, "mask": )" + mask + "}";
    return after(1, puck_with(R"({"step": 1, "explode": )" + blast + "}")).body("puck").velocity().x;
  };
  EXPECT_GT(speed(R"(["default"])"), 1);
  EXPECT_EQ(speed(R"(["other"])"), 0);
}

TEST(Script, PairsAreIgnoredAndMeetAgain) {
  Scene scene = load(scene_text(R"({"name": "a", "colliders": [{"circle": 1}]},
                                   {"name": "b", "type": "static", "colliders": [{"circle": 1, "trigger": true}]})",
                                "", R"({"step": 2, "ignore": [["a", "b"]]}, {"step": 3, "unignore": [["b", "a"]]})"));
  for (const bool touching : {true, false, true}) {
    EXPECT_EQ(run(scene, 1).world().is_touching(scene.body("a").id(), scene.body("b").id()), touching);
  }
}

TEST(Names, ARemovedBodyKeepsItsNameAndAnotherMayTakeIt) {
  Scene scene = load(puck_with(R"({"step": 1, "remove": "puck", "add": {"name": "puck", "position": [7, 0]}})"));
  const BodyId first = scene.body("puck");
  EXPECT_THAT(run(scene, 1).body("puck").position(), is_at(7, 0));
  EXPECT_EQ(scene.name(first), "puck");
  EXPECT_EQ(scene.named_bodies().size(), 1u);
  EXPECT_FALSE(scene.body("nobody").exists());
  EXPECT_EQ(scene.name(BodyId{}), "");
}

TEST(Names, AndTheScriptFollowAWorldThatIsRewound) {
  Scene scene = load(puck_with(R"({"step": 2, "until": 30, "body": "puck", "force": [1, 0]},
    {"step": 10, "until": 12, "remove": "puck", "add": {"name": "puck", "colliders": [{"name": "rim", "circle": 2}]}})"));
  const BodyId first = scene.body("puck");
  const Snapshot early = run(scene, 5).world().snapshot();
  const Snapshot late = run(scene, 20).world().snapshot();
  const std::uint64_t hash = run(scene, 10).world().hash();

  scene.world().restore(early);
  EXPECT_EQ(scene.body("puck").id(), first);
  EXPECT_EQ(run(scene, 30).world().hash(), hash);
  scene.world().restore(early);
  run(scene, 1).world().restore(late);
  EXPECT_EQ(run(scene, 10).world().hash(), hash);
  EXPECT_EQ(scene.named_bodies().size(), 1u);
}

TEST(Names, ReadBackFromTheirBytesAndRefuseDamagedOnes) {
  World world;
  const Body body = world.add({}, {.shape = Circle{1}});
  io::Names names;
  names.of<Body>().give("bäll", body.id(), 0);
  names.of<Collider>().give("skin", body.colliders()[0].id(), 0);
  names.of<Joint>().give("gone", {7, 3}, 1ull << 40);
  std::vector<std::byte> bytes = names.to_bytes();

  const io::Names copy = io::Names::from_bytes(bytes);
  EXPECT_EQ(copy.of<Body>().find(world, "bäll").id(), body.id());
  EXPECT_TRUE(copy.of<Collider>().find(world, "skin").exists());
  EXPECT_EQ(copy.of<Joint>().name({7, 3}), "gone");
  EXPECT_EQ(copy.to_bytes(), bytes);

  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW((void)io::Names::from_bytes(std::span(bytes).first(size)), Error);
  }
  bytes.emplace_back();
  EXPECT_THROW((void)io::Names::from_bytes(bytes), Error);
}

}  // namespace
}  // namespace carom::testing
