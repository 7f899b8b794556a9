// The world: owns every body and steps them.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "carom/animation.hpp"
#include "carom/body.hpp"
#include "carom/cable.hpp"
#include "carom/fluid.hpp"
#include "carom/joint.hpp"
#include "carom/particles.hpp"
#include "carom/rope.hpp"
#include "carom/runtime.hpp"
#include "carom/snapshot.hpp"
#include "carom/soft_body.hpp"
#include "carom/timer.hpp"

namespace carom {

enum class Up : std::uint8_t { PositiveY, NegativeY };

enum class Mode : std::uint8_t {
  Simulate,
  /// Events and queries work, and dynamic bodies stay where they are put.
  Detect,
};

struct WorldDef {
  /// Every tolerance scales with it.
  float units_per_meter = 1;
  Up up = Up::PositiveY;
  Vec2 gravity{0, -9.8f};
  bool can_sleep = true;
  Mode mode = Mode::Simulate;
  /// The world repeats along x, for the bodies whose `wrap.mode` is `World`.
  std::optional<Limits> wrap_x{};
  /// Solids that collide faster than this give a `Hit` event. Otherwise 1 m/s.
  std::optional<float> hit_speed{};
  Mix friction_mix = Mix::Average;
  Mix restitution_mix = Mix::Max;
};

inline constexpr WorldDef meters{};
inline constexpr WorldDef pixels{.units_per_meter = 100, .up = Up::NegativeY, .gravity = {0, 980}};

/// An impulse away from `center` on every dynamic collider within `radius`, fading linearly to nothing there.
struct Explosion {
  Vec2 center{};
  float radius = 0;
  /// For each unit of a collider's width as seen from the centre. A negative one pulls.
  float impulse_per_length = 0;
  Layers mask = all_layers;
  /// The layers on which static and kinematic solids shield what is behind them.
  Layers cover = 0;
};

struct MovedBody {
  BodyId body{};
  Tag tag = 0;
  Pose pose{};
};

struct Statistics {
  std::size_t bodies = 0;
  std::size_t awake = 0;
  std::size_t colliders = 0;
  std::size_t joints = 0;
  /// Those solved in the last step.
  std::size_t contacts = 0;
  /// Held from the allocator, together with the world's snapshots and forks.
  std::size_t bytes = 0;
  int lanes = 1;
  int threads = 1;
  /// Awake colliders that were in thinned crowds in the last step, and so met only a few of each other.
  std::size_t crowded = 0;
  /// Where the solver's budgets bit in the last step. Joints that were too many in one island to be solved directly.
  std::size_t iterated_joints = 0;
  /// Bodies that have taken so many blows of late that further ones are solved only roughly.
  std::size_t battered_bodies = 0;
  /// Islands that were too large for the sub-steps that their load calls for, or to have their overlaps parted gently.
  std::size_t soft_islands = 0;
};

/// Any number of threads may call the `const` functions at once, while none edits or steps.
/// A refused call throws `Error` and leaves the world as it was.
class World {
 public:
  explicit World(const WorldDef& definition = meters, const Runtime& runtime = {});
  /// Handles follow the world when it is moved.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  Body add(const BodyDef& body);
  Body add(const BodyDef& body, const ColliderDef& collider);
  Body add(const BodyDef& body, std::initializer_list<ColliderDef> colliders);
  Body add(const BodyDef& body, const std::vector<ColliderDef>& colliders);
  Joint add_joint(const JointDef& joint);
  Rope add_rope(const RopeDef& rope);
  Animation add_path(const PathDef& path);
  Animation add_tween(const TweenDef& tween);
  Animation add_wobble(const WobbleDef& wobble);
  Emitter add_emitter(const EmitterDef& emitter);
  Timer add_timer(const TimerDef& timer);
  Fluid add_fluid(const FluidDef& fluid);
  SoftBody add_soft_body(const SoftBodyDef& soft_body);
  Cable add_cable(const CableDef& cable);

  /// The handle for an id, which may be stale.
  [[nodiscard]] Body body(BodyId id) const;
  [[nodiscard]] Collider collider(ColliderId id) const;
  [[nodiscard]] Joint joint(JointId id) const;
  [[nodiscard]] Rope rope(RopeId id) const;
  [[nodiscard]] Animation animation(AnimationId id) const;
  [[nodiscard]] Emitter emitter(EmitterId id) const;
  [[nodiscard]] Timer timer(TimerId id) const;
  [[nodiscard]] Fluid fluid(FluidId id) const;
  [[nodiscard]] SoftBody soft_body(SoftBodyId id) const;
  [[nodiscard]] std::vector<Body> bodies() const;
  [[nodiscard]] std::vector<Joint> joints() const;
  [[nodiscard]] std::vector<Rope> ropes() const;
  [[nodiscard]] std::vector<Animation> animations() const;
  [[nodiscard]] std::vector<Emitter> emitters() const;
  [[nodiscard]] std::vector<Timer> timers() const;
  [[nodiscard]] std::vector<Fluid> fluids() const;
  [[nodiscard]] std::vector<SoftBody> soft_bodies() const;

