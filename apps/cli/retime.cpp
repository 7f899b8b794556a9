#include "cli/retime.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "json/document.hpp"
#include "text/encoding.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

double new_steps(double steps, double ratio) { return std::min(std::round(steps * ratio), 1e12 - 1); }

/// Of a key of one of the script's actions.
double retimed(io::Value key, double ratio) {
  const double first = new_steps(key.parent().find("step").number() - 1, ratio) + 1;
  return key.key() == "step" ? first : std::max(first, new_steps(key.number(), ratio));
}

void append_json(std::string& text, io::Value value, io::Value script, double ratio) {
  const bool is_object = value.kind() == io::Kind::Object;
  if ((value.key() == "step" || value.key() == "until") && value.parent().parent() == script) {
    text += fmt::format("{}", retimed(value, ratio));
  } else if (!is_object && value.kind() != io::Kind::List) {
    text += value.kind() == io::Kind::Text ? io::json_string(value.text()) : value.shown();
  } else {
    text += is_object ? '{' : '[';
    for (const io::Value member : value) {
      if (member != value.begin()) text += ',';
      if (is_object) text += io::json_string(member.key()) + ':';
      append_json(text, member, script, ratio);
    }
    text += is_object ? '}' : ']';
  }
}

}  // namespace

std::string retime_script(std::string_view scene, double ratio) {
  const io::DecodedText decoded(scene);
  const io::Document document(decoded.text());
  const io::Tree tree = document.whole(document.outline());
  std::string text;
  append_json(text, io::Value(tree), io::Value(tree).find("script"), ratio);
  return text;
}

}  // namespace carom::cli
