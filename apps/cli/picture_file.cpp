#include "cli/picture_file.hpp"

#include <CLI/CLI.hpp>

#include "carom/files.hpp"
#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "text/spelling.hpp"

namespace carom::cli {

void PictureFile::write(std::string_view bytes) const { write_atomically(path, std::as_bytes(std::span(bytes))); }

void PictureFile::write(const render::Drawing& drawing) const {
  write(format == Format::Svg ? render::to_svg(drawing) : render::to_png(drawing));
}

void add_picture_options(CLI::App& command, PictureFile& file, bool may_move) {
  const auto take_path = [&file, may_move](const std::string& text) {
    using Format = PictureFile::Format;
    file.path = text;
    file.format = has_ending(text, ".svg")               ? Format::Svg
                  : may_move && has_ending(text, ".gif") ? Format::Gif
                                                         : Format::Png;
    if (file.format != Format::Png || has_ending(text, ".png")) return;
    throw Error("--out", std::string("must end in ") + (may_move ? ".png, .svg or .gif" : ".png or .svg") +
                             ", unlike " + io::in_quotes(text));
  };
  add_text_option(command, "--out", "FILE",
                  may_move ? "A .png or .svg of the last state, or a .gif of the run" : "A .png or .svg", take_path)
      ->required();
  add_text_option(command, "--size", "W[xH]", "In pixels (960, and a height to suit)",
                  [&file](const std::string& text) {
                    const auto side = [](const std::string& part) {
                      return static_cast<int>(whole_number("--size", part, render::least_side, render::most_side));
                    };
                    const std::size_t cross = text.find_first_of("xX,");
                    file.width = side(text.substr(0, cross));
                    if (cross != std::string::npos) file.height = side(text.substr(cross + 1));
                  });
}

}  // namespace carom::cli
