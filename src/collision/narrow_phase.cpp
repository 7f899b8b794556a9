#include "collision/narrow_phase.hpp"

namespace carom::core {

void make_contacts(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace, u32 first_proxy) {
  // Workers cannot grow the array, so reserve a contact for every pair.
  pairs.contacts.reserve(pairs.awake.size());
  NarrowPhaseJob job{objects, pairs, first_proxy};
  constexpr u32 pairs_per_task = 384;
  workspace.team.for_each(pairs.awake.size(), pairs_per_task,
                          [&](u32 begin, u32 end, u32) { workspace.kernels.collide_pairs(job, begin, end); });
  const u32 reused = std::min(job.made.load(), pairs.free_contacts.size());
  pairs.free_contacts.resize(pairs.free_contacts.size() - reused);
  pairs.contacts.resize(pairs.contacts.size() + job.made.load() - reused);
}

}  // namespace carom::core
