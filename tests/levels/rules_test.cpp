// What is solid: the common markings, and the caller's own rules.
#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

std::string tile(int id, const std::string& inside, const std::string& class_name = "") {
  return R"(<tile id=")" + std::to_string(id) + R"(" type=")" + class_name + R"(">)" + inside + "</tile>";
}

/// Where a ball ends that is thrown at the first cell, from above (1) or below (-1).
float end_of_throw(Loaded& map, float down) {
  const Body ball = map.world.add({.position = {5, 5 - 20 * down}, .velocity = {0, 100 * down}, .gravity_scale = 0},
                                  {.shape = Circle{2}});
  for (int i = 0; i < 30; ++i) map.world.step(dt);
  const float y = ball.position().y;
  ball.remove();
  return y;
}

TEST(Markings, ALayersNameDecidesInAnySpelling) {
  const std::map<char, std::vector<std::string>> names{
      {'#',
       {"Collision", "COLLISIONS", "collision_layer", "Walls 2", "SolidTiles", "Ground", "Platforms", "terrain",
        "level"}},
      {'~', {"Sensors", "door triggers", "Ladders", "water/spikes"}},
      {'.',
       {"Tile Layer 1", "Background", "Wall_shadows", "NoCollision", "Platform Locations", "Underground art",
        "Wallpaper", "Light-Collisions"}}};
  for (const auto& [expected, list] : names) {
    for (const std::string& name : list) EXPECT_EQ(Loaded(tmx(tileset() + row(name, "1"))).at(5, 5), expected) << name;
  }
}

TEST(Markings, APropertyOnATileOverridesItsLayers) {
  const std::string set =
      tileset(tile(0, property("Collides", "true")) + tile(1, property("solid", "false")) +
              tile(2, property("unity:IsTrigger", "1")) + tile(3, "", "Wall") + tile(4, "", "Ladder"));
  EXPECT_EQ(Loaded(tmx(set + row("Any", "1,2,3,4,5,6"))).sample(6, 1), "#.~#~.");
  EXPECT_EQ(Loaded(tmx(set + row("Any", "1,2,3,4,5,6", property("collidable", "true")))).sample(6, 1), "#.~#~#");
}

TEST(Markings, WhatIsNotWalkableIsSolid) {
  EXPECT_EQ(Loaded(tmx(tileset(tile(0, property("walkable", "false")) + tile(1, property("walkable", "true"))) +
                       row("Ground", "1,2,3")))
                .sample(3, 1),
            "#..");
}

TEST(Markings, GroundIsNotBelievedWhereSomethingSurerSpeaks) {
  EXPECT_EQ(Loaded(tmx(tileset() + row("Ground", "1,1") + row("Walls", "0,1"))).sample(2, 1), ".#");
  EXPECT_EQ(Loaded(tmx(tileset() + row("Platforms", "1,0") + row("Walls", "0,1"))).sample(2, 1), "##");
  EXPECT_EQ(Loaded(tmx(tileset(tile(1, property("collides", "true"))) + row("Ground", "1,2"))).sample(2, 1), ".#");
}

TEST(Markings, AForegroundThatIsCalledSolidIsSolid) {
  for (const char* name : {"Foreground Collision", "Collision FG", "solid_foreground"}) {
    EXPECT_EQ(Loaded(tmx(tileset() + row(name, "1"))).at(5, 5), '#') << name;
  }
  EXPECT_EQ(Loaded(tmx(tileset() + row("Foreground no collision", "1"))).at(5, 5), '.');
}

TEST(Markings, MarkedTilesInSceneryAreLeftOutButNotInSilence) {
  const std::string text =
      tmx(tileset(tile(0, property("collides", "true"))) + row("Background", "1,0") + row("Main", "0,1"));
  const Loaded usual(text), chosen(text, {.rules = {.solid = {"Background"}}}),
      ignored(text, {.rules = {.ignore = {"Background"}}});
  EXPECT_EQ(usual.sample(2, 1) + chosen.sample(2, 1) + ignored.sample(2, 1), ".###.#");
  EXPECT_THAT(usual.level.warnings,
              ElementsAre(StartsWith(R"(main.tmx: layer "Background": it is taken for scenery)")));
  EXPECT_THAT(ignored.level.warnings, IsEmpty());
}

TEST(Markings, OneWayTilesAndObjectsStopAFallAndNotAJump) {
  const std::string box = R"(<object width="10" height="10" )";
  for (const std::string& inside :
       {tileset(tile(0, property("one_way_collision", "true"))) + row("Any", "1073741825"),
        tileset() + row("OneWayPlatforms", "1"), tileset(tile(0, property("ge_collide_up", "true"))) + row("Any", "1"),
        objects(box + R"(type="platform"/>)"),
        objects(box + R"(class="one-way" x="10" y="10" rotation="180"/>)", "Any")}) {
    Loaded map(tmx(inside));
    EXPECT_NEAR(end_of_throw(map, 1), -2, 0.2) << inside;
    EXPECT_NEAR(end_of_throw(map, -1), -25, 0.2) << inside;
  }
}

TEST(Markings, TwoHeightsMakeASlope) {
  const std::string heights =
      R"(<properties><property name="LeftTop" value="0"/><property name="RightTop" value="5"/></properties>)";
  const Loaded map(tmx(tileset(tile(0, heights, "Slope")) + row("Any", "1,2147483649")));
  EXPECT_THAT(map.world.cast_ray({8, -9}, {8, 20}).value_or(Hit{}).point, is_at(8, 6));
  EXPECT_THAT(map.world.cast_ray({18, -9}, {18, 20}).value_or(Hit{}).point, is_at(18, 9));
}

