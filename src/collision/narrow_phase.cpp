#include "collision/narrow_phase.hpp"

namespace carom::core {

namespace {

void run_job(NarrowPhaseJob& job, CollisionWorkspace& workspace) {
  PairCache& pairs = job.pairs;
  // Workers cannot grow the array, so reserve a contact for every pair.
  pairs.contacts.reserve(pairs.awake.size());
  constexpr u32 pairs_per_task = 384;
  workspace.team.for_each(pairs.awake.size(), pairs_per_task,
                          [&](u32 begin, u32 end, u32) { workspace.kernels.collide_pairs(job, begin, end); });
  const u32 reused = std::min(job.made.load(), pairs.free_contacts.size());
  pairs.free_contacts.resize(pairs.free_contacts.size() - reused);
  pairs.contacts.resize(pairs.contacts.size() + job.made.load() - reused);
  workspace.any_violent |= job.any_violent.load();
}

}  // namespace

void make_contacts(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace, u32 first_proxy) {
  NarrowPhaseJob job{objects, pairs, first_proxy, nullptr};
  run_job(job, workspace);
}

void add_contacts(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace) {
  NarrowPhaseJob job{objects, pairs, 0, workspace.redirected.data()};
  run_job(job, workspace);
}

}  // namespace carom::core
