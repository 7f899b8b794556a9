// What a save holds: the logical state, apart from how the engine arranges it. The order and the defaults of these
// fields are part of the format, as in layouts.hpp.
#pragma once

#include "save/saved_things.hpp"

namespace carom::core {

struct SavedWorld {
  WorldDef settings{};
  u64 step_count = 0;
  double time = 0;
  /// The layers after "default".
  std::vector<std::string> layers{};
  /// The unused slots, in the order in which they will be taken.
  std::vector<BodyId> free_bodies{};
  std::vector<ColliderId> free_colliders{};
  std::vector<JointId> free_joints{};
};

/// What only an awake body has.
struct SavedMotion {
  Twist velocity{};
  Twist force{};
  float quiet_time = 0;
  Vec2 carry{};
  /// Where the last step began and how far it turned, for interpolation.
  Transform previous{};
  float turn = 0;
  bool guided = false;
  bool arrived = false;
  bool partial = false;
  bool edited = false;
  bool placed = false;
  u32 debt = 0;
  bool battered = false;
  bool direct = false;
};

/// A parent comes before its children, which are in their order.
struct SavedBody {
  BodyId id{};
  BodyType type = BodyType::Dynamic;
  Transform pose{};
  std::optional<SavedMotion> awake{};
  Twist own_velocity{};
  Vec2 local_center{};
  float mass = 0;
  float inertia = 0;
  /// No longer written. A reader works them out.
  float reach = 0;
  float depth = 0;
  Tag tag = 0;
  u32 parent = none;
  Transform local{};
  Vec2 scale{1, 1};
  Matrix stretch{};
  /// In their order, as `joint * 2 + side`.
  std::vector<u32> joint_ends{};
  BodyProperties::Values properties{};
  bool enabled = true;
  Transform target{};
  Wrap wrap{};
  std::optional<ArcadeBody> arcade{};
};

/// Finds a property's value in a `SavedBody`.
template <class Property>
inline constexpr auto saved_value = [](auto& body) -> auto& { return std::get<Property::index>(body.properties.all); };

/// The colliders of one holder are saved in their order.
struct SavedCollider {
  ColliderId id{};
  u32 holder = 0;
  ColliderDef settings{};
  /// Whether it has a proxy although its body is only partly awake.
  bool stirred = false;
  bool changed = false;
  GridRole role = GridRole::Plain;
};

struct SavedJoint {
  JointId id{};
  /// Without its bodies, anchors and axis.
  JointDef settings{};
  /// In each holder's unscaled coordinates.
  Transform end_a{};
  Transform end_b{};
  float winding = 0;
  Twist reaction{};
  bool ignore_only = false;
  bool axis_lock = false;
  /// For a gear.
  Vec2 phases{};
};

/// Two pieces that touch or nearly do. They are sorted by the first four fields.
struct SavedPair {
  u32 a = 0;
  u32 b = 0;
  u32 part_a = 0;
  u32 part_b = 0;
  bool has_contact = false;
  bool touching = false;
  bool reported = false;
  /// Only where a side has been edited or has departed: whether one was a zone that acted on the other.
  bool was_zone = false;
  /// By how many periods `b` is shifted. This is the last sort key.
  std::int8_t image = 0;
};

struct SavedDeparture {
  u32 collider = 0;
  Party party{};
  u32 first_part = 0;
  u32 last_part = none;
};

struct SavedTouches {
  std::vector<SavedPair> pairs{};
  std::vector<SavedDeparture> departures{};
  std::vector<ArcadeTouch> arcade{};
  std::vector<Event> pending_events{};
  std::vector<Bounds> disturbed_areas{};
};

struct SavedLastStep {
  std::vector<Event> events{};
  std::vector<BodyId> fell_asleep{};
  u32 solved_contacts = 0;
  u32 crowded = 0;
  u32 iterated_joints = 0;
  u32 battered_bodies = 0;
  u32 soft_islands = 0;
};

struct CachedContact {
  bool kept = false;
  std::vector<float> numbers{};
};

/// Valid only under the revision that wrote it.
struct SolverCache {
  /// One for each pair that has a contact, and one for each joint, in their order.
  std::vector<CachedContact> contacts{};
  std::vector<std::vector<float>> joints{};
};

struct SavedState {
  SavedWorld world{};
  std::vector<SavedBody> bodies{};
  std::vector<SavedCollider> colliders{};
  std::vector<SavedJoint> joints{};
  SavedTouches touches{};
  SavedThings things{};
  SavedLastStep last_step{};
  u32 revision = 0;
  /// Empty unless `revision` is this build's.
  SolverCache cache{};
  ByteView scene_data{};
  ByteView game_data{};
};

struct State;
struct Edit;
class Census;

SavedState describe_state(const State& state);

/// A recording stores a state in parts, so that it can leave out those that have not changed.
enum class PartKind : u8 {
  /// All that the others do not have. There is one.
  World,
  /// The bodies below a range of roots, with their colliders.
  Families,
  Joints,
  AwakePairs,
  RestingPairs,
};
inline constexpr u32 part_kinds = 5;
/// How many slots a part covers.
inline constexpr u32 part_size = 16;

u32 count_parts(const State& state, PartKind kind);
SavedState describe_part(const State& state, PartKind kind, u32 number);

/// Fills a new world that has the saved settings. Throws an `Error` for anything that no world could hold.
void rebuild_state(const SavedState& saved, Edit& edit);

/// As `load`, for a save that has been decoded.
Snapshot snapshot_of(const SavedState& saved, Allocator* allocator);

Bytes encode_save(const SavedState& saved);
/// Checks the encoding but not the meaning.
SavedState decode_save(ByteView bytes);
/// For one of several parts that count against the limits together.
SavedState decode_save(ByteView bytes, Census& census);

}  // namespace carom::core
