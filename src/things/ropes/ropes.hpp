// Ropes, as a kind of thing.
#pragma once

#include "things/kind.hpp"
#include "things/ropes/verlet.hpp"

namespace carom::core {

namespace command {

// clang-format off
struct AddRope { static constexpr u32 code = 50; RopeDef rope; };
struct SetRope { static constexpr u32 code = 51; RopeId rope; RopeDef settings; };
struct CutRope { static constexpr u32 code = 52; RopeId rope; int node; };
struct RemoveRope { static constexpr u32 code = 53; RopeId rope; };
// clang-format on

RopeId execute(Edit& edit, const AddRope& command);
void execute(Edit& edit, const SetRope& command);
RopeId execute(Edit& edit, const CutRope& command);
void execute(Edit& edit, const RemoveRope& command);

}  // namespace command

struct Ropes {
  static constexpr u32 number = 0;
  static constexpr const char* noun = "rope";
  using Handle = Rope;
  using Commands = TypeList<command::AddRope, command::SetRope, command::CutRope, command::RemoveRope>;

  struct Saved {
    std::vector<RopeRecord> ropes{};
    std::vector<std::vector<RopeNode>> rope_nodes{};
    u32 free_rope = none;
  };

  Heap heap;
  Pool<RopeRecord, RopeId> pool{heap};
  Arrays<RopeNode> nodes{heap};
  RopeLoad load{};

  void after_step(Edit& edit, float dt);
  void check_shift(const Objects& objects, FunctionRef<void(Vec2)> check) const;
  void shift(Edit& edit, Vec2 origin);
  void follow_pieces(BodyId body, FunctionRef<void(BodyId&, Vec2&)> follow);
  void draw(const Sketch& sketch) const;
  [[nodiscard]] u64 hash() const;
  [[nodiscard]] Saved describe() const;
  void rebuild(const Saved& saved, const Objects& objects);
};

// The order and the defaults of these fields are part of the file formats, as in codec/layouts.hpp.

void layout(Of<RopeDef> /*type*/, auto&& field) {
  field("head", &RopeDef::head);
  field("tail", &RopeDef::tail);
  field("segments", &RopeDef::segments);
  field("segment_length", &RopeDef::segment_length);
  field("gravity", &RopeDef::gravity);
  field("damping", &RopeDef::damping);
  field("timed_damping", &RopeDef::timed_damping);
  field("iterations", &RopeDef::iterations);
  field("max_length", &RopeDef::max_length);
  field("straight", &RopeDef::straight);
  field("mask", &RopeDef::mask);
  field("radius", &RopeDef::radius);
  field("tag", &RopeDef::tag);
}

void layout(Of<RopeNode> /*type*/, auto&& field) {
  field("position", &RopeNode::position);
  field("previous", &RopeNode::previous);
}

void layout(Of<RopeRecord> /*type*/, auto&& field) {
  field("slot", &RopeRecord::slot);
  field("settings", &RopeRecord::settings);
  field("tether", &RopeRecord::tether);
  field("last_dt", &RopeRecord::last_dt);
}

void layout(Of<Ropes::Saved> /*type*/, auto&& field) {
  field("ropes", &Ropes::Saved::ropes);
  field("rope_nodes", &Ropes::Saved::rope_nodes);
  field("free_rope", &Ropes::Saved::free_rope);
}

}  // namespace carom::core
