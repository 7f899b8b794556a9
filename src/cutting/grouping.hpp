// Decides which fragments go together as one body.
#pragma once

#include "cutting/breakup.hpp"

namespace carom::core {

/// A slit in the owner's frame, across which nothing holds.
struct Slit {
  Point from;
  Point to;
};

/// For a body that moves freely. Fragments hang together where they touch, and the heaviest part of whatever was one
/// before stays. The colliders that are not cut become fragments too.
void group_by_touch(const Objects& objects, Breakup& breakup, std::span<const Slit> slits = {});

/// Makes a body of what touches around each site, and joins the smallest to their neighbours until there are at most
/// `wanted`. With `replaces` the heaviest is the original.
void group_by_site(const Objects& objects, Breakup& breakup, u32 wanted, bool replaces);

/// The child of `owner` that holds a collider or is above its holder, or `none` if `owner` holds it.
u32 branch_of(const Objects& objects, u32 owner, u32 collider);

/// Area times density, or a trifle for what weighs nothing.
double weight_of(const Objects& objects, const Fragment& fragment);

}  // namespace carom::core
