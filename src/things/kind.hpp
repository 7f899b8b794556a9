// What a kind of thing must have, and what all kinds share.
#pragma once

#include "base/function_ref.hpp"
#include "base/type_list.hpp"
#include "codec/layouts.hpp"
#include "edit/edit.hpp"
#include "things/sketch.hpp"

namespace carom::core {

/// A kind is an aggregate that begins with a `Heap`, and holds a world's things of that kind in a `pool`. It may also
/// have `before_step(edit, dt)`, which runs before anything moves, and `draw(sketch)`. If it keeps points in the
/// world's coordinates it has `check_shift(objects, check)`, which passes those of its settings to `check`, and
/// `shift(edit, origin)`, which subtracts the new origin from them all. If it is fastened to bodies it has
/// `follow_pieces(body, follow)`, which passes each fastening on a body that has been cut to `follow(body,
/// local_point)`. That changes the two to the piece that holds it now, or to no body if none does.
template <class Kind>
concept IsKind = requires(Kind things, const typename Kind::Saved saved, Edit edit, float dt) {
  // Files store its number, which therefore never changes. The codes of its commands start at 50 times that.
  requires Kind::number < most_kinds;
  // The name of one such thing in errors and scenes.
  { Kind::noun } -> std::convertible_to<const char*>;
  things.pool.holds(Id<typename Kind::Handle>{});
  typename Kind::Commands;

  // Once the bodies have moved.
  things.after_step(edit, dt);
  // The hash is 0 until the first thing of this kind is made.
  { std::as_const(things).hash() } -> std::same_as<u64>;
  { std::as_const(things).describe() } -> std::same_as<typename Kind::Saved>;
  // Fills an empty kind, once the bodies and joints are there. It throws an `Error` for data that no world could hold.
  things.rebuild(saved, edit.objects);
};

}  // namespace carom::core
