// Writes to a file or to standard output, and throws where that fails.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::cli {

class Output {
 public:
  /// "-" is standard output.
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view text);
  /// Only this tells that everything was written. Nothing may follow it.
  void finish();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::FILE* file_;
};

/// To standard output.
void print(std::string_view text);

bool is_terminal(std::FILE* file);

/// In any letter case.
bool has_ending(std::string_view path, std::string_view ending);
/// False where either is missing.
bool is_same_file(const std::optional<std::string>& x, const std::optional<std::string>& y);
/// Refuses, before a run that may be long, a path that could not be written after it, or that is the `input` or one of
/// the files that it has `referred` to.
void check_output(const char* option, const std::string& path, const std::string& input,
                  const std::vector<std::string>& referred);

}  // namespace carom::cli
