// The physics of the puppet stage.
#pragma once

#include "base/math.hpp"
#include "carom/puppet.hpp"

namespace carom::core {

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(double k, const Vec3& a) { return {k * a.x, k * a.y, k * a.z}; }
inline double length(const Vec3& a) { return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }

/// From a link's first anchor to its second.
Vec3 span_of(std::span<const PointMass> points, const PointLink& link);

/// Each link must have its length. `scratch` only lends its memory.
void advance_stage(StageState& stage, std::span<const StageConstraint> constraints, double dt,
                   std::vector<PointMass>& scratch);

}  // namespace carom::core
