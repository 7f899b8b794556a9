// The one list of the kinds of thing that a world holds beside its bodies and joints.
#pragma once

#include "things/animations/animations.hpp"
#include "things/emitters/emitters.hpp"
#include "things/fluids/fluids.hpp"
#include "things/ropes/ropes.hpp"
#include "things/soft_bodies/soft_bodies.hpp"
#include "things/timers/timers.hpp"

namespace carom::core {

/// In the order in which they act and are drawn.
using Kinds = TypeList<Animations, Ropes, Emitters, Timers, Fluids, SoftBodies>;

/// In the order of files. `visit` is a lambda whose template parameter is a kind.
void for_each_kind_by_number(auto&& visit) {
  for (u32 number = 0; number < most_kinds; ++number) {
    for_each_type(Kinds{}, [&]<IsKind Kind> {
      if (Kind::number == number) visit.template operator()<Kind>();
    });
  }
}

}  // namespace carom::core
