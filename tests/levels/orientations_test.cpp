// Isometric, staggered and hexagonal maps. The places are those at which Tiled's tmxrasterizer draws.
#include "levels/level_helpers.hpp"

namespace carom::testing {
namespace {

/// Its tiles are 40 by 20 pixels, and it has 3 by 3 cells.
std::string map_of(const std::string& attributes, const std::string& cells, const std::string& more = "",
                   const std::string& tiles = "") {
  return R"(<map tilewidth="40" tileheight="20" width="3" height="3" )" + attributes + ">" +
         tileset(tiles, R"(tilewidth="40" tileheight="20")") + R"(<layer name="Collision"><data encoding="csv">)" +
         cells + "</data></layer>" + more + "</map>";
}

const std::string isometric = R"(orientation="isometric")", middle = "0,0,0,0,1,0,0,0,0", none = "0,0,0,0,0,0,0,0,0";

Vec2 hit(const Loaded& map, Vec2 from, Vec2 to) { return map.world.cast_ray(from, to).value_or(Hit{}).point; }

TEST(Orientations, ACellLiesWhereTheEditorDrawsIt) {
  struct Case {
    std::string attributes;
    Vec2 center;
    Vec2 size;
    Cell doubled;
  };
  for (const auto& [attributes, center, size, doubled] :
       std::vector<Case>{{isometric, {60, 30}, {120, 60}, {0, 2}},
                         {R"(orientation="staggered" staggeraxis="y" staggerindex="odd")", {80, 20}, {140, 40}, {3, 1}},
                         {R"(orientation="staggered" staggeraxis="x" staggerindex="even")", {40, 30}, {80, 70}, {1, 2}},
                         {R"(orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="8")",
                          {60, 24},
                          {140, 48},
                          {2, 1}},
                         {R"(orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="20")",
                          {50, 40},
                          {100, 70},
                          {1, 3}}}) {
    SCOPED_TRACE(attributes);
    const Loaded map(map_of(attributes, middle));
    EXPECT_THAT(hit(map, center - Vec2{99, 0}, center), is_at(center.x - 20, center.y));
    EXPECT_THAT(hit(map, center + Vec2{0, 99}, center), is_at(center.x, center.y + 10));
    EXPECT_EQ(map.at(center.x + 18, center.y + 9), '.');
    EXPECT_THAT(map.level.areas[0].bounds.max, is_at(size.x, size.y));
    EXPECT_THAT(map.level.tilemaps[0].collider.cell_center(doubled), is_at(center.x, center.y));
    EXPECT_EQ(map.level.tilemaps[0].collider.tile(doubled), 1);
  }
}

TEST(Orientations, AnIsometricShapeLiesOnTheFloorAndATileObjectStandsOnItsMiddle) {
  const Loaded map(map_of(isometric, none, objects(R"(<object x="20" y="0" width="40" height="20"/>
      <object gid="1" x="0" y="200" width="40" height="20"/><object x="0" y="20"><polyline points="0,0 20,0"/></object>)")));
  EXPECT_THAT(map.level.objects[0].position, is_at(80, 10));
  EXPECT_THAT(map.level.objects[0].center, is_at(90, 25));
  EXPECT_THAT(hit(map, {100, -50}, {100, 50}), is_at(100, 20));
  EXPECT_THAT(map.level.objects[1].center, is_at(-140, 90));
  EXPECT_THAT(map.level.objects[2].points, ElementsAre(is_at(40, 10), is_at(60, 20)));
}

TEST(Orientations, ATilesShapesFollowItsTilesetsIsometricGrid) {
  const Loaded map(map_of(isometric, middle, "", R"(<grid orientation="isometric" width="40" height="20"/>
      <tile id="0"><objectgroup><object x="10" y="10" width="10" height="10"/></objectgroup></tile>)"));
  EXPECT_THAT(hit(map, {60, 0}, {60, 99}), is_at(60, 30));
  EXPECT_THAT(hit(map, {0, 35}, {99, 35}), is_at(50, 35));
}

TEST(Orientations, AHexagonsFlagsTurnItBySixthsOfATurn) {
  const std::string dot =
      R"(<tile id="0"><objectgroup><object x="29" y="9" width="2" height="2"/></objectgroup></tile>)";
  for (const auto& [flags, x, y] : {std::tuple(0U, 10.f, 0.f), {2U, 5.f, 8.66f}, {1U, -5.f, 8.66f}, {3U, -10.f, 0.f}}) {
    const Loaded map(map_of(R"(orientation="hexagonal" hexsidelength="8")",
                            std::to_string(flags << 28 | 1) + none.substr(1), "", dot));
    EXPECT_EQ(map.at(20 + x, 10 + y), '#') << flags;
  }
}

TEST(Orientations, ABoxSlidesAlongAWallOfDiamondsWithoutSnagging) {
  std::string cells = "1";
  for (int i = 1; i < 30; ++i) cells += ",1";
  Loaded map(R"(<map orientation="isometric" tilewidth="40" tileheight="20" width="30" height="1">)" + tileset() +
                 row("Walls", cells) + "</map>",
             {.friction = 0});
  const float slope = std::atan(0.5f);
  const Body box =
      map.world.add({.position = Vec2{40, 10} + 5 * Vec2{std::sin(slope), -std::cos(slope)}, .angle = slope},
                    {.shape = Box{10, 10}, .friction = 0});
  for (int i = 0; i < 60; ++i) map.world.step(dt);
  const float speed = map.world.definition().gravity.y * std::sin(slope);
  EXPECT_NEAR(box.velocity().x, speed * std::cos(slope), 0.01f * speed);
  EXPECT_NEAR(box.angle(), slope, 0.01f);
}

TEST(Orientations, GroundIsTheFloor) {
  const Loaded map(
      map_of(isometric, none, R"(<layer name="Ground"><data encoding="csv">)" + middle + "</data></layer>"));
  EXPECT_EQ(map.at(60, 30), '.');
}

}  // namespace
}  // namespace carom::testing
