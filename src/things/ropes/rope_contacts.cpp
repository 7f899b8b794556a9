#include "things/ropes/rope_contacts.hpp"

#include "collision/queries/queries.hpp"

namespace carom::core {

namespace {

/// A node in a corner meets two surfaces, and a third test shows that it is clear of both.
constexpr int most_surfaces = 3;

// Out along the normal, and back along the surface by as much as Coulomb's law allows for that push.
void push_out(const Objects& objects, const Hit& hit, float radius, RopeNode& node) {
  const float depth = radius - dot(node.position - hit.point, hit.normal);
  if (depth <= 0) return;
  const Vec2 tangent = perpendicular(hit.normal);
  const float grip = objects.colliders[hit.collider.index].material.friction * depth;
  const float slide = clamp(dot(node.position - node.previous, tangent), -grip, grip);
  node.position = node.position + depth * hit.normal - slide * tangent;
}

void collide_node(const Objects& objects, const Filter& filter, float radius, RopeNode& node) {
  for (int surface = 0; surface < most_surfaces; ++surface) {
    std::optional<Hit> hit = first_ray_hit(objects, node.previous, node.position, filter);
    if (!hit) hit = nearest_collider(objects, {{}, {node.position}}, radius - objects.tolerances.overlap, filter);
    if (!hit) return;
    push_out(objects, *hit, radius, node);
  }
  if (any_ray_hit(objects, node.previous, node.position, filter)) node.position = node.previous;
}

Filter filter_of(const Objects& objects, const RopeDef& settings) {
  const auto owner_at = [&](const RopeEnd& end) {
    return end.body && !end.loose ? objects.bodies[end.body.index].owner : none;
  };
  return {.mask = settings.mask,
          .accept = [head = owner_at(settings.head), tail = owner_at(settings.tail)](const Party& party) {
            return party.body.index != head && party.body.index != tail;
          }};
}

}  // namespace

void collide_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes) {
  const Filter filter = filter_of(objects, settings);
  const Bounds range = grown({}, objects.tolerances.range);
  for (std::size_t i = settings.head.loose ? 0 : 1; i < nodes.size() - (settings.tail.loose ? 0 : 1); ++i) {
    RopeNode& node = nodes[i];
    if (contains(range, {min(node.previous, node.position), max(node.previous, node.position)}))
      collide_node(objects, filter, *settings.radius, node);
  }
}

void heap_rope(const Objects& objects, const RopeDef& settings, std::span<RopeNode> nodes) {
  const Vec2 head = nodes.front().position;
  const std::optional<Hit> hit = first_ray_hit(objects, head, nodes.back().position, filter_of(objects, settings));
  if (!hit) return;
  const Vec2 place = hit->point + *settings.radius * hit->normal;
  for (RopeNode& node : nodes.subspan(1)) {
    if (length(node.position - head) > hit->distance - *settings.radius) node = {place, place};
  }
}

}  // namespace carom::core
