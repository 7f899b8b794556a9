// The commands on fluids, and their checks.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "geometry/surface.hpp"
#include "things/fluids/fluids.hpp"
#include "things/lookup.hpp"

namespace carom::core {

namespace {

constexpr u32 most_spouts = 1000;
constexpr float most_fluid_capacity = 2e6f;
constexpr float most_spacing_ratio = 4;
constexpr float most_density_ratio = 1000;
/// In spacings. A new particle keeps this far from the old ones, from walls, and from bodies that it would otherwise
/// throw.
constexpr float clear_of_particles = 0.75f;
constexpr float clear_of_walls = 0.2f;
constexpr float clear_of_bodies = 0.45f;

void check_room(const Fluids& fluids, u32 fluid, u64 more) {
  const auto capacity = static_cast<u64>(fluids.pool[fluid].settings.capacity);
  if (fluids.particles[fluid].size() + more > capacity)
    throw Error("capacity", "the fluid would have more than its " + std::to_string(capacity) + " particles");
  for (u32 index = 0; index < fluids.pool.end(); ++index) more += fluids.particles[index].size();
  check_count("particles of fluids", more, most_fluid_particles);
}

bool is_in_solid(const Objects& objects, const FluidDef& fluid, Vec2 point) {
  bool found = false;
  search_colliders(objects, grown({point, point}, clear_of_bodies * *fluid.spacing), [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    const float margin = (objects.bodies[collider.owner].is_free() ? clear_of_bodies : clear_of_walls) * *fluid.spacing;
    if (found || collider.is_trigger() || !layers_meet(fluid, collider)) return;
    const Vec2 local = unapply(frame_of(objects, collider), point);
    search_parts(collider.outline, grown({local, local}, margin), Tiles::Solid, [&](u32 part) {
      found = found || gap_between(local, piece_at(collider.outline, part), {}).distance < wide(margin);
    });
  });
  return found;
}

/// The particles of all fluids near a box, in rows.
class Occupancy {
 public:
  Occupancy(const Fluids& fluids, const FluidDef& own, const Bounds& box) : reach_(clear_of_particles * *own.spacing) {
    for (u32 index = 0; index < fluids.pool.end(); ++index) {
      for (const FluidParticle& each : fluids.particles[index]) {
        if (contains(grown(box, reach_), {each.position, each.position}) &&
            layers_meet(own, fluids.pool[index].settings))
          points_.emplace_back(std::floor(each.position.y / reach_), each.position.x, each.position.y);
      }
    }
    sort_items(points_);
  }

  [[nodiscard]] bool is_taken(Vec2 point) const {
    for (const float step : {-1.0f, 0.0f, 1.0f}) {
      const float row = std::floor(point.y / reach_) + step;
      auto next = std::lower_bound(points_.begin(), points_.end(), std::tuple(row, point.x - reach_, -huge));
      for (; next != points_.end() && *next < std::tuple(row, point.x + reach_, huge); ++next) {
        if (length(Vec2{std::get<1>(*next), std::get<2>(*next)} - point) < reach_) return true;
      }
    }
    return false;
  }

