// The forces in a soft body's triangles, and the motion of all motes.
//
// A triangle's deformation F has the rotation R and the determinant J. Its energy for each unit of area is
//   mu |F - R|^2 + lambda (J - 1)^2 / 2,   so its stress is   P = 2 mu (F - R) + lambda (J - 1) cof F.
// This is the fixed corotated model of Stomakhin, Howes, Schroeder and Teran (2012), which turns an inverted triangle
// back.
#pragma once

#include "base/lanes/lane_math.hpp"
#include "matter/kernels/jobs.hpp"

CAROM_LANES_BEGIN

inline float find_elastic_forces(const ElasticJob& job) {
  Float least = 1.0f;
  const auto count = static_cast<u32>(job.elements.size());
  for (u32 first = 0; first < count; first += width) {
    std::array<const Element*, width> at;
    for (u32 lane = 0; lane < width; ++lane) at[lane] = &job.elements[std::min(first + lane, count - 1)];
    const auto corner = [&](u32 which) { return gather([&](u32 lane) { return job.nodes + at[lane]->nodes[which]; }); };
    const Quad a = corner(0);
    const Quad b = corner(1);
    const Quad c = corner(2);
    const Vec second = (front(b) - front(a)) + job.lead * (back(b) - back(a));
    const Vec third = (front(c) - front(a)) + job.lead * (back(c) - back(a));
    const Quad inverse = gather([&](u32 lane) { return &at[lane]->inverse; });
    const Float area = collect([&](u32 lane) { return at[lane]->area; });
    // The columns of F.
    const Vec x = inverse.x * second + inverse.y * third;
    const Vec y = inverse.z * second + inverse.w * third;
    const Vec turn = direction_of({x.x + y.y, x.y - y.x}, {1.0f, 0.0f}).unit;
    // Beyond the stretch that the sub-step allows for, the term for the area must not grow stiffer.
    const Float stretch_squared = max(dot(x, x) + dot(y, y) - 1.0f, job.stretch_squared);
    const Float swelling = (job.lambda * job.stretch_squared) * (cross(x, y) - 1.0f) / stretch_squared;
    least = min(cross(x, y), least);
    const Vec stress_x = (2 * job.mu) * (x - turn) - swelling * perpendicular(y);
    const Vec stress_y = (2 * job.mu) * (y - perpendicular(turn)) + swelling * perpendicular(x);
    const Vec on_second = -area * (inverse.x * stress_x + inverse.z * stress_y);
    const Vec on_third = -area * (inverse.y * stress_x + inverse.w * stress_y);
    scatter([&](u32 lane) { return job.forces + first + lane; }, {on_second.x, on_second.y, on_third.x, on_third.y});
  }
  float smallest = 1;
  for (const float each : spread(least)) smallest = core::min(each, smallest);
  return smallest;
}

inline float drift_motes(const DriftJob& job, u32 begin, u32 end) {
  Float farthest = 0.0f;
  for (u32 first = begin * mote_group; first < end * mote_group; first += width) {
    const auto at = [&](u32 lane) { return job.motes + first + lane; };
    const Quad mote = gather(at);
    const Vec position = front(mote) + job.h * back(mote);
    scatter(at, {position.x, position.y, mote.z, mote.w});
    const Vec stray = position - front(gather([&](u32 lane) { return job.anchors + first + lane; })) -
                      Vec{job.carried.x, job.carried.y};
    farthest = max(select(position.x < 0.5f * nowhere, dot(stray, stray), Float(0.0f)), farthest);
  }
  float most = 0;
  for (const float each : spread(farthest)) most = core::max(each, most);
  return most;
}

CAROM_LANES_END
