// What others rely on: the trace, the JSON Schema, the manual and the bundled scenes.
#include <bit>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "io/scene_helpers.hpp"
#include "json/document.hpp"
#include "scenes/keys/keys.hpp"
#include "scenes/trace.hpp"

namespace carom::testing {
namespace {

using Json = nlohmann::ordered_json;

std::filesystem::path source_file(const std::string& name) { return std::filesystem::path(CAROM_SOURCE_DIR) / name; }

/// Makes a JSON Schema of the forms by which the reader checks a file.
class Schema {
 public:
  static Json of_scene() {
    Schema schema;
    Json root{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A Carom scene"}};
    root.update(schema.of_object(io::scene_form()));
    root["definitions"] = schema.definitions_;
    return root;
  }

 private:
  /// A pattern for the keywords in any letter case.
  static std::string any_case(const io::Form& form) {
    std::string pattern;
    for (const std::string_view word : form.keywords) {
      if (!pattern.empty()) pattern += '|';
      for (const char c : word) {
        pattern += c >= 'a' && c <= 'z' ? std::string{'[', c, static_cast<char>(c - 'a' + 'A'), ']'}
                                        : std::string{'[', c, ']'};
      }
    }
    return "^(" + pattern + ")$";
  }

  Json of_object(const io::Form& form) {
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (const io::Key& key : form.keys) {
      Json property{{"description", key.help.text}};
      property.update(of(*key.form));
      schema["properties"][key.name] = property;
      if (key.required) schema["required"].push_back(key.name);
    }
    if (&form == &io::collider_form()) {
      for (const std::string_view shape : io::shape_keys) schema["oneOf"].push_back({{"required", {shape}}});
    }
    return schema;
  }

  Json of(const io::Form& form) {
    const io::Form plain;
    Json schema;
    if (form.kind == io::Kind::Flag) {
      schema["type"] = "boolean";
    } else if (form.kind == io::Kind::Number) {
      schema["type"] = form.whole ? "integer" : "number";
      if (form.low != plain.low) schema["minimum"] = form.low;
      if (form.high != plain.high) schema["maximum"] = form.high;
    } else if (form.kind == io::Kind::Text) {
      schema["type"] = "string";
      if (!form.keywords.empty()) schema["anyOf"] = {{{"enum", form.keywords}}, {{"pattern", any_case(form)}}};
    } else if (form.kind == io::Kind::List) {
      schema = {{"type", "array"}, {"items", of(*form.item)}};
      if (form.fewest != plain.fewest) schema["minItems"] = form.fewest;
      if (form.most != plain.most) schema["maxItems"] = form.most;
    } else if (!form.alternatives.empty()) {
      for (const io::Form* alternative : form.alternatives) schema["anyOf"].push_back(of(*alternative));
    } else {
      const Json definition = of_object(form);
      definitions_[form.title] = definition;
      schema["$ref"] = "#/definitions/" + std::string(form.title);
    }
    return form.nullable ? Json{{"anyOf", {schema, {{"type", "null"}}}}} : schema;
  }

  Json definitions_;
};

void collect_words(const io::Form& form, std::set<std::string_view>& words) {
  words.insert(form.keywords.begin(), form.keywords.end());
  if (form.item) collect_words(*form.item, words);
  for (const io::Form* alternative : form.alternatives) collect_words(*alternative, words);
  for (const io::Key& key : form.keys) {
    words.insert(key.name);
    collect_words(*key.form, words);
  }
}

TEST(Schema, DescribesExactlyWhatTheReaderChecks) {
  const Json made = Schema::of_scene();
  if (Json::parse(std::ifstream(source_file("docs/scene.schema.json")), nullptr, false) == made) return;
  const std::filesystem::path path = std::filesystem::absolute("scene.schema.json");
  std::ofstream(path) << made.dump(2) << '\n';
  FAIL() << "docs/scene.schema.json is out of date; replace it with " << path;
}

TEST(Manual, NamesEveryKeyAndKeyword) {
  const std::string manual = io::read_file(source_file("docs/scene-format.md"));
  std::set<std::string_view> words;
  collect_words(io::scene_form(), words);
  ASSERT_TRUE(words.contains("rolling_resistance"));
  for (const std::string_view word : words) {
    const auto has = [&](char quote) { return manual.find(quote + std::string(word) + quote) != std::string::npos; };
    EXPECT_TRUE(has('`') || has('"')) << word;
  }
}

Scene bundled(const std::string& name, int steps) {
  Scene scene = Scene::from_file(source_file("scenes/" + name));
  return std::move(run(scene, steps));
}

TEST(BundledScenes, TheWreckingBallBringsTheRoofDown) {
  EXPECT_GT(bundled("wrecking_ball.json", 60).body("roof").position().y, 8.8f);
  EXPECT_LT(bundled("wrecking_ball.json", 600).body("roof").position().y, 3);
}

TEST(BundledScenes, TheCartCrossesTheBridgeAndTheFinishLine) {
  const Vec2 cart = bundled("cart.json", 600).body("cart").position();
  EXPECT_GT(cart.x, 32);
  EXPECT_NEAR(cart.y, 1, 0.2);
}

TEST(BundledScenes, TheCorkFloatsAndTheAnvilSinks) {
  const Scene harbor = bundled("harbor.json", 400);
  EXPECT_NEAR(harbor.body("cork").position().y, 380, 25);
  EXPECT_NEAR(harbor.body("anvil").position().y, 545, 15);
}

/// One line for all of the steps.
Json trace_after(int steps, const std::string& text) {
  Scene scene = load(text);
  io::Trace trace;
  for (int i = 0; i < steps; ++i) trace.collect_events(run(scene, 1));
  Json line = Json::parse(trace.line(scene));
  EXPECT_EQ(Json::parse(trace.line(scene))["events"], Json::array());
  return line;
}

TEST(Trace, NumbersReadBackToTheSameBits) {
  std::vector<float> numbers{0.f, -0.f, 0.1f, 1e-45f, 16777216.f, 3.4028235e38f, 7.038531e-26f, -7.038531e-26f};
  std::mt19937 random(1);
  for (int i = 0; i < 20000; ++i) numbers.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(random())));
  for (const float number : numbers) {
    if (!std::isfinite(number)) continue;
    std::string text;
    io::append_number(text, number);
    const auto read = static_cast<float>(Json::parse(text).get<double>());
    ASSERT_EQ(std::bit_cast<std::uint32_t>(read), std::bit_cast<std::uint32_t>(number)) << text;
  }
}

TEST(Trace, ShowsNamedBodiesInDegrees) {
  const Json line = trace_after(0, scene_text(R"({}, {"name": "a \"b\"\n\\", "position": [1, 2], "angle": -180,
    "velocity": [3, 4], "angular_velocity": 90, "mass": 5}, {"name": "c", "angle": 270})"));
  EXPECT_EQ(line["step"], 0);
  EXPECT_EQ(line["hash"].get<std::string>().size(), 16u);
  ASSERT_EQ(line["bodies"].size(), 2u);
  EXPECT_EQ(line["bodies"]["a \"b\"\n\\"], Json::parse(R"({"position": [1, 2], "angle": 180, "velocity": [3, 4],
    "angular_velocity": 90, "mass": 5, "awake": true})"));
  EXPECT_NEAR(line["bodies"]["c"]["angle"].get<double>(), -90, 1e-4);
}

TEST(Trace, AnImpactHasItsPointNormalSpeedAndImpulse) {
  const Json events = trace_after(30, scene_text(R"({"type": "static", "colliders": [{"box": [2, 2]}]},
    {"name": "ball", "position": [3, 0], "velocity": [-4, 0], "mass": 2, "colliders": [{"name": "skin", "circle": 1}]})"))
      ["events"];
  ASSERT_EQ(events.size(), 2u);
  EXPECT_EQ(events[1]["type"], "hit");
  const Json& enter = events[0];
  const bool ball_is_a = enter["a"] == "ball";
  EXPECT_EQ(enter["type"], "enter");
  EXPECT_TRUE(enter[ball_is_a ? "b" : "a"].is_null());
  EXPECT_EQ(enter[ball_is_a ? "collider_a" : "collider_b"], "skin");
  EXPECT_NEAR(enter["step"].get<double>(), 15.5, 0.5);
  EXPECT_NEAR(enter["point"][0].get<double>(), 1, 0.05);
  EXPECT_NEAR(enter["normal"][0].get<double>(), ball_is_a ? 1 : -1, 1e-4);
  EXPECT_NEAR(enter["speed"].get<double>(), 4, 1e-3);
  EXPECT_NEAR(enter["impulse"].get<double>(), 8, 0.5);
}

TEST(Trace, NamesRemovedBodiesAndLeavesOutEventsWithoutAName) {
  const Json events =
      trace_after(3, scene_text(R"({"type": "static", "colliders": [{"box": [20, 2], "trigger": true}]},
    {"position": [5, 0], "colliders": [{"circle": 1}]}, {"name": "ball", "colliders": [{"circle": 1}]})",
                                "", R"({"step": 2, "remove": "ball", "add": {"name": "heir"}})"))["events"];
  ASSERT_EQ(events.size(), 2u);
  EXPECT_EQ(events[1]["type"], "exit");
  EXPECT_TRUE(events[1]["a"] == "ball" || events[1]["b"] == "ball");
}

TEST(Trace, NamesAJointThatBreaks) {
  const Json events = trace_after(10, R"({"bodies": [{"name": "load"}],
    "joints": [{"name": "thread", "type": "weld", "a": null, "b": "load", "break_force": 1}]})")["events"];
  ASSERT_EQ(events.size(), 1u);
  EXPECT_EQ(events[0]["type"], "joint_break");
  EXPECT_EQ(events[0]["joint"], "thread");
  EXPECT_EQ(events[0]["b"], "load");
}

}  // namespace
}  // namespace carom::testing
