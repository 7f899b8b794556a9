// Carom's C interface. It is generated from the C++ headers by bindings/generator, and has their comments.
//
// - A function returns a status, and gives its result through `out`, which may be null unless it is a new object.
// - A struct that begins with `size` may grow in later releases. Start from its `carom_default_` function, for a result
//   too. In an array of them the first one's `size` stands for all, and inside another struct they are held by
//   pointers, for which null means the default. A struct without such a function starts as all zeros.
// - A list is read into the caller's array. `count` is its whole length, also where that exceeds `capacity`.
// - Texts are UTF-8. Pointers inside a result last until the thread's next call that has a list or a pointer as its
//   result. Nothing that is passed in is kept, but for callbacks, objects in a `CaromRuntime`, and the world and
//   the game data of a rollback, a session or a sync test.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CAROM_API
#define CAROM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t CaromStatus;
enum {
  CAROM_OK = 0,
  /// A bad argument, a stale id or a bad file. Nothing has changed.
  CAROM_REFUSED = 1,
  CAROM_NO_MEMORY = 2,
  /// A callback returned another status than `CAROM_OK`.
  CAROM_CALLBACK_FAILED = 3,
  /// Anything else, such as a thread that could not be started.
  CAROM_FAILED = 4,
};

/// Of this thread's last call that failed: "argument: cause" or the cause alone, and the argument, which may be empty.
CAROM_API const char* carom_last_error(void);
CAROM_API const char* carom_last_error_argument(void);
/// For a callback: `return carom_fail("why")` makes that the message of the call that it runs in.
CAROM_API CaromStatus carom_fail(const char* message);
/// Reads the list that did not fit in this thread's last call, without working it out again.
CAROM_API CaromStatus carom_last_list(void* out, size_t capacity);

typedef uint64_t CaromTag;
typedef uint64_t CaromLayers;
typedef uint8_t CaromSides;

typedef struct CaromBuffer {
  void* bytes;
  size_t size;
} CaromBuffer;

#define CAROM_DEFAULT_LAYER ((CaromLayers)1u)
#define CAROM_ALL_LAYERS ((CaromLayers)18446744073709551615u)
#define CAROM_SIDE_TOP ((CaromSides)1u)
#define CAROM_SIDE_BOTTOM ((CaromSides)2u)
#define CAROM_SIDE_LEFT ((CaromSides)4u)
#define CAROM_SIDE_RIGHT ((CaromSides)8u)
#define CAROM_SIDE_ALL ((CaromSides)15u)

typedef struct CaromVec2 {
  float x;
  float y;
} CaromVec2;

/// A position and an angle in radians, which turns +x toward +y.
typedef struct CaromPose {
  CaromVec2 position;
  float angle;
} CaromPose;

/// An upright box.
typedef struct CaromBounds {
  CaromVec2 min;
  CaromVec2 max;
} CaromBounds;

/// A place in a tilemap.
typedef struct CaromCell {
  int32_t column;
  int32_t row;
} CaromCell;

/// All zeros names nothing.
typedef struct CaromBodyId {
  uint32_t index;
  uint32_t generation;
} CaromBodyId;

/// All zeros names nothing.
typedef struct CaromColliderId {
  uint32_t index;
  uint32_t generation;
} CaromColliderId;

typedef struct CaromOptionalCell {
  bool present;
  CaromCell value;
} CaromOptionalCell;

/// A collider with the body that it belongs to.
typedef struct CaromParty {
  CaromBodyId body;
  CaromColliderId collider;
  CaromTag body_tag;
  CaromTag collider_tag;
  /// Only for a tilemap. In an `Exit`, only for a tile that reports on its own.
  CaromOptionalCell cell;
} CaromParty;

typedef uint8_t CaromUp;
enum {
  CAROM_UP_POSITIVE_Y = 0,
  CAROM_UP_NEGATIVE_Y = 1,
};

typedef uint8_t CaromMode;
enum {
  CAROM_MODE_SIMULATE = 0,
  /// Events and queries work, and dynamic bodies stay where they are put.
  CAROM_MODE_DETECT = 1,
};

typedef struct CaromLimits {
  float low;
  float high;
} CaromLimits;

/// How the frictions or the restitutions of two surfaces make one.
typedef uint8_t CaromMix;
enum {
  CAROM_MIX_AVERAGE = 0,
  /// The root of their product.
  CAROM_MIX_GEOMETRIC = 1,
  CAROM_MIX_MIN = 2,
  CAROM_MIX_MAX = 3,
  CAROM_MIX_PRODUCT = 4,
};

typedef struct CaromOptionalLimits {
  bool present;
  CaromLimits value;
} CaromOptionalLimits;

typedef struct CaromOptionalFloat {
  bool present;
  float value;
} CaromOptionalFloat;

typedef struct CaromWorldDef {
  size_t size;
  /// Every tolerance scales with it.
  float units_per_meter;
  CaromUp up;
  CaromVec2 gravity;
  bool can_sleep;
  CaromMode mode;
  /// The world repeats along x, for the bodies whose `wrap.mode` is `World`.
  CaromOptionalLimits wrap_x;
  /// Solids that collide faster than this give a `Hit` event. Otherwise 1 m/s.
  CaromOptionalFloat hit_speed;
  CaromMix friction_mix;
  CaromMix restitution_mix;
} CaromWorldDef;
CAROM_API CaromStatus carom_init_world_def(CaromWorldDef* out, size_t size);
static inline CaromWorldDef carom_default_world_def(void) {
  CaromWorldDef value;
  carom_init_world_def(&value, sizeof value);
  return value;
}

/// An impulse away from `center` on every dynamic collider within `radius`, fading linearly to nothing there.
typedef struct CaromExplosion {
  size_t size;
  CaromVec2 center;
  float radius;
  /// For each unit of a collider's width as seen from the centre. A negative one pulls.
  float impulse_per_length;
  CaromLayers mask;
  /// The layers on which static and kinematic solids shield what is behind them.
  CaromLayers cover;
} CaromExplosion;
CAROM_API CaromStatus carom_init_explosion(CaromExplosion* out, size_t size);
static inline CaromExplosion carom_default_explosion(void) {
  CaromExplosion value;
  carom_init_explosion(&value, sizeof value);
  return value;
}

typedef struct CaromMovedBody {
  CaromBodyId body;
  CaromTag tag;
  CaromPose pose;
} CaromMovedBody;

typedef struct CaromStatistics {
  size_t size;
  size_t bodies;
  size_t awake;
  size_t colliders;
  size_t joints;
  /// Those solved in the last step.
  size_t contacts;
  /// Held from the allocator, together with the world's snapshots and forks.
  size_t bytes;
  int32_t lanes;
  int32_t threads;
  /// Awake colliders that were in thinned crowds in the last step, and so met only a few of each other.
  size_t crowded;
  /// Where the solver's budgets bit in the last step. Joints that were too many in one island to be solved directly.
  size_t iterated_joints;
  /// Bodies that have taken so many blows of late that further ones are solved only roughly.
  size_t battered_bodies;
  /// Islands that were too large for the sub-steps that their load calls for, or to have their overlaps parted gently.
  size_t soft_islands;
} CaromStatistics;
CAROM_API CaromStatus carom_init_statistics(CaromStatistics* out, size_t size);
static inline CaromStatistics carom_default_statistics(void) {
  CaromStatistics value;
  carom_init_statistics(&value, sizeof value);
  return value;
}

/// Any number of threads may call the `const` functions at once, while none edits or steps.
/// A refused call throws `Error` and leaves the world as it was.
typedef struct CaromWorld CaromWorld;

typedef uint8_t CaromSimd;
enum {
  /// The widest that this processor has.
  CAROM_SIMD_BEST = 0,
  /// SSE2, NEON or WebAssembly SIMD, where there is one.
  CAROM_SIMD_FOUR_LANES = 1,
  CAROM_SIMD_SCALAR = 2,
};

/// A host's own threads. A step starts tasks at most once, and then finishes them. It does whatever work they leave, so
/// they may start late, run one after another, or run only while it waits for them.
typedef struct CaromHostTasks CaromHostTasks;

/// A host's own memory. It is called from several threads, and must outlive every world and snapshot that uses it.
typedef struct CaromHostAllocator CaromHostAllocator;

/// Times the stages of each step of one world, as its `Runtime::profiler`.
typedef struct CaromStageTimer CaromStageTimer;

typedef struct CaromRuntime {
  size_t size;
  /// The calling thread counts as one. At most 64.
  int32_t threads;
  CaromSimd simd;
  /// Runs the other `threads - 1`. Otherwise the world starts threads of its own.
  CaromHostTasks* tasks;
  CaromHostAllocator* allocator;
  CaromStageTimer* profiler;
} CaromRuntime;
CAROM_API CaromStatus carom_init_runtime(CaromRuntime* out, size_t size);
static inline CaromRuntime carom_default_runtime(void) {
  CaromRuntime value;
  carom_init_runtime(&value, sizeof value);
  return value;
}

typedef uint8_t CaromBodyType;
enum {
  /// Falls and is pushed.
  CAROM_BODY_TYPE_DYNAMIC = 0,
  /// Never moves on its own.
  CAROM_BODY_TYPE_STATIC = 1,
  /// Goes where it is put or where its velocity takes it, and pushes dynamic bodies aside.
  CAROM_BODY_TYPE_KINEMATIC = 2,
  /// An object without a body. Its colliders belong to the nearest body above it, or else go where it is put.
  CAROM_BODY_TYPE_NONE = 3,
  /// Moves by simple formulas that are easy to tune. Solids block it, and nothing spins it.
  CAROM_BODY_TYPE_ARCADE = 4,
};

typedef uint8_t CaromWrapMode;
enum {
  CAROM_WRAP_MODE_NONE = 0,
  /// It repeats with the world's `wrap_x`, and meets others that do across the seam.
  CAROM_WRAP_MODE_WORLD = 1,
  /// Once it has wholly left `area` it comes back in at the opposite edge.
  CAROM_WRAP_MODE_SCREEN = 2,
  /// When its position moves out of `area` it jumps back by the area's size: for the pieces of a scrolling backdrop.
  CAROM_WRAP_MODE_SCROLL = 3,
};

typedef struct CaromWrap {
  CaromWrapMode mode;
  /// It does not wrap along an axis on which this has no size.
  CaromBounds area;
} CaromWrap;

/// A top-down car. Forward is the world's `up` at angle 0.
typedef struct CaromCar {
  size_t size;
  /// The acceleration at full throttle. Otherwise 6 m/s².
  CaromOptionalFloat engine_power;
  /// In radians a second, from a quarter of `max_speed` on.
  float turn_rate;
  /// Per second: how fast sideways and forward speed die away.
  float grip;
  float drag;
  /// From -1 to 1. Positive steering raises the angle.
  float throttle;
  float steering;
  /// The velocity keeps the old heading through a turn, so that low grip slides.
  bool drift;
  /// The sideways speed above which it is `skidding`. 0 takes a fifth of `max_speed`.
  float skid_speed;
} CaromCar;
CAROM_API CaromStatus carom_init_car(CaromCar* out, size_t size);
static inline CaromCar carom_default_car(void) {
  CaromCar value;
  carom_init_car(&value, sizeof value);
  return value;
}

/// Walks on slopes and steps, and has mass among dynamic bodies. Its feet point the way that it falls.
typedef struct CaromCharacter {
  size_t size;
  /// In radians. On slopes up to this it stands still and keeps its horizontal speed; off steeper ones it slides.
  float max_slope;
  float step_height;
  /// It keeps to ground that falls away by this much in a step, beyond what a walkable slope does.
  float snap;
  /// When it jumps into a ceiling by no more than this width, it is moved aside.
  float corner_correction;
  /// The most with which it pushes dynamic bodies, in kg units/s². Otherwise twice its weight on Earth.
  CaromOptionalFloat push_force;
  /// No dynamic body or joint moves it, and no blow gives it speed. It still pushes, and weighs on what it stands on.
  bool immovable;
} CaromCharacter;
CAROM_API CaromStatus carom_init_character(CaromCharacter* out, size_t size);
static inline CaromCharacter carom_default_character(void) {
  CaromCharacter value;
  carom_init_character(&value, sizeof value);
  return value;
}

/// A ready controller, which steers a character from `Body::control`.
typedef struct CaromPlatformer {
  size_t size;
  /// Otherwise 3 m/s and 1 m.
  CaromOptionalFloat run_speed;
  CaromOptionalFloat jump_height;
  /// In seconds: from standing to `run_speed`, and back, on the ground.
  float run_up_time;
  float stop_time;
  /// The share of those accelerations that it has in the air.
  float air_control;
  /// The share of its rising speed that is left when the button is let go.
  float jump_cut;
  /// In seconds: a jump still counts this long after leaving the ground, and when pressed this long before landing.
  float coyote_time;
  float jump_buffer;
  /// The speeds away from a wall and upward. Zero allows no wall jumps.
  CaromVec2 wall_jump;
  /// In seconds: how long a wall jump overrules steering.
  float wall_jump_time;
  /// Triggers on these layers can be climbed.
  CaromLayers ladders;
  /// As shares of `run_speed`.
  float climb_speed;
  float crouch_speed;
  /// Crouching lowers the top of its first solid collider, an upright box or capsule, by up to this much.
  float crouch_depth;
  /// As a share of `run_speed`, through the water.
  float swim_speed;
  /// The share of a jump's speed that the button gives under water.
  float stroke;
  /// The share of its weight with which the stick pumps a swing.
  float pump;
  /// On ground with less friction than this it speeds up and stops more slowly, in proportion. At 0 it never slips.
  float slip_friction;
} CaromPlatformer;
CAROM_API CaromStatus carom_init_platformer(CaromPlatformer* out, size_t size);
static inline CaromPlatformer carom_default_platformer(void) {
  CaromPlatformer value;
  carom_init_platformer(&value, sizeof value);
  return value;
}

typedef struct CaromOptionalVec2 {
  bool present;
  CaromVec2 value;
} CaromOptionalVec2;

typedef struct CaromArcadeDef {
  size_t size;
  /// Added to gravity: wind, or a gravity of its own.
  CaromVec2 acceleration;
  /// An acceleration along its heading, which is the world's `up` at angle 0.
  float thrust;
  /// Caps its speed while it has thrust, and a car's. Otherwise no cap, and 5 m/s for a car.
  CaromOptionalFloat max_speed;
  /// Cap its falling speed: anywhere, and while it touches a wall.
  CaromOptionalFloat max_fall_speed;
  CaromOptionalFloat wall_slide_speed;
  /// The least closing speed that reports an `Impact`. Otherwise 0.4 m/s.
  CaromOptionalFloat impact_threshold;
  /// It takes along the speed of what carried it when it leaves that.
  bool keep_platform_speed;
  /// Its speed toward a wall is not lost, so it goes on when the wall ends.
  bool keep_wall_speed;
  /// It does not move by itself, but stays this far from its parent, in the world's axes and without turning.
  CaromOptionalVec2 attachment;
  const CaromCar* car;
  const CaromCharacter* character;
  /// Makes it a character too.
  const CaromPlatformer* platformer;
  /// It feels no zone's gravity, wind or water.
  bool ignore_zones;
} CaromArcadeDef;
CAROM_API CaromStatus carom_init_arcade_def(CaromArcadeDef* out, size_t size);
static inline CaromArcadeDef carom_default_arcade_def(void) {
  CaromArcadeDef value;
  carom_init_arcade_def(&value, sizeof value);
  return value;
}

typedef struct CaromBodyDef {
  size_t size;
  CaromBodyType type;
  /// With a parent, `position`, `angle` and `scale` are relative to it.
  CaromBodyId parent;
  CaromVec2 position;
  float angle;
  /// A negative scale mirrors.
  CaromVec2 scale;
  CaromVec2 velocity;
  float angular_velocity;
  /// In kg. 0 takes it from the colliders, or 1 kg where they weigh nothing.
  float mass;
  /// In the body's own coordinates. Otherwise it comes from the colliders.
  CaromOptionalVec2 center_of_mass;
  /// About the centre of mass, in kg units². 0 takes it from the colliders.
  float inertia;
  float gravity_scale;
  /// Each step divides the velocity by `1 + damping * dt`.
  float linear_damping;
  float angular_damping;
  bool fixed_rotation;
  /// Also sweeps it against moving bodies. Static ones always stop a fast body.
  bool ccd;
  bool can_sleep;
  /// A body that is switched off is not simulated. Its colliders pass to the nearest body above it, and leave the
  /// world if there is none.
  bool enabled;
  CaromTag tag;
  /// Whether the arcade bodies that it supports move with it.
  bool carry_riders;
  CaromWrap wrap;
  /// In force while its type is `Arcade`.
  const CaromArcadeDef* arcade;
  /// With false a dynamic body starts asleep, and still. `Body::definition` always gives true.
  bool awake;
  /// Keep its centre of mass from moving along an axis of the world.
  bool lock_x;
  bool lock_y;
  /// It may fall asleep while no part of it is faster than this. 0 leaves that to the engine.
  float sleep_speed;
  /// A dynamic body is not moved by touching one of a lower dominance. From -1000 to 1000.
  int32_t dominance;
} CaromBodyDef;
CAROM_API CaromStatus carom_init_body_def(CaromBodyDef* out, size_t size);
static inline CaromBodyDef carom_default_body_def(void) {
  CaromBodyDef value;
  carom_init_body_def(&value, sizeof value);
  return value;
}

typedef struct CaromCircle {
  float radius;
} CaromCircle;

/// Centred on its origin. `radius` rounds the corners within the given size.
typedef struct CaromBox {
  float width;
  float height;
  float radius;
} CaromBox;

/// Every point within `radius` of the line from `a` to `b`.
typedef struct CaromCapsule {
  CaromVec2 a;
  CaromVec2 b;
  float radius;
} CaromCapsule;

typedef struct CaromVec2List {
  const CaromVec2* items;
  size_t count;
} CaromVec2List;

/// A simple polygon, convex or concave, in either winding. `radius` adds a rounded skin outside the points.
typedef struct CaromPolygon {
  CaromVec2List points;
  float radius;
} CaromPolygon;

/// A line. It has no thickness or mass, and is solid from both sides, unless its collider says otherwise.
typedef struct CaromSegment {
  CaromVec2 a;
  CaromVec2 b;
} CaromSegment;

/// Segments joined end to end, without seams. `loop` joins the last point to the first.
typedef struct CaromChain {
  CaromVec2List points;
  bool loop;
} CaromChain;

typedef uint8_t CaromTileForm;
enum {
  CAROM_TILE_FORM_FULL = 0,
  /// From the bottom left corner to the top right one, solid below.
  CAROM_TILE_FORM_RISING_SLOPE = 1,
  /// From the top left corner to the bottom right one, solid below.
  CAROM_TILE_FORM_FALLING_SLOPE = 2,
};

typedef uint8_t CaromSimpleShapeType;
enum {
  CAROM_SIMPLE_SHAPE_TYPE_CIRCLE = 0,
  CAROM_SIMPLE_SHAPE_TYPE_BOX = 1,
  CAROM_SIMPLE_SHAPE_TYPE_CAPSULE = 2,
  CAROM_SIMPLE_SHAPE_TYPE_POLYGON = 3,
  CAROM_SIMPLE_SHAPE_TYPE_SEGMENT = 4,
  CAROM_SIMPLE_SHAPE_TYPE_CHAIN = 5,
};

typedef struct CaromSimpleShape {
  CaromSimpleShapeType type;
  union {
    CaromCircle circle;
    CaromBox box;
    CaromCapsule capsule;
    CaromPolygon polygon;
    CaromSegment segment;
    CaromChain chain;
  };
} CaromSimpleShape;

/// In world units, from the centre of its cell.
typedef struct CaromTileShape {
  size_t size;
  CaromSimpleShape shape;
  CaromVec2 offset;
  float angle;
} CaromTileShape;
CAROM_API CaromStatus carom_init_tile_shape(CaromTileShape* out, size_t size);
static inline CaromTileShape carom_default_tile_shape(void) {
  CaromTileShape value;
  carom_init_tile_shape(&value, sizeof value);
  return value;
}

typedef struct CaromMaterial {
  /// Two surfaces use their average, unless the world mixes them otherwise.
  float friction;
  /// From 0 to 10: above 1 it adds speed, as a bumper does. Two surfaces use the larger, unless the world mixes them
  /// otherwise.
  float restitution;
  /// The surface runs around the outline at this speed, toward +x on top: a conveyor.
  float surface_speed;
  /// The torque against rolling, over the normal force times the radius. Two surfaces use the larger.
  float rolling_resistance;
} CaromMaterial;
CAROM_API CaromStatus carom_init_material(CaromMaterial* out, size_t size);
static inline CaromMaterial carom_default_material(void) {
  CaromMaterial value;
  carom_init_material(&value, sizeof value);
  return value;
}

typedef struct CaromTileShapeList {
  const CaromTileShape* const* items;
  size_t count;
} CaromTileShapeList;

typedef struct CaromOptionalSides {
  bool present;
  CaromSides value;
} CaromOptionalSides;

typedef struct CaromOptionalMaterial {
  bool present;
  CaromMaterial value;
} CaromOptionalMaterial;

/// A kind of tile. Triggers and those with a tag report cell by cell; all others together count as one collider.
typedef struct CaromTile {
  size_t size;
  CaromTileForm form;
  /// If there are any, they replace `form`.
  CaromTileShapeList shapes;
  /// Shrinks or grows it about the centre of its cell, by at most 16.
  CaromVec2 collision_scale;
  /// These two replace the collider's.
  CaromOptionalSides solid_sides;
  CaromOptionalMaterial material;
  bool trigger;
  /// Unless it is 0, it replaces the collider's in events and hits.
  CaromTag tag;
} CaromTile;
CAROM_API CaromStatus carom_init_tile(CaromTile* out, size_t size);
static inline CaromTile carom_default_tile(void) {
  CaromTile value;
  carom_init_tile(&value, sizeof value);
  return value;
}

/// A closed line: the last point is joined to the first.
typedef struct CaromContour {
  CaromVec2List points;
} CaromContour;

typedef struct CaromContourList {
  const CaromContour* items;
  size_t count;
} CaromContourList;

/// What is left in a cell that has been carved or filled. It has the surface of the cell's tile.
typedef struct CaromCutTile {
  size_t size;
  CaromCell cell;
  /// As those of a `Region`, in columns and rows from the centre of the cell.
  CaromContourList outlines;
} CaromCutTile;
CAROM_API CaromStatus carom_init_cut_tile(CaromCutTile* out, size_t size);
static inline CaromCutTile carom_default_cut_tile(void) {
  CaromCutTile value;
  carom_init_cut_tile(&value, sizeof value);
  return value;
}

typedef struct CaromUint16List {
  const uint16_t* items;
  size_t count;
} CaromUint16List;

typedef struct CaromTileList {
  const CaromTile* const* items;
  size_t count;
} CaromTileList;

typedef struct CaromCutTileList {
  const CaromCutTile* const* items;
  size_t count;
} CaromCutTileList;

/// Cell (0, 0) has its top left corner at the collider's origin. Columns run toward +x and rows away from the world's
/// `up`. It has no seams and no weight, and two tilemaps never meet.
typedef struct CaromTilemap {
  size_t size;
  CaromVec2 cell_size;
  /// The top left cell, which may be negative.
  CaromCell first;
  uint32_t columns;
  /// Row after row from the top: a multiple of `columns`, and at most 2^26.
  CaromUint16List cells;
  CaromTileList tiles;
  CaromCutTileList cuts;
} CaromTilemap;
CAROM_API CaromStatus carom_init_tilemap(CaromTilemap* out, size_t size);
static inline CaromTilemap carom_default_tilemap(void) {
  CaromTilemap value;
  carom_init_tilemap(&value, sizeof value);
  return value;
}

/// Any area, with holes and islands: all that is inside an odd number of its outlines. They may wind either way, touch
/// and cross.
typedef struct CaromRegion {
  size_t size;
  CaromContourList outlines;
} CaromRegion;
CAROM_API CaromStatus carom_init_region(CaromRegion* out, size_t size);
static inline CaromRegion carom_default_region(void) {
  CaromRegion value;
  carom_init_region(&value, sizeof value);
  return value;
}

typedef uint8_t CaromShapeType;
enum {
  CAROM_SHAPE_TYPE_CIRCLE = 0,
  CAROM_SHAPE_TYPE_BOX = 1,
  CAROM_SHAPE_TYPE_CAPSULE = 2,
  CAROM_SHAPE_TYPE_POLYGON = 3,
  CAROM_SHAPE_TYPE_SEGMENT = 4,
  CAROM_SHAPE_TYPE_CHAIN = 5,
  CAROM_SHAPE_TYPE_TILEMAP = 6,
  CAROM_SHAPE_TYPE_REGION = 7,
};

/// A query takes any but a `Tilemap`.
typedef struct CaromShape {
  CaromShapeType type;
  union {
    CaromCircle circle;
    CaromBox box;
    CaromCapsule capsule;
    CaromPolygon polygon;
    CaromSegment segment;
    CaromChain chain;
    const CaromTilemap* tilemap;
    const CaromRegion* region;
  };
} CaromShape;

