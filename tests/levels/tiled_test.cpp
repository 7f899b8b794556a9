// Tiled's files: their encodings, where they put things, and their mistakes.
#include <random>

#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

// Each holds 1, 0, 2, then 2 flipped, 0, 1.
const std::map<std::string, std::string> packed_cells{{"", "AQAAAAAAAAACAAAAAgAAgAAAAAABAAAA"},
                                                      {"zlib", "eJxjZIAAJghuALEZgRgABOwAhw=="},
                                                      {"gzip", "H4sIAAAAAAACA2NkgAAmCG4AsRmBGADRc5aXGAAAAA=="},
                                                      {"zstd", "KLUv/QRYwQAAAQAAAAAAAAACAAAAAgAAgAAAAAABAAAAGbmJTw=="}};

std::string xml_with_data(const std::string& data, int rows = 2) {
  return tmx(tileset() + R"(<layer name="Solid" width="3" height=")" + std::to_string(rows) + R"(">)" + data +
             "</layer>");
}

std::string packed_data(const std::string& compression, const std::string& text) {
  return R"(<data encoding="base64" compression=")" + compression + "\">\n  " + text + "\n</data>";
}

std::string json_with_layer(const std::string& keys) {
  return R"({"tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "image": "a.png"}],
             "layers": [{"type": "tilelayer", "name": "Solid", "width": 3, "height": 2, )" +
         keys + "}]}";
}

