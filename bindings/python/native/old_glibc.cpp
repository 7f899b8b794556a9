// The static libstdc++ refers to one function that came only with glibc 2.36. With this in its place the wheel serves
// systems back to 2.34, such as Ubuntu 22.04.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

extern "C" std::uint32_t arc4random() noexcept {
  std::uint32_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) std::abort();
  return bits;
}