/// What a trigger does to the dynamic bodies that overlap it.
typedef struct CaromZone {
  size_t size;
  /// Replaces the world's gravity. Where such zones overlap, their mean does.
  CaromOptionalVec2 gravity;
  /// The velocity of the air or water, toward which `drag` pulls.
  CaromVec2 wind;
  /// Per second, for a body wholly inside.
  float drag;
  /// Of the fluid, in kg per square metre. Lighter bodies float.
  float density;
} CaromZone;
CAROM_API CaromStatus carom_init_zone(CaromZone* out, size_t size);
static inline CaromZone carom_default_zone(void) {
  CaromZone value;
  carom_init_zone(&value, sizeof value);
  return value;
}

/// What a circle does to arcade bodies.
typedef uint8_t CaromResponse;
enum {
  CAROM_RESPONSE_BLOCK = 0,
  /// Two circles on arcade bodies that both ask for it bounce off each other as equal masses.
  CAROM_RESPONSE_PUSH = 1,
  /// Keeps in those that are inside it.
  CAROM_RESPONSE_CONTAIN = 2,
};

typedef struct CaromBoundsList {
  const CaromBounds* items;
  size_t count;
} CaromBoundsList;

typedef struct CaromBreakable {
  size_t size;
  /// It shatters when a `Hit` has a larger impulse than this, in kg units/s. With 0 it never does.
  float strength;
  /// Into how many pieces it then shatters.
  int32_t pieces;
  /// For a static or kinematic body, boxes in the shape's own coordinates. Whatever a cut leaves hanging on none of
  /// them falls, as a dynamic body. Without any, everything stays where it is.
  CaromBoundsList anchors;
} CaromBreakable;
CAROM_API CaromStatus carom_init_breakable(CaromBreakable* out, size_t size);
static inline CaromBreakable carom_default_breakable(void) {
  CaromBreakable value;
  carom_init_breakable(&value, sizeof value);
  return value;
}

typedef struct CaromColliderDef {
  size_t size;
  CaromShape shape;
  CaromVec2 offset;
  float angle;
  float friction;
  float restitution;
  /// In kg per square metre, whatever the world's units.
  float density;
  float surface_speed;
  float rolling_resistance;
  /// Reports overlaps, never pushes and weighs nothing.
  bool trigger;
  /// Makes the collider a trigger too.
  const CaromZone* zone;
  /// Two colliders meet when each one's mask holds the other's layer.
  CaromLayers layer;
  CaromLayers mask;
  bool enabled;
  CaromTag tag;
  /// Two colliders collide if either is solid on the side where they meet. Without a list it is solid all round, except
  /// that one on a dynamic or arcade body is solid nowhere when it meets one that has a list.
  CaromOptionalSides solid_sides;
  CaromResponse response;
  /// Colliders with the same negative group never meet, whatever their layers.
  int32_t group;
  /// For a chain or a segment: it is solid only on the side that lies toward +y when its points run toward +x.
  bool one_sided;
  /// For a chain or a segment: makes it this thick on each side, and gives it a weight.
  float radius;
  /// Lets it be carved, filled, sliced and shattered.
  const CaromBreakable* breakable;
} CaromColliderDef;
CAROM_API CaromStatus carom_init_collider_def(CaromColliderDef* out, size_t size);
static inline CaromColliderDef carom_default_collider_def(void) {
  CaromColliderDef value;
  carom_init_collider_def(&value, sizeof value);
  return value;
}

/// Each joint has one free coordinate on which its limits, motor and spring act.
typedef uint8_t CaromJointType;
enum {
  /// A hinge. The coordinate is the angle of `b` against `a`.
  CAROM_JOINT_TYPE_REVOLUTE = 0,
  /// A slider along `axis`, without turning. The coordinate is the travel.
  CAROM_JOINT_TYPE_PRISMATIC = 1,
  /// Slides along `axis` and turns freely. Limits and spring act on the travel, the motor on the turning.
  CAROM_JOINT_TYPE_WHEEL = 2,
  /// No freedom. A `spring` lets it bend, and a `linear_spring` lets it give.
  CAROM_JOINT_TYPE_WELD = 3,
  /// A rod of `length`. A spring, a motor or limits free the length.
  CAROM_JOINT_TYPE_DISTANCE = 4,
  /// At most `length` apart. A spring makes it stretch.
  CAROM_JOINT_TYPE_ROPE = 5,
  /// Drags `b` by its anchor toward a target, through a spring (5 Hz unless given) of at most `motor.max_force`.
  CAROM_JOINT_TYPE_TARGET = 6,
  /// Resists `b` sliding and turning against `a`, with at most `max_force` and `max_torque`: the floor of a top-down
  /// game.
  CAROM_JOINT_TYPE_FRICTION = 7,
  /// Drives `b` at `velocity` and `angular_velocity` against `a`, with at most `max_force` and `max_torque`. With a
  /// `linear_spring` it draws the anchors together instead, and with a `spring` it turns `b` to `spring_target`.
  CAROM_JOINT_TYPE_DRIVE = 8,
  /// `b` turns `ratio` times as far as `a`. The coordinate is the slip: the turning of `b` beyond that.
  CAROM_JOINT_TYPE_GEAR = 9,
  /// The pinion `b` travels `ratio` along the `axis` of the rack `a` for each radian that it turns against `a`.
  /// The coordinate is the travel.
  CAROM_JOINT_TYPE_RACK = 10,
  /// A rope from `anchor` over the fixed points `ground_a` and `ground_b` to `anchor_b`. The coordinate is the
  /// length on the side of `a` plus `ratio` times that on the side of `b`, and is at most `length`. A spring makes it
  /// stretch.
  CAROM_JOINT_TYPE_PULLEY = 11,
  /// A pin in a slot: slides along `axis` and turns freely. The coordinate is the travel.
  CAROM_JOINT_TYPE_SLOT = 12,
};

typedef struct CaromMotor {
  /// In radians or units a second.
  float speed;
  /// A torque for a motor that turns. The default is the most that is allowed, and stops for nothing.
  float max_force;
} CaromMotor;
CAROM_API CaromStatus carom_init_motor(CaromMotor* out, size_t size);
static inline CaromMotor carom_default_motor(void) {
  CaromMotor value;
  carom_init_motor(&value, sizeof value);
  return value;
}

typedef struct CaromSpring {
  float hertz;
  /// 1 stops it without overshoot.
  float damping_ratio;
} CaromSpring;

typedef struct CaromOptionalMotor {
  bool present;
  CaromMotor value;
} CaromOptionalMotor;

typedef struct CaromOptionalSpring {
  bool present;
  CaromSpring value;
} CaromOptionalSpring;

typedef struct CaromOptionalPose {
  bool present;
  CaromPose value;
} CaromOptionalPose;

