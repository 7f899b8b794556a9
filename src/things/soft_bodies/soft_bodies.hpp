// Soft bodies, as a kind of thing. How their nodes move is in matter/.
#pragma once

#include "things/fluids/fluids.hpp"
#include "things/soft_bodies/fabric.hpp"

namespace carom::core {

/// A node that is fixed to a body, or to the world.
struct SoftPin {
  BodyId body{};
  u32 node = 0;
  /// In that body's own coordinates.
  Vec2 point{};
};

/// A collider or another soft body that a soft body touches.
struct SoftTouch {
  Party party{};
  SoftBodyId other{};

  [[nodiscard]] auto key() const {
    const Cell cell = party.cell.value_or(Cell{});
    return std::tuple(other, party.collider, party.body, cell.row, cell.column);
  }
};

struct SoftRecord {
  Slot slot{};
  SoftMaterial material{};
  Layers layer = default_layer;
  Layers mask = all_layers;
  Tag tag = 0;
  float quiet_time = 0;
  /// It has left the range, and stays as it is until it is placed.
  bool is_set_aside = false;
  std::shared_ptr<const Fabric> fabric{};
  /// Derived: the box around its nodes.
  Bounds box{};

  [[nodiscard]] bool is_awake() const { return slot.occupied() && !is_set_aside && quiet_time < matter_sleep_delay; }
};

/// A change to the motion of all of a soft body's nodes.
struct SoftMotion {
  std::optional<Vec2> position{};
  std::optional<Vec2> velocity{};
  std::optional<float> angular_velocity{};
};

namespace command {

// clang-format off
struct AddSoftBody { static constexpr u32 code = 250; SoftBodyDef soft_body; };
struct RemoveSoftBody { static constexpr u32 code = 251; SoftBodyId soft_body; };
struct SetSoftMaterial { static constexpr u32 code = 252; SoftBodyId soft_body; SoftMaterial material; };
struct SetSoftLayers { static constexpr u32 code = 253; SoftBodyId soft_body; Layers layer; Layers mask; };
struct MoveSoftBody { static constexpr u32 code = 254; SoftBodyId soft_body; SoftMotion motion; };
struct PushSoftBody { static constexpr u32 code = 255; SoftBodyId soft_body; Vec2 impulse; std::optional<Vec2> point; };
struct AttachSoftBody { static constexpr u32 code = 256; SoftBodyId soft_body; BodyId body; Vec2 point; float radius; };
struct DetachSoftBody { static constexpr u32 code = 257; SoftBodyId soft_body; BodyId body; };
struct CutSoftBody { static constexpr u32 code = 258; SoftBodyId soft_body; Vec2 from; Vec2 to; };
// clang-format on

SoftBodyId execute(Edit& edit, const AddSoftBody& command);
void execute(Edit& edit, const RemoveSoftBody& command);
void execute(Edit& edit, const SetSoftMaterial& command);
void execute(Edit& edit, const SetSoftLayers& command);
void execute(Edit& edit, const MoveSoftBody& command);
void execute(Edit& edit, const PushSoftBody& command);
int execute(Edit& edit, const AttachSoftBody& command);
void execute(Edit& edit, const DetachSoftBody& command);
std::vector<SoftBodyId> execute(Edit& edit, const CutSoftBody& command);

}  // namespace command

struct SavedSoftShape {
  std::vector<Vec2> places{};
  std::vector<Weave> weaves{};
  std::vector<SoftNode> nodes{};
  std::vector<SoftPin> pins{};
  std::vector<SoftTouch> touches{};
};

struct SoftBodies {
  static constexpr u32 number = 5;
  static constexpr const char* noun = "soft_body";
  using Handle = SoftBody;
  using Commands = TypeList<command::AddSoftBody, command::RemoveSoftBody, command::SetSoftMaterial,
                            command::SetSoftLayers, command::MoveSoftBody, command::PushSoftBody,
                            command::AttachSoftBody, command::DetachSoftBody, command::CutSoftBody>;

  struct Saved {
    std::vector<SoftRecord> soft_bodies{};
    std::vector<SavedSoftShape> soft_shapes{};
    u32 free_soft_body = none;
  };

  Heap heap;
  Pool<SoftRecord, SoftBodyId> pool{heap};
  Arrays<SoftNode> nodes{heap};
  /// Sorted by body.
  Arrays<SoftPin> pins{heap};
  /// Sorted by key. Of two soft bodies that touch, only the first has the touch.
  Arrays<SoftTouch> touches{heap};
  u64 node_count = 0;