TEST(Markings, PropertiesSetTheBodyTypeAndTheMaterial) {
  const Loaded map(tmx(objects(R"(<object name="crate" width="100" height="50"><properties>
      <property name="bodyType" value="Dynamic"/><property name="density" value="4"/><property name="friction" value="0.25"/>
      <property name="bounce" value="400"/></properties></object>)",
                               "Any")),
                   {.restitution = 0.125f});
  const LevelObject& crate = map.level.objects[0];
  EXPECT_EQ(crate.body.type(), BodyType::Dynamic);
  EXPECT_THAT(crate.body.position(), is_at(50, 25));
  EXPECT_FLOAT_EQ(crate.body.mass(), 2);
  EXPECT_EQ(crate.colliders[0].material().friction, 0.25f);
  EXPECT_EQ(crate.colliders[0].material().restitution, 0.125f);
  EXPECT_THAT(map.level.warnings, ElementsAre(HasSubstr(R"(property "bounce" is passed over)")));
}

TEST(Markings, EachShapeOfATileHasItsOwnSay) {
  const Loaded map(tmx(tileset(tile(0, R"(<objectgroup><object y="5" width="10" height="5"/>
      <object width="5" height="5">)" + property("sensor", "true") +
                                           "</object></objectgroup>")) +
                       row("Any", "1")));
  EXPECT_EQ(map.sample(2, 2, 5), "~. ##");
}

TEST(Rules, SelectorsChooseByLayerPropertyClassTileAndName) {
  const std::string text =
      tmx(tileset(tile(0, property("kind", "Ice")) + tile(1, "", "Door")) + row("A+B", "1,2,3,4,0") +
          objects(R"(<object name="lid" x="40" width="10" height="10"/>)", "C"));
  const std::map<std::string, std::string> cases{
      {"a+b", "####."},        {"layer:*", "#####"},  {"property:kind", "#...."},     {"Property: kind = ice", "#...."},
      {"class:door", ".#..."}, {"tile:2-3", "..##."}, {"layer:A+B+tile:3", "...#."},  {"tileset:set+tile:0", "#...."},
      {"name:l*d", "....#"},   {"value:1", "....."},  {"property:kind=fire", "....."}};
  for (const auto& [selector, picture] : cases) {
    EXPECT_EQ(Loaded(text, {.rules = {.solid = {selector}}}).sample(5, 1), picture) << selector;
  }
}

TEST(Rules, IgnoreBeatsTriggerBeatsSolidAndDefaultsCanBeOff) {
  const std::string text = tmx(tileset() + row("Collision", "1,2,3,4"));
  LevelRules rules{.solid = {"tile:0-2"}, .trigger = {"tile:1-2"}, .ignore = {"tile:2"}};
  EXPECT_EQ(Loaded(text, {.rules = rules}).sample(4, 1), "#~.#");
  rules.defaults = false;
  EXPECT_EQ(Loaded(text, {.rules = rules}).sample(4, 1), "#~..");
}

TEST(Rules, ATagReachesQueries) {
  const Loaded map(tmx(tileset() + row("Collision", "1,2")), {.rules = {.tags = {{"tile:1", 77}}}});
  EXPECT_EQ(map.world.cast_ray({5, -9}, {5, 9}).value_or(Hit{{.collider_tag = 1}}).collider_tag, 0U);
  EXPECT_EQ(map.world.cast_ray({15, -9}, {15, 9}).value_or(Hit{}).collider_tag, 77U);
}

TEST(Rules, PutTilesOfOneLayerAndObjectsOnCollisionLayers) {
  const std::string crate =
      R"(<object type="crate" x="40" y="0" width="10" height="10">)" + property("bodyType", "dynamic") + "</object>";
  const Loaded map(
      tmx(tileset() + row("Collision", "1,2,1") + objects(crate, "Things")),
      {.rules = {.tags = {{"class:crate", 7}}, .layers = {{"tile:1", 4}, {"class:crate", 8}}}, .layer = 2});
  std::vector<Layers> layers;
  for (const float x : {5.f, 15.f, 25.f, 45.f})
    layers.push_back(map.world.collider(map.world.overlap_point({x, 5}).at(0).collider).definition().layer);
  EXPECT_THAT(layers, ElementsAre(2, 4, 2, 8));
  EXPECT_EQ(map.level.tilemaps.size(), 2U);
  const LevelObject& object = map.level.objects.at(0);
  EXPECT_EQ(object.body.tag(), 7U);
  EXPECT_TRUE(object.has_class("crate") && !object.has_class("coin"));
  EXPECT_EQ(object.number("bodyType", 3) + object.number("missing", 4), 7);
}

TEST(Rules, AWrongRuleIsRefusedAndAnIdleOneReported) {
  const std::string text = tmx(tileset() + row("Any", "1"));
  EXPECT_THAT(level_refusal(text, {.rules = {.one_way = {"Any", "clas:Door"}}}),
              AllOf(StartsWith("one_way[1]: "), HasSubstr(R"(did you mean "class")")));
  EXPECT_THAT(level_refusal(text, {.rules = {.solid = {"tile:door"}}}), HasSubstr("an id or a range"));
  EXPECT_THAT(level_refusal(text, {.rules = {.outlines = {{"Any", {{0, 0}, {1, 1}}}}}}),
              StartsWith("outlines[0].points: "));
  EXPECT_THAT(level_refusal(text, {.scale = 0}), StartsWith("scale: "));
  EXPECT_THAT(
      Loaded(text, {.rules = {.solid = {"Amy"}}}).level.warnings,
      ElementsAre(HasSubstr(R"(the rule "Amy" matches nothing)"), HasSubstr("nothing in it is marked as solid")));
}

}  // namespace
}  // namespace carom::testing
