// What a level's structure says where its words do not, and what is said where neither does.
#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

// Each is 4 by 4 cells.
const std::string low = "0,0,0,0, 0,0,0,0, 0,0,0,0, 1,1,1,1", sides = "1,0,0,1, 1,0,0,1, 1,0,0,1, 0,0,0,0",
                  ring = "1,1,1,1, 1,0,0,1, 1,0,0,1, 1,1,1,1", room = "0,0,0,0, 0,1,1,0, 0,1,1,0, 0,0,0,0",
                  full = "1,1,1,1, 1,1,1,1, 1,1,1,1, 1,1,1,1";

std::string square(const std::vector<std::pair<std::string, std::string>>& layers, const std::string& more = "") {
  std::string text = tileset();
  for (const auto& [name, cells] : layers)
    text += R"(<layer name=")" + name + R"("><data encoding="csv">)" + cells + "</data></layer>";
  return tmx(text + more, R"(width="4" height="4")");
}

std::string int_grid(const std::string& name, const std::string& cells) {
  return R"({"__identifier": ")" + name +
         R"(", "__type": "IntGrid", "__gridSize": 10, "__cWid": 4, "__cHei": 4, "layerDefUid": 1,
      "intGridCsv": [)" +
         cells + "]}";
}

/// Values 1 and 2 have no names.
std::string game(const std::string& layers) {
  return R"({"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 3, "identifier": "wall"},
      {"value": 4, "identifier": "grass"}, {"value": 5, "identifier": "ladder"}, {"value": 6, "identifier": "dirt"},
      {"value": 7, "identifier": "SlopeA"}, {"value": 8, "identifier": "SlopeB"}]}]},
      "levels": [{"identifier": "A", "pxWid": 40, "pxHei": 40, "layerInstances": [)" +
         layers + "]}]}";
}

TEST(Structure, TheOnlyIntGridIsTheGround) {
  for (const char* name : {"Tiles", "IntGrid", "Foreground"}) {
    const Loaded map(game(int_grid(name, "0,0,0,0, 0,0,0,0, 0,5,0,0, 1,1,1,1") + "," + int_grid("Background", full)));
    EXPECT_EQ(map.sample(4, 4), ".... .... .~.. ####") << name;
    EXPECT_THAT(map.level.warnings, IsEmpty());
  }
}

TEST(Structure, ACollisionLayerOrARuleSaysOtherwise) {
  EXPECT_EQ(Loaded(game(int_grid("Zones", low) + "," + int_grid("Collision", room))).sample(4, 4),
            ".... .##. .##. ....");
  EXPECT_EQ(Loaded(game(int_grid("Tiles", "1,2,0,0" + low.substr(7))), {.rules = {.solid = {"value:2"}}}).sample(4, 4),
            ".#.. .... .... ....");
}

TEST(Structure, ARuleForOtherGroundDoesNotDropTheIntGridInSilence) {
  const Loaded map(game(int_grid("Tiles", low) + "," + int_grid("Deco", room)), {.rules = {.solid = {"Deco"}}});
  EXPECT_EQ(map.sample(4, 4), ".... .##. .##. ....");
  EXPECT_THAT(map.level.warnings, ElementsAre(HasSubstr("--solid 'layer:Tiles'")));
}

TEST(Structure, GrassIsGroundFromTheSideAndFloorFromAbove) {
  EXPECT_EQ(Loaded(game(int_grid("Map", "3,0,0,0, 3,0,0,0, 3,4,4,0, 6,6,6,6"))).sample(4, 4), "#... #... ###. ####");
  EXPECT_EQ(Loaded(game(int_grid("Map", "3,3,3,3, 3,4,4,3, 3,6,4,3, 3,3,3,3"))).sample(4, 4), "#### #..# #..# ####");
}

TEST(Structure, AValueThatEntitiesStandInIsTheFloor) {
  const std::string entities =
      R"({"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "entityInstances": [
      {"__identifier": "Hero", "px": [10, 10]}, {"__identifier": "Rat", "px": [20, 20]}]},)";
  EXPECT_EQ(Loaded(game(entities + int_grid("Map", "0,2,2,0, 2,1,1,2, 2,1,1,2, 0,0,0,0"))).sample(4, 4),
            ".##. #..# #..# ....");
}

