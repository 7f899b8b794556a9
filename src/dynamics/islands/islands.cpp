#include "dynamics/islands/islands.hpp"

namespace carom::core {

void find_islands(u32 awake_bodies, const Links& links, Islands& islands) {
  if (std::exchange(islands.found, true)) return;
  islands.roots.resize(awake_bodies);
  u32* roots = islands.roots.data();
  for (u32 awake_body = 0; awake_body < awake_bodies; ++awake_body) roots[awake_body] = awake_body;
  for (const Array<Link>* list : {&links.joints, &links.contacts}) {
    for (const Link& link : *list) {
      if (link.is_anchored() || roots[link.a] == roots[link.b]) continue;
      const u32 a = find_root(roots, link.a);
      const u32 b = find_root(roots, link.b);
      roots[std::max(a, b)] = roots[link.a] = roots[link.b] = std::min(a, b);
    }
  }
  for (u32 awake_body = 0; awake_body < awake_bodies; ++awake_body) roots[awake_body] = roots[roots[awake_body]];
}

}  // namespace carom::core
