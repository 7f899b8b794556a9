// The commands that take a level.
#include "cli/command.hpp"

namespace carom {
namespace {

/// A cave of 5 x 4 cells of 16 pixels, with a pillar that hangs from its roof.
std::string cave(const std::string& layer) {
  return R"({"tilewidth": 16, "tileheight": 16, "width": 5, "height": 4, "tilesets": [{"firstgid": 1, "image": "a.png"}],
    "layers": [{"type": "tilelayer", "name": ")" +
         layer + R"(", "data": [1,1,1,1,1, 1,0,1,0,1, 1,0,0,0,1, 1,1,1,1,1]},
               {"type": "objectgroup", "name": "Things", "objects": [{"name": "start", "x": 24, "y": 24}]}]})";
}

TEST_F(Command, InspectSaysWhichRuleMadeWhatSolidOrWhatToPass) {
  write("cave.json", cave("Walls"));
  EXPECT_THAT(carom("inspect cave.json").out, ContainsRegex("15 solid +layer name \"Walls\""));
  EXPECT_THAT(values_after("\"cells\"", carom("inspect cave.json --json").out), ElementsAre("15", "0"));
  write("cave.json", cave("Bob's back"));
  EXPECT_THAT(carom("inspect cave.json").out, HasSubstr(R"(--solid 'layer:Bob'\''s back')"));
  EXPECT_THAT(carom(R"(inspect cave.json --solid 'layer:Bob'\''s back')").out,
              ContainsRegex("15 solid +rule \"layer:Bob's back\""));
  EXPECT_THAT(carom("run cave.json --steps 1").error,
              HasSubstr("warning: cave.json: nothing in it is marked as solid"));
  EXPECT_THAT(carom("inspect cave.json --json").out, HasSubstr(R"("warnings": ["nothing in it is marked as solid)"));
  EXPECT_THAT(refusal("run cave.json --one-way tyle:3"), StartsWith("carom: --one-way: "));
  EXPECT_THAT(refusal("run ball.json --drop 3"), HasSubstr("--drop: is for a Tiled or LDtk level"));
}

TEST_F(Command, DroppedBodiesStartInsideACaveAndComeToRestOnItsFloor) {
  write("cave.json", cave("Walls"));
  ASSERT_EQ(carom("run cave.json --drop 1 --steps 120 --every 120 --trace t.csv --save a.save").status, 0);
  const std::string trace = read("t.csv"), last = trace.substr(trace.rfind("\"drop1\",") + 8);
  EXPECT_NEAR(std::stod(last.substr(last.find(',') + 1)), 48 - 0.7 * 0.45 * 16, 0.2);
  EXPECT_EQ(carom("run cave.json --drop 1 --resume a.save --steps 1").status, 0);
  EXPECT_THAT(refusal("run cave.json --drop 2 --resume a.save"), HasSubstr("another scene"));
  ASSERT_EQ(carom("render cave.json --steps 0 --labels --out a.svg").status, 0);
  EXPECT_THAT(read("a.svg"), HasSubstr(">start</text>"));
}

TEST_F(Command, APathGoesAroundALevelsSolidCells) {
  write("cave.json", cave("Walls"));
  EXPECT_THAT(carom("path cave.json --from 1,1 --to 3,1").out, HasSubstr("1,1 1,2 2,2 3,2 3,1"));
  EXPECT_THAT(carom("path cave.json --from 1,1 --to 3,1 --ignore Walls").out, HasSubstr("1,1 2,1 3,1"));
  EXPECT_THAT(refusal("path cave.json --from 1,1 --to 5,1"), HasSubstr("--to"));
  write("far.tmx",
        R"(<map infinite="1" tilewidth="8" tileheight="16"><tileset firstgid="1"/><layer name="Solid" offsetx="3">
    <data encoding="csv"><chunk x="-3" y="-2" width="1" height="1">1</chunk></data></layer></map>)");
  EXPECT_THAT(values_after("length", carom("path far.tmx --from -4,-2 --to -2,-2 --json").out), ElementsAre("4"));
}

TEST_F(Command, APathInAnIsometricMapGoesByTheEditorsCells) {
  write("cave.json", R"({"orientation": "isometric", )" + cave("Walls").substr(1));
  EXPECT_THAT(carom("path cave.json --from 1,1 --to 3,1").out, HasSubstr("1,1 1,2 2,2 3,2 3,1"));
  EXPECT_THAT(refusal("path cave.json --from 1,1 --to 5,1"), HasSubstr("0,0 to 4,3"));
}

TEST_F(Command, AMapTakesItsClassesFromTheProjectThatHoldsIt) {
  std::filesystem::create_directory(folder() / "maps");
  write(
      "maps/a.tmx",
      "<map tilewidth='8' tileheight='8'><objectgroup><object type='Crate' width='8' height='8'/></objectgroup></map>");
  write("types.xml",
        "<objecttypes><objecttype name='Crate'><property name='solid' type='bool' "
        "default='true'/></objecttype></objecttypes>");
  for (const auto& [folders, role] : {std::pair("maps", "solid"), {"other", "none"}}) {
    write("game.tiled-project", R"({"objectTypesFile": "types.xml", "folders": [")" + std::string(folders) + "\"]}");
    EXPECT_THAT(values_after("\"role\"", carom("inspect maps/a.tmx --json").out), ElementsAre(role, role));
  }
}

TEST_F(Command, ACsvTraceKeepsNamesLikeDatesAndPricesAsText) {
  for (const auto& [name, prefix] : {std::pair<std::string, std::string>("May-5", "'"),
                                     {"SEPT2", "'"},
                                     {"€5", "'"},
                                     {"−1", "'"},
                                     {"Mayor 5", ""},
                                     {"drop1", ""},
                                     {"éa", ""}}) {
    write("one.json", R"({"bodies": [{"name": ")" + name + "\"}]}");
    EXPECT_THAT(carom("run one.json --steps 0 --trace - --csv").out, HasSubstr('"' + prefix + name + '"'));
  }
}

TEST_F(Command, AWorldsPatternFindsItsMaps) {
  write("cave-1-2.tmj", cave("Walls"));
  write(
      "all.world",
      R"({"patterns": [{"regexp": "cave-(?<x>\\d+)-(\\d+)\\.tmj", "multiplierX": 80, "multiplierY": 64, "offsetY": -8}]})");
  EXPECT_THAT(carom("inspect all.world").out, HasSubstr(R"(level "cave-1-2": 80 x 64 pixels at 80, 120)"));
}

TEST_F(Command, AWorldsPatternCannotTakeForEverOrUseUpTheStack) {
  write("overworld_north_east_forest_behind_the_mill_12_13.tmj", cave("Walls"));
  write("slow.world", R"({"patterns": [{"regexp": "(\\w+)*_(\\d+)x"}]})");
  EXPECT_THAT(refusal("inspect slow.world"), HasSubstr("takes too long to match"));
  write("deep.world", R"json({"patterns": [{"regexp": "(?:(?:a?){99,}){1,99}(1)(2)"}]})json");
  EXPECT_THAT(refusal("inspect deep.world"), HasSubstr("past the limit of 1024"));
}

}  // namespace
}  // namespace carom