TEST(Tiled, EveryEncodingGivesTheSameCells) {
  std::vector<std::string> files{
      xml_with_data("<data encoding=\"csv\">\n1,0,2,\n2147483650,0,1\n</data>"),
      xml_with_data(
          R"(<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="2147483650"/><tile/><tile gid="1"/></data>)"),
      json_with_layer(R"("data": [1, 0, 2, 2147483650, 0, 1])"),
      json_with_layer(R"("data": [1, 0, 2, -2147483646, 0, 1])")};
  for (const auto& [compression, text] : packed_cells) {
    files.push_back(xml_with_data(packed_data(compression, text)));
    files.push_back(
        json_with_layer(R"("encoding": "base64", "compression": ")" + compression + R"(", "data": ")" + text + '"'));
  }
  for (const std::string& file : files) EXPECT_EQ(Loaded(file).sample(3, 2), "#.# #.#") << file;
}

TEST(Tiled, DataOfTheWrongLengthIsRefusedWithItsFileAndLayer) {
  for (const int rows : {1, 3}) {
    std::vector<std::string> files{xml_with_data(R"(<data encoding="csv">1,0,2,2,0,1</data>)", rows)};
    for (const auto& [compression, text] : packed_cells)
      files.push_back(xml_with_data(packed_data(compression, text), rows));
    for (const std::string& file : files) {
      EXPECT_THAT(level_refusal(file), AllOf(StartsWith(R"(main.tmx: layer "Solid": data: has the wrong length)"),
                                             HasSubstr("makes " + std::to_string(3 * rows))));
    }
  }
}

TEST(Tiled, OtherMistakesNameTheirCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(<map orientation="oblique"/>)", R"("hexagonal", not "oblique")"},
      {R"({"uniqueIdentifer": "a", "layers": ["Walls.png"]})", "LDtk's super simple export"},
      {tmx(R"(<tileset firstgid="1" source="art/gone.tsx"/>)"), "tileset art/gone.tsx: cannot be read: no such file"},
      {tmx(R"(<tileset firstgid="1" source="main.tmx"/>)"), "is not a tileset"},
      {tmx(objects(R"(<object id="4" template="gone.tx"/>)")), "object 4: template gone.tx: cannot be read"},
      {tmx(row("Solid", "7")), "tile 7 belongs to no tileset"},
      {tmx(tileset() + row("Solid", "1,,1")), "cell 1 must be a whole number"},
      {tmx(objects(R"(<object id="4" x="1,5"/>)")),
       R"(object 4: x: must be a number within 100000000 of 0, not "1,5")"},
      {tmx(objects("<object><star/></object>")), R"(unknown shape "star")"},
      {xml_with_data(packed_data("zlib", "eJxjZIAAJghu")), "is damaged zlib"},
      {xml_with_data(packed_data("zstd", "eJxjZIAAJghu")), "is damaged zstd"},
      {xml_with_data(packed_data("lzma", "AAAA")), R"(compression "lzma")"},
      {xml_with_data(packed_data("zlib", packed_cells.at("zlib")), 100'000'000), "past the limit of 134217728 cells"},
      {"<map>\n<layer>\n</map>", "line 3"},
      {tileset(), "is a Tiled tileset; give the map"},
      {"[]", "is not a file of Tiled or LDtk"},
      {"", "is empty"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(level_refusal(text), AllOf(StartsWith("main.tmx: "), HasSubstr(cause)));
}

TEST(Tiled, AnInfiniteMapReachesNegativeAndDistantCells) {
  const Loaded map(tmx(tileset() + R"(<layer name="Solid" width="1" height="1"><data encoding="csv">
      <chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="1" height="2">0,1</chunk>
      <chunk x="40000" y="30000" width="1" height="1">1</chunk></data></layer>
      <layer name="Empty" width="9" height="9"><data encoding="csv"/></layer>)",
                       R"(infinite="1")"));
  EXPECT_EQ(map.sample(3, 3, 10, {-20, -10}), "#.. ... ..#");
  EXPECT_EQ(map.sample(2, 1, 10, {400000, 300000}), "#.");
  EXPECT_THAT(map.level.areas[0].bounds.min, is_at(-20, -10));
  EXPECT_LT(map.world.statistics().bytes, 4U << 20) << "the space between the chunks is not stored";
}

/// The left two quarters of the top edge: no two flips of it look alike.
const std::string marked_tile = R"(<tile id="0"><objectgroup><object width="5" height="2.5"/></objectgroup></tile>)";

TEST(Tiled, FlipsAreDiagonalThenHorizontalThenVertical) {
  constexpr std::uint32_t h = 1U << 31, v = 1U << 30, d = 1U << 29, hexagonal = 1U << 28;
  const std::map<std::uint32_t, std::string> pictures{
      {0, "##.. .... .... ...."},     {h, "..## .... .... ...."},         {v, ".... .... .... ##.."},
      {h | v, ".... .... .... ..##"}, {d, "#... #... .... ...."},         {d | h, "...# ...# .... ...."},
      {d | v, ".... .... #... #..."}, {d | h | v, ".... .... ...# ...#"}, {hexagonal, "##.. .... .... ...."}};
  for (const auto& [flags, picture] : pictures) {
    const std::string id = std::to_string(flags | 1);
    EXPECT_EQ(Loaded(tmx(tileset(marked_tile) + row("Any", id))).sample(4, 4, 2.5f), picture) << id;
    EXPECT_EQ(
        Loaded(tmx(tileset(marked_tile) + objects(R"(<object y="20" width="20" height="20" gid=")" + id + "\"/>")))
            .sample(4, 4, 5),
        picture)
        << id;
  }
}

TEST(Tiled, ATallTileStandsOnItsCellAndItsOffsetIsNotFlipped) {
  const std::string top_half = R"(<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>)";
  const std::string set = tileset(R"(<tileoffset x="10" y="0"/>)" + top_half, R"(tilewidth="10" tileheight="20")");
  EXPECT_EQ(Loaded(tmx(set + row("Any", "1"))).sample(3, 2, 10, {0, -10}), ".#. ...");
  EXPECT_EQ(Loaded(tmx(set + row("Any", "3221225473"))).sample(3, 2, 10, {0, -10}), "... .#.");
  EXPECT_EQ(Loaded(tmx(set + row("Any", "2684354561"))).sample(3, 2, 10, {0, -10}), "... ..#") << "a quarter turn";
  const std::string fitted = tileset(top_half, R"(tilewidth="10" tileheight="20" tilerendersize="grid")");
  EXPECT_EQ(Loaded(tmx(fitted + row("Any", "1"))).sample(2, 2, 5), "## ..");
}