/// Points and the axis are in world coordinates at the time the joint is made.
typedef struct CaromJointDef {
  size_t size;
  CaromJointType type;
  /// The default id stands for the world itself.
  CaromBodyId a;
  CaromBodyId b;
  /// Otherwise the position of `b`. A rod, a rope, a pulley or a gear then holds each body at its own position.
  CaromVec2 anchor;
  /// Where `b` is held, if not at `anchor`.
  CaromOptionalVec2 anchor_b;
  CaromVec2 axis;
  /// Otherwise the distance between the anchors.
  CaromOptionalFloat length;
  CaromOptionalLimits limits;
  CaromOptionalMotor motor;
  CaromOptionalSpring spring;
  /// Whether the two bodies still collide.
  bool collide;
  /// 0 never breaks.
  float break_force;
  float break_torque;
  CaromTag tag;
  /// The joint's angle as the bodies now stand. For a gear, its slip.
  float angle;
  /// An anchor and an axis in each body's own coordinates. They take the place of `anchor`, `anchor_b` and `axis`, and
  /// `angle` then only counts whole turns. Give both or neither.
  CaromOptionalPose frame_a;
  CaromOptionalPose frame_b;
  /// The coordinate that the spring pulls toward. Otherwise `length` where there is one, and else 0.
  CaromOptionalFloat spring_target;
  /// The spring's force or torque for each unit or radian, in place of `spring.hertz`. 0 leaves it to that.
  float stiffness;
  /// For a weld or a drive joint: draws the anchors together.
  CaromOptionalSpring linear_spring;
  /// For a friction joint, otherwise 0, and for a drive joint, otherwise unlimited.
  CaromOptionalFloat max_force;
  CaromOptionalFloat max_torque;
  /// For a drive joint. The velocity is along `axis` and across it, and so turns with `a`.
  CaromVec2 velocity;
  float angular_velocity;
  /// For a gear, a rack or a pulley. Otherwise 1, but a rack needs one.
  CaromOptionalFloat ratio;
  /// For a gear: `b` may run ahead the positive way, and never falls back.
  bool ratchet;
  /// The angle between a ratchet's teeth, by which it may fall back. 0 holds at once.
  float tooth;
  /// For a pulley.
  CaromOptionalVec2 ground_a;
  CaromOptionalVec2 ground_b;
} CaromJointDef;
CAROM_API CaromStatus carom_init_joint_def(CaromJointDef* out, size_t size);
static inline CaromJointDef carom_default_joint_def(void) {
  CaromJointDef value;
  carom_init_joint_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromJointId {
  uint32_t index;
  uint32_t generation;
} CaromJointId;

typedef struct CaromRopeEnd {
  /// The default id stands for the world itself. An end comes loose when its body is removed.
  CaromBodyId body;
  /// In the body's own coordinates, or else in the world's.
  CaromVec2 point;
  /// Is not pinned to anything. A loose head still says where a new rope starts.
  bool loose;
  /// The tether leaves this arcade body where it is, as while the player drags it, and the other end yields.
  bool held;
} CaromRopeEnd;

typedef struct CaromRopeDef {
  size_t size;
  CaromRopeEnd head;
  CaromRopeEnd tail;
  /// From 1 to a million. There is one node more.
  int32_t segments;
  /// Otherwise 0.3 m.
  CaromOptionalFloat segment_length;
  /// Toward down. Otherwise 15 m/s².
  CaromOptionalFloat gravity;
  /// The share of its motion that a node keeps in each step.
  float damping;
  /// Makes that the share kept in each 1/60 s, so that the rope moves alike at any step rate.
  bool timed_damping;
  /// More of them, up to 1,000, make it stretch less.
  int32_t iterations;
  /// Above 0, a tether keeps two pinned ends at most this far apart. The nodes themselves never pull on a body.
  float max_length;
  /// A new rope starts on the line from its head to its pinned tail, and not hanging straight down.
  bool straight;
  /// The layers of the solids that it lies on and drapes over. It passes through the bodies at its ends.
  CaromLayers mask;
  /// How far the nodes keep from those solids. Otherwise 2 cm.
  CaromOptionalFloat radius;
  CaromTag tag;
} CaromRopeDef;
CAROM_API CaromStatus carom_init_rope_def(CaromRopeDef* out, size_t size);
static inline CaromRopeDef carom_default_rope_def(void) {
  CaromRopeDef value;
  carom_init_rope_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromRopeId {
  uint32_t index;
  uint32_t generation;
} CaromRopeId;

typedef uint8_t CaromPathEnd;
enum {
  CAROM_PATH_END_STOP = 0,
  /// Goes on from the last point to the first, for ever.
  CAROM_PATH_END_LOOP = 1,
  /// Goes there and back, for ever.
  CAROM_PATH_END_YOYO = 2,
};

/// Puts a body on a line through points, and moves it along at a constant speed.
typedef struct CaromPathDef {
  size_t size;
  CaromBodyId body;
  /// At least two that differ, and at most 100,000.
  CaromVec2List points;
  /// Otherwise 1 m/s.
  CaromOptionalFloat speed;
  CaromPathEnd end;
  /// How far before and after a corner its rounding begins and ends.
  float smoothing;
  /// Turns the body so that its top points the way it goes.
  bool rotate;
  /// How far along it begins.
  float start;
  CaromTag tag;
} CaromPathDef;
CAROM_API CaromStatus carom_init_path_def(CaromPathDef* out, size_t size);
static inline CaromPathDef carom_default_path_def(void) {
  CaromPathDef value;
  carom_init_path_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromAnimationId {
  uint32_t index;
  uint32_t generation;
} CaromAnimationId;

typedef uint8_t CaromEasing;
enum {
  CAROM_EASING_LINEAR = 0,
  /// These three are cubic.
  CAROM_EASING_IN = 1,
  CAROM_EASING_OUT = 2,
  CAROM_EASING_IN_OUT = 3,
  /// Lands like a ball, with three rebounds.
  CAROM_EASING_BOUNCE = 4,
  /// Overshoots and rings out.
  CAROM_EASING_ELASTIC = 5,
};

/// Takes whatever is given from where it is when the delay ends to that value.
typedef struct CaromTweenDef {
  size_t size;
  /// Without one there is only `Animation::progress`, for an opacity or any other value of the game's.
  CaromBodyId body;
  CaromOptionalFloat x;
  CaromOptionalFloat y;
  /// Whole turns count.
  CaromOptionalFloat angle;
  CaromOptionalVec2 scale;
  /// Of one run.
  float duration;
  float delay;
  CaromEasing easing;
  /// 0 repeats for ever.
  int32_t runs;
  /// Every second run goes backward.
  bool yoyo;
  CaromTag tag;
} CaromTweenDef;
CAROM_API CaromStatus carom_init_tween_def(CaromTweenDef* out, size_t size);
static inline CaromTweenDef carom_default_tween_def(void) {
  CaromTweenDef value;
  carom_init_tween_def(&value, sizeof value);
  return value;
}

/// Rocks and drifts a body about wherever it would otherwise be, until it is removed.
typedef struct CaromWobbleDef {
  size_t size;
  CaromBodyId body;
  /// To each side: 3 degrees.
  float angle;
  /// Up and down, and 0.6 of it sideways. Otherwise 4 cm.
  CaromOptionalFloat distance;
  /// At 1 it rocks there and back in two seconds.
  float speed;
  /// In radians. Otherwise one that sets it apart from the world's other wobbles.
  CaromOptionalFloat phase;
  CaromTag tag;
} CaromWobbleDef;
CAROM_API CaromStatus carom_init_wobble_def(CaromWobbleDef* out, size_t size);
static inline CaromWobbleDef carom_default_wobble_def(void) {
  CaromWobbleDef value;
  carom_init_wobble_def(&value, sizeof value);
  return value;
}

typedef struct CaromEmitterDef {
  size_t size;
  /// With a body, `position` and `angle` are in its coordinates. When that is removed the emitter stops, and is
  /// removed a lifetime later.
  CaromBodyId body;
  CaromVec2 position;
  /// Particles a second.
  float rate;
  /// In seconds.
  float lifetime;
  /// Each particle has from half of it to all of it. Otherwise 1 m/s.
  CaromOptionalFloat speed;
  /// The middle of the spread. 0 is up.
  float angle;
  /// The whole width of the fan, up to a full turn.
  float spread;
  /// Toward down.
  float gravity;
  float start_scale;
  float end_scale;
  float start_opacity;
  float end_opacity;
  /// The most that live at once, up to 10 million. Any more are not born.
  int32_t capacity;
  /// Emitters with the same seed and settings make the same particles.
  uint32_t seed;
  /// Otherwise its particles are left out of snapshots, saves and the hash, and fly on through a rollback.
  bool rewinds;
  CaromTag tag;
} CaromEmitterDef;
CAROM_API CaromStatus carom_init_emitter_def(CaromEmitterDef* out, size_t size);
static inline CaromEmitterDef carom_default_emitter_def(void) {
  CaromEmitterDef value;
  carom_init_emitter_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromEmitterId {
  uint32_t index;
  uint32_t generation;
} CaromEmitterId;

typedef struct CaromTimerDef {
  size_t size;
  /// From a millisecond up.
  float seconds;
  /// Otherwise it is removed when it fires.
  bool repeat;
  CaromTag tag;
} CaromTimerDef;
CAROM_API CaromStatus carom_init_timer_def(CaromTimerDef* out, size_t size);
static inline CaromTimerDef carom_default_timer_def(void) {
  CaromTimerDef value;
  carom_init_timer_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromTimerId {
  uint32_t index;
  uint32_t generation;
} CaromTimerId;

typedef uint8_t CaromFluidKind;
enum {
  CAROM_FLUID_KIND_WATER = 0,
  CAROM_FLUID_KIND_SAND = 1,
};

typedef struct CaromFluidDef {
  size_t size;
  CaromFluidKind kind;
  /// Between its particles. Otherwise 0.1 m. The widest in a world may be at most four times the narrowest.
  CaromOptionalFloat spacing;
  /// In kg per square metre.
  float density;
  /// Kinematic, in square metres a second. Honey has about 0.01, and lava 1.
  float viscosity;
  /// In newtons. A puddle is about 2 sqrt(`surface_tension` / (`density` g)) deep.
  float surface_tension;
  /// For sand: the tangent of its angle of internal friction.
  float friction;
  /// The mean share of its volume that it may lose under load. A quarter of it takes twice as long.
  float compression;
  /// It meets colliders, soft bodies and other fluids when each one's mask holds the other's layer.
  CaromLayers layer;
  CaromLayers mask;
  /// The layers of the triggers that take its particles away.
  CaromLayers drains;
  /// The most particles that it holds. Its spouts pause while it is full.
  int32_t capacity;
  CaromTag tag;
} CaromFluidDef;
CAROM_API CaromStatus carom_init_fluid_def(CaromFluidDef* out, size_t size);
static inline CaromFluidDef carom_default_fluid_def(void) {
  CaromFluidDef value;
  carom_init_fluid_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromFluidId {
  uint32_t index;
  uint32_t generation;
} CaromFluidId;

/// None of these depends on the mesh or on the step rate.
typedef struct CaromSoftMaterial {
  size_t size;
  /// In kg per square metre.
  float density;
  /// Young's modulus, in N/m.
  float stiffness;
  /// Poisson's ratio, from 0 to 0.95. In the plane, what keeps its area has 1.
  float poisson;
  /// Roughly the damping ratio of its slowest wobble. It does not slow the body as a whole.
  float damping;
  float friction;
  /// In N/m: of the gas in its holes while they have their first size. Without holes it is full of that gas.
  float pressure;
  /// A strain beyond this leaves a dent. With 0 none does.
  float yield_strain;
  /// It tears where it is stretched by more than this share. With 0 it never does.
  float tear_strain;
} CaromSoftMaterial;
CAROM_API CaromStatus carom_init_soft_material(CaromSoftMaterial* out, size_t size);
static inline CaromSoftMaterial carom_default_soft_material(void) {
  CaromSoftMaterial value;
  carom_init_soft_material(&value, sizeof value);
  return value;
}

typedef struct CaromSoftBodyDef {
  size_t size;
  /// Any one connected area, which may have holes.
  CaromShape shape;
  CaromVec2 position;
  float angle;
  CaromVec2 velocity;
  float angular_velocity;
  /// Between its nodes. Otherwise about a sixth of its size.
  CaromOptionalFloat spacing;
  const CaromSoftMaterial* material;
  CaromLayers layer;
  CaromLayers mask;
  CaromTag tag;
} CaromSoftBodyDef;
CAROM_API CaromStatus carom_init_soft_body_def(CaromSoftBodyDef* out, size_t size);
static inline CaromSoftBodyDef carom_default_soft_body_def(void) {
  CaromSoftBodyDef value;
  carom_init_soft_body_def(&value, sizeof value);
  return value;
}

/// All zeros names nothing.
typedef struct CaromSoftBodyId {
  uint32_t index;
  uint32_t generation;
} CaromSoftBodyId;

typedef struct CaromCableDef {
  size_t size;
  /// As a rope's. With a loose tail it ends at the last of `points`, or else hangs straight down.
  CaromRopeEnd head;
  CaromRopeEnd tail;
  /// In the world: the way that it first takes between its ends, such as over a beam.
  CaromVec2List points;
  /// With 0 it is as long as that way. With more, and without `points`, it hangs slack.
  float length;
  /// Of one link. Otherwise 0.2 m. A cable has at most 10,000 links.
  CaromOptionalFloat link_length;
  /// Otherwise 2 cm.
  CaromOptionalFloat radius;
  /// In kg for each metre of its length.
  float linear_density;
  float friction;
  /// It parts under more tension than this. With 0 it never does.
  float break_force;
  CaromLayers layer;
  CaromLayers mask;
  /// For its bodies, colliders and joints.
  CaromTag tag;
} CaromCableDef;
CAROM_API CaromStatus carom_init_cable_def(CaromCableDef* out, size_t size);
static inline CaromCableDef carom_default_cable_def(void) {
  CaromCableDef value;
  carom_init_cable_def(&value, sizeof value);
  return value;
}

typedef struct CaromBodyIdList {
  const CaromBodyId* items;
  size_t count;
} CaromBodyIdList;

typedef struct CaromJointIdList {
  const CaromJointId* items;
  size_t count;
} CaromJointIdList;

/// Both lists run from the head to the tail. The joints include those that tie its ends.
typedef struct CaromCable {
  size_t size;
  CaromBodyIdList links;
  CaromJointIdList joints;
} CaromCable;
CAROM_API CaromStatus carom_init_cable(CaromCable* out, size_t size);
static inline CaromCable carom_default_cable(void) {
  CaromCable value;
  carom_init_cable(&value, sizeof value);
  return value;
}

/// What a cut did. The next step reports the same as `Split` and `Dust` events.
typedef struct CaromCut {
  size_t size;
  /// What was taken out or put in, in square units, with the dust.
  float area;
  /// The new bodies. Those of one original come together, the heaviest first.
  CaromBodyIdList pieces;
} CaromCut;
CAROM_API CaromStatus carom_init_cut(CaromCut* out, size_t size);
static inline CaromCut carom_default_cut(void) {
  CaromCut value;
  carom_init_cut(&value, sizeof value);
  return value;
}

/// A contact on its way to the solver. Changes to `enabled` and `material` last for this step.
typedef struct CaromPreSolve {
  size_t size;
  CaromParty a;
  CaromParty b;
  CaromVec2 point;
  /// From `b` toward `a`.
  CaromVec2 normal;
  /// Negative where they overlap. Contacts are made a little before shapes touch.
  float separation;
  /// How fast the two are closing along the normal.
  float speed;
  bool enabled;
  /// Both surfaces combined.
  CaromMaterial material;
} CaromPreSolve;
CAROM_API CaromStatus carom_init_pre_solve(CaromPreSolve* out, size_t size);
static inline CaromPreSolve carom_default_pre_solve(void) {
  CaromPreSolve value;
  carom_init_pre_solve(&value, sizeof value);
  return value;
}

/// Runs on the thread that called `step`. It may read the world; an edit throws.
typedef struct CaromPreSolveCallback {
  CaromStatus (*call)(void* context, CaromPreSolve* pre_solve);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromPreSolveCallback;

typedef uint8_t CaromEventType;
enum {
  /// Two colliders parted, or one was removed or switched off. Every `Enter` has exactly one.
  CAROM_EVENT_TYPE_EXIT = 0,
  /// Two colliders began to overlap, or one began to block the other.
  CAROM_EVENT_TYPE_ENTER = 1,
  /// Two colliders that entered before the last step still touch. Listed only on request.
  CAROM_EVENT_TYPE_STAY = 2,
  /// A joint carried more than its breaking force or torque and was removed.
  CAROM_EVENT_TYPE_JOINT_BREAK = 3,
  /// A path or a tween reached its end and was removed. `a` is its body.
  CAROM_EVENT_TYPE_ANIMATION_END = 4,
  /// A timer ran out.
  CAROM_EVENT_TYPE_TIMER = 5,
  /// The next four have an arcade body as `a`. It met a solid that it was not touching on that side, at `speed`.
  CAROM_EVENT_TYPE_IMPACT = 6,
  /// It became grounded, on `b`.
  CAROM_EVENT_TYPE_LAND = 7,
  /// It ceased to be grounded, or parted from the support that it was given. `b` may be stale.
  CAROM_EVENT_TYPE_LOSE_SUPPORT = 8,
  /// `b` began to press it into another solid.
  CAROM_EVENT_TYPE_CRUSH = 9,
  /// Body `a`, of any type, went beyond the range of coordinates or the solver lost hold of it. It was stopped and
  /// switched off, and taken from its parent `b` if it would have become part of that. Place it and switch it on again.
  /// A `soft_body` that does is stopped until it is placed.
  CAROM_EVENT_TYPE_OUT_OF_RANGE = 10,
  /// Two solids collided at a `speed` above the world's `hit_speed`, whether or not they already touched.
  CAROM_EVENT_TYPE_HIT = 11,
  /// Body `a` was made from a part of body `b`, at `point`, in this step or by a cut before it.
  CAROM_EVENT_TYPE_SPLIT = 12,
  /// A sliver of `a` at `point` was too small to keep, and was dropped. Its ids may be stale.
  CAROM_EVENT_TYPE_DUST = 13,
  /// `soft_body` ceased to touch `b`, or `other_soft_body`. Every `SoftEnter` has exactly one. The ids may be stale.
  CAROM_EVENT_TYPE_SOFT_EXIT = 14,
  /// `soft_body` began to touch the solid or overlap the trigger `b`, or to touch `other_soft_body`.
  CAROM_EVENT_TYPE_SOFT_ENTER = 15,
  /// `soft_body` tore or was cut at `point`. If a part came away, that is `other_soft_body`.
  CAROM_EVENT_TYPE_TEAR = 16,
};

typedef struct CaromEvent {
  size_t size;
  CaromEventType type;
  /// The step in which it happened. The first is 1.
  uint64_t step;
  /// In an `Exit` the ids may be stale; the tags still tell who it was. A `JointBreak` has no colliders.
  CaromParty a;
  CaromParty b;
  CaromVec2 point;
  /// From `b` toward `a`. Zero for a trigger and in an `Exit`.
  CaromVec2 normal;
  /// How fast the two were closing along the normal, before the response.
  float speed;
  /// Along the normal, over the whole step, in kg units/s.
  float impulse;
  CaromJointId joint;
  CaromAnimationId animation;
  CaromTimerId timer;
  /// Of the joint, the animation, the timer or the soft body.
  CaromTag tag;
  /// The load that broke a joint, with the signs of `Joint::reaction_force` and `Joint::reaction_torque`.
  CaromVec2 force;
  float torque;
  /// Of a new piece or of dust, in square units.
  float area;
  CaromSoftBodyId soft_body;
  CaromSoftBodyId other_soft_body;
} CaromEvent;
CAROM_API CaromStatus carom_init_event(CaromEvent* out, size_t size);
static inline CaromEvent carom_default_event(void) {
  CaromEvent value;
  carom_init_event(&value, sizeof value);
  return value;
}

typedef struct CaromFilterAccept {
  CaromStatus (*call)(void* context, const CaromParty* party, bool* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromFilterAccept;

/// Which colliders a query sees.
typedef struct CaromFilter {
  size_t size;
  CaromLayers mask;
  bool triggers;
  /// A body to leave out, such as the shooter.
  CaromBodyId ignore;
  /// Asked last, when given. It may read the world; an edit throws.
  CaromFilterAccept accept;
} CaromFilter;
CAROM_API CaromStatus carom_init_filter(CaromFilter* out, size_t size);
static inline CaromFilter carom_default_filter(void) {
  CaromFilter value;
  carom_init_filter(&value, sizeof value);
  return value;
}

typedef struct CaromHit {
  size_t size;
  CaromBodyId body;
  CaromColliderId collider;
  CaromTag body_tag;
  CaromTag collider_tag;
  /// Only for a tilemap. In an `Exit`, only for a tile that reports on its own.
  CaromOptionalCell cell;
  /// On the collider's surface.
  CaromVec2 point;
  /// Out of the collider.
  CaromVec2 normal;
  /// How far along the cast, from 0 to 1.
  float fraction;
  float distance;
} CaromHit;
CAROM_API CaromStatus carom_init_hit(CaromHit* out, size_t size);
static inline CaromHit carom_default_hit(void) {
  CaromHit value;
  carom_init_hit(&value, sizeof value);
  return value;
}

/// Sees a ray's hits from the nearest on, and answers whether to go on.
typedef struct CaromHitCallback {
  CaromStatus (*call)(void* context, const CaromHit* hit, bool* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromHitCallback;

/// Filled by `World::snapshot`. It stays valid after its world is gone.
typedef struct CaromSnapshot CaromSnapshot;

typedef struct CaromHitList {
  const CaromHit* const* items;
  size_t count;
} CaromHitList;

/// What `Body::move_and_slide` did.
typedef struct CaromSlide {
  size_t size;
  CaromVec2 moved;
  /// The solids that it met, in order.
  CaromHitList hits;
} CaromSlide;
CAROM_API CaromStatus carom_init_slide(CaromSlide* out, size_t size);
static inline CaromSlide carom_default_slide(void) {
  CaromSlide value;
  carom_init_slide(&value, sizeof value);
  return value;
}

typedef struct CaromShatter {
  size_t size;
  /// From 2 to 1,000. There are fewer if some would be dust.
  int32_t pieces;
  /// In the world. The pieces are smaller near it. Otherwise they are alike all over.
  CaromVec2 point;
  uint32_t seed;
} CaromShatter;
CAROM_API CaromStatus carom_init_shatter(CaromShatter* out, size_t size);
static inline CaromShatter carom_default_shatter(void) {
  CaromShatter value;
  carom_init_shatter(&value, sizeof value);
  return value;
}

/// How an arcade body stood at the end of the last step.
typedef struct CaromArcadeStatus {
  size_t size;
  /// It touches a surface that faces up, and is not moving away.
  bool grounded;
  bool on_ceiling;
  /// -1 or 1 where it touches a wall on that side along x.
  int8_t wall;
  /// It is pressed between solids, and overlaps one.
  bool crushed;
  bool skidding;
  bool climbing;
  bool crouching;
  /// What it stands on or was given by `Body::set_support`. Without one the ids name nothing.
  CaromParty support;
  CaromVec2 support_point;
  /// Out of the support.
  CaromVec2 support_normal;
  /// A character that is in a zone with a density, and does not just wade in it.
  bool swimming;
  /// A character that hangs from a joint or a tether.
  bool swinging;
} CaromArcadeStatus;
CAROM_API CaromStatus carom_init_arcade_status(CaromArcadeStatus* out, size_t size);
static inline CaromArcadeStatus carom_default_arcade_status(void) {
  CaromArcadeStatus value;
  carom_init_arcade_status(&value, sizeof value);
  return value;
}

/// The buttons as they are held. They stay so until the next call.
typedef struct CaromPlatformerInput {
  size_t size;
  /// From -1 to 1, along x, or along the ground where gravity is turned.
  float move;
  bool jump;
  /// Climbs and swims up.
  bool up;
  /// Crouches, climbs and swims down, and with `jump` drops through a one-way platform.
  bool down;
} CaromPlatformerInput;
CAROM_API CaromStatus carom_init_platformer_input(CaromPlatformerInput* out, size_t size);
static inline CaromPlatformerInput carom_default_platformer_input(void) {
  CaromPlatformerInput value;
  carom_init_platformer_input(&value, sizeof value);
  return value;
}

/// All that the verbs know about a body at one moment. It is a `MovingBody` itself.
typedef struct CaromBodyState {
  size_t size;
  CaromVec2 position;
  float angle;
  CaromVec2 velocity;
  float angular_velocity;
  /// Otherwise its position.
  CaromOptionalVec2 center_of_mass;
  /// With 0 an impulse does nothing.
  float mass;
  bool awake;
  bool enabled;
  CaromUp up;
} CaromBodyState;
CAROM_API CaromStatus carom_init_body_state(CaromBodyState* out, size_t size);
static inline CaromBodyState carom_default_body_state(void) {
  CaromBodyState value;
  carom_init_body_state(&value, sizeof value);
  return value;
}

/// Magnitudes, toward down and up.
typedef struct CaromJump {
  float gravity;
  float speed;
} CaromJump;

/// Shares whole worlds among threads, for training and search. Each gets the bits that it would get alone.
typedef struct CaromWorldBatch CaromWorldBatch;

typedef struct CaromClockDef {
  size_t size;
  /// Steps a second, from 1 to 100,000.
  double rate;
  /// The most steps in one frame. Time beyond them is forgotten, so a hitch never makes the game run fast after it.
  int32_t max_steps;
  /// Takes one step a frame instead, as long as the frame but at most 0.1 s. Results then depend on the frame rate.
  bool variable;
  /// Keeps `Clock::moved_bodies`, at the cost of reading the moved poses after every step.
  bool list_moved;
} CaromClockDef;
CAROM_API CaromStatus carom_init_clock_def(CaromClockDef* out, size_t size);
static inline CaromClockDef carom_default_clock_def(void) {
  CaromClockDef value;
  carom_init_clock_def(&value, sizeof value);
  return value;
}

typedef struct CaromClock CaromClock;

/// Told the length of the step that is due. It may edit the world: a force lasts one step, so apply it here.
typedef struct CaromStepCallback {
  CaromStatus (*call)(void* context, float dt);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromStepCallback;

/// What a figure stands for. The renderer chooses the colours.
typedef uint8_t CaromInk;
enum {
  CAROM_INK_STATIC = 0,
  CAROM_INK_KINEMATIC = 1,
  CAROM_INK_AWAKE = 2,
  CAROM_INK_ASLEEP = 3,
  CAROM_INK_TRIGGER = 4,
  CAROM_INK_JOINT = 5,
  CAROM_INK_CONTACT = 6,
  CAROM_INK_BOUNDS = 7,
  CAROM_INK_CENTER = 8,
  CAROM_INK_ROPE = 9,
  CAROM_INK_PATH = 10,
  CAROM_INK_PARTICLE = 11,
  CAROM_INK_ARCADE = 12,
  CAROM_INK_WATER = 13,
  CAROM_INK_SAND = 14,
  CAROM_INK_SOFT_BODY = 15,
};

typedef struct CaromOptionalBounds {
  bool present;
  CaromBounds value;
} CaromOptionalBounds;

typedef struct CaromDrawOptions {
  size_t size;
  bool shapes;
  bool joints;
  /// For each pair of solids that touched at the end of the last step, a point and the normal.
  bool contacts;
  bool bounds;
  /// The centres of mass of dynamic bodies.
  bool centers;
  bool ropes;
  /// The lines that bodies are following.
  bool paths;
  bool particles;
  /// Leaves out whatever is wholly outside it.
  CaromOptionalBounds view;
  /// Leaves out the shapes and the bounds of the colliders and tiles that a query with this filter would not see.
  const CaromFilter* filter;
  /// Each particle as a circle.
  bool fluids;
  /// Each triangle as a polygon.
  bool soft_bodies;
} CaromDrawOptions;
CAROM_API CaromStatus carom_init_draw_options(CaromDrawOptions* out, size_t size);
static inline CaromDrawOptions carom_default_draw_options(void) {
  CaromDrawOptions value;
  carom_init_draw_options(&value, sizeof value);
  return value;
}

typedef struct CaromFluidParticle {
  CaromVec2 position;
  CaromVec2 velocity;
  CaromTag tag;
} CaromFluidParticle;

/// Pours a stream of `width` times its speed, in square units a second.
typedef struct CaromSpout {
  size_t size;
  /// It moves with this body, and ends with it. The default id stands for the world.
  CaromBodyId body;
  /// These two are in the body's own coordinates.
  CaromVec2 position;
  CaromVec2 velocity;
  /// With 0 it is one particle wide.
  float width;
  /// For its particles.
  CaromTag tag;
} CaromSpout;
CAROM_API CaromStatus carom_init_spout(CaromSpout* out, size_t size);
static inline CaromSpout carom_default_spout(void) {
  CaromSpout value;
  carom_init_spout(&value, sizeof value);
  return value;
}

typedef struct CaromFlight {
  CaromVec2 position;
  CaromVec2 velocity;
} CaromFlight;

typedef struct CaromFloor {
  float y;
  float restitution;
} CaromFloor;

typedef struct CaromZoneEntry {
  int32_t zone;
  /// The first is 1.
  int32_t step;
} CaromZoneEntry;

/// A surface's normal with one of its two tangents.
typedef struct CaromNormalFrame {
  CaromVec2 normal;
  CaromVec2 tangent;
} CaromNormalFrame;
CAROM_API CaromStatus carom_init_normal_frame(CaromNormalFrame* out, size_t size);
static inline CaromNormalFrame carom_default_normal_frame(void) {
  CaromNormalFrame value;
  carom_init_normal_frame(&value, sizeof value);
  return value;
}

/// Sums the normals of what a body touches, to tell the ground from walls.
typedef struct CaromContactNormals CaromContactNormals;

typedef struct CaromOptionalDouble {
  bool present;
  double value;
} CaromOptionalDouble;

typedef struct CaromProperty {
  const char* text;
  /// Where the text is a number. True is 1 and false is 0.
  CaromOptionalDouble number;
} CaromProperty;

/// Gives the tiles that match a shape, in fractions of the cell from its top-left corner, with y down.
typedef struct CaromOutlineRule {
  size_t size;
  const char* match;
  CaromVec2List points;
} CaromOutlineRule;
CAROM_API CaromStatus carom_init_outline_rule(CaromOutlineRule* out, size_t size);
static inline CaromOutlineRule carom_default_outline_rule(void) {
  CaromOutlineRule value;
  carom_init_outline_rule(&value, sizeof value);
  return value;
}

/// Tags the colliders or tiles that match, and the body of an object that has its own.
typedef struct CaromTagRule {
  size_t size;
  const char* match;
  CaromTag tag;
} CaromTagRule;
CAROM_API CaromStatus carom_init_tag_rule(CaromTagRule* out, size_t size);
static inline CaromTagRule carom_default_tag_rule(void) {
  CaromTagRule value;
  carom_init_tag_rule(&value, sizeof value);
  return value;
}

/// Puts the colliders or tiles that match on a collision layer, such as the one that a `Platformer` climbs.
typedef struct CaromLayerRule {
  size_t size;
  const char* match;
  CaromLayers layer;
} CaromLayerRule;
CAROM_API CaromStatus carom_init_layer_rule(CaromLayerRule* out, size_t size);
static inline CaromLayerRule carom_default_layer_rule(void) {
  CaromLayerRule value;
  carom_init_layer_rule(&value, sizeof value);
  return value;
}

typedef struct CaromTextList {
  const char* const* items;
  size_t count;
} CaromTextList;

typedef struct CaromOutlineRuleList {
  const CaromOutlineRule* const* items;
  size_t count;
} CaromOutlineRuleList;

typedef struct CaromTagRuleList {
  const CaromTagRule* const* items;
  size_t count;
} CaromTagRuleList;

typedef struct CaromLayerRuleList {
  const CaromLayerRule* const* items;
  size_t count;
} CaromLayerRuleList;

/// Says what collides. Each string is a selector, such as "layer:Ground", "property:collides", "class:Door",
/// "tile:26-51" or "layer:Collisions+value:2". Of `solid` to `ignore`, the later one here wins.
typedef struct CaromLevelRules {
  size_t size;
  /// Whether the common markings count too, such as a layer named "Collision".
  bool defaults;
  CaromTextList solid;
  CaromTextList one_way;
  CaromTextList trigger;
  CaromTextList ignore;
  CaromOutlineRuleList outlines;
  CaromTagRuleList tags;
  CaromLayerRuleList layers;
  /// Triggers that can be climbed, and those that are water. These beat `trigger`, and `ignore` beats all.
  CaromTextList ladder;
  CaromTextList water;
} CaromLevelRules;
CAROM_API CaromStatus carom_init_level_rules(CaromLevelRules* out, size_t size);
static inline CaromLevelRules carom_default_level_rules(void) {
  CaromLevelRules value;
  carom_init_level_rules(&value, sizeof value);
  return value;
}

typedef struct CaromLevelOptions {
  size_t size;
  const CaromLevelRules* rules;
  /// Levels or worlds by name, in a file that has several. Otherwise those that lie beside the first.
  CaromTextList levels;
  /// Where the editor's origin goes. Its up becomes the world's up.
  CaromVec2 origin;
  /// The units in a pixel. Otherwise 1, or a centimetre in a world whose unit is a metre or more.
  CaromOptionalFloat scale;
  /// Where no property or rule says otherwise.
  float friction;
  float restitution;
  CaromLayers layer;
  CaromLayers mask;
  /// For all of its solid colliders.
  const CaromBreakable* breakable;
  /// What its water does to bodies. Those of the usual density float half under.
  const CaromZone* water_zone;
} CaromLevelOptions;
CAROM_API CaromStatus carom_init_level_options(CaromLevelOptions* out, size_t size);
static inline CaromLevelOptions carom_default_level_options(void) {
  CaromLevelOptions value;
  carom_init_level_options(&value, sizeof value);
  return value;
}

typedef struct CaromNamedProperty {
  const char* key;
  CaromProperty value;
} CaromNamedProperty;

typedef struct CaromNamedPropertyList {
  const CaromNamedProperty* items;
  size_t count;
} CaromNamedPropertyList;

typedef struct CaromColliderIdList {
  const CaromColliderId* items;
  size_t count;
} CaromColliderIdList;

/// An object or an entity, whether or not it collides. Places and lengths are the world's.
typedef struct CaromLevelObject {
  size_t size;
  const char* level;
  const char* layer;
  const char* id;
  const char* name;
  CaromTextList classes;
  CaromNamedPropertyList properties;
  /// The point that the editor shows as its position: a corner, or its pivot.
  CaromVec2 position;
  CaromVec2 center;
  CaromVec2 extent;
  float angle;
  /// Of a polygon or a polyline.
  CaromVec2List points;
  /// Its own body, at `center`, if it is dynamic or kinematic. The colliders of a static one are the ground's.
  CaromBodyId body;
  CaromColliderIdList colliders;
} CaromLevelObject;
CAROM_API CaromStatus carom_init_level_object(CaromLevelObject* out, size_t size);
static inline CaromLevelObject carom_default_level_object(void) {
  CaromLevelObject value;
  carom_init_level_object(&value, sizeof value);
  return value;
}

/// One Tiled map, or one level of an LDtk project.
typedef struct CaromLevelArea {
  size_t size;
  const char* name;
  CaromBounds bounds;
  CaromNamedPropertyList properties;
} CaromLevelArea;
CAROM_API CaromStatus carom_init_level_area(CaromLevelArea* out, size_t size);
static inline CaromLevelArea carom_default_level_area(void) {
  CaromLevelArea value;
  carom_init_level_area(&value, sizeof value);
  return value;
}

/// Its cells are the layer's, in doubled coordinates where the map is not orthogonal, and its tile 1 is a plain solid
/// one. A layer has several where it is vast, or where its tiles overlap, are water or are on different collision
/// layers.
typedef struct CaromLevelTilemap {
  size_t size;
  const char* level;
  const char* layer;
  CaromColliderId collider;
  /// Its top left and bottom right cells.
  CaromCell first;
  CaromCell last;
} CaromLevelTilemap;
CAROM_API CaromStatus carom_init_level_tilemap(CaromLevelTilemap* out, size_t size);
static inline CaromLevelTilemap carom_default_level_tilemap(void) {
  CaromLevelTilemap value;
  carom_init_level_tilemap(&value, sizeof value);
  return value;
}

typedef struct CaromLevelAreaList {
  const CaromLevelArea* const* items;
  size_t count;
} CaromLevelAreaList;

typedef struct CaromLevelTilemapList {
  const CaromLevelTilemap* const* items;
  size_t count;
} CaromLevelTilemapList;

typedef struct CaromLevelObjectList {
  const CaromLevelObject* const* items;
  size_t count;
} CaromLevelObjectList;

typedef struct CaromPlacedLevel {
  size_t size;
  /// A static body with the tiles and the static objects.
  CaromBodyId ground;
  CaromLevelAreaList areas;
  CaromLevelTilemapList tilemaps;
  CaromLevelObjectList objects;
  /// All that was changed, passed over or left out, and why. Show them to the level's designer.
  CaromTextList warnings;
  /// The paths of the level's own file and of all that it refers to, such as tilesets and images.
  CaromTextList files;
  /// For `Platformer::ladders`: the world's layer "ladders", or 0 where the level has none.
  CaromLayers ladders;
} CaromPlacedLevel;
CAROM_API CaromStatus carom_init_placed_level(CaromPlacedLevel* out, size_t size);
static inline CaromPlacedLevel carom_default_placed_level(void) {
  CaromPlacedLevel value;
  carom_init_placed_level(&value, sizeof value);
  return value;
}

/// The content of a level file and of those that it refers to. It is cheap to copy, and can go into many worlds.
typedef struct CaromLevel CaromLevel;

typedef struct CaromUint8List {
  const uint8_t* items;
  size_t count;
} CaromUint8List;

/// Gives the bytes of a file, or throws. Paths are UTF-8 with forward slashes, and have no ".." that can be resolved.
typedef struct CaromFileReader {
  CaromStatus (*call)(void* context, const char* path, CaromUint8List* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromFileReader;

/// The cell (0, 0) is the one with the least x and y in the world.
typedef struct CaromGridCell {
  int32_t x;
  int32_t y;
} CaromGridCell;

/// Which of a world's solids block a grid's cells. One that is not solid on all four sides never does.
typedef struct CaromObstacles {
  size_t size;
  /// A cell is blocked if any part of it is nearer than this to a solid: the radius of whoever is to walk there.
  float clearance;
  /// Bodies that move block too, where they are now.
  bool moving;
  const CaromFilter* filter;
} CaromObstacles;
CAROM_API CaromStatus carom_init_obstacles(CaromObstacles* out, size_t size);
static inline CaromObstacles carom_default_obstacles(void) {
  CaromObstacles value;
  carom_init_obstacles(&value, sizeof value);
  return value;
}

/// Square cells, each free or blocked, with a cost. There are at most 2²⁴, and 65,536 to a side.
typedef struct CaromNavigationGrid CaromNavigationGrid;

typedef struct CaromWayOptionsCanSnap {
  CaromStatus (*call)(void* context, const CaromVec2* point, const CaromVec2* center, bool* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromWayOptionsCanSnap;

typedef struct CaromWayOptions {
  size_t size;
  /// Eight ways out of a cell, and not four. A diagonal step never cuts a corner.
  bool diagonals;
  /// Leaves out each point that a straight line can skip at no greater cost. Without diagonals, keeps every turn.
  bool simplify;
  /// An end in a blocked cell moves to the nearest free one that is at most this many cells away, up to 64.
  int32_t snap;
  /// Asked, when given, whether such an end may move to a cell's centre. A grid cannot tell on which side of a thin
  /// wall a point is, and `!world.cast_ray_any(point, center)` can.
  CaromWayOptionsCanSnap can_snap;
} CaromWayOptions;
CAROM_API CaromStatus carom_init_way_options(CaromWayOptions* out, size_t size);
static inline CaromWayOptions carom_default_way_options(void) {
  CaromWayOptions value;
  carom_init_way_options(&value, sizeof value);
  return value;
}

typedef struct CaromGridCellList {
  const CaromGridCell* items;
  size_t count;
} CaromGridCellList;

typedef struct CaromWay {
  size_t size;
  /// Every cell of a cheapest way, with both ends.
  CaromGridCellList cells;
  /// Of `cells`, in cells, and with each step weighed by the mean cost of its two.
  double length;
  double cost;
  /// In the world, for `PathDef::points`: the centres of the cells, and the two ends themselves unless they were moved.
  CaromVec2List points;
} CaromWay;
CAROM_API CaromStatus carom_init_way(CaromWay* out, size_t size);
static inline CaromWay carom_default_way(void) {
  CaromWay value;
  carom_init_way(&value, sizeof value);
  return value;
}

/// Keeps its memory from one search to the next. Threads that each have their own can share a grid.
typedef struct CaromPathfinder CaromPathfinder;

/// The cheapest way from every cell to the nearest of some goals, for a crowd. It keeps a copy of the grid, and of
/// `WayOptions::can_snap`.
typedef struct CaromFlowField CaromFlowField;

typedef struct CaromParticle {
  CaromVec2 position;
  CaromVec2 velocity;
  float age;
  float scale;
  float opacity;
} CaromParticle;
CAROM_API CaromStatus carom_init_particle(CaromParticle* out, size_t size);
static inline CaromParticle carom_default_particle(void) {
  CaromParticle value;
  carom_init_particle(&value, sizeof value);
  return value;
}

typedef uint8_t CaromPictureFormat;
enum {
  CAROM_PICTURE_FORMAT_PNG = 0,
  CAROM_PICTURE_FORMAT_SVG = 1,
  /// Four bytes a pixel, red, green, blue and 255, in rows from the top. There is no header.
  CAROM_PICTURE_FORMAT_PIXELS = 2,
};

/// Colours are written 0xRRGGBB.
typedef struct CaromBodyColor {
  size_t size;
  CaromBodyId body;
  uint32_t color;
} CaromBodyColor;
CAROM_API CaromStatus carom_init_body_color(CaromBodyColor* out, size_t size);
static inline CaromBodyColor carom_default_body_color(void) {
  CaromBodyColor value;
  carom_init_body_color(&value, sizeof value);
  return value;
}

/// A mark of the game's own, drawn over the world: a dot at one point, or a line through several.
typedef struct CaromOverlay {
  size_t size;
  /// In the world's coordinates.
  CaromVec2List points;
  uint32_t color;
  float opacity;
  /// Fills the area within the points. A dot becomes a disc with a `radius`.
  bool filled;
  /// In the world's units. Makes a circle of a single point.
  float radius;
  /// Stands over the first point.
  const char* text;
} CaromOverlay;
CAROM_API CaromStatus carom_init_overlay(CaromOverlay* out, size_t size);
static inline CaromOverlay carom_default_overlay(void) {
  CaromOverlay value;
  carom_init_overlay(&value, sizeof value);
  return value;
}

typedef struct CaromOptionalInt32 {
  bool present;
  int32_t value;
} CaromOptionalInt32;

typedef struct CaromOptionalUint32 {
  bool present;
  uint32_t value;
} CaromOptionalUint32;

typedef struct CaromBodyColorList {
  const CaromBodyColor* const* items;
  size_t count;
} CaromBodyColorList;

typedef struct CaromOverlayList {
  const CaromOverlay* const* items;
  size_t count;
} CaromOverlayList;

typedef struct CaromPictureOptions {
  size_t size;
  CaromPictureFormat format;
  /// In pixels, from 16 to 8,192.
  int32_t width;
  /// Otherwise one that suits the view.
  CaromOptionalInt32 height;
  /// At least this is shown. Otherwise all that moves, and the ground near it.
  CaromOptionalBounds view;
  bool contacts;
  CaromOptionalUint32 background;
  /// A body that is not listed gets a colour from its id.
  CaromBodyColorList colors;
  CaromOverlayList overlays;
  /// The grid and the ruler.
  bool grid;
} CaromPictureOptions;
CAROM_API CaromStatus carom_init_picture_options(CaromPictureOptions* out, size_t size);
static inline CaromPictureOptions carom_default_picture_options(void) {
  CaromPictureOptions value;
  carom_init_picture_options(&value, sizeof value);
  return value;
}

typedef struct CaromPoseList {
  const CaromPose* items;
  size_t count;
} CaromPoseList;

typedef struct CaromEventList {
  const CaromEvent* const* items;
  size_t count;
} CaromEventList;

/// Valid until its predictor is used again.
typedef struct CaromPrediction {
  size_t size;
  /// The pose now, and after each step.
  CaromPoseList path;
  /// The `Enter` events of the body's colliders, with its side as `a`.
  CaromEventList hits;
} CaromPrediction;
CAROM_API CaromStatus carom_init_prediction(CaromPrediction* out, size_t size);
static inline CaromPrediction carom_default_prediction(void) {
  CaromPrediction value;
  carom_init_prediction(&value, sizeof value);
  return value;
}

/// Steps a copy of the whole world on the calling thread, and keeps the copy's memory for the next time.
///
/// The copy asks a copy of the world's pre-solve callback. That is exact for one that goes by its argument alone; one
/// that reads the world sees the present, so have `what_if` give the copy one that reads the copy.
typedef struct CaromPredictor CaromPredictor;

/// Edits the copy that it is given, such as by firing a shot, and returns the body to follow. Handles belong to the
/// real world, and an edit through one throws: use `copy.body(id)`.
typedef struct CaromWhatIf {
  CaromStatus (*call)(void* context, CaromWorld* copy, CaromBodyId* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromWhatIf;

/// Right-handed, with y up.
typedef struct CaromVec3 {
  double x;
  double y;
  double z;
} CaromVec3;

typedef struct CaromPointMass {
  CaromVec3 position;
  CaromVec3 velocity;
  /// With 0, nothing but its own velocity moves it.
  double mass;
  /// How far it keeps above the ground.
  double radius;
  /// Against the ground, from 0 to 1.
  double restitution;
} CaromPointMass;
CAROM_API CaromStatus carom_init_point_mass(CaromPointMass* out, size_t size);
static inline CaromPointMass carom_default_point_mass(void) {
  CaromPointMass value;
  carom_init_point_mass(&value, sizeof value);
  return value;
}

/// Keeps two points a distance apart. The lighter one gives way more.
typedef struct CaromPointLink {
  size_t size;
  uint32_t a;
  uint32_t b;
  /// Otherwise the distance when the link is made. 0 joins the anchors.
  CaromOptionalDouble length;
  /// The share of its error that it would remove in one step of 1/60 s: 1 is rigid, and less is rubbery.
  double stiffness;
  /// A string only pulls.
  bool string;
  /// From each point to its anchor. Points do not turn, so neither do these.
  CaromVec3 offset_a;
  CaromVec3 offset_b;
} CaromPointLink;
CAROM_API CaromStatus carom_init_point_link(CaromPointLink* out, size_t size);
static inline CaromPointLink carom_default_point_link(void) {
  CaromPointLink value;
  carom_init_point_link(&value, sizeof value);
  return value;
}

typedef struct CaromStageDef {
  size_t size;
  CaromVec3 gravity;
  /// Speed falls by `exp(-damping * t)`.
  double damping;
  /// Whether there is a floor at y = 0.
  bool ground;
} CaromStageDef;
CAROM_API CaromStatus carom_init_stage_def(CaromStageDef* out, size_t size);
static inline CaromStageDef carom_default_stage_def(void) {
  CaromStageDef value;
  carom_init_stage_def(&value, sizeof value);
  return value;
}

typedef struct CaromPointMassList {
  const CaromPointMass* items;
  size_t count;
} CaromPointMassList;

typedef struct CaromPointLinkList {
  const CaromPointLink* const* items;
  size_t count;
} CaromPointLinkList;

/// All that the next step depends on. A copy of it is a snapshot.
typedef struct CaromStageState {
  size_t size;
  const CaromStageDef* settings;
  CaromPointMassList points;
  CaromPointLinkList links;
  double time;
} CaromStageState;
CAROM_API CaromStatus carom_init_stage_state(CaromStageState* out, size_t size);
static inline CaromStageState carom_default_stage_state(void) {
  CaromStageState value;
  carom_init_stage_state(&value, sizeof value);
  return value;
}

/// A refused call throws `Error` and leaves the stage as it was.
typedef struct CaromPuppetStage CaromPuppetStage;

/// Corrects positions, after the links and before the ground, in each of a step's sub-steps of `dt` seconds. What it
/// moves becomes velocity. It rewinds as long as it keeps no state of its own.
typedef struct CaromStageConstraint {
  CaromStatus (*call)(void* context, CaromPointMass* points, size_t points_count, double dt);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromStageConstraint;

typedef struct CaromPuppetPose {
  size_t size;
  CaromVec3 bar;
  CaromVec3 torso;
  CaromVec3 head;
  CaromVec3 hand_l;
  CaromVec3 hand_r;
  CaromVec3 foot_l;
  CaromVec3 foot_r;
} CaromPuppetPose;
CAROM_API CaromStatus carom_init_puppet_pose(CaromPuppetPose* out, size_t size);
static inline CaromPuppetPose carom_default_puppet_pose(void) {
  CaromPuppetPose value;
  carom_init_puppet_pose(&value, sizeof value);
  return value;
}

/// Seven points on a stage, in the order of `PuppetPose`. It holds no state that changes, so it rewinds with the stage.
typedef struct CaromMarionette CaromMarionette;

/// The measures of the room in which the marionette is shown, for renderers. Only its floor is solid. It has walls at
/// the least z and at both ends of x, and the door is in the one at the greatest x.
typedef struct CaromPuppetRoom {
  size_t size;
  CaromVec3 min;
  CaromVec3 max;
  CaromVec3 door_min;
  CaromVec3 door_max;
} CaromPuppetRoom;
CAROM_API CaromStatus carom_init_puppet_room(CaromPuppetRoom* out, size_t size);
static inline CaromPuppetRoom carom_default_puppet_room(void) {
  CaromPuppetRoom value;
  carom_init_puppet_room(&value, sizeof value);
  return value;
}

/// While it lives, notes every edit, step, restore and pre-solve answer of one world. Either may outlive the other.
typedef struct CaromRecorder CaromRecorder;

/// Frames count from 0. A missing input is guessed to be the player's one before, and 0 at the start.
typedef struct CaromRollback CaromRollback;

/// Runs a `Rollback` among several peers. The host decides which inputs are final, and who is in the match.
typedef struct CaromSession CaromSession;

/// Appends a piece of a recording to a file, or sends it on.
typedef struct CaromRecordingSink {
  CaromStatus (*call)(void* context, const void* piece, size_t piece_size);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromRecordingSink;

/// Plays a recording in a world of its own. A position counts the recorded calls of `World::step`.
typedef struct CaromReplay CaromReplay;

typedef struct CaromTempo {
  /// Quarter notes a minute.
  double beats_per_minute;
  /// When beat 0 falls.
  double start;
} CaromTempo;
CAROM_API CaromStatus carom_init_tempo(CaromTempo* out, size_t size);
static inline CaromTempo carom_default_tempo(void) {
  CaromTempo value;
  carom_init_tempo(&value, sizeof value);
  return value;
}

typedef uint8_t CaromGrade;
enum {
  CAROM_GRADE_PERFECT = 0,
  CAROM_GRADE_GOOD = 1,
  CAROM_GRADE_MISS = 2,
};

/// The greatest errors that still earn each grade, in seconds or in world units.
typedef struct CaromHitWindows {
  double perfect;
  double good;
} CaromHitWindows;

typedef struct CaromJudgement {
  CaromGrade grade;
  /// In seconds. Negative is early.
  double lateness;
} CaromJudgement;
CAROM_API CaromStatus carom_init_judgement(CaromJudgement* out, size_t size);
static inline CaromJudgement carom_default_judgement(void) {
  CaromJudgement value;
  carom_init_judgement(&value, sizeof value);
  return value;
}

typedef struct CaromRollbackDef {
  size_t size;
  /// At most 64.
  int32_t players;
  /// How many frames it may be ahead of the last one whose inputs are all known. At most 1000.
  int32_t window;
  /// The game's own plain data, which is rewound with the world. It must stay where it is.
  CaromBuffer game_data;
  /// How many words of 64 bits each player gives for a frame. At most 16.
  int32_t input_words;
  /// Over how many frames `smoothed_pose` takes up the jump of a correction. At most 1000.
  int32_t smoothing;
} CaromRollbackDef;
CAROM_API CaromStatus carom_init_rollback_def(CaromRollbackDef* out, size_t size);
static inline CaromRollbackDef carom_default_rollback_def(void) {
  CaromRollbackDef value;
  carom_init_rollback_def(&value, sizeof value);
  return value;
}

/// Applies the inputs, `input_words` for each player, and steps the world once. It runs again for a frame that was
/// guessed wrongly, so it must read and change nothing but the world and the game's data. Nothing else may change
/// those.
typedef struct CaromSimulate {
  CaromStatus (*call)(void* context, uint64_t frame, const uint64_t* inputs, size_t inputs_count);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromSimulate;

/// For game data that changes its size, or is not in one block: writes it as bytes, and reads them again.
typedef struct CaromSaveGame {
  CaromStatus (*call)(void* context, CaromUint8List* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromSaveGame;

typedef struct CaromLoadGame {
  CaromStatus (*call)(void* context, const void* bytes, size_t bytes_size);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromLoadGame;

typedef struct CaromRopeNode {
  CaromVec2 position;
  /// Where it was before the last step.
  CaromVec2 previous;
} CaromRopeNode;

/// One field in which two saves differ. The ids say whose it is, and are all empty for the world's own.
typedef struct CaromSaveDifference {
  size_t size;
  CaromBodyId body;
  CaromColliderId collider;
  CaromJointId joint;
  /// For people to read, as are the two values.
  const char* field;
  const char* first;
  const char* second;
} CaromSaveDifference;
CAROM_API CaromStatus carom_init_save_difference(CaromSaveDifference* out, size_t size);
static inline CaromSaveDifference carom_default_save_difference(void) {
  CaromSaveDifference value;
  carom_init_save_difference(&value, sizeof value);
  return value;
}

/// A world, the names that its file gave, and its script. Tags are left to the game.
typedef struct CaromScene CaromScene;

typedef struct CaromInt32List {
  const int32_t* items;
  size_t count;
} CaromInt32List;

/// Times are in ticks, which are calls of `Session::advance`. The peers of a match must agree on all but `peer`,
/// `latecomers`, `input_delay`, `timeout` and `smoothing`.
typedef struct CaromSessionDef {
  size_t size;
  /// Tells this match's packets from those of any other.
  uint64_t match;
  /// Which of the peers this is. Peer 0 is the host.
  int32_t peer;
  /// Spectators included. At most 64.
  int32_t peers;
  /// For each player, the peer that controls it. Otherwise each peer has one. A peer without a player is a spectator.
  CaromInt32List players;
  /// The peers with players for which the host does not wait before it starts.
  CaromInt32List latecomers;
  /// How many words of 64 bits each player gives for a frame. At most 16.
  int32_t input_words;
  /// By how many frames this peer's own inputs are put off, which spares as many frames of each rollback.
  int32_t input_delay;
  /// How many frames it may be ahead of the last final one. It must exceed the round trip to the host. From 8 to 256.
  int32_t window;
  /// The peers compare their states once in this many frames. 0 never does.
  int32_t check_interval;
  /// A peer that has been silent for this long is dropped.
  int32_t timeout;
  /// Over how many frames `smoothed_pose` takes up the jump of a correction.
  int32_t smoothing;
  /// The game's own plain data, which is rewound with the world and compared. It must stay where it is.
  CaromBuffer game_data;
} CaromSessionDef;
CAROM_API CaromStatus carom_init_session_def(CaromSessionDef* out, size_t size);
static inline CaromSessionDef carom_default_session_def(void) {
  CaromSessionDef value;
  carom_init_session_def(&value, sizeof value);
  return value;
}

typedef uint8_t CaromSessionState;
enum {
  /// Waiting for the host, or for the peers that the match starts with. A peer that was dropped is here again.
  CAROM_SESSION_STATE_CONNECTING = 0,
  /// Receiving the state of a match that is under way.
  CAROM_SESSION_STATE_JOINING = 1,
  CAROM_SESSION_STATE_RUNNING = 2,
  /// The host has another revision, other settings or another starting state.
  CAROM_SESSION_STATE_REFUSED = 3,
  /// This peer has left, or the host has.
  CAROM_SESSION_STATE_ENDED = 4,
};

typedef uint8_t CaromNoticeType;
enum {
  CAROM_NOTICE_TYPE_JOINED = 0,
  /// The peer has been silent for a quarter of the timeout.
  CAROM_NOTICE_TYPE_INTERRUPTED = 1,
  CAROM_NOTICE_TYPE_RESUMED = 2,
  /// It has left, or has been dropped.
  CAROM_NOTICE_TYPE_LEFT = 3,
  /// The text says why.
  CAROM_NOTICE_TYPE_REFUSED = 4,
  /// The peer's state before `frame` is not the same as here.
  CAROM_NOTICE_TYPE_DESYNC = 5,
  /// Follows a `Desync`, once the two have exchanged their states. The text says what differs.
  CAROM_NOTICE_TYPE_DESYNC_REPORT = 6,
};

typedef struct CaromNotice {
  size_t size;
  CaromNoticeType type;
  int32_t peer;
  uint64_t frame;
  const char* text;
} CaromNotice;
CAROM_API CaromStatus carom_init_notice(CaromNotice* out, size_t size);
static inline CaromNotice carom_default_notice(void) {
  CaromNotice value;
  carom_init_notice(&value, sizeof value);
  return value;
}

typedef struct CaromPacket {
  size_t size;
  /// To whom it goes.
  int32_t peer;
  CaromUint8List bytes;
} CaromPacket;
CAROM_API CaromStatus carom_init_packet(CaromPacket* out, size_t size);
static inline CaromPacket carom_default_packet(void) {
  CaromPacket value;
  carom_init_packet(&value, sizeof value);
  return value;
}

typedef struct CaromPeerStatistics {
  size_t size;
  bool connected;
  /// The round trip, in ticks.
  float ping;
  /// How far this peer is ahead of that one.
  float frames_ahead;
  uint64_t packets_sent;
  uint64_t bytes_sent;
  uint64_t packets_received;
  uint64_t bytes_received;
  /// Those that had not come when a later one did.
  uint64_t lost;
  /// Dropped as cut short, too large or senseless.
  uint64_t damaged;
  /// Dropped as from another match, from another peer, or from before the peer last joined.
  uint64_t foreign;
  /// Dropped as repeated or overtaken.
  uint64_t late;
} CaromPeerStatistics;
CAROM_API CaromStatus carom_init_peer_statistics(CaromPeerStatistics* out, size_t size);
static inline CaromPeerStatistics carom_default_peer_statistics(void) {
  CaromPeerStatistics value;
  carom_init_peer_statistics(&value, sizeof value);
  return value;
}

/// Within `area`, a collider is now solid inside `outlines` and nowhere else.
typedef struct CaromShapeChange {
  size_t size;
  CaromBodyId body;
  CaromColliderId collider;
  /// The collider is new to the watcher, or has changed all over. What was known of it before no longer holds.
  bool whole;
  /// It has been removed or switched off, or is no longer breakable. Its ids may be stale.
  bool removed;
  /// These two are in the shape's own coordinates, which a piece has from its original. A hole winds the other way.
  CaromBounds area;
  CaromContourList outlines;
  /// A box around `area` in the world.
  CaromBounds bounds;
} CaromShapeChange;
CAROM_API CaromStatus carom_init_shape_change(CaromShapeChange* out, size_t size);
static inline CaromShapeChange carom_default_shape_change(void) {
  CaromShapeChange value;
  carom_init_shape_change(&value, sizeof value);
  return value;
}

/// Remembers a world's breakable shapes, at almost no cost, because it shares them with the world.
typedef struct CaromShapeWatcher CaromShapeWatcher;

/// A picture with one byte a pixel, such as an image's alpha channel.
typedef struct CaromBitmap {
  size_t size;
  uint32_t width;
  /// Row after row: a multiple of `width`, and at most 2^28.
  CaromUint8List pixels;
  /// A pixel is solid from this value on. At 128 the values in between place an anti-aliased edge within its pixel.
  uint8_t threshold;
  /// In world units. The first pixel has its corner at the origin, so where y is up, give a negative height.
  CaromVec2 pixel_size;
  /// In pixels: how far an outline may stray, in order to have fewer points.
  float tolerance;
} CaromBitmap;
CAROM_API CaromStatus carom_init_bitmap(CaromBitmap* out, size_t size);
static inline CaromBitmap carom_default_bitmap(void) {
  CaromBitmap value;
  carom_init_bitmap(&value, sizeof value);
  return value;
}

typedef struct CaromSoftNode {
  CaromVec2 position;
  CaromVec2 velocity;
} CaromSoftNode;

typedef struct CaromUint32List {
  const uint32_t* items;
  size_t count;
} CaromUint32List;

/// For drawing with a texture. It changes only when the body is torn or cut.
typedef struct CaromSoftMesh {
  size_t size;
  /// Where each node was in the shape that it was made from.
  CaromVec2List places;
  /// Three nodes for each triangle, winding by positive angles.
  CaromUint32List triangles;
} CaromSoftMesh;
CAROM_API CaromStatus carom_init_soft_mesh(CaromSoftMesh* out, size_t size);
static inline CaromSoftMesh carom_default_soft_mesh(void) {
  CaromSoftMesh value;
  carom_init_soft_mesh(&value, sizeof value);
  return value;
}

/// After each frame it goes back `window` frames, simulates them again, and compares the world and the game's data.
typedef struct CaromSyncTest CaromSyncTest;

typedef struct CaromRestoreOptions {
  size_t size;
  /// Otherwise only if it was awake. A `Body` that has to be moved wakes all the same.
  bool wake;
  /// Also whether it is enabled, which is written first.
  bool enabled;
} CaromRestoreOptions;
CAROM_API CaromStatus carom_init_restore_options(CaromRestoreOptions* out, size_t size);
static inline CaromRestoreOptions carom_default_restore_options(void) {
  CaromRestoreOptions value;
  carom_init_restore_options(&value, sizeof value);
  return value;
}

/// A striker, such as a bat, hitting a target, such as a ball: all that a designed response needs.
typedef struct CaromContactImpact {
  size_t size;
  CaromVec2 point;
  /// From the striker into the target.
  CaromVec2 normal;
  CaromVec2 striker_velocity;
  float striker_spin;
  CaromVec2 striker_center;
  CaromVec2 target_velocity;
} CaromContactImpact;
CAROM_API CaromStatus carom_init_contact_impact(CaromContactImpact* out, size_t size);
static inline CaromContactImpact carom_default_contact_impact(void) {
  CaromContactImpact value;
  carom_init_contact_impact(&value, sizeof value);
  return value;
}

/// Keeps the nearest hit of any number of rays, which may differ in length. Of two as near, the first stays.
typedef struct CaromClosestRayHit CaromClosestRayHit;

typedef struct CaromMotion {
  CaromVec2 velocity;
  float angular_velocity;
} CaromMotion;

typedef struct CaromJointMotion {
  float coordinate;
  float speed;
} CaromJointMotion;

typedef struct CaromRay {
  CaromVec2 start;
  CaromVec2 end;
} CaromRay;

typedef struct CaromRayResult {
  float fraction;
  CaromVec2 normal;
} CaromRayResult;

typedef uint8_t CaromFigureType;
enum {
  /// About its one point.
  CAROM_FIGURE_TYPE_CIRCLE = 0,
  /// Convex, winding by positive angles, and grown by `radius`.
  CAROM_FIGURE_TYPE_POLYGON = 1,
  /// A capsule where `radius` is not 0.
  CAROM_FIGURE_TYPE_LINE = 2,
  /// A mark whose size is the renderer's choice.
  CAROM_FIGURE_TYPE_POINT = 3,
};

/// In world coordinates.
typedef struct CaromFigure {
  size_t size;
  CaromFigureType type;
  CaromInk ink;
  /// Only for a piece of a shape.
  CaromParty owner;
  CaromVec2List points;
  float radius;
  /// Of a circle's body, so that rolling can be shown.
  float angle;
} CaromFigure;
CAROM_API CaromStatus carom_init_figure(CaromFigure* out, size_t size);
static inline CaromFigure carom_default_figure(void) {
  CaromFigure value;
  carom_init_figure(&value, sizeof value);
  return value;
}

typedef struct CaromStageTime {
  const char* name;
  double seconds;
} CaromStageTime;

/// Answers null when there is no memory.
typedef struct CaromAllocate {
  CaromStatus (*call)(void* context, size_t bytes, size_t alignment, void** answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromAllocate;

typedef struct CaromDeallocate {
  CaromStatus (*call)(void* context, void* memory, size_t bytes, size_t alignment);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromDeallocate;

/// Arranges for `run_task(task)` to be called `count` times.
typedef struct CaromStartTasks {
  CaromStatus (*call)(void* context, void* task, int32_t count);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromStartTasks;

/// Returns once all of those calls have returned.
typedef struct CaromFinishTasks {
  CaromStatus (*call)(void* context);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromFinishTasks;

typedef struct CaromFirstStepWhereAccept {
  CaromStatus (*call)(void* context, const CaromVec2* vec2, bool* answer);
  void* context;
  /// Optional: told when the library takes the context, and when it lets go of it.
  void (*retain)(void* context);
  void (*release)(void* context);
} CaromFirstStepWhereAccept;

// World

CAROM_API CaromStatus carom_world_create(const CaromWorldDef* definition, const CaromRuntime* runtime,
    CaromWorld** out);
CAROM_API CaromStatus carom_world_add(CaromWorld* world, const CaromBodyDef* body, const CaromColliderDef* colliders,
    size_t colliders_count, CaromBodyId* out);
CAROM_API CaromStatus carom_world_add_joint(CaromWorld* world, const CaromJointDef* joint, CaromJointId* out);
CAROM_API CaromStatus carom_world_add_rope(CaromWorld* world, const CaromRopeDef* rope, CaromRopeId* out);
CAROM_API CaromStatus carom_world_add_path(CaromWorld* world, const CaromPathDef* path, CaromAnimationId* out);
CAROM_API CaromStatus carom_world_add_tween(CaromWorld* world, const CaromTweenDef* tween, CaromAnimationId* out);
CAROM_API CaromStatus carom_world_add_wobble(CaromWorld* world, const CaromWobbleDef* wobble, CaromAnimationId* out);
CAROM_API CaromStatus carom_world_add_emitter(CaromWorld* world, const CaromEmitterDef* emitter, CaromEmitterId* out);
CAROM_API CaromStatus carom_world_add_timer(CaromWorld* world, const CaromTimerDef* timer, CaromTimerId* out);
CAROM_API CaromStatus carom_world_add_fluid(CaromWorld* world, const CaromFluidDef* fluid, CaromFluidId* out);
CAROM_API CaromStatus carom_world_add_soft_body(CaromWorld* world, const CaromSoftBodyDef* soft_body,
    CaromSoftBodyId* out);
CAROM_API CaromStatus carom_world_add_cable(CaromWorld* world, const CaromCableDef* cable, CaromCable* out);
/// The handle for an id, which may be stale.
CAROM_API CaromStatus carom_world_body(const CaromWorld* world, CaromBodyId id, CaromBodyId* out);
CAROM_API CaromStatus carom_world_collider(const CaromWorld* world, CaromColliderId id, CaromColliderId* out);
CAROM_API CaromStatus carom_world_joint(const CaromWorld* world, CaromJointId id, CaromJointId* out);
CAROM_API CaromStatus carom_world_rope(const CaromWorld* world, CaromRopeId id, CaromRopeId* out);
CAROM_API CaromStatus carom_world_animation(const CaromWorld* world, CaromAnimationId id, CaromAnimationId* out);
CAROM_API CaromStatus carom_world_emitter(const CaromWorld* world, CaromEmitterId id, CaromEmitterId* out);
CAROM_API CaromStatus carom_world_timer(const CaromWorld* world, CaromTimerId id, CaromTimerId* out);
CAROM_API CaromStatus carom_world_fluid(const CaromWorld* world, CaromFluidId id, CaromFluidId* out);
CAROM_API CaromStatus carom_world_soft_body(const CaromWorld* world, CaromSoftBodyId id, CaromSoftBodyId* out);
CAROM_API CaromStatus carom_world_bodies(const CaromWorld* world, CaromBodyId* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_joints(const CaromWorld* world, CaromJointId* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_ropes(const CaromWorld* world, CaromRopeId* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_animations(const CaromWorld* world, CaromAnimationId* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_world_emitters(const CaromWorld* world, CaromEmitterId* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_world_timers(const CaromWorld* world, CaromTimerId* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_fluids(const CaromWorld* world, CaromFluidId* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_soft_bodies(const CaromWorld* world, CaromSoftBodyId* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_world_definition(const CaromWorld* world, CaromWorldDef* out);
CAROM_API CaromStatus carom_world_gravity(const CaromWorld* world, CaromVec2* out);
CAROM_API CaromStatus carom_world_can_sleep(const CaromWorld* world, bool* out);
CAROM_API CaromStatus carom_world_mode(const CaromWorld* world, CaromMode* out);
CAROM_API CaromStatus carom_world_hit_speed(const CaromWorld* world, float* out);
CAROM_API CaromStatus carom_world_friction_mix(const CaromWorld* world, CaromMix* out);
CAROM_API CaromStatus carom_world_restitution_mix(const CaromWorld* world, CaromMix* out);
CAROM_API CaromStatus carom_world_set_gravity(CaromWorld* world, CaromVec2 gravity);
CAROM_API CaromStatus carom_world_set_can_sleep(CaromWorld* world, bool can_sleep);
CAROM_API CaromStatus carom_world_set_mode(CaromWorld* world, CaromMode mode);
CAROM_API CaromStatus carom_world_set_hit_speed(CaromWorld* world, float speed);
CAROM_API CaromStatus carom_world_set_friction_mix(CaromWorld* world, CaromMix mix);
CAROM_API CaromStatus carom_world_set_restitution_mix(CaromWorld* world, CaromMix mix);
/// Makes `origin` the origin: every position in the world has it subtracted. Nothing wakes, and interpolation goes
/// on.
CAROM_API CaromStatus carom_world_shift_origin(CaromWorld* world, CaromVec2 origin);
/// The bit of a named layer, made on first use. "default" is `default_layer`, and there are 64 at most.
CAROM_API CaromStatus carom_world_layer(CaromWorld* world, const char* name, CaromLayers* out);
/// Keeps two bodies from meeting, or lets them meet again.
CAROM_API CaromStatus carom_world_ignore(CaromWorld* world, CaromBodyId a, CaromBodyId b, bool ignored);
CAROM_API CaromStatus carom_world_explode(CaromWorld* world, const CaromExplosion* explosion);
/// Takes a shape out of every breakable collider on the layers in `mask`. What comes loose is a new body.
CAROM_API CaromStatus carom_world_carve(CaromWorld* world, const CaromShape* shape, CaromPose pose, CaromLayers mask,
    CaromCut* out);
/// Adds a shape to one breakable collider that it overlaps: the first static one, or else the first of all.
CAROM_API CaromStatus carom_world_fill(CaromWorld* world, const CaromShape* shape, CaromPose pose, CaromLayers mask,
    CaromCut* out);
/// Cuts the breakable bodies wherever the stroke passes right through them.
CAROM_API CaromStatus carom_world_slice(CaromWorld* world, CaromVec2 from, CaromVec2 to, CaromLayers mask,
    CaromCut* out);
/// If it throws, the step is finished and the exception then leaves `step`.
CAROM_API CaromStatus carom_world_set_pre_solve(CaromWorld* world, CaromPreSolveCallback callback);
/// Advances by `dt` seconds, from a microsecond to one second. 0 does nothing but clear the events.
CAROM_API CaromStatus carom_world_step(CaromWorld* world, float dt);
CAROM_API CaromStatus carom_world_step_count(const CaromWorld* world, uint64_t* out);
/// The sum of all steps, in seconds.
CAROM_API CaromStatus carom_world_time(const CaromWorld* world, double* out);
/// Those of the last step, without `Stay`, in the order of their types. Valid until the next step.
CAROM_API CaromStatus carom_world_events(const CaromWorld* world, CaromEvent* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_events_of(const CaromWorld* world, CaromEventType type, CaromEvent* out,
    size_t capacity, size_t* count);
/// Answers for the end of the last step.
CAROM_API CaromStatus carom_world_is_touching(const CaromWorld* world, CaromBodyId a, CaromBodyId b, bool* out);
CAROM_API CaromStatus carom_world_are_colliders_touching(const CaromWorld* world, CaromColliderId a, CaromColliderId b,
    bool* out);
CAROM_API CaromStatus carom_world_is_collider_touching(const CaromWorld* world, CaromColliderId a, CaromBodyId b,
    bool* out);
/// Fills `out` with every body that the last step moved or that was put somewhere before it, in the order of their
/// ids. `fraction` is that of `Body::interpolated_pose`.
CAROM_API CaromStatus carom_world_moved_bodies(const CaromWorld* world, float fraction, CaromMovedBody* out,
    size_t capacity, size_t* count);
/// The nearest hit. A ray does not hit a collider that it starts inside.
CAROM_API CaromStatus carom_world_cast_ray(const CaromWorld* world, CaromVec2 from, CaromVec2 to,
    const CaromFilter* filter, CaromHit* out, bool* found);
/// Whether anything is in the way: faster than finding what.
CAROM_API CaromStatus carom_world_cast_ray_any(const CaromWorld* world, CaromVec2 from, CaromVec2 to,
    const CaromFilter* filter, bool* out);
/// The first hit on each collider, nearest first.
CAROM_API CaromStatus carom_world_cast_ray_all(const CaromWorld* world, CaromVec2 from, CaromVec2 to,
    const CaromFilter* filter, CaromHit* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_cast_ray_each(const CaromWorld* world, CaromVec2 from, CaromVec2 to,
    CaromHitCallback callback, const CaromFilter* filter);
/// The first collider that blocks the shape as it moves without turning.
CAROM_API CaromStatus carom_world_cast_shape(const CaromWorld* world, const CaromShape* shape, CaromPose from,
    CaromVec2 motion, const CaromFilter* filter, CaromHit* out, bool* found);
/// Overlaps come in the order of the colliders' ids.
CAROM_API CaromStatus carom_world_overlap_point(const CaromWorld* world, CaromVec2 point, const CaromFilter* filter,
    CaromParty* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_overlap_bounds(const CaromWorld* world, CaromBounds bounds, const CaromFilter* filter,
    CaromParty* out, size_t capacity, size_t* count);
CAROM_API CaromStatus carom_world_overlap_shape(const CaromWorld* world, const CaromShape* shape, CaromPose pose,
    const CaromFilter* filter, CaromParty* out, size_t capacity, size_t* count);
/// The nearest collider within `max_distance`. The distance is 0 inside or overlapping one.
CAROM_API CaromStatus carom_world_nearest(const CaromWorld* world, CaromVec2 point, float max_distance,
    const CaromFilter* filter, CaromHit* out, bool* found);
CAROM_API CaromStatus carom_world_nearest_to_shape(const CaromWorld* world, const CaromShape* shape, CaromPose pose,
    float max_distance, const CaromFilter* filter, CaromHit* out, bool* found);
/// Covers all that the next step depends on, and is the same on every platform.
CAROM_API CaromStatus carom_world_hash(const CaromWorld* world, uint64_t* out);
/// Copies the state and a block of the game's own bytes. Filling the same snapshot again reuses its memory.
CAROM_API CaromStatus carom_world_snapshot_into(const CaromWorld* world, CaromSnapshot* into, const void* game_data,
    size_t game_data_size);
CAROM_API CaromStatus carom_world_snapshot(const CaromWorld* world, const void* game_data, size_t game_data_size,
    CaromSnapshot** out);
/// Brings back everything, ids and the last step's events included. The snapshot may be another world's.
CAROM_API CaromStatus carom_world_restore(CaromWorld* world, const CaromSnapshot* snapshot);
/// An independent copy with the same ids, which shares what neither changes. It runs on the calling thread and has
/// no pre-solve callback. That of a scene's world goes on with the script and the puppet.
CAROM_API CaromStatus carom_world_fork(const CaromWorld* world, CaromWorld** out);
CAROM_API CaromStatus carom_world_statistics(const CaromWorld* world, CaromStatistics* out);
/// The bytes of the file, or the pixels.
CAROM_API CaromStatus carom_world_picture(const CaromWorld* world, const CaromPictureOptions* options, void* out,
    size_t capacity, size_t* count);
/// All of the state, with a block of the game's own bytes. The same state gives the same bytes.
CAROM_API CaromStatus carom_world_save(const CaromWorld* world, const void* game_data, size_t game_data_size, void* out,
    size_t capacity, size_t* count);
/// Three floats for each of the bodies: x, y and the angle. Without a list they are all, in the order of `bodies`.
/// `fraction` is that of `Body::interpolated_pose`.
CAROM_API CaromStatus carom_world_poses(const CaromWorld* world, const CaromBodyId* bodies, size_t bodies_count,
    float fraction, CaromPose* out, size_t capacity, size_t* count);
/// Three floats for each of the bodies: the velocity's x and y, and the angular velocity.
CAROM_API CaromStatus carom_world_velocities(const CaromWorld* world, const CaromBodyId* bodies, size_t bodies_count,
    CaromMotion* out, size_t capacity, size_t* count);
/// Takes three floats for each of the bodies, as `velocities` gives them.
CAROM_API CaromStatus carom_world_set_velocities(CaromWorld* world, const CaromBodyId* bodies, size_t bodies_count,
    const CaromMotion* velocities, size_t velocities_count);
/// Takes two floats for each of the bodies.
CAROM_API CaromStatus carom_world_apply_forces(CaromWorld* world, const CaromBodyId* bodies, size_t bodies_count,
    const CaromVec2* forces, size_t forces_count);
/// Takes one float for each of the bodies.
CAROM_API CaromStatus carom_world_apply_torques(CaromWorld* world, const CaromBodyId* bodies, size_t bodies_count,
    const float* torques, size_t torques_count);
/// Two floats for each of the joints: `Joint::coordinate`, which is a hinge's angle, and `Joint::speed`.
CAROM_API CaromStatus carom_world_joint_motions(const CaromWorld* world, const CaromJointId* joints,
    size_t joints_count, CaromJointMotion* out, size_t capacity, size_t* count);
/// Takes two floats for each of the joints: the motor's speed and its `max_force`. Each must have a motor already.
CAROM_API CaromStatus carom_world_set_motors(CaromWorld* world, const CaromJointId* joints, size_t joints_count,
    const CaromMotor* motors, size_t motors_count);
/// Whether each of the bodies touched `other` at the end of the last step. Without `other`, any solid counts.
CAROM_API CaromStatus carom_world_contact_flags(const CaromWorld* world, const CaromBodyId* bodies, size_t bodies_count,
    CaromBodyId other, uint8_t* out, size_t capacity, size_t* count);
/// Takes four floats for each ray: the x and y of its start and of its end. Gives three: the fraction of the nearest
/// hit and its normal, or 1, 0 and 0 for a miss. `mask` and `ignore` are those of a `Filter`.
CAROM_API CaromStatus carom_world_cast_rays(const CaromWorld* world, const CaromRay* rays, size_t rays_count,
    CaromLayers mask, CaromBodyId ignore, CaromRayResult* out, size_t capacity, size_t* count);
/// How many restores the world had been through when the thing was made. A restore gives the ids of the future that it
/// cancels again, and this tells the new thing from the old. It is neither hashed nor saved.
CAROM_API CaromStatus carom_world_body_timeline(const CaromWorld* world, CaromBodyId body, uint32_t* out);
CAROM_API CaromStatus carom_world_collider_timeline(const CaromWorld* world, CaromColliderId collider, uint32_t* out);
CAROM_API CaromStatus carom_world_joint_timeline(const CaromWorld* world, CaromJointId joint, uint32_t* out);
CAROM_API CaromStatus carom_world_rope_timeline(const CaromWorld* world, CaromRopeId rope, uint32_t* out);
CAROM_API CaromStatus carom_world_animation_timeline(const CaromWorld* world, CaromAnimationId animation,
    uint32_t* out);
CAROM_API CaromStatus carom_world_emitter_timeline(const CaromWorld* world, CaromEmitterId emitter, uint32_t* out);
CAROM_API CaromStatus carom_world_timer_timeline(const CaromWorld* world, CaromTimerId timer, uint32_t* out);
CAROM_API CaromStatus carom_world_fluid_timeline(const CaromWorld* world, CaromFluidId fluid, uint32_t* out);
CAROM_API CaromStatus carom_world_soft_body_timeline(const CaromWorld* world, CaromSoftBodyId soft_body, uint32_t* out);
/// `body_timeline` for each of the bodies.
CAROM_API CaromStatus carom_world_body_timelines(const CaromWorld* world, const CaromBodyId* bodies,
    size_t bodies_count, uint32_t* out, size_t capacity, size_t* count);
/// What the simulation sees, for the game's own renderer. Shapes come first.
CAROM_API CaromStatus carom_world_figures(const CaromWorld* world, const CaromDrawOptions* options, CaromFigure* out,
    size_t capacity, size_t* count);
CAROM_API void carom_world_destroy(CaromWorld* world);

// Body

CAROM_API CaromStatus carom_body_exists(const CaromWorld* world, CaromBodyId body, bool* out);
/// Removes it with its colliders, its joints and its children.
CAROM_API CaromStatus carom_body_remove(CaromWorld* world, CaromBodyId body);
CAROM_API CaromStatus carom_body_add(CaromWorld* world, CaromBodyId body, const CaromColliderDef* collider,
    CaromColliderId* out);
CAROM_API CaromStatus carom_body_colliders(const CaromWorld* world, CaromBodyId body, CaromColliderId* out,
    size_t capacity, size_t* count);
CAROM_API CaromStatus carom_body_joints(const CaromWorld* world, CaromBodyId body, CaromJointId* out, size_t capacity,
    size_t* count);
/// Its settings and state as they are now.
CAROM_API CaromStatus carom_body_definition(const CaromWorld* world, CaromBodyId body, CaromBodyDef* out);
CAROM_API CaromStatus carom_body_position(const CaromWorld* world, CaromBodyId body, CaromVec2* out);
/// From -pi to pi.
CAROM_API CaromStatus carom_body_angle(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_pose(const CaromWorld* world, CaromBodyId body, CaromPose* out);
/// Between the pose before the last step (0) and the present one (1). A teleport is not interpolated.
CAROM_API CaromStatus carom_body_interpolated_pose(const CaromWorld* world, CaromBodyId body, float fraction,
    CaromPose* out);
CAROM_API CaromStatus carom_body_to_world(const CaromWorld* world, CaromBodyId body, CaromVec2 local_point,
    CaromVec2* out);
CAROM_API CaromStatus carom_body_to_local(const CaromWorld* world, CaromBodyId body, CaromVec2 world_point,
    CaromVec2* out);
/// For a projectile that leaves at `speed` along its heading, and inherits its velocity.
CAROM_API CaromStatus carom_body_muzzle_velocity(const CaromWorld* world, CaromBodyId body, float speed,
    CaromVec2* out);
/// Teleports it and its children, and keeps their speed.
CAROM_API CaromStatus carom_body_set_position(CaromWorld* world, CaromBodyId body, CaromVec2 position);
CAROM_API CaromStatus carom_body_set_angle(CaromWorld* world, CaromBodyId body, float angle);
/// A kinematic body travels there during the next step, pushing and carrying, and then stops.
CAROM_API CaromStatus carom_body_move_to(CaromWorld* world, CaromBodyId body, CaromVec2 position, const float* angle);
/// Moves it now, as far as solids allow, sliding along those that it meets.
CAROM_API CaromStatus carom_body_move_and_slide(CaromWorld* world, CaromBodyId body, CaromVec2 motion,
    const CaromFilter* filter, CaromSlide* out);
/// Where it has none, a handle that does not exist.
CAROM_API CaromStatus carom_body_parent(const CaromWorld* world, CaromBodyId body, CaromBodyId* out);
CAROM_API CaromStatus carom_body_children(const CaromWorld* world, CaromBodyId body, CaromBodyId* out, size_t capacity,
    size_t* count);
/// Relative to the parent, in the parent's units.
CAROM_API CaromStatus carom_body_local_pose(const CaromWorld* world, CaromBodyId body, CaromPose* out);
CAROM_API CaromStatus carom_body_local_position(const CaromWorld* world, CaromBodyId body, CaromVec2* out);
CAROM_API CaromStatus carom_body_local_angle(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_scale(const CaromWorld* world, CaromBodyId body, CaromVec2* out);
/// Keeps its place in the world. The default id makes it a root.
CAROM_API CaromStatus carom_body_set_parent(CaromWorld* world, CaromBodyId body, CaromBodyId parent);
CAROM_API CaromStatus carom_body_set_local_position(CaromWorld* world, CaromBodyId body, CaromVec2 position);
CAROM_API CaromStatus carom_body_set_local_angle(CaromWorld* world, CaromBodyId body, float angle);
/// Rebuilds its shapes and mass, and those of its children.
CAROM_API CaromStatus carom_body_set_scale(CaromWorld* world, CaromBodyId body, CaromVec2 scale);
/// Of the centre of mass.
CAROM_API CaromStatus carom_body_velocity(const CaromWorld* world, CaromBodyId body, CaromVec2* out);
CAROM_API CaromStatus carom_body_angular_velocity(const CaromWorld* world, CaromBodyId body, float* out);
/// For a kinematic child these two are relative to its parent. Static bodies and plain objects ignore them.
CAROM_API CaromStatus carom_body_set_velocity(CaromWorld* world, CaromBodyId body, CaromVec2 velocity);
CAROM_API CaromStatus carom_body_set_angular_velocity(CaromWorld* world, CaromBodyId body, float angular_velocity);
/// Forces and torques last one step. They and impulses act on dynamic bodies, at the centre of mass by default,
/// and on arcade bodies without turning them.
CAROM_API CaromStatus carom_body_apply_force(CaromWorld* world, CaromBodyId body, CaromVec2 force,
    const CaromVec2* point);
CAROM_API CaromStatus carom_body_apply_torque(CaromWorld* world, CaromBodyId body, float torque);
CAROM_API CaromStatus carom_body_apply_impulse(CaromWorld* world, CaromBodyId body, CaromVec2 impulse,
    const CaromVec2* point);
CAROM_API CaromStatus carom_body_apply_angular_impulse(CaromWorld* world, CaromBodyId body, float impulse);
/// 0 unless the body is dynamic or arcade. Only a dynamic one has inertia.
CAROM_API CaromStatus carom_body_mass(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_inertia(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_center_of_mass(const CaromWorld* world, CaromBodyId body, CaromVec2* out);
/// These take the same values as `BodyDef`.
CAROM_API CaromStatus carom_body_set_mass(CaromWorld* world, CaromBodyId body, float mass);
CAROM_API CaromStatus carom_body_set_inertia(CaromWorld* world, CaromBodyId body, float inertia);
CAROM_API CaromStatus carom_body_set_center_of_mass(CaromWorld* world, CaromBodyId body, const CaromVec2* local_center);
CAROM_API CaromStatus carom_body_type(const CaromWorld* world, CaromBodyId body, CaromBodyType* out);
CAROM_API CaromStatus carom_body_enabled(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_awake(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_tag(const CaromWorld* world, CaromBodyId body, CaromTag* out);
CAROM_API CaromStatus carom_body_gravity_scale(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_linear_damping(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_angular_damping(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_fixed_rotation(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_ccd(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_can_sleep(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_carry_riders(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_wrap(const CaromWorld* world, CaromBodyId body, CaromWrap* out);
CAROM_API CaromStatus carom_body_lock_x(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_lock_y(const CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_sleep_speed(const CaromWorld* world, CaromBodyId body, float* out);
CAROM_API CaromStatus carom_body_dominance(const CaromWorld* world, CaromBodyId body, int32_t* out);
CAROM_API CaromStatus carom_body_set_type(CaromWorld* world, CaromBodyId body, CaromBodyType type);
CAROM_API CaromStatus carom_body_set_enabled(CaromWorld* world, CaromBodyId body, bool enabled);
CAROM_API CaromStatus carom_body_set_gravity_scale(CaromWorld* world, CaromBodyId body, float scale);
CAROM_API CaromStatus carom_body_set_linear_damping(CaromWorld* world, CaromBodyId body, float damping);
CAROM_API CaromStatus carom_body_set_angular_damping(CaromWorld* world, CaromBodyId body, float damping);
CAROM_API CaromStatus carom_body_set_fixed_rotation(CaromWorld* world, CaromBodyId body, bool fixed);
CAROM_API CaromStatus carom_body_set_ccd(CaromWorld* world, CaromBodyId body, bool ccd);
CAROM_API CaromStatus carom_body_set_can_sleep(CaromWorld* world, CaromBodyId body, bool can_sleep);
CAROM_API CaromStatus carom_body_set_tag(CaromWorld* world, CaromBodyId body, CaromTag tag);
CAROM_API CaromStatus carom_body_wake(CaromWorld* world, CaromBodyId body);
/// Stops a dynamic body and puts it to sleep, with all that it touches or is joined to. If one of those cannot
/// sleep, nothing changes.
CAROM_API CaromStatus carom_body_sleep(CaromWorld* world, CaromBodyId body);
CAROM_API CaromStatus carom_body_set_lock_x(CaromWorld* world, CaromBodyId body, bool locked);
CAROM_API CaromStatus carom_body_set_lock_y(CaromWorld* world, CaromBodyId body, bool locked);
CAROM_API CaromStatus carom_body_set_sleep_speed(CaromWorld* world, CaromBodyId body, float speed);
CAROM_API CaromStatus carom_body_set_dominance(CaromWorld* world, CaromBodyId body, int32_t dominance);
CAROM_API CaromStatus carom_body_set_carry_riders(CaromWorld* world, CaromBodyId body, bool carry);
CAROM_API CaromStatus carom_body_set_wrap(CaromWorld* world, CaromBodyId body, CaromWrap wrap);
/// Breaks its breakable colliders into new bodies. If it has no others, it becomes the largest piece, and dynamic.
CAROM_API CaromStatus carom_body_shatter(CaromWorld* world, CaromBodyId body, const CaromShatter* shatter,
    CaromCut* out);
/// Falls through the one-way platform that it stands on. Answers whether it could.
CAROM_API CaromStatus carom_body_drop_through(CaromWorld* world, CaromBodyId body, bool* out);
CAROM_API CaromStatus carom_body_arcade(const CaromWorld* world, CaromBodyId body, CaromArcadeDef* out);
CAROM_API CaromStatus carom_body_arcade_status(const CaromWorld* world, CaromBodyId body, CaromArcadeStatus* out);
CAROM_API CaromStatus carom_body_thrust(const CaromWorld* world, CaromBodyId body, float* out);
/// What carries it. Where nothing does, a handle that does not exist.
CAROM_API CaromStatus carom_body_support(const CaromWorld* world, CaromBodyId body, CaromBodyId* out);
CAROM_API CaromStatus carom_body_set_arcade(CaromWorld* world, CaromBodyId body, const CaromArcadeDef* settings);
CAROM_API CaromStatus carom_body_set_thrust(CaromWorld* world, CaromBodyId body, float thrust);
/// For a car.
CAROM_API CaromStatus carom_body_drive(CaromWorld* world, CaromBodyId body, float throttle, float steering);
/// For a platformer.
CAROM_API CaromStatus carom_body_control(CaromWorld* world, CaromBodyId body, const CaromPlatformerInput* input);
/// Has an arcade body move with one that it touches on any side, until they part. The default id lets go.
CAROM_API CaromStatus carom_body_set_support(CaromWorld* world, CaromBodyId body, CaromBodyId support);
/// What it touched at the end of the last step, as `Stay` events with this body as `a`.
CAROM_API CaromStatus carom_body_contacts(const CaromWorld* world, CaromBodyId body, CaromEvent* out, size_t capacity,
    size_t* count);

// Collider

CAROM_API CaromStatus carom_collider_exists(const CaromWorld* world, CaromColliderId collider, bool* out);
CAROM_API CaromStatus carom_collider_remove(CaromWorld* world, CaromColliderId collider);
/// The body that it was added to.
CAROM_API CaromStatus carom_collider_holder(const CaromWorld* world, CaromColliderId collider, CaromBodyId* out);
/// The body that it moves with and is reported as: the holder, or the nearest body above a holder that has none.
CAROM_API CaromStatus carom_collider_body(const CaromWorld* world, CaromColliderId collider, CaromBodyId* out);
/// Its settings as they are now.
CAROM_API CaromStatus carom_collider_definition(const CaromWorld* world, CaromColliderId collider,
    CaromColliderDef* out);
CAROM_API CaromStatus carom_collider_material(const CaromWorld* world, CaromColliderId collider, CaromMaterial* out);
CAROM_API CaromStatus carom_collider_bounds(const CaromWorld* world, CaromColliderId collider, CaromBounds* out);
CAROM_API CaromStatus carom_collider_tag(const CaromWorld* world, CaromColliderId collider, CaromTag* out);
CAROM_API CaromStatus carom_collider_shape(const CaromWorld* world, CaromColliderId collider, CaromShape* out);
CAROM_API CaromStatus carom_collider_offset(const CaromWorld* world, CaromColliderId collider, CaromVec2* out);
CAROM_API CaromStatus carom_collider_angle(const CaromWorld* world, CaromColliderId collider, float* out);
CAROM_API CaromStatus carom_collider_density(const CaromWorld* world, CaromColliderId collider, float* out);
CAROM_API CaromStatus carom_collider_trigger(const CaromWorld* world, CaromColliderId collider, bool* out);
CAROM_API CaromStatus carom_collider_zone(const CaromWorld* world, CaromColliderId collider, CaromZone* out,
    bool* found);
CAROM_API CaromStatus carom_collider_layer(const CaromWorld* world, CaromColliderId collider, CaromLayers* out);
CAROM_API CaromStatus carom_collider_mask(const CaromWorld* world, CaromColliderId collider, CaromLayers* out);
CAROM_API CaromStatus carom_collider_enabled(const CaromWorld* world, CaromColliderId collider, bool* out);
CAROM_API CaromStatus carom_collider_solid_sides(const CaromWorld* world, CaromColliderId collider, CaromSides* out,
    bool* found);
CAROM_API CaromStatus carom_collider_response(const CaromWorld* world, CaromColliderId collider, CaromResponse* out);
CAROM_API CaromStatus carom_collider_group(const CaromWorld* world, CaromColliderId collider, int32_t* out);
CAROM_API CaromStatus carom_collider_one_sided(const CaromWorld* world, CaromColliderId collider, bool* out);
CAROM_API CaromStatus carom_collider_radius(const CaromWorld* world, CaromColliderId collider, float* out);
CAROM_API CaromStatus carom_collider_breakable(const CaromWorld* world, CaromColliderId collider, CaromBreakable* out,
    bool* found);
/// The edges of what is solid, in the shape's own coordinates, with curves as straight sides. Holes wind the other
/// way.
CAROM_API CaromStatus carom_collider_outlines(const CaromWorld* world, CaromColliderId collider, CaromContour* out,
    size_t capacity, size_t* count);
/// An offset or an angle that is left out stays as it is. So do `one_sided` and `radius`, for a chain or a segment.
CAROM_API CaromStatus carom_collider_set_shape(CaromWorld* world, CaromColliderId collider, const CaromShape* shape,
    CaromVec2 offset, float angle);
CAROM_API CaromStatus carom_collider_set_material(CaromWorld* world, CaromColliderId collider, CaromMaterial material);
CAROM_API CaromStatus carom_collider_set_density(CaromWorld* world, CaromColliderId collider, float density);
CAROM_API CaromStatus carom_collider_set_trigger(CaromWorld* world, CaromColliderId collider, bool trigger);
CAROM_API CaromStatus carom_collider_set_zone(CaromWorld* world, CaromColliderId collider, const CaromZone* zone);
CAROM_API CaromStatus carom_collider_set_layers(CaromWorld* world, CaromColliderId collider, CaromLayers layer,
    CaromLayers mask);
CAROM_API CaromStatus carom_collider_set_enabled(CaromWorld* world, CaromColliderId collider, bool enabled);
CAROM_API CaromStatus carom_collider_set_tag(CaromWorld* world, CaromColliderId collider, CaromTag tag);
CAROM_API CaromStatus carom_collider_set_solid_sides(CaromWorld* world, CaromColliderId collider,
    const CaromSides* sides);
CAROM_API CaromStatus carom_collider_set_response(CaromWorld* world, CaromColliderId collider, CaromResponse response);
CAROM_API CaromStatus carom_collider_set_group(CaromWorld* world, CaromColliderId collider, int32_t group);
CAROM_API CaromStatus carom_collider_set_one_sided(CaromWorld* world, CaromColliderId collider, bool one_sided);
CAROM_API CaromStatus carom_collider_set_radius(CaromWorld* world, CaromColliderId collider, float radius);
CAROM_API CaromStatus carom_collider_set_breakable(CaromWorld* world, CaromColliderId collider,
    const CaromBreakable* breakable);
/// Adds a shape, placed in the world, to a breakable collider. In a tilemap, which grows if it must, empty cells get
/// `tile`. With 0 that is the first tile that is plainly solid.
CAROM_API CaromStatus carom_collider_fill(CaromWorld* world, CaromColliderId collider, const CaromShape* shape,
    CaromPose pose, uint16_t tile, CaromCut* out);
/// Breaks a breakable collider into new bodies. Of a tilemap, only the tile that is nearest to the point breaks.
CAROM_API CaromStatus carom_collider_shatter(CaromWorld* world, CaromColliderId collider, const CaromShatter* shatter,
    CaromCut* out);
/// These four are for a collider whose shape is a `Tilemap`. Outside the map every cell is 0, and cannot be set.
CAROM_API CaromStatus carom_collider_tile(const CaromWorld* world, CaromColliderId collider, CaromCell cell,
    uint16_t* out);
/// Takes constant time, and wakes what is near the cell.
CAROM_API CaromStatus carom_collider_set_tile(CaromWorld* world, CaromColliderId collider, CaromCell cell,
    uint16_t tile);
CAROM_API CaromStatus carom_collider_cell_at(const CaromWorld* world, CaromColliderId collider, CaromVec2 world_point,
    CaromCell* out);
CAROM_API CaromStatus carom_collider_cell_center(const CaromWorld* world, CaromColliderId collider, CaromCell cell,
    CaromVec2* out);

// Joint

CAROM_API CaromStatus carom_joint_exists(const CaromWorld* world, CaromJointId joint, bool* out);
CAROM_API CaromStatus carom_joint_remove(CaromWorld* world, CaromJointId joint);
/// Its settings, with the anchors, the axis and the angle as they are now. Adding it makes the same joint again.
CAROM_API CaromStatus carom_joint_definition(const CaromWorld* world, CaromJointId joint, CaromJointDef* out);
CAROM_API CaromStatus carom_joint_tag(const CaromWorld* world, CaromJointId joint, CaromTag* out);
/// The free coordinate: an angle (which counts whole turns), a travel or a length.
CAROM_API CaromStatus carom_joint_coordinate(const CaromWorld* world, CaromJointId joint, float* out);
/// How fast the coordinate changes.
CAROM_API CaromStatus carom_joint_speed(const CaromWorld* world, CaromJointId joint, float* out);
/// How fast `b` turns against `a`, as a wheel's motor counts it.
CAROM_API CaromStatus carom_joint_angular_speed(const CaromWorld* world, CaromJointId joint, float* out);
/// What it exerted on `b` at its anchor, averaged over the last step.
CAROM_API CaromStatus carom_joint_reaction_force(const CaromWorld* world, CaromJointId joint, CaromVec2* out);
CAROM_API CaromStatus carom_joint_reaction_torque(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_limits(const CaromWorld* world, CaromJointId joint, CaromLimits* out, bool* found);
CAROM_API CaromStatus carom_joint_motor(const CaromWorld* world, CaromJointId joint, CaromMotor* out, bool* found);
CAROM_API CaromStatus carom_joint_spring(const CaromWorld* world, CaromJointId joint, CaromSpring* out, bool* found);
CAROM_API CaromStatus carom_joint_break_force(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_break_torque(const CaromWorld* world, CaromJointId joint, float* out);
/// The length that it keeps, or 0 for a type that has none.
CAROM_API CaromStatus carom_joint_length(const CaromWorld* world, CaromJointId joint, float* out);
/// Where a target joint or a drive joint pulls its body to. It throws for any other.
CAROM_API CaromStatus carom_joint_target(const CaromWorld* world, CaromJointId joint, CaromVec2* out);
/// Each end's anchor and axis, in its body's own coordinates.
CAROM_API CaromStatus carom_joint_frame_a(const CaromWorld* world, CaromJointId joint, CaromPose* out);
CAROM_API CaromStatus carom_joint_frame_b(const CaromWorld* world, CaromJointId joint, CaromPose* out);
/// The angle of `b` less that of `a` at which the joint's angle is 0.
CAROM_API CaromStatus carom_joint_reference_angle(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_spring_target(const CaromWorld* world, CaromJointId joint, float* out, bool* found);
CAROM_API CaromStatus carom_joint_stiffness(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_linear_spring(const CaromWorld* world, CaromJointId joint, CaromSpring* out,
    bool* found);
/// These five are 0 for a type that has none.
CAROM_API CaromStatus carom_joint_max_force(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_max_torque(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_velocity(const CaromWorld* world, CaromJointId joint, CaromVec2* out);
CAROM_API CaromStatus carom_joint_angular_velocity(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_ratio(const CaromWorld* world, CaromJointId joint, float* out);
CAROM_API CaromStatus carom_joint_set_limits(CaromWorld* world, CaromJointId joint, const CaromLimits* limits);
CAROM_API CaromStatus carom_joint_set_motor(CaromWorld* world, CaromJointId joint, const CaromMotor* motor);
/// A `stiffness` stays in force only if the new spring has no `hertz`.
CAROM_API CaromStatus carom_joint_set_spring(CaromWorld* world, CaromJointId joint, const CaromSpring* spring);
CAROM_API CaromStatus carom_joint_set_length(CaromWorld* world, CaromJointId joint, float length);
CAROM_API CaromStatus carom_joint_set_target(CaromWorld* world, CaromJointId joint, CaromVec2 target);
CAROM_API CaromStatus carom_joint_set_breaking(CaromWorld* world, CaromJointId joint, float force, float torque);
CAROM_API CaromStatus carom_joint_set_tag(CaromWorld* world, CaromJointId joint, CaromTag tag);
/// The bodies are drawn to where the new frames put them.
CAROM_API CaromStatus carom_joint_set_frames(CaromWorld* world, CaromJointId joint, CaromPose a, CaromPose b);
CAROM_API CaromStatus carom_joint_set_reference_angle(CaromWorld* world, CaromJointId joint, float angle);
CAROM_API CaromStatus carom_joint_set_spring_target(CaromWorld* world, CaromJointId joint, const float* target);
/// Takes the place of the spring's `hertz`, and adds a spring without damping if there is none.
CAROM_API CaromStatus carom_joint_set_stiffness(CaromWorld* world, CaromJointId joint, float stiffness);
CAROM_API CaromStatus carom_joint_set_linear_spring(CaromWorld* world, CaromJointId joint, const CaromSpring* spring);
CAROM_API CaromStatus carom_joint_set_max_force(CaromWorld* world, CaromJointId joint, float force);
CAROM_API CaromStatus carom_joint_set_max_torque(CaromWorld* world, CaromJointId joint, float torque);
CAROM_API CaromStatus carom_joint_set_velocity(CaromWorld* world, CaromJointId joint, CaromVec2 velocity);
CAROM_API CaromStatus carom_joint_set_angular_velocity(CaromWorld* world, CaromJointId joint, float angular_velocity);
/// Changes gear. It throws for any other joint.
CAROM_API CaromStatus carom_joint_set_ratio(CaromWorld* world, CaromJointId joint, float ratio);

// Animation

CAROM_API CaromStatus carom_animation_exists(const CaromWorld* world, CaromAnimationId animation, bool* out);
/// Leaves the body where it is, but for a wobble's offset.
CAROM_API CaromStatus carom_animation_remove(CaromWorld* world, CaromAnimationId animation);
/// The body that it moves. A tween may have none, and this handle then does not exist.
CAROM_API CaromStatus carom_animation_body(const CaromWorld* world, CaromAnimationId animation, CaromBodyId* out);
CAROM_API CaromStatus carom_animation_tag(const CaromWorld* world, CaromAnimationId animation, CaromTag* out);
/// A tween's eased fraction, or the share of a path's length at which its body is. 0 for a wobble.
CAROM_API CaromStatus carom_animation_progress(const CaromWorld* world, CaromAnimationId animation, float* out);
/// Its seconds for each of the world's: 1 at first, and 0 pauses it.
CAROM_API CaromStatus carom_animation_time_scale(const CaromWorld* world, CaromAnimationId animation, float* out);
CAROM_API CaromStatus carom_animation_set_time_scale(CaromWorld* world, CaromAnimationId animation, float scale);

// WorldBatch

/// As in `Runtime`: the calling thread counts as one, and without `tasks` the batch starts the others itself.
CAROM_API CaromStatus carom_world_batch_create(int32_t threads, CaromHostTasks* tasks, CaromWorldBatch** out);
/// The same for worlds that do not lie side by side. None may be listed twice.
CAROM_API CaromStatus carom_world_batch_step(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, float dt);
/// `World::poses` of the same ids in each world, one world after another.
CAROM_API CaromStatus carom_world_batch_poses(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromBodyId* bodies, size_t bodies_count, CaromPose* out, size_t capacity,
    size_t* count);
/// `World::velocities` in each world.
CAROM_API CaromStatus carom_world_batch_velocities(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromBodyId* bodies, size_t bodies_count, CaromMotion* out, size_t capacity,
    size_t* count);
/// `World::set_velocities` in each world, with rows for each.
CAROM_API CaromStatus carom_world_batch_set_velocities(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromBodyId* bodies, size_t bodies_count, const CaromMotion* velocities,
    size_t velocities_count);
/// `World::apply_forces` in each world, with rows for each.
CAROM_API CaromStatus carom_world_batch_apply_forces(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromBodyId* bodies, size_t bodies_count, const CaromVec2* forces, size_t forces_count);
/// `World::apply_torques` in each world, with torques for each.
CAROM_API CaromStatus carom_world_batch_apply_torques(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromBodyId* bodies, size_t bodies_count, const float* torques, size_t torques_count);
/// `World::joint_motions` in each world.
CAROM_API CaromStatus carom_world_batch_joint_motions(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromJointId* joints, size_t joints_count, CaromJointMotion* out, size_t capacity,
    size_t* count);
/// `World::set_motors` in each world, with rows for each.
CAROM_API CaromStatus carom_world_batch_set_motors(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromJointId* joints, size_t joints_count, const CaromMotor* motors,
    size_t motors_count);
/// `World::contact_flags` in each world.
CAROM_API CaromStatus carom_world_batch_contact_flags(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromBodyId* bodies, size_t bodies_count, CaromBodyId other, uint8_t* out,
    size_t capacity, size_t* count);
/// `World::cast_rays` in each world, with as many rays for each.
CAROM_API CaromStatus carom_world_batch_cast_rays(CaromWorldBatch* world_batch, CaromWorld* const* worlds,
    size_t worlds_count, const CaromRay* rays, size_t rays_count, CaromLayers mask, CaromBodyId ignore,
    CaromRayResult* out, size_t capacity, size_t* count);
CAROM_API void carom_world_batch_destroy(CaromWorldBatch* world_batch);

// Clock

CAROM_API CaromStatus carom_clock_create(const CaromClockDef* definition, CaromClock** out);
/// Steps the world for a frame that took `seconds`, and returns how many steps that was. A frame as long as a step
/// always gives exactly one. If a callback throws, the rest of the frame is forgotten and `events` holds the events
/// of the steps that were made.
CAROM_API CaromStatus carom_clock_advance(CaromClock* clock, CaromWorld* world, double seconds,
    CaromStepCallback before_step, int32_t* out);
/// The same for a game that makes its own steps, as through a `Rollback` or a `Scene`, or by rewinding: calls `step`
/// for each that is due. `events` and `moved_bodies` are then empty.
CAROM_API CaromStatus carom_clock_pace(CaromClock* clock, double seconds, CaromStepCallback step, int32_t* out);
/// Those of every step of the last frame, in order, without `Stay`. Valid until the next frame.
CAROM_API CaromStatus carom_clock_events(const CaromClock* clock, CaromEvent* out, size_t capacity, size_t* count);
/// How far the frame is between the last two steps, from 0 to 1. Always 1 with variable steps.
CAROM_API CaromStatus carom_clock_fraction(const CaromClock* clock, float* out);
/// Where to draw a body in this frame.
CAROM_API CaromStatus carom_clock_pose(const CaromClock* clock, const CaromWorld* world, CaromBodyId body,
    CaromPose* out);
/// Where to draw every body that may have moved since the frame before, in the order of their ids: after a restore
/// or a `shift_origin`, all. Valid until the next frame. Throws without `ClockDef::list_moved`.
CAROM_API CaromStatus carom_clock_moved_bodies(const CaromClock* clock, CaromMovedBody* out, size_t capacity,
    size_t* count);
/// Game seconds for each real one, from 0 to a million. Fixed steps keep their length, and come more or less often.
CAROM_API CaromStatus carom_clock_set_time_scale(CaromClock* clock, double scale);
CAROM_API CaromStatus carom_clock_time_scale(const CaromClock* clock, double* out);
/// While paused, frames make no steps and their time is forgotten.
CAROM_API CaromStatus carom_clock_set_paused(CaromClock* clock, bool paused);
CAROM_API CaromStatus carom_clock_paused(const CaromClock* clock, bool* out);
CAROM_API void carom_clock_destroy(CaromClock* clock);

// Event

/// The same event with `a` and `b` exchanged, and the normal, the force and the torque turned round.
CAROM_API CaromStatus carom_event_swapped(const CaromEvent* event, CaromEvent* out);
/// The same event with `body` as `a`, or nothing if it has no part in it.
CAROM_API CaromStatus carom_event_seen_from(const CaromEvent* event, CaromBodyId body, CaromEvent* out, bool* found);

// Fluid

CAROM_API CaromStatus carom_fluid_exists(const CaromWorld* world, CaromFluidId fluid, bool* out);
CAROM_API CaromStatus carom_fluid_remove(CaromWorld* world, CaromFluidId fluid);
CAROM_API CaromStatus carom_fluid_tag(const CaromWorld* world, CaromFluidId fluid, CaromTag* out);
/// Its settings as they are now, with none left open.
CAROM_API CaromStatus carom_fluid_definition(const CaromWorld* world, CaromFluidId fluid, CaromFluidDef* out);
/// Changes any of them but the spacing.
CAROM_API CaromStatus carom_fluid_set_definition(CaromWorld* world, CaromFluidId fluid,
    const CaromFluidDef* definition);
CAROM_API CaromStatus carom_fluid_spouts(const CaromWorld* world, CaromFluidId fluid, CaromSpout* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_fluid_set_spouts(CaromWorld* world, CaromFluidId fluid, const CaromSpout* spouts,
    size_t spouts_count);
/// Adds particles all over a shape, except where a solid or a fluid is already. Answers how many.
CAROM_API CaromStatus carom_fluid_fill(CaromWorld* world, CaromFluidId fluid, const CaromShape* shape, CaromPose pose,
    CaromVec2 velocity, CaromTag tag, int32_t* out);
CAROM_API CaromStatus carom_fluid_add(CaromWorld* world, CaromFluidId fluid, const CaromFluidParticle* particles,
    size_t particles_count);
/// Takes away the particles in a shape. Answers how many.
CAROM_API CaromStatus carom_fluid_drain(CaromWorld* world, CaromFluidId fluid, const CaromShape* shape, CaromPose pose,
    int32_t* out);
/// Adds a velocity to the particles in a shape. Answers how many.
CAROM_API CaromStatus carom_fluid_push(CaromWorld* world, CaromFluidId fluid, const CaromShape* shape, CaromPose pose,
    CaromVec2 velocity, int32_t* out);
/// In the order in which they were added. Valid until the world next changes.
CAROM_API CaromStatus carom_fluid_particles(const CaromWorld* world, CaromFluidId fluid, CaromFluidParticle* out,
    size_t capacity, size_t* count);
/// Of the same particles, to be handed to a renderer.
CAROM_API CaromStatus carom_fluid_positions(const CaromWorld* world, CaromFluidId fluid, CaromVec2* out,
    size_t capacity, size_t* count);
CAROM_API CaromStatus carom_fluid_particles_in(const CaromWorld* world, CaromFluidId fluid, const CaromShape* shape,
    CaromPose pose, CaromFluidParticle* out, size_t capacity, size_t* count);
/// Around its particles, for drawing. A bubble winds the other way.
CAROM_API CaromStatus carom_fluid_outlines(const CaromWorld* world, CaromFluidId fluid, CaromContour* out,
    size_t capacity, size_t* count);
/// Whether any of its particles is.
CAROM_API CaromStatus carom_fluid_awake(const CaromWorld* world, CaromFluidId fluid, bool* out);
/// How many particles its drains have taken, and how many have been set aside for leaving the range.
CAROM_API CaromStatus carom_fluid_drained(const CaromWorld* world, CaromFluidId fluid, uint64_t* out);
CAROM_API CaromStatus carom_fluid_lost(const CaromWorld* world, CaromFluidId fluid, uint64_t* out);

// NormalFrame

/// With the tangent (-ny, nx), and with (ny, -nx).
CAROM_API CaromStatus carom_normal_frame_left(CaromVec2 normal, CaromNormalFrame* out);
CAROM_API CaromStatus carom_normal_frame_right(CaromVec2 normal, CaromNormalFrame* out);
/// v·n, v·t and -(v·n).
CAROM_API CaromStatus carom_normal_frame_along(CaromNormalFrame normal_frame, CaromVec2 vector, float* out);
CAROM_API CaromStatus carom_normal_frame_across(CaromNormalFrame normal_frame, CaromVec2 vector, float* out);
CAROM_API CaromStatus carom_normal_frame_into(CaromNormalFrame normal_frame, CaromVec2 vector, float* out);
/// n * along_normal + t * along_tangent
CAROM_API CaromStatus carom_normal_frame_compose(CaromNormalFrame normal_frame, float along_normal, float along_tangent,
    CaromVec2* out);
/// (point - surface_point)·n
CAROM_API CaromStatus carom_normal_frame_height_of(CaromNormalFrame normal_frame, CaromVec2 point,
    CaromVec2 surface_point, float* out);
/// The tangent or its opposite, whichever is nearer to `direction`, or the tangent times `fallback_sign`.
CAROM_API CaromStatus carom_normal_frame_tangent_toward(CaromNormalFrame normal_frame, CaromVec2 direction,
    int32_t fallback_sign, CaromVec2* out);

// ContactNormals

CAROM_API CaromStatus carom_contact_normals_create(CaromContactNormals** out);
/// Out of the surface.
CAROM_API CaromStatus carom_contact_normals_add(CaromContactNormals* contact_normals, CaromVec2 normal);
/// It is support too where normal·up is at least `min_up`.
CAROM_API CaromStatus carom_contact_normals_add_with_up(CaromContactNormals* contact_normals, CaromVec2 normal,
    CaromVec2 up, float min_up);
CAROM_API CaromStatus carom_contact_normals_has_any(const CaromContactNormals* contact_normals, bool* out);
CAROM_API CaromStatus carom_contact_normals_has_support(const CaromContactNormals* contact_normals, bool* out);
/// Of unit length, or zero where the normals cancel or there are none.
CAROM_API CaromStatus carom_contact_normals_all_direction(const CaromContactNormals* contact_normals, CaromVec2* out);
CAROM_API CaromStatus carom_contact_normals_support_direction(const CaromContactNormals* contact_normals,
    CaromVec2* out);
CAROM_API void carom_contact_normals_destroy(CaromContactNormals* contact_normals);

// Level

/// Reads through `reader` where there is one, and then never touches the disk. A mistake throws an `Error` that
/// gives the file, the place in it and the cause.
CAROM_API CaromStatus carom_level_from_file(const char* path, CaromFileReader reader, CaromLevel** out);
/// Of its levels, in the order of the file.
CAROM_API CaromStatus carom_level_names(const CaromLevel* level, const char** out, size_t capacity, size_t* count);
/// If it throws, the world has no body more than before.
CAROM_API CaromStatus carom_level_add_to(const CaromLevel* level, CaromWorld* world, const CaromLevelOptions* options,
    CaromPlacedLevel* out);
CAROM_API void carom_level_destroy(CaromLevel* level);

// NavigationGrid

/// All free, at a cost of 1. `origin` is the corner with the least x and y.
CAROM_API CaromStatus carom_navigation_grid_create(int32_t width, int32_t height, float cell_size, CaromVec2 origin,
    CaromNavigationGrid** out);
/// Covers `area` from its least corner on, and surveys all of it.
CAROM_API CaromStatus carom_navigation_grid_from_world(const CaromWorld* world, CaromBounds area, float cell_size,
    const CaromObstacles* obstacles, CaromNavigationGrid** out);
/// The same over a tilemap, with its cells, or as wide as their shorter side. Its world's other solids block too.
CAROM_API CaromStatus carom_navigation_grid_from_tilemap(const CaromWorld* tilemap_world, CaromColliderId tilemap,
    const CaromObstacles* obstacles, CaromNavigationGrid** out);
CAROM_API CaromStatus carom_navigation_grid_width(const CaromNavigationGrid* navigation_grid, int32_t* out);
CAROM_API CaromStatus carom_navigation_grid_height(const CaromNavigationGrid* navigation_grid, int32_t* out);
CAROM_API CaromStatus carom_navigation_grid_cell_size(const CaromNavigationGrid* navigation_grid, float* out);
CAROM_API CaromStatus carom_navigation_grid_origin(const CaromNavigationGrid* navigation_grid, CaromVec2* out);
/// The nearest, for a point outside the grid.
CAROM_API CaromStatus carom_navigation_grid_cell_at(const CaromNavigationGrid* navigation_grid, CaromVec2 point,
    CaromGridCell* out);
CAROM_API CaromStatus carom_navigation_grid_cell_center(const CaromNavigationGrid* navigation_grid, CaromGridCell cell,
    CaromVec2* out);
/// True outside the grid.
CAROM_API CaromStatus carom_navigation_grid_blocked(const CaromNavigationGrid* navigation_grid, CaromGridCell cell,
    bool* out);
CAROM_API CaromStatus carom_navigation_grid_set_blocked(CaromNavigationGrid* navigation_grid, CaromGridCell cell,
    bool blocked);
/// For each cell's width that a way runs through it: from 1 to a million.
CAROM_API CaromStatus carom_navigation_grid_cost(const CaromNavigationGrid* navigation_grid, CaromGridCell cell,
    float* out);
CAROM_API CaromStatus carom_navigation_grid_set_cost(CaromNavigationGrid* navigation_grid, CaromGridCell cell,
    float cost);
/// Decides afresh which cells are blocked, wherever a change within `area` can matter. Costs stay.
CAROM_API CaromStatus carom_navigation_grid_survey(CaromNavigationGrid* navigation_grid, const CaromWorld* world,
    CaromBounds area, const CaromObstacles* obstacles);
/// The same after `Collider::set_tile`.
CAROM_API CaromStatus carom_navigation_grid_survey_tile(CaromNavigationGrid* navigation_grid,
    const CaromWorld* tilemap_world, CaromColliderId tilemap, CaromCell cell, const CaromObstacles* obstacles);
/// The same wherever breakable colliders have changed, by cuts or restores, since the grid was made or last followed.
CAROM_API CaromStatus carom_navigation_grid_follow(CaromNavigationGrid* navigation_grid, const CaromWorld* world,
    const CaromObstacles* obstacles);
/// A copy in which every cell that is nearer than `clearance` to a blocked one is blocked too.
CAROM_API CaromStatus carom_navigation_grid_with_clearance(const CaromNavigationGrid* navigation_grid, float clearance,
    CaromNavigationGrid** out);
/// Whether the line runs only through free cells, and past no blocked cell's corner.
CAROM_API CaromStatus carom_navigation_grid_line_of_sight(const CaromNavigationGrid* navigation_grid, CaromVec2 from,
    CaromVec2 to, bool* out);
CAROM_API void carom_navigation_grid_destroy(CaromNavigationGrid* navigation_grid);

// Pathfinder

CAROM_API CaromStatus carom_pathfinder_create(CaromPathfinder** out);
/// Nothing where there is no way.
CAROM_API CaromStatus carom_pathfinder_find(CaromPathfinder* pathfinder, const CaromNavigationGrid* grid,
    CaromVec2 from, CaromVec2 to, const CaromWayOptions* options, CaromWay* out, bool* found);
CAROM_API void carom_pathfinder_destroy(CaromPathfinder* pathfinder);

// FlowField

/// Goals are moved off obstacles as a way's ends are. `simplify` means nothing here.
CAROM_API CaromStatus carom_flow_field_create(const CaromNavigationGrid* grid, const CaromVec2* goals,
    size_t goals_count, const CaromWayOptions* options, CaromFlowField** out);
/// Of unit length, toward the centre of the next cell. Zero in a goal's cell and where there is no way. From a
/// blocked cell it leads to a free one.
CAROM_API CaromStatus carom_flow_field_direction(const CaromFlowField* flow_field, CaromVec2 point, CaromVec2* out);
/// As `Way::cost`, or nothing where there is no way.
CAROM_API CaromStatus carom_flow_field_cost(const CaromFlowField* flow_field, CaromVec2 point, double* out,
    bool* found);
CAROM_API void carom_flow_field_destroy(CaromFlowField* flow_field);

// Emitter

CAROM_API CaromStatus carom_emitter_exists(const CaromWorld* world, CaromEmitterId emitter, bool* out);
/// With its particles.
CAROM_API CaromStatus carom_emitter_remove(CaromWorld* world, CaromEmitterId emitter);
CAROM_API CaromStatus carom_emitter_tag(const CaromWorld* world, CaromEmitterId emitter, CaromTag* out);
/// In world coordinates, the oldest first. Valid until the world next changes.
CAROM_API CaromStatus carom_emitter_particles(const CaromWorld* world, CaromEmitterId emitter, CaromParticle* out,
    size_t capacity, size_t* count);
/// Its settings as they are now, with none left open.
CAROM_API CaromStatus carom_emitter_definition(const CaromWorld* world, CaromEmitterId emitter, CaromEmitterDef* out);
/// Changes any of them. Living particles stay, unless `rewinds` changes.
CAROM_API CaromStatus carom_emitter_set_definition(CaromWorld* world, CaromEmitterId emitter,
    const CaromEmitterDef* definition);
/// That many more are born in the next step.
CAROM_API CaromStatus carom_emitter_burst(CaromWorld* world, CaromEmitterId emitter, int32_t count);

// Predictor

CAROM_API CaromStatus carom_predictor_create(CaromPredictor** out);
CAROM_API CaromStatus carom_predictor_predict(CaromPredictor* predictor, const CaromWorld* world, CaromBodyId body,
    int32_t steps, float dt, CaromPrediction* out);
CAROM_API CaromStatus carom_predictor_predict_if(CaromPredictor* predictor, const CaromWorld* world,
    CaromWhatIf what_if, int32_t steps, float dt, CaromPrediction* out);
/// A cheap aiming line: moves one body alone, while all else stands still as a wall. It costs by what the path comes
/// near, and asks no callback. The body's joints and children are left out.
CAROM_API CaromStatus carom_predictor_aim(CaromPredictor* predictor, const CaromWorld* world, CaromBodyId body,
    int32_t steps, float dt, CaromPrediction* out);
/// The same for a body that has not been added. In the hits it has no ids.
CAROM_API CaromStatus carom_predictor_aim_new(CaromPredictor* predictor, const CaromWorld* world,
    const CaromBodyDef* body, const CaromColliderDef* colliders, size_t colliders_count, int32_t steps, float dt,
    CaromPrediction* out);
CAROM_API void carom_predictor_destroy(CaromPredictor* predictor);

// PuppetStage

CAROM_API CaromStatus carom_puppet_stage_create(const CaromStageDef* definition, CaromPuppetStage** out);
/// Returns the point's index. There are at most a million points, and a million links.
CAROM_API CaromStatus carom_puppet_stage_add(CaromPuppetStage* puppet_stage, CaromPointMass point, uint32_t* out);
CAROM_API CaromStatus carom_puppet_stage_link(CaromPuppetStage* puppet_stage, const CaromPointLink* link);
CAROM_API CaromStatus carom_puppet_stage_constrain(CaromPuppetStage* puppet_stage, CaromStageConstraint constraint);
CAROM_API CaromStatus carom_puppet_stage_set_point(CaromPuppetStage* puppet_stage, uint32_t index,
    CaromPointMass point);
/// Advances by `dt` seconds, from a microsecond to one second; 0 does nothing. If a constraint throws, or leaves a
/// point that `set_point` would refuse, the step is undone and throws.
CAROM_API CaromStatus carom_puppet_stage_step(CaromPuppetStage* puppet_stage, double dt);
CAROM_API CaromStatus carom_puppet_stage_state(const CaromPuppetStage* puppet_stage, CaromStageState* out);
/// The stage keeps its own constraints, which are code and not state.
CAROM_API CaromStatus carom_puppet_stage_restore(CaromPuppetStage* puppet_stage, const CaromStageState* state);
/// The same on every platform, as are the bytes of a save.
CAROM_API CaromStatus carom_puppet_stage_hash(const CaromPuppetStage* puppet_stage, uint64_t* out);
CAROM_API CaromStatus carom_puppet_stage_save(const CaromPuppetStage* puppet_stage, void* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_puppet_stage_load(CaromPuppetStage* puppet_stage, const void* bytes, size_t bytes_size);
CAROM_API void carom_puppet_stage_destroy(CaromPuppetStage* puppet_stage);

// Marionette

/// Hangs it over `origin`, with its bar 15 units up.
CAROM_API CaromStatus carom_marionette_create(CaromPuppetStage* stage, CaromVec3 origin, CaromMarionette** out);
/// Call it before `stage.step(dt)`, which then takes the bar to (2 sin 0.7t, 15 + 0.5 sin 0.9t, 0).
CAROM_API CaromStatus carom_marionette_drive(const CaromMarionette* marionette, CaromPuppetStage* stage, double dt);
CAROM_API CaromStatus carom_marionette_pose(const CaromMarionette* marionette, const CaromPuppetStage* stage,
    CaromPuppetPose* out);
/// The bar's index on the stage. The other six follow it.
CAROM_API CaromStatus carom_marionette_first_point(const CaromMarionette* marionette, uint32_t* out);
CAROM_API void carom_marionette_destroy(CaromMarionette* marionette);

// Recorder

/// Keeps what has changed every `key_frame_interval` steps, for seeking. 0 keeps only the start.
CAROM_API CaromStatus carom_recorder_create(CaromWorld* world, uint64_t key_frame_interval, CaromRecorder** out);
/// These keep each frame once, when it is final, from `confirmed()` on.
CAROM_API CaromStatus carom_recorder_of_rollback(CaromRollback* rollback, uint64_t key_frame_interval,
    CaromRecorder** out);
CAROM_API CaromStatus carom_recorder_of_session(CaromSession* session, uint64_t key_frame_interval,
    CaromRecorder** out);
/// The recording up to the last step, with a block of the game's own bytes. Recording goes on.
CAROM_API CaromStatus carom_recorder_bytes(const CaromRecorder* recorder, const void* game_data, size_t game_data_size,
    void* out, size_t capacity, size_t* count);
/// Gives `write` all that is new since the last flush, and forgets it unless `write` throws. The pieces in their
/// order are a recording, also if the last is cut short. After a flush `bytes` throws.
CAROM_API CaromStatus carom_recorder_flush(CaromRecorder* recorder, CaromRecordingSink write, const void* game_data,
    size_t game_data_size);
CAROM_API void carom_recorder_destroy(CaromRecorder* recorder);

// Replay

/// Copies the bytes. Throws `Error` if they are damaged, cut short or from a later release.
CAROM_API CaromStatus carom_replay_create(const void* bytes, size_t bytes_size, const CaromRuntime* runtime,
    CaromReplay** out);
/// The result is lent: do not destroy it.
CAROM_API CaromStatus carom_replay_world(const CaromReplay* replay, const CaromWorld** out);
CAROM_API CaromStatus carom_replay_position(const CaromReplay* replay, uint64_t* out);
CAROM_API CaromStatus carom_replay_length(const CaromReplay* replay, uint64_t* out);
/// The `simulation_revision` under which it was made. Under another it plays, but drifts between key frames.
CAROM_API CaromStatus carom_replay_revision(const CaromReplay* replay, uint32_t* out);
CAROM_API CaromStatus carom_replay_game_data(const CaromReplay* replay, void* out, size_t capacity, size_t* count);
/// Plays the next step and the edits before it, or returns false at the end. An edit that no longer applies, because
/// the world has drifted, is left out.
CAROM_API CaromStatus carom_replay_step(CaromReplay* replay, bool* out);
CAROM_API CaromStatus carom_replay_seek(CaromReplay* replay, uint64_t position);
/// Plays from the start, and stops at the first position whose hash is not the recorded one, if there is one.
CAROM_API CaromStatus carom_replay_verify(CaromReplay* replay, uint64_t* out, bool* found);
CAROM_API void carom_replay_destroy(CaromReplay* replay);

// Tempo

/// A fraction is a part of a beat: 0.5 is an eighth note after beat 0.
CAROM_API CaromStatus carom_tempo_time_of(CaromTempo tempo, double beat, double* out);
CAROM_API CaromStatus carom_tempo_beat_at(CaromTempo tempo, double time, double* out);

// Rollback

/// `world` must outlive it, and stay where it is.
CAROM_API CaromStatus carom_rollback_create(CaromWorld* world, const CaromRollbackDef* definition,
    CaromSimulate simulate, CaromRollback** out);
/// Rewinds more of the game's data, beside `game_data`. Call it before the first frame.
CAROM_API CaromStatus carom_rollback_keep_game(CaromRollback* rollback, CaromSaveGame save, CaromLoadGame load);
/// For local and remote players alike, in any order and any number of times. Returns false, and keeps nothing, for a
/// frame that is four windows or more ahead of `confirmed`. Throws for an input that contradicts an earlier one, as
/// far as eight windows before `confirmed`.
CAROM_API CaromStatus carom_rollback_set_input(CaromRollback* rollback, int32_t player, uint64_t frame, uint64_t input,
    bool* out);
/// The same for an input of `input_words` words.
CAROM_API CaromStatus carom_rollback_set_wide_input(CaromRollback* rollback, int32_t player, uint64_t frame,
    const uint64_t* words, size_t words_count, bool* out);
/// Simulates again from the first frame that was guessed wrongly, if there is one.
CAROM_API CaromStatus carom_rollback_correct(CaromRollback* rollback);
/// Corrects, and simulates one more frame. Returns false, having only corrected, while the window is full.
CAROM_API CaromStatus carom_rollback_advance(CaromRollback* rollback, bool* out);
/// The next frame to be simulated.
CAROM_API CaromStatus carom_rollback_frame(const CaromRollback* rollback, uint64_t* out);
/// The frames before this one are final.
CAROM_API CaromStatus carom_rollback_confirmed(const CaromRollback* rollback, uint64_t* out);
/// The world's hash after one of the last `8 * window` frames. Peers compare those of final frames.
CAROM_API CaromStatus carom_rollback_hash(const CaromRollback* rollback, uint64_t frame, uint64_t* out);
/// Of the last `advance` or `correct`: the events that the game has not been told of, and those that it was told of
/// and that no longer happen. One that happens again between the same two, if earlier or later, is in neither.
CAROM_API CaromStatus carom_rollback_new_events(const CaromRollback* rollback, CaromEvent* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_rollback_cancelled_events(const CaromRollback* rollback, CaromEvent* out, size_t capacity,
    size_t* count);
/// As `Body::interpolated_pose`, but for drawing: after a correction it starts from where the body was seen.
CAROM_API CaromStatus carom_rollback_smoothed_pose(const CaromRollback* rollback, CaromBodyId body, float fraction,
    CaromPose* out);
CAROM_API void carom_rollback_destroy(CaromRollback* rollback);

// Rope

CAROM_API CaromStatus carom_rope_exists(const CaromWorld* world, CaromRopeId rope, bool* out);
CAROM_API CaromStatus carom_rope_remove(CaromWorld* world, CaromRopeId rope);
CAROM_API CaromStatus carom_rope_tag(const CaromWorld* world, CaromRopeId rope, CaromTag* out);
/// From the head to the tail. Valid until the world next changes.
CAROM_API CaromStatus carom_rope_nodes(const CaromWorld* world, CaromRopeId rope, CaromRopeNode* out, size_t capacity,
    size_t* count);
/// Its settings as they are now, with none left open.
CAROM_API CaromStatus carom_rope_definition(const CaromWorld* world, CaromRopeId rope, CaromRopeDef* out);
/// Changes any of them. The rope keeps its shape and its motion, also with another number of segments.
CAROM_API CaromStatus carom_rope_set_definition(CaromWorld* world, CaromRopeId rope, const CaromRopeDef* definition);
/// The sum of its segments' lengths at rest.
CAROM_API CaromStatus carom_rope_length(const CaromWorld* world, CaromRopeId rope, float* out);
/// Reels it in or pays it out: the segments share the length, and a tether takes it as its own.
CAROM_API CaromStatus carom_rope_set_length(CaromWorld* world, CaromRopeId rope, float length);
/// The rope joint through which its tether pulls on dynamic bodies. If that breaks or is removed, so is the tether.
CAROM_API CaromStatus carom_rope_tether(const CaromWorld* world, CaromRopeId rope, CaromJointId* out);
/// The inner node nearest to where a stroke first crosses the rope, counting from its head.
CAROM_API CaromStatus carom_rope_crossing(const CaromWorld* world, CaromRopeId rope, CaromVec2 from, CaromVec2 to,
    int32_t* out, bool* found);
/// Parts it at an inner node and ends its tether. It keeps the head, and the rope that is returned has the tail.
CAROM_API CaromStatus carom_rope_cut(CaromWorld* world, CaromRopeId rope, int32_t node, CaromRopeId* out);

// Scene

/// A mistake, in the script too, throws an `Error` that gives the file, the line or the key's path, and the cause.
CAROM_API CaromStatus carom_scene_from_file(const char* path, const CaromRuntime* runtime, CaromScene** out);
/// `source` stands for the file's name: in errors, and to find the levels that it names, which `reader` may supply.
CAROM_API CaromStatus carom_scene_from_text(const void* text, size_t text_size, const CaromRuntime* runtime,
    const char* source, CaromFileReader reader, CaromScene** out);
/// The game may edit it and rewind it. Whatever steps it also runs the script and the puppet, and its hash,
/// snapshots, saves, forks and recordings cover them.
/// The result is lent: do not destroy it.
CAROM_API CaromStatus carom_scene_world(CaromScene* scene, CaromWorld** out);
/// The world's.
CAROM_API CaromStatus carom_scene_hash(const CaromScene* scene, uint64_t* out);
/// Its ground gets `name`, and its objects' bodies and colliders "name/object". It throws where `name` is taken.
CAROM_API CaromStatus carom_scene_add_level(CaromScene* scene, const char* name, const CaromLevel* level,
    const CaromLevelOptions* options, CaromPlacedLevel* out);
/// Null where no level has the name.
CAROM_API CaromStatus carom_scene_level(const CaromScene* scene, const char* name, CaromPlacedLevel* out, bool* found);
/// Those of all its levels.
CAROM_API CaromStatus carom_scene_warnings(const CaromScene* scene, const char** out, size_t capacity, size_t* count);
/// The paths of all other files that it refers to, itself or through its levels.
CAROM_API CaromStatus carom_scene_files(const CaromScene* scene, const char** out, size_t capacity, size_t* count);
/// Steps the world, after the actions that are due. If an action is refused, such as one on a body that the
/// game has removed, it throws without stepping, and what the script did before that stays done.
CAROM_API CaromStatus carom_scene_step(CaromScene* scene, float dt);
/// The world's save, which holds the names too.
CAROM_API CaromStatus carom_scene_save(const CaromScene* scene, void* out, size_t capacity, size_t* count);
/// Goes on from such a save. It throws, and changes nothing, unless that was made from the same text.
CAROM_API CaromStatus carom_scene_resume(CaromScene* scene, const void* bytes, size_t bytes_size);
/// What has the name now. Where nothing does, a handle whose `exists()` is false.
CAROM_API CaromStatus carom_scene_body(const CaromScene* scene, const char* name, CaromBodyId* out);
CAROM_API CaromStatus carom_scene_collider(const CaromScene* scene, const char* name, CaromColliderId* out);
CAROM_API CaromStatus carom_scene_joint(const CaromScene* scene, const char* name, CaromJointId* out);
CAROM_API CaromStatus carom_scene_rope(const CaromScene* scene, const char* name, CaromRopeId* out);
CAROM_API CaromStatus carom_scene_animation(const CaromScene* scene, const char* name, CaromAnimationId* out);
CAROM_API CaromStatus carom_scene_emitter(const CaromScene* scene, const char* name, CaromEmitterId* out);
CAROM_API CaromStatus carom_scene_timer(const CaromScene* scene, const char* name, CaromTimerId* out);
CAROM_API CaromStatus carom_scene_fluid(const CaromScene* scene, const char* name, CaromFluidId* out);
CAROM_API CaromStatus carom_scene_soft_body(const CaromScene* scene, const char* name, CaromSoftBodyId* out);
/// Empty for a thing without a name. Stale ids, as in `Exit` events, keep theirs. Valid until the next step.
CAROM_API CaromStatus carom_scene_body_name(const CaromScene* scene, CaromBodyId id, const char** out);
CAROM_API CaromStatus carom_scene_collider_name(const CaromScene* scene, CaromColliderId id, const char** out);
CAROM_API CaromStatus carom_scene_joint_name(const CaromScene* scene, CaromJointId id, const char** out);
CAROM_API CaromStatus carom_scene_rope_name(const CaromScene* scene, CaromRopeId id, const char** out);
CAROM_API CaromStatus carom_scene_animation_name(const CaromScene* scene, CaromAnimationId id, const char** out);
CAROM_API CaromStatus carom_scene_emitter_name(const CaromScene* scene, CaromEmitterId id, const char** out);
CAROM_API CaromStatus carom_scene_timer_name(const CaromScene* scene, CaromTimerId id, const char** out);
CAROM_API CaromStatus carom_scene_fluid_name(const CaromScene* scene, CaromFluidId id, const char** out);
CAROM_API CaromStatus carom_scene_soft_body_name(const CaromScene* scene, CaromSoftBodyId id, const char** out);
/// Those that exist now, in the order in which they were made.
CAROM_API CaromStatus carom_scene_named_bodies(const CaromScene* scene, CaromBodyId* out, size_t capacity,
    size_t* count);
/// Missing in a scene without a puppet.
/// The result is lent: do not destroy it.
CAROM_API CaromStatus carom_scene_puppet_stage(CaromScene* scene, CaromPuppetStage** out);
CAROM_API CaromStatus carom_scene_puppet_pose(const CaromScene* scene, CaromPuppetPose* out, bool* found);
CAROM_API void carom_scene_destroy(CaromScene* scene);

// Session

/// `world` must outlive it, stay where it is, and start the same on all peers.
CAROM_API CaromStatus carom_session_create(CaromWorld* world, const CaromSessionDef* definition, CaromSimulate simulate,
    CaromSession** out);
/// As for a `Rollback`. Call it before `receive` and `advance`.
CAROM_API CaromStatus carom_session_keep_game(CaromSession* session, CaromSaveGame save, CaromLoadGame load);
/// What one of this peer's players holds, from now until the next call.
CAROM_API CaromStatus carom_session_set_input(CaromSession* session, int32_t player, uint64_t input);
/// The same for an input of `input_words` words.
CAROM_API CaromStatus carom_session_set_wide_input(CaromSession* session, int32_t player, const uint64_t* words,
    size_t words_count);
/// Takes any bytes that came from `peer`. Returns false if it has dropped them.
CAROM_API CaromStatus carom_session_receive(CaromSession* session, int32_t peer, const void* packet, size_t packet_size,
    bool* out);
/// One tick: corrects, and simulates as many new frames as keep it in time with the host, but none from `until` on.
/// Returns how many that was, which is usually one.
CAROM_API CaromStatus carom_session_advance(CaromSession* session, const uint64_t* until, int32_t* out);
/// Of the last `advance`: what is to be sent. A packet may be lost, repeated or overtaken on its way.
CAROM_API CaromStatus carom_session_packets(const CaromSession* session, CaromPacket* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_session_notices(const CaromSession* session, CaromNotice* out, size_t capacity,
    size_t* count);
/// As for a `Rollback`.
CAROM_API CaromStatus carom_session_new_events(const CaromSession* session, CaromEvent* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_session_cancelled_events(const CaromSession* session, CaromEvent* out, size_t capacity,
    size_t* count);
CAROM_API CaromStatus carom_session_smoothed_pose(const CaromSession* session, CaromBodyId body, float fraction,
    CaromPose* out);
/// Ends this peer's part. The next ticks still make packets, which tell the others.
CAROM_API CaromStatus carom_session_leave(CaromSession* session);
/// Only for the host: drops a peer, or stops waiting for it. It joins again if its packets keep coming.
CAROM_API CaromStatus carom_session_disconnect(CaromSession* session, int32_t peer);
CAROM_API CaromStatus carom_session_state(const CaromSession* session, CaromSessionState* out);
/// The next frame to be simulated.
CAROM_API CaromStatus carom_session_frame(const CaromSession* session, uint64_t* out);
/// The frames before this one are final.
CAROM_API CaromStatus carom_session_confirmed(const CaromSession* session, uint64_t* out);
/// Whether a player takes part in the frame that is being simulated, or was last. An absent one's input is 0.
CAROM_API CaromStatus carom_session_is_present(const CaromSession* session, int32_t player, bool* out);
CAROM_API CaromStatus carom_session_statistics(const CaromSession* session, int32_t peer, CaromPeerStatistics* out);
CAROM_API void carom_session_destroy(CaromSession* session);

// ShapeWatcher

CAROM_API CaromStatus carom_shape_watcher_create(CaromShapeWatcher** out);
/// What differs from the last call, whether by cuts, steps or restores, in the order of the colliders. The first
/// call gives every breakable collider.
CAROM_API CaromStatus carom_shape_watcher_update(CaromShapeWatcher* shape_watcher, const CaromWorld* world,
    CaromShapeChange* out, size_t capacity, size_t* count);
CAROM_API void carom_shape_watcher_destroy(CaromShapeWatcher* shape_watcher);

// Snapshot

CAROM_API CaromStatus carom_snapshot_create(CaromSnapshot** out);
CAROM_API CaromStatus carom_snapshot_empty(const CaromSnapshot* snapshot, bool* out);
CAROM_API CaromStatus carom_snapshot_step_count(const CaromSnapshot* snapshot, uint64_t* out);
CAROM_API CaromStatus carom_snapshot_game_data(const CaromSnapshot* snapshot, void* out, size_t capacity,
    size_t* count);
CAROM_API void carom_snapshot_destroy(CaromSnapshot* snapshot);

// SoftBody

CAROM_API CaromStatus carom_soft_body_exists(const CaromWorld* world, CaromSoftBodyId soft_body, bool* out);
CAROM_API CaromStatus carom_soft_body_remove(CaromWorld* world, CaromSoftBodyId soft_body);
CAROM_API CaromStatus carom_soft_body_tag(const CaromWorld* world, CaromSoftBodyId soft_body, CaromTag* out);
CAROM_API CaromStatus carom_soft_body_material(const CaromWorld* world, CaromSoftBodyId soft_body,
    CaromSoftMaterial* out);
CAROM_API CaromStatus carom_soft_body_layer(const CaromWorld* world, CaromSoftBodyId soft_body, CaromLayers* out);
CAROM_API CaromStatus carom_soft_body_mask(const CaromWorld* world, CaromSoftBodyId soft_body, CaromLayers* out);
CAROM_API CaromStatus carom_soft_body_set_material(CaromWorld* world, CaromSoftBodyId soft_body,
    const CaromSoftMaterial* material);
CAROM_API CaromStatus carom_soft_body_set_layers(CaromWorld* world, CaromSoftBodyId soft_body, CaromLayers layer,
    CaromLayers mask);
/// These two are of its centre of mass.
CAROM_API CaromStatus carom_soft_body_position(const CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2* out);
CAROM_API CaromStatus carom_soft_body_velocity(const CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2* out);
/// That of the rigid body which has its angular momentum.
CAROM_API CaromStatus carom_soft_body_angular_velocity(const CaromWorld* world, CaromSoftBodyId soft_body, float* out);
CAROM_API CaromStatus carom_soft_body_mass(const CaromWorld* world, CaromSoftBodyId soft_body, float* out);
/// As it is now, without its holes.
CAROM_API CaromStatus carom_soft_body_area(const CaromWorld* world, CaromSoftBodyId soft_body, float* out);
CAROM_API CaromStatus carom_soft_body_awake(const CaromWorld* world, CaromSoftBodyId soft_body, bool* out);
/// These three move all of its nodes alike, so a wobble goes on.
CAROM_API CaromStatus carom_soft_body_set_position(CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2 position);
CAROM_API CaromStatus carom_soft_body_set_velocity(CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2 velocity);
CAROM_API CaromStatus carom_soft_body_set_angular_velocity(CaromWorld* world, CaromSoftBodyId soft_body,
    float angular_velocity);
/// On all of it alike, or on the nodes around a point.
CAROM_API CaromStatus carom_soft_body_apply_impulse(CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2 impulse,
    const CaromVec2* point);
/// Valid until the world next changes.
CAROM_API CaromStatus carom_soft_body_nodes(const CaromWorld* world, CaromSoftBodyId soft_body, CaromSoftNode* out,
    size_t capacity, size_t* count);
CAROM_API CaromStatus carom_soft_body_mesh(const CaromWorld* world, CaromSoftBodyId soft_body, CaromSoftMesh* out);
/// Its outer edge, and then those of its holes, which wind the other way.
CAROM_API CaromStatus carom_soft_body_outlines(const CaromWorld* world, CaromSoftBodyId soft_body, CaromContour* out,
    size_t capacity, size_t* count);
CAROM_API CaromStatus carom_soft_body_contains(const CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2 point,
    bool* out);
/// Fixes the nodes within `radius` of a point in the world, or else the nearest, to a body, which can take any joint.
/// The default id stands for the world. The two no longer collide. Answers how many nodes.
CAROM_API CaromStatus carom_soft_body_attach(CaromWorld* world, CaromSoftBodyId soft_body, CaromBodyId body,
    CaromVec2 point, float radius, int32_t* out);
CAROM_API CaromStatus carom_soft_body_detach(CaromWorld* world, CaromSoftBodyId soft_body, CaromBodyId body);
/// Cuts it along a stroke. The largest part stays this body, and the others are returned.
CAROM_API CaromStatus carom_soft_body_cut(CaromWorld* world, CaromSoftBodyId soft_body, CaromVec2 from, CaromVec2 to,
    CaromSoftBodyId* out, size_t capacity, size_t* count);

// SyncTest

/// `world` must outlive it, and stay where it is.
CAROM_API CaromStatus carom_sync_test_create(CaromWorld* world, const CaromRollbackDef* definition,
    CaromSimulate simulate, CaromSyncTest** out);
/// As for a `Rollback`.
CAROM_API CaromStatus carom_sync_test_keep_game(CaromSyncTest* sync_test, CaromSaveGame save, CaromLoadGame load);
/// Simulates a frame with the inputs of all players. Returns whether every frame came out the same the second time.
/// Either way the world and the game's data are left as the first run made them.
CAROM_API CaromStatus carom_sync_test_advance(CaromSyncTest* sync_test, const uint64_t* inputs, size_t inputs_count,
    bool* out);
/// The next frame to be simulated.
CAROM_API CaromStatus carom_sync_test_frame(const CaromSyncTest* sync_test, uint64_t* out);
/// Names the first frame that ever came out differently, and what differed. Empty while none has.
CAROM_API CaromStatus carom_sync_test_report(const CaromSyncTest* sync_test, const char** out);
CAROM_API void carom_sync_test_destroy(CaromSyncTest* sync_test);

// Timer

CAROM_API CaromStatus carom_timer_exists(const CaromWorld* world, CaromTimerId timer, bool* out);
CAROM_API CaromStatus carom_timer_remove(CaromWorld* world, CaromTimerId timer);
CAROM_API CaromStatus carom_timer_tag(const CaromWorld* world, CaromTimerId timer, CaromTag* out);
/// In seconds.
CAROM_API CaromStatus carom_timer_remaining(const CaromWorld* world, CaromTimerId timer, float* out);

// ContactImpact

CAROM_API CaromStatus carom_contact_impact_capture(CaromVec2 point, CaromVec2 normal, const CaromWorld* striker_world,
    CaromBodyId striker, const CaromWorld* target_world, CaromBodyId target, CaromContactImpact* out);
/// Inside the pre-solve callback. `striker` is either of the contact's bodies.
CAROM_API CaromStatus carom_contact_impact_from_pre_solve(const CaromWorld* world, const CaromPreSolve* contact,
    CaromBodyId striker, CaromContactImpact* out);
/// After the step. The response along the normal is taken back, to the event's speed. That of friction is not.
CAROM_API CaromStatus carom_contact_impact_from_event(const CaromWorld* world, const CaromEvent* event,
    CaromBodyId striker, CaromContactImpact* out);
/// Of the striker at the point, with its spin.
CAROM_API CaromStatus carom_contact_impact_striker_point_velocity(const CaromContactImpact* contact_impact,
    CaromVec2* out);
CAROM_API CaromStatus carom_contact_impact_closing_speed(const CaromContactImpact* contact_impact, float* out);
/// How fast the striker itself moves into the target.
CAROM_API CaromStatus carom_contact_impact_striker_into(const CaromContactImpact* contact_impact, float* out);
CAROM_API CaromStatus carom_contact_impact_target_speed(const CaromContactImpact* contact_impact, float* out);
/// `NormalFrame::left(normal)`, across which the next three are.
CAROM_API CaromStatus carom_contact_impact_frame(const CaromContactImpact* contact_impact, CaromNormalFrame* out);
CAROM_API CaromStatus carom_contact_impact_striker_tangential(const CaromContactImpact* contact_impact, float* out);
CAROM_API CaromStatus carom_contact_impact_target_tangential(const CaromContactImpact* contact_impact, float* out);
CAROM_API CaromStatus carom_contact_impact_slip(const CaromContactImpact* contact_impact, float* out);

// ClosestRayHit

CAROM_API CaromStatus carom_closest_ray_hit_create(const CaromFilter* filter, CaromClosestRayHit** out);
CAROM_API CaromStatus carom_closest_ray_hit_cast(CaromClosestRayHit* closest_ray_hit, const CaromWorld* world,
    CaromVec2 from, CaromVec2 to);
/// For a hit from elsewhere, of which only the filter's `accept` is asked. Answers whether it is the nearest so far.
CAROM_API CaromStatus carom_closest_ray_hit_offer(CaromClosestRayHit* closest_ray_hit, const CaromHit* hit, bool* out);
CAROM_API CaromStatus carom_closest_ray_hit_hit(const CaromClosestRayHit* closest_ray_hit, CaromHit* out, bool* found);
CAROM_API CaromStatus carom_closest_ray_hit_reset(CaromClosestRayHit* closest_ray_hit);
CAROM_API void carom_closest_ray_hit_destroy(CaromClosestRayHit* closest_ray_hit);

// StageTimer

CAROM_API CaromStatus carom_stage_timer_create(CaromStageTimer** out);
/// The sums since the last call, in the order in which the stages first ran.
CAROM_API CaromStatus carom_stage_timer_take(CaromStageTimer* stage_timer, CaromStageTime* out, size_t capacity,
    size_t* count);
CAROM_API void carom_stage_timer_destroy(CaromStageTimer* stage_timer);

// HostAllocator

CAROM_API CaromStatus carom_host_allocator_create(CaromAllocate allocate, CaromDeallocate deallocate,
    CaromHostAllocator** out);
CAROM_API void carom_host_allocator_destroy(CaromHostAllocator* host_allocator);

// HostTasks

CAROM_API CaromStatus carom_host_tasks_create(CaromStartTasks start, CaromFinishTasks finish, CaromHostTasks** out);
CAROM_API void carom_host_tasks_destroy(CaromHostTasks* host_tasks);

// Functions

/// The library's version, as "major.minor.patch".
CAROM_API CaromStatus carom_version(const char** out);
/// Stands for a point that is left out, where the origin would be a poor default.
CAROM_API CaromStatus carom_unspecified(CaromVec2* out);
CAROM_API CaromStatus carom_meters(CaromWorldDef* out);
CAROM_API CaromStatus carom_pixels(CaromWorldDef* out);
/// For a jump that rises by `height` in `time` seconds. With a `dt`, and a whole number of steps in that time, an
/// arcade body rises by exactly that; with 0 it is the continuous answer.
CAROM_API CaromStatus carom_jump_for(float height, float time, float dt, CaromJump* out);
/// The same under a given gravity, to within `gravity * dt * dt / 8`.
CAROM_API CaromStatus carom_jump_speed(float height, float gravity, float dt, float* out);
/// The `linear_damping` that halves an arcade body's speed in this many seconds.
CAROM_API CaromStatus carom_damping_for_half_life(float seconds, float dt, float* out);
/// `speed` in the direction of `input`, so that diagonals are no faster. An `analog` stick keeps its partial travel.
CAROM_API CaromStatus carom_direct_velocity(CaromVec2 input, float speed, bool analog, CaromVec2* out);
/// From exactly 0 to exactly 1 as `fraction` goes from 0 to 1, to which it is clamped.
CAROM_API CaromStatus carom_ease(CaromEasing easing, float fraction, float* out);
/// Against the nearest note, of which there are `notes_per_beat` in each beat.
CAROM_API CaromStatus carom_judge_by_time(CaromTempo tempo, double time, CaromHitWindows seconds,
    int32_t notes_per_beat, CaromJudgement* out);
/// For a note that moves along one axis toward its pad. A window in distance is shorter in time for a faster note.
CAROM_API CaromStatus carom_judge_by_distance(double note, double pad, double velocity, CaromHitWindows distances,
    CaromJudgement* out);
/// Rises with each release that changes a result. Worlds agree bit for bit only under one revision.
CAROM_API CaromStatus carom_simulation_revision(uint32_t* out);
/// Opens a save, for `World::restore`. Throws `Error` if it is damaged, cut short or from a later release.
/// Under the revision that wrote it the world continues bit for bit; under another, the solver starts afresh.
CAROM_API CaromStatus carom_load(const void* bytes, size_t bytes_size, CaromHostAllocator* allocator,
    CaromSnapshot** out);
/// Empty if the two hold the same state. The game's own bytes are compared too.
CAROM_API CaromStatus carom_diff(const void* first, size_t first_size, const void* second, size_t second_size,
    CaromSaveDifference* out, size_t capacity, size_t* count);
/// Traces the solid pixels. Staircases become slopes, and the corners of upright rectangles stay sharp.
CAROM_API CaromStatus carom_region_from_bitmap(const CaromBitmap* bitmap, CaromRegion* out);
/// The ground between y = `base` and a line through heights that are `spacing` apart, from x = 0.
CAROM_API CaromStatus carom_region_from_heights(const float* heights, size_t heights_count, float spacing, float base,
    CaromRegion* out);
/// The smallest convex polygon around points that come in any order. It throws if they enclose no area.
CAROM_API CaromStatus carom_convex_hull(const CaromVec2* points, size_t points_count, CaromPolygon* out);
CAROM_API CaromStatus carom_run_task(void* task);

// Verbs

CAROM_API CaromStatus carom_verbs_capture_state(const CaromWorld* world, CaromBodyId body, CaromBodyState* out);
/// ax * bx + ay * by
CAROM_API CaromStatus carom_verbs_dot(CaromVec2 a, CaromVec2 b, float* out);
/// ax * by - ay * bx
CAROM_API CaromStatus carom_verbs_cross(CaromVec2 a, CaromVec2 b, float* out);
/// sqrt(v·v)
CAROM_API CaromStatus carom_verbs_length(CaromVec2 vector, float* out);
/// v / |v|, or zero where it has no length.
CAROM_API CaromStatus carom_verbs_normalized(CaromVec2 vector, CaromVec2* out);
/// With the engine's own sine and cosine, which `rotated({1, 0}, angle)` gives. The standard ones differ by platform.
CAROM_API CaromStatus carom_verbs_rotated(CaromVec2 vector, float angle, CaromVec2* out);
/// From +x, between -pi and pi: the engine's own atan2(y, x).
CAROM_API CaromStatus carom_verbs_angle_of(CaromVec2 vector, float* out);
/// (px - period * floor((px - vx) / period + 0.5), py): where a viewer sees a point in a world that repeats along x.
CAROM_API CaromStatus carom_verbs_nearest_image(CaromVec2 point, CaromVec2 viewer, float period, CaromVec2* out);
/// -(v·n): how hard it hits a surface whose normal points at it.
CAROM_API CaromStatus carom_verbs_approach_speed(CaromVec2 velocity, CaromVec2 normal, float* out);
/// v - n * (v·n) * amount, or v where it is moving away.
CAROM_API CaromStatus carom_verbs_cancel_into(CaromVec2 velocity, CaromVec2 normal, float amount, CaromVec2* out);
/// n * normal_speed + (v - n * (v·n)) * tangent_keep
CAROM_API CaromStatus carom_verbs_bounce(CaromVec2 velocity, CaromVec2 normal, float normal_speed, float tangent_keep,
    CaromVec2* out);
/// v + w × offset
CAROM_API CaromStatus carom_verbs_point_velocity(CaromVec2 velocity, float angular_velocity, CaromVec2 offset,
    CaromVec2* out);
/// (a - b)·direction: how fast `a` gains on `b`.
CAROM_API CaromStatus carom_verbs_closing_speed(CaromVec2 a, CaromVec2 b, CaromVec2 direction, float* out);
/// v·v / radius
CAROM_API CaromStatus carom_verbs_centripetal_acceleration(CaromVec2 velocity, float radius, float* out);
/// v + direction * acceleration * dt
CAROM_API CaromStatus carom_verbs_velocity_after_acceleration(CaromVec2 velocity, CaromVec2 direction,
    float acceleration, float dt, CaromVec2* out);
/// v * (1 - drag * dt), which reverses it where drag * dt is above 1.
CAROM_API CaromStatus carom_verbs_velocity_after_drag(CaromVec2 velocity, float drag, float dt, CaromVec2* out);
/// (vx, vy - gravity * dt * scale)
CAROM_API CaromStatus carom_verbs_velocity_after_gravity(CaromVec2 velocity, float gravity, float dt, float scale,
    CaromVec2* out);
/// Raises a slower vx to `min_speed` with its sign, or with `fallback_sign` where it is 0.
CAROM_API CaromStatus carom_verbs_velocity_with_minimum_speed_x(CaromVec2 velocity, float min_speed,
    int32_t fallback_sign, CaromVec2* out);
/// speed * speed / (2 * deceleration)
CAROM_API CaromStatus carom_verbs_stopping_distance(float speed, float deceleration, float* out);
/// Accelerating up to `max_speed`, and then cruising. A faster start cruises at `max_speed`.
CAROM_API CaromStatus carom_verbs_time_to_cover(float distance, float initial_speed, float acceleration,
    float max_speed, float* out);
/// speed * speed / radius
CAROM_API CaromStatus carom_verbs_centripetal_acceleration_at_speed(float speed, float radius, float* out);
/// Moves `value` toward `target` by at most `step`.
CAROM_API CaromStatus carom_verbs_approach(float value, float target, float step, float* out);
/// (angle + pi) mod 2 pi - pi: from -pi up to, and without, pi.
CAROM_API CaromStatus carom_verbs_wrap_angle(float angle, float* out);
/// The IEEE remainder by 2 pi: from -pi to pi, with every bit of a small angle.
CAROM_API CaromStatus carom_verbs_normalize_angle(float angle, float* out);
/// Edges count as inside, and as touching.
CAROM_API CaromStatus carom_verbs_contains(CaromBounds zone, CaromVec2 point, bool* out);
CAROM_API CaromStatus carom_verbs_intersects(CaromBounds a, CaromBounds b, bool* out);
/// Negative margins shrink it. One that is turned inside out contains nothing.
CAROM_API CaromStatus carom_verbs_grow(CaromBounds zone, CaromVec2 margins, CaromBounds* out);
/// (px + vx * t, py + vy * t - 0.5 * gravity * t * t)
CAROM_API CaromStatus carom_verbs_position_at(CaromFlight flight, float gravity, float t, CaromVec2* out);
/// (vx, vy - gravity * t)
CAROM_API CaromStatus carom_verbs_velocity_at(CaromVec2 velocity, float gravity, float t, CaromVec2* out);
/// vy * vy / (2 * gravity), or 0 where it is not rising.
CAROM_API CaromStatus carom_verbs_apex_height(float speed_y, float gravity, float* out);
/// (rise + 0.5 * gravity * t * t) / t
CAROM_API CaromStatus carom_verbs_throw_speed_y(float rise, float gravity, float t, float* out);
/// The throw that covers `delta` in exactly `t` seconds, where `gravity` pulls toward -y.
CAROM_API CaromStatus carom_verbs_throw_velocity(CaromVec2 delta, float gravity, float t, CaromVec2* out);
/// The same under any gravity, such as `World::gravity`. Use this one where y is down.
CAROM_API CaromStatus carom_verbs_throw_velocity_under(CaromVec2 delta, CaromVec2 gravity, float t, CaromVec2* out);
/// Semi-implicit Euler: vy -= gravity * dt, and then p += v * dt. `Predictor` gives what a world will really do.
CAROM_API CaromStatus carom_verbs_step_flight(CaromFlight* flight, float gravity, float dt);
/// Where it is below the floor and falling, puts it on the floor with -vy * restitution, and answers true.
CAROM_API CaromStatus carom_verbs_bounce_on_floor(CaromFlight* flight, CaromFloor floor, bool* out);
CAROM_API CaromStatus carom_verbs_predict_flight(CaromFlight flight, float gravity, float dt, int32_t steps,
    const CaromFloor* floor, CaromFlight* out);
/// The first step, from 1, after which the position is accepted.
CAROM_API CaromStatus carom_verbs_first_step_where(CaromFlight flight, float gravity, float dt, int32_t steps,
    CaromFirstStepWhereAccept accept, int32_t* out, bool* found);
/// The first zone in which a step ends. Nothing if there is none, or if the flight drops below `floor_y` first.
CAROM_API CaromStatus carom_verbs_first_zone_entered(CaromFlight flight, float gravity, float dt, int32_t steps,
    const CaromBounds* zones, size_t zones_count, float floor_y, CaromZoneEntry* out, bool* found);
/// v·direction
CAROM_API CaromStatus carom_verbs_speed_along(const CaromWorld* world, CaromBodyId body, CaromVec2 direction,
    float* out);
/// With its spin, about its centre of mass.
CAROM_API CaromStatus carom_verbs_velocity_at_point(const CaromWorld* world, CaromBodyId body, CaromVec2 point,
    CaromVec2* out);
/// For a box around its origin that turns with it, in world units. Edges count as inside.
CAROM_API CaromStatus carom_verbs_box_contains(const CaromWorld* world, CaromBodyId body, CaromVec2 point,
    CaromVec2 half_size, CaromVec2 padding, bool* out);
CAROM_API CaromStatus carom_verbs_box_distance_squared(const CaromWorld* world, CaromBodyId body, CaromVec2 point,
    CaromVec2 half_size, float* out);
/// frame.compose(along_normal, along_tangent)
CAROM_API CaromStatus carom_verbs_set_velocity_in_frame(CaromWorld* world, CaromBodyId body, CaromNormalFrame frame,
    float along_normal, float along_tangent);
/// v + direction * speed
CAROM_API CaromStatus carom_verbs_add_velocity_along(CaromWorld* world, CaromBodyId body, CaromVec2 direction,
    float speed);
/// v + direction * (speed - v·direction)
CAROM_API CaromStatus carom_verbs_set_velocity_along(CaromWorld* world, CaromBodyId body, CaromVec2 direction,
    float speed);
/// The same, by at most acceleration * dt.
CAROM_API CaromStatus carom_verbs_approach_velocity_along(CaromWorld* world, CaromBodyId body, CaromVec2 direction,
    float speed, float acceleration, float dt);
/// Puts all of its speed along the axis, whichever way is nearer.
CAROM_API CaromStatus carom_verbs_redirect_velocity_along(CaromWorld* world, CaromBodyId body, CaromVec2 axis);
/// v - v / |v| * amount, which reverses it where that is more than its speed.
CAROM_API CaromStatus carom_verbs_reduce_speed(CaromWorld* world, CaromBodyId body, float amount);
/// v / |v| * max_speed, where it is faster.
CAROM_API CaromStatus carom_verbs_clamp_speed(CaromWorld* world, CaromBodyId body, float max_speed);
/// before + (now - before) * keep, for both velocities. 0 undoes what has happened since.
CAROM_API CaromStatus carom_verbs_blend_motion_from(CaromWorld* world, CaromBodyId body, CaromVec2 velocity_before,
    float angular_velocity_before, float keep);
/// These apply the functions of formulas.hpp to its velocity.
CAROM_API CaromStatus carom_verbs_accelerate_along(CaromWorld* world, CaromBodyId body, CaromVec2 direction,
    float acceleration, float dt);
CAROM_API CaromStatus carom_verbs_cancel_velocity_into(CaromWorld* world, CaromBodyId body, CaromVec2 normal,
    float amount);
CAROM_API CaromStatus carom_verbs_bounce_velocity(CaromWorld* world, CaromBodyId body, CaromVec2 normal,
    float normal_speed, float tangent_keep);
CAROM_API CaromStatus carom_verbs_apply_linear_drag(CaromWorld* world, CaromBodyId body, float drag, float dt);
CAROM_API CaromStatus carom_verbs_apply_gravity(CaromWorld* world, CaromBodyId body, float gravity, float dt,
    float scale);
CAROM_API CaromStatus carom_verbs_keep_minimum_speed_x(CaromWorld* world, CaromBodyId body, float min_speed,
    int32_t fallback_sign);
/// w + slip / radius * factor
CAROM_API CaromStatus carom_verbs_add_spin_from_slip(CaromWorld* world, CaromBodyId body, float slip, float radius,
    float factor);
/// e * rate, for the target at which its top points along the normal.
CAROM_API CaromStatus carom_verbs_align_up_to_normal(CaromWorld* world, CaromBodyId body, CaromVec2 normal, float rate);
/// e / max(time, min_time)
CAROM_API CaromStatus carom_verbs_arrive_at_angle(CaromWorld* world, CaromBodyId body, float target, float time,
    float min_time);
/// e * gain
CAROM_API CaromStatus carom_verbs_rotate_toward_angle(CaromWorld* world, CaromBodyId body, float target, float gain);
/// approach(w, rate, acceleration * dt)
CAROM_API CaromStatus carom_verbs_approach_angular_velocity(CaromWorld* world, CaromBodyId body, float rate,
    float acceleration, float dt);
/// The same, toward e * gain clamped to ±max_rate.
CAROM_API CaromStatus carom_verbs_steer_angular_velocity(CaromWorld* world, CaromBodyId body, float target, float gain,
    float max_rate, float acceleration, float dt);
/// The pose and both velocities. It wakes the body.
CAROM_API CaromStatus carom_verbs_copy_motion_from(CaromWorld* world, CaromBodyId body, const CaromWorld* source_world,
    CaromBodyId source);
/// Only a `Snapshot` brings back contacts too, and so repeats a run bit for bit.
CAROM_API CaromStatus carom_verbs_restore_state(CaromWorld* world, CaromBodyId body, const CaromBodyState* state,
    const CaromRestoreOptions* options);
/// The direction in which its top points.
CAROM_API CaromStatus carom_verbs_forward(const CaromWorld* world, CaromBodyId body, CaromVec2* out);
CAROM_API CaromStatus carom_verbs_distance_to(const CaromWorld* world, CaromBodyId body, CaromVec2 target, float* out);
CAROM_API CaromStatus carom_verbs_is_facing(const CaromWorld* world, CaromBodyId body, CaromVec2 target,
    float half_angle, bool* out);
/// These two set the angle, the second by at most max_rate * dt.
CAROM_API CaromStatus carom_verbs_face_toward(CaromWorld* world, CaromBodyId body, CaromVec2 target);
CAROM_API CaromStatus carom_verbs_turn_toward(CaromWorld* world, CaromBodyId body, CaromVec2 target, float max_rate,
    float dt);
/// These two set the velocity, and do not slow down to arrive. A speed that is not above 0 stops it.
CAROM_API CaromStatus carom_verbs_move_toward(CaromWorld* world, CaromBodyId body, CaromVec2 target, float speed);
CAROM_API CaromStatus carom_verbs_move_toward_angle(CaromWorld* world, CaromBodyId body, float angle, float speed);
/// Leaves its spin.
CAROM_API CaromStatus carom_verbs_stop(CaromWorld* world, CaromBodyId body);
/// At its centre of mass. The direction need not be of unit length.
CAROM_API CaromStatus carom_verbs_launch_impulse_along(CaromWorld* world, CaromBodyId body, CaromVec2 direction,
    float magnitude);
CAROM_API CaromStatus carom_verbs_launch_impulse(CaromWorld* world, CaromBodyId body, CaromVec2 impulse);
/// Replaces its velocity.
CAROM_API CaromStatus carom_verbs_launch_velocity(CaromWorld* world, CaromBodyId body, CaromVec2 velocity);
/// The normals of all the solids that a body touched at the end of the last step, judged against its own top.
CAROM_API CaromStatus carom_verbs_contact_normals(const CaromWorld* world, CaromBodyId body, float min_up,
    CaromContactNormals** out);

#ifdef __cplusplus
}
#endif
