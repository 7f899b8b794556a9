// The things of all kinds in a save.
#pragma once

#include "things/kinds.hpp"

namespace carom::core {

template <class Kinds>
struct SavedKinds;

template <class... Each>
struct SavedKinds<TypeList<Each...>> : Each::Saved... {};

struct SavedThings : SavedKinds<Kinds> {};

template <class Kind>
inline constexpr auto saved_part = []<class Things>(Things& things) -> auto& {
  return static_cast<std::conditional_t<std::is_const_v<Things>, const typename Kind::Saved, typename Kind::Saved>&>(
      things);
};

/// The fields of the four kinds that format 1 began with are stored in one flat list, so those kinds cannot add fields
/// here. Each later kind is one field.
void layout(Of<SavedThings> /*type*/, auto&& field) {
  constexpr u32 first_kinds = 4;
  for_each_kind_by_number([&]<class Kind> {
    if constexpr (Kind::number < first_kinds) {
      layout(Of<typename Kind::Saved>{}, field);
    } else {
      field(Kind::noun, saved_part<Kind>);
    }
  });
}

}  // namespace carom::core
