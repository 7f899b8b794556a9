// The built command, run through a shell as a user would.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "json/document.hpp"

namespace carom {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

/// What follows `label` in each line of `text` that has it, up to a quote, a comma or the end.
inline std::vector<std::string> values_after(const std::string& label, const std::string& text) {
  std::vector<std::string> values;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t at = line.find(label); at != std::string::npos) {
      const std::size_t start = line.find_first_not_of(" \":", at + label.size());
      values.push_back(line.substr(start, line.find_first_of("\",", start) - start));
    }
  }
  return values;
}

class Command : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = (std::filesystem::temp_directory_path() / "carom-XXXXXX").string();
    ASSERT_TRUE(mkdtemp(pattern.data()));
    folder_ = pattern;
    write("ball.json", R"({"bodies": [
      {"name": "ground", "type": "static", "position": [0, -1], "colliders": [{"box": [20, 2]}]},
      {"name": "ball", "position": [0, 1], "colliders": [{"circle": 0.5}]}]})");
  }

  void TearDown() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  void write(const std::string& name, const std::string& text) const { std::ofstream(folder_ / name) << text; }
  [[nodiscard]] std::string read(const std::string& name) const { return io::read_file(folder_ / name); }

  /// `arguments` may end with a redirection of their own. The shell runs `first` before it.
  [[nodiscard]] Outcome carom(const std::string& arguments, const std::string& first = "true") const {
    const std::string line =
        "cd '" + folder_.string() + "' && " + first + " && '" CAROM_COMMAND "' >out 2>error " + arguments;
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("error")};
  }

  /// The message of a run that must fail with status 2 and print nothing else.
  [[nodiscard]] std::string refusal(const std::string& arguments) const {
    const Outcome outcome = carom(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    return outcome.error;
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace carom