TEST(Tiled, AShapeTooLargeOrIntricateForATilemapStillCollides) {
  std::string comb = "0,10 ";
  for (int tooth = 0; tooth <= 600; ++tooth) comb += std::to_string(tooth / 60.) + (tooth % 2 == 0 ? ",5 " : ",0 ");
  const std::string set =
      tileset(R"(<tile id="0"><objectgroup><object x="1000" width="10" height="10"/></objectgroup></tile>
      <tile id="1"><objectgroup><object><polygon points=")" +
              comb + R"(10,10"/></object></objectgroup></tile>)");
  const Loaded map(tmx(set + row("Any", "1,2")));
  EXPECT_EQ(std::string({map.at(5, 8), map.at(15, 8), map.at(1005, 8)}), ".##");
  EXPECT_THAT(map.level.warnings, IsEmpty());
}

TEST(Tiled, OffsetsAddUpThroughGroupsAndHiddenLayersCount) {
  const Loaded map(tmx(tileset() +
                       R"(<group name="a" offsetx="10" visible="0"><group name="b" offsetx="10" offsety="10">)" +
                       row("Solid", "1") + objects(R"(<object x="10" width="10" height="10"/>)") + "</group></group>"));
  EXPECT_EQ(map.sample(4, 2), ".... ..##");
}

TEST(Tiled, EachFigureTurnsAboutItsOwnPosition) {
  const auto figure = [](const std::string& object) { return Loaded(tmx(objects(object))); };
  EXPECT_EQ(figure(R"(<object x="20" width="30" height="10" rotation="90"/>)").sample(3, 3), ".#. .#. .#.");
  EXPECT_EQ(
      figure(R"(<object x="30" y="30" rotation="180"><polygon points="0,0 30,0 30,10 10,10 10,30 0,30"/></object>)")
          .sample(3, 3),
      "..# ..# ###");
  // Near a corner of its box a capsule is wider than an ellipse, and narrower than the box.
  const Loaded ellipse = figure(R"(<object width="100" height="20"><ellipse/></object>)");
  const Loaded capsule = figure(R"(<object width="100" height="20"><capsule/></object>)");
  EXPECT_EQ(std::string({ellipse.at(1, 10), ellipse.at(50, 1), ellipse.at(10, 2)}), "##.");
  EXPECT_EQ(std::string({capsule.at(10, 2), capsule.at(1, 1), capsule.at(99, 10)}), "#.#");
  const Loaded circle = figure(R"(<object x="10" width="20" height="20"><ellipse/></object>)");
  EXPECT_EQ(std::get<Circle>(circle.level.objects[0].colliders[0].definition().shape).radius, 10);
  const Loaded line = figure(R"(<object y="20"><polyline points="0,0 40,20 80,0"/></object>)");
  EXPECT_THAT(line.world.cast_ray({20, 0}, {20, 100}).value_or(Hit{}).point, is_at(20, 30));
}

TEST(Tiled, ATileObjectHangsFromItsTilesetsAlignment) {
  const auto with = [](const std::string& alignment) {
    return Loaded(tmx(tileset("", R"(tilewidth="10" tileheight="10" )" + alignment) +
                      objects(R"(<object gid="1" x="10" y="10"/>)")))
        .sample(4, 4, 5);
  };
  EXPECT_EQ(with(""), "..## ..## .... ....");
  EXPECT_EQ(with(R"(objectalignment="center")"), ".... .##. .##. ....");
  EXPECT_EQ(with(R"(objectalignment="topright")"), ".... .... ##.. ##..");
}

