// A level's ladders and water, under the ready controller.
#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

/// A floor at y = 100 of tile 1, and a shaft above it that is filled with tile 2.
std::string shaft(const std::string& tile, const std::string& floor = "Collision") {
  std::string cells;
  for (int i = 0; i < 30; ++i) cells += "2,";
  return tmx(tileset(tile) + R"(<layer name=")" + floor + R"("><data encoding="csv">)" + cells + "1,1,1</data></layer>",
             R"(width="3" height="11")");
}

Body hero_after_a_while(Loaded& map, PlatformerInput input) {
  const Body hero =
      map.world.add({.type = BodyType::Arcade,
                     .position = {15, 92},
                     .arcade = {.platformer = Platformer{.run_speed = 100, .ladders = map.level.ladders}}},
                    {.shape = Box{8, 16}});
  hero.control(input);
  for (int i = 0; i < 30; ++i) map.world.step(dt);
  return hero;
}

TEST(Ladders, AreClimbedHoweverTheyAreMarked) {
  const std::string empty = shaft(R"(<tile id="1">)" + property("solid", "false") + "</tile>");
  const auto with = [&](const std::string& layer) { return std::string(empty).insert(empty.find("</map>"), layer); };
  for (const std::string& text :
       {shaft(R"(<tile id="1" type="Ladder"/>)"), shaft(R"(<tile id="1">)" + property("climbable", "true") + "</tile>"),
        with(objects(R"(<object width="30" height="100"/>)", "Ladders")),
        with(objects(R"(<object type="ladder" width="30" height="100"/>)", "Things"))}) {
    Loaded map(text);
    const Body hero = hero_after_a_while(map, {.up = true});
    EXPECT_TRUE(hero.arcade_status().climbing) << text;
    EXPECT_NEAR(hero.velocity().y, -60, 1) << text;
    EXPECT_EQ(map.level.ladders, map.world.layer("ladders"));
  }
}

TEST(Ladders, ARuleMakesOneAndATriggerRuleUnmakesOne) {
  Loaded made(shaft(""), {.rules = {.ladder = {"tile:1"}}}),
      unmade(shaft(R"(<tile id="1" type="Ladder"/>)"), {.rules = {.trigger = {"class:ladder"}}});
  EXPECT_TRUE(hero_after_a_while(made, {.up = true}).arcade_status().climbing);
  EXPECT_FALSE(hero_after_a_while(unmade, {.up = true}).arcade_status().climbing);
}

TEST(Water, IsSwumInAndFloatsABoxByArchimedesRule) {
  Loaded swum(shaft(R"(<tile id="1" type="Water"/>)")),
      floated(shaft(""), {.rules = {.water = {"tile:1"}}, .water_zone = {.drag = 3, .density = 4}});
  EXPECT_TRUE(hero_after_a_while(swum, {}).arcade_status().swimming);
  EXPECT_EQ(swum.sample(1, 2, 10, {0, 90}), "~ #");
  const Body raft = floated.world.add({.position = {15, 0}}, {.shape = Box{24, 8}});
  for (int i = 0; i < 600; ++i) floated.world.step(dt);
  EXPECT_NEAR(raft.position().y, -2, 0.2);
}

Scene scene_of(const std::string& level, const std::string& keys, const std::string& platformer = "") {
  Scene scene = Scene::from_text(R"({"world": {"units": "pixels"}, "tilemaps": [{"name": "level", "file": "a.tmx")" +
                                     keys + R"(}],
      "bodies": [{"name": "hero", "type": "arcade", "position": [15, 92], "platformer": {)" +
                                     platformer + R"(}, "colliders": [{"box": [8, 16]}]}],
      "script": [{"step": 1, "body": "hero", "set": {"input": {"up": true}}}]})",
                                 {}, "scene", [&](const std::string&) { return level; });
  for (int i = 0; i < 10; ++i) scene.step(dt);
  return scene;
}

TEST(Ladders, AScenesControllerClimbsThoseOfItsLevelsUnlessItNamesOthers) {
  const std::string level = shaft(R"(<tile id="1" type="Ladder"/>)");
  EXPECT_TRUE(scene_of(level, "").body("hero").arcade_status().climbing);
  EXPECT_FALSE(scene_of(level, "", R"("ladders": [])").body("hero").arcade_status().climbing);
}

TEST(Ladders, ASceneGivesTagsAndLayers) {
  const Scene scene = scene_of(shaft(""), R"(, "trigger": ["tile:1"], "layers": [{"match": "tile:1", "layer": "vines"}],
      "tags": [{"match": "tile:0", "tag": 7}])",
                               R"("ladders": ["vines"])");
  EXPECT_TRUE(scene.body("hero").arcade_status().climbing);
  EXPECT_EQ(scene.world().overlap_point({5, 105}).at(0).collider_tag, 7U);
  EXPECT_THAT(refusal(R"({"tilemaps": [{"file": "a.tmx", "layers": [{"match": "a"}]}]})"),
              HasSubstr("tilemaps[0].layers[0]"));
}

TEST(Ladders, AndWaterWorkOnWhateverLayerARulePutsThem) {
  const std::string rule = R"(, "layers": [{"match": "*", "layer": "world"}])";
  EXPECT_TRUE(scene_of(shaft(R"(<tile id="1" type="Ladder"/>)"), rule).body("hero").arcade_status().climbing);
  EXPECT_TRUE(scene_of(shaft(R"(<tile id="1" type="Ladder"/>)"), rule, R"("ladders": ["world"])")
                  .body("hero")
                  .arcade_status()
                  .climbing);
  EXPECT_TRUE(scene_of(shaft(R"(<tile id="1" type="Water"/>)"), rule).body("hero").arcade_status().swimming);
}

}  // namespace
}  // namespace carom::testing
