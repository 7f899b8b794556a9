// The numbers that the solver keeps from step to step, as the lists that a save holds.
#pragma once

#include "state/fields.hpp"

namespace carom::core {

/// Calls `visit(number)` for each, in a fixed order.
template <class T, class Visit>
void for_each_cached(T& value, Visit visit) {
  if constexpr (Is<T, float>) {
    visit(value);
  } else if constexpr (Is<T, JointRecord>) {
    for (u32 slot = 0; slot < joint_slot::count; ++slot) visit(force_in(value, slot));
    for (auto* number : {&value.mean_swing, &value.mean_spin_a, &value.mean_spin_b, &value.direct}) visit(*number);
  } else {
    visit_fields(value, [&](const char*, auto& member) { for_each_cached(member, visit); });
  }
}

template <class T>
std::vector<float> cached_numbers(const T& value) {
  std::vector<float> numbers;
  for_each_cached(value, [&](float number) { numbers.push_back(number); });
  return numbers;
}

/// Returns false, and leaves `value` alone, if there are too many or too few.
template <class T>
bool set_cached_numbers(T& value, std::span<const float> numbers) {
  std::size_t count = 0;
  for_each_cached(value, [&](float) { ++count; });
  if (count != numbers.size()) return false;
  count = 0;
  for_each_cached(value, [&](float& number) { number = numbers[count++]; });
  return true;
}

}  // namespace carom::core
