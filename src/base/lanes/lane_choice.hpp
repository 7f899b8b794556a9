// Which lanes this processor runs.
#pragma once

#include "base/lanes/lanes.hpp"
#include "carom/runtime.hpp"

// WebAssembly is downloaded, and a module that has SIMD anywhere needs it anyway.
#ifdef __wasm_simd128__
#define CAROM_ONLY_FOUR_LANES 1
#else
#define CAROM_ONLY_FOUR_LANES 0
#endif

namespace carom::core {

/// 1, 4, 8 or 16. Only the lane solver has kernels for 16, and `CAROM_KERNELS` then gives those for 8.
u32 lane_width_for(Simd simd);

}  // namespace carom::core

/// Declares a table of kernels that is defined once for each width, by a file of its own.
#define CAROM_DECLARE_KERNELS(Table, name) \
  namespace lanes1 {                       \
  extern const Table name;                 \
  }                                        \
  namespace lanes4 {                       \
  extern const Table name;                 \
  }                                        \
  namespace lanes8 {                       \
  extern const Table name;                 \
  }

#if CAROM_X86
#define CAROM_KERNELS(name, width) ((width) >= 8 ? lanes8::name : (width) == 4 ? lanes4::name : lanes1::name)
#elif CAROM_ONLY_FOUR_LANES
#define CAROM_KERNELS(name, width) (static_cast<void>(width), lanes4::name)
#elif CAROM_HAS_FOUR_LANES
#define CAROM_KERNELS(name, width) ((width) == 4 ? lanes4::name : lanes1::name)
#else
#define CAROM_KERNELS(name, width) lanes1::name
#endif
