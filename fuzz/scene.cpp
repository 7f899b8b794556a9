// Scene files.
#include <optional>

#include "scenes/trace.hpp"
#include "support/scenes.hpp"

namespace carom::fuzz {
namespace {

void run(std::string_view input) {
  std::optional<Scene> scene;
  if (!accepted([&] { scene = open_scene(input); }) || scene->world().statistics().colliders > 200) return;
  io::Trace trace;
  for (int step = 0; step < 6 && accepted([&] { scene->step(1 / 60.f); }); ++step) trace.collect_events(*scene);
  (void)trace.line(*scene);
  try_out(scene->world(), 0);
}

Texts words() {
  Texts words = all_between(project_files("docs", "scene.schema.json"), "\"", "\"");
  for (std::string& word : words) word = '"' + word + '"';
  words.insert(words.end(),
               {"null", "true", "false", "/*", "*/", "//", "\\u0000", "\\ud83d", "\xEF\xBB\xBF", "\xFF\xFE"});
  return words;
}

}  // namespace

const Target target{.run = run, .seeds = project_scenes, .words = words, .mutate = mutate_scene};

}  // namespace carom::fuzz
