// The command that says how a body wraps, and the list that keeps it.
#include "base/checks.hpp"
#include "bodies/period.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core {

namespace {

u32 place_among_wraps(const Objects& objects, u32 body) {
  const auto is_before_body = [&](const AreaWrap& each) { return each.body < body; };
  const Array<AreaWrap>& wraps = objects.area_wraps;
  return static_cast<u32>(std::partition_point(wraps.begin(), wraps.end(), is_before_body) - wraps.begin());
}

}  // namespace

void check_wrap(const Wrap& wrap, const Objects& objects) {
  if (wrap.mode > WrapMode::Scroll) throw Error("wrap", "is not a way to wrap");
  if (wrap.mode == WrapMode::World && !objects.settings.wrap_x) throw Error("wrap", "needs a world that has wrap_x");
  check_within("wrap.area", wrap.area.min, objects.tolerances.range);
  check_within("wrap.area", wrap.area.max, objects.tolerances.range);
  if (wrap.area.min.x > wrap.area.max.x || wrap.area.min.y > wrap.area.max.y) {
    throw Error("wrap.area", "its least corner must come first");
  }
}

Wrap wrap_of(const Objects& objects, u32 body) {
  const u32 place = place_among_wraps(objects, body);
  const Array<AreaWrap>& wraps = objects.area_wraps;
  if (place < wraps.size() && wraps[place].body == body && wraps[place].is_used()) return wraps[place].wrap;
  return {objects.bodies[body].flags.has(BodyFlag::Repeats) ? WrapMode::World : WrapMode::None};
}

void store_wrap(Objects& objects, u32 body, const Wrap& wrap) {
  Array<AreaWrap>& wraps = objects.area_wraps;
  const u32 place = place_among_wraps(objects, body);
  objects.bodies.edit(body).flags.set(BodyFlag::Repeats, wrap.mode == WrapMode::World);
  const bool in_area = wrap.mode == WrapMode::Screen || wrap.mode == WrapMode::Scroll;
  if (place < wraps.size() && wraps[place].body == body) {
    wraps[place].wrap = in_area ? wrap : Wrap{};
    return;
  }
  if (!in_area) return;
  wraps.resize(wraps.size() + 1);
  std::copy_backward(wraps.begin() + place, wraps.end() - 1, wraps.end());
  wraps[place] = {body, wrap};
}

void command::execute(Edit& edit, const SetWrap& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  check_wrap(command.wrap, objects);
  const bool repeated = repeats(objects, body);
  store_wrap(objects, body, command.wrap);
  if (repeats(objects, body) == repeated || objects.bodies[body].owner != body) return;
  for_each_collider(objects, body, [&](u32 collider) { refresh_collider(edit, collider, false, Cause::Role); });
}

}  // namespace carom::core
