#include "laws/seeds.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace laws {
namespace {

constexpr int default_seed_count = 12;
/// An odd number of them, so that each meets both units.
constexpr std::array step_rates{60, 30, 240, 144, 30, 50, 120, 60, 90};

std::optional<int> from_environment(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == '\0') return {};
  const std::string digits = text;
  if (digits.size() > 9 || digits.find_first_not_of("0123456789") != std::string::npos) {
    ADD_FAILURE() << name << " is \"" << digits << "\", and should be a whole number of up to nine digits";
    return {};
  }
  return std::stoi(digits);
}

int seed_count() { return std::max(default_seed_count, from_environment("CAROM_LAW_SEEDS").value_or(0)); }

Setting at_chosen_rate(Setting setting) {
  setting.hertz = from_environment("CAROM_LAW_HERTZ").value_or(setting.hertz);
  return setting;
}

void try_seed(int seed, const Law& law) {
  const Setting setting = at_chosen_rate({.hertz = step_rates[static_cast<Index>(seed) % step_rates.size()],
                                          .in_pixels = seed % 2 == 1,
                                          .can_sleep = seed % 4 < 2});
  SCOPED_TRACE(testing::Message() << "CAROM_LAW_SEED=" << seed << ", " << setting);
  Dice dice(static_cast<std::uint64_t>(seed));
  EXPECT_NO_THROW(law(dice, setting));
}

void try_seeds(int count, const Law& law) {
  if (const std::optional<int> only = from_environment("CAROM_LAW_SEED")) return try_seed(*only, law);
  for (int seed = 0; seed < count; ++seed) try_seed(seed, law);
}

}  // namespace

void for_each_seed(const Law& law) { try_seeds(seed_count(), law); }

void for_fewer_seeds(const Law& law) { try_seeds(seed_count() / 3, law); }

Setting Mechanics::setting() { return at_chosen_rate(GetParam()); }

INSTANTIATE_TEST_SUITE_P(At, Mechanics,
                         testing::Values(Setting{.hertz = 60}, Setting{.hertz = 30, .in_pixels = true},
                                         Setting{.hertz = 144}),
                         testing::PrintToStringParamName());

}  // namespace laws
