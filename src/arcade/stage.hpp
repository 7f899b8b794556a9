// The arcade bodies' part in a step, in the order in which it is called.
//
// Arcade bodies move before the rigid bodies. They are swept against the motion of kinematic bodies, and against
// dynamic bodies at their current poses. To the solver they are then kinematic, except for the characters that are
// coupled to it. Afterwards they follow their mounts, resolve overlaps and update their status.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

void move_arcade_bodies(const ArcadeJob& job, bool any_tether);
/// A swept correction, for use between `move_arcade_bodies` and `launch_arcade_bodies`.
void shift_arcade_body(const ArcadeJob& job, u32 index, Point shift, bool passes_circles = false);
/// Pushes circles apart, and gives the awake bodies the velocities that take them along their movements.
void launch_arcade_bodies(const ArcadeJob& job);
/// Makes each moving body's fat box cover its whole path, since the broad phase shrinks fat boxes again.
void announce_paths(const ArcadeJob& job);
/// Moves the arcade bodies that have woken since the others moved.
void move_latecomers(const ArcadeJob& job);
/// Once the awake bodies have moved: gives the arcade bodies their exact poses, and restores their own velocities.
void land_arcade_bodies(const ArcadeJob& job);
/// Call after `follow_proxies`. Returns whether a proxy has left its fat box.
bool settle_arcade_bodies(const ArcadeJob& job);
void report_arcade_bodies(const ArcadeJob& job, Array<Event>& hits);
/// Leaves all events sorted by type.
void add_arcade_events(ArcadeWorkspace& workspace, Array<Event>& events);

}  // namespace carom::core
