#include "save/census.hpp"

#include "base/checks.hpp"
#include "bodies/shape_source.hpp"
#include "save/saved_layouts.hpp"
#include "state/revision.hpp"
#include "things/emitters/particles.hpp"

namespace carom::core {

namespace {

template <class T>
ListLimit limit_of(const char* things, u64 most) {
  return {&codec_of<T>(), things, most};
}

template <class T>
ListLimit limit_of_slots(const char* things, u64 most = most_of_a_kind) {
  return {&codec_of<T>(), things, most, true};
}

template <class Record>
void take_ids(const char* kind, const std::vector<Record>& records, std::vector<bool>& taken) {
  for (const Record& record : records) {
    const u32 index = record.id.index;
    if (index < most_of_a_kind && index >= taken.size()) taken.resize(index + 1);
    if (index >= most_of_a_kind || taken[index])
      throw Error(kind + (" " + std::to_string(index)), "an id is out of range or used twice");
    taken[index] = true;
  }
}

}  // namespace

Census::Census()
    : of_colliders_{limit_of_slots<SavedCollider>("colliders"),
                    limit_of<Vec2>("points of polygons and chains", most_load.points),
                    limit_of<TileIndex>("cells of tilemaps", most_load.cells),
                    limit_of<Tile>("kinds of tile", most_load.points / points_per_tile)},
      of_others_{limit_of_slots<SavedBody>("bodies"),
                 limit_of_slots<SavedJoint>("joints and ignored pairs"),
                 limit_of_slots<RopeRecord>("ropes"),
                 limit_of_slots<AnimationRecord>("animations"),
                 limit_of_slots<EmitterRecord>("emitters"),
                 limit_of_slots<TimerRecord>("timers"),
                 limit_of_slots<FluidRecord>("fluids", most_fluids),
                 limit_of_slots<SoftRecord>("soft bodies"),
                 limit_of<SavedSoftShape>("soft bodies", most_of_a_kind),
                 limit_of<RopeNode>("nodes of ropes", most_rope_load.segments + most_of_a_kind),
                 limit_of<Particle>("particles", most_particles_in_all),
                 limit_of<FluidParticle>("particles of fluids", most_fluid_particles)} {}

void Census::count(const Envelope& save) {
  const auto count_in = [&]<class T>(const char* tag, Of<T>, std::span<ListLimit> limits) {
    const ByteView bytes = save.content(tag);
    within([&] { return std::string("section ") + tag; }, [&] { skimmer_.admit<T>(bytes, limits); });
  };
  count_in("WRLD", Of<SavedWorld>{}, {});
  count_in("BODY", Of<std::vector<SavedBody>>{}, of_others_);
  count_in("COLL", Of<std::vector<SavedCollider>>{}, of_colliders_);
  count_in("JOIN", Of<std::vector<SavedJoint>>{}, of_others_);
  count_in("PAIR", Of<SavedTouches>{}, {});
  if (save.has("PROP")) count_in("PROP", Of<SavedThings>{}, of_others_);
  count_in("LAST", Of<SavedLastStep>{}, {});
  within([] { return "section solv"; },
         [&] {
           Reader cache(save.content("solv"));
           if (!cache.rest().empty() && cache.get_number() == current_revision)
             skimmer_.admit<SolverCache>(cache.rest());
         });
}

void Census::check_ids(const SavedState& saved, std::string_view section) {
  if (section == "BODY") take_ids("body", saved.bodies, taken_[0]);
  if (section == "COLL") take_ids("collider", saved.colliders, taken_[1]);
  if (section == "JOIN") take_ids("joint", saved.joints, taken_[2]);
}

}  // namespace carom::core
