#include "cli/csv_trace.hpp"

#include <fmt/core.h>

#include "json/angles.hpp"
#include "scenes/trace.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

/// A spreadsheet runs "=cmd()" and rewrites "007", "1-2" or "true", quoted or not. An apostrophe keeps them text.
std::string text_cell(std::string_view name) {
  const char first = name[0];
  const bool is_word = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') || first == '_';
  const bool is_foreign = static_cast<unsigned char>(first) >= 0xC3 && first != '\xEF';  // that starts a full-width "="
  const bool safe =
      (is_word || is_foreign) && !io::equal_ignoring_case(name, "true") && !io::equal_ignoring_case(name, "false");
  std::string cell = safe ? "\"" : "\"'";
  for (const char c : name) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string_view csv_header() { return "step,time,body,x,y,angle,velocity_x,velocity_y,angular_velocity,mass,awake\n"; }

std::string csv_rows(const Scene& scene) {
  std::string text;
  for (const Body body : scene.named_bodies()) {
    text +=
        fmt::format("{},{:.7g},{}", scene.world().step_count(), scene.world().time(), text_cell(scene.name(body.id())));
    const float degrees = io::to_degrees(body.angle());
    for (const float number :
         {body.position().x, body.position().y, std::abs(degrees) < 180 ? degrees : 180, body.velocity().x,
          body.velocity().y, io::to_degrees(body.angular_velocity()), body.mass()}) {
      io::append_number(text += ',', number);
    }
    text += body.awake() ? ",1\n" : ",0\n";
  }
  return text;
}

}  // namespace carom::cli
