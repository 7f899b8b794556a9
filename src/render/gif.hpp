// Makes an animated GIF of drawings that are all one size.
#pragma once

#include "render/drawing.hpp"

struct st_gif;  // NOLINT(readability-identifier-naming)

namespace carom::render {

class GifWriter {
 public:
  GifWriter(int width, int height);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;
  ~GifWriter();

  /// Delays are whole hundredths of a second, and at least two. What is rounded off one is added to the next, and
  /// a frame is left out where the film would otherwise run slow.
  void add(const Drawing& frame, double seconds);
  /// The file. Nothing may follow it.
  std::string finish();

 private:
  std::uint8_t index_of(std::uint32_t rgb);

  std::vector<Color> palette_;
  /// For each colour of six bits a channel, one more than the nearest in the palette, or 0 until it is asked for.
  std::vector<std::uint8_t> nearest_;
  std::string bytes_;
  st_gif* gif_ = nullptr;
  double owed_ = 0;
  bool has_frame_ = false;
};

}  // namespace carom::render
