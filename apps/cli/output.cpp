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
#include "text/output_path.hpp"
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
  return fs::exists(*x, missing) ? fs::equivalent(*x, *y, missing) : io::link_target(*x) == io::link_target(*y);
}

void check_output(const char* option, const std::string& path, const std::string& input,
                  const std::vector<std::string>& referred) {
  namespace fs = std::filesystem;
  if (path.empty() || path == "-") throw Error(option, "takes the name of a file");
  io::check_writable(path);
  if (is_same_file(path, input)) throw Error(option, "would overwrite the scene");
  std::error_code error;
  if (!fs::exists(path, error)) return;
  const auto full = [&](const std::string& name) { return fs::absolute(name, error).lexically_normal().string(); };
  for (const std::string& file : referred) {
    // A level from Windows or macOS can name an image in another letter case than it has.
    if (fs::exists(file, error) ? is_same_file(path, file) : io::equal_ignoring_case(full(path), full(file))) {
      throw Error(option, "would overwrite " + path + ", which " + input + " refers to");
    }
  }
}

}  // namespace carom::cli
