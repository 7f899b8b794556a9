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

/// A command, or in format 1 the save of a state that was restored.
using RecordedCall = std::variant<command::Command, Bytes>;

/// An answer of the pre-solve callback that changed something.
struct RecordedAnswer {
  u32 call = 0;
  bool enabled = true;
  Material material{};
};

/// What a scene's director has after a step. The head and the names are there only if they have changed.
struct RecordedScene {
  u64 hash = 0;
  std::optional<Bytes> head{};
  std::optional<Bytes> names{};
};

struct RecordedStep {
  /// The calls since the previous step.
  std::vector<RecordedCall> calls{};
  float dt = 0;
  std::vector<RecordedAnswer> answers{};
  u64 hash = 0;
  /// The number of the stored state that was restored before the calls.
  std::optional<u64> restored{};
  RecordedScene scene{};
};

/// As a save that has nothing else.
struct RecordedPart {
  u32 kind = 0;
  u32 number = 0;
  Bytes save{};
};

/// Ends a stored state, which is made of the latest part of each kind and number.
struct RecordedState {
  /// How many parts of each kind it has.
  std::vector<u32> counts{};
  /// Only for a key frame.
  std::optional<u64> position{};
};

using PartEntry = std::variant<RecordedPart, RecordedState>;

/// Format 1 has these in the place of parts.
struct KeyFrame {
  u64 position = 0;
  Bytes save{};
};

struct RecordingHead {
  u32 revision = 0;
  u64 first_hash = 0;
  RecordedScene scene{};
  /// More pieces may follow this one, of which a crash may have cut the last short.
  bool streamed = false;
};

void layout(Of<RecordedScene> /*type*/, auto&& field) {
  field("hash", &RecordedScene::hash);
  field("head", &RecordedScene::head);
  field("names", &RecordedScene::names);
}

void layout(Of<RecordedPart> /*type*/, auto&& field) {
  field("kind", &RecordedPart::kind);
  field("number", &RecordedPart::number);
  field("save", &RecordedPart::save);
}

void layout(Of<RecordedState> /*type*/, auto&& field) {
  field("counts", &RecordedState::counts);
  field("position", &RecordedState::position);
}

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
  field("restored", &RecordedStep::restored);
  field("scene", &RecordedStep::scene);
}

void layout(Of<KeyFrame> /*type*/, auto&& field) {
  field("position", &KeyFrame::position);
  field("save", &KeyFrame::save);
}

void layout(Of<RecordingHead> /*type*/, auto&& field) {
  field("revision", &RecordingHead::revision);
  field("first_hash", &RecordingHead::first_hash);
  field("scene", &RecordingHead::scene);
  field("streamed", &RecordingHead::streamed);
}

}  // namespace carom::core
