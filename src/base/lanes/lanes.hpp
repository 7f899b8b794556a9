// Several floats that go through the same arithmetic at once.
//
// Code between CAROM_LANES_BEGIN and CAROM_LANES_END is written once over `Float` and compiled once for each width,
// by a source file that sets CAROM_LANE_WIDTH first. Each width has a namespace of its own, and only that namespace
// is compiled for AVX2 or AVX-512, so the linker can never hand an old processor a copy that it cannot run.
//
// Every operation is exactly rounded and works lane by lane, so all widths give the same bits.
#pragma once

#include <array>

#include "base/math.hpp"
#include "base/platform.hpp"

#if CAROM_X86 && defined(CAROM_LANE_WIDTH) && CAROM_LANE_WIDTH >= 8
#include <immintrin.h>
#elif CAROM_X86
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#ifndef CAROM_LANE_WIDTH
#define CAROM_LANE_WIDTH (CAROM_HAS_FOUR_LANES ? 4 : 1)
#endif

#if CAROM_LANE_WIDTH == 16
#define CAROM_LANE_SPACE lanes16
#elif CAROM_LANE_WIDTH == 8
#define CAROM_LANE_SPACE lanes8
#elif CAROM_LANE_WIDTH == 4
#define CAROM_LANE_SPACE lanes4
#else
#define CAROM_LANE_SPACE lanes1
#endif

#if CAROM_LANE_WIDTH == 16 && defined(__clang__)
#define CAROM_TARGET_BEGIN \
  _Pragma("clang attribute push(__attribute__((target(\"avx512f,avx512dq,avx512vl\"))), apply_to = function)")
#define CAROM_TARGET_END _Pragma("clang attribute pop")
#elif CAROM_LANE_WIDTH == 16 && defined(__GNUC__)
#define CAROM_TARGET_BEGIN _Pragma("GCC push_options") _Pragma("GCC target(\"avx512f,avx512dq,avx512vl\")")
#define CAROM_TARGET_END _Pragma("GCC pop_options")
#elif CAROM_LANE_WIDTH == 8 && defined(__clang__)
#define CAROM_TARGET_BEGIN _Pragma("clang attribute push(__attribute__((target(\"avx2\"))), apply_to = function)")
#define CAROM_TARGET_END _Pragma("clang attribute pop")
#elif CAROM_LANE_WIDTH == 8 && defined(__GNUC__)
#define CAROM_TARGET_BEGIN _Pragma("GCC push_options") _Pragma("GCC target(\"avx2\")")
#define CAROM_TARGET_END _Pragma("GCC pop_options")
#else
#define CAROM_TARGET_BEGIN
#define CAROM_TARGET_END
#endif

#define CAROM_LANES_BEGIN CAROM_TARGET_BEGIN namespace carom::core::CAROM_LANE_SPACE {
#define CAROM_LANES_END \
  }                     \
  CAROM_TARGET_END

// Each of these gives `width`, `Float`, `Mask` and `Quad`, their operators, and:
//   min, max, abs, sqrt, select(mask, yes, no), bits(mask), load, store,
//   gather(address_of_lane) and scatter(address_of_lane, quad), which move four floats in a row for each lane.
#if CAROM_LANE_WIDTH == 16
#include "base/lanes/lanes_avx512.hpp"
#elif CAROM_LANE_WIDTH == 8
#include "base/lanes/lanes_avx2.hpp"
#elif CAROM_LANE_WIDTH == 4 && CAROM_X86
#include "base/lanes/lanes_sse2.hpp"
#elif CAROM_LANE_WIDTH == 4
#include "base/lanes/lanes_portable.hpp"
#else
#include "base/lanes/lanes_scalar.hpp"
#endif

namespace carom::core {
namespace lanes = CAROM_LANE_SPACE;
}
