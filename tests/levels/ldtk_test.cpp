// LDtk's projects.
#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

/// Three cells of 10 pixels in a row.
std::string grid_layer(const std::string& keys = R"("intGridCsv": [1, 2, 3])") {
  return R"({"__identifier": "Collisions", "__type": "IntGrid", "__gridSize": 10, "__cWid": 3, "__cHei": 1, "layerDefUid": 5, )" +
         keys + "}";
}

std::string ldtk_level(const std::string& name, const std::string& keys, const std::string& layers = grid_layer()) {
  return R"({"identifier": ")" + name + R"(", "pxWid": 32, "pxHei": 12, )" + keys + R"(, "layerInstances": [)" +
         layers + "]}";
}

Files project(const std::string& keys) {
  return {{"main.ldtk", R"({"defs": {"layers": [{"uid": 5, "intGridValues": [
      {"value": 1, "identifier": "dirt"}, {"value": 3, "identifier": null}, {"value": 2, "identifier": "ladder"}]}],
      "tilesets": [{"uid": 9, "enumTags": [{"enumValueId": "Slope", "tileIds": [4]}]}]}, )" +
                            keys + "}"}};
}

Files one_level(const std::string& layers) {
  return project(R"("levels": [)" + ldtk_level("A", R"("worldX": 0)", layers) + "]");
}

TEST(Ldtk, ValuesAreNamedByNumberAndALadderIsNotSolid) {
  EXPECT_EQ(Loaded(one_level(grid_layer())).sample(3, 1), "#~#");
  EXPECT_EQ(Loaded(one_level(grid_layer()), {.rules = {.solid = {"value:ladder"}, .ignore = {"value:3"}}}).sample(3, 1),
            "##.");
}

TEST(Ldtk, AnOldSparseGridCountsFromZero) {
  EXPECT_EQ(
      Loaded(one_level(grid_layer(R"("intGrid": [{"coordId": 0, "v": 1}, {"coordId": 2, "v": 0}])"))).sample(3, 1),
      "~.#");
}

TEST(Ldtk, LevelsLieAtTheirWorldPositionsWithTheirLayersOffsets) {
  const Loaded map(project(
      R"("worldLayout": "Free", "levels": [)" + ldtk_level("A", R"("worldX": -10, "worldY": -10)") + "," +
      ldtk_level("B", R"("worldX": 0, "worldY": 0)", grid_layer(R"("intGridCsv": [1, 0, 0], "__pxTotalOffsetX": 10)")) +
      "]"));
  EXPECT_EQ(map.sample(3, 2, 10, {-10, -10}), "#~# ..#");
}

TEST(Ldtk, ARowOfLevelsIsLaidOutInOrderAndOtherWorldsAreReported) {
  const std::string nowhere = R"("worldX": -1, "worldY": -1)";
  const Files files = project(R"("worldLayout": null, "levels": [], "worlds": [
      {"identifier": "Day", "worldLayout": "LinearHorizontal", "levels": [)" +
                              ldtk_level("A", nowhere) + "," + ldtk_level("B", nowhere) + R"(]},
      {"identifier": "Night", "worldLayout": "LinearVertical", "levels": [)" +
                              ldtk_level("C", nowhere) + "," + ldtk_level("D", nowhere) + "]}]");
  const Loaded day(files);
  EXPECT_EQ(day.sample(11, 1), "#~#.....#~#");
  EXPECT_THAT(day.level.warnings, ElementsAre(HasSubstr("2 of its 4 levels")));
  EXPECT_EQ(Loaded(files, {.levels = {"night"}}).sample(1, 7), "# . . . . . #");
  EXPECT_EQ(Loaded(files, {.levels = {"Day/B"}}).sample(11, 1), "#~#........");
  EXPECT_THAT(level_refusal(files, {.levels = {"Cave"}}), HasSubstr(R"(has no level named "Cave")"));
  EXPECT_THAT(read(files).names(), ElementsAre("A", "B", "C", "D"));
}

TEST(Ldtk, SeparateLevelFilesAreFollowed) {
  Files files = project(
      R"("levels": [{"identifier": "A", "worldX": 10, "layerInstances": null, "externalRelPath": "parts/A.ldtkl"}])");
  EXPECT_THAT(level_refusal(files), StartsWith(R"(main.ldtk: level "A": parts/A.ldtkl: cannot be read)"));
  files["parts/A.ldtkl"] = ldtk_level("A", R"("worldX": 10)");
  EXPECT_EQ(Loaded(files).sample(4, 1), ".#~#");
  files["parts/A.ldtkl"] = ldtk_level("A", R"("worldX": 10)", grid_layer(R"("intGridCsv": [1, 1])"));
  EXPECT_THAT(level_refusal(files), HasSubstr(R"(layer "Collisions": intGridCsv: has the wrong length: 2 cells)"));
}

TEST(Ldtk, AnEntityHangsFromItsPivotAndBringsItsFields) {
  const Loaded map(
      one_level(R"({"__identifier": "Things", "__type": "Entities", "__gridSize": 10, "__pxTotalOffsetY": 10,
      "entityInstances": [{"__identifier": "Gate", "__tags": ["solid"], "px": [20, 10], "__pivot": [0.5, 1], "width": 20, "height": 10,
        "fieldInstances": [{"__identifier": "route", "__value": [{"cx": 2, "cy": 3}]}, {"__identifier": "key", "__value": null}]}]})"));
  EXPECT_EQ(map.sample(4, 3), ".... .##. ....");
  const LevelObject& gate = map.level.objects[0];
  EXPECT_THAT(gate.center, is_at(20, 15));
  EXPECT_EQ(gate.properties.at("route.0.x").number, 25);
  EXPECT_EQ(gate.properties.at("route.0.y").number, 45);
  EXPECT_FALSE(gate.properties.contains("key"));
}

TEST(Ldtk, ATaggedTileTakesTheCallersOutlineWithItsFlipsEvenUnderAnother) {
  const Files files =
      one_level(R"({"__identifier": "Art", "__type": "Tiles", "__gridSize": 10, "__cWid": 2, "__cHei": 1,
      "__tilesetDefUid": 9, "gridTiles": [{"px": [0, 0], "t": 4, "f": 0}, {"px": [10, 0], "t": 4, "f": 1}, {"px": [10, 0], "t": 4, "f": 2}]})");
  const Loaded map(files, {.rules = {.outlines = {{"class:Slope", {{0.1f, 1}, {1, 1}, {1, 0.1f}}}}}});
  EXPECT_EQ(map.sample(4, 2, 5), "...# .##.");
}

/// One layer of 4 by 2 cells, with tile 4 tagged as a slope.
std::string tiled_project(const std::string& layer, const std::string& definition, int tile_size = 10) {
  return R"({"defs": {"layers": [{"uid": 5)" + definition + R"(}], "tilesets": [{"uid": 9, "tileGridSize": )" +
         std::to_string(tile_size) + R"(, "enumTags": [{"enumValueId": "Slope", "tileIds": [4]}]}]}, "levels": [)" +
         ldtk_level("A", R"("worldX": 0)",
                    R"({"__identifier": "Walls", "__gridSize": 10, "__cWid": 4, "__cHei": 2, "layerDefUid": 5,
             "__tilesetDefUid": 9, )" +
                        layer + "}") +
         "]}";
}

