#include "render/shapes.hpp"

#include <algorithm>
#include <utility>

#include "render/theme.hpp"

namespace carom::render {
namespace {

Color color_of_ink(Ink ink) {
  switch (ink) {
    case Ink::Static:
      return theme::ground_edge;
    case Ink::Trigger:
      return theme::zone_edge;
    case Ink::Kinematic:
      return theme::machine;
    case Ink::Contact:
      return theme::contact;
    case Ink::Joint:
      return theme::text;
    case Ink::Rope:
      return theme::rope;
    case Ink::Water:
      return theme::water;
    case Ink::Sand:
      return theme::sand;
    case Ink::SoftBody:
      return theme::jelly;
    case Ink::Path:
      return theme::muted;
    default:
      return theme::accent(0);
  }
}

float area_of(const Bounds& box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); }

std::optional<Bounds> upright_box(const std::vector<Vec2>& corners) {
  if (corners.size() != 4) return {};
  const Bounds box{core::min(corners[0], corners[2]), core::max(corners[0], corners[2])};
  const auto is_corner = [&](Vec2 p) {
    return (p.x == box.min.x || p.x == box.max.x) && (p.y == box.min.y || p.y == box.max.y);
  };
  return is_corner(corners[1]) && is_corner(corners[3]) ? std::optional(box) : std::nullopt;
}

}  // namespace

Color color_of(Body body) {
  return body.type() == BodyType::Dynamic || body.type() == BodyType::Arcade ? theme::accent(body.id().index)
                                                                             : theme::machine;
}

ShapePainter::ShapePainter(const World& world, const Camera& camera, float weight,
                           const std::map<BodyId, Color>& colors)
    : world_(world), camera_(camera), weight_(weight), colors_(colors) {
  ground_.body = {.fill = theme::ground, .stroke = theme::ground_edge, .width = 2.2f * weight};
  ledges_.fill = mix(theme::background, theme::ground, 0.5f);
  ledge_edges_ = {.stroke = theme::ground_edge, .width = 2.5f * weight};
  find_one_way_colliders();
  for (const Joint joint : world.joints()) {
    const JointDef now = joint.definition();
    for (const auto& [id, anchor] : {std::pair(now.a, now.anchor), {now.b, now.anchor_b.value_or(now.anchor)}}) {
      if (!id || world.body(id).type() != BodyType::Static) continue;
      const Vec2 origin = world.body(id).position();
      idle_lines_.insert({origin.x, origin.y, anchor.x, anchor.y});
    }
  }
  for (const Rope rope : world.ropes()) {
    if (!rope.tether().exists()) continue;
    const JointDef now = rope.tether().definition();
    const Vec2 far_end = now.anchor_b.value_or(now.anchor);
    idle_lines_.insert({now.anchor.x, now.anchor.y, far_end.x, far_end.y});
  }
}

void ShapePainter::find_one_way_colliders() {
  for (const Body body : world_.bodies()) {
    if (body.type() != BodyType::Static) continue;
    for (const Collider collider : body.colliders()) {
      if (!core::overlaps(collider.bounds(), camera_.visible())) continue;
      const ColliderDef definition = collider.definition();
      std::vector<std::optional<Sides>> sides{definition.solid_sides};
      if (const Tilemap* const map = std::get_if<Tilemap>(&definition.shape)) {
        for (const Tile& tile : map->tiles)
          sides.push_back(tile.solid_sides ? tile.solid_sides : definition.solid_sides);
      }
      std::ranges::replace(sides, side::all, std::nullopt);
      if (std::ranges::count(sides, std::optional<Sides>{}) < std::ssize(sides))
        one_way_[collider.id()] = std::move(sides);
    }
  }
}

std::optional<Sides> ShapePainter::sides_of_piece() const {
  const auto known = one_way_.find(owner_.collider);
  if (known == one_way_.end()) return {};
  return known->second[owner_.cell ? world_.collider(owner_.collider).tile(*owner_.cell) : 0];
}

void ShapePainter::add_ledge(std::span<const Vec2> corners, float radius, Sides sides) {
  camera_.add_area(ledges_, corners, radius);
  const float up = world_.definition().up == Up::PositiveY ? 1 : -1;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i], b = corners[(i + 1) % corners.size()],
               out = core::normalized(core::perpendicular(a - b));
    const Sides facing = std::abs(out.y) > 0.7f ? (up * out.y > 0 ? side::top : side::bottom)
                         : out.x > 0            ? side::right
                                                : side::left;
    if ((sides & facing) != 0) camera_.add_line(ledge_edges_, std::array{a + radius * out, b + radius * out});
  }
}

// A large map has millions of tiles, so a box that continues the one before joins it.
void ShapePainter::add_ground(std::span<const Vec2> corners, float radius) {
  std::vector<std::vector<Vec2>>& areas = ground_.body.areas;
  const std::size_t before = areas.size();
  camera_.add_area(ground_.body, corners, radius);
  if (before == 0 || areas.size() == before) return;
  const std::optional<Bounds> last = upright_box(areas[before - 1]), next = upright_box(areas[before]);
  constexpr float seam = 0.01f;
  if (!last || !next || last->min.y != next->min.y || last->max.y != next->max.y ||
      std::abs(last->max.x - next->min.x) > seam)
    return;
  areas.pop_back();
  areas.back() = corners_of(core::merged(*last, *next));
}

