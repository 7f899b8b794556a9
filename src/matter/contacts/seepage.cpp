// The pressure under a solid that lies on another, where no particle fits. It is taken from the liquid at the two ends
// of the dry side, so a crate that is flooded lifts off the floor.
#include "matter/contacts/solid_contacts.hpp"

namespace carom::core {

namespace {

/// In spacings: how much of a side tells the pressure at its end.
constexpr float gauge_length = 2.5f;
/// In metres a second: liquid seeps in too slowly to lift a solid faster.
constexpr float seeping_speed = 0.5f;

}  // namespace

void SolidContacts::note_wetting(u32 solid, Vec2 place, Vec2 normal, float impulse, float spacing) {
  const Hull& core = solids[solid].core;
  for (u32 side = 0; side < core.count && core.count > 2; ++side) {
    if (dot(core.normals[side], normal) < 0.999f) continue;
    Wetting& wetting = wettings_[solid][side];
    wetting.impulse += impulse;
    const std::array ends{core.corners[side], core.corners[(side + 1) % core.count]};
    const float gauge = min(gauge_length * spacing, length(ends[1] - ends[0]));
    for (u32 end = 0; end < 2; ++end)
      wetting.at_ends[end] +=
          abs(cross(normal, place - ends[end])) < gauge ? impulse / max(gauge - 0.2f * spacing, spacing) : 0;
  }
}

void SolidContacts::seep(Swarm& swarm) {
  for (u32 solid = 0; solid < wettings_.size(); ++solid) {
    const Hull& core = solids[solid].core;
    Mover& mover = swarm.rigid.movers[solids[solid].mover];
    std::array<Wetting, most_corners>& sides = wettings_[solid];
    for (u32 side = 0; side < core.count && core.count > 2; ++side) {
      const u32 next = (side + 1) % core.count;
      const float pressure = min(sides[(side + core.count - 1) % core.count].at_ends[1], sides[next].at_ends[0]);
      // A side that has half of what it is due is wet, and the rest is noise.
      const float lack = pressure * length(core.corners[next] - core.corners[side]) - 2 * sides[side].impulse;
      if (!(lack > sides[side].seeped) || (solids[solid].inner_sides >> side & 1) != 0) continue;
      const Vec2 inward = -rotate(mover.pose.rotation, core.normals[side]);
      const Vec2 arm = rotate(mover.pose.rotation, 0.5f * (core.corners[side] + core.corners[next]));
      const float room = seeping_speed * swarm.objects->tolerances.meter - dot(mover.velocity_at(arm), inward);
      const float due = lack - std::exchange(sides[side].seeped, lack);
      const Vec2 impulse = clamp(room / mover.mobility(arm, inward), 0, due) * inward;
      swarm.rigid.push(mover, impulse, cross(arm, impulse));
    }
  }
}

}  // namespace carom::core