TEST(Ldtk, ATileHasItsTilesetsSizeAndHangsFromItsLayersPivot) {
  const std::string one = R"("__type": "Tiles", "gridTiles": [{"px": [20, 10], "t": 1}])";
  EXPECT_EQ(Loaded(tiled_project(one, "", 20)).sample(4, 3), ".... ..## ..##");
  EXPECT_EQ(Loaded(tiled_project(one, R"(, "tilePivotX": 1, "tilePivotY": 1)", 20)).sample(4, 3), ".##. .##. ....");
  EXPECT_EQ(Loaded(tiled_project(one, R"(, "parallaxFactorX": 0.5)")).sample(4, 2), ".... ....");
}

TEST(Ldtk, AnAutomaticTileKeepsItsOffset) {
  const Loaded map(tiled_project(R"("__type": "AutoLayer", "autoLayerTiles": [{"px": [5, 0], "t": 4}])", ""),
                   {.rules = {.solid = {"class:Slope"}}});
  EXPECT_EQ(map.sample(4, 1, 5), ".##.");
}

TEST(Ldtk, TheTagsOfAnIntGridsOwnTilesChooseItsCells) {
  const std::string text = tiled_project(R"("__type": "IntGrid", "intGridCsv": [1, 1, 0, 0, 0, 0, 0, 0],
      "autoLayerTiles": [{"px": [0, 0], "t": 1}, {"px": [10, 0], "t": 4, "f": 1}, {"px": [20, 0], "t": 4}])",
                                         "");
  EXPECT_EQ(Loaded(text, {.rules = {.solid = {"Walls"}}}).sample(4, 1), "##..");
  EXPECT_EQ(Loaded(text, {.rules = {.trigger = {"class:Slope"}}}).sample(4, 1), "#~~.");
  EXPECT_EQ(Loaded(text, {.rules = {.outlines = {{"class:Slope", {{0.1f, 1}, {1, 1}, {1, 0.1f}}}}}}).sample(6, 2, 5),
            "##.... ###..#");
}

TEST(Ldtk, ParallaxScalesALayerWithItsOffsetUnlessThatIsTurnedOff) {
  const std::string half = R"(, "parallaxFactorX": 0.5)";
  const LevelOptions solid{.rules = {.solid = {"Walls"}}};
  for (const std::string layer :
       {R"("__type": "IntGrid", "__pxTotalOffsetX": 10, "intGridCsv": [0, 1, 0, 0, 0, 0, 0, 0])",
        R"("__type": "Tiles", "gridTiles": [{"px": [20, 0], "t": 1}])",
        R"("__type": "Entities", "entityInstances": [{"__identifier": "A", "px": [20, 0]}])"}) {
    EXPECT_EQ(Loaded(tiled_project(layer, half), solid).sample(6, 2, 5), "..#... ......") << layer;
    EXPECT_EQ(Loaded(tiled_project(layer, half + R"(, "parallaxScaling": false)"), solid).sample(6, 2, 5),
              "....## ....##")
        << layer;
    EXPECT_EQ(Loaded(tiled_project(layer, R"(, "parallaxFactorX": -1)"), solid).sample(4, 1, 20), "..#.") << layer;
    EXPECT_EQ(Loaded(tiled_project(layer, R"(, "parallaxFactorX": 1)"), solid).at(25, 5), '.') << layer;
  }
}

TEST(Ldtk, AFlippedTileIsMirroredAboutTheMiddleOfItsCell) {
  const std::string one = R"("__type": "Tiles", "gridTiles": [{"px": [20, 10], "t": 1, "f": 3}])";
  EXPECT_EQ(Loaded(tiled_project(one, R"(, "tilePivotX": 1, "tilePivotY": 1)", 20)).sample(4, 3), ".... ..## ..##");
}

}  // namespace
}  // namespace carom::testing
