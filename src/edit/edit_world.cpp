// The commands on a world as a whole.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/structure.hpp"
#include "geometry/distance.hpp"
#include "geometry/face_contact.hpp"
#include "state/engine.hpp"

namespace carom::core::command {

namespace {

void wake_all(Edit& edit) {
  Objects& objects = edit.objects;
  for (AwakeBody& awake_body : objects.awake_bodies) awake_body.stir();
  if (!std::exchange(objects.any_asleep, false)) return;
  for (u32 body = 0; body < objects.bodies.end(); ++body) {
    if (objects.bodies[body].slot.occupied() && objects.bodies[body].awake_body == none) wake_free(edit, body);
  }
}

void blast(Edit& edit, const Explosion& explosion, u32 collider) {
  const ColliderRecord& record = edit.objects.colliders[collider];
  const Transform frame = frame_of(edit.objects, record);
  Gap nearest;
  for (const Piece& piece : record.outline.pieces()) {
    const Gap gap = gap_between(explosion.center, piece, frame);
    if (gap.distance < nearest.distance) nearest = gap;
  }
  const auto distance = static_cast<float>(nearest.distance);
  if (distance >= explosion.radius) return;
  const Vec2 point = distance > 0 ? narrow(nearest.on_b) : apply(frame, record.outline.area.centroid);
  const Vec2 direction = normalized(point - explosion.center);
  const Vec2 across = perpendicular(direction);
  Vec2 reach{-huge, -huge};
  for (const Piece& piece : record.outline.pieces()) {
    const Hull core = placed_core(piece, {{}, frame.rotation});
    reach = max(reach, {support(core, across) + piece.radius, support(core, -across) + piece.radius});
  }
  const float size = explosion.impulse_per_length * (reach.x + reach.y) * (1 - max(distance, 0) / explosion.radius);
  const float bound = edit.objects.tolerances.range;
  execute(edit, ApplyImpulse{edit.objects.bodies.id_of(record.owner),
                             clamp(size, -0.5f * largest_amount, 0.5f * largest_amount) * direction,
                             min(max(point, {-bound, -bound}), {bound, bound}), 0});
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

void execute(Edit& edit, const Explode& command) {
  const Objects& objects = edit.objects;
  const Explosion& explosion = command.explosion;
  check_within("center", explosion.center, objects.tolerances.range);
  check_between("radius", explosion.radius, objects.tolerances.smallest, objects.tolerances.range);
  check_within("impulse_per_length", explosion.impulse_per_length, largest_amount);
  edit.list.clear();
  search_colliders(objects, grown({explosion.center, explosion.center}, explosion.radius), [&](u32 index) {
    const ColliderRecord& collider = objects.colliders[index];
    if (!collider.is_trigger() && (collider.layer & explosion.mask) != 0 && objects.bodies[collider.owner].is_free()) {
      edit.list.push_back(index);
    }
  });
  sort_items(edit.list);
  for (const u32 collider : edit.list) blast(edit, explosion, collider);
}

}  // namespace carom::core::command
