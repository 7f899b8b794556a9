// The command that changes one of a body's properties.
#pragma once

#include "base/function_ref.hpp"
#include "bodies/properties.hpp"
#include "edit/edit.hpp"

namespace carom::core::command {

template <class Property>
struct SetProperty {
  static constexpr u32 code = Property::row.code;
  BodyId body;
  typename Property::Value value;
};

void change_property(Edit& edit, BodyId body, Effect effect, FunctionRef<void(BodyRecord&)> change);

template <class Property>
void execute(Edit& edit, const SetProperty<Property>& command) {
  Property::check(command.value, edit.objects.tolerances);
  change_property(edit, command.body, Property::row.effect,
                  [&](BodyRecord& body) { Property::set(body, command.value); });
}

}  // namespace carom::core::command
