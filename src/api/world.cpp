// The public `World`, apart from its queries and snapshots.
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "edit/perform.hpp"
#include "save/hash.hpp"
#include "state/director.hpp"
#include "state/poses.hpp"
#include "state/touches.hpp"
#include "state/workspace.hpp"

namespace carom {

using namespace core;

World::World(const WorldDef& definition, const Runtime& runtime) {
  const StandardFloats floats;
  engine_ = std::make_unique<Engine>(Heap(runtime.allocator), definition, runtime);
}

World::World(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Body World::add(const BodyDef& body) { return add(body, std::vector<ColliderDef>{}); }
Body World::add(const BodyDef& body, const ColliderDef& collider) { return add(body, std::vector{collider}); }
Body World::add(const BodyDef& body, std::initializer_list<ColliderDef> colliders) {
  return add(body, std::vector(colliders));
}
Body World::add(const BodyDef& body, const std::vector<ColliderDef>& colliders) {
  return this->body(perform(Access::engine(*this), command::AddBody{body, colliders}));
}
Joint World::add_joint(const JointDef& joint) {
  return this->joint(perform(Access::engine(*this), command::AddJoint{joint}));
}

Body World::body(BodyId id) const { return Access::handle(Access::engine(*this), id); }
Collider World::collider(ColliderId id) const { return Access::handle(Access::engine(*this), id); }
Joint World::joint(JointId id) const { return Access::handle(Access::engine(*this), id); }

std::vector<Body> World::bodies() const {
  const auto& pool = Access::engine(*this).state.objects.bodies;
  std::vector<Body> result;
  result.reserve(pool.count);
  for (u32 index = 0; index < pool.end(); ++index) {
    if (pool[index].slot.occupied()) result.push_back(body(pool.id_of(index)));
  }
  return result;
}

std::vector<Joint> World::joints() const {
  const auto& pool = Access::engine(*this).state.objects.joints;
  std::vector<Joint> result;
  for (u32 index = 0; index < pool.end(); ++index) {
    if (pool[index].slot.occupied() && !pool[index].is_hidden()) result.push_back(joint(pool.id_of(index)));
  }
  return result;
}

WorldDef World::definition() const { return Access::engine(*this).state.objects.settings; }
Vec2 World::gravity() const { return definition().gravity; }
bool World::can_sleep() const { return definition().can_sleep; }
Mode World::mode() const { return definition().mode; }
float World::hit_speed() const {
  const StandardFloats floats;
  return hit_speed_of(Access::engine(*this).state.objects);
}
Mix World::friction_mix() const { return definition().friction_mix; }
Mix World::restitution_mix() const { return definition().restitution_mix; }

void World::set_gravity(Vec2 gravity) { perform(Access::engine(*this), command::SetGravity{gravity}); }
void World::set_can_sleep(bool can_sleep) { perform(Access::engine(*this), command::SetSleep{can_sleep}); }
void World::set_mode(Mode mode) { perform(Access::engine(*this), command::SetMode{mode}); }
void World::set_hit_speed(float speed) { perform(Access::engine(*this), command::SetHitSpeed{speed}); }
void World::set_friction_mix(Mix mix) { perform(Access::engine(*this), command::SetMixes{mix, restitution_mix()}); }
void World::set_restitution_mix(Mix mix) { perform(Access::engine(*this), command::SetMixes{friction_mix(), mix}); }
void World::shift_origin(Vec2 origin) { perform(Access::engine(*this), command::ShiftOrigin{origin}); }
Layers World::layer(std::string_view name) {
  return perform(Access::engine(*this), command::NameLayer{std::string(name)});
}
void World::ignore(BodyId a, BodyId b, bool ignored) { perform(Access::engine(*this), command::Ignore{a, b, ignored}); }
Cable World::add_cable(const CableDef& cable) { return perform(Access::engine(*this), AddCable{cable}); }
void World::explode(const Explosion& explosion) { perform(Access::engine(*this), command::Explode{explosion}); }

void World::set_pre_solve(PreSolveCallback callback) {
  Engine& engine = Access::engine(*this);
  engine.check_editable();
  engine.pre_solve = std::move(callback);
}

void World::step(float dt) {
  Engine& engine = Access::engine(*this);
  const std::shared_ptr<Director> director = engine.director.lock();
  if (director) director->before_step(dt);
  perform(engine, command::Step{dt});
  const auto end_step = [&] {
    if (engine.journal != nullptr) engine.journal->note_step_end();
  };
  try {
    if (director) director->after_step(dt);
  } catch (...) {
    end_step();
    throw;
  }
  end_step();
  rethrow_from_callback(engine);
}

std::uint64_t World::step_count() const { return Access::engine(*this).state.step_count; }
double World::time() const { return Access::engine(*this).state.time; }

std::uint64_t World::hash() const {
  const Engine& engine = Access::engine(*this);
  const std::shared_ptr<Director> director = engine.director.lock();
  return hash_of(engine.state) + (director ? director->hash() : 0);
}

std::span<const Event> World::events() const { return Access::engine(*this).state.events; }

std::span<const Event> World::events(EventType type) const {
  const StandardFloats floats;
  if (type == EventType::Stay) return stay_events(Access::engine(*this));
  const std::span<const Event> all = events();
  return {std::partition_point(all.begin(), all.end(), [&](const Event& event) { return event.type < type; }),
          std::partition_point(all.begin(), all.end(), [&](const Event& event) { return event.type <= type; })};
}

namespace {

// An object stands for the colliders that were added to it and for those that belong to it.
bool is_part_of(const Objects& objects, u32 collider, u32 body) {
  return objects.colliders[collider].owner == body || objects.colliders[collider].holder == body;
}

}  // namespace

bool World::is_touching(BodyId a, BodyId b) const {
  const Engine& engine = Access::engine(*this);
  const Objects& objects = engine.state.objects;
  u32 first = index_of(objects, a, "a");
  u32 second = index_of(objects, b, "b");
  if (objects.bodies[first].is_fixed()) std::swap(first, second);
  bool found = false;
  const auto test = [&](u32 collider) {
    found = found || touches_any(engine, collider, [&](u32 other) { return is_part_of(objects, other, second); });
  };
  if (objects.bodies[first].owner == first) {
    for_each_collider(objects, first, test);
  } else {
    for_each_held_collider(objects, first, test);
  }
  return found;
}

bool World::is_touching(ColliderId a, ColliderId b) const {
  const Engine& engine = Access::engine(*this);
  const Objects& objects = engine.state.objects;
  u32 second = index_of(objects, b, "b");
  u32 first = index_of(objects, a, "a");
  if (objects.bodies[objects.colliders[first].holder].is_fixed()) std::swap(first, second);
  return touches_any(engine, first, [&](u32 other) { return other == second; });
}

bool World::is_touching(ColliderId a, BodyId b) const {
  const Engine& engine = Access::engine(*this);
  const Objects& objects = engine.state.objects;
  const u32 body = index_of(objects, b, "b");
  return touches_any(engine, index_of(objects, a, "a"), [&](u32 other) { return is_part_of(objects, other, body); });
}

void World::moved_bodies(std::vector<MovedBody>& out, float fraction) const {
  const StandardFloats floats;
  check_between("fraction", fraction, 0, 1);
  const State& state = Access::engine(*this).state;
  const Objects& objects = state.objects;
  out.clear();
  const auto add_with_passengers = [&](u32 root) {
    walk_down(objects, root, [&](u32 body) {
      const BodyRecord& record = objects.bodies[body];
      if (body != root && !record.is_passenger()) return false;
      out.push_back({objects.bodies.id_of(body), record.tag, pose_of(interpolated_origin(objects, body, fraction))});
      return true;
    });
  };
  for (const AwakeBody& awake_body : objects.awake_bodies) add_with_passengers(awake_body.body);
  for (const BodyId id : state.fell_asleep) {
    if (objects.bodies.holds(id) && objects.bodies[id.index].awake_body == none &&
        !objects.bodies[id.index].is_passenger()) {
      add_with_passengers(id.index);
    }
  }
  sort_items(out, [](const MovedBody& x, const MovedBody& y) { return x.body < y.body; });
}

Statistics World::statistics() const {
  const Engine& engine = Access::engine(*this);
  const Objects& objects = engine.state.objects;
  const auto dozers = objects.any_dozing ? std::ranges::count_if(objects.awake_bodies, &AwakeBody::is_dozing) : 0;
  return {.bodies = objects.bodies.count,
          .awake = objects.awake_bodies.size() - objects.awake_fixed - static_cast<u32>(dozers),
          .colliders = objects.colliders.count,
          .joints = objects.joints.count - objects.hidden_joints,
          .contacts = engine.state.solved_contacts,
          .bytes = engine.state.heap.bytes_held(),
          .lanes = static_cast<int>(engine.workspace->lane_width),
          .threads = engine.runtime.threads,
          .crowded = engine.state.crowded,
          .iterated_joints = engine.state.shortfall.joints,
          .battered_bodies = engine.state.shortfall.bodies,
          .soft_islands = engine.state.shortfall.islands};
}

}  // namespace carom
