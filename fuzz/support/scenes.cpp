#include "support/scenes.hpp"

#include <nlohmann/json.hpp>

#include "scenes/keys/keys.hpp"

namespace carom::fuzz {
namespace {

using Json = nlohmann::json;

class SceneMutator {
 public:
  SceneMutator(Json& root, Random& random) : random_(random) { collect(root, io::scene_form()); }

  void mutate() {
    const auto [value, form] = random_.among(places_);
    if (value->is_object() && !form->keys.empty() && !random_.one_in(6)) {
      const io::Key& key = form->keys[random_.below(form->keys.size())];
      (*value)[std::string(key.name)] = make(*key.form);
    } else if (value->is_array() && form->item && (value->empty() || random_.one_in(2))) {
      value->push_back(value->empty() || random_.one_in(2) ? make(*form->item) : value->back());
    } else if (value->is_structured() && !value->empty()) {
      value->erase(std::next(value->begin(), random_.below(value->size())));
    } else {
      *value = make(*form);
    }
  }

 private:
  void collect(Json& value, const io::Form& form) {
    if (!form.alternatives.empty()) return collect(value, *random_.among(form.alternatives));
    // Objects count more, as each has many keys to add.
    places_.insert(places_.end(), value.is_object() ? 4 : 1, {&value, &form});
    if (value.is_string() && form.keywords.empty()) names_.push_back(value.get<std::string>());
    if (value.is_array() && form.item) {
      for (Json& item : value) collect(item, *form.item);
    }
    if (!value.is_object()) return;
    for (const io::Key& key : form.keys) {
      if (const auto found = value.find(key.name); found != value.end()) collect(*found, *key.form);
    }
  }

  Json make(const io::Form& form) {
    if (form.nullable && random_.one_in(6)) return nullptr;
    if (!form.alternatives.empty()) return make(*random_.among(form.alternatives));
    if (form.kind == io::Kind::Flag) return random_.one_in(2);
    if (form.kind == io::Kind::Number) {
      const double number = std::clamp(awkward_number(random_), form.low, form.high);
      return form.whole ? std::floor(number) : number;
    }
    if (form.kind == io::Kind::Text) {
      return form.keywords.empty() ? random_.among(names_) : std::string(random_.among(form.keywords));
    }
    Json made = form.item ? Json::array() : Json::object();
    const std::size_t count = form.item ? std::min(form.fewest + random_.below(3), form.most) : 0;
    while (made.size() < count) made.push_back(make(*form.item));
    for (const io::Key& key : form.keys) {
      if (key.required || random_.below(form.keys.size()) < 2) made[std::string(key.name)] = make(*key.form);
    }
    return made;
  }

  Random& random_;
  std::vector<std::pair<Json*, const io::Form*>> places_;
  Texts names_{"new"};
};

}  // namespace

Scene open_scene(std::string_view text) {
  return Scene::from_text(text, {}, "scene", [](const std::string&) { return std::string(small_level); });
}

Texts project_scenes() {
  Texts texts = project_files("scenes", ".json");
  for (const std::string& text : all_between(project_files("docs", ".md"), "```jsonc\n", "```")) texts.push_back(text);
  for (const std::string& text : all_between(project_files("tests", ".cpp"), "R\"(", ")\"")) {
    if (text.starts_with('{')) texts.insert(texts.end(), {text, R"({"bodies": [)" + text + "]}"});
  }
  std::erase_if(texts, [](const std::string& text) { return !accepted([&] { (void)open_scene(text); }); });
  return texts;
}

std::string mutate_scene(const std::string& input, Random& random) {
  constexpr std::ptrdiff_t most_brackets = 2000;  // the JSON library recurses
  if (random.one_in(5) || std::ranges::count(input, '[') > most_brackets) return mutate_text(input, random);
  Json root = Json::parse(input, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  if (root.is_discarded()) return mutate_text(input, random);
  SceneMutator(root, random).mutate();
  return root.dump();
}

}  // namespace carom::fuzz
