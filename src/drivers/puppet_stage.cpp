// The public `PuppetStage`: its checks, its hash and its save.
#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "codec/envelope.hpp"
#include "codec/layout_hash.hpp"
#include "puppet/point_masses.hpp"

namespace carom {

namespace core {

void layout(Of<Vec3> /*type*/, auto&& field) {
  field("x", &Vec3::x);
  field("y", &Vec3::y);
  field("z", &Vec3::z);
}

void layout(Of<PointMass> /*type*/, auto&& field) {
  field("position", &PointMass::position);
  field("velocity", &PointMass::velocity);
  field("mass", &PointMass::mass);
  field("radius", &PointMass::radius);
  field("restitution", &PointMass::restitution);
}

void layout(Of<PointLink> /*type*/, auto&& field) {
  field("a", &PointLink::a);
  field("b", &PointLink::b);
  field("length", &PointLink::length);
  field("stiffness", &PointLink::stiffness);
  field("string", &PointLink::string);
  field("offset_a", &PointLink::offset_a);
  field("offset_b", &PointLink::offset_b);
}

void layout(Of<StageDef> /*type*/, auto&& field) {
  field("gravity", &StageDef::gravity);
  field("damping", &StageDef::damping);
  field("ground", &StageDef::ground);
}

void layout(Of<StageState> /*type*/, auto&& field) {
  field("settings", &StageState::settings);
  field("points", &StageState::points);
  field("links", &StageState::links);
  field("time", &StageState::time);
}

}  // namespace core

using namespace core;

namespace {

constexpr std::size_t most_on_stage = 1'000'000;
/// For coordinates, speeds and masses: far above any use, and far enough below the range of a double to be multiplied.
constexpr float largest_on_stage = 1e15f;
constexpr float lightest_point = 1e-15f;

void check_measure(const char* argument, double value, float low = 0, float high = largest_on_stage) {
  if (value >= static_cast<double>(low) && value <= static_cast<double>(high)) return;
  refuse_number(argument, static_cast<float>(std::clamp(value, -1e38, 1e38)), low, high);
}

void check_measure(const char* argument, const Vec3& vector) {
  for (const double value : {vector.x, vector.y, vector.z}) check_measure(argument, value, -largest_on_stage);
}

void check_stage(const StageDef& settings) {
  check_measure("gravity", settings.gravity);
  check_measure("damping", settings.damping);
}

void check_point(const PointMass& point) {
  check_measure("position", point.position);
  check_measure("velocity", point.velocity);
  check_measure("mass", point.mass, point.mass > 0 ? lightest_point : 0);
  check_measure("radius", point.radius);
  check_measure("restitution", point.restitution, 0, 1);
}

void check_point_index(const char* argument, u32 index, const StageState& stage) {
  if (index >= stage.points.size()) throw Error(argument, "the stage has no point " + std::to_string(index));
}

void check_link(const PointLink& link, const StageState& stage) {
  check_point_index("a", link.a, stage);
  check_point_index("b", link.b, stage);
  if (link.a == link.b) throw Error("b", "a link needs two different points");
  check_measure("length", link.length.value_or(0));
  check_measure("stiffness", link.stiffness, 0, 1);
  check_measure("offset_a", link.offset_a);
  check_measure("offset_b", link.offset_b);
}

void check_stage_count(const char* things, std::size_t count) {
  if (count > most_on_stage) throw Error(things, "a stage has at most " + std::to_string(most_on_stage));
}

}  // namespace

PuppetStage::PuppetStage(const StageDef& definition) : state_{definition} { check_stage(definition); }

void PuppetStage::check_editable() const {
  if (stepping_) throw Error("the stage cannot be changed from inside a constraint");
}

std::uint32_t PuppetStage::add(const PointMass& point) {
  check_editable();
  check_stage_count("points", state_.points.size() + 1);
  check_point(point);
  state_.points.push_back(point);
  return static_cast<u32>(state_.points.size() - 1);
}

void PuppetStage::link(const PointLink& link) {
  const StandardFloats floats;
  check_editable();
  check_stage_count("links", state_.links.size() + 1);
  check_link(link, state_);
  const double rest_length = link.length.value_or(length(span_of(state_.points, link)));
  check_measure("length", rest_length);
  state_.links.emplace_back(link).length = rest_length;
}

void PuppetStage::constrain(StageConstraint constraint) {
  check_editable();
  if (!constraint) throw Error("constraint", "must not be empty");
  constraints_.push_back(std::move(constraint));
}

void PuppetStage::set_point(std::uint32_t index, const PointMass& point) {
  check_editable();
  check_point_index("index", index, state_);
  check_point(point);
  state_.points[index] = point;
}

void PuppetStage::step(double dt) {
  const StandardFloats floats;
  check_editable();
  check_measure("dt", dt, dt > 0 ? 1e-6f : 0, 1);
  if (dt == 0) return;
  const double time = state_.time;
  before_step_ = state_.points;
  stepping_ = true;
  try {
    advance_stage(state_, constraints_, dt, before_correction_);
    for (std::size_t i = 0; i < state_.points.size(); ++i)
      within([&] { return "after the step, point " + std::to_string(i); }, [&] { check_point(state_.points[i]); });
  } catch (...) {
    state_.points = before_step_;
    state_.time = time;
    stepping_ = false;
    throw;
  }
  stepping_ = false;
}

void PuppetStage::restore(const StageState& state) {
  check_editable();
  check_stage(state.settings);
  check_measure("time", state.time);
  check_stage_count("points", state.points.size());
  check_stage_count("links", state.links.size());
  for (const PointMass& point : state.points) check_point(point);
  for (const PointLink& link : state.links) {
    check_link(link, state);
    if (!link.length) throw Error("length", "a link in a state must have one");
  }
  state_ = state;
}

std::uint64_t PuppetStage::hash() const { return hash_by_layout(HashPart::Stage, 0, state_); }

std::vector<std::byte> PuppetStage::save() const {
  return seal(stage_file, std::initializer_list<Section>{{"STAG", encoded(state_)}});
}

void PuppetStage::load(std::span<const std::byte> bytes) {
  within([] { return "save"; },
         [&] {
           StageState state;
           Envelope(stage_file, bytes, {"STAG"}).read("STAG", state);
           restore(state);
         });
}

}  // namespace carom
