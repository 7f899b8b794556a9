#include "cli/scene_source.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"
#include "cli/drop.hpp"
#include "cli/retime.hpp"
#include "json/document.hpp"
#include "levels/description.hpp"
#include "scenes/scene_block.hpp"
#include "text/spelling.hpp"

namespace carom::cli {

namespace {

constexpr std::uint64_t most_dropped = 100'000;

/// The comment keeps a save from being resumed with another level or other rules.
std::string scene_around(const SceneSource& source, const Level& level) {
  std::string identity = std::to_string(io::fingerprint_of(source.text));
  for (const std::string& flag : source.flags.given) identity += '\n' + flag;
  return fmt::format(R"(/* {} */ {{"world": {{"units": "pixels"}}, "bodies": [{}]}})", io::fingerprint_of(identity),
                     dropped_bodies(level, source.flags.options, source.drop));
}

Scene make_scene(const SceneSource& source, std::string_view text, const Runtime& runtime) {
  Scene scene = Scene::from_text(text, runtime, source.path);
  if (source.level) scene.add_level(SceneSource::level_name, *source.level, source.flags.options);
  return scene;
}

}  // namespace

Scene SceneSource::open(const Runtime& runtime) {
  try {
    text = io::read_file(path);
  } catch (const Error& error) {
    throw Error(path, error.cause());
  }
  std::optional<Scene> scene;
  try {
    scene = make_scene(*this, text, runtime);
  } catch (const Error&) {
    // No level passes for a scene, so only a file that fails as one is asked what it is.
    if (!levels::is_level(path)) throw;
    level = Level::from_file(path);
  }
  if (!level) refuse_level_flags(flags, path);
  try {
    if (level) scene = make_scene(*this, text = scene_around(*this, *level), runtime);
  } catch (const Error& error) {
    rethrow_for_flags(error);
  }
  print_warnings(scene.value().warnings());
  return std::move(scene.value());
}

Scene SceneSource::open_again(double ratio) const {
  return make_scene(*this, ratio == 1 ? text : retime_script(text, ratio), {});
}

void add_source_options(CLI::App& command, SceneSource& source) {
  command.add_option("SCENE", source.path, "A scene file, or a Tiled or LDtk level")->required()->type_name("");
  add_text_option(command, "--steps", "N", "How many steps to take (600)",
                  [&](const std::string& text) { source.steps = whole_number("--steps", text, 0, most_steps); });
  add_text_option(command, "--dt", "SECONDS", "The length of a step (1/60)",
                  [&](const std::string& text) { source.dt = time_step("--dt", text); });
  add_text_option(command, "--drop", "N", "Rain this many bodies on a level", [&](const std::string& text) {
    source.drop = static_cast<int>(whole_number("--drop", text, 0, most_dropped));
    source.flags.given.push_back("--drop " + text);
  });
  add_level_flags(command, source.flags);
}

std::vector<std::string> body_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const Body body : scene.named_bodies()) names.emplace_back(scene.name(body.id()));
  return names;
}

void refuse_body_name(const char* option, const std::string& name, const std::vector<std::string>& known) {
  const std::vector<std::string_view> words(known.begin(), known.end());
  throw Error(option, "no body is named " + io::in_quotes(name) + " during the run" + io::suggestion(name, words));
}

}  // namespace carom::cli
