// What a mistaken scene file is told.
#include "carom/files.hpp"
#include "io/scene_helpers.hpp"

namespace carom::testing {
namespace {

using namespace std::string_literals;

std::string body_refusal(const std::string& keys) { return refusal(scene_text("{}, {" + keys + "}")); }
std::string collider_refusal(const std::string& keys) { return body_refusal(R"("colliders": [{)" + keys + "}]"); }

std::string joint_refusal(const std::string& keys) {
  return refusal(scene_text(R"({"name": "door"}, {"name": "wall"})", "{" + keys + "}"));
}

std::string script_refusal(const std::string& actions) {
  return refusal(scene_text(R"({"name": "ball", "colliders": [{"name": "skin", "circle": 1}]},
                               {"name": "eye", "type": "none", "parent": "ball"})",
                            R"({"name": "pin", "type": "revolute", "a": null, "b": "ball"})", actions));
}

TEST(SceneMistakes, AnUnknownKeyGetsItsPathAndTheNearestKey) {
  EXPECT_EQ(collider_refusal(R"("circle": 1, "restitusion": 1)"),
            R"(test.json: bodies[1].colliders[0]: unknown key "restitusion"; did you mean "restitution"?)");
  EXPECT_THAT(body_refusal(R"("angularVelocity": 1)"), HasSubstr(R"(did you mean "angular_velocity"?)"));
  EXPECT_THAT(body_refusal(R"("pos": [0, 0])"), HasSubstr(R"(did you mean "position"?)"));
  EXPECT_EQ(refusal(R"({"Bodies": []})"), R"(test.json: unknown key "Bodies"; did you mean "bodies"?)");
}

TEST(SceneMistakes, AKeyLikeNoOtherGetsTheValidOnes) {
  EXPECT_THAT(joint_refusal(R"("type": "weld", "a": "door", "b": "wall", "linear_spring": {"strength": 1})"),
              HasSubstr(R"(joints[0].linear_spring: unknown key "strength"; expected "hertz" or "damping_ratio")"));
}

TEST(SceneMistakes, AValueOfTheWrongKindIsShownBesideTheRightKind) {
  EXPECT_EQ(body_refusal(R"("velocity": "fast")"), R"(test.json: bodies[1].velocity: must be [x, y], not "fast")");
  EXPECT_THAT(body_refusal(R"("position": [1, 2, 3])"), HasSubstr("position: must be [x, y], not a list of 3"));
  EXPECT_THAT(body_refusal(R"("position": [1, null])"), HasSubstr("position[1]: must be a number, not null"));
  EXPECT_THAT(body_refusal(R"("ccd": 1)"), HasSubstr("ccd: must be true or false, not 1"));
  EXPECT_THAT(body_refusal(R"("type": "statik")"), HasSubstr(R"(not "statik"; did you mean "static"?)"));
  EXPECT_EQ(refusal("[]"), "test.json: must be an object, not a list");
  EXPECT_THAT(refusal(R"({"bodies": {}})"), HasSubstr("bodies: must be a list, not an object"));
  EXPECT_THAT(refusal(R"({"bodies": [3]})"), HasSubstr("bodies[0]: must be an object, not 3"));
  EXPECT_THAT(refusal(R"({"world": "pixels"})"), HasSubstr("world: must be an object"));
  EXPECT_THAT(refusal(R"({"ignore": [["a"]]})"), HasSubstr("ignore[0]: must be [name, name]"));
}

TEST(SceneMistakes, AnImpossibleNumberIsRefusedAtItsKey) {
  EXPECT_THAT(collider_refusal(R"("circle": -1)"), HasSubstr("colliders[0].circle: must be at least 0, not -1"));
  EXPECT_THAT(collider_refusal(R"("circle": 1, "restitution": 11)"), HasSubstr("restitution: must be at most 10"));
  EXPECT_THAT(body_refusal(R"("position": [1e300, 0])"), HasSubstr("position[0]: 1e+300 is too large"));
  EXPECT_THAT(body_refusal(R"("mass": 1e999)"), AllOf(HasSubstr("line 1"), HasSubstr("too large")));
}

TEST(SceneMistakes, AListKeepsItsPlacesWhereWholeNumbersAreFollowedByOthers) {
  EXPECT_THAT(body_refusal(R"("position": [1, "2"])"), HasSubstr("bodies[1].position[1]: "));
  EXPECT_THAT(collider_refusal(R"("polygon": [[0, 0], [1, 2], 7])"), HasSubstr("polygon[2]: "));
  EXPECT_THAT(collider_refusal(R"("polygon": [7, 8, 9])"), AllOf(HasSubstr("polygon[0]: "), HasSubstr("7")));
}

TEST(SceneMistakes, AFileBeyondTheLimitIsRefusedByItsSize) {
  const std::filesystem::path path = std::filesystem::path(::testing::TempDir()) / "carom_oversize";
  write_atomically(path, {});
  std::filesystem::resize_file(path, std::uintmax_t{3} << 30);
  EXPECT_THAT([&] { (void)read_bytes(path); }, ::testing::ThrowsMessage<Error>(HasSubstr("the limit is 2 GiB")));
  EXPECT_THAT([&] { (void)Scene::from_file(path); }, ::testing::ThrowsMessage<Error>(HasSubstr("limit of 512 MiB")));
  std::filesystem::remove(path);
}

TEST(SceneMistakes, WhatTheEngineRefusesIsReportedAtTheFilesKey) {
  EXPECT_THAT(collider_refusal(R"("polygon": [[0, 0], [1, 2], [2, 4]])"),
              StartsWith("test.json: bodies[1].colliders[0].polygon: "));
  EXPECT_THAT(body_refusal(R"("colliders": [{"circle": 1}, {"box": [1, 0]}])"),
              StartsWith("test.json: bodies[1].colliders[1].box: "));
  EXPECT_THAT(body_refusal(R"("position": [1e20, 0])"), StartsWith("test.json: bodies[1].position: "));
  EXPECT_THAT(refusal(R"({"world": {"units_per_meter": 0}})"), StartsWith("test.json: world.units_per_meter: "));
  EXPECT_THAT(joint_refusal(R"("type": "prismatic", "a": "door", "b": "wall", "axis": [0, 0])"),
              StartsWith("test.json: joints[0].axis: "));
}

TEST(SceneMistakes, AColliderHasExactlyOneShape) {
  EXPECT_THAT(collider_refusal(R"("friction": 1)"), HasSubstr("colliders[0]: needs a shape"));
  EXPECT_THAT(collider_refusal(R"("circle": 1, "box": [1, 1])"), HasSubstr(R"(two shapes, "box" and "circle")"));
  EXPECT_THAT(collider_refusal(R"("radius": 1)"), HasSubstr(R"(a circle is written "circle": radius)"));
  EXPECT_THAT(collider_refusal(R"("circle": 1, "loop": true)"), HasSubstr("loop: closes only a chain"));
}

TEST(SceneMistakes, KeysAndNamesAreUnique) {
  EXPECT_THAT(body_refusal(R"("mass": 1, "mass": 2)"), HasSubstr(R"(bodies[1]: the key "mass" is given twice)"));
  EXPECT_THAT(refusal(R"({"bodies": [], "bodies": []})"), HasSubstr(R"(the key "bodies" is given twice)"));
  EXPECT_THAT(refusal(scene_text(R"({"name": "twin"}, {"name": "twin"})")),
              HasSubstr(R"(bodies[1].name: there is already a body named "twin")"));
  EXPECT_THAT(body_refusal(R"("colliders": [{"name": "c", "circle": 1}, {"name": "c", "circle": 2}])"),
              HasSubstr("colliders[1].name: there is already a collider"));
}

TEST(SceneMistakes, AnUnknownParentAndACycleAreNamed) {
  EXPECT_THAT(refusal(scene_text(R"({"parent": "hand"}, {"name": "hand", "parent": "rm"}, {"name": "arm"})")),
              HasSubstr(R"(bodies[1].parent: there is no body named "rm"; did you mean "arm"?)"));
  EXPECT_THAT(refusal(scene_text(R"({"parent": "a"}, {"name": "a", "parent": "b"}, {"name": "b", "parent": "a"})")),
              HasSubstr(R"(bodies[1].parent: the parents form a cycle: "a" -> "b" -> "a")"));
  EXPECT_THAT(body_refusal(R"("name": "a", "parent": "a")"), HasSubstr(R"(cycle: "a" -> "a")"));
  EXPECT_THAT(body_refusal(R"("name": "a", "parent": "")"), HasSubstr(R"(there is no body named "")"));
}

TEST(SceneMistakes, AJointNeedsItsTypeItsBodiesAndOrderedLimits) {
  EXPECT_THAT(joint_refusal(R"("a": "door", "b": "wall")"), HasSubstr(R"(joints[0]: the key "type" is missing)"));
  EXPECT_THAT(joint_refusal(R"("type": "weld", "b": "wall")"), HasSubstr(R"(the key "a" is missing)"));
  EXPECT_THAT(joint_refusal(R"("type": "weld", "a": "dor", "b": "wall")"),
              HasSubstr(R"(joints[0].a: there is no body named "dor"; did you mean "door"?)"));
  EXPECT_THAT(joint_refusal(R"("type": "revolute", "a": "door", "b": "wall", "limits": [90, 0])"),
              HasSubstr("limits: the low limit 90 is above the high one 0"));
  EXPECT_THAT(joint_refusal(R"("type": "rope", "a": "door", "b": "wall", "anchor_a": [1, 1])"),
              HasSubstr(R"(needs both "anchor_a" and "anchor_b")"));
}

TEST(SceneMistakes, ImpossibleTilemapsAndArcadeSettingsAreRefusedAtTheirKeys) {
  const auto map_refusal = [](const std::string& keys) {
    return refusal(R"({"tilemaps": [{"name": "map", )" + keys + "}]}");
  };
  EXPECT_THAT(map_refusal(R"("rows": ["###", "##"])"),
              HasSubstr("tilemaps[0].rows[1]: has 2 cells, but the first row has 3"));
  EXPECT_THAT(map_refusal(R"("rows": ["#é#"])"), HasSubstr("rows[0]: unknown tile \"é\" in column 1"));
  EXPECT_THAT(map_refusal(R"("rows": ["#"], "cell": 0)"), HasSubstr("tilemaps[0].cell: "));
  EXPECT_THAT(map_refusal(R"("rows": ["#"], "tiles": [{"symbol": "#"}])"), HasSubstr("already stands for a tile"));
  EXPECT_THAT(map_refusal(R"("rows": ["#"], "tiles": [{"symbol": "o", "collision_scale": [0, 1]}])"),
              HasSubstr("tiles[0].collision_scale: "));
  EXPECT_THAT(
      refusal(
          R"({"tilemaps": [{"name": "map", "rows": ["#"]}], "script": [{"step": 1, "tilemap": "map", "cell": [1, 0], "tile": "."}]})"),
      HasSubstr("script[0].cell, at step 1: (1, 0) is outside the map"));
  EXPECT_THAT(refusal(R"({"world": {"wrap_x": [1, 0]}})"), HasSubstr("world.wrap_x: "));
  EXPECT_THAT(body_refusal(R"("wrap": true)"), HasSubstr("wrap: needs a world that has wrap_x"));
  EXPECT_THAT(collider_refusal(R"("box": [1, 1], "response": "push")"), HasSubstr("response: only a circle"));
  EXPECT_THAT(script_refusal(R"({"step": 1, "body": "ball", "set": {"throttle": 1}})"),
              HasSubstr("needs a body that has a \"car\""));
  const std::string drum = R"({"type": "static", "colliders": [{"circle": 1, "response": "contain"}]})";
  const std::string ball = R"({"type": "arcade", "colliders": [{"circle": 2}]})";
  for (const std::string& bodies : {drum + "," + ball, ball + "," + drum}) {
    EXPECT_THAT(refusal(R"({"bodies": [)" + bodies + "]}"),
                HasSubstr("bodies[1].colliders[0].circle: a ball must be smaller than the container"));
  }
}

TEST(SceneMistakes, ANewerVersionIsReportedBeforeItsUnknownKeys) {
  EXPECT_THAT(refusal(R"({"portals": [], "version": 2})"), HasSubstr("version: the file is of version 2"));
}

TEST(SceneMistakes, BrokenSyntaxGetsItsLineAndItsCause) {
  EXPECT_EQ(refusal("{\"bodies\": [\r\n  {\"näme\": 1},\r\n]}"),
            "test.json: line 3, column 1: a trailing comma before ']' is not JSON; remove it");
  EXPECT_THAT(refusal("{\"é\": 1, /* */ }"), HasSubstr("column 16: a trailing comma before '}'"));
  EXPECT_THAT(refusal("{\"a\": }"), ::testing::Not(HasSubstr("trailing")));
  EXPECT_THAT(refusal("{\n\"version\": 1\n\"bodies\": []}"), AllOf(HasSubstr("line 3"), HasSubstr("a comma or '}'")));
  EXPECT_THAT(refusal("{'version': 1}"), HasSubstr("not single"));
  EXPECT_THAT(refusal("{“version”: 1}"), HasSubstr("not curly"));
  EXPECT_THAT(refusal("{version: 1}"), HasSubstr("double quotes"));
  EXPECT_THAT(refusal(R"({"version": NaN})"), HasSubstr("must be finite"));
  EXPECT_THAT(refusal(R"({"bodies": [{)"), HasSubstr("ends too early"));
  EXPECT_THAT(refusal("{} {}"), HasSubstr("more text after"));
}

TEST(SceneMistakes, AStrayBracketIsReportedAtItsLineAndNotAsWhatFollowsFromIt) {
  EXPECT_THAT(refusal("{\"bodies\": [\n{\"colliders\": [{}}]},\n{}],\n\"joints\": []}"), HasSubstr("line 2"));
  EXPECT_THAT(refusal("{\"bodies\": [\n{\"mas\": 1},\n{\"mass\" 1}]}"), HasSubstr("line 3"));
}

TEST(SceneMistakes, WhatIsNotUnicodeIsNamed) {
  EXPECT_EQ(refusal("\xFF\xFE{\0}"s), "test.json: is damaged UTF-16LE, or not text");
  EXPECT_EQ(refusal("\xFE\xFF\0{\xD8\0\0}"s), "test.json: is damaged UTF-16BE, or not text");
  EXPECT_THAT(refusal("{\"$schema\": \"b\xE4ll\"}"), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(refusal("{}\0junk"s), HasSubstr("zero byte"));
  EXPECT_EQ(refusal("\xEF\xBB\xBF \n"), "test.json: is empty");
}

TEST(SceneMistakes, DeepNestingIsRefused) {
  EXPECT_THAT(refusal(R"({"bodies": )" + std::string(200000, '[')), HasSubstr("nested more than 32 deep"));
}

TEST(SceneMistakes, AFileCutShortAnywhereIsRefused) {
  const std::string text = scene_text(R"({"name": "ä\n", /* c */ "mass": 1.5e0, "ccd": true, "parent": null})");
  ASSERT_EQ(refusal(text), "it was accepted");
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_THAT(refusal(text.substr(0, size)), StartsWith("test.json: ")) << size;
  }
}

TEST(SceneMistakes, AFileThatCannotBeReadIsNamedWithTheReason) {
  using ::testing::ThrowsMessage;
  EXPECT_THAT([] { return Scene::from_file("no/such.json"); },
              ThrowsMessage<Error>(StartsWith("no/such.json: cannot be read: No such file")));
  EXPECT_THAT([] { return Scene::from_file("."); }, ThrowsMessage<Error>(StartsWith(".: cannot be read")));
}

TEST(ScriptMistakes, StepsAreWholeAndInOrder) {
  EXPECT_THAT(script_refusal(R"({"remove": "ball"})"), HasSubstr(R"(script[0]: the key "step" is missing)"));
  EXPECT_THAT(script_refusal(R"({"step": 0})"), HasSubstr("step: must be at least 1"));
  EXPECT_THAT(script_refusal(R"({"step": 1.5})"), HasSubstr("step: must be a whole number"));
  EXPECT_THAT(script_refusal(R"({"step": 5, "until": 4})"), HasSubstr("until: must be at least the step"));
}

TEST(ScriptMistakes, KeysNeedTheirCompanions) {
  EXPECT_THAT(script_refusal(R"({"step": 1, "force": [1, 0]})"), HasSubstr(R"("force" needs "body" beside it)"));
  EXPECT_THAT(script_refusal(R"({"step": 1, "set": {}})"), HasSubstr(R"("set" needs "body")"));
  EXPECT_THAT(script_refusal(R"({"step": 1, "body": "ball"})"), HasSubstr(R"("body" needs "set")"));
  EXPECT_THAT(script_refusal(R"({"step": 1, "body": "ball", "joint": "pin", "set": {}})"), HasSubstr("only one of"));
}

TEST(ScriptMistakes, UnknownNamesAndBadValuesAreFoundAtLoad) {
  EXPECT_EQ(script_refusal(R"({"step": 900, "body": "bal", "impulse": [1, 0]})"),
            R"(test.json: script[0].body, at step 900: there is no body named "bal"; did you mean "ball"?)");
  EXPECT_THAT(script_refusal(R"({"step": 9, "joint": "pim", "set": {}})"), HasSubstr(R"(no joint named "pim")"));
  EXPECT_THAT(script_refusal(R"({"step": 9, "body": "ball", "set": {"scale": [0, 1]}})"),
              HasSubstr("script[0].set.scale, at step 9: "));
  EXPECT_THAT(script_refusal(R"({"step": 9, "add": {"colliders": [{"circle": 0}]}})"),
              HasSubstr("script[0].add.colliders[0].circle, at step 9: "));
  EXPECT_THAT(script_refusal(R"({"step": 9, "body": "ball", "set": {"parent": "eye"}})"),
              HasSubstr("script[0].set.parent, at step 9: "));
}

TEST(ScriptMistakes, UsingWhatWasRemovedIsFoundAtLoad) {
  const std::string removal = R"({"step": 50, "remove": "ball"})";
  EXPECT_THAT(script_refusal(R"({"step": 60, "remove": "eye"},)" + removal),
              HasSubstr(R"(script[0].remove, at step 60: the body "eye" has been removed)"));
  EXPECT_THAT(script_refusal(R"({"step": 1, "until": 1e9, "body": "ball", "torque": 1},)" + removal),
              HasSubstr("script[0].body, at step 51: "));
  EXPECT_THAT(script_refusal(R"({"step": 1, "until": 2, "add": {"name": "twin"}})"),
              HasSubstr("at step 2: there is already a body"));
}

TEST(ScriptMistakes, AnActionOnWhatTheGameRemovedThrowsWithoutStepping) {
  Scene scene = load(scene_text(R"({"name": "ball"})", "", R"({"step": 1, "body": "ball", "torque": 1})"));
  scene.body("ball").remove();
  EXPECT_THAT([&] { scene.step(dt); }, ::testing::ThrowsMessage<Error>(StartsWith("test.json: script[0].body")));
  EXPECT_EQ(scene.world().step_count(), 0u);
}

}  // namespace
}  // namespace carom::testing
