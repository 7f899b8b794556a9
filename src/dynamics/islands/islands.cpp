#include "dynamics/islands/islands.hpp"

namespace carom::core {

void find_islands(u32 movers, const Links& links, Islands& islands) {
  if (std::exchange(islands.found, true)) return;
  islands.roots.resize(movers);
  u32* roots = islands.roots.data();
  for (u32 mover = 0; mover < movers; ++mover) roots[mover] = mover;
  for (const Array<Link>* list : {&links.joints, &links.contacts}) {
    for (const Link& link : *list) {
      if (link.is_anchored() || roots[link.a] == roots[link.b]) continue;
      const u32 a = find_root(roots, link.a);
      const u32 b = find_root(roots, link.b);
      roots[std::max(a, b)] = roots[link.a] = roots[link.b] = std::min(a, b);
    }
  }
  for (u32 mover = 0; mover < movers; ++mover) roots[mover] = roots[roots[mover]];
}

}  // namespace carom::core
