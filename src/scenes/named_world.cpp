#include "scenes/named_world.hpp"

#include "text/spelling.hpp"

namespace carom::io {

void refuse_name(const NameTable& log, Value name) {
  std::vector<std::string_view> others;
  for (const auto& entry : log.entries()) {
    if (entry.name == name.text()) name.fail(text_of({"the ", log.noun(), " ", name.shown(), " has been removed"}));
    others.push_back(entry.name);
  }
  name.fail(text_of({"there is no ", log.noun(), " named ", name.shown(), suggestion(name.text(), others)}));
}

void refuse_taken(const NameTable& log, Value name) {
  const bool has_vowel = std::string_view("aeiou").find(log.noun()[0]) != std::string_view::npos;
  name.fail(text_of({"there is already ", has_vowel ? "an " : "a ", log.noun(), " named ", name.shown()}));
}

Body NamedWorld::body(Value name) const { return find<Body>(name); }

Layers NamedWorld::layers(Value list) {
  Layers mask = 0;
  for (const Value layer : list) mask |= world.layer(layer.text());
  return mask;
}

}  // namespace carom::io
