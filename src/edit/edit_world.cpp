// The commands on a world as a whole.
#include "base/checks.hpp"
#include "bodies/mixing.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core::command {

namespace {

void wake_all(Edit& edit) {
  Objects& objects = edit.objects;
  for (AwakeBody& awake_body : objects.awake_bodies) awake_body.stir();
  disturb_area(objects, everywhere.bounds());
  if (!std::exchange(objects.any_asleep, false)) return;
  for (u32 body = 0; body < objects.bodies.end(); ++body) {
    if (objects.bodies[body].slot.occupied() && objects.bodies[body].awake_body == none) wake_free(edit, body);
  }
}

}  // namespace

void execute(Edit& edit, const SetGravity& command) {
  check_within("gravity", command.gravity, edit.objects.tolerances.range);
  if (std::exchange(edit.objects.settings.gravity, command.gravity) != command.gravity) wake_all(edit);
}

void execute(Edit& edit, const SetSleep& command) {
  if (std::exchange(edit.objects.settings.can_sleep, command.sleep) != command.sleep) wake_all(edit);
}

void execute(Edit& edit, const SetMode& command) {
  Objects& objects = edit.objects;
  if (command.mode > Mode::Detect) throw Error("mode", "is not a mode");
  if (std::exchange(objects.settings.mode, command.mode) == command.mode) return;
  wake_all(edit);
  for (const AwakeBody& awake_body : objects.awake_bodies) refresh_awake_body(objects, awake_body.body);
  for (const Proxy& proxy : objects.proxies) place_collider(objects, proxy.collider, true);
}

void execute(Edit& edit, const SetHitSpeed& command) {
  check_between("speed", command.speed, 0, largest_amount);
  edit.objects.settings.hit_speed = command.speed;
}

void execute(Edit& edit, const SetMixes& command) {
  Objects& objects = edit.objects;
  check_mix("friction_mix", command.friction);
  check_mix("restitution_mix", command.restitution);
  if (objects.settings.friction_mix == command.friction && objects.settings.restitution_mix == command.restitution)
    return;
  objects.settings.friction_mix = command.friction;
  objects.settings.restitution_mix = command.restitution;
  wake_all(edit);
  for (const Proxy& proxy : objects.proxies) place_collider(objects, proxy.collider, true);
}

Layers execute(Edit& edit, const NameLayer& command) {
  if (command.name == "default") return default_layer;
  Paged<LayerName, 3>& names = edit.state.layer_names;
  if (command.name.empty() || command.name.size() > longest_layer_name ||
      command.name.find('\0') != std::string::npos) {
    throw Error("layer",
                "a name must have from 1 to " + std::to_string(longest_layer_name) + " bytes, none of them zero");
  }
  for (u32 i = 0; i < names.size(); ++i) {
    if (command.name == names[i].data()) return Layers{2} << i;
  }
  if (names.size() + 1 == most_layers)
    throw Error("layer", "a world has at most " + std::to_string(most_layers) + " layers");
  LayerName name{};
  std::copy(command.name.begin(), command.name.end(), name.begin());
  return Layers{2} << names.push_back(name);
}

}  // namespace carom::core::command
