// The commands on a world, its bodies, colliders and joints. Handles, scripts, recordings and bindings all change a
// world by commands. Those of a kind of thing are in its folder, and those of a property follow from its table.
//
// A command is plain data. Executing one either does all of it, or throws an `Error` having done nothing. Recordings
// store its `code`, which therefore never changes. The free codes for this file are 89 to 99.
#pragma once

#include <string>
#include "base/type_list.hpp"
#include "edit/edit.hpp"

namespace carom::core::command {

// clang-format off
struct Step { static constexpr u32 code = 0; float dt; };
struct SetGravity { static constexpr u32 code = 1; Vec2 gravity; };
struct SetSleep { static constexpr u32 code = 2; bool sleep; };
struct SetMode { static constexpr u32 code = 3; Mode mode; };
struct NameLayer { static constexpr u32 code = 4; std::string name; };
struct Ignore { static constexpr u32 code = 5; BodyId a; BodyId b; bool ignored; };
struct Explode { static constexpr u32 code = 6; Explosion explosion; };

struct AddBody { static constexpr u32 code = 7; BodyDef body; std::vector<ColliderDef> colliders; };
struct RemoveBody { static constexpr u32 code = 8; BodyId body; };
struct SetPosition { static constexpr u32 code = 9; BodyId body; Vec2 position; bool local; };
struct SetAngle { static constexpr u32 code = 10; BodyId body; float angle; bool local; };
struct SetScale { static constexpr u32 code = 11; BodyId body; Vec2 scale; };
struct SetParent { static constexpr u32 code = 12; BodyId body; BodyId parent; };
struct SetType { static constexpr u32 code = 13; BodyId body; BodyType type; };
struct EnableBody { static constexpr u32 code = 14; BodyId body; bool enabled; };

struct MoveTo { static constexpr u32 code = 15; BodyId body; Vec2 position; std::optional<float> angle; };
struct SetVelocity { static constexpr u32 code = 16; BodyId body; Vec2 velocity; };
struct SetAngularVelocity { static constexpr u32 code = 17; BodyId body; float angular_velocity; };
struct ApplyForce { static constexpr u32 code = 18; BodyId body; Vec2 force; std::optional<Vec2> point; float torque; };
struct ApplyImpulse { static constexpr u32 code = 19; BodyId body; Vec2 impulse; std::optional<Vec2> point; float angular_impulse; };
struct TagBody { static constexpr u32 code = 29; BodyId body; Tag tag; };
struct Wake { static constexpr u32 code = 30; BodyId body; };

struct AddCollider { static constexpr u32 code = 31; BodyId body; ColliderDef collider; };
struct RemoveCollider { static constexpr u32 code = 32; ColliderId collider; };
struct SetShape { static constexpr u32 code = 33; ColliderId collider; Shape shape; Vec2 offset; float angle; };
struct SetMaterial { static constexpr u32 code = 34; ColliderId collider; Material material; };
struct SetDensity { static constexpr u32 code = 35; ColliderId collider; float density; };
struct SetTrigger { static constexpr u32 code = 36; ColliderId collider; bool trigger; };
struct SetZone { static constexpr u32 code = 37; ColliderId collider; std::optional<Zone> zone; };
struct SetLayers { static constexpr u32 code = 38; ColliderId collider; Layers layer; Layers mask; };
struct EnableCollider { static constexpr u32 code = 39; ColliderId collider; bool enabled; };
struct TagCollider { static constexpr u32 code = 40; ColliderId collider; Tag tag; };

struct AddJoint { static constexpr u32 code = 41; RecordedJoint joint; };
struct RemoveJoint { static constexpr u32 code = 42; JointId joint; };
struct SetLimits { static constexpr u32 code = 43; JointId joint; std::optional<Limits> limits; };
struct SetMotor { static constexpr u32 code = 44; JointId joint; std::optional<Motor> motor; };
struct SetSpring { static constexpr u32 code = 45; JointId joint; std::optional<Spring> spring; };
struct SetLength { static constexpr u32 code = 46; JointId joint; float length; };
struct SetTarget { static constexpr u32 code = 47; JointId joint; Vec2 target; };
struct SetBreaking { static constexpr u32 code = 48; JointId joint; float force; float torque; };
struct TagJoint { static constexpr u32 code = 49; JointId joint; Tag tag; };

struct SetArcade { static constexpr u32 code = 63; BodyId body; ArcadeDef settings; };
struct Control { static constexpr u32 code = 64; BodyId body; PlatformerInput input; };
struct SetSupport { static constexpr u32 code = 65; BodyId body; BodyId support; };
struct DropThrough { static constexpr u32 code = 67; BodyId body; };
struct SetWrap { static constexpr u32 code = 68; BodyId body; Wrap wrap; };
struct SetSolidSides { static constexpr u32 code = 69; ColliderId collider; std::optional<Sides> sides; };
struct SetResponse { static constexpr u32 code = 70; ColliderId collider; Response response; };
struct SetTile { static constexpr u32 code = 71; ColliderId collider; Cell cell; TileIndex tile; };

struct TuneJoint { static constexpr u32 code = 72; JointId joint; JointDef settings; };
struct SetFrames { static constexpr u32 code = 73; JointId joint; Pose a; Pose b; };
struct Sleep { static constexpr u32 code = 74; BodyId body; };
struct SetGroup { static constexpr u32 code = 75; ColliderId collider; int group; };
struct SetOneSided { static constexpr u32 code = 76; ColliderId collider; bool one_sided; };
struct SetRadius { static constexpr u32 code = 77; ColliderId collider; float radius; };
struct SetHitSpeed { static constexpr u32 code = 78; float speed; };
struct SetMixes { static constexpr u32 code = 79; Mix friction; Mix restitution; };
struct ShiftOrigin { static constexpr u32 code = 80; Vec2 origin; };

struct SetBreakable { static constexpr u32 code = 81; ColliderId collider; std::optional<Breakable> breakable; };
struct Carve { static constexpr u32 code = 82; Shape shape; Pose pose; Layers mask; };
struct Fill { static constexpr u32 code = 83; Shape shape; Pose pose; Layers mask; };
struct FillCollider { static constexpr u32 code = 84; ColliderId collider; Shape shape; Pose pose; TileIndex tile; };
struct Slice { static constexpr u32 code = 85; Vec2 from; Vec2 to; Layers mask; };
struct ShatterBody { static constexpr u32 code = 86; BodyId body; Shatter shatter; };
struct ShatterCollider { static constexpr u32 code = 87; ColliderId collider; Shatter shatter; };
struct AddCable { static constexpr u32 code = 88; CableDef cable; };
// clang-format on

inline constexpr int most_shards = 1000;

void execute(Edit& edit, const Step& command);
void execute(Edit& edit, const SetGravity& command);
void execute(Edit& edit, const SetSleep& command);
void execute(Edit& edit, const SetMode& command);
Layers execute(Edit& edit, const NameLayer& command);
void execute(Edit& edit, const Ignore& command);
void execute(Edit& edit, const Explode& command);

BodyId execute(Edit& edit, const AddBody& command);
void execute(Edit& edit, const RemoveBody& command);
void execute(Edit& edit, const SetPosition& command);
void execute(Edit& edit, const SetAngle& command);
void execute(Edit& edit, const SetScale& command);
void execute(Edit& edit, const SetParent& command);
void execute(Edit& edit, const SetType& command);
void execute(Edit& edit, const EnableBody& command);

void execute(Edit& edit, const MoveTo& command);
void execute(Edit& edit, const SetVelocity& command);
void execute(Edit& edit, const SetAngularVelocity& command);
void execute(Edit& edit, const ApplyForce& command);
void execute(Edit& edit, const ApplyImpulse& command);
void execute(Edit& edit, const TagBody& command);
void execute(Edit& edit, const Wake& command);

ColliderId execute(Edit& edit, const AddCollider& command);
void execute(Edit& edit, const RemoveCollider& command);
void execute(Edit& edit, const SetShape& command);
void execute(Edit& edit, const SetMaterial& command);
void execute(Edit& edit, const SetDensity& command);
void execute(Edit& edit, const SetTrigger& command);
void execute(Edit& edit, const SetZone& command);
void execute(Edit& edit, const SetLayers& command);
void execute(Edit& edit, const EnableCollider& command);
void execute(Edit& edit, const TagCollider& command);

JointId execute(Edit& edit, const AddJoint& command);
void execute(Edit& edit, const RemoveJoint& command);
void execute(Edit& edit, const SetLimits& command);
void execute(Edit& edit, const SetMotor& command);
void execute(Edit& edit, const SetSpring& command);
void execute(Edit& edit, const SetLength& command);
void execute(Edit& edit, const SetTarget& command);
void execute(Edit& edit, const SetBreaking& command);
void execute(Edit& edit, const TagJoint& command);

void execute(Edit& edit, const SetArcade& command);
void execute(Edit& edit, const Control& command);
void execute(Edit& edit, const SetSupport& command);
bool execute(Edit& edit, const DropThrough& command);
void execute(Edit& edit, const SetWrap& command);
void execute(Edit& edit, const SetSolidSides& command);
void execute(Edit& edit, const SetResponse& command);
void execute(Edit& edit, const SetTile& command);

void execute(Edit& edit, const TuneJoint& command);
void execute(Edit& edit, const SetFrames& command);
void execute(Edit& edit, const Sleep& command);
void execute(Edit& edit, const SetGroup& command);
void execute(Edit& edit, const SetOneSided& command);
void execute(Edit& edit, const SetRadius& command);
void execute(Edit& edit, const SetHitSpeed& command);
void execute(Edit& edit, const SetMixes& command);
void execute(Edit& edit, const ShiftOrigin& command);

void execute(Edit& edit, const SetBreakable& command);
Cut execute(Edit& edit, const Carve& command);
Cut execute(Edit& edit, const Fill& command);
Cut execute(Edit& edit, const FillCollider& command);
Cut execute(Edit& edit, const Slice& command);
Cut execute(Edit& edit, const ShatterBody& command);
Cut execute(Edit& edit, const ShatterCollider& command);
Cable execute(Edit& edit, const AddCable& command);

using WorldCommands =
    TypeList<Step, SetGravity, SetSleep, SetMode, NameLayer, Ignore, Explode, AddBody, RemoveBody, SetPosition,
             SetAngle, SetScale, SetParent, SetType, EnableBody, MoveTo, SetVelocity, SetAngularVelocity, ApplyForce,
             ApplyImpulse, TagBody, Wake, AddCollider, RemoveCollider, SetShape, SetMaterial, SetDensity, SetTrigger,
             SetZone, SetLayers, EnableCollider, TagCollider, AddJoint, RemoveJoint, SetLimits, SetMotor, SetSpring,
             SetLength, SetTarget, SetBreaking, TagJoint, SetArcade, Control, SetSupport, DropThrough, SetWrap,
             SetSolidSides, SetResponse, SetTile, TuneJoint, SetFrames, Sleep, SetGroup, SetOneSided, SetRadius,
             SetHitSpeed, SetMixes, ShiftOrigin, SetBreakable, Carve, Fill, FillCollider, Slice, ShatterBody,
             ShatterCollider, AddCable>;

}  // namespace carom::core::command
