// Finds texts in the project, and changes them.
#include <algorithm>
#include <charconv>

#include "json/document.hpp"
#include "support/target.hpp"

namespace carom::fuzz {

double awkward_number(Random& random) {
  static const std::vector<double> edges{0,     1,     2,     3,          0.5,        1e-45,     1e-38, 1e-20, 1e-10,
                                         1e-6,  1e-4,  1e-3,  0.01,       90,         180,       255,   256,   1000,
                                         65535, 65536, 1e5,   9e5,        1e6,        1e7,       1e8,   1e9,   1e12,
                                         1e19,  3e38,  1e300, 2147483647, 2147483648, 4294967295};
  const double size = random.one_in(2)   ? random.among(edges)
                      : random.one_in(2) ? static_cast<float>(random.below(8))
                                         : random.real(0, 4);
  return random.one_in(5) ? -size : size;
}

std::string mutate_text(const std::string& input, Random& random) {
  if (input.empty() || random.one_in(3)) return mutate_bytes(input);
  std::string text = input;
  const std::size_t at = random.below(text.size());
  if (random.one_in(4)) {
    const std::size_t start = text.rfind('\n', at) + 1,
                      length = std::min(text.find('\n', start), text.size()) + 1 - start;
    if (random.one_in(2)) return text.erase(start, length);
    return text.insert(text.rfind('\n', random.below(text.size())) + 1, input, start, length);
  }
  const std::size_t digit = text.find_first_of("0123456789", at);
  if (digit == std::string::npos) return mutate_bytes(input);
  constexpr std::string_view in_number = "0123456789.-+e";
  const std::size_t start = text.find_last_not_of(in_number, digit) + 1;
  char number[32];
  const char* const end = std::to_chars(number, number + sizeof number, awkward_number(random)).ptr;
  return text.replace(start, text.find_first_not_of(in_number, digit) - start, number, end - number);
}

Texts project_files(std::string_view folder, std::string_view ending) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(std::filesystem::path(CAROM_SOURCE_DIR) / folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(ending)) paths.push_back(entry.path());
  }
  expect(!paths.empty(), "the project has the files that a fuzzer asks for");
  std::sort(paths.begin(), paths.end());
  Texts texts;
  for (const std::filesystem::path& path : paths) texts.push_back(io::read_file(path));
  return texts;
}

Texts all_between(const Texts& texts, std::string_view open, std::string_view close) {
  Texts found;
  for (const std::string& text : texts) {
    for (std::size_t start = text.find(open); start != std::string::npos; start = text.find(open, start)) {
      start += open.size();
      const std::size_t end = text.find(close, start);
      if (end == std::string::npos) break;
      found.push_back(text.substr(start, end - start));
      start = end + close.size();
    }
  }
  return found;
}

}  // namespace carom::fuzz