TEST(Structure, AValueCalledASlopeLeansOnItsNeighbours) {
  const std::string text = game(int_grid("Level", "0,0,0,0, 0,0,0,0, 7,6,8,0, 6,6,6,6"));
  const Loaded map(text);
  EXPECT_THAT(map.world.cast_ray({2, 0}, {2, 40}).value_or(Hit{}).point, is_at(2, 28));
  EXPECT_THAT(map.world.cast_ray({22, 0}, {22, 40}).value_or(Hit{}).point, is_at(22, 22));
  EXPECT_THAT(map.level.warnings,
              ElementsAre(HasSubstr("--outline 'layer:Level+value:7@0,1,1,1,1,0'"), HasSubstr("value:8@")));
  EXPECT_THAT(Loaded(text, {.rules = {.outlines = {{"value:7-8", {{0, 1}, {1, 1}, {1, 0.5f}}}}}}).level.warnings,
              IsEmpty());
}

TEST(Structure, GroundHoldsBesideWallsUnlessTheyEncloseIt) {
  const Loaded side(square({{"Ground", low}, {"Walls", sides}})), above(square({{"Ground", room}, {"Walls", ring}}));
  EXPECT_EQ(side.sample(4, 4), "#..# #..# #..# ####");
  EXPECT_EQ(above.sample(4, 4), "#### #..# #..# ####");
  EXPECT_THAT(above.level.warnings, IsEmpty());
  EXPECT_EQ(Loaded(square({{"Ground", full}})).at(15, 15), '.');
}

TEST(Structure, AnUnmarkedMapGetsItsOnlyLayerThatCouldBeGround) {
  EXPECT_EQ(Loaded(square({{"Background", full}, {"Tile Layer 2", low}})).sample(4, 4), ".... .... .... ####");
  EXPECT_EQ(Loaded(square({{"Ground", full}, {"Fringe", low}})).sample(4, 4), ".... .... .... ....");
  const std::string shapes =
      objects(R"(<object width="10" height="10"/><object x="20" width="10" height="10"/>)", "Object Layer 1");
  EXPECT_EQ(Loaded(square({{"Tile Layer 1", low}}, shapes)).sample(4, 4), "#.#. .... .... ....");
}

TEST(Structure, WhatIsInDoubtIsSaidWithTheRulesThatSettleIt) {
  const std::string fence = objects(R"(<object width="2" height="20"/>)");
  for (const std::string& text :
       {square({{"Ground", low}, {"Walls", sides}}), square({{"Ground", low}}, fence), square({{"Tiles", low}}),
        square({{"Walls", low}}, fence),
        square({}, objects(R"(<object type="Water" y="30" width="40" height="10"/><object width="2" height="2"/>)",
                           "Obstacles")),
        game(int_grid("Tiles", "1,2,0,0" + low.substr(7))), game(int_grid("Collision", "1,2,0,0" + low.substr(7))),
        game(int_grid("Tiles", low) + "," + int_grid("Zones", room))}) {
    const std::vector<std::string> warnings = Loaded(text).level.warnings;
    ASSERT_THAT(warnings, Not(IsEmpty())) << text;
    const std::string start = "--solid '";
    const std::size_t at = warnings[0].find(start) + start.size();
    const std::string selector = warnings[0].substr(at, warnings[0].find('\'', at) - at);
    const Loaded settled(text, {.rules = {.solid = {selector}}});
    EXPECT_THAT(settled.level.warnings, IsEmpty()) << text;
    EXPECT_EQ(settled.at(15, 35), '#') << text;
  }
}

TEST(Structure, TriggersAloneAreNoGround) {
  EXPECT_THAT(Loaded(square({{"Coins", room}, {"One", low}, {"Two", sides}})).level.warnings,
              ElementsAre(HasSubstr("nothing in it is marked as solid; say what is, as with --solid 'layer:")));
}

TEST(Structure, ALayerThatOnlyItsNameMarksIsNotTakenForScenerySilently) {
  const auto warnings = [](const std::string& layers, const LevelOptions& options = {}) {
    return Loaded(tmx(tileset() + row("Walls", "1,0") + layers), options).level.warnings;
  };
  const auto distant = [](std::string layer) { return layer.insert(layer.find(' '), R"( parallaxx="0.9")"); };
  for (const std::string& layers : {distant(row("Ground", "0,1")), distant(row("Obstacles", "0,1")),
                                    distant(objects(R"(<object width="5" height="5"/>)", "Ladders")),
                                    R"(<group name="Background">)" + row("Platforms", "0,1") + "</group>"}) {
    EXPECT_THAT(warnings(layers), ElementsAre(HasSubstr("it is taken for scenery"))) << layers;
  }
  EXPECT_THAT(warnings(distant(row("Clouds", "0,1"))), IsEmpty());
  EXPECT_THAT(warnings(distant(row("Ground", "0,1")), {.rules = {.ignore = {"Ground"}}}), IsEmpty());
}

}  // namespace
}  // namespace carom::testing
