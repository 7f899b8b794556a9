// The keys of the puppet's stage.
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

Vec3 triple(Value list) { return {list.at(0).number(), list.at(1).number(), list.at(2).number()}; }

const Form& triple_form() {
  static const Form form{.kind = Kind::List, .title = "[x, y, z]", .item = &forms().number, .fewest = 3, .most = 3};
  return form;
}

const Table<StageDef>& puppet_table() {
  static const Table<StageDef> table(
      "puppet", {
                    {{"origin", &triple_form(), "The point on the floor over which the marionette hangs."}},
                    {{"gravity", &triple_form(), "On the stage, where y is up."},
                     [](StageDef& s, Value v) { s.gravity = triple(v); }},
                    {{"damping", &forms().amount, "Speed falls by exp(-damping * t)."},
                     [](StageDef& s, Value v) { s.damping = v.number(); }},
                    {{"ground", &forms().flag, "Whether there is a floor at y = 0."},
                     [](StageDef& s, Value v) { s.ground = v.flag(); }},
                });
  return table;
}

}  // namespace

const Form& puppet_form() { return puppet_table().form(); }

Puppet read_puppet(Value object) {
  PuppetStage stage(puppet_table().read_over(object));
  const Value origin = object.find("origin");
  const Marionette marionette(stage, origin ? triple(origin) : Vec3{});
  return {std::move(stage), marionette};
}

}  // namespace carom::io
