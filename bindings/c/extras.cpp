#include "c/extras.hpp"

#include <algorithm>
#include <utility>

#include "state/engine.hpp"

namespace carom::extras {
namespace {

const core::Births& births_of(const World& world) { return core::Access::engine(world).state.births; }

class FigureList final : public DebugDraw {
 public:
  void owner(const Party& party) override { owner_ = party; }
  void circle(Vec2 center, float radius, float angle, Ink ink) override {
    figures.push_back({FigureType::Circle, ink, owner_, {center}, radius, angle});
  }
  void polygon(std::span<const Vec2> corners, float radius, Ink ink) override {
    figures.push_back({FigureType::Polygon, ink, owner_, {corners.begin(), corners.end()}, radius});
  }
  void line(Vec2 a, Vec2 b, float radius, Ink ink) override {
    figures.push_back({FigureType::Line, ink, owner_, {a, b}, radius});
  }
  void point(Vec2 position, Ink ink) override { figures.push_back({FigureType::Point, ink, owner_, {position}}); }

  std::vector<Figure> figures;

 private:
  Party owner_;
};

template <class Callback>
Callback given(const char* name, Callback callback) {
  if (!callback) throw Error(name, "must be given");
  return callback;
}

}  // namespace

std::uint32_t body_timeline(const World& world, BodyId body) { return births_of(world).timeline_of(body); }
std::uint32_t collider_timeline(const World& world, ColliderId collider) {
  return births_of(world).timeline_of(collider);
}
std::uint32_t joint_timeline(const World& world, JointId joint) { return births_of(world).timeline_of(joint); }
std::uint32_t rope_timeline(const World& world, RopeId rope) { return births_of(world).timeline_of(rope); }
std::uint32_t animation_timeline(const World& world, AnimationId animation) {
  return births_of(world).timeline_of(animation);
}
std::uint32_t emitter_timeline(const World& world, EmitterId emitter) { return births_of(world).timeline_of(emitter); }
std::uint32_t timer_timeline(const World& world, TimerId timer) { return births_of(world).timeline_of(timer); }
std::uint32_t fluid_timeline(const World& world, FluidId fluid) { return births_of(world).timeline_of(fluid); }
std::uint32_t soft_body_timeline(const World& world, SoftBodyId soft_body) {
  return births_of(world).timeline_of(soft_body);
}

std::vector<std::uint32_t> body_timelines(const World& world, std::span<const BodyId> bodies) {
  std::vector<std::uint32_t> timelines;
  timelines.reserve(bodies.size());
  for (const BodyId body : bodies) timelines.push_back(body_timeline(world, body));
  return timelines;
}

std::vector<Figure> figures(const World& world, const DrawOptions& options) {
  FigureList list;
  debug_draw(world, list, options);
  return std::move(list.figures);
}

PuppetStage* puppet_stage(Scene& scene) { return scene.puppet() ? &scene.puppet()->stage : nullptr; }

std::optional<PuppetPose> puppet_pose(const Scene& scene) {
  const Puppet* const puppet = scene.puppet();
  return puppet ? std::optional(puppet->marionette.pose(puppet->stage)) : std::nullopt;
}

std::vector<StageTime> StageTimer::take() {
  running_.reset();
  return std::exchange(sums_, {});
}

void StageTimer::stage(const char* name) {
  const auto now = std::chrono::steady_clock::now();
  if (running_) sums_[*running_].seconds += std::chrono::duration<double>(now - since_).count();
  since_ = now;
  running_.reset();
  if (name == nullptr) return;
  const auto index = static_cast<std::size_t>(std::ranges::find(sums_, name, &StageTime::name) - sums_.begin());
  if (index == sums_.size()) sums_.push_back({name});
  running_ = index;
}

HostAllocator::HostAllocator(Allocate allocate, Deallocate deallocate)
    : allocate_(given("allocate", std::move(allocate))), deallocate_(given("deallocate", std::move(deallocate))) {}

void* HostAllocator::allocate(std::size_t bytes, std::size_t alignment) { return allocate_(bytes, alignment); }

void HostAllocator::deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
  try {
    deallocate_(memory, bytes, alignment);
  } catch (
      const std::exception&) {  // NOLINT(bugprone-empty-catch): destructors call this, and could do nothing about it
  }
}

HostTasks::HostTasks(StartTasks start, FinishTasks finish)
    : start_(given("start", std::move(start))), finish_(given("finish", std::move(finish))) {}

// A step cannot stop halfway, and needs no task to finish its work. So a host's failure to start them is passed over.
void HostTasks::start(void (*task)(void*), void* context, int count) {
  task_ = task;
  context_ = context;
  try {
    start_(this, count);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

void HostTasks::finish() {
  try {
    finish_();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

void run_task(void* task) {
  if (task == nullptr) throw Error("task", "must not be null");
  const HostTasks& tasks = *static_cast<HostTasks*>(task);
  tasks.task_(tasks.context_);
}

}  // namespace carom::extras
