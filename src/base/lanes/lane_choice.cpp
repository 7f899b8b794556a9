#include "base/lanes/lane_choice.hpp"

#if CAROM_X86 && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace carom::core {

namespace {

bool has_avx2() {
#if CAROM_X86 && defined(_MSC_VER)
  std::array<int, 4> registers{};
  __cpuid(registers.data(), 1);
  const bool system_saves_registers = (registers[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
  __cpuidex(registers.data(), 7, 0);
  return system_saves_registers && (registers[1] >> 5 & 1) != 0;
#elif CAROM_X86
  __builtin_cpu_init();
  return static_cast<bool>(__builtin_cpu_supports("avx2"));
#else
  return false;
#endif
}

// The processors from before VBMI2 lower their clocks for such wide registers.
bool has_fast_avx512() {
#if CAROM_X86 && defined(_MSC_VER)
  std::array<int, 4> registers{};
  __cpuidex(registers.data(), 7, 0);
  return (_xgetbv(0) & 0xe6) == 0xe6 && (registers[1] >> 17 & 1) != 0 && (registers[2] >> 6 & 1) != 0;
#elif CAROM_X86
  return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512vbmi2");
#else
  return false;
#endif
}

}  // namespace

u32 lane_width_for(Simd simd) {
  if ((simd == Simd::Scalar && CAROM_ONLY_FOUR_LANES == 0) || CAROM_HAS_FOUR_LANES == 0) return 1;
  if (simd != Simd::Best || !has_avx2()) return 4;
  return has_fast_avx512() ? 16 : 8;
}

}  // namespace carom::core
