// What a recording holds. The order and the defaults of these fields are part of the format, as in layouts.hpp.
#pragma once

#include "edit/commands.hpp"
#include "edit/set_property.hpp"
#include "things/kinds.hpp"

namespace carom::core {

namespace command {

template <class... Own, class... Properties, class... OfThings>
OneOf<Own..., SetProperty<Properties>..., OfThings...> any_of(TypeList<Own...>, TypeList<Properties...>,
                                                              TypeList<OfThings...>);

template <class... Each>
auto commands_of(TypeList<Each...>) -> decltype((typename Each::Commands{} + ...));

using Command = decltype(any_of(WorldCommands{}, BodyProperties::List{}, commands_of(Kinds{})));

}  // namespace command

/// A command, or the save of a state that was restored.
using RecordedCall = std::variant<command::Command, Bytes>;

/// An answer of the pre-solve callback that changed something.
struct RecordedAnswer {
  u32 call = 0;
  bool enabled = true;
  Material material{};
};

struct RecordedStep {
  /// The calls since the previous step.
  std::vector<RecordedCall> calls{};
  float dt = 0;
  std::vector<RecordedAnswer> answers{};
  u64 hash = 0;
};

struct KeyFrame {
  u64 position = 0;
  Bytes save{};
};

struct RecordingHead {
  u32 revision = 0;
  u64 first_hash = 0;
};

void layout(Of<RecordedAnswer> /*type*/, auto&& field) {
  field("call", &RecordedAnswer::call);
  field("enabled", &RecordedAnswer::enabled);
  field("material", &RecordedAnswer::material);
}

void layout(Of<RecordedStep> /*type*/, auto&& field) {
  field("calls", &RecordedStep::calls);
  field("dt", &RecordedStep::dt);
  field("answers", &RecordedStep::answers);
  field("hash", &RecordedStep::hash);
}

void layout(Of<KeyFrame> /*type*/, auto&& field) {
  field("position", &KeyFrame::position);
  field("save", &KeyFrame::save);
}

void layout(Of<RecordingHead> /*type*/, auto&& field) {
  field("revision", &RecordingHead::revision);
  field("first_hash", &RecordingHead::first_hash);
}

}  // namespace carom::core