TEST(Tiled, AShapeThatTheEngineRefusesKeepsItsEdgesAndIsReported) {
  const Loaded map(tmx(objects(R"(<object id="7"><polygon points="0,0 20,20 20,0 0,20"/></object>
                                  <object id="8"><polyline points="0,0"/></object>)")));
  EXPECT_TRUE(map.world.cast_ray_any({5, -10}, {5, 30}));
  EXPECT_THAT(map.level.warnings,
              ElementsAre(HasSubstr("object 7: only its edges collide"), HasSubstr("object 8: it is left out")));
}

TEST(Tiled, AnObjectInheritsFromItsTemplateAndThenItsTile) {
  // The template's tile 1 is of its own tileset, and not of the map's.
  const Loaded map(Files{
      {"maps/main.tmj", R"({"tilewidth": 10, "tileheight": 10, "tilesets": [{"firstgid": 1, "name": "other"}],
         "layers": [{"type": "objectgroup", "name": "Things", "objects": [
           {"id": 1, "template": "..\\parts\\bäll one.tx", "x": 0, "y": 20, "properties": [{"name": "c", "value": "object"}]}]}]})"},
      {"parts/bäll one.tx",
       R"(<template><tileset firstgid="1" source="../art/set.json"/><object name="ball" gid="1" width="20" height="20">
         <properties><property name="b" value="template"/><property name="c" value="template"/></properties></object></template>)"},
      {"art/set.json", R"({"type": "tileset", "tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "class": "Wall",
         "properties": [{"name": "a", "value": "tile"}, {"name": "b", "value": "tile"}]}]})"}});
  const LevelObject* const ball = map.level.find("ball");
  ASSERT_TRUE(ball);
  EXPECT_EQ(ball, map.level.find("Wall"));
  EXPECT_EQ(ball->properties.at("a").text + ball->properties.at("b").text + ball->properties.at("c").text,
            "tiletemplateobject");
  EXPECT_EQ(map.sample(3, 2), "##. ##.");
}

TEST(Tiled, SpawnPointsAndPathsReachTheCallerInTheWorldsUnits) {
  const Loaded map(tmx(objects(R"(
      <object name="start" x="100" y="200"><point/><properties>
        <property name="lives" type="int" value="3"/><property name="note">two
lines</property>
        <property name="gun" type="class"><properties><property name="loaded" type="bool" value="true"/></properties></property>
        <property name="keys" type="list"><item value="red"/><item value="blue"/></property></properties></object>
      <object name="patrol" x="100" y="100" rotation="90"><polyline points="0,0 50,0"/></object>)",
                               "Things")),
                   {.origin = {10, 0}}, meters);
  const LevelObject &start = map.level.objects[0], &patrol = map.level.objects[1];
  EXPECT_THAT(start.position, is_at(11, -2));
  EXPECT_EQ(start.properties.at("lives").number, 3);
  EXPECT_EQ(start.properties.at("note").text, "two\nlines");
  EXPECT_EQ(start.properties.at("gun.loaded").number, 1);
  EXPECT_EQ(start.properties.at("keys.1").text, "blue");
  EXPECT_THAT(patrol.points, ElementsAre(is_at(11, -1), is_at(11, -1.5)));
  EXPECT_NEAR(patrol.angle, -90 * degree, 1e-6);
  EXPECT_EQ(map.world.statistics().colliders, 0U);
}

TEST(Tiled, InAWorldWithYUpTheLevelIsStillUpright) {
  const std::string text = tmx(tileset(marked_tile) + row("Any", "0,1") +
                               objects(R"(<object x="10" y="10" width="10" height="5" rotation="90"/>)"));
  EXPECT_EQ(Loaded(text).sample(8, 8, 2.5f), "....##.. ........ ........ ........ ..##.... ..##.... ..##.... ..##....");
  EXPECT_EQ(Loaded(text, {.scale = 0.1f}, meters).sample(8, 8, 0.25f, {0, -2}),
            "..##.... ..##.... ..##.... ..##.... ........ ........ ........ ....##..");
}

