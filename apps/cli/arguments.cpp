#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "carom/types.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

template <class Number>
bool parse(std::string_view text, Number& number) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end;
}

}  // namespace

CLI::Option* add_text_option(CLI::App& command, const char* name, const char* value, const char* help,
                             const TakeText& take) {
  return command.add_option_function(name, take, help)->type_name(value);
}

CLI::Option* add_repeated_option(CLI::App& command, const char* name, const char* value, const char* help,
                                 const TakeText& take) {
  return add_text_option(command, name, value, help, take)->trigger_on_parse();
}

std::uint64_t whole_number(const char* option, const std::string& text, std::uint64_t low, std::uint64_t high) {
  std::uint64_t number = 0;
  if (parse(text, number) && number >= low && number <= high) return number;
  throw Error(option, fmt::format("must be a whole number from {} to {}, not {}", low, high, io::in_quotes(text)));
}

double real_number(const char* option, const std::string& text, double low, double high) {
  double number = 0;
  if (parse(text, number) && number >= low && number <= high) return number;
  throw Error(option, fmt::format("must be a number from {} to {}, not {}", low, high, io::in_quotes(text)));
}

float time_step(const char* option, const std::string& text) {
  const std::size_t slash = text.find('/');
  double above = 0, below = 1;
  if (parse(text.substr(0, slash), above) && (slash == std::string::npos || parse(text.substr(slash + 1), below))) {
    if (below > 0 && above / below >= 1e-6 && above / below <= 1) return static_cast<float>(above / below);
  }
  throw Error(option, "must be from 0.000001 to 1 seconds, such as 0.01 or 1/120, not " + io::in_quotes(text));
}

std::vector<std::string> comma_separated(const std::string& text) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == ',') {
      parts.emplace_back();
    } else if (c != ' ') {
      parts.back() += c;
    }
  }
  return parts;
}

std::vector<Vec2> points(const char* option, const std::string& text) {
  std::vector<float> numbers;
  bool sound = true;
  for (const std::string& part : comma_separated(text)) {
    sound = sound && parse(part, numbers.emplace_back()) && std::isfinite(numbers.back());
  }
  if (!sound || numbers.size() % 2 != 0) {
    throw Error(option, "takes pairs of numbers with commas between, not " + io::in_quotes(text));
  }
  std::vector<Vec2> pairs;
  for (std::size_t i = 0; i < numbers.size(); i += 2) pairs.push_back({numbers[i], numbers[i + 1]});
  return pairs;
}

Simd simd_choice(const char* option, const std::string& text) {
  if (io::equal_ignoring_case(text, "best")) return Simd::Best;
  if (io::equal_ignoring_case(text, "four")) return Simd::FourLanes;
  if (io::equal_ignoring_case(text, "scalar")) return Simd::Scalar;
  throw Error(option, "must be best, four or scalar, not " + io::in_quotes(text));
}

}  // namespace carom::cli
