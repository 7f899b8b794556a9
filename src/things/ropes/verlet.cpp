#include "things/ropes/verlet.hpp"

#include "base/checks.hpp"
#include "motion/functions.hpp"
#include "state/engine.hpp"
#include "things/ropes/rope_contacts.hpp"
#include "things/ropes/ropes.hpp"

namespace carom::core {

namespace {

constexpr float most_segments = 1e6f;
constexpr float most_iterations = 1000;
/// In metres. Two nodes that are nearer have no direction between them.
constexpr float shortest_link = 1e-7f;
/// After a very short step a node's motion is mostly correction and rounding, which must not be magnified.
constexpr float greatest_step_ratio = 8;
/// As a share of the rope's length, in one step.
constexpr float farthest_drag = 0.5f;

Vec2 between(Vec2 a, Vec2 b, float fraction) { return fraction == 1 ? b : a + fraction * (b - a); }

Vec2 downward(const Objects& objects) { return {0, objects.settings.up == Up::PositiveY ? -1.0f : 1.0f}; }

float kept_motion(const RopeRecord& rope, float dt) {
  const float damping = rope.settings.damping;
  if (!rope.settings.timed_damping) return damping;
  const float ratio = rope.last_dt > 0 ? min(dt / rope.last_dt, greatest_step_ratio) : 1;
  return ratio * static_cast<float>(power(static_cast<double>(damping), 60 * static_cast<double>(dt)));
}

// How far an end was teleported since the last step, if that is too far to count as dragging it.
Vec2 jump_of(const Objects& objects, const RopeDef& settings, const RopeEnd& end, const RopeNode& node) {
  Vec2 jump = pin_of(objects, end) - node.position;
  const u32 anchor = end.body ? objects.bodies[end.body.index].anchor : none;
  if (anchor != none && objects.bodies[anchor].awake_body != none) {
    const AwakeBody& awake_body = objects.awake_bodies[objects.bodies[anchor].awake_body];
    jump -= awake_body.placement.pose.position - awake_body.previous.position;
  }
  const float farthest = farthest_drag * static_cast<float>(settings.segments) * *settings.segment_length;
  return dot(jump, jump) > farthest * farthest ? jump : Vec2{};
}

// The nodes keep their velocity. Nodes near a pinned end that did not jump are shifted less.
void follow_teleports(const Objects& objects, const RopeRecord& rope, std::span<RopeNode> nodes) {
  const RopeDef& settings = rope.settings;
  // A new rope hangs down, wherever its tail is pinned.
  const bool has_tail = !settings.tail.loose && rope.last_dt > 0;
  Vec2 head = settings.head.loose ? Vec2{} : jump_of(objects, settings, settings.head, nodes.front());
  const Vec2 tail = has_tail ? jump_of(objects, settings, settings.tail, nodes.back()) : head;
  if (settings.head.loose) head = tail;
  if (head == Vec2{} && tail == Vec2{}) return;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Vec2 shift = between(head, tail, static_cast<float>(i) / static_cast<float>(settings.segments));
    nodes[i] = {nodes[i].position + shift, nodes[i].previous + shift};
  }
}

void swing(std::span<RopeNode> nodes, float kept, Vec2 fall) {
  for (RopeNode& node : nodes) {
    const Vec2 motion = kept * (node.position - node.previous);
    node.previous = node.position;
    node.position = node.position + (motion + fall);
  }
}

// Each pass runs from head to tail. Two free nodes share a correction, and one beside a pin takes all of it.
//
// A segment waits for the square root and division of the one before, so the passes run together, each two segments
// behind the last. That is far enough for an identical result, and lets the processor overlap them.
void relax(std::span<RopeNode> nodes, const RopeDef& settings, float shortest) {
  const float rest = *settings.segment_length;
  const int links = settings.segments;
  const auto correct = [&](int link) {
    const float frees_a = link > 0 || settings.head.loose ? 1 : 0;
    const float frees_b = link + 1 < links || settings.tail.loose ? 1 : 0;
    Vec2& a = nodes[link].position;
    Vec2& b = nodes[link + 1].position;
    const float distance = max(length(b - a), shortest);
    const Vec2 correction = (distance - rest) / distance * (b - a);
    a = a + frees_a * (1 - 0.5f * frees_b) * correction;
    b = b - frees_b * (1 - 0.5f * frees_a) * correction;
  };
  for (int front = 0; front < links + 2 * (settings.iterations - 1); ++front) {
    const int last_pass = std::min(settings.iterations - 1, front / 2);
    for (int pass = std::max(0, (front - links + 2) / 2); pass <= last_pass; ++pass) correct(front - 2 * pass);
  }
}

struct RopeScratch {
  static constexpr u32 number = Ropes::number;
  Heap heap;
  Array<u64> obstacles{heap};
};

}  // namespace

RopeLoad RopeLoad::replacing(const RopeDef* old, const RopeDef* rope) const {
  const auto segments_of = [](const RopeDef* each) { return each == nullptr ? 0 : static_cast<u64>(each->segments); };
  const auto corrections_of = [&](const RopeDef* each) {
    return each == nullptr ? 0 : segments_of(each) * static_cast<u64>(each->iterations);
  };
  const RopeLoad load{segments - segments_of(old) + segments_of(rope),
                      corrections - corrections_of(old) + corrections_of(rope)};
  check_count("segments of ropes", load.segments, most_rope_load.segments);
  check_count("segments of ropes, counting each once for each of its iterations", load.corrections,
              most_rope_load.corrections);
  return load;
}

