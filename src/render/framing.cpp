#include "render/framing.hpp"

#include <algorithm>

#include "carom/debug_draw.hpp"

namespace carom::render {
namespace {

/// As shares of the size of the action: how far around it the ground is shown, and how far a fall is followed.
constexpr float ground_reach = 0.3f, fall_reach = 0.08f;
/// In bodies: one at rest still gets some room around it.
constexpr float least_action = 12;
constexpr float frame_margin = 0.05f;

float longer_side(const Bounds& box) { return std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

Bounds common_part(const Bounds& a, const Bounds& b) {
  const Bounds part{core::max(a.min, b.min), core::min(a.max, b.max)};
  return is_empty(part) ? core::empty_bounds : part;
}

/// Around the shapes themselves: a tilemap's bounds hold its empty cells too.
struct Extent final : DebugDraw {
  Bounds bounds = core::empty_bounds;

  void circle(Vec2 center, float radius, float /*angle*/, Ink ink) override { line(center, center, radius, ink); }
  void polygon(std::span<const Vec2> corners, float radius, Ink ink) override {
    for (const Vec2 corner : corners) line(corner, corner, radius, ink);
  }
  void line(Vec2 a, Vec2 b, float radius, Ink /*ink*/) override {
    bounds = core::merged(bounds, core::grown({core::min(a, b), core::max(a, b)}, radius));
  }
  void point(Vec2 /*position*/, Ink /*ink*/) override {}
};

}  // namespace

Bounds bounds_of_body(Body body) {
  Bounds box = core::empty_bounds;
  for (const Collider collider : body.colliders()) box = core::merged(box, collider.bounds());
  return is_empty(box) ? Bounds{body.position(), body.position()} : box;
}

void Framing::observe(const World& world) {
  const WorldDef settings = world.definition();
  meter_ = settings.units_per_meter;
  std::vector<Bounds> moving;
  for (const Body body : world.bodies()) {
    if (!body.enabled()) continue;
    const bool still = body.type() == BodyType::Static || (body.type() == BodyType::None && !body.parent().exists());
    if (!still) {
      const float side = longer_side(moving.emplace_back(bounds_of_body(body)));
      if (side > 0) smallest_ = std::min(smallest_, side);
    } else if (!whole_ && !body.colliders().empty()) {
      ground_ = core::merged(ground_, bounds_of_body(body));
    }
  }
  for (const Joint joint : world.joints()) moving.push_back({joint.definition().anchor, joint.definition().anchor});
  for (const Rope rope : world.ropes()) {
    for (const RopeNode& node : rope.nodes()) moving.push_back({node.position, node.position});
  }
  for (const Fluid fluid : world.fluids()) {
    for (const FluidParticle& particle : fluid.particles()) moving.push_back({particle.position, particle.position});
  }
  for (const SoftBody soft_body : world.soft_bodies()) {
    for (const SoftNode& node : soft_body.nodes()) moving.push_back({node.position, node.position});
  }
  for (const Emitter emitter : world.emitters()) {
    for (const Particle& particle : emitter.particles()) moving.push_back({particle.position, particle.position});
  }

  const bool first = is_empty(start_);
  // What has passed both the ground and where things began, the way gravity pulls, will not come back.
  const Bounds stage = core::merged(ground_, start_);
  const auto has_fallen = [&](const Bounds& box) {
    if (first || is_empty(ground_)) return false;
    return (settings.gravity.y < 0 && box.max.y < stage.min.y) || (settings.gravity.y > 0 && box.min.y > stage.max.y);
  };
  for (const Bounds& box : moving) {
    Bounds& seen = has_fallen(box) ? fallen_ : action_;
    seen = core::merged(seen, box);
  }
  if (first) start_ = action_;
}

void Framing::show_whole(const World& world, const Backdrop& backdrop) {
  whole_ = true;
  Extent extent;
  debug_draw(world, extent, {.joints = false});
  ground_ = extent.bounds;
  for (const Bounds& cell : backdrop.cells) ground_ = core::merged(ground_, cell);
  for (const auto* figures : {&backdrop.lines, &backdrop.areas}) {
    for (const std::vector<Vec2>& figure : *figures) {
      for (const Vec2 point : figure) ground_ = core::merged(ground_, {point, point});
    }
  }
}

Bounds Framing::frame() const {
  Bounds frame = core::merged(action_, is_empty(action_) ? ground_ : core::empty_bounds);
  if (!is_empty(action_)) {
    const float size = std::max(longer_side(action_), smallest_ == core::huge ? meter_ : least_action * smallest_);
    // Ground that is not much larger than the action is shown whole.
    const bool whole = !is_empty(ground_) && longer_side(core::merged(ground_, action_)) < 2.2f * size;
    frame = core::merged(frame, whole ? ground_ : common_part(ground_, core::grown(action_, ground_reach * size)));
    frame = core::merged(frame, common_part(fallen_, core::grown(frame, fall_reach * size)));
  }
  if (whole_ && !is_empty(ground_)) {
    frame = core::merged(ground_, common_part(frame, core::grown(ground_, fall_reach * longer_side(ground_))));
  }
  if (is_empty(frame)) return frame;
  return core::grown(frame, longer_side(frame) > 0 ? frame_margin * longer_side(frame) : meter_);
}

Bounds or_origin(const Bounds& frame, const World& world) {
  const Vec2 half = world.definition().units_per_meter * Vec2{8, 4.5f};
  return is_empty(frame) ? Bounds{-half, half} : frame;
}

bool is_sound_view(const Bounds& view) {
  return view.min.x < view.max.x && view.min.y < view.max.y && core::contains(core::grown({}, 1e12f), view);
}

int height_for(const Bounds& frame, int width) {
  constexpr float flattest = 0.35f, tallest = 0.75f, usual = 9.f / 16;
  const Vec2 size = frame.max - frame.min;
  const float shape = is_empty(frame) || size.x <= 0 ? usual : std::clamp(size.y / size.x, flattest, tallest);
  return std::max(least_side, 2 * static_cast<int>(std::ceil(shape * static_cast<float>(width) / 2)));
}

double round_step(double least) {
  const double power = std::pow(10., std::floor(std::log10(least)));
  for (const double factor : {1., 2., 5.}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace carom::render
