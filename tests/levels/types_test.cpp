// The types of Tiled's properties, and what a project says of its classes.
#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

std::string typed(const std::string& name, const std::string& type, const std::string& value) {
  return R"(<property name=")" + name + R"(" type=")" + type + R"(" value=")" + value + R"("/>)";
}

std::string box(const std::string& properties, const std::string& attributes = "") {
  return R"(<object width="10" height="10" )" + attributes + "><properties>" + properties + "</properties></object>";
}

Files with_project(const std::string& inside) {
  return {{"main.tmx", tmx(property("project", "../game.tiled-project") + inside)},
          {"../game.tiled-project", R"({"propertyTypes": [
      {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Dynamic", "Static"]},
      {"name": "Fixture", "type": "class", "useAs": ["property"], "members": [
        {"name": "friction", "type": "float", "value": 0.25}, {"name": "density", "type": "float", "value": 2}]},
      {"name": "Crate", "type": "class", "useAs": ["object", "tile"], "members": [
        {"name": "solid", "type": "bool", "value": true}, {"name": "trigger", "type": "string", "value": ""},
        {"name": "fixture", "type": "class", "propertyType": "Fixture", "value": {"density": 3}}]},
      {"name": "Ghost", "type": "class", "useAs": ["object"], "members": [{"name": "solid", "type": "bool", "value": false}]}]})"}};
}

TEST(Types, SynonymsThatDisagreeObeyTheOrderOfTheMarkings) {
  const std::string yes = "true", no = "false";
  for (const auto& [properties, expected] :
       std::map<std::string, char>{{typed("bodyType", "string", "static") + typed("collides", "bool", no), '.'},
                                   {typed("blocked", "bool", yes) + typed("solid", "bool", no), '.'},
                                   {typed("isSensor", "bool", no) + typed("trigger", "bool", yes), '~'},
                                   {typed("solid", "bool", yes) + typed("trigger", "object", "7"), '#'},
                                   {typed("solid", "bool", yes) + typed("trigger", "string", "lever"), '#'},
                                   {typed("trigger", "string", "cutscene"), '~'},
                                   {typed("sensor", "file", "beep.wav"), '#'},
                                   {typed("bodyType", "int", "0"), '#'}}) {
    EXPECT_EQ(Loaded(tmx(objects(box(properties)))).at(5, 5), expected) << properties;
  }
}

TEST(Types, AnObjectsOwnSynonymBeatsItsTemplatesAndItsListReplacesTheWholeList) {
  const auto route = [](const std::string& items) {
    return R"(<property name="route" type="list">)" + items + "</property>";
  };
  const Loaded map(Files{
      {"main.tmx",
       tmx(objects(box(typed("collides", "bool", "true") + route(R"(<item value="9"/>)"), R"(template="t.tx")"),
                   "Any"))},
      {"t.tx", "<template>" + box(typed("solid", "bool", "false") + route(R"(<item value="1"/><item value="2"/>)")) +
                   "</template>"}});
  EXPECT_EQ(map.at(5, 5), '#');
  EXPECT_EQ(map.level.objects[0].number("route.0"), 9);
  EXPECT_FALSE(map.level.objects[0].properties.contains("route.1"));
}

TEST(Types, AClassGivesItsDefaultsToWhatDoesNotSetThem) {
  const Loaded map(with_project(
      objects(box("", R"(type="Crate")") + box(typed("solid", "bool", "false"), R"(type="Crate" x="10")"), "Any") +
      objects(box("", R"(type="Ghost" x="20")")) + tileset(R"(<tile id="0" type="Crate"/>)") +
      row("Tiles", "0,0,0,1")));
  EXPECT_EQ(map.sample(4, 1), "#..#");
  EXPECT_EQ(map.level.objects[0].number("fixture.density"), 3);
  EXPECT_EQ(map.level.objects[0].colliders[0].material().friction, 0.25f);
}

TEST(Types, AnEnumerationThatIsSavedAsANumberGoesByItsName) {
  const Loaded map(
      with_project(objects(box(R"(<property name="bodyType" type="int" propertytype="Kind" value="0"/>)"), "Any")));
  EXPECT_EQ(map.level.objects[0].body.type(), BodyType::Dynamic);
  EXPECT_EQ(map.level.objects[0].properties.at("bodyType").text, "Dynamic");
}

TEST(Types, AProjectThatCannotBeReadIsWarnedOf) {
  Files files = with_project(objects(box("")));
  files["../game.tiled-project"] = "{";
  EXPECT_THAT(Loaded(files).level.warnings, ElementsAre(HasSubstr("game.tiled-project")));
}

TEST(Types, ALevelListsEveryFileThatItRefersTo) {
  EXPECT_THAT(Loaded(with_project(tileset() + R"(<imagelayer><image source="art/sky.png"/></imagelayer>)" +
                                  objects(box(typed("sound", "file", "beep.wav")))))
                  .level.files,
              ElementsAre("../game.tiled-project", "art/sky.png", "beep.wav", "main.tmx", "missing.png"));
}

TEST(Types, FilesAreListedWhereverXmlNamesThem) {
  const auto file = [](const std::string& name) {
    return R"(<properties><property name="p" type="file" value=")" + name + R"("/></properties>)";
  };
  const Loaded map(Files{
      {"main.tmx",
       tmx(R"(<editorsettings><export target="out.json"/></editorsettings><tileset firstgid="1" source="sets/a.tsx"/>)" +
           objects(R"(<object template="a.tx"/>)"))},
      {"a.tx", "<template>" + file("template.png") + "<object/></template>"},
      {"sets/a.tsx", R"(<tileset><editorsettings><export target="."/></editorsettings><wangsets><wangset>)" +
                         file("set.png") + "<wangcolor>" + file("colour.png") +
                         "</wangcolor></wangset></wangsets></tileset>"}});
  EXPECT_THAT(map.level.files, ElementsAre("a.tx", "main.tmx", "out.json", "sets/a.tsx", "sets/colour.png",
                                           "sets/set.png", "template.png"));
}

TEST(Types, FilesAreListedWhereverJsonNamesThem) {
  const Loaded map(
      Files{{"main.tmj",
             R"({"tilewidth": 8, "tileheight": 8, "layers": [], "editorsettings": {"export": {"target": "out.lua"}},
          "properties": [{"name": "project", "value": "a.tiled-project"}],
          "tilesets": [{"tileproperties": {"0": {"p": "old.png"}}, "tilepropertytypes": {"0": {"p": "file"}},
            "terrains": [{"properties": {"p": "terrain.png"}, "propertytypes": {"p": "file"}}],
            "wangsets": [{"colors": [{"properties": [{"name": "p", "type": "file", "value": "colour.png"},
              {"name": "q", "type": "class", "propertytype": "Skin", "value": {"picture": "member.png", "title": "none.png"}}]}]}]}]})"},
            {"a.tiled-project", R"({"propertyTypes": [{"name": "Skin", "type": "class", "members": [
          {"name": "picture", "type": "file", "value": "default.png"}, {"name": "title", "type": "string", "value": ""}]}]})"}});
  EXPECT_THAT(map.level.files, ElementsAre("a.tiled-project", "colour.png", "default.png", "main.tmj", "member.png",
                                           "old.png", "out.lua", "terrain.png"));
}

}  // namespace
}  // namespace carom::testing