 private:
  float reach_;
  std::vector<std::tuple<float, float, float>> points_;
};

void wake_fluid(Edit& edit, u32 fluid) {
  Fluids& fluids = edit.state.things.edit<Fluids>();
  for (Grain& grain : fluids.grains.edit(fluid)) grain.quiet_time = 0;
  fluids.pool.edit(fluid).resting_box = {};
}

}  // namespace

FluidDef checked_fluid(FluidDef settings, const Fluids& fluids, u32 own, const Tolerances& tolerances) {
  if (settings.kind > FluidKind::Sand) throw Error("kind", "is not a kind of fluid");
  settings.spacing = settings.spacing.value_or(0.1f * tolerances.meter);
  check_between("spacing", *settings.spacing, 0.002f * tolerances.meter, 100 * tolerances.meter);
  check_between("density", settings.density, 1e-4f, 1e6f);
  check_between("viscosity", settings.viscosity, 0, 1e6f);
  check_between("friction", settings.friction, 0, 10);
  check_between("compression", settings.compression, 1e-3f, 0.2f);
  check_between("capacity", static_cast<float>(settings.capacity), 1, most_fluid_capacity);
  // With more, a puddle would be hundreds of particles deep.
  const float spacing = *settings.spacing / tolerances.meter;
  check_between("surface_tension", settings.surface_tension, 0, 1e4f * settings.density * spacing * spacing);
  for (u32 index = 0; index < fluids.pool.end(); ++index) {
    const FluidDef& other = fluids.pool[index].settings;
    if (index == own || !fluids.pool[index].slot.occupied()) continue;
    if (max(*other.spacing, *settings.spacing) > most_spacing_ratio * 1.001f * min(*other.spacing, *settings.spacing))
      throw Error("spacing",
                  "must be within four times that of every other fluid, and one has " + text_of(*other.spacing));
    if (max(other.density, settings.density) > most_density_ratio * 1.001f * min(other.density, settings.density))
      throw Error("density",
                  "must be within 1000 times that of every other fluid, and one has " + text_of(other.density));
  }
  return settings;
}

void check_spouts(std::span<const Spout> spouts, const FluidDef& fluid, const Tolerances& tolerances) {
  check_count("spouts of one fluid", spouts.size(), most_spouts);
  for (const Spout& spout : spouts) {
    check_within("spouts.position", spout.position, tolerances.range);
    check_within("spouts.velocity", spout.velocity, 1e4f * *fluid.spacing);
    check_between("spouts.width", spout.width, 0, 1000 * *fluid.spacing);
  }
}

void check_particle(const FluidParticle& particle, const Tolerances& tolerances) {
  check_within("position", particle.position, tolerances.range);
  check_within("velocity", particle.velocity, tolerances.top_speed);
}

// At the depth d the compression is g d / c^2, and its mean is half of that at the bottom.
float sound_speed_for(const FluidDef& fluid, float depth_times_gravity, const Tolerances& tolerances) {
  const float per_particle = 10 * tolerances.meter * *fluid.spacing;
  // Surface tension squeezes a small drop as depth would.
  const float tension = 3 * fluid.surface_tension * (tolerances.meter * tolerances.meter * tolerances.meter) /
                        (fluid.density * *fluid.spacing);
  return sqrt(clamp(max(depth_times_gravity, tension), 10 * per_particle, 5000 * per_particle) /
              (2 * fluid.compression));
}

ShapeProbe::ShapeProbe(const Shape& shape, Pose pose, const Tolerances& tolerances) {
  if (std::holds_alternative<Tilemap>(shape) || std::holds_alternative<Segment>(shape) ||
      std::holds_alternative<Chain>(shape))
    throw Error("shape", "must be a circle, a box, a capsule, a polygon or a region");
  check_shape(shape, tolerances);
  check_within("position", pose.position, tolerances.range);
  check_within("angle", pose.angle, largest_angle);
  outline = build_outline(shape, {}, {}, Heap());
  frame = {pose.position, rotation_of(pose.angle)};
  box_ = bounds_of(outline.piece, frame);
}

bool ShapeProbe::holds(Vec2 point) const {
  if (!contains(box_, {point, point})) return false;
  const Vec2 local = unapply(frame, point);
  bool found = false;
  search_parts(outline, {local, local}, Tiles::All, [&](u32 part) {
    const Piece& piece = outline.pieces()[part];
    found = found || gap_between(local, piece, {}).distance <= rounding_of(piece);
  });
  return found;
}

namespace command {

FluidId execute(Edit& edit, const AddFluid& command) {
  Fluids& fluids = edit.state.things.edit<Fluids>();
  const FluidDef settings = checked_fluid(command.fluid, fluids, none, edit.objects.tolerances);
  check_count("fluids", fluids.pool.count + 1, most_fluids);
  edit.objects.any_matter = true;
  return fluids.pool.id_of(
      fluids.pool.add({.settings = settings, .sound_speed = sound_speed_for(settings, 0, edit.objects.tolerances)}));
}

void execute(Edit& edit, const SetFluid& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  Fluids& fluids = edit.state.things.edit<Fluids>();
  FluidDef settings = command.settings;
  const float spacing = *fluids.pool[index].settings.spacing;
  if (settings.spacing.value_or(spacing) != spacing) throw Error("spacing", "cannot be changed");
  settings.spacing = spacing;
  settings = checked_fluid(settings, fluids, index, edit.objects.tolerances);
  if (static_cast<u32>(settings.capacity) < fluids.particles[index].size())
    throw Error("capacity",
                "must be at least the " + std::to_string(fluids.particles[index].size()) + " particles that it has");
  fluids.pool.edit(index).settings = settings;
  wake_fluid(edit, index);
}

void execute(Edit& edit, const RemoveFluid& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  Fluids& fluids = edit.state.things.edit<Fluids>();
  fluids.remove_particles(edit.objects, index, [](const FluidParticle&) { return true; });
  fluids.particles.edit(index).release_if_large();
  fluids.grains.edit(index).release_if_large();
  fluids.spouts.edit(index).clear();
  fluids.pool.remove(index);
}

void execute(Edit& edit, const SetSpouts& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  Fluids& fluids = edit.state.things.edit<Fluids>();
  check_spouts(command.spouts, fluids.pool[index].settings, edit.objects.tolerances);
  for (const Spout& spout : command.spouts) {
    if (spout.body) index_of(edit.objects, spout.body, "spouts.body");
  }
  // A spout that is aimed anew in each step keeps its rhythm.
  Array<SpoutState>& spouts = fluids.spouts.edit(index);
  while (spouts.size() < command.spouts.size()) spouts.push_back({});
  spouts.resize(static_cast<u32>(command.spouts.size()));
  for (u32 i = 0; i < spouts.size(); ++i) spouts[i].settings = command.spouts[i];
}

int execute(Edit& edit, const FillFluid& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  Fluids& fluids = edit.state.things.edit<Fluids>();
  const Objects& objects = edit.objects;
  const FluidDef settings = fluids.pool[index].settings;
  const float spacing = *settings.spacing;
  const ShapeProbe probe(command.shape, command.pose, objects.tolerances);
  check_particle(command.like, objects.tolerances);
  const Bounds box = bounds_of(probe.outline.piece, {});
  const auto count_along = [&](float size) { return max(std::floor(size / spacing + 0.5f), 1); };
  const Vec2 counts{count_along(box.max.x - box.min.x), count_along(box.max.y - box.min.y)};
  if (probe.outline.area.area > 2 * most_fluid_capacity * spacing * spacing)
    check_room(fluids, index, most_fluid_particles);
  check_count("places for particles in the box around a shape", static_cast<u64>(min(counts.x * counts.y, 1e18f)),
              25 * most_fluid_particles);
  const Occupancy occupancy(fluids, settings, bounds_of(probe.outline.piece, probe.frame));
  std::vector<Vec2> places;
  Limits heights{huge, -huge};
  for (int row = 0; row < static_cast<int>(counts.y); ++row) {
    for (int column = 0; column < static_cast<int>(counts.x); ++column) {
      const Vec2 cell{static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f};
      const Vec2 place = apply(probe.frame, center_of(box) + spacing * (cell - 0.5f * counts));
      if (!probe.holds(place) || is_in_solid(objects, settings, place) || occupancy.is_taken(place)) continue;
      check_within("position", place, objects.tolerances.range);
      places.push_back(place);
      const float height = dot(place - command.pose.position, objects.settings.gravity);
      heights = {min(heights.low, height), max(heights.high, height)};
    }
  }
  check_room(fluids, index, places.size());
  if (places.empty()) return 0;
  for (const Vec2 place : places) fluids.add_particle(index, {place, command.like.velocity, command.like.tag});
  float& sound_speed = fluids.pool.edit(index).sound_speed;
  sound_speed = max(sound_speed, sound_speed_for(settings, heights.high - heights.low, objects.tolerances));
  return static_cast<int>(places.size());
}

void execute(Edit& edit, const AddParticles& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  Fluids& fluids = edit.state.things.edit<Fluids>();
  for (const FluidParticle& particle : command.particles) check_particle(particle, edit.objects.tolerances);
  check_room(fluids, index, command.particles.size());
  for (const FluidParticle& particle : command.particles) fluids.add_particle(index, particle);
}

int execute(Edit& edit, const DrainFluid& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  const ShapeProbe probe(command.shape, command.pose, edit.objects.tolerances);
  return static_cast<int>(edit.state.things.edit<Fluids>().remove_particles(
      edit.objects, index, [&](const FluidParticle& particle) { return probe.holds(particle.position); }));
}

int execute(Edit& edit, const PushFluid& command) {
  const u32 index = index_in<Fluids>(edit.state, command.fluid);
  const ShapeProbe probe(command.shape, command.pose, edit.objects.tolerances);
  const Vec2 top{edit.objects.tolerances.top_speed, edit.objects.tolerances.top_speed};
  check_within("velocity", command.velocity, top.x);
  Fluids& fluids = edit.state.things.edit<Fluids>();
  int count = 0;
  for (u32 i = 0; FluidParticle & particle : fluids.particles.edit(index)) {
    Grain& grain = fluids.grains.edit(index)[i++];
    if (!probe.holds(particle.position)) continue;
    particle.velocity = min(max(particle.velocity + command.velocity, -top), top);
    grain.quiet_time = 0;
    ++count;
  }
  if (count > 0) fluids.pool.edit(index).resting_box = {};
  return count;
}

}  // namespace command

}  // namespace carom::core
