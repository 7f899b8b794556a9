#include "render/gif.hpp"

#include <cgif.h>

#include <algorithm>
#include <utility>

#include "render/theme.hpp"

namespace carom::render {
namespace {

/// In hundredths of a second. Browsers show a frame with a shorter one for a tenth.
constexpr double least_delay = 2;

/// The theme's colours and the blends that their edges make. One palette for all frames lets each store only what
/// changed, and keeps flat areas from flickering.
std::vector<Color> theme_palette() {
  using namespace theme;
  std::vector<Color> palette{background};
  const auto ramp = [&](Color from, Color to, int steps) {
    for (int i = 1; i <= steps; ++i)
      palette.push_back(mix(from, to, static_cast<float>(i) / static_cast<float>(steps)));
  };
  for (const Color color : {grid, scenery, zone, ground}) ramp(background, color, 2);
  ramp(zone, zone_edge, 4);
  ramp(ground, ground_edge, 4);
  for (const Color color : {ground_edge, machine, muted, text, contact, rope, spark}) ramp(background, color, 9);
  for (const Color color : accents) {
    ramp(background, color, 12);
    ramp(background, asleep(color), 4);
    ramp(ground, color, 5);
    ramp(zone, color, 4);
    ramp(color, text, 3);
  }
  return palette;
}

/// Its top six bits of each channel.
std::uint32_t coarse(std::uint32_t rgb) { return (rgb >> 6 & 0x3F000) | (rgb >> 4 & 0xFC0) | (rgb >> 2 & 0x3F); }

int append_bytes(void* bytes, const std::uint8_t* data, std::size_t size) noexcept {
  try {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return 0;
  } catch (const std::exception&) {
    return -1;
  }
}

}  // namespace

GifWriter::GifWriter(int width, int height) : palette_(theme_palette()), nearest_(1 << 18) {
  std::vector<std::uint8_t> table;
  for (const Color color : palette_) {
    for (int i = 0; i < 3; ++i) table.push_back(static_cast<std::uint8_t>(color.channel(i)));
  }
  CGIF_Config config{};
  config.pGlobalPalette = table.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.width = static_cast<std::uint16_t>(width);
  config.height = static_cast<std::uint16_t>(height);
  config.pWriteFn = append_bytes;
  config.pContext = &bytes_;
  gif_ = cgif_newgif(&config);
  if (!gif_) throw Error("the GIF cannot be started");
}

GifWriter::~GifWriter() {
  if (gif_) cgif_close(gif_);
}

std::uint8_t GifWriter::index_of(std::uint32_t rgb) {
  std::uint8_t& known = nearest_[coarse(rgb)];
  if (known == 0) {
    const auto distance = [wanted = Color{rgb}](Color color) {
      int sum = 0;
      for (int i = 0; i < 3; ++i)
        sum += (color.channel(i) - wanted.channel(i)) * (color.channel(i) - wanted.channel(i));
      return sum;
    };
    known = static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, distance) - palette_.begin() + 1);
  }
  return static_cast<std::uint8_t>(known - 1);
}

void GifWriter::add(const Drawing& frame, double seconds) {
  owed_ += 100 * seconds;
  if (std::exchange(has_frame_, true) && owed_ < least_delay / 2) return;
  const double delay = std::clamp(std::round(owed_), least_delay, 65535.);
  owed_ = std::min(owed_ - delay, 0.5);

  const std::vector<std::uint32_t> pixels = to_pixels(frame);
  std::vector<std::uint8_t> indices(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    indices[i] = i > 0 && pixels[i] == pixels[i - 1] ? indices[i - 1] : index_of(pixels[i]);
  }

  CGIF_FrameConfig config{};
  config.pImageData = indices.data();
  config.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  config.delay = static_cast<std::uint16_t>(delay);
  if (cgif_addframe(gif_, &config) != CGIF_OK) throw Error("a frame of the GIF cannot be encoded");
}

std::string GifWriter::finish() {
  if (cgif_close(std::exchange(gif_, nullptr)) != CGIF_OK) throw Error("the GIF cannot be encoded");
  return std::move(bytes_);
}

}  // namespace carom::render
