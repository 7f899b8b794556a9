// Runs the platformers, which ask about the world around them and edit their own colliders.
#include "arcade/characters/footing.hpp"
#include "arcade/characters/platformer.hpp"
#include "arcade/stage.hpp"
#include "arcade/sweeps/neighbourhood.hpp"
#include "base/sort.hpp"
#include "collision/queries/queries.hpp"
#include "edit/arcade_edits.hpp"
#include "edit/structure.hpp"
#include "state/engine.hpp"
#include "state/workspace.hpp"
#include "step/arcade_stages.hpp"

namespace carom::core {

namespace {

AwakeBody& own_awake_body(Objects& objects, const ArcadeBody& arcade) {
  return objects.awake_bodies[objects.bodies[arcade.body].awake_body];
}

class Host final : public PlatformerHost {
 public:
  Host(Edit& edit, ArcadeBody& arcade)
      : velocity(own_awake_body(edit.objects, arcade).velocity.linear),
        edit_(edit),
        objects_(edit.objects),
        arcade_(arcade),
        up_(head_of(objects_, arcade, edit.list)) {}

  /// A copy, since an edit may relocate the awake bodies in memory.
  Vec2 velocity;

  bool drop_through() override {
    const bool dropped = execute(edit_, command::DropThrough{objects_.bodies.id_of(arcade_.body)});
    if (dropped) velocity.y = own_awake_body(objects_, arcade_).velocity.linear.y;
    return dropped;
  }

  bool set_crouching(bool crouching) override { return crouching ? lower() : raise(); }

  void push_off_wall(Vec2 side, Vec2 change) override {
    const Slide slide = plan_slide(objects_, arcade_.body, objects_.tolerances.release * side, {});
    if (slide.hits.empty()) return;
    const u32 wall = objects_.colliders[slide.hits[0].collider.index].owner;
    if (!objects_.bodies[wall].is_dynamic()) return;
    wake_free(edit_, wall);
    recoil(objects_.awake_bodies[objects_.bodies[wall].awake_body], slide.hits[0].point, change,
           objects_.bodies[arcade_.body].mass);
  }

 private:
  bool lower() {
    const u32 collider = crouching_collider(objects_, arcade_.body);
    if (collider == none) return false;
    const ColliderRecord& now = objects_.colliders[collider];
    const float stretch = objects_.bodies[arcade_.body].stretch.y.y;

    const float head = stretch * origin_of(objects_, arcade_.body).rotation.c < 0 ? -up_ : up_;
    const bool is_box = now.source.kind == ShapeKind::Box;
    const float spare = is_box ? now.source.a.y - 2 * now.source.radius - 10 * objects_.tolerances.smallest
                               : abs(now.source.a.y - now.source.b.y) - 10 * objects_.tolerances.smallest;
    const float depth = min(arcade_.settings.platformer->crouch_depth / abs(stretch), spare);
    if (!(depth > 0)) return false;
    PlatformerState& state = arcade_.platformer;
    state.standing_a = now.source.a;
    state.standing_b = now.source.b;
    state.standing_offset = now.offset;
    ColliderRecord& record = objects_.colliders.edit(collider);
    if (is_box) {
      record.source.a.y -= depth;
      record.offset.y -= 0.5f * head * depth;
    } else {
      (record.source.a.y * head > record.source.b.y * head ? record.source.a : record.source.b).y -= head * depth;
    }
    refresh_collider(edit_, collider, true, Cause::Role);
    refresh_owner(edit_, arcade_.body);
    return true;
  }

  bool raise() {
    const u32 collider = lowered_collider(objects_, arcade_);
    if (collider == none) return true;
    const ShapeSource& now = objects_.colliders[collider].source;
    const PlatformerState& state = arcade_.platformer;
    const float depth = abs(objects_.bodies[arcade_.body].stretch.y.y) *
                        (abs(state.standing_a.y - now.a.y) + abs(state.standing_b.y - now.b.y));
    // Without this slack, standing up flush with a ceiling would count as a hit at the end of the sweep.
    const float slack = 0.5f * objects_.tolerances.overlap_at(origin_of(objects_, arcade_.body).position);
    if (!plan_slide(objects_, arcade_.body, {0, up_ * (depth - slack)}, {}).hits.empty()) return false;
    stand_up(edit_, arcade_);
    return true;
  }

  Edit& edit_;
  Objects& objects_;
  ArcadeBody& arcade_;
  float up_;
};

}  // namespace

void control_platformers(Edit& edit, float dt) {
  Objects& objects = edit.objects;
  if (objects.settings.mode == Mode::Detect) return;
  Array<u64>& bodies = edit.engine.workspace->arcade.keys;
  bodies.clear();
  for (const AwakeBody& awake_body : objects.awake_bodies) {
    if (awake_body.flags.has(AwakeBodyFlag::Character) &&
        objects.arcade[objects.bodies[awake_body.body].arcade].settings.platformer)
      bodies.push_back(awake_body.body);
  }
  sort_items(bodies);
  for (const u64 key : bodies) {
    const auto body = static_cast<u32>(key);
    ArcadeBody& arcade = objects.arcade[objects.bodies[body].arcade];
    Host host(edit, arcade);
    control_platformer(objects, arcade, medium_of(objects, arcade, dt, edit.list), host, dt, host.velocity);
    own_awake_body(objects, arcade).velocity.linear = host.velocity;
  }
}

}  // namespace carom::core
