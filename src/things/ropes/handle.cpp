// The public `Rope`, the members of `World` that give one, and its drawing.
#include "base/checks.hpp"
#include "things/lookup.hpp"
#include "things/ropes/ropes.hpp"

namespace carom {

using namespace core;
using namespace core::command;

Rope World::add_rope(const RopeDef& rope) { return add_thing(*this, AddRope{rope}); }
Rope World::rope(RopeId id) const { return Access::handle(Access::engine(*this), id); }
std::vector<Rope> World::ropes() const { return all_handles<Ropes>(*this); }

bool Rope::exists() const { return Access::is_current(*this) && holds<Ropes>(engine_->state, id_); }
void Rope::remove() const { send<RemoveRope>(*this); }
Tag Rope::tag() const { return definition().tag; }
std::span<const RopeNode> Rope::nodes() const {
  const ThingReading<Ropes> rope(*this);
  return rope.things.nodes[rope.index];
}

void Rope::set_definition(const RopeDef& definition) const { send<SetRope>(*this, definition); }
Rope Rope::cut(int node) const { return Access::handle(Access::engine(*this), send<CutRope>(*this, node)); }

RopeDef Rope::definition() const {
  return current_settings(Access::engine(*this).state.objects, ThingReading<Ropes>(*this).record());
}

float Rope::length() const {
  const StandardFloats floats;
  const RopeDef settings = definition();
  return *settings.segment_length * static_cast<float>(settings.segments);
}

void Rope::set_length(float length) const {
  const StandardFloats floats;
  RopeDef settings = definition();
  const Tolerances& tolerances = engine_->state.objects.tolerances;
  check_between("length", length, tolerances.smallest, tolerances.range);
  settings.segment_length = max(length / static_cast<float>(settings.segments), tolerances.smallest);
  if (settings.max_length > 0) settings.max_length = length;
  set_definition(settings);
}

Joint Rope::tether() const { return Access::handle(Access::engine(*this), ThingReading<Ropes>(*this).record().tether); }

std::optional<int> Rope::crossing(Vec2 from, Vec2 to) const {
  const StandardFloats floats;
  const float range = Access::engine(*this).state.objects.tolerances.range;
  check_within("from", from, range);
  check_within("to", to, range);
  return node_at_crossing(nodes(), from, to);
}

void Ropes::draw(const Sketch& sketch) const {
  for (u32 index = 0; sketch.options.ropes && index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    const std::span<const RopeNode> rope = nodes[index];
    for (std::size_t i = 1; i < rope.size(); ++i) sketch.line(rope[i - 1].position, rope[i].position, Ink::Rope);
  }
}

}  // namespace carom
