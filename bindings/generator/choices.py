"""All that the headers do not say about their bindings. A declaration that is not named here is bound as it is."""

# Structs that are frozen for good, and so carry no size. Every other may grow at its end.
VALUES = """
    Vec2 Vec3 Pose Bounds Cell GridCell Limits Motor Spring Party Material Wrap Circle Box Capsule Polygon Segment Chain
    RopeEnd RopeNode Particle MovedBody PointMass Jump Flight Floor ZoneEntry NormalFrame Tempo HitWindows Judgement
    Property Motion StageTime JointMotion Ray RayResult Contour FluidParticle SoftNode
""".split()

# Each with the reason, or with what takes its place.
LEFT_OUT = {
    "Error": "a status and a message",
    "DebugDraw": "World.figures",
    "debug_draw": "World.figures",
    "Allocator": "HostAllocator",
    "TaskSystem": "HostTasks",
    "Profiler": "StageTimer",
    "BodyView": "a body",
    "BodyRef": "a body",
    "Puppet": "Scene.puppet_stage and Scene.puppet_pose",
    "Scene::puppet": "Scene.puppet_stage and Scene.puppet_pose",
    "PlacedLevel::find": "a search of its list",
    "LevelObject::has_class": "a search of its list",
    "LevelObject::number": "a search of its list",
    "read_bytes": "every language has files",
    "write_atomically": "every language has files",
    "World::add(BodyDef)": "the overload with a list",
    "World::add(BodyDef, ColliderDef)": "the overload with a list",
    "World::add(BodyDef, initializer_list)": "the overload with a list",
    "WorldBatch::step(World, float)": "the overload with pointers",
    "WorldBatch::for_each": "the calls of `arrays.hpp`",
}

# Templates, which only C++ has. `Id` is bound through its aliases.
TEMPLATES = ("Id", "std::hash", "MovingBody", "capture_state", "BodyView", "BodyRef")

# What stands for a C++ type.
STAND_INS = {
    "Allocator": "HostAllocator",
    "TaskSystem": "HostTasks",
    "Profiler": "StageTimer",
    "BodyView": "Body",
    "BodyRef": "Body",
}

# C has no overloads, so all but one of each need a name.
NAMES = {
    "World::events(EventType)": "events_of",
    "World::is_touching(ColliderId, ColliderId)": "are_colliders_touching",
    "World::is_touching(ColliderId, BodyId)": "is_collider_touching",
    "World::nearest(Shape, Pose, float, Filter)": "nearest_to_shape",
    "World::snapshot(Snapshot, byte)": "snapshot_into",
    "Scene::name(BodyId)": "body_name",
    "Scene::name(ColliderId)": "collider_name",
    "Scene::name(JointId)": "joint_name",
    "Scene::name(RopeId)": "rope_name",
    "Scene::name(AnimationId)": "animation_name",
    "Scene::name(EmitterId)": "emitter_name",
    "Scene::name(TimerId)": "timer_name",
    "Scene::name(FluidId)": "fluid_name",
    "Scene::name(SoftBodyId)": "soft_body_name",
    "Predictor::predict(World, WhatIf, int, float)": "predict_if",
    "Predictor::aim(World, BodyDef, vector, int, float)": "aim_new",
    "Recorder::Recorder(Rollback, uint64_t)": "of_rollback",
    "Recorder::Recorder(Session, uint64_t)": "of_session",
    "NavigationGrid::NavigationGrid(World, Bounds, float, Obstacles)": "from_world",
    "NavigationGrid::NavigationGrid(Collider, Obstacles)": "from_tilemap",
    "NavigationGrid::survey(Collider, Cell, Obstacles)": "survey_tile",
    "ContactNormals::add(Vec2, Vec2, float)": "add_with_up",
    "ContactImpact::capture(World, PreSolve, BodyId)": "from_pre_solve",
    "ContactImpact::capture(World, Event, BodyId)": "from_event",
    "centripetal_acceleration(float, float)": "centripetal_acceleration_at_speed",
    "accelerate_along(Vec2, Vec2, float, float)": "velocity_after_acceleration",
    "apply_linear_drag(Vec2, float, float)": "velocity_after_drag",
    "apply_gravity(Vec2, float, float, float)": "velocity_after_gravity",
    "keep_minimum_speed_x(Vec2, float, int)": "velocity_with_minimum_speed_x",
    "launch_impulse(BodyRef, Vec2, float)": "launch_impulse_along",
    "throw_velocity(Vec2, Vec2, float)": "throw_velocity_under",
    "draw_picture": "picture",
}

# Free functions that become methods of their first parameter, as do all of `extras.hpp` that begin with an object.
METHODS = {"save", "draw_picture"}

# These need a disk or Cairo.
NATIVE_ONLY = {"Scene::from_file", "draw_picture"}

# The rest name a parameter or a field as "Owner::function.parameter" or "Owner.field", and a result by its function.

# Strings that may hold any bytes.
RAW_TEXT = {"Scene::from_text.text", "draw_picture", "FileReader"}
# References that the new object keeps. Pointers always are.
KEPT = {"Rollback::Rollback.world", "Session::Session.world", "SyncTest::SyncTest.world"}
# A handle usually names something and an id may not. These are the other way round.
MAY_BE_EMPTY = {"LevelObject.body", "Body::parent", "Body::support", "Animation::body", "Rope::tether"} | {
    f"Scene::{thing}"
    for thing in ("body", "collider", "joint", "rope", "animation", "emitter", "timer", "fluid", "soft_body")
}
NEVER_EMPTY = {"Hit.body", "Hit.collider", "MovedBody.body", "WhatIf"}

# Lists of floats alone that a renderer reads in every frame, which JavaScript gets as one `Float32Array`.
# Python gets rows of floats, unless it has a record array for them.
FLAT = {
    "carom_fluid_positions": "Two floats for each particle, in the order of `particles`: x and y.",
    "carom_soft_body_nodes": "Four floats for each node: x, y, and its velocity's x and y.",
}

# What a C function means for the handles of its world, in JavaScript and Python. One that "rewinds" lets ids be given
# again. One that "restores" does too, and may bring things from any other world. One that "forks" makes a relative.
LINEAGE = {
    "carom_rollback_create": "rewinds",
    "carom_session_create": "rewinds",
    "carom_sync_test_create": "rewinds",
    "carom_world_restore": "restores",
    "carom_scene_resume": "restores",
    "carom_replay_world": "restores",
    "carom_world_fork": "forks",
}