TEST(Tiled, APixelIsAUnitHoweverManyMakeAMetre) {
  const std::string text = tmx(tileset(marked_tile) + row("Any", "0,1"));
  EXPECT_EQ(Loaded(text, {}, {.units_per_meter = 32, .up = Up::NegativeY}).sample(8, 2, 2.5f), "....##.. ........");
  EXPECT_EQ(Loaded(text, {}, meters).sample(8, 2, 0.025f, {0, -0.05f}), "........ ....##..");
}

TEST(Tiled, JsonFromBeforeVersion12KeepsItsProperties) {
  const Loaded map(R"({"version": 1, "tilewidth": 10, "tileheight": 10, "properties": {"music": "cave"},
      "tilesets": [{"firstgid": 1, "image": "a.png", "tilewidth": 10, "tileheight": 10, "tileproperties": {"1": {"collides": "true"}},
                    "tiles": {"2": {"objectgroup": {"objects": [{"width": 10, "height": 10}]}}}}],
      "layers": [{"type": "tilelayer", "name": "A", "width": 3, "height": 1, "data": [1, 2, 3]}]})");
  EXPECT_EQ(map.sample(3, 1), ".##");
  EXPECT_EQ(map.level.areas[0].properties.at("music").text, "cave");
}

TEST(Tiled, AWorldPlacesItsMaps) {
  const std::string map = tmx(tileset() + row("Solid", "1"), R"(width="1" height="1")");
  const Files files{
      {"main.world", R"({"maps": [{"fileName": "a.tmx", "x": -10}, {"fileName": "sub/b.tmx", "x": 10, "y": 10}]})"},
      {"a.tmx", map},
      {"sub/b.tmx", map}};
  EXPECT_EQ(Loaded(files).sample(3, 2, 10, {-10, 0}), "#.. ..#");
  EXPECT_EQ(Loaded(files, {.levels = {"B"}}).sample(3, 2, 10, {-10, 0}), "... ..#");
}

TEST(Tiled, MarksLineEndsAndWideEncodingsChangeNothing) {
  const std::u16string wide =
      u"<?xml version='1.0' encoding='UTF-16'?>\r\n<map tilewidth='10' tileheight='10'>\r\n"
      u"<objectgroup name='Solid'><object name='Tür \U0001F6AA' width='10' height='10'/></objectgroup></map>";
  std::string little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char16_t unit : wide) {
    little += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit & 0xFF)};
  }
  const std::string narrow = tmx(objects("<object name='Tür \U0001F6AA' width='10' height='10'/>"));
  for (const std::string& text : {little, big, "\xEF\xBB\xBF" + narrow}) {
    const Loaded map(text);
    EXPECT_EQ(map.level.objects[0].name, "Tür \U0001F6AA");
    EXPECT_EQ(map.sample(2, 1), "#.");
  }
}

TEST(Tiled, ADamagedFileIsReadOrRefusedAndNeverHalfPlaced) {
  const std::string sound = tmx(tileset(marked_tile) + row("Solid", "1,2,536870913") +
                                objects(R"(<object gid="1" x="5" width="20" height="9" rotation="30"/><object x="9000">
        <polygon points="0,0 30,0 30,10"/></object><object width="9" height="4"><ellipse/></object>)"));
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 600; ++i) {
    std::string text = sound;
    const std::size_t at = text.find_first_of("0123456789", random() % text.size());
    if (at == std::string::npos) continue;
    text.replace(at, 1, std::array{"", "-", "0", "99999", "e7", "e-9", "\"", "nan", "."}[random() % 9]);
    World world(pixels);
    try {
      read({{"main.tmx", text}}).add_to(world);
    } catch (const Error& error) {
      ++refused;
      EXPECT_THAT(error.what(), StartsWith("main.tmx: "));
      EXPECT_THAT(world.bodies(), IsEmpty());
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace carom::testing