ShapePainter::Group& ShapePainter::add_piece(std::span<const Vec2> corners, float radius, Ink ink) {
  const auto given = colors_.find(owner_.body);
  if (ink == Ink::Static && given == colors_.end()) {
    const std::optional<Sides> sides = sides_of_piece();
    sides ? add_ledge(corners, radius, *sides) : add_ground(corners, radius);
    return ground_;
  }
  Group& group = (ink == Ink::Trigger ? zones_ : bodies_)[owner_.collider ? owner_.collider.index : core::none];
  for (const Vec2 corner : corners) group.bounds = core::merged(group.bounds, core::grown({corner, corner}, radius));
  Figure& figure = group.body;
  if (ink == Ink::Trigger) {
    figure.fill = given == colors_.end() ? theme::zone : Color{given->second.rgb, 0.25f};
    figure.stroke = given == colors_.end() ? theme::zone_edge : given->second;
    figure.width = 2 * weight_;
  } else {
    const Color color = owner_.body ? color_of(world_.body(owner_.body)) : color_of_ink(ink);
    const Vec2 size = camera_.scale() * (group.bounds.max - group.bounds.min);
    figure.fill = given != colors_.end() ? given->second : ink == Ink::Asleep ? theme::asleep(color) : color;
    figure.stroke = ink == Ink::Arcade ? theme::text : mix(figure.fill, theme::background, 0.7f);
    figure.width = std::min(2.2f * weight_, 0.2f * std::min(size.x, size.y));
  }
  camera_.add_area(figure, corners, radius);
  return group;
}

void ShapePainter::circle(Vec2 center, float radius, float angle, Ink ink) {
  if (ink == Ink::Water || ink == Ink::Sand) return add_matter(std::array{center}, radius, ink);
  Group& group = add_piece(std::array{center}, radius, ink);
  if (ink == Ink::Static || ink == Ink::Trigger || radius * camera_.scale() < 4) return;
  group.spokes.stroke = mix(group.body.fill, theme::background, 0.45f);
  group.spokes.width = std::min(2 * weight_, 0.15f * radius * camera_.scale());
  camera_.add_line(group.spokes, std::array{center, center + 0.85f * radius * Vec2{std::cos(angle), std::sin(angle)}});
}

void ShapePainter::polygon(std::span<const Vec2> corners, float radius, Ink ink) {
  if (ink == Ink::SoftBody) return add_matter(corners, radius, ink);
  add_piece(corners, radius, ink);
}

void ShapePainter::add_matter(std::span<const Vec2> corners, float radius, Ink ink) {
  Figure& figure = matter_[ink];
  figure.fill = ink == Ink::SoftBody ? mix(theme::jelly, theme::background, 0.35f) : color_of_ink(ink);
  camera_.add_area(figure, corners, radius);
}

void ShapePainter::line(Vec2 a, Vec2 b, float radius, Ink ink) {
  if (radius > 0) {
    add_piece(std::array{a, b}, radius, ink);
    return;
  }
  if (ink == Ink::Joint && idle_lines_.contains({a.x, a.y, b.x, b.y})) return;
  const auto given = colors_.find(owner_.body);
  Figure& figure = given == colors_.end() ? lines_[ink] : colored_lines_[owner_.body];
  figure.stroke = given == colors_.end() ? color_of_ink(ink) : given->second;
  if (ink == Ink::Joint) figure.stroke.opacity = 0.55f;
  figure.dashed = ink == Ink::Path;
  figure.width = (ink == Ink::Joint || ink == Ink::Contact || ink == Ink::Path ? 1.3f : 2.5f) * weight_;
  camera_.add_line(figure, std::array{a, b});
}

void ShapePainter::point(Vec2 position, Ink ink) {
  Figure& figure = points_[ink];
  figure.fill = color_of_ink(ink);
  figure.stroke = theme::background;
  figure.width = 1.5f * weight_;
  figure.discs.push_back({camera_.to_pixels(position), 2.2f * weight_});
}

void ShapePainter::draw_scenery(Drawing& drawing) {
  // The largest first, so that one inside another is seen.
  std::multimap<float, Figure*> by_size;
  for (auto& [index, zone] : zones_) by_size.emplace(-area_of(zone.bounds), &zone.body);
  for (const auto& [size, figure] : by_size) drawing.add(std::move(*figure));
  for (auto& [ink, figure] : matter_) drawing.add(std::move(figure));
  drawing.add(std::move(ledges_));
  drawing.add(std::move(ledge_edges_));
  // Outlines around so many would be all that is seen, and take long to draw.
  constexpr std::size_t most_outlined = 20'000;
  if (ground_.body.areas.size() > most_outlined) ground_.body.stroke = no_color;
  drawing.add(std::move(ground_.body));
  for (const Ink ink : {Ink::Trigger, Ink::Static, Ink::Path}) drawing.add(std::exchange(lines_[ink], {}));
}

void ShapePainter::draw_bodies(Drawing& drawing) {
  for (auto& [index, group] : bodies_) {
    drawing.add(std::move(group.body));
    drawing.add(std::move(group.spokes));
  }
  for (auto& [body, figure] : colored_lines_) drawing.add(std::move(figure));
  for (auto& [ink, figure] : lines_) drawing.add(std::move(figure));
  for (auto& [ink, figure] : points_) drawing.add(std::move(figure));
}

}  // namespace carom::render
