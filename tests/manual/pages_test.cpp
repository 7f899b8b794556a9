// The manual's scenes and links.
#include <gtest/gtest.h>

#include <cctype>
#include <set>

#include "carom/scene.hpp"
#include "json/document.hpp"

namespace carom::testing {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
  std::vector<fs::path> found;
  for (const char* folder : {CAROM_SOURCE_DIR, CAROM_SOURCE_DIR "/docs"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() == ".md") found.push_back(entry.path());
    }
  }
  return found;
}

std::vector<std::string> all_between(const std::string& text, std::string_view open, std::string_view close) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    found.push_back(text.substr(at, text.find(close, at) - at));
  }
  return found;
}

TEST(Pages, HaveScenesThatRun) {
  int scenes = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& text : all_between(io::read_file(page), "```jsonc\n", "```")) {
      SCOPED_TRACE(text);
      Scene scene = Scene::from_text(text, {}, CAROM_SOURCE_DIR "/scenes/manual.json");
      for (int step = 0; step < 300; ++step) scene.step(1 / 60.f);
      EXPECT_TRUE(scene.warnings().empty());
      ++scenes;
    }
  }
  EXPECT_GT(scenes, 0);
}

std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& heading : all_between(io::read_file(page), "# ", "\n")) {
    std::string anchor;
    for (const char each : heading) {
      const auto code = static_cast<unsigned char>(each == ' ' ? '-' : each);
      if (std::isalnum(code) != 0 || code == '-' || code == '_') anchor += static_cast<char>(std::tolower(code));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Pages, HaveLinksThatLeadSomewhere) {
  int links = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& link : all_between(io::read_file(page), "](", ")")) {
      // The parameters of a lambda have a space.
      if (link.empty() || link.starts_with("http") || link.find(' ') != std::string::npos) continue;
      const std::size_t hash = link.find('#');
      const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      if (link.find_first_of(".#/") == std::string::npos && !fs::exists(target)) continue;
      EXPECT_TRUE(fs::exists(target) &&
                  (hash == std::string::npos || anchors_of(target).contains(link.substr(hash + 1))))
          << page.filename() << ": " << link;
      ++links;
    }
  }
  EXPECT_GT(links, 100);
}

}  // namespace
}  // namespace carom::testing
