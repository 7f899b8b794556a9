// Keeps derived data up to date when objects, colliders and joints are edited.
#pragma once

#include "edit/commands.hpp"

namespace carom::core {

enum class Cause : u8 {
  /// The object has just been made. Static objects added before the first step are the level, and stay at rest.
  Added,
  /// The object's type, parent or enabled flag changed. Everything keeps its pose.
  Role,
  /// The object was moved, and its descendants move with it.
  Moved,
  /// The object was scaled, and its descendants are moved and resized.
  Scaled,
};

struct Role {
  u32 anchor;
  u32 owner;
};

/// What an object's anchor and owner must be, given those of its parent.
Role role_of(const Objects& objects, u32 body);

/// Call before changing an object's record. Wakes the affected bodies, and notes where its dynamic children are.
void begin_restructuring(Edit& edit, u32 root, Cause cause);

/// Call after the change. Works out the owners and poses in the subtree, with the root's origin at `origin`.
void restructure(Edit& edit, u32 root, const Transform& origin, Cause cause);

/// Brings a collider into the world or takes it out, as its holder and flags now say, and updates its box. The caller
/// then calls `refresh_owner`.
void refresh_collider(Edit& edit, u32 collider, bool reshaped, Cause cause);

/// Updates an owner's mass and what depends on it. Also accepts `none`, or an object that is no longer an owner.
void refresh_owner(Edit& edit, u32 owner);

/// Call in each step once its own early edits are done, before anything is moved.
void measure_edited_owners(Edit& edit);

/// Gives a body the hidden joints that its locks call for. The caller makes sure that the world has room for them.
void refresh_locks(Edit& edit, u32 body);

/// While one lives, an edit may wake these owners. If they were dozing, they then doze again: so a body that starts
/// asleep can still be given colliders and joints.
class Dozers {
 public:
  Dozers(Objects& objects, std::array<u32, 2> owners) : objects_(objects), owners_(owners) {
    for (u32& owner : owners_) {
      const u32 awake_body = owner == none ? none : objects.bodies[owner].awake_body;
      if (awake_body == none || !objects.awake_bodies[awake_body].is_dozing()) owner = none;
    }
  }
  Dozers(const Dozers&) = delete;
  Dozers& operator=(const Dozers&) = delete;
  ~Dozers() {
    for (const u32 owner : owners_) {
      if (owner != none) objects_.awake_bodies[objects_.bodies[owner].awake_body].quiet_time = dozing;
    }
  }

 private:
  Objects& objects_;
  std::array<u32, 2> owners_;
};

/// Stops an awake dynamic body and has it doze, if it may sleep.
void put_to_sleep(Objects& objects, u32 body);

/// Works out a joint's derived members.
void derive_joint(Objects& objects, u32 joint);

/// Wakes a joint's dynamic bodies.
void wake_joint(Edit& edit, u32 joint);

void wake_free(Edit& edit, u32 body);

/// World bounds around everything that a tile in this cell may touch.
Bounds reach_of_cell(const Objects& objects, const ColliderRecord& map, u32 cell);

/// Call before a cell changes, so that what touches its tile is told.
void depart_tile(Edit& edit, u32 collider, u32 cell);
/// Call after cells have changed within these world bounds. Wakes what is there, and no more.
void stir_near_cells(Edit& edit, u32 collider, const Bounds& cells);

/// Makes the next step decide again whether two owners collide. Either may be `none`.
void reconsider_meeting(Edit& edit, u32 a, u32 b);

/// What `AddBody` does once its checks have passed.
BodyId add_checked_body(Edit& edit, const BodyDef& def, std::span<const ColliderDef> colliders);

/// Stops a body and switches it off. It is detached from its parent, or it would become part of the body above.
void set_aside(Edit& edit, u32 body);

/// The caller then calls `refresh_owner`.
void remove_collider(Edit& edit, u32 collider);
void remove_joint(Edit& edit, u32 joint);
Event break_event_of(const Objects& objects, u32 joint, Vec2 point);

/// Checks a collider's definition, and adds one. The caller then calls `refresh_collider`.
void check_collider(const ColliderDef& collider, const Tolerances& tolerances);
void check_collider_count(const Objects& objects, std::span<const ColliderDef> colliders);
void check_material(const Material& material, const Tolerances& tolerances);
u32 attach_collider(Objects& objects, u32 holder, const ColliderDef& collider, GridRole role = GridRole::Plain);

}  // namespace carom::core
