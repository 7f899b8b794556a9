// What the bindings have beyond the public headers: timelines, and forms of what C++ does by inheritance.
#pragma once

#include <chrono>

#include "carom/carom.hpp"
#include "carom/picture.hpp"
#include "carom/scene.hpp"

namespace carom::extras {

/// How many restores the world had been through when the thing was made. A restore gives the ids of the future that it
/// cancels again, and this tells the new thing from the old. It is neither hashed nor saved.
[[nodiscard]] std::uint32_t body_timeline(const World& world, BodyId body);
[[nodiscard]] std::uint32_t collider_timeline(const World& world, ColliderId collider);
[[nodiscard]] std::uint32_t joint_timeline(const World& world, JointId joint);
[[nodiscard]] std::uint32_t rope_timeline(const World& world, RopeId rope);
[[nodiscard]] std::uint32_t animation_timeline(const World& world, AnimationId animation);
[[nodiscard]] std::uint32_t emitter_timeline(const World& world, EmitterId emitter);
[[nodiscard]] std::uint32_t timer_timeline(const World& world, TimerId timer);
[[nodiscard]] std::uint32_t fluid_timeline(const World& world, FluidId fluid);
[[nodiscard]] std::uint32_t soft_body_timeline(const World& world, SoftBodyId soft_body);
/// `body_timeline` for each of the bodies.
[[nodiscard]] std::vector<std::uint32_t> body_timelines(const World& world, std::span<const BodyId> bodies);

enum class FigureType : std::uint8_t {
  /// About its one point.
  Circle,
  /// Convex, winding by positive angles, and grown by `radius`.
  Polygon,
  /// A capsule where `radius` is not 0.
  Line,
  /// A mark whose size is the renderer's choice.
  Point,
};

/// In world coordinates.
struct Figure {
  FigureType type = FigureType::Point;
  Ink ink = Ink::Static;
  /// Only for a piece of a shape.
  Party owner{};
  std::vector<Vec2> points{};
  float radius = 0;
  /// Of a circle's body, so that rolling can be shown.
  float angle = 0;
};

/// What the simulation sees, for the game's own renderer. Shapes come first.
[[nodiscard]] std::vector<Figure> figures(const World& world, const DrawOptions& options = {});

/// Missing in a scene without a puppet.
[[nodiscard]] PuppetStage* puppet_stage(Scene& scene);
[[nodiscard]] std::optional<PuppetPose> puppet_pose(const Scene& scene);

struct StageTime {
  std::string name{};
  double seconds = 0;
};

/// Times the stages of each step of one world, as its `Runtime::profiler`.
class StageTimer final : public Profiler {
 public:
  /// The sums since the last call, in the order in which the stages first ran.
  std::vector<StageTime> take();
  void stage(const char* name) override;

 private:
  std::vector<StageTime> sums_;
  std::optional<std::size_t> running_;
  std::chrono::steady_clock::time_point since_;
};

/// Answers null when there is no memory.
using Allocate = std::function<void*(std::size_t bytes, std::size_t alignment)>;
using Deallocate = std::function<void(void* memory, std::size_t bytes, std::size_t alignment)>;

/// A host's own memory. It is called from several threads, and must outlive every world and snapshot that uses it.
class HostAllocator final : public Allocator {
 public:
  HostAllocator(Allocate allocate, Deallocate deallocate);
  void* allocate(std::size_t bytes, std::size_t alignment) override;
  void deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;

 private:
  Allocate allocate_;
  Deallocate deallocate_;
};

/// Arranges for `run_task(task)` to be called `count` times.
using StartTasks = std::function<void(void* task, int count)>;
/// Returns once all of those calls have returned.
using FinishTasks = std::function<void()>;

/// A host's own threads. A step starts tasks at most once, and then finishes them. It does whatever work they leave, so
/// they may start late, run one after another, or run only while it waits for them.
class HostTasks final : public TaskSystem {
 public:
  HostTasks(StartTasks start, FinishTasks finish);
  void start(void (*task)(void* context), void* context, int count) override;
  void finish() override;

 private:
  friend void run_task(void* task);
  StartTasks start_;
  FinishTasks finish_;
  void (*task_)(void*) = nullptr;
  void* context_ = nullptr;
};

void run_task(void* task);

}  // namespace carom::extras
