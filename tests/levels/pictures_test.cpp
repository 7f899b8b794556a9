// What pictures and charts show, read back from their pixels and their text.
#include "carom/picture.hpp"
#include "levels/level_helpers.hpp"
#include "render/chart.hpp"
#include "render/framing.hpp"
#include "render/gif.hpp"
#include "render/theme.hpp"
#include "render/world_picture.hpp"

namespace carom::testing {
namespace {

using namespace render;

/// 100 pixels square.
std::vector<std::uint32_t> pixels_of(const World& world, const Bounds& view) {
  Drawing drawing(100, 100, theme::background);
  draw_world(drawing, world, Camera(view, drawing.bounds(), world.definition().up), {});
  return to_pixels(drawing);
}

TEST(Pictures, UpIsUpInEitherKindOfWorld) {
  for (const auto& [settings, down] : {std::pair(meters, -1.f), {pixels, 100.f}}) {
    World world(settings);
    const float meter = std::abs(down);
    world.add({.type = BodyType::Static, .position = {0, 4 * down}}, {.shape = Box{10 * meter, 2 * meter}});
    const Body box = world.add({.position = {-3 * meter, -3 * down}}, {.shape = Box{2 * meter, 2 * meter}});
    const std::vector<std::uint32_t> image = pixels_of(world, {{-5 * meter, -5 * meter}, {5 * meter, 5 * meter}});
    EXPECT_EQ(image[90 * 100 + 80], theme::ground.rgb);
    EXPECT_EQ(image[20 * 100 + 20], theme::accent(box.id().index).rgb);
    EXPECT_EQ(image[20 * 100 + 80], theme::background.rgb);
  }
}

TEST(Pictures, TakeColoursAndOverlaysAndGiveRawPixels) {
  World world;
  const Body floor = world.add({.type = BodyType::Static, .position = {0, -4}}, {.shape = Box{10, 2}});
  const Body box = world.add({.position = {-3, 3}}, {.shape = Box{2, 2}});
  PictureOptions options{
      .format = PictureFormat::Pixels,
      .width = 100,
      .height = 100,
      .view = Bounds{{-5, -5}, {5, 5}},
      .background = 0xFFFFFF,
      .colors = {{floor, 0x008000}, {box, 0x123456}},
      .overlays = {{.points = {{3, 3}}, .color = 0xFF0000, .filled = true, .radius = 1, .text = "<goal>"}},
      .grid = false};
  const std::string bytes = draw_picture(world, options);
  ASSERT_EQ(bytes.size(), 100U * 100 * 4);
  const auto at = [&](std::size_t x, std::size_t y) { return bytes.substr(4 * (100 * y + x), 4); };
  EXPECT_EQ(at(20, 20), "\x12\x34\x56\xff");
  EXPECT_EQ(at(50, 90), std::string("\0\x80\0\xff", 4));
  EXPECT_EQ(at(80, 26), std::string("\xff\0\0\xff", 4));
  EXPECT_EQ(at(50, 50), "\xff\xff\xff\xff");
  options.format = PictureFormat::Svg;
  EXPECT_NE(draw_picture(world, options).find("&lt;goal"), std::string::npos);
  options.overlays[0].color = 0xFF000000;
  EXPECT_THROW((void)draw_picture(world, options), Error);
}

TEST(Pictures, ABodyInsideAnotherKeepsItsOwnColourAndPiecesShowNoSeam) {
  World world;
  const Body bracket = world.add({}, {.shape = Polygon{{{-5, -5}, {5, -5}, {5, 0}, {0, 0}, {0, 5}, {-5, 5}}}});
  const Body wheel = world.add({.position = {3, -3}}, {.shape = Box{1, 1}});
  const std::vector<std::uint32_t> image = pixels_of(world, {{-5, -5}, {5, 5}});
  EXPECT_EQ(image[80 * 100 + 80], theme::accent(wheel.id().index).rgb);
  for (std::size_t i = 0; i < 80; ++i) {
    EXPECT_EQ(image[(10 + i) * 100 + 20], theme::accent(bracket.id().index).rgb) << i;
    EXPECT_EQ(image[60 * 100 + 10 + i], theme::accent(bracket.id().index).rgb) << i;
  }
}

TEST(Pictures, AVastFloorSeenCloselyIsStillDrawn) {
  World world;
  world.add({.type = BodyType::Static, .position = {0, -1}}, {.shape = Box{100'000, 2}});
  const std::vector<std::uint32_t> image = pixels_of(world, {{-0.05f, -0.05f}, {0.05f, 0.05f}});
  EXPECT_EQ(image[75 * 100 + 25], theme::ground.rgb);
  EXPECT_NE(image[25 * 100 + 25], theme::ground.rgb);
}

TEST(Pictures, TheFrameHoldsTheActionAndNotALongFloorOrAnEndlessFall) {
  World world;
  world.add({.type = BodyType::Static, .position = {-200, -1}}, {.shape = Box{404, 2}});
  world.add({.position = {0, 5}}, {.shape = Circle{0.5f}});
  world.add({.position = {4, 5}}, {.shape = Circle{0.5f}});
  Framing framing;
  for (int i = 0; i < 300; ++i) {
    framing.observe(world);
    world.step(dt);
  }
  EXPECT_TRUE(core::contains(framing.frame(), {{-0.5f, 0}, {4.5f, 5.5f}}));
  EXPECT_TRUE(core::contains({{-10, -10}, {10, 10}}, framing.frame()));
}

TEST(Pictures, NamesStayTextInSvgAndBadBytesHarmNeitherFormat) {
  Drawing drawing(100, 100, theme::background);
  drawing.add(Label{"<script>&\x01\xFF é", {0, 50}});
  EXPECT_THAT(to_svg(drawing), HasSubstr(">&lt;script&gt;&amp;\uFFFD\uFFFD é</text>"));
  EXPECT_THAT(to_png(drawing), StartsWith("\x89PNG"));
}

TEST(Pictures, ThePublicCallChecksItsOptionsAndDrawsAnEmptyWorld) {
  const World world;
  EXPECT_THAT(draw_picture(world, {.format = PictureFormat::Svg, .width = 320}),
              HasSubstr(R"(width="320" height="180")"));
  EXPECT_THROW((void)draw_picture(world, {.width = 100'000}), Error);
  EXPECT_THROW((void)draw_picture(world, {.view = Bounds{}}), Error);
}

TEST(Pictures, AGifKeepsRealTimeThoughItsDelaysAreWholeHundredths) {
  for (const int rate : {30, 60, 240}) {
    GifWriter gif(16, 16);
    for (int i = 0; i < rate; ++i) gif.add(Drawing(16, 16, theme::accent(i)), 1. / rate);
    const std::string bytes = gif.finish();
    int hundredths = 0;
    for (std::size_t at = 0; (at = bytes.find("\x21\xF9\x04", at + 1)) != std::string::npos;)
      hundredths += bytes[at + 4];
    EXPECT_THAT(bytes, StartsWith("GIF89a"));
    EXPECT_NEAR(hundredths, 100, rate == 30 ? 0 : 1) << rate;
  }
}

TEST(Charts, ACurveRisesWithItsValuesUnlessThePanelIsInverted) {
  for (const bool inverted : {false, true}) {
    const Drawing drawing =
        draw_chart({.legend = {"a"}, .panels = {{"y", inverted, {{{{{0, 0}, {1, 1}, {2, 4}}}}}}}}, 400, 300);
    std::vector<Vec2> curve;
    for (const auto& item : drawing.items()) {
      const Figure* const figure = std::get_if<Figure>(&item);
      if (figure && figure->stroke.rgb == theme::accent(0).rgb) curve = figure->lines[0];
    }
    ASSERT_EQ(curve.size(), 3U);
    EXPECT_NEAR(curve[2].x - curve[0].x, 2 * (curve[1].x - curve[0].x), 0.01);
    EXPECT_NEAR(curve[2].y - curve[0].y, 4 * (curve[1].y - curve[0].y), 0.01);
    EXPECT_EQ(curve[2].y > curve[0].y, inverted);
  }
}

}  // namespace
}  // namespace carom::testing