RopeDef checked_rope(RopeDef definition, const Tolerances& tolerances) {
  RopeDef& def = definition;
  def.segment_length = def.segment_length.value_or(0.3f * tolerances.meter);
  def.gravity = def.gravity.value_or(15 * tolerances.meter);
  def.radius = def.radius.value_or(0.02f * tolerances.meter);
  check_within("head", def.head.point, tolerances.range);
  check_within("tail", def.tail.point, tolerances.range);
  check_between("segments", static_cast<float>(def.segments), 1, most_segments);
  check_between("segment_length", *def.segment_length, tolerances.smallest,
                tolerances.range / static_cast<float>(def.segments));
  check_within("gravity", *def.gravity, tolerances.range);
  check_between("damping", def.damping, 0, 1);
  check_between("iterations", static_cast<float>(def.iterations), 1, most_iterations);
  check_between("max_length", def.max_length, 0, tolerances.range);
  check_between("radius", *def.radius, tolerances.slop, tolerances.range);
  return definition;
}

RopeDef current_settings(const Objects& objects, const RopeRecord& rope) {
  RopeDef settings = rope.settings;
  for (RopeEnd* end : {&settings.head, &settings.tail}) {
    if (end->body && !objects.bodies.holds(end->body)) *end = {.loose = true};
  }
  if (rope.tether && !objects.joints.holds(rope.tether)) settings.max_length = 0;
  return settings;
}

Vec2 pin_of(const Objects& objects, const RopeEnd& end) {
  if (!end.body) return end.point;
  return apply(origin_of(objects, end.body.index), objects.bodies[end.body.index].stretch * end.point);
}

void lay_rope(const Objects& objects, const RopeDef& settings, Array<RopeNode>& nodes) {
  const Vec2 head = pin_of(objects, settings.head);
  const bool to_tail = settings.straight && !settings.tail.loose;
  nodes.resize(static_cast<u32>(settings.segments) + 1);
  for (u32 i = 0; i < nodes.size(); ++i) {
    const auto count = static_cast<float>(i);
    const Vec2 place =
        to_tail ? between(head, pin_of(objects, settings.tail), count / static_cast<float>(settings.segments))
                : head + count * *settings.segment_length * downward(objects);
    nodes[i] = {place, place};
  }
  if (settings.mask != 0 && !to_tail) heap_rope(objects, settings, nodes);
}

void resample_rope(Array<RopeNode>& nodes, u32 segments) {
  const u32 before = nodes.size() - 1;
  if (segments == before) return;
  const Array<RopeNode> old = nodes;
  nodes.resize(segments + 1);
  for (u32 i = 0; i <= segments; ++i) {
    const double place = static_cast<double>(i) * before / segments;
    const u32 link = std::min(static_cast<u32>(place), before - 1);
    const auto fraction = static_cast<float>(place - link);
    nodes[i] = {between(old[link].position, old[link + 1].position, fraction),
                between(old[link].previous, old[link + 1].previous, fraction)};
  }
}

std::optional<int> node_at_crossing(std::span<const RopeNode> nodes, Vec2 from, Vec2 to) {
  if (nodes.size() < 3) return {};
  const Vec2 stroke = to - from;
  for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
    const float side_a = cross(stroke, nodes[i].position - from);
    const float side_b = cross(stroke, nodes[i + 1].position - from);
    if (side_a == side_b || min(side_a, side_b) > 0 || max(side_a, side_b) < 0) continue;
    const float fraction = side_a / (side_a - side_b);
    const float along = dot(between(nodes[i].position, nodes[i + 1].position, fraction) - from, stroke);
    if (along < 0 || along > dot(stroke, stroke)) continue;
    return static_cast<int>(std::clamp<std::size_t>(fraction < 0.5f ? i : i + 1, 1, nodes.size() - 2));
  }
  return {};
}

void Ropes::follow_pieces(BodyId body, FunctionRef<void(BodyId&, Vec2&)> follow) {
  for (u32 index = 0; index < pool.end(); ++index) {
    for (const auto side : {&RopeDef::head, &RopeDef::tail}) {
      if ((pool[index].settings.*side).body != body) continue;
      RopeEnd& end = pool.edit(index).settings.*side;
      follow(end.body, end.point);
      if (!end.body) end = {.loose = true};
    }
  }
}

void Ropes::after_step(Edit& edit, float dt) {
  const Objects& objects = edit.objects;
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    RopeRecord& rope = pool.edit(index);
    const RopeDef& settings = rope.settings = current_settings(objects, rope);
    if (settings.max_length == 0) rope.tether = {};
    const std::span<RopeNode> chain = nodes.edit(index);
    follow_teleports(objects, rope, chain);
    swing(chain, kept_motion(rope, dt), *settings.gravity * dt * dt * downward(objects));
    rope.last_dt = dt;
    if (!settings.head.loose) chain.front().position = pin_of(objects, settings.head);
    if (!settings.tail.loose) chain.back().position = pin_of(objects, settings.tail);
    relax(chain, settings, shortest_link * objects.tolerances.meter);
    if (settings.mask != 0)
      collide_rope(objects, settings, chain, dt, edit.engine.transient.edit<RopeScratch>().obstacles);
  }
}

}  // namespace carom::core
