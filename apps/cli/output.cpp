#include "cli/output.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "carom/types.hpp"
#include "text/spelling.hpp"

namespace carom::cli {

Output::Output(const std::string& path)
    : name_(path == "-" ? "standard output" : path), file_(path == "-" ? stdout : std::fopen(path.c_str(), "wb")) {
  if (!file_) fail();
}

Output::~Output() {
  if (file_ && file_ != stdout) std::fclose(file_);
}

void Output::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void Output::finish() {
  std::FILE* const file = std::exchange(file_, nullptr);
  if ((file == stdout ? std::fflush(file) : std::fclose(file)) != 0) fail();
}

void Output::fail() const { throw Error(name_, "cannot be written: " + std::generic_category().message(errno)); }

void print(std::string_view text) {
  Output output("-");
  output.write(text);
  output.finish();
}

bool is_terminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

bool has_ending(std::string_view path, std::string_view ending) {
  return path.size() >= ending.size() && io::equal_ignoring_case(path.substr(path.size() - ending.size()), ending);
}

bool is_same_file(const std::optional<std::string>& x, const std::optional<std::string>& y) {
  namespace fs = std::filesystem;
  if (!x || !y) return false;
  std::error_code missing;
  return fs::equivalent(*x, *y, missing) ||
         (!fs::exists(*x, missing) &&
          fs::absolute(*x, missing).lexically_normal() == fs::absolute(*y, missing).lexically_normal());
}

void check_output(const char* option, const std::string& path, const std::string& input) {
  if (path.empty() || path == "-") throw Error(option, "takes the name of a file");
  if (is_same_file(path, input)) throw Error(option, "would overwrite the scene");
  std::error_code missing;
  if (!std::filesystem::is_directory(std::filesystem::absolute(path).parent_path(), missing)) {
    throw Error(path, "cannot be written: No such file or directory");
  }
}

}  // namespace carom::cli
