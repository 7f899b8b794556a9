// The motes of the cluster that is being stepped, and what all parts of that step share.
#pragma once

#include "base/team.hpp"
#include "matter/clusters/cell_index.hpp"
#include "matter/clusters/rigid_model.hpp"
#include "matter/kernels/jobs.hpp"

namespace carom::core {

/// One fluid or soft body of a cluster, as contacts see it.
struct Substance {
  u32 thing = 0;
  Layers layer = 0;
  Layers mask = 0;
  float spacing = 0;
  /// How far its motes keep from what they touch.
  float radius = 0;
  float friction = 0;
  /// For a thick liquid: the share of its sliding along a wall that it loses in a sub-step.
  float stickiness = 0;
  bool is_liquid = false;
  /// Only for a soft body: its fabric, its first mote, and the owners that it is fixed to, in `Swarm::holders`.
  const Fabric* fabric = nullptr;
  u32 first = 0;
  u32 first_holder = 0;
  u32 holder_count = 0;
};

/// Something that a soft body has touched.
struct NotedTouch {
  u32 soft_body;
  SoftTouch touch;
};

struct Swarm {
  Heap heap;
  const MatterKernels* kernels = nullptr;
  const Objects* objects = nullptr;
  /// Null while other clusters are being stepped on the other threads.
  Team* team = nullptr;
  /// In the world. All else is measured from it, so a cluster is as accurate anywhere.
  Vec2 origin{};
  float h = 0;
  /// How far anything may go toward a soft body in a sub-step.
  float skin_stride = 0;

  /// The particles come first, in whole groups and with at least one more that is nowhere. Nodes follow.
  Array<Mote> motes{heap};
  Array<float> inverse_masses{heap};
  Array<u32> substance_of{heap};
  u32 particle_count = 0;
  /// By particle: how far it keeps from a solid.
  Array<float> radii{heap};
  /// Fluids come first.
  Array<Substance> substances{heap};
  u32 fluid_count = 0;
  Array<u32> holders{heap};
  RigidModel rigid{heap};

  /// For this round: where each mote began it, the cluster's velocity, and how far a mote may stray from that motion.
  Array<Vec2> anchors{heap};
  Vec2 drift{};
  float round_time = 0;
  float leash = 0;
  /// The particles, by their own order, and the nodes on outlines, by `skin_nodes`. Both are where they will be
  /// halfway.
  CellIndex particle_cells{heap};
  CellIndex skin_cells{heap};
  /// Each node on an outline, and a point just inside its body.
  Array<u32> skin_nodes{heap};
  Array<Vec2> skin_insides{heap};
  Array<NotedTouch> touches{heap};

  template <class Work>
  void for_each(u32 count, u32 grain, Work work) const {
    if (team != nullptr) {
      team->for_each(count, grain, [&](u32 begin, u32 end, u32) { work(begin, end); });
    } else if (count > 0) {
      work(0U, count);
    }
  }

  /// The box in which a mote is halfway through the round, if it begins it in `box`.
  [[nodiscard]] Bounds halfway(const Bounds& box) const {
    const Vec2 carried = 0.5f * round_time * drift;
    return grown({box.min + carried, box.max + carried}, 0.5f * leash);
  }

  [[nodiscard]] float radius_of(u32 mote) const {
    return mote < particle_count ? radii[mote] : substances[substance_of[mote]].radius;
  }

  [[nodiscard]] bool is_held_by(const Substance& substance, u32 owner) const {
    const std::span<const u32> own(holders.data() + substance.first_holder, substance.holder_count);
    return std::ranges::find(own, owner) != own.end();
  }
};

/// In metres a second: how fast what was put inside a soft body is moved out.
inline constexpr float unburying_speed = 2;

}  // namespace carom::core
