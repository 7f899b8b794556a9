// The marionette's parts, strings and drive.
#include <array>

#include "base/float_mode.hpp"
#include "motion/functions.hpp"
#include "puppet/point_masses.hpp"

namespace carom {

using namespace core;

namespace {

enum PuppetPart : u32 { Bar, Torso, Head, LeftHand, RightHand, LeftFoot, RightFoot, PuppetParts };

/// The bar has no mass, since a hand drives it. The radii are half of each part's height as it is drawn.
constexpr std::array<PointMass, PuppetParts> puppet_parts{{
    {.position = {0, 15, 0}, .mass = 0},
    {.position = {0, 8, 0}, .mass = 1, .radius = 1.5},
    {.position = {0, 10, 0}, .mass = 0.5, .radius = 0.55},
    {.position = {-1.8, 8, 0}, .mass = 0.3, .radius = 1},
    {.position = {1.8, 8, 0}, .mass = 0.3, .radius = 1},
    {.position = {-0.6, 5, 0}, .mass = 0.4, .radius = 1.1},
    {.position = {0.6, 5, 0}, .mass = 0.4, .radius = 1.1},
}};

constexpr double bone_stiffness = 0.8;
constexpr double string_stiffness = 0.9;

Vec3 sway_at(double time) { return {2 * sine(0.7 * time), 0.5 * sine(0.9 * time), 0}; }

const PointMass* parts_on(const PuppetStage& stage, u32 first) {
  const std::vector<PointMass>& points = stage.state().points;
  if (points.size() < first + PuppetParts) throw Error("stage", "the marionette is not on it");
  return &points[first];
}

}  // namespace

Marionette::Marionette(PuppetStage& stage, Vec3 origin)
    : first_(static_cast<u32>(stage.state().points.size())), origin_(origin) {
  const StandardFloats floats;
  // On a copy, so that a refusal leaves no half of a puppet.
  PuppetStage copy = stage;
  for (PointMass part : puppet_parts) {
    part.position = part.position + origin + sway_at(stage.state().time);
    copy.add(part);
  }
  for (const u32 part : {Head, LeftHand, RightHand, LeftFoot, RightFoot})
    copy.link({.a = first_ + Torso, .b = first_ + part, .stiffness = bone_stiffness});
  // Without hips, both feet would come to hang at the one point under the torso.
  copy.link({.a = first_ + LeftFoot, .b = first_ + RightFoot, .stiffness = bone_stiffness});
  for (const u32 part : {Head, LeftHand, RightHand})
    copy.link({.a = first_ + Bar, .b = first_ + part, .stiffness = string_stiffness, .string = true});
  stage.restore(copy.state());
}

void Marionette::drive(PuppetStage& stage, double dt) const {
  const StandardFloats floats;
  PointMass bar = parts_on(stage, first_)[Bar];
  if (dt == 0) return;
  if (!(dt > 0 && dt <= 1)) throw Error("dt", "must be from 0 to 1");
  const Vec3 goal = origin_ + puppet_parts[Bar].position + sway_at(stage.state().time + dt);
  bar.velocity = 1 / dt * (goal - bar.position);
  stage.set_point(first_ + Bar, bar);
}

PuppetPose Marionette::pose(const PuppetStage& stage) const {
  const PointMass* parts = parts_on(stage, first_);
  return {parts[Bar].position,       parts[Torso].position,    parts[Head].position,     parts[LeftHand].position,
          parts[RightHand].position, parts[LeftFoot].position, parts[RightFoot].position};
}

}  // namespace carom
