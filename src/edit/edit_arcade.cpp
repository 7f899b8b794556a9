// The commands on arcade bodies and one-way platforms.
#include "arcade/medium.hpp"
#include "base/checks.hpp"
#include "bodies/filters.hpp"
#include "collision/queries/queries.hpp"
#include "dynamics/islands/activity.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"

namespace carom::core {

namespace {

/// For rates, in 1/s, and for times in seconds.
constexpr float most_rate = 1e6f;

void check_optional(const char* argument, std::optional<float> value, float most) {
  if (value) check_between(argument, *value, 0, most);
}

void check_car(const Car& car, const Tolerances& tolerances) {
  check_optional("car.engine_power", car.engine_power, tolerances.range);
  check_within("car.turn_rate", car.turn_rate, top_spin);
  check_between("car.grip", car.grip, 0, most_rate);
  check_between("car.drag", car.drag, 0, most_rate);
  check_within("car.throttle", car.throttle, 1);
  check_within("car.steering", car.steering, 1);
  check_between("car.skid_speed", car.skid_speed, 0, tolerances.top_speed);
}

void check_character(const Character& character, const Tolerances& tolerances) {
  constexpr float steepest = 85.01f * pi / 180;
  if (!(character.max_slope >= 0 && character.max_slope <= steepest)) {
    throw Error("character.max_slope", "must be from 0 to 85 degrees");
  }
  check_between("character.step_height", character.step_height, 0, tolerances.range);
  check_between("character.snap", character.snap, 0, tolerances.range);
  check_between("character.corner_correction", character.corner_correction, 0, tolerances.range);
  check_optional("character.push_force", character.push_force, largest_amount);
}

void check_platformer(const Platformer& platformer, const Tolerances& tolerances) {
  check_optional("platformer.run_speed", platformer.run_speed, tolerances.top_speed);
  check_optional("platformer.jump_height", platformer.jump_height, tolerances.range);
  check_between("platformer.run_up_time", platformer.run_up_time, 0, most_rate);
  check_between("platformer.stop_time", platformer.stop_time, 0, most_rate);
  check_between("platformer.air_control", platformer.air_control, 0, 100);
  check_between("platformer.jump_cut", platformer.jump_cut, 0, 1);
  check_between("platformer.coyote_time", platformer.coyote_time, 0, most_rate);
  check_between("platformer.jump_buffer", platformer.jump_buffer, 0, most_rate);
  check_between("platformer.wall_jump", platformer.wall_jump.x, 0, tolerances.top_speed);
  check_between("platformer.wall_jump", platformer.wall_jump.y, 0, tolerances.top_speed);
  check_between("platformer.wall_jump_time", platformer.wall_jump_time, 0, most_rate);
  check_between("platformer.climb_speed", platformer.climb_speed, 0, 100);
  check_between("platformer.crouch_speed", platformer.crouch_speed, 0, 100);
  check_between("platformer.crouch_depth", platformer.crouch_depth, 0, tolerances.range);
  check_between("platformer.swim_speed", platformer.swim_speed, 0, 100);
  check_between("platformer.stroke", platformer.stroke, 0, 100);
  check_between("platformer.pump", platformer.pump, 0, 100);
  check_between("platformer.slip_friction", platformer.slip_friction, 0, largest_amount);
}

// Clears the stored forces of the body's contacts, since a one-way contact that bore a load would catch it again.
void unload_one_way_contacts(Edit& edit, u32 body) {
  for (const Array<Pair>* list : {&edit.pairs.awake, &edit.pairs.roused}) {
    for (const Pair& pair : *list) {
      const bool is_own = edit.objects.colliders[pair.a].owner == body || edit.objects.colliders[pair.b].owner == body;
      if (!is_own || pair.contact == none) continue;
      for (ContactPoint& point : edit.pairs.contacts[pair.contact].points) point.force = 0;
    }
  }
}

// Gives the body its support's downward speed, or a descending platform would leave it behind and catch it again.
void sink_with_support(Objects& objects, u32 body, float up) {
  const ArcadeBody& arcade = objects.arcade[objects.bodies[body].arcade];
  if (!objects.bodies.holds(arcade.status.support.body) || keeps_speed_of_support(objects, arcade)) return;
  const u32 support = objects.bodies[arcade.status.support.body.index].awake_body;
  if (support == none) return;
  float& speed = objects.awake_bodies[objects.bodies[body].awake_body].velocity.linear.y;
  speed = up * min(up * speed, min(up * objects.awake_bodies[support].velocity.linear.y, 0));
}

}  // namespace

void check_arcade(const ArcadeDef& settings, const Tolerances& tolerances) {
  check_within("acceleration", settings.acceleration, tolerances.range);
  check_within("thrust", settings.thrust, tolerances.range);
  check_optional("max_speed", settings.max_speed, tolerances.top_speed);
  check_optional("max_fall_speed", settings.max_fall_speed, tolerances.top_speed);
  check_optional("wall_slide_speed", settings.wall_slide_speed, tolerances.top_speed);
  check_optional("impact_threshold", settings.impact_threshold, largest_amount);
  check_within("attachment", settings.attachment.value_or(Vec2{}), tolerances.range);
  if (settings.car) check_car(*settings.car, tolerances);
  if (settings.character) check_character(*settings.character, tolerances);
  if (settings.platformer) check_platformer(*settings.platformer, tolerances);
  if (settings.car && (settings.character || settings.platformer)) throw Error("car", "cannot also be a character");
}

ArcadeBody& arcade_record(Objects& objects, u32 body) {
  if (objects.bodies[body].arcade == none) {
    objects.arcade.push_back({.body = body});
    objects.bodies.edit(body).arcade = objects.arcade.size() - 1;
  }
  return objects.arcade[objects.bodies[body].arcade];
}

void remove_arcade_record(Objects& objects, u32 body) {
  const u32 index = objects.bodies[body].arcade;
  if (index == none) return;
  const ArcadeBody last = objects.arcade.pop_back();
  if (index == objects.arcade.size()) return;
  objects.arcade[index] = last;
  objects.bodies.edit(last.body).arcade = index;
}

void check_containment(const Objects& objects, const ColliderDef& collider, bool on_arcade_body, Vec2 center,
                       float scale) {
  const Circle* circle = std::get_if<Circle>(&collider.shape);
  const bool contains = collider.response == Response::Contain;
  if (circle == nullptr || collider.trigger || !(contains || (on_arcade_body && objects.any_container))) return;
  const float radius = scale * circle->radius;
  search_colliders(objects, grown({center, center}, radius), [&](u32 index) {
    const ColliderRecord& other = objects.colliders[index];
    const Piece& piece = other.outline.piece;
    if (piece.kind != PieceKind::Circle || other.is_trigger()) return;
    const float apart = length(apply(frame_of(objects, other), piece.frame.position) - center);
    const bool holds_other = contains && objects.bodies[other.owner].is_arcade() &&
                             (other.mask & collider.layer) != 0 && other.response != Response::Contain;
    const bool is_held = !contains && other.response == Response::Contain && (collider.mask & other.layer) != 0;
    if ((holds_other && apart <= radius && piece.radius >= radius) ||
        (is_held && apart <= piece.radius && radius >= piece.radius)) {
      throw Error("shape", "a ball must be smaller than the container that it is in");
    }
  });
}

namespace command {

void execute(Edit& edit, const SetArcade& command) {
  const u32 body = index_of(edit.objects, command.body);
  check_arcade(command.settings, edit.objects.tolerances);
  ArcadeBody& arcade = arcade_record(edit.objects, body);
  if (arcade.settings == command.settings) return;
  const bool was_movable = arcade.is_movable();
  if (edit.objects.bodies[body].is_arcade()) wake_free(edit, body);
  arcade.settings = command.settings;
  refresh_awake_body(edit.objects, body);
  if (arcade.is_movable() != was_movable && edit.objects.bodies[body].is_arcade()) {
    for_each_joint(edit.objects, body, [&](u32 joint, u32) {
      derive_joint(edit.objects, joint);
      wake_joint(edit, joint);
    });
  }
  edit.objects.any_platformer |= arcade.settings.platformer.has_value();
  if (arcade.settings.platformer) return;
  arcade.status.climbing = false;
  if (std::exchange(arcade.status.crouching, false)) stand_up(edit, arcade);
}

void execute(Edit& edit, const Control& command) {
  const u32 index = edit.objects.bodies[index_of(edit.objects, command.body)].arcade;
  if (index == none || !edit.objects.arcade[index].settings.platformer)
    throw Error("body", "has no platformer to control");
  check_within("move", command.input.move, 1);
  const PlatformerInput& now = command.input;
  const PlatformerInput old = std::exchange(edit.objects.arcade[index].platformer.input, now);
  if (now.move != old.move || now.jump != old.jump || now.up != old.up || now.down != old.down)
    wake_free(edit, command.body.index);
}

void execute(Edit& edit, const SetSupport& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  const u32 support = command.support ? objects.bodies[index_of(objects, command.support, "support")].owner : none;
  if (objects.bodies[body].type != BodyType::Arcade) throw Error("body", "only an arcade body takes a support");
  if (support == body) throw Error("support", "must be another body");
  ArcadeBody& arcade = arcade_record(objects, body);
  if (support == none && !arcade.support_given) return;
  wake_free(edit, body);
  arcade.support_given = support != none;
  if (support != none && arcade.status.support.body == objects.bodies.id_of(support)) return;
  arcade.status.support = {objects.bodies.id_of(support), {}, support == none ? 0 : objects.bodies[support].tag};
  arcade.status.support_point = origin_of(objects, body).position;
  arcade.status.support_normal = arcade.belt = {};
}

// The body is moved a little deeper into the platform than the depth at which a platform catches a body.
bool execute(Edit& edit, const DropThrough& command) {
  Objects& objects = edit.objects;
  const u32 body = index_of(objects, command.body);
  const BodyRecord& record = objects.bodies[body];
  if (!record.is_free()) return false;
  const Vec2 position = origin_of(objects, body).position;
  const float up = record.is_arcade() ? head_of(objects, objects.arcade[record.arcade], edit.list) : up_of(objects);
  const float depth = 1.5f * max(objects.tolerances.margin, 2 * objects.tolerances.overlap_at(position));
  const Vec2 drop{0, -up * depth};
  const bool is_free = plan_slide(objects, body, drop, {}, OneWay::Passes).hits.empty();
  if (!is_free || plan_slide(objects, body, drop, {}).hits.empty() ||
      !(abs(position.x) + abs(position.y) < 0.5f * objects.tolerances.range))
    return false;
  execute(edit, SetPosition{command.body, position + drop, false});
  unload_one_way_contacts(edit, body);
  if (objects.bodies[body].is_arcade()) sink_with_support(objects, body, up);
  return true;
}

}  // namespace command

}  // namespace carom::core
