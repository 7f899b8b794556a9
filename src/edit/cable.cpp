// The command that lays a cable. Its links are ordinary bodies and joints, so the solver holds it as it does any chain.
#include "base/checks.hpp"
#include "collision/queries/queries.hpp"
#include "edit/perform.hpp"
#include "edit/structure.hpp"

namespace carom::core::command {

namespace {

constexpr u64 most_links = 10'000;

Vec2 place_of_end(const Objects& objects, const RopeEnd& end, const char* argument) {
  check_within(argument, end.point, objects.tolerances.range);
  if (!end.body) return end.point;
  const u32 body = index_of(objects, end.body, argument);
  return apply(origin_of(objects, body), objects.bodies[body].stretch * end.point);
}

u32 links_in(float length, float link_length) {
  const float count = max(std::ceil(length / link_length - 1e-3f), 1);
  check_count("links of one cable", static_cast<u64>(min(count, 1e9f)), most_links);
  return static_cast<u32>(count);
}

// An arc of equal chords. Turning by the angle a at each, n chords span sin(n a / 2) / sin(a / 2) of their lengths.
std::vector<Vec2> slack_way(Vec2 head, Vec2 tail, float length_wanted, u32 links, Vec2 down) {
  const auto count = static_cast<float>(links);
  const float span = length(tail - head) / length_wanted * count;
  Limits turn{0, 2 * pi / count};
  for (int round = 0; round < 40; ++round) {
    const float middle = 0.5f * (turn.low + turn.high);
    (rotation_of(0.5f * count * middle).s > span * rotation_of(0.5f * middle).s ? turn.low : turn.high) = middle;
  }
  const Vec2 along = normalized(tail - head, perpendicular(down));
  const float bend = cross(along, down) > 0 ? -turn.low : turn.low;
  std::vector<Vec2> way{head};
  for (u32 i = 0; i + 1 < links; ++i)
    way.push_back(way.back() + length_wanted / count *
                                   rotate(rotation_of((static_cast<float>(i) - 0.5f * (count - 1)) * bend), along));
  way.push_back(tail);
  return way;
}

std::vector<Vec2> way_of(const Objects& objects, const CableDef& cable, float link_length) {
  const Vec2 down = normalized(objects.settings.gravity, {0, -up_of(objects)});
  std::vector<Vec2> stops{place_of_end(objects, cable.head, "head")};
  for (const Vec2 point : cable.points) {
    check_within("points", point, objects.tolerances.range);
    stops.push_back(point);
  }
  if (!cable.tail.loose) stops.push_back(place_of_end(objects, cable.tail, "tail"));
  if (stops.size() == 1) stops.push_back(stops[0] + cable.length * down);
  float total = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) total += length(stops[i] - stops[i - 1]);
  const float excess = cable.length == 0 ? 0 : cable.length - total;
  const float rounding = objects.tolerances.slop + 1e-5f * total;
  if (excess < -rounding) throw Error("length", "must be at least the " + text_of(total) + " between its ends");
  if (excess > rounding && !cable.points.empty())
    throw Error("length", "must be 0 or the " + text_of(total) + " along its points");
  if (excess > rounding)
    return slack_way(stops[0], stops[1], cable.length, std::max(links_in(cable.length, link_length), 3U), down);
  std::vector<Vec2> way{stops[0]};
  for (const Vec2 stop : stops) {
    const Vec2 start = way.back();
    if (length(stop - start) < objects.tolerances.slop) continue;
    const u32 links = links_in(length(stop - start), link_length);
    check_count("links of one cable", way.size() - 1 + links, most_links);
    for (u32 i = 1; i <= links; ++i)
      way.push_back(start + static_cast<float>(i) / static_cast<float>(links) * (stop - start));
  }
  if (way.size() < 2) throw Error("length", "must be given where its ends do not say it");
  return way;
}

}  // namespace

Cable execute(Edit& edit, const AddCable& command) {
  const Objects& objects = edit.objects;
  const Tolerances& tolerances = objects.tolerances;
  const CableDef& def = command.cable;
  const float link_length = def.link_length.value_or(0.2f * tolerances.meter);
  const float radius = def.radius.value_or(min(0.02f * tolerances.meter, 0.4f * link_length));
  check_between("length", def.length, 0, tolerances.range);
  check_between("link_length", link_length, 10 * tolerances.slop, tolerances.range);
  check_between("radius", radius, tolerances.slop, 0.5f * link_length);
  check_between("linear_density", def.linear_density, 1e-4f, 1e5f);
  check_between("break_force", def.break_force, 0, largest_amount);
  check_material({def.friction}, tolerances);
  const std::vector<Vec2> way = way_of(objects, def, link_length);
  for (const Vec2 point : way) check_within("points", point, tolerances.range);
  check_count("bodies", objects.bodies.count + way.size());
  check_count("colliders", objects.colliders.count + way.size());
  check_count("joints and ignored pairs", objects.joints.count + 3 * way.size());

  Cable cable;
  const auto hinge = [&](BodyId a, BodyId b, Vec2 point) {
    cable.joints.push_back(execute(
        edit, AddJoint{JointDef{.a = a, .b = b, .anchor = point, .break_force = def.break_force, .tag = def.tag}}));
    note_birth(edit.engine, cable.joints.back());
  };
  for (std::size_t i = 1; i < way.size(); ++i) {
    const Vec2 side = way[i] - way[i - 1];
    const Vec2 half{0.5f * length(side), 0};
    const ColliderDef shape{.shape = Capsule{-half, half, radius},
                            .friction = def.friction,
                            .layer = def.layer,
                            .mask = def.mask,
                            .tag = def.tag};
    const BodyDef body{.position = way[i - 1] + 0.5f * side,
                       .angle = angle_of({side.x, side.y}),
                       .mass = def.linear_density * length(side) / tolerances.meter,
                       .tag = def.tag};
    const Probe probe{build_outline(shape.shape, {}, {}, objects.heap), {body.position, rotation_of(body.angle)}};
    const std::vector<Party> overlapped = overlapping(objects, probe, {});
    const BodyId link = add_checked_body(edit, body, {&shape, 1});
    note_birth(edit.engine, link);
    if (i > 1 || !def.head.loose) hinge(i > 1 ? cable.links.back() : def.head.body, link, way[i - 1]);
    cable.links.push_back(link);
    // It may be tied to the middle of a body.
    for (const RopeEnd& end : {def.head, def.tail}) {
      const BodyId owner =
          end.body && !end.loose ? objects.bodies.id_of(objects.bodies[end.body.index].owner) : BodyId{};
      if (owner && std::ranges::find(overlapped, owner, &Party::body) != overlapped.end())
        execute(edit, Ignore{link, owner, true});
    }
  }
  if (!def.tail.loose) hinge(def.tail.body, cable.links.back(), way.back());
  return cable;
}

}  // namespace carom::core::command
