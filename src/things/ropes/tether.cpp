#include "things/ropes/tether.hpp"

namespace carom::core {

std::optional<std::array<TetherPull, 2>> pull_tether(const TetherEnd& head, const TetherEnd& tail, float max_length) {
  const Vec2 apart = tail.position - head.position;
  const float excess = length(apart) - max_length;
  if (excess <= 0 || !(head.yields || tail.yields)) return {};
  const float share = head.yields && tail.yields ? 0.5f * excess : excess;
  const auto pull = [share](const TetherEnd& end, Vec2 outward) -> TetherPull {
    if (!end.yields) return {{}, end.velocity};
    return {-share * outward, end.velocity - max(dot(end.velocity, outward), 0) * outward};
  };
  return std::array{pull(head, -normalized(apart)), pull(tail, normalized(apart))};
}

std::optional<TetherPull> pull_toward(const TetherEnd& end, const TetherEnd& other, float share, float max_length) {
  const float excess = length(end.position - other.position) - max_length;
  if (excess <= 0) return {};
  const Vec2 outward = normalized(end.position - other.position);
  const float parting = max(dot(end.velocity - other.velocity, outward), 0);
  return TetherPull{-(share * excess) * outward, end.velocity - (share * parting) * outward};
}

}  // namespace carom::core