  /// Call when its nodes have been moved or its settings changed.
  void wake(Objects& objects, u32 index);
  /// Dents and tears what is strained too far.
  void after_step(Edit& edit, float dt);
  void check_shift(const Objects& objects, FunctionRef<void(Vec2)> check) const;
  void shift(Edit& edit, Vec2 origin);
  void follow_pieces(BodyId body, FunctionRef<void(BodyId&, Vec2&)> follow);
  void draw(const Sketch& sketch) const;
  [[nodiscard]] u64 hash() const;
  [[nodiscard]] Saved describe() const;
  void rebuild(const Saved& saved, Objects& objects);
};

inline constexpr u64 most_soft_nodes_in_all = 2'000'000;

void check_soft_material(const SoftMaterial& material, const Fabric& fabric, const Tolerances& tolerances);
Bounds box_around(std::span<const SoftNode> nodes);
void sort_pins(Array<SoftPin>& pins);

// The order and the defaults of these fields are part of the file formats, as in codec/layouts.hpp.

void layout(Of<SoftMaterial> /*type*/, auto&& field) {
  field("density", &SoftMaterial::density);
  field("stiffness", &SoftMaterial::stiffness);
  field("poisson", &SoftMaterial::poisson);
  field("damping", &SoftMaterial::damping);
  field("friction", &SoftMaterial::friction);
  field("pressure", &SoftMaterial::pressure);
  field("yield_strain", &SoftMaterial::yield_strain);
  field("tear_strain", &SoftMaterial::tear_strain);
}

void layout(Of<SoftBodyDef> /*type*/, auto&& field) {
  field("shape", &SoftBodyDef::shape);
  field("position", &SoftBodyDef::position);
  field("angle", &SoftBodyDef::angle);
  field("velocity", &SoftBodyDef::velocity);
  field("angular_velocity", &SoftBodyDef::angular_velocity);
  field("spacing", &SoftBodyDef::spacing);
  field("material", &SoftBodyDef::material);
  field("layer", &SoftBodyDef::layer);
  field("mask", &SoftBodyDef::mask);
  field("tag", &SoftBodyDef::tag);
}

void layout(Of<SoftMotion> /*type*/, auto&& field) {
  field("position", &SoftMotion::position);
  field("velocity", &SoftMotion::velocity);
  field("angular_velocity", &SoftMotion::angular_velocity);
}

void layout(Of<SoftNode> /*type*/, auto&& field) {
  field("position", &SoftNode::position);
  field("velocity", &SoftNode::velocity);
}

template <u32 Corner>
inline constexpr auto weave_corner = [](auto& weave) -> auto& { return weave.nodes[Corner]; };

void layout(Of<Weave> /*type*/, auto&& field) {
  field("a", weave_corner<0>);
  field("b", weave_corner<1>);
  field("c", weave_corner<2>);
  field("cuts", &Weave::cuts);
  field("dent", &Weave::dent);
}

void layout(Of<SoftPin> /*type*/, auto&& field) {
  field("body", &SoftPin::body);
  field("node", &SoftPin::node);
  field("point", &SoftPin::point);
}

void layout(Of<SoftTouch> /*type*/, auto&& field) {
  field("party", &SoftTouch::party);
  field("other", &SoftTouch::other);
}

void layout(Of<SoftRecord> /*type*/, auto&& field) {
  field("slot", &SoftRecord::slot);
  field("material", &SoftRecord::material);
  field("layer", &SoftRecord::layer);
  field("mask", &SoftRecord::mask);
  field("tag", &SoftRecord::tag);
  field("quiet_time", &SoftRecord::quiet_time);
  field("is_set_aside", &SoftRecord::is_set_aside);
}

void layout(Of<SavedSoftShape> /*type*/, auto&& field) {
  field("places", &SavedSoftShape::places);
  field("weaves", &SavedSoftShape::weaves);
  field("nodes", &SavedSoftShape::nodes);
  field("pins", &SavedSoftShape::pins);
  field("touches", &SavedSoftShape::touches);
}

void layout(Of<SoftBodies::Saved> /*type*/, auto&& field) {
  field("soft_bodies", &SoftBodies::Saved::soft_bodies);
  field("soft_shapes", &SoftBodies::Saved::soft_shapes);
  field("free_soft_body", &SoftBodies::Saved::free_soft_body);
}

}  // namespace carom::core
