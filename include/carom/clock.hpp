// Turns the times between frames into steps.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "carom/world.hpp"

namespace carom {

struct ClockDef {
  /// Steps a second, from 1 to 100,000.
  double rate = 60;
  /// The most steps in one frame. Time beyond them is forgotten, so a hitch never makes the game run fast after it.
  int max_steps = 8;
  /// Takes one step a frame instead, as long as the frame but at most 0.1 s. Results then depend on the frame rate.
  bool variable = false;
  /// Keeps `Clock::moved_bodies`, at the cost of reading the moved poses after every step.
  bool list_moved = false;
};

/// Told the length of the step that is due. It may edit the world: a force lasts one step, so apply it here.
using StepCallback = std::function<void(float dt)>;

class Clock {
 public:
  explicit Clock(const ClockDef& definition = {});

  /// Steps the world for a frame that took `seconds`, and returns how many steps that was. A frame as long as a step
  /// always gives exactly one. If a callback throws, the rest of the frame is forgotten and `events` holds the events
  /// of the steps that were made.
  int advance(World& world, double seconds, const StepCallback& before_step = {});
  /// The same for a game that makes its own steps, as through a `Rollback` or a `Scene`, or by rewinding: calls `step`
  /// for each that is due. `events` and `moved_bodies` are then empty.
  int pace(double seconds, const StepCallback& step);

  /// Those of every step of the last frame, in order, without `Stay`. Valid until the next frame.
  [[nodiscard]] std::span<const Event> events() const { return events_; }
  /// How far the frame is between the last two steps, from 0 to 1. Always 1 with variable steps.
  [[nodiscard]] float fraction() const;
  /// Where to draw a body in this frame.
  [[nodiscard]] Pose pose(const Body& body) const { return body.interpolated_pose(fraction()); }
  /// Where to draw every body that may have moved since the frame before, in the order of their ids: after a restore
  /// or a `shift_origin`, all. Valid until the next frame. Throws without `ClockDef::list_moved`.
  [[nodiscard]] std::span<const MovedBody> moved_bodies() const;

  /// Game seconds for each real one, from 0 to a million. Fixed steps keep their length, and come more or less often.
  void set_time_scale(double scale);
  [[nodiscard]] double time_scale() const { return time_scale_; }
  /// While paused, frames make no steps and their time is forgotten.
  void set_paused(bool paused) { paused_ = paused; }
  [[nodiscard]] bool paused() const { return paused_; }

 private:
  int take_fixed_steps(double seconds);
  float take_variable_step(double seconds);
  void step_world(World& world, float dt);
  void note_outside_change(const World& world);
  void list_moved(const World& world);

  ClockDef definition_;
  double time_scale_ = 1;
  /// Time that is not stepped yet: in steps if they are fixed, and else in seconds.
  double unspent_ = 0;
  bool paused_ = false;
  bool advancing_ = false;
  std::vector<Event> events_;
  std::vector<MovedBody> moved_;
  /// What moved in the steps before the last.
  std::vector<BodyId> moved_earlier_;
  /// The world's, which starts at 1, as last seen. Another means that it was restored, shifted, or stepped by others.
  std::uint64_t version_ = 1;
};

}  // namespace carom