  [[nodiscard]] WorldDef definition() const;
  [[nodiscard]] Vec2 gravity() const;
  [[nodiscard]] bool can_sleep() const;
  [[nodiscard]] Mode mode() const;
  [[nodiscard]] float hit_speed() const;
  [[nodiscard]] Mix friction_mix() const;
  [[nodiscard]] Mix restitution_mix() const;
  void set_gravity(Vec2 gravity);
  void set_can_sleep(bool can_sleep);
  void set_mode(Mode mode);
  void set_hit_speed(float speed);
  void set_friction_mix(Mix mix);
  void set_restitution_mix(Mix mix);
  /// Makes `origin` the origin: every position in the world has it subtracted. Nothing wakes, and interpolation goes
  /// on.
  void shift_origin(Vec2 origin);
  /// The bit of a named layer, made on first use. "default" is `default_layer`, and there are 64 at most.
  Layers layer(std::string_view name);
  /// Keeps two bodies from meeting, or lets them meet again.
  void ignore(BodyId a, BodyId b, bool ignored = true);
  void explode(const Explosion& explosion);
  /// Takes a shape out of every breakable collider on the layers in `mask`. What comes loose is a new body.
  Cut carve(const Shape& shape, Pose pose, Layers mask = all_layers);
  /// Adds a shape to one breakable collider that it overlaps: the first static one, or else the first of all.
  Cut fill(const Shape& shape, Pose pose, Layers mask = all_layers);
  /// Cuts the breakable bodies wherever the stroke passes right through them.
  Cut slice(Vec2 from, Vec2 to, Layers mask = all_layers);
  /// If it throws, the step is finished and the exception then leaves `step`.
  void set_pre_solve(PreSolveCallback callback);

  /// Advances by `dt` seconds, from a microsecond to one second. 0 does nothing but clear the events.
  void step(float dt);
  [[nodiscard]] std::uint64_t step_count() const;
  /// The sum of all steps, in seconds.
  [[nodiscard]] double time() const;

  /// Those of the last step, without `Stay`, in the order of their types. Valid until the next step.
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] std::span<const Event> events(EventType type) const;
  /// Answers for the end of the last step.
  [[nodiscard]] bool is_touching(BodyId a, BodyId b) const;
  [[nodiscard]] bool is_touching(ColliderId a, ColliderId b) const;
  [[nodiscard]] bool is_touching(ColliderId a, BodyId b) const;
  /// Fills `out` with every body that the last step moved or that was put somewhere before it, in the order of their
  /// ids. `fraction` is that of `Body::interpolated_pose`.
  void moved_bodies(std::vector<MovedBody>& out, float fraction = 1) const;

  /// The nearest hit. A ray does not hit a collider that it starts inside.
  [[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 to, const Filter& filter = {}) const;
  /// Whether anything is in the way: faster than finding what.
  [[nodiscard]] bool cast_ray_any(Vec2 from, Vec2 to, const Filter& filter = {}) const;
  /// The first hit on each collider, nearest first.
  [[nodiscard]] std::vector<Hit> cast_ray_all(Vec2 from, Vec2 to, const Filter& filter = {}) const;
  void cast_ray_each(Vec2 from, Vec2 to, const HitCallback& callback, const Filter& filter = {}) const;
  /// The first collider that blocks the shape as it moves without turning.
  [[nodiscard]] std::optional<Hit> cast_shape(const Shape& shape, Pose from, Vec2 motion,
                                              const Filter& filter = {}) const;
  /// Overlaps come in the order of the colliders' ids.
  [[nodiscard]] std::vector<Party> overlap_point(Vec2 point, const Filter& filter = {}) const;
  [[nodiscard]] std::vector<Party> overlap_bounds(Bounds bounds, const Filter& filter = {}) const;
  [[nodiscard]] std::vector<Party> overlap_shape(const Shape& shape, Pose pose, const Filter& filter = {}) const;
  /// The nearest collider within `max_distance`. The distance is 0 inside or overlapping one.
  [[nodiscard]] std::optional<Hit> nearest(Vec2 point, float max_distance, const Filter& filter = {}) const;
  [[nodiscard]] std::optional<Hit> nearest(const Shape& shape, Pose pose, float max_distance,
                                           const Filter& filter = {}) const;

  /// Covers all that the next step depends on, and is the same on every platform.
  [[nodiscard]] std::uint64_t hash() const;
  /// Copies the state and a block of the game's own bytes. Filling the same snapshot again reuses its memory.
  void snapshot(Snapshot& into, std::span<const std::byte> game_data = {}) const;
  [[nodiscard]] Snapshot snapshot(std::span<const std::byte> game_data = {}) const;
  /// Brings back everything, ids and the last step's events included. The snapshot may be another world's.
  void restore(const Snapshot& snapshot);
  /// An independent copy with the same ids, which shares what neither changes. It runs on the calling thread and has
  /// no pre-solve callback. That of a scene's world goes on with the script and the puppet.
  [[nodiscard]] World fork() const;

  [[nodiscard]] Statistics statistics() const;

 private:
  friend struct core::Access;
  explicit World(std::unique_ptr<core::Engine> engine);
  std::unique_ptr<core::Engine> engine_;
};

}  // namespace carom
