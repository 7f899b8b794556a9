// Ropes when the origin moves.
#include "things/ropes/ropes.hpp"

namespace carom::core {

void Ropes::check_shift(const Objects& /*objects*/, FunctionRef<void(Vec2)> check) const {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    for (const RopeEnd& end : {pool[index].settings.head, pool[index].settings.tail}) {
      if (!end.body && !end.loose) check(end.point);
    }
  }
}

void Ropes::shift(Edit& /*edit*/, Vec2 origin) {
  for (u32 index = 0; index < pool.end(); ++index) {
    if (!pool[index].slot.occupied()) continue;
    RopeDef& settings = pool.edit(index).settings;
    for (RopeEnd* end : {&settings.head, &settings.tail}) {
      if (!end->body && !end->loose) end->point -= origin;
    }
    for (RopeNode& node : nodes.edit(index)) node = {node.position - origin, node.previous - origin};
  }
}

}  // namespace carom::core
