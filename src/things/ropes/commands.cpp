// The commands on ropes.
#include "base/checks.hpp"
#include "edit/structure.hpp"
#include "things/lookup.hpp"
#include "things/ropes/ropes.hpp"

namespace carom::core::command {

namespace {

RopeDef checked_with_bodies(const Objects& objects, const RopeDef& definition) {
  if (definition.head.body) index_of(objects, definition.head.body, "head");
  if (definition.tail.body) index_of(objects, definition.tail.body, "tail");
  return checked_rope(definition, objects.tolerances);
}

bool is_tethered(const RopeDef& rope) {
  return rope.max_length > 0 && !rope.head.loose && !rope.tail.loose && rope.head.body != rope.tail.body;
}

// The joint is idle unless the solver moves one of the two bodies, and so needs no update when a body changes its type.
JointId add_tether(Edit& edit, const RopeDef& rope) {
  if (!is_tethered(rope)) return {};
  const RopeEnd& a = rope.tail.body ? rope.head : rope.tail;
  const RopeEnd& b = rope.tail.body ? rope.tail : rope.head;
  return execute(edit, AddJoint{JointDef{.type = JointType::Rope,
                                         .a = a.body,
                                         .b = b.body,
                                         .anchor = pin_of(edit.objects, a),
                                         .anchor_b = pin_of(edit.objects, b),
                                         .length = rope.max_length,
                                         .collide = true,
                                         .tag = rope.tag}});
}

void remove_tether(Edit& edit, JointId tether) {
  if (edit.objects.joints.holds(tether)) remove_joint(edit, tether.index);
}

// The joint is kept where possible, with its stored force and whatever the game has set on it.
JointId change_tether(Edit& edit, const RopeRecord& old, const RopeDef& rope) {
  const auto same = [](const RopeEnd& x, const RopeEnd& y) { return x.body == y.body && x.point == y.point; };
  if (is_tethered(rope) && edit.objects.joints.holds(old.tether) && same(old.settings.head, rope.head) &&
      same(old.settings.tail, rope.tail)) {
    if (rope.max_length != old.settings.max_length) execute(edit, SetLength{old.tether, rope.max_length});
    return old.tether;
  }
  const JointId tether = add_tether(edit, rope);
  remove_tether(edit, old.tether);
  return tether;
}

}  // namespace

RopeId execute(Edit& edit, const AddRope& command) {
  Ropes& ropes = edit.state.things.edit<Ropes>();
  const RopeDef settings = checked_with_bodies(edit.objects, command.rope);
  check_count("ropes", ropes.pool.count + 1);
  const RopeLoad load = ropes.load.replacing(nullptr, &settings);
  const u32 index = ropes.pool.add({.settings = settings, .tether = add_tether(edit, settings)});
  ropes.load = load;
  lay_rope(edit.objects, settings, ropes.nodes.edit(index));
  return ropes.pool.id_of(index);
}

void execute(Edit& edit, const SetRope& command) {
  Ropes& ropes = edit.state.things.edit<Ropes>();
  const u32 index = index_in<Ropes>(edit.state, command.rope);
  const RopeDef settings = checked_with_bodies(edit.objects, command.settings);
  const RopeLoad load = ropes.load.replacing(&ropes.pool[index].settings, &settings);
  const JointId tether = change_tether(edit, ropes.pool[index], settings);
  ropes.load = load;
  RopeRecord& rope = ropes.pool.edit(index);
  rope.settings = settings;
  rope.tether = tether;
  resample_rope(ropes.nodes.edit(index), static_cast<u32>(settings.segments));
}

RopeId execute(Edit& edit, const CutRope& command) {
  Ropes& ropes = edit.state.things.edit<Ropes>();
  const u32 index = index_in<Ropes>(edit.state, command.rope);
  RopeRecord rest = ropes.pool[index];
  if (rest.settings.segments == 1) throw Error("node", "a rope of one segment has no inner node");
  check_between("node", static_cast<float>(command.node), 1, static_cast<float>(rest.settings.segments - 1));
  check_count("ropes", ropes.pool.count + 1);
  remove_tether(edit, std::exchange(rest.tether, {}));
  rest.settings.max_length = 0;

  RopeRecord& kept = ropes.pool.edit(index) = rest;
  kept.settings.tail = rest.settings.head = {.loose = true};
  kept.settings.segments = command.node;
  rest.settings.segments -= command.node;
  const u32 other = ropes.pool.add(rest);
  Array<RopeNode>& fallen = ropes.nodes.edit(other);
  fallen.assign(ropes.nodes[index].subspan(static_cast<u32>(command.node)));
  ropes.nodes.edit(index).resize(static_cast<u32>(command.node) + 1);
  return ropes.pool.id_of(other);
}

void execute(Edit& edit, const RemoveRope& command) {
  Ropes& ropes = edit.state.things.edit<Ropes>();
  const u32 index = index_in<Ropes>(edit.state, command.rope);
  remove_tether(edit, ropes.pool[index].tether);
  ropes.nodes.edit(index).release_if_large();
  ropes.load = ropes.load.replacing(&ropes.pool[index].settings, nullptr);
  ropes.pool.remove(index);
}

}  // namespace carom::core::command
