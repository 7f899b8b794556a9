// The arcade bodies' part in a step, in the order in which it is called.
//
// They move before the rigid bodies, against kinematic ones that are on their way and dynamic ones where they are. To
// the solver they are then kinematic, but for the characters that are coupled to it. Afterwards they follow what they
// ride, leave overlaps and take stock.
#pragma once

#include "arcade/movement.hpp"

namespace carom::core {

void move_arcade_bodies(const ArcadeJob& job, bool any_tether);
/// A swept correction, for what comes between those two.
void shift_arcade_body(const ArcadeJob& job, u32 index, Point shift, bool passes_circles = false);
/// Pushes circles apart, and gives the awake bodies the velocities that take them along their movements.
void launch_arcade_bodies(const ArcadeJob& job);
/// Sees that what moves is found in the tree anywhere on its way, since the broad phase takes such room away.
void announce_paths(const ArcadeJob& job);
/// Gives their turns to the arcade bodies that have woken since the others had theirs.
void move_latecomers(const ArcadeJob& job);
/// Once the awake bodies have moved: gives them their exact poses, and their own velocities again.
void land_arcade_bodies(const ArcadeJob& job);
/// Once the proxies have followed. Answers whether one has left its fat box.
bool settle_arcade_bodies(const ArcadeJob& job);
void report_arcade_bodies(const ArcadeJob& job);
/// Leaves all in the order of their types.
void add_arcade_events(ArcadeWorkspace& workspace, Array<Event>& events);

}  // namespace carom::core
